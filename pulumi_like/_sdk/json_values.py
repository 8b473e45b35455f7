"""JSON text for settings that a provider takes as strings."""

from __future__ import annotations

import enum
import json
from typing import Any

from pulumi_like._sdk.lowering import builtin_for
from pulumi_like._sdk.shapes import is_record, record_of
from pulumi_like._sdk.typed import stored_fields


def to_json(obj: Any) -> str:
    """`json.dumps`, with the fields of typed arguments under their wire names."""
    return json.dumps(obj, default=_simplify)


def _simplify(value: Any) -> Any:
    if is_record(type(value)):
        fields = record_of(type(value)).by_name
        given = stored_fields(value).items()
        return {fields[name].wire: item for name, item in given if item is not None}
    simple = value.value if isinstance(value, enum.Enum) else builtin_for(value)
    if simple is None:
        raise TypeError(f"a {type(value).__name__} cannot be written as JSON")
    return simple
