"""The life of a plugin's process: handshake, listening, and exit."""

from __future__ import annotations

import concurrent.futures
import contextlib
import os
import shutil
import signal
import socket
import ssl
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Protocol

import grpc

from pulumi_like import _system
from pulumi_like._transport.grpc_io import SERVER_OPTIONS
from pulumi_like.terraform._generated import controller
from pulumi_like.terraform._model.errors import PluginError
from pulumi_like.terraform._model.wire import SERVICES
from pulumi_like.terraform._transport import handshake, relay
from pulumi_like.terraform._transport.tls import Identity

if TYPE_CHECKING:
    from google.protobuf.message import Message


# Threads start on demand. There must always be one left for Stop.
_MAX_THREADS = 4096
_POLL_SECONDS = 0.2
# OpenTofu kills a plugin two seconds after asking it to exit.
_GRACE_SECONDS = 1.0


class PluginService(Protocol):
    """One of the protocol's services, with a handler for each of its methods."""

    name: str

    def handlers(self) -> Mapping[str, Callable[[Any], Message | Iterator[Message]]]: ...

    def abandon(self) -> None:
        """The process is about to exit: interrupt whatever still runs."""


def run(services: Sequence[PluginService], handshake_fd: int, *, tcp: bool) -> None:
    """Serve until asked to shut down, terminated or orphaned. Raises `PluginError`."""
    _negotiate()
    launcher_is_gone = _system.watch_parent(handshake_fd)
    ending = threading.Event()
    _handle_signals(ending)
    server = _grpc_server(services, ending)
    folder = relay.private_folder(os.environ.get(handshake.SOCKET_FOLDER_VARIABLE))
    try:
        certificate, tls = _mutual_tls(folder)
        listener, address = _listen(folder, tcp)
        relay.Relay(listener, tls, *relay.InnerLeg(folder).to_server(server))
        server.start()
        with contextlib.suppress(BrokenPipeError):
            os.write(handshake_fd, os.fsencode(handshake.Handshake(address, certificate).line()))
            while not ending.wait(_POLL_SECONDS) and not launcher_is_gone():
                pass
    finally:
        shutil.rmtree(folder, ignore_errors=True)
    _wind_down(server, services)


def _negotiate() -> None:
    offered = os.environ.get(handshake.VERSIONS_VARIABLE, "").replace(" ", "")
    if offered and handshake.PROTOCOL_VERSION not in offered.split(","):
        raise PluginError(
            f"this plugin speaks protocol {handshake.PROTOCOL_VERSION}, but its launcher offers "
            f"only {offered!r}; use OpenTofu, or Terraform 0.12 or later"
        )


def _handle_signals(ending: threading.Event) -> None:
    if threading.current_thread() is not threading.main_thread():
        raise PluginError("terraform.serve must be called on the main thread")
    # Ctrl-C hits the launcher's whole group, and the launcher answers it by calling Stop. Unlike
    # SIG_IGN, a handler is not inherited by the commands that a provisioner runs.
    signal.signal(signal.SIGINT, lambda *_: None)
    for name in ("SIGTERM", "SIGHUP"):
        if number := getattr(signal, name, None):
            # The handler may interrupt `ending.wait`, which holds the lock that `set` needs.
            signal.signal(number, lambda *_: threading.Thread(target=ending.set).start())


def _grpc_server(services: Sequence[PluginService], ending: threading.Event) -> grpc.Server:
    def shutdown(_: controller.Empty) -> controller.Empty:
        ending.set()
        return controller.Empty()

    handlers = [_handlers(service.name, service.handlers()) for service in services]
    handlers.append(_handlers("GRPCController", {"Shutdown": shutdown}))
    threads = concurrent.futures.ThreadPoolExecutor(_MAX_THREADS)
    return grpc.server(threads, handlers, options=SERVER_OPTIONS)


def _handlers(
    service: str, handlers: Mapping[str, Callable[[Any], Message | Iterator[Message]]]
) -> grpc.GenericRpcHandler:
    def adapt(name: str) -> grpc.RpcMethodHandler[Any, Any]:
        method = SERVICES[service][name]
        unary, streaming = grpc.unary_unary_rpc_method_handler, grpc.unary_stream_rpc_method_handler
        return (streaming if method.streaming else unary)(
            lambda request, _: handlers[name](request),
            method.request.FromString,
            method.response.SerializeToString,
        )

    full_name = next(iter(SERVICES[service].values())).path.split("/")[1]
    return grpc.method_handlers_generic_handler(full_name, {name: adapt(name) for name in handlers})


def _mutual_tls(folder: str) -> tuple[bytes, ssl.SSLContext | None]:
    launcher = os.environ.get(handshake.CERTIFICATE_VARIABLE)
    if not launcher:
        return b"", None  # the launcher has chosen plaintext
    identity = Identity.generate()
    try:
        return identity.der, identity.context(launcher, folder, server=True)
    except (ssl.SSLError, TypeError):
        raise PluginError(f"{handshake.CERTIFICATE_VARIABLE} is not a PEM certificate") from None


def _listen(folder: str, tcp: bool) -> tuple[socket.socket, handshake.Address]:
    if relay.HAS_UNIX_SOCKETS and not tcp:
        return relay.listen_unix(os.path.join(folder, "plugin"))
    first = _port(handshake.MIN_PORT_VARIABLE, handshake.DEFAULT_PORTS[0])
    last = _port(handshake.MAX_PORT_VARIABLE, handshake.DEFAULT_PORTS[-1])
    return relay.listen_tcp(range(first, last + 1))


def _port(variable: str, default: int) -> int:
    text = os.environ.get(variable) or str(default)
    if not text.isdecimal() or int(text) >= 2**16:
        raise PluginError(f"{variable} must be a port number, not {text!r}")
    return int(text)


def _wind_down(server: grpc.Server, services: Sequence[PluginService]) -> None:
    # Python waits for its threads at exit, and a user's code may never return.
    last_resort = threading.Timer(1.5 * _GRACE_SECONDS, os._exit, (0,))
    last_resort.daemon = True
    last_resort.start()
    for service in services:
        service.abandon()
    server.stop(_GRACE_SECONDS).wait()
