"""Four services in a namespace, with their settings, permissions, scaling and an ingress."""

import pulumi
import pulumi_kubernetes as k8s

namespace = k8s.core.v1.Namespace("shop", metadata={"name": "shop"})


def metadata(name):
    return k8s.meta.v1.ObjectMetaArgs(name=name, namespace=namespace.id, labels={"app": name})


k8s.core.v1.Secret("orders", metadata=metadata("orders"), string_data={"password": "not-real"})
k8s.rbac.v1.Role(
    "reader",
    metadata=metadata("reader"),
    rules=[{"api_groups": [""], "resources": ["configmaps"], "verbs": ["get", "watch"]}],
)
paths = []
for name in ("web", "cart", "orders", "search"):
    k8s.core.v1.ServiceAccount(name, metadata=metadata(name))
    settings = k8s.core.v1.ConfigMap(name, metadata=metadata(name), data={"LOG_LEVEL": "info"})
    container = k8s.core.v1.ContainerArgs(
        name=name,
        image=f"shop/{name}:1.4",
        ports=[k8s.core.v1.ContainerPortArgs(container_port=8080)],
        env_from=[{"config_map_ref": {"name": settings.metadata.name}}],
        resources={"limits": {"cpu": "500m", "memory": "256Mi"}},
        readiness_probe={"http_get": {"path": "/up", "port": 8080}},
    )
    deployment = k8s.apps.v1.Deployment(
        name,
        metadata=metadata(name),
        spec={
            "selector": {"match_labels": {"app": name}},
            "template": {
                "metadata": {"labels": {"app": name}},
                "spec": {"service_account_name": name, "containers": [container]},
            },
        },
    )
    k8s.autoscaling.v2.HorizontalPodAutoscaler(
        name,
        metadata=metadata(name),
        spec={
            "max_replicas": 10,
            "scale_target_ref": {"kind": "Deployment", "name": deployment.metadata.name},
        },
    )
    service = k8s.core.v1.Service(
        name,
        metadata=metadata(name),
        spec={"selector": {"app": name}, "ports": [{"port": 80, "target_port": 8080}]},
    )
    backend = {"service": {"name": service.metadata.name, "port": {"number": 80}}}
    paths.append({"path": f"/{name}", "path_type": "Prefix", "backend": backend})
ingress = k8s.networking.v1.Ingress(
    "shop", metadata=metadata("shop"), spec={"rules": [{"http": {"paths": paths}}]}
)
pulumi.export("ingress", ingress.metadata.name)
