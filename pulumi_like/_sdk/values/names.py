"""Python names and wire names along a path, as a shape gives them."""

from __future__ import annotations

from typing import Any

from pulumi_like._protocol import paths
from pulumi_like._protocol.spelling import suggestion
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._sdk.model.shapes import ANY, Field, OneOf, Overlay, Record, Shape

Keys = tuple[Any, ...]

ASK_FIRST = " If only some types have it, ask r.has(path)."


class NoSuchProperty(ProgramError, AttributeError, KeyError):
    """Raised for attributes and keys alike, so that `hasattr` works."""

    __str__ = Exception.__str__


class PartlyKnown(Shape):
    """A map that may have any keys, of which a record describes some."""

    values = items = ANY

    def __init__(self, known: Record) -> None:
        self.known = known


#: The shape of another process's resource whose SDK is not installed here.
FOREIGN = Shape()
FOREIGN.values = FOREIGN.items = FOREIGN


def lacking(record: Record, name: object) -> str:
    """The sentence which says that a record has no such field."""
    owner = record.cls.__name__.removesuffix("Args").removesuffix("Init")
    return f"{owner} has no property {name!r}{suggestion(str(name), record.by_name) or '.'}"


def field_of(record: Record, name: Any) -> Field:
    field = record.fields.get(name)
    if field is None:
        raise NoSuchProperty(lacking(record, name) + ASK_FIRST)
    return field


def shape_at(shape: Shape, key: Any) -> Shape:
    """The shape of one entry or item."""
    if type(key) is int:
        return shape.items or ANY
    if shape.fields is not None:
        field = shape.fields.get(key)
        return field.shape if field else ANY
    return shape_at(shape.known, key) if type(shape) is PartlyKnown else shape.values or ANY


def parse_path(path: str) -> Keys:
    keys = paths.parse(path) if isinstance(path, str) else None
    if keys is None:
        raise ProgramError(
            f'{path!r} is not a property path such as spec.ports[0].name or a["b.c"]'
        )
    return keys


def wire_keys(keys: Keys, shape: Shape, strict: bool = True) -> Keys:
    """Keys in wire names. One that the shape lacks is `NoSuchProperty`, or else stays."""
    wires = []
    for key in keys:
        if isinstance(shape, OneOf):
            shape = _member_with(shape, key)
        if key is paths.ANY or type(key) is int:
            wires.append(key)
            shape = shape.items or shape.values or ANY
            continue
        if isinstance(shape, Record):
            key = field_of(shape, key).wire if strict or key in shape.fields else key
        elif shape.rename is not None:
            key = shape.rename(key)
        elif strict and (shape.scalar or (shape.items and not shape.values)):
            raise NoSuchProperty(f"the path {paths.show(keys)} has {key!r} where there is no map")
        wires.append(key)
        shape = shape_at(shape, key)
    return tuple(wires)


def wire_path(path: str, shape: Shape, strict: bool = True) -> str:
    """A path as the engine must get it. One that is so already stays as it is written."""
    keys = parse_path(path)
    wires = wire_keys(keys, shape, strict)
    return path if wires == keys and "['" not in path else paths.format_path(wires)


def _member_with(shape: OneOf, key: object) -> Shape:
    if all(member.scalar is not None for member in shape.members):
        return shape.members[0]
    members = [m for m in shape.alternatives if isinstance(m, Record) and key in m.fields]
    return Overlay(members) if members else shape


def has_path(shape: Shape, path: str) -> bool:
    try:
        wire_keys(parse_path(path), shape)
    except NoSuchProperty:
        return False
    return True


def occurs_in(shape: Shape, name: object) -> bool:
    """Whether any block of a shape, at any depth, has a field of this name."""
    waiting, seen = [shape], {shape}
    for shape in waiting:
        if name in (shape.fields or ()):
            return True
        fields = (field.shape for field in (shape.fields or {}).values())
        inner = {*fields, *getattr(shape, "members", ()), shape.items or ANY, shape.values or ANY}
        waiting += inner - seen
        seen |= inner
    return False
