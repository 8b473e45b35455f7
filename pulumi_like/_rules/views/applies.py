"""Seeing a rule through: to an unknown value that ends it, or to the end of its last apply."""

from __future__ import annotations

import functools
import inspect
import sys
from collections.abc import Awaitable, Callable
from traceback import walk_stack
from typing import Any

from pulumi_like._protocol.values import UNKNOWN
from pulumi_like._runtime.core.cell import KNOWN, Cell
from pulumi_like._runtime.core.job import Steps
from pulumi_like._runtime.core.scheduler import end_of
from pulumi_like._runtime.site import OURS, owner_of
from pulumi_like._sdk.model.apply_job import LABEL, Apply
from pulumi_like._sdk.model.generated import is_generated
from pulumi_like._sdk.model.run import Run

#: The jobs that call a function of the user's.
_CALLING = (LABEL, "a recover")


class Undecided(BaseException):
    """Ends a rule that needs an unknown value. `except Exception` does not catch it.

    No stand-in could give the right answer to `is None` or `is True`.
    """


def until_undecided(function: Callable[[Any], Any], argument: object) -> Any:
    """Call a function, sync or async. If it ends as `Undecided`, its result is unknown."""
    try:
        result = function(argument)
    except Undecided:
        return UNKNOWN
    return (
        awaited_until_undecided(result)
        if result is not None and inspect.iscoroutine(result)
        else result
    )


async def awaited_until_undecided(result: Awaitable[Any]) -> Any:
    try:
        return await result
    except BaseException as error:
        if not _holds_undecided(error):
            raise
    return UNKNOWN


def _holds_undecided(error: BaseException) -> bool:
    """A task group raises its tasks' exceptions inside one of its own."""
    inner = getattr(error, "exceptions", ()) if not isinstance(error, Exception) else ()
    return isinstance(error, Undecided) or any(map(_holds_undecided, inner))


class Applies(list[Cell]):
    """The cells of the Outputs that one call of a rule has made. Put it in `STARTED`.

    An apply among them may reject the resource, which therefore waits for them all.
    """

    __slots__ = ()

    def append(self, cell: Cell) -> None:
        frames = (frame.f_code.co_filename for frame, _ in walk_stack(sys._getframe()))
        if is_generated(next((name for name in frames if owner_of(name) != OURS), "")):
            return  # An SDK's own, which only converts a value.
        if type(cell) is Apply and cell.function is not None:
            cell.function = functools.partial(until_undecided, cell.function)
        super().append(cell)

    def wait(self, run: Run) -> Steps[None]:
        """Errors are left to `claim`, since the rule may handle them."""
        for cell in self:  # which grows when one apply starts another
            if not cell.done and getattr(cell, "label", "") in _CALLING:
                yield end_of(cell, run.scheduler)

    def any_skipped(self) -> bool:
        """Whether an unknown value kept some apply from its result."""
        ended = (cell for cell in self if cell.error is None)
        return any(getattr(c, "label", "") == LABEL and not c.result[KNOWN] for c in ended)

    def claim(self, run: Run) -> list[BaseException]:
        """Take over the reporting of the errors that nothing has handled."""
        failed = [cell for cell in self if cell in run.jobs.unclaimed]
        for cell in failed:
            del run.jobs.unclaimed[cell]
        return [cell.error for cell in failed if cell.error is not None]
