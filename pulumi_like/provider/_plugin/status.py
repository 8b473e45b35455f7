"""The error that tells the engine of a partial failure."""

from __future__ import annotations

from collections.abc import Mapping

from pulumi_like._protocol import pb_provider as pb
from pulumi_like._protocol.codec import encode_struct
from pulumi_like._runtime.connection import RpcError
from pulumi_like.provider._plugin.base import sendable

_UNKNOWN = 2


def init_failed(
    message: str, id_: str, state: Mapping[str, object], inputs: Mapping[str, object]
) -> RpcError:
    """A create or update failed, and the engine must save the resource all the same.

    The detail travels in a `google.rpc.Status`, whose few fields are written here to spare a
    dependency on googleapis-common-protos.
    """
    message = sendable(message)
    detail = pb.ErrorResourceInitFailed(id=id_, reasons=[message])
    encode_struct(state, detail.properties)
    encode_struct(inputs, detail.inputs)
    url = f"type.googleapis.com/{detail.DESCRIPTOR.full_name}"
    packed = _field(1, url.encode()) + _field(2, detail.SerializeToString())
    status = bytes([1 << 3, _UNKNOWN]) + _field(2, message.encode()) + _field(3, packed)
    return RpcError("UNKNOWN", message, (("grpc-status-details-bin", status),))


def _field(number: int, data: bytes) -> bytes:
    """A length-delimited protobuf field."""
    header, length = bytearray([number << 3 | 2]), len(data)
    while length > 0x7F:
        header.append(length & 0x7F | 0x80)
        length >>= 7
    return bytes(header) + bytes([length]) + data
