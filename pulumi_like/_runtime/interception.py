"""The four methods of the standard library that are wrapped while a run is active.

Python gives a new thread neither its creator's context nor a way to be noticed. `Thread.start` and
`ThreadPoolExecutor.submit` are wrapped to carry the run along and to learn of failures.
`Thread.join` and `Condition.wait`, which is behind events, queues and futures, are wrapped because
what they wait for may itself need the loop. All act differently only in a run's user code.
"""

from __future__ import annotations

import concurrent.futures._base
import concurrent.futures.thread
import functools
import queue
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from types import FrameType
from typing import TYPE_CHECKING, Any

from pulumi_like._runtime.current import RUN
from pulumi_like._runtime.site import OURS, USERS, Site, owner_of, site_from
from pulumi_like._runtime.threads import Pause

if TYPE_CHECKING:
    from pulumi_like._runtime.run import Run

_real_start, _real_join = threading.Thread.start, threading.Thread.join
_real_wait, _real_submit = threading.Condition.wait, ThreadPoolExecutor.submit

_FUTURES = concurrent.futures._base.__file__
_PRIMITIVES = (threading.__file__, queue.__file__, _FUTURES, concurrent.futures.thread.__file__)


def _active_run() -> Run | None:
    run = RUN.get()
    return None if run is None or run.halted else run


def _origin() -> tuple[Site, bool, bool]:
    """A wait's line, whether the user's own code is what waits, and whether it is for a future."""
    frame: FrameType | None = sys._getframe(2)
    files = set()
    while frame is not None:
        filename = frame.f_code.co_filename
        if filename not in _PRIMITIVES and owner_of(filename) != OURS:
            break
        files.add(filename)
        frame = frame.f_back
    own = frame is not None and owner_of(frame.f_code.co_filename) == USERS
    return site_from(frame), own, _FUTURES in files


def _is_of_interest(run: Run, pause: Pause) -> bool:
    if threading.get_ident() == run.scheduler.thread:
        return pause.own or bool(run.threads.live)
    return pause.own and pause.deadline is None


def _start(self: threading.Thread) -> None:
    run = _active_run()
    return run.threads.start(self, _real_start) if run else _real_start(self)


def _submit(self: ThreadPoolExecutor, function: Any, /, *args: Any, **kwargs: Any) -> Any:
    run = _active_run()
    if run is None:
        return _real_submit(self, function, *args, **kwargs)
    return run.threads.submit(self, functools.partial(function, *args, **kwargs), _real_submit)


def _join(self: threading.Thread, timeout: float | None = None) -> None:
    run = _active_run()
    if run is None or not self.is_alive() or self is threading.current_thread():
        return _real_join(self, timeout)
    site, own, _ = _origin()
    # A thread that is not the program's ends whatever the run does.
    own = own and any(w.thread == self.ident or w.pool for w in tuple(run.threads.live))
    pause = Pause(lambda: not self.is_alive(), timeout, site, own)
    pause.joins = self.ident
    if not _is_of_interest(run, pause):
        return _real_join(self, timeout)
    run.threads.sit_out(pause, functools.partial(_real_join, self))


def _wait(self: Any, timeout: float | None = None) -> bool:
    run = _active_run()
    if run is None or not self._is_owned():
        return _real_wait(self, timeout)
    site, own, for_a_future = _origin()
    # Repeated short calls of the real `wait` could miss a notification, so queue up just once.
    # `notify` releases the lock, which here stays released.
    notified = threading.Lock()
    notified.acquire()
    pause = Pause(lambda: not notified.locked(), timeout, site, own)
    pause.for_a_future = for_a_future
    if not _is_of_interest(run, pause):
        return _real_wait(self, timeout)

    def sleep(seconds: float | None) -> None:
        if notified.acquire(timeout=-1 if seconds is None else seconds):
            notified.release()

    self._waiters.append(notified)
    held = self._release_save()
    try:
        run.threads.sit_out(pause, sleep)
    finally:
        self._acquire_restore(held)
        if notified in self._waiters:
            self._waiters.remove(notified)
    return not notified.locked()


_WRAPPED = (
    (threading.Thread, "start", _real_start, _start),
    (threading.Thread, "join", _real_join, _join),
    (threading.Condition, "wait", _real_wait, _wait),
    (ThreadPoolExecutor, "submit", _real_submit, _submit),
)


def set_wrapped(wrapped: bool) -> None:
    """Put the wrappers in place or take them away, leaving alone what others have replaced."""
    for owner, name, original, wrapper in _WRAPPED:
        old, new = (original, wrapper) if wrapped else (wrapper, original)
        if getattr(owner, name) is old:
            setattr(owner, name, new)
