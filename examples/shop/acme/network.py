"""The network stack: a VPC and a Kubernetes cluster."""

from dataclasses import dataclass
from ipaddress import ip_network

import pulumi_aws as aws
import yaml

from acme.shared import Network, role
from pulumi_like import Component, Config, Output, export_all, lift, scope


@dataclass
class Nodes:
    instance_type: str = "m7g.medium"
    min_size: int = 2
    max_size: int = 4


@dataclass
class Settings:
    region: aws.Region
    zones: list[str]
    nodes: Nodes
    cidr: str = "10.0.0.0/16"


class Vpc(Component):
    def __init__(self, name: str, cidr: str, zones: list[str]) -> None:
        super().__init__("acme:network:Vpc", name)
        self.vpc_id = aws.ec2.Vpc(name, cidr_block=cidr, enable_dns_hostnames=True).id
        self._blocks = ip_network(cidr).subnets(prefixlen_diff=4)
        self.subnet_ids = []
        gateway = aws.ec2.InternetGateway(name, vpc_id=self.vpc_id)
        for zone in zones:
            public = self._subnet(f"{zone}-public", zone, gateway_id=gateway.id)
            address = aws.ec2.Eip(zone, domain="vpc")
            nat = aws.ec2.NatGateway(zone, subnet_id=public, allocation_id=address.id)
            self.subnet_ids.append(self._subnet(f"{zone}-private", zone, nat_gateway_id=nat.id))
        logs = aws.s3.Bucket(f"{name}-flows").arn
        aws.ec2.FlowLog(name, vpc_id=self.vpc_id, log_destination_type="s3", log_destination=logs)

    def _subnet(self, name: str, zone: str, **target: Output[str]) -> Output[str]:
        block = str(next(self._blocks))
        subnet = aws.ec2.Subnet(name, vpc_id=self.vpc_id, cidr_block=block, availability_zone=zone)
        table = aws.ec2.RouteTable(name, vpc_id=self.vpc_id)
        aws.ec2.Route(name, route_table_id=table.id, destination_cidr_block="0.0.0.0/0", **target)
        aws.ec2.RouteTableAssociation(name, subnet_id=subnet.id, route_table_id=table.id)
        return subnet.id


class Cluster(Component):
    def __init__(self, name: str, subnets: list[Output[str]], nodes: Nodes) -> None:
        super().__init__("acme:network:Cluster", name)
        control = role(f"{name}-control", "eks", "AmazonEKSClusterPolicy")
        workers = role(f"{name}-nodes", "ec2", "AmazonEKSWorkerNodePolicy", "AmazonEKS_CNI_Policy")
        cluster = aws.eks.Cluster(
            name, name=name, role_arn=control.arn, vpc_config={"subnet_ids": subnets}
        )
        aws.eks.Addon(name, cluster_name=cluster.name, addon_name="eks-pod-identity-agent")
        size = nodes.min_size
        aws.eks.NodeGroup(
            name,
            cluster_name=cluster.name,
            node_role_arn=workers.arn,
            subnet_ids=subnets,
            ami_type="AL2023_ARM_64_STANDARD",
            instance_types=[nodes.instance_type],
            scaling_config={"min_size": size, "desired_size": size, "max_size": nodes.max_size},
        )
        self.name = cluster.name
        self.kubeconfig = kubeconfig(cluster.name, cluster.endpoint, cluster.certificate_authority)


@lift
def kubeconfig(name: str, url: str, authority: aws.eks.outputs.ClusterCertificateAuthority) -> str:
    login = {"apiVersion": "client.authentication.k8s.io/v1beta1", "command": "aws"}
    user = {"exec": login | {"args": ["eks", "get-token", "--cluster-name", name]}}
    cluster = {"server": url, "certificate-authority-data": authority and authority["data"]}
    parts = {"cluster": cluster, "user": user, "context": {"cluster": name, "user": name}}
    lists = {f"{kind}s": [{"name": name, kind: part}] for kind, part in parts.items()}
    return yaml.safe_dump(lists | {"current-context": name})


settings = Config().load(Settings)
with scope(provider=aws.Provider("aws", region=settings.region)):
    vpc = Vpc("main", settings.cidr, settings.zones)
    cluster = Cluster("main", vpc.subnet_ids, settings.nodes)

login = Output.secret(cluster.kubeconfig)
export_all(Network(settings.region, settings.cidr, vpc.vpc_id, vpc.subnet_ids, cluster.name, login))
