"""From what a test passes as a program and its configuration, to a function and its settings."""

from __future__ import annotations

import functools
import inspect
import json
import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pulumi_like._monitor.clouds.mocks import MockError, to_wire
from pulumi_like._monitor.results.forms import ANY
from pulumi_like._project.errors import ProjectNotFound
from pulumi_like._project.program import entry_file, run_entry
from pulumi_like._project.rules import located, rule_names
from pulumi_like._protocol.values import ENCRYPTED, Secret, contains_secret, unwrap

if TYPE_CHECKING:
    from pulumi_like._project.project import Project

Program = Callable[[], Any] | str | os.PathLike[str]

DEFAULT_PROJECT = "project"

_STACK = re.compile(r"([\w.-]+/){0,2}[\w.-]+", re.ASCII)


@dataclass
class PreparedProgram:
    function: Callable[[], object]
    project: str
    #: The project's folder and the program's. A function has neither.
    root: Path | None = None
    directory: Path | None = None
    #: With the runtime option `module`, the package that holds the program.
    package: str = ""
    config: dict[str, str] = field(default_factory=dict)
    outlines: dict[str, str] = field(default_factory=dict)
    secret_keys: frozenset[str] = frozenset()
    #: See `Sealed.origins`.
    origins: Mapping[str, list[str]] = field(default_factory=dict)
    strict: bool = False
    #: The names of the rules in the project's runtime options.
    rules: list[str] = field(default_factory=list)
    #: The full keys of the settings that the test gave.
    given_keys: list[str] = field(default_factory=list)
    #: The stacks that have a configuration file.
    stacks: list[str] = field(default_factory=list)


def prepare(
    program: Program,
    project: str | None,
    stack: str,
    config: Mapping[str, object],
    secrets: Mapping[str, object],
) -> PreparedProgram:
    _check_arguments(program, stack, config, secrets)
    plain, secret = _as_text({**config, **{key: Secret(value) for key, value in secrets.items()}})
    found = None
    if callable(program):
        prepared = PreparedProgram(program, project or DEFAULT_PROJECT)
    elif isinstance(program, str | os.PathLike):
        prepared, found = _from_path(Path(program).resolve(), project)
    else:
        kind = type(program).__name__
        raise TypeError(f"a program is a function or the path of a project, not {kind}")

    if plain or secret:
        from pulumi_like._project.declarations import full_key

        prepared.config = {full_key(k, prepared.project): v for k, v in (plain | secret).items()}
        prepared.secret_keys = frozenset(full_key(key, prepared.project) for key in secret)
        prepared.given_keys = list(prepared.config)
        for key in secret:
            outline = _outline(to_wire({**config, **secrets}[key], ANY, key))
            prepared.outlines[full_key(key, prepared.project)] = json.dumps(outline)
    if found is not None:
        from pulumi_like._project.config import load_stack_config

        loaded = load_stack_config(found, stack, plain, secret)
        prepared.config, prepared.secret_keys = dict(loaded.values), loaded.secret_keys
        prepared.origins = loaded.sealed.origins
        prepared.strict = found.options.get("strict") is True
        names = rule_names(found.options.get("rules") or ())
        prepared.rules = [located(name, found.root) for name in names]
        prepared.stacks = found.stacks()
    return prepared


def _outline(value: object) -> object:
    """A setting as a stack's file would have it, with only its `Secret` parts encrypted."""
    if isinstance(value, dict):
        return {key: _outline(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_outline, value))
    return ENCRYPTED if isinstance(value, Secret) else value


def _check_arguments(program: object, stack: object, *tables: object) -> None:
    if inspect.isgeneratorfunction(program) or inspect.isasyncgenfunction(program):
        raise TypeError("a program cannot be a generator function: its body would never run")
    if not isinstance(stack, str) or not _STACK.fullmatch(stack):
        raise ValueError(f"{stack!r} is not a stack's name: use letters, digits and any of -_.")
    for table in tables:
        if not isinstance(table, Mapping) or not all(isinstance(key, str) for key in table):
            raise TypeError("config and secrets must be mappings whose keys are strings")


def _from_path(path: Path, name: str | None) -> tuple[PreparedProgram, Project | None]:
    # Only here, because tests of functions should not pay for loading YAML.
    from pulumi_like._project.project import load_project

    if not path.exists():
        raise FileNotFoundError(f"there is no program or project at {path}")
    folder = path if path.is_dir() else path.parent
    try:
        project = load_project(folder)
    except ProjectNotFound:
        project = None
    if project is not None and name not in (None, project.name):
        raise ValueError(f"{project.path} names the project {project.name!r}, not {name!r}")
    if project is not None and path in (project.root, project.path, project.program_directory):
        function = functools.partial(run_entry, project.entry())
        prepared = PreparedProgram(function, project.name, project.root, project.program_directory)
        prepared.package = (project.options.get("module") or "").partition(".")[0]
        return prepared, project
    entry = entry_file(path)
    function = functools.partial(run_entry, str(entry))
    if project is None:
        return PreparedProgram(function, name or DEFAULT_PROJECT, folder, folder), None
    return PreparedProgram(function, project.name, project.root, entry.parent), project


def _as_text(config: Mapping[str, object]) -> tuple[dict[str, str], dict[str, str]]:
    """Native values as the engine would pass them: the plain ones, and the secret ones."""
    plain: dict[str, str] = {}
    secret: dict[str, str] = {}
    if not config:
        return plain, secret
    from pulumi_like._project.scalars import to_text

    for key, given in config.items():
        try:
            value = to_wire(given, ANY, f"config[{key!r}]")
        except MockError:
            raise TypeError(f"config[{key!r}] is not text, a number, a bool or JSON data") from None
        if unwrap(value) is not None:
            (secret if contains_secret(value) else plain)[key] = to_text(unwrap(value))
    return plain, secret
