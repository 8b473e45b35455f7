"""The monitor calls whose answers only the real CLI can vouch for, all in one deployment."""

import pytest

from pulumi_like._protocol.values import Secret

PROGRAM = """
    import pulumi_like as pulumi
    from pulumi_like import ResourceOptions, runtime

    THING = "echo:index:Thing"
    pulumi.require_pulumi_version(">=3.100.0")
    provider = pulumi.ProviderResource("echo", "explicit", {"region": "north"})
    thing = pulumi.CustomResource(
        THING, "thing", {"value": pulumi.StringAsset("text"), "arn": None, "token": None},
        ResourceOptions(provider=provider),
    )
    found = pulumi.CustomResource(THING, "found", {"value": None}, ResourceOptions(id="there"))
    pulumi.CustomResource(THING, "imported", {"value": "mine"}, ResourceOptions(import_="loose"))
    group = pulumi.ComponentResource(
        "echo:index:Group", "group", {"value": thing.arn, "childArn": None}, remote=True
    )
    other = pulumi.StackReference("organization/other/dev")
    try:
        list(runtime.stream_invoke("echo:index:echo", {}))
    except pulumi.RunError as error:
        pulumi.export("stream", str(error))

    async def main():
        options = pulumi.InvokeOptions(provider=provider)
        arguments = {"__self__": group, "prefix": "a "}
        return {
            "token": thing.token,
            "found": found.value,
            "childArn": group.childArn,
            "method": runtime.call("echo:index:Group/describe", arguments, group)["text"],
            "blocking": runtime.invoke("echo:index:getConfig", {}, options).value["region"],
            "async": await runtime.invoke_async("echo:index:echo", {"n": 1}),
            "output": runtime.invoke_output("echo:index:echo", {"arn": thing.arn})["arn"],
            "derived": runtime.invoke_output("echo:index:getConfig", {"t": thing.token}, options),
            "exists": [runtime.exists_resource(None, THING, i, {}, None) for i in ("there", "no")],
            "other": [other.get_output("port"), other.get_output("key")],
            "stash": pulumi.Stash("stash", input=[1, "two"]).output,
        }

    pulumi.run(main)
"""


@pytest.fixture(scope="module")
def state(new_project):
    project = new_project()
    other = project.sibling("other")
    other.program("""
        import pulumi_like as pulumi
        pulumi.export("port", 5432)
        pulumi.export("key", pulumi.Output.secret("hunter2"))
    """)
    other.up()
    project.cloud.put("there", {"value": "existing"})
    project.cloud.put("loose", {"value": "mine"})
    project.program(PROGRAM)
    project.preview()
    project.up()
    return project.export()


def test_every_kind_of_call_is_answered(state):
    outputs = dict(state.outputs)
    assert "dropped StreamInvoke" in outputs.pop("stream")
    assert outputs == {
        "token": Secret("token-thing"),
        "found": "existing",
        "childArn": "arn:echo:group-child",
        "method": "a group",
        "blocking": "north",
        "async": {"n": 1},
        "output": "arn:echo:thing",
        "derived": Secret({"region": "north"}),
        "exists": [True, False],
        "other": [5432, Secret("hunter2")],
        "stash": [1, "two"],
    }


def test_reads_imports_assets_and_providers_reach_the_state(state):
    assert state["found"]["external"]
    assert state["imported"]["id"] == "loose"
    assert state["thing"]["inputs"]["value"]["text"] == "text"
    assert "::explicit::" in state["thing"]["provider"]
    assert state["thing"]["sourcePosition"] == "project:///__main__.py#7"
    assert state["group"]["dependencies"] == [state["thing"]["urn"]]


def test_a_wrong_condition_deletes_nothing(project):
    program = """
        import pulumi

        stage = pulumi.CustomResource("echo:index:Thing", "stage", {"value": "prod"}).value
        if %s:
            pulumi.CustomResource("echo:index:Thing", "database", {})
    """
    project.program(program % "stage")
    project.up()
    project.program(program % 'stage == "prod"')
    [error] = project.up(check=False).errors
    assert error.startswith("__main__.py:4: ") and "database" in project.state().names
