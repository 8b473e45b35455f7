"""The rules of both stacks. Each Pulumi.yaml names `apply`."""

import pulumi_aws as aws

from pulumi_like import after, check


def apply() -> None:
    @after(aws.s3.Bucket)
    def keep_private(bucket: aws.s3.Bucket) -> None:
        aws.s3.BucketPublicAccessBlock(
            bucket.pulumi_resource_name,
            bucket=bucket.id,
            block_public_acls=True,
            block_public_policy=True,
        )

    @check(aws.rds.Instance, id="RDS-1")
    def survives_a_zone(r):
        "Databases span zones."
        if not r.props.multi_az:
            r.reject("is in one zone")
