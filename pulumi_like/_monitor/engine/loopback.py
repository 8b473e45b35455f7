"""Serving a monitor over loopback gRPC, on the loop of the program that it serves."""

from __future__ import annotations

import asyncio
import contextvars
import functools
from collections.abc import AsyncIterator, Callable
from typing import Any

from pulumi_like._monitor.engine.monitor import Monitor
from pulumi_like._protocol import pb
from pulumi_like._runtime.connection import InvokeCallback
from pulumi_like._transport import grpc_io
from pulumi_like._transport.direct import DirectConnection
from pulumi_like._transport.remote import GrpcConnection

import grpc  # isort: skip  (after grpc_io, which quietens it)
from typing import TYPE_CHECKING

from pulumi_like._runtime.connection import Reply

if TYPE_CHECKING:
    from google.protobuf.message import Message


_METHODS = pb.SERVICES["ResourceMonitor"]


class LoopbackConnection:
    """A `Connection` that starts a gRPC server for the monitor on first use, and talks to that."""

    def __init__(self, monitor: Monitor) -> None:
        self._monitor = monitor
        # For logs and the calls of threads, which must be answered while code holds the loop.
        self._direct = DirectConnection(monitor)
        self._starting: asyncio.Task[GrpcConnection] | None = None
        self._server: grpc.aio.Server | None = None
        self._callback_channels: list[grpc.aio.Channel] = []
        monitor.deployment.callbacks.dial = self._dial

    def send(self, method: str, request: Message, done: Callable[[Reply], None]) -> None:
        def forward(started: asyncio.Task[GrpcConnection]) -> None:
            if error := started.exception():
                done(error)
            else:
                started.result().send(method, request, done)

        if method not in _METHODS:
            self._direct.send(method, request, done)
        elif (client := self._client()).done():
            forward(client)
        else:
            client.add_done_callback(forward)

    def call(self, method: str, request: Message) -> Reply | None:
        return self._direct.call(method, request)

    async def stream(self, method: str, request: Message) -> AsyncIterator[Message]:
        async for response in (await self._client()).stream(method, request):
            yield response

    async def serve_callbacks(self, invoke: InvokeCallback) -> str:
        return await (await self._client()).serve_callbacks(invoke)

    async def close(self) -> None:
        if self._starting is not None:
            await asyncio.wait([self._starting])
        if self._server is not None:
            await self._client().result().close()
            await self._server.stop(None)
        for channel in self._callback_channels:
            await channel.close()

    def _client(self) -> asyncio.Task[GrpcConnection]:
        if self._starting is None:
            # In an empty context, so that the server's tasks are not taken for the program's.
            self._starting = contextvars.Context().run(asyncio.Task, self._start())
        return self._starting

    async def _start(self) -> GrpcConnection:
        monitor = self._monitor
        handlers = {
            name: functools.partial(monitor.stream if method.streaming else monitor.handle, name)
            for name, method in _METHODS.items()
        }
        self._server, port = await grpc_io.serve({"ResourceMonitor": (_METHODS, handlers)})
        address = f"{grpc_io.LOOPBACK}:{port}"
        return GrpcConnection(address, address)

    def _dial(self, target: str) -> InvokeCallback:
        method = pb.SERVICES["Callbacks"]["Invoke"]
        channel = grpc_io.channel(target)
        self._callback_channels.append(channel)
        call: Any = channel.unary_unary(
            method.path, method.request.SerializeToString, method.response.FromString
        )

        async def invoke(token: str, request: bytes) -> bytes:
            try:
                reply = await call(pb.CallbackInvokeRequest(token=token, request=request))
            except grpc.aio.AioRpcError as error:
                raise grpc_io.translate(error) from None
            return bytes(reply.response)

        return invoke
