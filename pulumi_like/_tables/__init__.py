"""The tables of which changes replace a resource. `python -m tests.diff.measuring` makes them.

A package's file has a line for each type, with its token, a tab and its node as JSON. The token `*`
stands for the types that have no line, and `versions` says what the table was made from.

A node describes an input, or all of a resource's. It starts with three letters, for a change of the
value, for its being added and for its being removed:

    u  in place        r  replaces        d  depends on the values        ?  not known

A node with nothing else to say is just that text. Otherwise it is a map, with these keys:

    ""   the letters
    "="  the value that the provider takes where the program gives none
    "#"  true for a list whose order means nothing
    "?"  a test that decides a change, as `pulumi_like._diff.replacing` reads it
    "@"  for a type, the Terraform type that was measured
    "*"  the node of every member that has none of its own
    any other key: the node of the member with that wire name. Lists add no level.
"""

from __future__ import annotations

import functools
import gzip
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pulumi_like._protocol.urn import package_of

Node = dict[str, Any]

FOLDER = Path(__file__).parent
PACKAGES = ("aws", "azure", "azure-native", "gcp", "kubernetes")
IN_PLACE, NOT_KNOWN = "uuu", "???"
_ABOUT = ("", "=", "#", "?", "@")


@functools.cache
def lines_of(package: str) -> dict[str, str]:
    """The JSON text of each type of a package. Empty if it has no table."""
    if package not in PACKAGES:
        return {}
    text = gzip.decompress((FOLDER / f"{package}.tsv.gz").read_bytes()).decode()
    return dict(line.split("\t") for line in text.splitlines())


@functools.cache
def node_of(type_: str) -> Node | None:
    """The node of a resource type, or of a provider's settings, if a table has one."""
    lines = lines_of(package_of(type_))
    text = lines.get(type_, lines.get("*"))
    return None if text is None else _as_map(json.loads(text))


def _as_map(node: Node | str) -> Node:
    return {"": node} if isinstance(node, str) else node


def has_members(node: Node) -> bool:
    return any(key not in _ABOUT for key in node)


def member(node: Node, key: str) -> Node:
    """The node of a member. In a node that has none, every part is like the whole."""
    if not has_members(node):
        return node
    return _as_map(node[key] if key in node and key not in _ABOUT else node.get("*", NOT_KNOWN))


def letters_in(node: Node) -> set[str]:
    """All that a change anywhere in a node may do. A node may hold itself."""

    def walk(node: Node) -> Iterator[str]:
        seen.add(id(node))
        yield from node[""]
        for key, inner in node.items():
            if key not in _ABOUT and id(inner) not in seen:
                yield from inner if isinstance(inner, str) else walk(inner)

    seen: set[int] = set()
    return set(walk(node))
