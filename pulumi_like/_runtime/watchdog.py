"""Looks after the active runs from outside, for when user code holds the loop and never yields.

It says where that code is. If the code may be waiting for something that needs the loop, through
a raw lock or a polling loop, a signal interrupts it and the handler lends the loop a turn. Only
the main thread takes signals, so a loop on another thread gets the notes alone.
"""

from __future__ import annotations

import _thread
import contextlib
import os
import signal
import sys
import threading
import time
from types import FrameType
from typing import TYPE_CHECKING

from pulumi_like._runtime import interception, polling, watch
from pulumi_like._runtime.current import RUN
from pulumi_like._runtime.errors import StallError
from pulumi_like._runtime.site import OURS, USERS, Site, describe, owner_of, site_from
from pulumi_like._runtime.threads import Pause

if TYPE_CHECKING:
    from pulumi_like._runtime.run import Run

_TICK_SECONDS = 0.1
_TURN_SECONDS = 0.1
# Code that is not plainly waiting for the loop keeps it this long: it may be cleaning up.
_PATIENCE_SECONDS = 1.5
# Nothing else uses it, and a stray one is ignored.
_SIGNAL: signal.Signals | None = getattr(signal, "SIGURG", None)


class _Hold:
    """How long a run's loop has been in one turn."""

    def __init__(self) -> None:
        self.restart(-1)
        #: The run's progress when a polling loop last lent it a turn, and since when it is so.
        self.fruitless = (-1, 0.0)

    def restart(self, turn: int) -> None:
        self.turn = turn
        self.since = time.monotonic()
        self.next_note = watch.NOTE_SECONDS


_runs: dict[Run, _Hold] = {}
_lock = threading.Lock()
_patrolling = False


def add(run: Run) -> None:
    global _patrolling
    with _lock:
        _runs[run] = _Hold()
        interception.set_wrapped(True)
        _swap_handler(signal.SIG_DFL, _on_signal)
        if not _patrolling:
            _patrolling = True
            _thread.start_new_thread(_patrol, ())


def remove(run: Run) -> None:
    with _lock:
        _runs.pop(run, None)
        if not _runs:
            interception.set_wrapped(False)
            _swap_handler(_on_signal, signal.SIG_DFL)


def _forget_after_fork() -> None:
    """A child has no copy of the thread, and may have one of the lock while it was held."""
    global _lock, _patrolling
    _lock, _patrolling = threading.Lock(), False
    _runs.clear()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget_after_fork)


def _swap_handler(old: signal._HANDLER, new: signal._HANDLER) -> None:
    in_main = threading.current_thread() is threading.main_thread()
    if _SIGNAL and in_main and signal.getsignal(_SIGNAL) == old:
        signal.signal(_SIGNAL, new)


def _patrol() -> None:
    global _patrolling
    while True:
        time.sleep(_TICK_SECONDS)
        with _lock:
            if not _runs:
                _patrolling = False
                return
            runs = list(_runs)
        noted: set[object] = set()
        for run in runs:
            # A note that cannot be delivered must not end the patrol for every later run.
            with contextlib.suppress(Exception):
                _inspect(run, noted)


def _inspect(run: Run, noted: set[object]) -> None:
    loop, hold, thread = run.scheduler.loop, _runs.get(run), run.scheduler.thread
    if hold is None or thread is None:
        return
    if loop.selector.asleep or loop.selector.turn != hold.turn or not loop.is_running():
        hold.restart(loop.selector.turn)
        return
    held, frame = time.monotonic() - hold.since, sys._current_frames().get(thread)
    if held >= hold.next_note and not run.halted:
        hold.next_note *= 2
        if loop not in noted:  # runs may share a loop
            noted.add(loop)
            run.log("INFO", _note(held, site_from(frame)), ephemeral=True)
    ours = _SIGNAL and signal.getsignal(_SIGNAL) == _on_signal
    if _SIGNAL and ours and thread == threading.main_thread().ident and _must_yield(run, frame):
        signal.pthread_kill(thread, _SIGNAL)


def _note(seconds: float, site: Site) -> str:
    where = f"the code at {describe(site)}" if site[0] else "the program"
    return f"Still waiting, after {seconds:.0f} s, for {where}. Nothing else runs until it returns."


def _must_yield(run: Run, frame: FrameType | None) -> bool:
    """Whether the loop is needed, and the code in `frame` is the user's and can be suspended.

    Code that is merely slow is left alone: it may yet change inputs that it has already passed.
    """
    hold = _runs.get(run)
    if frame is None or hold is None or hold.turn != run.scheduler.loop.selector.turn:
        return False
    patient = time.monotonic() - hold.since < _PATIENCE_SECONDS
    if not _called_by_user(frame) or (patient and owner_of(frame.f_code.co_filename) != USERS):
        return False
    if run.problems:
        return not patient
    if run.threads.callers:
        return True
    # Suspended code may hold the lock, and then only the loop can get it released.
    if run.is_suspended() and (polling.is_entering(frame) or polling.is_taking(frame)):
        return True
    waits = polling.is_polling(frame) or (not patient and polling.is_taking(frame))
    return waits and run.threads.only_poll()


def _called_by_user(frame: FrameType | None) -> bool:
    while frame is not None and owner_of(frame.f_code.co_filename) not in (USERS, OURS):
        frame = frame.f_back
    return frame is not None and owner_of(frame.f_code.co_filename) == USERS


def _on_signal(_: int, frame: FrameType | None) -> None:
    run = RUN.get()
    if run is not None and frame is not None and _must_yield(run, frame):
        if polling.is_polling(frame):
            _fail_if_hopeless(run, site_from(frame))
        run.threads.lend_loop(Pause(lambda: False, _TURN_SECONDS, site_from(frame)))


def _fail_if_hopeless(run: Run, site: Site) -> None:
    hold, now = _runs[run], time.monotonic()
    progress, since = hold.fruitless
    alive = run.calls.engine_is_working() or run.threads.running() or run.background.may_wake()
    if alive or run.threads.have_company() or run.progress != progress:
        hold.fruitless = run.progress, now
    elif now - since >= _PATIENCE_SECONDS + watch.CONFIRM_SECONDS:
        run.report_unclaimed()
        if not run.problems:
            message = "nothing can make progress: nothing that is still running can end this loop"
            run.fail(StallError(message), site=site)
