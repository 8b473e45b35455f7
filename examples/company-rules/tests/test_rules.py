"""For each rule, the ways in which a program might get round it, and what it must let pass."""

import json

import pulumi_aws as aws
import pytest
from company import rules

import pulumi_like as pulumi
from pulumi_like import testing

WORLD = "0.0.0.0/0"
ADMINISTRATOR = "arn:aws:iam::aws:policy/AdministratorAccess"
PERMISSION_SET = {"instance_arn": "i", "permission_set_arn": "p"}
ALL_USERS = "http://acs.amazonaws.com/groups/global/AllUsers"
BLOCKS = dict.fromkeys(
    ["block_public_acls", "block_public_policy", "ignore_public_acls", "restrict_public_buckets"],
    True,
)


def findings(id_, program, **how):
    stack = testing.run(program, rules=[rules.apply], check=False, **how)
    assert all(isinstance(each.exception, pulumi.CheckFailed) for each in stack.errors)
    assert not any("the check broke" in each.message for each in stack.findings)
    return {each.status for each in stack.findings if each.id == id_}


def document(**statement):
    return {"Version": "2012-10-17", "Statement": [{"Effect": "Allow", **statement}]}


def policy(**statement):
    return json.dumps(document(**statement))


def database(**inputs):
    return aws.rds.Instance, {"instance_class": "db.t4g.micro", **inputs}


def ingress(protocol="tcp", first=22, last=22, cls=aws.ec2.SecurityGroup, **ranges):
    rule = {"protocol": protocol, "from_port": first, "to_port": last}
    return cls, {"ingress": [{**rule, **(ranges or {"cidr_blocks": [WORLD]})}]}


def group_rule(type_):
    ports = {"protocol": "tcp", "from_port": 22, "to_port": 22, "cidr_blocks": [WORLD]}
    return aws.ec2.SecurityGroupRule, {"type": type_, "security_group_id": "sg", **ports}


def role(trust=None, **inputs):
    trust = trust or {"Principal": {"Service": "ec2.amazonaws.com"}}
    return aws.iam.Role, {"assume_role_policy": policy(**trust), **inputs}


def identity_policy(**statement):
    return aws.iam.Policy, {"policy": policy(**statement)}


def open_queue(**condition):
    return aws.sqs.Queue, {"policy": policy(Principal="*", Condition=condition)}


def listener(action=None, cls=aws.lb.Listener, **inputs):
    actions = [action or {"type": "forward"}]
    return cls, {"load_balancer_arn": "lb", "port": 80, "default_actions": actions, **inputs}


def redirect(protocol):
    return {"type": "redirect", "redirect": {"protocol": protocol, "status_code": "HTTP_301"}}


AURORA = {"cluster_identifier": "c", "engine": "aurora-mysql", "instance_class": "db.r6g.large"}
CLASSIC = {"instance_port": 80, "instance_protocol": "http", "lb_port": 80, "lb_protocol": "http"}
GRANT = {"permission": "READ", "grantee": {"type": "Group", "uri": ALL_USERS}}
ENCRYPTED_ROOT = {"root_block_device": {"encrypted": True}}

BREAKING = {
    "RDS-1": [
        database(publicly_accessible=True),
        database(publicly_accessible="true"),
        (aws.rds.ClusterInstance, {**AURORA, "publicly_accessible": True}),
    ],
    "RDS-2": [
        database(),
        database(storage_encrypted="false", kms_key_id="key"),
        (aws.rds.Cluster, {"engine": "aurora-mysql"}),
    ],
    "EBS-1": [
        (aws.ebs.Volume, {"availability_zone": "a"}),
        (aws.ec2.SpotInstanceRequest, {}),
        (aws.ec2.LaunchConfiguration, {"image_id": "i", "instance_type": "t3.micro"}),
        (aws.ec2.Instance, {}),
        (aws.ec2.Instance, {**ENCRYPTED_ROOT, "ebs_block_devices": [{"device_name": "sdb"}]}),
        (aws.ec2.LaunchTemplate, {"block_device_mappings": [{"ebs": {"encrypted": "false"}}]}),
    ],
    "EC2-1": [
        ingress(),
        ingress("-1", 0, 0),
        ingress("ALL", 0, 0),
        ingress("6", 0, 65535),
        ingress(first=3389, last=3389),
        ingress(ipv6_cidr_blocks=["::/0"]),
        ingress(cidr_blocks=["0.0.0.0/1", "128.0.0.0/1"]),
        ingress(cidr_blocks=["10.0.0.0/0"]),
        ingress(cls=aws.ec2.DefaultSecurityGroup),
        group_rule("ingress"),
        (
            aws.vpc.SecurityGroupIngressRule,
            {"security_group_id": "sg", "ip_protocol": "-1", "cidr_ipv4": WORLD},
        ),
    ],
    "EC2-2": [
        (aws.ec2.Instance, {"metadata_options": {"http_tokens": "optional"}}),
        (aws.ec2.LaunchTemplate, {"metadata_options": {"http_tokens": "optional"}}),
    ],
    "ELB-1": [
        listener(),
        listener(protocol="http", cls=aws.alb.Listener),
        listener(redirect("#{protocol}")),
        (aws.elb.LoadBalancer, {"listeners": [CLASSIC]}),
    ],
    "IAM-1": [
        identity_policy(Action="*", Resource="*"),
        identity_policy(Action=["s3:GetObject", "*:*"], Resource=["arn:aws:*:*:*:*"]),
        identity_policy(NotAction="s3:GetObject", NotResource="arn:aws:s3:::one"),
        (aws.iam.Policy, {"policy": document(Action="*", Resource="*")}),
        (
            aws.iam.UserPolicy,
            {"user": "u", "policy": '{"Statement": {"Action": "\\u002a", "Resource": "*"}}'},
        ),
        role(inline_policies=[{"name": "n", "policy": policy(Action="*", Resource="*")}]),
        (
            aws.ssoadmin.PermissionSetInlinePolicy,
            {**PERMISSION_SET, "inline_policy": policy(Action="*", Resource="*")},
        ),
    ],
    "IAM-2": [
        (
            aws.ssoadmin.ManagedPolicyAttachment,
            {**PERMISSION_SET, "managed_policy_arn": ADMINISTRATOR},
        ),
        (aws.iam.RolePolicyAttachment, {"role": "r", "policy_arn": ADMINISTRATOR}),
        (aws.iam.PolicyAttachment, {"policy_arn": ADMINISTRATOR.replace("aws", "aws-cn", 1)}),
        (
            aws.iam.UserPolicyAttachmentsExclusive,
            {"user_name": "u", "policy_arns": [ADMINISTRATOR]},
        ),
        role(managed_policy_arns=[ADMINISTRATOR]),
    ],
    "IAM-3": [
        role({"Principal": {"AWS": ["*"]}}),
        (aws.s3.BucketPolicy, {"bucket": "b", "policy": document(Principal="*")}),
        (aws.sqs.QueuePolicy, {"queue_url": "q", "policy": document(Principal={"AWS": "*"})}),
        (aws.iam.Role, {"assume_role_policy": document(Principal={"AWS": "*"})}),
        (aws.kms.Key, {"policy": policy(NotPrincipal={"AWS": "123456789012"})}),
        (aws.kms.ReplicaKey, {"primary_key_arn": "k", "policy": policy(Principal="*")}),
        (aws.s3.AccessPoint, {"bucket": "b", "policy": policy(Principal="*")}),
        (aws.secretsmanager.SecretPolicy, {"secret_arn": "s", "policy": policy(Principal="*")}),
        open_queue(Bool={"aws:SecureTransport": "true"}),
        open_queue(StringNotEquals={"aws:SourceAccount": "123456789012"}),
        open_queue(StringEqualsIfExists={"aws:SourceAccount": "123456789012"}),
        open_queue(ArnLike={"aws:SourceArn": "arn:aws:sns:*:*:alerts"}),
        open_queue(ArnLike={"aws:SourceArn": "arn:aws:s3:::*"}),
    ],
    "LOG-1": [(aws.cloudwatch.LogGroup, {"retention_in_days": 0})],
    "S3-1": [
        (aws.s3.Bucket, {"acl": "public-read"}),
        (
            aws.s3.BucketV2,
            {"grants": [{"permissions": ["READ"], "type": "Group", "uri": ALL_USERS}]},
        ),
        (aws.s3.BucketAcl, {"bucket": "b", "acl": "authenticated-read"}),
        (
            aws.s3.BucketAclV2,
            {"bucket": "b", "access_control_policy": {"owner": {"id": "o"}, "grants": [GRANT]}},
        ),
        (aws.s3.BucketObjectv2, {"bucket": "b", "acl": "public-read-write"}),
    ],
}
PASSING = {
    "RDS-1": [database(), database(publicly_accessible="false")],
    "RDS-2": [database(storage_encrypted=True)],
    "EBS-1": [(aws.ec2.Instance, ENCRYPTED_ROOT), (aws.ec2.LaunchTemplate, {})],
    "EC2-1": [
        ingress(first=443, last=443),
        ingress("icmp", 0, 255),
        ingress("-1", 0, 0, cidr_blocks=["10.0.0.0/8", "203.0.113.7/32"]),
        ingress(self=True),
        group_rule("egress"),
    ],
    "EC2-2": [
        (aws.ec2.Instance, {}),
        (aws.ec2.LaunchConfiguration, {"image_id": "i", "instance_type": "t3.micro"}),
    ],
    "ELB-1": [listener(redirect("HTTPS")), listener(certificate_arn="c"), listener(protocol="TCP")],
    "IAM-1": [
        identity_policy(Effect="Deny", Action="*", Resource="*"),
        identity_policy(Action="ec2:Describe*", Resource="*"),
        role(),
    ],
    "IAM-2": [role(managed_policy_arns=[ADMINISTRATOR + "-Amplify"])],
    "IAM-3": [role(), open_queue(ArnEquals={"aws:SourceArn": "arn:aws:sns:x:123456789012:a"})],
    "LOG-1": [(aws.cloudwatch.LogGroup, {})],
    "S3-1": [(aws.s3.Bucket, {"acl": "private"})],
}


def plainly(cls, inputs):
    cls("it", **inputs)


def as_secrets(cls, inputs):
    cls("it", **{name: pulumi.Output.secret(value) for name, value in inputs.items()})


def by_a_later_transform(cls, inputs):
    pulumi.transform(cls)(lambda r: setattr(r, "props", inputs))
    pulumi.CustomResource(cls.pulumi_type, "it")


def each_of(table):
    return [(id_, cls, inputs) for id_, cases in table.items() for cls, inputs in cases]


@pytest.mark.parametrize("declare", [plainly, as_secrets, by_a_later_transform])
@pytest.mark.parametrize(("id_", "cls", "inputs"), each_of(BREAKING))
def test_there_is_no_way_round(id_, cls, inputs, declare):
    expected = "warned" if id_ == "EBS-1" else "failed"
    assert findings(id_, lambda: declare(cls, inputs)) == {expected}


@pytest.mark.parametrize("declare", [plainly, as_secrets])
@pytest.mark.parametrize(("id_", "cls", "inputs"), each_of(PASSING))
def test_what_is_safe_passes(id_, cls, inputs, declare):
    assert findings(id_, lambda: declare(cls, inputs), preview=True) == set()


def test_a_value_that_only_the_update_knows_is_no_way_round():
    def program():
        public = aws.sns.Topic("first").id.apply(lambda _: True)
        plainly(*database(publicly_accessible=public))

    assert findings("RDS-1", program, preview=True) == {"undecided"}
    assert findings("RDS-1", program) == {"failed"}


def test_a_program_cannot_exempt_itself_except_where_the_rule_allows():
    def program():
        for id_ in ("RDS-1", "LOG-1"):
            pulumi.exempt(id_, reason="we know best")
        plainly(*database(publicly_accessible=True))
        aws.cloudwatch.LogGroup("audit", retention_in_days=0)

    assert findings("RDS-1", program, preview=True) == {"failed"}
    assert findings("LOG-1", program, preview=True) == {"exempt"}


@pytest.mark.parametrize(
    ("block", "expected"),
    [
        (lambda bucket: {"bucket": bucket.id, **BLOCKS}, set()),
        (lambda bucket: {"bucket": bucket.bucket, **BLOCKS}, set()),
        (lambda bucket: {"bucket": bucket.id}, {"failed"}),
        (lambda bucket: {"bucket": bucket.id, **BLOCKS, "ignore_public_acls": False}, {"failed"}),
        (lambda bucket: {"bucket": "another", **BLOCKS}, {"failed"}),
        (lambda bucket: {"bucket": bucket.id.apply(lambda _: "another"), **BLOCKS}, {"failed"}),
    ],
)
def test_a_bucket_needs_a_full_block_of_its_own(block, expected):
    def program():
        bucket = aws.s3.Bucket("it")
        options = pulumi.ResourceOptions(depends_on=[bucket])
        aws.s3.BucketPublicAccessBlock("block", **block(bucket), opts=options)

    assert findings("S3-2", program, outputs={"it": {"bucket": "it-1a2b"}}) == expected


def test_a_second_block_cannot_undo_the_first():
    def program():
        bucket = aws.s3.Bucket("it")
        aws.s3.BucketPublicAccessBlock("on", bucket=bucket.id, **BLOCKS)
        aws.s3.BucketPublicAccessBlock("off", bucket=bucket.id)

    assert findings("S3-2", program) == {"failed"}


def test_a_prefix_list_on_an_admin_port_is_pointed_out():
    assert findings("EC2-1", lambda: plainly(*ingress(prefix_list_ids=["pl-1"]))) == {"warned"}


def test_a_block_may_name_its_bucket():
    def program():
        aws.s3.Bucket("it", bucket="receipts")
        aws.s3.BucketPublicAccessBlock("block", bucket="receipts", **BLOCKS)

    assert findings("S3-2", program, preview=True) == set()


def test_the_defaults_are_filled_in():
    def program():
        aws.cloudwatch.LogGroup("logs")
        aws.ec2.Instance("web", **ENCRYPTED_ROOT)

    stack = testing.run(program, rules=[rules.apply], strict=True)
    assert stack.one(name="logs").inputs["retention_in_days"] == 90
    assert stack.one(name="web").inputs["metadata_options"] == {"http_tokens": "required"}
    assert stack.one(name="web").inputs["tags"] == {"managed-by": "pulumi", "stack": "dev"}
