"""Holds a run's work back while some of its code waits in the standard library.

While code waits for the engine, everything else runs, as on the official SDK. While it waits in the
standard library (see `core/waits.py`) nothing would run there, so here as little as possible does.
The rest is held back, in order, until no such wait is left. Each wait has a scope, and the
narrowest of them applies:

    NEEDED       only what a thread that waits for the engine needs
    APPLIES      applies and tasks too, and the resources that they wait for
    EVERYTHING   also the resources that nothing waits for, and so their transforms and hooks

Inputs that are read in any of these scopes are read early, and `early_reads.py` checks them.
"""

from __future__ import annotations

import enum
import itertools
from collections import Counter
from collections.abc import Callable
from typing import TYPE_CHECKING

from pulumi_like._runtime.core.cell import Cell
from pulumi_like._runtime.core.job import Job
from pulumi_like._runtime.core.loop import LoopCallback
from pulumi_like._runtime.core.scheduler import Runnable
from pulumi_like._runtime.core.tasks import FutureCell

if TYPE_CHECKING:
    from pulumi_like._runtime.run import Run


class Scope(enum.IntEnum):
    NEEDED = 0
    APPLIES = 1
    EVERYTHING = 2


class Holder:
    """A filter on the scheduler's queue, which is in place only while there is such a wait."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._scheduler = run.scheduler
        self.scope = Scope.EVERYTHING
        self.held: dict[Runnable, None] = {}
        #: Counts the work that ran although no waiting thread needed it.
        self.unasked_steps = 0
        self._scopes: Counter[Scope] = Counter()
        # Work that passes once, and whether that is when the official SDK would run it.
        self._passes: dict[Runnable, bool] = {}
        self._mark = 0
        self._looked_at = -1

    def move(self, old: Scope | None, new: Scope | None) -> None:
        """A wait has begun (`old` is None), has been widened, or has ended (`new` is None)."""
        if not self._scopes:
            self._scheduler.filters.append(self._holds)
        self._scopes += Counter([] if new is None else [new])
        self._scopes -= Counter([] if old is None else [old])
        self.scope, self._looked_at = min(self._scopes, default=Scope.EVERYTHING), -1
        if not self._scopes:
            self._scheduler.filters.remove(self._holds)
            self._passes.clear()
            self._run.early_reads.on_time = None
        if self.scope is Scope.EVERYTHING:
            self._release(list(self.held))

    def mark(self) -> None:
        """Other code runs from here on, so what is queued next is that code's."""
        self._mark = len(self._scheduler.ready)

    def pass_on_time(self) -> None:
        """The running code now waits for the engine, when the official SDK runs what it queued."""
        if self._scopes:
            queued = itertools.islice(self._scheduler.ready.copy(), self._mark, None)
            self._passes.update((work, True) for work in queued if isinstance(work, Job))

    def release_wanted(self, needed: Callable[[], list[Cell]]) -> bool:
        """Queue the held work that has come into scope, and say whether there was any.

        `needed` gives the cells that the waiting threads are waiting for in the end.
        """
        if not self.held:
            return False
        if self.scope is not Scope.NEEDED:
            looked_at, self._looked_at = self._looked_at, self._run.progress
            fresh = looked_at != self._looked_at
            return fresh and self._release([work for work in self.held if self._is_in_scope(work)])
        ends = needed()
        works: list[Runnable] = [end for end in ends if isinstance(end, Job) and end in self.held]
        if any(isinstance(end, FutureCell) for end in ends):  # any task may complete a future
            works += [work for work in self.held if isinstance(work, LoopCallback)]
        self._passes.update(dict.fromkeys(works, False))
        return self._release(works)

    def _holds(self, work: Runnable) -> bool:
        if not (isinstance(work, Job | LoopCallback) and work.run is self._run):
            return False
        on_time = self._passes.pop(work, None)
        if on_time is None:
            if not self._is_in_scope(work):
                self.held[work] = None
                self._looked_at = -1
                return True
            self.unasked_steps += 1
        self._run.early_reads.on_time = work if on_time else None
        self.mark()
        return False

    def _is_in_scope(self, work: Runnable) -> bool:
        if self.scope is Scope.APPLIES and isinstance(work, Job):
            return work.waiting_on is not None or bool(work.waiters)  # under way, or waited for
        return self.scope is not Scope.NEEDED

    def _release(self, works: list[Runnable]) -> bool:
        """Queue held work again, ahead of what was queued after it."""
        for work in works:
            del self.held[work]
        self._scheduler.requeue(works)
        return bool(works)
