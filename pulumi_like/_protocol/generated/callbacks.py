# Written by proto/generate.py. Do not edit.

from pulumi_like._protocol.pool import load as _load

DESCRIPTOR = _load(
    globals(),
    b'\n\x0fcallbacks.proto\x12\tpulumirpc"h\n\x08Callback\x12\x16\n\x06target\x18\x01 \x01(\tR\x06target'
    b'\x12\x14\n\x05token\x18\x02 \x01(\tR\x05token\x12.\n\x13accepts_byte_string\x18\x03 \x01(\x08R\x11acceptsByte'
    b'String"G\n\x15CallbackInvokeRequest\x12\x14\n\x05token\x18\x01 \x01(\tR\x05token\x12\x18\n\x07request'
    b'\x18\x02 \x01(\x0cR\x07request"4\n\x16CallbackInvokeResponse\x12\x1a\n\x08response\x18\x01 \x01(\x0cR\x08res'
    b'ponse2Z\n\tCallbacks\x12M\n\x06Invoke\x12 .pulumirpc.CallbackInvokeRequest\x1a!'
    b'.pulumirpc.CallbackInvokeResponseb\x06proto3'
)
__all__ = [
    "Callback",
    "CallbackInvokeRequest",
    "CallbackInvokeResponse",
]
