"""The exceptions with which a component says which of its inputs are wrong."""

from __future__ import annotations

from typing import TypedDict


class InputPropertyErrorDetails(TypedDict):
    """One wrong input of a component: its path, such as `rules[0].port`, and what is wrong."""

    property_path: str
    reason: str


class InputPropertyError(Exception):
    """Raise this in a component to say which of its inputs is wrong.

    Args:
        property_path: The input, such as `rules[0].port`.
        reason: What is wrong with it.
    """

    def __init__(self, property_path: str, reason: str) -> None:
        super().__init__(f"{property_path}: {reason}")
        self.property_path = property_path
        self.reason = reason


class InputPropertiesError(Exception):
    """Raise this in a component to say that several of its inputs are wrong.

    Args:
        message: What is wrong as a whole.
        errors: The path and the reason for each input.
    """

    def __init__(self, message: str, errors: list[InputPropertyErrorDetails] | None = None) -> None:
        details = "".join(f"\n  {e['property_path']}: {e['reason']}" for e in errors or ())
        super().__init__(message + details)
        self.message = message
        self.errors = errors
