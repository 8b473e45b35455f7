"""The same programs come out the same under `testing.run` and on the real CLI.

CI runs a few random programs. For all of them:

    CONTRACT_PROGRAMS=200 pytest tests/monitor/contract
"""

import os
from pathlib import Path

import pytest

from pulumi_like import testing
from tests.monitor.contract import states
from tests.monitor.contract.echo import computed

HERE = Path(__file__).parent
PROGRAMS = int(os.environ.get("CONTRACT_PROGRAMS", "20"))
PER_RUN = 20


def run_on_the_mock(project, **arguments):
    def outputs(resource):
        return {"value": "found"} if resource.id else computed(resource.name, resource.preview)

    return testing.run(
        project.path,
        outputs={"echo:index:Thing": outputs},
        invokes={"echo:index:echo": lambda call: call.args},
        **arguments,
    )


def previewed_by_the_provider(project):
    project.preview()
    creates = project.cloud.operations("create", previews=True)
    return {create["urn"]: states.comparable(create["inputs"]) for create in creates}


def assert_the_same_on_both(project, **arguments):
    project.env["PULUMI_SKIP_CHECKPOINTS"] = "true"
    project.cloud.put("existing", {"value": "found"})

    previewed = run_on_the_mock(project, preview=True, **arguments)
    things = [thing for thing in previewed.all("echo:index:Thing") if thing.kind == "custom"]
    inputs = {thing.urn: states.comparable(thing.inputs._plain) for thing in things}
    states.assert_same(inputs, previewed_by_the_provider(project))

    stack = run_on_the_mock(project, **arguments)
    project.up()
    states.assert_same(states.of_monitor(stack._deployment), states.of_engine(project.export()))
    return stack


def test_written_cases(project):
    project.program((HERE / "written.py").read_text())
    project.config({"port": 5432, "echo:region": "west"}, secrets={"password": "hunter2"})
    stack = assert_the_same_on_both(project, secrets={"password": "hunter2"})
    order = ["own", "inner", "outer 1", "outer 2", "stack 1", "stack 2"]
    assert stack.one(name="leaf").inputs["trace"] == order


@pytest.mark.parametrize("first", range(0, PROGRAMS, PER_RUN))
def test_random_programs(project, first):
    seeds = range(first, min(first + PER_RUN, PROGRAMS))
    project.write("programs.py", (HERE / "programs.py").read_text())
    project.program(f"import programs\nprograms.run({seeds})")
    assert len(assert_the_same_on_both(project).resources) >= 4 * len(seeds)


GROUP = """
import pulumi_like as pulumi

def mark(label):
    def transform(args):
        if args.custom and not args.type_.startswith("pulumi:"):
            args.props["trace"] = [*args.props.get("trace", []), label]
            args.opts.ignore_changes = [label]
        elif args.name == "net":
            seen.append(label)
    return transform

seen = []
pulumi.runtime.register_resource_transform(mark("stack"))
east = pulumi.ProviderResource("echo", "east", {"region": "east"})
options = pulumi.ResourceOptions(transforms=[mark("outer")], protect=True, providers=[east])
outer = pulumi.ComponentResource("test:index:Box", "outer", None, options)
options = pulumi.ResourceOptions(outer, transforms=[mark("own")], retain_on_delete=True)
inputs = {"value": pulumi.Output.secret("hunter2"), "childArn": None}
net = pulumi.ComponentResource("echo:index:Group", "net", inputs, options, remote=True)
pulumi.export("seen", net.urn.apply(lambda _: seen))
"""


def test_given_children_are_transformed_as_real_ones_are(project):
    project.program(GROUP)
    project.up()
    real = states.of_engine(project.export())
    value = {"value": testing.Secret("hunter2")}
    child = {"type": "echo:index:Thing", "name": "net-child", "inputs": value}
    outputs = {
        "net-child": computed("net-child", preview=False),
        "net": {"childArn": "arn:echo:net-child"},
    }
    stack = testing.run(project.path, children={"net": [child]}, outputs=outputs)
    states.assert_same(states.of_monitor(stack._deployment), real)
    assert stack.one(name="net-child").inputs["trace"] == ["own", "outer", "stack"]
