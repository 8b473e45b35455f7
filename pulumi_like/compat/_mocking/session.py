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

from pulumi_like._program.start import clear, start_run
from pulumi_like._protocol.masking import Secrets
from pulumi_like._runtime.connection import Connection
from pulumi_like._runtime.core.cell import Callback, Cell
from pulumi_like._runtime.core.job import Job, Steps
from pulumi_like._runtime.errors import AlreadyReported, StallError
from pulumi_like._runtime.site import NOWHERE
from pulumi_like._sdk.running.context import RUN
from pulumi_like._sdk.running.runtime import VARIABLES
from pulumi_like._sdk.running.settings import Settings
from pulumi_like.compat._mocking.turns import (
    PATIENCE_SECONDS,
    TURN_SECONDS,
    BorrowedLoops,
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


class Session:
    """Drives the one run that all such tests of a process share, and takes its failures."""

    def __init__(self, settings: Settings, connection: Connection) -> None:
        #: What has gone wrong since a test last asked.
        self._failures: list[_Failure] = []
        #: The token of the test that is running.
        self._test: object = None
        self.scheduler = OnDemand()
        self.run = run = start_run(self.scheduler, settings, connection)
        run.waits.driver, run.report.sink = self, self._take_failure
        run.tasks.turn_other_loops = BorrowedLoops(run.tasks, self.scheduler).turn

    def forget(self) -> None:
        """Drop all that earlier tests declared. The Outputs that they hold keep their values."""
        self.scheduler.catch_up()
        run = self.run
        run.futures.report_failures()
        # A decorated test that sets mocks halfway keeps the failures of its first half.
        self._failures = self._take_failures(*([self._test] if RUN.get() is run else []))
        for state in (run.jobs.origins, run.report.said, run.tasks.awaited, run.output_texts):
            state.clear()
        run.secrets = run.report.secrets = Secrets()
        clear(run)

    def begin_test(self, token: object) -> object:
        """Attribute new jobs to the test with this token, and return the previous token."""
        previous, self._test = self._test, token
        self.assign(TEST, token)
        return previous

    def assign(self, variable: contextvars.ContextVar[T], value: T) -> None:
        """Set a context variable for the calling code, whether or not the session is running it."""
        context = self.run.jobs.context.copy()
        context.run(variable.set, value)
        self.run.jobs.context = context
        if RUN.get() is self.run:
            variable.set(value)

    def finish(self, steps: Steps[None]) -> None:
        """Run a test and all that it starts, and raise the first exception that nobody caught."""
        __tracebackhide__ = True
        if self.scheduler.is_inside():  # one decorated function calls another
            self.run.waits.block(Job(self.run.jobs, steps, "the test", NOWHERE).start())
            return
        previous = self.begin_test(object())
        try:
            context = contextvars.copy_context()
            for variable in (*VARIABLES, TEST, MONITOR):
                context.run(variable.set, self.run.jobs.context.get(variable))  # type: ignore[arg-type]
            self.drain(context.run(Job, self.run.jobs, steps, "the test", NOWHERE).start())
        finally:
            self.begin_test(previous)

    def drain(self, test: Cell | None = None) -> None:
        """Run until no work is left, then raise the test's own exception or its first failure.

        Without a decorated `test`, failures of jobs that began outside any test are raised too.
        """
        __tracebackhide__ = True
        self.scheduler.drive(self.run.supervisor.settled())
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

    def is_at_rest(self) -> bool:
        return not self.scheduler.is_inside()

    def drive_until(self, cell: Cell) -> None:
        async def until_done() -> None:
            cell.add_waiter(Callback(self.run.supervisor.release))
            await self.run.supervisor.settled()

        if not cell.done:
            self.scheduler.drive(until_done())
        if self._failures and (not cell.done or isinstance(cell.error, AlreadyReported)):
            self._failures.sort(key=lambda each: each.test is not self._test)
            raise self._failures.pop(0).error
        self._failures = [each for each in self._failures if each.error is not cell.error]

    async def take_turns_until(self, cell: Cell) -> None:
        cell.add_waiter(Callback(lambda: None))  # starts a job that nobody has needed so far
        deadline = time.monotonic() + PATIENCE_SECONDS
        self.scheduler.catch_up()
        hopeful = True
        while hopeful and not cell.done:
            hopeful = len(asyncio.all_tasks()) > 1 and time.monotonic() < deadline
            await asyncio.sleep(TURN_SECONDS)
            self.scheduler.catch_up()

    def _take_failure(self, error: BaseException) -> None:
        test = TEST.get() if RUN.get() is self.run else self._test
        if isinstance(error, KeyboardInterrupt):
            test = self._test
            self.run.supervisor.release()
        elif isinstance(error, StallError):
            stuck = [job.context.get(TEST) for job in self.run.jobs.pending]
            test = stuck[0] if stuck and self._test not in stuck else self._test
        self._failures.append(_Failure(error, test))
