"""A scratch folder with the program, the three language hosts, and a backend for the real CLI."""

import contextlib
import functools
import os
import resource
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

HERE = Path(__file__).parent
PROGRAM = HERE / "program"
RUNTIMES = {"official": "python", "ours": "pylike", "floor": "floor"}
_USES_THE_LIBRARY = "import pulumi_random, pulumi_like._host.service, pulumi_like._host.worker"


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
            "PYTHONPYCACHEPREFIX": str(self.folder / "caches/bytecode"),
            "XDG_CACHE_HOME": str(self.folder / "caches"),
            "PULUMI_HOME": str(self.folder / "home"),
            "PULUMI_BACKEND_URL": self.folder.as_uri(),
            "PULUMI_CONFIG_PASSPHRASE": "passphrase",
            "PULUMI_SKIP_UPDATE_CHECK": "true",
            "PULUMI_IGNORE_AMBIENT_PLUGINS": "true",
            "PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION": "true",
        }
        self.run([tool("pulumi-like"), "install"])
        self._install_floor()
        self._warm = set()

    def host(self, contender):
        name = f"pulumi-language-{RUNTIMES[contender]}"
        return next(self.folder.glob(f"home/plugins/*/{name}"), None) or tool(name)

    def use_runtime(self, runtime):
        """Make the program a project with this runtime, and a stack called dev."""
        (self.project / "Pulumi.yaml").write_text(f"name: bench\nruntime: {runtime}\n")
        if not (self.folder / ".pulumi").exists():
            self.run([tool("pulumi"), "stack", "init", "dev"])

    def warm_up(self, key, run=lambda: None):
        """Fill the caches with a run that does not count, unless that was done for this key."""
        if key not in self._warm:
            self._warm.add(key)
            run()

    @contextlib.contextmanager
    def just_installed(self, without=("site-packages",)):
        """Variables with which only the standard library has bytecode, as after `uv sync`.

        Or else everything has, but for the folders whose names match `without`.
        """
        library = Path(sysconfig.get_path("stdlib")).relative_to("/")
        library = library if "site-packages" in without else ""
        warm = self.folder / "caches"
        self.warm_up("library", lambda: self.run([sys.executable, "-c", _USES_THE_LIBRARY]))
        with tempfile.TemporaryDirectory(dir=self.folder) as folder:
            caches = Path(folder)
            packages = shutil.ignore_patterns(*without)
            shutil.copytree(
                warm / "bytecode" / library, caches / "bytecode" / library, ignore=packages
            )
            moved = {"PYTHONPYCACHEPREFIX": str(caches / "bytecode"), "XDG_CACHE_HOME": folder}
            yield self.env | moved
            shutil.copytree(caches, warm, dirs_exist_ok=True)

    def cpu_of(self, argv, needs, **env):
        """The CPU seconds of a command, once the caches are warm for each key in `needs`."""
        once = functools.cache(lambda: self.run(argv, **env))
        for key in needs:
            self.warm_up(key, once)
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        self.run(argv, **env)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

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


def config(work, count, transforms):
    return {
        "bench:work": work,
        "bench:count": str(count),
        "bench:transforms": str(transforms).lower(),
    }
