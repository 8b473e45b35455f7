"""Support for pydantic and attrs models, without importing either library.

Models can hold Outputs and options, and can be passed as inputs. Both libraries describe their
classes with attributes, and pydantic takes its schemas as plain dictionaries.
"""

from __future__ import annotations

import dataclasses
from collections.abc import Awaitable, Callable, Iterator
from typing import Any

from pulumi_like._sdk.model.output_steps import T_STRINGS, Handle


class KeptByModels:
    """Makes pydantic keep an instance as it is, instead of rebuilding it field by field."""

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: object) -> dict[str, object]:
        return {"type": "is-instance", "cls": cls}

    @classmethod
    def __get_validators__(cls) -> Iterator[Callable[[object], object]]:  # pydantic 1
        def check(value: object) -> object:
            if not isinstance(value, cls):
                raise TypeError(f"expected {cls.__name__}")
            return value

        yield check


def or_pending(schema: dict[str, object]) -> dict[str, object]:
    """A pydantic schema that admits what `schema` does, and also Outputs and awaitables."""
    pending = {"type": "is-instance", "cls": (Handle, Awaitable, *T_STRINGS), "cls_repr": "Output"}
    return {"type": "union", "choices": [schema, pending]}


def model_contents(value: Any) -> object:
    """The public fields of a dataclass, attrs or pydantic object by their Python names.

    A pydantic root model gives its root. Any other value gives None.
    """
    kind = type(value)
    if dataclasses.is_dataclass(kind):
        names = getattr(value, "__dict__", None) or [f.name for f in dataclasses.fields(kind)]
    elif hasattr(kind, "__attrs_attrs__"):
        names = [field.name for field in kind.__attrs_attrs__]
    elif getattr(kind, "__pydantic_root_model__", False):
        return value.root
    elif hasattr(kind, "__pydantic_fields_set__"):
        return {name: getattr(value, name) for name in kind.model_fields} | (
            value.model_extra or {}
        )
    elif hasattr(kind, "__fields_set__"):  # pydantic 1
        return value.__root__ if kind.__custom_root_type__ else dict(value)
    else:
        return None
    return {name: getattr(value, name) for name in names if not name.startswith("_")}
