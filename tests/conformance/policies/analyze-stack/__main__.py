from pulumi_policy import EnforcementLevel, PolicyPack, StackValidationPolicy

SIMPLE = "simple:index:Resource"


def validate(args, report):
    if sum(each.resource_type == SIMPLE for each in args.resources) > 1:
        report(f"Found an extra {SIMPLE}")


policy = StackValidationPolicy("stack-size", f"Stack must contain at most one {SIMPLE}", validate)
PolicyPack("analyze-stack", [policy], EnforcementLevel.MANDATORY)
