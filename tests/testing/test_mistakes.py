"""The mistakes that people make in tests, and what they are told."""

import copy
import dataclasses
import json
import sys
import traceback

import pytest

import pulumi_like as pulumi
from pulumi_like import testing
from tests.testing.sdk import Cluster, Database, database, get_identity, group

pytestmark = pytest.mark.filterwarnings("error::pulumi_like.testing.UnusedMockWarning")


def program():
    get_identity()
    database(
        "orders", {"multi_az": pulumi.Config().get_bool("multiAz", True)}, parent=group("data")
    )


@pytest.fixture(scope="module")
def stack():
    return testing.run(program)


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ({"outputs": {get_identity: {}}}, "belongs in `invokes`"),
        ({"invokes": {Database: {}}}, "belongs in `outputs`"),
        ({"invokes": {"get_identity": {}}}, "Did you mean 'cloud:.*getIdentity'"),
        ({"outputs": {"cloud.db.Database": {}}}, "Did you mean 'cloud:.*Database'"),
        ({"outputs": {"data": {}}}, "components run for real"),
        ({"config": {"multi_az": False}}, "never read. Did you mean 'project:multiAz'"),
        ({"config": {"other:multiAz": False}}, "never read. Did you mean 'project:multiAz'"),
    ],
)
def test_an_argument_that_has_no_effect_is_pointed_out(arguments, advice):
    with pytest.warns(testing.UnusedMockWarning, match=advice):
        testing.run(program, **arguments)


def test_mocks_and_settings_that_are_shared_with_other_tests_are_not():
    assert testing.run(program, outputs={Cluster: {}, "x:*": {}}, config={"cloud:region": "a"}).ok


def test_a_misspelt_stack_is_pointed_out(tmp_path):
    (tmp_path / "Pulumi.yaml").write_text("name: shop\nruntime: pylike")
    (tmp_path / "Pulumi.prod.yaml").write_text("config: {}")
    (tmp_path / "__main__.py").touch()
    assert testing.run(tmp_path, stack="prod").ok and testing.run(tmp_path, stack="test").ok
    with pytest.warns(testing.UnusedMockWarning, match="Did you mean 'prod'"):
        testing.run(tmp_path, stack="prodd")


def test_a_query_that_could_never_match_is_refused(stack):
    with pytest.raises(ValueError, match="write name='orders'"):
        stack.all("orders")
    with pytest.raises(TypeError, match="not a class of resources"):
        stack.all(pulumi.ResourceOptions)


def test_a_parent_may_be_given_by_its_class(stack):
    assert stack.one(parent=pulumi.ComponentResource).name == "orders"
    assert stack.all(parent=Database) == []


@pytest.mark.parametrize(
    ("read", "advice"),
    [
        (lambda stack: stack.exports, "`outputs`"),
        (lambda stack: stack.one(Database).multi_az, r"inputs\['multi_az'\]"),
        (lambda stack: stack.one(Database).inputs.multi_az, r"\['multi_az'\]"),
        (lambda stack: stack.one(Database).protect, "opts.protect"),
        (lambda stack: stack.one(Database).opts.protected, "Did you mean 'protect'"),
    ],
)
def test_a_wrong_attribute_is_answered_with_the_right_one(stack, read, advice):
    with pytest.raises(AttributeError, match=advice):
        read(stack)


def test_records_can_be_copied(stack):
    db = stack.one(Database)
    assert copy.deepcopy(db) is db
    assert dataclasses.asdict(db.opts)["parent"] is db.parent


def test_a_refused_invoke_raises_what_a_refused_resource_does():
    with pytest.raises(testing.ProviderError, match="denied"):
        testing.run(program, failures={get_identity: "denied"})


def test_a_failure_shows_the_programs_frames_and_what_was_not_mocked():
    def parse():
        json.loads(get_identity().account_id)

    with pytest.raises(json.JSONDecodeError) as caught:
        testing.run(parse)
    assert [frame.name for frame in traceback.extract_tb(caught.tb)][1:3] == ["run", "parse"]
    if sys.version_info >= (3, 11):
        caught.match("placeholders: cloud:.*getIdentity")
