from pulumi_policy import PolicyPack, ResourceValidationPolicy, StackValidationPolicy

SIMPLE = "simple:index:Resource"

# Each policy reports one violation, for the resource whose metadata arrived whole.
OF_RESOURCES = {
    "name-type-urn-props": lambda r: (
        (r.name, r.resource_type) == ("identity", SIMPLE)
        and r.urn.endswith(f"{SIMPLE}::identity")
        and r.props["value"] is True
    ),
    "protect": lambda r: r.opts.protect,
    "ignore-changes": lambda r: list(r.opts.ignore_changes) == ["value"],
    "delete-before-replace": lambda r: r.opts.delete_before_replace,
    "additional-secret-outputs": lambda r: list(r.opts.additional_secret_outputs) == ["value"],
    "custom-timeouts": lambda r: r.opts.custom_timeouts.create_seconds == 300,
    "provider": lambda r: r.provider and r.provider.name == "prov",
}
OF_THE_STACK = {
    "parent": lambda r: r.parent and r.parent.name == "parent",
    "dependencies": lambda r: r.name == "dependsOn" and names(r.dependencies) == ["dependency"],
    "property-dependencies": lambda r: (
        names(r.property_dependencies.get("value", [])) == ["dependency"]
    ),
}


def names(resources):
    return [each.name for each in resources]


def resource_policy(name, holds):
    def validate(args, report):
        if holds(args):
            report(args.name)

    return ResourceValidationPolicy(name, f"Sees {name}", validate)


def stack_policy(name, holds):
    def validate(args, report):
        for each in filter(holds, args.resources):
            report(each.name, each.urn)

    return StackValidationPolicy(name, f"Sees {name}", validate)


policies = [resource_policy(*each) for each in OF_RESOURCES.items()]
policies += [stack_policy(*each) for each in OF_THE_STACK.items()]
PolicyPack("resource-metadata", policies)
