"""Rules for databases, disks, buckets and logs."""

import pulumi_aws as aws

from pulumi_like import CheckedResource, CheckedStack, Selected, check, check_stack, transform

_BUCKETS = ("aws:s3:Bucket", "aws:s3:BucketV2")
_WITH_ACL = (*_BUCKETS, "aws:s3:BucketAcl*", "aws:s3:BucketObject", "aws:s3:BucketObjectv2")
_WITH_DISKS = (
    aws.ebs.Volume,
    aws.ec2.Instance,
    aws.ec2.LaunchConfiguration,
    aws.ec2.LaunchTemplate,
    aws.ec2.SpotInstanceRequest,
)
_PUBLIC_ACLS = ("public-read", "public-read-write", "authenticated-read")
_PUBLIC_GROUPS = ("/AllUsers", "/AuthenticatedUsers")
_BLOCKS = (
    "block_public_acls",
    "block_public_policy",
    "ignore_public_acls",
    "restrict_public_buckets",
)


def apply() -> None:
    """Put these rules in force."""
    _databases()
    _disks()
    _buckets()
    _logs()


def _is_on(value: object) -> bool:
    """The provider also takes a flag as text, and "false" is true to Python."""
    return str(value).lower() in ("true", "t", "1")


def _databases() -> None:
    @check(aws.rds.Instance, aws.rds.ClusterInstance, id="RDS-1", exemptable="outside")
    def not_public(r: Selected[aws.rds.InstanceArgs]) -> None:
        """RDS databases are private."""
        if _is_on(r.props.publicly_accessible):
            r.reject("is public")

    @check(aws.rds.Instance, aws.rds.Cluster, id="RDS-2")
    def encrypted(r: Selected[aws.rds.InstanceArgs]) -> None:
        """RDS databases are encrypted."""
        # No transform sets this: turning it on replaces a database that exists.
        if not _is_on(r.props.storage_encrypted):
            r.reject("does not set storage_encrypted")


def _disks() -> None:
    @check(*_WITH_DISKS, id="EBS-1", severity="warning")
    def encrypted(r: CheckedResource) -> None:
        """Volumes, and the disks that instances and templates list, are encrypted."""
        if r.has("root_block_device"):
            disks = [*r.get("ebs_block_devices", [])]
            has_template = r.has("launch_template") and r.props.launch_template
            if r.props.root_block_device or not has_template:
                disks.append(r.props.root_block_device)
        elif r.has("block_device_mappings"):
            disks = [each.ebs for each in r.get("block_device_mappings", []) if each.ebs]
        else:
            disks = [r.props]
        if not all(disk and _is_on(disk.encrypted) for disk in disks):
            r.reject("has a disk that does not set encrypted")


def _buckets() -> None:
    @check(*_WITH_ACL, aws.s3.ObjectCopy, id="S3-1")
    def no_public_acl(r: CheckedResource) -> None:
        """No ACL opens a bucket or an object to everyone."""
        if r.props.acl in _PUBLIC_ACLS:
            r.reject(f"has the ACL {r.props.acl}")
        grantees = r.get("grants", []) if r.has("grants") else []
        if r.has("access_control_policy"):
            grantees = [each.grantee for each in r.get("access_control_policy.grants", [])]
        if any(each and (each.uri or "").endswith(_PUBLIC_GROUPS) for each in grantees):
            r.reject("grants access to a public group")

    @check_stack(id="S3-2")
    def blocked(stack: CheckedStack) -> None:
        """Each bucket has a public access block with all four settings on."""
        blocks = stack.all(aws.s3.BucketPublicAccessBlock)
        buckets = [bucket for token in _BUCKETS for bucket in stack.all(token)]
        candidates = {bucket: [b for b in blocks if _may_block(b, bucket)] for bucket in buckets}
        # First what any preview can tell, since a new bucket's ID is unknown and ends the check.
        for bucket in buckets:
            if not candidates[bucket]:
                bucket.reject("has no public access block")
        for block in blocks:  # every one, since a bucket's second block overwrites its first
            if not all(_is_on(block.props[setting]) for setting in _BLOCKS):
                block.reject("does not have all four settings on")
        for bucket, its_blocks in candidates.items():
            if its_blocks and not any(
                _is_named(bucket, block.props.bucket) for block in its_blocks
            ):
                bucket.reject("has a public access block that names another bucket")


def _may_block(block: CheckedResource, bucket: CheckedResource) -> bool:
    sources = block.property_dependencies.bucket
    return bucket in sources if sources else block.props.bucket == bucket.props.bucket


def _is_named(bucket: CheckedResource, name: str) -> bool:
    if bucket.props.bucket:
        return bool(name == bucket.props.bucket)
    return bool(name == bucket.id or name == bucket.outputs.bucket)


def _logs() -> None:
    @transform(aws.cloudwatch.LogGroup)
    def keep_logs_90_days(r: Selected[aws.cloudwatch.LogGroupArgs]) -> None:
        if r.props.retention_in_days is None:
            r.props.retention_in_days = 90

    @check(aws.cloudwatch.LogGroup, id="LOG-1")
    def expires(r: CheckedResource) -> None:
        """Logs expire."""
        if not int(r.props.retention_in_days or 0):
            r.reject("keeps logs for ever")
