"""Options as a transform sees them. As with values, only what it changed is written back."""

from __future__ import annotations

import copy
import dataclasses
from typing import Any

from pulumi_like._runtime.errors import ProgramError
from pulumi_like._runtime.job import Steps
from pulumi_like._runtime.node import Node
from pulumi_like._runtime.run import Run
from pulumi_like._sdk.derive import SCALARS
from pulumi_like._sdk.editing import ABSENT, Edit
from pulumi_like._sdk.options import OPTIONS

_BY_FIELD = {option.transform: name for name, option in OPTIONS.items() if option.transform}
_EMPTY = {name: OPTIONS[name].kind.empty() for name in _BY_FIELD.values()}


class OptionsDraft:
    """An options message that transforms edit in turn."""

    def __init__(self, run: Run, message: Any, cls: type[Any], parent: Any = None) -> None:
        self._run = run
        self._message = message
        self._cls = cls
        self._parent = parent
        self._read()

    def _read(self) -> None:
        values = vars(self._cls())
        values.update((name, empty) for name, empty in _EMPTY.items() if name in values)
        for field, wire in self._message.ListFields():
            if name := _BY_FIELD.get(field.name):
                values[name] = OPTIONS[name].kind.decode(self._run, wire)
        values["parent"] = self._parent
        self._values = values
        self._mutable = [name for name, value in values.items() if type(value) not in SCALARS]

    def checkout(self) -> Any:
        """The current options, for user code to change as it likes."""
        options = object.__new__(self._cls)
        values = options.__dict__ = self._values.copy()
        for name in self._mutable:
            values[name] = _working_copy(values[name])
        return options

    def commit(self, options: Any, node: Node) -> Steps[list[Edit]]:
        values = vars(options)
        if values == self._values:
            return []
        edits = []
        for name, value in values.items():
            if name not in OPTIONS:
                raise ProgramError(f"there is no option {name!r}{_hint(name)}")
            old = self._values.get(name)
            if not (value is old or value == old or (value is None and old == _EMPTY.get(name))):
                edits += yield from self._write(name, value, node)
        self._read()
        return edits

    def _write(self, name: str, value: Any, node: Node) -> Steps[list[Edit]]:
        option, message = OPTIONS[name], self._message
        if name == "parent" and value is None:
            return []  # fresh options, which simply do not repeat the parent
        if option.transform not in message.DESCRIPTOR.fields_by_name:
            if not value:
                return []
            raise ProgramError(
                f"it changed the option {name}, which the engine does not let a transform do; "
                "set it where the resource is declared"
            )
        wire = None if value is None else (yield from option.encode(self._run, node, name, value))
        return [self.replace(name, wire)]

    def replace(self, name: str, wire: Any) -> Edit:
        field = OPTIONS[name].transform
        before = self._wire_value(field)
        self._message.ClearField(field)
        self._message.MergeFrom(type(self._message)(**{field: wire}))
        return Edit((name,), before, self._wire_value(field))

    def add_dependencies(self, urns: list[str]) -> None:
        present = set(self._message.depends_on)
        if missing := [urn for urn in urns if urn not in present]:
            self._message.depends_on.extend(missing)
            self._read()

    def _wire_value(self, field: str) -> Any:
        snapshot = copy.deepcopy(self._message)
        return next((value for f, value in snapshot.ListFields() if f.name == field), ABSENT)


def _hint(name: str) -> str:
    import difflib

    nearest = difflib.get_close_matches(name, OPTIONS, n=1)
    return f"; did you mean {nearest[0]!r}?" if nearest else ""


def _working_copy(value: Any) -> Any:
    kind = type(value)
    if kind is list:
        return [_working_copy(item) for item in value] if value else []
    if kind is dict:
        return {key: _working_copy(item) for key, item in value.items()} if value else {}
    if dataclasses.is_dataclass(kind) and kind.__module__.startswith("pulumi_like."):
        return kind(**_working_copy(vars(value)))
    return value
