"""Letting the applies that a rule has started run before its resource goes ahead.

One of them may reject the resource. An apply directly on a secret input is waited for to its end.
Any other may itself need the resource, so those are only given turns, for as long as they get
anywhere without waiting. That is after the rule's edits have been written back, so such an apply
changes no input.
"""

from __future__ import annotations

from collections.abc import Iterable

from pulumi_like._runtime.core.cell import KNOWN, Cell
from pulumi_like._runtime.core.job import Job, Steps
from pulumi_like._runtime.core.scheduler import end_of
from pulumi_like._runtime.site import NOWHERE
from pulumi_like._sdk.model.apply_job import Apply
from pulumi_like._sdk.model.run import Run


class RuleApplies:
    """The Outputs that one call of a rule has made."""

    def __init__(self, run: Run) -> None:
        self._run = run
        #: Their cells. `output_steps.STARTED` adds to it.
        self.started: list[Cell] = []
        #: The errors of the applies that were waited for.
        self.errors: list[BaseException] = []

    def wait_for(self, cells: Iterable[Cell]) -> Steps[None]:
        """Wait for applies to end. Their errors are only noted, since the rule may handle them."""
        for cell in cells:
            self.started.append(cell)
            yield end_of(cell, self._run.scheduler)
            if cell.error is not None:
                self.errors.append(cell.error)

    def give_turns(self) -> Steps[None]:
        """Return once each has ended, or waits for something else. More may start meanwhile."""
        before = None
        while (now := [(c, c.waiting_on) for c in self.started if not c.done]) and now != before:
            before = now
            yield Job(
                self._run.jobs, _no_steps(), "", NOWHERE
            )  # whatever is queued comes before it

    def any_skipped(self) -> bool:
        """Whether an unknown value kept some apply from its result."""
        return any(type(cell) is Apply and not cell.result[KNOWN] for cell in self.started)

    def claim(self, error: BaseException) -> bool:
        """Take over the reporting of an error. False if no Output is left with it unhandled."""
        unclaimed = self._run.jobs.unclaimed
        failed = {cell for cell in self.started if cell.error is error and cell in unclaimed}
        for cell in failed:
            del unclaimed[cell]
        return bool(failed)


def _no_steps() -> Steps[None]:
    yield from ()
