"""Transforms of a program and of two libraries, on the real CLI, with either SDK in each place."""

import pytest

from tests.provider.plugins import add_plugin

# Everything here is written for the official SDK, and runs unchanged on both.
STAMP = """
import os
import pulumi

def stamp(label):
    def transform(args):
        if args.type_ != "echo:index:Thing":
            return None
        sdk = "ours" if pulumi.Output.__module__.startswith("pulumi_like") else "official"
        trail = [*args.props["trail"], {"by": label, "sdk": sdk, "pid": str(os.getpid())}]
        return pulumi.ResourceTransformResult({**args.props, "trail": trail}, args.opts)
    return transform
"""

LIBRARY = """
from typing import TypedDict
from pulumi.provider.experimental import component_provider_host

class Args(TypedDict):
    some_text: pulumi.Input[str]
"""

INNER = """
class Inner(pulumi.ComponentResource):
    thing_arn: pulumi.Output[str]

    def __init__(self, name: str, args: Args, opts: pulumi.ResourceOptions = None):
        super().__init__("b:index:Inner", name, {}, opts)
        group = pulumi.ComponentResource("b:index:Group", name, {}, pulumi.ResourceOptions(
            parent=self, transforms=[stamp("b's group")]))
        thing = pulumi.CustomResource(
            "echo:index:Thing", name, {"value": args["some_text"], "trail": [], "arn": None},
            pulumi.ResourceOptions(parent=group, transforms=[stamp("b's thing")]))
        self.thing_arn = thing.arn
        self.register_outputs({})

component_provider_host([Inner], "b")
"""

OUTER = """
class Outer(pulumi.ComponentResource):
    inner_arn: pulumi.Output[str]

    def __init__(self, name: str, args: Args, opts: pulumi.ResourceOptions = None):
        super().__init__("a:index:Outer", name, {}, opts)
        inner = pulumi.ComponentResource(
            "b:index:Inner", name, {"someText": args["some_text"], "thingArn": None},
            pulumi.ResourceOptions(parent=self, transforms=[stamp("a")]), remote=True)
        self.inner_arn = inner.thingArn
        self.register_outputs({})

component_provider_host([Outer], "a")
"""

PROGRAM = """
pulumi.runtime.register_resource_transform(stamp("the stack"))
for name in "xyz":
    source = pulumi.CustomResource("echo:index:Other", name + "-source", {"token": None})
    outer = pulumi.ComponentResource(
        "a:index:Outer", name, {"someText": source.token, "innerArn": None},
        pulumi.ResourceOptions(transforms=[stamp("the program")]), remote=True)
    pulumi.export(name, outer.innerArn)
"""

RUNTIMES = {"ours": "pylike", "official": "python"}
official = pytest.mark.needs(tools=["pulumi-language-python"], packages=["pulumi"])


@pytest.mark.parametrize(
    ("program", "a", "b"),
    [
        ("ours", "ours", "ours"),
        pytest.param("ours", "official", "ours", marks=official),
        pytest.param("ours", "ours", "official", marks=official),
        pytest.param("official", "ours", "ours", marks=official),
    ],
)
def test_three_processes_transform_one_resource_in_the_engines_order(project, program, a, b):
    project.runtime(RUNTIMES[program])
    project.program(STAMP + PROGRAM)
    add_plugin(project, "a", STAMP + LIBRARY + OUTER, RUNTIMES[a])
    add_plugin(project, "b", STAMP + LIBRARY + INNER, RUNTIMES[b])

    project.up()

    state = project.state()
    things = [each for each in state.resources if each["type"] == "echo:index:Thing"]
    assert len(things) == 3
    for thing in things:
        name, trail = thing["urn"][-1], thing["inputs"]["trail"]
        assert [(step["by"], step["sdk"]) for step in trail] == [
            ("b's thing", b),
            ("b's group", b),
            ("a", a),
            ("the program", program),
            ("the stack", program),
        ]
        assert len({step["pid"] for step in trail}) == 3
        assert "ciphertext" in thing["inputs"]["value"]
        source = state[f"{name}-source"]["urn"]
        assert thing["dependencies"] == [source]
        if {program, a, b} == {"ours"}:  # the official SDK's transforms drop these
            assert thing["propertyDependencies"]["value"] == [source]
        assert state.outputs[name] == f"arn:echo:{name}"
    assert project.leftovers() == []
