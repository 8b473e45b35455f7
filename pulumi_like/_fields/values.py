"""Plain values against their types: checking and comparing them, and to and from Python objects.

Here a plain value has no secret wrappers, an object is a dict keyed by Python names, and `UNKNOWN`
may stand anywhere.
"""

from __future__ import annotations

import copy
import dataclasses
import enum
import math
from collections.abc import Iterator, Mapping, Set
from pathlib import PurePath
from typing import Any

from pulumi_like._fields.errors import Issue, Path
from pulumi_like._fields.types import ANY, Field, Type
from pulumi_like._protocol.hints import is_typed_dict
from pulumi_like._protocol.spelling import suggestion
from pulumi_like._protocol.values import UNKNOWN, Archive, Asset, ResourceRef, contains_unknown

Fields = Mapping[str, Field]

REQUIRED = "is required"

# Each kind's name in messages, and the classes of its plain values.
_KINDS: dict[str, tuple[str, tuple[type, ...]]] = {
    "string": ("a string", (str,)),
    "boolean": ("a boolean", (bool,)),
    "number": ("a number", (int, float)),
    "integer": ("a whole number", (int,)),
    "list": ("a list", (list,)),
    "set": ("a list", (list,)),
    "map": ("a map", (dict,)),
    "object": ("an object", (dict,)),
    "asset": ("an asset", (Asset,)),
    "archive": ("an archive", (Archive,)),
    "resource": ("a resource", (ResourceRef,)),
}


def conform_fields(
    fields: Fields, values: Mapping[str, object], issues: list[Issue], path: Path = ()
) -> dict[str, object]:
    """One checked value for each field, with defaults filled in. Faults are added to `issues`."""
    for name in values:
        if name not in fields:
            issues.append(Issue((*path, name), f"is not a known field{suggestion(name, fields)}"))
    result = {}
    for name, field in fields.items():
        value = with_default(field, values.get(name))
        if value is not None:
            value = conform(field.type, value, issues, (*path, name))
        elif field.required:
            issues.append(Issue((*path, name), REQUIRED))
        result[name] = value
    return result


def with_default(field: Field, value: object) -> object:
    """The value, or for None the field's default."""
    return dump(field.default()) if value is None and field.default else value


def conform(type_: Type, value: Any, issues: list[Issue], path: Path) -> Any:
    """A checked value with its defaults filled in, or None after adding to `issues`."""
    kind = type_.kind
    if value is UNKNOWN or (value is None and type_.optional):
        return value
    if kind == "union":
        type_ = alternative(type_, value) or type_
    elif kind == "any":
        type_ = _type_of(value) or type_
    elif kind == "integer" and type(value) is float and value.is_integer():
        value = int(value)
    if fault := _fault(type_, value):
        issues.append(Issue(path, fault))
        return None
    if type_.kind == "object":
        return conform_fields(type_.fields, value, issues, path)
    if type_.kind == "map":
        return {k: conform(type_.element, v, issues, (*path, k)) for k, v in value.items()}
    if type_.kind in ("list", "set"):
        return [conform(type_.element, v, issues, (*path, i)) for i, v in enumerate(value)]
    return value


def _fault(type_: Type, value: object) -> str:
    if type_.kind in ("union", "any") or not is_a(type_.kind, value):
        return f"must be {describe(type_)}, not {_describe_value(value)}"
    if type_.choices and value not in type_.choices:
        return f"must be {describe(type_)}"
    if isinstance(value, dict) and not all(isinstance(key, str) for key in value):
        return "must have only strings as keys"
    if isinstance(value, float) and not math.isfinite(value):
        return "must be a finite number"
    return ""


def is_a(kind: str, value: object) -> bool:
    return isinstance(value, _KINDS[kind][1]) and (kind == "boolean" or type(value) is not bool)


def _type_of(value: object) -> Type | None:
    kinds: Iterator[Any] = (kind for kind in _KINDS if is_a(kind, value))
    return next((Type(kind, members=(ANY,)) for kind in kinds), None)


def describe(type_: Type) -> str:
    """A type in words, for messages."""
    if type_.choices:
        return "one of " + ", ".join(map(repr, type_.choices))
    if type_.kind == "union":
        return " or ".join(dict.fromkeys(map(describe, type_.members)))
    return "plain data" if type_.kind == "any" else _KINDS[type_.kind][0]


def _describe_value(value: object) -> str:
    if isinstance(value, float) and math.isfinite(value) and not value.is_integer():
        return "a fraction"
    found = _type_of(value)
    return describe(found) if found else "null" if value is None else type(value).__name__


def fits(type_: Type, value: object) -> bool:
    issues: list[Issue] = []
    conform(type_, value, issues, ())
    return not issues


def alternative(union: Type, value: object) -> Type | None:
    """The first member of a union that a value fits."""
    for member in union.members:
        if fits(member, value):
            return alternative(member, value) if member.kind == "union" else member
    return None


def load(type_: Type, value: Any) -> Any:
    """The Python value for a plain one.

    State may come from an older version of the class, so what does not fit is passed on as it is.
    """
    if type_.kind == "union":
        type_ = alternative(type_, value) or type_
    if type_.kind in ("union", "any") or _fault(type_, value):
        return copy.deepcopy(value)
    if type_.kind == "object":
        return construct(type_, load_fields(type_.fields, value))
    if type_.kind == "map":
        return {key: load(type_.element, item) for key, item in value.items()}
    if type_.kind in ("list", "set"):
        return type_.python(load(type_.element, item) for item in value)
    if type_.python and type_.kind != "resource":
        return type_.python(value)
    return float(value) if type_.kind == "number" else value


def load_fields(fields: Fields, values: Mapping[str, object]) -> dict[str, object]:
    return {name: load(f.type, with_default(f, values.get(name))) for name, f in fields.items()}


def construct(type_: Type, arguments: dict[str, object]) -> object:
    """An instance of an object type. A TypedDict gets no key for what was left out."""
    if is_typed_dict(type_.python):
        return {name: value for name, value in arguments.items() if value is not None}
    return type_.python(**arguments)


def dump(value: object) -> Any:
    """The plain value for a Python one. What has none is left for `conform` to report."""
    if isinstance(value, enum.Enum):
        return dump(value.value)
    if isinstance(value, PurePath):
        return value.as_posix()
    if isinstance(value, Mapping):
        return {key: dump(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [dump(item) for item in value]
    if isinstance(value, Set):
        return sorted(map(dump, value), key=repr)
    if dataclasses.is_dataclass(value) and not isinstance(value, type | ResourceRef):
        return {f.name: dump(getattr(value, f.name)) for f in dataclasses.fields(value) if f.init}
    # The codec goes by exact class, which a subclass of str, say, would miss.
    for scalar in (bool, str, int, float):
        if isinstance(value, scalar):
            return scalar(value)
    return value


def same(type_: Type, old: object, new: object) -> bool:
    """Whether two plain values mean the same. An unknown one is never the same."""
    if type_.kind == "union":
        type_ = alternative(type_, new) or ANY
    element = type_.element if type_.members else ANY
    if isinstance(old, dict) and isinstance(new, dict):
        if type_.kind == "object":
            return not changed_fields(type_.fields, old, new)
        return old.keys() == new.keys() and all(same(element, old[k], new[k]) for k in new)
    if isinstance(old, list) and isinstance(new, list):
        if type_.kind == "set":
            return _same_items(element, old, new)
        return len(old) == len(new) and all(map(same, [element] * len(old), old, new))
    if isinstance(old, Asset | Archive) and isinstance(new, Asset | Archive):
        # A path says nothing of the content, and the engine keeps only the digest of an old one.
        return old._hash == new._hash if old._hash and new._hash else old == new
    return new is not UNKNOWN and old == new and (type(old) is bool) == (type(new) is bool)


def _same_items(element: Type, old: list[Any], new: list[Any]) -> bool:
    if contains_unknown(new):
        return False
    if element.kind in ("string", "integer", "number", "boolean"):
        return set(old) == set(new)
    return all(any(same(element, a, b) for b in new) for a in old) and all(
        any(same(element, a, b) for a in old) for b in new
    )


def changed_fields(
    fields: Fields, old: Mapping[str, object], new: Mapping[str, object]
) -> list[str]:
    """The inputs whose new value differs from the old. An unset computed field keeps its value."""
    return [
        name
        for name, field in fields.items()
        if field.traits.settable
        and not (field.traits.computed and new.get(name) is None)
        and not same(field.type, with_default(field, old.get(name)), new.get(name))
    ]


def marked(
    type_: Type, value: object, trait: str, path: Path = ()
) -> Iterator[tuple[Path, object]]:
    """The path and value of each field, at any depth, that has a trait such as `secret`."""
    if type_.kind == "union":
        type_ = alternative(type_, value) or ANY
    if type_.kind == "object" and isinstance(value, dict):
        for name, field in type_.fields.items():
            if not getattr(field.traits, trait):
                yield from marked(field.type, value.get(name), trait, (*path, name))
            elif value.get(name) is not None:
                yield (*path, name), value[name]
    elif type_.members and isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from marked(type_.element, item, trait, (*path, key))
