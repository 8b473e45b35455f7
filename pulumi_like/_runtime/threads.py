"""The threads that a program starts: which of them can go on, and what the others wait for."""

from __future__ import annotations

import asyncio
import contextlib
import contextvars
import functools
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from types import FrameType
from typing import TYPE_CHECKING, Any

from pulumi_like._runtime import polling
from pulumi_like._runtime.cell import NOTHING, Callback, Cell
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._runtime.site import USERS, Site, caller, owner_of, site_from

if TYPE_CHECKING:
    from pulumi_like._runtime.run import Run

#: Nothing tells the loop that a thread has ended or signalled, so it looks this often.
POLL_SECONDS = 0.005
_HALT_POLL_SECONDS = 0.1


class Work(Cell):
    """A thread, or one call in a pool. It is a cell only so that stall reports can name it."""

    def __init__(self, label: str, daemon: bool, pool: object = None) -> None:
        super().__init__()
        self.label = label
        self.site = caller()
        self.daemon = daemon
        self.pool = pool
        self.thread: int | None = None
        self.declares = False
        #: For a call in a pool, whether anybody has asked its future for the outcome.
        self.was_read = False

    def describe(self) -> tuple[str, Site]:
        return self.label, self.users_line() or self.site

    def frame(self) -> FrameType | None:
        return sys._current_frames().get(self.thread or 0)

    def users_line(self) -> Site | None:
        """Where it is in the user's code, if it is there at all."""
        site = site_from(self.frame())
        return site if site[0] and owner_of(site[0]) == USERS else None


class Pause(Cell):
    """A wait that is none of the run's: for a thread to end, an event, a queue or a lock."""

    #: For a `join`, the thread's identifier.
    joins: int | None = None
    #: Whether it is for a `concurrent.futures.Future`, which a native thread may complete.
    for_a_future = False

    def __init__(
        self, over: Callable[[], bool], timeout: float | None, site: Site, own: bool = False
    ) -> None:
        super().__init__()
        self._over = over
        self.deadline = None if timeout is None else time.monotonic() + timeout
        self.site = site
        #: Whether only the program's own code can end it, as far as we can tell.
        self.own = own

    def is_over(self) -> bool:
        return self._over() or (self.deadline is not None and time.monotonic() >= self.deadline)

    def describe(self) -> tuple[str, Site]:
        kind = "a future" if self.for_a_future else "an event, queue or condition"
        return "a join" if self.joins else kind, self.site


class Threads:
    def __init__(self, run: Run) -> None:
        self._run = run
        self.live: dict[Work, None] = {}
        #: What each thread is waiting for, by its identifier: a cell of the run, or a `Pause`.
        self.waits: dict[int, Cell] = {}
        #: One entry for each thread, or coroutine of another loop, that needs the loop to turn.
        self.callers: dict[object, None] = {}
        self._heard: dict[object, Cell] = {}
        #: The pauses of code on the scheduler's thread, during which the loop turns.
        self.pauses: dict[Pause, None] = {}
        #: The pooled calls that raised.
        self.failed: list[tuple[BaseException, Work]] = []
        self._strangers = [t for t in threading.enumerate() if t.ident != run.scheduler.thread]

    # Other threads waiting for the run

    def block(self, cell: Cell) -> None:
        """Block the calling thread until `cell` settles or the run halts."""
        lock, ident = threading.Lock(), threading.get_ident()
        lock.acquire()

        def release() -> None:
            self.waits.pop(ident, None)
            lock.release()

        def listen() -> None:
            self.waits[ident] = cell
            self._listen(lock, cell, release)

        self.callers[lock] = None
        try:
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

    def in_transit(self) -> bool:
        """Whether a caller's wait is yet to reach the loop, or its answer to reach the caller."""
        return any(key not in self._heard for key in tuple(self.callers))

    # The program waiting for other threads

    def sit_out(self, pause: Pause, sleep: Callable[[float | None], object]) -> None:
        """Wait until a pause is over. `sleep(seconds)` is the real wait, which may end early."""
        ident = threading.get_ident()
        if ident != self._run.scheduler.thread:
            self.waits[ident] = pause
            self._run.progress += 1
            try:
                sleep(None)
            finally:
                self.waits.pop(ident, None)
            return
        while not pause.is_over():
            # The loop turns only if it has to: the caller may hold a lock that other code needs.
            if not (self._needs_the_loop(pause) and self.lend_loop(pause)):
                sleep(POLL_SECONDS)

    def _needs_the_loop(self, pause: Pause) -> bool:
        if self.callers or self._run.problems:
            return True
        if not (pause.own and self.only_poll()):
            return False
        # A thread that has done its work takes a moment more to end, and needs nothing for that.
        return not pause.joins or any(work.thread == pause.joins for work in tuple(self.live))

    def only_poll(self) -> bool:
        """Whether no thread is doing anything but wait for other code."""
        frames = (work.frame() for work in self.running())
        return all(frame is not None and polling.is_polling(frame) for frame in frames)

    def lend_loop(self, pause: Pause) -> bool:
        """Let the loop turn until the pause is over. False if the calling code cannot do so."""
        if not pause.is_over():
            self.pauses[pause] = None
            try:
                self._run.block(pause)
            except ProgramError:
                return False
            finally:
                self.pauses.pop(pause, None)
        return True

    def end_pauses(self) -> bool:
        """Resume the code whose pause is over, and say whether there was any."""
        over = [pause for pause in self.pauses if pause.is_over()]
        for pause in over:
            del self.pauses[pause]
            pause.settle(NOTHING)
        return bool(over)

    def running(self) -> list[Work]:
        """The work that can go on by itself."""
        live = tuple(self.live)
        stuck = {work for work in live if self._is_stuck(work.thread or 0)}
        # A call that a pool has not begun may be queued behind one that is stuck.
        full = {id(work.pool) for work in stuck if work.pool is not None}
        return [w for w in live if w not in stuck and (w.thread or id(w.pool) not in full)]

    def _is_stuck(self, ident: int) -> bool:
        wait = self.waits.get(ident)
        return not wait.is_over() if isinstance(wait, Pause) else wait is not None

    def waiting(self) -> list[Cell]:
        """The threads that matter to the run, each linked to what it is waiting for."""
        waits = self.waits.copy()
        works = [work for work in tuple(self.live) if work.thread]
        for work in works:
            work.waiting_on = waits.get(work.thread or 0)
        by_thread = {work.thread: work for work in works}
        for pause in (*self.pauses, *(work.waiting_on for work in works)):
            if isinstance(pause, Pause) and pause.joins and pause.deadline is None:
                pause.waiting_on = by_thread.get(pause.joins)
        idle = {w for w in works if w.daemon and isinstance(w.waiting_on, Pause)}
        return [*(work for work in works if work not in idle), *tuple(self._heard.values())]

    def are_blocked(self) -> bool:
        """Whether some thread waits for the run, or keeps it from ending."""
        return bool(self.callers) or any(not work.daemon for work in tuple(self.live))

    def are_involved(self) -> bool:
        return bool(self.live or self.pauses or self.callers)

    def may_be_woken_by_others(self) -> bool:
        """Whether a pause might be ended by a thread that the program did not start."""
        waits = (*self.pauses, *self.waits.copy().values())
        pauses = [wait for wait in waits if isinstance(wait, Pause) and not wait.joins]
        if any(pause.for_a_future for pause in pauses) and not self.live:
            return True
        return bool(pauses) and self.have_company()

    def have_company(self) -> bool:
        """Whether a thread from before the run is alive. We cannot tell what it may yet do."""
        return any(thread.is_alive() for thread in self._strangers)

    def abandoned(self) -> list[Work]:
        """The daemons that are still at work in the user's code."""
        return [work for work in self.running() if work.daemon and work.users_line()]

    # Starting them

    def note_declaration(self) -> None:
        """The calling thread declares resources, so even as a daemon it is waited for."""
        ident = threading.get_ident()
        for work in tuple(self.live):
            if work.thread == ident:
                work.declares = True

    def start(self, thread: threading.Thread, start: Callable[[threading.Thread], None]) -> None:
        """Start a thread with the real `start`, as part of the run."""
        # A process pool's manager is no daemon, yet only ends when the interpreter does.
        daemon = thread.daemon or type(thread).__module__.startswith("concurrent.futures")
        work = Work(f"the thread {thread.name!r}", daemon)
        context, body = contextvars.copy_context(), thread.run

        def run() -> None:
            work.thread = threading.get_ident()
            try:
                context.run(self._guarded, work, body)
            finally:
                self._end(work)

        thread.run = run  # type: ignore[method-assign]
        self.live[work] = None
        try:
            contextvars.Context().run(start, thread)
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
        context = contextvars.copy_context()

        def run() -> Any:
            work.thread = threading.get_ident()
            return context.run(function)

        # Outside the run, because the pool's own threads are not the program's: they idle for ever.
        future = contextvars.Context().run(submit, pool, run)
        self.live[work] = None
        self._follow(future, work, context)
        return future

    def _follow(self, future: Any, work: Work, context: contextvars.Context) -> None:
        def read(method: Callable[..., Any], timeout: float | None = None) -> Any:
            # `concurrent.futures.wait` looks at exceptions without handing them to anybody.
            from_wait = sys._getframe(1).f_globals is wait.__globals__
            try:
                return method(timeout)
            finally:
                if future.done() and not (from_wait and method.__name__ == "exception"):
                    work.was_read = True

        def add_done_callback(fn: Callable[[Any], Any]) -> None:
            # A future would only log what its callback raises.
            Future.add_done_callback(future, functools.partial(self._guarded, work, fn))

        def ended() -> None:
            error = None if future.cancelled() else Future.exception(future)
            if error is not None:
                self.failed.append((error, work))
            self._end(work)

        # The work counts as live until the future's callbacks have run too: one of them may be
        # what wakes the loop with the result, or what declares a resource.
        def invoke_callbacks() -> None:
            try:
                context.copy().run(Future._invoke_callbacks, future)  # type: ignore[attr-defined]
            finally:
                ended()

        future.result = functools.partial(read, future.result)
        future.exception = functools.partial(read, future.exception)
        future.add_done_callback = add_done_callback
        future._invoke_callbacks = invoke_callbacks
        if future.done():
            ended()

    def _guarded(self, work: Work, function: Callable[..., Any], *args: Any) -> None:
        try:
            function(*args)
        except BaseException as error:
            self._run.fail(error, f"in {work.label}", work.site)

    def _end(self, work: Work) -> None:
        self.live.pop(work, None)
        self._run.progress += 1

    def report_failures(self) -> None:
        """Fail the run for each pooled call that raised and whose future nobody has read."""
        while self.failed:
            error, work = self.failed.pop(0)
            if not work.was_read:
                self._run.fail(error, f"in {work.label}", work.site)
