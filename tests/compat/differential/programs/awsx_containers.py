"""A container service built from remote components, whose outputs are resource references."""

import pulumi
import pulumi_aws as aws
import pulumi_awsx as awsx

ireland = aws.Provider("ireland", region="eu-west-1")
vpc = awsx.ec2.Vpc(
    "main",
    number_of_availability_zones=2,
    nat_gateways={"strategy": awsx.ec2.NatGatewayStrategy.SINGLE},
    subnet_specs=[awsx.ec2.SubnetSpecArgs(type=awsx.ec2.SubnetType.PUBLIC, cidr_mask=22)],
    opts=pulumi.ResourceOptions(providers=[ireland]),
)
cluster = aws.ecs.Cluster("main")
balancer = awsx.lb.ApplicationLoadBalancer("web", subnet_ids=vpc.public_subnet_ids)
repository = awsx.ecr.Repository("app", awsx.ecr.RepositoryArgs(force_delete=True))
image = awsx.ecr.Image("app", repository_url=repository.url, context="./data", args={"a_b": "c"})
service = awsx.ecs.FargateService(
    "app",
    cluster=cluster.arn,
    network_configuration={"subnets": vpc.private_subnet_ids, "assign_public_ip": False},
    task_definition_args=awsx.ecs.FargateServiceTaskDefinitionArgs(
        containers={
            "my_app": {
                "name": "app",
                "image": image.image_uri,
                "memory_reservation": 128,
                "environment": [{"name": "PIN", "value": pulumi.Config().require_secret("pin")}],
                "port_mappings": [
                    {"container_port": 80, "target_group": balancer.default_target_group}
                ],
            }
        }
    ),
    opts=pulumi.ResourceOptions(depends_on=[vpc]),
)
aws.ec2.SecurityGroup("inside", vpc_id=vpc.vpc.id, opts=pulumi.ResourceOptions(parent=vpc))

pulumi.export("url", pulumi.Output.concat("http://", balancer.load_balancer.dns_name))
pulumi.export("kind", balancer.load_balancer.apply(lambda lb: type(lb).__name__))
pulumi.export("vpc", vpc.vpc_id)
pulumi.export("target_group", balancer.default_target_group)
