"""Running a program, and what the result says about it."""

import asyncio
import copy
import gc
import json
import subprocess
import sys
import unittest

import pytest

import pulumi_like as pulumi
from pulumi_like import testing
from tests.testing.sdk import Database, database, get_identity, group


def add_team(args):
    if args.custom:
        args.props["tags"] = {"team": "payments", **args.props.get("tags", {})}


def program():
    pulumi.runtime.register_resource_transform(add_team)
    data = group("data", protect=True)
    db = database("db", {"multi_az": True, "tags": {"cost_center": "7"}}, parent=data)
    database("replica", {"password": db.arn}, ignore_changes=["tags"], delete_before_replace=False)
    pulumi.export("port", db.port)
    pulumi.log.info("declared")


@pytest.fixture(scope="module")
def stack():
    return testing.run(program, outputs={Database: {"port": 5432}})


def test_inputs_are_those_after_transforms(stack):
    assert stack.one(name="db").inputs["tags"] == {"team": "payments", "cost_center": "7"}


def test_each_change_names_its_transform_and_line(stack):
    (change,) = stack.one(name="db").changes
    assert (change.transform, change.path, change.after) == ("add_team", "tags.team", "payments")
    assert change.source.endswith(f"test_run.py:{add_team.__code__.co_firstlineno}")


def test_options_parents_dependencies_exports_and_logs_are_plain_values(stack):
    data, db, replica = stack.resources
    assert db.urn == "urn:pulumi:dev::project::my:index:Group$cloud:db/database:Database::db"
    assert (db.id, data.id) == ("db-id", None)
    assert (db.parent, data.parent, data.children) == (data, None, [db])
    assert db.opts.protect is True
    assert replica.opts.given() == {
        "depends_on": [db],
        "ignore_changes": ["tags"],
        "delete_before_replace": False,
    }
    assert replica.property_dependencies == {"password": [db], "tags": []}
    assert (db.provider.name, db.opts.provider) == ("default", None)
    assert data.source.endswith(f"sdk.py:{group.__code__.co_firstlineno + 1}")
    assert stack.outputs == {"port": 5432}
    assert stack.logs == [("info", "declared", "")]


def test_keys_answer_to_both_spellings_but_a_maps_keys_are_the_users(stack):
    db = stack.one(name="db")
    assert db.inputs["multi_az"] is db.inputs["multiAz"] is db.inputs.get("multi_az") is True
    assert db.outputs["cluster_ip"] == db.outputs["clusterIP"]
    assert db.outputs["endpoints"][0] == {"host_ip": "db-hostIP", "port": 0}
    tagged = testing.run(lambda: database("db", {"tags": {"costCenter": "7"}})).one()
    assert "cost_center" not in tagged.inputs["tags"]
    with pytest.raises(KeyError, match="Did you mean 'multiAz'"):
        db.inputs["multiAZ"]


def test_the_result_is_frozen_but_can_be_copied_and_dumped(stack):
    db = stack.one(name="db")
    for change in (
        lambda: db.inputs["tags"].update(team="other"),
        lambda: db.outputs["endpoints"].pop(),
        lambda: stack.resources.clear(),
    ):
        with pytest.raises(TypeError, match="cannot be changed"):
            change()
    for record, name in ((db, "inputs"), (db.opts, "protect"), (stack, "errors")):
        with pytest.raises(AttributeError):
            setattr(record, name, None)
    copy.deepcopy(db.inputs)["tags"].clear()
    assert json.loads(json.dumps(db.inputs)) == db.inputs


def test_secrets_compare_as_values_are_marked_and_never_print():
    def secretive():
        password = pulumi.Config().require_secret("password")
        inputs = {"password": password, "tags": {"key": password, "plain": "x"}}
        db = database("db", inputs, additional_secret_outputs=["arn"])
        pulumi.export("arn", db.arn)
        pulumi.export("all", pulumi.Output.secret({"inner": ["hunter2"]}))

    stack = testing.run(secretive, secrets={"password": "hunter2"})
    db = stack.one()
    assert db.inputs["password"] == "hunter2"
    assert db.inputs.secrets == {"password", "tags"}
    assert db.inputs.is_secret("tags", "key") and not db.inputs.is_secret("tags", "plain")
    assert db.outputs.secrets == {"password", "tags", "arn"}
    assert stack.outputs.is_secret("arn") and stack.outputs.is_secret("all", "inner", 0)
    assert "hunter2" not in f"{db.inputs} {db.outputs['tags']} {stack.outputs['all']['inner']}"
    with pytest.raises(KeyError):
        db.inputs.is_secret("pasword")


def test_a_preview_leaves_computed_values_unknown_and_skips_their_applies():
    applied = []

    def previewed():
        db = database("db", {"multi_az": True})
        db.arn.apply(applied.append)
        db.multi_az.apply(applied.append)
        database("replica", {"password": db.arn})

    db, replica = testing.run(previewed, preview=True).resources
    assert db.id == db.outputs["arn"] == replica.inputs["password"] == testing.UNKNOWN
    assert applied == [True]


def test_native_config_arrives_as_the_engine_would_pass_it():
    def configured():
        config = pulumi.Config()
        pulumi.export("seen", [config.require(key) for key in ("flag", "count", "list")])
        pulumi.export("nested", config.require_secret_object("nested"))
        database()

    config = {"flag": True, "count": 3, "list": ("a", 1), "cloud:region": "west"}
    stack = testing.run(configured, config=config | {"nested": {"k": testing.Secret("s3cret")}})
    assert stack.outputs == {"seen": ["true", "3", '["a",1]'], "nested": {"k": "s3cret"}}
    assert stack.default_providers[0].inputs == {"region": "west"}
    with pytest.raises(TypeError, match=r"config\['bad'\]"):
        testing.run(configured, config={"bad": object()})


def test_nothing_leaks_into_the_next_run():
    testing.run(program, config={"left": "over"})
    stack = testing.run(lambda: database("db", {"policy": pulumi.Config().get("left")}))
    assert (stack.one().inputs, stack.outputs, stack.logs) == ({}, {}, [])


def test_a_failed_program_raises_its_own_error_even_from_an_apply():
    def check(arn):
        assert arn == "another", "wrong arn"

    with pytest.raises(AssertionError, match="wrong arn"):
        testing.run(lambda: database().arn.apply(check))


def test_a_raised_error_does_not_show_a_secret():
    with pytest.raises(ValueError, match=r"for int.*\[secret\]") as caught:
        testing.run(
            lambda: pulumi.Config().require_secret("k").apply(int), secrets={"k": "hunter2"}
        )
    assert "hunter2" not in f"{caught.value} {getattr(caught.value, '__notes__', '')}"


def test_the_partial_result_has_the_errors_and_what_was_declared_before():
    def failing():
        database("before")
        raise ValueError("broken")

    stack = testing.run(failing, check=False)
    (error,) = stack.errors
    assert not stack.ok and isinstance(error.exception, ValueError) and "broken" in error.message
    assert [resource.name for resource in stack.resources] == ["before"]


def test_an_exit_fails_the_test_and_not_the_test_runner():
    with pytest.raises(pulumi.RunError, match="exited with status 3"):
        testing.run(lambda: sys.exit(3))


def test_two_resources_with_one_urn_are_an_error():
    with pytest.raises(pulumi.RunError, match="Duplicate resource URN"):
        testing.run(lambda: [database(parent=group(name)) for name in "ab"])


def test_strict_turns_a_warning_into_an_error():
    def late():
        database()
        pulumi.runtime.register_resource_transform(add_team)

    assert "does not apply" in testing.run(late).warnings[0]
    with pytest.raises(pulumi.RunError, match="does not apply"):
        testing.run(late, strict=True)


def test_invoke_transforms_run_and_invokes_are_recorded():
    def invoking():
        pulumi.runtime.register_invoke_transform(lambda args: args.args.update(region="east"))
        pulumi.export("region", get_identity("west").region)

    stack = testing.run(invoking)
    (call,) = stack.calls(get_identity)
    assert call.args == stack.outputs == {"region": "east"}
    assert not call.mocked


async def async_program():
    await asyncio.sleep(0)
    pulumi.export("arn", await database().arn.future())


def test_an_async_program_runs_after_an_earlier_asyncio_run():
    asyncio.run(asyncio.sleep(0))
    assert testing.run(async_program).outputs == {"arn": "db-arn"}


class TestUnderUnittest(unittest.IsolatedAsyncioTestCase):
    async def test_an_async_test_can_run_a_program_and_keeps_its_loop(self):
        loop = asyncio.get_running_loop()
        self.assertEqual(testing.run(async_program).outputs, {"arn": "db-arn"})
        await asyncio.sleep(0)
        self.assertIs(asyncio.get_running_loop(), loop)


@pytest.mark.parametrize(
    ("given", "error"), [(42, TypeError), ("no/such/folder", FileNotFoundError)]
)
def test_what_is_not_a_program_is_refused(given, error):
    with pytest.raises(error, match="program"):
        testing.run(given)


def test_a_generator_function_is_refused_because_it_would_declare_nothing():
    with pytest.raises(TypeError, match="generator"):
        testing.run(lambda: (yield database()))


@pytest.mark.parametrize("arguments", [{"stack": "a::b"}, {"config": {3: 1}}, {"secrets": ["a"]}])
def test_a_malformed_argument_is_named(arguments):
    with pytest.raises((TypeError, ValueError), match=next(iter(arguments))):
        testing.run(database, **arguments)


def test_values_nested_nearly_to_the_limit_can_be_read():
    value = "leaf"
    for _ in range(390):
        value = {"in": value}
    stack = testing.run(lambda: pulumi.CustomResource("a:b:C", "deep", value))
    assert stack.snapshot()["resources"][0]["inputs"] == value


def test_a_unit_test_loads_neither_grpc_nor_yaml():
    script = """import sys, pulumi_like
from pulumi_like import testing
testing.run(lambda: pulumi_like.runtime.register_resource_transform(print))
print({"grpc", "yaml"} & sys.modules.keys())"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


def test_the_collector_is_left_as_it_was_found():
    before = gc.get_threshold()
    assert testing.run(lambda: pulumi.export("n", gc.get_threshold()[0])).outputs["n"] == before[0]
    testing.run(lambda: gc.set_threshold(before[0] + 1))
    assert gc.get_threshold() == before
