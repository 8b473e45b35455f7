"""A stack's configuration as its program would receive it from the CLI."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pulumi_like._project.declarations import Declaration, full_key, has_type, key_in
from pulumi_like._project.document import Table, read_document
from pulumi_like._project.errors import ProjectError
from pulumi_like._project.project import Project
from pulumi_like._project.root import SUFFIXES
from pulumi_like._project.scalars import Moment, to_text
from pulumi_like._protocol.values import ENCRYPTED

_TYPED_PLACEHOLDERS = {"integer": "1234567", "boolean": "false", "array": "[]", "object": "{}"}
_SECTIONS = ("config", "environment", "secretsprovider", "encryptionsalt", "encryptedkey")
_STACK_NAME = re.compile(r"[A-Za-z0-9_.-]{1,100}")


@dataclass(frozen=True, repr=False)
class StackConfig:
    #: By `namespace:name`. Structured values are JSON text.
    values: Mapping[str, str]
    secret_keys: frozenset[str]
    #: Where this differs from what the user may expect, or from what the CLI would send.
    notes: list[str]


def load_stack_config(
    project: Project,
    stack: str,
    overrides: Mapping[str, str] | None = None,
    secret_overrides: Mapping[str, str] | None = None,
) -> StackConfig:
    """The project's defaults, under the stack's file, under the overrides.

    Raises `ProjectError`, also when a declared key is missing or of the wrong type.
    """
    document = _stack_document(project, stack)
    section = document.table("config")
    spellings = {key_in(section, spelling, project.name): spelling for spelling in section}
    given = {key: section[spelling] for key, spelling in spellings.items()}
    encrypted = {key for key, value in given.items() if _has_ciphertext(value)}
    plain, secret = _qualify(overrides, project), _qualify(secret_overrides, project)
    overridden = plain | secret

    values = {key: to_text(_replace_ciphertext(value)) for key, value in given.items()} | overridden
    for key, declaration in project.declarations.items():
        if key in overridden:
            _check_override(declaration, overridden[key])
        elif key not in given:
            values[key] = _default(declaration, document.path.name)
        elif _is_ciphertext(given[key]):
            values[key] = _TYPED_PLACEHOLDERS.get("".join(declaration.types[:1]), ENCRYPTED)
        elif cause := _mismatch(declaration, given[key]):
            raise section.error(spellings[key], f"configuration key {spellings[key]!r} {cause}")

    declared_secret = {key for key in plain if _must_be_secret(project.declarations.get(key))}
    notes = project.document.notes + document.notes
    if hidden := sorted(encrypted - overridden.keys()):
        notes.append(f"placeholders stand in for the encrypted values of {', '.join(hidden)}")
    return StackConfig(values, frozenset(encrypted | secret.keys() | declared_secret), notes)


def _stack_document(project: Project, stack: str) -> Table:
    name = stack.rpartition("/")[2]
    if not _STACK_NAME.fullmatch(name):
        raise ProjectError(
            project.root,
            f"{stack!r} is not a stack name: use letters, digits, hyphens, underscores and periods",
        )
    expected = project.stacks_directory / f"Pulumi.{name}{project.path.suffix}"
    candidates = (expected, *(expected.with_suffix(suffix) for suffix in SUFFIXES))
    path = next(filter(os.path.lexists, candidates), None)
    if path is None:
        return Table(expected)
    document = read_document(path, Moment.in_stack_file)
    if path != expected:
        document.notes.append(
            f"beside {project.path.name} the Pulumi CLI ignores {path.name}, which was read here; "
            f"rename it to {expected.name}"
        )
    for key in document:
        if key not in _SECTIONS:
            document.notes.append(
                f"{path.name}:{document.lines[key]}: {key!r} is ignored; "
                "values belong indented under `config:`"
            )
    if document.get("environment"):
        document.notes.append(f"{path.name}: values from ESC environments are not loaded")
    return document


def _qualify(values: Mapping[str, str] | None, project: Project) -> dict[str, str]:
    try:
        return {full_key(key, project.name): value for key, value in (values or {}).items()}
    except ValueError as error:
        raise ProjectError(project.root, str(error)) from None


def _must_be_secret(declaration: Declaration | None) -> bool:
    # The CLI ignores `secret` on a key that has no type.
    return declaration is not None and declaration.secret and bool(declaration.types)


def _default(declaration: Declaration, stack_file: str) -> str:
    if declaration.default is None:
        raise declaration.error(f"has no default, and {stack_file} does not set it")
    if _must_be_secret(declaration):
        raise declaration.error(f"is secret, so {stack_file} must hold an encrypted value for it")
    return to_text(declaration.default)


def _mismatch(declaration: Declaration, value: Any) -> str:
    """What is wrong with a value in a stack's file, if anything."""
    if _must_be_secret(declaration) and not _has_ciphertext(value):
        return "must be encrypted: set it with `pulumi config set --secret`"
    value = _replace_ciphertext(value) if isinstance(value, dict | list) else to_text(value)
    return "" if has_type(value, declaration.types) else f"must be of type {declaration.type_name}"


def _check_override(declaration: Declaration, text: str) -> None:
    is_structured = declaration.types[:1] in (("array",), ("object",))
    try:
        value = json.loads(text) if is_structured else text
    except (ValueError, RecursionError):
        value = text
    if not has_type(value, declaration.types):
        raise declaration.error(f"is of type {declaration.type_name}, and the given value is not")


def _is_ciphertext(value: Any) -> bool:
    return isinstance(value, dict) and len(value) == 1 and isinstance(value.get("secure"), str)


def _has_ciphertext(value: Any) -> bool:
    if isinstance(value, dict):
        return _is_ciphertext(value) or any(map(_has_ciphertext, value.values()))
    return isinstance(value, list) and any(map(_has_ciphertext, value))


def _replace_ciphertext(value: Any) -> Any:
    if _is_ciphertext(value):
        return ENCRYPTED
    if isinstance(value, dict):
        return {key: _replace_ciphertext(item) for key, item in value.items()}
    return list(map(_replace_ciphertext, value)) if isinstance(value, list) else value
