"""A Cloud Run service and a GKE cluster, with their network, database, bucket and topic."""

import pulumi
import pulumi_gcp as gcp

REGION = "europe-west1"

for api in ("compute", "container", "run", "sqladmin"):
    gcp.projects.Service(api, service=f"{api}.googleapis.com")
network = gcp.compute.Network("main", auto_create_subnetworks=False)
subnet = gcp.compute.Subnetwork(
    "main", network=network.id, region=REGION, ip_cidr_range="10.0.0.0/20"
)
gcp.compute.Firewall(
    "https",
    network=network.id,
    allows=[gcp.compute.FirewallAllowArgs(protocol="tcp", ports=["443"])],
    source_ranges=["0.0.0.0/0"],
)
gcp.compute.RouterNat(
    "main",
    router=gcp.compute.Router("main", network=network.id, region=REGION).name,
    source_subnetwork_ip_ranges_to_nat="ALL_SUBNETWORKS_ALL_IP_RANGES",
)
account = gcp.serviceaccount.Account("shop", account_id="shop")
member = pulumi.Output.format("serviceAccount:{}", account.email)
for role in ("cloudsql.client", "logging.logWriter", "pubsub.publisher"):
    gcp.projects.IAMMember(role, project="shop", role=f"roles/{role}", member=member)
cluster = gcp.container.Cluster(
    "jobs",
    location=REGION,
    network=network.id,
    subnetwork=subnet.id,
    initial_node_count=1,
    release_channel={"channel": "REGULAR"},
)
gcp.container.NodePool(
    "jobs",
    cluster=cluster.id,
    autoscaling={"min_node_count": 1, "max_node_count": 5},
    node_config={"machine_type": "e2-standard-4", "service_account": account.email},
)
server = gcp.sql.DatabaseInstance(
    "orders",
    database_version="POSTGRES_16",
    settings={"tier": "db-f1-micro", "ip_configuration": {"private_network": network.id}},
)
gcp.sql.Database("orders", instance=server.id)
gcp.sql.User("shop", instance=server.id, password=pulumi.Output.secret("not-a-real-password"))
bucket = gcp.storage.Bucket("invoices", location="EU", versioning={"enabled": True})
topic = gcp.pubsub.Topic("orders")
gcp.pubsub.Subscription("jobs", topic=topic.id, retry_policy={"minimum_backoff": "10s"})
service = gcp.cloudrunv2.Service(
    "web",
    location=REGION,
    template={
        "service_account": account.email,
        "containers": [{"image": "shop/web:1.4", "envs": [{"name": "BUCKET", "value": bucket.id}]}],
    },
)
pulumi.export("url", service.uri)
