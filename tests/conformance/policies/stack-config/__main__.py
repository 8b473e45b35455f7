import pulumi
from pulumi_policy import EnforcementLevel, PolicyPack, ResourceValidationPolicy

SIMPLE = "simple:index:Resource"

wanted = pulumi.Config().require_bool("value")


def validate(args, report):
    if args.resource_type == SIMPLE and args.props["value"] != wanted:
        report(f"Property was {str(args.props['value']).lower()}")


text = str(wanted).lower()
policy = ResourceValidationPolicy(f"validate-{text}", f"Verifies property is {text}", validate)
PolicyPack("stack-config", [policy], EnforcementLevel.MANDATORY)
