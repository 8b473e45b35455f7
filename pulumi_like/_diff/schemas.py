"""What providers' schemas say about which changes replace a resource."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple
from urllib.parse import unquote

from pulumi_like._protocol.paths import Path


class _Property(NamedTuple):
    replaces: bool
    #: The token of the object that it holds, inside `depth` lists or maps.
    holds: str
    depth: int


class Schemas:
    """Keeps only the marks `willReplaceOnChanges` and the ways to them, as schemas are large."""

    def __init__(self) -> None:
        self._resources: dict[str, dict[str, _Property]] = {}
        self._objects: dict[str, dict[str, _Property]] = {}

    def add(self, schema: Mapping[str, Any]) -> None:
        """Take in one package's schema. A malformed one raises `AttributeError` or `TypeError`."""
        for token, resource in (schema.get("resources") or {}).items():
            self._resources[token] = _properties(resource.get("inputProperties"))
        for token, described in (schema.get("types") or {}).items():
            self._objects[token] = _properties(described.get("properties"))

    def replaces(self, type_: str, path: Path) -> bool:
        """Whether a path leads to a marked property, or through one."""
        properties, position = self._resources.get(type_, {}), 0
        while position < len(path) and (found := properties.get(str(path[position]))):
            if found.replaces:
                return True
            properties, position = self._objects.get(found.holds, {}), position + 1 + found.depth
        return False


def _properties(described: Mapping[str, Any] | None) -> dict[str, _Property]:
    properties = {}
    for name, spec in (described or {}).items():
        inner, depth = spec, 0
        while element := inner.get("items") or inner.get("additionalProperties"):
            inner, depth = element, depth + 1
        holds = unquote(inner.get("$ref", "").partition("#/types/")[2])
        if (replaces := spec.get("willReplaceOnChanges") is True) or holds:
            properties[name] = _Property(replaces, holds, depth)
    return properties
