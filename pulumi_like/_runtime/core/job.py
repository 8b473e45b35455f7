"""A job: a generator that yields the cells it needs, and is itself the cell of its result."""

from __future__ import annotations

from collections.abc import Generator
from contextvars import Context, copy_context
from threading import RLock, get_ident
from typing import TYPE_CHECKING, TypeVar

from pulumi_like._runtime.context import IN_MONITOR, RUN
from pulumi_like._runtime.core.cell import NOTHING, Cell, Result, Waiter
from pulumi_like._runtime.generators import resumed
from pulumi_like._runtime.site import Site

if TYPE_CHECKING:
    from pulumi_like._runtime.core.node import Node
    from pulumi_like._runtime.run import Run

T = TypeVar("T")

#: `result = yield cell` waits for the cell, and raises its error if it failed.
Steps = Generator[Cell, Result, T]


class Job(Cell):
    """Work on a run's scheduler.

    A job that fails keeps its error for whoever waits on it; if in the end nobody has, the run
    fails. The failure of a `required` job fails the run at once.
    """

    __slots__ = ("context", "label", "node", "required", "run", "site", "started", "steps")

    def __init__(
        self,
        run: Run,
        steps: Steps[Result | None],
        label: str,
        site: Site,
        node: Node | None = None,
        required: bool = False,
    ) -> None:
        self.done = False
        self.result = NOTHING
        self.error = None
        self.waiters = None
        self.waiting_on = None
        self.run = run
        self.steps = steps
        #: Text for messages, in which `{}` stands for the resource.
        self.label = label
        self.site = site
        self.node = node
        self.required = required
        self.started = False
        self.context: Context = copy_context() if RUN.get() is run else run.context.copy()

    def start(self) -> Job:
        """Queue the job, from any thread. One that is not started starts when it is waited for."""
        run = self.run
        if get_ident() == run.scheduler.thread:
            self.started = True
            run.pending[self] = None
            run.scheduler.submit(self)
        else:
            run.threads.postpone(self)
        return self

    def add_waiter(self, waiter: Waiter) -> None:
        if not self.started:
            self.start()
        Cell.add_waiter(self, waiter)

    def wake(self) -> None:
        self.run.scheduler.enqueue(self)

    def step(self) -> None:
        """Go on until the next wait."""
        if not self.run.halted:
            self.context.run(self._advance)

    def _advance(self) -> None:
        run, steps, cell = self.run, self.steps, self.waiting_on
        run.progress += 1
        try:
            if cell is None:
                cell = next(steps)
            while cell.done:
                if cell.error is None:
                    cell = steps.send(cell.result)
                else:
                    run.unclaimed.pop(cell, None)
                    cell = steps.throw(cell.error)
        except StopIteration as finished:
            del run.pending[self], self.steps, self.context
            self.settle(finished.value or NOTHING)
        except BaseException as error:
            self.abort(error)
        else:
            self.waiting_on = cell
            cell.add_waiter(self)

    def abort(self, error: BaseException) -> None:
        """End the job with an error, and let the run know."""
        self.run.pending.pop(self, None)
        self.fail(error)
        self.run.job_failed(self, error)

    def is_the_monitors(self) -> bool:
        """Whether it helps a monitor in this process to answer."""
        return bool(self.context.get(IN_MONITOR))

    def describe(self) -> tuple[str, Site]:
        return (self.label.replace("{}", str(self.node)) if self.node else self.label), self.site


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
