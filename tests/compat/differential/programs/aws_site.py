"""A static site behind a CDN, with a second region, in both the Args and the dictionary style."""

import json
import mimetypes
import os

import pulumi
import pulumi_aws as aws
from pulumi import FileAsset, Output, ResourceOptions, export
from pulumi_aws import cloudfront, route53, s3

config = pulumi.Config()
domain = config.require("domain")
virginia = aws.Provider(
    "virginia",
    region="us-east-1",
    max_retries=3,
    skip_credentials_validation=True,
    secret_key=config.require_secret("password"),
    allowed_account_ids=["123456789012"],
    default_tags=aws.ProviderDefaultTagsArgs(tags={"cost_centre": "web"}),
    assume_roles=[aws.ProviderAssumeRoleArgs(role_arn="arn:role", session_name="deploy")],
)

bucket = s3.Bucket("site", force_destroy=True, tags={"Owner_Team": "web", "unset": None})
website = s3.BucketWebsiteConfiguration(
    "site",
    bucket=bucket.id,
    index_document={"suffix": "index.html"},
    routing_rules=[
        {"condition": {"key_prefix_equals": "docs/"}, "redirect": {"replaceKeyWith": "d.html"}},
        {"condition": None, "redirect": {"host_name": bucket.bucket, "protocol": None}},
    ],
)
access = s3.BucketPublicAccessBlock("site", bucket=bucket, block_public_policy=False)
for file in sorted(os.listdir("data")):
    s3.BucketObject(
        file,
        acl=s3.CannedAcl.PUBLIC_READ,
        bucket=bucket.id,
        source=FileAsset(os.path.join("data", file)),
        content_type=mimetypes.guess_type(file)[0],
        opts=ResourceOptions(parent=bucket, ignore_changes=["content_type", "tags.Some_key"]),
    )
s3.BucketPolicy(
    "public-read",
    bucket=bucket.id,
    policy=Output.json_dumps(
        {"Statement": [{"Effect": "Allow", "Resource": [Output.format("{0}/*", bucket.arn)]}]}
    ),
    opts=ResourceOptions(depends_on=[access]),
)
s3.BucketPolicy(
    "as-dictionary",
    bucket=bucket.bucket,
    policy={"Version": "2012-10-17", "Statement": [{"Resource": bucket.arn, "NotAction": "s3:*"}]},
)

certificate = aws.acm.Certificate(
    "site", domain_name=domain, validation_method="DNS", opts=ResourceOptions(provider=virginia)
)
zone = route53.get_zone(name=domain, private_zone=False)
option = certificate.domain_validation_options[0]
record = route53.Record(
    "validation",
    name=option.resource_record_name,
    type=certificate.domain_validation_options.apply(lambda o: o[0]["resource_record_type"]),
    records=[option.resource_record_value],
    zone_id=zone.zone_id,
    ttl=zone.resource_record_set_count * 15,
)
cdn = cloudfront.Distribution(
    "cdn",
    cloudfront.DistributionArgs(
        enabled=True,
        origins=[
            cloudfront.DistributionOriginArgs(
                origin_id=bucket.arn,
                domain_name=website.website_endpoint,
                custom_origin_config={
                    "origin_protocol_policy": "http-only",
                    "http_port": 80,
                    "https_port": 443,
                    "origin_ssl_protocols": ("TLSv1.2",),
                },
            )
        ],
        default_cache_behavior=bucket.arn.apply(
            lambda arn: {
                "target_origin_id": arn,
                "viewer_protocol_policy": "redirect-to-https",
                "allowed_methods": ["GET"],
                "cached_methods": ["GET"],
                "forwarded_values": cloudfront.DistributionDefaultCacheBehaviorForwardedValuesArgs(
                    query_string=False, cookies={"forward": "none"}
                ),
            }
        ),
        restrictions={"geo_restriction": {"restriction_type": "none"}},
        viewer_certificate={"acm_certificate_arn": certificate.arn},
    ),
    ResourceOptions(replace_on_changes=["viewer_certificate"], hide_diffs=["priceClass"]),
)
route53.Record(
    "alias",
    name=domain,
    zone_id=route53.get_zone_output(name=domain).zone_id,
    type=route53.RecordType.A,
    aliases=[
        {"name": cdn.domain_name, "zone_id": cdn.hosted_zone_id, "evaluate_target_health": True}
    ],
    opts=ResourceOptions(additional_secret_outputs=["set_identifier", "fqdn"]),
)
logs = s3.Bucket.get(
    "logs", "existing-logs", tags={"a_b": "c"}, opts=ResourceOptions(provider=virginia)
)

export("url", Output.concat("https://", cdn.domain_name, "/"))
export("bucket", bucket)
export("origins", cdn.origins)
export("rules", website.routing_rules.apply(lambda rules: json.dumps(rules, sort_keys=True)))
export("validation", option)
export("zone", zone)
export("logs", logs.arn)
export(
    "region",
    [aws.config.region, aws.get_region(opts=pulumi.InvokeOptions(provider=virginia)).region],
)
export("terraform", virginia.terraform_config().result)
export("provider", virginia)
