# Written by proto/generate.py. Do not edit.

from pulumi_like._protocol.pool import load as _load
from . import struct as _

DESCRIPTOR = _load(
    globals(),
    b'\n\x0ccommon.proto\x12\tpulumirpc\x1a\x1cgoogle/protobuf/struct.proto"\xfa\x01\n\x05Alia'
    b's\x12\x12\n\x03urn\x18\x01 \x01(\tH\x00R\x03urn\x12+\n\x04spec\x18\x02 \x01(\x0b2\x15.pulumirpc.Alias.SpecH\x00R\x04sp'
    b'ec\x1a\xa6\x01\n\x04Spec\x12\x12\n\x04name\x18\x01 \x01(\tR\x04name\x12\x12\n\x04type\x18\x02 \x01(\tR\x04type\x12\x14\n\x05stack\x18\x03 \x01'
    b'(\tR\x05stack\x12\x18\n\x07project\x18\x04 \x01(\tR\x07project\x12\x1e\n\tparentUrn\x18\x05 \x01(\tH\x00R\tparent'
    b'Urn\x12\x1c\n\x08noParent\x18\x06 \x01(\x08H\x00R\x08noParentB\x08\n\x06parentB\x07\n\x05alias"B\n\x0cCheckFai'
    b'lure\x12\x1a\n\x08property\x18\x01 \x01(\tR\x08property\x12\x16\n\x06reason\x18\x02 \x01(\tR\x06reason"\xf2\x02\n\x0cCal'
    b'lResponse\x12/\n\x06return\x18\x01 \x01(\x0b2\x17.google.protobuf.StructR\x06return\x12_\n\x12re'
    b'turnDependencies\x18\x02 \x03(\x0b2/.pulumirpc.CallResponse.ReturnDependenci'
    b'esEntryR\x12returnDependencies\x123\n\x08failures\x18\x03 \x03(\x0b2\x17.pulumirpc.CheckF'
    b'ailureR\x08failures\x1a(\n\x12ReturnDependencies\x12\x12\n\x04urns\x18\x01 \x03(\tR\x04urns\x1aq\n\x17Re'
    b'turnDependenciesEntry\x12\x10\n\x03key\x18\x01 \x01(\tR\x03key\x12@\n\x05value\x18\x02 \x01(\x0b2*.pulumir'
    b'pc.CallResponse.ReturnDependenciesR\x05value:\x028\x01b\x06proto3'
)
__all__ = [
    "Alias",
    "CheckFailure",
    "CallResponse",
]
