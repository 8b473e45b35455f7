"""Changing a project's environment with pip, uv or Poetry."""

from __future__ import annotations

import os
import re
import shutil
import sys
from collections.abc import AsyncGenerator, AsyncIterator, Mapping
from pathlib import Path
from typing import NamedTuple

from pulumi_like._host import process
from pulumi_like._host.environments import requirements
from pulumi_like._host.environments.environment import (
    Environment,
    Layout,
    locate,
    python_in,
    tool,
    users_python,
)
from pulumi_like._host.environments.packages import manifests_in
from pulumi_like._host.environments.pyproject import PYPROJECT, distribution_name, setting
from pulumi_like._host.environments.requirements import REQUIREMENTS
from pulumi_like._host.errors import HostError

# From this version, `uv add` makes a folder in the project a workspace member unless told not to.
_UV_ADDS_MEMBERS = (0, 8)


class _Step(NamedTuple):
    argv: list[str]
    cwd: Path
    env: Mapping[str, str] | None = None

    async def run(self) -> str:
        return await process.run(self.argv, cwd=self.cwd, env=self.env)


async def install(
    layout: Layout, *, plugin: bool = False
) -> AsyncGenerator[tuple[str, bytes], None]:
    """Create the environment and install the project's dependencies, yielding the output."""
    await _lock_uv_project(layout)
    async for step in _steps(layout, plugin):
        with process.Child.spawn(step.argv, cwd=step.cwd, env=step.env, capture=True) as child:
            async for chunk in child.output():
                yield chunk
            if code := await child.wait():
                raise HostError(process.failure(step.argv, code))


async def prepare(layout: Layout, *, plugin: bool = False) -> Environment:
    """The project's environment, made first if it is missing, as under the stock host."""
    await _lock_uv_project(layout)
    virtualenv = await layout.virtualenv()
    if virtualenv is not None and not _is_occupied(virtualenv):
        print(f"Creating {virtualenv} and installing dependencies", file=sys.stderr)
        try:
            async for step in _steps(layout, plugin):
                await step.run()
        except BaseException:
            # A half-built environment would be taken for a complete one next time.
            shutil.rmtree(virtualenv, ignore_errors=True)
            raise
    elif _can_sync(layout):
        # As `uv run` would, so that an edited pyproject.toml takes effect.
        await _uv(layout, virtualenv, "sync", "--inexact").run()
    return await locate(layout)


def _is_occupied(path: Path) -> bool:
    return any(path.iterdir()) if path.is_dir() else os.path.lexists(path)


def _steps(layout: Layout, plugin: bool) -> AsyncIterator[_Step]:
    """The commands that fill an environment. Each is worked out after the one before has run."""
    if layout.toolchain == "pip":
        return _pip_steps(layout, plugin)
    return _uv_steps(layout) if layout.toolchain == "uv" else _poetry_steps(layout)


async def _pip_steps(layout: Layout, plugin: bool) -> AsyncIterator[_Step]:
    here = layout.program_directory
    virtualenv = await layout.virtualenv()
    if virtualenv is not None and not python_in(virtualenv).exists():
        yield _Step([(await users_python()).python, "-m", "venv", str(virtualenv)], here)
    wanted = ["-r", REQUIREMENTS] if layout.requirements_folder else []
    if plugin and not (here / "__main__.py").exists() and distribution_name(here):
        wanted.append(str(here))  # uv and Poetry install a project's own package unasked.
    if not wanted:
        return
    environment = await (locate(layout) if virtualenv else users_python())
    if not environment.has("pip"):
        yield _Step([environment.python, "-m", "ensurepip"], here)
    argv = [environment.python, "-m", "pip", "install", *wanted]
    yield _Step(argv, layout.requirements_folder or here, environment.variables(os.environ))


async def _uv_steps(layout: Layout) -> AsyncIterator[_Step]:
    virtualenv = await layout.virtualenv()
    assert virtualenv is not None
    if _can_sync(layout):
        # An exact sync removes what the project does not list, which may be this very host.
        holds_host = virtualenv.resolve() == Path(sys.prefix).resolve()
        yield _uv(layout, virtualenv, "sync", *["--inexact"] * holds_host)
    elif not python_in(virtualenv).exists():
        yield _uv(layout, virtualenv, "venv", str(virtualenv))
    if folder := _uv_requirements_folder(layout):
        yield _uv(layout, virtualenv, "pip", "install", "-r", REQUIREMENTS)._replace(cwd=folder)


async def _poetry_steps(layout: Layout) -> AsyncIterator[_Step]:
    yield _poetry(layout, "install", "--no-ansi")


def _uv(layout: Layout, virtualenv: Path | None, *args: str) -> _Step:
    names = ("UV_PROJECT_ENVIRONMENT", "VIRTUAL_ENV") if virtualenv else ()
    env = {**os.environ, **dict.fromkeys(names, str(virtualenv))}
    return _Step([tool("uv"), *args], layout.program_directory, env)


def _uv_project(layout: Layout) -> Path | None:
    """The folder of the nearest pyproject.toml, unless that only holds the settings of tools."""
    folder = layout.nearest(PYPROJECT)
    tables = (["project"], ["tool", "uv", "workspace"])
    return folder if folder and any(setting(folder, *keys) is not None for keys in tables) else None


def _can_sync(layout: Layout) -> bool:
    """Whether `uv sync` has dependencies to install, and uv is there to do it."""
    folder = layout.nearest(PYPROJECT)
    if layout.toolchain != "uv" or not folder or not shutil.which("uv"):
        return False
    return bool(_uv_project(layout) or setting(folder, "dependency-groups"))


async def _lock_uv_project(layout: Layout) -> None:
    """Have uv write its lock file, whose place shows where a workspace keeps its environment."""
    folder = layout.nearest(PYPROJECT)
    if folder and not (folder / "uv.lock").exists() and _can_sync(layout):
        await _uv(layout, None, "lock").run()


def _uv_requirements_folder(layout: Layout) -> Path | None:
    """The folder of requirements.txt, unless a pyproject.toml that is as near takes its place."""
    project, folder = _uv_project(layout), layout.requirements_folder
    return None if project and folder and project.is_relative_to(folder) else folder


def _poetry(layout: Layout, *args: str) -> _Step:
    if not layout.nearest(PYPROJECT):
        raise HostError(f"the toolchain is poetry, but there is no {PYPROJECT}: run `poetry init`")
    return _Step([tool("poetry"), *args], layout.program_directory)


async def link(layout: Layout, packages: list[Path]) -> None:
    """Add local packages to the project's dependencies, without installing them."""
    if not packages:
        return
    toolchain, paths = layout.toolchain, _relative(packages, layout.program_directory)
    if toolchain == "poetry":
        await _poetry(layout, "add", "--lock", *paths).run()
    elif toolchain == "uv" and _uv_project(layout) and not _uv_requirements_folder(layout):
        version = re.findall(r"\d+", await _uv(layout, None, "--version").run())
        flags = ["--no-workspace"] * (tuple(map(int, version[:2])) >= _UV_ADDS_MEMBERS)
        await _uv(layout, await layout.virtualenv(), "add", "--no-sync", *flags, *paths).run()
    else:
        folder = layout.requirements_folder or layout.program_directory
        names = [name for package in packages for name in _distribution_names(package)]
        requirements.add(folder / REQUIREMENTS, _relative(packages, folder), names)


def _distribution_names(package: Path) -> list[str]:
    """What a generated SDK installs as. Its setup.py, if it has that, names it after its module."""
    declared = distribution_name(package)
    return [declared] if declared else [each.parent.name for each in manifests_in(str(package))]


def _relative(paths: list[Path], start: Path) -> list[str]:
    """The paths from `start`, spelt so that no installer takes one for a package's name."""
    found = (Path(os.path.relpath(path, start)).as_posix() for path in paths)
    return [path if "/" in path else f"./{path}" for path in found]
