"""What the real CLI reports: the events of an operation, and the state of a stack."""

import json
from dataclasses import dataclass, field

from pulumi_like._protocol import urn as urns
from pulumi_like._protocol.values import Secret
from tests.support.processes import Finished

_SIGNATURE_KEY = "4dabf18193072939515e22adb298388d"
_SECRET_SIGNATURE = "1b47061264138c4ac30d75fd1eb44270"


@dataclass(frozen=True)
class Step:
    op: str
    urn: str
    name: str
    type: str
    inputs: dict
    diffs: list


@dataclass(frozen=True)
class Diagnostic:
    severity: str
    message: str
    urn: str


@dataclass(frozen=True, order=True)
class Violation:
    policy: str
    #: The resource's name.
    name: str
    level: str
    message: str


@dataclass(frozen=True)
class Result(Finished):
    """A finished command. Only `preview`, `up`, `refresh` and `destroy` have events."""

    events: list = field(repr=False)

    def _all(self, kind):
        return [event[kind] for event in self.events if kind in event]

    @property
    def changes(self):
        """How many resources each operation applied to, the root stack included."""
        (summary,) = self._all("summaryEvent")
        return {op: count for op, count in summary["resourceChanges"].items() if count}

    @property
    def steps(self):
        return [
            Step(
                step["op"],
                step["urn"],
                urns.parse(step["urn"]).name,
                step["type"],
                (step.get("new") or step["old"]).get("inputs") or {},
                step.get("diffs") or [],
            )
            for step in (event["metadata"] for event in self._all("resourcePreEvent"))
        ]

    @property
    def changed(self):
        """The operation and name of each step that changes something."""
        return [(step.op, step.name) for step in self.steps if step.op != "same"]

    @property
    def diagnostics(self):
        return [
            Diagnostic(event["severity"], event["message"].strip(), event.get("urn", ""))
            for event in self._all("diagnosticEvent")
        ]

    @property
    def violations(self):
        """What policy packs objected to, sorted."""
        return sorted(
            Violation(
                event["policyName"],
                urns.parse(event["resourceUrn"]).name,
                event["enforcementLevel"],
                event["message"].strip(),
            )
            for event in self._all("policyEvent")
        )

    @property
    def remediations(self):
        """The policy and the resource's name of each remediation, sorted."""
        events = self._all("policyRemediationEvent")
        return sorted((e["policyName"], urns.parse(e["resourceUrn"]).name) for e in events)

    @property
    def errors(self):
        return [each.message for each in self.diagnostics if each.severity == "error"]

    @property
    def warnings(self):
        return [each.message for each in self.diagnostics if each.severity == "warning"]


def reveal_secret(value):
    """An `object_hook` for JSON that makes a `Secret` of each secret that is not encrypted."""
    if value.get(_SIGNATURE_KEY) != _SECRET_SIGNATURE or "ciphertext" in value:
        return value
    if "plaintext" in value:
        return Secret(json.loads(value["plaintext"], object_hook=reveal_secret))
    return Secret(value["value"])


class State:
    """A stack's resources, as the dictionaries of its checkpoint. `state[name]` is one of them."""

    def __init__(self, text):
        self.text = text
        document = json.loads(text, object_hook=reveal_secret)
        self.deployment = document.get("deployment") or document["checkpoint"].get("latest", {})
        self.resources = self.deployment.get("resources", [])

    def __getitem__(self, name):
        found = [each for each in self.resources if _name(each) == name]
        assert len(found) == 1, f"{len(found)} resources are called {name!r}, of {self.names}"
        return found[0]

    def __contains__(self, name):
        return name in self.names

    @property
    def names(self):
        """The sorted names of what the program declared: no root stack, no default providers."""
        return sorted(_name(each) for each in self.resources if not _is_implicit(each))

    @property
    def outputs(self):
        (root,) = (each for each in self.resources if each["type"] == urns.STACK_TYPE)
        return root.get("outputs", {})


def _name(resource):
    return urns.parse(resource["urn"]).name


def _is_implicit(resource):
    if resource["type"].startswith(urns.PROVIDER_PREFIX):
        return _name(resource).partition("_")[0] == "default"
    return resource["type"] == urns.STACK_TYPE
