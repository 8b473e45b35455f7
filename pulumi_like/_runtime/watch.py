"""Decides, each time the loop is about to sleep, whether a run is busy, finished or stalled."""

from __future__ import annotations

import asyncio
import time
from typing import TYPE_CHECKING

from pulumi_like._runtime import stall
from pulumi_like._runtime.background import FutureCell
from pulumi_like._runtime.cell import Cell
from pulumi_like._runtime.errors import ProgramError, StallError
from pulumi_like._runtime.site import Site
from pulumi_like._runtime.threads import POLL_SECONDS, Pause, Work

if TYPE_CHECKING:
    from pulumi_like._runtime.run import Run

#: How long background work that nothing awaits may go on once nothing else is left.
GRACE_SECONDS = 30.0
#: The first note of what is awaited comes after this much silence; the wait doubles each time.
NOTE_SECONDS = 30.0
#: Threads cannot all be looked at in one instant, so a stall among them has to last this long.
CONFIRM_SECONDS = 1.0
#: How long background work has to receive the error of an Output that failed.
CLAIM_SECONDS = 1.0

# While something else is going on, a cycle is looked for only after this much silence.
_CYCLE_SECONDS = 1.0
# What costs time in proportion to the run's size is done no more often than this.
_TICK_SECONDS = 0.1
_NO_HURRY = 1.0
_MOST_NAMES = 5
_ABANDONED = (
    "is a daemon and is still running, so the run ends without it. "
    "If it declares resources, join it or make it an ordinary thread."
)


class Watch:
    """The methods that return a number say how long the loop may sleep before it asks again."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._waiters: list[asyncio.Future[None]] = []
        self._progress = -1
        self._quiet_since = 0.0
        self._next_note = NOTE_SECONDS
        self._next_cycle_search = _CYCLE_SECONDS
        self._stuck_since: float | None = None
        self._unclaimed_since: float | None = None
        self._told_of_unclaimed = False
        self._declared = -1
        self._lingered = 0.0
        self._last_tick = 0.0

    async def settled(self) -> None:
        """Return when the run has nothing left to do, or has failed."""
        if not self._run.halted:
            self._waiters.append(self._run.scheduler.loop.create_future())
            await self._waiters[-1]

    def release(self) -> float:
        self._declared = -1
        waiters, self._waiters = self._waiters, []
        for waiter in waiters:
            if not waiter.done():
                waiter.set_result(None)
        return 0

    def on_idle(self) -> float:
        run, threads = self._run, self._run.threads
        if run.halted:
            return self.release() if self._waiters else _NO_HURRY
        if threads.pauses and threads.end_pauses():
            return 0
        if run.scheduler.has_work():
            return 0
        busy = run.scheduler.loop.selector.busy
        if run.background.dropped:
            run.background.report_failures(final=False)
        if not run.unclaimed:
            self._unclaimed_since = None
        elif not busy:
            self._mind_unclaimed()
        if run.halted:
            return 0
        # While nobody waits for the run, whoever drives it may still supply what it lacks.
        if not (self._waiters or threads.callers or run.calls.in_callback()):
            return POLL_SECONDS if threads.pauses else _NO_HURRY
        # Threads are looked at before the loop's sockets: one that has ended has by then written
        # whatever wake-up it had to give.
        running = threads.running() if threads.live else []
        if run.calls.engine_is_working() or run.callbacks.starting():
            return self._keep_waiting()
        if not busy and run.scheduler.loop.has_events():
            return 0
        return self._judge(running, busy)

    def _mind_unclaimed(self) -> None:
        """A job has failed and nothing has received its error. Say so without much delay."""
        run, now = self._run, time.monotonic()
        if self._unclaimed_since is None:
            self._unclaimed_since = now
        overdue = now - self._unclaimed_since >= CLAIM_SECONDS
        if not run.may_recover() or (overdue and not run.is_likely_to_recover()):
            run.report_failed_jobs()
        elif overdue and not self._told_of_unclaimed:
            self._told_of_unclaimed = True
            run.log("INFO", run.describe_unclaimed(), ephemeral=True)

    def _judge(self, running: list[Work], busy: bool) -> float:
        """The engine owes the run nothing, so it is up to the program."""
        run = self._run
        timed = any(pause.deadline is not None for pause in run.threads.pauses)
        alive = busy or timed or bool(running) or run.threads.in_transit()
        alive = alive or run.background.may_wake()
        if run.problems and not (alive and run.calls.callbacks["hook"]):
            run.halt()
            return 0
        if any(not work.daemon for work in running):
            return self._keep_waiting()
        if run.pending or run.threads.are_blocked() or self._leftover(running):
            return self._linger(running) if alive else self._confirm_stall()
        if busy:
            return self._keep_waiting()
        run.report_unclaimed()
        for work in run.threads.abandoned() if run.sealed else ():
            run.warn(f"{work.label} {_ABANDONED}", work.site)
        return self.release()

    def _leftover(self, running: list[Work]) -> tuple[str, Site] | None:
        """Some background work that could still declare a resource, if there is any."""
        declaring = (work.describe() for work in running if work.declares and work.users_line())
        return next(self._run.background.unfinished(), None) or next(declaring, None)

    def _keep_waiting(self) -> float:
        self._stuck_since = None
        return self._mind_the_silence()

    def _mind_the_silence(self) -> float:
        run, now = self._run, time.monotonic()
        if run.progress != self._progress:
            self._progress, self._quiet_since = run.progress, now
            self._next_note, self._next_cycle_search = NOTE_SECONDS, _CYCLE_SECONDS
            self._stuck_since = None
        silence = now - self._quiet_since
        if silence >= self._next_cycle_search:
            self._next_cycle_search = float("inf")
            cycle = stall.find_cycle(self._waiting())
            # A task may be waiting with a timeout, or for the first of several things.
            if cycle and not any(isinstance(cell, FutureCell) for cell in cycle):
                return self._report_stall()
        if silence >= self._next_note:
            self._next_note *= 2
            run.log("INFO", self._note(silence), ephemeral=True)
        return POLL_SECONDS if run.threads.are_involved() else _TICK_SECONDS

    def _linger(self, running: list[Work]) -> float:
        """Only background work is going on. It gets the grace period, unless it is awaited."""
        run, now = self._run, time.monotonic()
        if now - self._last_tick < _TICK_SECONDS:
            return self._keep_waiting()
        # A long gap was spent on something else, such as waiting for the engine.
        self._lingered += min(now - self._last_tick, 2 * _TICK_SECONDS)
        self._last_tick = now
        if len(run.nodes) != self._declared or self._background_is_awaited():
            self._declared, self._lingered = len(run.nodes), 0.0
        if self._lingered < GRACE_SECONDS:
            return self._keep_waiting()
        if run.pending or run.threads.are_blocked():
            return self._report_stall()
        run.report_unclaimed()
        if not run.problems and (leftover := self._leftover(running)):
            label, site = leftover
            message = (
                f"{label} is still running {GRACE_SECONDS:g} s after everything else finished, "
                "and could yet declare resources. Await it or stop it before the program ends."
            )
            run.fail(ProgramError(message), site=site)
        return 0

    def _background_is_awaited(self) -> bool:
        run = self._run
        threads = [cell for cell in run.threads.waiting() if not getattr(cell, "daemon", False)]
        self._link()
        ends = stall.ends_of([*tuple(run.pending), *threads])
        return any(isinstance(end, FutureCell | Pause | Work) for end in ends)

    def _confirm_stall(self) -> float:
        threads = self._run.threads
        if not threads.are_involved():
            return self._report_stall()
        patience = self._mind_the_silence()
        if self._stuck_since is None:
            self._stuck_since = time.monotonic()
        enough = GRACE_SECONDS if threads.may_be_woken_by_others() else CONFIRM_SECONDS
        if time.monotonic() - self._stuck_since < enough:
            return patience
        return self._report_stall()

    def _link(self) -> None:
        self._run.calls.link_holders()
        self._run.background.link_tasks()

    def _waiting(self) -> list[Cell]:
        run = self._run
        self._link()
        return [*tuple(run.pending), *run.background.tasks.values(), *run.threads.waiting()]

    def _note(self, silence: float) -> str:
        names = list(dict.fromkeys(stall.entry(*e) for e in stall.last_named(self._waiting())))
        note = f"Still waiting, after {silence:.0f} s, for "
        note += ", ".join(names[:_MOST_NAMES]) or "the engine"
        if len(names) > _MOST_NAMES:
            note += f" and {len(names) - _MOST_NAMES} more"
        if failure := self._run.describe_unclaimed():
            note += f". {failure}"
        return note

    def _report_stall(self) -> float:
        run = self._run
        # An exception that nobody saw is the likelier cause, and the more useful one to hear of.
        run.report_unclaimed()
        if not run.problems:
            message, site = stall.report(self._waiting())
            run.fail(StallError(message), site=site)
        run.halt()
        return 0
