"""A job: a generator that yields the cells it needs, and is itself the cell of its result."""

from __future__ import annotations

import types
from collections.abc import Callable, Coroutine, Generator
from contextvars import Context, ContextVar, copy_context
from threading import RLock, get_ident
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from pulumi_like._runtime.connection import IN_MONITOR
from pulumi_like._runtime.core.cell import NOTHING, Cell, Result, Waiter
from pulumi_like._runtime.errors import EngineGone
from pulumi_like._runtime.report import Report
from pulumi_like._runtime.site import Site

if TYPE_CHECKING:
    from pulumi_like._runtime.core.scheduler import Scheduler

T = TypeVar("T")

#: `result = yield cell` waits for the cell, and raises its error if it failed.
Steps = Generator[Cell, Result, T]

#: The label of the job that runs the program's own top-level code.
PROGRAM = "the program"

JOBS: ContextVar[Jobs | None] = ContextVar("pulumi_like_jobs", default=None)


class Subject(Protocol):
    """What a job works on. Its text is for messages."""

    urn: str


class Jobs:
    """The jobs of one run, and what becomes of their errors."""

    def __init__(self, scheduler: Scheduler, report: Report) -> None:
        self.scheduler = scheduler
        self.report = report
        #: User code runs in copies of this.
        self.context = copy_context()
        self.context.run(JOBS.set, self)
        self.context.run(IN_MONITOR.set, False)
        #: Those that have started and not finished.
        self.pending: dict[Job, None] = {}
        #: Those that have failed, and whose error nobody has received yet.
        self.unclaimed: dict[Cell, None] = {}
        #: The first job to raise each error, by the error's `id`.
        self.origins: dict[int, Job] = {}
        #: Rises whenever anything happens.
        self.progress = 0
        #: Whether the program has used `recover`, and so may yet handle any error.
        self.recovers = False
        #: Takes a job that is started on another thread than the scheduler's.
        self.postpone: Callable[[Job], None]
        #: Whether a job's error is only its answer to the engine, and no failure.
        self.is_refusal: Callable[[Job, BaseException], bool]

    def failed(self, job: Job, error: BaseException) -> None:
        if not self.is_refusal(job, error):
            self.origins.setdefault(id(error), job)
            if job.required or not isinstance(error, Exception) or isinstance(error, EngineGone):
                self._report(job)
            else:
                self.unclaimed[job] = None

    def report_unclaimed(self) -> None:
        unclaimed, self.unclaimed = self.unclaimed, {}
        for job in list(unclaimed):
            self._report(job)

    def _report(self, job: Cell) -> None:
        assert isinstance(job, Job) and job.error is not None
        origin = self.origins[id(job.error)]
        label, site = origin.describe()
        where = f"in {label}" if label and label != PROGRAM else ""
        urn = origin.subject.urn if origin.subject else ""
        job.context.copy().run(self.report.fail, job.error, where, site, urn)


class Job(Cell):
    """Work on a run's scheduler.

    A job that fails keeps its error for whoever waits on it; if in the end nobody has, the run
    fails. The failure of a `required` job fails the run at once.
    """

    __slots__ = ("context", "jobs", "label", "required", "site", "started", "steps", "subject")

    def __init__(
        self,
        jobs: Jobs,
        steps: Steps[Result | None],
        label: str,
        site: Site,
        subject: Subject | None = None,
        required: bool = False,
    ) -> None:
        self.done = False
        self.result = NOTHING
        self.error = None
        self.waiters = None
        self.waiting_on = None
        self.jobs = jobs
        self.steps = steps
        #: Text for messages, in which `{}` stands for the resource.
        self.label = label
        self.site = site
        self.subject = subject
        self.required = required
        self.started = False
        self.context: Context = copy_context() if JOBS.get() is jobs else jobs.context.copy()

    def start(self) -> Job:
        """Queue the job, from any thread. One that is not started starts when it is waited for."""
        jobs = self.jobs
        if get_ident() == jobs.scheduler.thread:
            self.started = True
            jobs.pending[self] = None
            jobs.scheduler.submit(self)
        else:
            jobs.postpone(self)
        return self

    def add_waiter(self, waiter: Waiter) -> None:
        if not self.started:
            self.start()
        Cell.add_waiter(self, waiter)

    def wake(self) -> None:
        self.jobs.scheduler.enqueue(self)

    def step(self) -> None:
        """Go on until the next wait."""
        if not self.jobs.report.halted:
            self.context.run(self._advance)

    def _advance(self) -> None:
        jobs, steps, cell = self.jobs, self.steps, self.waiting_on
        jobs.progress += 1
        try:
            if cell is None:
                cell = next(steps)
            while cell.done:
                if cell.error is None:
                    cell = steps.send(cell.result)
                else:
                    jobs.unclaimed.pop(cell, None)
                    cell = steps.throw(cell.error)
        except StopIteration as finished:
            jobs.pending.pop(self, None)  # Under mocks, it may have been given up.
            del self.steps, self.context
            self.settle(finished.value or NOTHING)
        except BaseException as error:
            self.abort(error)
        else:
            self.waiting_on = cell
            cell.add_waiter(self)

    def abort(self, error: BaseException) -> None:
        """End the job with an error, and let the run know."""
        self.jobs.pending.pop(self, None)
        self.fail(error)
        self.jobs.failed(self, error)

    def describe(self) -> tuple[str, Site]:
        return self.label.replace("{}", str(self.subject or "{}")), self.site


class HeadStart:
    """Lets the thread that made a job take its first step, in which the job reads its inputs."""

    def __init__(self, job: Job) -> None:
        self._steps, self._context = job.steps, job.context.copy()
        self._first: Cell | BaseException | None = None
        self._lock = RLock()
        job.steps = self._all_steps()

    def take(self) -> None:
        """Take the step, unless that has begun."""
        with self._lock:
            if self._first is None:
                self._first = Cell()
                try:
                    self._first = self._context.run(next, self._steps)
                except BaseException as error:
                    self._first = error

    def _all_steps(self) -> Steps[Result | None]:
        self.take()
        first = self._first
        if isinstance(first, StopIteration):
            return first.value  # type: ignore[no-any-return]
        if isinstance(first, BaseException):
            raise first
        return (yield from resumed(self._steps, first))  # type: ignore[no-any-return]


@types.coroutine
def resumed(
    started: Generator[Any, Any, Any] | Coroutine[Any, Any, Any], yielded: object
) -> Generator[Any, Any, Any]:
    """Like `yield from started`, for one that has already been stepped as far as `yielded`."""
    try:
        while True:
            try:
                received = yield yielded
            except BaseException as error:
                yielded = started.throw(error)
            else:
                yielded = started.send(received)
    except StopIteration as finished:
        return finished.value
