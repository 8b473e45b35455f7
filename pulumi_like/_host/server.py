"""Serving a `LanguageHost` over gRPC for as long as the engine lives."""

from __future__ import annotations

import asyncio
import contextlib
import gc
import os
import sys
from typing import NoReturn

from pulumi_like import _system
from pulumi_like._host import process
from pulumi_like._host.service import LanguageHost
from pulumi_like._protocol import pb_language
from pulumi_like._transport import grpc_io

_POLL_SECONDS = 0.5
#: Windows tries for two seconds before it says that a connection is refused.
_CONNECT_SECONDS = 5


async def serve(host: LanguageHost) -> NoReturn:
    """Announce our port on standard output, and serve. It ends by ending the process."""
    methods = pb_language.SERVICES["LanguageRuntime"]
    handlers = {name: getattr(host, name) for name in methods if hasattr(host, name)}
    _system.on_interrupt(lambda: _exit(0), "SIGTERM", "SIGHUP")
    _server, port = await grpc_io.serve({"LanguageRuntime": (methods, handlers)})
    print(port, flush=True)
    gc.freeze()
    gc.enable()
    if not host.engine_address:
        await asyncio.Event().wait()  # Engines attach to us, and come and go.
    await _until_refused(host.engine_address)
    with contextlib.suppress(OSError):
        print("error: the Pulumi engine has gone, so the program was stopped", file=sys.stderr)
    _exit(1)


async def _until_refused(address: str) -> None:
    """Return once nothing listens at the engine's address, which means the engine is gone.

    Watching the parent process is less reliable, since it may be a wrapper script. Each probe
    closes its connection, because an open one would hold up the engine's shutdown.
    """
    name, _, port = address.rpartition(":")
    while True:
        await asyncio.sleep(_POLL_SECONDS)
        try:
            connecting = asyncio.open_connection(name.strip("[]"), port)
            _, writer = await asyncio.wait_for(connecting, _CONNECT_SECONDS)
        except ConnectionRefusedError:
            return
        except (OSError, asyncio.TimeoutError):
            continue  # A suspended engine (Ctrl-Z) is not a dead one.
        writer.close()


def _exit(code: int) -> NoReturn:
    """The CLI waits for our exit, and we hold nothing that needs an orderly one."""
    process.kill_all()
    os._exit(code)
