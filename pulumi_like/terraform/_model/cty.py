"""Values to and from cty's msgpack encoding, and from its JSON encoding.

A value is None, `UNKNOWN`, a bool, a str, an int, float or Decimal, a list, a string-keyed dict,
or a `Typed` value where the type is `dynamic`. Bytes that are not UTF-8 are held in a `str` the
way `surrogateescape` holds them. A value that does not fit its type raises `DiagnosticError`.
"""

from __future__ import annotations

import json
import math
import re
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from typing import Any

import msgpack  # type: ignore[import-untyped,unused-ignore]

from pulumi_like._protocol.values import UNKNOWN, Unknown
from pulumi_like.terraform._model.errors import Key, Path, invalid
from pulumi_like.terraform._model.types import (
    BOOL,
    DYNAMIC,
    NUMBER,
    STRING,
    Collection,
    Object,
    Tuple,
    Type,
    Typed,
    dump_type,
    infer,
    load_type,
    type_from_json,
)

_UNKNOWN = msgpack.ExtType(0, b"\0")
_INT64 = range(-(2**63), 2**63)
_DECIMAL = re.compile(r"[+-]?((\d+\.?\d*|\.\d+)([eE][+-]?\d{1,9})?|Inf)", re.ASCII)
# "1e999999999" is a short text but an enormous int.
_MAX_INT_DIGITS = 400

_Visit = Callable[[object, Type, Path], object]


def encode(value: object, type_: Type) -> bytes:
    """The msgpack form of a value.

    Numbers, bools and strings convert into each other as they do in the configuration language,
    and an object's missing attributes are null.
    """
    try:
        packed: bytes = msgpack.packb(_pack(value, type_, ()), unicode_errors="surrogateescape")
    except UnicodeEncodeError:
        raise invalid((), "a string holds half of a surrogate pair") from None
    except (RecursionError, ValueError):
        raise invalid((), "the value is nested too deeply, or contains itself") from None
    return packed


def decode(data: bytes, type_: Type) -> Any:
    """The value in a msgpack message."""
    try:
        # Extensions other than 0 are unknowns too, with refinements that nothing here needs.
        raw = msgpack.unpackb(data, unicode_errors="surrogateescape", ext_hook=lambda *_: UNKNOWN)
        return _unpack(raw, type_, ())
    except (RecursionError, ValueError, OverflowError):
        raise invalid((), "the value is not well-formed msgpack") from None


def convert(value: object, type_: Type) -> object:
    """A value as the other side will see it."""
    return decode(encode(value, type_), type_)


def decode_json(data: bytes, type_: Type) -> object:
    """The value in a JSON text, as state files hold it.

    The text may have been written under an older schema: attributes that the type has since lost
    are dropped, and those that it has gained are null.
    """
    try:
        return _from_json(json.loads(data, parse_float=_parse_number), type_, ())
    except (RecursionError, ValueError):
        raise invalid((), "the value is not well-formed JSON") from None


def _pack(value: object, type_: Type, path: Path) -> object:
    if isinstance(value, Typed):
        if type_ != DYNAMIC or value.type == DYNAMIC:
            return _pack(value.value, type_, path)
        return [dump_type(value.type), _pack(value.value, value.type, path)]
    if value is None:
        return None
    if isinstance(value, Unknown):
        return _UNKNOWN
    if type_ == DYNAMIC:
        return _pack(Typed(infer(value, path), value), DYNAMIC, path)
    if type_ == NUMBER:
        return _pack_number(_number(value, path))
    return _convert(value, type_, path, _pack)


def _unpack(raw: object, type_: Type, path: Path) -> object:
    if raw is None or raw is UNKNOWN:
        return raw
    if type_ != DYNAMIC:
        return _convert(raw, type_, path, _unpack)
    match raw:
        case [bytes() | str() as text, value]:
            actual = load_type(text)
            return Typed(actual, _unpack(value, actual, path))
    raise invalid(path, "a dynamic value lacks its type")


def _from_json(raw: Any, type_: Type, path: Path) -> object:
    if raw is None:
        return None
    if typed := _typed_json(raw, type_, path):
        return typed if type_ == DYNAMIC else _from_json(raw["value"], type_, path)
    if type_ == DYNAMIC:
        return raw  # the attribute had a fixed type when it was stored
    if isinstance(type_, Object) and isinstance(raw, dict):
        raw = {name: raw.get(name) for name in type_.attributes}
    return _convert(raw, type_, path, _from_json)


def _typed_json(raw: object, type_: Type, path: Path) -> Typed | None:
    """The value, if it was stored as a dynamic one and cannot be meant as an ordinary one."""
    if not (isinstance(raw, dict) and raw.keys() == {"type", "value"}):
        return None
    if isinstance(type_, Collection) and type_.kind == "map":
        return None
    if isinstance(type_, Object) and "type" in type_.attributes:
        return None
    try:
        actual = type_from_json(raw["type"])
    except ValueError:
        return None
    return Typed(actual, _from_json(raw["value"], actual, path))


def _convert(value: Any, type_: Type, path: Path, visit: _Visit) -> object:
    """Check one level of a known, non-null value against its type, and `visit` its elements."""
    if isinstance(type_, Object):
        for name in _mapping(value, path):
            if name not in type_.attributes:
                raise invalid((*path, name), "is not a known attribute")
        return {
            name: visit(value.get(name), item, (*path, name))
            for name, item in type_.attributes.items()
        }
    if isinstance(type_, Tuple):
        items = _sequence(value, path)
        if len(items) != len(type_.elements):
            raise invalid(path, f"must have {len(type_.elements)} elements, not {len(items)}")
        return [visit(items[at], item, (*path, at)) for at, item in enumerate(type_.elements)]
    if isinstance(type_, Collection):
        if type_.kind == "map":
            entries = _mapping(value, path).items()
            return {key: visit(item, type_.element, (*path, Key(key))) for key, item in entries}
        if type_.kind == "set" and isinstance(value, set | frozenset):
            value = list(value)
        items = _sequence(value, path)
        return [visit(item, type_.element, (*path, at)) for at, item in enumerate(items)]
    return _PRIMITIVES[type_](value, path)


def _mismatch(value: object, expected: str, path: Path) -> Exception:
    return invalid(path, f"must be {expected}, not {type(value).__name__}")


def _mapping(value: object, path: Path) -> Mapping[str, object]:
    if not isinstance(value, Mapping):
        raise _mismatch(value, "a map", path)
    if not all(isinstance(key, str) for key in value):
        raise invalid(path, "keys must be strings")
    return value


def _sequence(value: object, path: Path) -> Sequence[object]:
    if not isinstance(value, list | tuple):
        raise _mismatch(value, "a list", path)
    return value


def _string(value: object, path: Path) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, int | float | Decimal):
        number = _number(value, path)
        return str(int(number) if isinstance(number, float) and number.is_integer() else number)
    raise _mismatch(value, "a string", path)


def _bool(value: object, path: Path) -> bool:
    if isinstance(value, bool):
        return value
    if value in ("true", "false"):
        return bool(value == "true")
    raise _mismatch(value, "a bool", path)


def _number(value: object, path: Path) -> int | float | Decimal:
    if isinstance(value, str) and _DECIMAL.fullmatch(value):
        return _parse_number(value)
    if isinstance(value, bool) or not isinstance(value, int | float | Decimal):
        raise _mismatch(value, "a number", path)
    if not isinstance(value, int) and math.isnan(value):
        raise invalid(path, "must be a number, not NaN")
    return value


_PRIMITIVES: dict[str, Callable[[object, Path], object]] = {
    STRING: _string,
    BOOL: _bool,
    NUMBER: _number,
}


def _parse_number(text: str) -> int | float | Decimal:
    """The plainest Python number that reads back as the same decimal number."""
    exact = Decimal(text)
    if exact.is_infinite():
        return float(exact)
    if exact.adjusted() < _MAX_INT_DIGITS and exact == exact.to_integral_value():
        return int(exact)
    nearest = float(exact)
    return nearest if Decimal(repr(nearest)) == exact else exact


def _pack_number(number: int | float | Decimal) -> int | float | str:
    """cty's numbers have 512 bits, so its 0.1 is not the double 0.1: it travels as text."""
    if isinstance(number, int):
        return int(number) if int(number) in _INT64 else str(Decimal(number))
    if isinstance(number, Decimal):
        return str(number) if number.is_finite() else float(number)
    number = float(number)
    if number.is_integer():
        return _pack_number(int(number))
    return number if Decimal(repr(number)) == Decimal(number) else repr(number)
