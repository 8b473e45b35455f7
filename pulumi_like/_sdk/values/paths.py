"""Property paths, and the shapes that they lead through."""

from __future__ import annotations

import re
from typing import Any

from pulumi_like._protocol.spelling import suggestion
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._sdk.model.shapes import ANY, Field, OneOf, Overlay, Record, Shape

Keys = tuple[Any, ...]
_STEP = re.compile(r"""(?:^|\.)([^.\[\]]+)|\.?\[(\d+|\*)\]|\.?\[(["'])((?:(?!\3)[^\\]|\\.)*)\3\]""")


class NoSuchProperty(ProgramError, AttributeError, KeyError):
    """Raised for attributes and keys alike, so that `hasattr` works."""

    __str__ = Exception.__str__


def field_of(record: Record, name: Any) -> Field:
    field = record.fields.get(name)
    if field is None:
        hint = suggestion(str(name), record.by_name) or "."
        owner = record.cls.__name__.removesuffix("Args").removesuffix("Init")
        raise NoSuchProperty(
            f"{owner} has no input {name!r}{hint} If only some types have it, ask r.has(path)."
        )
    return field


def shape_at(shape: Shape, key: Any) -> Shape:
    """The shape of one entry or item."""
    if type(key) is int:
        return shape.items or ANY
    if shape.fields is not None:
        field = shape.fields.get(key)
        return field.shape if field else ANY
    return shape.values or ANY


def parse_path(path: str) -> Keys:
    """The keys in `a.b[0]["c.d"]`. `[*]` gives `...`."""
    keys: list[Any] = []
    position = 0
    while isinstance(path, str) and (step := _STEP.match(path, position)):
        name, index, _, quoted = step.groups()
        if index is not None:
            keys.append(... if index == "*" else int(index))
        else:
            keys.append(name if quoted is None else re.sub(r"\\(.)", r"\1", quoted))
        position = step.end()
    if not keys or position != len(path):
        raise ProgramError(
            f'{path!r} is not a property path such as spec.ports[0].name or a["b.c"]'
        )
    return tuple(keys)


def wire_path(path: str, shape: Shape, strict: bool = True) -> str:
    """A path in wire names. A step that the shape lacks is `NoSuchProperty`, or else stays."""
    parts = []
    for key in parse_path(path):
        if isinstance(shape, OneOf):
            shape = _member_with(shape, key)
        if key is ... or type(key) is int:
            parts.append("[*]" if key is ... else f"[{key}]")
            shape = shape.items or shape.values or ANY
            continue
        if isinstance(shape, Record) and key != "*":
            key = field_of(shape, key).wire if strict or key in shape.fields else key
        elif shape.rename is not None:
            key = shape.rename(key)
        elif strict and (shape.scalar or (shape.items and not shape.values and key != "*")):
            raise NoSuchProperty(f"the path {path!r} has {key!r} where there is no map")
        escaped = key.replace("\\", "\\\\").replace('"', '\\"')
        parts.append(f'["{escaped}"]' if re.search(r'[.\[\]"]|^$', key) else f".{key}")
        shape = (shape.items if key == "*" else None) or shape_at(shape, key)
    return "".join(parts).removeprefix(".")


def _member_with(shape: OneOf, key: object) -> Shape:
    if all(member.scalar is not None for member in shape.members):
        return shape.members[0]
    members = [m for m in shape.alternatives if isinstance(m, Record) and key in m.fields]
    return Overlay(members) if members else shape


def has_path(shape: Shape, path: str) -> bool:
    try:
        wire_path(path, shape)
    except NoSuchProperty:
        return False
    return True
