"""A stack's configuration as its program would receive it from the CLI."""

from __future__ import annotations

import contextlib
import hashlib
import json
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pulumi_like._project.declarations import Declaration, full_key, has_type, key_in
from pulumi_like._project.document import Table, read_document
from pulumi_like._project.errors import ProjectError
from pulumi_like._project.paths import MISSING, part_of, with_part
from pulumi_like._project.project import Project
from pulumi_like._project.root import SUFFIXES
from pulumi_like._project.scalars import Moment, to_text
from pulumi_like._project.sealed import Sealed
from pulumi_like._protocol.values import ENCRYPTED

_TYPED_PLACEHOLDERS = {"integer": 1234567, "boolean": False, "array": [], "object": {}}
_INTEGER = re.compile(r"0|[-+1-9][0-9]{1,20}|[1-9]")
_SECTIONS = ("config", "environment", "secretsprovider", "encryptionsalt", "encryptedkey")
_STACK_NAME = re.compile(r"[A-Za-z0-9_.-]{1,100}")


@dataclass(frozen=True, repr=False)
class StackConfig:
    #: By `namespace:name`. Structured values are JSON text.
    values: Mapping[str, str]
    secret_keys: frozenset[str]
    #: Where this differs from what the user may expect, or from what the CLI would send.
    notes: list[str]
    sealed: Sealed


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
    encrypted = {key for key, value in given.items() if _ciphertexts(value)}
    plain, secret = _qualify(overrides, project), _qualify(secret_overrides, project)
    overridden = plain | secret
    hidden = sorted(encrypted - overridden.keys())
    secret_keys = encrypted | secret.keys()
    guessed = []
    origins = {key: _ciphertexts(given[key]) for key in hidden}

    values = given | overridden
    for declaration in sorted(project.declarations.values(), key=lambda each: each.spelling):
        setting, steps = declaration.setting, declaration.steps
        whole = values.get(setting, MISSING)
        if steps and setting in overridden:
            whole = _structure_in(whole)
        value = part_of(whole, steps)
        if _must_be_secret(declaration):
            secret_keys.add(setting)
        if value is MISSING and document.get("environment") and _needs_a_value(declaration):
            guessed.append(declaration.spelling)
            origins.setdefault(setting, []).append(_digest(declaration.spelling))
            values[setting] = _with_value(declaration, whole, _placeholder(declaration))
        elif value is MISSING:
            values[setting] = _with_value(declaration, whole, _default(declaration, document))
        elif _is_ciphertext(value):
            stand_in = _placeholder(declaration)
            values[setting] = _with_value(
                declaration, whole, value if stand_in == ENCRYPTED else stand_in
            )
        elif setting in overridden:
            _check_override(declaration, to_text(value))
        elif cause := _mismatch(declaration, value):
            if setting not in spellings:
                raise declaration.error(cause)
            named = declaration.spelling if steps else spellings[setting]
            raise section.error(spellings[setting], f"configuration key {named!r} {cause}")

    notes = project.document.notes + document.notes
    if hidden:
        notes.append(f"placeholders stand in for the encrypted values of {', '.join(hidden)}")
    if guessed:
        notes.append(f"placeholders stand in for {', '.join(guessed)}, which ESC may supply")
    texts = {key: to_text(_replace_ciphertext(value)) for key, value in values.items()}
    marked = {key: to_text(_replace_ciphertext(values[key], marked=True)) for key in origins}
    marked |= {key: f"{ENCRYPTED}-{origins[key][0]}" for key in origins if texts[key] == ENCRYPTED}
    environment = _digest(repr(document["environment"])) if document.get("environment") else ""
    return StackConfig(texts, frozenset(secret_keys), notes, Sealed(marked, origins, environment))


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


def _needs_a_value(declaration: Declaration) -> bool:
    return declaration.default is None or _must_be_secret(declaration)


def _placeholder(declaration: Declaration) -> object:
    return _TYPED_PLACEHOLDERS.get("".join(declaration.types[:1]), ENCRYPTED)


def _default(declaration: Declaration, stack: Table) -> object:
    file = stack.path.name
    if declaration.default is None:
        raise declaration.error(f"has no default, and {file} does not set it")
    if _must_be_secret(declaration):
        raise declaration.error(f"is secret, so {file} must hold an encrypted value for it")
    return declaration.default


def _with_value(declaration: Declaration, whole: object, value: object) -> object:
    """A setting's whole value, with `value` at the declaration's path."""
    if not declaration.steps:
        return value
    if isinstance(value, str) and _INTEGER.fullmatch(value) and -(2**63) <= int(value) < 2**64:
        value = int(value)  # Inside a structure, the CLI takes quoted numbers and booleans as such.
    elif value in ("true", "false"):
        value = value == "true"
    is_structured = isinstance(whole, dict | list) and not _is_ciphertext(whole)
    try:
        return with_part(whole if is_structured else None, declaration.steps, value)
    except ValueError as error:
        raise declaration.error(str(error)) from None


def _structure_in(value: Any) -> object:
    """An override as a map or list, if it is the JSON text of one."""
    with contextlib.suppress(TypeError, ValueError, RecursionError):
        if isinstance(parsed := json.loads(value), dict | list):
            return parsed
    return value


def _mismatch(declaration: Declaration, value: object) -> str:
    """What is wrong with a value in a stack's file, if anything."""
    if _must_be_secret(declaration) and not _ciphertexts(value):
        return "must be encrypted: set it with `pulumi config set --secret`"
    value = _replace_ciphertext(value) if isinstance(value, dict | list) else to_text(value)
    return "" if has_type(value, declaration.types) else f"must be of type {declaration.type_name}"


def _check_override(declaration: Declaration, text: str) -> None:
    is_structured = declaration.types[:1] in (("array",), ("object",))
    if not has_type(_structure_in(text) if is_structured else text, declaration.types):
        raise declaration.error(f"is of type {declaration.type_name}, and the given value is not")


def _is_ciphertext(value: object) -> bool:
    return isinstance(value, dict) and len(value) == 1 and isinstance(value.get("secure"), str)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:10]


def _ciphertexts(value: Any) -> list[str]:
    """The digests of those in a value."""
    if _is_ciphertext(value):
        return [_digest(value["secure"])]
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return [each for item in items for each in _ciphertexts(item)]


def _replace_ciphertext(value: object, marked: bool = False) -> object:
    if _is_ciphertext(value):
        return "-".join([ENCRYPTED, *_ciphertexts(value) * marked])
    if isinstance(value, dict):
        return {key: _replace_ciphertext(item, marked) for key, item in value.items()}
    if isinstance(value, list):
        return [_replace_ciphertext(item, marked) for item in value]
    return value
