"""The gRPC server of a policy pack, which answers one call at a time on the main thread.

The engine wants a port before it says which stack this is, but a pack's top-level code may read the
stack's settings. So `start` takes calls only until the stack is known. The pack's code runs next,
while the engine's next call waits, and `serve` then takes the rest.

The engine makes two calls for each resource and waits for each. gRPC's blocking server takes half
the CPU time of its asyncio one for that, and so this server differs from our others.
"""

from __future__ import annotations

import functools
import os
import queue
import sys
from collections.abc import Callable
from concurrent.futures import Executor, Future
from typing import Any, ClassVar, NoReturn

from pulumi_like._protocol import pb_analyzer as pb
from pulumi_like._runtime.connection import RpcError
from pulumi_like._sdk.model.run import Run
from pulumi_like._sdk.running import context
from pulumi_like._transport import grpc_io
from pulumi_like.policy._run import PackDriver

import grpc  # isort: skip  (after grpc_io, which quietens it)

METHODS = pb.SERVICES["Analyzer"]

#: Takes the name of a method and its request, and gives the response. Raises `RpcError`.
Answer = Callable[[str, Any], Any]

_NEEDING_NO_PACK = ("Handshake", "ConfigureStack", "Cancel")


def sendable(text: str) -> str:
    """Text that protobuf accepts, whatever bytes an input or a file name brought into it."""
    return text.encode(errors="backslashreplace").decode()


class _Inbox(Executor):
    """Keeps gRPC's work for whichever thread calls `run_next`."""

    def __init__(self) -> None:
        self._work: queue.SimpleQueue[tuple[Future[Any], Callable[[], Any]]] = queue.SimpleQueue()

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        future: Future[Any] = Future()
        self._work.put((future, functools.partial(fn, *args, **kwargs)))
        return future

    def run_next(self) -> None:
        future, function = self._work.get()
        future.set_result(function())


class PackServer(grpc.GenericRpcHandler):
    """Takes the engine's calls, and holds them until `serve` says who answers them."""

    #: The server of this process, once there is one.
    current: ClassVar[PackServer | None] = None
    #: The run of all code in this process.
    run: Run
    driver: PackDriver
    _answer: Answer

    def __init__(self) -> None:
        #: What the engine said of the stack. It says nothing when a pack is published.
        self.stack = pb.AnalyzerStackConfigureRequest()
        #: Whether `serve` has been called.
        self.is_serving = False
        self._engine_address = ""
        self._needs_pack = False
        self._inbox = _Inbox()
        self._handlers = {
            method.path: grpc.unary_unary_rpc_method_handler(
                functools.partial(self._handle, name),
                method.request.FromString,
                method.response.SerializeToString,
            )
            for name, method in METHODS.items()
        }
        self._server = grpc.server(self._inbox, [self], options=grpc_io.SERVER_OPTIONS)  # type: ignore[arg-type]

    @classmethod
    def start(cls) -> PackServer:
        """Print the port for the engine, and return just before the first call for the pack."""
        server = cls.current = cls()
        port = server._server.add_insecure_port(f"{grpc_io.LOOPBACK}:0")
        server._server.start()
        print(port, flush=True)
        while not server._needs_pack:
            server._inbox.run_next()
        server.driver = PackDriver(server.stack, server._engine_address)
        server.run = server.driver.run
        context.set_fallback(server.run)
        return server

    def leave_out(self, method: str) -> None:
        """Have gRPC itself say that a method is unimplemented, without reading the request."""
        del self._handlers[METHODS[method].path]

    def serve(self, answer: Answer) -> NoReturn:
        """Answer the engine, on the calling thread, until the process is ended."""
        self.is_serving, self._answer = True, answer
        try:
            while True:
                self._inbox.run_next()
        except KeyboardInterrupt:
            sys.stdout.flush()
            os._exit(0)  # A thread that a rule started would hold up an ordinary exit.

    def fail(self, message: str) -> NoReturn:
        """Answer every call with an error, which the CLI shows."""

        def refuse(method: str, request: Any) -> NoReturn:
            raise RpcError("UNKNOWN", message)

        self.serve(refuse)

    def service(self, call: grpc.HandlerCallDetails) -> grpc.RpcMethodHandler[Any, Any] | None:
        """gRPC asks this, on a thread of its own, before it puts a call in the inbox."""
        if not self._needs_pack and call.method.rpartition("/")[2] not in _NEEDING_NO_PACK:
            self._inbox.submit(setattr, self, "_needs_pack", True)
        return self._handlers.get(call.method)

    def _handle(self, method: str, request: Any, call: grpc.ServicerContext) -> Any:
        if method == "Handshake":
            self._engine_address = request.engine_address
        elif method == "ConfigureStack":
            self.stack = request
        if method in _NEEDING_NO_PACK:
            return METHODS[method].response()
        try:
            return self._answer(method, request)
        except RpcError as error:
            call.abort(grpc.StatusCode[error.code], sendable(error.details))
