"""The record of what each transform changed, kept only when a run is asked to explain itself."""

from __future__ import annotations

import functools
import json
from dataclasses import dataclass
from typing import Any

from google.protobuf.message import Message

from pulumi_like._protocol import pb
from pulumi_like._protocol.codec import decode_value
from pulumi_like._protocol.values import OutputValue, ResourceRef, Secret
from pulumi_like._runtime.run import Run
from pulumi_like._runtime.secrets import MASK
from pulumi_like._runtime.site import definition_of, describe
from pulumi_like._sdk.derive import SCALARS
from pulumi_like._sdk.editing import ABSENT, Edit
from pulumi_like._sdk.lowering import keys_text


@dataclass(frozen=True)
class Change:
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


def name_of(function: Any) -> str:
    while isinstance(function, functools.partial):
        function = function.func
    return str(getattr(function, "__name__", type(function).__name__))


class Changes:
    def __init__(self, run: Run) -> None:
        self._run = run
        self.by_urn: dict[str, list[Change]] = {}

    def record(self, urn: str, transform: Any, kind: str, edits: list[Edit]) -> None:
        file, line = definition_of(transform)
        for keys, before, after in edits:
            if before == after and type(before) is type(after):
                continue
            shown = self._masked(before), self._masked(after)
            path = self._run.secrets.mask(keys_text(keys), short_ones=False)
            change = Change(name_of(transform), file, line, kind, path, *shown)
            self.by_urn.setdefault(urn, []).append(change)
            if self._run.settings.log_changes:
                self._run.log("INFO", str(change), urn)

    def _masked(self, value: Any) -> Any:
        if type(value) is Secret or (type(value) is OutputValue and value.secret):
            return MASK
        if type(value) is OutputValue:
            return self._masked(value.value)
        if type(value) is str:
            return self._run.secrets.mask(value)
        if value is ABSENT or type(value) in SCALARS:
            return None if value is ABSENT else value
        if isinstance(value, pb.Value):
            return self._masked(decode_value(value))
        if isinstance(value, Message):
            return {field.name: self._masked(item) for field, item in value.ListFields()}
        if hasattr(value, "keys"):
            return {key: self._masked(value[key]) for key in value}
        if hasattr(value, "extend"):
            return [self._masked(item) for item in value]
        return value.urn if type(value) is ResourceRef else self._run.secrets.mask(repr(value))
