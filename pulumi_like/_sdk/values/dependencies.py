"""From the resources that something depends on to the URNs that the engine records.

The engine neither waits for dependencies nor checks them, so that is done here.
"""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import Any

from pulumi_like._runtime.concurrency.stall import entry
from pulumi_like._runtime.core.job import Steps
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._sdk.model.node import Node
from pulumi_like._sdk.model.options import is_listing
from pulumi_like._sdk.model.output_steps import flatten
from pulumi_like._sdk.model.references import is_resource, node_of


def expand(nodes: Iterable[Node], dependant: Node | None = None) -> list[Node]:
    """Replace each local component by the resources below it that are not local components."""
    found: dict[Node, None] = {}
    walked: set[Node] = set()
    for start in nodes:
        stack = [start]
        while stack:
            node = stack.pop()
            if node is dependant:
                _refuse_cycle(node, start)
                # Keep only the siblings declared before the dependant: they cannot form a cycle.
                stack, walked = [], set()
            elif not node.is_group:
                found[node] = None
            elif node not in walked:
                walked.add(node)
                stack += reversed(node.children or ())
    return list(found)


def _refuse_cycle(node: Node, through: Node) -> None:
    if os.environ.get("PULUMI_ERROR_ON_DEPENDENCY_CYCLES", "").lower() == "false":
        return
    via = "" if through is node else f"{entry(str(through), through.site)}, which includes "
    raise ProgramError(
        f"a dependency cycle: it depends on {via}{entry(str(node), node.site)} itself. "
        "Remove that dependency; a parent is always registered before its children."
    )


def wait_for(nodes: Iterable[Node], dependant: Node | None = None) -> Steps[list[str]]:
    """Wait until the engine knows the resources, and return the URNs to depend on."""
    urns = []
    for node in expand(nodes, dependant):
        cell = node.registered
        if not cell.done or cell.error is not None:
            yield cell
        urns.append(node.urn)
    return urns


def named_by(depends_on: Any) -> Steps[list[Node]]:
    """The resources in a `depends_on` option, and those that its Outputs came from."""
    nodes: list[Node] = []
    stack = [depends_on]
    while stack:
        item = stack.pop()
        if is_resource(item):
            nodes.append(node_of(item))
        elif is_listing(item):
            stack += reversed(list(item))
        elif item is not None:
            value, known, _, sources = yield from flatten(item)
            if value is item:
                raise ProgramError(f"depends_on takes resources, not {type(item).__name__}")
            nodes += sources
            if known or isinstance(value, list):
                stack.append([v for v in value if is_resource(v)] if not known else value)
    return nodes
