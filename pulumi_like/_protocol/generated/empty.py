# Written by proto/generate.py. Do not edit.

from pulumi_like._protocol.pool import load as _load

DESCRIPTOR = _load(
    globals(),
    b'\n\x1bgoogle/protobuf/empty.proto\x12\x0fgoogle.protobuf"\x07\n\x05Emptyb\x06proto3'
)
__all__ = [
    "Empty",
]
