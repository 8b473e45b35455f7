"""User code that waits in the standard library: for a lock, an event, a queue, a thread or a sleep.

On the official SDK nothing else runs during such a call, so code after it may still change inputs
that it has already passed. But what the call waits for may be something that only the loop can
bring about, and then the official SDK hangs. So the call first waits for real, and gives the loop
away only when somebody needs it. `concurrency/holding.py` limits what may then run.

A wait is *open-ended* if the program can be taken to need something to happen: it has no timeout or
a long one, or its line is *polling*, which means that it has already asked for `POLLING_SECONDS` in
all. Both are read from the call's arguments, never from a clock.
"""

from __future__ import annotations

import sys
import threading
import time
from collections.abc import Callable, Mapping
from contextvars import ContextVar
from types import FrameType
from typing import TYPE_CHECKING

from pulumi_like._runtime.core.cell import Cell
from pulumi_like._runtime.errors import RunEnded
from pulumi_like._runtime.site import OURS, STANDARD, USERS, Site, owner_of, site_from

if TYPE_CHECKING:
    from pulumi_like._runtime.run import Run

#: Waits for real, for at most so many seconds or without limit, and says whether the wait is over.
Attempt = Callable[[float | None], bool]

#: A timeout up to this is taken for a pause, and a longer one for a guard against waiting for ever.
PAUSE_SECONDS = 0.5
POLLING_SECONDS = 5.0
#: How long a wait holds out against work that may, or may not, be about to end it.
PATIENCE_SECONDS = 5.0
#: How long a wait may still take once the run has failed: it may be part of cleaning up.
CLEANUP_SECONDS = 1.5
#: Nothing tells the loop that a lock is free or a thread has ended, so it looks this often.
POLL_SECONDS = 0.005

# So that a loop around `sleep(0)` comes to count as polling too.
_LEAST_ASKED = 1e-5
_ASKED: ContextVar[Mapping[Site, float]] = ContextVar("pulumi_like_seconds_asked")


class Wait(Cell):
    """One waiting call. It is a cell so that it can be the end of a chain in a stall report."""

    def __init__(
        self,
        attempt: Attempt,
        timeout: float | None,
        frame: FrameType,
        joins: threading.Thread | None = None,
    ) -> None:
        super().__init__()
        self._attempt = attempt
        self.timeout = timeout
        self.started = time.monotonic()
        self.joins = joins
        self.is_sleep = False
        #: Whether it ended by getting what it waited for.
        self.succeeded = False
        self.site = site_from(frame)
        packages = set()
        while frame.f_back is not None and owner_of(frame.f_code.co_filename) == STANDARD:
            packages.add(frame.f_globals.get("__package__"))
            frame = frame.f_back
        self.for_a_future = "concurrent.futures" in packages
        #: Whether `multiprocessing` is waiting for its own daemon threads.
        self.for_a_pool = "multiprocessing" in packages
        #: Whose code waits. `OURS` if the standard library does by itself, as in a `Timer`.
        self.owner = owner_of(frame.f_code.co_filename)
        #: The seconds that this line had asked for before, in this thread, task or apply.
        self.asked = 0.0
        if timeout is not None and self.owner != OURS:
            asked = _ASKED.get({})
            self.asked = asked.get(self.site, 0.0)
            _ASKED.set({**asked, self.site: self.asked + max(timeout, _LEAST_ASKED)})
        #: In a thread, `Threads.epoch` as it was before the latest attempt that failed.
        self.failed_in = -1

    @property
    def is_polling(self) -> bool:
        return self.asked >= POLLING_SECONDS

    def is_open_ended(self, pause: float) -> bool:
        """Whether it has no timeout, is polling, or has a timeout of more than `pause`."""
        if self.timeout is None or self.is_polling:
            return True
        return self.timeout > pause and not self.is_sleep and self.owner != OURS

    def remaining(self) -> float | None:
        if self.timeout is None:
            return None
        return max(0.0, self.started + self.timeout - time.monotonic())

    def try_for(self, seconds: float | None) -> bool:
        """Wait for real, no longer than `seconds` or the timeout. Returns whether it is over."""
        if not self.succeeded:
            limits = [limit for limit in (seconds, self.remaining()) if limit is not None]
            self.succeeded = self._attempt(min(limits, default=None))
        return self.succeeded or self.remaining() == 0

    def may_be_ended_from_outside(self) -> bool:
        """Whether it joins a thread that is not the program's, or is a library's own wait.

        A library may have threads that Python does not know of. Ask only at the end of a chain.
        """
        return self.joins is not None or (self.owner != USERS and not self.for_a_future)

    def describe(self) -> tuple[str, Site]:
        if self.is_sleep or self.joins:
            return "a join" if self.joins else "a sleep", self.site
        return "a future" if self.for_a_future else "a lock, event or queue", self.site


def wait(
    run: Run, attempt: Attempt, timeout: float | None, joins: threading.Thread | None = None
) -> bool:
    """Wait on behalf of the caller of a wrapper. Returns False if the timeout ran out."""
    frame = sys._getframe(2)
    if run.closed or owner_of(frame.f_code.co_filename) == OURS:
        return attempt(timeout)
    return _carry_out(run, Wait(attempt, timeout, frame, joins))


def sleep(run: Run, real: Callable[[float], None], seconds: float) -> None:
    """Sleep on behalf of the caller of a wrapper."""
    frame = sys._getframe(2)
    # The standard library sleeps only as a part of I/O, such as waiting for a process.
    if owner_of(frame.f_code.co_filename) in (OURS, STANDARD):
        return real(seconds)

    def attempt(seconds: float | None) -> bool:
        real(seconds or 0)
        return False

    sleeping = Wait(attempt, seconds, frame)
    sleeping.is_sleep = True
    _carry_out(run, sleeping)


def _carry_out(run: Run, wait: Wait) -> bool:
    if threading.get_ident() != run.scheduler.thread:
        run.threads.carry_out(wait)
    elif not run.suspensions.can_suspend() or _inside_a_debugger():
        wait.try_for(None)
    else:
        _carry_out_on_the_loop(run, wait)
    return wait.succeeded


def _carry_out_on_the_loop(run: Run, wait: Wait) -> None:
    run.threads.new_epoch()
    while not run.halted:
        if run.suspensions.should_give_way(wait):
            if run.suspensions.give_way(wait):
                return
            break
        if wait.try_for(POLL_SECONDS):
            return
    if wait.asked >= CLEANUP_SECONDS or not wait.try_for(CLEANUP_SECONDS):
        raise RunEnded


def _inside_a_debugger() -> bool:
    """Whether a trace function is calling, as when a debugger has stopped at a breakpoint.

    Python calls no profile function from inside a trace function, which is the only sign of it.
    """
    if sys.getprofile() is not None:
        return False
    events: list[object] = []
    sys.setprofile(lambda *event: events.append(event))
    sys.setprofile(None)
    return not events
