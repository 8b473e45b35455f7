# Written by proto/generate.py. Do not edit.

from pulumi_like._protocol.pool import load as _load

DESCRIPTOR = _load(
    globals(),
    b'\n\x10controller.proto\x12\x06plugin"\x07\n\x05Empty"\x1d\n\x07Printed\x12\x12\n\x04data\x18\x02 \x01(\x0cR\x04da'
    b'ta2:\n\x0eGRPCController\x12(\n\x08Shutdown\x12\r.plugin.Empty\x1a\r.plugin.Empty2<'
    b'\n\tGRPCStdio\x12/\n\x0bStreamStdio\x12\r.plugin.Empty\x1a\x0f.plugin.Printed0\x01b\x06pr'
    b'oto3'
)
__all__ = [
    "Empty",
    "Printed",
]
