"""The job behind `Output.apply`, which programs start by the hundred thousand."""

from __future__ import annotations

from collections.abc import Callable
from contextvars import copy_context
from typing import Any

from greenlet import getcurrent

from pulumi_like._runtime.core.cell import NOTHING, Cell
from pulumi_like._runtime.core.job import Job, Jobs
from pulumi_like._runtime.site import Site
from pulumi_like._sdk.model import output_steps
from pulumi_like._sdk.model.output_steps import IN_APPLY, SCALARS, STARTED

LABEL = "an apply"


class Apply(Job):
    """A `Job` that runs `output_steps.apply`, with a fast path for the common case.

    When the source is known and not secret, and the function returns a scalar, no generator is
    created, which halves the time. Every other case falls back to the ordinary `Job`. Create it in
    the run's context, on the scheduler's thread.
    """

    __slots__ = ("function", "has_dependencies")

    # Class attributes, so that the constructor need not set them for each apply.
    label = LABEL
    subject = None
    required = False
    started = True
    add_waiter = Cell.add_waiter

    def __init__(
        self, jobs: Jobs, source: Cell, function: Callable[[Any], object], site: Site
    ) -> None:
        self.done = False
        self.error = self.waiters = None
        self.result = NOTHING
        self.jobs = jobs
        self.site = site
        self.context = copy_context()
        self.function: Callable[[Any], object] | None = function
        self.has_dependencies = False
        self.waiting_on = source
        jobs.pending[self] = None
        if (started := STARTED.get()) is not None:
            started.append(self)
        source.add_waiter(self)

    def step(self) -> None:
        function, source, jobs = self.function, self.waiting_on, self.jobs
        if function is not None and source is not None and not jobs.report.halted:
            self.function = self.waiting_on = None
            value, known, secret, dependencies = source.result
            if secret or not known or source.error is not None:
                self.steps = output_steps.apply(source, function, False)
            else:
                jobs.progress += 1
                self.has_dependencies = bool(dependencies)
                try:
                    value = self.context.run(function, value)
                except BaseException as error:
                    failure = error, function, value, dependencies
                    if (value := self.context.run(output_steps.instead, *failure)) is None:
                        return self.abort(error)
                if type(value) in SCALARS:
                    jobs.pending.pop(self, None)
                    del self.context
                    return self.settle((value, True, False, dependencies))
                if dependencies:  # for a coroutine, which runs as a task of its own
                    self.context.run(IN_APPLY.set, True)
                self.waiting_on = None  # the function may have blocked on something
                self.steps = output_steps.flatten(value, False, dependencies)
        super().step()


def is_in_apply() -> bool:
    """Whether the calling code runs for an apply on resources' outputs, which a preview may skip.

    The fast path does not set `IN_APPLY` for its function, since that takes a tenth of its time.
    """
    work = getattr(getcurrent(), "work", None)
    return IN_APPLY.get() or (type(work) is Apply and work.has_dependencies)
