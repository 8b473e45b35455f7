"""The client, against plugins written in Python and programs that are no good as plugins."""

import concurrent.futures
import sys

import pytest

from pulumi_like import terraform
from pulumi_like.terraform._transport import relay
from tests.terraform.helpers import PLUGINS, is_running, named, short_folder, wait_until


@pytest.fixture(scope="module")
def chore(tmp_path_factory):
    with terraform.launch(named(tmp_path_factory.mktemp("plugin"), "chore")) as plugin:
        yield plugin


def test_the_schema_is_fetched_once(chore):
    assert chore.provisioner.schema is chore.provisioner.schema
    assert chore.provisioner.schema.attributes["token"].sensitive


def test_diagnostics_become_errors_and_warnings(chore):
    with pytest.raises(terraform.DiagnosticError) as caught:
        chore.provisioner.validate({"task": ""})
    assert str(caught.value) == "task: is empty"
    assert [each.path for each in caught.value.diagnostics] == [("task",)]
    with pytest.warns(terraform.DiagnosticWarning, match="going away"):
        chore.provisioner.validate({"task": "dated"})


def test_output_and_the_connection_travel_and_a_warning_does_not_cut_the_run_short(chore):
    lines = []
    with pytest.warns(terraform.DiagnosticWarning, match="far away"):
        connection = {"host": "example.test", "port": 2222, "user": None}
        chore.provisioner.provision({"task": "connect"}, connection, on_output=lines.append)
    assert lines == ["doing connect", "to example.test:2222"]


def test_an_unknown_value_can_be_validated_but_not_provisioned(chore):
    chore.provisioner.validate({"task": terraform.UNKNOWN})
    with pytest.raises(terraform.DiagnosticError, match="task: is not known yet"):
        chore.provisioner.provision({"task": terraform.UNKNOWN})


def test_a_message_may_exceed_grpc_s_default_limit(chore):
    lines, task = [], "x" * 5_000_000
    chore.provisioner.provision({"task": task}, on_output=lines.append)
    assert lines == [f"doing {task}"]


def test_calls_run_at_the_same_time(chore, tmp_path):
    def meet(index):
        config = {"task": "meet", "folder": str(tmp_path)}
        chore.provisioner.provision(config, {"host": index, "port": 40}, on_output=str)

    with concurrent.futures.ThreadPoolExecutor(40) as pool:
        list(pool.map(meet, range(40)))
    assert len(list(tmp_path.iterdir())) == 40


def test_a_service_that_the_plugin_lacks_is_named(chore):
    with pytest.raises(terraform.PluginError, match="does not serve a provider"):
        chore.provider.configure()


def test_ctrl_c_reaches_stop_which_is_final(tmp_path, temporary):
    def interrupt(_):
        raise KeyboardInterrupt

    config = {"task": "wait", "folder": str(tmp_path)}
    with terraform.launch(named(tmp_path, "chore")) as plugin:
        with pytest.raises(KeyboardInterrupt):
            plugin.provisioner.provision(config, on_output=interrupt)
        assert (tmp_path / "stopped").exists()
        with pytest.raises(terraform.PluginError, match="launch it again"):
            plugin.provisioner.provision(config)


def test_a_provisioner_that_ignores_stop_is_given_up(tmp_path, temporary):
    with terraform.launch(named(tmp_path, "chore")) as plugin:
        provisioner = plugin.provisioner
        with pytest.raises(terraform.DiagnosticError, match="stopped before it had finished"):
            provisioner.provision({"task": "hang"}, on_output=lambda _: provisioner.stop())
    assert not is_running(plugin.pid)


def test_a_crash_is_reported_with_the_plugin_s_last_words(tmp_path, temporary):
    crash = r"(?s)exited with status 7 during ProvisionResource.*out of cheese"
    with (
        terraform.launch(named(tmp_path, "chore")) as plugin,
        pytest.raises(terraform.PluginCrashedError, match=crash),
    ):
        plugin.provisioner.provision({"task": "crash"})
    with pytest.raises(terraform.PluginError, match="has been closed"):
        plugin.provisioner.validate({"task": "any"})


def test_one_connection_dispenses_a_provisioner_and_a_provider(tmp_path, temporary):
    launcher = terraform.install(PLUGINS / "notes.py", project=tmp_path)[0].path
    (tmp_path / "note-1").touch()
    lines = []
    with terraform.launch(launcher) as plugin:
        plugin.provisioner.provision({"text": "hi"}, on_output=lines.append)
        with pytest.raises(terraform.DiagnosticError, match="folder: is required"):
            plugin.provider.read_data_source("notes_count_notes")
        plugin.provider.configure({"folder": str(tmp_path)})
        counted = plugin.provider.read_data_source("notes_count_notes", {"prefix": "note"})
        assert list(plugin.provider.schema.resources) == ["notes_copy", "notes_sticky_note"]
    assert (lines, counted) == (["HI"], {"prefix": "note", "result": 1})


def test_both_sides_work_where_there_are_no_unix_sockets(monkeypatch):
    plugin = (
        "from pulumi_like import terraform\n"
        "from pulumi_like.terraform._transport import relay\n"
        "relay.HAS_UNIX_SOCKETS = False\n"
        "def sockets(folder: str):\n"
        "    import pathlib\n"
        "    return str([p for p in pathlib.Path(folder).rglob('*') if p.is_socket()])\n"
        "terraform.serve(provisioner=sockets)\n"
    )
    monkeypatch.setattr(relay, "HAS_UNIX_SOCKETS", False)
    lines = []
    with short_folder() as folder:
        monkeypatch.setattr("tempfile.tempdir", folder)
        with terraform.launch([sys.executable, "-c", plugin]) as running:
            running.provisioner.provision({"folder": folder}, on_output=lines.append)
    assert lines == ["[]"]


@pytest.mark.parametrize(
    ("script", "error", "message"),
    [
        ("echo oops >&2; exit 3", terraform.PluginCrashedError, "status 3 before its.*\n  oops"),
        ("kill -9 $$", terraform.PluginCrashedError, "killed by signal 9"),
        ("echo Usage: x", terraform.ProtocolError, "not a Terraform plugin.*'Usage: x'"),
        ('echo "1|4|unix|$TMPDIR/s|netrpc"', terraform.ProtocolError, "speaks net/rpc"),
        ('echo "1|4|unix|$TMPDIR/s"', terraform.ProtocolError, "speaks net/rpc"),
        ('echo "1|6|unix|$TMPDIR/s|grpc|"', terraform.ProtocolError, "protocol '6'; only 5"),
        ("echo '1|5|tcp|nonsense|grpc|'", terraform.ProtocolError, "nor loopback"),
        ('echo "1|5|unix|$TMPDIR/s|grpc|AAAA"', terraform.ProtocolError, "bad certificate"),
    ],
)
@pytest.mark.not_on_windows("it needs sh")
def test_a_program_that_is_no_usable_plugin_gets_the_reason(temporary, script, error, message):
    with pytest.raises(error, match=message):
        terraform.launch(["sh", "-c", script])


@pytest.mark.not_on_windows("it needs sh")
def test_a_plugin_that_hangs_at_the_handshake_is_killed_with_its_children(tmp_path, temporary):
    with pytest.raises(terraform.HandshakeTimeoutError, match="no handshake within 1 second"):
        terraform.launch(["sh", "-c", "sleep 120 & echo $! > pid; wait"], cwd=tmp_path, timeout=1)
    wait_until(lambda: not is_running(int((tmp_path / "pid").read_text())), "the child to die")


@pytest.mark.not_on_windows("it needs sh")
def test_a_plugin_that_cannot_be_started_gets_the_reason(tmp_path, temporary):
    plugin = tmp_path / "plugin"
    with pytest.raises(terraform.PluginNotFoundError, match="plugin was not found"):
        terraform.launch(plugin)
    plugin.write_text(f"#!{tmp_path}/python\n")
    with pytest.raises(terraform.PluginNotFoundError, match="cannot be run: Permission denied"):
        terraform.launch(plugin)
    plugin.chmod(0o755)
    with pytest.raises(terraform.PluginNotFoundError, match="interpreter that was not found"):
        terraform.launch(plugin)
