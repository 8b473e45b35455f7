"""The threads that a program starts: which of them can go on, and what the others wait for.

**Declarations.** A thread's declarations reach the scheduler when the thread next waits for the
engine, or ends. So, as in the program itself, it may still fill the containers that it has passed.

**Knowing that a thread is stuck.** That a thread is inside `Event.wait` proves nothing: the event
may have been set a moment ago. So threads wait in short slices, and note the *epoch* in which their
latest attempt began. The epoch rises whenever any code has run that might have signalled. A thread
whose attempt began in the current epoch, and failed, is stuck until other code runs.
"""

from __future__ import annotations

import asyncio
import contextlib
import contextvars
import enum
import functools
import sys
import threading
import traceback
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from concurrent.futures import wait as wait_for_futures
from typing import TYPE_CHECKING, Any

from pulumi_like._runtime.core import waits
from pulumi_like._runtime.core.cell import Callback, Cell
from pulumi_like._runtime.core.waits import Wait
from pulumi_like._runtime.site import USERS, Site, caller, definition_of, owner_of, site_from

if TYPE_CHECKING:
    from pulumi_like._runtime.run import Run

_SLICE_SECONDS = 0.02
_HALT_POLL_SECONDS = 0.1


class Activity(enum.IntEnum):
    """Which of the program's threads are at work, rather than waiting for other code."""

    NONE = 0
    DAEMONS = 1
    THREADS = 2


class Work(Cell):
    """A thread, one call in a pool, or a future's callback. A cell, so that reports can name it."""

    def __init__(self, label: str, daemon: bool, pool: ThreadPoolExecutor | None = None) -> None:
        super().__init__()
        self.label = label
        self.site = caller()
        self.daemon = daemon
        self.pool = pool
        #: Its thread's identifier, once it has begun.
        self.thread: int | None = None
        self.declares = False
        #: For a call in a pool, whether anybody has asked for the outcome or has cancelled it.
        self.was_seen = False
        #: What it has declared that the scheduler has yet to be told of.
        self.postponed: list[Callable[[], None]] = []

    def describe(self) -> tuple[str, Site]:
        return self.label, self.users_line() or self.site

    def users_line(self) -> Site | None:
        """Where it is in the user's code, if it is there at all."""
        site = site_from(sys._current_frames().get(self.thread or 0))
        return site if site[0] and owner_of(site[0]) == USERS else None


class Threads:
    def __init__(self, run: Run) -> None:
        self._run = run
        self.live: dict[Work, None] = {}
        #: One entry for each thread, or coroutine of another loop, that waits for a cell.
        self.callers: dict[object, None] = {}
        #: The pooled calls that raised.
        self.failed: list[tuple[BaseException, Work]] = []
        self._by_thread: dict[int, Work] = {}
        self._waits: dict[int, Cell] = {}
        self._heard: dict[object, Cell] = {}
        # The callbacks that are attached to futures and have not yet returned.
        self._followed: dict[Work, Future[Any]] = {}
        self._pooled: set[Future[Any]] = set()
        self._epoch = 0
        self._epoch_of = (0, 0)

    # In the threads

    def postpone(self, tell: Callable[[], None]) -> None:
        """Have the scheduler's thread call `tell`, once the calling thread is done declaring."""
        work = self._by_thread.get(threading.get_ident())
        if work is None:
            self._run.scheduler.call(tell)
        else:
            work.postponed.append(tell)

    def _hand_over(self, work: Work | None, on_time: bool) -> None:
        if work is not None:
            self._run.scheduler.call(functools.partial(self._take_over, work, on_time))

    def _take_over(self, work: Work, on_time: bool) -> None:
        run = self._run
        run.early_reads.close(work)
        queued = len(run.scheduler.ready)
        self._tell(work)
        if on_time:
            run.suspensions.read_on_time(list(run.scheduler.ready)[queued:])

    def _tell(self, work: Work) -> None:
        told = work.postponed[:]  # the thread may be adding more
        del work.postponed[: len(told)]
        for tell in told:
            tell()

    def block(self, cell: Cell) -> None:
        """Block the calling thread until `cell` settles or the run halts."""
        lock, ident = threading.Lock(), threading.get_ident()
        lock.acquire()

        def release() -> None:
            self._waits.pop(ident, None)
            lock.release()

        def listen() -> None:
            self._waits[ident] = cell
            self._listen(lock, cell, release)

        self.callers[lock] = None
        try:
            self._hand_over(self._by_thread.get(ident), on_time=True)
            self._run.scheduler.call(listen)
            while not (lock.acquire(timeout=_HALT_POLL_SECONDS) or self._run.halted):
                pass
        finally:
            del self.callers[lock]

    async def wait(self, cell: Cell) -> None:
        """`block`, for a coroutine on another thread's loop."""
        loop = asyncio.get_running_loop()
        woken = loop.create_future()

        def wake() -> None:
            with contextlib.suppress(RuntimeError):  # that loop has closed
                loop.call_soon_threadsafe(woken.set_result, None)

        self.callers[woken] = None
        try:
            self._hand_over(self._by_thread.get(threading.get_ident()), on_time=True)
            self._run.scheduler.call(lambda: self._listen(woken, cell, wake))
            while not (woken.done() or self._run.halted):
                await asyncio.wait([woken], timeout=_HALT_POLL_SECONDS)
        finally:
            del self.callers[woken]

    def _listen(self, key: object, cell: Cell, wake: Callable[[], None]) -> None:
        self._heard[key] = cell

        def answer() -> None:
            del self._heard[key]
            wake()

        cell.add_waiter(Callback(answer))

    def carry_out(self, wait: Wait) -> None:
        """Do the calling thread's wait in the standard library, where the run can see it."""
        ident = threading.get_ident()
        self._waits[ident] = wait
        if wait.timeout is None:
            self._run.progress += 1
        try:
            while not self._run.halted:
                epoch = self._epoch
                if wait.try_for(_SLICE_SECONDS):
                    return
                wait.failed_in = epoch
            wait.try_for(None)
        finally:
            self._waits.pop(ident, None)

    def note_declaration(self) -> None:
        """The calling thread declares resources, so even as a daemon it is waited for."""
        if work := self._by_thread.get(threading.get_ident()):
            work.declares = True

    # On the scheduler's thread

    def new_epoch(self) -> None:
        """Code has run that might have ended a thread's wait."""
        self._epoch += 1

    def running(self) -> list[Work]:
        """The work that can go on by itself, at the latest when a timeout has run out."""
        return self._unless(lambda wait: wait.timeout is None and wait.failed_in == self._epoch)

    def activity(self, *also: Wait) -> Activity:
        """Like `running`, but a thread that polls, or waits long, counts as waiting."""

        def is_waiting(wait: Wait) -> bool:
            open_ended = wait.is_open_ended(waits.POLLING_SECONDS)
            return wait.is_polling or (open_ended and wait.failed_in == self._epoch)

        works = self._unless(is_waiting) if self.live or self._followed else []
        joined = {wait.joins.ident for wait in (*self._joins(), *also) if wait.joins}
        # A thread that is about to end, or is not the program's, ends whatever the run does.
        if joined - self._by_thread.keys() or self.in_transit():
            return Activity.THREADS
        if any(not w.daemon or w.thread in joined for w in works):
            return Activity.THREADS
        return Activity.DAEMONS if works else Activity.NONE

    def _unless(self, is_stuck: Callable[[Wait], bool]) -> list[Work]:
        run = self._run
        while True:
            if self._epoch_of != (now := (run.progress, run.background.steps)):
                self._epoch_of = now
                self.new_epoch()
            live, running = tuple(self.live), []
            for work in live:
                wait = self._waits.get(work.thread or 0)
                if wait is None or (isinstance(wait, Wait) and not is_stuck(wait)):
                    running.append(work)
            running += [work for work, future in self._followed.copy().items() if future.done()]
            if run.progress == now[0]:  # or else a thread stopped while the others were looked at
                break
        # A call that a pool has not begun waits for those that have taken all of its threads.
        taken = Counter(work.pool for work in live if work.thread)
        return [w for w in running if w.thread or not w.pool or taken[w.pool] < w.pool._max_workers]

    def _joins(self) -> list[Wait]:
        """The joins that are under way of threads that are still alive."""
        waits = (*self._run.suspensions.joins, *self._waits.copy().values())
        return [w for w in waits if isinstance(w, Wait) and w.joins and w.joins.is_alive()]

    def take_postponed(self, silence: float) -> bool:
        """Take the declarations of threads that wait for other code, or never seem to stop."""
        works = [work for work in tuple(self.live) if work.postponed]
        if not works or (self.activity() and silence < waits.PATIENCE_SECONDS):
            return False
        for work in works:
            self._run.early_reads.open(work)
            self._tell(work)
        return True

    def awaited(self) -> list[Cell]:
        """The cells that threads are waiting for."""
        return list(self._heard.values())

    def in_transit(self) -> bool:
        """Whether a caller's wait is yet to reach the loop, or its answer to reach the caller."""
        return any(key not in self._heard for key in tuple(self.callers))

    def link(self) -> None:
        """Point each thread at what it waits for, and each `join` at its thread."""
        for work in tuple(self.live):
            work.waiting_on = self._waits.get(work.thread or 0)
        for wait in self._joins():
            if wait.joins and wait.timeout is None:
                wait.waiting_on = self._by_thread.get(wait.joins.ident or 0)

    def unfinished(self) -> list[Work]:
        """The work that the end of the run waits for: not daemons, nor a library's idle threads."""
        running = set(self.running())

        def is_idle(work: Work) -> bool:
            wait = self._waits.get(work.thread or 0)
            resting = isinstance(wait, Wait) and (work not in running or wait.is_polling)
            return resting and work.pool is None and not work.users_line()

        works = dict.fromkeys([*tuple(self.live), *running])
        return [work for work in works if not (work.daemon or is_idle(work))]

    def may_yet_declare(self) -> list[Work]:
        """Daemons that have declared and are still at it, and users' callbacks of futures."""
        daemons = [work for work in self.running() if work.declares and work.users_line()]
        return daemons + [work for work in tuple(self._followed) if work.declares]

    def awaits_a_future(self) -> bool:
        """Whether a callback is attached to a future that any thread might complete."""
        return any(future not in self._pooled for future in self._followed.copy().values())

    def has_pooled_calls(self) -> bool:
        return bool(self._pooled)

    def are_involved(self) -> bool:
        return bool(self.live or self.callers or self._followed)

    def abandoned(self) -> list[Work]:
        """The daemons that are still at work in the user's code."""
        return [work for work in self.running() if work.daemon and work.users_line()]

    # Starting them

    def start(self, thread: threading.Thread, start: Callable[[], Any]) -> Any:
        """Start a thread with the real `start`, as part of the run."""
        # The manager of a process pool is no daemon, yet only ends when the interpreter does.
        work = Work(f"the thread {thread.name!r}", thread.daemon or _called_by_an_executor())
        context, body = contextvars.copy_context(), thread.run

        def run() -> None:
            try:
                context.run(self._as, work, self._guarded, work, body)
            finally:
                self._end(work)

        thread.run = run  # type: ignore[method-assign]
        self.live[work] = None
        try:
            return contextvars.Context().run(start)
        except BaseException:
            self._end(work)
            raise

    def submit(
        self,
        pool: ThreadPoolExecutor,
        function: Callable[[], Any],
        submit: Callable[..., Future[Any]],
    ) -> Future[Any]:
        """Give a pool a call with the real `submit`, as part of the run."""
        work = Work("a call in a thread pool", daemon=False, pool=pool)
        call = functools.partial(contextvars.copy_context().run, self._as, work, function)
        # Outside the run, because the pool's own threads are not the program's: they idle for ever.
        future: Any = contextvars.Context().run(submit, pool, call)
        self.live[work] = None
        self._pooled.add(future)

        def seen(method: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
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
            self._end(work)
            self._pooled.discard(future)

        exception = future.exception
        for name in ("result", "exception", "cancel"):
            setattr(future, name, functools.partial(seen, getattr(future, name)))
        contextvars.Context().run(future.add_done_callback, ended)
        return future  # type: ignore[no-any-return]

    def follow(self, future: Future[Any], callback: Callable[..., Any]) -> Callable[..., None]:
        """Make a future's callback part of the run, whichever thread comes to call it."""
        work, context = Work("a future's callback", daemon=False), contextvars.copy_context()
        written_at = definition_of(callback)[0]
        work.declares = bool(written_at) and owner_of(written_at) == USERS
        if work.declares:  # a future would only log what its callback raises
            callback = functools.partial(self._guarded, work, callback)
        self._followed[work] = future

        def call(done: Future[Any]) -> None:
            self.live[work] = None
            del self._followed[work]
            try:
                context.run(self._as, work, callback, done)
            finally:
                self._end(work)

        return call

    def _as(self, work: Work, function: Callable[..., Any], *args: Any) -> Any:
        """Call a function as the work of the calling thread."""
        ident = threading.get_ident()
        outer = self._by_thread.get(ident)
        if ident == self._run.scheduler.thread or (outer is not None and not outer.daemon):
            self.live.pop(work, None)  # a future's callback, in code that is waited for anyway
            return function(*args)
        work.thread, self._by_thread[ident] = ident, work
        try:
            return function(*args)
        finally:
            del self._by_thread[ident]
            if outer is not None:
                self._by_thread[ident] = outer
            self._hand_over(work, on_time=False)

    def _guarded(self, work: Work, function: Callable[..., Any], *args: Any) -> None:
        try:
            function(*args)
        except BaseException as error:
            self._run.fail(error, f"in {work.label}", work.site)

    def _end(self, work: Work) -> None:
        self._run.progress += 1
        self.live.pop(work, None)

    def report_failures(self) -> None:
        """Fail the run for each pooled call that raised and that nobody has ever looked at."""
        while self.failed:
            error, work = self.failed.pop(0)
            if not work.was_seen:
                self._run.fail(error, f"in {work.label}", work.site)


def _called_by_an_executor() -> bool:
    """Whether a library's `Executor` is starting a thread of its own."""
    for frame, _ in traceback.walk_stack(sys._getframe(1)):
        if owner_of(frame.f_code.co_filename) == USERS:
            break
        if isinstance(frame.f_locals.get("self"), Executor):
            return True
    return False
