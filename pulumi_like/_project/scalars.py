"""What unquoted YAML values mean to the Pulumi CLI, and the text that it makes of values.

The CLI differs from PyYAML: `yes` and `1:30` are strings, `1e3` and `089` are numbers.
"""

from __future__ import annotations

import json
import math
import re
from collections.abc import Callable
from datetime import datetime
from decimal import Decimal
from typing import NamedTuple

_WORDS: dict[str, bool | None] = {
    **dict.fromkeys(["", "~", "null", "Null", "NULL"]),
    **dict.fromkeys(["true", "True", "TRUE"], True),
    **dict.fromkeys(["false", "False", "FALSE"], False),
}
_NOT_FINITE = re.compile(r"[-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN)")
_INTEGER = re.compile(r"[-+]?(0[xX][0-9a-fA-F]+|0[oO][0-7]+|0[bB][01]+|0|[1-9][0-9]{0,19})")
_OCTAL = re.compile(r"[-+]?0[0-7]+")
_FLOAT = re.compile(r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?")
_MOMENT = re.compile(
    r"(\d{4})-(\d\d?)-(\d\d?)(?:([Tt ])(\d\d?):(\d\d?):(\d\d?)(\.\d+)?(Z|[-+]\d\d:\d\d)?)?",
    re.ASCII,
)
_JSON_ESCAPES = {ord(character): f"\\u{ord(character):04x}" for character in "<>&\u2028\u2029"}


class Moment(NamedTuple):
    """An unquoted date or time. The CLI spells it one way in each kind of file."""

    date: str
    time: str
    #: `+hh:mm`, or nothing for UTC.
    offset: str

    def in_project_file(self) -> str:
        return f"{self.date}T{self.time}{self.offset or 'Z'}"

    def in_stack_file(self) -> str:
        offset = self.offset.replace(":", "")
        return f"{self.date} {self.time} {offset or '+0000'} {offset or 'UTC'}"


def resolve(text: str, spell_moment: Callable[[Moment], str] | None) -> str | int | float | None:
    """The value of an unquoted scalar. Raises ValueError for one that JSON cannot hold."""
    if text in _WORDS:
        return _WORDS[text]
    if _NOT_FINITE.fullmatch(text):
        raise ValueError(f"{text} is not a finite number; quote it if it is text")
    if moment := _moment(text):
        return spell_moment(moment) if spell_moment else text
    return _number(text) if text[0] in "+-.0123456789" else text


def _number(text: str) -> int | float | str:
    digits = text.replace("_", "")
    for pattern, base in ((_INTEGER, 0), (_OCTAL, 8)):
        if pattern.fullmatch(digits) and -(2**63) <= (integer := int(digits, base)) < 2**64:
            return integer
    if _FLOAT.fullmatch(digits) and math.isfinite(number := float(digits)):
        return number
    return text


def _moment(text: str) -> Moment | None:
    match = _MOMENT.fullmatch(text)
    if match is None:
        return None
    year, month, day, separator, *clock, fraction, zone = match.groups("")
    if bool(zone) != (separator in ("T", "t")):
        return None
    try:
        hour, minute, second = (int(part or 0) for part in clock)
        moment = datetime(int(year), int(month), int(day), hour, minute, second)
    except ValueError:
        return None
    date, time = moment.isoformat().split("T")
    return Moment(date, time + fraction[:10].rstrip("0").rstrip("."), zone.removeprefix("Z"))


def to_text(value: object) -> str:
    """A configuration value as a program receives it."""
    if isinstance(value, str):
        return value
    return "" if value is None else _to_json(value)


def _to_json(value: object) -> str:
    if isinstance(value, dict):
        pairs = (f"{_to_json(key)}:{_to_json(value[key])}" for key in sorted(value))
        return "{" + ",".join(pairs) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(_to_json, value)) + "]"
    if isinstance(value, float):
        if value == 0 or 1e-6 <= abs(value) < 1e21:
            return format(Decimal(repr(value)), "f").removesuffix(".0")
        return repr(value).replace("e-0", "e-")
    return json.dumps(value, ensure_ascii=False).translate(_JSON_ESCAPES)
