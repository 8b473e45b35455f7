"""Running `async` methods. All share one loop, so that a client opened by one serves the next."""

from __future__ import annotations

import asyncio
import threading
from collections.abc import Awaitable

from pulumi_like.provider._model.context import Context
from pulumi_like.provider._model.errors import Cancelled

_lock = threading.Lock()
_loop: asyncio.AbstractEventLoop | None = None


def finish(awaitable: Awaitable[object], context: Context) -> object:
    """Wait for a result. Cancellation and the timeout cancel the task, which may still clean up."""
    future = asyncio.run_coroutine_threadsafe(_guard(awaitable, context), _shared_loop())
    result, error = future.result()
    if error is not None:
        raise error
    return result


async def _guard(
    awaitable: Awaitable[object], context: Context
) -> tuple[object, BaseException | None]:
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    assert task is not None

    def cancel() -> None:
        loop.call_soon_threadsafe(task.cancel)

    timer = None if context.time_left is None else loop.call_later(context.time_left, task.cancel)
    try:
        with context._session.on_cancel(cancel):
            return await awaitable, None
    except asyncio.CancelledError:
        interrupted = timer is None or context._session.cancelled.is_set()
        return None, Cancelled("cancelled" if interrupted else "timed out")
    except BaseException as error:  # returned, because SystemExit would stop the loop
        return None, error
    finally:
        if timer:
            timer.cancel()


def _shared_loop() -> asyncio.AbstractEventLoop:
    global _loop
    with _lock:
        if _loop is None:
            _loop = asyncio.new_event_loop()
            threading.Thread(target=_loop.run_forever, name="provider-loop", daemon=True).start()
        return _loop
