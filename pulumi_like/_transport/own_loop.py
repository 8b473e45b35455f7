"""Running a coroutine on the calling thread, whatever loop that thread may be in."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import Coroutine, Iterator
from typing import Any, TypeVar

from pulumi_like import _system

T = TypeVar("T")


@contextlib.contextmanager
def running_loop_hidden() -> Iterator[asyncio.AbstractEventLoop | None]:
    """Hide the caller's running loop, if any: asyncio allows a thread only one."""
    outer = asyncio._get_running_loop()
    task = asyncio.current_task(outer) if outer else None
    if outer and task:
        asyncio._leave_task(outer, task)
    asyncio._set_running_loop(None)
    try:
        yield outer
    finally:
        asyncio._set_running_loop(outer)
        if outer and task:
            asyncio._enter_task(outer, task)


def run_on_this_thread(coroutine: Coroutine[Any, Any, T]) -> T:
    """Run a coroutine to its end on a loop of its own."""
    with running_loop_hidden(), contextlib.closing(_system.EventLoop()) as loop:
        return loop.run_until_complete(coroutine)
