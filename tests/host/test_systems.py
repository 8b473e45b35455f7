"""A stack's whole life on the real CLI, on any system. CI also runs this under Wine.

The folders have spaces and accents, the files end their lines with CRLF, and no stream is UTF-8.
"""

import asyncio
import ctypes
import importlib
import json
import os
import shutil
import signal
import sys
import time
import venv
from contextlib import nullcontext
from itertools import takewhile
from pathlib import Path

import psutil
import pytest

import pulumi_like
from pulumi_like import terraform, testing
from pulumi_like._host import plugins
from pulumi_like._host.environments.environment import Environment, Layout, locate, python_in
from pulumi_like._host.errors import HostError
from pulumi_like._host.options import RuntimeOptions
from pulumi_like.dynamic import _modules
from tests.support import ROOT
from tests.support.processes import Process, run, script

PROGRAM = """
    import asyncio, os, pathlib, re, subprocess, sys, time
    import pulumi, pulumi_like
    from pulumi import dynamic

    class Files(dynamic.ResourceProvider):
        def create(self, inputs):
            print("crée ✓")
            pathlib.Path(inputs["path"]).write_text(inputs["team"], encoding="utf-8")
            return dynamic.CreateResult(inputs["path"], inputs)

        def delete(self, id_, inputs):
            os.remove(id_)

    @pulumi_like.transform("pulumi-python:dynamic*")
    def add_team(r):
        r.props["team"] = "équipe ✓"

    def announce():
        subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
        pathlib.Path("draft").write_text(str(os.getpid()))
        os.replace("draft", "pid")

    async def from_a_child():
        child = await asyncio.create_subprocess_exec(sys.executable, "-V", stdout=subprocess.PIPE)
        return (await child.communicate())[0].decode().split()[0]

    password = pulumi.Config().require_secret("password")
    password.apply(lambda text: subprocess.run([sys.executable, "-c", f"print('is {text}')"]))
    print("déclare ✓")
    file = dynamic.Resource(Files(), "file", {"path": "été.txt"})
    file.id.apply(lambda _: exec(os.environ.get("FAULT", "")))
    file.id.apply(lambda _: pulumi.CustomResource("echo:index:Thing", "late", {"size": 1}))
    pulumi.CustomResource("notes:index:Note", "note", {"text": "✓"})
    pulumi.export("child", from_a_child())
"""
PACK = """
    from pulumi_like import check, policy

    def rules():
        @check("echo:index:Thing", id="size")
        def big_enough(r):
            if r.props["size"] < 2:
                r.reject("trop petit ✓")

    policy.serve("tailles", rules)
"""
PROVIDER = """
    from pulumi_like import provider

    class Note(provider.Resource):
        text: str

        def create(self) -> str:
            print("note ✓")
            return "note-id"

        def delete(self) -> None: ...

    provider.serve(provider.Provider("notes", version="1.0.0", resources=[Note]))
"""
INLINE = """
    import pulumi_like
    from pulumi_like import automation

    stack = automation.create_stack("dev", "inline", lambda: pulumi_like.export("word", "été"))
    assert stack.up().outputs["word"].value == "été"
"""
PLUGIN = """
from pulumi_like import terraform

def greet(word: str):
    yield word

print("this is no handshake", flush=True)
terraform.serve(provisioner=greet)
"""
LAUNCHER = """
import os, sys
from pulumi_like import terraform

terraform.launch(sys.argv[1]).provisioner.provision({"word": "bonjour"}, on_output=print)
sys.stdout.flush()
os._exit(0)
"""
#: A new process group ignores Ctrl-C. Under Wine 8, it wrongly ignores Ctrl-Break too.
FOR_WINE = "import ctypes; ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)"
NOT_UTF_8 = {"PYTHONIOENCODING": "cp1252"}


@pytest.fixture(scope="module")
def deployed(new_project):
    project = new_project(folder="mes projets é")
    project.env |= NOT_UTF_8
    if sys.platform == "win32":
        project.env["PYTHONPATH"] = str(project.write("wine/sitecustomize.py", FOR_WINE).parent)
    project.program(PROGRAM)
    project.write("pack/__main__.py", PACK)
    project.write("pack/PulumiPolicy.yaml", "runtime: pylike\n")
    project.write("notes/__main__.py", PROVIDER)
    project.write("notes/PulumiPlugin.yaml", "runtime: pylike\n")
    project.settings(plugins={"providers": [{"name": "notes", "path": "./notes"}]})
    for file in filter(os.path.isfile, project.path.rglob("*")):
        file.write_bytes(file.read_bytes().replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))
    project.config(secrets={"password": "hunter2-hunter2"})
    assert ("create", "file") in project.preview().changed
    project.first_update = project.up()
    return project


def assert_nothing_lost(project, result):
    assert not result.ok
    assert project.state().names == ["file", "late", "note"]
    assert project.leftovers(grace=20) == []


def test_an_update_with_a_transform_a_dynamic_resource_a_provider_and_children(deployed):
    output = deployed.first_update.output
    assert (deployed.path / "été.txt").read_text(encoding="utf-8") == "équipe ✓"
    assert "déclare ✓" in output and "crée ✓" in output and '"Python"' in output
    assert deployed.state()["note"]["outputs"] == {"text": "✓"}
    assert "is [secret]" in output and "hunter2" not in output + deployed.state().text
    assert deployed.leftovers(grace=20) == []


@pytest.mark.needs(packages=["pulumi"])
def test_an_inline_program(project):
    # The official wrapper reads the CLI's output in the locale's encoding.
    env = project.env | {"PYTHONUTF8": "1"}
    run([sys.executable, project.write("drive.py", INLINE)], cwd=project.path, env=env)


def test_a_pack_stops_a_preview(deployed):
    result = deployed.preview("--policy-pack=pack", check=False)
    assert [(each.policy, each.name) for each in result.violations] == [("size", "late")]
    assert not result.ok and "trop petit ✓" in result.violations[0].message


def test_the_commands_preview_and_diff(tmp_path):
    """The snapshot was written on Linux."""
    folder = shutil.copytree(ROOT / "tests/host/portable", tmp_path / "mes projets é")

    def command(*arguments):
        return run([script("pulumi-like"), *arguments], cwd=folder, env=os.environ | NOT_UTF_8)

    (resource,) = json.loads(command("preview", "--json").stdout)["resources"]
    assert resource["source"] == "parts/site.py:5"
    assert "site" in command("preview").stdout
    steps = ["diff", "snapshot.json", "--format=json"]
    assert json.loads(command(*steps).stdout)["steps"] == []
    (folder / "www/index.html").write_bytes(b"changed")
    assert [s["op"] for s in json.loads(command(*steps).stdout)["steps"]] == ["update"]


def test_an_activated_virtualenv_is_chosen_even_if_it_is_empty(tmp_path, monkeypatch):
    venv.create(tmp_path, symlinks=os.name != "nt")
    monkeypatch.setenv("PATH", str(python_in(tmp_path).parent), prepend=os.pathsep)
    monkeypatch.setenv("VIRTUAL_ENV", str(tmp_path))
    chosen = asyncio.run(locate(Layout(tmp_path, tmp_path, RuntimeOptions())))
    assert Path(chosen.python).is_relative_to(tmp_path)


def test_a_snapshot_never_overwrites_one_whose_name_differs_in_case(tmp_path):
    first, second = (testing.run(lambda n=n: pulumi_like.export("n", n)) for n in (1, 2))
    testing.assert_snapshot(first, tmp_path / "prod.json", update=True)
    ignores_case = (tmp_path / "Prod.json").exists()
    with pytest.raises(AssertionError, match="same file") if ignores_case else nullcontext():
        testing.assert_snapshot(second, tmp_path / "Prod.json", update=True)
    testing.assert_snapshot(first, tmp_path / "prod.json", update=False)


def test_a_terraform_plugin_is_installed_and_ends_with_its_launcher(tmp_path, monkeypatch):
    monkeypatch.setenv("APPDATA" if os.name == "nt" else "HOME", str(tmp_path))
    (tmp_path / "é plugin.py").write_text(PLUGIN, encoding="utf-8")
    (installed,) = terraform.install(tmp_path / "é plugin.py")
    assert installed.path.is_relative_to(tmp_path / f"{'.' * (os.name != 'nt')}terraform.d")
    written = installed.path.read_bytes()
    assert terraform.install(tmp_path / "é plugin.py") == [installed]
    assert installed.path.read_bytes() == written
    with Process([sys.executable, "-c", LAUNCHER, installed.path]) as launcher:
        assert launcher.wait().stdout.strip() == "bonjour", launcher.wait().output
        _, alive = psutil.wait_procs(launcher.descendants(), timeout=20)
        assert [each for each in alive if each.status() != psutil.STATUS_ZOMBIE] == []


def test_a_plugin_gets_the_variables_as_the_system_means_them():
    """`cmd` hands on each drive's working directory as a variable with no name."""
    given = ["=C:=C:\\work", "Path=tools" if os.name == "nt" else "PATH=tools", "A=b=c"]
    environment = Environment(os.path.join("venv", "python"), "3.11.0", (), virtualenv="venv")
    expected = {"PATH": f"venv{os.pathsep}tools", "A": "b=c"}
    assert environment.variables(plugins.variables_of(given)) == expected


def test_a_stub_in_the_place_of_python_gives_way_to_the_hosts(tmp_path, monkeypatch):
    stub = tmp_path / ("python.bat" if os.name == "nt" else "python3")
    stub.write_text("#!/bin/sh\n" * (os.name != "nt") + "exit 9009\n")
    stub.chmod(0o755)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path))
    chosen = {"PULUMI_PYTHON_CMD": stub, "VIRTUAL_ENV": tmp_path}
    for name in chosen:
        monkeypatch.delenv(name, raising=False)
    layout = Layout(tmp_path, tmp_path, RuntimeOptions())
    assert asyncio.run(locate(layout)).is_current
    for name, value in chosen.items():
        with monkeypatch.context() as only, pytest.raises(HostError, match="exited with status"):
            only.setenv(name, str(value))
            asyncio.run(locate(layout))


def test_a_dynamic_provider_takes_along_no_module_whose_name_differs_in_case(tmp_path, monkeypatch):
    (tmp_path / "crypto.py").write_text("import Crypto")
    monkeypatch.syspath_prepend(tmp_path)
    assert list(_modules.collect(["crypto"], [str(tmp_path)])) == ["crypto.py"]


def test_a_snapshot_has_the_same_path_with_either_slash():
    file = Path("www", "index.html").absolute()
    assets = [pulumi_like.FileAsset(each) for each in (file, file.as_posix())]
    stack = testing.run(lambda: pulumi_like.export("assets", assets))
    assert stack.snapshot()["outputs"]["assets"] == [{"FileAsset": "www/index.html"}] * 2


@pytest.mark.not_on_windows(reason="a link needs a privilege")
def test_a_module_that_was_imported_through_a_link_runs_afresh(tmp_path, monkeypatch):
    """On macOS, /tmp and /var are links."""
    for name, text in {
        "Pulumi.yaml": "name: shop\nruntime: pylike\nmain: src",
        "src/__main__.py": "import linked_part",
        "lib/linked_part.py": "",
    }.items():
        (tmp_path / "real" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "real" / name).write_text(text)
    (tmp_path / "link").symlink_to("real")
    monkeypatch.syspath_prepend(tmp_path / "link/lib")
    monkeypatch.setitem(sys.modules, "linked_part", importlib.import_module("linked_part"))
    (tmp_path / "real/lib/linked_part.py").write_text("import pulumi\npulumi.export('ran', True)")
    assert testing.run(tmp_path / "link").outputs == {"ran": True}


@pytest.mark.not_on_windows(reason="it has no such limit")
def test_more_children_can_run_at_once_than_256_open_files_allow():
    """As the hooks of a stack's provisioners do."""
    program = (
        "import resource; from pulumi_like._system import Tree\n"
        "resource.setrlimit(resource.RLIMIT_NOFILE, (256, 1024))\n"
        "print(len([Tree.spawn(['cat'], stdin=-1, stdout=-1, stderr=-1) for _ in range(70)]))"
    )
    assert run([sys.executable, "-c", program]).stdout.strip() == "70"


def test_a_manifest_that_powershell_wrote_gives_a_component_its_children(tmp_path):
    manifest = tmp_path / "chart.yaml"
    manifest.write_text("{apiVersion: v1, kind: Secret, metadata: {name: é}}", encoding="utf-16")

    def program():
        pulumi_like.ComponentResource("kubernetes:helm.sh/v4:Chart", "chart", remote=True)

    (child,) = testing.run(program, children={"chart": manifest}).one(name="chart").children
    assert child.inputs["metadata"]["name"] == "é"


def test_installing_reports_a_folder_that_the_output_cannot_spell(tmp_path):
    env = os.environ | NOT_UTF_8 | {"PULUMI_HOME": str(tmp_path / "дом")}
    assert "Use it with" in run([script("pulumi-like"), "install"], env=env).stdout


def test_an_early_exit_deletes_nothing(deployed):
    result = deployed.up(check=False, env={"FAULT": "announce(); os._exit(0)"})
    assert "exited with status 0 before it had finished" in result.output
    assert_nothing_lost(deployed, result)


def stuck(project, fault):
    """An update that has got as far as `fault`, its program, and the processes of its host."""
    file = project.path / "pid"
    file.unlink(missing_ok=True)
    update = project.start("up", "--yes", "--skip-preview", env={"FAULT": fault})
    while not file.exists():
        assert update.running, update.wait().output
        time.sleep(0.05)
    program = psutil.Process(int(file.read_text()))
    assert program in update.descendants(), "or else no leftover would be found"
    return update, program, list(takewhile(lambda p: p.pid != update.pid, program.parents()))


def interrupt(process):
    """Wine 8 cannot send Ctrl-Break, so this starts the thread by which Windows delivers it."""
    if sys.platform != "win32":
        return process.send_signal(signal.SIGINT)
    import _winapi

    handle = ctypes.c_void_p(_winapi.OpenProcess(_winapi.PROCESS_ALL_ACCESS, False, process.pid))
    routine, start = ctypes.windll.kernelbase.CtrlRoutine, ctypes.windll.kernel32.CreateRemoteThread
    assert start(handle, None, 0, routine, ctypes.c_void_p(signal.CTRL_BREAK_EVENT), 0, None)


def test_a_killed_host_deletes_nothing_and_leaves_nothing_running(deployed):
    update, _, host = stuck(deployed, "announce(); re.match('(a+)+b', 'a' * 99)")
    host[-1].kill()
    assert_nothing_lost(deployed, update.wait())


def test_an_interrupted_host_deletes_nothing(deployed):
    update, _, host = stuck(deployed, "announce(); time.sleep(600)")
    interrupt(host[0])
    assert_nothing_lost(deployed, update.wait())


def test_an_interrupted_program_deletes_nothing_even_if_it_goes_on(deployed):
    fault = "try: announce(); time.sleep(600)\nexcept KeyboardInterrupt: print('tidied')"
    update, program, _ = stuck(deployed, fault)
    interrupt(program)
    assert "tidied" in update.wait().output
    assert_nothing_lost(deployed, update.wait())


def test_a_killed_engine_leaves_nothing_running(deployed):
    update, _, _ = stuck(deployed, "announce(); time.sleep(600)")
    psutil.Process(update.pid).kill()
    assert_nothing_lost(deployed, update.wait())
    deployed.pulumi("cancel", "--yes")  # Removes the dead engine's lock.


def test_destroying(deployed):
    deployed.destroy()
    assert not (deployed.path / "été.txt").exists() and deployed.cloud.objects() == {}
