from pulumi_policy import EnforcementLevel, PolicyPack, ResourceValidationPolicy

SIMPLE = "simple:index:Resource"


def validate(args, report):
    if args.resource_type == SIMPLE and args.props["value"] != args.get_config()["value"]:
        report(f"Property was {str(args.props['value']).lower()}")


policy = ResourceValidationPolicy("allowed", "Verifies properties", validate)
PolicyPack("config", [policy], EnforcementLevel.MANDATORY)
