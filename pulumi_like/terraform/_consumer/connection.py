"""The client's connection to a plugin that it has launched: calls, and why they failed."""

from __future__ import annotations

import contextlib
import os
import shutil
import ssl
import threading
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

import grpc

from pulumi_like.terraform._consumer.process import Process
from pulumi_like.terraform._model.errors import PluginError, ProtocolError
from pulumi_like.terraform._model.wire import SERVICES
from pulumi_like.terraform._transport import handshake as _handshake
from pulumi_like.terraform._transport.relay import InnerLeg, Relay, private_folder
from pulumi_like.terraform._transport.tls import Identity

if TYPE_CHECKING:
    from google.protobuf.message import Message

    from pulumi_like.terraform._generated import controller


M = TypeVar("M", bound="Message")

_SHUTDOWN_SECONDS = 2


class PluginConnection:
    """Launches a plugin and connects to it with mutual TLS. Any thread may use it."""

    def __init__(
        self, argv: Sequence[str], env: Mapping[str, str], cwd: str | None, timeout: float
    ) -> None:
        self.name = " ".join([os.path.basename(argv[0]), *argv[1:]])
        self._closed = False
        self._close_lock = threading.Lock()
        identity = Identity.generate()
        with contextlib.ExitStack() as cleanup:
            folder = private_folder()
            cleanup.callback(shutil.rmtree, folder, ignore_errors=True)
            env = {**os.environ, **env, **_environment(identity, folder)}
            self.process = Process(self.name, argv, env, cwd, folder)
            cleanup.callback(self.process.kill)
            handshake = self.process.handshake(timeout)
            tls = self._context(identity, handshake, folder)
            self._channel, listener, inner_tls = InnerLeg(folder).from_channel()
            self._relay = Relay(listener, inner_tls, handshake.address, tls)
            cleanup.callback(self._relay.close)
            cleanup.callback(self._channel.close)
            self._cleanup = cleanup.pop_all()
        printed = self._stub("GRPCStdio", "StreamStdio")(_empty())
        threading.Thread(target=self._keep, args=(printed,), daemon=True).start()

    def call(
        self,
        service: str,
        method: str,
        request: Message,
        expected: type[M],
        timeout: float | None = None,
    ) -> M:
        with self._explained(service, method):
            response = self._stub(service, method)(request, timeout=timeout)
        assert isinstance(response, expected)
        return response

    def stream(self, service: str, method: str, request: Message, expected: type[M]) -> Iterator[M]:
        with self._explained(service, method):
            for response in self._stub(service, method)(request):
                assert isinstance(response, expected)
                yield response

    def close(self) -> None:
        """Ask the plugin to exit, wait a little, and kill whatever is left of it."""
        with self._close_lock:
            if self._closed:
                return
            self._closed = True
            with self._cleanup:
                # Go's plugins exit without answering.
                with contextlib.suppress(grpc.RpcError):
                    self._stub("GRPCController", "Shutdown")(_empty(), timeout=_SHUTDOWN_SECONDS)
                self.process.wait(_SHUTDOWN_SECONDS)

    def _context(
        self, identity: Identity, handshake: _handshake.Handshake, folder: str
    ) -> ssl.SSLContext | None:
        if not handshake.certificate:
            return None  # the plugin predates automatic TLS
        try:
            return identity.context(handshake.certificate, folder, server=False)
        except ssl.SSLError:
            raise ProtocolError(f"the handshake of {self.name} has a bad certificate") from None

    def _stub(self, service: str, name: str) -> Any:
        method = SERVICES[service][name]
        kind = self._channel.unary_stream if method.streaming else self._channel.unary_unary
        return kind(method.path, method.request.SerializeToString, method.response.FromString)

    def _keep(self, printed: Iterator[controller.Printed]) -> None:
        with contextlib.suppress(grpc.RpcError):
            for message in printed:
                self.process.remember(message.data)

    @contextlib.contextmanager
    def _explained(self, service: str, method: str) -> Iterator[None]:
        if self._closed:
            raise PluginError(f"{self.name} has been closed")
        try:
            yield
        except grpc.RpcError as error:
            raise self._failure(error, service, method) from None

    def _failure(self, error: grpc.RpcError, service: str, method: str) -> PluginError:
        if self._closed:
            return PluginError(f"{self.name} was closed during {method}")
        if error.code() is grpc.StatusCode.UNIMPLEMENTED and method == "GetSchema":
            return PluginError(f"{self.name} does not serve a {service.lower()}")
        if error.code() is grpc.StatusCode.DEADLINE_EXCEEDED:
            return PluginError(f"{self.name} did not answer {method} in time")
        if crash := self.process.crash(f"during {method}"):
            return crash
        if error.code() is grpc.StatusCode.UNAVAILABLE and self._relay.failure:
            return PluginError(f"cannot connect to {self.name}: {self._relay.failure}")
        return PluginError(f"{method} failed in {self.name}: {error.details()}")


def _environment(identity: Identity, folder: str) -> dict[str, str]:
    return {
        _handshake.COOKIE_VARIABLE: _handshake.COOKIE,
        _handshake.VERSIONS_VARIABLE: _handshake.PROTOCOL_VERSION,
        _handshake.CERTIFICATE_VARIABLE: identity.certificate,
        _handshake.MIN_PORT_VARIABLE: str(_handshake.DEFAULT_PORTS[0]),
        _handshake.MAX_PORT_VARIABLE: str(_handshake.DEFAULT_PORTS[-1]),
        _handshake.SOCKET_FOLDER_VARIABLE: folder,
    }


def _empty() -> Message:
    return SERVICES["GRPCController"]["Shutdown"].request()
