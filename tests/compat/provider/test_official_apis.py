"""Libraries that were written for the official SDK's two ways to serve components."""

import json
import sys

import pytest

import pulumi_like as pulumi
from pulumi_like import testing
from tests.support.processes import run

ANNOTATED = '''
import enum
from typing import Any, Optional, TypedDict
import pulumi, pulumi_random
from pulumi.provider.experimental import component_provider_host

class Color(enum.Enum):
    """A colour."""
    RED = "red"
    """Like a rose."""

class Part(TypedDict):
    """A part."""
    part_name: pulumi.Input[str]
    """Its name."""
    count: Optional[int]

class Report(TypedDict):
    total_count: int

class Args(TypedDict):
    main_part: Part
    parts: Optional[pulumi.Input[list[pulumi.Input[Part]]]]
    weights: Optional[dict[str, pulumi.Input[float]]]
    color: Optional[pulumi.Input[Color]]
    logo: Optional[pulumi.Input[pulumi.Asset]]
    pet: Optional[pulumi.Input[pulumi_random.RandomPet]]
    extra: Optional[pulumi.Input[Any]]

class Machine(pulumi.ComponentResource):
    """A machine."""
    last_report: pulumi.Output[Report]
    """What it counted."""
    seen: Optional[pulumi.Output[str]]

    def __init__(self, name: str, args: Args, opts: Optional[pulumi.ResourceOptions] = None):
        super().__init__("lib:index:Machine", name, {}, opts)
        self.last_report = pulumi.Output.from_input({"total_count": args["main_part"]["count"]})
        self.seen = f"{sorted(args)} {args.get('color')}"
        self.register_outputs({})

component_provider_host([Machine], "lib", namespace="acme", version="1.2.3")
'''

HAND_WRITTEN = """
import json, sys
import pulumi
from pulumi import provider

class Library(provider.Provider):
    def construct(self, name, resource_type, inputs, options=None):
        box = pulumi.ComponentResource(resource_type, name, {}, options)
        child = pulumi.CustomResource(
            "k:index:Pod", name, {"text": inputs["someText"]}, pulumi.ResourceOptions(parent=box))
        return provider.ConstructResult(box.urn, {"podId": child.id})

    def call(self, token, args):
        if "times" not in args:
            return provider.CallResult({}, [provider.CheckFailure("times", "is missing")])
        text = args["__self__"].urn.apply(lambda urn: urn[-1] * args["times"])
        return provider.CallResult({"text": text})

    def invoke(self, token, args):
        return provider.InvokeResult({"token": token, **args})

provider.main(Library("1.0.0", json.dumps({"name": "lib"})), sys.argv[1:])
"""

# Each SDK's server is stopped where it would start to listen, and asked for its schema.
OFFICIAL_SCHEMA = """
import runpy
from pulumi.provider.experimental import host
host.main = lambda provider, args: print(provider.schema)
runpy.run_path(".", run_name="__main__")
"""
OUR_SCHEMA = """
import asyncio, runpy
from pulumi_like import compat
from pulumi_like.provider._plugin import server
compat.install()
server.run = lambda plugin, args: print(asyncio.run(plugin.handlers["GetSchema"](None)).schema)
runpy.run_path(".", run_name="__main__")
"""


def library(tmp_path, source):
    (tmp_path / "__main__.py").write_text(source)
    return tmp_path


def without_empties(value):
    if isinstance(value, dict):
        return {k: without_empties(v) for k, v in value.items() if v not in ([], {})}
    return value


@pytest.mark.needs(packages=["pulumi", "pulumi_random"])
def test_the_inferred_schema_is_the_official_one(tmp_path):
    library(tmp_path, ANNOTATED)
    official, ours = (
        without_empties(json.loads(run([sys.executable, "-c", code], cwd=tmp_path).stdout))
        for code in (OFFICIAL_SCHEMA, OUR_SCHEMA)
    )
    assert ours == official


@pytest.mark.needs(packages=["pulumi_random"])
def test_component_provider_host_passes_dictionaries_with_python_names(tmp_path):
    def program():
        inputs = {"mainPart": {"partName": "a", "count": 2}, "color": "red", "stray": 1}
        outputs = {"lastReport": None, "seen": None}
        machine = pulumi.ComponentResource("lib:index:Machine", "m", inputs | outputs, remote=True)
        pulumi.export("report", machine.lastReport)
        pulumi.export("seen", machine.seen)

    stack = testing.run(program, providers=[library(tmp_path, ANNOTATED)])
    assert stack.outputs == {
        "report": {"totalCount": 2},
        "seen": "['color', 'main_part'] Color.RED",
    }


def test_a_hand_written_provider_constructs_calls_and_invokes(tmp_path):
    def program(**args):
        inputs = {"someText": pulumi.Output.secret("s"), "podId": None}
        box = pulumi.ComponentResource("lib:index:Box", "x", inputs, remote=True)
        pulumi.export("id", box.podId)
        pulumi.export(
            "call", pulumi.runtime.call("lib:index:Box/f", {"__self__": box, **args}, box)
        )
        pulumi.export("invoke", pulumi.runtime.invoke_output("lib:index:g", {"a": 1}))

    folder = library(tmp_path, HAND_WRITTEN)
    stack = testing.run(lambda: program(times=3), providers=[folder])
    pod = stack.one("k:index:Pod")
    assert pod.inputs.is_secret("text")
    assert stack.outputs == {
        "id": pod.id,
        "call": {"text": "xxx"},
        "invoke": {"token": "lib:index:g", "a": 1},
    }
    with pytest.raises(testing.ProviderError, match="times: is missing"):
        testing.run(program, providers=[folder])
