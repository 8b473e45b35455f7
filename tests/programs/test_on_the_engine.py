"""Scopes and companions on the real CLI."""

PROGRAM = """
    import pulumi
    from pulumi_like import Component, after, scope

    @after("echo:index:Thing")
    def guard(thing):
        name = f"{thing.pulumi_resource_name}-guard"
        pulumi.CustomResource("echo:index:Guard", name, {"target": thing.id})
        pulumi.export(name, pulumi.runtime.invoke("echo:index:echo", {"value": 1}).value["value"])

    class Service(Component):
        def __init__(self):
            super().__init__("my:index:Service", "service")
            size = {"size": pulumi.Config().get_int("size", 1)}
            self.id_ = pulumi.CustomResource("echo:index:Thing", "local", size).id
            pulumi.ComponentResource("echo:index:Group", "remote", size, remote=True)

    europe = pulumi.ProviderResource("echo", "europe")
    with scope(providers=[europe], ignore_changes=["tags"], delete_before_replace=True):
        Service()
"""


def test_companions_have_their_resources_provider_and_outlive_its_failure(project):
    project.program(PROGRAM)
    assert project.preview().warnings == []
    assert project.up().warnings == []
    state = project.state()
    for name in ("local", "remote-child"):
        guard = state[f"{name}-guard"]
        assert guard["inputs"] == {"target": state[name]["id"]}
        assert guard["parent"] == state[name]["urn"]
        assert "::europe::" in guard["provider"] and guard["provider"] == state[name]["provider"]
    assert state["service"]["outputs"] == {"id_": state["local"]["id"]}

    for failure in ("update:local", "update:remote-child", "construct:remote"):
        project.config({"size": len(failure)})
        failed = project.up("--continue-on-error", check=False, env={"ECHO_FAIL": failure})
        assert failed.returncode and "delete" not in failed.changes
    assert "delete" not in project.up("--target", state["local"]["urn"]).changes
    assert {"local-guard-id", "remote-child-guard-id"} <= set(project.cloud.objects())
