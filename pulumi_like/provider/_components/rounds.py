"""Limits the idle checks of concurrent Construct runs to about 3% of CPU time.

Each time the loop is about to sleep, every run's supervisor checks whether that run has finished or
stalled. With many runs on one loop, those checks would take most of the time.
"""

from __future__ import annotations

import time

from pulumi_like._runtime.core.scheduler import Scheduler
from pulumi_like._sdk.model.run import Run

# After checking the runs, wait this many times as long as the checks took.
_REST = 30
# The loop cannot sleep for less than this.
_SHORTEST_SLEEP = 0.001
_NO_HURRY = 1.0


class Rounds:
    """Replaces the runs' idle hooks with one, which checks only the runs in `watched`."""

    def __init__(self, scheduler: Scheduler) -> None:
        self.scheduler = scheduler
        self.watched: dict[Run, None] = {}
        self._next = 0.0
        scheduler.idle_hooks.append(self._on_idle)

    def adopt(self, run: Run) -> None:
        self.scheduler.idle_hooks.remove(run.supervisor.on_idle)

    def release(self, run: Run) -> None:
        """Give a run its own hook back, which it needs to close."""
        self.watched.pop(run, None)
        self.scheduler.idle_hooks.append(run.supervisor.on_idle)

    def _on_idle(self) -> float:
        rest = self._next - time.monotonic()
        if rest > _SHORTEST_SLEEP:
            return rest
        start = time.thread_time()
        patience = min((run.supervisor.on_idle() for run in tuple(self.watched)), default=_NO_HURRY)
        self._next = time.monotonic() + min(_REST * (time.thread_time() - start), _NO_HURRY)
        return patience
