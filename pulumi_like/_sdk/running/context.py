"""Which run the calling code belongs to."""

from __future__ import annotations

from collections.abc import Callable
from contextvars import ContextVar
from threading import get_ident
from typing import TYPE_CHECKING, Any

from pulumi_like._runtime.errors import ProgramError
from pulumi_like._sdk.running import strays

if TYPE_CHECKING:
    from pulumi_like._sdk.running.runtime import Runtime

#: Set in user code only. The tasks and threads that gRPC starts must not see it.
RUN: ContextVar[Runtime | None] = ContextVar("pulumi_like_run", default=None)
#: Called when code uses its run, if whoever started that code wants to know.
ON_USE: ContextVar[Callable[[], None] | None] = ContextVar("pulumi_like_on_use", default=None)
#: The innermost `Frame` of `resources/scopes.py`, which holds default options.
SCOPE: ContextVar[Any] = ContextVar("pulumi_like_scope", default=None)

_fallback: Runtime | None = None

#: Gives a run without an engine to code outside any run. Tests written for the official mocks read
#: settings on import, so `compat` sets this.
stand_in: Callable[[], Runtime] | None = None

_NO_RUN = """\
{action} needs a Pulumi run, and this code is not in one.
  To deploy it, set `runtime: pylike` in Pulumi.yaml and use `pulumi up`.
  To see what it declares, use `pulumi-like preview`.
  To test it, pass it to `pulumi_like.testing.run`."""


def find_runtime() -> Runtime | None:
    """The calling code's run, if it has one."""
    return RUN.get() or _fallback


def current_runtime(action: str = "This call", needs_engine: bool = False) -> Runtime:
    """The calling code's run. Without one, the error says that `action` needs it."""
    run = RUN.get()
    if run is None or run.report.closed:
        if needs_engine or not (run or _fallback or stand_in):
            refuse_strays(action)
    elif on_use := ON_USE.get():
        on_use()
    if run is not None:
        return run
    if _fallback is not None:
        return _fallback
    if stand_in is not None and not needs_engine:
        return stand_in()
    raise ProgramError(_NO_RUN.format(action=action))


def refuse_strays(action: str) -> None:
    """Fail the runs that are live, and raise, if the caller would do something for them in vain."""
    run = RUN.get()
    if run is None:
        strays.refuse(action, has_other_run=_fallback is not None)
    elif run.report.ended is strays.refuse_child:
        raise strays.refuse_child()
    elif run.report.closed:
        # A worker that an earlier run started, unless it is only what a failure left unfinished.
        work = run.threads.by_thread.get(get_ident())
        if work is None or work.daemon or not run.report.problems:
            strays.refuse(action, has_other_run=True)


def set_fallback(run: Runtime | None) -> Runtime | None:
    """Name the run of code whose context names none, and return the previous one."""
    global _fallback
    previous, _fallback = _fallback, run
    return previous
