import pulumi
from pulumi_policy import EnforcementLevel, PolicyPack, ResourceValidationPolicy

SIMPLE = "simple:index:Resource"


def validate(args, report):
    if args.resource_type == SIMPLE and pulumi.runtime.is_dry_run() and not args.props["value"]:
        report("This is a test error")


policy = ResourceValidationPolicy("dry", "Verifies properties are true on dryrun", validate)
PolicyPack("dryrun", [policy], EnforcementLevel.MANDATORY)
