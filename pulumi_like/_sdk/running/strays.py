"""Code that needs a run and belongs to none: an unknown thread, a greenlet or a child process.

What it declares cannot be registered, and whoever runs it may well swallow the error. So every run
that is live at the time fails. A child tells its parent by adding to a file that a variable names.
"""

from __future__ import annotations

import contextlib
import functools
import os
import threading
from collections.abc import Iterator
from typing import TYPE_CHECKING

from pulumi_like._runtime.errors import ProgramError
from pulumi_like._runtime.site import caller, describe

if TYPE_CHECKING:
    from pulumi_like._runtime.report import Report


_VARIABLE = "PULUMI_LIKE_PARENT_RUN"
_IN_A_CHILD = (
    "a child process used the Pulumi run, which only the program's own process can do. "
    "Return plain values from it, and declare resources and invoke functions in the parent."
)
_OUTSIDE = (
    "{action} is not possible in a greenlet, or in a thread that this run did not start with "
    "threading.Thread or give a call to. Return plain values from there, and use them in the "
    "program."
)

#: The reports of the live runs, each with the size that the file had when it began.
_live: dict[Report, int] = {}
_lock = threading.Lock()
_inherited = os.environ.get(_VARIABLE)


@functools.cache
def own_file() -> str:
    import tempfile  # The host and the command import this module too, and never run anything.

    return os.path.join(tempfile.gettempdir(), f"pulumi-like-{os.urandom(16).hex()}")


def _written() -> bytes:
    with contextlib.suppress(FileNotFoundError), open(own_file(), "rb") as file:
        return file.read()
    return b""


@contextlib.contextmanager
def watched(run: Report) -> Iterator[None]:
    """Have a run fail for the strays of a block."""
    with _lock:
        _live[run] = len(_written())
        os.environ[_VARIABLE] = own_file()
    try:
        yield
    finally:
        with _lock:
            _live.pop(run, None)
            if not _live:
                os.environ.pop(_VARIABLE, None)
                os.environ.update({_VARIABLE: _inherited} if _inherited else {})
                with contextlib.suppress(FileNotFoundError):
                    os.remove(own_file())


def refuse(action: str, has_other_run: bool) -> None:
    """Raise if the caller, which belongs to no run, is a stray of one that is live."""
    if _live:
        error = ProgramError(_OUTSIDE.format(action=action[0].lower() + action[1:]))
        for run in list(_live):
            run.fail(error, site=caller())
        raise error
    if _inherited and not has_other_run:
        raise refuse_child()


def refuse_child() -> ProgramError:
    """In a child process: tell the parent, and return the error to raise."""
    if _inherited:
        with open(_inherited, "ab", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
            file.write(os.fsencode(describe(caller())) + b"\n")
    return ProgramError(_IN_A_CHILD)


def report_children(run: Report) -> None:
    """Fail a live run if a child process has tried to use it."""
    if run in _live and (lines := _written()[_live[run] :].splitlines()):
        place = os.fsdecode(lines[0])
        run.fail(ProgramError(f"{place}: {_IN_A_CHILD}" if place else _IN_A_CHILD))


def _after_fork() -> None:
    """The child has a copy of each run, but no connection."""
    global _inherited, _lock
    _inherited, _lock = own_file() if _live else _inherited, threading.Lock()
    for run in _live:
        run.halted = run.closed = True
        run.sink, run.ended = lambda _: refuse_child(), refuse_child
    _live.clear()
    own_file.cache_clear()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)
