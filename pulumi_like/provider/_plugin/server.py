"""A plugin as a process: the gRPC server, the port line, and the end."""

from __future__ import annotations

import asyncio
import os
import re
import sys
import threading
from collections.abc import Callable, Sequence
from typing import NoReturn

from pulumi_like import _system
from pulumi_like._program import streams
from pulumi_like._protocol import pb_provider as pb
from pulumi_like._runtime.core.scheduler import Scheduler
from pulumi_like._transport import grpc_io
from pulumi_like._transport.remote import GrpcConnection
from pulumi_like.provider._plugin.base import METHODS, ProviderPlugin, Surroundings
from pulumi_like.provider._plugin.living import ResourcePlugin, SharedNotes

_PARENT_POLL_SECONDS = 0.5
_LAST_REPLIES_SECONDS = 1.0


def run(plugin: ProviderPlugin, args: Sequence[str]) -> NoReturn:
    """Serve until the engine ends the process, or is gone."""
    scheduler = Scheduler()
    with streams.masked(plugin.session.secrets):  # also between the engine's calls
        scheduler.drive(_serve(plugin, scheduler, _engine_address(args)))
    sys.stdout.flush()
    sys.stderr.flush()
    # An operation that ignores its cancellation would hold up an ordinary exit for ever.
    os._exit(0)


def _engine_address(args: Sequence[str]) -> str:
    """The engine puts its address last, after its logging and tracing flags."""
    return args[-1] if args and re.fullmatch(r"\S+:\d+", args[-1]) else ""


async def _serve(plugin: ProviderPlugin, scheduler: Scheduler, engine: str) -> None:
    async def attach(request: pb.PluginAttach) -> pb.Empty:
        nonlocal engine
        engine = request.address
        return pb.Empty()

    plugin.surroundings = Surroundings(
        lambda monitor: GrpcConnection(monitor, engine), lambda: scheduler
    )
    stop = asyncio.Event()
    if threading.current_thread() is threading.main_thread():
        _system.on_interrupt(stop.set, "SIGTERM")
    notes = SharedNotes(engine)
    if engine and isinstance(plugin, ResourcePlugin):
        plugin.shared = notes
    handlers = plugin.handlers | {"Attach": attach}
    server, port = await grpc_io.serve({"ResourceProvider": (METHODS, handlers)})
    print(port, flush=True)
    if engine:
        _watch_parent(_system.watch_parent(), stop)
    else:
        print(
            f"This is the Pulumi provider {plugin.name}, which the CLI normally starts. To debug "
            f"it, run the CLI with PULUMI_DEBUG_PROVIDERS={plugin.name}:{port}",
            file=sys.stderr,
        )
    await stop.wait()
    plugin.session.cancel()
    notes.close()
    await server.stop(_LAST_REPLIES_SECONDS)


def _watch_parent(is_gone: Callable[[], bool], stop: asyncio.Event) -> None:
    if not is_gone():
        asyncio.get_running_loop().call_later(_PARENT_POLL_SECONDS, _watch_parent, is_gone, stop)
    else:
        stop.set()
