"""Makes a thread, a pooled call or a future's callback part of the run that starts it.

Each gets its creator's context, and an entry in `Threads` for as long as it runs. Its exception
fails the run, unless it is a future's and somebody has looked at that future.
"""

from __future__ import annotations

import contextvars
import functools
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from concurrent.futures import wait as wait_for_futures
from typing import TYPE_CHECKING, TypeVar

from pulumi_like._runtime.concurrency.threads import Threads, Work
from pulumi_like._runtime.core.tasks import FutureCell
from pulumi_like._runtime.site import LIBRARY, USERS, definition_of, owner_of

if TYPE_CHECKING:
    from pulumi_like._runtime.run import Run


T = TypeVar("T")


class Launcher:
    def __init__(self, run: Run, threads: Threads) -> None:
        self._run = run
        self._threads = threads
        #: The pooled calls that raised.
        self.failed: list[tuple[BaseException, Work]] = []

    def start(self, thread: threading.Thread, start: Callable[[], T]) -> T:
        """Start a thread with the real `start`, as part of the run."""
        # The manager of a process pool is no daemon, yet only ends when the interpreter does.
        work = Work(f"the thread {thread.name!r}", thread.daemon or _called_by_an_executor())
        work.is_a_librarys = _is_a_librarys(thread)
        context, body = contextvars.copy_context(), thread.run

        def run() -> None:
            try:
                context.run(self._as, work, self._guarded, work, body)
            finally:
                self._end(work)

        thread.run = run  # type: ignore[method-assign]
        self._threads.live[work] = None
        try:
            return contextvars.Context().run(start)
        except BaseException:
            self._end(work)
            raise

    def submit(
        self,
        pool: ThreadPoolExecutor,
        function: Callable[[], T],
        submit: Callable[..., Future[T]],
    ) -> Future[T]:
        """Give a pool a call with the real `submit`, as part of the run."""
        work = Work("a call in a thread pool", daemon=False, pool=pool)
        call = functools.partial(contextvars.copy_context().run, self._as, work, function)
        # Outside the run, because the pool's own threads are not the program's: they idle for ever.
        future = contextvars.Context().run(submit, pool, call)
        self._threads.live[work] = None
        self._threads.pooled.add(future)

        def seen(method: Callable[..., object], *args: object, **kwargs: object) -> object:
            # `concurrent.futures.wait` looks at exceptions without handing them to anybody.
            if (
                sys._getframe(1).f_globals is not wait_for_futures.__globals__
                or method != exception
            ):
                work.was_seen = True
            return method(*args, **kwargs)

        def ended(_: object) -> None:
            if not future.cancelled() and (error := exception()) is not None:
                self.failed.append((error, work))
                # `asyncio.wrap_future` looks at it only to pass it on.
                self._run.background.note_failure(error, FutureCell(None, work.site))
            self._end(work)
            self._threads.pooled.discard(future)

        exception = future.exception
        for name in ("result", "exception", "cancel"):
            setattr(future, name, functools.partial(seen, getattr(future, name)))
        contextvars.Context().run(future.add_done_callback, ended)
        return future

    def follow(
        self, future: Future[T], callback: Callable[[Future[T]], object]
    ) -> Callable[..., None]:
        """Make a future's callback part of the run, whichever thread comes to call it."""
        work, context = Work("a future's callback", daemon=False), contextvars.copy_context()
        written_at = definition_of(callback)[0]
        work.declares = bool(written_at) and owner_of(written_at) == USERS
        if work.declares:  # a future would only log what its callback raises
            callback = functools.partial(self._guarded, work, callback)
        self._threads.followed[work] = future

        def call(done: Future[T]) -> None:
            self._threads.live[work] = None
            self._run.progress += 1  # or a look at the run could miss the work in both places
            del self._threads.followed[work]
            try:
                context.run(self._as, work, callback, done)
            finally:
                self._end(work)

        return call

    def _as(self, work: Work, function: Callable[..., T], *args: object) -> T:
        """Call a function as the work of the calling thread."""
        ident = threading.get_ident()
        outer = self._threads.by_thread.get(ident)
        if ident == self._run.scheduler.thread or (outer is not None and not outer.daemon):
            self._threads.live.pop(
                work, None
            )  # a future's callback, in code that is waited for anyway
            return function(*args)
        work.thread, self._threads.by_thread[ident] = ident, work
        try:
            return function(*args)
        finally:
            del self._threads.by_thread[ident]
            if outer is not None:
                self._threads.by_thread[ident] = outer
            self._threads.hand_over(work, on_time=False)

    def _guarded(self, work: Work, function: Callable[..., object], *args: object) -> None:
        try:
            function(*args)
        except BaseException as error:
            self._run.fail(error, f"in {work.label}", work.site)

    def _end(self, work: Work) -> None:
        self._run.progress += 1
        self._threads.live.pop(work, None)

    def report_failures(self) -> None:
        """Fail the run for each pooled call that raised and that nobody has ever looked at."""
        while self.failed:
            error, work = self.failed.pop(0)
            if not work.was_seen:
                self._run.fail(error, f"in {work.label}", work.site)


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
