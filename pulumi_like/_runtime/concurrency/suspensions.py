"""The user code of a run that is suspended: who goes on next, and what may run meanwhile.

**Order.** On the official SDK a blocking call runs the loop from inside itself, so blocked calls
nest, and return innermost first. Programs rely on that without knowing: an apply that blocks inside
`with patch.dict(os.environ, ...)` finds its own environment again, because whatever ran meanwhile
has left its own `with`. So suspended code is kept on a stack and only the top goes on. The order
is broken only when the top cannot go on until code below it does (`_untangle`).

**Scope.** While code waits in the standard library, other work is held back (`holding.py`). Each
such wait starts with the narrowest scope, and `_widen_if_stuck` widens it when that was not enough.
"""

from __future__ import annotations

import time
from typing import TYPE_CHECKING, cast

from greenlet import getcurrent

from pulumi_like._runtime.concurrency import stall
from pulumi_like._runtime.concurrency.holding import Holder, Scope
from pulumi_like._runtime.concurrency.threads import Activity
from pulumi_like._runtime.core import waits
from pulumi_like._runtime.core.cell import NOTHING, Cell
from pulumi_like._runtime.core.job import Job
from pulumi_like._runtime.core.scheduler import WorkerGreenlet
from pulumi_like._runtime.core.tasks import FutureCell
from pulumi_like._runtime.core.waits import Wait
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._runtime.rpc.calls import Call

if TYPE_CHECKING:
    from pulumi_like._runtime.run import Run

#: A line that has polled for this long is given everything, and so is a wait that an ordinary
#: thread has left unanswered for this long.
LAST_RESORT_SECONDS = 30.0

_BRIEFLY = 0.02
_RAN_EARLY = (
    "applies ran during this wait, which they would not on the official SDK. To wait for a value, "
    "use an apply, or an event or a queue without a timeout"
)


class _Suspended:
    """A worker, and what it waits for."""

    __slots__ = ("cell", "scope", "stack", "warns", "worker")

    def __init__(self, stack: Suspensions, worker: WorkerGreenlet, cell: Cell) -> None:
        self.stack = stack
        self.worker = worker
        self.cell = cell
        self.scope = Scope.NEEDED
        #: Whether it was widened although something else might have ended it.
        self.warns = False

    def wake(self) -> None:
        self.stack.resume_top_soon()


class Suspensions:
    def __init__(self, run: Run) -> None:
        self._run = run
        self._scheduler = run.scheduler
        self._stack: dict[_Suspended, None] = {}
        #: Those of the stack that wait in the standard library.
        self._waits: dict[_Suspended, Wait] = {}
        self.joins: set[Wait] = set()
        self.holder = Holder(run)

    def __bool__(self) -> bool:
        return bool(self._stack)

    def waits(self) -> list[Wait]:
        """The calls of the standard library that are suspended."""
        return list(self._waits.values())

    def has_waits(self) -> bool:
        return bool(self._waits)

    # In user code

    def can_suspend(self) -> bool:
        return isinstance(getcurrent(), WorkerGreenlet)

    def block(self, cell: Cell) -> None:
        """Suspend the calling code until `cell` has settled, or the run is unwound."""
        if not self.can_suspend():
            raise ProgramError(
                "a callback of a socket or a signal cannot wait for the engine; "
                "make it a coroutine and start it with asyncio.ensure_future()"
            )
        self.holder.pass_on_time()
        entry = self._push(cell)
        cell.add_waiter(entry)
        self._suspend(entry)

    def should_give_way(self, wait: Wait) -> bool:
        """Whether a wait that holds the loop should let go of it."""
        run = self._run
        if run.threads.callers or run.calls.closed:
            return True
        if not wait.is_open_ended(waits.PAUSE_SECONDS):
            return False
        if run.threads.activity(wait) is Activity.NONE:
            # A thread may just have ended it, or one that we do not know may hold a lock briefly.
            return wait.is_polling or not wait.try_for(0 if self._stack else _BRIEFLY)
        return wait.is_polling or time.monotonic() - wait.started >= waits.PATIENCE_SECONDS

    def give_way(self, wait: Wait) -> bool:
        """Suspend the calling code until `wait` is over. False if the run was unwound first."""
        run, entry, steps = self._run, self._push(wait), self.holder.unasked_steps
        self._waits[entry] = wait
        if wait.joins:
            self.joins.add(wait)
        self.holder.move(None, entry.scope)
        alone = not (run.threads.callers or run.threads.activity())
        if alone and wait.is_open_ended(waits.PAUSE_SECONDS):
            self._widen([entry], Scope.APPLIES)
        run.early_reads.open(entry)
        try:
            self._suspend(entry)
        finally:
            # The code goes on from here, and has had its chance once it stops again.
            self._scheduler.call_next(lambda: run.early_reads.close(entry))
        doubtful = entry.warns or wait.is_polling or not wait.succeeded
        if wait.done and doubtful and entry.scope and self.holder.unasked_steps != steps:
            run.warn(_RAN_EARLY, wait.site)
        return wait.done

    def _push(self, cell: Cell) -> _Suspended:
        entry = _Suspended(self, cast(WorkerGreenlet, getcurrent()), cell)
        self._stack[entry] = None
        return entry

    def _suspend(self, entry: _Suspended) -> None:
        work = self._run.background.current_cell() or entry.worker.work
        waiter = work if isinstance(work, Cell) else Cell()
        waiter.waiting_on = entry.cell
        self._scheduler.suspend(entry.worker)
        waiter.waiting_on = None
        self.holder.mark()
        self.resume_top_soon()

    # Going on

    def resume_top_soon(self) -> None:
        """Resume the top of the stack if it can go on, once the running code has stopped."""
        if self._stack and next(reversed(self._stack)).cell.done:
            self._scheduler.call_next(self._resume_top)

    def _resume_top(self) -> None:
        if self._stack and (top := next(reversed(self._stack))).cell.done:
            self._resume(top)

    def _resume(self, entry: _Suspended) -> None:
        del self._stack[entry]
        if (wait := self._waits.pop(entry, None)) is not None:
            self.joins.discard(wait)
            self.holder.move(entry.scope, None)
        self._scheduler.resume(entry.worker)

    def unwind(self) -> None:
        """Resume everything, innermost first. Each call then finds that its wait was in vain."""
        for entry in tuple(reversed(self._stack)):
            self._resume(entry)

    # When the loop has nothing to do

    def on_idle(self, silence: float) -> bool:
        """Get something going again if the rules allow it, and say whether they did."""
        run = self._run
        # Threads first: one that has stopped has by then signalled all that it was going to.
        activity = run.threads.activity()
        if self._waits:
            top = next(reversed(self._stack))
            if self.holder.release_wanted(self._needed) or (
                top in self._waits and self._try_to_end(top)
            ):
                return True
        if self._scheduler.has_work() and silence < waits.PATIENCE_SECONDS:
            return False
        return self._untangle(activity, silence) or self._widen_if_stuck(activity, silence)

    def _try_to_end(self, entry: _Suspended, on_timeout: bool = True) -> bool:
        wait = self._waits.get(entry)
        if wait is not None and wait.try_for(0) and (on_timeout or wait.succeeded):
            wait.settle(NOTHING)
        if entry.cell.done:
            self._resume(entry)
        return entry.cell.done

    def _needed(self) -> list[Cell]:
        """What the threads that wait for the engine are waiting for in the end."""
        run = self._run
        roots = run.threads.awaited()
        if roots or run.calls.closed:  # the engine may not answer before its own calls are
            roots += [job for jobs in run.calls.callbacks.values() for job in jobs]
            run.supervisor.link()
        return stall.ends_of(roots)

    def _widen(self, entries: list[_Suspended], scope: Scope, warns: bool = False) -> bool:
        """Returns whether any of them was narrower."""
        entries = [entry for entry in entries if entry.scope < scope]
        for entry in entries:
            self.holder.move(entry.scope, scope)
            entry.scope, entry.warns = scope, entry.warns or warns
        return bool(entries)

    def _threads_may_end(self, wait: Wait, activity: Activity) -> bool:
        """Whether to go on hoping that a thread which is at work will end the wait."""
        waited = wait.asked + time.monotonic() - wait.started
        if activity is Activity.DAEMONS:
            return wait.for_a_pool or waited < waits.PATIENCE_SECONDS
        for_a_thread = wait.joins is not None or wait.for_a_future
        return activity is Activity.THREADS and (for_a_thread or waited < LAST_RESORT_SECONDS)

    def _untangle(self, activity: Activity, silence: float) -> bool:
        """Resume the innermost code that can go on, if all the code above it is stuck."""
        if len(self._stack) < 2:
            return False
        endless = False
        for entry in reversed(self._stack):
            if self._try_to_end(entry, on_timeout=endless):
                return True
            if not self._is_stuck(entry, activity, silence):
                return False
            wait = self._waits.get(entry)
            endless |= wait is None or wait.timeout is None or wait.asked >= LAST_RESORT_SECONDS
        return False

    def _end_of(self, start: Cell) -> Cell | None:
        """What a cell is waiting for in the end. None if that is a cycle."""
        cell, seen = start, set()
        while cell not in seen:
            seen.add(cell)
            if isinstance(cell, Call):
                cell.waiting_on = self._run.calls.holder(cell)
            elif isinstance(cell, FutureCell):
                self._run.background.link_tasks()
            if cell.waiting_on is None or cell.waiting_on.done:
                return cell
            cell = cell.waiting_on
        return None

    def _is_stuck(self, entry: _Suspended, activity: Activity, silence: float) -> bool:
        run = self._run
        end = self._end_of(entry.cell)
        if isinstance(end, Wait):
            open_ended = end.is_open_ended(waits.PAUSE_SECONDS)
            return open_ended and not self._threads_may_end(end, activity)
        held = isinstance(end, Job) and end in self.holder.held
        if end is None or (end.waiting_on is not None and not held):
            return True  # a cycle, or code further down that could go on
        # The engine does not say which of its calls a remote component is waiting for.
        if run.calls.in_callback() and silence >= waits.PATIENCE_SECONDS:
            return not (isinstance(end, Call) and end.method == "Invoke")
        alive = activity is Activity.THREADS or run.background.may_wake()
        return not (isinstance(end, Call) or alive or run.calls.engine_is_working())

    def _is_under_way(self, end: Cell, silence: float) -> bool:
        """Whether the end of a chain can be expected to settle with no more code running."""
        if isinstance(end, FutureCell):
            alive = self._run.background.may_wake() or self._run.callbacks.starting()
            return alive and silence < LAST_RESORT_SECONDS
        if isinstance(end, Wait):
            return not end.is_open_ended(waits.PAUSE_SECONDS)
        return isinstance(end, Call)

    def _widen_if_stuck(self, activity: Activity, silence: float) -> bool:
        run = self._run
        if not self._waits or self.holder.scope is Scope.EVERYTHING:
            return False
        if self.holder.scope is Scope.NEEDED:
            if any(self._is_under_way(end, silence) for end in self._needed()):
                return False
            stuck = [
                entry
                for entry, wait in self._waits.items()
                if wait.is_open_ended(waits.PAUSE_SECONDS)
                and not self._threads_may_end(wait, activity)
            ]
            return self._widen(stuck, Scope.APPLIES, warns=activity is not Activity.NONE)
        if not self.holder.held or run.calls.engine_is_working():
            return False
        hopeful = activity is not Activity.NONE or run.supervisor.may_wake()
        patient = hopeful and silence < waits.PATIENCE_SECONDS
        stuck = [
            entry
            for entry, wait in self._waits.items()
            if (wait.timeout is None and not patient) or wait.asked >= LAST_RESORT_SECONDS
        ]
        return self._widen(stuck, Scope.EVERYTHING)
