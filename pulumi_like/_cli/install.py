"""`pulumi-like install`: launchers for our plugins, in the Pulumi CLI's plugin folder."""

from __future__ import annotations

import argparse
import os
import shlex
import shutil
import sys
from pathlib import Path

from pulumi_like import _system
from pulumi_like._cli.text import CommandError, printable
from pulumi_like._host.environments.packages import semver
from pulumi_like._host.environments.pyproject import read_toml
from pulumi_like._host.errors import HostError
from pulumi_like._host.home import plugins_folder
from pulumi_like._host.options import RUNTIME
from pulumi_like._version import __version__

#: Each plugin's kind and name, its version, and the module whose `main()` it is. The versions of
#: the two that run dynamic providers never change, because stacks' states record them.
_PLUGINS = [
    (f"language-{RUNTIME}", semver(__version__), "pulumi_like._host.main"),
    (f"resource-{RUNTIME}", "1.0.0", "pulumi_like._host.dynamic_launcher"),
    ("resource-pulumi-python", "0.1.0", "pulumi_like._host.dynamic_launcher"),
]

# A `#!` line cannot name an interpreter whose path is long or has spaces, and `python -m` would
# let files in the project shadow our imports.
_LAUNCHER = """\
# Written by `pulumi-like install`.
python={python}
if [ ! -x "$python" ]; then
    printf 'error: %s is gone. Run `pulumi-like install` again.\\n' "$python" >&2
    exit 1
fi
exec "$python" "${{0%/*}}/start.py" "$@"
"""
_START = """\
import sys

try:
    from {module} import main
except ImportError as error:
    sys.exit(f"error: {{sys.executable}}: {{error}}. Run `pulumi-like install` again.")
sys.exit(main())
"""


def run(arguments: argparse.Namespace) -> int:
    for plugin in _PLUGINS:
        try:
            launcher = _install(*plugin)
        except OSError as error:
            raise CommandError(
                f"cannot write to {plugins_folder()}: {error.strerror}. "
                "PULUMI_HOME chooses another folder."
            ) from None
        print(f"Installed {printable(str(launcher))}")
    print(f"Use it with `runtime: {RUNTIME}` in Pulumi.yaml.")
    ambient = shutil.which(f"pulumi-language-{RUNTIME}")
    if ambient and not os.environ.get("PULUMI_IGNORE_AMBIENT_PLUGINS"):
        print(
            f"While {printable(os.path.dirname(ambient))} is on PATH, the CLI prefers the host "
            "there and warns about it. PULUMI_IGNORE_AMBIENT_PLUGINS=true stops that."
        )
    if _uv_would_remove_us():
        print(
            f"warning: {printable(sys.prefix)} belongs to a uv project that does not depend on "
            "pulumi-like, so `uv sync` would remove the host. Add it with `uv add`.",
            file=sys.stderr,
        )
    return 0


def _uv_would_remove_us() -> bool:
    try:
        lock = read_toml(Path(sys.prefix).parent / "uv.lock")
    except HostError:
        return False
    return bool(lock) and all(each.get("name") != "pulumi-like" for each in lock.get("package", ()))


def _install(plugin: str, version: str, module: str) -> Path:
    folder = plugins_folder() / f"{plugin}-v{version}"
    folder.mkdir(parents=True, exist_ok=True)
    launcher = folder / f"pulumi-{plugin}{_system.EXE}"
    start, shell = (
        _START.format(module=module),
        _LAUNCHER.format(python=shlex.quote(sys.executable)),
    )
    _replace(folder / "start.py", start.encode(), 0o644)
    _replace(launcher, _system.launcher(shell, start), 0o755)
    # The CLI takes the highest version, which after a downgrade would be a stale one.
    for other in plugins_folder().glob(f"{plugin}-v[0-9]*"):
        if other != folder and (other / "start.py").is_file():
            shutil.rmtree(other)
    return launcher


def _replace(path: Path, data: bytes, mode: int) -> None:
    """Write a file in one step, since a deployment may be about to run it."""
    if path.is_file() and path.read_bytes() == data:  # Windows replaces no program that is running
        return path.chmod(mode)
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    draft.write_bytes(data)
    draft.chmod(mode)
    draft.replace(path)
