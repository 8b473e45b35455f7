# Written by proto/generate.py. Do not edit.

from pulumi_like._protocol.pool import load as _load

DESCRIPTOR = _load(
    globals(),
    b'\n\x0cplugin.proto\x12\tpulumirpc"&\n\nPluginInfo\x12\x18\n\x07version\x18\x01 \x01(\tR\x07versio'
    b'n"(\n\x0cPluginAttach\x12\x18\n\x07address\x18\x01 \x01(\tR\x07address"\xf4\x01\n\x10PluginDependency'
    b'\x12\x12\n\x04name\x18\x01 \x01(\tR\x04name\x12\x12\n\x04kind\x18\x02 \x01(\tR\x04kind\x12\x18\n\x07version\x18\x03 \x01(\tR\x07versi'
    b'on\x12\x16\n\x06server\x18\x04 \x01(\tR\x06server\x12H\n\tchecksums\x18\x05 \x03(\x0b2*.pulumirpc.Plugin'
    b'Dependency.ChecksumsEntryR\tchecksums\x1a<\n\x0eChecksumsEntry\x12\x10\n\x03key\x18\x01 '
    b'\x01(\tR\x03key\x12\x14\n\x05value\x18\x02 \x01(\x0cR\x05value:\x028\x01"\x88\x03\n\x11PackageDependency\x12\x12\n\x04name'
    b'\x18\x01 \x01(\tR\x04name\x12\x12\n\x04kind\x18\x02 \x01(\tR\x04kind\x12\x18\n\x07version\x18\x03 \x01(\tR\x07version\x12\x16\n\x06se'
    b'rver\x18\x04 \x01(\tR\x06server\x12I\n\tchecksums\x18\x05 \x03(\x0b2+.pulumirpc.PackageDepende'
    b'ncy.ChecksumsEntryR\tchecksums\x12N\n\x10parameterization\x18\x06 \x01(\x0b2".pulumi'
    b'rpc.PackageParameterizationR\x10parameterization\x12@\n\textension\x18\x07 \x01(\x0b'
    b'2".pulumirpc.PackageParameterizationR\textension\x1a<\n\x0eChecksumsEntr'
    b'y\x12\x10\n\x03key\x18\x01 \x01(\tR\x03key\x12\x14\n\x05value\x18\x02 \x01(\x0cR\x05value:\x028\x01"]\n\x17PackageParamete'
    b'rization\x12\x12\n\x04name\x18\x01 \x01(\tR\x04name\x12\x18\n\x07version\x18\x02 \x01(\tR\x07version\x12\x14\n\x05value\x18'
    b'\x03 \x01(\x0cR\x05value"\xfa\x01\n\x0bPackageSpec\x12\x16\n\x06source\x18\x01 \x01(\tR\x06source\x12\x18\n\x07version\x18'
    b'\x02 \x01(\tR\x07version\x12\x1e\n\nparameters\x18\x03 \x03(\tR\nparameters\x12C\n\tchecksums\x18\x04 \x03('
    b'\x0b2%.pulumirpc.PackageSpec.ChecksumsEntryR\tchecksums\x12\x16\n\x06server\x18\x05 '
    b'\x01(\tR\x06server\x1a<\n\x0eChecksumsEntry\x12\x10\n\x03key\x18\x01 \x01(\tR\x03key\x12\x14\n\x05value\x18\x02 \x01(\x0cR\x05'
    b'value:\x028\x01b\x06proto3'
)
__all__ = [
    "PluginInfo",
    "PluginAttach",
    "PluginDependency",
    "PackageDependency",
    "PackageParameterization",
    "PackageSpec",
]
