"""A connection to a monitor in this process: plain calls, and no gRPC."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine
from typing import TYPE_CHECKING, Protocol

from pulumi_like._runtime.connection import IN_MONITOR, InvokeCallback, Reply, RpcError
from pulumi_like._runtime.core.job import resumed
from pulumi_like._transport.own_loop import run_on_this_thread

if TYPE_CHECKING:
    from google.protobuf.message import Message


class Service(Protocol):
    """The other end of a connection: a ResourceMonitor and Engine written in Python."""

    async def handle(self, method: str, request: Message) -> Message:
        """The response to a unary call. Raises `RpcError`."""

    def needs_the_loop(self, request: Message) -> bool:
        """Whether a request can be handled only on the scheduler's loop, not on another thread."""

    def stream(self, method: str, request: Message) -> AsyncIterator[Message]:
        """The responses to a server-streaming call. Raises `RpcError`."""

    def attach_callbacks(self, invoke: InvokeCallback) -> str:
        """Reach a program's callbacks by direct calls, and return the target that means so."""


class DirectConnection:
    """A `Connection` to a `Service`."""

    def __init__(self, service: Service) -> None:
        self._service = service
        self._open: set[asyncio.Task[None]] = set()
        self._closed = False

    def send(self, method: str, request: Message, done: Callable[[Reply], None]) -> None:
        token = IN_MONITOR.set(True)
        try:
            self._send(method, request, done)
        finally:
            IN_MONITOR.reset(token)

    def _send(self, method: str, request: Message, done: Callable[[Reply], None]) -> None:
        # Most calls never suspend, and those need no task.
        exchange = self._exchange(method, request, done)
        try:
            awaited = exchange.send(None)
        except StopIteration:
            return
        task = asyncio.Task(_finish(exchange, awaited))
        self._open.add(task)
        task.add_done_callback(self._open.discard)

    async def _exchange(self, method: str, request: Message, done: Callable[[Reply], None]) -> None:
        response: Reply
        try:
            response = await self._service.handle(method, request)
        except GeneratorExit:
            raise
        except asyncio.CancelledError:
            if self._closed:
                raise
            # Left unanswered, the call would keep the run waiting for ever.
            response = RpcError("UNKNOWN", f"the answer to {method} was cancelled")
        except BaseException as error:  # a mock is user code, and may raise anything
            response = error
        done(response)

    def call(self, method: str, request: Message) -> Reply | None:
        if self._service.needs_the_loop(request):
            return None
        replies: list[Reply] = []
        token = IN_MONITOR.set(True)
        try:
            run_on_this_thread(self._exchange(method, request, replies.append))
        finally:
            IN_MONITOR.reset(token)
        return replies[0]

    def stream(self, method: str, request: Message) -> AsyncIterator[Message]:
        return self._service.stream(method, request)

    async def serve_callbacks(self, invoke: InvokeCallback) -> str:
        return self._service.attach_callbacks(invoke)

    async def close(self) -> None:
        self._closed = True
        for task in tuple(self._open):
            task.cancel()


async def _finish(coroutine: Coroutine[object, None, None], awaited: object) -> None:
    await resumed(coroutine, awaited)
