"""Serve Python plugins to OpenTofu, and use Terraform's plugins from Python and from programs.

It needs the `terraform` extra. See docs/terraform.md.
"""

from __future__ import annotations

import importlib
import importlib.util
from typing import TYPE_CHECKING, Any

from pulumi_like._protocol.values import UNKNOWN
from pulumi_like.terraform._model.errors import (
    Diagnostic,
    DiagnosticError,
    DiagnosticWarning,
    HandshakeTimeoutError,
    PluginCrashedError,
    PluginError,
    PluginNotFoundError,
    ProtocolError,
)

if TYPE_CHECKING:
    from pulumi_like.provider._model import Context, InvalidInput, field
    from pulumi_like.terraform._consumer.client import (
        Plugin,
        ProviderClient,
        ProvisionerClient,
        launch,
    )
    from pulumi_like.terraform._consumer.hooks import ProvisionerHook
    from pulumi_like.terraform._model.schema import Attribute, Block, NestedBlock, ProviderSchema
    from pulumi_like.terraform._plugin.install import Installed, install
    from pulumi_like.terraform._plugin.serve import serve

for _package in ("cryptography", "msgpack"):
    if importlib.util.find_spec(_package) is None:
        raise ModuleNotFoundError(
            f"pulumi_like.terraform needs {_package}: pip install 'path/to/clone[terraform]'",
            name=_package,
        )

# OpenTofu starts a plugin a dozen times in a run, so each part loads only when it is used.
_LAZY = {
    "pulumi_like.provider._model": ("Context", "InvalidInput", "field"),
    f"{__name__}._consumer.client": ("Plugin", "ProviderClient", "ProvisionerClient", "launch"),
    f"{__name__}._consumer.hooks": ("ProvisionerHook",),
    f"{__name__}._plugin.install": ("Installed", "install"),
    f"{__name__}._model.schema": ("Attribute", "Block", "NestedBlock", "ProviderSchema"),
    f"{__name__}._plugin.serve": ("serve",),
}

__all__ = [
    "UNKNOWN",
    "Attribute",
    "Block",
    "Context",
    "Diagnostic",
    "DiagnosticError",
    "DiagnosticWarning",
    "HandshakeTimeoutError",
    "Installed",
    "InvalidInput",
    "NestedBlock",
    "Plugin",
    "PluginCrashedError",
    "PluginError",
    "PluginNotFoundError",
    "ProtocolError",
    "ProviderClient",
    "ProviderSchema",
    "ProvisionerClient",
    "ProvisionerHook",
    "field",
    "install",
    "launch",
    "serve",
]

if not TYPE_CHECKING:  # or every misspelt name would pass a type checker

    def __getattr__(name: str) -> Any:
        for module, names in _LAZY.items():
            if name in names:
                return getattr(importlib.import_module(module), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
