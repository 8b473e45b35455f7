"""The run behind tests that are written for the official package's mocks.

Such tests declare resources from ordinary code: at import time, in fixtures, on their own event
loop. So this run has no beginning or end. Its loop runs on the caller's thread, and only while the
caller waits for something. A failure is raised in one test instead of ending the run.

To pick that test, every job inherits `TEST`, a token for the test in which it began. A test fails
if a job with its token fails, or if it waits for an older job that fails. Any other failure is only
logged.
"""

from __future__ import annotations

import asyncio
import contextvars
import logging
import time
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from pulumi_like._protocol.masking import Secrets
from pulumi_like._runtime.context import RUN
from pulumi_like._runtime.core.cell import Callback, Cell, Result
from pulumi_like._runtime.core.job import Job, Steps
from pulumi_like._runtime.errors import AlreadyReported, StallError
from pulumi_like._runtime.run import Run
from pulumi_like._runtime.settings import Settings
from pulumi_like._runtime.site import NOWHERE
from pulumi_like._runtime.transport.base import Connection
from pulumi_like._sdk.resources.resource import plain_resource
from pulumi_like.compat._mocking.turns import (
    PATIENCE_SECONDS,
    TURN_SECONDS,
    BorrowedFutures,
    OnDemand,
)

if TYPE_CHECKING:
    from pulumi_like.compat._mocking.mocks import Route


T = TypeVar("T")

_log = logging.getLogger("pulumi_like")

#: None for code outside any test, such as a module's top level.
TEST: contextvars.ContextVar[object] = contextvars.ContextVar("pulumi_like_test", default=None)
#: The mocks that were set when a job began. They get the job's requests, however late.
MONITOR: contextvars.ContextVar[Route | None] = contextvars.ContextVar(
    "pulumi_like_monitor", default=None
)


class _Failure(NamedTuple):
    error: BaseException
    test: object


class _Pending(dict[Job, None]):
    """Tolerates a second removal: a job abandoned as stuck may still finish in a later test."""

    def __delitem__(self, job: Job) -> None:
        self.pop(job, None)


class SharedRun(Run):
    """The one run that all such tests of a process share."""

    scheduler: OnDemand

    def __init__(self, settings: Settings, connection: Connection) -> None:
        #: What has gone wrong since a test last asked.
        self._failures: list[_Failure] = []
        #: The token of the test that is running.
        self._test: object = None
        super().__init__(OnDemand(), settings, connection, plain_resource)
        self.pending = _Pending()
        self.background = BorrowedFutures(self, self.scheduler)

    def forget(self) -> None:
        """Drop all that earlier tests declared. The Outputs that they hold keep their values."""
        self.scheduler.catch_up()
        self.report_unclaimed()
        # A decorated test that sets mocks halfway keeps the failures of its first half.
        self._failures = self._take_failures(*([self._test] if RUN.get() is self else []))
        for state in (self._parts, self.nodes, self.unclaimed, self._origins, self._said):
            state.clear()
        self.background._awaited.clear()
        self.secrets = Secrets()

    def begin_test(self, token: object) -> object:
        """Attribute new jobs to the test with this token, and return the previous token."""
        previous, self._test = self._test, token
        self.assign(TEST, token)
        return previous

    def assign(self, variable: contextvars.ContextVar[T], value: T) -> None:
        """Set a context variable for the calling code, whether or not the session is running it."""
        context = self.context.copy()
        context.run(variable.set, value)
        self.context = context
        if RUN.get() is self:
            variable.set(value)

    def finish(self, steps: Steps[None]) -> None:
        """Run a test and all that it starts, and raise the first exception that nobody caught."""
        __tracebackhide__ = True
        if self.scheduler.is_inside():  # one decorated function calls another
            self.block(Job(self, steps, "the test", NOWHERE).start())
            return
        previous = self.begin_test(object())
        try:
            context = contextvars.copy_context()
            for variable in (RUN, TEST, MONITOR):
                context.run(variable.set, self.context.get(variable))  # type: ignore[arg-type]
            self.drain(context.run(Job, self, steps, "the test", NOWHERE).start())
        finally:
            self.begin_test(previous)

    def drain(self, test: Cell | None = None) -> None:
        """Run until no work is left, then raise the test's own exception or its first failure.

        Without a decorated `test`, failures of jobs that began outside any test are raised too.
        """
        __tracebackhide__ = True
        self.scheduler.drive(self.supervisor.settled())
        causes = [each.error for each in self._failures]
        failures = self._take_failures(self._test, self._test if test else None)
        errors = [test.error] if test and test.error is not None else []
        errors += [each.error for each in failures]
        if errors:
            # Prefer the root cause, which may be in a transform that an earlier test registered.
            telling = (each for each in errors + causes if not isinstance(each, AlreadyReported))
            raise next(telling, errors[0])

    def _take_failures(self, *tests: object) -> list[_Failure]:
        """Remove all failures. Return those of the given tests, and log the rest."""
        failures, self._failures = self._failures, []
        taken = [each for each in failures if each.test in tests]
        told = {id(each.error) for each in taken}
        for error, _ in failures:
            if id(error) not in told and not isinstance(error, AlreadyReported):
                told.add(id(error))
                _log.error("No test waited for this failure", exc_info=error)
        return taken

    def block(self, cell: Cell) -> Result:
        if self.scheduler.is_inside():
            return super().block(cell)

        async def until_done() -> None:
            cell.add_waiter(Callback(self.supervisor.release))
            await self.supervisor.settled()

        if not cell.done:
            self.scheduler.drive(until_done())
        if self._failures and (not cell.done or isinstance(cell.error, AlreadyReported)):
            self._failures.sort(key=lambda each: each.test is not self._test)
            raise self._failures.pop(0).error
        self._failures = [each for each in self._failures if each.error is not cell.error]
        return super().block(cell) if cell.done else self.waits.receive(cell)

    async def wait(self, cell: Cell) -> Result:
        if self.scheduler.is_inside():
            return await super().wait(cell)
        cell.add_waiter(Callback(lambda: None))  # starts a job that nobody has needed so far
        deadline = time.monotonic() + PATIENCE_SECONDS
        self.scheduler.catch_up()
        hopeful = True
        while hopeful and not cell.done:
            hopeful = len(asyncio.all_tasks()) > 1 and time.monotonic() < deadline
            await asyncio.sleep(TURN_SECONDS)
            self.scheduler.catch_up()
        return self.block(cell)

    def job_failed(self, job: Job, error: BaseException) -> None:
        job.context.copy().run(super().job_failed, job, error)

    def report_failed_jobs(self) -> None:
        unclaimed, self.unclaimed = self.unclaimed, {}
        for job in unclaimed:
            if isinstance(job, Job) and job.error is not None:
                self._failures.append(_Failure(job.error, job.context.get(TEST)))

    def fail(self, error: BaseException, *args: object, **kwargs: object) -> None:
        test = TEST.get() if RUN.get() is self else self._test
        if isinstance(error, KeyboardInterrupt):
            test = self._test
        elif isinstance(error, StallError):
            stuck = [job.context.get(TEST) for job in self.pending]
            test = stuck[0] if stuck and self._test not in stuck else self._test
        self._failures.append(_Failure(error, test))
        if isinstance(error, KeyboardInterrupt):
            self.supervisor.release()

    def halt(self) -> None:
        """Give up on the work that is stuck, and stay available to the next test."""
        self.pending.clear()
        self.threads.wake_all()
        self.suspensions.unwind()
        self.background.cancel()
        self.callbacks.abandon()
        self.supervisor.release()
