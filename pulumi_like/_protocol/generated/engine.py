# Written by proto/generate.py. Do not edit.

from pulumi_like._protocol.pool import load as _load
from . import empty as _
from . import struct as _

DESCRIPTOR = _load(
    globals(),
    b'\n\x0cengine.proto\x12\tpulumirpc\x1a\x1bgoogle/protobuf/empty.proto\x1a\x1cgoogle/p'
    b'rotobuf/struct.proto"\xa6\x01\n\nLogRequest\x122\n\x08severity\x18\x01 \x01(\x0e2\x16.pulumirp'
    b'c.LogSeverityR\x08severity\x12\x18\n\x07message\x18\x02 \x01(\tR\x07message\x12\x10\n\x03urn\x18\x03 \x01(\tR\x03'
    b'urn\x12\x1a\n\x08streamId\x18\x04 \x01(\x05R\x08streamId\x12\x1c\n\tephemeral\x18\x05 \x01(\x08R\tephemeral"\x18\n'
    b'\x16GetRootResourceRequest"+\n\x17GetRootResourceResponse\x12\x10\n\x03urn\x18\x01 \x01(\tR'
    b'\x03urn"*\n\x16SetRootResourceRequest\x12\x10\n\x03urn\x18\x01 \x01(\tR\x03urn"\x19\n\x17SetRootResou'
    b'rceResponse"b\n\x15StartDebuggingRequest\x12/\n\x06config\x18\x01 \x01(\x0b2\x17.google.pr'
    b'otobuf.StructR\x06config\x12\x18\n\x07message\x18\x02 \x01(\tR\x07message"O\n\x1bRequirePulumi'
    b'VersionRequest\x120\n\x14pulumi_version_range\x18\x01 \x01(\tR\x12pulumiVersionRange'
    b'"\x1e\n\x1cRequirePulumiVersionResponse*:\n\x0bLogSeverity\x12\t\n\x05DEBUG\x10\x00\x12\x08\n\x04IN'
    b'FO\x10\x01\x12\x0b\n\x07WARNING\x10\x02\x12\t\n\x05ERROR\x10\x032\xa7\x03\n\x06Engine\x124\n\x03Log\x12\x15.pulumirpc.LogRe'
    b'quest\x1a\x16.google.protobuf.Empty\x12X\n\x0fGetRootResource\x12!.pulumirpc.Get'
    b'RootResourceRequest\x1a".pulumirpc.GetRootResourceResponse\x12X\n\x0fSetRo'
    b'otResource\x12!.pulumirpc.SetRootResourceRequest\x1a".pulumirpc.SetRoo'
    b'tResourceResponse\x12J\n\x0eStartDebugging\x12 .pulumirpc.StartDebuggingRe'
    b'quest\x1a\x16.google.protobuf.Empty\x12g\n\x14RequirePulumiVersion\x12&.pulumirp'
    b"c.RequirePulumiVersionRequest\x1a'.pulumirpc.RequirePulumiVersionRe"
    b'sponseb\x06proto3'
)
__all__ = [
    "LogRequest",
    "GetRootResourceRequest",
    "GetRootResourceResponse",
    "SetRootResourceRequest",
    "SetRootResourceResponse",
    "StartDebuggingRequest",
    "RequirePulumiVersionRequest",
    "RequirePulumiVersionResponse",
    "LogSeverity",
    "DEBUG",
    "INFO",
    "WARNING",
    "ERROR",
]
