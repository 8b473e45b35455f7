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

    def made_result(self, result: Any) -> None:
        """A pool of `multiprocessing` has been given a call."""

        def on_read(value: object) -> None:
            work.done = True
            if not _is_open(result) or result._pool._wrap_exception:  # or its threads may declare
                self._results.pop(work, None)
            self._note_result(value)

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
        errors = [(work.error, work) for work in tuple(self._unread)]
        errors += [
            (_error_of(r), work) for work, r in self._results.copy().items() if not work.done
        ]
        return [(error, work) for error, work in errors if error is not None]

    def unseen_errors(self) -> list[BaseException]:
        errors = [job.error for job in tuple(self._tasks.jobs.unclaimed) if job.error is not None]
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


def _error_of(result: Any) -> BaseException | None:
    """The error in an `AsyncResult`, or in the iterator that `imap` gives."""
    if _is_open(result):
        # Threads might have declared resources. Processes, whose errors are wrapped, could not.
        is_lost = result._pool._state == "TERMINATE" and not result._pool._wrap_exception
        return ProgramError(_CUT_SHORT) if is_lost else None
    if hasattr(result, "_items"):
        return next((value for succeeded, value in result._items if not succeeded), None)
    return None if result._success or result._error_callback else result._value
