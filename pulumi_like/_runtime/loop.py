"""An asyncio loop that tells when it is about to sleep, and what user code has left in it."""

from __future__ import annotations

import asyncio
import selectors
import sys
import time
from collections.abc import Callable
from typing import Any

from pulumi_like._runtime.current import RUN
from pulumi_like._runtime.site import NOWHERE, OURS, USERS, Site, owner_of

#: Called before the loop sleeps. Returns the longest that it may, in seconds.
IdleHook = Callable[[], float]

# A loop that never gets to sleep calls its idle hook this often all the same.
_BUSY_SECONDS = 0.1


class _Selector(selectors.DefaultSelector):  # type: ignore[misc,valid-type,unused-ignore]
    def __init__(self, on_idle: IdleHook) -> None:
        super().__init__()
        self._on_idle = on_idle
        self._last_asked = time.monotonic()
        #: Counts the loop's iterations.
        self.turn = 0
        self.asleep = False
        #: For the idle hook: whether callbacks are ready to run.
        self.busy = False

    def register(self, fileobj: Any, events: int, data: Any = None) -> selectors.SelectorKey:
        key = super().register(fileobj, events, data)
        if run := RUN.get():
            run.background.descriptors.add(key.fd)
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
            return super().select(timeout)
        finally:
            self.asleep = False

    def has_events(self) -> bool:
        return bool(super().select(0))


class Loop(asyncio.SelectorEventLoop):
    def __init__(self, on_idle: IdleHook) -> None:
        self.selector = _Selector(on_idle)
        #: By the `id` of an exception: where to put it if a future that holds it is never read.
        self.on_dropped: dict[int, list[BaseException]] = {}
        super().__init__(self.selector)

    def has_events(self) -> bool:
        """Whether a socket, or a thread's `call_soon_threadsafe`, is about to wake the loop."""
        return self.selector.has_events()

    def call_exception_handler(self, context: dict[str, Any]) -> None:
        error = context.get("exception")
        if "future" in context and id(error) in self.on_dropped:
            self.on_dropped[id(error)].append(error)  # type: ignore[arg-type]
        super().call_exception_handler(context)

    def call_soon(  # type: ignore[override]
        self, callback: Callable[..., object], *args: Any, context: Any = None
    ) -> asyncio.Handle:
        # `asyncio.Task(...)` bypasses the task factory, but it must schedule its first step.
        if not args and (run := RUN.get()):
            task = getattr(callback, "__self__", None)
            if isinstance(task, asyncio.Task) and not (task in run.background.tasks or task.done()):
                code = getattr(task.get_coro(), "cr_code", None)
                if code is not None and owner_of(code.co_filename) != OURS:
                    run.background.adopt(task, task.get_coro())
        return super().call_soon(callback, *args, context=context)

    def call_at(  # type: ignore[override]
        self, when: float, callback: Callable[..., object], *args: Any, context: Any = None
    ) -> asyncio.TimerHandle:
        run = RUN.get()
        if run is None:
            return super().call_at(when, callback, *args, context=context)
        timers = run.background.timers

        def fire() -> None:
            timers.pop(id(handle), None)
            callback(*args)

        handle = super().call_at(when, fire, context=context)
        timers[id(handle)] = handle, _timer_site()
        return handle

    def _timer_handle_cancelled(self, handle: asyncio.TimerHandle) -> None:
        if run := RUN.get():
            run.background.timers.pop(id(handle), None)
        super()._timer_handle_cancelled(handle)  # type: ignore[misc]

    def run_in_executor(self, executor: Any, func: Callable[..., Any], *args: Any) -> Any:  # type: ignore[override]
        future = super().run_in_executor(executor, func, *args)
        if run := RUN.get():
            run.background.adopt(future, None)
        return future

    def run_until_complete(self, future: Any) -> Any:
        """In user code, where the loop is running already, this blocks instead of failing."""
        run = RUN.get()
        if run is None or not self.is_running():
            return super().run_until_complete(future)
        return run.block(run.background.cell_of(future))[0]


def _timer_site() -> Site:
    """The line that set a timer, if the user's own code did so directly."""
    frame = sys._getframe(2)
    if frame.f_code.co_name == "call_later" and frame.f_back:
        frame = frame.f_back
    filename = frame.f_code.co_filename
    return (filename, frame.f_lineno) if owner_of(filename) == USERS else NOWHERE
