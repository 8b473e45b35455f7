"""Finding resources in a result."""

import pytest

import pulumi_like as pulumi
from pulumi_like import testing
from tests.testing.sdk import Database, database, group


@pytest.fixture(scope="module")
def stack():
    def program():
        data = group("data")
        database("orders", {"multi_az": True, "tags": {"team": "a", "env": "x"}}, parent=data)
        database("reports", {"password": pulumi.Output.secret("hunter2")})

    return testing.run(program)


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ({}, ["data", "orders", "reports"]),
        ({"type": Database}, ["orders", "reports"]),
        ({"type": pulumi.ComponentResource}, ["data"]),
        ({"type": "cloud:db/*"}, ["orders", "reports"]),
        ({"name": "re*"}, ["reports"]),
        ({"parent": "data"}, ["orders"]),
        ({"inputs": {"multi_az": True, "tags": {"team": "a"}}}, ["orders"]),
        ({"inputs": {"tags": {"team": "b"}}}, []),
    ],
)
def test_all_selects_by_every_condition(stack, query, names):
    assert sorted(resource.name for resource in stack.all(**query)) == names


def miss(stack, *query, **more):
    with pytest.raises(testing.NoSingleMatch) as caught:
        stack.one(*query, **more)
    return str(caught.value).splitlines()


def test_a_miss_shows_the_nearest_resource_first(stack):
    lines = miss(stack, Database, "report")
    assert "name='report'" in lines[0]
    assert "'reports'" in lines[1] and lines[1].endswith("differs in name")


def test_a_miss_on_inputs_shows_the_actual_value_unless_it_is_secret(stack):
    lines = miss(stack, name="reports", inputs={"password": "other", "multi_az": True})
    assert [line.strip() for line in lines[2:4]] == ["password is [secret]", "multi_az is not set"]


def test_several_matches_are_listed(stack):
    first, *listed = miss(stack, Database)
    assert first.startswith("2 resources match") and len(listed) == 2


def test_a_name_given_as_the_type_gets_a_hint(stack):
    assert "name='orders'" in miss(stack, "orders")[-1]
