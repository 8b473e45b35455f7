"""Private attributes of the official classes that other code reads. Importing this adds them."""

from __future__ import annotations

from pulumi_like._sdk.model.node import Node
from pulumi_like._sdk.model.output import Output
from pulumi_like._sdk.model.references import resource_of
from pulumi_like._sdk.model.resource import Resource, _FromNode


def _option(name: str) -> _FromNode:
    return _FromNode(lambda node: node.options.get(name))


def _children(node: Node) -> set[Resource]:
    return {resource_of(child) for child in node.children or ()}


def _aliases(node: Node) -> list[Output[str]]:
    from pulumi_like.compat._helpers import collapse_alias_to_urn

    parent = node.options.get("parent")
    aliases = node.options.get("aliases", ())
    return [collapse_alias_to_urn(alias, node.name, node.type, parent) for alias in aliases]


_ADDITIONS: dict[type, dict[str, object]] = {
    # Generated SDKs await these to give a method's result as a plain value.
    Output: {
        "_future": property(lambda output: output.future(with_unknowns=True)),
        "_is_known": property(Output.is_known),
        "_is_secret": property(Output.is_secret),
        "_resources": property(Output.resources),
    },
    # The official mocks hide options, so tests look for them here.
    Resource: {
        "_aliases": _FromNode(_aliases),
        "_childResources": _FromNode(_children),
        "_plugin_download_url": _option("plugin_download_url"),
        "_protect": _option("protect"),
        "_provider": _option("provider"),
        "_providers": _FromNode(lambda node: dict(node.providers)),
        "_remote": _FromNode(lambda node: node.remote),
        "_transformations": _FromNode(lambda node: list(node.options.get("transformations", ()))),
        "_version": _option("version"),
    },
}

for _owner, _attributes in _ADDITIONS.items():
    for _name, _attribute in _attributes.items():
        setattr(_owner, _name, _attribute)
