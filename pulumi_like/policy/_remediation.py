"""Transforms as remediations: one resource going through the chain that a program uses.

Each transform is a policy with a level. At `remediate` its changes to inputs are made. At
`mandatory` or `advisory` they are undone, and reported as a violation. A change to an option is
always a violation, because the engine takes back only inputs.
"""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from pulumi_like._protocol import pb, pb_analyzer
from pulumi_like._protocol.codec import UNKNOWN_STRING
from pulumi_like._rules.transform.chain import RegisteredTransform, TransformChain
from pulumi_like._rules.transform.explain import ExplainedEdit
from pulumi_like._rules.transform.pipeline import rules_of
from pulumi_like._rules.transform.rule import Rejected
from pulumi_like._rules.views.applies import Undecided
from pulumi_like._rules.views.struct_draft import Edit
from pulumi_like._runtime.core.job import Job, Steps
from pulumi_like._runtime.site import describe
from pulumi_like._sdk.model.node import Node
from pulumi_like._sdk.model.options import OPTIONS, ResourceOptions
from pulumi_like._sdk.model.run import Run
from pulumi_like.policy._resources import SHOWN_OPTIONS, Catalog, is_default_provider, untold

#: What providers and the engine note among a resource's inputs, for their own later use.
_BOOKKEEPING = ("__defaults", "__internal")

_Path = tuple[str | int, ...]


@dataclass(eq=False)
class TransformPolicy:
    """A transform under the name and at the level that the engine knows it by."""

    name: str
    description: str
    entry: RegisteredTransform
    level: pb_analyzer.EnforcementLevel


class Violation(NamedTuple):
    """What a policy tells the engine is wrong."""

    policy: str
    is_mandatory: bool
    #: With secrets masked.
    message: str
    #: In a stack check, the resource that it is about.
    urn: str = ""
    is_doubt: bool = False


class _PackOptions(ResourceOptions):
    """Options of which those that a pack is not told can be set, but not read before that."""

    _untold = frozenset(
        name for name, option in OPTIONS.items() if option.request and name not in SHOWN_OPTIONS
    )

    def __getattribute__(self, name: str) -> Any:
        if name in _PackOptions._untold and name not in vars(self):
            raise untold(name)
        return super().__getattribute__(name)


class _SavedOptions(_PackOptions):
    def __getattribute__(self, name: str) -> Any:
        if name == "delete_before_replace" and name not in vars(self):
            raise Undecided
        return super().__getattribute__(name)


class _Chain(TransformChain):
    """Keeps the verdict of the last transform for the engine, instead of failing or logging."""

    hides_replacements = True  # as Pulumi promises of any pack's remediations
    options_class: type[ResourceOptions] = _PackOptions
    #: Whether it rejects the resource for certain, and its words.
    verdict: tuple[bool, str] | None = None

    def ignored(self) -> list[Any]:
        return []  # a pack is shown the old values

    def reject(self, entry: RegisteredTransform, rejection: Rejected, undecided: bool) -> None:
        if undecided:
            self.leave_to_the_update(entry, f"{rejection}, but a value that it read is unknown")
        else:
            self.verdict = True, str(rejection)

    def leave_to_the_update(self, entry: RegisteredTransform, why: str) -> None:
        self.verdict = False, f"undecided: {why}, so the update will decide"


class Remediator:
    """Takes one resource through the transforms. The outcome is in `fixes` and `violations`."""

    #: The job that runs `steps`. The chain names the running transform in its label.
    job: Job

    def __init__(self, run: Run, catalog: Catalog, request: pb_analyzer.AnalyzeRequest) -> None:
        self._run = run
        self._catalog = catalog
        self._request = request
        self.node = Node(None, request.type, request.name, request.urn, custom=False)
        #: For each transform that changed inputs: all the inputs after it, and its edits.
        self.fixes: list[tuple[TransformPolicy, pb.Struct, list[Edit]]] = []
        self._changes = rules_of(run).changes
        self.violations: list[Violation] = []
        self._bookkeeping: list[tuple[_Path, str, pb.Value]] = []
        #: For each option that was changed: the last transform to do so, and the change in all.
        self._options: dict[str, tuple[TransformPolicy, ExplainedEdit]] = {}

    def steps(self, policies: Sequence[TransformPolicy]) -> Steps[None]:
        if is_default_provider(self._request):  # as in a program, no transform sees one
            return
        self.node.custom = self._catalog.is_custom(self._request)
        accepted, chain = self._as_transform_request(), None
        for policy in policies:
            if chain is None:
                chain = _Chain(
                    self._run,
                    self._changes,
                    self.node,
                    accepted,
                    keep_dependencies=False,
                )
                chain.job = self.job
                if self._catalog.is_of_a_state:
                    chain.options_class = _SavedOptions
            changes = yield from self._try(chain, policy)
            if changes and policy.level != pb_analyzer.REMEDIATE:
                accepted.options.CopyFrom(chain.reply.options)
                chain = None  # The next transform starts again from the accepted inputs.
                for change in self._changes.by_urn.worded(policy.entry.origin, "property", changes):
                    self._object(policy, _instruction("input", change))
            elif changes:
                accepted.properties.CopyFrom(chain.reply.properties)
                self.fixes.append((policy, self._with_bookkeeping(accepted.properties), changes))
        self._object_to_options()

    def _as_transform_request(self) -> pb.TransformRequest:
        options = self._catalog.shown_options(self._request)
        if "provider" in options:
            options["provider"] += f"::{UNKNOWN_STRING}"  # A pack is not told its ID.
        request = pb.TransformRequest(parent=self._request.options.parent, options=options)
        request.properties.CopyFrom(self._request.properties)
        serialized = request.properties.SerializeToString()
        if any(key.encode() in serialized for key in _BOOKKEEPING):
            self._bookkeeping = list(_take_bookkeeping(request.properties, ()))
        return request

    def _try(self, chain: _Chain, policy: TransformPolicy) -> Steps[list[Edit]]:
        """Run one transform, and return its changes to inputs."""
        chain.verdict = None
        yield from chain.run_all([policy.entry])
        if chain.verdict is not None:
            is_certain, text = chain.verdict
            self._object(policy, text, can_fail=is_certain)
        by_urn, of_inputs = self._changes.by_urn, []
        for origin, kind, edits in by_urn.edits.pop(self.node.urn, ()):
            of_inputs += edits if kind == "property" else []
            for change in by_urn.worded(origin, kind, edits) if kind == "option" else ():
                _, first = self._options.get(change.path, (policy, change))
                self._options[change.path] = policy, replace(change, before=first.before)
        return of_inputs

    def _object_to_options(self) -> None:
        for name, (policy, change) in self._options.items():
            text = _instruction("option", change)
            if name == "delete_before_replace" and self._catalog.is_of_a_state:
                continue
            if name not in SHOWN_OPTIONS:
                # No program could satisfy a mandatory violation that is raised whatever it sets.
                self._object(policy, f"{text}, unless it is: a pack cannot see it", can_fail=False)
            elif (change.before or None) != (change.after or None):
                self._object(policy, f"{text} in the program: a pack can change only inputs")

    def _object(self, policy: TransformPolicy, text: str, can_fail: bool = True) -> None:
        message = f"{text}\n{policy.description} ({describe(policy.entry.origin[1])})"
        is_mandatory = can_fail and policy.level != pb_analyzer.ADVISORY
        masked = self._run.secrets.mask(message)
        self.violations.append(Violation(policy.name, is_mandatory, masked, is_doubt=not can_fail))

    def _with_bookkeeping(self, inputs: pb.Struct) -> pb.Struct:
        whole = pb.Struct()
        whole.CopyFrom(inputs)
        for path, key, value in self._bookkeeping:
            if (holder := _map_at(whole, path)) is not None:
                holder.fields[key].CopyFrom(value)
        return whole


def _instruction(kind: str, change: ExplainedEdit) -> str:
    if change.after is None:
        return f"remove the {kind} {change.path}"
    value: Any = change.after
    if kind == "option" and change.path == "provider":
        value = value.rpartition("::")[0]
    return f"set the {kind} {change.path} to {json.dumps(value, ensure_ascii=False)}"


def _take_bookkeeping(struct: pb.Struct, path: _Path) -> Iterator[tuple[_Path, str, pb.Value]]:
    """Remove the keys that a transform in a program never sees, and yield where each was."""
    for key in list(struct.fields):
        if key in _BOOKKEEPING:
            kept = pb.Value()
            kept.CopyFrom(struct.fields[key])
            del struct.fields[key]
            yield path, key, kept
        else:
            yield from _take_from_value(struct.fields[key], (*path, key))


def _take_from_value(value: pb.Value, path: _Path) -> Iterator[tuple[_Path, str, pb.Value]]:
    if value.HasField("struct_value"):
        yield from _take_bookkeeping(value.struct_value, path)
    for index, item in enumerate(value.list_value.values):
        yield from _take_from_value(item, (*path, index))


def _map_at(struct: pb.Struct, path: _Path) -> pb.Struct | None:
    """The map at a path, unless a transform has removed it or put something else there."""
    if not path:
        return struct
    first, *rest = path
    value = struct.fields.get(str(first))
    for key in rest:
        if value is None:
            break
        if isinstance(key, int):
            value = value.list_value.values[key] if key < len(value.list_value.values) else None
        else:
            value = value.struct_value.fields.get(key)
    return value.struct_value if value is not None and value.HasField("struct_value") else None
