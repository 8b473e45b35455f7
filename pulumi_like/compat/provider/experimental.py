"""`pulumi.provider.experimental`: serving annotated component classes."""

from __future__ import annotations

import sys
from types import ModuleType

from pulumi_like._sdk.resources.component import ComponentResource
from pulumi_like.provider._components.plugin import PackagePlugin
from pulumi_like.provider._model import Provider
from pulumi_like.provider._serving import serve_plugin

__all__ = ["component_provider_host"]


def component_provider_host(
    components: list[type[ComponentResource]],
    name: str,
    namespace: str | None = None,
    version: str | None = None,
) -> None:
    """Serve the components as the package `name`. Their arguments arrive as dictionaries."""
    version = (version or "0.0.0").removeprefix("v")
    provider = Provider(name, version=version, components=components, namespace=namespace)
    serve_plugin(PackagePlugin(provider, official=True), sys.argv[1:])


def components_from_module(mod: ModuleType) -> list[type[ComponentResource]]:
    """The component classes among a module's names."""
    classes = (value for value in vars(mod).values() if isinstance(value, type))
    return [c for c in classes if issubclass(c, ComponentResource) and c is not ComponentResource]
