"""OpenTofu and Terraform kept offline in a folder of their own, and other shared pieces."""

import json
import os
import shutil
import signal
import stat
import sys
import tempfile
import textwrap
import time
from pathlib import Path

import psutil

from tests.support.needs import require_tool
from tests.support.processes import Process

PLUGINS = Path(__file__).parent / "plugins"
OLD_TERRAFORM = "terraform-0.12"
OFFLINE = {"CHECKPOINT_DISABLE": "1"}


def local_exec():
    return [str(require_tool(OLD_TERRAFORM)), "internal-plugin", "provisioner", "local-exec"]


def named(folder, provisioner):
    """The command for one provisioner of plugins/provisioners.py, which its name selects."""
    copy = folder / f"terraform-provisioner-{provisioner}"
    if not copy.exists():
        shutil.copy(PLUGINS / "provisioners.py", copy)
    return [sys.executable, str(copy)]


def wait_until(condition, what, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)


def interrupt_once_it_makes(file, process):
    """Press Ctrl-C. A command that ends before it makes the file fails the test with its output."""
    wait_until(lambda: file.exists() or not process.running, file.name, 120)
    assert process.running, process.wait().output
    os.killpg(process.pid, signal.SIGINT)


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def short_folder():
    """A temporary folder whose path, unlike `tmp_path`, leaves room for sockets."""
    return tempfile.TemporaryDirectory(prefix="tf", dir="/tmp" if os.name == "posix" else None)


def sockets_in(folder):
    """The sockets under a folder, and the folders that plugins make for them."""
    return [
        path
        for path in Path(folder).rglob("*")
        if path.name.startswith("plugin") or stat.S_ISSOCK(path.lstat().st_mode)
    ]


class Workspace:
    """A configuration, with a private home and temporary folder. Every run must clean up."""

    def __init__(self, root, temporary, tool="tofu"):
        self.tool = require_tool(tool)
        self.path, self.home, self.temporary = root / "config", root / "home", temporary
        self.path.mkdir()
        self.home.mkdir()
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(("TF_", "XDG_"))}
        self.env = {**inherited, **OFFLINE, "HOME": str(self.home), "TMPDIR": temporary}

    def write(self, text, name="main.tf"):
        (self.path / name).write_text(textwrap.dedent(text))

    def use_mirror(self, folder):
        """Allow no other source of providers."""
        rules = f'provider_installation {{\n filesystem_mirror {{ path = "{folder}" }}\n}}\n'
        (self.home / "mirror.tfrc").write_text(rules)
        self.env["TF_CLI_CONFIG_FILE"] = str(self.home / "mirror.tfrc")

    def start(self, command, *arguments):
        approve = ["-auto-approve"] if command in ("apply", "destroy") else []
        argv = [self.tool, command, "-no-color", *approve, *arguments]
        return Process(argv, cwd=self.path, env=self.env)

    def finish(self, process):
        with process:
            finished = process.wait()
            wait_until(lambda: not process.descendants(), "the plugins to exit", 10)
        assert sockets_in(self.temporary) == []
        return finished

    def run(self, command, *arguments, check=True):
        finished = self.finish(self.start(command, *arguments))
        if check:
            finished.check()
        return finished

    def state(self):
        """The stored instance of each resource, by name."""
        resources = json.loads((self.path / "terraform.tfstate").read_text())["resources"]
        return {each["name"]: each["instances"][0] for each in resources if each["instances"]}
