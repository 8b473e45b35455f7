"""One asyncio loop that is never re-entered, with user code in greenlets.

User code is synchronous, yet while it waits for the engine everything else must go on. The official
SDK runs its loop again from inside the waiting call, which overflows the stack after a few hundred
such calls. Here user code runs in a greenlet instead: to wait is to switch back to the loop, which
resumes the greenlet later.

All user code goes through one queue, in order: the program, applies, transforms, and the steps of
its asyncio tasks. One worker greenlet runs queued work until some of it is suspended; only then is
another worker started. The scheduler only provides the switching. `suspensions.py` decides who goes
on, and what may run meanwhile.
"""

from __future__ import annotations

import asyncio
import contextlib
import contextvars
from collections import deque
from collections.abc import Callable, Coroutine
from threading import get_ident
from types import SimpleNamespace
from typing import Any, Protocol, TypeVar

from greenlet import getcurrent, greenlet

from pulumi_like._runtime.core.cell import NOTHING, Callback, Cell
from pulumi_like._runtime.core.coverage_support import keep_coverage_in_step
from pulumi_like._runtime.core.loop import IdleHook, Loop

T = TypeVar("T")

# Queued work gives way to the loop this often, so that requests leave while more are prepared.
_STEPS_PER_TURN = 128
_LONGEST_SLEEP = 1.0
_CLEANUP_SECONDS = 1.0


class Runnable(Protocol):
    def step(self) -> None: ...


class WorkerGreenlet(greenlet):
    """Runs queued work."""

    #: What it is running now.
    work: Runnable | None = None


class Scheduler:
    """Runs the work of any number of runs, one piece at a time, on the thread that drives it."""

    def __init__(self) -> None:
        self.idle_hooks: list[IdleHook] = []
        #: Each sees work that is about to run, and returns True if it has put that work aside.
        self.filters: list[Callable[[Runnable], bool]] = []
        self.loop = Loop(self, self._on_idle)
        self.thread: int | None = None
        self.ready: deque[Runnable] = deque()
        #: The workers that have been told to go on and have yet to.
        self.resumable: deque[WorkerGreenlet] = deque()
        self._spare: WorkerGreenlet | None = None
        self._scheduled = False
        self._woken = False
        self._budget = 0

    def drive(self, main: Coroutine[Any, Any, T]) -> T:
        """Run the loop on this thread until `main`, which is not user code, has finished."""
        keep_coverage_in_step()
        self.thread = get_ident()
        task = contextvars.Context().run(self.loop.create_task, main)
        result: T = contextvars.Context().run(self.loop.run_until_complete, task)
        return result

    def close(self) -> None:
        """Cancel the tasks that remain, give them a moment to clean up, and close the loop."""
        if tasks := asyncio.all_tasks(self.loop):
            for task in tasks:
                task.cancel()
            self.drive(asyncio.wait(tasks, timeout=_CLEANUP_SECONDS))
        if self._spare is not None:
            self._spare.throw()
            self._spare = None
        self.loop.close()

    def runs_elsewhere(self) -> bool:
        """Whether another thread than the caller's is driving the loop."""
        return get_ident() != self.thread and self.loop.is_running()

    def has_work(self) -> bool:
        """Whether work is queued."""
        return self._scheduled

    def enqueue(self, work: Runnable) -> None:
        """Queue work from the scheduler's thread."""
        self.ready.append(work)
        if not self._scheduled:
            self._schedule()

    def submit(self, work: Runnable) -> None:
        """Queue work from any thread."""
        self.ready.append(work)
        if get_ident() != self.thread:
            self.wake()
        elif not self._scheduled:
            self._schedule()

    def wake(self) -> None:
        """From any thread: have the loop look at the queue, and then call the idle hooks."""
        if not self._woken:
            self._woken = True
            with contextlib.suppress(RuntimeError):  # the loop has closed
                self.loop.call_soon_threadsafe(self._on_wake, context=contextvars.Context())

    def _on_wake(self) -> None:
        self._woken = False
        self._schedule()

    def call(self, function: Callable[[], None]) -> None:
        """Call a function on the scheduler's thread: now, if this is that thread."""
        if get_ident() == self.thread:
            function()
        else:
            self.post(function)

    def post(self, function: Callable[[], None]) -> None:
        """Queue a function, from any thread."""
        self.submit(SimpleNamespace(step=function))

    def call_next(self, function: Callable[[], None]) -> None:
        """Call a function as soon as the running work ends or is suspended, ahead of the queue."""
        self.requeue([SimpleNamespace(step=function)])

    def requeue(self, works: list[Runnable]) -> None:
        """Put work at the front of the queue, in the given order."""
        if works:
            self.ready.extendleft(reversed(works))
            self._schedule()

    def suspend(self, worker: WorkerGreenlet) -> None:
        """Leave `worker`, which is the caller, until `resume`."""
        # asyncio allows one running task at a time, and a suspended one would count as running.
        task = asyncio.current_task(self.loop)
        if task is not None:
            asyncio._leave_task(self.loop, task)
        try:
            worker.parent.switch()  # type: ignore[union-attr]
        finally:
            if task is not None and not self.loop.is_closed():
                asyncio._enter_task(self.loop, task)

    def resume(self, worker: WorkerGreenlet) -> None:
        """Let a suspended worker go on, ahead of the queue."""
        self.resumable.append(worker)
        self._schedule()

    def _schedule(self) -> None:
        if not self._scheduled:
            self._scheduled = True
            self.loop.call_soon(self._drain, context=contextvars.Context())

    def _drain(self) -> None:
        self._budget = _STEPS_PER_TURN
        try:
            while self._budget > 0 and (self.resumable or self.ready):
                if self.resumable:
                    self._budget -= 1
                    worker = self.resumable.popleft()
                else:
                    worker, self._spare = self._spare or WorkerGreenlet(self._work), None
                worker.switch()
        finally:
            self._scheduled = False
            if self.resumable or self.ready:
                self._schedule()

    def _work(self) -> None:
        here: Any = getcurrent()
        ready, resumable, filters = self.ready, self.resumable, self.filters
        while True:
            while ready and self._budget > 0 and not resumable:
                self._budget -= 1
                here.work = ready.popleft()
                if not (filters and any(holds(here.work) for holds in filters)):
                    here.work.step()
            here.work = None
            if self._spare is not None:
                return
            self._spare = here
            here.parent.switch()

    def _on_idle(self) -> float:
        patience = _LONGEST_SLEEP
        for hook in list(self.idle_hooks):
            patience = min(patience, hook())
        return patience


def future_of(cell: Cell, loop: asyncio.AbstractEventLoop) -> asyncio.Future[None]:
    """A future of the scheduler's own loop that completes when `cell` settles, however it does."""
    future = loop.create_future()
    cell.add_waiter(Callback(lambda: None if future.done() else future.set_result(None)))
    return future


def end_of(cell: Cell, scheduler: Scheduler) -> Cell:
    """A cell that settles with `cell`, but leaves its error to others."""
    end = Cell()
    end.waiting_on = cell
    cell.add_waiter(Callback(lambda: scheduler.call_next(lambda: end.settle(NOTHING))))
    return end
