"""Questions about annotations that both the SDK and providers ask. A provider loads no SDK."""

from __future__ import annotations


def is_typed_dict(annotation: object) -> bool:
    """Unlike `typing.is_typeddict`, this also knows the class from typing_extensions."""
    return isinstance(annotation, type) and hasattr(annotation, "__required_keys__")
