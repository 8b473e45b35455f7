"""Rules for IAM policies, and for the policies of resources."""

import json
import re
from collections.abc import Iterator, Mapping
from fnmatch import fnmatchcase
from typing import Any

import pulumi_aws as aws

from pulumi_like import CheckedResource, check

_IDENTITY_POLICIES = (
    aws.iam.Policy,
    aws.iam.RolePolicy,
    aws.iam.UserPolicy,
    aws.iam.GroupPolicy,
    aws.iam.Role,
    aws.ssoadmin.PermissionSetInlinePolicy,
)
_RESOURCE_POLICIES = (
    "aws:s3:Bucket",
    "aws:s3:BucketV2",
    aws.s3.BucketPolicy,
    aws.s3.AccessPoint,
    aws.s3control.AccessPointPolicy,
    aws.sqs.Queue,
    aws.sqs.QueuePolicy,
    aws.sns.Topic,
    aws.sns.TopicPolicy,
    aws.kms.Key,
    aws.kms.KeyPolicy,
    aws.kms.ExternalKey,
    aws.kms.ReplicaKey,
    aws.kms.ReplicaExternalKey,
    aws.secretsmanager.Secret,
    aws.secretsmanager.SecretPolicy,
    aws.ecr.RepositoryPolicy,
    aws.iam.Role,
)
_ATTACHED = ("policy_arn", "policy_arns", "managed_policy_arn", "managed_policy_arns")
_ADMINISTRATOR = re.compile(r"arn:aws[\w-]*:iam::aws:policy/AdministratorAccess", re.IGNORECASE)
#: The condition keys that say who is asking. Others, such as `aws:SecureTransport`, anyone meets.
_CALLER_KEYS = re.compile(
    r"aws:(source(arn|account|owner|vpce?|orgid)|principal(arn|account|orgid|orgpaths))"
    r"|kms:calleraccount"
)
_MATCHING = re.compile(r"(ForAnyValue:)?(String|Arn)(Equals|EqualsIgnoreCase|Like)")


def apply() -> None:
    """Put these rules in force."""

    @check(*_IDENTITY_POLICIES, id="IAM-1", exemptable=False)
    def no_full_access(r: CheckedResource) -> None:
        """No policy allows every action on every resource."""
        if r.has("inline_policies"):
            policies = [each.policy for each in r.get("inline_policies", [])]
        else:
            policies = [r.get("policy" if r.has("policy") else "inline_policy")]
        for policy in policies:
            for statement in _allowing(policy):
                every_action = "notaction" in statement or any(
                    re.fullmatch(r"\*+(:\*+)?", each) for each in _listed(statement.get("action"))
                )
                every_resource = "notresource" in statement or any(
                    re.fullmatch(r"(arn:(aws[\w-]*)?)?[*:]+", each)
                    for each in _listed(statement.get("resource"))
                )
                if every_action and every_resource:
                    r.reject("allows every action on every resource")

    @check("aws:iam:*PolicyAttachment*", aws.iam.Role, "aws:ssoadmin:ManagedPolicy*", id="IAM-2")
    def no_administrator(r: CheckedResource) -> None:
        """Nobody is given AdministratorAccess."""
        for name in filter(r.has, _ATTACHED):
            if any(map(_ADMINISTRATOR.fullmatch, _listed(r.get(name)))):
                r.reject("attaches AdministratorAccess")

    @check(*_RESOURCE_POLICIES, id="IAM-3")
    def not_for_everyone(r: CheckedResource) -> None:
        """No role, bucket, queue, topic, key, secret or repository is open to every AWS account."""
        for statement in _allowing(r.get("policy" if r.has("policy") else "assume_role_policy")):
            principal = statement.get("principal")
            accounts = _folded(principal).get("aws") if isinstance(principal, dict) else principal
            is_for_everyone = "notprincipal" in statement or "*" in _listed(accounts)
            if is_for_everyone and not _names_its_callers(statement.get("condition") or {}):
                r.reject("allows everyone, with no condition on who is asking")


def _listed(value: Any) -> list[Any]:
    """In a policy, one value stands for a list of one."""
    return [] if value is None else list(value) if isinstance(value, list) else [value]


def _allowing(policy: Any) -> Iterator[Mapping[str, Any]]:
    """The Allow statements of a policy, which the provider takes as JSON text or as a map."""
    if policy:
        document = json.loads(policy if isinstance(policy, str) else json.dumps(policy))
        for statement in _listed(_folded(document).get("statement")):
            statement = _folded(statement)
            if statement.get("effect", "Allow").lower() == "allow":
                yield statement


def _folded(entries: Mapping[str, Any]) -> dict[str, Any]:
    """With one spelling of the keys: JSON has `NotAction`, and a typed document `not_action`."""
    return {key.replace("_", "").lower(): value for key, value in entries.items()}


def _names_its_callers(condition: Mapping[str, Mapping[str, Any]]) -> bool:
    return any(
        _CALLER_KEYS.fullmatch(key.lower()) and not any(map(_fits_anyone, _listed(values)))
        for operator, tests in condition.items()
        if _MATCHING.fullmatch(operator)
        for key, values in tests.items()
    )


def _fits_anyone(pattern: str) -> bool:
    """Whether a condition's value would also admit an account or a bucket that is not ours."""
    arn = pattern.split(":", 5)
    if len(arn) < 6:
        return "*" in pattern and not re.match(r"o-\w+/", pattern)
    account, resource = arn[4:]
    return "*" in account or (not account and fnmatchcase("anyones-bucket", resource))
