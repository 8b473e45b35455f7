# Written by proto/generate.py. Do not edit.

from pulumi_like._protocol.pool import load as _load
from . import common as _
from . import empty as _
from . import struct as _
from . import plugin as _

DESCRIPTOR = _load(
    globals(),
    b'\n\x0eprovider.proto\x12\tpulumirpc\x1a\x0ccommon.proto\x1a\x1bgoogle/protobuf/empty'
    b'.proto\x1a\x1cgoogle/protobuf/struct.proto\x1a\x0cplugin.proto"\xe3\x06\n\x18ProviderH'
    b'andshakeRequest\x12%\n\x0eengine_address\x18\x01 \x01(\tR\rengineAddress\x12*\n\x0eroot_d'
    b'irectory\x18\x02 \x01(\tH\x00R\rrootDirectory\x88\x01\x01\x120\n\x11program_directory\x18\x03 \x01(\tH\x01R'
    b'\x10programDirectory\x88\x01\x01\x12,\n\x12configure_with_urn\x18\x04 \x01(\x08R\x10configureWithU'
    b'rn\x12%\n\x0esupports_views\x18\x05 \x01(\x08R\rsupportsViews\x12C\n\x1esupports_refresh_be'
    b'fore_update\x18\x06 \x01(\x08R\x1bsupportsRefreshBeforeUpdate\x12.\n\x13invoke_with_pr'
    b'eview\x18\x07 \x01(\x08R\x11invokeWithPreview\x12(\n\rmapper_target\x18\x08 \x01(\tH\x02R\x0cmapperT'
    b'arget\x88\x01\x01\x12(\n\rloader_target\x18\t \x01(\tH\x03R\x0cloaderTarget\x88\x01\x01\x12,\n\x0fresolver_t'
    b'arget\x18\n \x01(\tH\x04R\x0eresolverTarget\x88\x01\x01\x12.\n\x13accepts_byte_string\x18\x0b \x01(\x08R\x11a'
    b'cceptsByteString\x12:\n\x1asends_old_outputs_to_check\x18\x0c \x01(\x08R\x16sendsOldOu'
    b'tputsToCheck\x129\n\x19accepts_outputs_in_invoke\x18\r \x01(\x08R\x16acceptsOutputsI'
    b'nInvoke\x125\n\x17accepts_outputs_in_call\x18\x0e \x01(\x08R\x14acceptsOutputsInCall\x127'
    b'\n\x18accepts_outputs_in_check\x18\x0f \x01(\x08R\x15acceptsOutputsInCheckB\x11\n\x0f_root'
    b'_directoryB\x14\n\x12_program_directoryB\x10\n\x0e_mapper_targetB\x10\n\x0e_loader_ta'
    b'rgetB\x12\n\x10_resolver_target"\xbb\x03\n\x19ProviderHandshakeResponse\x12%\n\x0eaccept'
    b'_secrets\x18\x01 \x01(\x08R\racceptSecrets\x12)\n\x10accept_resources\x18\x02 \x01(\x08R\x0facceptR'
    b'esources\x12%\n\x0eaccept_outputs\x18\x03 \x01(\x08R\racceptOutputs\x12J\n!supports_auto'
    b'naming_configuration\x18\x04 \x01(\x08R\x1fsupportsAutonamingConfiguration\x12.\n\x13a'
    b'ccepts_byte_string\x18\x06 \x01(\x08R\x11acceptsByteString\x129\n\x19accepts_outputs_i'
    b'n_invoke\x18\x07 \x01(\x08R\x16acceptsOutputsInInvoke\x125\n\x17accepts_outputs_in_cal'
    b'l\x18\x08 \x01(\x08R\x14acceptsOutputsInCall\x127\n\x18accepts_outputs_in_check\x18\t \x01(\x08R'
    b'\x15acceptsOutputsInCheck"\xad\x02\n\x13ParameterizeRequest\x12C\n\x04args\x18\x01 \x01(\x0b2-.p'
    b'ulumirpc.ParameterizeRequest.ParametersArgsH\x00R\x04args\x12F\n\x05value\x18\x02 \x01'
    b'(\x0b2..pulumirpc.ParameterizeRequest.ParametersValueH\x00R\x05value\x1a$\n\x0eP'
    b'arametersArgs\x12\x12\n\x04args\x18\x01 \x03(\tR\x04args\x1aU\n\x0fParametersValue\x12\x12\n\x04name\x18\x01 \x01'
    b'(\tR\x04name\x12\x18\n\x07version\x18\x02 \x01(\tR\x07version\x12\x14\n\x05value\x18\x03 \x01(\x0cR\x05valueB\x0c\n\npara'
    b'meters"D\n\x14ParameterizeResponse\x12\x12\n\x04name\x18\x01 \x01(\tR\x04name\x12\x18\n\x07version\x18\x02 '
    b'\x01(\tR\x07version"\x99\x02\n\x12CheckConfigRequest\x12\x10\n\x03urn\x18\x01 \x01(\tR\x03urn\x12\x12\n\x04name\x18\x02 '
    b'\x01(\tR\x04name\x12\x12\n\x04type\x18\x03 \x01(\tR\x04type\x126\n\nold_inputs\x18\x04 \x01(\x0b2\x17.google.proto'
    b'buf.StructR\toldInputs\x126\n\nnew_inputs\x18\x05 \x01(\x0b2\x17.google.protobuf.Stru'
    b'ctR\tnewInputs\x128\n\x0bold_outputs\x18\x06 \x01(\x0b2\x17.google.protobuf.StructR\nold'
    b'Outputs\x12\x1f\n\x0brandom_seed\x18\x07 \x01(\x0cR\nrandomSeed"\x81\x01\n\x13CheckConfigResponse'
    b'\x12/\n\x06inputs\x18\x01 \x01(\x0b2\x17.google.protobuf.StructR\x06inputs\x129\n\x08failures\x18\x02 '
    b'\x03(\x0b2\x1d.pulumirpc.CheckConfigFailureR\x08failures"H\n\x12CheckConfigFailu'
    b're\x12\x1a\n\x08property\x18\x01 \x01(\tR\x08property\x12\x16\n\x06reason\x18\x02 \x01(\tR\x06reason"\xfc\x03\n\x10Confi'
    b'gureRequest\x12H\n\tvariables\x18\x01 \x03(\x0b2*.pulumirpc.ConfigureRequest.Vari'
    b'ablesEntryR\tvariables\x12+\n\x04args\x18\x02 \x01(\x0b2\x17.google.protobuf.StructR\x04ar'
    b'gs\x12$\n\racceptSecrets\x18\x03 \x01(\x08R\racceptSecrets\x12(\n\x0facceptResources\x18\x04 \x01('
    b'\x08R\x0facceptResources\x12(\n\x10sends_old_inputs\x18\x05 \x01(\x08R\x0esendsOldInputs\x12:\n\x1a'
    b'sends_old_inputs_to_delete\x18\x06 \x01(\x08R\x16sendsOldInputsToDelete\x12\x13\n\x02id\x18\x07'
    b' \x01(\tH\x00R\x02id\x88\x01\x01\x12\x15\n\x03urn\x18\x08 \x01(\tH\x01R\x03urn\x88\x01\x01\x12\x17\n\x04name\x18\t \x01(\tH\x02R\x04name\x88\x01\x01\x12\x17\n'
    b'\x04type\x18\n \x01(\tH\x03R\x04type\x88\x01\x01\x1a<\n\x0eVariablesEntry\x12\x10\n\x03key\x18\x01 \x01(\tR\x03key\x12\x14\n\x05va'
    b'lue\x18\x02 \x01(\tR\x05value:\x028\x01B\x05\n\x03_idB\x06\n\x04_urnB\x07\n\x05_nameB\x07\n\x05_type"\xff\x01\n\x11Config'
    b'ureResponse\x12$\n\racceptSecrets\x18\x01 \x01(\x08R\racceptSecrets\x12(\n\x0fsupportsPre'
    b'view\x18\x02 \x01(\x08R\x0fsupportsPreview\x12(\n\x0facceptResources\x18\x03 \x01(\x08R\x0facceptReso'
    b'urces\x12$\n\racceptOutputs\x18\x04 \x01(\x08R\racceptOutputs\x12J\n!supports_autonami'
    b'ng_configuration\x18\x05 \x01(\x08R\x1fsupportsAutonamingConfiguration"\x84\x01\n\x10GetS'
    b"chemaRequest\x12\x18\n\x07version\x18\x01 \x01(\x05R\x07version\x12'\n\x0fsubpackage_name\x18\x02 \x01(\tR"
    b'\x0esubpackageName\x12-\n\x12subpackage_version\x18\x03 \x01(\tR\x11subpackageVersion"+'
    b'\n\x11GetSchemaResponse\x12\x16\n\x06schema\x18\x01 \x01(\tR\x06schema"A\n\x11GetMappingRequest'
    b'\x12\x10\n\x03key\x18\x01 \x01(\tR\x03key\x12\x1a\n\x08provider\x18\x02 \x01(\tR\x08provider"D\n\x12GetMappingResp'
    b'onse\x12\x1a\n\x08provider\x18\x01 \x01(\tR\x08provider\x12\x12\n\x04data\x18\x02 \x01(\x0cR\x04data"&\n\x12GetMappi'
    b'ngsRequest\x12\x10\n\x03key\x18\x01 \x01(\tR\x03key"3\n\x13GetMappingsResponse\x12\x1c\n\tproviders'
    b'\x18\x01 \x03(\tR\tproviders"\xf5\x03\n\x0cCheckRequest\x12\x10\n\x03urn\x18\x01 \x01(\tR\x03urn\x12+\n\x04olds\x18\x02 \x01'
    b'(\x0b2\x17.google.protobuf.StructR\x04olds\x12+\n\x04news\x18\x03 \x01(\x0b2\x17.google.protobu'
    b'f.StructR\x04news\x12\x1e\n\nrandomSeed\x18\x05 \x01(\x0cR\nrandomSeed\x12\x12\n\x04name\x18\x06 \x01(\tR\x04na'
    b'me\x12\x12\n\x04type\x18\x07 \x01(\tR\x04type\x12I\n\nautonaming\x18\x08 \x01(\x0b2).pulumirpc.CheckRequ'
    b'est.AutonamingOptionsR\nautonaming\x128\n\x0bold_outputs\x18\t \x01(\x0b2\x17.google.'
    b'protobuf.StructR\noldOutputs\x1a\xab\x01\n\x11AutonamingOptions\x12#\n\rproposed_na'
    b'me\x18\x01 \x01(\tR\x0cproposedName\x12B\n\x04mode\x18\x02 \x01(\x0e2..pulumirpc.CheckRequest.Au'
    b'tonamingOptions.ModeR\x04mode"-\n\x04Mode\x12\x0b\n\x07PROPOSE\x10\x00\x12\x0b\n\x07ENFORCE\x10\x01\x12\x0b\n\x07'
    b'DISABLE\x10\x02"u\n\rCheckResponse\x12/\n\x06inputs\x18\x01 \x01(\x0b2\x17.google.protobuf.Str'
    b'uctR\x06inputs\x123\n\x08failures\x18\x02 \x03(\x0b2\x17.pulumirpc.CheckFailureR\x08failures'
    b'"\x8f\x02\n\x0bDiffRequest\x12\x0e\n\x02id\x18\x01 \x01(\tR\x02id\x12\x10\n\x03urn\x18\x02 \x01(\tR\x03urn\x12+\n\x04olds\x18\x03 \x01(\x0b'
    b'2\x17.google.protobuf.StructR\x04olds\x12+\n\x04news\x18\x04 \x01(\x0b2\x17.google.protobuf.'
    b'StructR\x04news\x12$\n\rignoreChanges\x18\x05 \x03(\tR\rignoreChanges\x126\n\nold_inputs'
    b'\x18\x06 \x01(\x0b2\x17.google.protobuf.StructR\toldInputs\x12\x12\n\x04name\x18\x07 \x01(\tR\x04name\x12\x12'
    b'\n\x04type\x18\x08 \x01(\tR\x04type"\xdd\x03\n\x0cDiffResponse\x12\x1a\n\x08replaces\x18\x01 \x03(\tR\x08replaces\x12'
    b'\x18\n\x07stables\x18\x02 \x03(\tR\x07stables\x120\n\x13deleteBeforeReplace\x18\x03 \x01(\x08R\x13deleteBe'
    b'foreReplace\x12=\n\x07changes\x18\x04 \x01(\x0e2#.pulumirpc.DiffResponse.DiffChange'
    b'sR\x07changes\x12\x14\n\x05diffs\x18\x05 \x03(\tR\x05diffs\x12M\n\x0cdetailedDiff\x18\x06 \x03(\x0b2).pulumir'
    b'pc.DiffResponse.DetailedDiffEntryR\x0cdetailedDiff\x12(\n\x0fhasDetailedDi'
    b'ff\x18\x07 \x01(\x08R\x0fhasDetailedDiff\x1aX\n\x11DetailedDiffEntry\x12\x10\n\x03key\x18\x01 \x01(\tR\x03key'
    b'\x12-\n\x05value\x18\x02 \x01(\x0b2\x17.pulumirpc.PropertyDiffR\x05value:\x028\x01"=\n\x0bDiffChang'
    b'es\x12\x10\n\x0cDIFF_UNKNOWN\x10\x00\x12\r\n\tDIFF_NONE\x10\x01\x12\r\n\tDIFF_SOME\x10\x02"\xc0\x01\n\x0cPropertyD'
    b'iff\x120\n\x04kind\x18\x01 \x01(\x0e2\x1c.pulumirpc.PropertyDiff.KindR\x04kind\x12\x1c\n\tinputDi'
    b'ff\x18\x02 \x01(\x08R\tinputDiff"`\n\x04Kind\x12\x07\n\x03ADD\x10\x00\x12\x0f\n\x0bADD_REPLACE\x10\x01\x12\n\n\x06DELETE\x10'
    b'\x02\x12\x12\n\x0eDELETE_REPLACE\x10\x03\x12\n\n\x06UPDATE\x10\x04\x12\x12\n\x0eUPDATE_REPLACE\x10\x05"\xa2\x02\n\rCreate'
    b'Request\x12\x10\n\x03urn\x18\x01 \x01(\tR\x03urn\x127\n\nproperties\x18\x02 \x01(\x0b2\x17.google.protobuf.'
    b'StructR\nproperties\x12\x18\n\x07timeout\x18\x03 \x01(\x01R\x07timeout\x12\x18\n\x07preview\x18\x04 \x01(\x08R\x07p'
    b'review\x12\x12\n\x04name\x18\x05 \x01(\tR\x04name\x12\x12\n\x04type\x18\x06 \x01(\tR\x04type\x126\n\x17resource_statu'
    b's_address\x18\x07 \x01(\tR\x15resourceStatusAddress\x122\n\x15resource_status_token\x18'
    b'\x08 \x01(\tR\x13resourceStatusToken"\x8d\x01\n\x0eCreateResponse\x12\x0e\n\x02id\x18\x01 \x01(\tR\x02id\x127\n'
    b'\nproperties\x18\x02 \x01(\x0b2\x17.google.protobuf.StructR\nproperties\x122\n\x15refres'
    b'h_before_update\x18\x03 \x01(\x08R\x13refreshBeforeUpdate"\xf5\x02\n\x0bReadRequest\x12\x0e\n\x02id'
    b'\x18\x01 \x01(\tR\x02id\x12\x10\n\x03urn\x18\x02 \x01(\tR\x03urn\x127\n\nproperties\x18\x03 \x01(\x0b2\x17.google.protob'
    b'uf.StructR\nproperties\x12/\n\x06inputs\x18\x04 \x01(\x0b2\x17.google.protobuf.StructR\x06'
    b'inputs\x12\x12\n\x04name\x18\x05 \x01(\tR\x04name\x12\x12\n\x04type\x18\x06 \x01(\tR\x04type\x126\n\x17resource_statu'
    b's_address\x18\x07 \x01(\tR\x15resourceStatusAddress\x122\n\x15resource_status_token\x18'
    b'\x08 \x01(\tR\x13resourceStatusToken\x12,\n\told_views\x18\t \x03(\x0b2\x0f.pulumirpc.ViewR\x08'
    b'oldViews\x12\x18\n\x07timeout\x18\n \x01(\x01R\x07timeout"\xbc\x01\n\x0cReadResponse\x12\x0e\n\x02id\x18\x01 \x01(\tR'
    b'\x02id\x127\n\nproperties\x18\x02 \x01(\x0b2\x17.google.protobuf.StructR\nproperties\x12/\n\x06'
    b'inputs\x18\x03 \x01(\x0b2\x17.google.protobuf.StructR\x06inputs\x122\n\x15refresh_before_'
    b'update\x18\x04 \x01(\x08R\x13refreshBeforeUpdate"\xb4\x01\n\x0bListRequest\x12\x14\n\x05token\x18\x01 \x01(\t'
    b'R\x05token\x12-\n\x05query\x18\x02 \x01(\x0b2\x17.google.protobuf.StructR\x05query\x12\x14\n\x05limit\x18'
    b'\x03 \x01(\x03R\x05limit\x12\x1b\n\tpage_size\x18\x04 \x01(\x03R\x08pageSize\x12-\n\x12continuation_token\x18'
    b'\x05 \x01(\tR\x11continuationToken"\xd9\x02\n\x0cListResponse\x12>\n\x08computed\x18\x01 \x01(\x0b2 .pu'
    b'lumirpc.ListResponse.ComputedH\x00R\x08computed\x128\n\x06result\x18\x02 \x01(\x0b2\x1e.pulu'
    b'mirpc.ListResponse.ResultH\x00R\x06result\x12J\n\x0ccontinuation\x18\x03 \x01(\x0b2$.pulu'
    b'mirpc.ListResponse.ContinuationH\x00R\x0ccontinuation\x1a\n\n\x08Computed\x1a,\n\x06R'
    b'esult\x12\x0e\n\x02id\x18\x01 \x01(\tR\x02id\x12\x12\n\x04name\x18\x02 \x01(\tR\x04name\x1a=\n\x0cContinuation\x12-\n\x12con'
    b'tinuation_token\x18\x01 \x01(\tR\x11continuationTokenB\n\n\x08response"\xdf\x03\n\rUpdateR'
    b'equest\x12\x0e\n\x02id\x18\x01 \x01(\tR\x02id\x12\x10\n\x03urn\x18\x02 \x01(\tR\x03urn\x12+\n\x04olds\x18\x03 \x01(\x0b2\x17.google.'
    b'protobuf.StructR\x04olds\x12+\n\x04news\x18\x04 \x01(\x0b2\x17.google.protobuf.StructR\x04ne'
    b'ws\x12\x18\n\x07timeout\x18\x05 \x01(\x01R\x07timeout\x12$\n\rignoreChanges\x18\x06 \x03(\tR\rignoreChang'
    b'es\x12\x18\n\x07preview\x18\x07 \x01(\x08R\x07preview\x126\n\nold_inputs\x18\x08 \x01(\x0b2\x17.google.protob'
    b'uf.StructR\toldInputs\x12\x12\n\x04name\x18\t \x01(\tR\x04name\x12\x12\n\x04type\x18\n \x01(\tR\x04type\x126\n\x17'
    b'resource_status_address\x18\x0b \x01(\tR\x15resourceStatusAddress\x122\n\x15resource'
    b'_status_token\x18\x0c \x01(\tR\x13resourceStatusToken\x12,\n\told_views\x18\r \x03(\x0b2\x0f.pu'
    b'lumirpc.ViewR\x08oldViews"}\n\x0eUpdateResponse\x127\n\nproperties\x18\x01 \x01(\x0b2\x17.g'
    b'oogle.protobuf.StructR\nproperties\x122\n\x15refresh_before_update\x18\x02 \x01(\x08'
    b'R\x13refreshBeforeUpdate"\xfe\x02\n\rDeleteRequest\x12\x0e\n\x02id\x18\x01 \x01(\tR\x02id\x12\x10\n\x03urn\x18\x02'
    b' \x01(\tR\x03urn\x127\n\nproperties\x18\x03 \x01(\x0b2\x17.google.protobuf.StructR\nproperti'
    b'es\x12\x18\n\x07timeout\x18\x04 \x01(\x01R\x07timeout\x126\n\nold_inputs\x18\x05 \x01(\x0b2\x17.google.protob'
    b'uf.StructR\toldInputs\x12\x12\n\x04name\x18\x06 \x01(\tR\x04name\x12\x12\n\x04type\x18\x07 \x01(\tR\x04type\x126\n\x17'
    b'resource_status_address\x18\x08 \x01(\tR\x15resourceStatusAddress\x122\n\x15resource'
    b'_status_token\x18\t \x01(\tR\x13resourceStatusToken\x12,\n\told_views\x18\n \x03(\x0b2\x0f.pu'
    b'lumirpc.ViewR\x08oldViews"\xd4\x01\n\x04View\x12\x12\n\x04type\x18\x01 \x01(\tR\x04type\x12\x12\n\x04name\x18\x02 \x01('
    b'\tR\x04name\x12\x1f\n\x0bparent_type\x18\x03 \x01(\tR\nparentType\x12\x1f\n\x0bparent_name\x18\x04 \x01(\tR\np'
    b'arentName\x12/\n\x06inputs\x18\x05 \x01(\x0b2\x17.google.protobuf.StructR\x06inputs\x121\n\x07ou'
    b'tputs\x18\x06 \x01(\x0b2\x17.google.protobuf.StructR\x07outputs"\xb0\x10\n\x10ConstructReque'
    b'st\x12\x18\n\x07project\x18\x01 \x01(\tR\x07project\x12\x14\n\x05stack\x18\x02 \x01(\tR\x05stack\x12?\n\x06config\x18\x03 \x03'
    b"(\x0b2'.pulumirpc.ConstructRequest.ConfigEntryR\x06config\x12\x16\n\x06dryRun\x18\x04 "
    b'\x01(\x08R\x06dryRun\x12\x1a\n\x08parallel\x18\x05 \x01(\x05R\x08parallel\x12(\n\x0fmonitorEndpoint\x18\x06 \x01(\t'
    b'R\x0fmonitorEndpoint\x12\x12\n\x04type\x18\x07 \x01(\tR\x04type\x12\x12\n\x04name\x18\x08 \x01(\tR\x04name\x12\x16\n\x06par'
    b'ent\x18\t \x01(\tR\x06parent\x12/\n\x06inputs\x18\n \x01(\x0b2\x17.google.protobuf.StructR\x06inpu'
    b'ts\x12`\n\x11inputDependencies\x18\x0b \x03(\x0b22.pulumirpc.ConstructRequest.Input'
    b'DependenciesEntryR\x11inputDependencies\x12\x1d\n\x07protect\x18\x0c \x01(\x08H\x00R\x07protect'
    b'\x88\x01\x01\x12H\n\tproviders\x18\r \x03(\x0b2*.pulumirpc.ConstructRequest.ProvidersEnt'
    b'ryR\tproviders\x12"\n\x0cdependencies\x18\x0f \x03(\tR\x0cdependencies\x12*\n\x10configSecre'
    b'tKeys\x18\x10 \x03(\tR\x10configSecretKeys\x12"\n\x0corganization\x18\x11 \x01(\tR\x0corganizatio'
    b'n\x128\n\x17additionalSecretOutputs\x18\x12 \x03(\tR\x17additionalSecretOutputs\x12R\n\x0ec'
    b'ustomTimeouts\x18\x13 \x01(\x0b2*.pulumirpc.ConstructRequest.CustomTimeoutsR'
    b'\x0ecustomTimeouts\x12 \n\x0bdeletedWith\x18\x14 \x01(\tR\x0bdeletedWith\x125\n\x13deleteBefor'
    b'eReplace\x18\x15 \x01(\x08H\x01R\x13deleteBeforeReplace\x88\x01\x01\x12$\n\rignoreChanges\x18\x16 \x03(\tR'
    b'\rignoreChanges\x12*\n\x10replaceOnChanges\x18\x17 \x03(\tR\x10replaceOnChanges\x12+\n\x0ere'
    b'tainOnDelete\x18\x18 \x01(\x08H\x02R\x0eretainOnDelete\x88\x01\x01\x122\n\x15accepts_output_values'
    b'\x18\x19 \x01(\x08R\x13acceptsOutputValues\x12\\\n\x0eresource_hooks\x18\x1a \x01(\x0b20.pulumirpc.'
    b'ConstructRequest.ResourceHooksBindingH\x03R\rresourceHooks\x88\x01\x01\x12,\n\x12sta'
    b'ck_trace_handle\x18\x1b \x01(\tR\x10stackTraceHandle\x12!\n\x0creplace_with\x18\x1c \x03(\tR\x0br'
    b'eplaceWith\x12*\n\x07aliases\x18\x1d \x03(\x0b2\x10.pulumirpc.AliasR\x07aliases\x12G\n\x13replac'
    b'ement_trigger\x18\x1e \x01(\x0b2\x16.google.protobuf.ValueR\x12replacementTrigger\x1a'
    b'*\n\x14PropertyDependencies\x12\x12\n\x04urns\x18\x01 \x03(\tR\x04urns\x1al\n\x0eCustomTimeouts\x12\x16\n'
    b'\x06create\x18\x01 \x01(\tR\x06create\x12\x16\n\x06update\x18\x02 \x01(\tR\x06update\x12\x16\n\x06delete\x18\x03 \x01(\tR\x06d'
    b'elete\x12\x12\n\x04read\x18\x04 \x01(\tR\x04read\x1a\x89\x02\n\x14ResourceHooksBinding\x12#\n\rbefore_cre'
    b'ate\x18\x01 \x03(\tR\x0cbeforeCreate\x12!\n\x0cafter_create\x18\x02 \x03(\tR\x0bafterCreate\x12#\n\rbe'
    b'fore_update\x18\x03 \x03(\tR\x0cbeforeUpdate\x12!\n\x0cafter_update\x18\x04 \x03(\tR\x0bafterUpda'
    b'te\x12#\n\rbefore_delete\x18\x05 \x03(\tR\x0cbeforeDelete\x12!\n\x0cafter_delete\x18\x06 \x03(\tR\x0ba'
    b'fterDelete\x12\x19\n\x08on_error\x18\x07 \x03(\tR\x07onError\x1a9\n\x0bConfigEntry\x12\x10\n\x03key\x18\x01 \x01('
    b'\tR\x03key\x12\x14\n\x05value\x18\x02 \x01(\tR\x05value:\x028\x01\x1av\n\x16InputDependenciesEntry\x12\x10\n\x03ke'
    b'y\x18\x01 \x01(\tR\x03key\x12F\n\x05value\x18\x02 \x01(\x0b20.pulumirpc.ConstructRequest.Propert'
    b'yDependenciesR\x05value:\x028\x01\x1a<\n\x0eProvidersEntry\x12\x10\n\x03key\x18\x01 \x01(\tR\x03key\x12\x14\n\x05'
    b'value\x18\x02 \x01(\tR\x05value:\x028\x01B\n\n\x08_protectB\x16\n\x14_deleteBeforeReplaceB\x11\n\x0f_r'
    b'etainOnDeleteB\x11\n\x0f_resource_hooks"\xdc\x02\n\x11ConstructResponse\x12\x10\n\x03urn\x18\x01 '
    b'\x01(\tR\x03urn\x12-\n\x05state\x18\x02 \x01(\x0b2\x17.google.protobuf.StructR\x05state\x12a\n\x11state'
    b'Dependencies\x18\x03 \x03(\x0b23.pulumirpc.ConstructResponse.StateDependenci'
    b'esEntryR\x11stateDependencies\x1a*\n\x14PropertyDependencies\x12\x12\n\x04urns\x18\x01 \x03(\t'
    b'R\x04urns\x1aw\n\x16StateDependenciesEntry\x12\x10\n\x03key\x18\x01 \x01(\tR\x03key\x12G\n\x05value\x18\x02 \x01('
    b'\x0b21.pulumirpc.ConstructResponse.PropertyDependenciesR\x05value:\x028\x01"'
    b'h\n\rInvokeRequest\x12\x10\n\x03tok\x18\x01 \x01(\tR\x03tok\x12+\n\x04args\x18\x02 \x01(\x0b2\x17.google.protob'
    b'uf.StructR\x04args\x12\x18\n\x07preview\x18\x07 \x01(\x08R\x07preview"v\n\x0eInvokeResponse\x12/\n\x06r'
    b'eturn\x18\x01 \x01(\x0b2\x17.google.protobuf.StructR\x06return\x123\n\x08failures\x18\x02 \x03(\x0b2\x17'
    b'.pulumirpc.CheckFailureR\x08failures"\xf7\x05\n\x0bCallRequest\x12\x10\n\x03tok\x18\x01 \x01(\tR\x03'
    b'tok\x12+\n\x04args\x18\x02 \x01(\x0b2\x17.google.protobuf.StructR\x04args\x12U\n\x0fargDependenc'
    b'ies\x18\x03 \x03(\x0b2+.pulumirpc.CallRequest.ArgDependenciesEntryR\x0fargDepen'
    b'dencies\x12\x18\n\x07project\x18\x06 \x01(\tR\x07project\x12\x14\n\x05stack\x18\x07 \x01(\tR\x05stack\x12:\n\x06confi'
    b'g\x18\x08 \x03(\x0b2".pulumirpc.CallRequest.ConfigEntryR\x06config\x12*\n\x10configSec'
    b'retKeys\x18\t \x03(\tR\x10configSecretKeys\x12\x16\n\x06dryRun\x18\n \x01(\x08R\x06dryRun\x12\x1a\n\x08paral'
    b'lel\x18\x0b \x01(\x05R\x08parallel\x12(\n\x0fmonitorEndpoint\x18\x0c \x01(\tR\x0fmonitorEndpoint\x12"\n'
    b'\x0corganization\x18\x0e \x01(\tR\x0corganization\x122\n\x15accepts_output_values\x18\x11 \x01(\x08'
    b'R\x13acceptsOutputValues\x12,\n\x12stack_trace_handle\x18\x12 \x01(\tR\x10stackTraceHan'
    b'dle\x1a*\n\x14ArgumentDependencies\x12\x12\n\x04urns\x18\x01 \x03(\tR\x04urns\x1ao\n\x14ArgDependenci'
    b'esEntry\x12\x10\n\x03key\x18\x01 \x01(\tR\x03key\x12A\n\x05value\x18\x02 \x01(\x0b2+.pulumirpc.CallRequest'
    b'.ArgumentDependenciesR\x05value:\x028\x01\x1a9\n\x0bConfigEntry\x12\x10\n\x03key\x18\x01 \x01(\tR\x03ke'
    b'y\x12\x14\n\x05value\x18\x02 \x01(\tR\x05value:\x028\x01"\xb2\x01\n\x19ConfigureErrorMissingKeys\x12Q\n\x0bmis'
    b'singKeys\x18\x01 \x03(\x0b2/.pulumirpc.ConfigureErrorMissingKeys.MissingKeyR'
    b'\x0bmissingKeys\x1aB\n\nMissingKey\x12\x12\n\x04name\x18\x01 \x01(\tR\x04name\x12 \n\x0bdescription\x18\x02 '
    b'\x01(\tR\x0bdescription"\xe1\x01\n\x17ErrorResourceInitFailed\x12\x0e\n\x02id\x18\x01 \x01(\tR\x02id\x127\n\n'
    b'properties\x18\x02 \x01(\x0b2\x17.google.protobuf.StructR\nproperties\x12\x18\n\x07reasons'
    b'\x18\x03 \x03(\tR\x07reasons\x12/\n\x06inputs\x18\x04 \x01(\x0b2\x17.google.protobuf.StructR\x06inputs'
    b'\x122\n\x15refresh_before_update\x18\x05 \x01(\x08R\x13refreshBeforeUpdate"\x1a\n\x18ErrorRes'
    b'ourceAwaitFailed"\xab\x01\n\x14InputPropertiesError\x12E\n\x06errors\x18\x01 \x03(\x0b2-.pulu'
    b'mirpc.InputPropertiesError.PropertyErrorR\x06errors\x1aL\n\rPropertyErro'
    b'r\x12#\n\rproperty_path\x18\x01 \x01(\tR\x0cpropertyPath\x12\x16\n\x06reason\x18\x02 \x01(\tR\x06reason"F'
    b'\n\nErrorCause\x12\x18\n\x07message\x18\x01 \x01(\tR\x07message\x12\x1e\n\nstackTrace\x18\x02 \x01(\tR\nstac'
    b'kTrace2\xcc\x0b\n\x10ResourceProvider\x12V\n\tHandshake\x12#.pulumirpc.ProviderHan'
    b'dshakeRequest\x1a$.pulumirpc.ProviderHandshakeResponse\x12O\n\x0cParameter'
    b'ize\x12\x1e.pulumirpc.ParameterizeRequest\x1a\x1f.pulumirpc.ParameterizeResp'
    b'onse\x12F\n\tGetSchema\x12\x1b.pulumirpc.GetSchemaRequest\x1a\x1c.pulumirpc.GetSc'
    b'hemaResponse\x12@\n\x0bCheckConfig\x12\x17.pulumirpc.CheckRequest\x1a\x18.pulumirpc'
    b'.CheckResponse\x12M\n\x0cCheckConfig2\x12\x1d.pulumirpc.CheckConfigRequest\x1a\x1e.'
    b'pulumirpc.CheckConfigResponse\x12=\n\nDiffConfig\x12\x16.pulumirpc.DiffRequ'
    b'est\x1a\x17.pulumirpc.DiffResponse\x12F\n\tConfigure\x12\x1b.pulumirpc.ConfigureR'
    b'equest\x1a\x1c.pulumirpc.ConfigureResponse\x12=\n\x06Invoke\x12\x18.pulumirpc.Invok'
    b'eRequest\x1a\x19.pulumirpc.InvokeResponse\x127\n\x04Call\x12\x16.pulumirpc.CallRequ'
    b'est\x1a\x17.pulumirpc.CallResponse\x12:\n\x05Check\x12\x17.pulumirpc.CheckRequest\x1a\x18'
    b'.pulumirpc.CheckResponse\x127\n\x04Diff\x12\x16.pulumirpc.DiffRequest\x1a\x17.pulum'
    b'irpc.DiffResponse\x12=\n\x06Create\x12\x18.pulumirpc.CreateRequest\x1a\x19.pulumirp'
    b'c.CreateResponse\x127\n\x04Read\x12\x16.pulumirpc.ReadRequest\x1a\x17.pulumirpc.Rea'
    b'dResponse\x129\n\x04List\x12\x16.pulumirpc.ListRequest\x1a\x17.pulumirpc.ListRespon'
    b'se0\x01\x12=\n\x06Update\x12\x18.pulumirpc.UpdateRequest\x1a\x19.pulumirpc.UpdateRespo'
    b'nse\x12:\n\x06Delete\x12\x18.pulumirpc.DeleteRequest\x1a\x16.google.protobuf.Empty\x12'
    b'F\n\tConstruct\x12\x1b.pulumirpc.ConstructRequest\x1a\x1c.pulumirpc.ConstructR'
    b'esponse\x128\n\x06Cancel\x12\x16.google.protobuf.Empty\x1a\x16.google.protobuf.Empt'
    b'y\x12>\n\rGetPluginInfo\x12\x16.google.protobuf.Empty\x1a\x15.pulumirpc.PluginInf'
    b'o\x129\n\x06Attach\x12\x17.pulumirpc.PluginAttach\x1a\x16.google.protobuf.Empty\x12I\n\n'
    b'GetMapping\x12\x1c.pulumirpc.GetMappingRequest\x1a\x1d.pulumirpc.GetMappingR'
    b'esponse\x12L\n\x0bGetMappings\x12\x1d.pulumirpc.GetMappingsRequest\x1a\x1e.pulumirp'
    b'c.GetMappingsResponseb\x06proto3'
)
__all__ = [
    "ProviderHandshakeRequest",
    "ProviderHandshakeResponse",
    "ParameterizeRequest",
    "ParameterizeResponse",
    "CheckConfigRequest",
    "CheckConfigResponse",
    "CheckConfigFailure",
    "ConfigureRequest",
    "ConfigureResponse",
    "GetSchemaRequest",
    "GetSchemaResponse",
    "GetMappingRequest",
    "GetMappingResponse",
    "GetMappingsRequest",
    "GetMappingsResponse",
    "CheckRequest",
    "CheckResponse",
    "DiffRequest",
    "DiffResponse",
    "PropertyDiff",
    "CreateRequest",
    "CreateResponse",
    "ReadRequest",
    "ReadResponse",
    "ListRequest",
    "ListResponse",
    "UpdateRequest",
    "UpdateResponse",
    "DeleteRequest",
    "View",
    "ConstructRequest",
    "ConstructResponse",
    "InvokeRequest",
    "InvokeResponse",
    "CallRequest",
    "ConfigureErrorMissingKeys",
    "ErrorResourceInitFailed",
    "ErrorResourceAwaitFailed",
    "InputPropertiesError",
    "ErrorCause",
]
