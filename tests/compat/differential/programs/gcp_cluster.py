"""A virtual machine, a serverless service and a cluster with a workload on it."""

import pulumi
import pulumi_kubernetes as k8s
import pulumi_random as random
from pulumi import Config, Output, ResourceOptions
from pulumi_gcp import cloudrun, compute, container, organizations, storage
from pulumi_gcp.config import project, zone

network = compute.Network("net", auto_create_subnetworks=True)
firewall = compute.Firewall(
    "web",
    network=network.self_link,
    allows=[compute.FirewallAllowArgs(protocol="tcp", ports=["22", "80"])],
)
address = compute.address.Address("web")
machine = compute.Instance(
    "web",
    machine_type="e2-micro",
    boot_disk={"initialize_params": {"image": "debian-12", "labels": {"made_by": "us"}}},
    network_interfaces=[
        {"network": network.id, "access_configs": [{"nat_ip": address.address}, {}]}
    ],
    metadata={"startup-script": "#!/bin/sh\n", "enable_oslogin": "TRUE"},
    opts=ResourceOptions(depends_on=[firewall]),
)
suffix = random.RandomId("bucket", byte_length=3)
bucket = storage.Bucket("assets", name=suffix.hex.apply("assets-{}".format), location="EU")
storage.BucketObject(
    "source",
    bucket=bucket.name,
    source=pulumi.asset.AssetArchive({"a": pulumi.asset.StringAsset("b")}),
)
service = cloudrun.Service(
    "api",
    location="europe-west1",
    template={
        "metadata": {"annotations": {"autoscaling.knative.dev/maxScale": "5"}},
        "spec": {"containers": [{"image": "api", "envs": [{"name": "B", "value": bucket.name}]}]},
    },
)
cluster = container.Cluster(
    "gke",
    initial_node_count=Config().get_int("replicas") or 1,
    min_master_version=container.get_engine_versions().latest_master_version,
    node_config=container.ClusterNodeConfigArgs(oauth_scopes=["compute"]),
)
kubeconfig = Output.all(cluster.name, cluster.endpoint, cluster.master_auth).apply(
    lambda info: f"{project}_{zone}_{info[0]} {info[1]} {info[2]['cluster_ca_certificate']}"
)
gke = k8s.Provider("gke", kubeconfig=kubeconfig, enable_server_side_apply=True)
k8s.core.v1.Namespace("apps", opts=ResourceOptions(provider=gke))

pulumi.export("ip", machine.network_interfaces[0].access_configs[0].nat_ip)
pulumi.export("url", service.statuses[0].url)
pulumi.export("kubeconfig", kubeconfig)
pulumi.export("token", organizations.get_client_config_output().access_token)
pulumi.export("labels", bucket.effective_labels)
