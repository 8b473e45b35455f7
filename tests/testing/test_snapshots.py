"""Snapshots: stable, secret-free, and compared with a readable diff."""

import json

import pytest

import pulumi_like as pulumi
from pulumi_like import testing
from tests.testing.sdk import database


def stack_with(names=("a", "b"), team="x"):
    return testing.run(lambda: [database(name, {"tags": {"team": team}}) for name in names])


def test_a_snapshot_does_not_depend_on_the_order_of_declarations():
    assert json.dumps(stack_with("ab").snapshot()) == json.dumps(stack_with("ba").snapshot())


def test_no_secret_reaches_a_snapshot_even_one_that_the_program_unwrapped():
    def program():
        password = pulumi.Config().require_secret("password")
        leaked = pulumi.Output.unsecret(password).apply("user:{}".format)
        inputs = {"password": password, "tags": {"url": leaked}}
        database("db", inputs, replacement_trigger=pulumi.Output.secret(12345))
        pulumi.export("file", pulumi.Output.secret(pulumi.StringAsset("contents")))

    snapshot = testing.run(program, secrets={"password": "hunter2"}).snapshot()
    (db,) = snapshot["resources"]
    assert db["inputs"] == {"password": "[secret]", "tags": {"url": "user:[secret]"}}
    assert db["options"] == {"replacement_trigger": "[secret]"}
    assert snapshot["outputs"] == {"file": "[secret]"}


def test_a_short_secret_does_not_garble_other_values():
    def program():
        database("db", {"password": pulumi.Config().require_secret("n"), "policy": "10.0.0.0/16"})

    (db,) = testing.run(program, secrets={"n": 0}).snapshot()["resources"]
    assert db["inputs"] == {"password": "[secret]", "policy": "10.0.0.0/16"}


def test_an_assets_path_is_relative_to_the_project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    stack = testing.run(lambda: pulumi.export("it", pulumi.FileAsset(tmp_path / "www" / "a.html")))
    assert stack.snapshot()["outputs"] == {"it": {"FileAsset": "www/a.html"}}


def test_a_difference_is_shown_by_resource_and_path_and_leaves_the_file_alone(tmp_path):
    file = tmp_path / "new" / "stack.json"
    testing.assert_snapshot(stack_with(), file, update=True)
    testing.assert_snapshot(stack_with(), file)
    saved = file.read_text()
    with pytest.raises(testing.SnapshotMismatch) as caught:
        testing.assert_snapshot(stack_with("bc", team="y"), file)
    assert str(caught.value).splitlines()[1:-1] == [
        "- cloud:db/database:Database::a",
        "~ cloud:db/database:Database::b",
        '    ~ inputs.tags.team: "x" -> "y"',
        "+ cloud:db/database:Database::c",
    ]
    assert file.read_text() == saved


def test_long_texts_are_shown_where_they_part(tmp_path):
    testing.assert_snapshot(stack_with(team="x" * 999 + "old"), tmp_path / "s", update=True)
    with pytest.raises(testing.SnapshotMismatch, match=r'xold" -> \.\.\.x+new"'):
        testing.assert_snapshot(stack_with(team="x" * 999 + "new"), tmp_path / "s")


@pytest.mark.parametrize("contents", [None, "<<<<<<< HEAD", "[]"])
def test_a_missing_or_broken_file_fails_until_it_is_updated(tmp_path, monkeypatch, contents):
    file = tmp_path / "stack.json"
    if contents:
        file.write_text(contents)
    with pytest.raises(testing.SnapshotMismatch, match="--pulumi-update-snapshots"):
        testing.assert_snapshot(stack_with(), file)
    monkeypatch.setenv("PULUMI_LIKE_UPDATE_SNAPSHOTS", "1")
    testing.assert_snapshot(stack_with(), file)
    assert json.loads(file.read_text()) == stack_with().snapshot()
