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
import enum
import functools
import sys
import threading
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TYPE_CHECKING, Any

from pulumi_like._runtime.core import waits
from pulumi_like._runtime.core.cell import Callback, Cell
from pulumi_like._runtime.core.waits import Wait
from pulumi_like._runtime.site import USERS, Site, caller, owner_of, site_from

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
        #: Whether a library started the thread, to run a function of its own.
        self.is_a_librarys = False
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
        #: What each thread is doing, by its identifier.
        self.by_thread: dict[int, Work] = {}
        self._waits: dict[int, Cell] = {}
        self._heard: dict[object, Cell] = {}
        #: The callbacks that are attached to futures and have not yet returned.
        self.followed: dict[Work, Future[Any]] = {}
        #: The futures of pooled calls that have not ended.
        self.pooled: set[Future[Any]] = set()
        #: The futures that other executors are working on, such as a pool of processes.
        self.executing: set[Future[Any]] = set()
        self._epoch = 0
        self._epoch_of = (0, 0)

    # In the threads

    def postpone(self, tell: Callable[[], None]) -> None:
        """Have the scheduler's thread call `tell`, once the calling thread is done declaring."""
        work = self.by_thread.get(threading.get_ident())
        if work is None:
            self._run.scheduler.call(tell)
        else:
            work.postponed.append(tell)

    def hand_over(self, work: Work | None, on_time: bool) -> None:
        """Queue what a thread has declared. `on_time` if it now waits for the engine."""
        if work is not None:
            self._run.scheduler.call(functools.partial(self._take_over, work, on_time))

    def _take_over(self, work: Work, on_time: bool) -> None:
        run = self._run
        run.early_reads.close(work)
        run.suspensions.holder.mark()
        self._tell(work)
        if on_time:
            run.suspensions.holder.pass_on_time()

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
            self.hand_over(self.by_thread.get(ident), on_time=True)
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
            self.hand_over(self.by_thread.get(threading.get_ident()), on_time=True)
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
        if work := self.by_thread.get(threading.get_ident()):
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

        works = self._unless(is_waiting) if self.live or self.followed else []
        joined = {wait.joins.ident for wait in (*self._joins(), *also) if wait.joins}
        # A thread that is about to end, or is not the program's, ends whatever the run does.
        if joined - self.by_thread.keys() or self.in_transit():
            return Activity.THREADS
        if (works and self.executing) or any(not w.daemon or w.thread in joined for w in works):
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
            running += [work for work, future in self.followed.copy().items() if future.done()]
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
                wait.waiting_on = self.by_thread.get(wait.joins.ident or 0)

    def unfinished(self) -> list[Work]:
        """The work that the end of the run waits for: not daemons, nor a library's idle threads."""
        running = set(self.running())

        def is_idle(work: Work) -> bool:
            wait = self._waits.get(work.thread or 0)
            if not isinstance(wait, Wait) or work.pool is not None or work.users_line():
                return False
            # Such a thread may well be polling for the end of the main thread, as debugpy's does.
            polls = work.is_a_librarys and wait.is_polling and not work.declares
            return polls or work not in running

        works = dict.fromkeys([*tuple(self.live), *running])
        return [work for work in works if not (work.daemon or is_idle(work))]

    def may_yet_declare(self) -> list[Work]:
        """Daemons that have declared and are still at it, and users' callbacks of futures."""
        daemons = [work for work in self.running() if work.declares and work.users_line()]
        return daemons + [work for work in tuple(self.followed) if work.declares]

    def awaits_a_future(self) -> bool:
        """Whether a callback is attached to a future that any thread might complete."""
        return any(future not in self.pooled for future in self.followed.copy().values())

    def has_pooled_calls(self) -> bool:
        return bool(self.pooled)

    def are_involved(self) -> bool:
        return bool(self.live or self.callers or self.followed)

    def abandoned(self) -> list[Work]:
        """The daemons that are still at work in the user's code."""
        works = self.running() if self.are_involved() else []
        return [work for work in works if work.daemon and work.users_line()]
