"""A project on the real Pulumi CLI: offline, with a file backend and a home of its own."""

import json
import os
import shutil
import sys
import textwrap
import time

import yaml

from tests.support.cloud import Cloud
from tests.support.needs import require_tool
from tests.support.processes import Process
from tests.support.results import Result, State

_OPERATIONS = {"preview", "up", "refresh", "destroy"}


def offline_environment():
    """An environment in which the CLI stays offline and programs run on this interpreter."""
    return {
        **{name: value for name, value in os.environ.items() if not name.startswith("PULUMI_")},
        "PATH": os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]]),
        "PULUMI_CONFIG_PASSPHRASE": "passphrase",
        "PULUMI_SKIP_UPDATE_CHECK": "true",
        "PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION": "true",
        "PULUMI_IGNORE_AMBIENT_PLUGINS": "true",
    }


class Command(Process):
    """A running `pulumi`, whose result has the engine's events."""

    def __init__(self, arguments, event_log, **where):
        self._event_log = event_log
        flags = ["--non-interactive", "--color=never"]
        if arguments[0] in _OPERATIONS:
            flags.append(f"--event-log={event_log}")
        super().__init__([require_tool("pulumi"), *flags, *arguments], **where)

    def _result(self, returncode, stdout, stderr):
        log = self._event_log.read_bytes() if self._event_log.exists() else b""
        # A killed CLI may leave half a line.
        events = [json.loads(line) for line in log.split(b"\n")[:-1]]
        return Result(self.argv, returncode, stdout, stderr, events)


class Project:
    """A project with one empty stack. Tests get one from `project` or `new_project`.

    Launching the CLI is what takes time, so files are written and read directly where they can be.
    """

    def __init__(self, workspace, name, stack, cloud=None):
        self.name, self.stack = name, stack
        self.path = workspace / "projects" / name
        self.home = workspace / "home"
        self.cloud = cloud or Cloud(workspace / "cloud")
        self.env = {
            **offline_environment(),
            "PULUMI_HOME": str(self.home),
            "PULUMI_BACKEND_URL": f"file://{(workspace / 'backend').as_posix()}",
            "PULUMI_STACK": stack,
            "PULUMI_DEBUG_COMMANDS": "true",  # Unlocks --event-log.
            "ECHO_CLOUD": str(self.cloud.path),
        }
        self._workspace = workspace
        self._commands = []
        self._siblings = []
        self.settings(name=name, runtime="pylike")

    def write(self, name, text):
        """Write a file of the project, dedented and without a leading blank line."""
        return _write(self.path / name, textwrap.dedent(text).removeprefix("\n"))

    def program(self, source):
        return self.write("__main__.py", source)

    def copy_from(self, folder):
        """Take over a folder's files. Its Pulumi.yaml, if it has one, names the project."""
        ignored = shutil.ignore_patterns("__pycache__", ".venv", "venv")
        shutil.copytree(folder, self.path, dirs_exist_ok=True, ignore=ignored)
        self.settings()

    def settings(self, **keys):
        """Set top-level keys of Pulumi.yaml."""
        settings = {**_read_yaml(self.path / "Pulumi.yaml"), **keys}
        if keys:
            _write(self.path / "Pulumi.yaml", yaml.safe_dump(settings))
        self.name = settings["name"]
        if not self._checkpoint.exists():
            empty = {"stack": f"organization/{self.name}/{self.stack}"}
            _write(self._checkpoint, json.dumps({"version": 3, "checkpoint": empty}))
            _write(self._checkpoint.parents[2] / "meta.yaml", "version: 1\n")

    def runtime(self, name, **options):
        """Choose `pylike`, or `python` for the official SDK."""
        self.settings(runtime={"name": name, "options": options} if options else name)

    def config(self, values=None, *, secrets=None):
        """Add to the stack's configuration. Only secrets need the CLI."""
        file = self.path / f"Pulumi.{self.stack}.yaml"
        stack = _read_yaml(file)
        for key, value in (values or {}).items():
            stack.setdefault("config", {})[key if ":" in key else f"{self.name}:{key}"] = value
        _write(file, yaml.safe_dump(stack))
        if secrets:
            self.pulumi("config", "set-all", *(f"--secret={k}={v}" for k, v in secrets.items()))

    def sibling(self, name, stack="dev"):
        """Another project with the same backend, home and cloud."""
        self._siblings.append(Project(self._workspace, name, stack, self.cloud))
        return self._siblings[-1]

    def add_echo_provider(self, package, version):
        """Have the echo provider serve a package."""
        self._add_provider(package, version, require_tool("echo-provider"))

    def add_bridge(self):
        """Install the plugin that runs Terraform providers."""
        self._add_provider("terraform-provider", "0.14.0", require_tool("terraform-bridge"))

    def _add_provider(self, package, version, executable):
        folder = self.home / "plugins" / f"resource-{package}-v{version}"
        folder.mkdir(parents=True)
        place = shutil.copy if sys.platform == "win32" else os.symlink
        place(executable, folder / f"pulumi-resource-{package}{executable.suffix}")

    def start(self, *arguments, env=None):
        """Launch the CLI without waiting for it."""
        log = self._workspace / f"events-{self.name}-{self.stack}-{len(self._commands)}.jsonl"
        command = Command(arguments, log, cwd=self.path, env={**self.env, **(env or {})})
        self._commands.append(command)
        return command

    def pulumi(self, *arguments, check=True, env=None, timeout=120):
        """Run the CLI. Unless `check` is off, a failure fails the test."""
        __tracebackhide__ = True
        result = self.start(*arguments, env=env).wait(timeout)
        if check:
            result.check()
        return result

    def preview(self, *flags, **how):
        return self.pulumi("preview", *flags, **how)

    def up(self, *flags, **how):
        return self.pulumi("up", "--yes", "--skip-preview", *flags, **how)

    def refresh(self, *flags, **how):
        return self.pulumi("refresh", "--yes", "--skip-preview", *flags, **how)

    def destroy(self, *flags, **how):
        return self.pulumi("destroy", "--yes", "--skip-preview", *flags, **how)

    def state(self):
        """The checkpoint as it is stored, with secrets encrypted."""
        return State(self._checkpoint.read_text(encoding="utf-8"))

    def export(self, *, show_secrets=True):
        """The state from `pulumi stack export`. Secrets that are shown become `Secret`s."""
        return State(self.pulumi("stack", "export", f"--show-secrets={show_secrets}").stdout)

    def leftovers(self, grace=5):
        """The processes that the CLI started and that are still alive after `grace` seconds."""
        deadline = time.monotonic() + grace
        while True:
            alive = [process for command in self._commands for process in command.descendants()]
            if not alive or time.monotonic() >= deadline:
                return alive
            time.sleep(0.05)

    def close(self):
        for sibling in self._siblings:
            sibling.close()
        for command in self._commands:
            command.kill()

    @property
    def _checkpoint(self):
        return self._workspace / "backend/.pulumi/stacks" / self.name / f"{self.stack}.json"


def _write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def _read_yaml(path):
    return (path.exists() and yaml.safe_load(path.read_bytes())) or {}
