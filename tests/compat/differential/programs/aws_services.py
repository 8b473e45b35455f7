"""A network, servers, a database, a function and a cluster, grouped in components."""

import base64
import json
from typing import Optional, Sequence, TypedDict

import pulumi
import pulumi_aws as aws
import pulumi_command as command
import pulumi_random as random
from pulumi import ComponentResource, Input, Output, ResourceOptions
from pulumi.resource import CustomTimeouts

config = pulumi.Config()


def tag_everything(args):
    if args.type_ in ("aws:ec2/vpc:Vpc", "aws:ec2/instance:Instance"):
        args.props["tags"] = {**(args.props["tags"] or {}), "stack_name": pulumi.get_stack()}
        return pulumi.ResourceTransformationResult(args.props, args.opts)


pulumi.runtime.register_stack_transformation(tag_everything)


class NetworkArgs:
    def __init__(self, cidr_block="10.100.0.0/16"):
        self.cidr_block = cidr_block


class Network(ComponentResource):
    def __init__(self, name: str, args: NetworkArgs, opts: ResourceOptions = None):
        super().__init__("custom:resource:Network", name, {}, opts)
        self._name = name
        self.name = name
        self.vpc = aws.ec2.Vpc(name, cidr_block=args.cidr_block, opts=ResourceOptions(parent=self))
        self.subnets = [
            aws.ec2.Subnet(
                f"{name}-{zone}",
                vpc_id=self.vpc.id,
                availability_zone=zone,
                cidr_block=f"10.100.{index}.0/24",
                opts=ResourceOptions(parent=self.vpc),
            )
            for index, zone in enumerate(aws.get_availability_zones(state="available").names)
        ]
        self.register_outputs({})


class DatabaseArgs(TypedDict):
    subnet_ids: Sequence[Input[str]]
    master_password: Optional[Input[str]]


class Database(ComponentResource):
    address: Output[str]

    def __init__(self, name, args: DatabaseArgs, opts=None):
        super().__init__("custom:resource:Database", name, args, opts)
        child = ResourceOptions(parent=self)
        group = aws.rds.SubnetGroup(name, subnet_ids=args["subnet_ids"], opts=child)
        self.db = aws.rds.Instance(
            name,
            instance_class=aws.rds.InstanceType.T3_MICRO,
            allocated_storage=20,
            db_subnet_group_name=group.name,
            password=args["master_password"],
            opts=child.merge(ResourceOptions(custom_timeouts=CustomTimeouts(create="30m"))),
        )
        self.address = self.db.address
        self.register_outputs({"db_address": self.address, "port": self.db.port})


network = Network("net", NetworkArgs())
password = config.get_secret("dbPassword") or random.RandomPassword("db", length=16).result
database = Database(
    "db", {"subnet_ids": [s.id for s in network.subnets], "master_password": password}
)

ami = aws.ec2.get_ami(
    most_recent=True,
    owners=["amazon"],
    filters=[
        aws.ec2.GetAmiFilterArgs(name="name", values=["al2023-*"]),
        {"name": "state", "values": ["available"]},
    ],
)
default_vpc = aws.ec2.get_vpc_output(default=True)
default_subnets = aws.ec2.get_subnets_output(
    filters=[{"name": "vpc-id", "values": [default_vpc.id]}]
)
port = random.RandomInteger("port", min=8000, max=9000, keepers={"ami_id": ami.id})
group = aws.ec2.SecurityGroup(
    "web",
    vpc_id=network.vpc,
    ingress=[
        {"protocol": "tcp", "from_port": port.result, "to_port": 80, "cidr_blocks": ["0.0.0.0/0"]},
        aws.ec2.SecurityGroupIngressArgs(protocol="-1", from_port=0, to_port=0, self=True),
    ],
)
aws.ec2.SecurityGroup("copy", ingress=group.ingress, description=None)
server = aws.ec2.Instance(
    "web",
    ami=ami.id,
    instance_type=aws.ec2.InstanceType.T3_MICRO,
    subnet_id=default_subnets.ids[0],
    vpc_security_group_ids=[group.id],
    user_data=Output.all(database.address, database.db.port, password).apply(
        lambda args: base64.b64encode(f"{args[0]}:{args[1]} {args[2]}".encode()).decode()
    ),
    tags={"Name": "web"},
    opts=ResourceOptions(depends_on=[database], delete_before_replace=True),
)
connection = command.remote.ConnectionArgs(
    host=server.public_ip, user="ec2-user", private_key=config.require_secret("password")
)
copied = command.remote.CopyToRemote(
    "site", connection=connection, source=pulumi.FileArchive("data"), remote_path="/srv"
)
started = command.remote.Command(
    "start", connection=connection, create="start", triggers=[copied, port.result, {"a_b": 1}]
)
noted = command.local.Command("note", create="true", environment={"HOST_NAME": server.public_dns})

assume = aws.iam.get_policy_document(
    statements=[
        {
            "actions": ["sts:AssumeRole"],
            "not_resources": ["x"],
            "principals": [{"type": "Service", "identifiers": ["lambda.amazonaws.com"]}],
        },
        aws.iam.GetPolicyDocumentStatementArgs(not_actions=["s3:*"]),
    ]
)
role = aws.iam.Role("function", assume_role_policy=assume.json)
aws.iam.RolePolicyAttachment(
    "logs", role=role, policy_arn=aws.iam.ManagedPolicy.AWS_LAMBDA_BASIC_EXECUTION_ROLE
)
aws.iam.RolePolicy(
    "describe",
    role=role.id,
    policy=aws.iam.get_policy_document_output(statements=[{"resources": [server.arn]}]).json,
)
function = aws.lambda_.Function(
    "api",
    role=role.arn,
    runtime=aws.lambda_.Runtime.PYTHON3D12,
    handler="app.handler",
    code=pulumi.AssetArchive({".": pulumi.FileArchive("./data")}),
    environment={"variables": {"db_host": database.address, "DB_PASSWORD": password}},
)
aws.lambda_.Permission(
    "api",
    action="lambda:InvokeFunction",
    function=function,
    principal="apigateway.amazonaws.com",
    source_account=aws.get_caller_identity().account_id,
)
cluster = aws.eks.Cluster(
    "eks", role_arn=role.arn, vpc_config={"subnet_ids": [s.id for s in network.subnets]}
)

pulumi.export("disk", server.root_block_device)
pulumi.export("disk_size", server.root_block_device.volume_size.apply(lambda size: f"{size} GB"))
pulumi.export("port", port.result.apply(str))
pulumi.export("output", [started.stdout, noted.stdout, command.local.run(command="v").stdout])
pulumi.export("issuer", cluster.identities[0].oidcs[0].issuer)
pulumi.export(
    "kubeconfig",
    Output.all(url=cluster.endpoint, ca=cluster.certificate_authority.data).apply(json.dumps),
)
pulumi.export("network", network)
pulumi.export("database", database)
pulumi.export("default_vpc", default_vpc)
pulumi.export("ingress", group.ingress)
