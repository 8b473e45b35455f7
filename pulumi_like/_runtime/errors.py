"""The exceptions that end a run with a message instead of a traceback."""

from __future__ import annotations

from typing import TypedDict


class RunError(Exception):
    """Raise this to fail the run with a plain message and no traceback."""


class ProgramError(RunError):
    """The program asked for something that cannot be done; the message says what to do."""


class StallError(ProgramError):
    """Nothing can make progress; the message says who waits on what."""


class EngineError(RunError):
    """The engine or a provider refused a request."""


class AlreadyReported(EngineError):
    """A failure whose cause the engine or another process has shown to the user."""


class EngineGone(EngineError):
    """The connection to the engine was lost."""


class RunEnded(BaseException):
    """Unwinds user code that was waiting when its run ended.

    It is no `Exception`, so that a retry loop does not swallow it.
    """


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
