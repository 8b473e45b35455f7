from pulumi_policy import PolicyPack, ResourceValidationPolicy

SIMPLE = "simple:index:Resource"


def validate(args, report):
    if args.resource_type == SIMPLE:
        report(f"value is {str(args.props['value']).lower()}")


PolicyPack("unknowns", [ResourceValidationPolicy("report", "Reports each value", validate)])
