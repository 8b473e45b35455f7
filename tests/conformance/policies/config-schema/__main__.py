from pulumi_policy import EnforcementLevel, PolicyConfigSchema, PolicyPack, ResourceValidationPolicy

SIMPLE = "simple:index:Resource"


def validate(args, report):
    config = args.get_config()
    is_named = args.resource_type == SIMPLE and args.name in config["names"]
    if is_named and args.props["value"] != config["value"]:
        report(f"Property was {str(args.props['value']).lower()}")


names = {"type": "array", "items": {"type": "string"}, "minItems": 1}
schema = PolicyConfigSchema({"value": {"type": "boolean"}, "names": names}, ["value", "names"])
policy = ResourceValidationPolicy(
    "validator", "Verifies property matches config", validate, config_schema=schema
)
PolicyPack("config-schema", [policy], EnforcementLevel.ADVISORY)
