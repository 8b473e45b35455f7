"""The parts of the standard library that are wrapped while a scheduler is being driven.

Three things cannot be learnt in any other way:

- That user code has started a thread. Python gives a new thread neither its creator's context nor a
  way to be noticed.
- That user code is waiting, perhaps for something that only the loop can bring about. Events,
  conditions, queues, semaphores and futures all wait in a lock's `acquire`, which leaves
  `SimpleQueue.get`, `Thread.join` and `time.sleep`.
- That user code has dropped a coroutine without running it. Python's warning can be filtered out.

Every wrapper calls straight through unless its caller is user code of an active run.
"""

from __future__ import annotations

import _queue
import _thread
import contextlib
import ctypes
import functools
import gc
import sys
import threading
import time
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import Context
from typing import TYPE_CHECKING, Any

from pulumi_like._runtime.context import users_run
from pulumi_like._runtime.core import waits
from pulumi_like._runtime.site import USERS, owner_of

if TYPE_CHECKING:
    from types import CoroutineType

    from pulumi_like._runtime.run import Run

Function = Callable[..., Any]


def _active_run() -> Run | None:
    run = users_run()
    return None if run is None or run.closed else run


def _wrap_start(real: Function) -> Function:
    """Wraps what `Thread.start` ends in, so that it does not matter who else wraps that."""

    def start(bootstrap: object, *args: object, **kwargs: object) -> object:
        run, thread = _active_run(), getattr(bootstrap, "__self__", None)
        if run is None or not isinstance(thread, threading.Thread):
            return real(bootstrap, *args, **kwargs)
        return run.launcher.start(thread, functools.partial(real, bootstrap, *args, **kwargs))

    return start


def _wrap_submit(real: Function) -> Function:
    def submit(
        self: ThreadPoolExecutor, function: Function, /, *args: object, **kwargs: object
    ) -> object:
        run = _active_run()
        if run is None:
            return real(self, function, *args, **kwargs)
        return run.launcher.submit(self, functools.partial(function, *args, **kwargs), real)

    return submit


def _wrap_add_done_callback(real: Function) -> Function:
    def add_done_callback(self: Future[object], fn: Function) -> None:
        run = _active_run()
        if run is None:
            real(self, fn)
        else:
            Context().run(real, self, run.launcher.follow(self, fn))

    return add_done_callback


def _wrap_set_running(real: Function) -> Function:
    """Tells when an executor other than a thread pool, such as one of processes, has work."""

    def set_running_or_notify_cancel(self: Future[object]) -> object:
        if run := _active_run():
            run.threads.executing.add(self)
            Context().run(self.add_done_callback, run.threads.executing.discard)
        return real(self)

    return set_running_or_notify_cancel


def _wrap_join(real: Function) -> Function:
    def join(self: threading.Thread, timeout: float | None = None) -> None:
        def attempt(seconds: float | None) -> bool:
            Context().run(real, self, seconds)
            return not self.is_alive()

        run = _active_run()
        if run is None:
            real(self, timeout)
        elif not attempt(0):
            waits.wait(run, attempt, None if timeout is None else max(timeout, 0), self)

    return join


def _wrap_acquire(real: Function) -> Function:
    def acquire(self: object, blocking: bool = True, timeout: float = -1) -> bool:
        run = users_run() if blocking and (timeout == -1 or timeout > 0) else None
        if run is None:
            return real(self, blocking, timeout)  # type: ignore[no-any-return]
        return real(self, False) or waits.wait(
            run,
            lambda seconds: real(self, True, -1 if seconds is None else seconds),
            None if timeout == -1 else timeout,
        )

    return acquire


def _wrap_acquire_restore(real: Function) -> Function:
    """How a condition takes its lock back, as many times as it had it, at the end of `wait`."""

    def acquire_restore(self: _thread.RLock, state: tuple[int, int]) -> None:
        def attempt(seconds: float | None) -> bool:
            return bool(Context().run(self.acquire, True, -1 if seconds is None else seconds))

        run = _active_run()
        if run is None:
            real(self, state)
        elif attempt(0) or waits.wait(run, attempt, None):
            for _ in range(state[0] - 1):
                self.acquire()

    return acquire_restore


def _wrap_get(real: Function) -> Function:
    def get(self: object, block: bool = True, timeout: float | None = None) -> object:
        def attempt(seconds: float | None) -> bool:
            with contextlib.suppress(_queue.Empty):
                items.append(real(self, True, seconds))
            return bool(items)

        run = _active_run() if block and (timeout is None or timeout > 0) else None
        if run is None:
            return real(self, block, timeout)
        items: list[object] = []
        if attempt(0) or waits.wait(run, attempt, timeout):
            return items[0]
        raise _queue.Empty

    return get


def _wrap_warn_unawaited(real: Function) -> Function:
    def warn(coroutine: CoroutineType[object, object, object]) -> None:
        if run := _active_run():
            run.background.never_awaited.append(coroutine.cr_code)
        real(coroutine)

    return warn


class _Sleep:
    """`time.sleep`. Like the built-in, it binds to no instance and is pickled by name."""

    def __init__(self, real: Callable[[float], None]) -> None:
        functools.update_wrapper(self, real)
        self.real = real

    def __call__(self, seconds: float, /) -> None:
        run = _active_run()
        if run is None or not (isinstance(seconds, int | float) and 0 <= seconds < float("inf")):
            self.real(seconds)
        else:
            waits.sleep(run, self.real, seconds)

    def __reduce__(self) -> tuple[Function, tuple[object, ...]]:
        import pkgutil

        return pkgutil.resolve_name, ("time:sleep",)


_SLEEP = _Sleep(time.sleep)
_IMMUTABLE = 1 << 8  # Py_TPFLAGS_IMMUTABLETYPE
_START = "_start_joinable_thread" if sys.version_info >= (3, 13) else "_start_new_thread"
_TARGETS: list[tuple[object, str, Callable[[Function], Function]]] = [
    (threading, _START, _wrap_start),
    (threading.Thread, "join", _wrap_join),
    (ThreadPoolExecutor, "submit", _wrap_submit),
    (Future, "add_done_callback", _wrap_add_done_callback),
    (Future, "set_running_or_notify_cancel", _wrap_set_running),
    (_thread.LockType, "acquire", _wrap_acquire),
    (_thread.LockType, "__enter__", _wrap_acquire),
    (_thread.RLock, "acquire", _wrap_acquire),
    (_thread.RLock, "__enter__", _wrap_acquire),
    (_thread.RLock, "_acquire_restore", _wrap_acquire_restore),
    (_queue.SimpleQueue, "get", _wrap_get),
    (warnings, "_warn_unawaited_coroutine", _wrap_warn_unawaited),
]


def _assign(owner: object, name: str, value: object) -> None:
    """`setattr`, also for a class written in C.

    Replacing `threading.Lock` instead would miss the locks that were made before the run, such as
    those at the top of a test module, and waiting for one of them would hang.
    """
    if isinstance(owner, type) and owner.__flags__ & _IMMUTABLE:
        gc.get_referents(owner.__dict__)[0][name] = value
        ctypes.pythonapi.PyType_Modified(ctypes.py_object(owner))
    else:
        setattr(owner, name, value)


@functools.lru_cache(maxsize=1)
def _names_of_sleep(module_count: int) -> list[tuple[object, str]]:
    """`time.sleep`, and where users' modules have imported it. Cached until more are imported."""
    names: list[tuple[object, str]] = [(time, "sleep")]
    for module in tuple(sys.modules.values()):
        namespace = vars(module) if type(module) is type(time) else {}
        if isinstance(path := namespace.get("__file__"), str) and owner_of(path) == USERS:
            names += [(module, k) for k, v in tuple(namespace.items()) if v is _SLEEP.real]
    return names


class _Installation:
    def __init__(self) -> None:
        self.lock = _thread.allocate_lock()
        self.drivers = 0
        self._replaced: list[tuple[object, str, Function, Function]] = []
        # By the index of the target: what was there last time, and our wrapper for it.
        self._wrappers: dict[int, tuple[Function, Function]] = {}

    def install(self) -> None:
        for index, (owner, name, wrap) in enumerate(_TARGETS):
            real = vars(owner)[name]
            if index not in self._wrappers or self._wrappers[index][0] is not real:
                # A lock's `__enter__` is its `acquire`, though newer Pythons give it no arguments.
                wrapper = wrap(self._replaced[-1][2] if name == "__enter__" else real)
                self._wrappers[index] = real, functools.wraps(real)(wrapper)
            self._replaced.append((owner, name, *self._wrappers[index]))
        for owner, name in _names_of_sleep(len(sys.modules)):
            if vars(owner).get(name) is _SLEEP.real:  # and not, for example, a test's mock
                self._replaced.append((owner, name, _SLEEP.real, _SLEEP))
        for owner, name, _, wrapper in self._replaced:
            _assign(owner, name, wrapper)

    def remove(self) -> None:
        while self._replaced:
            owner, name, real, wrapper = self._replaced.pop()
            if vars(owner).get(name) is wrapper:  # or else somebody has wrapped ours, and needs it
                _assign(owner, name, real)


_installation = _Installation()


@contextlib.contextmanager
def installed() -> Iterator[None]:
    """Keep the wrappers in place for a block. Blocks may overlap, on any threads."""
    with _installation.lock:
        _installation.drivers += 1
        if _installation.drivers == 1:
            _installation.install()
    try:
        yield
    finally:
        with _installation.lock:
            _installation.drivers -= 1
            if not _installation.drivers:
                _installation.remove()
