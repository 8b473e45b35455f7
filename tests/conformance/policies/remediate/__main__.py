from pulumi_policy import EnforcementLevel, PolicyPack, ResourceValidationPolicy

SIMPLE = "simple:index:Resource"


def remediate(args):
    wanted = args.get_config()["value"]
    if args.resource_type == SIMPLE and args.props["value"] != wanted:
        return {"value": wanted}


policy = ResourceValidationPolicy(
    "fixup", "Sets the property to its configured value", remediate=remediate
)
PolicyPack("remediate", [policy], EnforcementLevel.REMEDIATE)
