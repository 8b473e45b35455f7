"""Checks on the real CLI, judged by what its provider was asked to do."""

import pytest

from tests.transforms.helpers import PRELUDE

RULES = """
import pulumi_like as pulumi

def apply():
    @pulumi.check("echo:index:Thing", id="T-1")
    def small(r):
        "Things are small."
        if r.get("value", 0) > 9:
            r.reject(f"has the value {r.props.value}")

    @pulumi.check("echo:index:Group", id="G-1")
    def has_a_value(r):
        if r.props.value is None:
            r.reject("has no value")

    @pulumi.check_stack(id="S-1")
    def keeps_its_logs(stack):
        if not stack.all(name="logs"):
            stack.reject("has no logs")
        for child in stack.all(name="*-child"):
            child.warn(f"is {child.outputs.arn} in {child.parent.name}")
"""
GROW = 'lambda args: args.props.update(value=77777) if args.name == "{}" else None'


@pytest.fixture
def ruled(project):
    project.write("house/rules.py", RULES)
    project.runtime("pylike", rules="house/rules.py:apply")
    return project


def done(project, *kinds):
    return sorted(each["name"] for each in project.cloud.operations(*kinds))


@pytest.mark.parametrize(
    ("program", "name"),
    [
        ('thing("a", value=Output.secret(77777))', "a"),
        (f'pulumi.register_stack_transform({GROW.format("a")}); thing("a")', "a"),
        ('component("g", remote=True, props={"value": 77777})', "g-child"),
        (
            'component("first", True, {"value": 1})\n'
            f"pulumi.register_stack_transform({GROW.format('g-child')})\n"
            'component("g", True, {"value": 1})',
            "g-child",
        ),
        (
            f'component("g", True, {{"value": 1}}, transforms=[{GROW.format("g-child")}])',
            "g-child",
        ),
    ],
)
def test_a_rejected_resource_is_never_created(ruled, program, name):
    ruled.program(f'{PRELUDE}\nthing("logs")\n{program}')
    for result in (ruled.preview(check=False), ruled.up(check=False)):
        (error,) = (each for each in result.errors if "T-1" in each)
        assert f"T-1 failed for echo:index:Thing {name!r}" in error
        assert not result.ok
        assert "Traceback" not in result.output
        assert ("77777" in error) == ("secret" not in program)
    assert name not in done(ruled, "create")


def test_a_failed_check_changes_nothing_and_a_failed_stack_check_deletes_nothing(ruled):
    ruled.program(f'{PRELUDE}\nthing("logs"); thing("a", value=1); thing("b")')
    ruled.up()
    ruled.cloud.forget_operations()
    ruled.program(f'{PRELUDE}\nthing("logs"); thing("a", value=10)')
    assert not ruled.up("--continue-on-error", check=False).ok
    ruled.program(f'{PRELUDE}\nthing("a", value=1)')
    result = ruled.up("--continue-on-error", check=False)
    assert "S-1 failed for the stack: has no logs" in result.errors[0]
    assert done(ruled, "update", "delete") == []
    assert sorted(ruled.state().names) == ["a", "b", "logs"]


def test_the_environment_names_rules_and_the_update_decides_what_a_preview_cannot(project):
    project.write("house/rules.py", RULES)
    project.program(
        f"""{PRELUDE}
size = thing("logs").arn.apply(lambda _: 1)
component("g", remote=True, props={{"value": size}})
thing("after", value=size)"""
    )
    env = {"PULUMI_LIKE_RULES": "house.rules:apply"}
    warnings = "\n".join(project.preview(env=env).warnings)
    for name in ("after", "g-child"):
        assert f"T-1 is undecided for echo:index:Thing {name!r}" in warnings
    (warning,) = (each for each in project.up(env=env).warnings if "S-1" in each or "T-1" in each)
    assert "'g-child' in 'g': is arn:echo:g-child in g" in warning


def test_rules_that_cannot_be_loaded_deploy_nothing(project):
    project.program(f'{PRELUDE}\nthing("a")')
    project.runtime("pylike", rules=["absent.rules:apply"])
    assert "there is no module 'absent.rules'" in project.up(check=False).output
    assert done(project, "create") == []
