"""Holds a run's work back while its code waits in the standard library and threads need the loop.

Only what those threads are waiting for runs. The rest goes on, in order, when the wait is over.
"""

from __future__ import annotations

from pulumi_like._runtime.concurrency import stall
from pulumi_like._runtime.concurrency.threads import Threads
from pulumi_like._runtime.connection import IN_MONITOR
from pulumi_like._runtime.core.cell import Cell
from pulumi_like._runtime.core.job import Job
from pulumi_like._runtime.core.loop import LoopCallback
from pulumi_like._runtime.core.scheduler import Runnable
from pulumi_like._runtime.core.tasks import FutureCell, Tasks
from pulumi_like._runtime.rpc.calls import Call, Calls


class Pause(Cell):
    """What such code is suspended on. It settles when the code is to look at its wait again."""


class Holder:
    """A filter on the scheduler's queue, which is in place only during such a wait."""

    def __init__(self, tasks: Tasks, threads: Threads, calls: Calls) -> None:
        self._tasks = tasks
        self._threads = threads
        self._calls = calls
        self._scheduler = tasks.scheduler
        self._waits: set[Cell] = set()
        self.held: dict[Runnable, None] = {}
        #: What the threads have been found to wait for.
        self.needed: set[Cell] = set()

    def __bool__(self) -> bool:
        return bool(self._waits)

    def hold(self, wait: Cell) -> None:
        if not self._waits:
            self._scheduler.filters.append(self._holds)
        self._waits.add(wait)

    def release(self, wait: Cell) -> None:
        if wait in self._waits:
            self._waits.remove(wait)
            if not self._waits:
                self._scheduler.filters.remove(self._holds)
                self.needed.clear()
                self._requeue(list(self.held))

    def release_needed(self) -> bool:
        """Queue the held work that a thread waits for, and say whether there was any."""
        self._tasks.link_tasks()
        awaited = self._threads.callers.copy().values()
        self.needed |= stall.reached_from(awaited, self._needs_of)
        return self._requeue([work for work in self.held if self._may_run(work)])

    def _needs_of(self, cell: Cell) -> list[Cell]:
        if isinstance(cell, Call):
            return self._calls.possible_holders(cell)
        return self._tasks.helpers_of(cell) if isinstance(cell, FutureCell) else []

    def _may_run(self, work: Runnable) -> bool:
        if isinstance(work, Job):
            is_ours = work.jobs is self._tasks.jobs and not work.context.get(IN_MONITOR)
            return work in self.needed or not is_ours
        if isinstance(work, LoopCallback) and work.tasks is self._tasks:
            task = self._tasks.running.get(work.owner)
            return task in self.needed if task else work.is_plumbing()
        return True

    def _holds(self, work: Runnable) -> bool:
        if self._may_run(work):
            return False
        self.held[work] = None
        return True

    def _requeue(self, works: list[Runnable]) -> bool:
        for work in works:
            del self.held[work]
        self._scheduler.requeue(works)
        return bool(works)
