"""The view of `props.py`, made editable for a `@transform`."""

from __future__ import annotations

import copy
from collections.abc import Callable
from typing import Any, SupportsIndex

from greenlet import getcurrent

from pulumi_like._protocol.codec import MAX_DEPTH
from pulumi_like._protocol.spelling import camel
from pulumi_like._protocol.values import UNKNOWN, OutputValue, unwrap
from pulumi_like._rules.views.engine_outputs import (
    METHODS,
    SECRET_TEXT,
    EditableOutput,
    Viewer,
    peel,
)
from pulumi_like._rules.views.props import (
    Props,
    Reader,
    Veil,
    VeiledItems,
    VeiledProps,
    key_for,
    lifted,
    spelling_in,
)
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._sdk.model import secrecy
from pulumi_like._sdk.model.decorators import stored_fields
from pulumi_like._sdk.model.node import Node
from pulumi_like._sdk.model.output import Output
from pulumi_like._sdk.model.output_steps import SCALARS
from pulumi_like._sdk.model.shapes import ANY, MapOf, Record, Shape, is_record, record_of
from pulumi_like._sdk.values.names import FOREIGN, Keys, shape_at, wire_keys

_get, _set = object.__getattribute__, object.__setattr__


class DraftItems(VeiledItems):
    """A list that is secret or holds a veil. Any other is Python's own."""

    __slots__ = ()
    __setitem__, __delitem__ = list.__setitem__, list.__delitem__
    __iadd__, __imul__ = list.__iadd__, list.__imul__
    append, clear, extend = list.append, list.clear, list.extend
    insert, remove, reverse = list.insert, list.remove, list.reverse

    def pop(self, index: SupportsIndex = -1) -> Any:
        return lifted(list.pop(self, index))

    def sort(self, *, key: Callable[[Any], Any] | None = None, reverse: bool = False) -> None:
        list.sort(
            self, key=lambda item: key(lifted(item)) if key else lifted(item), reverse=reverse
        )


class DraftProps(VeiledProps):
    """A block, or a map that is secret or holds a veil. To assign None removes an input."""

    __slots__ = ()
    _reader: DraftReader
    clear = dict.clear

    def __setattr__(self, name: str, value: Any) -> None:
        name = spelling_in(self, name)
        if _get(self, "_shape") is FOREIGN and "_" in name and not dict.__contains__(self, name):
            raise ProgramError(
                f"no installed SDK says what {name!r} is called on the wire; install the "
                f"provider's SDK, or write [{camel(name)!r}]"
            )
        _store(self, name, value, 0)

    def __delattr__(self, name: str) -> None:
        del self[spelling_in(self, name)]

    def __setitem__(self, name: str, value: Any) -> None:
        _store(self, name, value, 0)

    def __delitem__(self, name: str) -> None:
        dict.pop(self, key_for(self, name), None)

    def pop(self, name: str, *default: Any) -> Any:
        return lifted(dict.pop(self, key_for(self, name), *default))

    def popitem(self) -> tuple[str, Any]:
        key, value = dict.popitem(self)
        return key, lifted(value)

    def setdefault(self, name: str, default: Any = None) -> Any:
        if Props.get(self, name) is None:
            self[name] = default
        return Props.get(self, name)

    def update(self, *others: Any, **named: Any) -> None:
        for name, value in dict(*others, **named).items():
            self[name] = value

    def __ior__(self, other: Any) -> DraftProps:  # type: ignore[override,misc]
        DraftProps.update(self, other)
        return self

    def __copy__(self) -> Any:
        return self._reader.block(dict.items(self), self._shape, True)

    def __deepcopy__(self, memo: dict[int, Any]) -> Any:
        entries = {k: v if type(v) in SCALARS else _deep(v, memo) for k, v in dict.items(self)}
        return self._reader.block(entries, self._shape, True)


def _deep(value: Any, memo: dict[int, Any]) -> Any:
    """To copy a secret is not to read it."""
    if type(value) is not Veil:
        return copy.deepcopy(value, memo)
    return Veil(value._reader, value._plain, copy.deepcopy(value._value, memo), value._keys)


def _store(props: Props, name: str, value: object, depth: int) -> None:
    shape, key = _get(props, "_shape"), key_for(props, name)
    if value is None and shape.fields is not None:
        dict.pop(props, key, None)
    elif type(value) in SCALARS:
        dict.__setitem__(props, key, value)
    else:
        value = _get(props, "_reader").adopt(value, shape_at(shape, key), depth + 1)
        dict.__setitem__(props, key, value)


def by_wire_name(props: Props) -> dict[str, Any]:
    """The entries as they are stored, veils included."""
    shape = _get(props, "_shape")
    if not isinstance(shape, Record):
        return dict(dict.items(props))
    known = shape.by_name
    return {known[name].wire if name in known else name: v for name, v in dict.items(props)}


class DraftReader(Reader):
    """Makes the copy that one call of a `@transform` gets, and notes what it reads."""

    mask = SECRET_TEXT
    #: The last name that gave None, and the path of the last unknown value.
    unset = ""
    unknown: Keys = ()
    #: For a rule that only judges, that of an input in `ignore_changes` which it has read.
    ignored_read: Keys = ()
    #: Whether it has asked of an unknown value what only the real one could answer.
    has_guessed = False
    _is_trusted = False
    has_ended = False
    #: Set by `Draft.checkout`.
    viewer: Viewer
    shape: Shape

    def __init__(self, node: Node, is_of_one_type: Callable[[], bool]) -> None:
        self._node, self._is_of_one_type = node, is_of_one_type
        self._reads = secrecy.READS.get()
        self._passed_on: dict[int, tuple[Output[Any], Veil]] = {}
        #: Noting a secret takes time for each of its parts, and so is done once.
        self._read: dict[int, Veil] = {}

    def lift(self, veil: Veil) -> Any:
        if veil._value is UNKNOWN:
            self.unknown = veil._keys
            shape = self.shape
            for key in wire_keys(veil._keys, shape, strict=False):
                shape = shape_at(shape, key)
            veil._value = UnknownInput(self, veil._plain, peel(veil._plain), shape)
        if type(veil._value) is UnknownInput:
            return veil._value
        # The collection has been passed on, as to a resource that is now reading its inputs.
        subject = getattr(getattr(getcurrent(), "work", None), "subject", None)
        if self.has_ended or subject not in (None, self._node):
            if id(veil._plain) not in self._passed_on:
                self._passed_on[id(veil._plain)] = Output.secret(veil._value), veil
            return self._passed_on[id(veil._plain)][0]
        if self._reads is not None and not self._is_trusted and id(veil) not in self._read:
            self._read[id(veil)] = veil
            self._reads.note()
            secrecy.note_read(unwrap(veil._plain))
        self.viewer.opened.add(id(veil._plain))
        return veil._value

    def trusted(self) -> DraftReader:
        """A context for code of ours that writes nothing which it derives from a secret."""
        return self

    def __enter__(self) -> None:
        self._is_trusted = True

    def __exit__(self, *_: object) -> None:
        self._is_trusted = False

    def only_type(self) -> Record | None:
        return self.shape if isinstance(self.shape, Record) and self._is_of_one_type() else None

    def note_unset(self, props: Props, name: str) -> None:
        self.unset = name

    def _note_secret(self, plain: object, value: object, in_secret: bool) -> None:
        self.viewer.note_secret(value)
        if in_secret:
            self.viewer.opened.add(id(plain))

    def block(self, entries: Any, shape: Shape, is_veiled: bool) -> Any:
        if type(shape) is MapOf and not is_veiled:
            return entries
        props = DraftProps(entries)
        _set(props, "_shape", shape)
        _set(props, "_reader", self)
        return props

    def _list(self, items: Any, shape: Shape, is_veiled: bool) -> Any:
        return DraftItems(items) if is_veiled else items

    def _leaf(self, value: Any) -> object:
        return self.viewer.show(value)

    def adopt(self, value: Any, shape: Shape, depth: int = 0) -> object:
        """A copy of what a transform assigns, with its names checked."""
        kind = type(value)
        if depth > MAX_DEPTH // 4 or (kind is DraftProps and _get(value, "_shape") is shape):
            return value
        if kind is list or kind is tuple or kind is DraftItems:
            stored = value if kind is tuple else list.copy(value)
            items = [self.adopt(item, shape.items or ANY, depth + 1) for item in stored]
            return self._list(items, shape, kind is DraftItems)
        if is_record(kind):
            value = {name: item for name, item in stored_fields(value).items() if item is not None}
            shape = shape if isinstance(shape, Record) else record_of(kind)
        elif kind is not dict and kind is not DraftProps:
            return value
        entries = dict(dict.items(value))
        shape = shape.for_map(entries)
        if type(shape) is MapOf:
            inner = shape.values or ANY
            entries = {key: self.adopt(item, inner, depth + 1) for key, item in entries.items()}
            return self.block(entries, shape, kind is DraftProps)
        props = self.block({}, shape, True)
        for name, item in entries.items():
            _store(props, name, item, depth)
        return props


def _guessing(answer: bool) -> Callable[..., bool]:
    def method(self: UnknownInput, *_: object) -> bool:
        self._reader.has_guessed = True
        return answer

    return method


class UnknownInput(EditableOutput):
    """An unknown value in a `@transform`, which can be passed on and edited.

    A test of it is only a guess, which leaves the transform undecided.
    """

    __slots__ = ("_reader", "_shape")
    _reader: DraftReader
    _shape: Shape

    def __init__(self, reader: DraftReader, plain: object, inside: OutputValue, shape: Shape):
        super().__init__(reader.viewer, plain, inside)
        _set(self, "_reader", reader)
        _set(self, "_shape", shape)

    def _empty(self, kind: type) -> Any:
        return [] if kind is list else self._reader.block({}, self._shape.for_map({}), False)

    def _part(self, plain: object, key: object) -> UnknownInput:
        return UnknownInput(self._reader, plain, self._inside, shape_at(self._shape, key))

    def _look(self) -> None:
        self._reader.has_guessed = True

    def __getattr__(self, item: str) -> Any:
        is_input = item not in METHODS and item[0] != "_" and type(self._shape) is not MapOf
        if is_input or item in (self._shape.fields or ()):
            getattr(self._open(), item)  # a misspelt name is an error
            return self._part(UNKNOWN, item)
        return super().__getattr__(item)

    def __hash__(self) -> int:
        self._look()
        return id(self)

    __eq__ = __lt__ = __le__ = __gt__ = __ge__ = _guessing(False)
    __ne__ = __bool__ = _guessing(True)
