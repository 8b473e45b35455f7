# Written by proto/generate.py. Do not edit.

from pulumi_like._protocol.pool import load as _load
from . import callbacks as _
from . import common as _
from . import empty as _
from . import struct as _

DESCRIPTOR = _load(
    globals(),
    b'\n\rmonitor.proto\x12\tpulumirpc\x1a\x0fcallbacks.proto\x1a\x0ccommon.proto\x1a\x1bgoogl'
    b'e/protobuf/empty.proto\x1a\x1cgoogle/protobuf/struct.proto"\x8f\x03\n\x0eDeploym'
    b'entInfo\x12\x18\n\x07project\x18\x01 \x01(\tR\x07project\x12\x14\n\x05stack\x18\x02 \x01(\tR\x05stack\x12"\n\x0corgan'
    b'ization\x18\x03 \x01(\tR\x0corganization\x12=\n\x06config\x18\x04 \x03(\x0b2%.pulumirpc.Deployme'
    b'ntInfo.ConfigEntryR\x06config\x12*\n\x10configSecretKeys\x18\x05 \x03(\tR\x10configSecr'
    b'etKeys\x12\x16\n\x06dryRun\x18\x06 \x01(\x08R\x06dryRun\x12\x1a\n\x08parallel\x18\x07 \x01(\x05R\x08parallel\x12O\n\x11su'
    b'pportedFeatures\x18\x08 \x03(\x0e2!.pulumirpc.ResourceMonitorFeatureR\x11suppor'
    b'tedFeatures\x1a9\n\x0bConfigEntry\x12\x10\n\x03key\x18\x01 \x01(\tR\x03key\x12\x14\n\x05value\x18\x02 \x01(\tR\x05val'
    b'ue:\x028\x01"(\n\x16SupportsFeatureRequest\x12\x0e\n\x02id\x18\x01 \x01(\tR\x02id"9\n\x17SupportsFeat'
    b'ureResponse\x12\x1e\n\nhasSupport\x18\x01 \x01(\x08R\nhasSupport"\xfb\x02\n\x16RegisterPackageR'
    b'equest\x12\x12\n\x04name\x18\x01 \x01(\tR\x04name\x12\x18\n\x07version\x18\x02 \x01(\tR\x07version\x12!\n\x0cdownload'
    b'_url\x18\x03 \x01(\tR\x0bdownloadUrl\x12N\n\tchecksums\x18\x04 \x03(\x0b20.pulumirpc.RegisterP'
    b'ackageRequest.ChecksumsEntryR\tchecksums\x12G\n\x10parameterization\x18\x05 \x01('
    b'\x0b2\x1b.pulumirpc.ParameterizationR\x10parameterization\x129\n\textension\x18\x06 '
    b'\x01(\x0b2\x1b.pulumirpc.ParameterizationR\textension\x1a<\n\x0eChecksumsEntry\x12\x10\n'
    b'\x03key\x18\x01 \x01(\tR\x03key\x12\x14\n\x05value\x18\x02 \x01(\x0cR\x05value:\x028\x01"+\n\x17RegisterPackageResp'
    b'onse\x12\x10\n\x03ref\x18\x01 \x01(\tR\x03ref"V\n\x10Parameterization\x12\x12\n\x04name\x18\x01 \x01(\tR\x04name\x12\x18'
    b'\n\x07version\x18\x02 \x01(\tR\x07version\x12\x14\n\x05value\x18\x03 \x01(\x0cR\x05value"N\n\x0eSourcePosition'
    b'\x12\x10\n\x03uri\x18\x01 \x01(\tR\x03uri\x12\x12\n\x04line\x18\x02 \x01(\x05R\x04line\x12\x16\n\x06column\x18\x03 \x01(\x05R\x06column"7'
    b'\n\nStackFrame\x12)\n\x02pc\x18\x01 \x01(\x0b2\x19.pulumirpc.SourcePositionR\x02pc";\n\nStack'
    b'Trace\x12-\n\x06frames\x18\x01 \x03(\x0b2\x15.pulumirpc.StackFrameR\x06frames"\x8d\x17\n\x17Registe'
    b'rResourceRequest\x12\x12\n\x04type\x18\x01 \x01(\tR\x04type\x12\x12\n\x04name\x18\x02 \x01(\tR\x04name\x12\x16\n\x06pare'
    b'nt\x18\x03 \x01(\tR\x06parent\x12\x16\n\x06custom\x18\x04 \x01(\x08R\x06custom\x12/\n\x06object\x18\x05 \x01(\x0b2\x17.googl'
    b'e.protobuf.StructR\x06object\x12\x1d\n\x07protect\x18\x06 \x01(\x08H\x00R\x07protect\x88\x01\x01\x12"\n\x0cdepe'
    b'ndencies\x18\x07 \x03(\tR\x0cdependencies\x12\x1a\n\x08provider\x18\x08 \x01(\tR\x08provider\x12p\n\x14prop'
    b'ertyDependencies\x18\t \x03(\x0b2<.pulumirpc.RegisterResourceRequest.Prope'
    b'rtyDependenciesEntryR\x14propertyDependencies\x120\n\x13deleteBeforeReplac'
    b'e\x18\n \x01(\x08R\x13deleteBeforeReplace\x12\x18\n\x07version\x18\x0b \x01(\tR\x07version\x12$\n\rignore'
    b'Changes\x18\x0c \x03(\tR\rignoreChanges\x12$\n\racceptSecrets\x18\r \x01(\x08R\racceptSecre'
    b'ts\x128\n\x17additionalSecretOutputs\x18\x0e \x03(\tR\x17additionalSecretOutputs\x12\x1c\n\t'
    b'aliasURNs\x18\x0f \x03(\tR\taliasURNs\x12\x1a\n\x08importId\x18\x10 \x01(\tR\x08importId\x12Y\n\x0ecustom'
    b'Timeouts\x18\x11 \x01(\x0b21.pulumirpc.RegisterResourceRequest.CustomTimeout'
    b'sR\x0ecustomTimeouts\x12>\n\x1adeleteBeforeReplaceDefined\x18\x12 \x01(\x08R\x1adeleteBef'
    b'oreReplaceDefined\x124\n\x15supportsPartialValues\x18\x13 \x01(\x08R\x15supportsPartia'
    b'lValues\x12\x16\n\x06remote\x18\x14 \x01(\x08R\x06remote\x12(\n\x0facceptResources\x18\x15 \x01(\x08R\x0faccept'
    b'Resources\x12O\n\tproviders\x18\x16 \x03(\x0b21.pulumirpc.RegisterResourceRequest'
    b'.ProvidersEntryR\tproviders\x12*\n\x10replaceOnChanges\x18\x17 \x03(\tR\x10replaceOnC'
    b'hanges\x12,\n\x11pluginDownloadURL\x18\x18 \x01(\tR\x11pluginDownloadURL\x12+\n\x0eretainOn'
    b'Delete\x18\x19 \x01(\x08H\x01R\x0eretainOnDelete\x88\x01\x01\x12*\n\x07aliases\x18\x1a \x03(\x0b2\x10.pulumirpc.A'
    b'liasR\x07aliases\x12 \n\x0bdeletedWith\x18\x1b \x01(\tR\x0bdeletedWith\x12\x1e\n\naliasSpecs\x18\x1c '
    b'\x01(\x08R\naliasSpecs\x12A\n\x0esourcePosition\x18\x1d \x01(\x0b2\x19.pulumirpc.SourcePositi'
    b'onR\x0esourcePosition\x12a\n\x0fpluginChecksums\x18\x1e \x03(\x0b27.pulumirpc.Register'
    b'ResourceRequest.PluginChecksumsEntryR\x0fpluginChecksums\x123\n\ntransfo'
    b'rms\x18\x1f \x03(\x0b2\x13.pulumirpc.CallbackR\ntransforms\x128\n\x17supportsResultRepo'
    b'rting\x18  \x01(\x08R\x17supportsResultReporting\x12\x1e\n\npackageRef\x18! \x01(\tR\npackag'
    b'eRef\x12R\n\x05hooks\x18" \x01(\x0b27.pulumirpc.RegisterResourceRequest.Resource'
    b'HooksBindingH\x02R\x05hooks\x88\x01\x01\x125\n\nstackTrace\x18# \x01(\x0b2\x15.pulumirpc.StackTr'
    b'aceR\nstackTrace\x126\n\x16parentStackTraceHandle\x18$ \x01(\tR\x16parentStackTrac'
    b'eHandle\x12\x1c\n\thideDiffs\x18% \x03(\tR\thideDiffs\x12!\n\x0creplace_with\x18& \x03(\tR\x0brep'
    b"laceWith\x12G\n\x13replacement_trigger\x18' \x01(\x0b2\x16.google.protobuf.ValueR\x12r"
    b'eplacementTrigger\x12\x1c\n\tsnippetId\x18( \x01(\tR\tsnippetId\x12^\n\x0eenvVarMapping'
    b's\x18) \x03(\x0b26.pulumirpc.RegisterResourceRequest.EnvVarMappingsEntryR'
    b'\x0eenvVarMappings\x12.\n\x13accepts_byte_string\x18* \x01(\x08R\x11acceptsByteString\x12'
    b'>\n\x10state_migrations\x18+ \x03(\x0b2\x13.pulumirpc.CallbackR\x0fstateMigrations\x12'
    b',\n\x12uses_output_values\x18, \x01(\x08R\x10usesOutputValues\x1a*\n\x14PropertyDepende'
    b'ncies\x12\x12\n\x04urns\x18\x01 \x03(\tR\x04urns\x1al\n\x0eCustomTimeouts\x12\x16\n\x06create\x18\x01 \x01(\tR\x06cre'
    b'ate\x12\x16\n\x06update\x18\x02 \x01(\tR\x06update\x12\x16\n\x06delete\x18\x03 \x01(\tR\x06delete\x12\x12\n\x04read\x18\x04 \x01('
    b'\tR\x04read\x1a\x89\x02\n\x14ResourceHooksBinding\x12#\n\rbefore_create\x18\x01 \x03(\tR\x0cbeforeC'
    b'reate\x12!\n\x0cafter_create\x18\x02 \x03(\tR\x0bafterCreate\x12#\n\rbefore_update\x18\x03 \x03(\tR'
    b'\x0cbeforeUpdate\x12!\n\x0cafter_update\x18\x04 \x03(\tR\x0bafterUpdate\x12#\n\rbefore_delet'
    b'e\x18\x05 \x03(\tR\x0cbeforeDelete\x12!\n\x0cafter_delete\x18\x06 \x03(\tR\x0bafterDelete\x12\x19\n\x08on_e'
    b'rror\x18\x07 \x03(\tR\x07onError\x1a\x80\x01\n\x19PropertyDependenciesEntry\x12\x10\n\x03key\x18\x01 \x01(\tR\x03'
    b'key\x12M\n\x05value\x18\x02 \x01(\x0b27.pulumirpc.RegisterResourceRequest.PropertyD'
    b'ependenciesR\x05value:\x028\x01\x1a<\n\x0eProvidersEntry\x12\x10\n\x03key\x18\x01 \x01(\tR\x03key\x12\x14\n\x05va'
    b'lue\x18\x02 \x01(\tR\x05value:\x028\x01\x1aB\n\x14PluginChecksumsEntry\x12\x10\n\x03key\x18\x01 \x01(\tR\x03key\x12\x14'
    b'\n\x05value\x18\x02 \x01(\x0cR\x05value:\x028\x01\x1aA\n\x13EnvVarMappingsEntry\x12\x10\n\x03key\x18\x01 \x01(\tR\x03ke'
    b'y\x12\x14\n\x05value\x18\x02 \x01(\tR\x05value:\x028\x01B\n\n\x08_protectB\x11\n\x0f_retainOnDeleteB\x08\n\x06_h'
    b'ooks"\x87\x04\n\x18RegisterResourceResponse\x12\x10\n\x03urn\x18\x01 \x01(\tR\x03urn\x12\x0e\n\x02id\x18\x02 \x01(\tR'
    b'\x02id\x12/\n\x06object\x18\x03 \x01(\x0b2\x17.google.protobuf.StructR\x06object\x12\x16\n\x06stable\x18\x04'
    b' \x01(\x08R\x06stable\x12\x18\n\x07stables\x18\x05 \x03(\tR\x07stables\x12q\n\x14propertyDependencies\x18\x06'
    b' \x03(\x0b2=.pulumirpc.RegisterResourceResponse.PropertyDependenciesEn'
    b'tryR\x14propertyDependencies\x12)\n\x06result\x18\x07 \x01(\x0e2\x11.pulumirpc.ResultR\x06re'
    b'sult\x12\x18\n\x07unknown\x18\x08 \x01(\x08R\x07unknown\x1a*\n\x14PropertyDependencies\x12\x12\n\x04urns\x18\x01'
    b' \x03(\tR\x04urns\x1a\x81\x01\n\x19PropertyDependenciesEntry\x12\x10\n\x03key\x18\x01 \x01(\tR\x03key\x12N\n\x05va'
    b'lue\x18\x02 \x01(\x0b28.pulumirpc.RegisterResourceResponse.PropertyDependenc'
    b'iesR\x05value:\x028\x01"e\n\x1eRegisterResourceOutputsRequest\x12\x10\n\x03urn\x18\x01 \x01(\tR\x03u'
    b'rn\x121\n\x07outputs\x18\x02 \x01(\x0b2\x17.google.protobuf.StructR\x07outputs"\xd5\x06\n\x13ReadRe'
    b'sourceRequest\x12\x0e\n\x02id\x18\x01 \x01(\tR\x02id\x12\x12\n\x04type\x18\x02 \x01(\tR\x04type\x12\x12\n\x04name\x18\x03 \x01(\tR'
    b'\x04name\x12\x16\n\x06parent\x18\x04 \x01(\tR\x06parent\x127\n\nproperties\x18\x05 \x01(\x0b2\x17.google.proto'
    b'buf.StructR\nproperties\x12"\n\x0cdependencies\x18\x06 \x03(\tR\x0cdependencies\x12\x1a\n\x08pr'
    b'ovider\x18\x07 \x01(\tR\x08provider\x12\x18\n\x07version\x18\x08 \x01(\tR\x07version\x12$\n\racceptSecret'
    b's\x18\t \x01(\x08R\racceptSecrets\x128\n\x17additionalSecretOutputs\x18\n \x03(\tR\x17additio'
    b'nalSecretOutputs\x12(\n\x0facceptResources\x18\x0c \x01(\x08R\x0facceptResources\x12,\n\x11pl'
    b'uginDownloadURL\x18\r \x01(\tR\x11pluginDownloadURL\x12A\n\x0esourcePosition\x18\x0e \x01(\x0b'
    b'2\x19.pulumirpc.SourcePositionR\x0esourcePosition\x12]\n\x0fpluginChecksums\x18\x0f'
    b' \x03(\x0b23.pulumirpc.ReadResourceRequest.PluginChecksumsEntryR\x0fplugi'
    b'nChecksums\x12\x1e\n\npackageRef\x18\x10 \x01(\tR\npackageRef\x125\n\nstackTrace\x18\x11 \x01(\x0b2\x15'
    b'.pulumirpc.StackTraceR\nstackTrace\x126\n\x16parentStackTraceHandle\x18\x12 \x01('
    b'\tR\x16parentStackTraceHandle\x12.\n\x13accepts_byte_string\x18\x13 \x01(\x08R\x11acceptsB'
    b'yteString\x1aB\n\x14PluginChecksumsEntry\x12\x10\n\x03key\x18\x01 \x01(\tR\x03key\x12\x14\n\x05value\x18\x02 \x01'
    b'(\x0cR\x05value:\x028\x01"\xb6\x01\n\x14ReadResourceResponse\x12\x10\n\x03urn\x18\x01 \x01(\tR\x03urn\x127\n\nprop'
    b'erties\x18\x02 \x01(\x0b2\x17.google.protobuf.StructR\nproperties\x12)\n\x06result\x18\x03 \x01('
    b'\x0e2\x11.pulumirpc.ResultR\x06result\x12\x18\n\x07unknown\x18\x04 \x01(\x08R\x07unknown\x12\x0e\n\x02id\x18\x05 \x01'
    b'(\tR\x02id"\xb5\x03\n\x15ExistsResourceRequest\x12\x12\n\x04type\x18\x01 \x01(\tR\x04type\x12\x0e\n\x02id\x18\x02 \x01(\t'
    b'R\x02id\x12\x16\n\x06parent\x18\x03 \x01(\tR\x06parent\x127\n\nproperties\x18\x04 \x01(\x0b2\x17.google.protob'
    b'uf.StructR\nproperties\x12\x1a\n\x08provider\x18\x05 \x01(\tR\x08provider\x12\x18\n\x07version\x18\x06 \x01'
    b'(\tR\x07version\x12,\n\x11pluginDownloadURL\x18\x07 \x01(\tR\x11pluginDownloadURL\x12_\n\x0fplu'
    b'ginChecksums\x18\x08 \x03(\x0b25.pulumirpc.ExistsResourceRequest.PluginCheck'
    b'sumsEntryR\x0fpluginChecksums\x12\x1e\n\npackageRef\x18\t \x01(\tR\npackageRef\x1aB\n\x14Pl'
    b'uginChecksumsEntry\x12\x10\n\x03key\x18\x01 \x01(\tR\x03key\x12\x14\n\x05value\x18\x02 \x01(\x0cR\x05value:\x028\x01"J'
    b'\n\x16ExistsResourceResponse\x12\x16\n\x06exists\x18\x01 \x01(\x08R\x06exists\x12\x18\n\x07unknown\x18\x02 \x01('
    b'\x08R\x07unknown"\xf3\x05\n\x15ResourceInvokeRequest\x12\x10\n\x03tok\x18\x01 \x01(\tR\x03tok\x12+\n\x04args\x18\x02'
    b' \x01(\x0b2\x17.google.protobuf.StructR\x04args\x12\x1a\n\x08provider\x18\x03 \x01(\tR\x08provider\x12'
    b'\x18\n\x07version\x18\x04 \x01(\tR\x07version\x12(\n\x0facceptResources\x18\x05 \x01(\x08R\x0facceptResour'
    b'ces\x12,\n\x11pluginDownloadURL\x18\x06 \x01(\tR\x11pluginDownloadURL\x12A\n\x0esourcePosit'
    b'ion\x18\x07 \x01(\x0b2\x19.pulumirpc.SourcePositionR\x0esourcePosition\x12_\n\x0fpluginCh'
    b'ecksums\x18\x08 \x03(\x0b25.pulumirpc.ResourceInvokeRequest.PluginChecksumsE'
    b'ntryR\x0fpluginChecksums\x12\x1e\n\npackageRef\x18\t \x01(\tR\npackageRef\x125\n\nstackTr'
    b'ace\x18\n \x01(\x0b2\x15.pulumirpc.StackTraceR\nstackTrace\x126\n\x16parentStackTrace'
    b'Handle\x18\x0b \x01(\tR\x16parentStackTraceHandle\x12.\n\x13accepts_byte_string\x18\x0c \x01('
    b'\x08R\x11acceptsByteString\x12\x1c\n\tdependsOn\x18\r \x03(\tR\tdependsOn\x12\x16\n\x06parent\x18\x0f \x01'
    b'(\tR\x06parent\x120\n\x14accept_output_values\x18\x10 \x01(\x08R\x12acceptOutputValues\x1aB\n\x14'
    b'PluginChecksumsEntry\x12\x10\n\x03key\x18\x01 \x01(\tR\x03key\x12\x14\n\x05value\x18\x02 \x01(\x0cR\x05value:\x028\x01'
    b'"\x98\x01\n\x16ResourceInvokeResponse\x12/\n\x06return\x18\x01 \x01(\x0b2\x17.google.protobuf.St'
    b'ructR\x06return\x123\n\x08failures\x18\x02 \x03(\x0b2\x17.pulumirpc.CheckFailureR\x08failure'
    b's\x12\x18\n\x07unknown\x18\x03 \x01(\x08R\x07unknown"\x93\x07\n\x13ResourceCallRequest\x12\x10\n\x03tok\x18\x01 \x01(\t'
    b'R\x03tok\x12+\n\x04args\x18\x02 \x01(\x0b2\x17.google.protobuf.StructR\x04args\x12]\n\x0fargDepende'
    b'ncies\x18\x03 \x03(\x0b23.pulumirpc.ResourceCallRequest.ArgDependenciesEntry'
    b'R\x0fargDependencies\x12\x1a\n\x08provider\x18\x04 \x01(\tR\x08provider\x12\x18\n\x07version\x18\x05 \x01(\tR\x07'
    b'version\x12,\n\x11pluginDownloadURL\x18\r \x01(\tR\x11pluginDownloadURL\x12A\n\x0esourceP'
    b'osition\x18\x0f \x01(\x0b2\x19.pulumirpc.SourcePositionR\x0esourcePosition\x12]\n\x0fplug'
    b'inChecksums\x18\x10 \x03(\x0b23.pulumirpc.ResourceCallRequest.PluginChecksum'
    b'sEntryR\x0fpluginChecksums\x12\x1e\n\npackageRef\x18\x11 \x01(\tR\npackageRef\x125\n\nstack'
    b'Trace\x18\x12 \x01(\x0b2\x15.pulumirpc.StackTraceR\nstackTrace\x126\n\x16parentStackTra'
    b'ceHandle\x18\x13 \x01(\tR\x16parentStackTraceHandle\x12.\n\x13accepts_byte_string\x18\x14 '
    b'\x01(\x08R\x11acceptsByteString\x120\n\x14accept_output_values\x18\x15 \x01(\x08R\x12acceptOutp'
    b'utValues\x1a*\n\x14ArgumentDependencies\x12\x12\n\x04urns\x18\x01 \x03(\tR\x04urns\x1aw\n\x14ArgDepen'
    b'denciesEntry\x12\x10\n\x03key\x18\x01 \x01(\tR\x03key\x12I\n\x05value\x18\x02 \x01(\x0b23.pulumirpc.Resour'
    b'ceCallRequest.ArgumentDependenciesR\x05value:\x028\x01\x1aB\n\x14PluginChecksums'
    b'Entry\x12\x10\n\x03key\x18\x01 \x01(\tR\x03key\x12\x14\n\x05value\x18\x02 \x01(\x0cR\x05value:\x028\x01"\xe2\x01\n\x10TransformR'
    b'equest\x12\x12\n\x04type\x18\x01 \x01(\tR\x04type\x12\x12\n\x04name\x18\x02 \x01(\tR\x04name\x12\x16\n\x06custom\x18\x03 \x01(\x08R\x06'
    b'custom\x12\x16\n\x06parent\x18\x04 \x01(\tR\x06parent\x127\n\nproperties\x18\x05 \x01(\x0b2\x17.google.prot'
    b'obuf.StructR\nproperties\x12=\n\x07options\x18\x06 \x01(\x0b2#.pulumirpc.TransformRe'
    b'sourceOptionsR\x07options"\x8b\x01\n\x11TransformResponse\x127\n\nproperties\x18\x01 \x01(\x0b'
    b'2\x17.google.protobuf.StructR\nproperties\x12=\n\x07options\x18\x02 \x01(\x0b2#.pulumir'
    b'pc.TransformResourceOptionsR\x07options"\xc6\t\n\x18TransformResourceOption'
    b's\x12\x1d\n\ndepends_on\x18\x01 \x03(\tR\tdependsOn\x12\x1d\n\x07protect\x18\x02 \x01(\x08H\x00R\x07protect\x88\x01\x01\x12'
    b'%\n\x0eignore_changes\x18\x03 \x03(\tR\rignoreChanges\x12,\n\x12replace_on_changes\x18\x04 \x03'
    b'(\tR\x10replaceOnChanges\x12\x18\n\x07version\x18\x05 \x01(\tR\x07version\x12*\n\x07aliases\x18\x06 \x03(\x0b2'
    b'\x10.pulumirpc.AliasR\x07aliases\x12\x1a\n\x08provider\x18\x07 \x01(\tR\x08provider\x12Z\n\x0fcustom'
    b'_timeouts\x18\x08 \x01(\x0b21.pulumirpc.RegisterResourceRequest.CustomTimeou'
    b'tsR\x0ecustomTimeouts\x12.\n\x13plugin_download_url\x18\t \x01(\tR\x11pluginDownloadU'
    b'rl\x12-\n\x10retain_on_delete\x18\n \x01(\x08H\x01R\x0eretainOnDelete\x88\x01\x01\x12!\n\x0cdeleted_wit'
    b'h\x18\x0b \x01(\tR\x0bdeletedWith\x127\n\x15delete_before_replace\x18\x0c \x01(\x08H\x02R\x13deleteBef'
    b'oreReplace\x88\x01\x01\x12:\n\x19additional_secret_outputs\x18\r \x03(\tR\x17additionalSecr'
    b'etOutputs\x12P\n\tproviders\x18\x0e \x03(\x0b22.pulumirpc.TransformResourceOption'
    b's.ProvidersEntryR\tproviders\x12c\n\x10plugin_checksums\x18\x0f \x03(\x0b28.pulumirp'
    b'c.TransformResourceOptions.PluginChecksumsEntryR\x0fpluginChecksums'
    b'\x12M\n\x05hooks\x18\x10 \x01(\x0b27.pulumirpc.RegisterResourceRequest.ResourceHook'
    b'sBindingR\x05hooks\x12\x16\n\x06import\x18\x11 \x01(\tR\x06import\x12\x1b\n\thide_diff\x18\x12 \x03(\tR\x08hide'
    b'Diff\x12!\n\x0creplace_with\x18\x13 \x03(\tR\x0breplaceWith\x12G\n\x13replacement_trigger\x18\x14'
    b' \x01(\x0b2\x16.google.protobuf.ValueR\x12replacementTrigger\x1a<\n\x0eProvidersEnt'
    b'ry\x12\x10\n\x03key\x18\x01 \x01(\tR\x03key\x12\x14\n\x05value\x18\x02 \x01(\tR\x05value:\x028\x01\x1aB\n\x14PluginChecksum'
    b'sEntry\x12\x10\n\x03key\x18\x01 \x01(\tR\x03key\x12\x14\n\x05value\x18\x02 \x01(\x0cR\x05value:\x028\x01B\n\n\x08_protectB\x13'
    b'\n\x11_retain_on_deleteB\x18\n\x16_delete_before_replace"\x98\x01\n\x16TransformInvok'
    b'eRequest\x12\x14\n\x05token\x18\x01 \x01(\tR\x05token\x12+\n\x04args\x18\x02 \x01(\x0b2\x17.google.protobuf.S'
    b'tructR\x04args\x12;\n\x07options\x18\x03 \x01(\x0b2!.pulumirpc.TransformInvokeOptionsR'
    b'\x07options"\x83\x01\n\x17TransformInvokeResponse\x12+\n\x04args\x18\x01 \x01(\x0b2\x17.google.prot'
    b'obuf.StructR\x04args\x12;\n\x07options\x18\x02 \x01(\x0b2!.pulumirpc.TransformInvokeOp'
    b'tionsR\x07options"\xa5\x02\n\x16TransformInvokeOptions\x12\x1a\n\x08provider\x18\x01 \x01(\tR\x08pro'
    b'vider\x12.\n\x13plugin_download_url\x18\x02 \x01(\tR\x11pluginDownloadUrl\x12\x18\n\x07version'
    b'\x18\x03 \x01(\tR\x07version\x12a\n\x10plugin_checksums\x18\x04 \x03(\x0b26.pulumirpc.TransformI'
    b'nvokeOptions.PluginChecksumsEntryR\x0fpluginChecksums\x1aB\n\x14PluginChec'
    b'ksumsEntry\x12\x10\n\x03key\x18\x01 \x01(\tR\x03key\x12\x14\n\x05value\x18\x02 \x01(\x0cR\x05value:\x028\x01"F\n\x15StateM'
    b'igrationRequest\x12\x10\n\x03urn\x18\x01 \x01(\tR\x03urn\x12\x1b\n\told_state\x18\x02 \x01(\x0cR\x08oldState"\xc7'
    b'\x01\n\x16StateMigrationResponse\x12\x1b\n\tnew_state\x18\x01 \x01(\x0cR\x08newState\x12Q\n\nsucces'
    b'sors\x18\x02 \x03(\x0b21.pulumirpc.StateMigrationResponse.SuccessorsEntryR\ns'
    b'uccessors\x1a=\n\x0fSuccessorsEntry\x12\x10\n\x03key\x18\x01 \x01(\tR\x03key\x12\x14\n\x05value\x18\x02 \x01(\tR\x05v'
    b'alue:\x028\x01"\xa5\x01\n\x1bRegisterResourceHookRequest\x12\x12\n\x04name\x18\x01 \x01(\tR\x04name\x12/\n\x08'
    b'callback\x18\x02 \x01(\x0b2\x13.pulumirpc.CallbackR\x08callback\x12\x1c\n\non_dry_run\x18\x03 \x01('
    b'\x08R\x08onDryRun\x12#\n\rignore_errors\x18\x04 \x01(\x08R\x0cignoreErrors"_\n\x18RegisterErro'
    b'rHookRequest\x12\x12\n\x04name\x18\x01 \x01(\tR\x04name\x12/\n\x08callback\x18\x02 \x01(\x0b2\x13.pulumirpc.C'
    b'allbackR\x08callback"\xe7\x03\n\x13ResourceHookRequest\x12\x10\n\x03urn\x18\x01 \x01(\tR\x03urn\x12\x0e\n\x02i'
    b'd\x18\x02 \x01(\tR\x02id\x12\x12\n\x04name\x18\x03 \x01(\tR\x04name\x12\x12\n\x04type\x18\x04 \x01(\tR\x04type\x126\n\nnew_input'
    b's\x18\x05 \x01(\x0b2\x17.google.protobuf.StructR\tnewInputs\x126\n\nold_inputs\x18\x06 \x01(\x0b2'
    b'\x17.google.protobuf.StructR\toldInputs\x128\n\x0bnew_outputs\x18\x07 \x01(\x0b2\x17.googl'
    b'e.protobuf.StructR\nnewOutputs\x128\n\x0bold_outputs\x18\x08 \x01(\x0b2\x17.google.prot'
    b'obuf.StructR\noldOutputs\x12@\n\x0bold_options\x18\t \x01(\x0b2\x1a.pulumirpc.Resourc'
    b'eOptionsH\x00R\noldOptions\x88\x01\x01\x12@\n\x0bnew_options\x18\n \x01(\x0b2\x1a.pulumirpc.Resou'
    b'rceOptionsH\x01R\nnewOptions\x88\x01\x01B\x0e\n\x0c_old_optionsB\x0e\n\x0c_new_options",\n\x14R'
    b'esourceHookResponse\x12\x14\n\x05error\x18\x01 \x01(\tR\x05error"\xc3\x03\n\x10ErrorHookRequest\x12\x10'
    b'\n\x03urn\x18\x01 \x01(\tR\x03urn\x12\x0e\n\x02id\x18\x02 \x01(\tR\x02id\x12\x12\n\x04name\x18\x03 \x01(\tR\x04name\x12\x12\n\x04type\x18\x04 \x01'
    b'(\tR\x04type\x126\n\nnew_inputs\x18\x05 \x01(\x0b2\x17.google.protobuf.StructR\tnewInputs'
    b'\x126\n\nold_inputs\x18\x06 \x01(\x0b2\x17.google.protobuf.StructR\toldInputs\x128\n\x0bold_'
    b'outputs\x18\x07 \x01(\x0b2\x17.google.protobuf.StructR\noldOutputs\x12)\n\x10failed_ope'
    b'ration\x18\x08 \x01(\tR\x0ffailedOperation\x12\x16\n\x06errors\x18\t \x03(\tR\x06errors\x12;\n\x0bold_opt'
    b'ions\x18\n \x01(\x0b2\x1a.pulumirpc.ResourceOptionsR\noldOptions\x12;\n\x0bnew_option'
    b's\x18\x0b \x01(\x0b2\x1a.pulumirpc.ResourceOptionsR\nnewOptions"?\n\x11ErrorHookResp'
    b'onse\x12\x14\n\x05error\x18\x01 \x01(\tR\x05error\x12\x14\n\x05retry\x18\x02 \x01(\x08R\x05retry"\xc3\t\n\x0fResourceOpt'
    b'ions\x12\x1d\n\ndepends_on\x18\x01 \x03(\tR\tdependsOn\x12\x1d\n\x07protect\x18\x02 \x01(\x08H\x00R\x07protect\x88'
    b'\x01\x01\x12%\n\x0eignore_changes\x18\x03 \x03(\tR\rignoreChanges\x12,\n\x12replace_on_changes\x18'
    b'\x04 \x03(\tR\x10replaceOnChanges\x12\x18\n\x07version\x18\x05 \x01(\tR\x07version\x12*\n\x07aliases\x18\x06 \x03'
    b'(\x0b2\x10.pulumirpc.AliasR\x07aliases\x12\x1a\n\x08provider\x18\x07 \x01(\tR\x08provider\x12Z\n\x0fcus'
    b'tom_timeouts\x18\x08 \x01(\x0b21.pulumirpc.RegisterResourceRequest.CustomTim'
    b'eoutsR\x0ecustomTimeouts\x12.\n\x13plugin_download_url\x18\t \x01(\tR\x11pluginDownlo'
    b'adUrl\x12-\n\x10retain_on_delete\x18\n \x01(\x08H\x01R\x0eretainOnDelete\x88\x01\x01\x12!\n\x0cdeleted_'
    b'with\x18\x0b \x01(\tR\x0bdeletedWith\x127\n\x15delete_before_replace\x18\x0c \x01(\x08H\x02R\x13delete'
    b'BeforeReplace\x88\x01\x01\x12:\n\x19additional_secret_outputs\x18\r \x03(\tR\x17additionalS'
    b'ecretOutputs\x12G\n\tproviders\x18\x0e \x03(\x0b2).pulumirpc.ResourceOptions.Prov'
    b'idersEntryR\tproviders\x12Z\n\x10plugin_checksums\x18\x0f \x03(\x0b2/.pulumirpc.Reso'
    b'urceOptions.PluginChecksumsEntryR\x0fpluginChecksums\x12M\n\x05hooks\x18\x10 \x01(\x0b'
    b'27.pulumirpc.RegisterResourceRequest.ResourceHooksBindingR\x05hooks'
    b'\x12\x16\n\x06import\x18\x11 \x01(\tR\x06import\x12\x1b\n\thide_diff\x18\x12 \x03(\tR\x08hideDiff\x12!\n\x0creplace'
    b'_with\x18\x13 \x03(\tR\x0breplaceWith\x12G\n\x13replacement_trigger\x18\x14 \x01(\x0b2\x16.google.p'
    b'rotobuf.ValueR\x12replacementTrigger\x12\x16\n\x06parent\x18\x15 \x01(\tR\x06parent\x1a<\n\x0ePro'
    b'vidersEntry\x12\x10\n\x03key\x18\x01 \x01(\tR\x03key\x12\x14\n\x05value\x18\x02 \x01(\tR\x05value:\x028\x01\x1aB\n\x14Plugi'
    b'nChecksumsEntry\x12\x10\n\x03key\x18\x01 \x01(\tR\x03key\x12\x14\n\x05value\x18\x02 \x01(\x0cR\x05value:\x028\x01B\n\n\x08_'
    b'protectB\x13\n\x11_retain_on_deleteB\x18\n\x16_delete_before_replace*\xb9\x07\n\x16Resou'
    b'rceMonitorFeature\x12$\n RESOURCE_MONITOR_FEATURE_SECRETS\x10\x00\x120\n,RESOU'
    b'RCE_MONITOR_FEATURE_RESOURCE_REFERENCES\x10\x01\x12*\n&RESOURCE_MONITOR_FE'
    b'ATURE_OUTPUT_VALUES\x10\x02\x12(\n$RESOURCE_MONITOR_FEATURE_ALIAS_SPECS\x10\x03\x12'
    b'0\n,RESOURCE_MONITOR_FEATURE_REPLACEMENT_TRIGGER\x10\x04\x12)\n%RESOURCE_MO'
    b'NITOR_FEATURE_DELETED_WITH\x10\x05\x12)\n%RESOURCE_MONITOR_FEATURE_REPLACE'
    b"_WITH\x10\x06\x12'\n#RESOURCE_MONITOR_FEATURE_TRANSFORMS\x10\x07\x12.\n*RESOURCE_MON"
    b'ITOR_FEATURE_INVOKE_TRANSFORMS\x10\x08\x12-\n)RESOURCE_MONITOR_FEATURE_PAR'
    b"AMETERIZATION\x10\t\x12+\n'RESOURCE_MONITOR_FEATURE_RESOURCE_HOOKS\x10\n\x12(\n$"
    b'RESOURCE_MONITOR_FEATURE_ERROR_HOOKS\x10\x0b\x123\n/RESOURCE_MONITOR_FEATU'
    b'RE_SENDS_OPTIONS_TO_HOOKS\x10\x0c\x12(\n$RESOURCE_MONITOR_FEATURE_BYTE_STR'
    b'ING\x10\r\x12.\n*RESOURCE_MONITOR_FEATURE_INVOKE_DEPENDS_ON\x10\x0e\x12*\n&RESOURC'
    b'E_MONITOR_FEATURE_INVOKE_PARENT\x10\x0f\x12-\n)RESOURCE_MONITOR_FEATURE_ST'
    b'ATE_MIGRATIONS\x10\x10\x121\n-RESOURCE_MONITOR_FEATURE_INVOKE_OUTPUT_VALUE'
    b'S\x10\x11\x12/\n+RESOURCE_MONITOR_FEATURE_CALL_OUTPUT_VALUES\x10\x12\x12<\n8RESOURCE'
    b'_MONITOR_FEATURE_REGISTER_RESOURCE_OUTPUT_VALUES\x10\x13*\x1f\n\x06Result\x12\x0b\n\x07'
    b'SUCCESS\x10\x00\x12\x08\n\x04FAIL\x10\x012\xe1\t\n\x0fResourceMonitor\x12F\n\x11GetDeploymentInfo\x12\x16.g'
    b'oogle.protobuf.Empty\x1a\x19.pulumirpc.DeploymentInfo\x12X\n\x0fSupportsFeatu'
    b're\x12!.pulumirpc.SupportsFeatureRequest\x1a".pulumirpc.SupportsFeatur'
    b'eResponse\x12M\n\x06Invoke\x12 .pulumirpc.ResourceInvokeRequest\x1a!.pulumirp'
    b'c.ResourceInvokeResponse\x12U\n\x0cStreamInvoke\x12 .pulumirpc.ResourceInv'
    b'okeRequest\x1a!.pulumirpc.ResourceInvokeResponse0\x01\x12?\n\x04Call\x12\x1e.pulumi'
    b'rpc.ResourceCallRequest\x1a\x17.pulumirpc.CallResponse\x12O\n\x0cReadResource'
    b'\x12\x1e.pulumirpc.ReadResourceRequest\x1a\x1f.pulumirpc.ReadResourceRespons'
    b'e\x12U\n\x0eExistsResource\x12 .pulumirpc.ExistsResourceRequest\x1a!.pulumirp'
    b'c.ExistsResourceResponse\x12[\n\x10RegisterResource\x12".pulumirpc.Registe'
    b'rResourceRequest\x1a#.pulumirpc.RegisterResourceResponse\x12\\\n\x17Registe'
    b'rResourceOutputs\x12).pulumirpc.RegisterResourceOutputsRequest\x1a\x16.go'
    b'ogle.protobuf.Empty\x12E\n\x16RegisterStackTransform\x12\x13.pulumirpc.Callba'
    b'ck\x1a\x16.google.protobuf.Empty\x12K\n\x1cRegisterStackInvokeTransform\x12\x13.pul'
    b'umirpc.Callback\x1a\x16.google.protobuf.Empty\x12V\n\x14RegisterResourceHook\x12'
    b'&.pulumirpc.RegisterResourceHookRequest\x1a\x16.google.protobuf.Empty\x12'
    b'P\n\x11RegisterErrorHook\x12#.pulumirpc.RegisterErrorHookRequest\x1a\x16.goog'
    b'le.protobuf.Empty\x12X\n\x0fRegisterPackage\x12!.pulumirpc.RegisterPackage'
    b'Request\x1a".pulumirpc.RegisterPackageResponse\x12J\n\x18SignalAndWaitForS'
    b'hutdown\x12\x16.google.protobuf.Empty\x1a\x16.google.protobuf.Emptyb\x06proto3'
)
__all__ = [
    "DeploymentInfo",
    "SupportsFeatureRequest",
    "SupportsFeatureResponse",
    "RegisterPackageRequest",
    "RegisterPackageResponse",
    "Parameterization",
    "SourcePosition",
    "StackFrame",
    "StackTrace",
    "RegisterResourceRequest",
    "RegisterResourceResponse",
    "RegisterResourceOutputsRequest",
    "ReadResourceRequest",
    "ReadResourceResponse",
    "ExistsResourceRequest",
    "ExistsResourceResponse",
    "ResourceInvokeRequest",
    "ResourceInvokeResponse",
    "ResourceCallRequest",
    "TransformRequest",
    "TransformResponse",
    "TransformResourceOptions",
    "TransformInvokeRequest",
    "TransformInvokeResponse",
    "TransformInvokeOptions",
    "StateMigrationRequest",
    "StateMigrationResponse",
    "RegisterResourceHookRequest",
    "RegisterErrorHookRequest",
    "ResourceHookRequest",
    "ResourceHookResponse",
    "ErrorHookRequest",
    "ErrorHookResponse",
    "ResourceOptions",
    "ResourceMonitorFeature",
    "RESOURCE_MONITOR_FEATURE_SECRETS",
    "RESOURCE_MONITOR_FEATURE_RESOURCE_REFERENCES",
    "RESOURCE_MONITOR_FEATURE_OUTPUT_VALUES",
    "RESOURCE_MONITOR_FEATURE_ALIAS_SPECS",
    "RESOURCE_MONITOR_FEATURE_REPLACEMENT_TRIGGER",
    "RESOURCE_MONITOR_FEATURE_DELETED_WITH",
    "RESOURCE_MONITOR_FEATURE_REPLACE_WITH",
    "RESOURCE_MONITOR_FEATURE_TRANSFORMS",
    "RESOURCE_MONITOR_FEATURE_INVOKE_TRANSFORMS",
    "RESOURCE_MONITOR_FEATURE_PARAMETERIZATION",
    "RESOURCE_MONITOR_FEATURE_RESOURCE_HOOKS",
    "RESOURCE_MONITOR_FEATURE_ERROR_HOOKS",
    "RESOURCE_MONITOR_FEATURE_SENDS_OPTIONS_TO_HOOKS",
    "RESOURCE_MONITOR_FEATURE_BYTE_STRING",
    "RESOURCE_MONITOR_FEATURE_INVOKE_DEPENDS_ON",
    "RESOURCE_MONITOR_FEATURE_INVOKE_PARENT",
    "RESOURCE_MONITOR_FEATURE_STATE_MIGRATIONS",
    "RESOURCE_MONITOR_FEATURE_INVOKE_OUTPUT_VALUES",
    "RESOURCE_MONITOR_FEATURE_CALL_OUTPUT_VALUES",
    "RESOURCE_MONITOR_FEATURE_REGISTER_RESOURCE_OUTPUT_VALUES",
    "Result",
    "SUCCESS",
    "FAIL",
]
