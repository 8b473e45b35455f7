"""`pulumi.runtime.rpc`: the helpers for the tagged dictionaries in which mocks see secrets."""

from __future__ import annotations

from typing import Any

from pulumi_like._protocol import codec, pb
from pulumi_like._sdk.model import references
from pulumi_like._sdk.model.run import current_run
from pulumi_like._sdk.values.serialize import as_mapping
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
_special_asset_sig = codec.ASSET_SIGNATURE
_special_archive_sig = codec.ARCHIVE_SIGNATURE
_special_output_value_sig = codec.OUTPUT_SIGNATURE
# Tagging libraries read these to learn which resource classes the imported SDKs have.
_RESOURCE_MODULES = references.modules
_RESOURCE_PACKAGES = references.packages
ERROR_ON_DEPENDENCY_CYCLES_VAR = "PULUMI_ERROR_ON_DEPENDENCY_CYCLES"


def isLegalProtobufValue(value: object) -> bool:
    """Whether a `Struct` can hold a value of this type."""
    return isinstance(value, str | int | float | list | dict | None)


def deserialize_properties(props_struct: Any, keep_unknowns: bool | None = None) -> Any:
    """The values in a request's `Struct`, in the form in which mocks are given them."""
    from pulumi_like.compat._mocking.values import for_mock

    own = pb.Struct.FromString(props_struct.SerializeToString())
    return for_mock(current_run("deserialize_properties()"), codec.decode_struct(own))


async def serialize_properties(inputs: Any, property_deps: object = None) -> Any:
    """A `Struct` of the values, for a response. Dependencies are not reported."""
    from google.protobuf.struct_pb2 import Struct

    from pulumi_like.compat._mocking.values import from_mock

    values = await from_mock(current_run("serialize_properties()"), as_mapping(inputs, "inputs"))
    codec.encode_struct(values, own := pb.Struct())
    return Struct.FromString(own.SerializeToString())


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
