"""All that is known of which changes replace a resource: the tables, and what the user adds."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple
from urllib.parse import unquote

from pulumi_like._protocol.paths import Path
from pulumi_like._tables import IN_PLACE, NOT_KNOWN, Node, node_of


class _Property(NamedTuple):
    replaces: bool
    #: The token of the object that it holds, inside so many maps and any lists.
    holds: str
    maps: int


class Schemas:
    """Keeps only the marks `willReplaceOnChanges` and the ways to them, as schemas are large."""

    def __init__(self) -> None:
        self._resources: dict[str, dict[str, _Property]] = {}
        self._objects: dict[str, dict[str, _Property]] = {}
        #: The types whose schema says that nothing else replaces them.
        self._complete: set[str] = set()
        #: By type, the user's word that these inputs replace it, and no others.
        self.declared: dict[str, list[Path]] = {}

    def add(self, schema: Mapping[str, Any]) -> None:
        """Take in one package's schema. A malformed one raises `AttributeError` or `TypeError`."""
        for token, resource in (schema.get("resources") or {}).items():
            self._resources[token] = _properties(resource.get("inputProperties"))
            if resource.get("language", {}).get("pulumi-like", {}).get("marksAllReplacements"):
                self._complete.add(token)
        for token, described in (schema.get("types") or {}).items():
            self._objects[token] = _properties(described.get("properties"))

    def tables(self, type_: str) -> list[Node]:
        """The nodes that describe a type's inputs, the most trusted first."""
        tables = [node_of(type_), {"": IN_PLACE} if type_ in self.declared else None]
        if type_ in self._resources:
            tables.append(self._node(self._resources[type_], type_ in self._complete, {}))
        return [each for each in tables if each is not None]

    def _node(
        self, properties: dict[str, _Property], complete: bool, made: dict[int, Node]
    ) -> Node:
        """A mark on an object of a bridged provider says nothing of the object's fields."""
        if id(properties) in made:
            return made[id(properties)]
        rest = IN_PLACE if complete else NOT_KNOWN
        node = made[id(properties)] = {"": rest, "*": rest}
        for name, (replaces, holds, maps) in properties.items():
            fields = self._objects.get(holds)
            if fields is None or (replaces and (complete or maps)):
                node[name] = "rrr" if replaces else rest
                continue
            inner = self._node(fields, complete, made)
            for _ in range(maps):
                inner = {"": rest, "*": inner}
            node[name] = inner | {"": "rrr"} if replaces else inner
        return node


def _properties(described: Mapping[str, Any] | None) -> dict[str, _Property]:
    properties = {}
    for name, spec in (described or {}).items():
        inner, maps = spec, 0
        while element := inner.get("items") or inner.get("additionalProperties"):
            inner, maps = element, maps + ("items" not in inner)
        holds = unquote(inner.get("$ref", "").partition("#/types/")[2])
        if (replaces := spec.get("willReplaceOnChanges") is True) or holds:
            properties[name] = _Property(replaces, holds, maps)
    return properties
