"""A connection to a monitor in another process."""

from __future__ import annotations

import asyncio
import contextvars
from collections.abc import AsyncIterator, Callable
from typing import TYPE_CHECKING, Any

from pulumi_like._protocol import pb
from pulumi_like._runtime.connection import InvokeCallback, Reply, RpcError
from pulumi_like._transport import grpc_io

import grpc  # isort: skip  (after grpc_io, which quietens it)

if TYPE_CHECKING:
    from google.protobuf.message import Message

    from pulumi_like._protocol.methods import Method


_MONITOR = pb.SERVICES["ResourceMonitor"]
_ENGINE = pb.SERVICES["Engine"]
_LOG_SECONDS = 30
_STOP_SECONDS = 0.5


class GrpcConnection:
    """A `Connection` over gRPC. Its channels and its callback server open on first use."""

    def __init__(self, monitor_address: str, engine_address: str) -> None:
        self._monitor_address = monitor_address
        self._engine_address = engine_address
        self._channels: dict[str, grpc.aio.Channel] = {}
        self._stubs: dict[str, Any] = {}
        self._blocking_channels: dict[str, grpc.Channel] = {}
        self._server: grpc.aio.Server | None = None
        self._open: set[asyncio.Task[None]] = set()

    def _route(self, name: str) -> tuple[Method, str]:
        if name in _MONITOR:
            return _MONITOR[name], self._monitor_address
        return _ENGINE[name], self._engine_address

    def _stub(self, name: str) -> Any:
        if name not in self._stubs:
            method, address = self._route(name)
            if address not in self._channels:
                self._channels[address] = grpc_io.channel(address)
            channel = self._channels[address]
            make: Any = channel.unary_stream if method.streaming else channel.unary_unary
            self._stubs[name] = make(
                method.path, method.request.SerializeToString, method.response.FromString
            )
        return self._stubs[name]

    def send(self, method: str, request: Message, done: Callable[[Reply], None]) -> None:
        if method == "Log":  # It blocks, to keep its order and to appear while code holds the loop.
            done(self.call(method, request))
        else:
            # In an empty context, so that gRPC's tasks and threads are not taken for the user's.
            contextvars.Context().run(self._start, method, request, done)

    def _start(self, method: str, request: Message, done: Callable[[Reply], None]) -> None:
        async def exchange() -> None:
            try:
                response = await self._stub(method)(request)
            except grpc.aio.AioRpcError as error:
                response = grpc_io.translate(error)
            except Exception as error:
                response = error
            finally:
                self._open.discard(task)
            done(response)

        task = asyncio.Task(exchange())
        self._open.add(task)

    def call(self, method: str, request: Message) -> Reply:
        return contextvars.Context().run(self._call, method, request)

    def _call(self, name: str, request: Message) -> Reply:
        (method, address), channels = self._route(name), self._blocking_channels
        channel = channels.get(address) or channels.setdefault(
            address, grpc.insecure_channel(address, grpc_io.CHANNEL_OPTIONS)
        )
        try:
            call = channel.unary_unary(
                method.path, method.request.SerializeToString, method.response.FromString
            )
            return call(request, timeout=_LOG_SECONDS if name == "Log" else None)
        except grpc.RpcError as error:
            return RpcError(error.code().name, error.details() or "")
        except ValueError as error:  # another thread has just closed the channel
            return RpcError("CANCELLED", str(error))

    async def stream(self, method: str, request: Message) -> AsyncIterator[Message]:
        call = contextvars.Context().run(lambda: self._stub(method)(request))
        try:
            async for response in call:
                yield response
        except grpc.aio.AioRpcError as error:
            raise grpc_io.translate(error) from None
        finally:
            call.cancel()

    async def serve_callbacks(self, invoke: InvokeCallback) -> str:
        async def answer(request: pb.CallbackInvokeRequest) -> pb.CallbackInvokeResponse:
            return pb.CallbackInvokeResponse(response=await invoke(request.token, request.request))

        service = pb.SERVICES["Callbacks"], {"Invoke": answer}
        self._server, port = await grpc_io.serve({"Callbacks": service})
        return f"{grpc_io.LOOPBACK}:{port}"

    async def close(self) -> None:
        if self._server is not None and self._open:
            # Cancelling our calls cancels the callbacks made for them, and for one that has not
            # started yet gRPC prints a traceback. So let them have their answers first.
            await self._server.stop(_STOP_SECONDS)
        for task in tuple(self._open):
            task.cancel()
        self._stubs.clear()
        while self._channels:
            await self._channels.popitem()[1].close()
        while self._blocking_channels:
            self._blocking_channels.popitem()[1].close()
        if self._server is not None:
            await self._server.stop(None)
            self._server = None
