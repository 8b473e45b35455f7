"""The types of cty, Terraform's value system, and their JSON form."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Final, Literal

from pulumi_like._protocol.values import Unknown
from pulumi_like.terraform._model.errors import Path, invalid

STRING: Final = "string"
NUMBER: Final = "number"
BOOL: Final = "bool"
DYNAMIC: Final = "dynamic"


@dataclass(frozen=True, slots=True)
class Collection:
    """Any number of elements of one type."""

    kind: Literal["list", "set", "map"]
    element: Type


@dataclass(frozen=True, slots=True)
class Object:
    """Named attributes, each with a type of its own."""

    attributes: Mapping[str, Type]


@dataclass(frozen=True, slots=True)
class Tuple:
    """A fixed number of elements, each with a type of its own."""

    elements: tuple[Type, ...]


Type = Literal["string", "number", "bool", "dynamic"] | Collection | Object | Tuple


@dataclass(frozen=True, slots=True)
class Typed:
    """A value in a `dynamic` position, with the type that it came with.

    Terraform tells a list from a tuple and a map from an object, and rejects a plan that turns
    one into the other, so a value that goes back must keep its type.
    """

    type: Type
    value: Any


def untyped(value: object) -> Any:
    """A copy of a value without its `Typed` wrappers."""
    if isinstance(value, Typed):
        return untyped(value.value)
    if isinstance(value, dict):
        return {key: untyped(item) for key, item in value.items()}
    if isinstance(value, list):
        return [untyped(item) for item in value]
    return value


def infer(value: object, path: Path = ()) -> Type:
    """The type that the configuration language would give to a literal of this value."""
    if value is None or isinstance(value, Unknown | Typed):
        return DYNAMIC
    if isinstance(value, bool):
        return BOOL
    if isinstance(value, str):
        return STRING
    if isinstance(value, int | float | Decimal):
        return NUMBER
    if isinstance(value, Mapping):
        if not all(isinstance(key, str) for key in value):
            raise invalid(path, "keys must be strings")
        return Object({key: infer(item, (*path, key)) for key, item in value.items()})
    if isinstance(value, list | tuple):
        return Tuple(tuple(infer(item, (*path, index)) for index, item in enumerate(value)))
    raise invalid(path, f"a {type(value).__name__} is not a value that a plugin can take")


def has_dynamic(type_: Type) -> bool:
    if isinstance(type_, Collection):
        return has_dynamic(type_.element)
    if isinstance(type_, Object):
        return any(map(has_dynamic, type_.attributes.values()))
    if isinstance(type_, Tuple):
        return any(map(has_dynamic, type_.elements))
    return type_ == DYNAMIC


def dump_type(type_: Type) -> bytes:
    return json.dumps(_to_json(type_), separators=(",", ":")).encode()


def _to_json(type_: Type) -> object:
    if isinstance(type_, Collection):
        return [type_.kind, _to_json(type_.element)]
    if isinstance(type_, Object):
        return ["object", {name: _to_json(item) for name, item in type_.attributes.items()}]
    if isinstance(type_, Tuple):
        return ["tuple", [_to_json(item) for item in type_.elements]]
    return type_


def load_type(text: bytes | str) -> Type:
    """The type in a JSON text. Raises `ValueError`."""
    return type_from_json(json.loads(text))


def type_from_json(data: object) -> Type:
    match data:
        case "string" | "number" | "bool" | "dynamic":
            primitive: Type = data
            return primitive
        case ["list" | "set" | "map" as kind, element]:
            return Collection(kind, type_from_json(element))
        case ["object", dict(attributes), *_optional_names]:
            return Object({name: type_from_json(item) for name, item in attributes.items()})
        case ["tuple", list(elements)]:
            return Tuple(tuple(map(type_from_json, elements)))
    raise ValueError("not a cty type")
