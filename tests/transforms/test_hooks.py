"""Hooks, error hooks and state migrations on the real CLI."""

import json

import pytest

from tests.transforms.helpers import PRELUDE

HOOKS = """
import json

def note(*entry):
    with open("hooks.jsonl", "a") as file:
        print(json.dumps(entry), file=file)

def noting(event, **options):
    async def hook(args):
        outputs = args.new_outputs or args.old_outputs or {}
        token = outputs.get("token")
        inputs = [(each or {}).get("value") for each in (args.old_inputs, args.new_inputs)]
        note(event, args.name, *inputs, token is not None and await token.is_secret())
    return pulumi.ResourceHook(event, hook, pulumi.ResourceHookOptions(**options))

operations = ("create", "update", "delete")
events = [f"{when}_{what}" for what in operations for when in ("before", "after")]
binding = pulumi.ResourceHookBinding(
    **{event: [noting(event, on_dry_run=event == "before_create")] for event in events}
)
"""


def noted(project):
    file = project.path / "hooks.jsonl"
    lines = file.read_text().splitlines()
    file.unlink()
    return [json.loads(line) for line in lines]


def test_hooks_that_a_transform_binds_run_around_each_operation(project):
    def deploy(declarations, operation=project.up):
        bind = 'pulumi.transform("echo:*")(lambda r: setattr(r.opts, "hooks", binding))\n'
        project.program(PRELUDE + HOOKS + bind + declarations)
        operation()
        return noted(project)

    before_create = ["before_create", "t", None, 1, False]
    assert deploy('thing("t", value=1)', project.preview) == [before_create]
    assert deploy('thing("t", value=1)') == [before_create, ["after_create", "t", None, 1, True]]
    assert project.state()["t"]["resourceHooks"]["AfterDelete"] == ["after_delete"]
    assert deploy('thing("t", value=2)') == [
        ["before_update", "t", 1, 2, True],
        ["after_update", "t", 1, 2, True],
    ]
    assert deploy("") == [
        ["before_delete", "t", 2, None, True],
        ["after_delete", "t", 2, None, True],
    ]
    assert project.state().names == []


def test_a_failing_hook_stops_its_operation_unless_errors_are_ignored(project):
    project.program(f"""{PRELUDE}
def refuse(args):
    answer = pulumi.runtime.invoke("echo:index:echo", {{"value": args.name}}).value
    raise ValueError(f"not {{answer['value']}}, hunter2")

def guarded(name, after=None, **options):
    hook = pulumi.ResourceHook(name, refuse, pulumi.ResourceHookOptions(**options))
    hooks = pulumi.ResourceHookBinding(before_create=[hook])
    return thing(name, ResourceOptions(hooks=hooks, depends_on=after))

Output.secret("hunter2")
guarded("stopped", after=guarded("tolerated", ignore_errors=True))
""")
    result = project.up(check=False)
    assert (result.ok, project.state().names) == (False, ["tolerated"])
    assert "ValueError: not tolerated, [secret]" in "".join(result.warnings)
    assert "ValueError: not stopped, [secret]" in "".join(result.errors)


def test_an_error_hook_decides_whether_to_try_again(project):
    project.program(f"""{PRELUDE}{HOOKS}
@pulumi.error_hook("retry")
def retry(args):
    note(args.name, args.failed_operation, len(args.errors))
    return args.name == "flaky"

hooks = pulumi.ResourceHookBinding(on_error=[retry])
flaky = thing("flaky", ResourceOptions(hooks=hooks), failOn="create", failTimes=2)
thing("hopeless", ResourceOptions(hooks=hooks, depends_on=flaky), failOn="create")
""")
    assert not project.up(check=False).ok
    assert noted(project) == [
        ["flaky", "create", 1],
        ["flaky", "create", 2],
        ["hopeless", "create", 1],
    ]
    assert project.state().names == ["flaky"]


MIGRATION = """
async def rename(args):
    group, child = args.old_state
    moved = {**child, "urn": child["urn"].replace("::old", "::new")}
    return pulumi.StateMigrationResult([group, moved], {child["urn"]: moved["urn"]})
"""


@pytest.fixture
def with_old_child(project):
    project.program(PRELUDE + 'thing("old", ResourceOptions(parent=component("g")), value=1)')
    project.up()
    project.cloud.forget_operations()
    return project


def test_a_state_migration_moves_a_resource_without_touching_it(with_old_child):
    project = with_old_child
    child = 'thing("new", ResourceOptions(parent=component("g", state_migrations=[{}])), value=1)'

    project.program(PRELUDE + child.format("lambda args: args.old_state"))
    failed = project.up(check=False)
    assert "the state migration <lambda> of my:index:Group 'g': it returned list" in failed.output
    assert project.state().names == ["g", "old"]

    project.program(PRELUDE + MIGRATION + child.format("rename"))
    project.up()
    assert (project.state().names, project.state()["new"]["id"]) == (["g", "new"], "old-id")
    assert project.cloud.operations("create") == project.cloud.operations("delete") == []
