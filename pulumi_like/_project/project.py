"""Finding and reading Pulumi.yaml."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pulumi_like._project.declarations import Declaration, read_declarations
from pulumi_like._project.document import Table, read_document
from pulumi_like._project.errors import ProjectError, ProjectNotFound
from pulumi_like._project.program import entry_of
from pulumi_like._project.root import SUFFIXES, project_file
from pulumi_like._project.scalars import Moment

_NAME = re.compile(r"[A-Za-z0-9_.-]{1,100}")


@dataclass(frozen=True)
class Project:
    """What a project's file says. All paths are absolute."""

    path: Path
    name: str
    runtime: str
    options: Mapping[str, Any]
    program_directory: Path
    #: The program's file name, or "." for the folder's `__main__.py`.
    entry_point: str
    #: Where the stacks' files are.
    stacks_directory: Path
    #: The `config` section, by `namespace:name`.
    declarations: Mapping[str, Declaration]
    #: The file itself, which knows its lines.
    document: Table

    @property
    def root(self) -> Path:
        return self.path.parent

    def entry(self) -> str:
        """The program, for `run_entry`."""
        return entry_of(self.program_directory, self.entry_point, self.options.get("module"))

    def stacks(self) -> list[str]:
        """The names of the stacks that have a file."""
        files = self.stacks_directory.glob("Pulumi.*.*")
        return sorted({file.stem.partition(".")[2] for file in files if file.suffix in SUFFIXES})


def load_project(directory: str | os.PathLike[str]) -> Project:
    """The project that a folder is in. Raises `ProjectError`."""
    path = _find(Path(os.path.abspath(directory)))
    document = read_document(path, Moment.in_project_file)
    name = document.text("name")
    if not _NAME.fullmatch(name):
        raise document.error(
            "name", "a project needs a 'name' of letters, digits, hyphens, underscores and periods"
        )
    runtime, options = _runtime(document)
    main = Path(os.path.normpath(path.parent / document.text("main")))
    if not os.path.exists(main):
        raise document.error("main", f"'main' is {main}, which does not exist")
    # `config` once named the stacks' folder, and still may.
    stacks_key = "config" if isinstance(document.get("config"), str) else "stackConfigDir"
    section = Table(path) if stacks_key == "config" else document.table("config")
    return Project(
        path=path,
        name=name,
        runtime=runtime,
        options=options,
        program_directory=main if main.is_dir() else main.parent,
        entry_point="." if main.is_dir() else main.name,
        stacks_directory=path.parent / document.text(stacks_key),
        declarations=read_declarations(section, name),
        document=document,
    )


def _find(start: Path) -> Path:
    if not os.path.exists(start):
        raise ProjectError(start, "there is no such folder")
    if path := project_file(start):
        return path
    raise ProjectNotFound(start, "there is no Pulumi.yaml in this folder or above it")


def _runtime(document: Table) -> tuple[str, Mapping[str, object]]:
    runtime = document.get("runtime")
    options: Mapping[str, Any] = {}
    if isinstance(runtime, Table):
        options = runtime.table("options")
        runtime = runtime.get("name")
    if not runtime or not isinstance(runtime, str):
        raise document.error("runtime", "a project needs a runtime, such as `runtime: pylike`")
    return runtime, options
