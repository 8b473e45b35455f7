from pulumi_policy import EnforcementLevel, PolicyPack, ResourceValidationPolicy

SIMPLE = "simple:index:Resource"


def validate(args, report):
    if args.resource_type == SIMPLE and args.props["value"]:
        report("Property was true")


policy = ResourceValidationPolicy("false", "Verifies property is false", validate)
PolicyPack("enforcement-config", [policy], EnforcementLevel.ADVISORY)
