"""The types of fields, read from annotations into a tree that any protocol can describe."""

from __future__ import annotations

import dataclasses
import enum
import sys
import typing
from collections import abc
from collections.abc import Callable
from dataclasses import MISSING, dataclass, replace
from pathlib import PurePath
from types import GenericAlias, NoneType, UnionType
from typing import TYPE_CHECKING, Any, Literal, get_args, get_origin

from pulumi_like._fields import docs
from pulumi_like._fields.errors import DefinitionError
from pulumi_like._protocol.hints import is_typed_dict
from pulumi_like._protocol.values import Archive, Asset

if TYPE_CHECKING:
    import builtins


Kind = Literal[
    "string", "integer", "number", "boolean", "list", "set", "map", "object", "union", "any",
    "asset", "archive", "resource",
]  # fmt: skip

_SCALARS: dict[type, Kind] = {str: "string", bool: "boolean", int: "integer", float: "number"}
_LISTS = (list, tuple, abc.Sequence, abc.MutableSequence, abc.Iterable, abc.Collection)
_SETS = (set, frozenset, abc.Set, abc.MutableSet)
_MAPS = (dict, abc.Mapping, abc.MutableMapping)


@dataclass(frozen=True, eq=False)
class Type:
    """The type of a value."""

    kind: Kind
    #: Whether None is allowed.
    optional: bool = False
    #: The class of the value as the author's code sees it, where the kind does not settle that.
    python: Any = None
    #: The one type of a list's, set's or map's items; a union's alternatives.
    members: tuple[Type, ...] = ()
    #: An object's fields by Python name. They may lead back to the object itself.
    fields: dict[str, Field] = dataclasses.field(default_factory=dict, repr=False)
    #: The only values allowed, for an Enum or a Literal.
    choices: tuple[object, ...] = ()
    #: Whether the value may arrive later: a component's `Input[...]` or `Output[...]`.
    eventual: bool = False

    @property
    def element(self) -> Type:
        return self.members[0]


@dataclass(frozen=True)
class Traits:
    """What a provider's `field` and `computed` say about a field, in its dataclass metadata."""

    settable: bool = True
    computed: bool = False
    stable: bool = False
    secret: bool = False
    replace_on_change: bool = False
    description: str = ""


@dataclass(frozen=True)
class Constant:
    """A default that is the same every time, and so can be published in a schema."""

    value: object

    def __call__(self) -> object:
        return self.value


@dataclass(frozen=True, eq=False)
class Field:
    """A field of a resource, configuration or nested object, or a parameter of a function."""

    name: str
    type: Type
    #: Makes the default, as a Python value. None when there is none.
    default: Callable[[], object] | None = None
    traits: Traits = dataclasses.field(default_factory=Traits)
    #: The class whose source documents the field.
    owner: builtins.type | None = None

    @property
    def required(self) -> bool:
        """Whether the caller must give a value."""
        return not (self.traits.computed or self.default or self.type.optional)

    @property
    def description(self) -> str:
        """Read on demand, because it means parsing the source."""
        if self.traits.description or self.owner is None:
            return self.traits.description
        return docs.attribute_doc(self.owner, self.name)


ANY = Type("any", optional=True)


def hints_of(subject: Any, owner: type | None = None) -> dict[str, Any]:
    """The annotations of a class or function, evaluated. A method's may name its `owner`."""
    names = {owner.__name__: owner} if owner else None
    try:
        hints = typing.get_type_hints(subject, localns=names, include_extras=True)
        if sys.version_info < (3, 11):  # which leaves the string in `list["Node"]` as it is
            scope = vars(sys.modules.get(subject.__module__, typing)) | (names or {})
            hints = {name: _evaluated(hint, scope) for name, hint in hints.items()}
        return hints
    except NameError as error:
        raise DefinitionError(
            f"the annotations of {subject.__qualname__} cannot be read: {error}. "
            "Define or import that name at the top level of the module."
        ) from None


def _evaluated(hint: Any, scope: dict[str, Any]) -> object:
    origin, args = get_origin(hint), get_args(hint)
    if isinstance(hint, str):
        return _evaluated(eval(hint, scope), scope)
    if origin in (typing.Union, UnionType):
        return typing.Union[tuple(_evaluated(arg, scope) for arg in args)]  # noqa: UP007
    if type(hint) is GenericAlias:
        return GenericAlias(origin, tuple(_evaluated(arg, scope) for arg in args))
    return hint


def _qualifier(annotation: object) -> str:
    """The name of the `Required`, `NotRequired` or `ReadOnly` around an annotation, if any."""
    name = getattr(get_origin(annotation), "_name", "")
    return name if name in ("Required", "NotRequired", "ReadOnly") else ""


class TypeReader:
    """Reads annotations. `where` names the field in errors."""

    def __init__(self) -> None:
        self._objects: dict[type, Type] = {}

    def read(self, annotation: Any, where: str) -> Type:
        origin, args = get_origin(annotation), get_args(annotation)
        if annotation is Any or annotation is object:
            return ANY
        if origin is typing.Annotated or _qualifier(annotation):
            return self.read(args[0], where)
        if isinstance(annotation, typing.NewType):
            return self.read(annotation.__supertype__, where)
        if type(annotation).__name__ == "TypeAliasType":
            return self.read(annotation.__value__, where)
        if origin is typing.Union or origin is UnionType:
            return self.union(args, where)
        if origin is Literal:
            return _choice(args, None, where)
        if (origin or annotation) in (*_LISTS, *_SETS, *_MAPS):
            return self._collection(origin or annotation, args, where)
        if isinstance(annotation, type) and (found := self.read_class(annotation, where)):
            return found
        raise DefinitionError(
            f"{where} has the type {getattr(annotation, '__name__', annotation)}, which cannot be "
            "sent. Use str, int, float, bool, Path, an Enum or Literal, a list, set or dict of "
            "those, a dataclass, a TypedDict or Any."
        )

    def read_class(self, cls: type, where: str) -> Type | None:
        if cls in _SCALARS:
            return Type(_SCALARS[cls])
        if issubclass(cls, enum.Enum):
            return _choice(tuple(member.value for member in cls), cls, where)
        if issubclass(cls, PurePath):
            return Type("string", python=cls)
        if issubclass(cls, Asset | Archive):
            return Type("asset" if issubclass(cls, Asset) else "archive")
        if dataclasses.is_dataclass(cls) or is_typed_dict(cls):
            return self.object(cls)
        return None

    def union(self, annotations: tuple[object, ...], where: str) -> Type:
        members = tuple(self.read(each, where) for each in annotations if each is not NoneType)
        optional = len(members) < len(annotations) or any(each.optional for each in members)
        found = members[0] if len(members) == 1 else Type("union", members=members)
        return replace(found, optional=optional)

    def object(self, cls: type) -> Type:
        if cls not in self._objects:
            # Entered before its fields are read, so that a class can contain itself.
            found = self._objects[cls] = Type("object", python=cls)
            found.fields.update((each.name, each) for each in self.fields(cls))
        return self._objects[cls]

    def fields(self, cls: Any) -> abc.Iterator[Field]:
        hints = hints_of(cls)
        if is_typed_dict(cls):
            for name, hint in hints.items():
                type_ = self.read(hint, f"{cls.__name__}.{name}")
                # With postponed annotations, `__required_keys__` misses the qualifiers.
                given = _qualifier(hint)
                if given == "NotRequired" or (
                    given != "Required" and name in cls.__optional_keys__
                ):
                    type_ = replace(type_, optional=True)
                yield Field(name, type_, owner=cls)
            return
        for each in getattr(cls, "_declared_fields", None) or dataclasses.fields(cls):
            if each.init:
                type_ = self.read(hints[each.name], f"{cls.__name__}.{each.name}")
                yield declared_field(each.name, type_, each, cls)

    def _collection(self, origin: Any, args: tuple[Any, ...], where: str) -> Type:
        if origin in _MAPS:
            if args and args[0] is not str:
                raise DefinitionError(f"{where} is a map, so its keys must be str")
            return Type("map", members=(self.read(args[1], where) if args else ANY,))
        if origin is tuple and args and args[1:] != (...,):
            raise DefinitionError(
                f"{where} is a tuple of fixed length. Use tuple[X, ...] or a dataclass."
            )
        members = (self.read(args[0], where) if args else ANY,)
        if origin in _SETS:
            return Type("set", python=frozenset if origin is frozenset else set, members=members)
        return Type("list", python=tuple if origin is tuple else list, members=members)


def _choice(values: tuple[object, ...], cls: type | None, where: str) -> Type:
    choices = tuple(value for value in values if value is not None)
    kinds = {_SCALARS.get(type(value)) for value in choices}
    kind = "number" if kinds == {"integer", "number"} else kinds.pop() if len(kinds) == 1 else None
    if kind is None:
        raise DefinitionError(f"the choices of {where} must be all strings, numbers or booleans")
    return Type(kind, len(choices) < len(values), cls, choices=choices)


def declared_field(
    name: str, type_: Type, declared: dataclasses.Field[object], owner: type | None = None
) -> Field:
    """The field for what `field`, `computed` or a plain default declared."""
    default = None if declared.default_factory is MISSING else declared.default_factory
    if declared.default is not MISSING:
        default = Constant(declared.default)
    return Field(name, type_, default, declared.metadata.get(Traits, Traits()), owner)
