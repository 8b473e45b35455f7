"""Makes a thread, a pooled call or a future's callback part of the run that starts it.

Each gets its creator's context, and an entry in `Threads` for as long as it runs.
"""

from __future__ import annotations

import contextvars
import functools
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Executor, Future
from typing import Any, TypeVar

from pulumi_like._runtime.concurrency.threads import Threads, Work
from pulumi_like._runtime.site import LIBRARY, USERS, definition_of, owner_of

T = TypeVar("T")


class Launcher:
    def __init__(self, threads: Threads) -> None:
        self._threads = threads

    def start(self, thread: threading.Thread, start: Callable[[], T]) -> T:
        """Start a thread with the real `start`, as part of the run."""
        # The manager of a process pool is no daemon, yet only ends when the interpreter does. So
        # do a debugger's threads, which say so by this attribute.
        for_ever = getattr(thread, "is_pydev_daemon_thread", False) or _called_by_an_executor()
        work = Work(f"the thread {thread.name!r}", thread.daemon or for_ever)
        work.is_a_librarys = _is_a_librarys(thread)
        context, body = contextvars.copy_context(), thread.run

        def run() -> None:
            try:
                context.run(self.call_as, work, self._guarded, work, body)
            finally:
                self._threads.end(work)

        thread.run = run  # type: ignore[method-assign]
        self._threads.begin(work)
        try:
            return contextvars.Context().run(start)
        except BaseException:
            self._threads.end(work)
            raise

    def follow(self, future: Future[T], callback: Callable[..., object]) -> Callable[..., None]:
        """Make a future's callback part of the run, whichever thread comes to call it."""
        work, context = Work("a future's callback"), contextvars.copy_context()
        written_at = definition_of(callback)[0]
        work.declares = bool(written_at) and owner_of(written_at) == USERS
        if work.declares:  # a future would only log what its callback raises
            callback = functools.partial(self._guarded, work, callback)
        self._threads.followed[work] = future

        def call(done: Future[T]) -> None:
            self._threads.begin(work)
            try:
                context.run(self.call_as, work, callback, done)
            finally:
                self._threads.end(work)

        return call

    def call_as(self, work: Work, function: Callable[..., T], *args: Any) -> T:
        """Call a function as the work of the calling thread."""
        threads, ident = self._threads, threading.get_ident()
        outer = threads.by_thread.get(ident)
        if ident == threads.jobs.scheduler.thread or (outer is not None and not outer.daemon):
            threads.end(work)  # a future's callback, in code that is waited for anyway
            return function(*args)
        work.thread, threads.by_thread[ident] = ident, work
        try:
            return function(*args)
        finally:
            threads.hand_over()
            del threads.by_thread[ident]
            if outer is not None:
                threads.by_thread[ident] = outer

    def _guarded(self, work: Work, function: Callable[..., object], *args: object) -> None:
        try:
            function(*args)
        except BaseException as error:
            self._threads.jobs.report.fail(error, f"in {work.label}", work.site)


def _is_a_librarys(thread: threading.Thread) -> bool:
    """Whether a library is starting a thread, and has also written what the thread will run."""
    owners = (owner_of(f.f_code.co_filename) for f, _ in traceback.walk_stack(sys._getframe(1)))
    starter = next((owner for owner in owners if owner in (LIBRARY, USERS)), None)
    body = getattr(thread, "_target", None) or type(thread).run
    return starter == owner_of(definition_of(body)[0]) == LIBRARY


def _called_by_an_executor() -> bool:
    """Whether a library's `Executor` is starting a thread of its own."""
    for frame, _ in traceback.walk_stack(sys._getframe(1)):
        if owner_of(frame.f_code.co_filename) == USERS:
            break
        if isinstance(frame.f_locals.get("self"), Executor):
            return True
    return False
