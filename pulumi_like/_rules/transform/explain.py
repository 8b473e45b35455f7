"""The record of what each transform changed, kept only when a run is asked to explain itself."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping, MutableSequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from google.protobuf.message import Message

from pulumi_like._protocol import pb
from pulumi_like._protocol.codec import decode_value
from pulumi_like._protocol.masking import MASK, Secrets
from pulumi_like._protocol.spelling import suggestion
from pulumi_like._protocol.values import OutputValue, ResourceRef, Secret
from pulumi_like._rules.transform.audit import Audit
from pulumi_like._rules.transform.rule import Rule, name_of
from pulumi_like._rules.views.struct_draft import ABSENT, Edit
from pulumi_like._runtime import problems
from pulumi_like._runtime.site import Site, definition_of, describe
from pulumi_like._sdk.model.output_steps import SCALARS
from pulumi_like._sdk.model.run import Run
from pulumi_like._sdk.values import selectors
from pulumi_like._sdk.values.serialize import keys_text

if TYPE_CHECKING:
    from pulumi_like._sdk.model.callbacks import ResourceTransform


#: A transform's name, and where it is written.
Origin = tuple[str, Site]


@dataclass(frozen=True)
class ExplainedEdit:
    """One thing that a transform changed. Values are JSON data with secrets masked."""

    transform: str
    file: str
    line: int
    #: "property" or "option".
    kind: str
    #: A property's path in wire names, or an option's name.
    path: str
    #: None where there was, or is, no value.
    before: Any
    after: Any

    def __str__(self) -> str:
        before, after = (
            "unset" if value is None else json.dumps(value, ensure_ascii=False)
            for value in (self.before, self.after)
        )
        subject = f"option {self.path}" if self.kind == "option" else self.path
        return (
            f"{self.transform} ({describe((self.file, self.line))}): {subject}: {before} -> {after}"
        )


def origin_of(transform: ResourceTransform) -> Origin:
    site = transform._site if type(transform) is Rule else definition_of(transform)
    return name_of(transform), site


class _ByUrn(Mapping[str, list[ExplainedEdit]]):
    """Stores raw edits, and formats them only for the resources that are asked about."""

    def __init__(self, secrets: Secrets) -> None:
        self._secrets = secrets
        self.edits: dict[str, list[tuple[Origin, str, list[Edit]]]] = {}

    def __getitem__(self, urn: str) -> list[ExplainedEdit]:
        return [change for entry in self.edits[urn] for change in self.worded(*entry)]

    def __iter__(self) -> Iterator[str]:
        return iter(self.edits)

    def __len__(self) -> int:
        return len(self.edits)

    def worded(self, origin: Origin, kind: str, edits: list[Edit]) -> list[ExplainedEdit]:
        changes = {}  # the last edit of a path counts
        for keys, before, after in edits:
            path = self._secrets.mask(keys_text(keys), short_ones=False)
            shown = self._masked(before), self._masked(after)
            changes[keys] = ExplainedEdit(origin[0], *origin[1], kind, path, *shown)
        return list(changes.values())

    def _masked(self, value: object) -> object:
        if type(value) is Secret or (type(value) is OutputValue and value.secret):
            return MASK
        if type(value) is OutputValue:
            return self._masked(value.value)
        if type(value) is str:
            return self._secrets.mask(value)
        if value is ABSENT or type(value) in SCALARS:
            return None if value is ABSENT else value
        if isinstance(value, pb.Value):
            return self._masked(decode_value(value))
        if isinstance(value, Message):
            return {field.name: self._masked(item) for field, item in value.ListFields()}
        if isinstance(value, Mapping):
            return {self._secrets.mask(key, False): self._masked(value[key]) for key in value}
        if isinstance(value, MutableSequence):
            return [self._masked(item) for item in value]
        return value.urn if type(value) is ResourceRef else self._secrets.mask(repr(value))


class Changes:
    def __init__(self, run: Run, audit: Audit) -> None:
        self.audit = audit
        self._run = run
        self.by_urn = _ByUrn(run.secrets)
        #: A closure that is made anew for each resource counts as one transform.
        self._transforms: dict[Origin, ResourceTransform] = {}
        #: The rules made with `register=False`.
        self.unattached: list[Rule] = []
        #: The rules that have matched, and the other transforms that have changed something.
        self.used: set[Origin] = set()

    def expect(self, origin: Origin, transform: ResourceTransform) -> None:
        self.audit.note_registration()
        if self._run.settings.log_idle:
            self._transforms.setdefault(origin, transform)
        if type(transform) is Rule:
            transform._is_attached = True
            self.audit.note(transform._selection, origin[1])

    def record(self, urn: str, origin: Origin, kind: str, edits: list[Edit]) -> None:
        edits = [e for e in edits if type(e.before) is not type(e.after) or e.before != e.after]
        if edits:
            self.used.add(origin)
            self.by_urn.edits.setdefault(urn, []).append((origin, kind, edits))
            if self._run.settings.log_changes:
                for change in self.by_urn.worded(origin, kind, edits):
                    self._run.report.log("INFO", str(change), urn)

    def point_out_idle(self) -> None:
        """At the end of a run, name the transforms that had no effect. That is never a failure."""
        for rule in self.unattached:
            if not rule._is_attached:
                text = f"the transform {name_of(rule)} has register=False, and no resource has it"
                self._run.report.log("WARNING", problems.located(rule._site, text))
        for origin, transform in self._transforms.items():
            if origin not in self.used:
                name, site = origin
                if type(transform) is Rule:
                    severity, text = "WARNING", f"matched no resource{self._misses(transform)}"
                else:
                    severity, text = "INFO", "changed no resource"
                self._run.report.log(
                    severity, problems.located(site, f"the transform {name} {text}")
                )

    def _misses(self, rule: Rule) -> str:
        labels = [selectors.label(selector) for selector in rule._selection]
        if not labels:
            return ""
        types = {node.type for node in self._run.nodes.values()}
        hints = (suggestion(each, types - {each}) for each in rule._selection if type(each) is str)
        return f" (it selects {', '.join(labels)}){next(filter(None, hints), '')}"
