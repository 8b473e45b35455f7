"""The user code of a run that is suspended, and the order in which it goes on.

On the official SDK a blocking call runs the loop from inside itself, so blocked calls nest, and
return innermost first. Programs rely on that without knowing: an apply that blocks inside
`with patch.dict(os.environ, ...)` finds its own environment again, because whatever ran meanwhile
has left its own `with`. So suspended code is kept on a stack and only the top goes on. The order
is broken only when the top cannot go on until code below it does (`_untangle`).
"""

from __future__ import annotations

from typing import cast

from greenlet import getcurrent

from pulumi_like._runtime.concurrency import stall
from pulumi_like._runtime.concurrency.holding import Holder, Pause
from pulumi_like._runtime.concurrency.threads import Threads
from pulumi_like._runtime.connection import IN_MONITOR
from pulumi_like._runtime.core.cell import Cell
from pulumi_like._runtime.core.scheduler import WorkerGreenlet
from pulumi_like._runtime.core.tasks import FutureCell, Tasks
from pulumi_like._runtime.rpc.calls import Call, Calls


class _Suspended:
    """A worker, the job or task that it is running, and what that waits for."""

    __slots__ = ("cell", "stack", "waiter", "worker")

    def __init__(
        self, stack: Suspensions, worker: WorkerGreenlet, waiter: Cell, cell: Cell
    ) -> None:
        self.stack = stack
        self.worker = worker
        self.waiter = waiter
        self.cell = cell

    def wake(self) -> None:
        self.stack.on_answer(self)


class Suspensions:
    def __init__(self, tasks: Tasks, threads: Threads, calls: Calls) -> None:
        self._tasks = tasks
        self._threads = threads
        self._calls = calls
        self._scheduler = tasks.scheduler
        self._stack: dict[_Suspended, None] = {}
        #: A monitor in this process stands for the engine, so its code takes no part in the order.
        self._monitors: dict[_Suspended, None] = {}
        self.holder = Holder(tasks, threads, calls)

    def __bool__(self) -> bool:
        return bool(self._stack)

    def can_suspend(self) -> bool:
        return isinstance(getcurrent(), WorkerGreenlet)

    def block(self, cell: Cell) -> None:
        """Suspend the calling code until `cell` has settled, or the run is unwound."""
        worker = cast(WorkerGreenlet, getcurrent())
        work = self._tasks.current_cell() or worker.work
        entry = _Suspended(self, worker, work if isinstance(work, Cell) else Cell(), cell)
        (self._monitors if IN_MONITOR.get() else self._stack)[entry] = None
        cell.add_waiter(entry)
        entry.waiter.waiting_on = cell
        self._scheduler.suspend(worker)
        entry.waiter.waiting_on = None
        self._resume_top_soon()

    def on_answer(self, entry: _Suspended) -> None:
        if entry in self._monitors:
            self._resume(entry)
        else:
            self._resume_top_soon()

    def _resume_top_soon(self) -> None:
        """Resume the top of the stack if it can go on, once the running code has stopped."""
        if self._stack and next(reversed(self._stack)).cell.done:
            self._scheduler.call_next(self._resume_top)

    def _resume_top(self) -> None:
        if self._stack and (top := next(reversed(self._stack))).cell.done and self._may_go_on(top):
            self._resume(top)

    def _may_go_on(self, entry: _Suspended) -> bool:
        holder = self.holder
        return not holder or entry.waiter in holder.needed or isinstance(entry.cell, Pause)

    def _resume(self, entry: _Suspended) -> None:
        del (self._monitors if entry in self._monitors else self._stack)[entry]
        self._scheduler.resume(entry.worker)

    def unwind(self) -> None:
        """Resume everything, innermost first. Each call then finds that its wait was in vain."""
        for entry in (*self._monitors, *reversed(self._stack)):
            self._resume(entry)

    # When the loop has nothing to do

    def on_idle(self) -> bool:
        """Get something going again if the rules allow it, and say whether they did."""
        if self.holder and self.holder.release_needed():
            return True
        return self._untangle()

    def _untangle(self) -> bool:
        """Resume the innermost code that can go on, if all the code above it is stuck."""
        for entry in reversed(self._stack):
            if entry.cell.done and self._may_go_on(entry):
                self._resume(entry)
                return True
            if len(self._stack) < 2 or not (entry.cell.done or self._is_stuck(entry)):
                return False
        return False

    def _is_stuck(self, entry: _Suspended) -> bool:
        if self.holder and entry.waiter not in self.holder.needed:
            return True
        chain = stall.chain_from(entry.cell, self._link)
        end = chain[-1]
        if end.waiting_on is not None and not end.waiting_on.done:
            return True  # a cycle
        if end.waiting_on is not None and any(each.waiter is end for each in self._stack):
            return True  # code further down, which could go on
        if isinstance(end, Call):
            return bool(self._calls.possible_holders(end))
        alive = self._scheduler.has_work() or self._threads.any_running(daemons=False)
        return not (alive or self._tasks.may_wake() or self._calls.engine_is_working())

    def _link(self, cell: Cell) -> None:
        if isinstance(cell, Call):
            cell.waiting_on = self._calls.holder(cell)
        elif isinstance(cell, FutureCell):
            self._tasks.link_tasks()
