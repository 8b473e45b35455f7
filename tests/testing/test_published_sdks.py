"""Programs on the published provider SDKs run with no mocks."""

import pytest

from pulumi_like import testing

KUBERNETES = """
import pulumi, pulumi_kubernetes as k8s
namespace = k8s.core.v1.Namespace("team")
service = k8s.core.v1.Service("web", metadata={"namespace": namespace.metadata.name},
                              spec={"cluster_ip": "None", "ports": [{"port": 80}]})
k8s.yaml.ConfigFile("manifest", file="manifest.yaml")
pulumi.export("address", service.status.load_balancer.ingress[0].hostname)
"""
MANIFEST = "---\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}\ndata: {a: b}\n---\n"


@pytest.mark.needs(packages=["pulumi_kubernetes"])
def test_kubernetes_names_statuses_and_manifests_need_no_mocks(tmp_path):
    (tmp_path / "__main__.py").write_text(KUBERNETES)
    (tmp_path / "manifest.yaml").write_text(MANIFEST)
    stack = testing.run(tmp_path)
    service = stack.one(name="web")
    assert service.inputs["metadata"] == {"namespace": "team"}
    assert service.inputs["spec"]["cluster_ip"] == service.inputs["spec"]["clusterIP"] == "None"
    assert stack.outputs == {"address": "web-hostname"}
    assert stack.one("kubernetes:core/v1:ConfigMap", parent="manifest").inputs["data"] == {"a": "b"}
