"""The threads that a program starts.

Python gives a new thread neither its creator's context nor a way to be noticed. So while a run is
active four methods of the standard library are wrapped, and act differently only when user code
calls them: `Thread.start` and `ThreadPoolExecutor.submit`, to carry the run along and learn of
failures, and `Thread.join` and `Condition.wait`, because the loop must keep turning when the
thread that is waited for itself waits for the engine.
"""

from __future__ import annotations

import contextvars
import functools
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TYPE_CHECKING, Any

from pulumi_like._runtime.cell import NOTHING, Callback, Cell
from pulumi_like._runtime.current import RUN
from pulumi_like._runtime.errors import RunEnded
from pulumi_like._runtime.site import Site, caller

if TYPE_CHECKING:
    from pulumi_like._runtime.run import Run

POLL_SECONDS = 0.005


class _Work:
    """A thread, or one call in a pool."""

    def __init__(self, label: str, site: Site, daemon: bool) -> None:
        self.label = label
        self.site = site
        self.daemon = daemon
        self.declares = False
        #: For a call in a pool, the pool; calls that it has not begun wait for the others.
        self.pool: object = None
        self.thread: int | None = None
        #: For a call in a pool, whether anybody has asked its future for the outcome.
        self.was_read = False


class _Turn(Cell):
    __slots__ = ()

    def describe(self) -> tuple[str, Site]:
        return "one of the program's threads", ("", 0)


class Threads:
    def __init__(self, run: Run) -> None:
        self._run = run
        self.live: dict[_Work, None] = {}
        #: What each thread that waits for the run is waiting on, and the lock that releases it.
        self.blocked: dict[int, tuple[Cell, threading.Lock]] = {}
        self._failed: list[tuple[BaseException, _Work]] = []
        self._turn: Cell | None = None
        self._progress_at_last_turn = -1

    def block(self, cell: Cell) -> None:
        """Block the calling thread, which is not the scheduler's, until `cell` settles."""
        lock, ident = threading.Lock(), threading.get_ident()
        lock.acquire()
        self.blocked[ident] = cell, lock
        self._run.scheduler.call(lambda: cell.add_waiter(Callback(lambda: self._release(ident))))
        while not lock.acquire(timeout=0.1):
            if self._run.halted:
                self.blocked.pop(ident, None)
                raise RunEnded

    def _release(self, ident: int) -> None:
        if entry := self.blocked.pop(ident, None):
            entry[1].release()

    def note_declaration(self) -> None:
        """The calling thread declares resources, so even as a daemon it is waited for."""
        ident = threading.get_ident()
        for work in tuple(self.live):
            if work.thread == ident:
                work.declares = True

    def running(self) -> list[_Work]:
        """The work that can go on without the run's help."""
        live = tuple(self.live)
        stuck_pools = {id(work.pool) for work in live if work.thread in self.blocked}
        return [
            work
            for work in live
            if work.thread not in self.blocked
            and (work.thread is not None or work.pool is None or id(work.pool) not in stuck_pools)
        ]

    def wait(self, attempt: Callable[[float], bool], timeout: float | None) -> bool:
        """Repeat a timed wait on the scheduler's thread, turning the loop for blocked threads."""
        deadline = float("inf") if timeout is None else time.monotonic() + timeout
        while not attempt(max(0, min(POLL_SECONDS, deadline - time.monotonic()))):
            if time.monotonic() >= deadline:
                return False
            if self.blocked:
                self._turn = self._turn or _Turn()
                self._turn.waiting_on = next(iter(self.blocked.copy().values()), (None,))[0]
                self._run.block(self._turn)
        return True

    def give_turn(self) -> bool:
        """Let code that waits for a thread look again, unless nothing can have changed."""
        if self._turn is None:
            return False
        if not self.running() and self._progress_at_last_turn == self._run.progress:
            return False
        self._progress_at_last_turn = self._run.progress
        turn, self._turn = self._turn, None
        turn.settle(NOTHING)
        return True

    def own(self, thread: threading.Thread) -> None:
        # A process pool's manager is no daemon, yet only ends when the interpreter does.
        daemon = thread.daemon or type(thread).__module__.startswith("concurrent.futures")
        work = _Work(f"the thread {thread.name!r}", caller(), daemon)
        context, body = contextvars.copy_context(), thread.run

        def run() -> None:
            work.thread = threading.get_ident()
            try:
                context.run(body)
            except BaseException as error:
                self._run.fail(error, f"in {work.label}", work.site)
            finally:
                self._end(work)

        thread.run = run  # type: ignore[method-assign]
        self.live[work] = None
        try:
            _outside_any_run(_start, thread)
        except BaseException:
            self._end(work)
            raise

    def submit(self, pool: ThreadPoolExecutor, function: Callable[[], Any]) -> Future[Any]:
        work = _Work("a call in a thread pool", caller(), daemon=False)
        work.pool = pool
        context = contextvars.copy_context()

        def run() -> Any:
            work.thread = threading.get_ident()
            return context.run(function)

        future: Future[Any] = _outside_any_run(_submit, pool, run)
        self.live[work] = None

        def read(method: Callable[..., Any], timeout: float | None = None) -> Any:
            work.was_read = True
            return method(timeout)

        for name in ("result", "exception"):
            setattr(future, name, functools.partial(read, getattr(future, name)))

        def ended() -> None:
            error = None if future.cancelled() else Future.exception(future)
            if error is not None:
                self._failed.append((error, work))
            self._end(work)

        # The work counts as live until the future's later callbacks have run too: one of them may
        # be what wakes the loop with the result, or what declares a resource.
        def invoke_callbacks() -> None:
            try:
                context.copy().run(Future._invoke_callbacks, future)  # type: ignore[attr-defined]
            finally:
                ended()

        future._invoke_callbacks = invoke_callbacks  # type: ignore[attr-defined]
        if future.done():
            ended()
        return future

    def _end(self, work: _Work) -> None:
        self.live.pop(work, None)
        self._run.progress += 1

    def report_failures(self) -> None:
        """Fail the run for each pooled call that raised and whose future nobody has read."""
        failed, self._failed = self._failed, []
        for error, work in failed:
            if not work.was_read:
                self._run.fail(error, f"in {work.label}", work.site)


def _outside_any_run(function: Callable[..., Any], *args: Any) -> Any:
    return contextvars.Context().run(function, *args)


_start, _join = threading.Thread.start, threading.Thread.join
_wait, _submit = threading.Condition.wait, ThreadPoolExecutor.submit


def _waiting_run() -> Run | None:
    """The run whose loop the caller would hold up by waiting for one of its threads."""
    run = RUN.get()
    return (
        run if run and run.threads.live and threading.get_ident() == run.scheduler.thread else None
    )


def _wrapped_start(self: threading.Thread) -> None:
    run = RUN.get()
    return run.threads.own(self) if run and not run.halted else _start(self)


def _wrapped_submit(self: ThreadPoolExecutor, function: Any, /, *args: Any, **kwargs: Any) -> Any:
    run = RUN.get()
    if run is None or run.halted:
        return _submit(self, function, *args, **kwargs)
    return run.threads.submit(self, functools.partial(function, *args, **kwargs))


def _wrapped_join(self: threading.Thread, timeout: float | None = None) -> None:
    run = _waiting_run()
    if run is None:
        return _join(self, timeout)

    def attempt(seconds: float) -> bool:
        _join(self, seconds)
        return not self.is_alive()

    run.threads.wait(attempt, timeout)


def _wrapped_wait(self: Any, timeout: float | None = None) -> bool:
    run = _waiting_run()
    if run is None or not self._is_owned():
        return _wait(self, timeout)
    # Repeated short calls of the real `wait` could miss a notification, so queue up just once.
    notified = threading.Lock()
    notified.acquire()
    self._waiters.append(notified)
    held = self._release_save()
    try:
        return run.threads.wait(lambda seconds: notified.acquire(timeout=seconds), timeout)
    finally:
        self._acquire_restore(held)
        if notified in self._waiters:
            self._waiters.remove(notified)


_WRAPPED = (
    (threading.Thread, "start", _start, _wrapped_start),
    (threading.Thread, "join", _join, _wrapped_join),
    (threading.Condition, "wait", _wait, _wrapped_wait),
    (ThreadPoolExecutor, "submit", _submit, _wrapped_submit),
)
_watchers = 0
_watchers_lock = threading.Lock()


def watch(change: int) -> None:
    """Count runs in (+1) and out (-1); the wrappers are in place while there is one."""
    global _watchers
    with _watchers_lock:
        _watchers += change
        for owner, name, original, wrapper in _WRAPPED:
            old, new = (original, wrapper) if _watchers else (wrapper, original)
            if getattr(owner, name) is old:
                setattr(owner, name, new)
