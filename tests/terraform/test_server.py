"""A served plugin's process, seen as its launcher sees it: handshake, TLS, signals and exit."""

import contextlib
import os
import signal
import socket
import ssl
import stat
import subprocess
import sys

import grpc
import pytest

from pulumi_like.terraform._transport import handshake as _handshake
from pulumi_like.terraform._transport.tls import Identity
from tests.support.processes import Process, run
from tests.terraform.helpers import named, wait_until

COOKIE = {_handshake.COOKIE_VARIABLE: _handshake.COOKIE}
HTTP2_GREETING = b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n" + b"\0\0\0\x04\0\0\0\0\0"


@pytest.fixture
def command(tmp_path, temporary):
    return named(tmp_path, "announce")


@contextlib.contextmanager
def started(command, **env):
    env = {**os.environ, **COOKIE, **env}
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as plugin:
        try:
            yield plugin, plugin.stdout.readline()
        finally:
            plugin.terminate()


def answers(address, context):
    """Whether the server at a plugin's address speaks HTTP/2 to this caller."""
    unix = address.network == "unix"
    with socket.socket(socket.AF_UNIX if unix else socket.AF_INET) as raw:
        raw.settimeout(30)
        raw.connect(address.location if unix else address.host_and_port)
        try:
            with context.wrap_socket(raw, server_hostname="localhost") if context else raw as peer:
                peer.sendall(HTTP2_GREETING)
                return peer.recv(9)[3:4] == b"\x04"
        except (ssl.SSLError, ConnectionError):
            return False


def test_run_by_hand_it_says_what_it_is_without_loading_grpc(command):
    finished = run([sys.executable, "-X", "importtime", command[1]], check=False)
    assert (finished.returncode, finished.stdout) == (1, "")
    assert "is a plugin for OpenTofu" in finished.stderr
    loaded = {line.split("|")[-1].strip() for line in finished.stderr.splitlines()}
    assert "pulumi_like.terraform._model.errors" in loaded
    assert not loaded & {"grpc", "cryptography", "rich", "yaml"}


@pytest.mark.parametrize(
    ("env", "message"),
    [
        ({"PLUGIN_PROTOCOL_VERSIONS": "4"}, "speaks protocol 5, but its launcher offers only '4'"),
        ({"PLUGIN_CLIENT_CERT": "nonsense"}, "is not a PEM certificate"),
        ({"USE_TCP": "1", "PLUGIN_MIN_PORT": "low"}, "must be a port number"),
    ],
)
def test_a_launch_that_cannot_work_fails_before_the_handshake(command, env, message):
    finished = run(command, env={**os.environ, **COOKIE, **env}, check=False)
    assert (finished.returncode, finished.stdout) == (1, "")
    assert message in finished.stderr


@pytest.mark.not_on_windows("it needs Unix sockets")
def test_it_prints_one_line_ignores_sigint_and_exits_on_shutdown(command):
    with started(command, PLUGIN_PROTOCOL_VERSIONS="6,5") as (plugin, line):
        core, version, network, path, transport, certificate = line.rstrip("\n").split("|")
        assert (core, version, network, transport, certificate) == ("1", "5", "unix", "grpc", "")
        assert stat.S_IMODE(os.stat(os.path.dirname(path)).st_mode) == 0o700
        plugin.send_signal(signal.SIGINT)
        with grpc.insecure_channel(f"unix:{path}") as channel:
            assert b"message" in channel.unary_unary("/tfplugin5.Provisioner/GetSchema")(b"")
            channel.unary_unary("/plugin.GRPCController/Shutdown")(b"")
        assert plugin.wait(30) == 0
        assert plugin.stdout.read() == ""


@pytest.mark.parametrize("env", [{}, {"USE_TCP": "1"}], ids=["unix", "tcp"])
def test_only_the_launcher_s_certificate_is_admitted(command, tmp_path, env):
    launcher = Identity.generate()
    with started(command, PLUGIN_CLIENT_CERT=launcher.certificate, **env) as (_, line):
        assert "=" not in line
        handshake = _handshake.parse(line, "the plugin")
        address, certificate = handshake.address, handshake.certificate
        stranger = Identity.generate().context(certificate, tmp_path, server=False)
        anonymous = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        anonymous.load_verify_locations(cadata=certificate)
        assert not answers(address, stranger)
        assert not answers(address, anonymous)
        assert not answers(address, None)
        assert answers(address, launcher.context(certificate, tmp_path, server=False))


def test_on_request_it_listens_on_loopback_within_the_port_range(command):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        first = taken.getsockname()[1]
        ports = {"PLUGIN_MIN_PORT": str(first), "PLUGIN_MAX_PORT": str(min(first + 50, 65535))}
        with started(command, USE_TCP="1", **ports) as (_, line):
            host, port = _handshake.parse(line, "the plugin").address.host_and_port
    assert host == "127.0.0.1"
    assert first < port <= first + 50


@pytest.mark.not_on_windows("it needs Unix sockets")
def test_a_temporary_folder_too_deep_for_a_socket_is_avoided(command, tmp_path):
    deep = tmp_path / ("d" * 120)
    deep.mkdir()
    with started(command, TMPDIR=str(deep)) as (_, line):
        assert answers(_handshake.parse(line, "the plugin").address, None)


def test_it_exits_when_its_parent_is_killed(command):
    shell = ["sh", "-c", '"$@" & wait', "sh", *command]
    with Process(shell, env={**os.environ, **COOKIE}) as parent:
        wait_until(lambda: parent.output_so_far()[0], "the handshake")
        assert parent.descendants()
        os.kill(parent.pid, signal.SIGKILL)
        wait_until(lambda: not parent.descendants(), "the plugin to exit")
