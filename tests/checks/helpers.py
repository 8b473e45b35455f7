"""What the tests of checks share."""

import pulumi_like as pulumi
from pulumi_like import testing

THING = "echo:index:Thing"


def not_public(**how):
    """Register a check that rejects things with a true `public`."""

    @pulumi.check(THING, id="T-1", **how)
    def private(r):
        "Things are private."
        if r.props.public is True:
            r.reject("is public")


def verdicts(program, **how):
    """The ID, status and resource's name of each finding."""
    stack = testing.run(program, check=False, **how)
    assert all(isinstance(each.exception, pulumi.CheckFailed) for each in stack.errors), (
        stack.errors
    )
    assert stack.ok == all(each.status != "failed" for each in stack.findings)
    return [(f.id, f.status, f.resource and f.resource.name) for f in stack.findings]
