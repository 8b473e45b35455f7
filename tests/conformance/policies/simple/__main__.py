from pulumi_policy import EnforcementLevel, PolicyPack, ResourceValidationPolicy

SIMPLE = "simple:index:Resource"


def objecting_to(value, message):
    def validate(args, report):
        if args.resource_type == SIMPLE and args.props["value"] is value:
            report(message)

    return validate


PolicyPack(
    "simple",
    [
        ResourceValidationPolicy(
            "truthiness",
            "Verifies properties are true",
            objecting_to(True, "This is a test warning"),
            enforcement_level=EnforcementLevel.ADVISORY,
        ),
        ResourceValidationPolicy(
            "falsiness",
            "Verifies properties are false",
            objecting_to(False, "This is a test error"),
            enforcement_level=EnforcementLevel.MANDATORY,
        ),
    ],
)
