"""A REST API on Lambda, with the habits of older programs: Args classes, lifted outputs, loops."""

import hashlib
import json

import pulumi
import pulumi_aws as aws
from pulumi import Output, ResourceOptions


def auto_tag(args):
    if "tags" in args.props:
        args.props["tags"] = {**(args.props["tags"] or {}), "user:Stack": pulumi.get_stack()}
        return pulumi.ResourceTransformationResult(args.props, args.opts)


def keep_tables(args):
    if isinstance(args.resource, aws.dynamodb.Table):
        opts = ResourceOptions.merge(args.opts, ResourceOptions(retain_on_delete=True))
        return pulumi.ResourceTransformationResult(args.props, opts)


pulumi.runtime.register_stack_transformation(auto_tag)
pulumi.runtime.register_stack_transformation(keep_tables)

table = aws.dynamodb.Table(
    "visits",
    attributes=[{"name": "id", "type": "S"}],
    hash_key="id",
    global_secondary_indexes=[],
    ttl=None,
    tags={"cost_center": "web"},
)
role = aws.iam.Role(
    "handler",
    assume_role_policy=json.dumps({"Statement": [{"Effect": "Allow"}]}),
    managed_policy_arns=[aws.iam.ManagedPolicy.AWS_LAMBDA_BASIC_EXECUTION_ROLE],
    inline_policies=[
        aws.iam.RoleInlinePolicyArgs(name="table", policy=Output.json_dumps({"on": [table.arn]}))
    ],
)
handler = aws.lambda_.Function(
    "handler",
    aws.lambda_.FunctionArgs(
        role=role.arn,
        runtime=aws.lambda_.Runtime.PYTHON3D12,
        handler="app.handle",
        code=pulumi.AssetArchive(
            {".": pulumi.FileArchive("./data"), "app.py": pulumi.StringAsset("")}
        ),
        environment=aws.lambda_.FunctionEnvironmentArgs(
            variables={"TABLE_NAME": table.name, "region_name": aws.config.region}
        ),
    ),
    ResourceOptions(depends_on=role),
)


def swagger(arn):
    integration = {"uri": arn, "passthrough_behavior": "when_no_match"}
    return json.dumps({"paths": {"/{proxy+}": {"x-amazon-apigateway-integration": integration}}})


api = aws.apigateway.RestApi("api", body=handler.invoke_arn.apply(swagger))
deployment = aws.apigateway.Deployment(
    "api",
    rest_api=api,
    triggers={"body": api.body.apply(lambda body: hashlib.sha256(body.encode()).hexdigest())},
    opts=ResourceOptions(parent=api, delete_before_replace=False),
)
stage = aws.apigateway.Stage("api", rest_api=api.id, deployment=deployment, stage_name="live")
aws.lambda_.Permission(
    "from-api",
    action="lambda:InvokeFunction",
    function=handler,
    principal="apigateway.amazonaws.com",
    source_arn=Output.format("{}/*/{stage}", api.arn, stage=stage.stage_name),
)

http = aws.apigatewayv2.Api(
    "http", protocol_type="HTTP", cors_configuration={"allow_origins": ("*",), "max_age": 0}
)
for method in ("GET", "POST"):
    aws.apigatewayv2.Route(
        method,
        api_id=http.id,
        route_key=f"{method} /visits",
        target=Output.all(http.id, handler.arn).apply("/".join),
    )

rule = aws.cloudwatch.EventRule("nightly", schedule_expression="rate(1 day)")
table.name.apply(
    lambda name: aws.cloudwatch.EventTarget(f"sweep-{name}", rule=rule.name, arn=handler.arn)
)
shared = aws.sns.Topic.get("shared", "arn:aws:sns:shared", tags={"a_b": "c"})

pulumi.export("endpoint", Output.concat("https://", api.id, "/", stage.stage_name))
pulumi.export("variables", handler.environment.variables)
pulumi.export("key", table.attributes[0]["name"])
pulumi.export("attributes", table.attributes)
pulumi.export("topic", {"arn": shared.arn, "urn": shared.urn})
pulumi.export("stage", stage)
