"""Plain values as a check reads them: unchangeable, with Python names, and with secrets bare.

No stand-in for an unknown value could give the right answer to `is None` or `is True`. So a check
never gets one: to reach an unknown value raises `Undecided`, which ends the check. Only
a collection that holds an unknown value looks out for that; the others are read at the speed of
Python's own.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, NoReturn, SupportsIndex

from pulumi_like._protocol.masking import Secrets
from pulumi_like._protocol.spelling import camel, suggestion
from pulumi_like._protocol.values import UNKNOWN, OutputValue, Secret
from pulumi_like._rules.checks.attempts import ATTEMPT, UnknownRead
from pulumi_like._rules.checks.data import ResourceData
from pulumi_like._rules.checks.rules import selects_one_type
from pulumi_like._rules.views.engine_outputs import peel
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._sdk.model.output_steps import SCALARS
from pulumi_like._sdk.model.run import find_run
from pulumi_like._sdk.model.shapes import ANY, MapOf, Record, Shape
from pulumi_like._sdk.values.paths import Keys, field_of, shape_at
from pulumi_like._sdk.values.serialize import keys_text

_get, _set = object.__getattribute__, object.__setattr__
_DICT_ATTRIBUTES = frozenset(dir(dict))


class Undecided(BaseException):
    """Ends a check that needs an unknown value. `except Exception` does not catch it."""


def undecided(resource: ResourceData, keys: Keys) -> NoReturn:
    """End the running check, because the value at `keys` is unknown."""
    attempt = ATTEMPT.get()
    if attempt is not None and attempt.unknown is None:
        attempt.unknown = UnknownRead(resource, keys_text(keys))
    raise Undecided


class _Gap:
    """Keeps the place of an unknown value. Whatever is done with it ends the check.

    Collections do not hand it out, but their methods that are written in C, such as `==`, reach it.
    """

    __slots__ = ("_where",)

    def __init__(self, resource: ResourceData, keys: Keys) -> None:
        self._where = resource, keys

    def _reached(self, *_: object) -> NoReturn:
        undecided(*self._where)

    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = __hash__ = __bool__ = _reached
    __repr__ = __iter__ = __getitem__ = __getattr__ = _reached
    __class__ = property(_reached)


def _known(value: Any) -> Any:
    return value._reached() if type(value) is _Gap else value


def refuse_change(*_: object, **__: object) -> NoReturn:
    raise ProgramError("a check only reads; to change a resource, use a transform")


class ReadOnlyList(list[Any]):
    """A list in a resource's inputs."""

    __slots__ = ("_plain",)
    #: As the engine has it, with its secrets marked. A list of resources has none.
    _plain: object
    __setitem__ = __delitem__ = __iadd__ = __imul__ = refuse_change
    append = clear = extend = insert = pop = remove = reverse = sort = refuse_change

    def __repr__(self) -> str:
        return repr(_without_secrets(self) if hasattr(self, "_plain") else [*self])

    def __add__(self, other: list[Any]) -> list[Any]:
        return [*self, *other]  # Python's own would copy the other's gaps without looking

    def __reduce__(self) -> tuple[Any, ...]:
        return list, ([*self],)


class _ListWithGaps(ReadOnlyList):
    """A list of which some items are unknown."""

    __slots__ = ()

    def __iter__(self) -> Iterator[Any]:
        return map(_known, list.__iter__(self))

    def __reversed__(self) -> Iterator[Any]:
        return map(_known, list.__reversed__(self))

    def __getitem__(self, index: Any) -> Any:
        item = list.__getitem__(self, index)
        return list(map(_known, item)) if type(index) is slice else _known(item)

    def __mul__(self, count: SupportsIndex) -> list[Any]:
        return [*self] * count

    __rmul__ = __mul__

    def __radd__(self, other: list[Any]) -> list[Any]:
        return [*other, *self]

    def copy(self) -> list[Any]:
        return [*self]


class ReadOnlyProps(dict[str, Any]):
    """A map or a block in a resource's inputs.

    Where an SDK describes a block, the keys are Python names, wire names are accepted too, and any
    other name is an error. A block's entries are also attributes, and one that is not set is None.
    """

    __slots__ = ("_plain", "_shape")
    #: As the engine has it, with its secrets marked.
    _plain: object
    _shape: Shape
    __setitem__ = __delitem__ = __ior__ = __setattr__ = __delattr__ = refuse_change
    clear = pop = popitem = setdefault = update = refuse_change

    def __getattribute__(self, name: str) -> Any:
        if name[0] != "_":
            shape = _get(self, "_shape")
            # An input may be called `values` or `items`, and then hides the method.
            is_entry = name not in _DICT_ATTRIBUTES or name in (shape.fields or ())
            if is_entry and type(shape) is not MapOf:
                return entry_of(self, name)
        return _get(self, name)

    def __repr__(self) -> str:
        return repr(_without_secrets(self))

    def _key(self, name: Any) -> Any:
        if dict.__contains__(self, name):
            return name
        if isinstance(self._shape, Record):
            return field_of(self._shape, name).name
        _note_absent(self, name)
        return name

    def __missing__(self, name: str) -> Any:
        if self._shape.fields is None:
            raise KeyError(name)
        return dict.get(self, self._key(name))

    def get(self, name: str, default: Any = None) -> Any:
        return _known(dict.get(self, self._key(name), default))

    def __contains__(self, name: Any) -> bool:
        field = (self._shape.fields or {}).get(name)
        if field is not None:
            return self[name] is not None  # an unknown input may turn out not to be set
        if dict.__contains__(self, name):
            return True
        _note_absent(self, name)
        return False

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, ({key: self[key] for key in self},)


class _PropsWithGaps(ReadOnlyProps):
    """A map or a block of which some entries are unknown."""

    __slots__ = ()

    def __getitem__(self, name: str) -> Any:
        return _known(dict.__getitem__(self, name))

    def __iter__(self) -> Iterator[str]:
        # With this method defined, `dict(self)` and `{**self}` go through `__getitem__`.
        return dict.__iter__(self)

    def values(self) -> Any:
        return {key: self[key] for key in self}.values()

    def items(self) -> Any:
        return {key: self[key] for key in self}.items()


def _without_secrets(collection: ReadOnlyList | ReadOnlyProps) -> object:
    """What to print for a collection. No masking of text would find a bool or a key."""

    def shown(item: object, plain: object) -> object:
        return Secret(None) if peel(plain).secret else item

    inside = peel(collection._plain)
    if inside.secret:
        return Secret(None)
    if isinstance(collection, list):
        return list(map(shown, collection, inside.value))
    fields = collection._shape.fields or {}
    by_name = {fields[k].name if k in fields else k: v for k, v in inside.value.items()}
    return {name: shown(collection[name], by_name[name]) for name in collection}


def point_out(name: Any, fault: str) -> None:
    """Warn that the running check looks for a name which it cannot find, and so may pass."""
    attempt, run = ATTEMPT.get(), find_run()
    if attempt is not None and run is not None:
        check = attempt.check
        run.report.warn(f"the check {check.id} looks for {name!r}, which {fault}", check.site)


def _note_absent(props: ReadOnlyProps, name: Any) -> None:
    """Warn if a key is missing only because of how it is spelt.

    For a check of several types, or for a block that has several forms, it is fair to ask for an
    input that this one lacks.
    """
    attempt, shape = ATTEMPT.get(), props._shape
    if attempt is None or type(shape) is MapOf:
        return
    subject = attempt.subject
    if isinstance(shape, Record):
        if subject and shape is subject.shape and selects_one_type(attempt.check.selection):
            point_out(name, f"is no input of {subject.type}{suggestion(str(name), shape.by_name)}")
    elif type(name) is str and dict.__contains__(props, camel(name)):
        point_out(name, f"is spelt {camel(name)!r} here, where no SDK gives Python names")


def entry_of(container: Any, key: str | int) -> Any:
    """One step of a path, under either of its names. None if there is nothing."""
    if isinstance(container, ReadOnlyList):
        return container[key] if type(key) is int and key < len(container) else None
    if not isinstance(container, ReadOnlyProps) or type(key) is not str:
        return None
    shape = container._shape
    if shape.fields is None and type(shape) is not MapOf and not dict.__contains__(container, key):
        key = camel(key)
    return ReadOnlyProps.get(container, key)


class Reader:
    """Makes the read-only form of one resource's values, and has their secrets masked."""

    def __init__(self, resource: ResourceData, secrets: Secrets) -> None:
        self._resource = resource
        self._secrets = secrets

    def read(self, plain: Any, shape: Shape = ANY, keys: Keys = ()) -> Any:
        """The value at `keys`, as a check sees it. Raises `Undecided` if it is unknown."""
        return _known(self._frozen(plain, shape, keys))

    def _frozen(self, plain: Any, shape: Shape, keys: Keys, in_secret: bool = False) -> Any:
        while type(plain) is Secret or type(plain) is OutputValue:
            if getattr(plain, "secret", True):
                self._secrets.add(plain.value)
                in_secret = True
            plain = plain.value
        if type(plain) is dict:
            return self._block(plain, shape.for_map(plain), keys, in_secret)
        if type(plain) is not list:
            return _Gap(self._resource, keys) if plain is UNKNOWN else plain
        items, kind = [], ReadOnlyList
        for index, item in enumerate(plain):  # a comprehension would double the stack depth
            if type(item) not in SCALARS:
                item = self._frozen(item, shape.items or ANY, (*keys, index), in_secret)
                kind = _ListWithGaps if type(item) is _Gap else kind
            items.append(item)
        frozen = kind(items)
        frozen._plain = Secret(plain) if in_secret else plain
        return frozen

    def _block(
        self, plain: Mapping[str, Any], shape: Shape, keys: Keys, in_secret: bool
    ) -> ReadOnlyProps:
        entries, fields, kind = {}, shape.fields, ReadOnlyProps
        for key, item in plain.items():
            name = key
            if fields and (field := fields.get(key)):
                if field.wire != key and field.wire in plain:
                    continue  # a stray Python name must not hide the value that the provider gets
                name = field.name
            if type(item) not in SCALARS:
                item = self._frozen(item, shape_at(shape, key), (*keys, name), in_secret)
                kind = _PropsWithGaps if type(item) is _Gap else kind
            entries[name] = item
        block = kind(entries)
        _set(block, "_shape", shape)
        _set(block, "_plain", Secret(plain) if in_secret else plain)
        return block
