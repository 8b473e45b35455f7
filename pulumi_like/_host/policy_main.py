"""The process that RunPlugin starts for a policy pack: `PROGRAM ARGS...`.

It serves the engine itself, because a pack may read the stack's settings as it starts and the
engine sends those only once it has a port. A pack that calls `policy.serve` takes that server over.
A pack written for `pulumi_policy` starts a second server and prints its port, as every plugin does,
and the engine's calls are then passed on to that.
"""

from __future__ import annotations

import asyncio
import contextlib
import json
import os
import sys
import threading
from pathlib import Path
from typing import Any

from pulumi_like import compat
from pulumi_like._host.errors import HostError
from pulumi_like._host.workers import debugging
from pulumi_like._program import streams
from pulumi_like._project.program import run_as_main
from pulumi_like._runtime import problems
from pulumi_like._runtime.connection import RpcError
from pulumi_like._runtime.site import NOWHERE
from pulumi_like._sdk.running.settings import Settings
from pulumi_like._transport import grpc_io
from pulumi_like.policy._server import METHODS, PackServer

import grpc  # isort: skip  (after grpc_io, which quietens it)
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from google.protobuf.message import Message


def main() -> int:
    program = Path(sys.argv[1])
    debugging.prepare_breakpoints(terminal="")
    server = PackServer.start()
    os.chdir(program.parent)  # The engine starts a pack in the folder of the stack's program.
    _export(server.run.settings)
    _watch_for_port(server)
    streams.take_over_the_process(server.run.secrets, contextlib.ExitStack())
    try:
        if engine_address := os.environ.pop(debugging.ENGINE_VARIABLE, ""):
            debugging.wait_for_debugger(engine_address, f"Policy pack {program.parent.name}")
        compat.install()
        run_as_main(program, sys.argv[2:])
    except KeyboardInterrupt:
        os._exit(0)
    except HostError as error:
        message = str(error)
    except (Exception, SystemExit) as error:
        message = problems.explain(error, "", NOWHERE, server.run.secrets, debug=False)
    else:
        message = f"{program} ended without serving a policy pack. End it with policy.serve(...)."
    if server.is_serving:  # `pulumi_policy` returns when it is interrupted.
        os._exit(0)
    server.fail(message)


def _export(settings: Settings) -> None:
    """Set the variables from which `pulumi_policy`, and packs written for it, read the stack."""
    os.environ.update(
        PULUMI_PROJECT=settings.project,
        PULUMI_STACK=settings.stack,
        PULUMI_ORGANIZATION=settings.organization,
        PULUMI_DRY_RUN=json.dumps(settings.dry_run),
    )


def _watch_for_port(server: PackServer) -> None:
    """Send standard output through a thread that starts a relay if a port appears in it."""
    ports = _ports_to_come()
    own_output = os.fdopen(os.dup(1), "wb", buffering=0)
    reading, writing = os.pipe()
    os.dup2(writing, 1)
    os.close(writing)

    def watch() -> None:
        for line in os.fdopen(reading, "rb"):
            for port in () if server.is_serving else ports:
                printed = server.run.secrets.mask(f"{port}\n").encode()  # it may hold a PIN
                if line.endswith(printed):
                    server.is_serving = True
                    threading.Thread(target=_relay, args=[server, port], daemon=True).start()
                    line = line.removesuffix(printed)
            own_output.write(line)

    threading.Thread(target=watch, daemon=True).start()


def _ports_to_come() -> list[int]:
    """A list that gains each port that a new gRPC server opens. A pack may print other numbers."""
    ports: list[int] = []
    make_server = grpc.server

    def noting_server(*args: Any, **kwargs: Any) -> Any:
        made: Any = make_server(*args, **kwargs)
        open_port = made.add_insecure_port

        def add_insecure_port(address: str) -> int:
            ports.append(open_port(address))
            return ports[-1]

        made.add_insecure_port = add_insecure_port
        return made

    grpc.server = noting_server
    return ports


def _relay(server: PackServer, port: int) -> None:
    """Pass the engine's calls on to the server that the pack has started on this machine."""
    channel = grpc.insecure_channel(f"{grpc_io.LOOPBACK}:{port}", grpc_io.CHANNEL_OPTIONS)

    def answer(name: str, request: Message) -> Message:
        method = METHODS[name]
        call = channel.unary_unary(
            method.path, method.request.SerializeToString, method.response.FromString
        )
        try:
            return call(request)
        except grpc.RpcError as error:
            raise RpcError(error.code().name, error.details() or "") from None

    with contextlib.suppress(RpcError):  # Releases before the stack's tags lack the method.
        answer("ConfigureStack", server.stack)
    # The policies run on threads of `pulumi_policy`, so the loop must run for their Outputs.
    server.run.scheduler.drive(asyncio.to_thread(server.serve, answer))
