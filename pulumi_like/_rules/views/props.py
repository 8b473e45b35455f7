"""Plain values as rules and tests read them: read-only, with Python names, and with secrets bare.

A secret or unknown value is kept behind a `Veil`, which a collection lifts before it hands the
value out. That is how a `Reader` learns that code has reached one. Only a collection that holds a
veil looks out for it; the others are read at the speed of Python's own.
"""

from __future__ import annotations

import copy
import functools
import sys
from collections.abc import Callable, Iterator, KeysView
from operator import eq, ge, getitem, gt, le, lt, ne
from typing import Any, NoReturn, SupportsIndex

from pulumi_like._protocol.masking import MASK, Secrets
from pulumi_like._protocol.spelling import camel
from pulumi_like._protocol.values import UNKNOWN, OutputValue, Secret
from pulumi_like._runtime.core.cell import Cell
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._runtime.site import USERS, owner_of
from pulumi_like._sdk.model.output import Output
from pulumi_like._sdk.model.output_steps import SCALARS, Handle
from pulumi_like._sdk.model.shapes import ANY, MapOf, Record, Shape
from pulumi_like._sdk.values.names import (
    Keys,
    NoSuchProperty,
    field_of,
    lacking,
    occurs_in,
    shape_at,
)

_get, _set = object.__getattribute__, object.__setattr__
_DICT_ATTRIBUTES = frozenset(dir(dict))


def _on_the_value(function: Any) -> Callable[..., Any]:
    return lambda veil, *arguments: function(lifted(veil), *arguments)


class Veil(Handle):
    """Keeps the place of a secret or unknown value.

    Collections do not hand it out, but their methods that are written in C, such as `==`, reach it.
    Whatever they do with it lifts it.
    """

    __slots__ = ("_keys", "_plain", "_reader", "_value")

    def __init__(self, reader: Reader, plain: object, value: object, keys: Keys) -> None:
        self._reader, self._plain, self._value, self._keys = reader, plain, value, keys

    def __repr__(self) -> str:
        return repr(lifted(self)) if self._value is UNKNOWN else self._reader.mask

    @property
    def _cell(self) -> Cell:  # type: ignore[override]
        return (Output.from_input if self._value is UNKNOWN else Output.secret)(lifted(self))._cell

    __eq__, __ne__, __lt__, __le__, __gt__, __ge__ = map(_on_the_value, (eq, ne, lt, le, gt, ge))
    __hash__, __bool__, __len__ = _on_the_value(hash), _on_the_value(bool), _on_the_value(len)
    __iter__, __getitem__ = _on_the_value(iter), _on_the_value(getitem)
    __getattr__ = _on_the_value(getattr)
    __class__ = property(_on_the_value(type))


def lifted(value: Any) -> Any:
    return value._reader.lift(value) if type(value) is Veil else value


def _refuse(*_: object, **__: object) -> NoReturn:
    raise ProgramError("a check only reads, as a test does; to change a resource, use a transform")


refuse_change: Any = _refuse


class Items(list[Any]):
    """A list in a resource's inputs."""

    #: What to print instead, if all of it is secret.
    __slots__ = ("_hidden",)
    __setitem__ = __delitem__ = __iadd__ = __imul__ = refuse_change
    append = clear = extend = insert = pop = remove = reverse = sort = refuse_change

    def __repr__(self) -> str:
        return getattr(self, "_hidden", "") or list.__repr__(self)

    def __add__(self, other: list[Any]) -> list[Any]:
        return [*self, *other]  # Python's own would copy the other's veils without looking

    def __reduce__(self) -> tuple[Any, ...]:
        return list, ([*self],)


class VeiledItems(Items):
    """A list of which some items may be behind veils."""

    __slots__ = ()

    def __iter__(self) -> Iterator[Any]:
        return map(lifted, list.__iter__(self))

    def __reversed__(self) -> Iterator[Any]:
        return map(lifted, list.__reversed__(self))

    def __getitem__(self, index: Any) -> Any:
        item = list.__getitem__(self, index)
        return list(map(lifted, item)) if type(index) is slice else lifted(item)

    def __mul__(self, count: SupportsIndex) -> list[Any]:
        return [*self] * count

    __rmul__ = __mul__

    def __radd__(self, other: list[Any]) -> list[Any]:
        return [*other, *self]

    def copy(self) -> list[Any]:
        return [*self]


class Props(dict[str, Any]):
    """A map or a block in a resource's inputs.

    Where an SDK describes a block, the keys are Python names, wire names are accepted too, and any
    other name is an error. A block's entries are also attributes, and one that is not set is None.
    """

    __slots__ = ("_hidden", "_reader", "_shape")
    _reader: Reader
    _shape: Shape
    __setitem__ = __delitem__ = __ior__ = __setattr__ = __delattr__ = refuse_change
    clear = pop = popitem = setdefault = update = refuse_change

    def __getattribute__(self, name: str) -> Any:
        if name[0] != "_":
            shape = _get(self, "_shape")
            if name not in _DICT_ATTRIBUTES:
                if type(shape) is not MapOf:
                    try:
                        return entry_of(self, name)
                    except NoSuchProperty:
                        _refuse_for_good(self, name)
                        raise
            elif name in (shape.fields or ()):
                return _input_and_method(self, name)
        return _get(self, name)

    def __repr__(self) -> str:
        return getattr(self, "_hidden", "") or dict.__repr__(self)

    def __missing__(self, name: str) -> Any:
        if _get(self, "_shape").fields is None:
            raise KeyError(name)
        return Props.get(self, name)

    def get(self, name: str, default: Any = None) -> Any:
        value = dict.get(self, key_for(self, name), default)
        if value is default:
            _get(self, "_reader").note_unset(self, name)
        return lifted(value)

    def __contains__(self, name: Any) -> bool:
        shape, reader = _get(self, "_shape"), _get(self, "_reader")
        if shape.fields is not None and name in shape.fields:
            value = dict.get(self, shape.fields[name].name)
            if type(value) is Veil:  # an unknown input may turn out not to be set
                value = lifted(value) if value._value is UNKNOWN else value._value
            return value is not None
        if dict.__contains__(self, name):
            return True
        if shape.fields is None:
            reader.note_unset(self, name)
        elif (root := reader.only_type()) and (shape is root or not occurs_in(root, name)):
            raise NoSuchProperty(lacking(shape, name))
        else:
            reader.note_lacked(shape, name)
        return False

    def keys(self) -> Any:
        return KeysView(self)  # whose `in` is ours

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (_bare(self),)


def _refuse_for_good(props: Props, name: str) -> None:
    """A rule's `getattr` with a default must not hide what `in` would refuse."""
    if owner_of(sys._getframe(2).f_code.co_filename) == USERS:
        try:
            Props.__contains__(props, name)
        except NoSuchProperty as error:
            raise ProgramError(str(error)) from None


class VeiledProps(Props):
    """A map or a block of which some entries may be behind veils."""

    __slots__ = ()

    def __getitem__(self, name: str) -> Any:
        return lifted(dict.__getitem__(self, name))

    def __iter__(self) -> Iterator[str]:
        # With this method defined, `dict(self)` and `{**self}` go through `__getitem__`.
        return dict.__iter__(self)

    def values(self) -> Any:
        return _bare(self).values()

    def items(self) -> Any:
        return _bare(self).items()


def _bare(props: Props) -> dict[str, Any]:
    return {key: lifted(value) for key, value in dict.items(props)}


def _input_and_method(props: Props, name: str) -> Any:
    """An input with the name of a dictionary's method, which can also be called as that method."""
    value = entry_of(props, name)
    if value is None and name in ("items", "keys"):  # Python itself calls these two
        twin = _callable(Items)()
    elif isinstance(value, list | dict | str):
        twin = value if callable(value) else _callable(type(value))(_stored(value))
        for slot in Props.__slots__:
            if hasattr(value, slot):
                _set(twin, slot, _get(value, slot))
        if not isinstance(value, str):  # a transform's edits of it must count
            if type(stored := dict.get(props, key := key_for(props, name))) is Veil:
                stored._value = twin
            else:
                dict.__setitem__(props, key, twin)
    else:
        return value
    _set(twin, "_method", _get(props, name))
    return twin


@functools.cache
def _callable(kind: type) -> Any:
    def call(self: Any, *args: object, **kwargs: object) -> Any:
        return self._method(*args, **kwargs)

    def reduce(self: Any, _: int) -> tuple[Any, ...]:
        base = next(each for each in (list, dict, str) if isinstance(self, each))
        return base, (_bare(self) if isinstance(self, Props) else base(self),)

    return type(kind.__name__, (kind,), {"__call__": call, "__reduce_ex__": reduce})


def _stored(value: list[Any] | dict[str, Any] | str) -> Any:
    if isinstance(value, dict):
        return dict.items(value)
    return list.copy(value) if isinstance(value, list) else value


def key_for(props: Props, name: Any) -> Any:
    """The key that an entry is stored under."""
    shape = _get(props, "_shape")
    if shape.fields is None or dict.__contains__(props, name):
        return name
    return field_of(shape, name).name


def spelling_in(props: Props, name: str) -> str:
    """Without an SDK, an attribute or a step of a path can still mean an entry that is there."""
    if "_" in name and not dict.__contains__(props, name):
        shape = _get(props, "_shape")
        if shape.fields is None and type(shape) is not MapOf and camel(name) in dict.keys(props):
            return camel(name)
    return name


def entry_of(container: Any, key: str | int) -> Any:
    """One step of a path, under either of its names. None if there is nothing."""
    if isinstance(container, dict):
        if type(key) is not str:
            return None
        if not isinstance(container, Props):
            return container.get(key)
        value = dict.get(container, key)
        return Props.get(container, spelling_in(container, key)) if value is None else lifted(value)
    if isinstance(container, list):
        return container[key] if type(key) is int and key < len(container) else None
    if isinstance(container, Output):
        return container[key]
    return UNKNOWN if container is UNKNOWN else None


class Reader:
    """Makes the view of plain values. A subclass says what it means to reach one in a veil."""

    #: What a secret is printed as.
    mask = MASK

    def __init__(self, secrets: Secrets | None) -> None:
        """`secrets` is told of those that it shows, so that they are masked."""
        self._secrets = secrets

    def read(self, plain: object, shape: Shape = ANY, keys: Keys = ()) -> Any:
        return lifted(self._shown(plain, shape, keys, False))

    def lift(self, veil: Veil) -> Any:
        return veil._value

    def only_type(self) -> Record | None:
        """The inputs, if the running rule selects just this type, so that they never differ."""
        return None

    def note_unset(self, props: Props, name: str) -> None:
        """Hear that code has asked for an entry and got nothing."""

    def note_lacked(self, block: Shape, name: str) -> None:
        """Hear that code has asked whether a block has an input, which its type lacks."""

    def _shown(self, plain: Any, shape: Shape, keys: Keys, in_secret: bool) -> Any:
        """Uses one stack frame for each level of nesting."""
        kind = type(plain)
        value: Any
        make: Callable[[Any, Shape, bool], Any]
        if kind is dict:
            shape = shape.for_map(plain)
            value = _renamed(plain, shape) if shape.fields else plain.copy()
            make, items = self.block, value.values()
        elif kind is list:
            value = plain.copy()
            make, items = self._list, value
        elif kind is Secret or kind is OutputValue:
            return self._unwrapped(plain, shape, keys, in_secret)
        elif plain is UNKNOWN:
            return Veil(self, plain, plain, keys)
        else:
            return plain if kind in SCALARS else self._leaf(plain)
        is_veiled = in_secret
        if not SCALARS.issuperset(map(type, items)):
            for key, item in value.items() if kind is dict else enumerate(value):
                if type(item) not in SCALARS:
                    inner = shape if shape is ANY else shape_at(shape, key)
                    item = self._shown(item, inner, (*keys, key), in_secret)
                    value[key], is_veiled = item, is_veiled or type(item) is Veil
        value = make(value, shape, is_veiled)
        if in_secret:
            _set(value, "_hidden", self.mask)
        return value

    def _unwrapped(self, plain: object, shape: Shape, keys: Keys, in_secret: bool) -> Any:
        value: Any = plain
        is_secret = False
        while type(value) is Secret or type(value) is OutputValue:
            is_secret, value = is_secret or getattr(value, "secret", True), value.value
        if value is UNKNOWN:
            return Veil(self, plain, value, keys)
        if is_secret:
            self._note_secret(plain, value, in_secret)
        value = self._shown(value, shape, keys, in_secret or is_secret)
        return Veil(self, plain, value, keys) if is_secret and not in_secret else value

    def _note_secret(self, plain: object, value: object, in_secret: bool) -> None:
        if self._secrets is not None:
            self._secrets.add(value)

    def block(self, entries: Any, shape: Shape, is_veiled: bool) -> Any:
        props = (VeiledProps if is_veiled else Props)(entries)
        _set(props, "_shape", shape)
        _set(props, "_reader", self)
        return props

    def _list(self, items: Any, shape: Shape, is_veiled: bool) -> Any:
        return (VeiledItems if is_veiled else Items)(items)

    def _leaf(self, value: Any) -> object:
        """An asset, an archive or a reference."""
        return copy.deepcopy(value) if hasattr(value, "_hash") else value


def _renamed(plain: dict[str, Any], shape: Any) -> dict[str, Any]:
    known = shape.by_wire
    entries = {known[key].name if key in known else key: item for key, item in plain.items()}
    if len(entries) < len(plain):  # a stray Python name must not hide what the provider gets
        entries.update((known[key].name, item) for key, item in plain.items() if key in known)
    return entries
