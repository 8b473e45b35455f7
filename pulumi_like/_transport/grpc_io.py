"""gRPC channels and servers, set up the way the engine needs them."""

from __future__ import annotations

import functools
import gc
import inspect
import os
import sys
from collections.abc import AsyncIterator, Callable, Mapping
from typing import TYPE_CHECKING, Any

from google.protobuf.message import Message

# gRPC's core logs to stderr, which the user would see as the program's output.
os.environ.setdefault("GRPC_VERBOSITY", "NONE")

import grpc
from google.protobuf.message import DecodeError

from pulumi_like._runtime.connection import RpcError

if TYPE_CHECKING:
    from pulumi_like._protocol.methods import Method

MAX_MESSAGE_BYTES = 400 * 1024 * 1024
LOOPBACK = "127.0.0.1"

_LIMITS = [
    ("grpc.max_receive_message_length", MAX_MESSAGE_BYTES),
    ("grpc.max_send_message_length", MAX_MESSAGE_BYTES),
    # An error's text travels as metadata.
    ("grpc.max_metadata_size", 16 * 1024 * 1024),
    ("grpc.enable_channelz", 0),
]
CHANNEL_OPTIONS = [*_LIMITS, ("grpc.enable_http_proxy", 0), ("grpc.enable_retries", 0)]
SERVER_OPTIONS = [
    *_LIMITS,
    # Otherwise another process could bind the same port and take some of the calls.
    ("grpc.so_reuseport", 0),
    # The defaults cancel calls that arrive in thousands, or while user code holds the loop.
    ("grpc.server.max_pending_requests", 2**30),
    ("grpc.server.max_pending_requests_hard_limit", 2**30),
    ("grpc.server_max_unrequested_time_in_server", 24 * 3600),
]

Handlers = Mapping[str, Callable[[Any], Any]]


@functools.cache
def _collect_before_forks() -> None:
    """When the last of gRPC's asynchronous objects is freed, it waits for a thread.

    A forked child has no such thread and would wait for ever, so it must not inherit the objects of
    a finished run as garbage.
    """
    if sys.platform != "win32":
        os.register_at_fork(before=gc.collect)


def channel(address: str) -> grpc.aio.Channel:
    """A plaintext channel that never goes through a proxy."""
    _collect_before_forks()
    return grpc.aio.insecure_channel(address, options=CHANNEL_OPTIONS)


def translate(error: grpc.aio.AioRpcError) -> RpcError:
    """gRPC's error as ours."""
    return RpcError(error.code().name, error.details() or "")


async def serve(
    services: Mapping[str, tuple[Mapping[str, Method], Handlers]],
) -> tuple[grpc.aio.Server, int]:
    """Start a server on a free loopback port.

    `services` maps each service's name to its methods and to the handlers of those it implements.
    A handler takes the request. It is a coroutine function, or for a streaming method an async
    generator function, and may raise `RpcError`.
    """
    _collect_before_forks()
    server = grpc.aio.server(options=SERVER_OPTIONS)
    for methods, handlers in services.values():
        by_name = {name: _handler(methods[name], handle) for name, handle in handlers.items()}
        service = next(iter(methods.values())).path.split("/")[1]
        server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler(service, by_name)])
    port = server.add_insecure_port(f"{LOOPBACK}:0")
    await server.start()
    return server, port


def _handler(method: Method, handle: Callable[[Any], Any]) -> grpc.RpcMethodHandler[bytes, Message]:
    def parse(data: bytes) -> Message:
        try:
            return method.request.FromString(data)
        except DecodeError:
            raise RpcError("INVALID_ARGUMENT", "the request is malformed") from None

    async def unary(data: bytes, context: grpc.aio.ServicerContext[bytes, Message]) -> object:
        try:
            response = handle(parse(data))
            return await response if inspect.isawaitable(response) else response
        except RpcError as error:
            await context.abort(grpc.StatusCode[error.code], error.details, error.trailers)

    async def streaming(
        data: bytes, context: grpc.aio.ServicerContext[bytes, Message]
    ) -> AsyncIterator[Message]:
        try:
            async for response in handle(parse(data)):
                yield response
        except RpcError as error:
            await context.abort(grpc.StatusCode[error.code], error.details, error.trailers)

    serialize = method.response.SerializeToString
    if method.streaming:
        return grpc.unary_stream_rpc_method_handler(streaming, response_serializer=serialize)
    return grpc.unary_unary_rpc_method_handler(unary, response_serializer=serialize)
