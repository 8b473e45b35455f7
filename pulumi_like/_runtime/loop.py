"""An asyncio loop that tells when it is about to sleep, and what user code has left in it."""

from __future__ import annotations

import asyncio
import selectors
import sys
from collections.abc import Callable
from typing import Any

from pulumi_like._runtime.current import RUN
from pulumi_like._runtime.site import NOWHERE, USERS, Site, owner_of

#: Called before the loop sleeps. Returns the longest that it may, in seconds.
IdleHook = Callable[[], float]


class _Selector(selectors.DefaultSelector):  # type: ignore[misc,valid-type,unused-ignore]
    def __init__(self, on_idle: IdleHook) -> None:
        super().__init__()
        self._on_idle = on_idle

    def register(self, fileobj: Any, events: int, data: Any = None) -> selectors.SelectorKey:
        key = super().register(fileobj, events, data)
        if run := RUN.get():
            run.background.descriptors.add(key.fd)
        return key

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        if timeout != 0:
            patience = self._on_idle()
            timeout = patience if timeout is None else min(timeout, patience)
        return super().select(timeout)


class Loop(asyncio.SelectorEventLoop):
    def __init__(self, on_idle: IdleHook) -> None:
        self.selector = _Selector(on_idle)
        super().__init__(self.selector)

    def has_events(self) -> bool:
        """Whether a socket, or a thread's `call_soon_threadsafe`, is about to wake the loop."""
        return bool(self.selector.select(0))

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
