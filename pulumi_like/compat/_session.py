"""The run behind tests that are written for the official package's mocks.

Such tests declare resources from ordinary code: at import time, in fixtures, on their own event
loop. So this run has no beginning or end. Its loop turns, on the caller's thread, only while the
caller waits for something, and a failure is handed to one test instead of ending the run.
"""

from __future__ import annotations

import asyncio
import contextvars
import logging
import time
from typing import Any

from pulumi_like._runtime.cell import Callback, Cell, Result
from pulumi_like._runtime.connection import Connection
from pulumi_like._runtime.current import RUN
from pulumi_like._runtime.errors import AlreadyReported
from pulumi_like._runtime.job import Job, Steps
from pulumi_like._runtime.run import Run
from pulumi_like._runtime.secrets import Secrets
from pulumi_like._runtime.settings import Settings
from pulumi_like._runtime.site import NOWHERE
from pulumi_like.compat._turns import PATIENCE_SECONDS, BorrowedFutures, OnDemand

_log = logging.getLogger("pulumi_like")


class Session(Run):
    scheduler: OnDemand

    def __init__(self, settings: Settings, connection: Connection) -> None:
        #: What has gone wrong since a test last asked.
        self._failures: list[BaseException] = []
        super().__init__(OnDemand(), settings, connection)
        self.background = BorrowedFutures(self, self.scheduler)

    def forget(self) -> None:
        """Drop all that earlier tests declared. The Outputs that they hold keep their values."""
        self.scheduler.catch_up()
        self.report_unclaimed()
        for error in dict.fromkeys(self._failures):
            _log.error("A failure under the previous mocks reached no test", exc_info=error)
        for state in (self._parts, self.nodes, self.unclaimed, self._origins, self._said):
            state.clear()
        self._failures.clear()
        self.background._awaited.clear()
        self.secrets = Secrets()

    def finish(self, steps: Steps[Any]) -> None:
        """Run a test and all that it starts, and raise the first exception that nobody caught."""
        context = contextvars.copy_context()
        context.run(RUN.set, self)
        job = context.run(Job, self, steps, "the test", NOWHERE).start()
        if self.scheduler.is_inside():
            self.block(job)
        else:
            self.drain(job)

    def drain(self, test: Cell | None = None) -> None:
        """Run until nothing is left, then raise the test's exception or else the earliest."""
        __tracebackhide__ = True
        self.scheduler.drive(self.watch.settled())
        failures, self._failures = self._failures, []
        own = test.error if test else None
        if own is not None and not isinstance(own, AlreadyReported):
            raise own
        if failures:
            raise failures[0]

    def block(self, cell: Cell) -> Result:
        if self.scheduler.is_inside():
            return super().block(cell)

        async def until_done() -> None:
            cell.add_waiter(Callback(self.watch.release))
            await self.watch.settled()

        if not cell.done:
            self.scheduler.drive(until_done())
        if self._failures and (not cell.done or isinstance(cell.error, AlreadyReported)):
            raise self._failures.pop(0)
        self._failures = [error for error in self._failures if error is not cell.error]
        return super().block(cell) if cell.done else self._receive(cell)

    async def wait(self, cell: Cell) -> Result:
        if self.scheduler.is_inside():
            return await super().wait(cell)
        cell.add_waiter(Callback(lambda: None))  # starts a job that nobody has needed so far
        deadline = time.monotonic() + PATIENCE_SECONDS
        self.scheduler.catch_up()
        hopeful = True
        while hopeful and not cell.done:
            hopeful = len(asyncio.all_tasks()) > 1 and time.monotonic() < deadline
            await asyncio.sleep(0.001)
            self.scheduler.catch_up()
        return self.block(cell)

    def fail(self, error: BaseException, *args: Any, **kwargs: Any) -> None:
        self._failures.append(error)
        if isinstance(error, KeyboardInterrupt):
            self.watch.release()

    def halt(self) -> None:
        """Give up on the work that is stuck, and stay available to the next test."""
        self.pending.clear()
        self.background.cancel()
        self.callbacks.abandon()
        self.watch.release()
