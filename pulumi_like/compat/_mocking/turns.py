"""Sharing a test's thread between the scheduler's loop and the test's own event loops."""

from __future__ import annotations

import asyncio
import threading
import time
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

from pulumi_like._runtime.core.cell import Cell
from pulumi_like._runtime.core.scheduler import Runnable, Scheduler
from pulumi_like._runtime.core.tasks import Tasks
from pulumi_like._sdk.running.context import RUN
from pulumi_like._transport.own_loop import running_loop_hidden

T = TypeVar("T")

# How long a test's own loop gets to supply an input before that counts as a stall.
PATIENCE_SECONDS = 10.0
# How long the test's loop runs between two bursts of the scheduler's.
TURN_SECONDS = 0.001


class OnDemand(Scheduler):
    """A scheduler whose loop runs only in short bursts, when a test needs a result."""

    def __init__(self) -> None:
        super().__init__()
        self.thread = threading.get_ident()
        #: The test's own loop, while it is blocked because this scheduler is running.
        self.held_up: asyncio.AbstractEventLoop | None = None
        #: The test's own loop, as it was when mocks were last set.
        self.tests_loop: asyncio.AbstractEventLoop | None = None
        #: Gives the tasks and futures that the run is still to hear from.
        self.unsettled: Callable[[], set[Cell]] = set
        self._reminder: asyncio.Task[None] | None = None
        self._turn = threading.Lock()
        self._idle: asyncio.Future[None] | None = None
        self._reminded: asyncio.AbstractEventLoop | None = None

    def is_inside(self) -> bool:
        """Whether the caller is code that this scheduler is running."""
        own = self.thread == threading.get_ident() or RUN.get() is not None
        return own and self.loop.is_running()

    def drive(self, main: Coroutine[Any, Any, T]) -> T:
        with self._turn, running_loop_hidden() as self.held_up:
            if self.thread != threading.get_ident():
                self._spare = None  # a greenlet cannot change threads
            return super().drive(main)

    def catch_up(self) -> None:
        """Do all that can be done without waiting."""

        async def until_idle() -> None:
            self._idle = self.loop.create_future()
            await self._idle

        self._reminded = None
        if not self.is_inside():
            self.drive(until_idle())

    def submit(self, work: Runnable) -> None:
        # A test expects its resources to be registered whenever its own loop runs.
        if not self.loop.is_running():
            running = asyncio._get_running_loop()
            outer = running or self.tests_loop
            if outer and outer is not self._reminded and not outer.is_closed():
                self._reminded, self._reminder = outer, None
                if not running:
                    outer.call_soon(self._start_keeping_up, self.unsettled())
            # A task each time, since tests wait by gathering the tasks that some lines have added.
            if running and self._reminder:
                running.create_task(asyncio.wait([self._reminder]))
            elif running:
                self._reminder = running.create_task(self._keep_up(self.unsettled()))
        super().submit(work)

    async def _keep_up(self, earlier: set[Cell]) -> None:
        """Take turns with the test's loop until the work that was submitted has ended.

        The `earlier` work is left out: it may be what another test left behind, and never end.
        """
        self.catch_up()
        while self.unsettled() - earlier:
            await asyncio.sleep(TURN_SECONDS)
            self.catch_up()

    def _start_keeping_up(self, earlier: set[Cell]) -> None:
        # No task unless one is needed, since the test's loop may stop before it has run.
        self.catch_up()
        if self.unsettled() - earlier:
            self._reminder = asyncio.create_task(self._keep_up(earlier))

    def _on_idle(self) -> float:
        if self._idle is None:
            return super()._on_idle()
        if self.loop.selector.busy or self.has_work():  # a busy loop asks now and then too
            return 0
        idle, self._idle = self._idle, None
        idle.set_result(None)
        return 0


class BorrowedLoops:
    """Runs a test's own event loop while the run waits for one of that loop's futures."""

    def __init__(self, tasks: Tasks, scheduler: OnDemand) -> None:
        self._tasks = tasks
        self._scheduler = scheduler
        self._deadlines: dict[Cell, float] = {}
        scheduler.unsettled = self._unsettled

    def _unsettled(self) -> set[Cell]:
        awaited = [cell for _, cell in tuple(self._tasks.awaited.values()) if not cell.done]
        return {*self._tasks.running.values(), *awaited}

    def turn(self) -> bool:
        """Give each such loop a turn, or give up on it. Returns whether any had one."""
        foreign, now, turned = self._tasks.foreign, time.monotonic(), False
        self._deadlines = {c: self._deadlines.get(c, now + PATIENCE_SECONDS) for c in foreign}
        for cell, future in [(cell, cell.future) for cell in foreign if cell.future is not None]:
            loop = future.get_loop()
            if loop is self._scheduler.held_up or loop.is_closed() or now > self._deadlines[cell]:
                foreign.discard(cell)
            elif not loop.is_running():
                with running_loop_hidden():
                    loop.run_until_complete(asyncio.wait([future], timeout=0.002))
                turned = True
        if turned:
            self._scheduler.wake()  # to look again at once
        return turned
