"""Checks that a container did not change after it was read earlier than the official SDK reads it.

The official SDK reads a declaration's inputs when the program next waits for the engine, or ends.
So `env = {}; Function("f", env=env); env["A"] = "1"` sends the entry, and programs rely on it. We
read at the same point, unless a wait in the standard library can only end if we read sooner (see
`holding.py`). Then a copy of each container is kept, and compared once the code that waited has
had its chance to change it.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from greenlet import getcurrent

if TYPE_CHECKING:
    from pulumi_like._runtime.run import Run

#: Fails the run if the container that it was made for has changed.
Check = Callable[[], None]


class EarlyReads:
    def __init__(self, run: Run) -> None:
        self._run = run
        #: The suspended calls and the threads whose code may yet change what they have declared.
        self._authors: set[object] = set()
        self._checks: list[Check] = []
        #: The work that is running, if the official SDK would run it at this point too.
        self.on_time: object = None

    def is_early(self) -> bool:
        """Whether what is read now has to be checked later."""
        if not self._authors:
            return False
        return self.on_time is None or self.on_time is not getattr(getcurrent(), "work", None)

    def add(self, check: Check) -> None:
        self._checks.append(check)

    def open(self, author: object) -> None:
        """From now on inputs may be read that `author` has not finished with."""
        self._authors.add(author)

    def close(self, author: object) -> None:
        """`author` has stopped. Check all that was read meanwhile."""
        if author in self._authors:
            self._authors.remove(author)
            checks = self._checks
            if not self._authors:
                self._checks = []
            for check in checks if not self._run.halted else ():
                check()

    def close_all(self) -> None:
        for author in tuple(self._authors):
            self.close(author)
