"""Checks in one run on the embedded monitor: what they are shown, and what they say."""

from __future__ import annotations

import gc
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property
from typing import Any

from pulumi_like._monitor.clouds.mocked_cloud import MockedCloud
from pulumi_like._monitor.clouds.stand_ins import StandIn, Variant, texts_in
from pulumi_like._monitor.engine.deployment import Deployment
from pulumi_like._monitor.verdicts.transforms import HeardTransforms
from pulumi_like._monitor.verdicts.trials import Seen, Sighting, Trial, Verdict, veiled
from pulumi_like._monitor.verdicts.watching import Watcher
from pulumi_like._protocol.codec import decode_struct
from pulumi_like._protocol.urn import STACK_TYPE
from pulumi_like._protocol.values import UNKNOWN, Secret, contains_unknown, unwrap
from pulumi_like._rules.checks.attempts import NOT_KNOWN, Attempt, UnknownRead, running_attempt
from pulumi_like._rules.checks.doubts import Altered, input_of
from pulumi_like._rules.checks.enforcing import Enforcer
from pulumi_like._rules.checks.evaluation import Alter, Build, Evaluator
from pulumi_like._rules.checks.findings import CheckFailed, RunFinding
from pulumi_like._rules.checks.rules import Check
from pulumi_like._rules.views.data import ResourceData
from pulumi_like._runtime.core.cell import Cell
from pulumi_like._sdk.model.config import ConfigTypeError
from pulumi_like._sdk.model.output import Output
from pulumi_like._sdk.model.run import Run
from pulumi_like._sdk.values.selectors import names_one_type


class OfflineEvaluator(Evaluator):
    def __init__(
        self, run: Run, enforcer: Enforcer, deployment: Deployment, trial: Trial, seen: Sighting
    ) -> None:
        super().__init__(run, enforcer.book)
        assert isinstance(deployment.cloud, MockedCloud)
        self._deployment, self._cloud = deployment, deployment.cloud
        self._trial, self._seen = trial, seen
        self._resources: dict[str, ResourceData] = {}
        #: What stack checks were shown. It is empty until the program has finished.
        self._deployed: list[Altered] = []
        #: For the checks that were run together, their subjects' URNs.
        self._judged: defaultdict[tuple[Check, ...], list[str]] = defaultdict(list)
        self._is_over, self._members = False, 0
        self._cloud.stand_ins.on_lookup = self._on_lookup
        run.watcher = self._watcher = Watcher(run, self._cloud.stand_ins, trial, seen)
        self._transforms = HeardTransforms(run, enforcer, trial, self._doubts)

    def check_resource(
        self,
        resource: ResourceData,
        checks: Iterable[Check] | None = None,
        find: Callable[[str], ResourceData | None] = lambda urn: None,
    ) -> list[RunFinding]:
        self._resources[resource.urn] = resource
        checks = self._book.checks if checks is None else checks
        checks = self._transforms.for_resource(resource.urn, checks)
        findings = super().check_resource(resource, checks, find)
        return [] if self._trial.is_quiet else findings

    def check_stack(
        self, resources: Iterable[ResourceData], checks: Iterable[Check] | None = None
    ) -> list[RunFinding]:
        self._is_over, resources = True, list(resources)
        self._members = sum(each.managed and each.type != STACK_TYPE for each in resources)
        findings = super().check_stack(resources, checks)
        if self._trial.verdicts is None:
            findings += self._unseen_children()
        else:  # some are about a resource that the check did not select, or that only others had
            first = {check.id: check for check in self._book.checks}
            cases = (case for case in self._trial.verdicts if case[0] in first)
            findings += (f for id_, urn in cases for f in self._replay(first[id_], urn))
        return [] if self._trial.is_quiet else findings

    # What checks are shown

    def shown(self, data: ResourceData, where_runs_differ: bool = False) -> ResourceData:
        usual, changes = self._trial.usual_inputs(data.urn, (data.type, data.site)), {}
        if usual or (where_runs_differ and usual is not None):
            changes["inputs"] = veiled(dict(data.inputs), usual, where_runs_differ, is_whole=True)
        if not self._is_over or data.urn not in self._cloud.stand_ins.given:
            return Altered(data, **changes) if changes else data
        outputs = self._known_outputs(data.urn, changes.get("inputs", data.inputs))
        self._deployed.append(Altered(data, outputs=outputs, outputs_incomplete=True, **changes))
        return self._deployed[-1]

    def _known_outputs(self, urn: str, inputs: Any) -> dict[str, Any]:
        """Those that are mocked or repeat an input, and those that the program passed on.

        The last are judged like the inputs that they became.
        """
        given = inputs | self._cloud.stand_ins.given[urn]
        passed_on = self._passed_on.get(urn, ())
        return {
            key: _known_part(value, given[key]) if key in given else value
            for key, value in self._outputs(urn).items()
            if key in given or (type(text := unwrap(value)) is str and text in passed_on)
        }

    def _outputs(self, urn: str) -> dict[str, Any]:
        outputs = self._deployment.resources[urn].outputs
        return {} if outputs is None else decode_struct(outputs)

    @cached_property
    def _passed_on(self) -> dict[str, set[str]]:
        texts: dict[str, set[str]] = {}
        for each in self._resources.values():
            for key, sources in each.property_dependencies.items():
                for urn in sources:
                    texts.setdefault(urn, set()).update(texts_in(each.inputs.get(key)))
        return texts

    # What they say

    def _on_lookup(self, lookup: StandIn) -> None:
        if (attempt := running_attempt()) is None:
            self._seen.lookups.append(lookup.mock())
        elif attempt.unknown is None:
            why = f" has no mock; decide it with {lookup.mock()}"
            attempt.unknown = UnknownRead(attempt.subject, "its lookup", why)

    def attempts(self, checks: Sequence[Check], build: Build, alter: Alter) -> list[Attempt]:
        attempts = super().attempts(checks, build, alter)
        for index, attempt in enumerate(attempts if self._trial.usual else ()):
            if attempt.broke:  # on a stand-in, if it does not get that far without
                for again in super().attempts([attempt.check], build, self._without_stand_ins):
                    attempts[index] = again if again.unknown else attempt
        return attempts

    def _without_stand_ins(self, data: ResourceData) -> ResourceData:
        return self.shown(data, where_runs_differ=True)

    def findings(
        self, checks: Sequence[Check], subject: ResourceData | None, build: Build
    ) -> list[RunFinding]:
        urn = subject.urn if subject else ""
        self._judged[tuple(checks)].append(urn)
        findings = (
            []
            if self._transforms.are_silent(checks, urn)
            else super().findings(checks, subject, build)
        )
        if self._trial.verdicts is not None:
            return [finding for check in checks for finding in self._replay(check, urn)]
        for check in checks if self._book.exemptions else ():
            self._seen.waivers[check.id, urn] = self.finding(check, "undecided", "", subject).reason
        return [self._recorded(self._about_outputs(finding), urn) for finding in findings]

    def _about_outputs(self, finding: RunFinding) -> RunFinding:
        read, given = finding.read, self._cloud.stand_ins.given
        if not (self._is_over and read and read.resource and read.resource.urn in given):
            return finding
        if contains_unknown(read.resource.inputs.get(input_of(read))):
            return finding
        field = read.path.removeprefix("outputs").removeprefix(".").partition(".")[0]
        mock = StandIn("outputs", read.resource.name, {}).mock([field] * bool(field))
        why = f" is known only in a deployment; decide it with {mock}"
        return replace(finding, message=finding.message.replace(NOT_KNOWN, why))

    def _recorded(self, each: RunFinding, subject: str) -> RunFinding:
        verdicts = self._seen.verdicts.setdefault((each.id, subject), [])
        owner = each.read.resource if each.read else None
        read = (owner.urn if owner else "", input_of(each.read)) if each.read else None
        verdict = Verdict(each.status, each.message, each.urn, each.reason, read)
        verdicts += [verdict] * (verdict not in verdicts)
        return each

    def _replay(self, check: Check, urn: str) -> Iterator[RunFinding]:
        for each in (self._trial.verdicts or {}).get((check.id, urn), ()):
            resource = self._resources.get(each.urn)
            yield RunFinding(check, each.status, each.message, resource, each.reason)

    def _unseen_children(self) -> Iterator[RunFinding]:
        for urn, data in self._resources.items():
            resource = self._deployment.resources.get(urn)
            if not (mock := resource and self._cloud.mock_for_children(resource)):
                continue
            message = (
                f"its children were not seen, as its provider did not run; decide it with {mock}"
            )
            for check in self._transforms.for_resource(urn, self._book.checks):
                # A check of just this type is about the component itself.
                is_of_one_type = len(check.selection) == 1 and names_one_type(check.selection[0])
                if not (is_of_one_type and data.is_selected(check.selection)):
                    finding = self.finding(check, "undecided", message, data)
                    yield self._recorded(finding, "" if check.of_stack else urn)

    def finish(self, relative: Callable[[str], str], errors: Sequence[object]) -> None:
        """Complete the sighting, once the run has ended."""
        seen, settings, stand_ins = self._seen, self._deployment.settings, self._cloud.stand_ins
        judged: defaultdict[str, set[str]] = defaultdict(set)
        for checks, urns in self._judged.items():
            for check in checks:
                judged[check.id].update(urns)
        if self._transforms.has_rejected:  # the run has failed, and they have no more to say
            seen.is_rejected, ids = True, self._transforms.withdraw()
            seen.verdicts = {
                case: said for case, said in seen.verdicts.items() if case[0] not in ids
            }
        seen.checks = [
            {
                "id": id_,
                "description": check.description,
                "severity": check.severity,
                "source": f"{relative(check.site[0])}:{check.site[1]}",
                "judged": self._members if check.of_stack else len(judged[id_]),
            }
            for id_, check in sorted({c.id: c for c in reversed(self._book.checks)}.items())
        ]
        seen.broke = not all(isinstance(error, CheckFailed) for error in errors)
        seen.stopped = bool(errors) and not self._is_over and not seen.broke
        mistyped = (error for error in errors if isinstance(error, ConfigTypeError))
        seen.mistyped = next(((error.key, error.expect_type) for error in mistyped), None)
        if not seen.checks:
            return
        seen.is_assigned = self._trial.variant.assigns or not settings.dry_run
        for check in self._book.checks if self._book.exemptions else ():
            seen.waivers[check.id, ""] = self.finding(check, "undecided", "", None).reason
        self._watcher.finish(self._book.checks)
        seen.foreign = stand_ins.foreign + [
            StandIn("config", key, {"": settings.config[key]}) for key in self._trial.encrypted
        ]
        if any("id" in each.reached for each in self._deployed) or self._used_outputs():
            seen.own = dict(self._own_stand_ins())
        is_needed = seen.foreign or seen.own or self._trial.variant != Variant()
        for id_ in (check["id"] for check in seen.checks if is_needed):
            for urn in judged[id_]:
                seen.verdicts.setdefault((id_, urn), [])
        relative = cache(relative)
        for urn, data in self._resources.items():
            details = (
                (unwrap(dict(data.inputs)), list(data.dependencies)) if is_needed else ({}, ())
            )
            origin = data.type, data.site
            source = f"{relative(data.site[0])}:{data.site[1]}" if data.site[0] else ""
            seen.resources[urn] = Seen(origin, data.name, data.parent, source, *details)

    def _doubts(self) -> tuple[bool, bool]:
        unseen = map(self._cloud.mock_for_children, self._deployment.resources.values())
        is_foreign = self._cloud.stand_ins.foreign or self._trial.encrypted or any(unseen)
        return bool(is_foreign), self._used_outputs()

    def _used_outputs(self) -> bool:
        """Whether the program took the ID or an output of any resource that may have stand-ins."""
        nodes, outputs = self._run.nodes, []
        for urn in self._cloud.stand_ins.given.keys() & nodes.keys():
            fields = getattr(nodes[urn].resource, "__dict__", {}).items()
            outputs += [value for name, value in fields if type(value) is Output and name != "urn"]
        # An unused one has no cell yet, and to ask for it would make one.
        return any(issubclass(kind, Cell) for kind in set(map(type, gc.get_referents(*outputs))))

    def _own_stand_ins(self) -> Iterator[tuple[str, StandIn]]:
        for urn, given in self._cloud.stand_ins.given.items():
            resource = self._deployment.resources.get(urn)
            if resource is not None and resource.kind != "read":
                values = unwrap({"id": resource.id, **self._outputs(urn)})
                known = given.keys() | resource.request.object.fields.keys()
                made_up = {key: value for key, value in values.items() if key not in known}
                yield urn, StandIn("outputs", resource.name, made_up)


def _known_part(value: Any, given: Any) -> Any:
    """An output that was completed with placeholders, with those unknown."""
    if type(value) is Secret:
        return Secret(_known_part(value.value, given))
    given = unwrap(given)
    if type(value) is type(given) is dict:
        return {k: _known_part(v, given[k]) if k in given else UNKNOWN for k, v in value.items()}
    if type(value) is type(given) is list and len(value) == len(given):
        return list(map(_known_part, value, given))
    return UNKNOWN if contains_unknown(given) else value
