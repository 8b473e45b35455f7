"""The tasks, timers and sockets that user code leaves on the loop.

A run may not end while one of them can still declare a resource, and is not stalled while one of
them can still wake somebody.
"""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Iterator
from typing import TYPE_CHECKING, Any

from pulumi_like._runtime.cell import Cell
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._runtime.site import LIBRARY, NOWHERE, STANDARD, USERS, Site, caller, owner_of

if TYPE_CHECKING:
    from pulumi_like._runtime.run import Run


class FutureCell(Cell):
    """The result of a user's task or future."""

    __slots__ = ("coroutine", "site")

    def __init__(self, coroutine: Any, site: Site) -> None:
        super().__init__()
        self.coroutine = coroutine
        self.site = site

    def describe(self) -> tuple[str, Site]:
        name = getattr(self.coroutine, "__qualname__", None)
        awaiting = [site for site in self._suspended_at() if owner_of(site[0]) == USERS]
        return f"the task {name}()" if name else "a future", (awaiting or [self.site])[-1]

    def awaits_a_library(self) -> bool:
        """Whether it sleeps in a library, which may be woken in ways that the loop cannot see."""
        owners = [owner_of(filename) for filename, _ in self._suspended_at()]
        return [owner for owner in owners if owner != STANDARD][-1:] == [LIBRARY]

    def _suspended_at(self) -> Iterator[Site]:
        link = self.coroutine
        while frame := getattr(link, "cr_frame", None) or getattr(link, "gi_frame", None):
            yield frame.f_code.co_filename, frame.f_lineno
            link = getattr(link, "cr_await", None) or getattr(link, "gi_yieldfrom", None)

    def complete(self, future: asyncio.Future[Any]) -> None:
        if future.cancelled():
            self.fail(ProgramError(f"{self.describe()[0]} was cancelled before it gave a value"))
        elif (error := future.exception()) is not None:
            self.fail(error)
        else:
            self.settle((future.result(), True, False, ()))


class Background:
    def __init__(self, run: Run) -> None:
        self._run = run
        self.tasks: dict[asyncio.Future[Any], FutureCell] = {}
        self.timers: dict[int, tuple[asyncio.TimerHandle, Site]] = {}
        self.descriptors: set[int] = set()
        self._ended: list[tuple[asyncio.Future[Any], FutureCell]] = []
        # A coroutine can be awaited only once, but the same one may be passed to many resources.
        self._awaited: dict[int, tuple[object, FutureCell]] = {}

    async def guard(self, body: Awaitable[Any]) -> Any:
        """Keep an exit inside a task from tearing the loop down unnoticed."""
        try:
            return await body
        except (SystemExit, KeyboardInterrupt) as error:
            self._run.fail(error, "in a task")
            raise asyncio.CancelledError from None

    def adopt(self, task: asyncio.Future[Any], coroutine: Any) -> None:
        self.tasks[task] = FutureCell(coroutine, caller())
        task.add_done_callback(self._task_ended)

    def _task_ended(self, task: asyncio.Future[Any]) -> None:
        cell = self.tasks.pop(task)
        self._run.progress += 1
        if task.cancelled():
            if cell.coroutine is not None:
                cell.coroutine.close()  # it may never have started, which Python would warn about
        elif _unretrieved(task):
            self._ended.append((task, cell))

    def cell_of(self, awaitable: Awaitable[Any]) -> Cell:
        """The cell of an awaitable's result. Call it on the scheduler's thread."""
        if seen := self._awaited.get(id(awaitable)):
            return seen[1]
        scheduler = self._run.scheduler
        if isinstance(awaitable, asyncio.Future) and awaitable.get_loop() is not scheduler.loop:
            future: asyncio.Future[Any] = awaitable
            cell = FutureCell(None, NOWHERE)

            def relay(_: object) -> None:
                scheduler.call(lambda: cell.complete(future))

            if future.done():
                relay(future)
            else:
                future.get_loop().call_soon_threadsafe(future.add_done_callback, relay)
        else:
            future = asyncio.ensure_future(awaitable, loop=scheduler.loop)
            cell = self.tasks.get(future) or FutureCell(None, NOWHERE)
            future.add_done_callback(lambda done: None if cell.done else cell.complete(done))
        self._awaited[id(awaitable)] = awaitable, cell
        return cell

    def current_cell(self) -> Cell | None:
        """The cell of the task that is running, if one is."""
        task = asyncio.current_task(self._run.scheduler.loop)
        return self.tasks.get(task) if task else None

    def may_wake(self) -> bool:
        """Whether something outside the run's own graph of cells can still happen."""
        self.descriptors.intersection_update(self._run.scheduler.loop.selector.get_map())
        return bool(
            self.descriptors
            or self._live_timers()
            or any(cell.awaits_a_library() for cell in self.tasks.values())
        )

    def unfinished(self) -> list[tuple[str, Site]]:
        """What could still declare a resource."""
        timers = [("a timer", site) for site in self._live_timers() if site is not NOWHERE]
        # A future without a coroutine is a call in an executor, which counts as a thread.
        return [cell.describe() for cell in self.tasks.values() if cell.coroutine] + timers

    def _live_timers(self) -> list[Site]:
        for key in [key for key, (handle, _) in self.timers.items() if handle.cancelled()]:
            del self.timers[key]
        return [site for _, site in self.timers.values()]

    def report_failures(self) -> None:
        """Fail the run for each task that raised while nobody was awaiting it."""
        ended, self._ended = self._ended, []
        for task, cell in ended:
            if _unretrieved(task) and (error := task.exception()):
                self._run.fail(error, f"in {cell.describe()[0]}", cell.site)

    def cancel(self) -> list[asyncio.Future[Any]]:
        for handle, _ in self.timers.values():
            handle.cancel()
        return [task for task in self.tasks if task.cancel()]


def _unretrieved(task: asyncio.Future[Any]) -> bool:
    # asyncio's own flag for "exception was never retrieved"; reading the exception would clear it.
    return task._log_traceback
