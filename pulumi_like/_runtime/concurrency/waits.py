"""User code that waits: for the engine, or in the standard library.

While code waits for the engine, everything else runs. While it waits in the standard library
nothing does, as on the official SDK, so that it can go on to fill what it has passed. A thread
that needs an answer from the engine meanwhile gets it in one of two ways:

- It takes the steps of its call itself, and sends the request on a blocking channel (`perform`).
- For anything that is still pending it needs the loop. `Thread.join` and `Condition.wait`, in which
  events, queues, semaphores and futures all end, then let just that run (`carry_out`).
"""

from __future__ import annotations

import asyncio
import sys
import time
from contextvars import Context
from threading import get_ident
from typing import Protocol

from pulumi_like._runtime.concurrency import stall
from pulumi_like._runtime.concurrency.futures import Futures
from pulumi_like._runtime.concurrency.holding import Pause
from pulumi_like._runtime.concurrency.outsiders import Outsiders
from pulumi_like._runtime.concurrency.suspensions import Suspensions
from pulumi_like._runtime.concurrency.threads import Threads, Wait
from pulumi_like._runtime.connection import IN_MONITOR
from pulumi_like._runtime.core.cell import NOTHING, Cell, Result
from pulumi_like._runtime.core.job import Job, Steps
from pulumi_like._runtime.core.scheduler import future_of
from pulumi_like._runtime.core.tasks import FutureCell, Tasks
from pulumi_like._runtime.errors import ProgramError, RunEnded, StallError
from pulumi_like._runtime.site import Site, caller

ADVICE = (
    "Applies, tasks and transforms do not run while code waits for an event, a queue or a thread. "
    "Use the value inside .apply(), or write `await output.future()`."
)
_CANNOT_SUSPEND = (
    "a greenlet, or a callback of a socket or a signal, cannot wait for an Output or a resource; "
    "make it a coroutine and start it with asyncio.ensure_future()"
)


class Driver(Protocol):
    """Runs a loop that is at rest while nobody waits for it, as those of mocks and packs are."""

    def is_at_rest(self) -> bool: ...

    def drive_until(self, cell: Cell) -> None: ...

    async def take_turns_until(self, cell: Cell) -> None:
        """Before `drive_until`, for a caller that has a loop of its own."""


class Waits:
    def __init__(
        self, tasks: Tasks, threads: Threads, suspensions: Suspensions, futures: Futures
    ) -> None:
        self._tasks = tasks
        self._threads = threads
        self._suspensions = suspensions
        self._futures = futures
        self._jobs, self._scheduler, self._report = tasks.jobs, tasks.scheduler, tasks.report
        self.driver: Driver | None = None
        tasks.block = self.block
        self._outsiders = Outsiders()

    # For the engine

    def block(self, cell: Cell) -> Result:
        """Wait for a cell without holding anything else up, from any thread."""
        if self.driver and self.driver.is_at_rest():
            self.driver.drive_until(cell)
        elif not cell.done and not self._report.halted:
            if get_ident() != self._scheduler.thread:
                self._threads.block(cell)
            elif self._suspensions.can_suspend():
                self._suspensions.block(cell)
            else:
                self._report.fail(error := ProgramError(_CANNOT_SUSPEND), site=caller())
                raise error
        return self._receive(cell)

    async def wait(self, cell: Cell) -> Result:
        """`block`, for a coroutine on any loop."""
        loop = asyncio.get_running_loop()
        if self.driver and self.driver.is_at_rest():
            await self.driver.take_turns_until(cell)
            return self.block(cell)
        if cell.done or self._report.halted:
            pass
        elif loop is self._scheduler.loop:
            task = self._tasks.current_cell() or Cell()
            task.waiting_on = cell
            try:
                await future_of(cell, loop)
            finally:
                task.waiting_on = None
        else:
            await self._threads.wait(cell)
        return self._receive(cell)

    def _receive(self, cell: Cell) -> Result:
        """The result of a cell that has been waited for."""
        if not cell.done:
            raise self._report.ended()
        if cell.error is not None:
            self._jobs.unclaimed.pop(cell, None)
            raise cell.error
        return cell.result

    def perform(self, steps: Steps[Result | None], label: str, site: Site) -> Result:
        """Take steps to their end: as a job, or else on the calling thread if that is another."""
        if not self._scheduler.runs_elsewhere():
            return self.block(Job(self._jobs, steps, label, site).start())
        self._threads.hand_over()
        try:
            cell = next(steps)
            while True:
                try:
                    result = self.block(cell)
                except Exception as error:
                    cell = steps.throw(error)
                else:
                    cell = steps.send(result)
        except StopIteration as finished:
            return finished.value or NOTHING

    async def perform_async(self, steps: Steps[Result | None], label: str, site: Site) -> Result:
        """`perform`, for a coroutine on any loop."""
        if not self._scheduler.runs_elsewhere():
            return await self.wait(Job(self._jobs, steps, label, site).start())
        if IN_MONITOR.get():  # The loop is there for this one call.
            return self.perform(steps, label, site)
        self._threads.hand_over()
        return await asyncio.to_thread(self.perform, steps, label, site)

    # In the standard library

    def carry_out(self, wait: Wait) -> None:
        """On the scheduler's thread: return when the wait is over, or its timeout has run out."""
        threads = self._threads
        deadline = None if wait.timeout is None else time.monotonic() + wait.timeout
        is_cleaning_up = sys.exc_info()[1] is not None
        threads.listeners.append(wait)
        try:
            while not wait.over:
                remaining = None if deadline is None else deadline - time.monotonic()
                if remaining is not None and remaining <= 0:
                    return
                if self._report.stopping and not is_cleaning_up:
                    raise RunEnded
                if threads.callers and not self._report.halted and self._suspensions.can_suspend():
                    self._serve_threads(wait, remaining)
                elif remaining is None and self._never_ends(wait):
                    self._refuse(wait)
                else:
                    wait.sleep(remaining)
        finally:
            threads.listeners.remove(wait)
            self._suspensions.holder.release(wait)

    def _serve_threads(self, wait: Wait, seconds: float | None) -> None:
        """Let the loop do what other threads need, until the next ring."""
        scheduler, pause = self._scheduler, Pause()
        pause.waiting_on = wait

        def resume() -> None:
            if not pause.done:
                pause.settle(NOTHING)

        self._suspensions.holder.hold(wait)
        wait.on_ring = lambda: scheduler.post(resume)
        timer = seconds and scheduler.loop.call_later(seconds, resume, context=Context())
        try:
            if self._threads.callers and not wait.over:
                self._suspensions.block(pause)
        finally:
            wait.on_ring = None
            if timer:
                timer.cancel()

    def _never_ends(self, wait: Wait) -> bool:
        threads = self._threads
        if threads.any_running(daemons=True) or threads.callers or threads.awaits_a_future():
            return False
        threads.link()
        return not (self.may_end_unseen([wait, *threads.unfinished()]) or wait.over)

    def may_end_unseen(self, waiting: list[Cell]) -> bool:
        """Whether something that the run cannot see at work may complete one of these."""
        ends = stall.ends_of(waiting)
        waits = [end for end in ends if isinstance(end, Wait)]
        for wait in waits:
            # A library may have threads that Python does not know of.
            native = not (self._threads.pooled if wait.for_a_future else wait.is_the_users)
            if native or wait.joins or wait.over or wait.timeout is not None:
                return True
        if waits and self._outsiders.have_a_thread():
            return True
        awaits = waits or any(isinstance(end, FutureCell) for end in ends)
        return bool(awaits) and self._outsiders.handle_a_signal()

    def _refuse(self, wait: Wait) -> None:
        self._futures.report_failures()  # An exception that nobody saw is the likelier cause.
        if self._report.problems:
            raise RunEnded
        chain = f"\n{stall.render(stall.named(stall.chain_from(wait)))}" if wait.waiting_on else ""
        message = f"this wait can never end, since no other thread can go on.{chain}\n{ADVICE}"
        self._report.fail(error := StallError(message), site=wait.site)
        raise error
