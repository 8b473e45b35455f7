"""The code in docs/terraform.md, run as the page says."""

import os
import shlex
import sys

import pytest

from pulumi_like import terraform
from tests.support.docs import block
from tests.support.needs import require_tool
from tests.support.processes import run, script
from tests.terraform.helpers import OFFLINE, OLD_TERRAFORM

PAGE = "docs/terraform.md"


@pytest.fixture
def path(tmp_path):
    """A search path on which `terraform` is version 0.12."""
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/terraform").symlink_to(require_tool(OLD_TERRAFORM))
    return os.pathsep.join(
        [str(tmp_path / "bin"), os.path.dirname(sys.executable), os.environ["PATH"]]
    )


def install_as_shown(tofu, source):
    tofu.write(source, "plugin.py")
    _prompt, command, *arguments = shlex.split(block(PAGE, "$ pulumi-like terraform install"))
    return run([script(command), *arguments], cwd=tofu.path, env=tofu.env).stdout


@pytest.mark.engine
def test_tofu_applies_and_destroys_with_the_provisioner(tofu):
    assert str(tofu.home) in install_as_shown(tofu, block(PAGE, "def announce"))
    tofu.write(block(PAGE, '"terraform_data" "greeting"'))
    assert tofu.run("apply").stdout.count("(announce): hello, world") == 2
    assert "(announce): goodbye" in tofu.run("destroy").stdout


@pytest.mark.engine
def test_tofu_applies_and_destroys_with_the_provider(tofu):
    assert '"localhost/python/disk"' in install_as_shown(tofu, block(PAGE, "class TextFile"))
    tofu.write(block(PAGE, '"disk_text_file" "note"'))
    tofu.run("init")
    assert "words = 3" in tofu.run("apply").stdout
    tofu.run("destroy")
    assert not (tofu.path / "note.txt").exists()


def test_the_class_validates_and_provisions(tmp_path, temporary):
    (tmp_path / "plugin.py").write_text(block(PAGE, "class WaitForFile"))
    lines = []
    with terraform.launch("plugin.py", cwd=tmp_path) as plugin:
        with pytest.raises(terraform.DiagnosticError, match="attempts: must be at least 1"):
            plugin.provisioner.validate({"path": "x", "attempts": 0})
        plugin.provisioner.provision({"path": "plugin.py"}, on_output=lines.append)
    assert lines == ["found plugin.py"]


def test_pulumi_runs_local_exec_and_the_same_provisioner_as_hooks(project, path):
    project.env.update(OFFLINE, PATH=path)
    project.write("plugin.py", block(PAGE, "def announce"))
    project.program(block(PAGE, "LOCAL_EXEC ="))
    logged = [each.message.strip() for each in project.up().diagnostics]
    assert logged == ["(hello) stored swordfish"] * 2
    project.destroy("--run-program")
    assert (project.path / "gone.txt").read_text() == "swordfish\n"


@pytest.mark.needs(tools=["terraform-provider-local"])
def test_the_client_writes_and_reads_a_file(tmp_path, temporary, path, monkeypatch):
    monkeypatch.setenv("PATH", path)
    finished = run([sys.executable, "-c", block(PAGE, "with terraform.launch(")], cwd=tmp_path)
    assert "read: hello" in finished.stdout
    assert finished.stderr == ""
