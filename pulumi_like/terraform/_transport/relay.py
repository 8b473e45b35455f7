"""Private sockets, and the relay that puts mutual TLS between grpcio and its peer.

Go's side of the protocol uses P-521 certificates, which grpcio cannot negotiate: its server either
fails or admits every caller. So grpcio talks only to a relay in the same process, and the relay
talks to the peer through the standard library's `ssl`.
"""

from __future__ import annotations

import asyncio
import contextlib
import os
import socket
import ssl
import sys
import tempfile
import threading
from typing import Any

import grpc

from pulumi_like._system import HAS_UNIX_SOCKETS as HAS_UNIX_SOCKETS
from pulumi_like._transport.grpc_io import CHANNEL_OPTIONS, LOOPBACK
from pulumi_like.terraform._model.errors import PluginError
from pulumi_like.terraform._transport.handshake import Address
from pulumi_like.terraform._transport.tls import HOSTNAME, Identity

# A socket's path holds about 100 bytes, and a plugin adds a folder and a name of its own.
_MAX_FOLDER_BYTES = 50
_CHUNK_BYTES = 256 * 1024


def private_folder(parent: str | None = None) -> str:
    """A new folder that only this user can enter, with a path short enough for sockets."""
    parent = os.path.abspath(parent or tempfile.gettempdir())
    if HAS_UNIX_SOCKETS and (len(os.fsencode(parent)) > _MAX_FOLDER_BYTES or "|" in parent):
        parent = "/tmp"
    return tempfile.mkdtemp(prefix="plugin", dir=parent)


def listen_unix(path: str) -> tuple[socket.socket, Address]:
    listener = socket.socket(socket.AF_UNIX)  # type: ignore[attr-defined,unused-ignore]
    listener.bind(path)
    listener.listen()
    return listener, Address("unix", path)


def listen_tcp(ports: range = range(1)) -> tuple[socket.socket, Address]:
    """Listen on the first free loopback port of `ports`; port 0 stands for any."""
    for port in ports:
        with contextlib.suppress(OSError):
            listener = socket.create_server((LOOPBACK, port))
            return listener, Address("tcp", f"{LOOPBACK}:{listener.getsockname()[1]}")
    raise PluginError(f"no port from {ports.start} to {ports.stop - 1} is free")


class InnerLeg:
    """The connection between grpcio and the relay, which must be closed to everyone else.

    It is a socket in a private folder. Where there are no Unix sockets it is a loopback port, with
    mutual TLS under a certificate that never leaves this process.
    """

    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._path = os.path.join(folder, "inner")
        self._identity = None if HAS_UNIX_SOCKETS else Identity.generate()

    def to_server(self, server: grpc.Server) -> tuple[Address, ssl.SSLContext | None]:
        """Make a grpcio server listen, and say how the relay reaches it."""
        if self._identity is None:
            server.add_insecure_port(f"unix:{self._path}")
            return Address("unix", self._path), None
        key, certificate = self._identity.key.encode(), self._identity.certificate.encode()
        credentials = grpc.ssl_server_credentials([(key, certificate)], certificate, True)
        port = server.add_secure_port(f"{LOOPBACK}:0", credentials)
        context = self._identity.context(self._identity.certificate, self._folder, server=False)
        return Address("tcp", f"{LOOPBACK}:{port}"), context

    def from_channel(self) -> tuple[grpc.Channel, socket.socket, ssl.SSLContext | None]:
        """A grpcio channel, and where the relay accepts it."""
        options: list[tuple[str, object]] = [*CHANNEL_OPTIONS, ("grpc.default_authority", HOSTNAME)]
        if self._identity is None:
            listener, _ = listen_unix(self._path)
            return grpc.insecure_channel(f"unix:{self._path}", options), listener, None
        listener, address = listen_tcp()
        key, certificate = self._identity.key.encode(), self._identity.certificate.encode()
        credentials = grpc.ssl_channel_credentials(certificate, key, certificate)
        options.append(("grpc.ssl_target_name_override", HOSTNAME))
        context = self._identity.context(self._identity.certificate, self._folder, server=True)
        return grpc.secure_channel(address.location, credentials, options), listener, context


class Relay:
    """Forwards each connection that `listener` accepts to `target`, on a thread of its own."""

    def __init__(
        self,
        listener: socket.socket,
        listener_tls: ssl.SSLContext | None,
        target: Address,
        target_tls: ssl.SSLContext | None,
    ) -> None:
        #: Why the target could not be reached, the last time that it could not.
        self.failure: OSError | None = None
        self._target = target
        self._target_tls = target_tls
        self._connections: dict[asyncio.Task[None], list[asyncio.StreamWriter]] = {}
        self._closing = asyncio.Event()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(
            target=self._loop.run_until_complete,
            args=(self._serve(listener, listener_tls),),
            name="plugin-relay",
            daemon=True,
        )
        self._thread.start()

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._closing.set)
        self._thread.join()
        self._loop.close()

    async def _serve(self, listener: socket.socket, tls: ssl.SSLContext | None) -> None:
        server = await asyncio.start_server(self._accept, sock=listener, ssl=tls)
        await self._closing.wait()
        server.close()
        for writers in self._connections.values():
            for writer in writers:
                writer.transport.abort()
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)

    def _accept(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        writers = [writer]
        task = asyncio.create_task(self._forward(reader, writers))
        self._connections[task] = writers
        task.add_done_callback(self._connections.pop)

    async def _forward(
        self, caller: asyncio.StreamReader, writers: list[asyncio.StreamWriter]
    ) -> None:
        try:
            target, to_target = await self._connect()
        except OSError as error:
            self.failure = error
            writers[0].close()
            return
        writers.append(to_target)
        await asyncio.gather(_pump(caller, to_target), _pump(target, writers[0]))

    async def _connect(self) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        tls = {"ssl": self._target_tls, "server_hostname": HOSTNAME} if self._target_tls else {}
        options: dict[str, Any] = {**tls, "limit": _CHUNK_BYTES}
        if sys.platform != "win32" and self._target.network == "unix":
            return await asyncio.open_unix_connection(self._target.location, **options)
        return await asyncio.open_connection(*self._target.host_and_port, **options)


async def _pump(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    # Either end may vanish at any time; gRPC reports that to whoever cares.
    with contextlib.suppress(OSError), contextlib.closing(writer):
        while chunk := await reader.read(_CHUNK_BYTES):
            writer.write(chunk)
            await writer.drain()
