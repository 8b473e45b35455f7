"""Says where user code is, when it has held the loop for long and so nothing else can."""

from __future__ import annotations

import _thread
import contextlib
import os
import sys
import threading
import time
from typing import TYPE_CHECKING

from pulumi_like._runtime.site import Site, describe, site_from

if TYPE_CHECKING:
    from pulumi_like._runtime.run import Run

#: The first note of what is awaited comes after this much silence; the wait doubles each time.
NOTE_SECONDS = 30.0

_TICK_SECONDS = 0.1


class _Hold:
    """How long a run's loop has been in one turn."""

    def __init__(self, turn: int) -> None:
        self.turn = turn
        self.since = time.monotonic()
        self.next_note = NOTE_SECONDS


class _Patrol:
    """The one thread that looks at all active runs. It ends when there are none."""

    def __init__(self) -> None:
        self.runs: dict[Run, _Hold] = {}
        self.lock = threading.Lock()
        self.thread: int | None = None

    def walk(self) -> None:
        while True:
            time.sleep(_TICK_SECONDS)
            with self.lock:
                if not self.runs:
                    self.thread = None
                    return
                runs = list(self.runs.items())
            noted: set[object] = set()
            for run, hold in runs:
                # A note that cannot be delivered must not end the patrol for every later run.
                with contextlib.suppress(Exception):
                    _inspect(run, hold, noted)


_patrol = _Patrol()
if hasattr(os, "register_at_fork"):
    # A child has no copy of the thread, and may have one of the lock while it was held.
    os.register_at_fork(after_in_child=lambda: _Patrol.__init__(_patrol))


def add(run: Run) -> None:
    with _patrol.lock:
        _patrol.runs[run] = _Hold(-1)
        if _patrol.thread is None:
            _patrol.thread = _thread.start_new_thread(_patrol.walk, ())


def remove(run: Run) -> None:
    with _patrol.lock:
        _patrol.runs.pop(run, None)


def _inspect(run: Run, hold: _Hold, noted: set[object]) -> None:
    loop = run.scheduler.loop
    if loop.selector.asleep or loop.selector.turn != hold.turn or not loop.is_running():
        _Hold.__init__(hold, loop.selector.turn)
    elif (held := time.monotonic() - hold.since) >= hold.next_note and not run.halted:
        hold.next_note *= 2
        if loop not in noted:  # runs may share a loop
            noted.add(loop)
            site = site_from(sys._current_frames().get(run.scheduler.thread or 0))
            run.log("INFO", _note(held, site), ephemeral=True)


def _note(seconds: float, site: Site) -> str:
    where = f"the code at {describe(site)}" if site[0] else "the program"
    return f"Still waiting, after {seconds:.0f} s, for {where}. Nothing else runs until it returns."
