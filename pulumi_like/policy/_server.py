"""The process of a policy pack: its gRPC server, and the run in which its code executes.

The engine wants a port before it says which stack this is, but a pack's top-level code may read the
stack's settings. So the server starts first, and its loop runs only until the stack is known. The
pack's code runs next, while the engine's call waits, and `serve` then starts the loop again.
"""

from __future__ import annotations

import asyncio
import functools
import os
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from pathlib import Path
from typing import Any, ClassVar, NoReturn

from pulumi_like._project.root import enclosing_project
from pulumi_like._protocol import pb, pb_analyzer
from pulumi_like._runtime import context
from pulumi_like._runtime.core.cell import Cell, Result
from pulumi_like._runtime.core.scheduler import Scheduler, future_of
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._runtime.run import Run
from pulumi_like._runtime.settings import Settings
from pulumi_like._runtime.transport import grpc_io
from pulumi_like._runtime.transport.base import InvokeCallback, RpcError
from pulumi_like._runtime.transport.remote import GrpcConnection

METHODS = pb_analyzer.SERVICES["Analyzer"]

#: Takes the name of a method and its request, and gives the response. Raises `RpcError`.
Answer = Callable[[str, Any], Awaitable[Any]]

_REFUSALS = {
    "RegisterResource": "declare a resource",
    "ReadResource": "read a resource",
    "Invoke": "call a provider's function, or read the outputs of another resource",
    "StreamInvoke": "call a provider's function",
    "Call": "call a method of a resource",
    "RegisterStackInvokeTransform": "transform a program's invokes",
}


class PackRun(Run):
    """The run of all code in a pack's process. It has the stack's settings, and no monitor."""

    def block(self, cell: Cell) -> Result:
        """The loop is at rest while the pack's top-level code runs, so a wait there drives it."""
        if not cell.done and not self.scheduler.loop.is_running():
            self.scheduler.drive(self.until_done(cell))
            if self.problems:
                raise ProgramError(self.problems[0].message)
        return super().block(cell)

    async def until_done(self, cell: Cell) -> None:
        """Return when a cell has settled, or the run has failed or stalled."""
        ended = asyncio.Task(self.supervisor.settled())
        waits = [future_of(cell, self.scheduler.loop), ended]
        await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
        ended.cancel()


class PackServer:
    """Takes the engine's calls, and holds them until `serve` says who answers them."""

    #: The server of this process, once there is one.
    current: ClassVar[PackServer | None] = None
    run: PackRun

    def __init__(self) -> None:
        self._scheduler = Scheduler()
        self._engine_address = ""
        loop = self._scheduler.loop
        self._stack: asyncio.Future[pb_analyzer.AnalyzerStackConfigureRequest]
        self._stack = loop.create_future()
        self._answer: asyncio.Future[Answer] = loop.create_future()
        #: Whether `serve` has been called.
        self.is_serving = False

    @classmethod
    def start(cls) -> PackServer:
        """Print the port for the engine, and return once the stack is known."""
        server = cls.current = cls()
        stack = server._scheduler.drive(server._listen())
        settings = Settings(
            project=stack.project or "project",
            stack=stack.stack or "stack",
            organization=stack.organization or Settings.organization,
            root_directory=str(enclosing_project(Path.cwd())),
            dry_run=stack.dry_run,
            config=dict(stack.config),
            secret_keys=frozenset(stack.config_secret_keys),
            explain=True,  # The record of changes says what a transform did.
        )
        connection = _NoMonitor(server._engine_address)
        server.run = connection.run = PackRun(server._scheduler, settings, connection)
        context.set_fallback(server.run)
        return server

    def serve(self, answer: Answer) -> NoReturn:
        """Answer the engine, on the calling thread, until the process is ended."""
        self.is_serving = True
        self._answer.set_result(answer)
        try:
            self._scheduler.drive(asyncio.Event().wait())
        except KeyboardInterrupt:
            sys.stdout.flush()
            os._exit(0)  # A rule that is still waiting would hold up an ordinary exit.
        raise AssertionError("nothing sets the event")

    def fail(self, message: str) -> NoReturn:
        """Answer every call with an error, which the CLI shows."""

        async def refuse(method: str, request: Any) -> NoReturn:
            raise RpcError("UNKNOWN", message.encode(errors="backslashreplace").decode())

        self.serve(refuse)

    async def _listen(self) -> pb_analyzer.AnalyzerStackConfigureRequest:
        handlers = {name: functools.partial(self._handle, name) for name in METHODS}
        self._server, port = await grpc_io.serve({"Analyzer": (METHODS, handlers)})
        print(port, flush=True)
        return await self._stack

    async def _handle(self, method: str, request: Any) -> Any:
        if method == "Handshake":
            self._engine_address = request.engine_address
            return pb_analyzer.AnalyzerHandshakeResponse()
        if method == "Cancel":
            return pb.Empty()
        if not self._stack.done():
            no_stack = pb_analyzer.AnalyzerStackConfigureRequest()  # as when a pack is published
            self._stack.set_result(request if method == "ConfigureStack" else no_stack)
        answer = await asyncio.shield(self._answer)
        return await answer(method, request)


class _NoMonitor:
    """The connection of a pack's run. Logs reach the engine, and no request reaches a monitor."""

    run: Run

    def __init__(self, engine_address: str) -> None:
        self._engine = GrpcConnection("", engine_address) if engine_address else None

    def send(self, method: str, request: Any, done: Callable[[Any], None]) -> None:
        if method == "GetDeploymentInfo":
            done(pb.DeploymentInfo(supportedFeatures=pb.ResourceMonitorFeature.keys()))
        elif method in ("RegisterStackTransform", "RequirePulumiVersion"):
            done(pb.Empty())  # The pack calls the transforms itself, and sends no option.
        elif method == "Log" and self._is_failure(request):
            done(pb.Empty())  # The engine's call fails with it, and once is enough.
        elif method == "Log" and self._engine is not None:
            self._engine.send(method, request, done)
        else:
            done(_refusal(method))

    def _is_failure(self, log: pb.LogRequest) -> bool:
        return any(problem.message == log.message for problem in self.run.problems)

    def stream(self, method: str, request: Any) -> AsyncIterator[Any]:
        raise _refusal(method)

    async def serve_callbacks(self, invoke: InvokeCallback) -> str:
        return "nowhere"

    async def close(self) -> None:
        """The run lasts as long as the process."""


def _refusal(method: str) -> ProgramError:
    action = _REFUSALS.get(method, f"ask the engine for {method}")
    return ProgramError(
        f"a policy pack cannot {action}: the engine only shows it each resource. Move this to "
        "rules that the program runs."
    )
