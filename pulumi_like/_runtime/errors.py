"""The exceptions that end a run with a message instead of a traceback."""

from __future__ import annotations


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
