"""A stack that knows nothing of the company's rules, and breaks two of them."""

import pulumi_aws as aws

aws.rds.Instance(
    "orders", instance_class="db.t4g.micro", storage_encrypted=True, publicly_accessible=True
)
aws.rds.Instance(
    "legacy", instance_class="db.t4g.micro", storage_encrypted=True, publicly_accessible=True
)
aws.s3.Bucket("receipts")
aws.cloudwatch.LogGroup("api")
