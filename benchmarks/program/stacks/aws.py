"""A web service on Fargate, with its network, database, queue and a worker function."""

import json

import pulumi
import pulumi_aws as aws

region = aws.get_region_output()
vpc = aws.ec2.Vpc("main", cidr_block="10.0.0.0/16", enable_dns_hostnames=True)
gateway = aws.ec2.InternetGateway("main", vpc_id=vpc.id)
routes = aws.ec2.RouteTable(
    "public",
    vpc_id=vpc.id,
    routes=[aws.ec2.RouteTableRouteArgs(cidr_block="0.0.0.0/0", gateway_id=gateway.id)],
)
subnets = []
for index, zone in enumerate("abc"):
    subnet = aws.ec2.Subnet(
        zone, vpc_id=vpc.id, cidr_block=f"10.0.{index}.0/24", availability_zone=f"eu-west-1{zone}"
    )
    aws.ec2.RouteTableAssociation(zone, subnet_id=subnet.id, route_table_id=routes.id)
    subnets.append(subnet.id)


def firewall(name, port, **source):
    return aws.ec2.SecurityGroup(
        name,
        vpc_id=vpc.id,
        ingress=[{"protocol": "tcp", "from_port": port, "to_port": port, **source}],
        egress=[{"protocol": "-1", "from_port": 0, "to_port": 0, "cidr_blocks": ["0.0.0.0/0"]}],
    )


def role(name, service, policy):
    statement = {"Effect": "Allow", "Action": "sts:AssumeRole", "Principal": {"Service": service}}
    trust = json.dumps({"Version": "2012-10-17", "Statement": [statement]})
    made = aws.iam.Role(name, assume_role_policy=trust)
    aws.iam.RolePolicyAttachment(
        name, role=made.name, policy_arn=f"arn:aws:iam::aws:policy/service-role/{policy}"
    )
    return made


web = firewall("web", 80, cidr_blocks=["0.0.0.0/0"])
database = aws.rds.Instance(
    "orders",
    engine="postgres",
    instance_class=aws.rds.InstanceType.T3_MICRO,
    allocated_storage=20,
    username="shop",
    password=pulumi.Output.secret("not-a-real-password"),
    db_subnet_group_name=aws.rds.SubnetGroup("orders", subnet_ids=subnets).name,
    vpc_security_group_ids=[firewall("orders", 5432, security_groups=[web.id]).id],
)
balancer = aws.lb.LoadBalancer("web", subnets=subnets, security_groups=[web.id])
targets = aws.lb.TargetGroup(
    "web", port=80, protocol="HTTP", target_type="ip", vpc_id=vpc.id, health_check={"path": "/up"}
)
listener = aws.lb.Listener(
    "web",
    load_balancer_arn=balancer.arn,
    port=80,
    default_actions=[{"type": "forward", "target_group_arn": targets.arn}],
)
logs = aws.cloudwatch.LogGroup("web", retention_in_days=30)
container = {
    "name": "web",
    "image": "shop/web:1.4",
    "environment": [{"name": "DATABASE", "value": database.address}],
    "logConfiguration": {"options": {"awslogs-group": logs.name, "awslogs-region": region.region}},
}
task = aws.ecs.TaskDefinition(
    "web",
    family="web",
    cpu="256",
    memory="512",
    execution_role_arn=role("web", "ecs-tasks.amazonaws.com", "AmazonECSTaskExecution").arn,
    container_definitions=pulumi.Output.json_dumps([container]),
)
aws.ecs.Service(
    "web",
    cluster=aws.ecs.Cluster("shop").arn,
    task_definition=task.arn,
    desired_count=2,
    network_configuration={"subnets": subnets, "security_groups": [web.id]},
    load_balancers=[
        {"target_group_arn": targets.arn, "container_name": "web", "container_port": 80}
    ],
    opts=pulumi.ResourceOptions(depends_on=[listener]),
)
bucket = aws.s3.Bucket("invoices")
aws.s3.BucketVersioning(
    "invoices", bucket=bucket.id, versioning_configuration={"status": "Enabled"}
)
aws.s3.BucketPublicAccessBlock("invoices", bucket=bucket.id, block_public_acls=True)
queue = aws.sqs.Queue("invoices", visibility_timeout_seconds=120)
worker = aws.lambda_.Function(
    "invoices",
    role=role("invoices", "lambda.amazonaws.com", "AWSLambdaSQSQueueExecutionRole").arn,
    runtime=aws.lambda_.Runtime.PYTHON3D12,
    handler="main.handle",
    code=pulumi.AssetArchive({"main.py": pulumi.StringAsset("def handle(event, context): ...")}),
    environment={"variables": {"BUCKET": bucket.id}},
)
aws.lambda_.EventSourceMapping("invoices", event_source_arn=queue.arn, function_name=worker.name)
pulumi.export("url", pulumi.Output.format("http://{}", balancer.dns_name))
