"""The client against real plugins: Terraform 0.12's provisioners and the `local` provider."""

import os
import signal
import sys

import pytest

from pulumi_like import terraform
from tests.support.needs import require_tool
from tests.support.processes import Process
from tests.terraform.helpers import is_running, local_exec, sockets_in, wait_until

pytestmark = pytest.mark.usefixtures("temporary")


def test_local_exec_validates_streams_and_fails(tmp_path):
    lines = []

    def answer(line):
        lines.append(line)
        if line == "waiting 1":  # the command goes on only if this line arrives while it runs
            (tmp_path / "go").touch()

    command = r"echo waiting $N; until [ -e go ]; do sleep 0.01; done; printf 'a\377\n'"
    config = {"command": command, "environment": {"N": 1}}
    with terraform.launch(local_exec(), cwd=tmp_path) as plugin:
        provisioner = plugin.provisioner
        assert provisioner.schema.attributes["command"].required
        provisioner.validate({"command": terraform.UNKNOWN})
        provisioner.provision(config, {"host": "example.test"}, on_output=answer)
        with pytest.raises(terraform.DiagnosticError, match="exit status 3"):
            provisioner.provision({"command": "exit 3"})
    assert lines[1] == "waiting 1"
    assert len(lines) == 3
    assert not is_running(plugin.pid)


def test_stop_ends_local_exec_and_close_kills_what_its_command_started():
    children = []

    def stop_once_started(line):
        if line.isdigit():
            children.append(int(line))
            plugin.provisioner.stop()

    config = {"command": "sleep 120 & echo $!; wait"}
    with terraform.launch(local_exec()) as plugin:
        with pytest.raises(terraform.DiagnosticError, match="stopped"):
            plugin.provisioner.provision(config, on_output=stop_once_started)
        assert is_running(children[0])
    wait_until(lambda: not is_running(children[0]), "the command's child to die")


def test_a_plugin_s_own_validation_is_heard():
    with (
        terraform.launch([*local_exec()[:-1], "remote-exec"]) as plugin,
        pytest.raises(terraform.DiagnosticError, match="conflicts with"),
    ):
        plugin.provisioner.validate({"inline": ["true"], "script": "x.sh"})


def test_a_real_net_rpc_plugin_is_refused_and_cleaned_up():
    with pytest.raises(terraform.ProtocolError, match="speaks net/rpc"):
        terraform.launch(["env", "PLUGIN_PROTOCOL_VERSIONS=4", *local_exec()])


def test_nothing_outlives_a_client_that_is_killed(temporary):
    program = (
        "import sys\nfrom pulumi_like import terraform\n"
        "terraform.launch(sys.argv[1:]).provisioner.provision({'command': 'sleep 120'})"
    )
    with Process([sys.executable, "-u", "-c", program, *local_exec()]) as client:
        wait_until(lambda: "Executing" in client.output_so_far()[0], "the command to start")
        assert sockets_in(temporary)
        os.kill(client.pid, signal.SIGKILL)
        wait_until(lambda: not client.descendants(), "the plugin to die")
        wait_until(lambda: not sockets_in(temporary), "its socket to be removed")


def test_files_are_read_through_terraform_provider_local(tmp_path):
    (tmp_path / "text").write_text("héllo\n", encoding="utf-8")
    (tmp_path / "binary").write_bytes(b"\xff\xfe")
    with terraform.launch(require_tool("terraform-provider-local"), cwd=tmp_path) as plugin:
        read = plugin.provider.read_data_source
        assert plugin.provider.schema.resources["local_file"].attributes["filename"].required
        plugin.provider.configure({})
        assert read("local_file", {"filename": "text"})["content"] == "héllo\n"
        binary = read("local_file", {"filename": "binary"})["content"]
        assert binary.encode(errors="surrogateescape") == b"\xff\xfe"
        with pytest.raises(terraform.DiagnosticError, match="no such file"):
            read("local_file", {"filename": "absent"})
        with pytest.raises(terraform.PluginError, match="did you mean 'local_file'"):
            read("local_fiel")
    assert not is_running(plugin.pid)
