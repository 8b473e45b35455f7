"""`pulumi.runtime.rpc`: the helpers for the tagged dictionaries in which mocks see secrets."""

from __future__ import annotations

from typing import Any

from pulumi_like._protocol import codec
from pulumi_like.runtime import (
    ResourceModule,
    ResourcePackage,
    register_resource_module,
    register_resource_package,
)

__all__ = [
    "UNKNOWN",
    "ResourceModule",
    "ResourcePackage",
    "is_rpc_secret",
    "register_resource_module",
    "register_resource_package",
    "unwrap_rpc_secret",
    "wrap_rpc_secret",
]

UNKNOWN = codec.UNKNOWN_STRING
_special_sig_key = codec.SIGNATURE_KEY
_special_secret_sig = codec.SECRET_SIGNATURE
_special_resource_sig = codec.REFERENCE_SIGNATURE


def is_rpc_secret(value: Any) -> bool:
    """Whether a value is the dictionary that wraps a secret."""
    return isinstance(value, dict) and value.get(_special_sig_key) == _special_secret_sig


def wrap_rpc_secret(value: Any) -> Any:
    """The value in the dictionary that marks a secret, unless it is one already."""
    return (
        value if is_rpc_secret(value) else {_special_sig_key: _special_secret_sig, "value": value}
    )


def unwrap_rpc_secret(value: Any) -> Any:
    """What a secret holds. Any other value is returned as it is."""
    return value["value"] if is_rpc_secret(value) else value
