"""Inputs under their Python names, and the paths that lead into them."""

from __future__ import annotations

import copy
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from pulumi_like._protocol.codec import MAX_DEPTH
from pulumi_like._protocol.spelling import camel
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._sdk.model.decorators import stored_fields
from pulumi_like._sdk.model.output_steps import SCALARS
from pulumi_like._sdk.model.shapes import (
    ANY,
    Record,
    Shape,
    is_record,
    record_of,
)
from pulumi_like._sdk.values.paths import field_of, shape_at

if TYPE_CHECKING:
    from pulumi_like._sdk.model.output import Output


#: The shape of another process's resource whose SDK is not installed here.
FOREIGN = Shape()
FOREIGN.values = FOREIGN.items = FOREIGN

_DICT_ATTRIBUTES = frozenset(dir(dict))
_get = object.__getattribute__


class Props(dict[str, Any]):
    """A dictionary whose entries are also attributes.

    Where an SDK describes it, the keys are Python names, wire names are accepted too, and any
    other name is an error. An attribute that is not set is None.
    """

    __slots__ = ("_read_log", "_shape")
    _shape: Shape
    #: Notes what is read, for the advice in errors and for `reject`.
    _read_log: ReadLog

    def __getattribute__(self, name: str) -> Any:
        if name[0] != "_":
            fields = _get(self, "_shape").fields
            # An input may be called `values` or `items`, and then hides the method.
            if name not in _DICT_ATTRIBUTES or (fields is not None and name in fields):
                return _get(self, "_read_log").note(name, dict.get(self, key_for(self, name)))
        return _get(self, name)

    def __setattr__(self, name: str, value: Any) -> None:
        if self._shape.fields is None:
            name = _spelling(self, name)
            if self._shape is FOREIGN and "_" in name and not dict.__contains__(self, name):
                raise ProgramError(
                    f"no installed SDK says what {name!r} is called on the wire; install the "
                    f"provider's SDK, or write [{camel(name)!r}]"
                )
        self[name] = value

    def __delattr__(self, name: str) -> None:
        del self[key_for(self, name)]

    def __getitem__(self, name: str) -> Any:
        if self._shape.fields is None:
            return self._read_log.note(name, dict.__getitem__(self, name))
        return self._read_log.note(name, dict.get(self, _key(self, name)))

    def __setitem__(self, name: str, value: Any) -> None:
        _store(self, name, value, 0)

    def __delitem__(self, name: str) -> None:
        dict.pop(self, _key(self, name), None)

    def __contains__(self, name: Any) -> bool:
        field = (self._shape.fields or {}).get(name)
        return dict.__contains__(self, field.name if field else name)

    def get(self, name: str, default: Any = None) -> Any:
        return self._read_log.note(name, dict.get(self, _key(self, name), default))

    def pop(self, name: str, *default: Any) -> Any:
        return dict.pop(self, _key(self, name), *default)

    def setdefault(self, name: str, default: Any = None) -> Any:
        if dict.get(self, _key(self, name)) is None:
            self[name] = default
        return Props.get(self, name)

    def update(self, *others: Any, **named: Any) -> None:
        for name, value in dict(*others, **named).items():
            self[name] = value

    def __ior__(self, other: Any) -> Props:  # type: ignore[override,misc]
        Props.update(self, other)
        return self

    def __copy__(self) -> Props:
        return props_of(dict(self), self._shape, self._read_log)

    def __deepcopy__(self, memo: dict[int, Any]) -> Props:
        return props_of(copy.deepcopy(dict(self), memo), self._shape, self._read_log)


class ReadLog:
    """What one call of a transform has read."""

    #: The last name that gave None.
    unset = ""
    #: The last name that gave an Output, and why it is one.
    output = ("", "")
    #: Whether some value was unknown.
    unknown = False
    #: The results of its applies on secret and unknown inputs.
    applies: tuple[Output[object], ...] = ()
    #: Whether an unknown value was tested, or used as an Output so that an apply was skipped.
    waited_for_unknown = False
    #: Show secrets as plain values. Only for a transform whose edits are not written back.
    bare_secrets = False
    #: Whether some secret has been shown so.
    saw_bare_secret = False

    def note(self, name: str, value: Any) -> object:
        if value is None:
            self.unset = name
        elif getattr(type(value), "_is_shown", False):
            self.unknown = self.unknown or value._is_unknown()
            self.output = name, "unknown in this preview" if value._is_unknown() else "secret"
        return value


def props_of(entries: Mapping[str, object], shape: Shape, read_log: ReadLog) -> Props:
    """`entries` already has Python names."""
    props = Props(entries)
    object.__setattr__(props, "_shape", shape)
    object.__setattr__(props, "_read_log", read_log)
    return props


def takes_attributes(shape: Shape) -> bool:
    """Whether a dictionary of this shape is shown as `Props`; a map of data is not."""
    return shape.fields is not None or shape is ANY or shape is FOREIGN


def by_wire_name(props: Props) -> dict[str, Any]:
    shape = props._shape
    if not isinstance(shape, Record):
        return dict(props)
    known = shape.by_name
    return {known[name].wire if name in known else name: v for name, v in dict.items(props)}


def _key(props: Props, name: str) -> str:
    shape = _get(props, "_shape")
    if shape.fields is None or dict.__contains__(props, name):
        return name
    return field_of(shape, name).name


def key_for(props: Props, name: str) -> str:
    """The key that an attribute, or a step of a path, stands for."""
    return _spelling(props, name) if _get(props, "_shape").fields is None else _key(props, name)


def _store(props: Props, name: str, value: object, depth: int) -> None:
    shape, key = props._shape, _key(props, name)
    if value is None and shape.fields is not None:
        dict.pop(props, key, None)
    elif type(value) in SCALARS:
        dict.__setitem__(props, key, value)
    else:
        inner = shape_at(shape, key)
        dict.__setitem__(props, key, adopt(value, inner, props._read_log, depth + 1))


def _spelling(props: Props, name: str) -> str:
    """Without an SDK, a Python name can still be told to mean an entry that is there."""
    if "_" in name and not dict.__contains__(props, name) and camel(name) in props:
        return camel(name)
    return name


def adopt(value: Any, shape: Shape, read_log: ReadLog, depth: int = 0) -> object:
    """A copy of what a transform assigns, with its names checked."""
    kind = type(value)
    if depth > MAX_DEPTH // 4 or (kind is Props and value._shape is shape):
        return value
    if kind is list or kind is tuple:
        return [adopt(item, shape.items or ANY, read_log, depth + 1) for item in value]
    if is_record(kind):
        value = {name: item for name, item in stored_fields(value).items() if item is not None}
        shape = shape if isinstance(shape, Record) else record_of(kind)
    elif kind is not dict and kind is not Props:
        return value
    shape = shape.for_map(value)
    if not takes_attributes(shape):
        inner = shape.values or ANY
        return {key: adopt(item, inner, read_log, depth + 1) for key, item in dict.items(value)}
    props = props_of({}, shape, read_log)
    for name, item in dict.items(value):
        _store(props, name, item, depth)
    return props
