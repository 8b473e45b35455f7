from pulumi_policy import EnforcementLevel, PolicyPack, ResourceValidationPolicy

SIMPLE = "simple:index:Resource"


def validate(args, report):
    if args.resource_type == SIMPLE:
        value = str(args.props["value"]).lower()
        if value != args.stack_tags["value"]:
            report(f"Property was {value}")


policy = ResourceValidationPolicy(
    "allowed", "Verifies property equals the stack tag value", validate
)
PolicyPack("stack-tags", [policy], EnforcementLevel.MANDATORY)
