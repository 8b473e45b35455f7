"""The environment that a plugin is started with, and the one line that it answers with."""

from __future__ import annotations

import base64
import ipaddress
from dataclasses import dataclass

from pulumi_like.terraform._model.errors import ProtocolError

COOKIE_VARIABLE = "TF_PLUGIN_MAGIC_COOKIE"
COOKIE = "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2"
VERSIONS_VARIABLE = "PLUGIN_PROTOCOL_VERSIONS"
CERTIFICATE_VARIABLE = "PLUGIN_CLIENT_CERT"
MIN_PORT_VARIABLE = "PLUGIN_MIN_PORT"
MAX_PORT_VARIABLE = "PLUGIN_MAX_PORT"
SOCKET_FOLDER_VARIABLE = "PLUGIN_UNIX_SOCKET_DIR"

CORE_VERSION = "1"
PROTOCOL_VERSION = "5"
DEFAULT_PORTS = range(10000, 25001)


@dataclass(frozen=True, slots=True)
class Address:
    """Where a server listens: a path for the network `unix`, `host:port` for `tcp`."""

    network: str
    location: str

    @property
    def host_and_port(self) -> tuple[str, int]:
        host, _, port = self.location.rpartition(":")
        return host.strip("[]"), int(port)


@dataclass(frozen=True, slots=True)
class Handshake:
    """A plugin's address, and its DER certificate, which is empty without TLS."""

    address: Address
    certificate: bytes = b""

    def line(self) -> str:
        certificate = base64.b64encode(self.certificate).decode().rstrip("=")
        where = f"{self.address.network}|{self.address.location}"
        return f"{CORE_VERSION}|{PROTOCOL_VERSION}|{where}|grpc|{certificate}\n"


def socket_in(line: str) -> str | None:
    """The path of the Unix socket in a handshake of any version."""
    match line.strip().split("|"):
        case [_, _, "unix", path, *_]:
            return path
    return None


def parse(line: str, plugin: str) -> Handshake:
    """The handshake in the first line that `plugin` printed. Raises `ProtocolError`."""
    fields = line.strip().split("|")
    if len(fields) < 4 or fields[0] != CORE_VERSION:
        raise ProtocolError(
            f"{plugin} is not a Terraform plugin: instead of a handshake it printed "
            f"{line.strip()[:200]!r}"
        )
    version, address = fields[1], Address(fields[2], fields[3])
    # The oldest plugins name no transport, and mean net/rpc.
    transport = fields[4] if len(fields) > 4 else "netrpc"
    if transport != "grpc":
        spoken = "net/rpc, as plugins for Terraform 0.11 do" if transport == "netrpc" else None
        raise ProtocolError(f"{plugin} speaks {spoken or repr(transport)}; only gRPC is supported")
    if version != PROTOCOL_VERSION:
        raise ProtocolError(
            f"{plugin} speaks plugin protocol {version!r}; only {PROTOCOL_VERSION} is supported"
        )
    if not _is_local(address):
        raise ProtocolError(
            f"{plugin} listens at {address.location!r}, which is neither a Unix socket nor loopback"
        )
    encoded = fields[5] if len(fields) > 5 else ""
    try:
        certificate = base64.b64decode(encoded + "=" * (-len(encoded) % 4), validate=True)
    except ValueError:
        raise ProtocolError(f"the certificate in the handshake of {plugin} is not base64") from None
    return Handshake(address, certificate)


def _is_local(address: Address) -> bool:
    if address.network != "tcp":
        return address.network == "unix" and bool(address.location)
    try:
        host, port = address.host_and_port
        return 0 < port < 2**16 and (host == "localhost" or ipaddress.ip_address(host).is_loopback)
    except ValueError:
        return False
