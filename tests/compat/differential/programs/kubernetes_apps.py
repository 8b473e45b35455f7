"""Typed Kubernetes resources, YAML files, Helm and custom resources."""

import pulumi
import pulumi_kubernetes as k8s
from pulumi import ComponentResource, Output, ResourceOptions
from pulumi_kubernetes.apps.v1 import Deployment, DeploymentSpecArgs
from pulumi_kubernetes.core.v1 import (
    ContainerArgs,
    ContainerPortArgs,
    Namespace,
    PodSpecArgs,
    PodTemplateSpecArgs,
    Secret,
    Service,
)
from pulumi_kubernetes.helm.v3 import Chart, ChartOpts, FetchOpts, Release, ReleaseArgs
from pulumi_kubernetes.meta.v1 import LabelSelectorArgs, ObjectMetaArgs

config = pulumi.Config()
cluster = k8s.Provider(
    "cluster", context="dev", kube_client_settings=k8s.KubeClientSettingsArgs(burst=5, qps=2.5)
)
namespace = Namespace("apps", opts=ResourceOptions(provider=cluster))


class App(ComponentResource):
    def __init__(self, name, ports, opts=None):
        super().__init__("shop:component:App", name, {}, opts)
        labels = {"app_name": name, "app.kubernetes.io/part-of": "shop"}
        container = ContainerArgs(
            name=name,
            image=name,
            ports=[ContainerPortArgs(container_port=port) for port in ports],
            resources={"requests": {"cpu": "100m", "ephemeral_storage": "1Gi"}},
            liveness_probe={"http_get": {"port": "http"}, "initial_delay_seconds": 5},
        )
        self.deployment = Deployment(
            name,
            metadata=ObjectMetaArgs(namespace=namespace.metadata.name),
            spec=DeploymentSpecArgs(
                selector=LabelSelectorArgs(match_labels=labels),
                replicas=config.get_int("replicas"),
                template=PodTemplateSpecArgs(
                    metadata={"labels": labels},
                    spec=PodSpecArgs(containers=[container], host_pid=False),
                ),
            ),
            opts=ResourceOptions(parent=self, ignore_changes=["spec.replicas"]),
        )
        self.service = Service(
            name,
            metadata=self.deployment.metadata,
            spec={
                "type": k8s.core.v1.ServiceSpecType.LOAD_BALANCER,
                "cluster_ip": None,
                "external_ips": ["192.0.2.1"],
                "ports": [{"port": port, "target_port": port} for port in ports],
                "selector": self.deployment.spec.apply(lambda spec: spec.template.metadata.labels),
            },
            opts=ResourceOptions(parent=self),
        )
        self.register_outputs({})


app = App("web", [80, 443], ResourceOptions(providers={"kubernetes": cluster}))
secret = Secret("token", string_data={"api_token": config.require_secret("password")})
widget = k8s.apiextensions.CustomResource(
    "widget",
    api_version="example.com/v1",
    kind="Widget",
    metadata=ObjectMetaArgs(generate_name="w-"),
    spec={"snake_case": app.service.spec.cluster_ip, "camelCase": None},
)


def scale_down(obj, opts):
    if obj["kind"] == "Deployment":
        obj["spec"]["replicas"] = 1
        opts.protect = True


manifest = k8s.yaml.ConfigFile(
    "manifest",
    file="data/app.yaml",
    transformations=[scale_down],
    opts=ResourceOptions(provider=cluster),
)
k8s.yaml.ConfigGroup(
    "inline", yaml=["{apiVersion: v1, kind: Namespace, metadata: {name: x}}"], resource_prefix="p"
)
k8s.yaml.v2.ConfigFile("remote", file="data/app.yaml", opts=ResourceOptions(provider=cluster))
chart = Chart(
    "blog",
    ChartOpts(
        chart="blog",
        version="1.0.0",
        fetch_opts=FetchOpts(repo="https://charts.example"),
        values={"service_type": "LoadBalancer", "replicaCount": 2},
    ),
)
release = Release(
    "ingress",
    ReleaseArgs(
        chart="ingress",
        repository_opts={"repo": "https://charts.example", "ca_file": "ca"},
        values={"controller": {"host_port": {"enabled": True}}, "ns": namespace.metadata["name"]},
    ),
)
existing = Service.get(
    "existing", Output.concat(release.status.namespace, "/", release.status.name)
)

ingress = app.service.status.apply(lambda status: status.load_balancer.ingress[0])
pulumi.export("address", ingress.apply(lambda i: i.ip or i.hostname))
pulumi.export("service", app.service)
pulumi.export("secret", secret.string_data)
pulumi.export("widget", widget)
pulumi.export("frontend", manifest.get_resource("v1/Service", "frontend").spec.cluster_ip)
pulumi.export(
    "replicas", manifest.get_resource("apps/v1/Deployment", "frontend", "web").spec["replicas"]
)
pulumi.export("blog", chart.get_resource("v1/Service", "blog").status.load_balancer.ingress[0].ip)
pulumi.export("chart", chart.resources.apply(sorted))
pulumi.export("existing", existing.metadata.labels)
