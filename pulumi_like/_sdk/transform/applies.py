"""Holding a resource back for the applies that its rule has started, since one may reject it.

The rule's Outputs are gone through in the order in which it made them, so each one's sources come
first. An apply whose source has settled by then is waited for. Any other needs a resource or a call
that the rule did not start from its inputs. That may in turn need this resource, so to wait for it
could be a deadlock.
"""

from __future__ import annotations

from pulumi_like._runtime.core.cell import NOTHING, Callback, Cell
from pulumi_like._runtime.core.job import Job, Steps
from pulumi_like._runtime.run import Run
from pulumi_like._runtime.site import NOWHERE
from pulumi_like._sdk.model.output_steps import Started
from pulumi_like._sdk.transform.rule import Rejected


def see_through(run: Run, started: Started) -> Steps[None]:
    """Wait for a rule's applies. Raises the first error of theirs that nothing has handled.

    A rejection is not raised, because the rule's argument keeps it.
    """
    for cell, source in started:  # which grows if an apply starts others
        if source is None and not cell.done:
            yield Job(run, _no_steps(), "", NOWHERE)  # whatever is queued comes before it
        elif source is not None and source.done:
            yield _end_of(run, cell)
        if type(cell.error) is Rejected:
            run.unclaimed.pop(cell, None)
    for cell, _ in started:
        if cell in run.unclaimed:
            yield cell


def _no_steps() -> Steps[None]:
    yield from ()


def _end_of(run: Run, cell: Cell) -> Cell:
    """A cell that settles after another one, and leaves its error for whoever handles that."""
    end = Cell()
    end.waiting_on = cell
    cell.add_waiter(Callback(lambda: run.scheduler.call_next(lambda: end.settle(NOTHING))))
    return end
