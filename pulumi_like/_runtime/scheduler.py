"""One asyncio loop that is never re-entered, with user code in greenlets.

User code is synchronous, yet when it blocks everything else must go on. So it runs in a greenlet:
to block is to switch back to the loop, which resumes the greenlet later. One worker greenlet runs
queued work until some of it blocks; only then is another started.
"""

from __future__ import annotations

import asyncio
import contextvars
import types
from collections import deque
from collections.abc import Callable, Coroutine, Generator
from threading import get_ident
from typing import Any, Protocol, TypeVar

from greenlet import getcurrent, greenlet

from pulumi_like._runtime.cell import Callback, Cell
from pulumi_like._runtime.coverage_support import keep_coverage_in_step
from pulumi_like._runtime.current import RUN
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._runtime.loop import IdleHook, Loop

T = TypeVar("T")

# Queued work gives way to the loop this often, so that requests leave while more are prepared.
_STEPS_PER_TURN = 128
_LONGEST_SLEEP = 1.0
_CLEANUP_SECONDS = 1.0


class Runnable(Protocol):
    def step(self) -> None: ...


class _Function:
    __slots__ = ("step",)

    def __init__(self, function: Callable[[], None]) -> None:
        self.step = function


class Worker(greenlet):
    """Runs queued work."""

    #: The cell of the work it is running, which waits on whatever the work blocks on.
    job: Cell | None = None


class _Stepper(greenlet):
    """Runs one step of a user's coroutine."""


class Scheduler:
    """Runs the work of any number of runs, one piece at a time, on the thread that drives it."""

    def __init__(self) -> None:
        self.idle_hooks: list[IdleHook] = []
        self.loop = Loop(self._on_idle)
        self.loop.set_task_factory(self._create_task)
        self.loop.set_exception_handler(_on_loop_error)
        self.thread: int | None = None
        self._ready: deque[Runnable] = deque()
        self._resumable: deque[Worker] = deque()
        self._spare: Worker | None = None
        self._scheduled = False
        self._budget = 0

    def drive(self, main: Coroutine[Any, Any, T]) -> T:
        """Run the loop on this thread until `main`, which is not user code, has finished."""
        keep_coverage_in_step()
        self.thread = get_ident()
        task = contextvars.Context().run(self.loop.create_task, main)
        return contextvars.Context().run(self.loop.run_until_complete, task)  # type: ignore[no-any-return]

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

    def has_work(self) -> bool:
        """Whether work is queued."""
        return self._scheduled

    def enqueue(self, work: Runnable) -> None:
        """Queue work from the scheduler's thread."""
        self._ready.append(work)
        if not self._scheduled:
            self._schedule()

    def submit(self, work: Runnable) -> None:
        """Queue work from any thread."""
        self._ready.append(work)
        if get_ident() != self.thread:
            if not self.loop.is_closed():
                self.loop.call_soon_threadsafe(self._schedule, context=contextvars.Context())
        elif not self._scheduled:
            self._schedule()

    def call(self, function: Callable[[], None]) -> None:
        """Call a function on the scheduler's thread: now, if this is that thread."""
        if get_ident() == self.thread:
            function()
        else:
            self.submit(_Function(function))

    def park(self, cell: Cell, parked: dict[Worker, None]) -> None:
        """Suspend the calling user code until `cell` settles. Meanwhile it is in `parked`."""
        here = getcurrent()
        if isinstance(here, _Stepper):
            here.parent.switch(cell)  # type: ignore[union-attr]
        elif isinstance(here, Worker):
            cell.add_waiter(Callback(lambda: self.resume(here, parked)))
            parked[here] = None
            if here.job is not None:
                here.job.waiting_on = cell
            here.parent.switch()  # type: ignore[union-attr]
        else:
            raise ProgramError(
                "a callback of the event loop cannot wait for the engine; "
                "make it a coroutine and start it with asyncio.ensure_future()"
            )

    def resume(self, worker: Worker, parked: dict[Worker, None]) -> None:
        """Queue a worker to go on, if it is still parked."""
        if parked.pop(worker, True) is None:
            self._resumable.append(worker)
            self._schedule()

    def _schedule(self) -> None:
        if not self._scheduled:
            self._scheduled = True
            self.loop.call_soon(self._drain, context=contextvars.Context())

    def _drain(self) -> None:
        self._budget = _STEPS_PER_TURN
        try:
            while self._budget > 0 and (self._resumable or self._ready):
                if self._resumable:
                    self._budget -= 1
                    worker = self._resumable.popleft()
                else:
                    worker, self._spare = self._spare or Worker(self._work), None
                worker.switch()
        finally:
            self._scheduled = False
            if self._resumable or self._ready:
                self._schedule()

    def _work(self) -> None:
        here: Any = getcurrent()
        ready = self._ready
        while True:
            while ready and self._budget > 0:
                self._budget -= 1
                work = ready.popleft()
                here.job = work if isinstance(work, Cell) else None
                work.step()
            here.job = None
            if self._spare is not None:
                return
            self._spare = here
            here.parent.switch()

    def _on_idle(self) -> float:
        patience = _LONGEST_SLEEP
        for hook in tuple(self.idle_hooks):
            patience = min(patience, hook())
        return patience

    def _create_task(self, loop: Any, coroutine: Any, **options: Any) -> asyncio.Task[Any]:
        run = RUN.get()
        if run is None:
            return asyncio.Task(coroutine, loop=loop, **options)
        task = asyncio.Task(run.background.guard(_in_greenlets(coroutine)), loop=loop, **options)
        run.background.adopt(task, coroutine)
        return task


@types.coroutine
def _in_greenlets(coroutine: Coroutine[Any, Any, T]) -> Generator[Any, Any, T]:
    """Step a coroutine inside greenlets, so that it can block as well as await."""
    advance: Callable[[Any], Any] = coroutine.send
    argument: Any = None
    while True:
        stepper = _Stepper(advance)
        stepper.gr_context = getcurrent().gr_context
        try:
            yielded = stepper.switch(argument)
            while not stepper.dead:
                try:
                    yield from future_of(yielded, asyncio.get_running_loop())
                except BaseException as error:
                    yielded = stepper.throw(error)
                else:
                    yielded = stepper.switch()
        except StopIteration as finished:
            return finished.value  # type: ignore[no-any-return]
        try:
            advance, argument = coroutine.send, (yield yielded)
        except BaseException as error:
            advance, argument = coroutine.throw, error


def future_of(cell: Cell, loop: asyncio.AbstractEventLoop) -> asyncio.Future[None]:
    """A future of the scheduler's own loop that completes when `cell` settles, however it does."""
    future = loop.create_future()
    cell.add_waiter(Callback(lambda: None if future.done() else future.set_result(None)))
    return future


def _on_loop_error(loop: asyncio.AbstractEventLoop, details: dict[str, Any]) -> None:
    """An exception in a user's loop callback fails the run: it may have cut declarations short."""
    context = getattr(details.get("handle"), "_context", None)
    run = context.get(RUN) if context else None
    error = details.get("exception")
    if run is not None and error is not None:
        run.fail(error, "in a callback of the event loop")
    elif "future" not in details and "task" not in details:  # those are `Background`'s to report
        loop.default_exception_handler(details)
