"""Decides whether a run is busy, finished or stalled.

`Supervisor.on_idle` runs before the loop sleeps, and ten times a second if it never does. It first
lets `Suspensions` get waiting code going again. Then, unless the engine still owes an answer, it
takes a `Snapshot` of the run, and `status_of` says what follows:

- A run is **finished** when no job is pending and nothing is left that could declare a resource.
- It is **stalled** only when that is certain: something is pending, and there is no task, timer,
  socket, thread or signal handler that could bring it about. A cycle among jobs is certain too,
  whatever else goes on, and is looked for after a second of silence.
- If only work that nobody awaits is left, it **lingers**, for the grace period at most.
- In every other case it **waits**, with no deadline, and says from time to time what for.
"""

from __future__ import annotations

import asyncio
import enum
import time
from typing import TYPE_CHECKING, NamedTuple

from pulumi_like._runtime.concurrency import stall
from pulumi_like._runtime.core.cell import Cell
from pulumi_like._runtime.core.tasks import FutureCell
from pulumi_like._runtime.errors import ProgramError, StallError
from pulumi_like._runtime.liveness import watchdog
from pulumi_like._runtime.site import Site

if TYPE_CHECKING:
    from pulumi_like._runtime.run import Run

#: How long background work that nothing awaits may go on once nothing else is left.
GRACE_SECONDS = 30.0

_CYCLE_SECONDS = 1.0
_TICK_SECONDS = 0.1
_NO_HURRY = 1.0
_MOST_NAMES = 5
_ABANDONED = (
    "is a daemon and is still running, so the run ends without it. "
    "If it declares resources, join it or make it an ordinary thread."
)


class Status(enum.Enum):
    WAIT = enum.auto()
    LINGER = enum.auto()
    FINISHED = enum.auto()
    STALLED = enum.auto()
    FAILED = enum.auto()


class Snapshot(NamedTuple):
    """A run at a moment when the engine owes it nothing."""

    #: It has failed, and no hook is still being seen through.
    failed: bool
    #: A job, a suspended call or a thread that the end waits for has not finished.
    unfinished: bool
    #: A task, a timer or a daemon that nothing awaits could still declare a resource.
    leftover: bool
    #: Something can still happen.
    alive: bool


def status_of(run: Snapshot) -> Status:
    if run.failed:
        return Status.FAILED
    if not (run.unfinished or run.leftover):
        return Status.FINISHED
    if not run.alive:
        return Status.STALLED
    return Status.WAIT if run.unfinished else Status.LINGER


class Supervisor:
    """The methods that return a number say how long the loop may sleep before it asks again."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._waiters: list[asyncio.Future[None]] = []
        self._progress = -1
        self._quiet_since = 0.0
        self._next_note = watchdog.NOTE_SECONDS
        self._next_cycle_search = _CYCLE_SECONDS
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
        silence = self._silence()
        if run.suspensions and run.suspensions.on_idle():
            return 0
        # Work that is queued and gets nowhere is a task that spins.
        if run.scheduler.has_work() and not silence:
            return 0
        if run.background.dropped:
            run.background.report_failures(final=False)
        if run.unclaimed and not (run.scheduler.loop.selector.busy or run.may_recover()):
            run.report_failed_jobs()
        if run.halted:
            return 0
        # While nobody waits for the run, whoever drives it may still supply what it lacks.
        if not (self._waiters or threads.callers or run.calls.in_callback()):
            return _TICK_SECONDS if run.suspensions or threads.live else _NO_HURRY
        if run.calls.engine_is_working() or run.callbacks.starting():
            return self._keep_waiting(silence)
        if not run.problems and (threads.any_running(daemons=False) or run.futures.under_way()):
            return self._keep_waiting(silence)
        if not run.suspensions.holder and threads.take_postponed():
            return 0
        return self._act(self._snapshot(), silence)

    def _silence(self) -> float:
        """The seconds since a job last took a step, a thread stopped or the engine answered."""
        now = time.monotonic()
        if self._run.progress != self._progress:
            self._progress, self._quiet_since = self._run.progress, now
            self._next_note, self._next_cycle_search = watchdog.NOTE_SECONDS, _CYCLE_SECONDS
        return now - self._quiet_since

    def _snapshot(self) -> Snapshot | None:
        """None if the run changed while it was being looked at."""
        run, threads, loop = self._run, self._run.threads, self._run.scheduler.loop
        involved = threads.are_involved()
        # Threads before the loop: one that has ended has by then queued all that it had to.
        running = involved and threads.any_running(daemons=True)
        unfinished = bool(run.pending or run.suspensions or (involved and threads.unfinished()))
        unfinished = unfinished or bool(threads.callers)
        leftover = self._leftover() is not None
        busy = loop.selector.busy or bool(run.scheduler.ready) or loop.has_events()
        alive = running or busy or ((unfinished or leftover) and self.may_wake())
        if run.progress != self._progress:
            return None
        failed = bool(run.problems) and not (alive and run.calls.callbacks["hook"])
        return Snapshot(failed, unfinished or (busy and not leftover), leftover, alive)

    def may_wake(self) -> bool:
        """Whether something other than the engine or a running thread might get the run going."""
        run = self._run
        if run.background.may_wake() or run.threads.awaits_a_future():
            return True
        timed = any(wait.timeout is not None for wait in run.threads.listeners)
        return timed or run.waits.may_end_unseen(self._waiting())

    def _leftover(self) -> tuple[str, Site] | None:
        """Some background work that could still declare a resource, if there is any."""
        threads = self._run.threads
        works = threads.may_yet_declare() if threads.are_involved() else []
        return next(self._run.background.unfinished(), works[0].describe() if works else None)

    def _act(self, snapshot: Snapshot | None, silence: float) -> float:
        run = self._run
        match snapshot and status_of(snapshot):
            case Status.WAIT:
                return self._keep_waiting(silence)
            case Status.LINGER:
                return self._linger(silence)
            case Status.STALLED:
                # A thread or a signal may have ended a wait just before it went quiet.
                return 0 if run.suspensions.on_idle() else self._report_stall()
            case Status.FAILED:
                run.halt()
            case Status.FINISHED:
                run.report_unclaimed()
                for work in run.threads.abandoned() if run.sealed else ():
                    run.warn(f"{work.label} {_ABANDONED}", work.site)
                self.release()
        return 0

    def _keep_waiting(self, silence: float) -> float:
        run = self._run
        if silence >= self._next_cycle_search:
            self._next_cycle_search = float("inf")
            cycle = stall.find_cycle(self._waiting())
            # A task may be waiting with a timeout, or for the first of several things.
            if cycle and not any(isinstance(cell, FutureCell) for cell in cycle):
                return self._report_stall()
        if silence >= self._next_note:
            self._next_note *= 2
            run.log("INFO", self._note(silence), ephemeral=True)
        return _TICK_SECONDS

    def _linger(self, silence: float) -> float:
        run, now = self._run, time.monotonic()
        # A long gap was spent on something else, such as waiting for the engine.
        self._lingered += min(now - self._last_tick, 2 * _TICK_SECONDS)
        self._last_tick = now
        if len(run.nodes) != self._declared:
            self._declared, self._lingered = len(run.nodes), 0.0
        if self._lingered < GRACE_SECONDS:
            return self._keep_waiting(silence)
        run.report_unclaimed()
        if not run.problems and (leftover := self._leftover()):
            label, site = leftover
            message = (
                f"{label} is still running {GRACE_SECONDS:g} s after everything else finished, "
                "and could yet declare resources. Await it or stop it before the program ends."
            )
            run.fail(ProgramError(message), site=site)
        return 0

    def _waiting(self) -> list[Cell]:
        """The start of every chain of waits that matters to the run."""
        run = self._run
        # Calls and tasks do not keep their `waiting_on` up to date themselves.
        run.calls.link_holders()
        run.background.link_tasks()
        run.threads.link()
        threads = [*run.threads.unfinished(), *run.threads.callers.copy().values()]
        threads += run.futures.under_way()
        return [*tuple(run.pending), *run.background.tasks.values(), *threads]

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
