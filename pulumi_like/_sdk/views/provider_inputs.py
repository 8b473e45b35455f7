"""A provider resource's inputs, of which all but the strings travel as JSON text."""

from __future__ import annotations

import dataclasses
import json
from collections.abc import Mapping
from typing import Any

from pulumi_like._protocol.urn import PROVIDER_PREFIX
from pulumi_like._protocol.values import OutputValue, Secret
from pulumi_like._sdk.values.shapes import ANY, Field, Shape


def json_fields(type_: str, shape: Shape) -> frozenset[str]:
    """The wire names of the inputs that a type's SDK sends as JSON text."""
    if not type_.startswith(PROVIDER_PREFIX):
        return frozenset()
    return frozenset(field.wire for field in (shape.fields or {}).values() if _is_json(field))


def _is_json(field: Field) -> bool:
    alternatives = getattr(field.shape, "members", [field.shape])
    return field.shape is not ANY and not any(
        isinstance(each.scalar, type) and issubclass(each.scalar, str) for each in alternatives
    )


def parsed(inputs: Mapping[str, Any], names: frozenset[str]) -> dict[str, Any]:
    """Plain inputs, with the value that each of `names` holds in the place of its JSON text."""
    return {key: _parse(value) if key in names else value for key, value in inputs.items()}


def _parse(plain: Any) -> Any:
    if type(plain) is Secret or type(plain) is OutputValue:
        return dataclasses.replace(plain, value=_parse(plain.value))
    try:
        return json.loads(plain) if type(plain) is str else plain
    except ValueError:  # another SDK may send it otherwise
        return plain
