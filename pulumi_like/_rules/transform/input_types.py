"""Noticing that a transform has given an input another type than the provider's SDK states."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from pulumi_like._rules.views.engine_outputs import peel
from pulumi_like._rules.views.struct_draft import Edit
from pulumi_like._sdk.model.shapes import ListOf, MapOf, OneOf, Record, Scalar, Shape
from pulumi_like._sdk.values.names import Keys, shape_at
from pulumi_like._sdk.values.serialize import keys_text

_NOUNS: dict[type, str] = {
    str: "a string",
    bool: "a bool",
    int: "a whole number",
    float: "a number",
    list: "a list",
    dict: "a map",
}


def mismatches(edits: Iterable[Edit], inputs: Shape) -> Iterator[str]:
    """For each written value of a wrong type, the end of a sentence about the transform."""
    for keys, before, after in edits if isinstance(inputs, Record) else ():
        shape = inputs
        for key in keys:
            shape = shape_at(shape, key)
        yield from _mismatches(peel(before).value, peel(after).value, shape, keys)


def _mismatches(before: object, after: object, shape: Shape, keys: Keys) -> Iterator[str]:
    if type(after) not in _NOUNS or (type(before) is type(after) and before == after):
        return
    kinds = _kinds_of(shape)
    if kinds and not any(_is_of(after, kind) for kind in kinds):
        wanted = " or ".join(dict.fromkeys(_NOUNS[kind] for kind in kinds))
        yield f"sets {keys_text(keys)} to {_NOUNS[type(after)]}, but the provider takes {wanted}"
    elif kinds and type(after) in (dict, list):
        shape = shape.for_map(after) if type(after) is dict else shape
        old = dict(_entries(before))
        for key, item in _entries(after):
            inner = shape_at(shape, key)
            yield from _mismatches(peel(old.get(key)).value, peel(item).value, inner, (*keys, key))


def _entries(plain: object) -> Iterable[tuple[Any, Any]]:
    return plain.items() if type(plain) is dict else enumerate(plain) if type(plain) is list else ()


def _kinds_of(shape: Shape) -> list[type]:
    """The built-in types that a shape admits. Empty if it does not say."""
    if isinstance(shape, OneOf):
        alternatives = list(map(_kinds_of, shape.members))
        return [kind for kinds in alternatives for kind in kinds] if all(alternatives) else []
    if isinstance(shape, Scalar):  # an enum of an SDK derives from the type of its values
        return [kind for kind in _NOUNS if issubclass(shape.scalar, kind)][:1]
    return [list] if type(shape) is ListOf else [dict] if type(shape) in (MapOf, Record) else []


def _is_of(value: Any, kind: type) -> bool:
    if kind in (int, float) and type(value) in (int, float):
        return kind is float or float(value).is_integer()
    return type(value) is kind
