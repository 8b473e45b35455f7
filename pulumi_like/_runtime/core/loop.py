"""An asyncio loop that tells when it is about to sleep, and hands user code to the scheduler.

A callback belongs to a run if its context does. Such a callback, which may be the next step of a
task, is not called by the loop: it joins the scheduler's queue, where it can be suspended or held
back like any other user code.
"""

from __future__ import annotations

import asyncio
import selectors
import sys
import time
from collections.abc import Callable
from contextvars import Context
from typing import TYPE_CHECKING, Any, TypeVar

from pulumi_like import _system
from pulumi_like._runtime.connection import users
from pulumi_like._runtime.core.cell import VALUE
from pulumi_like._runtime.core.tasks import TASKS, Tasks, take_error
from pulumi_like._runtime.site import NOWHERE, OURS, STANDARD, USERS, Site, definition_of, owner_of

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from _typeshed import FileDescriptorLike

    from pulumi_like._runtime.core.scheduler import Scheduler

T = TypeVar("T")

#: Called before the loop sleeps. Returns the longest that it may, in seconds.
IdleHook = Callable[[], float]

# A loop that never gets to sleep calls its idle hook this often all the same.
_BUSY_SECONDS = 0.1


class _Selector(_system.Selector):  # type: ignore[misc,valid-type,unused-ignore]
    def __init__(self, on_idle: IdleHook) -> None:
        super().__init__()
        self._on_idle = on_idle
        self._last_asked = time.monotonic()
        #: Counts the loop's iterations.
        self.turn = 0
        self.asleep = False
        #: For the idle hook: whether callbacks are ready to run.
        self.busy = False

    def register(
        self, fileobj: FileDescriptorLike, events: int, data: object = None
    ) -> selectors.SelectorKey:
        key = super().register(fileobj, events, data)
        if tasks := users(TASKS):
            tasks.descriptors.add(key.fd)
        return key

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        self.turn += 1
        now = time.monotonic()
        if timeout != 0 or now - self._last_asked >= _BUSY_SECONDS:
            self._last_asked, self.busy = now, timeout == 0
            patience = self._on_idle()
            timeout = patience if timeout is None else min(timeout, patience)
        self.asleep = True
        try:
            return super().select(timeout)  # type: ignore[no-any-return,unused-ignore]
        finally:
            self.asleep = False

    def has_events(self) -> bool:
        """Whether a socket, or a thread's `call_soon_threadsafe`, is about to wake the loop."""
        return bool(super().select(0))


class LoopCallback:
    """A callback of user code, as work for the scheduler."""

    __slots__ = ("handle", "tasks", "timer")

    def __init__(self, tasks: Tasks, handle: asyncio.Handle, timer: asyncio.Handle | None) -> None:
        self.tasks = tasks
        self.handle = handle
        #: For `call_at`, the handle that its caller holds and may yet cancel.
        self.timer = timer

    @property
    def owner(self) -> Any:
        """The task of which it is a step, if it is one."""
        return getattr(self.handle._callback, "__self__", None)  # type: ignore[attr-defined]

    def is_plumbing(self) -> bool:
        """Whether asyncio or this package wrote it, as they do those that pass a result on."""
        filename = definition_of(self.handle._callback)[0]  # type: ignore[attr-defined]
        return bool(filename) and owner_of(filename) in (OURS, STANDARD)

    def step(self) -> None:
        if not (self.timer or self.handle).cancelled():
            try:
                self.handle._run()
            except (SystemExit, KeyboardInterrupt) as error:  # which asyncio lets through
                self.tasks.report.fail(error, "in a task")


class Loop(_system.EventLoop):
    #: Tells nest_asyncio that `run_until_complete` can be nested already.
    _nest_patched = True

    def __init__(self, scheduler: Scheduler, on_idle: IdleHook) -> None:
        self.scheduler = scheduler
        self.selector = _Selector(on_idle)
        super().__init__(self.selector)

    def call_exception_handler(self, context: dict[str, Any]) -> None:
        is_noise = ("future" in context or "task" in context) and not self.get_exception_handler()
        if not (take_error(context, any_callback=True) or is_noise):
            super().call_exception_handler(context)

    def call_soon(
        self, callback: Callable[..., object], *args: object, context: Context | None = None
    ) -> asyncio.Handle:
        tasks = users(TASKS, context)
        if tasks is None or tasks.scheduler is not self.scheduler:
            return super().call_soon(callback, *args, context=context)
        # However a task is created, it must schedule its first step.
        task = None if args else getattr(callback, "__self__", None)
        if isinstance(task, asyncio.Task) and not task.done():
            code = getattr(task.get_coro(), "cr_code", None)
            if code is None or owner_of(code.co_filename) != OURS:
                tasks.adopt(task, task.get_coro())
        handle = asyncio.Handle(callback, args, self, context)
        tasks.scheduler.submit(LoopCallback(tasks, handle, None))
        return handle

    def call_soon_threadsafe(
        self, callback: Callable[..., object], *args: object, context: Context | None = None
    ) -> asyncio.Handle:
        tasks = users(TASKS, context)
        if tasks is None or tasks.scheduler is not self.scheduler or self.is_closed():
            return super().call_soon_threadsafe(callback, *args, context=context)
        handle = asyncio.Handle(callback, args, self, context)
        tasks.scheduler.submit(LoopCallback(tasks, handle, None))
        super().call_soon_threadsafe(int, context=Context())  # a signal handler must wake the loop
        return handle

    def create_future(self) -> asyncio.Future[Any]:
        """gRPC makes several for each call, and those need not pass through our wrapper."""
        return super().create_future() if TASKS.get() else asyncio.Future(loop=self)

    def call_at(
        self,
        when: float,
        callback: Callable[..., object],
        *args: object,
        context: Context | None = None,
    ) -> asyncio.TimerHandle:
        tasks = users(TASKS, context)
        if tasks is None or tasks.scheduler is not self.scheduler:
            return super().call_at(when, callback, *args, context=context)
        handle, timers = asyncio.Handle(callback, args, self, context), tasks.timers

        def fire() -> None:
            timers.pop(id(timer), None)
            tasks.scheduler.enqueue(LoopCallback(tasks, handle, timer))

        timer = super().call_at(when, fire, context=Context())
        timers[id(timer)] = timer, _timer_site(callback)
        return timer

    def _timer_handle_cancelled(self, handle: asyncio.TimerHandle) -> None:
        if tasks := TASKS.get():
            tasks.timers.pop(id(handle), None)
        super()._timer_handle_cancelled(handle)  # type: ignore[misc]

    def run_in_executor(
        self, executor: Executor | None, func: Callable[..., T], *args: object
    ) -> asyncio.Future[T]:
        future = super().run_in_executor(executor, func, *args)
        if tasks := users(TASKS):
            tasks.adopt(future, None)
        return future

    def run_until_complete(self, future: Any) -> Any:
        """In user code, where the loop is running already, this blocks instead of failing."""
        tasks = TASKS.get()
        if tasks is None or not self.is_running():
            return super().run_until_complete(future)
        return tasks.block(tasks.cell_of(future))[VALUE]


def _timer_site(callback: object) -> Site:
    """The line that set a timer or that it will call, if either is the user's own."""
    frame = sys._getframe(2)
    if frame.f_code.co_name == "call_later" and frame.f_back:
        frame = frame.f_back
    sites = (frame.f_code.co_filename, frame.f_lineno), definition_of(callback)
    return next((site for site in sites if site[0] and owner_of(site[0]) == USERS), NOWHERE)
