"""Installing a Python plugin where OpenTofu and Terraform look for plugins."""

from __future__ import annotations

import json
import os
import platform
import re
import shlex
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pulumi_like import _system
from pulumi_like.terraform._model import names
from pulumi_like.terraform._model.errors import PluginError

_HOME = "terraform.d"
_DEFAULT_NAMESPACE = "localhost/python"
_LABEL = r"[a-z0-9]+(-[a-z0-9]+)*"
_SOURCE = re.compile(rf"{_LABEL}(\.{_LABEL})*/{_LABEL}/{_LABEL}")
_ARCHITECTURES = {"x86_64": "amd64", "aarch64": "arm64", "i686": "386", "armv7l": "arm"}
_MARK = "# Written by `pulumi-like terraform install`."
_DESCRIBE_SECONDS = 60
_LARGEST_LAUNCHER = 256 * 1024
_START = f"""{_MARK}
import os, runpy, sys
os.dup2(1, {names.LAUNCHER_FD}, inheritable=False)
os.dup2(2, 1)
os.environ[{names.LAUNCHER_VARIABLE!r}], script = {{!a}}, {{!a}}
sys.path[0] = os.path.dirname(script)
runpy.run_path(script, run_name="__main__")
"""


@dataclass(frozen=True)
class Installed:
    """One executable that `install` wrote. `str()` of it gives a message for the user.

    Attributes:
        name: The name of the provisioner or the provider.
        path: The executable.
        source: A provider's address, for `required_providers`. None for a provisioner.
        version: A provider's version. None for a provisioner.
    """

    name: str
    path: Path
    source: str | None = None
    version: str | None = None

    def __str__(self) -> str:
        if self.source is None:
            return f'Installed the provisioner "{self.name}" as {self.path}'
        return (
            f'Installed the provider "{self.name}" {self.version} as {self.path}\n'
            "Require it like this, then run `tofu init`:\n\n"
            "  terraform {\n    required_providers {\n"
            f'      {self.name} = {{ source = "{self.source}" }}\n'
            "    }\n  }\n"
        )


def install(
    script: str | os.PathLike[str],
    *,
    project: str | os.PathLike[str] | None = None,
    source: str | None = None,
    force: bool = False,
) -> list[Installed]:
    """Install a script's provisioners and provider where OpenTofu and Terraform find them.

    This runs the script once, to see what it passes to `serve`. It then writes small launchers that
    run the script in place with the current Python, so later edits need no new install.

    Args:
        script: The plugin's file, or a folder with a `__main__.py`.
        project: Install only for the configuration in this folder. The default is `~/.terraform.d`,
            or `%APPDATA%/terraform.d` on Windows, for all of the user's configurations.
        source: The provider's address, `HOST/NAMESPACE/NAME`. The default is
            `localhost/python/NAME`.
        force: Overwrite a plugin that was installed by other means.

    Returns:
        One entry for each executable that was written.

    Raises:
        PluginError: The script failed or serves nothing, another plugin is in the way, or a
            file cannot be written.
    """
    script = Path(script).absolute()
    if script.is_dir():
        script /= "__main__.py"
    if not script.is_file():
        raise PluginError(f"{script} does not exist")
    if project is not None and not os.path.isdir(project):
        raise PluginError(f"{os.fspath(project)} is not a folder")
    home = _system.settings_folder(_HOME) if project is None else Path(project, _HOME)
    plugins = _layout(_describe(script), home.absolute() / "plugins", source)
    try:
        for plugin in plugins:
            if not force and os.path.lexists(plugin.path) and not _is_launcher(plugin.path):
                raise PluginError(f"{plugin.path} is another plugin; replace it with --force")
        for plugin in plugins:
            _write_launcher(plugin.path, script)
    except OSError as error:
        raise PluginError(f"cannot write {error.filename}: {error.strerror}") from None
    return plugins


def _describe(script: Path) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as folder:
        answer = Path(folder, "description.json")
        try:
            done = subprocess.run(
                [sys.executable, script],
                env={**os.environ, names.DESCRIBE_VARIABLE: str(answer)},
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=_DESCRIBE_SECONDS,
                check=False,
            )
        except subprocess.TimeoutExpired:
            raise PluginError(
                f"{script} did not call terraform.serve within {_DESCRIBE_SECONDS} seconds"
            ) from None
        if done.returncode:
            raise PluginError(f"{script} failed:\n{done.stderr.decode(errors='replace').rstrip()}")
        if not answer.exists():
            raise PluginError(f"{script} is not a plugin: it never calls terraform.serve")
        return dict(json.loads(answer.read_bytes()))


def _layout(description: dict[str, Any], root: Path, source: str | None) -> list[Installed]:
    machine = platform.machine().lower()
    system = f"{platform.system().lower()}_{_ARCHITECTURES.get(machine, machine)}"
    plugins = [
        Installed(name, root / system / f"{names.PROVISIONER_PREFIX}{name}{_system.EXE}")
        for name in description["provisioners"]
    ]
    if not description["provider"]:
        if source:
            raise PluginError("only a provider has a source address, and this plugin serves none")
        return plugins
    name, version = description["provider"]
    source = source.lower() if source else f"{_DEFAULT_NAMESPACE}/{name}"
    if not _SOURCE.fullmatch(source):
        raise PluginError(f"the source must look like example.com/team/{name}, not {source!r}")
    file_name = f"{names.PROVIDER_PREFIX}{source.rpartition('/')[2]}_v{version}{_system.EXE}"
    return [
        *plugins,
        Installed(name, root / source / version / system / file_name, source, version),
    ]


def _is_launcher(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return _MARK.encode() in file.read(_LARGEST_LAUNCHER)


def _write_launcher(path: Path, script: Path) -> None:
    """The launcher never changes with the script, so a lock file's checksum stays valid."""
    text = (
        f"{_MARK}\n"
        f"export {names.LAUNCHER_VARIABLE}={shlex.quote(path.name)}\n"
        f'exec {shlex.join([sys.executable, str(script)])} "$@" {names.LAUNCHER_FD}>&1 1>&2\n'
    )
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    draft.write_bytes(_system.launcher(text, _START.format(path.name, str(script))))
    draft.chmod(0o755)
    draft.replace(path)
