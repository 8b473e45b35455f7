"""What both stacks use."""

import json

import pulumi_aws as aws
from pulumi import Input, Resource, ResourceOptions


def role(name: str, parent: Resource, service: str, *policies: str) -> aws.iam.Role:
    child = ResourceOptions(parent=parent)
    trust = {"Effect": "Allow", "Action": ["sts:AssumeRole", "sts:TagSession"]}
    statement = trust | {"Principal": {"Service": f"{service}.amazonaws.com"}}
    made = aws.iam.Role(name, assume_role_policy=json.dumps({"Statement": [statement]}), opts=child)
    for policy in policies:
        arn = f"arn:aws:iam::aws:policy/{policy}"
        aws.iam.RolePolicyAttachment(f"{name}-{policy}", role=made.name, policy_arn=arn, opts=child)
    return made


def allow(action: str, resource: Input[str]) -> dict[str, object]:
    return {"Effect": "Allow", "Action": action, "Resource": resource}


def private_bucket(name: str, parent: Resource) -> aws.s3.Bucket:
    bucket = aws.s3.Bucket(name, opts=ResourceOptions(parent=parent))
    aws.s3.BucketPublicAccessBlock(
        name,
        bucket=bucket.id,
        block_public_acls=True,
        block_public_policy=True,
        opts=ResourceOptions(parent=bucket),
    )
    return bucket


def checked(where: str, given: dict, required: dict[str, type], **defaults: object) -> dict:
    """A structured setting with its defaults. A slip in it would otherwise pass in silence."""
    types = required | {key: type(value) for key, value in defaults.items()}
    if unknown := given.keys() - types.keys():
        raise ValueError(f"{where} has unknown keys: {sorted(unknown)}")
    values = defaults | given
    for key, kind in types.items():
        if key not in values:
            raise ValueError(f"{where}.{key} is missing")
        if type(values[key]) is not kind:
            raise TypeError(f"{where}.{key} must be of type {kind.__name__}")
    return values
