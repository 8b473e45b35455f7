"""JSON text for settings that a provider takes as strings."""

from __future__ import annotations

import enum
import json
from typing import Any

from pulumi_like._sdk.model.shapes import is_record, record_of
from pulumi_like._sdk.values.serialize import builtin_for


def to_json(obj: Any) -> str:
    """Serialize a value as JSON, writing typed arguments under the provider's field names.

    Generated SDKs use this for provider settings that must be sent as strings.

    Raises:
        TypeError: The value holds an Output, or another object that has no JSON form.
    """
    return json.dumps(obj, default=_simplify)


def _simplify(value: object) -> object:
    if is_record(type(value)):
        record = record_of(type(value))
        return {record.by_name[name].wire: item for name, item in record.given_in(value).items()}
    simple = value.value if isinstance(value, enum.Enum) else builtin_for(value)
    if simple is None:
        raise TypeError(f"a {type(value).__name__} cannot be written as JSON")
    return simple
