# Written by proto/generate.py. Do not edit.

from pulumi_like._protocol.pool import load as _load
from . import empty as _
from . import struct as _
from . import plugin as _

DESCRIPTOR = _load(
    globals(),
    b'\n\x0eanalyzer.proto\x12\tpulumirpc\x1a\x1bgoogle/protobuf/empty.proto\x1a\x1cgoogle'
    b'/protobuf/struct.proto\x1a\x0cplugin.proto"\xc8\x01\n\x18AnalyzerHandshakeReques'
    b't\x12%\n\x0eengine_address\x18\x01 \x01(\tR\rengineAddress\x12*\n\x0eroot_directory\x18\x02 \x01(\t'
    b'H\x00R\rrootDirectory\x88\x01\x01\x120\n\x11program_directory\x18\x03 \x01(\tH\x01R\x10programDirect'
    b'ory\x88\x01\x01B\x11\n\x0f_root_directoryB\x14\n\x12_program_directory"\x1b\n\x19AnalyzerHands'
    b'hakeResponse"\xc4\x03\n\x1dAnalyzerStackConfigureRequest\x12\x14\n\x05stack\x18\x01 \x01(\tR\x05s'
    b'tack\x12\x18\n\x07project\x18\x02 \x01(\tR\x07project\x12"\n\x0corganization\x18\x03 \x01(\tR\x0corganizati'
    b'on\x12\x17\n\x07dry_run\x18\x04 \x01(\x08R\x06dryRun\x12,\n\x12config_secret_keys\x18\x06 \x03(\tR\x10configS'
    b'ecretKeys\x12L\n\x06config\x18\x07 \x03(\x0b24.pulumirpc.AnalyzerStackConfigureRequ'
    b'est.ConfigEntryR\x06config\x12F\n\x04tags\x18\x08 \x03(\x0b22.pulumirpc.AnalyzerStackC'
    b'onfigureRequest.TagsEntryR\x04tags\x1a9\n\x0bConfigEntry\x12\x10\n\x03key\x18\x01 \x01(\tR\x03key'
    b'\x12\x14\n\x05value\x18\x02 \x01(\tR\x05value:\x028\x01\x1a7\n\tTagsEntry\x12\x10\n\x03key\x18\x01 \x01(\tR\x03key\x12\x14\n\x05val'
    b'ue\x18\x02 \x01(\tR\x05value:\x028\x01" \n\x1eAnalyzerStackConfigureResponse"\xf0\x03\n\x0cAnalyz'
    b'erInfo\x12\x12\n\x04name\x18\x01 \x01(\tR\x04name\x12 \n\x0bdisplayName\x18\x02 \x01(\tR\x0bdisplayName\x121\n\x08'
    b'policies\x18\x03 \x03(\x0b2\x15.pulumirpc.PolicyInfoR\x08policies\x12\x18\n\x07version\x18\x04 \x01(\t'
    b'R\x07version\x12&\n\x0esupportsConfig\x18\x05 \x01(\x08R\x0esupportsConfig\x12P\n\rinitialConf'
    b'ig\x18\x06 \x03(\x0b2*.pulumirpc.AnalyzerInfo.InitialConfigEntryR\rinitialCon'
    b'fig\x12 \n\x0bdescription\x18\x07 \x01(\tR\x0bdescription\x12\x16\n\x06readme\x18\x08 \x01(\tR\x06readme\x12\x1a\n'
    b'\x08provider\x18\t \x01(\tR\x08provider\x12\x12\n\x04tags\x18\n \x03(\tR\x04tags\x12\x1e\n\nrepository\x18\x0b \x01('
    b'\tR\nrepository\x1aY\n\x12InitialConfigEntry\x12\x10\n\x03key\x18\x01 \x01(\tR\x03key\x12-\n\x05value\x18\x02'
    b' \x01(\x0b2\x17.pulumirpc.PolicyConfigR\x05value:\x028\x01"\x90\x04\n\nPolicyInfo\x12\x12\n\x04name\x18'
    b'\x01 \x01(\tR\x04name\x12 \n\x0bdisplayName\x18\x02 \x01(\tR\x0bdisplayName\x12 \n\x0bdescription\x18\x03 \x01'
    b'(\tR\x0bdescription\x12\x18\n\x07message\x18\x04 \x01(\tR\x07message\x12G\n\x10enforcementLevel\x18\x05 '
    b'\x01(\x0e2\x1b.pulumirpc.EnforcementLevelR\x10enforcementLevel\x12A\n\x0cconfigSche'
    b'ma\x18\x06 \x01(\x0b2\x1d.pulumirpc.PolicyConfigSchemaR\x0cconfigSchema\x126\n\x0bpolicy_'
    b'type\x18\x07 \x01(\x0e2\x15.pulumirpc.PolicyTypeR\npolicyType\x125\n\x08severity\x18\x08 \x01(\x0e2'
    b'\x19.pulumirpc.PolicySeverityR\x08severity\x12B\n\tframework\x18\t \x01(\x0b2$.pulumi'
    b'rpc.PolicyComplianceFrameworkR\tframework\x12\x12\n\x04tags\x18\n \x03(\tR\x04tags\x12+\n\x11'
    b'remediation_steps\x18\x0b \x01(\tR\x10remediationSteps\x12\x10\n\x03url\x18\x0c \x01(\tR\x03url"\x8d\x01\n\x19'
    b'PolicyComplianceFramework\x12\x12\n\x04name\x18\x01 \x01(\tR\x04name\x12\x18\n\x07version\x18\x02 \x01(\tR\x07'
    b'version\x12\x1c\n\treference\x18\x03 \x01(\tR\treference\x12$\n\rspecification\x18\x04 \x01(\tR\rsp'
    b'ecification"i\n\x12PolicyConfigSchema\x127\n\nproperties\x18\x01 \x01(\x0b2\x17.google.p'
    b'rotobuf.StructR\nproperties\x12\x1a\n\x08required\x18\x02 \x03(\tR\x08required"\x90\x01\n\x0cPolic'
    b'yConfig\x12G\n\x10enforcementLevel\x18\x01 \x01(\x0e2\x1b.pulumirpc.EnforcementLevelR\x10'
    b'enforcementLevel\x127\n\nproperties\x18\x02 \x01(\x0b2\x17.google.protobuf.StructR\np'
    b'roperties"\xcf\x01\n\x18ConfigureAnalyzerRequest\x12Y\n\x0cpolicyConfig\x18\x01 \x03(\x0b25.p'
    b'ulumirpc.ConfigureAnalyzerRequest.PolicyConfigEntryR\x0cpolicyConfi'
    b'g\x1aX\n\x11PolicyConfigEntry\x12\x10\n\x03key\x18\x01 \x01(\tR\x03key\x12-\n\x05value\x18\x02 \x01(\x0b2\x17.pulumi'
    b'rpc.PolicyConfigR\x05value:\x028\x01"\x82\x02\n\x0eAnalyzeRequest\x12\x12\n\x04type\x18\x01 \x01(\tR\x04ty'
    b'pe\x127\n\nproperties\x18\x02 \x01(\x0b2\x17.google.protobuf.StructR\nproperties\x12\x10\n\x03u'
    b'rn\x18\x03 \x01(\tR\x03urn\x12\x12\n\x04name\x18\x04 \x01(\tR\x04name\x12<\n\x07options\x18\x05 \x01(\x0b2".pulumirpc.A'
    b'nalyzerResourceOptionsR\x07options\x12?\n\x08provider\x18\x06 \x01(\x0b2#.pulumirpc.An'
    b'alyzerProviderResourceR\x08provider"P\n\x13AnalyzeStackRequest\x129\n\tresou'
    b'rces\x18\x01 \x03(\x0b2\x1b.pulumirpc.AnalyzerResourceR\tresources"\x9d\x04\n\x10AnalyzerR'
    b'esource\x12\x12\n\x04type\x18\x01 \x01(\tR\x04type\x127\n\nproperties\x18\x02 \x01(\x0b2\x17.google.protobu'
    b'f.StructR\nproperties\x12\x10\n\x03urn\x18\x03 \x01(\tR\x03urn\x12\x12\n\x04name\x18\x04 \x01(\tR\x04name\x12<\n\x07op'
    b'tions\x18\x05 \x01(\x0b2".pulumirpc.AnalyzerResourceOptionsR\x07options\x12?\n\x08prov'
    b'ider\x18\x06 \x01(\x0b2#.pulumirpc.AnalyzerProviderResourceR\x08provider\x12\x16\n\x06par'
    b'ent\x18\x07 \x01(\tR\x06parent\x12"\n\x0cdependencies\x18\x08 \x03(\tR\x0cdependencies\x12i\n\x14propert'
    b'yDependencies\x18\t \x03(\x0b25.pulumirpc.AnalyzerResource.PropertyDepende'
    b'nciesEntryR\x14propertyDependencies\x1ap\n\x19PropertyDependenciesEntry\x12\x10\n'
    b"\x03key\x18\x01 \x01(\tR\x03key\x12=\n\x05value\x18\x02 \x01(\x0b2'.pulumirpc.AnalyzerPropertyDepen"
    b'denciesR\x05value:\x028\x01"2\n\x1cAnalyzerPropertyDependencies\x12\x12\n\x04urns\x18\x01 \x03(\t'
    b'R\x04urns"\x80\x04\n\x17AnalyzerResourceOptions\x12\x18\n\x07protect\x18\x01 \x01(\x08R\x07protect\x12$\n\r'
    b'ignoreChanges\x18\x02 \x03(\tR\rignoreChanges\x120\n\x13deleteBeforeReplace\x18\x03 \x01(\x08R'
    b'\x13deleteBeforeReplace\x12>\n\x1adeleteBeforeReplaceDefined\x18\x04 \x01(\x08R\x1adelete'
    b'BeforeReplaceDefined\x128\n\x17additionalSecretOutputs\x18\x05 \x03(\tR\x17additiona'
    b'lSecretOutputs\x12\x18\n\x07aliases\x18\x06 \x03(\tR\x07aliases\x12Y\n\x0ecustomTimeouts\x18\x07 \x01(\x0b'
    b'21.pulumirpc.AnalyzerResourceOptions.CustomTimeoutsR\x0ecustomTimeo'
    b'uts\x12\x16\n\x06parent\x18\x08 \x01(\tR\x06parent\x1al\n\x0eCustomTimeouts\x12\x16\n\x06create\x18\x01 \x01(\x01R\x06c'
    b'reate\x12\x16\n\x06update\x18\x02 \x01(\x01R\x06update\x12\x16\n\x06delete\x18\x03 \x01(\x01R\x06delete\x12\x12\n\x04read\x18\x04 '
    b'\x01(\x01R\x04read"\x8d\x01\n\x18AnalyzerProviderResource\x12\x12\n\x04type\x18\x01 \x01(\tR\x04type\x127\n\npr'
    b'operties\x18\x02 \x01(\x0b2\x17.google.protobuf.StructR\nproperties\x12\x10\n\x03urn\x18\x03 \x01(\t'
    b'R\x03urn\x12\x12\n\x04name\x18\x04 \x01(\tR\x04name"\x98\x01\n\x0fAnalyzeResponse\x12>\n\x0bdiagnostics\x18\x02 \x03'
    b'(\x0b2\x1c.pulumirpc.AnalyzeDiagnosticR\x0bdiagnostics\x12E\n\x0enot_applicable\x18'
    b'\x03 \x03(\x0b2\x1e.pulumirpc.PolicyNotApplicableR\rnotApplicable"\xd7\x02\n\x11Analyze'
    b'Diagnostic\x12\x1e\n\npolicyName\x18\x01 \x01(\tR\npolicyName\x12&\n\x0epolicyPackName\x18\x02 \x01'
    b'(\tR\x0epolicyPackName\x12,\n\x11policyPackVersion\x18\x03 \x01(\tR\x11policyPackVersion'
    b'\x12 \n\x0bdescription\x18\x04 \x01(\tR\x0bdescription\x12\x18\n\x07message\x18\x05 \x01(\tR\x07message\x12G\n\x10'
    b'enforcementLevel\x18\x07 \x01(\x0e2\x1b.pulumirpc.EnforcementLevelR\x10enforcement'
    b'Level\x12\x10\n\x03urn\x18\x08 \x01(\tR\x03urn\x125\n\x08severity\x18\t \x01(\x0e2\x19.pulumirpc.PolicySeve'
    b'rityR\x08severity"\x96\x01\n\x11RemediateResponse\x12:\n\x0cremediations\x18\x01 \x03(\x0b2\x16.pul'
    b'umirpc.RemediationR\x0cremediations\x12E\n\x0enot_applicable\x18\x02 \x03(\x0b2\x1e.pulum'
    b'irpc.PolicyNotApplicableR\rnotApplicable"\xfe\x01\n\x0bRemediation\x12\x1e\n\npolic'
    b'yName\x18\x01 \x01(\tR\npolicyName\x12&\n\x0epolicyPackName\x18\x02 \x01(\tR\x0epolicyPackName\x12'
    b',\n\x11policyPackVersion\x18\x03 \x01(\tR\x11policyPackVersion\x12 \n\x0bdescription\x18\x04 \x01'
    b'(\tR\x0bdescription\x127\n\nproperties\x18\x05 \x01(\x0b2\x17.google.protobuf.StructR\npr'
    b'operties\x12\x1e\n\ndiagnostic\x18\x06 \x01(\tR\ndiagnostic"N\n\x13PolicyNotApplicable\x12'
    b'\x1f\n\x0bpolicy_name\x18\x01 \x01(\tR\npolicyName\x12\x16\n\x06reason\x18\x02 \x01(\tR\x06reason*L\n\x10Enfo'
    b'rcementLevel\x12\x0c\n\x08ADVISORY\x10\x00\x12\r\n\tMANDATORY\x10\x01\x12\x0c\n\x08DISABLED\x10\x02\x12\r\n\tREMED'
    b'IATE\x10\x03*V\n\nPolicyType\x12\x17\n\x13POLICY_TYPE_UNKNOWN\x10\x00\x12\x18\n\x14POLICY_TYPE_RES'
    b'OURCE\x10\x01\x12\x15\n\x11POLICY_TYPE_STACK\x10\x02*\x9e\x01\n\x0ePolicySeverity\x12\x1f\n\x1bPOLICY_SEVE'
    b'RITY_UNSPECIFIED\x10\x00\x12\x17\n\x13POLICY_SEVERITY_LOW\x10\x01\x12\x1a\n\x16POLICY_SEVERITY_M'
    b'EDIUM\x10\x02\x12\x18\n\x14POLICY_SEVERITY_HIGH\x10\x03\x12\x1c\n\x18POLICY_SEVERITY_CRITICAL\x10\x042'
    b'\xa5\x05\n\x08Analyzer\x12V\n\tHandshake\x12#.pulumirpc.AnalyzerHandshakeRequest\x1a$'
    b'.pulumirpc.AnalyzerHandshakeResponse\x12e\n\x0eConfigureStack\x12(.pulumir'
    b'pc.AnalyzerStackConfigureRequest\x1a).pulumirpc.AnalyzerStackConfig'
    b'ureResponse\x12B\n\x0fGetAnalyzerInfo\x12\x16.google.protobuf.Empty\x1a\x17.pulumir'
    b'pc.AnalyzerInfo\x12>\n\rGetPluginInfo\x12\x16.google.protobuf.Empty\x1a\x15.pulum'
    b'irpc.PluginInfo\x12H\n\tConfigure\x12#.pulumirpc.ConfigureAnalyzerReques'
    b't\x1a\x16.google.protobuf.Empty\x12D\n\tRemediate\x12\x19.pulumirpc.AnalyzeReques'
    b't\x1a\x1c.pulumirpc.RemediateResponse\x12@\n\x07Analyze\x12\x19.pulumirpc.AnalyzeRe'
    b'quest\x1a\x1a.pulumirpc.AnalyzeResponse\x12J\n\x0cAnalyzeStack\x12\x1e.pulumirpc.An'
    b'alyzeStackRequest\x1a\x1a.pulumirpc.AnalyzeResponse\x128\n\x06Cancel\x12\x16.google'
    b'.protobuf.Empty\x1a\x16.google.protobuf.Emptyb\x06proto3'
)
__all__ = [
    "AnalyzerHandshakeRequest",
    "AnalyzerHandshakeResponse",
    "AnalyzerStackConfigureRequest",
    "AnalyzerStackConfigureResponse",
    "AnalyzerInfo",
    "PolicyInfo",
    "PolicyComplianceFramework",
    "PolicyConfigSchema",
    "PolicyConfig",
    "ConfigureAnalyzerRequest",
    "AnalyzeRequest",
    "AnalyzeStackRequest",
    "AnalyzerResource",
    "AnalyzerPropertyDependencies",
    "AnalyzerResourceOptions",
    "AnalyzerProviderResource",
    "AnalyzeResponse",
    "AnalyzeDiagnostic",
    "RemediateResponse",
    "Remediation",
    "PolicyNotApplicable",
    "EnforcementLevel",
    "ADVISORY",
    "MANDATORY",
    "DISABLED",
    "REMEDIATE",
    "PolicyType",
    "POLICY_TYPE_UNKNOWN",
    "POLICY_TYPE_RESOURCE",
    "POLICY_TYPE_STACK",
    "PolicySeverity",
    "POLICY_SEVERITY_UNSPECIFIED",
    "POLICY_SEVERITY_LOW",
    "POLICY_SEVERITY_MEDIUM",
    "POLICY_SEVERITY_HIGH",
    "POLICY_SEVERITY_CRITICAL",
]
