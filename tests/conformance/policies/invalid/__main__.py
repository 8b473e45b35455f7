from pulumi_policy import PolicyPack, ResourceValidationPolicy

policy = ResourceValidationPolicy(
    "all", "Has the one name that is reserved", lambda args, report: None
)
PolicyPack("invalid", [policy])
