"""A connection to a monitor in another process."""

from __future__ import annotations

import asyncio
import contextvars
from collections.abc import AsyncIterator, Callable
from typing import Any

from pulumi_like._protocol import pb
from pulumi_like._runtime.transport import grpc_io
from pulumi_like._runtime.transport.base import InvokeCallback, RpcError

import grpc  # isort: skip  (after grpc_io, which quietens it)
from typing import TYPE_CHECKING

from pulumi_like._runtime.transport.base import Reply

if TYPE_CHECKING:
    from google.protobuf.message import Message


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
        self._log_channel: grpc.Channel | None = None
        self._server: grpc.aio.Server | None = None
        self._open: set[asyncio.Task[None]] = set()

    def _stub(self, name: str) -> Any:
        if name not in self._stubs:
            method = _MONITOR.get(name) or _ENGINE[name]
            address = self._monitor_address if name in _MONITOR else self._engine_address
            if address not in self._channels:
                self._channels[address] = grpc_io.channel(address)
            channel = self._channels[address]
            make: Any = channel.unary_stream if method.streaming else channel.unary_unary
            self._stubs[name] = make(
                method.path, method.request.SerializeToString, method.response.FromString
            )
        return self._stubs[name]

    def send(self, method: str, request: Message, done: Callable[[Reply], None]) -> None:
        # In an empty context, so that gRPC's tasks and threads are not taken for the user's.
        start = self._log if method == "Log" else self._start
        contextvars.Context().run(start, method, request, done)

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

    def _log(self, method: str, request: Message, done: Callable[[Reply], None]) -> None:
        """Logs block, so that they keep their order and appear while user code holds the loop."""
        if self._log_channel is None:
            self._log_channel = grpc.insecure_channel(self._engine_address, grpc_io.CHANNEL_OPTIONS)
        response: Reply
        try:
            call: grpc.UnaryUnaryMultiCallable[bytes, bytes] = self._log_channel.unary_unary(
                _ENGINE[method].path
            )
            call(request.SerializeToString(), timeout=_LOG_SECONDS)
            response = pb.Empty()
        except grpc.RpcError as error:
            response = RpcError(error.code().name, error.details() or "")
        done(response)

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
        for channel in self._channels.values():
            await channel.close()
        if self._log_channel is not None:
            self._log_channel.close()
            self._log_channel = None
        if self._server is not None:
            await self._server.stop(None)
