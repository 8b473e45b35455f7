"""The network stack: a VPC and a Kubernetes cluster."""

from dataclasses import dataclass
from ipaddress import ip_network

import pulumi_aws as aws
import yaml
from pulumi import ComponentResource, Config, Output, ResourceOptions, export

from acme.shared import checked, private_bucket, role


@dataclass
class Nodes:
    instance_type: str
    min_size: int
    max_size: int


@dataclass
class Settings:
    region: aws.Region
    zones: list[str]
    nodes: Nodes
    cidr: str


def read_settings() -> Settings:
    config = Config()
    zones = config.require_object("zones")
    if not isinstance(zones, list) or not all(isinstance(zone, str) for zone in zones):
        raise TypeError("zones must be a list of strings")
    given = config.require_object("nodes")
    nodes = checked("nodes", given, {}, instanceType="m7g.medium", minSize=2, maxSize=4)
    return Settings(
        region=aws.Region(config.require("region")),
        zones=zones,
        nodes=Nodes(nodes["instanceType"], nodes["minSize"], nodes["maxSize"]),
        cidr=config.get("cidr", "10.0.0.0/16"),
    )


class Vpc(ComponentResource):
    def __init__(self, name: str, cidr: str, zones: list[str], opts: ResourceOptions) -> None:
        super().__init__("acme:network:Vpc", name, opts=opts)
        child = ResourceOptions(parent=self)
        self.vpc_id = aws.ec2.Vpc(name, cidr_block=cidr, enable_dns_hostnames=True, opts=child).id
        self._blocks = ip_network(cidr).subnets(prefixlen_diff=4)
        self.subnet_ids = []
        gateway = aws.ec2.InternetGateway(name, vpc_id=self.vpc_id, opts=child)
        for zone in zones:
            public = self._subnet(f"{zone}-public", zone, gateway_id=gateway.id)
            address = aws.ec2.Eip(zone, domain="vpc", opts=child)
            nat = aws.ec2.NatGateway(zone, subnet_id=public, allocation_id=address.id, opts=child)
            self.subnet_ids.append(self._subnet(f"{zone}-private", zone, nat_gateway_id=nat.id))
        logs = private_bucket(f"{name}-flows", self).arn
        aws.ec2.FlowLog(
            name, vpc_id=self.vpc_id, log_destination_type="s3", log_destination=logs, opts=child
        )
        self.register_outputs({"vpc_id": self.vpc_id, "subnet_ids": self.subnet_ids})

    def _subnet(self, name: str, zone: str, **target: Output[str]) -> Output[str]:
        child = ResourceOptions(parent=self)
        block = str(next(self._blocks))
        subnet = aws.ec2.Subnet(
            name, vpc_id=self.vpc_id, cidr_block=block, availability_zone=zone, opts=child
        )
        table = aws.ec2.RouteTable(name, vpc_id=self.vpc_id, opts=child)
        aws.ec2.Route(
            name, route_table_id=table.id, destination_cidr_block="0.0.0.0/0", **target, opts=child
        )
        aws.ec2.RouteTableAssociation(
            name, subnet_id=subnet.id, route_table_id=table.id, opts=child
        )
        return subnet.id


class Cluster(ComponentResource):
    def __init__(
        self, name: str, subnets: list[Output[str]], nodes: Nodes, opts: ResourceOptions
    ) -> None:
        super().__init__("acme:network:Cluster", name, opts=opts)
        child = ResourceOptions(parent=self)
        control = role(f"{name}-control", self, "eks", "AmazonEKSClusterPolicy")
        workers = role(
            f"{name}-nodes", self, "ec2", "AmazonEKSWorkerNodePolicy", "AmazonEKS_CNI_Policy"
        )
        cluster = aws.eks.Cluster(
            name, name=name, role_arn=control.arn, vpc_config={"subnet_ids": subnets}, opts=child
        )
        aws.eks.Addon(
            name, cluster_name=cluster.name, addon_name="eks-pod-identity-agent", opts=child
        )
        size = nodes.min_size
        aws.eks.NodeGroup(
            name,
            cluster_name=cluster.name,
            node_role_arn=workers.arn,
            subnet_ids=subnets,
            ami_type="AL2023_ARM_64_STANDARD",
            instance_types=[nodes.instance_type],
            scaling_config={"min_size": size, "desired_size": size, "max_size": nodes.max_size},
            opts=child,
        )
        self.name = cluster.name
        parts = Output.all(cluster.name, cluster.endpoint, cluster.certificate_authority)
        self.kubeconfig = parts.apply(lambda values: kubeconfig(*values))
        self.register_outputs({"name": self.name, "kubeconfig": self.kubeconfig})


def kubeconfig(name: str, url: str, authority: aws.eks.outputs.ClusterCertificateAuthority) -> str:
    login = {"apiVersion": "client.authentication.k8s.io/v1beta1", "command": "aws"}
    user = {"exec": login | {"args": ["eks", "get-token", "--cluster-name", name]}}
    cluster = {"server": url, "certificate-authority-data": authority and authority["data"]}
    parts = {"cluster": cluster, "user": user, "context": {"cluster": name, "user": name}}
    lists = {f"{kind}s": [{"name": name, kind: part}] for kind, part in parts.items()}
    return yaml.safe_dump(lists | {"current-context": name})


settings = read_settings()
in_region = ResourceOptions(providers=[aws.Provider("aws", region=settings.region)])
vpc = Vpc("main", settings.cidr, settings.zones, in_region)
cluster = Cluster("main", vpc.subnet_ids, settings.nodes, in_region)

export("region", settings.region.value)
export("cidr", settings.cidr)
export("vpc_id", vpc.vpc_id)
export("subnet_ids", vpc.subnet_ids)
export("cluster_name", cluster.name)
export("kubeconfig", Output.secret(cluster.kubeconfig))
