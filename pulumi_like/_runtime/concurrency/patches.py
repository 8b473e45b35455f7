"""The functions of the standard library that are wrapped while a run exists.

Python tells nobody that code has started a thread, made a future, read one, begun to wait for
another thread, or dropped a coroutine without running it. All that is wrapped here is written in
Python, and each wrapper calls straight through unless its caller is user code of a run.
"""

from __future__ import annotations

import _thread
import concurrent.futures
import functools
import sys
import threading
import warnings
from asyncio import BaseEventLoop
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import Context, ContextVar, copy_context
from threading import get_ident
from traceback import walk_stack
from types import CoroutineType
from typing import Any, NamedTuple

from pulumi_like._runtime.concurrency.futures import ON_READ, RAISED, Futures
from pulumi_like._runtime.concurrency.launcher import Launcher
from pulumi_like._runtime.concurrency.threads import Threads, Wait, Work
from pulumi_like._runtime.concurrency.waits import Waits
from pulumi_like._runtime.connection import users
from pulumi_like._runtime.core.tasks import Tasks, take_error
from pulumi_like._runtime.site import OURS, USERS, owner_of

Function = Callable[..., Any]


class Watchers(NamedTuple):
    """The owners, in one run, that the wrappers tell."""

    tasks: Tasks
    threads: Threads
    launcher: Launcher
    futures: Futures
    waits: Waits


WATCHERS: ContextVar[Watchers | None] = ContextVar("pulumi_like_watchers", default=None)


def _active_run() -> Watchers | None:
    run = users(WATCHERS)
    return None if run is None or run.tasks.report.closed else run


# Threads


def _start(real: Function, bootstrap: object, *args: object, **kwargs: object) -> object:
    """What `Thread.start` ends in, so that it does not matter who else wraps that."""
    run, thread = _active_run(), getattr(bootstrap, "__self__", None)
    if run is None or not isinstance(thread, threading.Thread):
        return real(bootstrap, *args, **kwargs)
    _installation.wrap_pools()  # each of which starts threads before it takes a call
    return run.launcher.start(thread, functools.partial(real, bootstrap, *args, **kwargs))


def _submit(
    real: Function, pool: ThreadPoolExecutor, fn: Function, /, *args: Any, **kw: Any
) -> Any:
    run = _active_run()
    if run is None:
        return real(pool, fn, *args, **kw)
    work, call = Work("a call in a thread pool", pool=pool), functools.partial(fn, *args, **kw)
    run.threads.begin(work)
    try:
        # Outside the run, because the pool's own threads are not the program's: they idle for ever.
        future = Context().run(real, pool, copy_context().run, run.launcher.call_as, work, call)
    except BaseException:
        run.threads.end(work)
        raise
    run.futures.adopt(future, work)
    return future


def _is_alive(real: Function, thread: threading.Thread) -> object:
    if thread is threading.main_thread() and (run := _active_run()):
        run.threads.note_watching_for_the_end()
    return real(thread)


def _join(real: Function, thread: threading.Thread, timeout: float | None = None) -> None:
    run = _active_run()
    at_once = timeout is not None and not timeout > 0
    if run is None or at_once or thread.ident == get_ident() or not thread.is_alive():
        return real(thread, timeout)  # type: ignore[no-any-return]
    wait = Wait(sys._getframe(2), timeout, thread)
    if get_ident() == run.tasks.scheduler.thread:

        def join() -> None:
            real(thread, timeout)
            wait.release()

        _thread.start_new_thread(join, ())
        run.waits.carry_out(wait)
    else:
        with run.threads.blocked_on(wait):
            Context().run(real, thread, timeout)


def _wait(real: Function, condition: Any, timeout: float | None = None) -> bool:
    run = _active_run()
    holds_the_loop = run is not None and get_ident() == run.tasks.scheduler.thread
    matters = timeout is None or (holds_the_loop and timeout > 0)
    if run is None or not matters or not condition._is_owned():
        return real(condition, timeout)  # type: ignore[no-any-return]
    wait = Wait(sys._getframe(2), timeout)
    condition._waiters.append(wait)
    state = condition._release_save()
    try:
        if holds_the_loop:
            run.waits.carry_out(wait)
        else:
            with run.threads.blocked_on(wait):
                wait.sleep()
    finally:
        condition._acquire_restore(state)
        if not wait.over:
            condition._waiters.remove(wait)
    return wait.over


# Futures


def _make_future(real: Function, future: Future[object]) -> None:
    real(future)
    if run := _active_run():
        run.futures.made(future, sys._getframe(2))


def _make_result(real: Function, result: object, *args: object, **kwargs: object) -> None:
    real(result, *args, **kwargs)
    if run := _active_run():
        run.futures.made_result(result)


def _read(real: Function, future: object, *args: object, **kwargs: object) -> object:
    value: object = RAISED
    try:
        return (value := real(future, *args, **kwargs))
    finally:
        on_read = getattr(future, ON_READ, None)
        # `concurrent.futures.wait` looks at exceptions without handing them to anybody.
        if on_read and sys._getframe(2).f_code not in _ONLY_LOOKS:
            on_read(value)


def _cancel(real: Function, future: object) -> object:
    """Giving up because of an error or a timeout, as `map` and `wait_for` do, counts as reading."""
    on_read = getattr(future, ON_READ, None)
    if on_read and not (_asked_by_the_user() or sys.exc_info()[0] is GeneratorExit):
        on_read(None)
    return real(future)


def _add_done_callback(real: Function, future: Future[object], fn: Function) -> None:
    run = _active_run()
    Context().run(real, future, run.launcher.follow(future, fn)) if run else real(future, fn)


def _create(real: Function, loop: BaseEventLoop, *args: object, **kwargs: object) -> object:
    """A task on any loop, or a future that the program's own code asks a loop for."""
    future, run = real(loop, *args, **kwargs), _active_run()
    is_task = bool(args or kwargs)
    if run is not None and is_task and loop is run.tasks.scheduler.loop:
        run.tasks.adopt(future, future.get_coro())
    elif run is not None and (is_task or _asked_by_the_user()):
        run.futures.watch(future)
    return future


def _asked_by_the_user() -> bool:
    owners = (owner_of(frame.f_code.co_filename) for frame, _ in walk_stack(sys._getframe()))
    return next((owner for owner in owners if owner != OURS), None) == USERS


def _handle_exception(real: Function, loop: BaseEventLoop, context: dict[str, Any]) -> None:
    if not take_error(context, any_callback=False):
        real(loop, context)


def _warn_unawaited(real: Function, coroutine: CoroutineType[object, object, object]) -> None:
    if run := _active_run():
        run.tasks.never_awaited.append(coroutine.cr_code)
    real(coroutine)


_ONLY_LOOKS = (concurrent.futures.wait.__code__, *concurrent.futures.wait.__code__.co_consts)
_START = "_start_joinable_thread" if sys.version_info >= (3, 13) else "_start_new_thread"
_TARGETS: list[tuple[object, str, Function]] = [
    (threading, _START, _start),
    (threading.Thread, "is_alive", _is_alive),
    (threading.Thread, "join", _join),
    (threading.Condition, "wait", _wait),
    (ThreadPoolExecutor, "submit", _submit),
    (Future, "__init__", _make_future),
    (Future, "add_done_callback", _add_done_callback),
    *((Future, name, _read) for name in ("result", "exception")),
    (Future, "cancel", _cancel),
    (BaseEventLoop, "create_task", _create),
    (BaseEventLoop, "create_future", _create),
    (BaseEventLoop, "call_exception_handler", _handle_exception),
    (warnings, "_warn_unawaited_coroutine", _warn_unawaited),
]
# In `multiprocessing.pool`, which takes too long to import it for every program.
_POOL_TARGETS: list[tuple[str, str, Function]] = [
    *((owner, "__init__", _make_result) for owner in ("ApplyResult", "IMapIterator")),
    *(("ApplyResult", name, _read) for name in ("get", "successful")),
    *(("IMapIterator", name, _read) for name in ("next", "__next__")),
]


@functools.lru_cache(maxsize=64)
def _wrapped(real: Function, wrapper: Function) -> Function:
    return functools.wraps(real)(lambda *args, **kwargs: wrapper(real, *args, **kwargs))


class _Installation:
    def __init__(self) -> None:
        self._lock = _thread.RLock()
        self._runs = 0
        self._replaced: dict[tuple[object, str], Function] = {}

    def add_run(self) -> None:
        with self._lock:
            self._runs += 1
            for target in _TARGETS:
                self._wrap(*target)
            self.wrap_pools()

    def wrap_pools(self) -> None:
        module = sys.modules.get("multiprocessing.pool")
        with self._lock:
            for owner, name, wrapper in _POOL_TARGETS if hasattr(module, "ThreadPool") else ():
                self._wrap(getattr(module, owner), name, wrapper)

    def _wrap(self, owner: object, name: str, wrapper: Function) -> None:
        if (owner, name) not in self._replaced:
            self._replaced[owner, name] = _wrapped(getattr(owner, name), wrapper)
            setattr(owner, name, self._replaced[owner, name])

    def remove_run(self) -> None:
        with self._lock:
            self._runs -= 1
            while self._replaced and not self._runs:
                (owner, name), ours = self._replaced.popitem()
                if vars(owner).get(name) is ours:  # or else somebody has wrapped it, and needs it
                    setattr(owner, name, vars(ours)["__wrapped__"])


_installation = _Installation()
#: Runs may overlap, on any threads. The wrappers stay until each has called `remove`.
install, remove = _installation.add_run, _installation.remove_run
