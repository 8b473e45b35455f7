"""Inline programs and helpers for the scripts in test_inline.py. It works on both SDKs."""

import os

import pulumi
from pulumi import automation


def thing(name, opts=None, **inputs):
    options = pulumi.ResourceOptions.merge(opts, pulumi.ResourceOptions(version="1.0.0"))
    inputs["key"] = pulumi.get_stack()  # goes into the ID, since all stacks share one cloud
    return pulumi.CustomResource("echo:index:Thing", name, inputs, options)


def stack_of(name, program):
    """A stack whose commands need nothing from `PULUMI_STACK`."""
    os.environ.pop("PULUMI_STACK", None)
    return automation.create_or_select_stack(name, "inline", program)


def state_of(stack):
    """The stack's custom resources, by name."""
    resources = stack.export_stack().deployment.get("resources", [])
    return {
        each["urn"].rpartition("::")[2]: each
        for each in resources
        if each["custom"] and not each["type"].startswith("pulumi:providers:")
    }


# As a library would make it: once for the process, outside any run.
config = pulumi.Config("inline")


def shop():
    owner = config.require("owner")

    def tag(args):
        if args.custom:
            return pulumi.ResourceTransformResult({**args.props, "owner": owner}, args.opts)

    pulumi.runtime.register_resource_transform(tag)
    group = pulumi.ComponentResource("shop:index:Group", "group")
    queue = thing("queue", pulumi.ResourceOptions(parent=group), owner=None, size=2)
    thing("worker", queue=queue.id, password=config.require_secret("token"))
    pulumi.export("owner", queue.owner)
    pulumi.export("stack", pulumi.get_stack())
    pulumi.export("token", config.require_secret("token"))


def shop_stack(name, program=shop):
    stack = stack_of(name, program)
    stack.set_all_config(
        {
            "owner": automation.ConfigValue(f"{name}-team"),
            "token": automation.ConfigValue(f"{name}-token", secret=True),
        }
    )
    return stack
