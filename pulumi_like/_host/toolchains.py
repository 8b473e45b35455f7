"""Changing a project's environment with pip, uv or Poetry."""

from __future__ import annotations

import os
import shutil
import sys
from collections.abc import AsyncGenerator, AsyncIterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from pulumi_like._host import process
from pulumi_like._host.environment import (
    Environment,
    Layout,
    ambient,
    inactive_variables,
    locate,
    python_in,
    tool,
)
from pulumi_like._host.errors import HostError

REQUIREMENTS = "requirements.txt"
PYPROJECT = "pyproject.toml"


@dataclass(frozen=True)
class _Step:
    argv: list[str]
    cwd: Path
    env: Mapping[str, str] | None = None


async def install(layout: Layout) -> AsyncGenerator[tuple[str, bytes], None]:
    """Create the environment and install the project's dependencies, yielding the output."""
    async for step in _STEPS[layout.toolchain](layout):
        with process.Child.spawn(step.argv, cwd=step.cwd, env=step.env, capture=True) as child:
            async for chunk in child.output():
                yield chunk
            if code := await child.wait():
                raise HostError(process.failure(step.argv, code))


async def prepare(layout: Layout) -> Environment:
    """The project's environment, made first if it is missing, as under the stock host."""
    virtualenv = await layout.virtualenv()
    if virtualenv is not None and not _is_occupied(virtualenv):
        print(f"Creating {virtualenv} and installing dependencies", file=sys.stderr)
        try:
            async for step in _STEPS[layout.toolchain](layout):
                await process.run(step.argv, cwd=step.cwd, env=step.env)
        except BaseException:
            # Half an environment would pass for a whole one next time.
            shutil.rmtree(virtualenv, ignore_errors=True)
            raise
    elif layout.toolchain == "uv" and layout.nearest("uv.lock") and shutil.which("uv"):
        # As `uv run` would, so that an edited pyproject.toml takes effect.
        step = _uv(layout, virtualenv, "sync", "--inexact")
        await process.run(step.argv, cwd=step.cwd, env=step.env)
    return await locate(layout)


def _is_occupied(path: Path) -> bool:
    return any(path.iterdir()) if path.is_dir() else os.path.lexists(path)


async def _pip_steps(layout: Layout) -> AsyncIterator[_Step]:
    here = layout.program_directory
    virtualenv = await layout.virtualenv()
    if virtualenv is not None and not python_in(virtualenv).exists():
        yield _Step([(await ambient()).python, "-m", "venv", str(virtualenv)], here)
    folder = _requirements_folder(layout)
    if folder is None:
        return
    environment = await locate(layout)
    if not environment.has("pip"):
        yield _Step([environment.python, "-m", "ensurepip"], here)
    argv = [environment.python, "-m", "pip", "install", "-r", REQUIREMENTS]
    yield _Step(argv, folder, environment.variables(os.environ))


async def _uv_steps(layout: Layout) -> AsyncIterator[_Step]:
    virtualenv = await layout.virtualenv()
    assert virtualenv is not None
    if _uv_has_project(layout):
        yield _uv(layout, virtualenv, "sync")
        return
    if not python_in(virtualenv).exists():
        yield _uv(layout, virtualenv, "venv", "--python", (await ambient()).python, str(virtualenv))
    if folder := _requirements_folder(layout):
        step = _uv(layout, virtualenv, "pip", "install", "-r", REQUIREMENTS)
        yield _Step(step.argv, folder, step.env)


async def _poetry_steps(layout: Layout) -> AsyncIterator[_Step]:
    yield _poetry(layout, "install", "--no-ansi")


_STEPS = {"pip": _pip_steps, "uv": _uv_steps, "poetry": _poetry_steps}


def _uv(layout: Layout, virtualenv: Path | None, *args: str) -> _Step:
    env = dict(os.environ, UV_PROJECT_ENVIRONMENT=str(virtualenv), VIRTUAL_ENV=str(virtualenv))
    return _Step([tool("uv"), *args], layout.program_directory, env)


def _uv_has_project(layout: Layout) -> bool:
    """Whether a pyproject.toml describes the program, rather than a nearer requirements.txt."""
    project, requirements = layout.nearest(PYPROJECT), _requirements_folder(layout)
    return project is not None and (requirements is None or project.is_relative_to(requirements))


def _poetry(layout: Layout, *args: str) -> _Step:
    if not layout.nearest(PYPROJECT):
        raise HostError(f"the toolchain is poetry, but there is no {PYPROJECT}: run `poetry init`")
    return _Step([tool("poetry"), *args], layout.program_directory, inactive_variables())


def _requirements_folder(layout: Layout) -> Path | None:
    folders = (layout.program_directory, layout.root)
    return next((folder for folder in folders if (folder / REQUIREMENTS).is_file()), None)


async def link(layout: Layout, packages: list[Path]) -> None:
    """Add local packages to the project's dependencies, without installing them."""
    if not packages:
        return
    toolchain = layout.toolchain
    if toolchain == "poetry":
        step = _poetry(layout, "add", "--lock", *_relative(packages, layout.program_directory))
    elif toolchain == "uv" and _uv_has_project(layout):
        paths = _relative(packages, layout.program_directory)
        step = _uv(layout, await layout.virtualenv(), "add", "--no-sync", *paths)
    else:
        folder = _requirements_folder(layout) or layout.program_directory
        _add_requirements(folder / REQUIREMENTS, _relative(packages, folder))
        return
    await process.run(step.argv, cwd=step.cwd, env=step.env)


def _relative(paths: list[Path], start: Path) -> list[str]:
    """The paths from `start`, spelt so that no installer takes one for a package's name."""
    found = (os.path.relpath(path, start) for path in paths)
    return [path if os.sep in path else os.path.join(os.curdir, path) for path in found]


def _add_requirements(file: Path, paths: list[str]) -> None:
    """Append the paths that the file lacks, in its own encoding and line endings."""
    data = file.read_bytes() if file.exists() else b""
    encoding = {b"\xff\xfe": "utf-16-le", b"\xfe\xff": "utf-16-be"}.get(data[:2], "utf-8")
    text = data.decode(encoding, errors="replace").lstrip("\ufeff")
    newline = "\r\n" if "\r\n" in text else "\n"
    present = {os.path.normpath(line.strip().removeprefix("-e ")) for line in text.splitlines()}
    lines = [path + newline for path in paths if os.path.normpath(path) not in present]
    if lines and text and not text.endswith("\n"):
        lines.insert(0, newline)
    with file.open("ab") as output:
        output.write("".join(lines).encode(encoding))
