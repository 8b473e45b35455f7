"""The application stack: a database, and services on the network stack's cluster."""

from dataclasses import dataclass

import pulumi_aws as aws
import pulumi_kubernetes as k8s

from acme.shared import Network, allow, role
from pulumi_like import Component, Config, Output, export, reference, scope


@dataclass
class DatabaseSettings:
    password: Output[str]
    instance_class: str = "db.t4g.medium"
    storage_gb: int = 20
    multi_az: bool = False


@dataclass
class ServiceSettings:
    image: str
    replicas: int = 2
    port: int = 8080


@dataclass
class Settings:
    network_stack: str
    database: DatabaseSettings
    services: dict[str, ServiceSettings]


class Database(Component):
    def __init__(self, name: str, settings: DatabaseSettings, network: Network) -> None:
        super().__init__("acme:app:Database", name)
        rule = {
            "protocol": "tcp",
            "from_port": 5432,
            "to_port": 5432,
            "cidr_blocks": [network.cidr],
        }
        firewall = aws.ec2.SecurityGroup(name, vpc_id=network.vpc_id, ingress=[rule])
        subnets = aws.rds.SubnetGroup(name, subnet_ids=network.subnet_ids)
        instance = aws.rds.Instance(
            name,
            engine="postgres",
            engine_version=aws.rds.get_engine_version(engine="postgres", version="17").version,
            instance_class=settings.instance_class,
            allocated_storage=settings.storage_gb,
            multi_az=settings.multi_az,
            username=name,
            password=settings.password,
            db_subnet_group_name=subnets.id,
            vpc_security_group_ids=[firewall.id],
        )
        self.url = Output.format("postgres://{}:{}@{}", name, settings.password, instance.endpoint)


class Service(Component):
    def __init__(self, name: str, settings: ServiceSettings, network: Network, url: Output[str]):
        super().__init__("acme:app:Service", name)
        failed = aws.sqs.Queue(f"{name}-failed")
        retries = Output.json_dumps({"deadLetterTargetArn": failed.arn, "maxReceiveCount": 5})
        jobs = aws.sqs.Queue(f"{name}-jobs", redrive_policy=retries)
        files = aws.s3.Bucket(f"{name}-files")
        identity = role(name, "pods.eks")
        rights = [allow("sqs:*Message", jobs.arn), allow("s3:*Object", files.arn + "/*")]
        aws.iam.RolePolicy(name, role=identity.id, policy=Output.json_dumps({"Statement": rights}))

        namespace = k8s.core.v1.Namespace(name, metadata={"name": name}).metadata.name
        here, labels = {"name": name, "namespace": namespace}, {"app": name}
        account = k8s.core.v1.ServiceAccount(name, metadata=here).metadata.name
        aws.eks.PodIdentityAssociation(
            name,
            cluster_name=network.cluster_name,
            namespace=namespace,
            service_account=account,
            role_arn=identity.arn,
        )
        variables = {"DATABASE_URL": url, "QUEUE_URL": jobs.url, "BUCKET": files.id}
        secret = k8s.core.v1.Secret(name, metadata=here, string_data=variables).metadata.name
        container = {"name": name, "image": settings.image}
        container |= {"env_from": [{"secret_ref": {"name": secret}}]}
        pod = {"service_account_name": account, "containers": [container]}
        spec = {"replicas": settings.replicas, "selector": {"match_labels": labels}}
        spec |= {"template": {"metadata": {"labels": labels}, "spec": pod}}
        k8s.apps.v1.Deployment(name, metadata=here, spec=spec)
        ports = [{"port": 80, "target_port": settings.port}]
        k8s.core.v1.Service(name, metadata=here, spec={"selector": labels, "ports": ports})
        self.host = name + "." + namespace + ".svc"


settings = Config().load(Settings)
network = reference(Network, settings.network_stack)
cloud = aws.Provider("aws", region=network.region)
with scope(providers=[cloud, k8s.Provider("cluster", kubeconfig=network.kubeconfig)]):
    with scope(protect=True):
        database = Database("shop", settings.database, network)
    for name, service in settings.services.items():
        export(name, Service(name, service, network, database.url).host)
