# Written by proto/generate.py. Do not edit.

from pulumi_like._protocol.pool import load as _load

DESCRIPTOR = _load(
    globals(),
    b'\n\x0ftfplugin5.proto\x12\ttfplugin5"<\n\x0cDynamicValue\x12\x18\n\x07msgpack\x18\x01 \x01(\x0cR\x07m'
    b'sgpack\x12\x12\n\x04json\x18\x02 \x01(\x0cR\x04json"\xe3\x01\n\nDiagnostic\x12:\n\x08severity\x18\x01 \x01(\x0e2\x1e.tf'
    b'plugin5.Diagnostic.SeverityR\x08severity\x12\x18\n\x07summary\x18\x02 \x01(\tR\x07summary\x12'
    b'\x16\n\x06detail\x18\x03 \x01(\tR\x06detail\x126\n\tattribute\x18\x04 \x01(\x0b2\x18.tfplugin5.Attribute'
    b'PathR\tattribute"/\n\x08Severity\x12\x0b\n\x07INVALID\x10\x00\x12\t\n\x05ERROR\x10\x01\x12\x0b\n\x07WARNING\x10\x02'
    b'"\xdc\x01\n\rAttributePath\x123\n\x05steps\x18\x01 \x03(\x0b2\x1d.tfplugin5.AttributePath.Step'
    b"R\x05steps\x1a\x95\x01\n\x04Step\x12'\n\x0eattribute_name\x18\x01 \x01(\tH\x00R\rattributeName\x12.\n\x12ele"
    b'ment_key_string\x18\x02 \x01(\tH\x00R\x10elementKeyString\x12(\n\x0felement_key_int\x18\x03 \x01'
    b'(\x03H\x00R\relementKeyIntB\n\n\x08selector"J\n\x06Schema\x12\x18\n\x07version\x18\x01 \x01(\x03R\x07vers'
    b'ion\x12&\n\x05block\x18\x02 \x01(\x0b2\x10.tfplugin5.BlockR\x05block"\xb2\x01\n\x05Block\x12\x18\n\x07version'
    b'\x18\x01 \x01(\x03R\x07version\x124\n\nattributes\x18\x02 \x03(\x0b2\x14.tfplugin5.AttributeR\nattri'
    b'butes\x127\n\x0bblock_types\x18\x03 \x03(\x0b2\x16.tfplugin5.NestedBlockR\nblockTypes\x12 '
    b'\n\x0bdescription\x18\x04 \x01(\tR\x0bdescription"\xc7\x01\n\tAttribute\x12\x12\n\x04name\x18\x01 \x01(\tR\x04na'
    b'me\x12\x12\n\x04type\x18\x02 \x01(\x0cR\x04type\x12 \n\x0bdescription\x18\x03 \x01(\tR\x0bdescription\x12\x1a\n\x08requ'
    b'ired\x18\x04 \x01(\x08R\x08required\x12\x1a\n\x08optional\x18\x05 \x01(\x08R\x08optional\x12\x1a\n\x08computed\x18\x06 \x01'
    b'(\x08R\x08computed\x12\x1c\n\tsensitive\x18\x07 \x01(\x08R\tsensitive"\x91\x02\n\x0bNestedBlock\x12\x1b\n\tty'
    b'pe_name\x18\x01 \x01(\tR\x08typeName\x12&\n\x05block\x18\x02 \x01(\x0b2\x10.tfplugin5.BlockR\x05block\x12'
    b'8\n\x07nesting\x18\x03 \x01(\x0e2\x1e.tfplugin5.NestedBlock.NestingR\x07nesting\x12\x1b\n\tmin'
    b'_items\x18\x04 \x01(\x03R\x08minItems\x12\x1b\n\tmax_items\x18\x05 \x01(\x03R\x08maxItems"I\n\x07Nesting\x12\x0b'
    b'\n\x07INVALID\x10\x00\x12\n\n\x06SINGLE\x10\x01\x12\x08\n\x04LIST\x10\x02\x12\x07\n\x03SET\x10\x03\x12\x07\n\x03MAP\x10\x04\x12\t\n\x05GROUP\x10\x05"\t'
    b'\n\x07Nothing"@\n\rConfigRequest\x12/\n\x06config\x18\x01 \x01(\x0b2\x17.tfplugin5.DynamicVa'
    b'lueR\x06config"b\n\x12TypedConfigRequest\x12\x1b\n\ttype_name\x18\x01 \x01(\tR\x08typeName\x12/'
    b'\n\x06config\x18\x02 \x01(\x0b2\x17.tfplugin5.DynamicValueR\x06config"N\n\x13DiagnosticsRe'
    b'sponse\x127\n\x0bdiagnostics\x18\x01 \x03(\x0b2\x15.tfplugin5.DiagnosticR\x0bdiagnostics"'
    b'w\n\rValueResponse\x12-\n\x05value\x18\x01 \x01(\x0b2\x17.tfplugin5.DynamicValueR\x05value\x12'
    b'7\n\x0bdiagnostics\x18\x02 \x03(\x0b2\x15.tfplugin5.DiagnosticR\x0bdiagnostics"$\n\x0cStop'
    b'Response\x12\x14\n\x05error\x18\x01 \x01(\tR\x05error"\x89\x01\n\x19ProvisionerSchemaResponse\x123\n\x0b'
    b'provisioner\x18\x01 \x01(\x0b2\x11.tfplugin5.SchemaR\x0bprovisioner\x127\n\x0bdiagnostics'
    b'\x18\x02 \x03(\x0b2\x15.tfplugin5.DiagnosticR\x0bdiagnostics"|\n\x10ProvisionRequest\x12/'
    b'\n\x06config\x18\x01 \x01(\x0b2\x17.tfplugin5.DynamicValueR\x06config\x127\n\nconnection\x18\x02 '
    b'\x01(\x0b2\x17.tfplugin5.DynamicValueR\nconnection"d\n\x11ProvisionResponse\x12\x16\n'
    b'\x06output\x18\x01 \x01(\x0cR\x06output\x127\n\x0bdiagnostics\x18\x02 \x03(\x0b2\x15.tfplugin5.Diagnosti'
    b'cR\x0bdiagnostics"\xfd\x03\n\x16ProviderSchemaResponse\x12-\n\x08provider\x18\x01 \x01(\x0b2\x11.tf'
    b'plugin5.SchemaR\x08provider\x12a\n\x10resource_schemas\x18\x02 \x03(\x0b26.tfplugin5.P'
    b'roviderSchemaResponse.ResourceSchemasEntryR\x0fresourceSchemas\x12h\n\x13d'
    b'ata_source_schemas\x18\x03 \x03(\x0b28.tfplugin5.ProviderSchemaResponse.Data'
    b'SourceSchemasEntryR\x11dataSourceSchemas\x127\n\x0bdiagnostics\x18\x04 \x03(\x0b2\x15.tfp'
    b'lugin5.DiagnosticR\x0bdiagnostics\x1aU\n\x14ResourceSchemasEntry\x12\x10\n\x03key\x18\x01 '
    b"\x01(\tR\x03key\x12'\n\x05value\x18\x02 \x01(\x0b2\x11.tfplugin5.SchemaR\x05value:\x028\x01\x1aW\n\x16DataSou"
    b"rceSchemasEntry\x12\x10\n\x03key\x18\x01 \x01(\tR\x03key\x12'\n\x05value\x18\x02 \x01(\x0b2\x11.tfplugin5.Sch"
    b'emaR\x05value:\x028\x01"p\n\x10ConfigureRequest\x12+\n\x11terraform_version\x18\x01 \x01(\tR\x10t'
    b'erraformVersion\x12/\n\x06config\x18\x02 \x01(\x0b2\x17.tfplugin5.DynamicValueR\x06config'
    b'"\xa8\x01\n\x0eUpgradeRequest\x12\x1b\n\ttype_name\x18\x01 \x01(\tR\x08typeName\x12\x18\n\x07version\x18\x02 \x01('
    b'\x03R\x07version\x12?\n\traw_state\x18\x03 \x01(\x0b2".tfplugin5.UpgradeRequest.RawStat'
    b'eR\x08rawState\x1a\x1e\n\x08RawState\x12\x12\n\x04json\x18\x01 \x01(\x0cR\x04json"\x82\x01\n\x0bReadRequest\x12\x1b\n\tt'
    b'ype_name\x18\x01 \x01(\tR\x08typeName\x12<\n\rcurrent_state\x18\x02 \x01(\x0b2\x17.tfplugin5.Dyna'
    b'micValueR\x0ccurrentState\x12\x18\n\x07private\x18\x03 \x01(\x0cR\x07private"\x97\x01\n\x0cReadRespons'
    b'e\x124\n\tnew_state\x18\x01 \x01(\x0b2\x17.tfplugin5.DynamicValueR\x08newState\x127\n\x0bdiagn'
    b'ostics\x18\x02 \x03(\x0b2\x15.tfplugin5.DiagnosticR\x0bdiagnostics\x12\x18\n\x07private\x18\x03 \x01('
    b'\x0cR\x07private"\x81\x02\n\x0bPlanRequest\x12\x1b\n\ttype_name\x18\x01 \x01(\tR\x08typeName\x128\n\x0bprior'
    b'_state\x18\x02 \x01(\x0b2\x17.tfplugin5.DynamicValueR\npriorState\x12E\n\x12proposed_ne'
    b'w_state\x18\x03 \x01(\x0b2\x17.tfplugin5.DynamicValueR\x10proposedNewState\x12/\n\x06conf'
    b'ig\x18\x04 \x01(\x0b2\x17.tfplugin5.DynamicValueR\x06config\x12#\n\rprior_private\x18\x05 \x01(\x0c'
    b'R\x0cpriorPrivate"\xf3\x01\n\x0cPlanResponse\x12<\n\rplanned_state\x18\x01 \x01(\x0b2\x17.tfplugi'
    b'n5.DynamicValueR\x0cplannedState\x12C\n\x10requires_replace\x18\x02 \x03(\x0b2\x18.tfplug'
    b"in5.AttributePathR\x0frequiresReplace\x12'\n\x0fplanned_private\x18\x03 \x01(\x0cR\x0epla"
    b'nnedPrivate\x127\n\x0bdiagnostics\x18\x04 \x03(\x0b2\x15.tfplugin5.DiagnosticR\x0bdiagnos'
    b'tics"\xfd\x01\n\x0cApplyRequest\x12\x1b\n\ttype_name\x18\x01 \x01(\tR\x08typeName\x128\n\x0bprior_stat'
    b'e\x18\x02 \x01(\x0b2\x17.tfplugin5.DynamicValueR\npriorState\x12<\n\rplanned_state\x18\x03 '
    b'\x01(\x0b2\x17.tfplugin5.DynamicValueR\x0cplannedState\x12/\n\x06config\x18\x04 \x01(\x0b2\x17.tfp'
    b"lugin5.DynamicValueR\x06config\x12'\n\x0fplanned_private\x18\x05 \x01(\x0cR\x0eplannedPri"
    b'vate"\x98\x01\n\rApplyResponse\x124\n\tnew_state\x18\x01 \x01(\x0b2\x17.tfplugin5.DynamicVal'
    b'ueR\x08newState\x12\x18\n\x07private\x18\x02 \x01(\x0cR\x07private\x127\n\x0bdiagnostics\x18\x03 \x03(\x0b2\x15.tf'
    b'plugin5.DiagnosticR\x0bdiagnostics"<\n\rImportRequest\x12\x1b\n\ttype_name\x18\x01 '
    b'\x01(\tR\x08typeName\x12\x0e\n\x02id\x18\x02 \x01(\tR\x02id"\x8e\x02\n\x0eImportResponse\x12Q\n\x12imported_res'
    b'ources\x18\x01 \x03(\x0b2".tfplugin5.ImportResponse.ImportedR\x11importedResour'
    b'ces\x127\n\x0bdiagnostics\x18\x02 \x03(\x0b2\x15.tfplugin5.DiagnosticR\x0bdiagnostics\x1ap\n\x08'
    b'Imported\x12\x1b\n\ttype_name\x18\x01 \x01(\tR\x08typeName\x12-\n\x05state\x18\x02 \x01(\x0b2\x17.tfplugin5'
    b'.DynamicValueR\x05state\x12\x18\n\x07private\x18\x03 \x01(\x0cR\x07private2\xb2\x02\n\x0bProvisioner\x12E'
    b'\n\tGetSchema\x12\x12.tfplugin5.Nothing\x1a$.tfplugin5.ProvisionerSchemaRes'
    b'ponse\x12U\n\x19ValidateProvisionerConfig\x12\x18.tfplugin5.ConfigRequest\x1a\x1e.t'
    b'fplugin5.DiagnosticsResponse\x12P\n\x11ProvisionResource\x12\x1b.tfplugin5.Pr'
    b'ovisionRequest\x1a\x1c.tfplugin5.ProvisionResponse0\x01\x123\n\x04Stop\x12\x12.tfplugi'
    b'n5.Nothing\x1a\x17.tfplugin5.StopResponse2\x88\x07\n\x08Provider\x12B\n\tGetSchema\x12\x12.'
    b'tfplugin5.Nothing\x1a!.tfplugin5.ProviderSchemaResponse\x12K\n\x15PrepareP'
    b'roviderConfig\x12\x18.tfplugin5.ConfigRequest\x1a\x18.tfplugin5.ValueRespons'
    b'e\x12H\n\tConfigure\x12\x1b.tfplugin5.ConfigureRequest\x1a\x1e.tfplugin5.Diagnost'
    b'icsResponse\x12[\n\x1aValidateResourceTypeConfig\x12\x1d.tfplugin5.TypedConfi'
    b'gRequest\x1a\x1e.tfplugin5.DiagnosticsResponse\x12Y\n\x18ValidateDataSourceCo'
    b'nfig\x12\x1d.tfplugin5.TypedConfigRequest\x1a\x1e.tfplugin5.DiagnosticsRespo'
    b'nse\x12I\n\x0eReadDataSource\x12\x1d.tfplugin5.TypedConfigRequest\x1a\x18.tfplugin5'
    b'.ValueResponse\x12K\n\x14UpgradeResourceState\x12\x19.tfplugin5.UpgradeReques'
    b't\x1a\x18.tfplugin5.ValueResponse\x12?\n\x0cReadResource\x12\x16.tfplugin5.ReadRequ'
    b'est\x1a\x17.tfplugin5.ReadResponse\x12E\n\x12PlanResourceChange\x12\x16.tfplugin5.P'
    b'lanRequest\x1a\x17.tfplugin5.PlanResponse\x12H\n\x13ApplyResourceChange\x12\x17.tfp'
    b'lugin5.ApplyRequest\x1a\x18.tfplugin5.ApplyResponse\x12J\n\x13ImportResourceS'
    b'tate\x12\x18.tfplugin5.ImportRequest\x1a\x19.tfplugin5.ImportResponse\x123\n\x04Sto'
    b'p\x12\x12.tfplugin5.Nothing\x1a\x17.tfplugin5.StopResponseb\x06proto3'
)
__all__ = [
    "DynamicValue",
    "Diagnostic",
    "AttributePath",
    "Schema",
    "Block",
    "Attribute",
    "NestedBlock",
    "Nothing",
    "ConfigRequest",
    "TypedConfigRequest",
    "DiagnosticsResponse",
    "ValueResponse",
    "StopResponse",
    "ProvisionerSchemaResponse",
    "ProvisionRequest",
    "ProvisionResponse",
    "ProviderSchemaResponse",
    "ConfigureRequest",
    "UpgradeRequest",
    "ReadRequest",
    "ReadResponse",
    "PlanRequest",
    "PlanResponse",
    "ApplyRequest",
    "ApplyResponse",
    "ImportRequest",
    "ImportResponse",
]
