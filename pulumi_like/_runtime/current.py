"""Which run the calling code belongs to."""

from __future__ import annotations

from contextvars import ContextVar
from typing import TYPE_CHECKING

from pulumi_like._runtime.errors import ProgramError

if TYPE_CHECKING:
    from pulumi_like._runtime.run import Run

#: Set in user code only. The tasks and threads that gRPC starts must not see it.
RUN: ContextVar[Run | None] = ContextVar("pulumi_like_run", default=None)

_fallback: Run | None = None

_NO_RUN = """\
{action} needs a Pulumi run, and this code is not in one.
  To deploy it, set `runtime: pylike` in Pulumi.yaml and use `pulumi up`.
  To see what it declares, use `pulumi-like preview`.
  To test it, pass it to `pulumi_like.testing.run`."""


def find_run() -> Run | None:
    return RUN.get() or _fallback


def current_run(action: str = "This call") -> Run:
    run = RUN.get() or _fallback
    if run is None:
        raise ProgramError(_NO_RUN.format(action=action))
    return run


def set_fallback(run: Run | None) -> Run | None:
    """Name the run of code whose context names none, and return the previous one."""
    global _fallback
    previous, _fallback = _fallback, run
    return previous
