"""A program with no knowledge of pulumi_like, for a stack that changes runtime and changes back."""

import json

import pulumi
import pulumi_aws as aws
import pulumi_kubernetes as k8s
import pulumi_random as random
from pulumi import Output, ResourceOptions

config = pulumi.Config()


def add_owner(args):
    if args.type_ == "aws:s3/bucket:Bucket":
        tags = {**args.props.get("tags", {}), "owner": "web"}
        return pulumi.ResourceTransformResult({**args.props, "tags": tags}, args.opts)


def add_path(args):
    if args.type_ == "aws:iam/role:Role":
        args.props["path"] = "/shop/"
        return pulumi.ResourceTransformationResult(args.props, args.opts)


pulumi.runtime.register_resource_transform(add_owner)
pulumi.runtime.register_stack_transformation(add_path)


class Site(pulumi.ComponentResource):
    def __init__(self, name, args, opts=None):
        super().__init__("shop:index:Site", name, args, opts)
        self.bucket = aws.s3.Bucket(
            name,
            tags={"cost_centre": args["centre"]},
            opts=ResourceOptions(parent=self, ignore_changes=["force_destroy"]),
        )
        self.page = aws.s3.BucketObject(
            name,
            bucket=self.bucket,
            source=pulumi.StringAsset("<h1>Shop</h1>"),
            opts=ResourceOptions(parent=self.bucket, deleted_with=self.bucket),
        )
        self.register_outputs({"arn": self.bucket.arn})


virginia = aws.Provider("virginia", region="us-east-1", max_retries=3)
site = Site("site", {"centre": "web"}, ResourceOptions(providers=[virginia], protect=True))
pet = random.RandomPet("pet", length=config.require_int("words"), keepers={"site": site.bucket.arn})
role = aws.iam.Role(
    "role",
    assume_role_policy=Output.json_dumps({"Resource": [site.bucket.arn], "Words": pet.length}),
    opts=ResourceOptions(
        depends_on=[site],
        aliases=[pulumi.Alias(name="old-role")],
        additional_secret_outputs=["arn"],
        custom_timeouts=pulumi.CustomTimeouts(create="5m"),
        retain_on_delete=True,
    ),
)
labels = {"app_name": "web"}
deployment = k8s.apps.v1.Deployment(
    "web",
    spec=k8s.apps.v1.DeploymentSpecArgs(
        selector={"match_labels": labels},
        template={
            "metadata": {"labels": labels, "annotations": {"role": role.arn}},
            "spec": {"containers": [{"name": "web", "ports": [{"container_port": 80}]}]},
        },
    ),
    opts=ResourceOptions(replacement_trigger=pet.id, replace_on_changes=["metadata"]),
)
k8s.core.v1.Secret("token", string_data={"token": config.require_secret("token")})
k8s.core.v1.ConfigMap(
    "copy", data={"spec": deployment.spec.apply(lambda spec: json.dumps(spec, sort_keys=True))}
)
group = pulumi.ComponentResource(
    "echo:index:Group", "remote", {"value": pet.id, "childArn": None}, remote=True
)
pulumi.Stash("stash", input=group.childArn)

pulumi.export("site", site)
pulumi.export("spec", deployment.spec)
pulumi.export("echoed", pulumi.runtime.invoke("echo:index:echo", {"a_b": [1, None]}).value)
