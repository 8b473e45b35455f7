"""Starting to serve: as a process, or inside a test that runs the plugin's `__main__.py`."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from contextvars import ContextVar
from typing import TYPE_CHECKING, NoReturn

from pulumi_like.provider._model import DefinitionError, Provider

if TYPE_CHECKING:
    from pulumi_like.provider._plugin.base import ProviderPlugin

#: True while a test loads a plugin's folder.
EMBEDDING: ContextVar[bool] = ContextVar("pulumi_like_embedding", default=False)


class Embedded(BaseException):
    """Ends a plugin's `__main__.py` where it would start to serve, and hands the plugin over."""

    def __init__(self, plugin: ProviderPlugin) -> None:
        self.plugin = plugin


def serve(provider: Provider) -> NoReturn:
    """Serve a package to the Pulumi engine, and never return.

    Make this the last line of the plugin's `__main__.py`.

    Args:
        provider: The package to serve.

    Raises:
        DefinitionError: `provider` is not a `Provider`.
    """
    if not isinstance(provider, Provider):
        raise DefinitionError(
            f"serve() takes a Provider, not {type(provider).__name__}: "
            "serve(Provider('name', resources=[...], components=[...]))"
        )
    # Imported late, so that describing a package costs neither protobuf nor gRPC.
    from pulumi_like.provider._components.plugin import PackagePlugin

    serve_plugin(PackagePlugin(provider), sys.argv[1:])


def serve_plugin(plugin: ProviderPlugin, args: Sequence[str]) -> NoReturn:
    if EMBEDDING.get():
        raise Embedded(plugin)
    from pulumi_like.provider._plugin import server

    server.run(plugin, args)
