"""The threads that a program starts: which of them can go on, and what the others wait for.

As in the program itself, a thread may fill the containers that it has passed until it next waits
for the engine, or ends. So its jobs are postponed until then, unless another job needs them.
"""

from __future__ import annotations

import asyncio
import contextlib
import functools
import sys
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from contextvars import Context
from threading import get_ident
from types import FrameType
from typing import Any

from pulumi_like._runtime.core.cell import Callback, Cell
from pulumi_like._runtime.core.job import HeadStart, Job, Jobs
from pulumi_like._runtime.site import STANDARD, USERS, Site, caller, owner_of, site_from

# Read without the future's own lock, under which other threads may be waiting for ours.
_DONE = ("FINISHED", "CANCELLED", "CANCELLED_AND_NOTIFIED")


class Wait(Cell):
    """One call of `Thread.join` or `Condition.wait`. A cell, so that reports can name it."""

    def __init__(
        self, frame: FrameType, timeout: float | None, joins: threading.Thread | None = None
    ) -> None:
        super().__init__()
        self.timeout = timeout
        self.joins = joins
        self.site = site_from(frame)
        #: Whether it has got what it waits for.
        self.over = False
        self._bell = threading.Lock()
        self._bell.acquire()
        #: Rings too, while the waiting code is suspended.
        self.on_ring: Callable[[], None] | None = None
        self.for_a_future = False
        while frame.f_back is not None and owner_of(frame.f_code.co_filename) == STANDARD:
            self.for_a_future |= frame.f_globals.get("__package__") == "concurrent.futures"
            frame = frame.f_back
        self.is_the_users = owner_of(frame.f_code.co_filename) == USERS

    def release(self) -> None:
        """End the wait, from any thread. `Condition.notify` calls this of each of its waiters."""
        self.over = True
        self.ring()

    def ring(self) -> None:
        """Have the waiting code look again at what it can do."""
        with contextlib.suppress(RuntimeError):  # it has been rung already
            self._bell.release()
        if on_ring := self.on_ring:
            on_ring()

    def sleep(self, seconds: float | None = None) -> None:
        """Block the calling thread until the next ring."""
        self._bell.acquire(timeout=-1 if seconds is None else seconds)

    def describe(self) -> tuple[str, Site]:
        if self.joins:
            return "a join", self.site
        return "a future" if self.for_a_future else "an event or a queue", self.site


class Work(Cell):
    """A thread, one call in a pool, or a future's callback. A cell, so that reports can name it."""

    def __init__(self, label: str, daemon: bool = False, pool: Executor | None = None) -> None:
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
        self.postponed: list[tuple[Job, HeadStart]] = []

    def describe(self) -> tuple[str, Site]:
        return self.label, self.users_line() or self.site

    def has_postponed(self) -> bool:
        return any(not job.started for job, _ in self.postponed[::-1])

    def users_line(self) -> Site | None:
        """Where it is in the user's code, if it is there at all."""
        site = site_from(sys._current_frames().get(self.thread or 0))
        return site if site[0] and owner_of(site[0]) == USERS else None


class Threads:
    def __init__(self, jobs: Jobs) -> None:
        self.jobs = jobs
        jobs.postpone = self._postpone
        self.live: dict[Work, None] = {}
        #: What each thread is doing, by its identifier. Copy these with `list`, since `tuple` may
        #: collect garbage halfway, and so let another thread change them.
        self.by_thread: dict[int, Work] = {}
        #: What the threads that need the loop are waiting for, by the function that wakes each.
        self.callers: dict[Callable[[], None], Cell] = {}
        #: The callbacks that are attached to futures and have not been called.
        self.followed: dict[Work, Future[Any]] = {}
        #: The waits of the scheduler's own thread, which are rung at each change.
        self.listeners: list[Wait] = []
        #: The futures of the calls that pools have been given and have not finished.
        self.pooled: set[Future[Any]] = set()
        # No thread can stop while the others are being looked at. So one that is seen to have
        # stopped has by then woken all those that it was going to.
        self._lock = threading.RLock()

    # In the threads

    @contextlib.contextmanager
    def changing(self) -> Iterator[None]:
        """Around a change of who is at work. The scheduler's thread then looks again."""
        with self._lock:
            yield
            self.jobs.progress += 1
        self.look_again()

    def look_again(self) -> None:
        for wait in list(self.listeners):
            wait.ring()
        self.jobs.scheduler.wake()

    def begin(self, work: Work) -> None:
        with self._lock:
            self.followed.pop(work, None)
            self.live[work] = None
            self.jobs.progress += 1

    def end(self, work: Work) -> None:
        with self.changing():
            self.followed.pop(work, None)
            self.live.pop(work, None)

    @contextlib.contextmanager
    def blocked_on(self, cell: Cell) -> Iterator[None]:
        """Around the calling thread's wait for a cell, or for a `Wait`."""
        work = self.by_thread.get(get_ident()) or Cell()
        with self.changing():
            work.waiting_on = cell
        try:
            yield
        finally:
            work.waiting_on = None

    def _postpone(self, job: Job) -> None:
        """Keep a job back until the calling thread is done declaring."""
        if not (work := self.by_thread.get(get_ident())):
            return self._start([job])
        work.declares = True
        work.postponed.append((job, HeadStart(job)))

    def hand_over(self) -> None:
        """Read the inputs of what the calling thread has declared, and start its jobs."""
        work = self.by_thread.get(get_ident())
        if work is not None and (postponed := work.postponed[:]):
            for _, head_start in postponed:
                head_start.take()
            self._start([job for job, _ in postponed])
            del work.postponed[: len(postponed)]  # only now, so that they are always somewhere

    def _start(self, jobs: list[Job]) -> None:
        def start() -> None:
            for job in jobs:
                if not job.started:
                    job.start()

        self.jobs.scheduler.call(start)

    def block(self, cell: Cell) -> None:
        """Block the calling thread until `cell` settles or the run halts."""
        woken = threading.Lock()
        woken.acquire()
        with self._calling(cell, woken.release), self.blocked_on(cell):
            woken.acquire()

    async def wait(self, cell: Cell) -> None:
        """`block`, for a coroutine on another thread's loop."""
        loop, woken = asyncio.get_running_loop(), asyncio.Event()
        with self._calling(cell, functools.partial(loop.call_soon_threadsafe, woken.set)):
            await woken.wait()

    @contextlib.contextmanager
    def _calling(self, cell: Cell, wake: Callable[[], object]) -> Iterator[None]:
        def answer() -> None:
            with contextlib.suppress(RuntimeError):  # answered twice, or that loop has closed
                Context().run(wake)

        self.hand_over()
        self.jobs.scheduler.call(lambda: cell.add_waiter(Callback(answer)))
        with self.changing():
            self.callers[answer] = cell
        try:
            if self.jobs.report.halted:
                answer()
            yield
        finally:
            with self.changing():
                del self.callers[answer]

    def wake_all(self) -> None:
        """The run has halted, so those who wait for it do so in vain."""
        with self.changing():
            for answer in self.callers:
                answer()

    def note_watching_for_the_end(self) -> None:
        """A library's own thread that asks for the main thread ends when that does, as a daemon."""
        if (work := self.by_thread.get(get_ident())) and work.is_a_librarys:
            with self.changing():
                work.daemon = True

    # On the scheduler's thread

    def running(self) -> list[Work]:
        """The work that can go on by itself. Code that waits in C, as `sleep` does, counts."""
        with self._lock:
            return list(self._running())

    def any_running(self, daemons: bool) -> bool:
        with self._lock:
            return any(daemons or not work.daemon for work in self._running())

    def _running(self) -> Iterator[Work]:
        begun = list(self.by_thread.values())
        yield from (work for work in begun if not self._is_blocked(work))
        # A call that a pool has not begun waits for those that have taken all of its threads.
        taken: Counter[object] = Counter(work.pool for work in begun if work.pool)
        for work in list(self.live):
            if work not in begun and taken[work.pool] < getattr(work.pool, "_max_workers", 1):
                yield work
        yield from (work for work, future in self.followed.copy().items() if future._state in _DONE)

    def _is_blocked(self, work: Work) -> bool:
        cell = work.waiting_on
        if not isinstance(cell, Wait):
            return cell is not None and not cell.done
        return cell.timeout is None and bool(self.joined(cell) if cell.joins else not cell.over)

    def joined(self, wait: Wait) -> Work | None:
        """What the thread that a wait joins is doing for the run, if anything."""
        joins = wait.joins
        is_alive = joins is not None and Context().run(joins.is_alive)
        return self.by_thread.get(joins.ident or 0) if joins and is_alive else None

    def take_postponed(self) -> bool:
        """Start the jobs of the threads that will never end, and have left the user's code."""
        works = [work for work in list(self.by_thread.values()) if work.has_postponed()]
        running = self.running() if works else []
        idle = [work for work in works if self._is_idle(work, running)]
        for work in idle:
            self._start([job for job, _ in work.postponed[:]])
        return bool(idle)

    def _is_idle(self, work: Work, running: list[Work]) -> bool:
        if work.daemon:
            return work not in running or not work.users_line()
        blocked = isinstance(work.waiting_on, Wait) and work not in running
        return blocked and work.pool is None and not work.users_line()

    def link(self) -> None:
        """Point each `join` at its thread, for reports."""
        for wait in (*self.listeners, *(work.waiting_on for work in list(self.live))):
            if isinstance(wait, Wait) and wait.timeout is None:
                wait.waiting_on = self.joined(wait)

    def unfinished(self) -> list[Work]:
        """The work that the end of the run waits for: not daemons, nor a library's idle threads."""
        with self._lock:
            running = self.running()
            works = dict.fromkeys([*self.live, *running])
            return [work for work in works if not (work.daemon or self._is_idle(work, running))]

    def may_yet_declare(self) -> list[Work]:
        """Daemons that have declared and are still at it, and users' callbacks of futures."""
        with self._lock:
            daemons = [work for work in self.running() if work.declares and work.users_line()]
            daemons += [work for work in self.live if work.has_postponed()]
            followed = self.followed.copy().items()
            return daemons + [w for w, f in followed if w.declares and not (w.daemon and f.done())]

    def awaits_a_future(self) -> bool:
        """Whether a callback is attached to a future that any thread might complete."""
        return any(future not in self.pooled for future in self.followed.copy().values())

    def abandoned(self) -> list[Work]:
        """The daemons that are still at work in the user's code."""
        return [work for work in self.running() if work.daemon and work.users_line()]
