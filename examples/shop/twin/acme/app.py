"""The application stack: a database, and services on the network stack's cluster."""

from dataclasses import dataclass

import pulumi_aws as aws
import pulumi_kubernetes as k8s
from pulumi import (
    ComponentResource,
    Config,
    InvokeOptions,
    Output,
    ResourceOptions,
    StackReference,
    export,
)

from acme.shared import allow, checked, private_bucket, role


@dataclass
class Network:
    """The network stack's outputs."""

    region: Output[str]
    cidr: Output[str]
    vpc_id: Output[str]
    subnet_ids: Output[list[str]]
    cluster_name: Output[str]
    kubeconfig: Output[str]


@dataclass
class DatabaseSettings:
    password: Output[str]
    instance_class: str
    storage_gb: int
    multi_az: bool


@dataclass
class ServiceSettings:
    image: str
    replicas: int
    port: int


@dataclass
class Settings:
    network_stack: str
    database: DatabaseSettings
    services: dict[str, ServiceSettings]


def read_settings() -> Settings:
    config = Config()
    database = checked(
        "database",
        config.require_object("database"),
        {"password": str},
        instanceClass="db.t4g.medium",
        storageGb=20,
        multiAz=False,
    )
    services = {}
    for name, given in config.require_object("services").items():
        values = checked(f"services.{name}", given, {"image": str}, replicas=2, port=8080)
        services[name] = ServiceSettings(**values)
    return Settings(
        network_stack=config.require("networkStack"),
        database=DatabaseSettings(
            password=Output.secret(database["password"]),
            instance_class=database["instanceClass"],
            storage_gb=database["storageGb"],
            multi_az=database["multiAz"],
        ),
        services=services,
    )


def read_network(stack: str) -> Network:
    outputs = StackReference(stack)
    return Network(**{name: outputs.require_output(name) for name in Network.__annotations__})


class Database(ComponentResource):
    def __init__(
        self, name: str, settings: DatabaseSettings, network: Network, opts: ResourceOptions
    ) -> None:
        super().__init__("acme:app:Database", name, opts=opts)
        child = ResourceOptions(parent=self)
        rule = {
            "protocol": "tcp",
            "from_port": 5432,
            "to_port": 5432,
            "cidr_blocks": [network.cidr],
        }
        firewall = aws.ec2.SecurityGroup(name, vpc_id=network.vpc_id, ingress=[rule], opts=child)
        subnets = aws.rds.SubnetGroup(name, subnet_ids=network.subnet_ids, opts=child)
        instance = aws.rds.Instance(
            name,
            engine="postgres",
            engine_version=aws.rds.get_engine_version(
                engine="postgres", version="17", opts=InvokeOptions(parent=self)
            ).version,
            instance_class=settings.instance_class,
            allocated_storage=settings.storage_gb,
            multi_az=settings.multi_az,
            username=name,
            password=settings.password,
            db_subnet_group_name=subnets.id,
            vpc_security_group_ids=[firewall.id],
            opts=child,
        )
        self.url = Output.format("postgres://{}:{}@{}", name, settings.password, instance.endpoint)
        self.register_outputs({"url": self.url})


class Service(ComponentResource):
    def __init__(
        self,
        name: str,
        settings: ServiceSettings,
        network: Network,
        url: Output[str],
        opts: ResourceOptions,
    ):
        super().__init__("acme:app:Service", name, opts=opts)
        child = ResourceOptions(parent=self)
        failed = aws.sqs.Queue(f"{name}-failed", opts=child)
        retries = Output.json_dumps({"deadLetterTargetArn": failed.arn, "maxReceiveCount": 5})
        jobs = aws.sqs.Queue(f"{name}-jobs", redrive_policy=retries, opts=child)
        files = private_bucket(f"{name}-files", self)
        identity = role(name, self, "pods.eks")
        rights = [
            allow("sqs:*Message", jobs.arn),
            allow("s3:*Object", Output.concat(files.arn, "/*")),
        ]
        aws.iam.RolePolicy(
            name, role=identity.id, policy=Output.json_dumps({"Statement": rights}), opts=child
        )

        namespace = k8s.core.v1.Namespace(name, metadata={"name": name}, opts=child).metadata.name
        here, labels = {"name": name, "namespace": namespace}, {"app": name}
        account = k8s.core.v1.ServiceAccount(name, metadata=here, opts=child).metadata.name
        aws.eks.PodIdentityAssociation(
            name,
            cluster_name=network.cluster_name,
            namespace=namespace,
            service_account=account,
            role_arn=identity.arn,
            opts=child,
        )
        variables = {"DATABASE_URL": url, "QUEUE_URL": jobs.url, "BUCKET": files.id}
        secret = k8s.core.v1.Secret(
            name, metadata=here, string_data=variables, opts=child
        ).metadata.name
        container = {"name": name, "image": settings.image}
        container |= {"env_from": [{"secret_ref": {"name": secret}}]}
        pod = {"service_account_name": account, "containers": [container]}
        spec = {"replicas": settings.replicas, "selector": {"match_labels": labels}}
        spec |= {"template": {"metadata": {"labels": labels}, "spec": pod}}
        k8s.apps.v1.Deployment(name, metadata=here, spec=spec, opts=child)
        ports = [{"port": 80, "target_port": settings.port}]
        k8s.core.v1.Service(
            name, metadata=here, spec={"selector": labels, "ports": ports}, opts=child
        )
        self.host = Output.concat(name, ".", namespace, ".svc")
        self.register_outputs({"host": self.host})


settings = read_settings()
network = read_network(settings.network_stack)
cloud = aws.Provider("aws", region=network.region)
providers = [cloud, k8s.Provider("cluster", kubeconfig=network.kubeconfig)]
database = Database(
    "shop", settings.database, network, ResourceOptions(providers=providers, protect=True)
)
for name, service in settings.services.items():
    export(
        name,
        Service(name, service, network, database.url, ResourceOptions(providers=providers)).host,
    )
