"""Ready-made transforms. Each holds for the resources that are declared after it is called.

::

    transforms.default_tags({"team": "payments"})
    transforms.protect(aws.rds.Instance, "aws:dynamodb/*")
    transforms.ignore_changes(["desired_capacity"], aws.autoscaling.Group)
    transforms.reject("use single sign-on", aws.iam.User)

All of them take the selectors and the keywords of `pulumi_like.transform`.
"""

from pulumi_like.transforms._rules import default_tags, ignore_changes, protect, reject

__all__ = ["default_tags", "ignore_changes", "protect", "reject"]
