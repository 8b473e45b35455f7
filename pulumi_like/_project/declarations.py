"""The `config` section of Pulumi.yaml: the keys, types and defaults that all stacks share."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any

from pulumi_like._project.document import Table
from pulumi_like._project.errors import ProjectError
from pulumi_like._project.paths import Steps, split_key

_ATTRIBUTES = ("type", "items", "description", "secret", "default", "value")
_TYPES = ("string", "integer", "boolean", "array", "object")


@dataclass(frozen=True)
class Declaration:
    """One key of the project's configuration."""

    #: The value for stacks that set none. None means that each must.
    default: object
    #: One of the five types, then for an array its items' type, and so on. Empty for any.
    types: tuple[str, ...]
    secret: bool
    #: The table and key at which the project's file declares it.
    section: Table
    spelling: str
    #: The setting's `namespace:name`, and for a key such as `db.port` the steps into its value.
    setting: str
    steps: Steps

    @property
    def type_name(self) -> str:
        return " of ".join(self.types)

    def error(self, cause: str) -> ProjectError:
        return self.section.error(self.spelling, f"configuration key {self.spelling!r} {cause}")


def full_key(key: str, project: str) -> str:
    """A key as `namespace:name`. Raises ValueError."""
    match key.split(":"):
        case [name] if name:
            return f"{project}:{name}"
        case [namespace, name] | [namespace, "config", name]:
            return f"{namespace}:{name}"
    raise ValueError(f"{key!r} is not a configuration key: write `name` or `namespace:name`")


def key_in(section: Table, spelling: str, project: str) -> str:
    """The full form of a key that is in a file."""
    try:
        return full_key(spelling, project)
    except ValueError as error:
        raise section.error(spelling, str(error)) from None


def has_type(value: Any, types: tuple[str, ...]) -> bool:
    """Whether a value is of a declared type. As text, an integer or a boolean passes too."""
    match types[:1]:
        case ["string"]:
            return isinstance(value, str)
        case ["integer"] if isinstance(value, str):
            return re.fullmatch(r"[-+]?[0-9]+", value) is not None
        case ["integer"]:
            return type(value) in (int, float) and value == int(value)
        case ["boolean"]:
            return isinstance(value, bool) or value in ("true", "false")
        case ["array"]:
            return isinstance(value, list) and all(has_type(item, types[1:]) for item in value)
        case ["object"]:
            return isinstance(value, dict)
    return True


def read_declarations(section: Table, project: str) -> dict[str, Declaration]:
    declarations = {}
    for spelling in section:
        key = key_in(section, spelling, project)
        declarations[key] = _read(section, spelling, key, is_own=key.startswith(f"{project}:"))
    return declarations


def _read(section: Table, spelling: str, key: str, *, is_own: bool) -> Declaration:
    try:
        place = section, spelling, *split_key(key)
    except ValueError as error:
        raise section.error(spelling, f"configuration key {spelling!r} {error}") from None
    entry = section[spelling]
    if isinstance(entry, Table):
        default = entry.get("value", entry.get("default"))
        secret = entry.get("secret") is True
        declaration = Declaration(default, _types(entry), secret, *place)
        _check_attributes(declaration, entry, is_own=is_own)
        return declaration
    declaration = Declaration(entry, (), False, *place)
    if entry is None:
        raise declaration.error("has no value")
    if isinstance(entry, float):
        raise declaration.error("has a fraction, which the CLI takes only quoted or under 'value'")
    return declaration


def _check_attributes(declaration: Declaration, entry: Table, *, is_own: bool) -> None:
    for name in entry:
        if name not in _ATTRIBUTES:
            raise declaration.error(
                f"has the unknown attribute {name!r}. To give it a mapping, put that under 'value'."
            )
    if "default" in entry and "value" in entry:
        raise declaration.error("has both 'default' and 'value'")
    if not is_own and ("value" not in entry or "type" in entry):
        raise declaration.error("belongs to another namespace, so it takes just a 'value'")
    if entry.get("default") is not None and not has_type(entry["default"], declaration.types):
        raise declaration.error(f"has a default that is not of type {declaration.type_name}")


def _types(entry: Table) -> tuple[str, ...]:
    name = entry.text("type")
    if name and name not in _TYPES:
        raise entry.error("type", f"the type {name!r} is not one of {', '.join(_TYPES)}")
    if name != "array":
        return (name,) if name else ()
    if not (items := _types(entry.table("items"))):
        raise entry.error("type", "an array needs its items' type, as in `items: {type: string}`")
    return (name, *items)
