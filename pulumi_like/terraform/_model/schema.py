"""Schemas of configuration blocks, and checking a configuration against one."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from pulumi_like._protocol.spelling import nearest
from pulumi_like._protocol.values import Unknown
from pulumi_like.terraform._model import cty
from pulumi_like.terraform._model.errors import Diagnostic, DiagnosticError, Key, Path, invalid
from pulumi_like.terraform._model.types import (
    DYNAMIC,
    STRING,
    Collection,
    Object,
    Type,
    has_dynamic,
)

Nesting = Literal["single", "list", "set", "map", "group"]
CONNECTION_TYPE = Collection("map", STRING)


@dataclass(frozen=True, slots=True)
class Attribute:
    """One argument or result in a `Block`.

    Attributes:
        type: The value's type in Terraform's type system.
        description: The plugin's documentation of the attribute.
        required: The configuration must set it.
        optional: The configuration may set it.
        computed: The plugin sets it. If it is also optional, only when the configuration does not.
        sensitive: Its value should be hidden in output.
    """

    type: Type
    description: str = ""
    required: bool = False
    optional: bool = False
    computed: bool = False
    sensitive: bool = False


@dataclass(frozen=True, slots=True)
class NestedBlock:
    """A kind of block that may appear inside another.

    Attributes:
        block: The schema of each such block.
        nesting: How the blocks are collected: "single", "group", "list", "set" or "map".
        min_items: The fewest blocks that are allowed.
        max_items: The most blocks that are allowed, or 0 for no limit.
    """

    block: Block
    nesting: Nesting
    min_items: int = 0
    max_items: int = 0

    @property
    def type(self) -> Type:
        """The type of the value that holds all blocks of this kind."""
        element = self.block.type
        if self.nesting == "single" or self.nesting == "group":
            return element
        if self.nesting != "set" and has_dynamic(element):
            return DYNAMIC  # the elements may differ in type, which a list or map cannot hold
        return Collection(self.nesting, element)


@dataclass(frozen=True, slots=True)
class Block:
    """The schema of a provisioner, a provider's settings, a resource or a data source.

    Attributes:
        attributes: The arguments and results, by name.
        blocks: The kinds of nested block, by name.
        description: The plugin's documentation of the block.
    """

    attributes: Mapping[str, Attribute] = field(default_factory=dict)
    blocks: Mapping[str, NestedBlock] = field(default_factory=dict)
    description: str = ""

    @property
    def members(self) -> Mapping[str, Attribute | NestedBlock]:
        """The attributes and the nested blocks."""
        return {**self.attributes, **self.blocks}

    @property
    def type(self) -> Object:
        """The type of the block's values."""
        return Object({name: member.type for name, member in self.members.items()})


@dataclass(frozen=True, slots=True)
class ProviderSchema:
    """Everything that a provider declares.

    Attributes:
        config: The schema of the `provider` block.
        resources: The schema of each resource, by type name.
        data_sources: The schema of each data source, by type name.
    """

    config: Block
    resources: Mapping[str, Block]
    data_sources: Mapping[str, Block]


def conform(block: Block, config: Mapping[str, object]) -> dict[str, object]:
    """A configuration as a plugin expects it: complete, and with every value of the right type.

    Terraform makes these checks before it calls a plugin, so plugins do not repeat them. Raises
    `DiagnosticError` with everything that is wrong.
    """
    problems: list[Diagnostic] = []
    value = _conform(block, config, (), problems)
    if problems:
        raise DiagnosticError(*problems)
    return dict(value)


def conform_connection(connection: Mapping[str, object] | None) -> dict[str, object]:
    """A provisioner's connection settings, each converted to a string."""
    settings = {} if connection is None else connection
    return dict(_attribute(Attribute(CONNECTION_TYPE), settings, ("connection",)))


def connection_secrets(connection: Mapping[str, object]) -> list[object]:
    """The passwords and keys among connection settings, those of a bastion or proxy included."""
    return [v for name, v in connection.items() if name.endswith(("password", "private_key"))]


def _conform(block: Block, config: object, path: Path, problems: list[Diagnostic]) -> Any:
    if isinstance(config, Unknown):
        return config
    if not isinstance(config, Mapping):
        problems.append(Diagnostic(f"must be a map, not {type(config).__name__}", path=path))
        return {}
    problems.extend(_strangers(block, config, path))
    value = dict.fromkeys(block.members)
    for name, member in block.members.items():
        where = (*path, name)
        try:
            if isinstance(member, Attribute):
                value[name] = _attribute(member, config.get(name), where)
            else:
                value[name] = _nested(member, config.get(name), where, problems)
        except DiagnosticError as error:
            problems.extend(error.diagnostics)
    return value


def _strangers(block: Block, config: Mapping[str, object], path: Path) -> Iterator[Diagnostic]:
    names = sorted(block.members)
    for name in map(str, config):
        if name not in names:
            near = nearest(name, names)
            hint = f"did you mean {near!r}?" if near else f"expected: {', '.join(names)}"
            yield Diagnostic("is not a known argument", hint if names else "", (*path, name))


def _attribute(attribute: Attribute, value: object, path: Path) -> Any:
    if value is None and attribute.required:
        raise invalid(path, "is required")
    if value is not None and attribute.computed and not attribute.optional:
        raise invalid(path, "is computed, and cannot be set")
    try:
        return cty.convert(value, attribute.type)
    except DiagnosticError as error:
        raise DiagnosticError(*(each.under(*path) for each in error.diagnostics)) from None


def _nested(nested: NestedBlock, value: object, path: Path, problems: list[Diagnostic]) -> object:
    if isinstance(value, Unknown):
        return value
    if nested.nesting == "single" and value is None:
        if nested.min_items:
            raise invalid(path, "is required")
        return None
    if nested.nesting == "group" and value is None:
        return _conform(nested.block, {}, path, [])  # absent, so nothing in it is required
    if nested.nesting in ("single", "group"):
        return _conform(nested.block, value, path, problems)
    if nested.nesting == "map":
        if not isinstance(value, Mapping | None):
            raise invalid(path, f"must be a map, not {type(value).__name__}")
        return {
            key: _conform(nested.block, item, (*path, Key(key)), problems)
            for key, item in (value or {}).items()
        }
    items = [] if value is None else value if isinstance(value, list | tuple) else [value]
    if len(items) < nested.min_items:
        raise invalid(path, f"needs at least {nested.min_items} blocks, not {len(items)}")
    if 0 < nested.max_items < len(items):
        raise invalid(path, f"takes at most {nested.max_items} blocks, not {len(items)}")
    return [_conform(nested.block, item, (*path, at), problems) for at, item in enumerate(items)]
