"""The write-once cell behind every Output and every wait."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final, Protocol

from pulumi_like._runtime.site import NOWHERE, Site

#: The resources that a value came from. Only the layers above know what they are.
Dependencies = tuple[Any, ...]

#: A value, whether all of it is known, whether it is secret, and the resources it came from.
#: A value that is not known is `UNKNOWN`, or a collection with `UNKNOWN` somewhere inside.
#: It is a bare tuple because a `NamedTuple` takes many times as long to make. Unpack it, or index
#: it with the constants below.
Result = tuple[Any, bool, bool, Dependencies]
VALUE: Final = 0
KNOWN: Final = 1
SECRET: Final = 2
DEPENDENCIES: Final = 3

NOTHING: Result = (None, True, False, ())


class Waiter(Protocol):
    def wake(self) -> None:
        """The cell has settled. This may only queue work, so that long chains do not recurse."""


class Cell:
    """Settles once, with a result or an error. Only the scheduler's thread may change it."""

    __slots__ = ("done", "error", "result", "waiters", "waiting_on")

    def __init__(self, result: Result | None = None) -> None:
        self.done = result is not None
        self.result = result or NOTHING
        self.error: BaseException | None = None
        self.waiters: list[Waiter] | None = None
        #: The cell that must settle first. Stall reports follow these links.
        self.waiting_on: Cell | None = None

    def add_waiter(self, waiter: Waiter) -> None:
        """Wake `waiter` when the cell settles: now, if it has."""
        if self.done:
            waiter.wake()
        elif self.waiters is None:
            self.waiters = [waiter]
        else:
            self.waiters.append(waiter)

    def settle(self, result: Result) -> None:
        """Give the cell its result, and wake whoever waits for it."""
        self.result = result
        self.done = True
        self.waiting_on = None
        if waiters := self.waiters:
            self.waiters = None
            for waiter in waiters:
                waiter.wake()

    def fail(self, error: BaseException) -> None:
        """Settle the cell with an error."""
        self.error = error
        self.settle(NOTHING)

    def describe(self) -> tuple[str, Site]:
        """What this is in the user's terms, and where it was declared. Empty for plumbing."""
        return "", NOWHERE


class Callback:
    """A waiter that calls a function, which like any `wake` must not settle other cells."""

    __slots__ = ("wake",)

    def __init__(self, function: Callable[[], Any]) -> None:
        self.wake = function


def constant(value: object) -> Cell:
    """A settled cell of a known, public value."""
    return Cell((value, True, False, ()))


def union(first: Dependencies, second: Dependencies) -> Dependencies:
    """Both, in order, without repeats."""
    if not second or first is second:
        return first
    return tuple(dict.fromkeys(first + second)) if first else second
