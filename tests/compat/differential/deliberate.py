"""A program that shows the differences which docs/migration.md says can change a value."""

import enum

import pulumi


class Tier(enum.Enum):
    GOLD = "gold"


def edit_in_place(args):
    args.props["edited"] = True


def add_key(args):
    return pulumi.ResourceTransformResult({**args.props, "added": 1}, args.opts)


def thing(name, props, transform=None):
    options = pulumi.ResourceOptions(transforms=[transform] if transform else None)
    return pulumi.CustomResource("test:index:Thing", name, props, options)


base = thing("base", {"size": None})
thing("edited", {"a": 1}, edit_in_place)
thing("nested", {"tags": {"a": pulumi.Output.secret("b")}}, add_key)
pulumi.export("number", base.size.apply(str))
pulumi.export("enum", Tier.GOLD)
base.id.apply(lambda id_: pulumi.export("late", id_))
