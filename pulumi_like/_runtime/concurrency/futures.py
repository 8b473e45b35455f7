"""The futures of `concurrent.futures` and `multiprocessing.pool` that a program makes.

A future swallows the error of its call, and with it the resources that the call was yet to declare.
So the error fails the run, unless somebody has looked at the future or walked away from it.
`core/tasks.py` does the same for asyncio.
"""

from __future__ import annotations

import inspect
from concurrent.futures import Executor, Future
from contextvars import Context
from types import CoroutineType, FrameType
from typing import Any

from pulumi_like._runtime.concurrency.threads import Threads, Work
from pulumi_like._runtime.core.tasks import FutureCell, Tasks
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._runtime.site import STANDARD, USERS, owner_of

#: The attribute in which a future holds the function that marks it as looked at.
ON_READ = "_pulumi_like_on_read"
#: What that function is given in place of a value.
RAISED = object()

_CUT_SHORT = "its pool was terminated before it had finished; call .get() on its result first"


class Futures:
    def __init__(self, threads: Threads, tasks: Tasks) -> None:
        self._threads = threads
        self._tasks = tasks
        #: The futures that nobody has looked at and that are under way, or have failed.
        self._unread: dict[Work, None] = {}
        #: The same for `multiprocessing.pool`, whose results tell nobody when they are there.
        self._results: dict[Work, Any] = {}
        #: The results of calls of `async def` functions. Somebody has yet to await them.
        self.coroutines: list[CoroutineType[Any, Any, Any]] = []

    def made(self, future: Future[Any], maker: FrameType) -> None:
        """A future has been made in the program, by the code in that frame."""
        pool = maker.f_locals.get("self") if _owner(maker) == STANDARD else None
        if isinstance(pool, Executor):
            work = Work("a call in a pool", pool=pool)
            self._threads.begin(work)
        else:
            work = Work("a future")
            # As for a task, which is what `run_coroutine_threadsafe` makes one for.
            if _owner(maker) == STANDARD and maker.f_back and _owner(maker.f_back) == USERS:
                work.declares = True
                self._threads.followed[work] = future
        self.adopt(future, work)

    def adopt(self, future: Future[Any], work: Work) -> None:
        """Watch the future of some work, and end the work with it."""

        def ended(done: Future[Any]) -> None:
            error = done._exception  # `exception()` would count as reading it
            if error is None:
                self._unread.pop(work, None)
                self._note_result(done._result)
            else:
                work.error = error
                # `asyncio.wrap_future` looks at it only to pass it on.
                self._tasks.note_failure(error, FutureCell(None, work.site))
            self._threads.end(work)
            self._threads.pooled.discard(done)

        self._unread[work] = None
        if work.pool is not None:
            self._threads.pooled.add(future)
        setattr(future, ON_READ, lambda _: self._unread.pop(work, None))
        Context().run(future.add_done_callback, ended)

    def watch(self, future: Any) -> None:
        """Mind a future of asyncio's that the run's loop does not. A user's task may declare."""
        code = getattr(future.get_coro(), "cr_code", None) if hasattr(future, "get_coro") else None
        self._tasks.watch(future)
        if code is not None and owner_of(code.co_filename) == USERS:
            work = Work(f"the task {code.co_name}()", daemon=True)
            work.declares, self._threads.followed[work] = True, future
            future.add_done_callback(lambda _: self._threads.end(work), context=Context())

    def made_result(self, result: Any) -> None:
        """A pool of `multiprocessing` has been given a call."""

        def on_read(value: object) -> None:
            self._note_result(value)
            work.declares = True  # Somebody has begun to read it.
            work.done = work.done or value is RAISED or not hasattr(result, "_items")
            if work.done and not (_is_open(result) and _has_threads(result)):
                self._results.pop(work, None)

        work = Work("a call in a pool")
        self._results[work] = result
        setattr(result, ON_READ, on_read)

    def _note_result(self, value: object) -> None:
        values = value if type(value) is list else [value]
        self.coroutines += [each for each in values if type(each) is CoroutineType]

    def under_way(self) -> list[Work]:
        """The calls that a pool of `multiprocessing` is still to finish."""
        results = self._results.copy().items()
        return [work for work, r in results if _is_open(r) and r._pool._state != "TERMINATE"]

    def _unread_errors(self) -> list[tuple[BaseException, Work]]:
        """The errors that nobody has looked at so far, with what raised each."""
        errors = [(work.error, work) for work in list(self._unread)]
        results = self._results.copy().items()
        errors += [(_error_of(r, work.declares), work) for work, r in results if not work.done]
        return [(error, work) for error, work in errors if error is not None]

    def unseen_errors(self) -> list[BaseException]:
        errors = [job.error for job in list(self._tasks.jobs.unclaimed) if job.error is not None]
        return errors or [error for error, _ in (*self._unread_errors(), *self._tasks.unread())]

    def report_failures(self) -> None:
        """Fail the run for every error that nobody has received: of jobs and tasks too."""
        self._tasks.jobs.report_unclaimed()
        self._tasks.report_failures(final=True)
        for error, work in self._unread_errors():
            self._unread.pop(work, None)
            self._results.pop(work, None)
            self._tasks.report.fail(error, f"in {work.label}", work.site)
        for result in self._results.copy().values():
            self._note_result(getattr(result, "_value", None))

    def close(self) -> None:
        """Or a later run would take these for its own when they are dropped."""
        for coroutine in self.coroutines:
            if inspect.getcoroutinestate(coroutine) == inspect.CORO_CREATED:
                coroutine.close()


def _owner(frame: FrameType) -> int:
    return owner_of(frame.f_code.co_filename)


def _is_open(result: Any) -> bool:
    return result._job in result._cache and getattr(result, "_pool", None) is not None


def _has_threads(result: Any) -> bool:
    """Whether its pool might declare resources. Processes, whose errors are wrapped, cannot."""
    return not result._pool._wrap_exception


def _error_of(result: Any, was_read: bool) -> BaseException | None:
    """The error in an `AsyncResult`, or in the iterator that `imap` gives."""
    errors = [value for succeeded, value in list(getattr(result, "_items", ())) if not succeeded]
    if _is_open(result) and result._pool._state == "TERMINATE" and _has_threads(result):
        errors += [] if was_read else [ProgramError(_CUT_SHORT)]
    elif not (_is_open(result) or getattr(result, "_success", True) or result._error_callback):
        errors.append(result._value)
    return errors[0] if errors else None
