"""Clusters on three clouds, each reached through a provider that is built from its outputs."""

import base64
import json

import pulumi
import pulumi_aws as aws
import pulumi_kubernetes as k8s
from pulumi import Output, ResourceOptions
from pulumi_azure_native import containerservice, resources
from pulumi_gcp import container
from pulumi_gcp.config import project, zone
from pulumi_kubernetes.apps.v1 import Deployment, DeploymentSpecArgs
from pulumi_kubernetes.core.v1 import ContainerArgs, PodSpecArgs, PodTemplateSpecArgs, Service
from pulumi_kubernetes.helm.v3 import Chart, ChartOpts, FetchOpts
from pulumi_kubernetes.meta.v1 import LabelSelectorArgs, ObjectMetaArgs

eks = aws.eks.Cluster("eks", role_arn="arn:role", vpc_config={"subnet_ids": ["a", "b"]})
aws.iam.OpenIdConnectProvider("oidc", url=eks.identities[0].oidcs[0].issuer, client_id_lists=["x"])
gke = container.Cluster("gke", initial_node_count=pulumi.Config().get_int("nodes") or 3)
group = resources.ResourceGroup("aks")
aks = containerservice.ManagedCluster(
    "aks",
    resource_group_name=group.name,
    enable_rbac=True,
    identity={"type": containerservice.ResourceIdentityType.SYSTEM_ASSIGNED},
    addon_profiles={"azure_policy": {"enabled": True, "config": {"log_level": "2"}}},
    agent_pool_profiles=[{"name": "pool", "os_disk_size_gb": 30, "enable_node_public_ip": False}],
)
credentials = containerservice.list_managed_cluster_user_credentials_output(
    resource_group_name=group.name, resource_name=aks.name
)
kubeconfigs = {
    "eks": Output.json_dumps({"server": eks.endpoint, "ca": eks.certificate_authority.data}),
    "gke": Output.all(gke.name, gke.endpoint, gke.master_auth).apply(
        lambda info: json.dumps(
            [f"{project}_{zone}_{info[0]}", info[1], info[2]["cluster_ca_certificate"]]
        )
    ),
    "aks": credentials.kubeconfigs[0].value.apply(lambda text: base64.b64decode(text).decode()),
}


def internal(obj, opts):
    obj["spec"]["type"] = "ClusterIP"
    opts.ignore_changes = ["spec.ports"]


class App(pulumi.ComponentResource):
    def __init__(self, name, opts):
        super().__init__("shop:k8s:App", name, {}, opts)
        child = ResourceOptions(parent=self)
        labels = {"app_name": name}
        pod = PodSpecArgs(containers=[ContainerArgs(name="web", image="nginx", args=[])])
        deployment = Deployment(
            name,
            spec=DeploymentSpecArgs(
                selector=LabelSelectorArgs(match_labels=labels),
                template=PodTemplateSpecArgs(metadata=ObjectMetaArgs(labels=labels), spec=pod),
            ),
            opts=child,
        )
        selector = deployment.spec.apply(lambda spec: spec["template"]["metadata"]["labels"])
        service = Service(name, spec={"selector": selector, "ports": [{"port": 80}]}, opts=child)
        self.address = service.status.load_balancer.ingress[0].apply(lambda i: i.hostname or i.ip)
        fetch = FetchOpts(repo="https://charts.example")
        chart = Chart(
            f"{name}-db",
            ChartOpts("db", fetch_opts=fetch, values={"a_b": 1}, transformations=[internal]),
            child,
        )
        self.database = chart.get_resource("v1/Service", f"{name}-db").spec.cluster_ip
        k8s.helm.v4.Chart(f"{name}-cache", chart="cache", values={"host": self.address}, opts=child)
        k8s.core.v1.ConfigMapPatch(
            name,
            metadata={"name": "aws-auth", "annotations": {"pulumi.com/patchForce": "true"}},
            opts=ResourceOptions(parent=self, depends_on=chart.ready),
        )
        self.register_outputs({"address": self.address})


for cloud, kubeconfig in kubeconfigs.items():
    provider = k8s.Provider(cloud, kubeconfig=kubeconfig, enable_server_side_apply=True)
    app = App(cloud, ResourceOptions(providers={"kubernetes": provider}))
    pulumi.export(cloud, {"address": app.address, "database": app.database})
    pulumi.export(f"{cloud}-config", Output.secret(kubeconfig))
