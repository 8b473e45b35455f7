"""The tasks, timers and sockets that user code leaves on the loop.

A run may not end while one of them can still declare a resource, and is not stalled while one of
them can still wake somebody.
"""

from __future__ import annotations

import asyncio
import functools
import gc
import sys
import weakref
from collections.abc import Awaitable, Callable, Iterator
from contextvars import Context, ContextVar
from types import CodeType
from typing import Any

from pulumi_like._runtime.connection import users
from pulumi_like._runtime.core.cell import NOTHING, Cell, Result
from pulumi_like._runtime.core.job import Job, Jobs, Steps
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._runtime.problems import raised_at
from pulumi_like._runtime.site import LIBRARY, NOWHERE, STANDARD, USERS, Site, caller, owner_of


class FutureCell(Cell):
    """The result of a user's task or future."""

    __slots__ = ("coroutine", "creator", "future", "site")

    def __init__(self, coroutine: object, site: Site) -> None:
        super().__init__()
        self.coroutine = coroutine
        self.site = site
        #: While it is pending: the future itself, and the task that started it.
        self.future: asyncio.Future[Any] | None = None
        self.creator: Cell | None = None

    def describe(self) -> tuple[str, Site]:
        name = getattr(self.coroutine, "__qualname__", None)
        awaiting = [site for site in self._suspended_at() if owner_of(site[0]) == USERS]
        return f"the task {name}()" if name else "a future", (awaiting or [self.site])[-1]

    def awaits_a_library(self) -> bool:
        """Whether it sleeps in a library, which may be woken in ways that the loop cannot see."""
        owners = [owner_of(filename) for filename, _ in self._suspended_at()]
        return [owner for owner in owners if owner != STANDARD][-1:] == [LIBRARY]

    def has_ended(self) -> bool:
        return self.done or (self.coroutine is not None and not any(self._suspended_at()))

    def _suspended_at(self) -> Iterator[Site]:
        link = self.coroutine
        while frame := getattr(link, "cr_frame", None) or getattr(link, "gi_frame", None):
            yield frame.f_code.co_filename, frame.f_lineno
            link = getattr(link, "cr_await", None) or getattr(link, "gi_yieldfrom", None)

    def complete(self, future: asyncio.Future[Any]) -> None:
        self.future = None
        if future.cancelled():
            self.fail(ProgramError(f"{self.describe()[0]} was cancelled before it gave a value"))
        elif (error := future.exception()) is not None:
            self.fail(error)
        else:
            self.settle((future.result(), True, False, ()))


def _unless_unseen(name: str, reference: weakref.ref[Any], *args: object, **kwargs: object) -> Any:
    """Methods of a failed task that count as reading its error, even if nobody gets to see it."""
    task, code = reference(), sys._getframe(1).f_code
    if name == "cancel" and owner_of(code.co_filename) == USERS:
        return False
    if code in asyncio.tasks._wait.__code__.co_consts:  # type: ignore[attr-defined]
        return getattr(task, "_exception", None)
    return getattr(type(task), name)(task, *args, **kwargs)


TASKS: ContextVar[Tasks | None] = ContextVar("pulumi_like_tasks", default=None)
#: By the `id` of an exception: where to put it if a future that holds it is never read.
_ON_DROPPED: dict[int, list[BaseException]] = {}


def take_error(context: dict[str, Any], any_callback: bool) -> bool:
    """Fail a run for what a loop would only log, since it may have cut declarations short."""
    error = context.get("exception")
    if error is None:
        return False
    variables = getattr(context.get("handle"), "_context", None)
    if variables is not None and (tasks := users(TASKS, variables)):
        if not tasks.report.closed and (any_callback or raised_at(error)):
            tasks.report.fail(error, "in a callback of the event loop")
            return True
    elif "future" in context and id(error) in _ON_DROPPED:
        _ON_DROPPED[id(error)].append(error)
        return True
    elif (tasks := users(TASKS)) and tasks.report.sink is None and raised_at(error):
        # A future that was made by calling its class. Under mocks it may be an earlier test's.
        loop = context["future"].get_loop() if "future" in context else None
        is_the_runs = bool(loop) and getattr(loop, "scheduler", tasks.scheduler) is tasks.scheduler
        if is_the_runs:
            tasks.report.fail(error, "in a future")
        return is_the_runs
    return False


class Tasks:
    def __init__(self, jobs: Jobs) -> None:
        self.jobs = jobs
        self.scheduler = jobs.scheduler
        self.report = jobs.report
        jobs.context.run(TASKS.set, self)
        #: Waits for a cell in user code, as `run_until_complete` does there.
        self.block: Callable[[Cell], Result]
        self.running: dict[asyncio.Future[Any], FutureCell] = {}
        self.timers: dict[int, tuple[asyncio.TimerHandle, Site]] = {}
        self.descriptors: set[int] = set()
        #: The code of the coroutines that were dropped before they had started.
        self.never_awaited: list[CodeType] = []
        #: Exceptions of tasks that nobody has read, and that nobody can any more.
        self.dropped: list[BaseException] = []
        # What tasks have raised, by `id`, and the first to raise each. The tasks themselves are not
        # kept, so that asyncio tells when the program lets go of one unread.
        self._raised: dict[int, tuple[BaseException, FutureCell]] = {}
        #: The futures of other loops that are awaited, and what runs those loops if nobody does.
        self.foreign: set[FutureCell] = set()
        self.turn_other_loops: Callable[[], bool] = bool
        # A coroutine can be awaited only once, but the same one may be passed to many resources.
        self.awaited: dict[int, tuple[object, FutureCell]] = {}

    def adopt(self, task: asyncio.Future[Any], coroutine: object) -> None:
        """Wait for a task of the scheduler's loop."""
        if task in self.running:
            return
        cell = self.running[task] = FutureCell(coroutine, caller())
        cell.future, cell.creator = task, self.current_cell()
        # In the run, so that it keeps its place ahead of the callbacks that user code adds.
        task.add_done_callback(self._task_ended, context=self.jobs.context.copy())

    def _task_ended(self, task: asyncio.Future[Any]) -> None:
        cell = self.running.pop(task)
        cell.future = cell.creator = None
        self.jobs.progress += 1
        self._look_at(cell, task)

    def watch(self, future: asyncio.Future[Any]) -> None:
        """Mind only the error of a future, on any loop."""
        cell = FutureCell(future.get_coro() if isinstance(future, asyncio.Task) else None, caller())
        future.add_done_callback(functools.partial(self._look_at, cell), context=Context())

    def _look_at(self, cell: FutureCell, future: asyncio.Future[Any]) -> None:
        if (error := future._exception) is not None:  # `exception()` would count as reading it
            self.note_failure(error, cell)
            for name in ("exception", "cancel"):
                setattr(future, name, functools.partial(_unless_unseen, name, weakref.ref(future)))

    def note_failure(self, error: BaseException, cell: FutureCell) -> None:
        """From now on, a future that holds this error and is never read fails the run."""
        if not self.report.closed:
            self._raised.setdefault(id(error), (error, cell))
            _ON_DROPPED[id(error)] = self.dropped

    def cell_of(self, awaitable: Awaitable[object]) -> Cell:
        """The cell of an awaitable's result."""
        if seen := self.awaited.get(id(awaitable)):
            return seen[1]
        scheduler = self.scheduler
        if scheduler.runs_elsewhere():
            return Job(self.jobs, self._on_the_loop(awaitable), "", NOWHERE).start()
        if isinstance(awaitable, asyncio.Future) and awaitable.get_loop() is not scheduler.loop:
            future: asyncio.Future[Any] = awaitable
            cell = FutureCell(None, NOWHERE)

            def relay(_: object) -> None:
                scheduler.call(lambda: cell.complete(future))

            cell.future = future
            self.foreign.add(cell)
            if future.done():
                relay(future)
            else:
                future.get_loop().call_soon_threadsafe(future.add_done_callback, relay)
        else:
            future = asyncio.ensure_future(awaitable, loop=scheduler.loop)
            cell = self.running.get(future) or FutureCell(None, NOWHERE)
            cell.future = future
            future.add_done_callback(lambda done: None if cell.done else cell.complete(done))
        self.awaited[id(awaitable)] = awaitable, cell
        return cell

    def _on_the_loop(self, awaitable: Awaitable[object]) -> Steps[Result]:
        yield Cell(NOTHING)  # The first step may be taken on the thread.
        return (yield self.cell_of(awaitable))

    def helpers_of(self, cell: FutureCell) -> list[Cell]:
        """The tasks that a task or a future can be seen to need: those it started or gathers."""
        gathering = getattr(cell.future, "_fut_waiter", cell.future)
        gathered = getattr(gathering, "_children", ())
        return [c for task, c in self.running.items() if c.creator is cell or task in gathered]

    def current_cell(self) -> Cell | None:
        """The cell of the task that is running, if one is."""
        task = asyncio.current_task(self.scheduler.loop)
        return self.running.get(task) if task else None

    def link_tasks(self) -> None:
        """Have each task that awaits another point at it, for stall reports."""
        for task, cell in self.running.items():
            awaited = self.running.get(getattr(task, "_fut_waiter", task))
            if awaited is not None and awaited is not cell:
                cell.waiting_on = awaited
            elif isinstance(cell.waiting_on, FutureCell) and cell.waiting_on.has_ended():
                cell.waiting_on = None

    def may_wake(self) -> bool:
        """Whether something outside the run's own graph of cells can still happen."""
        self.descriptors.intersection_update(self.scheduler.loop.selector.get_map())
        self.foreign = {cell for cell in self.foreign if not cell.done}
        return bool(
            self.turn_other_loops()
            or self.descriptors
            or self.foreign
            or any(not handle.cancelled() for handle, _ in self.timers.values())
            or any(cell.awaits_a_library() for cell in self.running.values())
        )

    def unfinished(self) -> Iterator[tuple[str, Site]]:
        """What could still declare a resource."""
        yield from (cell.describe() for cell in self.running.values())
        for handle, site in self.timers.values():
            if site is not NOWHERE and not handle.cancelled():
                yield "a timer", site

    def unread(self) -> list[tuple[BaseException, FutureCell]]:
        """The tasks' exceptions that nobody has read so far, and the tasks that raised them."""
        if not self._raised:
            return []
        # `gather` and the like pass an exception on to a future of their own, which the loop never
        # hears of. Looking at every object is slow, but tasks seldom raise.
        futures = (each for each in gc.get_objects() if issubclass(type(each), asyncio.Future))
        errors = [each._exception for each in futures if getattr(each, "_log_traceback", False)]
        return [self._raised[id(e)] for e in errors + self.dropped if id(e) in self._raised]

    def report_failures(self, final: bool) -> None:
        """Fail the run for exceptions that nobody can read or, if `final`, that nobody has."""
        failures = self.unread() if final else []
        while self.dropped:
            error = self.dropped.pop(0)
            failures += [self._raised[id(error)]] if id(error) in self._raised else []
        for error, cell in failures:
            self.report.fail(error, f"in {cell.describe()[0]}", cell.site)
        if final:
            self._forget_failures()

    def _forget_failures(self) -> None:
        while self._raised:
            _ON_DROPPED.pop(self._raised.popitem()[0], None)

    def cancel(self) -> list[asyncio.Future[Any]]:
        self._forget_failures()
        for handle, _ in list(self.timers.values()):
            handle.cancel()
        return [task for task in self.running if task.cancel()]
