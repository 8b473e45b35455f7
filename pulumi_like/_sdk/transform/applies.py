"""Letting the applies that a rule has started run before its resource goes ahead.

One of them may reject the resource. The chain waits for an apply directly on a secret input, but it
cannot wait for any other, which may itself need the resource. So those are only given turns, for as
long as they get anywhere without waiting. That is after the rule's edits have been written back, so
an apply that changes its argument changes no input.
"""

from __future__ import annotations

from pulumi_like._runtime.core.cell import KNOWN
from pulumi_like._runtime.core.job import Job, Steps
from pulumi_like._runtime.run import Run
from pulumi_like._runtime.site import NOWHERE
from pulumi_like._sdk.model.apply_job import Apply


def give_turns(run: Run, started: list[Job]) -> Steps[None]:
    """Return once each job has ended, or waits for something else. The list may grow meanwhile."""
    before = None
    while before != (now := [(job, job.waiting_on) for job in started if not job.done]) and now:
        before = now
        yield Job(run, _no_steps(), "", NOWHERE)  # whatever is queued comes before it


def _no_steps() -> Steps[None]:
    yield from ()


def any_skipped(started: list[Job]) -> bool:
    """Whether one of the jobs is an apply that an unknown value kept from its result."""
    return any(type(job) is Apply and not job.result[KNOWN] for job in started)


def claim(run: Run, started: list[Job], error: BaseException) -> None:
    """Take over the reporting of an error that some of the jobs may have failed with."""
    for job in started:
        if job.error is error:
            run.unclaimed.pop(job, None)
