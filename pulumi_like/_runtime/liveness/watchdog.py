"""Says where user code is, when it has held the loop for long and so nothing else can."""

from __future__ import annotations

import _thread
import contextlib
import os
import sys
import threading
import time

from pulumi_like._runtime.core.job import Jobs
from pulumi_like._runtime.site import describe, site_from

#: The first note of what is awaited comes after this much silence; the wait doubles each time.
NOTE_SECONDS = 30.0

_TICK_SECONDS = 0.1


#: By run: the turn that its loop was last seen in, since when, and when the next note is due.
_watched: dict[Jobs, list[float]] = {}
_lock = threading.Lock()
_is_walking = False


def add(run: Jobs) -> None:
    global _is_walking
    with _lock:
        _watched[run] = [-1, 0, 0]
        if not _is_walking:
            _is_walking = bool(_thread.start_new_thread(_walk, ()))


def remove(run: Jobs) -> None:
    _watched.pop(run, None)


def _walk() -> None:
    """The one thread that looks at all runs. It ends when there are none."""
    global _is_walking
    while True:
        time.sleep(_TICK_SECONDS)
        with _lock:
            if not (_is_walking := bool(_watched)):
                return
        for run, hold in {r.scheduler: (r, hold) for r, hold in _watched.copy().items()}.values():
            with contextlib.suppress(Exception):  # A note that cannot be sent must not end this.
                _inspect(run, hold)


def _inspect(run: Jobs, hold: list[float]) -> None:
    (turn, since, due), loop, now = hold, run.scheduler.loop, time.monotonic()
    if loop.selector.asleep or loop.selector.turn != turn or not loop.is_running():
        hold[:] = loop.selector.turn, now, NOTE_SECONDS
    elif now - since >= due and not run.report.halted:
        hold[:] = turn, since, 2 * due
        site = site_from(sys._current_frames().get(run.scheduler.thread or 0))
        where = f"the code at {describe(site)}" if site[0] else "the program"
        note = f"Still waiting, after {now - since:.0f} s, for {where}."
        run.report.log("INFO", f"{note} Nothing else runs until it returns.", ephemeral=True)


if hasattr(os, "register_at_fork"):  # A child has no copy of the thread, which may hold the lock.
    os.register_at_fork(
        after_in_child=lambda: globals().update(_is_walking=False, _lock=threading.Lock())
    )
