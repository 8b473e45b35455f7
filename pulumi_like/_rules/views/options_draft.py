"""Shows options to a transform, and writes back only those that the transform changed."""

from __future__ import annotations

import dataclasses
import functools
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from pulumi_like._protocol.spelling import suggestion
from pulumi_like._protocol.urn import STACK_TYPE
from pulumi_like._rules.views.struct_draft import ABSENT, Edit
from pulumi_like._runtime.core.job import Steps
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._sdk.model.node import Node
from pulumi_like._sdk.model.options import OPTIONS, InvokeOptions, ResourceOptions
from pulumi_like._sdk.model.output_steps import SCALARS
from pulumi_like._sdk.model.references import node_of
from pulumi_like._sdk.model.run import Run
from pulumi_like._sdk.options.codec import CODECS, Names, encode_option

if TYPE_CHECKING:
    from google.protobuf.message import Message

    from pulumi_like._sdk.model.resource import Resource


_BY_FIELD = {option.transform: name for name, option in OPTIONS.items() if option.transform}
_EMPTY = {name: CODECS[OPTIONS[name].kind].empty() for name in _BY_FIELD.values()}


@functools.cache
def _unset(cls: Any) -> dict[str, object]:
    """The options that an object of this class shows, with their values when they are not set."""
    return {
        name: _EMPTY.get(name) for name in vars(cls()) if name not in getattr(cls, "_untold", ())
    }


Options = TypeVar("Options", ResourceOptions, InvokeOptions)


class OptionsDraft(Generic[Options]):
    """An options message that transforms edit in turn: `checkout`, then `commit`."""

    def __init__(
        self,
        run: Run,
        node: Node,
        message: Message,
        cls: type[Options],
        parent: Resource | None = None,
        wire_path: Callable[[str], str] = str,
    ) -> None:
        self._run = run
        self._node = node
        self._message = message
        self._cls: type[Options] = cls
        self._wire_path = wire_path
        self._checked_out: Options | None = None
        unset = _unset(cls)  # type: ignore[arg-type]
        self._values: dict[str, Any] = unset | {"parent": parent}
        for field, wire in message.ListFields():
            if name := _BY_FIELD.get(field.name):
                self._values[name] = CODECS[OPTIONS[name].kind].decode(run, wire)

    def checkout(self) -> Options:
        """The current options, for user code to change as it likes."""
        options = self._checked_out = object.__new__(self._cls)
        values = options.__dict__ = self._values.copy()
        for name, value in self._values.items():
            if value is not None:
                values[name] = [] if value == [] else _working_copy(value)
        return options

    def is_changed(self, options: Options) -> bool:
        return vars(options) != self._values

    def commit(self, options: Options, keep_dependencies: bool = False) -> Steps[list[Edit]]:
        edits = []
        shown = self._values
        for name, value in [e for e in vars(options).items() if e[1] != shown.get(e[0], ABSENT)]:
            old = shown.get(name, ABSENT)
            if value is None and old == _EMPTY.get(name):
                continue
            if name not in OPTIONS:
                raise ProgramError(f"there is no option {name!r}{suggestion(name, OPTIONS)}")
            if OPTIONS[name].transform not in self._message.DESCRIPTOR.fields_by_name:
                self._refuse(name, value, options)
            elif name == "depends_on" and keep_dependencies:
                edits += self.add_dependencies((yield from self._encode(name, value)) or [])
            elif type(old) is list and type(value) is list and value[: len(old)] == old:
                added = yield from self._encode(name, value[len(old) :])
                edits.append(self._write(name, added, extend=True))
            else:
                edits.append(self._write(name, (yield from self._encode(name, value))))
        return edits

    def _refuse(self, name: str, value: object, options: Options) -> None:
        # A transform that builds new options may omit the parent. That is not a change.
        loses_parent = name == "parent" and options is self._checked_out
        if value or (loses_parent and node_of(self._values[name]).type != STACK_TYPE):
            raise ProgramError(
                f"it changed the option {name}, which the engine does not let a transform do; "
                "set it where the resource is declared"
            )

    def _encode(self, name: str, value: object) -> Steps[Any]:
        if value is None:
            return None
        option = OPTIONS[name]
        wire = yield from encode_option(self._run, self._node, name, value)
        return list(map(self._wire_path, wire)) if isinstance(CODECS[option.kind], Names) else wire

    def add_dependencies(self, urns: list[str]) -> list[Edit]:
        edit = self._write("depends_on", urns, extend=True)
        return [] if edit.before == edit.after else [edit]

    def _write(self, name: str, wire: Any, extend: bool = False) -> Edit:
        message, option = self._message, OPTIONS[name]
        before = _snapshot(message, option.transform)
        if not extend:
            message.ClearField(option.transform)
        elif name != "aliases":
            present = set(getattr(message, option.transform))
            wire = [item for item in dict.fromkeys(wire) if item not in present]
        message.MergeFrom(type(message)(**{option.transform: wire}))
        after = _snapshot(message, option.transform)
        self._values[name] = (
            _EMPTY[name] if after is ABSENT else CODECS[option.kind].decode(self._run, after)
        )
        return Edit((name,), before, after)


def _snapshot(message: Message, name: str) -> object:
    """A field's value that later writes do not change; `ABSENT` if it is not set."""
    value = getattr(message, name)
    if message.DESCRIPTOR.fields_by_name[name].has_presence:
        # Clearing a field leaves the objects that were read from it as they were.
        return value if message.HasField(name) else ABSENT
    if not value:
        return ABSENT
    if type(value) is str:
        return value
    return dict(value) if isinstance(value, Mapping) else list(value)


def _working_copy(value: Any) -> Any:
    kind = type(value)
    if kind is list:
        return [_working_copy(item) for item in value] if value else []
    if kind is dict:
        return {key: _working_copy(item) for key, item in value.items()} if value else {}
    if kind in SCALARS or not kind.__module__.startswith("pulumi_like."):
        return value
    return kind(**_working_copy(vars(value))) if dataclasses.is_dataclass(kind) else value
