"""What the tests of transforms share."""

import pulumi_like as pulumi
from pulumi_like import testing

#: How the programs for the real CLI begin.
PRELUDE = """
import asyncio
import pulumi_like as pulumi
from pulumi_like import Output, ResourceOptions, transforms

def thing(name, opts=None, **props):
    return pulumi.CustomResource("echo:index:Thing", name, {"arn": None, **props}, opts)

def component(name, remote=False, props=None, **opts):
    type_ = "echo:index:Group" if remote else "my:index:Group"
    return pulumi.ComponentResource(type_, name, props, ResourceOptions(**opts), remote)
"""


def thing(name, parent=None, transforms=None, **props):
    options = pulumi.ResourceOptions(parent=parent, transforms=transforms)
    return pulumi.CustomResource("echo:index:Thing", name, {"arn": None, **props}, options)


def group(name, **options):
    return pulumi.ComponentResource("my:index:Group", name, {}, pulumi.ResourceOptions(**options))


def error_of(program, **how):
    """The message of a program's only error."""
    (problem,) = testing.run(program, check=False, **how).errors
    return problem.message


def bucket_after(aws, edit, preview=False, **inputs):
    """The bucket with these inputs, once a transform has edited it."""

    def program():
        given = {name: value() if callable(value) else value for name, value in inputs.items()}
        pulumi.transform(aws.s3.Bucket)(edit)
        aws.s3.Bucket("b", **given)

    return testing.run(program, preview=preview).one(name="b")
