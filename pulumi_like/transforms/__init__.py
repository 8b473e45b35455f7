"""Ready-made transforms. Each applies to the resources that are declared after it is called.

Each takes the selectors and keywords of `pulumi_like.transform`, and returns a `Rule`:

    transforms.default_tags({"team": "payments"})
    transforms.protect(aws.rds.Instance, "aws:dynamodb/*")
    transforms.ignore_changes(["desired_capacity"], aws.autoscaling.Group)
    transforms.reject("use single sign-on", aws.iam.User)
"""

from pulumi_like.transforms._rules import default_tags, ignore_changes, protect, reject

__all__ = ["default_tags", "ignore_changes", "protect", "reject"]
