"""A scratch folder with the program, the three language hosts, and a backend for the real CLI."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
PROGRAM = HERE / "program"
RUNTIMES = {"official": "python", "ours": "pylike", "floor": "floor"}


def tool(name):
    path = shutil.which(name, path=f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    if path is None:
        sys.exit(f"{name} is not on PATH; run `. .ci/tools.sh` first")
    return path


class Workspace:
    def __init__(self, folder):
        self.folder = Path(folder)
        self.project = self.folder / "project"
        shutil.copytree(PROGRAM, self.project)
        self.env = {
            **{k: v for k, v in os.environ.items() if not k.startswith(("PULUMI_", "PYTHON"))},
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            "PULUMI_HOME": str(self.folder / "home"),
            "PULUMI_BACKEND_URL": self.folder.as_uri(),
            "PULUMI_CONFIG_PASSPHRASE": "passphrase",
            "PULUMI_SKIP_UPDATE_CHECK": "true",
            "PULUMI_IGNORE_AMBIENT_PLUGINS": "true",
            "PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION": "true",
        }
        self.run([tool("pulumi-like"), "install"])
        self.hosts = {
            "official": tool("pulumi-language-python"),
            "ours": next(self.folder.glob("home/plugins/*/pulumi-language-pylike")),
            "floor": self._install_floor(),
        }

    def run(self, argv, **env):
        """The standard output of a command that is run in the project."""
        done = subprocess.run(
            argv, cwd=self.project, env=self.env | env, capture_output=True, text=True
        )
        if done.returncode:
            sys.exit(f"{argv} failed:\n{done.stdout}{done.stderr}")
        return done.stdout

    def _install_floor(self):
        plugin = self.folder / "home/plugins/language-floor-v1.0.0"
        plugin.mkdir()
        protos = HERE.parent / "proto/pulumi"
        protoc = [
            sys.executable,
            "-m",
            "grpc_tools.protoc",
            f"-I{protos}",
            f"--python_out={plugin}",
        ]
        self.run([*protoc, *protos.glob("*.proto")])
        for source in (HERE / "floor_host.py", PROGRAM / "values.py"):
            shutil.copy(source, plugin)
        host = plugin / "pulumi-language-floor"
        command = shlex.join([sys.executable, str(plugin / "floor_host.py")])
        host.write_text(f"#!/bin/sh\nexec {command}\n")
        host.chmod(0o755)
        return host


def config(work, count, transforms):
    return {
        "bench:work": work,
        "bench:count": str(count),
        "bench:transforms": str(transforms).lower(),
    }
