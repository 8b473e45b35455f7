"""What both stacks use."""

import json
from dataclasses import dataclass

import pulumi_aws as aws

from pulumi_like import Input, Output


@dataclass
class Network:
    """The network stack's outputs."""

    region: Input[aws.Region]
    cidr: Input[str]
    vpc_id: Output[str]
    subnet_ids: list[Output[str]]
    cluster_name: Output[str]
    kubeconfig: Output[str]


def role(name: str, service: str, *policies: str) -> aws.iam.Role:
    trust = {"Effect": "Allow", "Action": ["sts:AssumeRole", "sts:TagSession"]}
    statement = trust | {"Principal": {"Service": f"{service}.amazonaws.com"}}
    made = aws.iam.Role(name, assume_role_policy=json.dumps({"Statement": [statement]}))
    for policy in policies:
        arn = f"arn:aws:iam::aws:policy/{policy}"
        aws.iam.RolePolicyAttachment(f"{name}-{policy}", role=made.name, policy_arn=arn)
    return made


def allow(action: str, resource: Input[str]) -> dict[str, object]:
    return {"Effect": "Allow", "Action": action, "Resource": resource}
