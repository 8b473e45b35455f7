"""Telling apart the placeholders of resources that have the same name.

Of a role and a queue that are both called `ingest`, the one that is declared first has the ARN
`ingest-arn`, and the other `ingest-queue-arn`. The queue's URL stays `ingest-url`, as no role has
one. The order of declaration decides because, unlike that of registration, it never varies.
"""

from __future__ import annotations

from collections import Counter
from itertools import islice

from pulumi_like._monitor.results.forms import DeclaredClasses
from pulumi_like._protocol.urn import PROVIDER_PREFIX
from pulumi_like._sdk.model.node import Node


def label_of(name: str, type_: str) -> str:
    """A label without the number that a second resource of the same name and type adds to it."""
    return f"{name}-{type_.rpartition(':')[2].lower()}"


class Namesakes:
    def __init__(self, declared: DeclaredClasses) -> None:
        self._declared = declared
        self._scanned = 0
        self._first: dict[str, Node] = {}
        #: For a name that is repeated, the properties that its resources have so far.
        self._taken: dict[str, set[str]] = {}
        self._labels: Counter[str] = Counter()
        self._apart: dict[str, tuple[str, set[str]]] = {}

    def apart(self, urn: str) -> tuple[str, set[str]]:
        """A resource's label, and the properties, `id` among them, that need it. Mostly none."""
        nodes = self._declared.nodes
        if unseen := len(nodes) - self._scanned:
            self._scanned += unseen
            for node in reversed(list(islice(reversed(nodes.values()), unseen))):  # type: ignore[call-overload]
                if node.custom and not node.type.startswith(PROVIDER_PREFIX):
                    self._add(node)
        return self._apart.get(urn) or ("", set())

    def _add(self, node: Node) -> None:
        first = self._first.setdefault(node.name, node)
        if first is node:
            return
        taken = self._taken.get(node.name) or self._properties(first)
        own, label = self._properties(node), label_of(node.name, node.type)
        self._labels[label] += 2 if label in self._first and not self._labels[label] else 1
        number = self._labels[label] if self._labels[label] > 1 else ""
        self._apart[node.urn] = f"{label}{number}", own & taken
        self._taken[node.name] = taken | own

    def _properties(self, node: Node) -> set[str]:
        """`name` is left out: two resources of a cloud may well have the same."""
        return {"id", *self._declared.outputs(node.urn).fields} - {"name"}
