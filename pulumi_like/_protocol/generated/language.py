# Written by proto/generate.py. Do not edit.

from pulumi_like._protocol.pool import load as _load
from . import empty as _
from . import struct as _
from . import plugin as _

DESCRIPTOR = _load(
    globals(),
    b'\n\x0elanguage.proto\x12\tpulumirpc\x1a\x1bgoogle/protobuf/empty.proto\x1a\x1cgoogle'
    b'/protobuf/struct.proto\x1a\x0cplugin.proto"\xb5\x01\n\x0bProgramInfo\x12%\n\x0eroot_dir'
    b'ectory\x18\x01 \x01(\tR\rrootDirectory\x12+\n\x11program_directory\x18\x02 \x01(\tR\x10programD'
    b'irectory\x12\x1f\n\x0bentry_point\x18\x03 \x01(\tR\nentryPoint\x121\n\x07options\x18\x04 \x01(\x0b2\x17.goo'
    b'gle.protobuf.StructR\x07options"\xc8\x01\n\x18LanguageHandshakeRequest\x12%\n\x0eeng'
    b'ine_address\x18\x01 \x01(\tR\rengineAddress\x12*\n\x0eroot_directory\x18\x02 \x01(\tH\x00R\rroot'
    b'Directory\x88\x01\x01\x120\n\x11program_directory\x18\x03 \x01(\tH\x01R\x10programDirectory\x88\x01\x01B\x11'
    b'\n\x0f_root_directoryB\x14\n\x12_program_directory"\x1b\n\x19LanguageHandshakeResp'
    b'onse"\xa3\x05\n\nRunRequest\x12\x18\n\x07project\x18\x01 \x01(\tR\x07project\x12\x14\n\x05stack\x18\x02 \x01(\tR\x05st'
    b'ack\x12\x10\n\x03pwd\x18\x03 \x01(\tR\x03pwd\x12\x18\n\x07program\x18\x04 \x01(\tR\x07program\x12\x12\n\x04args\x18\x05 \x03(\tR\x04a'
    b'rgs\x129\n\x06config\x18\x06 \x03(\x0b2!.pulumirpc.RunRequest.ConfigEntryR\x06config\x12\x16'
    b"\n\x06dryRun\x18\x07 \x01(\x08R\x06dryRun\x12\x1a\n\x08parallel\x18\x08 \x01(\x05R\x08parallel\x12'\n\x0fmonitor_ad"
    b'dress\x18\t \x01(\tR\x0emonitorAddress\x12\x1c\n\tqueryMode\x18\n \x01(\x08R\tqueryMode\x12*\n\x10con'
    b'figSecretKeys\x18\x0b \x03(\tR\x10configSecretKeys\x12"\n\x0corganization\x18\x0c \x01(\tR\x0corg'
    b'anization\x12E\n\x11configPropertyMap\x18\r \x01(\x0b2\x17.google.protobuf.StructR\x11c'
    b'onfigPropertyMap\x12*\n\x04info\x18\x0e \x01(\x0b2\x16.pulumirpc.ProgramInfoR\x04info\x12#\n\r'
    b"loader_target\x18\x0f \x01(\tR\x0cloaderTarget\x12'\n\x0fattach_debugger\x18\x10 \x01(\x08R\x0eatta"
    b'chDebugger\x12#\n\rmapper_target\x18\x11 \x01(\tR\x0cmapperTarget\x1a9\n\x0bConfigEntry\x12\x10'
    b'\n\x03key\x18\x01 \x01(\tR\x03key\x12\x14\n\x05value\x18\x02 \x01(\tR\x05value:\x028\x01"7\n\x0bRunResponse\x12\x14\n\x05err'
    b'or\x18\x01 \x01(\tR\x05error\x12\x12\n\x04bail\x18\x02 \x01(\x08R\x04bail"\x86\x02\n\x10RunPluginRequest\x12\x10\n\x03pwd\x18'
    b'\x01 \x01(\tR\x03pwd\x12\x18\n\x07program\x18\x02 \x01(\tR\x07program\x12\x12\n\x04args\x18\x03 \x03(\tR\x04args\x12\x10\n\x03env\x18'
    b'\x04 \x03(\tR\x03env\x12*\n\x04info\x18\x05 \x01(\x0b2\x16.pulumirpc.ProgramInfoR\x04info\x12\x12\n\x04kind\x18\x06'
    b" \x01(\tR\x04kind\x12\x12\n\x04name\x18\x07 \x01(\tR\x04name\x12'\n\x0fattach_debugger\x18\x08 \x01(\x08R\x0eattachD"
    b'ebugger\x12#\n\rloader_target\x18\t \x01(\tR\x0cloaderTarget"o\n\x11RunPluginRespons'
    b'e\x12\x18\n\x06stdout\x18\x01 \x01(\x0cH\x00R\x06stdout\x12\x18\n\x06stderr\x18\x02 \x01(\x0cH\x00R\x06stderr\x12\x1c\n\x08exitcod'
    b'e\x18\x03 \x01(\x05H\x00R\x08exitcodeB\x08\n\x06output"H\n\x1aGetRequiredPackagesRequest\x12*\n\x04i'
    b'nfo\x18\x01 \x01(\x0b2\x16.pulumirpc.ProgramInfoR\x04info"\x85\x01\n\x1bGetRequiredPackagesR'
    b'esponse\x128\n\x08packages\x18\x01 \x03(\x0b2\x1c.pulumirpc.PackageDependencyR\x08package'
    b's\x12,\n\x05specs\x18\x02 \x03(\x0b2\x16.pulumirpc.PackageSpecR\x05specs"\x8d\x01\n\x19GetRequiredP'
    b'luginsRequest\x12\x18\n\x07project\x18\x01 \x01(\tR\x07project\x12\x10\n\x03pwd\x18\x02 \x01(\tR\x03pwd\x12\x18\n\x07pro'
    b'gram\x18\x03 \x01(\tR\x07program\x12*\n\x04info\x18\x04 \x01(\x0b2\x16.pulumirpc.ProgramInfoR\x04info"'
    b'S\n\x1aGetRequiredPluginsResponse\x125\n\x07plugins\x18\x01 \x03(\x0b2\x1b.pulumirpc.Plugi'
    b'nDependencyR\x07plugins"\xc9\x01\n\x1dGetProgramDependenciesRequest\x12\x18\n\x07projec'
    b't\x18\x01 \x01(\tR\x07project\x12\x10\n\x03pwd\x18\x02 \x01(\tR\x03pwd\x12\x18\n\x07program\x18\x03 \x01(\tR\x07program\x126\n\x16'
    b'transitiveDependencies\x18\x04 \x01(\x08R\x16transitiveDependencies\x12*\n\x04info\x18\x05 \x01'
    b'(\x0b2\x16.pulumirpc.ProgramInfoR\x04info"_\n\x1eGetProgramDependenciesRespon'
    b'se\x12=\n\x0cdependencies\x18\x01 \x03(\x0b2\x19.pulumirpc.DependencyInfoR\x0cdependencie'
    b's">\n\x0eDependencyInfo\x12\x12\n\x04name\x18\x01 \x01(\tR\x04name\x12\x18\n\x07version\x18\x02 \x01(\tR\x07versio'
    b'n"\xe1\x01\n\x1aInstallDependenciesRequest\x12\x1c\n\tdirectory\x18\x01 \x01(\tR\tdirectory\x12\x1f'
    b'\n\x0bis_terminal\x18\x02 \x01(\x08R\nisTerminal\x12*\n\x04info\x18\x03 \x01(\x0b2\x16.pulumirpc.Progra'
    b'mInfoR\x04info\x12;\n\x1ause_language_version_tools\x18\x04 \x01(\x08R\x17useLanguageVers'
    b'ionTools\x12\x1b\n\tis_plugin\x18\x05 \x01(\x08R\x08isPlugin"M\n\x1bInstallDependenciesResp'
    b'onse\x12\x16\n\x06stdout\x18\x01 \x01(\x0cR\x06stdout\x12\x16\n\x06stderr\x18\x02 \x01(\x0cR\x06stderr":\n\x0cAboutReq'
    b'uest\x12*\n\x04info\x18\x01 \x01(\x0b2\x16.pulumirpc.ProgramInfoR\x04info"\xca\x01\n\rAboutRespon'
    b'se\x12\x1e\n\nexecutable\x18\x01 \x01(\tR\nexecutable\x12\x18\n\x07version\x18\x02 \x01(\tR\x07version\x12B\n\x08'
    b'metadata\x18\x03 \x03(\x0b2&.pulumirpc.AboutResponse.MetadataEntryR\x08metadata'
    b'\x1a;\n\rMetadataEntry\x12\x10\n\x03key\x18\x01 \x01(\tR\x03key\x12\x14\n\x05value\x18\x02 \x01(\tR\x05value:\x028\x01"C\n'
    b'\x15RuntimeOptionsRequest\x12*\n\x04info\x18\x01 \x01(\x0b2\x16.pulumirpc.ProgramInfoR\x04in'
    b'fo"R\n\x16RuntimeOptionsResponse\x128\n\x07prompts\x18\x01 \x03(\x0b2\x1e.pulumirpc.Runtim'
    b'eOptionPromptR\x07prompts"\xae\x04\n\x13RuntimeOptionPrompt\x12\x10\n\x03key\x18\x01 \x01(\tR\x03key'
    b'\x12 \n\x0bdescription\x18\x02 \x01(\tR\x0bdescription\x12P\n\npromptType\x18\x03 \x01(\x0e20.pulumir'
    b'pc.RuntimeOptionPrompt.RuntimeOptionTypeR\npromptType\x12K\n\x07choices\x18'
    b'\x04 \x03(\x0b21.pulumirpc.RuntimeOptionPrompt.RuntimeOptionValueR\x07choice'
    b's\x12K\n\x07default\x18\x05 \x01(\x0b21.pulumirpc.RuntimeOptionPrompt.RuntimeOption'
    b'ValueR\x07default\x1a\xca\x01\n\x12RuntimeOptionValue\x12P\n\npromptType\x18\x01 \x01(\x0e20.pulu'
    b'mirpc.RuntimeOptionPrompt.RuntimeOptionTypeR\npromptType\x12 \n\x0bstrin'
    b'gValue\x18\x02 \x01(\tR\x0bstringValue\x12\x1e\n\nint32Value\x18\x03 \x01(\x05R\nint32Value\x12 \n\x0bdis'
    b'playName\x18\x04 \x01(\tR\x0bdisplayName"*\n\x11RuntimeOptionType\x12\n\n\x06STRING\x10\x00\x12\t\n\x05'
    b'INT32\x10\x01"`\n\x0fTemplateRequest\x12*\n\x04info\x18\x01 \x01(\x0b2\x16.pulumirpc.ProgramInfo'
    b'R\x04info\x12!\n\x0cproject_name\x18\x02 \x01(\tR\x0bprojectName"\x12\n\x10TemplateResponse"\xcb\x03'
    b'\n\x16GeneratePackageRequest\x12\x1c\n\tdirectory\x18\x01 \x01(\tR\tdirectory\x12\x16\n\x06schema'
    b'\x18\x02 \x01(\tR\x06schema\x12R\n\x0bextra_files\x18\x03 \x03(\x0b21.pulumirpc.GeneratePackageR'
    b'equest.ExtraFilesEntryR\nextraFiles\x12#\n\rloader_target\x18\x04 \x01(\tR\x0cloade'
    b'rTarget\x12g\n\x12local_dependencies\x18\x05 \x03(\x0b28.pulumirpc.GeneratePackageR'
    b'equest.LocalDependenciesEntryR\x11localDependencies\x12\x14\n\x05local\x18\x06 \x01(\x08R'
    b'\x05local\x1a=\n\x0fExtraFilesEntry\x12\x10\n\x03key\x18\x01 \x01(\tR\x03key\x12\x14\n\x05value\x18\x02 \x01(\x0cR\x05valu'
    b'e:\x028\x01\x1aD\n\x16LocalDependenciesEntry\x12\x10\n\x03key\x18\x01 \x01(\tR\x03key\x12\x14\n\x05value\x18\x02 \x01(\t'
    b'R\x05value:\x028\x01"R\n\x17GeneratePackageResponse\x127\n\x0bdiagnostics\x18\x01 \x03(\x0b2\x15.pu'
    b'lumirpc.DiagnosticR\x0bdiagnostics"\xfc\x01\n\x16GenerateProgramRequest\x12E\n\x06so'
    b'urce\x18\x01 \x03(\x0b2-.pulumirpc.GenerateProgramRequest.SourceEntryR\x06sourc'
    b'e\x12#\n\rloader_target\x18\x02 \x01(\tR\x0cloaderTarget\x12\x16\n\x06strict\x18\x03 \x01(\x08R\x06strict\x12#'
    b'\n\rmapper_target\x18\x04 \x01(\tR\x0cmapperTarget\x1a9\n\x0bSourceEntry\x12\x10\n\x03key\x18\x01 \x01(\tR'
    b'\x03key\x12\x14\n\x05value\x18\x02 \x01(\tR\x05value:\x028\x01"\xd5\x01\n\x17GenerateProgramResponse\x127\n\x0bdi'
    b'agnostics\x18\x01 \x03(\x0b2\x15.pulumirpc.DiagnosticR\x0bdiagnostics\x12F\n\x06source\x18\x02 '
    b'\x03(\x0b2..pulumirpc.GenerateProgramResponse.SourceEntryR\x06source\x1a9\n\x0bS'
    b'ourceEntry\x12\x10\n\x03key\x18\x01 \x01(\tR\x03key\x12\x14\n\x05value\x18\x02 \x01(\x0cR\x05value:\x028\x01"\x99\x03\n\x16Gener'
    b'ateProjectRequest\x12)\n\x10source_directory\x18\x01 \x01(\tR\x0fsourceDirectory\x12)\n\x10'
    b'target_directory\x18\x02 \x01(\tR\x0ftargetDirectory\x12\x18\n\x07project\x18\x03 \x01(\tR\x07projec'
    b't\x12\x16\n\x06strict\x18\x04 \x01(\x08R\x06strict\x12#\n\rloader_target\x18\x05 \x01(\tR\x0cloaderTarget\x12g'
    b'\n\x12local_dependencies\x18\x06 \x03(\x0b28.pulumirpc.GenerateProjectRequest.Lo'
    b'calDependenciesEntryR\x11localDependencies\x12#\n\rmapper_target\x18\x07 \x01(\tR\x0c'
    b'mapperTarget\x1aD\n\x16LocalDependenciesEntry\x12\x10\n\x03key\x18\x01 \x01(\tR\x03key\x12\x14\n\x05valu'
    b'e\x18\x02 \x01(\tR\x05value:\x028\x01"R\n\x17GenerateProjectResponse\x127\n\x0bdiagnostics\x18\x01 \x03'
    b'(\x0b2\x15.pulumirpc.DiagnosticR\x0bdiagnostics"\xff\x01\n\x0bLinkRequest\x12*\n\x04info\x18\x01'
    b' \x01(\x0b2\x16.pulumirpc.ProgramInfoR\x04info\x12#\n\rloader_target\x18\x02 \x01(\tR\x0cloade'
    b'rTarget\x12A\n\x08packages\x18\x03 \x03(\x0b2%.pulumirpc.LinkRequest.LinkDependency'
    b'R\x08packages\x1a\\\n\x0eLinkDependency\x126\n\x07package\x18\x01 \x01(\x0b2\x1c.pulumirpc.Packag'
    b'eDependencyR\x07package\x12\x12\n\x04path\x18\x02 \x01(\tR\x04path"?\n\x0cLinkResponse\x12/\n\x13impo'
    b'rt_instructions\x18\x01 \x01(\tR\x12importInstructions"o\n\x0bPackRequest\x12+\n\x11pack'
    b'age_directory\x18\x01 \x01(\tR\x10packageDirectory\x123\n\x15destination_directory\x18\x02'
    b' \x01(\tR\x14destinationDirectory"3\n\x0cPackResponse\x12#\n\rartifact_path\x18\x01 \x01('
    b'\tR\x0cartifactPath"\xd1\x01\n\nDiagnostic\x129\n\x08severity\x18\x01 \x01(\x0e2\x1d.pulumirpc.Dia'
    b'gnosticSeverityR\x08severity\x12\x18\n\x07summary\x18\x02 \x01(\tR\x07summary\x12\x16\n\x06detail\x18\x03 '
    b'\x01(\tR\x06detail\x12*\n\x07subject\x18\x04 \x01(\x0b2\x10.pulumirpc.RangeR\x07subject\x12*\n\x07conte'
    b'xt\x18\x05 \x01(\x0b2\x10.pulumirpc.RangeR\x07context"k\n\x05Range\x12\x1a\n\x08filename\x18\x01 \x01(\tR\x08'
    b'filename\x12$\n\x05start\x18\x02 \x01(\x0b2\x0e.pulumirpc.PosR\x05start\x12 \n\x03end\x18\x03 \x01(\x0b2\x0e.pu'
    b'lumirpc.PosR\x03end"E\n\x03Pos\x12\x12\n\x04line\x18\x01 \x01(\x03R\x04line\x12\x16\n\x06column\x18\x02 \x01(\x03R\x06col'
    b'umn\x12\x12\n\x04byte\x18\x03 \x01(\x03R\x04byte*H\n\x12DiagnosticSeverity\x12\x10\n\x0cDIAG_INVALID\x10\x00\x12'
    b'\x0e\n\nDIAG_ERROR\x10\x01\x12\x10\n\x0cDIAG_WARNING\x10\x022\xe2\n\n\x0fLanguageRuntime\x12V\n\tHandsha'
    b'ke\x12#.pulumirpc.LanguageHandshakeRequest\x1a$.pulumirpc.LanguageHand'
    b'shakeResponse\x12a\n\x12GetRequiredPlugins\x12$.pulumirpc.GetRequiredPlugi'
    b'nsRequest\x1a%.pulumirpc.GetRequiredPluginsResponse\x12d\n\x13GetRequiredP'
    b'ackages\x12%.pulumirpc.GetRequiredPackagesRequest\x1a&.pulumirpc.GetRe'
    b'quiredPackagesResponse\x124\n\x03Run\x12\x15.pulumirpc.RunRequest\x1a\x16.pulumirpc'
    b'.RunResponse\x12>\n\rGetPluginInfo\x12\x16.google.protobuf.Empty\x1a\x15.pulumirp'
    b'c.PluginInfo\x12f\n\x13InstallDependencies\x12%.pulumirpc.InstallDependenc'
    b'iesRequest\x1a&.pulumirpc.InstallDependenciesResponse0\x01\x12\\\n\x15RuntimeO'
    b'ptionsPrompts\x12 .pulumirpc.RuntimeOptionsRequest\x1a!.pulumirpc.Runt'
    b'imeOptionsResponse\x12C\n\x08Template\x12\x1a.pulumirpc.TemplateRequest\x1a\x1b.pul'
    b'umirpc.TemplateResponse\x12:\n\x05About\x12\x17.pulumirpc.AboutRequest\x1a\x18.pulu'
    b'mirpc.AboutResponse\x12m\n\x16GetProgramDependencies\x12(.pulumirpc.GetPro'
    b'gramDependenciesRequest\x1a).pulumirpc.GetProgramDependenciesRespon'
    b'se\x12H\n\tRunPlugin\x12\x1b.pulumirpc.RunPluginRequest\x1a\x1c.pulumirpc.RunPlug'
    b'inResponse0\x01\x12X\n\x0fGenerateProgram\x12!.pulumirpc.GenerateProgramReque'
    b'st\x1a".pulumirpc.GenerateProgramResponse\x12X\n\x0fGenerateProject\x12!.pulu'
    b'mirpc.GenerateProjectRequest\x1a".pulumirpc.GenerateProjectResponse'
    b'\x12X\n\x0fGeneratePackage\x12!.pulumirpc.GeneratePackageRequest\x1a".pulumir'
    b'pc.GeneratePackageResponse\x127\n\x04Pack\x12\x16.pulumirpc.PackRequest\x1a\x17.pul'
    b'umirpc.PackResponse\x127\n\x04Link\x12\x16.pulumirpc.LinkRequest\x1a\x17.pulumirpc.'
    b'LinkResponse\x128\n\x06Cancel\x12\x16.google.protobuf.Empty\x1a\x16.google.protobuf'
    b'.Emptyb\x06proto3'
)
__all__ = [
    "ProgramInfo",
    "LanguageHandshakeRequest",
    "LanguageHandshakeResponse",
    "RunRequest",
    "RunResponse",
    "RunPluginRequest",
    "RunPluginResponse",
    "GetRequiredPackagesRequest",
    "GetRequiredPackagesResponse",
    "GetRequiredPluginsRequest",
    "GetRequiredPluginsResponse",
    "GetProgramDependenciesRequest",
    "GetProgramDependenciesResponse",
    "DependencyInfo",
    "InstallDependenciesRequest",
    "InstallDependenciesResponse",
    "AboutRequest",
    "AboutResponse",
    "RuntimeOptionsRequest",
    "RuntimeOptionsResponse",
    "RuntimeOptionPrompt",
    "TemplateRequest",
    "TemplateResponse",
    "GeneratePackageRequest",
    "GeneratePackageResponse",
    "GenerateProgramRequest",
    "GenerateProgramResponse",
    "GenerateProjectRequest",
    "GenerateProjectResponse",
    "LinkRequest",
    "LinkResponse",
    "PackRequest",
    "PackResponse",
    "Diagnostic",
    "Range",
    "Pos",
    "DiagnosticSeverity",
    "DIAG_INVALID",
    "DIAG_ERROR",
    "DIAG_WARNING",
]
