"""Which Python runs a project, and how to start our code on it."""

from __future__ import annotations

import ast
import json
import os
import shutil
import sys
from collections.abc import Mapping
from contextlib import suppress
from importlib.machinery import EXTENSION_SUFFIXES
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from pulumi_like import _system
from pulumi_like._host import process
from pulumi_like._host.errors import HostError
from pulumi_like._host.options import RuntimeOptions

_PURE = ("pulumi_like", "typing_extensions", "dill")
_COMPILED = ("greenlet", "uuid_utils", "grpc", "google", "google.protobuf", "google._upb")
_REQUIREMENTS = ("greenlet", "grpcio", "protobuf", "typing-extensions", "uuid-utils")
#: Modules that exchange pickles with this process, whatever release the project has installed.
_OF_THIS_RELEASE = ("pulumi_like._cli.diff_worker",)
# In ASCII, since the interpreter would print in its console's encoding.
_PROBE = "import sys; print('\\n', ascii([sys.version.split()[0], sys.executable, *sys.path]))"


class Environment(NamedTuple):
    """An interpreter and its installed packages."""

    python: str
    version: str
    #: The folders that hold its installed packages.
    package_paths: tuple[str, ...]
    #: The virtual environment to activate, if any.
    virtualenv: str = ""
    #: Folders to import from before all others.
    extra_paths: tuple[str, ...] = ()

    @classmethod
    def current(cls) -> Environment:
        """The interpreter that runs this process."""
        return cls(sys.executable, sys.version.split()[0], tuple(import_path()))

    @classmethod
    async def of(cls, python: str) -> Environment:
        """Ask an interpreter about itself."""
        if _is_this_python(python):
            return cls.current()
        printed = await process.run([python, "-c", _PROBE])
        # A sitecustomize module may have printed something first.
        version, executable, *paths = ast.literal_eval(printed.splitlines()[-1].strip())
        return cls(executable, version, tuple(filter(None, paths)))

    @property
    def is_current(self) -> bool:
        return _is_this_python(self.python)

    def has(self, package: str) -> bool:
        return any(os.path.isdir(os.path.join(path, package)) for path in self.package_paths)

    def command(self, module: str, *args: str) -> list[str]:
        """The command that calls `main()` of one of our modules on this interpreter."""
        bootstrap = Path(__file__).resolve().with_name("bootstrap.py")
        packages = {
            "bootstrap": str(bootstrap.parent),
            "abi": EXTENSION_SUFFIXES[0],
            "pure": _locations(_PURE),
            "compiled": _locations(_COMPILED),
            "requirements": _REQUIREMENTS,
            "imposed": _locations(("pulumi_like",) * (module in _OF_THIS_RELEASE)),
        }
        return [self.python, str(bootstrap), json.dumps(packages), module, *args]

    def variables(self, base: Mapping[str, str]) -> dict[str, str]:
        """The variables `base`, as they are once this environment is activated."""
        result = dict(base)

        def prepend(name: str, *folders: str) -> None:
            result[name] = os.pathsep.join(filter(None, [*folders, result.get(name)]))

        if self.virtualenv:
            if os.path.isfile(os.path.join(self.virtualenv, "pyvenv.cfg")):
                result["VIRTUAL_ENV"] = self.virtualenv
            result.pop("PYTHONHOME", None)
            prepend("PATH", os.path.dirname(self.python))
        if self.extra_paths:
            prepend("PYTHONPATH", *self.extra_paths)
        return result


def import_path() -> list[str]:
    """`sys.path` without the folder of the script that started this process."""
    script = os.path.dirname(os.path.realpath(sys.argv[0]))
    first = sys.path[0]
    return sys.path[1:] if first in ("", script) else sys.path[:]


def _is_this_python(python: str) -> bool:
    # Virtual environments link to one binary, and differ by the folder that the link is in.
    pairs = (python, sys.executable), (os.path.dirname(python), os.path.dirname(sys.executable))
    try:
        return all(os.path.samefile(*pair) for pair in pairs)
    except OSError:
        return False


def _locations(modules: tuple[str, ...]) -> dict[str, str]:
    """The folder from which this process would import each of the modules."""
    found = {}
    for module in modules:
        if spec := find_spec(module):
            location = next(iter(spec.submodule_search_locations or ()), spec.origin)
            found[module] = os.path.dirname(location or "")
    return found


class Layout(NamedTuple):
    """Where a project or plugin is, and the options that say how to run it."""

    root: Path
    program_directory: Path
    options: RuntimeOptions

    def nearest(self, name: str) -> Path | None:
        """The closest folder at or above the program that holds a file called `name`."""
        folders = (self.program_directory, *self.program_directory.parents)
        return next((folder for folder in folders if (folder / name).is_file()), None)

    @property
    def toolchain(self) -> str:
        """pip, uv or poetry. Unless the options say, a lock file decides."""
        if self.options.toolchain != "auto":
            return self.options.toolchain
        locked = (name for name in ("uv", "poetry") if self.nearest(f"{name}.lock"))
        return next((name for name in locked if shutil.which(name)), "pip")

    @property
    def requirements_folder(self) -> Path | None:
        """The folder of the project's requirements.txt. As for the stock host, uv looks upwards."""
        found = self.nearest("requirements.txt")
        if found and (self.toolchain == "uv" or found == self.program_directory):
            return found
        return self.root if (self.root / "requirements.txt").is_file() else None

    async def virtualenv(self) -> Path | None:
        """Where the project's virtual environment is or would be, if it is to have one."""
        toolchain = self.toolchain
        if toolchain == "poetry":
            return await self._poetry_virtualenv()
        if self.options.virtualenv:
            return Path(os.path.abspath(self.root / self.options.virtualenv))
        if toolchain == "uv":
            top = self.nearest("uv.lock") or self.nearest("pyproject.toml") or self.root
            return top / (os.environ.get("UV_PROJECT_ENVIRONMENT") or ".venv")
        return None

    async def _poetry_virtualenv(self) -> Path:
        async def poetry(*args: str) -> str:
            env = {**os.environ, "PYTHONIOENCODING": sys.getfilesystemencoding()}
            printed = await process.run(
                [tool("poetry"), *args], cwd=self.program_directory, env=env
            )
            return printed.strip().rpartition("\n")[2]

        with suppress(HostError):
            return Path(await poetry("env", "info", "--path"))
        if await poetry("config", "virtualenvs.create") == "false":
            return Path(await poetry("run", "python", "-c", "import sys; print(sys.prefix)"))
        return self.program_directory / ".venv"  # Poetry has not made one yet.


def tool(name: str) -> str:
    """The path of a toolchain's program."""
    if found := shutil.which(name):
        return found
    raise HostError(
        f"the project's toolchain is {name}, which is not on PATH. "
        "Install it, or change the runtime option 'toolchain' in Pulumi.yaml."
    )


def python_in(virtualenv: Path) -> Path:
    """The interpreter of an environment. A system's own may go by `python3` alone."""
    paths = [virtualenv / each for each in _system.PYTHON_PATHS]
    return next(filter(Path.exists, paths), paths[0])


async def locate(layout: Layout) -> Environment:
    """The environment that a project runs in. It must exist."""
    virtualenv = await layout.virtualenv()
    if virtualenv is None:
        return await ambient(layout)
    if not python_in(virtualenv).exists():
        raise HostError(
            f"the project's virtual environment {virtualenv} has no Python. "
            "Run `pulumi install` to create it, or correct the runtime options in Pulumi.yaml."
        )
    return (await Environment.of(str(python_in(virtualenv))))._replace(virtualenv=str(virtualenv))


async def users_python() -> Environment:
    """The Python that the user's shell would start, with which pip installs.

    Raises `HostError` if PULUMI_PYTHON_CMD names no program.
    """
    command = os.environ.get("PULUMI_PYTHON_CMD")
    if command and not shutil.which(command):
        raise HostError(f"PULUMI_PYTHON_CMD is {command!r}, which is not a program on PATH")
    found = map(shutil.which, [command] if command else _system.PYTHON_COMMANDS)
    python = next(filter(None, found), sys.executable)
    return await Environment.of(os.path.abspath(python))


async def ambient(layout: Layout) -> Environment:
    """The environment of a project that names none: the user's Python, as under the stock host.

    If that Python has not been set up for the project, and so could only fail, the host's own is
    used.
    """
    try:
        found = await users_python()
    except HostError:  # Windows and macOS come with a stub that only offers to install Python.
        if any(map(os.environ.get, ("PULUMI_PYTHON_CMD", "VIRTUAL_ENV"))):
            raise
        return Environment.current()
    folder = Path(found.python).parent
    # On Windows, conda keeps an environment's Python at its top.
    prefix = folder.parent if python_in(folder.parent).parent == folder else folder
    active = (os.environ.get(name) for name in ("VIRTUAL_ENV", "CONDA_PREFIX"))
    is_isolated = (prefix / "pyvenv.cfg").exists() or (prefix / "conda-meta").exists()
    is_set_up = (
        os.environ.get("PULUMI_PYTHON_CMD")
        or prefix.resolve() in (Path(each).resolve() for each in active if each)
        or found.has("pulumi")
        or found.has("pulumi_like")
        or (is_isolated and layout.requirements_folder)
    )
    return found if is_set_up else Environment.current()
