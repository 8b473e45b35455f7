"""What an annotation says about a value: which keys are field names, and which numbers are floats.

A class is looked at when it is first used, and a field's annotation when a value first needs it,
since resolving one can import further modules of a provider SDK.
"""

from __future__ import annotations

import collections.abc
import enum
import inspect
import sys
import types
import typing
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any

from pulumi_like._protocol.hints import is_typed_dict
from pulumi_like._sdk.model.annotations import Input, InputType
from pulumi_like._sdk.model.decorators import INPUT_MARK, OUTPUT_MARK, WIRE_NAME, reader_of
from pulumi_like._sdk.model.output import Output

#: Starts the name of what is cached on a class, where it goes when a test's classes do.
CACHE_PREFIX = "_pulumi_cached_"
_RECORD = CACHE_PREFIX + "record"


class Shape:
    """What is known of a value's type. The base class itself says that nothing is."""

    #: A record's fields, by Python name and by wire name.
    fields: Mapping[str, Field] | None = None
    #: Applied to every key at every depth, for resources that translate names themselves.
    rename: Callable[[str], str] | None = None
    #: The shape of a map's values and of a list's items. None where there can be none.
    values: Shape | None = None
    items: Shape | None = None
    #: The Python type of a scalar.
    scalar: type | None = None

    def for_map(self, value: Mapping[Any, object]) -> Shape:
        """The shape that a dictionary has here."""
        return self

    def __str__(self) -> str:
        """The type as an annotation would give it, for messages."""
        return "Any"


ANY = Shape()
ANY.values = ANY.items = ANY


class Scalar(Shape):
    """A string, number, bool or enum; with `choices`, a `Literal`."""

    scalar: type

    def __init__(self, kind: type, choices: tuple[object, ...] = ()) -> None:
        self.scalar = kind
        self.choices = choices

    def __str__(self) -> str:
        return getattr(self.scalar, "__name__", "a single value")


class ListOf(Shape):
    """A list."""

    def __init__(self, items: Shape) -> None:
        self.items = items

    def __str__(self) -> str:
        return f"list[{self.items}]"


class MapOf(Shape):
    """A map whose keys belong to the user."""

    def __init__(self, values: Shape) -> None:
        self.values = values

    def __str__(self) -> str:
        return f"dict[str, {self.values}]"


class Renamed(Shape):
    """Any value of a resource that translates its keys itself."""

    def __init__(self, rename: Callable[[str], str]) -> None:
        self.rename = rename
        self.values = self.items = self


class Field:
    """One field of a record, with its name in Python and on the wire."""

    def __init__(self, name: str, wire: str, annotation: Callable[[], object], module: str) -> None:
        self.name = name
        self.wire = wire
        self._annotation = annotation
        self._module = module

    @cached_property
    def members(self) -> list[object]:
        """The types that the field admits, `NoneType` included if it is optional."""
        return members_of(self._annotation(), self._module)

    @cached_property
    def shape(self) -> Shape:
        return _shape_of_members(self.members, self._module)


class Record(Shape):
    """An input type, an output type, or the outputs of a resource class. Use `record_of`."""

    fields: Mapping[str, Field]

    def __init__(self, cls: type) -> None:
        self.cls = cls
        self.by_name: dict[str, Field] = {}
        for base in reversed(cls.__mro__[:-1]):
            self.by_name.update(_fields_of(base))
        self.by_wire = {field.wire: field for field in self.by_name.values()}
        self.fields = {**self.by_wire, **self.by_name}

    def __str__(self) -> str:
        return self.cls.__name__

    @cached_property
    def _readers(self) -> list[tuple[str, Callable[[Any], object]]]:
        return [(name, reader_of(self.cls, name)) for name in self.by_name]

    def given_in(self, instance: object) -> dict[str, Any]:
        """What an instance's getters give, by Python name, unless that is None."""
        return {name: item for name, read in self._readers if (item := read(instance)) is not None}

    @cached_property
    def required(self) -> list[Field]:
        """The fields that the constructor cannot do without."""
        parameters = inspect.signature(self.cls).parameters
        return [
            field
            for name, field in self.by_name.items()
            if name in parameters and parameters[name].default is inspect.Parameter.empty
        ]

    @cached_property
    def constants(self) -> dict[Field, object]:
        """The fields that the constructor sets itself. They tell a union's members apart."""
        try:
            made = self.given_in(self.cls(**{field.name: ... for field in self.required}))
        except Exception:  # a class written by hand may check its arguments
            return {}
        return {f: made[f.name] for f in self.required if isinstance(made.get(f.name), str)}

    def fits(self, value: Mapping[Any, object]) -> bool:
        """Whether a dictionary has only our keys, all the required ones, and our constants."""
        given = {}
        for key in value:
            if key not in self.fields:
                return False
            given[self.fields[key]] = value[key]
        return all(field in given for field in self.required) and all(
            item in field.shape.choices
            for field, item in given.items()
            if type(item) is str and isinstance(field.shape, Scalar) and field.shape.choices
        )


class Overlay(Record):
    """Several records at once, for a dictionary that could be any of them."""

    def __init__(self, records: Sequence[Record]) -> None:
        self.cls = records[0].cls
        namesakes: dict[str, list[Field]] = {}
        for record in records:
            for key, field in record.fields.items():
                namesakes.setdefault(key, []).append(field)
        self.fields = {key: _any_of(fields) for key, fields in namesakes.items()}
        self.by_name = {field.name: field for field in self.fields.values()}
        self.by_wire = {field.wire: field for field in self.fields.values()}


def _any_of(fields: list[Field]) -> Field:
    first = fields[0]
    return first if len(fields) == 1 else _AnyField(first.name, first.wire, fields)


class _AnyField(Field):
    def __init__(self, name: str, wire: str, fields: list[Field]) -> None:
        super().__init__(name, wire, _giving(Any), "")
        self._fields = fields

    @cached_property
    def shape(self) -> Shape:
        shapes = list(dict.fromkeys(field.shape for field in self._fields))
        return shapes[0] if len(shapes) == 1 else OneOf(shapes)


class AmbiguousUnion(ValueError):
    """The message is the rest of a sentence about the dictionary."""


class OneOf(Shape):
    """A union."""

    def __init__(self, members: list[Shape]) -> None:
        self.members = members
        lists = [member.items for member in members if member.items is not None]
        self.items = OneOf(lists) if len(lists) > 1 else lists[0] if lists else ANY
        self.values = ANY
        scalars = {member.scalar for member in members}
        if float in scalars and int not in scalars:
            self.scalar = float

    def __str__(self) -> str:
        return " | ".join(dict.fromkeys(map(str, self.members)))

    def for_map(self, value: Mapping[Any, object]) -> Shape:
        if any(isinstance(m, Record) and hasattr(m.cls, INPUT_MARK) for m in self.alternatives):
            try:
                return self.for_written(value)
            except AmbiguousUnion:
                return ANY
        return self.only_fit(value)

    def only_fit(self, value: Mapping[Any, object]) -> Shape:
        """The member that a dictionary fits, if it fits no other."""
        fitting: list[Shape] = []
        for member in self.members:
            member = member.for_map(value)
            if member.fits(value) if isinstance(member, Record) else member.values is not None:
                fitting.append(member)
        return fitting[0] if len(fitting) == 1 else ANY

    @cached_property
    def alternatives(self) -> list[Shape]:
        """The members, and those of the unions among them."""
        nested = (m.alternatives if isinstance(m, OneOf) else [m] for m in self.members)
        return list(dict.fromkeys(shape for shapes in nested for shape in shapes))

    def for_written(self, value: Mapping[Any, object]) -> Shape:
        """The shape of a dictionary of inputs, in which no Python name may be left."""
        given = {key: item for key, item in value.items() if item is not None}
        records = [member for member in self.alternatives if isinstance(member, Record)]
        maps = [member for member in self.alternatives if member.values is not None]
        fitting = [record for record in records if record.fits(given)]
        if not fitting and (maps or not records):
            return maps[0] if len(maps) == 1 else ANY
        # If none fits, as with a misspelt or a missing key, the other keys still get their names.
        fitting = fitting or [r for r in records if given.keys() <= r.fields.keys()] or records
        if len(fitting) > 1:
            fitting = [record for record in fitting if _has_constants(record, given)] or fitting
        for key in given:
            wires = {r.fields[key].wire: r for r in fitting if key in r.fields}
            if len(names := {**dict.fromkeys([key] if maps else (), "a map"), **wires}) > 1:
                ways = " and ".join(f"{wire!r} in {member}" for wire, member in names.items())
                raise AmbiguousUnion(
                    f"fits several types, and its key {key!r} is {ways}; pass typed arguments"
                )
        return fitting[0] if len(fitting) == 1 else Overlay(fitting)


def _has_constants(record: Record, given: Mapping[Any, object]) -> bool:
    found = ((given.get(f.name, given.get(f.wire)), c) for f, c in record.constants.items())
    return all(item == constant for item, constant in found if isinstance(item, str))


def record_of(cls: type) -> Record:
    """The shape of a class's instances."""
    record: Record | None = cls.__dict__.get(_RECORD)
    if record is None:
        record = Record(cls)
        setattr(cls, _RECORD, record)
    return record


def drop_caches(cls: type) -> None:
    """Leave a class as its author wrote it, whether or not it has been used."""
    for name in [name for name in vars(cls) if name.startswith(CACHE_PREFIX)]:
        delattr(cls, name)


def is_record(cls: type) -> bool:
    """Whether a class is an input type or an output type."""
    return hasattr(cls, INPUT_MARK) or hasattr(cls, OUTPUT_MARK)


def _fields_of(cls: type) -> dict[str, Field]:
    fields = {}
    if not is_record(cls):  # a resource may declare its outputs by annotation alone
        for name, annotation in _annotations(cls).items():
            if not name.startswith("_"):
                wire = getattr(vars(cls).get(name), "name", name)
                fields[name] = Field(name, wire, _giving(annotation), cls.__module__)
    for name, member in vars(cls).items():
        if (
            isinstance(member, property)
            and member.fget is not None
            and hasattr(member.fget, WIRE_NAME)
        ):
            wire = getattr(member.fget, WIRE_NAME)
            fields[name] = Field(name, wire, _return_annotation(member.fget), cls.__module__)
    return fields


def _annotations(owner: Callable[..., object]) -> dict[str, object]:
    try:
        return inspect.get_annotations(owner)
    except NameError:
        return {}


def _giving(annotation: object) -> Callable[[], object]:
    return lambda: annotation


def _return_annotation(function: Callable[..., object]) -> Callable[[], object]:
    return lambda: _annotations(function).get("return", Any)


def shape_of(annotation: object, module: str = "builtins") -> Shape:
    """The shape of an annotation, in which strings are names in `module`."""
    return _shape_of_members(members_of(annotation, module), module)


def members_of(annotation: object, module: str) -> list[object]:
    """The alternatives that an annotation admits, unwrapping unions, `Input` and `Output`."""
    if isinstance(annotation, typing.ForwardRef):
        annotation = annotation.__forward_arg__
    if isinstance(annotation, str):
        try:
            annotation = eval(annotation, vars(sys.modules[module]))
        except (NameError, AttributeError, KeyError, SyntaxError, TypeError):
            return [Any]  # a name that exists only for type checkers, or only in a function
        return members_of(annotation, module)
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if origin is typing.Annotated:
        return members_of(arguments[0], module)
    if origin in (
        typing.Union,
        types.UnionType,
        Input,
        InputType,
        Output,
        collections.abc.Awaitable,
    ):
        found = [member for argument in arguments for member in members_of(argument, module)]
        return [member for index, member in enumerate(found) if member not in found[:index]]
    return [type(None) if annotation is None else annotation]


def _shape_of_members(members: list[object], module: str) -> Shape:
    # The TypedDict beside an input type is only its spelling for type checkers.
    real = [member for member in members if member is not type(None) and not is_typed_dict(member)]
    shapes = [_shape_of_member(member, module) for member in real]
    if not shapes or ANY in shapes:
        return ANY
    return shapes[0] if len(shapes) == 1 else OneOf(shapes)


def _shape_of_member(member: object, module: str) -> Shape:
    origin, arguments = typing.get_origin(member) or member, typing.get_args(member)
    if origin is typing.Literal:
        return Scalar(type(arguments[0]), arguments)
    if not isinstance(origin, type):
        return ANY
    if is_record(origin):
        return record_of(origin)
    if origin in (str, int, float, bool) or issubclass(origin, enum.Enum):
        return Scalar(origin)
    if issubclass(origin, Mapping):
        return MapOf(shape_of(arguments[1], module) if len(arguments) == 2 else ANY)
    if origin in (list, collections.abc.Sequence):
        return ListOf(shape_of(arguments[0], module) if arguments else ANY)
    return ANY
