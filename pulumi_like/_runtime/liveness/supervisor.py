"""Decides whether a run is busy, finished or stalled.

`Supervisor.on_idle` runs before the loop sleeps, and ten times a second if it never does. It first
lets `Suspensions` get waiting code going again. Then, unless the engine still owes an answer, it
judges the run:

- A run is **finished** when no job is pending and nothing is left that could declare a resource.
- It is **stalled** only when that is certain: something is pending, and there is no task, timer,
  socket, thread or signal handler that could bring it about. A cycle among jobs is certain too,
  whatever else goes on, and is looked for after a second of silence.
- If only work that nobody awaits is left, it **lingers**, for the grace period at most.
- In every other case it **waits**, with no deadline, and says from time to time what for.
"""

from __future__ import annotations

import asyncio
import time

from pulumi_like._runtime.concurrency import stall, waits
from pulumi_like._runtime.concurrency.patches import Watchers
from pulumi_like._runtime.concurrency.suspensions import Suspensions
from pulumi_like._runtime.concurrency.threads import Wait
from pulumi_like._runtime.core.cell import Cell
from pulumi_like._runtime.core.tasks import FutureCell
from pulumi_like._runtime.errors import ProgramError, StallError
from pulumi_like._runtime.liveness import watchdog
from pulumi_like._runtime.rpc.engine import Engine
from pulumi_like._runtime.site import NOWHERE, Site

#: How long background work that nothing awaits may go on once nothing else is left.
GRACE_SECONDS = 30.0

_CYCLE_SECONDS = 1.0
_TICK_SECONDS = 0.1
_NO_HURRY = 1.0
_MOST_NAMES = 5


class Supervisor:
    """The methods that return a number say how long the loop may sleep before it asks again."""

    def __init__(self, watchers: Watchers, suspensions: Suspensions, engine: Engine) -> None:
        self._tasks, self._threads, _, self._futures, self._waits = watchers
        self._jobs, self._suspensions = self._tasks.jobs, suspensions
        self._scheduler, self._report = self._jobs.scheduler, self._jobs.report
        self._calls, self._callbacks = engine.calls, engine.callbacks
        self._report.on_failure = self._on_failure
        self._waiters: list[asyncio.Future[None]] = []
        self._progress = -1
        self._quiet_since = 0.0
        self._next_note = watchdog.NOTE_SECONDS
        self._next_cycle_search = _CYCLE_SECONDS
        #: Set it to start the grace period anew.
        self.has_declared = True
        self._lingered = 0.0
        self._last_tick = 0.0

    async def settled(self) -> None:
        """Return when the run has nothing left to do, or has failed."""
        if not self._report.halted:
            self._waiters.append(self._scheduler.loop.create_future())
            await self._waiters[-1]

    def release(self) -> float:
        self.has_declared = True
        waiters, self._waiters = self._waiters, []
        for waiter in waiters:
            if not waiter.done():
                waiter.set_result(None)
        return 0

    def _on_failure(self) -> None:
        if self._report.halted:
            self._scheduler.call(self.halt)
        self._threads.look_again()

    def halt(self) -> None:
        """Run nothing more. A run whose failures go to a sink gives up only what is under way."""
        if self._report.sink is None:
            self._report.halted = True
        else:
            self._jobs.pending.clear()
            self._suspensions.unwind()
            self._tasks.cancel()
        self._threads.wake_all()
        self._callbacks.abandon()
        self.release()

    def _may_recover(self) -> bool:
        """Whether user code might yet handle a failure that nobody has received so far."""
        if self._jobs.recovers or self._suspensions or self._tasks.running:
            return True
        return any(not work.is_a_librarys for work in list(self._threads.live))

    def on_idle(self) -> float:
        threads = self._threads
        if self._report.halted:
            return self.release() if self._waiters else _NO_HURRY
        silence = self._silence()
        if self._suspensions and self._suspensions.on_idle():
            return 0
        # Work that is queued and gets nowhere is a task that spins.
        if self._scheduler.has_work() and not silence:
            return 0
        if self._tasks.dropped:
            self._tasks.report_failures(final=False)
        if self._jobs.unclaimed and not (self._scheduler.loop.selector.busy or self._may_recover()):
            self._jobs.report_unclaimed()
        if self._report.halted:
            return 0
        # While nobody waits for the run, whoever drives it may still supply what it lacks.
        if not (self._waiters or threads.callers or self._calls.in_callback()):
            return _TICK_SECONDS if self._suspensions or threads.live else _NO_HURRY
        if self._calls.engine_is_working() or self._callbacks.starting():
            return self._wait(silence)
        at_work = threads.any_running(daemons=False) or self._futures.under_way()
        if at_work and not self._report.problems:
            return self._wait(silence)
        if not self._suspensions.holder and threads.take_postponed():
            return 0
        return self._judge(silence)

    def _silence(self) -> float:
        """The seconds since a job last took a step, a thread stopped or the engine answered."""
        now = time.monotonic()
        if self._jobs.progress != self._progress:
            self._progress, self._quiet_since = self._jobs.progress, now
            self._next_note, self._next_cycle_search = watchdog.NOTE_SECONDS, _CYCLE_SECONDS
        return now - self._quiet_since

    def _judge(self, silence: float) -> float:
        threads, selector = self._threads, self._scheduler.loop.selector
        # Threads before the loop: one that has ended has by then queued all that it had to.
        alive = threads.any_running(daemons=True)
        unfinished = bool(self._jobs.pending or self._suspensions or self._futures.under_way())
        unfinished = unfinished or bool(threads.unfinished() or threads.callers)
        leftover = self._leftover() is not None
        busy = selector.busy or bool(self._scheduler.ready) or selector.has_events()
        alive = alive or busy or ((unfinished or leftover) and self.may_wake())
        if self._jobs.progress != self._progress:
            pass  # The run has changed while it was being looked at.
        elif self._report.problems and not (alive and self._calls.callbacks["hook"]):
            self.halt()
        elif not (unfinished or leftover or busy):
            self._futures.report_failures()
            self.release()
        elif alive:
            return self._linger(silence) if leftover and not unfinished else self._wait(silence)
        elif not self._suspensions.on_idle():  # A signal may have ended a wait just now.
            self._report_stall()
        return 0

    def may_wake(self) -> bool:
        """Whether something other than the engine or a running thread might get the run going."""
        if self._tasks.may_wake() or self._threads.awaits_a_future():
            return True
        timed = any(wait.timeout is not None for wait in self._threads.listeners)
        return timed or self._waits.may_end_unseen(self._waiting())

    def _leftover(self) -> tuple[str, Site] | None:
        """Some background work that could still declare a resource, if there is any."""
        works = self._threads.may_yet_declare()
        return next(self._tasks.unfinished(), works[0].describe() if works else None)

    def _wait(self, silence: float) -> float:
        if silence >= self._next_cycle_search:
            self._next_cycle_search = float("inf")
            cycle = stall.find_cycle(self._waiting())
            # A task may be waiting with a timeout, or for the first of several things.
            if cycle and not any(isinstance(cell, FutureCell) for cell in cycle):
                return self._report_stall()
        if silence >= self._next_note:
            self._next_note *= 2
            self._report.log("INFO", self._note(silence), ephemeral=True)
        return _TICK_SECONDS

    def _linger(self, silence: float) -> float:
        now = time.monotonic()
        # A long gap was spent on something else, such as waiting for the engine.
        self._lingered += min(now - self._last_tick, 2 * _TICK_SECONDS)
        self._last_tick = now
        if self.has_declared:
            self.has_declared, self._lingered = False, 0.0
        if self._lingered < GRACE_SECONDS:
            return self._wait(silence)
        self._futures.report_failures()
        if not self._report.problems and (leftover := self._leftover()):
            label, site = leftover
            message = (
                f"{label} is still running {GRACE_SECONDS:g} s after everything else finished, "
                "and could yet declare resources. Await it or stop it before the program ends."
            )
            self._report.fail(ProgramError(message), site=site)
        return 0

    def _waiting(self) -> list[Cell]:
        """The start of every chain of waits that matters to the run."""
        # Calls and tasks do not keep their `waiting_on` up to date themselves.
        self._calls.link_holders()
        self._tasks.link_tasks()
        self._threads.link()
        threads = [*self._threads.unfinished(), *self._threads.callers.copy().values()]
        threads += self._futures.under_way()
        return [*self._jobs.pending, *self._tasks.running.values(), *threads]

    def _note(self, silence: float) -> str:
        names = list(dict.fromkeys(stall.entry(*e) for e in stall.last_named(self._waiting())))
        note = f"Still waiting, after {silence:.0f} s, for "
        note += ", ".join(names[:_MOST_NAMES]) or "the engine"
        if len(names) > _MOST_NAMES:
            note += f" and {len(names) - _MOST_NAMES} more"
        if errors := self._futures.unseen_errors():
            line = self._report.explain(errors[0], "", NOWHERE).partition("\n")[0]
            note += f". Nothing has handled this exception so far: {line}"
        return note

    def _report_stall(self) -> float:
        # An exception that nobody saw is the likelier cause, and the more useful one to hear of.
        self._futures.report_failures()
        if not self._report.problems:
            waiting = self._waiting()
            by_a_wait = any(isinstance(end, Wait) for end in stall.ends_of(waiting))
            message, site = stall.report(waiting, waits.ADVICE if by_a_wait else "")
            self._report.fail(StallError(message), site=site)
        self.halt()
        return 0
