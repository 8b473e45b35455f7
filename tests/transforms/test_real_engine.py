"""Transforms on the real CLI, judged by the state that it leaves."""

import pytest

from pulumi_like._protocol.values import Secret
from tests.provider.plugins import add_plugin
from tests.transforms.helpers import PRELUDE

UNRESTRICTED = """
logs = thing("logs", delayMs=300)
base = thing("base", delayMs=600)

def only(name):
    def register(function):
        pulumi.register_stack_transform(lambda args: function(args) if args.name == name else None)
    return register

@only("injected")
def inject(args):
    args.props["value"] = Output.concat(logs.arn, "/", str(args.props["port"]))

@only("waits")
def wait(args):
    args.opts.depends_on.append(base)

@only("awaits")
async def look_up(args):
    await asyncio.sleep(0)
    answer = await pulumi.runtime.invoke_async("echo:index:echo", {"value": "asked"})
    return pulumi.ResourceTransformResult({"value": answer["value"]}, args.opts)

@only("creates")
def create(args):
    args.props["value"] = thing("companion").arn

@only("remote")
def wait_remotely(args):
    args.opts.depends_on.append(base)

@only("remote-child")
def inject_remotely(args):
    args.props["value"] = logs.arn

def merge_tags(args):
    if "tags" in args.props:
        args.props["tags"] = {"team": "a", **args.props["tags"]}

def region(args):
    args.args["value"] += "+transformed"
    args.opts.provider = eu

eu = pulumi.ProviderResource("echo", "eu", {"region": "eu"})
pulumi.register_stack_transform(merge_tags)
pulumi.register_invoke_transform(region)

thing("injected", port=5432)
thing("waits")
thing("awaits")
thing("creates")
thing("secret", tags=Output.secret({"own": "hunter2"}))
thing("computed", tags=logs.arn.apply(lambda arn: {"own": arn}))
component("remote", remote=True, props={"tags": {}})

def below(args):
    args.props["value"] = [*args.props.get("value", []), "parent"]
    args.opts.depends_on.append(base)

parent = component("parent", transforms=[below])
pulumi.transform(within=parent)(lambda r: r.set("value", [*r.get("value", []), "scoped"]))
thing("child", ResourceOptions(parent=parent, transforms=[lambda a: a.props.update(value=["own"])]))
thing("inherits", ResourceOptions(parent=component("heir", transforms=[below])))
"""


def names(urns):
    return [urn.rpartition("::")[2] for urn in urns]


@pytest.fixture(scope="module")
def deployed(new_project):
    project = new_project()
    project.program(PRELUDE + UNRESTRICTED)
    project.runtime("pylike", explain=True)
    preview = project.preview()
    result = project.up("--parallel=4")
    return project, preview, result, project.export()


def test_an_injected_output_is_waited_for_and_recorded(deployed):
    injected = deployed[3]["injected"]
    assert injected["inputs"]["value"] == "arn:echo:logs/5432"
    assert names(injected["dependencies"]) == ["logs"]
    assert names(injected["propertyDependencies"]["value"]) == ["logs"]


@pytest.mark.parametrize("name", ["waits", "inherits", "child", "remote"])
def test_a_dependency_from_a_stack_or_parent_transform_is_in_the_state(deployed, name):
    assert names(deployed[3][name]["dependencies"]) == ["base"]


def test_the_added_dependency_is_created_first(deployed):
    state = deployed[3]
    for name in ("waits", "inherits", "remote-child"):
        assert state[name]["created"] > state["base"]["created"]


def test_a_transform_may_await_invoke_and_declare(deployed):
    state = deployed[3]
    assert state["awaits"]["inputs"]["value"].startswith("asked")
    assert state["creates"]["inputs"]["value"] == "arn:echo:companion"
    assert names(state["creates"]["dependencies"]) == ["companion"]


def test_an_invoke_transform_changes_arguments_and_provider(deployed):
    (invoke,) = deployed[0].cloud.operations("invoke")[-1:]
    assert invoke["inputs"] == {"value": "asked+transformed"}
    assert invoke["config"]["region"] == "eu"


def test_merged_tags_stay_secret_or_unknown(deployed):
    _, preview, result, state = deployed
    assert state["secret"]["inputs"]["tags"] == Secret({"own": "hunter2", "team": "a"})
    assert state["computed"]["inputs"]["tags"] == {"own": "arn:echo:logs", "team": "a"}
    (planned,) = (step for step in preview.steps if step.name == "computed")
    assert not isinstance(planned.inputs["tags"], dict)
    assert "hunter2" not in preview.output + result.output


def test_another_processs_resource_is_transformed_and_gets_the_property_dependency(deployed):
    child = deployed[3]["remote-child"]
    assert child["inputs"] == {"tags": {"team": "a"}, "value": "arn:echo:logs"}
    assert names(child["propertyDependencies"]["value"]) == ["logs"]


def test_own_then_scoped_then_parent_transforms_run(deployed):
    assert deployed[3]["child"]["inputs"]["value"] == ["own", "scoped", "parent"]


def test_explain_logs_each_change_once_against_its_resource(deployed):
    logged = [d.message for d in deployed[2].diagnostics if d.urn.endswith("::computed")]
    assert len(logged) == 1
    assert logged[0].startswith("merge_tags (__main__.py:")
    assert logged[0].endswith('tags.team: unset -> "a"')


def test_the_refused_first_registration_leaves_no_trace(deployed):
    project, _, result, _ = deployed
    assert result.errors == []
    assert all("declared before it" in warning for warning in result.warnings)
    assert project.preview("--expect-no-changes").changed == []


EVERY_OPTION = """
base = thing("base")
provider = pulumi.ProviderResource("echo", "explicit", {})
value = {
    "null": None, "empty": pulumi.StringAsset(""), "reference": base, "arn": base.arn,
    "secret": Output.secret([1]), "archive": pulumi.AssetArchive({"a": pulumi.StringAsset("a")}),
}
options = ResourceOptions(
    protect=False, retain_on_delete=False, delete_before_replace=False, hide_diffs=["value"],
    replace_with=[base], replacement_trigger={"n": 1}, deleted_with=base, provider=provider,
    ignore_changes=["key"], replace_on_changes=["tags"], additional_secret_outputs=["arn"],
    custom_timeouts=pulumi.CustomTimeouts(create="5m"),
    hooks=pulumi.ResourceHookBinding(after_delete=[pulumi.ResourceHook("gone", print)]),
)

def identity(args):
    return pulumi.ResourceTransformResult(dict(args.props), ResourceOptions.merge(args.opts, None))

thing("untransformed", options, value=value)
pulumi.register_stack_transform(identity)
rule = pulumi.transform(register=False)(lambda r: (r.props, r.opts) and None)
thing("stack", options, value=value)
thing("own", options.merge(ResourceOptions(transforms=[identity, rule])), value=value)
"""


def test_a_transform_that_changes_nothing_leaves_the_same_state(project):
    project.program(PRELUDE + EVERY_OPTION)
    project.up()
    state = project.export()
    identities = {"urn", "id", "outputs", "created", "modified", "sourcePosition"}
    plain, *transformed = (
        {key: value for key, value in state[name].items() if key not in identities}
        for name in ("untransformed", "stack", "own")
    )
    assert {"hideDiff", "replaceWith", "replacementTrigger", "resourceHooks"} <= plain.keys()
    assert transformed == [plain, plain]


@pytest.mark.parametrize(
    ("transform", "complaint"),
    [
        ("args.props['value'] = logs.arn", "cycle"),
        ("thing(args.name + '+').arn.apply(print)", "the limit is 10"),
        ("raise SystemExit", "in the transform faulty, on echo:index:Thing 'logs'"),
        ("args.opts.parent = kept", "it changed the option parent"),
        ("pulumi.runtime.invoke('echo:index:echo', {})", "an invoke transform cannot invoke"),
    ],
)
def test_a_faulty_transform_fails_the_run_with_one_error(project, transform, complaint):
    project.program(f"""{PRELUDE}
kept = thing("kept")

def faulty(args):
    {transform}

def nested(args):
    pulumi.runtime.invoke("echo:index:echo", {{}})

pulumi.register_stack_transform(faulty)
pulumi.register_invoke_transform(nested)
logs = thing("logs")
""")
    result = project.up(check=False, timeout=60)
    ours = [error for error in result.errors if "__main__.py" in error]
    assert not result.ok
    assert len(ours) == 1
    assert complaint in ours[0]


def test_a_preview_lists_every_rejection_and_an_update_creates_none(project):
    project.program(f"""{PRELUDE}
transforms.reject("too big", "echo:*", when=lambda r: r.props.value > 1)
first = thing("first", value=2)
thing("second", value=3, key=first.arn)
thing("small", value=1)
""")
    preview = project.preview(check=False)
    rejected = [each.urn for each in preview.diagnostics if "rejected: too big" in each.message]
    assert (preview.ok, names(rejected)) == (False, ["first", "second"])
    assert not project.up(check=False).ok
    assert not {"first", "second"} & set(project.state().names)


def test_a_rejection_while_other_transforms_are_under_way_shows_no_traceback(project):
    project.runtime("pylike", explain=True)
    project.program(f"""{PRELUDE}
pulumi.transform(lambda r: r.set("added", 1))
transforms.reject("no", when=lambda r: r.name == "t0")
for i in range(200):
    thing(f"t{{i}}", value=list(range(200)))
""")
    result = project.up(check=False)
    assert "'t0': rejected: no" in result.output
    assert "Traceback" not in result.output


@pytest.mark.parametrize("parallel", [["--parallel=1"], []], ids=["serial", "default"])
def test_five_thousand_transforms_that_invoke_finish(project, parallel):
    """More resources than the registrations that a run keeps open at once."""
    count = 5000
    project.program(f"""{PRELUDE}
@pulumi.transform(pulumi.Stash)
def ask(r):
    r.props.input = pulumi.runtime.invoke("echo:index:echo", {{"value": r.name}}).value["value"]

for index in range({count}):
    pulumi.Stash(f"s{{index}}", input=0)
""")
    project.up(*parallel, env={"PULUMI_SKIP_CHECKPOINTS": "true"}, timeout=280)
    stashes = [each for each in project.state().resources if each["type"] == "pulumi:index:Stash"]
    assert len(stashes) == count
    assert all(each["urn"].endswith("::" + each["inputs"]["input"]) for each in stashes)


FOREIGN = """
import sys

@pulumi.transform("echo:index:Thing")
def slow_down(r):
    assert "pulumi_echo" not in sys.modules
    setattr(r.props, pulumi.Config().require("input"), 1)

transforms.default_tags({"team": "a"})
component("remote", remote=True)
"""


@pytest.mark.needs(tools=["pulumi-language-python"], packages=["pulumi"])
def test_python_names_hold_for_another_processs_resource_whose_sdk_is_only_installed(project):
    project.program(PRELUDE + FOREIGN)
    project.config({"input": "delay_ms"})
    assert "no installed SDK says what 'delay_ms' is called" in project.up(check=False).output

    project.pulumi(
        "package",
        "gen-sdk",
        "echo",
        "--language=python",
        env={"PULUMI_IGNORE_AMBIENT_PLUGINS": "false"},
    )
    project.write("sdk/python/pulumi_echo-1.0.0.dist-info/METADATA", "Version: 1.0.0\n")
    project.env["PYTHONPATH"] = str(project.path / "sdk/python")
    project.up()
    assert project.state()["remote-child"]["inputs"] == {"delayMs": 1, "tags": {"team": "a"}}

    project.config({"input": "delay_sm"})
    assert (
        "Thing has no property 'delay_sm'; did you mean 'delay_ms'?"
        in project.up(check=False).output
    )


LIBRARY = """
from typing import TypedDict
from pulumi.provider.experimental import component_provider_host

class Args(TypedDict):
    text: pulumi.Input[str]

class Service(pulumi.ComponentResource):
    def __init__(self, name: str, args: Args, opts: ResourceOptions = None):
        super().__init__("lib:index:Service", name, {}, opts)
        pulumi.transform(within=self)(lambda r: r.set("value", "scoped in the library"))
        thing("of-ours", ResourceOptions(parent=self))
        self.register_outputs({})

component_provider_host([Service], "lib")
"""

CALLER = """
pulumi.transform("*:Thing")(lambda r: r.opts.depends_on.extend([base] * (r.name != "base")))
base = thing("base", delayMs=1000)
pulumi.ComponentResource("lib:index:Service", "service", {"text": ""}, remote=True)
component("go", remote=True)
"""


def test_an_added_dependency_is_recorded_in_our_libraries_and_waited_for_in_others(project):
    add_plugin(project, "lib", PRELUDE + LIBRARY, "pylike")
    project.program(PRELUDE + CALLER)
    project.up()
    state = project.state()
    assert names(state["of-ours"]["dependencies"]) == ["base"]
    assert state["of-ours"]["inputs"] == {"value": "scoped in the library"}
    assert state["go-child"]["created"] > state["base"]["created"]
