"""Failures, worded for the user: their line first, none of our frames, no secrets."""

from __future__ import annotations

import contextlib
import traceback
from dataclasses import dataclass, field

from pulumi_like._protocol.masking import Secrets
from pulumi_like._protocol.remedies import REMEDIES
from pulumi_like._runtime.errors import RunError
from pulumi_like._runtime.site import OURS, STANDARD, USERS, Site, describe, owner_of

_LONGEST_MESSAGE = 8000


@dataclass
class Problem:
    """One cause of a failed run."""

    #: The complete text for the user, with secrets masked.
    message: str
    #: As it was raised, so its text may hold a secret.
    exception: BaseException = field(repr=False)
    #: The resource that it concerns, if any.
    urn: str = ""
    #: Whether the user has seen it. If not, whoever started the run must show it.
    logged: bool = False


def raised_at(error: BaseException) -> Site | None:
    """The innermost line of the user's that the exception passed through."""
    site = None
    if isinstance(error, SyntaxError) and error.lineno and (error.filename or "").endswith(".py"):
        return str(error.filename), error.lineno
    for frame, line in traceback.walk_tb(error.__traceback__):
        if owner_of(frame.f_code.co_filename) == USERS:
            site = frame.f_code.co_filename, line
    return site


def as_raised(error: BaseException) -> BaseException:
    """The user's own `StopIteration`, if Python replaced it in one of our generators."""
    replaced = isinstance(error.__cause__, StopIteration) and type(error) is RuntimeError
    return error.__cause__ or error if replaced and raised_at(error) is None else error


def located(site: Site, *parts: str) -> str:
    """`file:line: part: part`, leaving out what is empty."""
    return ": ".join(part for part in (describe(site), *parts) if part)


def explain(error: BaseException, where: str, site: Site, secrets: Secrets, debug: bool) -> str:
    """The message for an exception. `where` is what was running, `site` where it was declared."""
    error = as_raised(error)
    summary = secrets.mask(_summary(error))
    if len(summary) > _LONGEST_MESSAGE:
        summary = summary[:_LONGEST_MESSAGE] + " ..."
    lines = [located(raised_at(error) or site, secrets.mask(where, short_ones=False), summary)]
    lines += [hint for symptom, hint in REMEDIES.items() if symptom in summary]
    if debug or not isinstance(error, RunError | SystemExit | KeyboardInterrupt):
        lines += _traceback(error, secrets, debug)
    return "\n".join(lines)


def _summary(error: BaseException) -> str:
    if isinstance(error, KeyboardInterrupt):
        return "interrupted"
    if isinstance(error, SystemExit):
        if error.code is None or isinstance(error.code, int):
            reason = f"the program exited with status {error.code or 0} before it had finished"
        else:
            reason = str(error.code)
        return f"{reason}. The run fails, because a clean end would delete all that it left out."
    if isinstance(error, RunError):
        with contextlib.suppress(Exception):  # a subclass's `__str__` may raise
            return str(error) or type(error).__name__
    return "".join(traceback.format_exception_only(error)).strip()


def _traceback(error: BaseException, secrets: Secrets, debug: bool) -> list[str]:
    lines = _frames(error, secrets, debug)
    seen = {id(error)}
    causes = list(getattr(error, "exceptions", ()))[:5] + _cause(error)
    while causes:
        cause = causes.pop(0)
        if isinstance(cause, BaseException) and id(cause) not in seen:
            seen.add(id(cause))
            lines.append(f"Caused by {secrets.mask(_summary(cause))[:_LONGEST_MESSAGE]}")
            lines += _frames(cause, secrets, debug)
            causes += _cause(cause)
    return lines


def _cause(error: BaseException) -> list[BaseException]:
    cause = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    return [cause] if cause else []


def _frames(error: BaseException, secrets: Secrets, debug: bool) -> list[str]:
    frames = list(traceback.extract_tb(error.__traceback__))
    if not debug:
        frames = [frame for frame in frames if owner_of(frame.filename) != OURS]
        while frames and owner_of(frames[0].filename) == STANDARD:  # runpy, importlib, threading
            del frames[0]
    if not frames:
        return []
    text = "".join(traceback.StackSummary.from_list(frames).format()).rstrip()
    return ["Traceback (most recent call last):", secrets.mask(text, short_ones=False)]
