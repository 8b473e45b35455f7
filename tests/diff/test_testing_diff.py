"""`testing.diff`: what it says of two runs, and what it declines to say."""

import json
from pathlib import Path

import pytest

import pulumi_like as pulumi
from pulumi_like import provider, testing
from tests.diff.helpers import ops, thing
from tests.testing.sdk import Cluster, database, get_identity, group


def diff(before, after, **how):
    return testing.diff(testing.run(before, **how), testing.run(after, **how))


def app(name, **options):
    db = database(name, **options)
    thing("app", {"url": pulumi.Output.concat("db://", db.arn), "db": db.id})


def test_the_same_program_has_no_steps():
    change = diff(lambda: app("db"), lambda: app("db"))
    assert not change and change.steps == [] and str(change) == "no changes"


def test_a_rename_with_an_alias_is_a_move_that_leaves_its_users_alone():
    change = diff(lambda: app("db"), lambda: app("orders", aliases=[pulumi.Alias(name="db")]))
    assert ops(change) == [("move", "orders")]
    assert change.moved[0].old_urn.endswith("::db") and change.moved[0].source.count(":") == 1


def test_a_rename_without_one_is_a_delete_and_a_create():
    change = diff(lambda: app("db", protect=True), lambda: app("orders"))
    assert ops(change) == [("create", "orders"), ("delete", "db"), ("update", "app")]
    assert change.deleted[0].refused and change.updated[0].paths == ["db", "url"]
    assert 'aliases=[pulumi.Alias(name="db")]' in str(change)


@pytest.mark.parametrize(
    "after",
    [
        lambda **o: thing("b", parent=group("g"), **o),
        lambda **o: thing("a", **o) and group("g"),
        lambda **o: thing("a", type_="echo:index:Other", parent=group("g"), **o),
        lambda **o: thing("b", parent=thing("p", type_="echo:index:P", parent=group("g")), **o),
    ],
)
@pytest.mark.parametrize("parent", [lambda: group("g"), lambda: group("g") and None])
def test_the_alias_that_is_suggested_saves_the_resource(parent, after):
    before = testing.run(lambda: thing("a", parent=parent()))
    deleted = testing.diff(before, testing.run(after)).deleted
    aliases = lambda: [eval(step.alias, {"pulumi": pulumi}) for step in deleted]  # noqa: E731
    change = testing.diff(before, testing.run(lambda: after(aliases=aliases())))
    assert not change.deleted and len(change.moved) == len(deleted)


def test_a_parents_alias_is_the_only_one_suggested_and_moves_its_children():
    def program(name, **options):
        parent = group(name, **options)
        return [thing(f"{name}-{n}", parent=parent) for n in range(2)]

    change = diff(lambda: program("old"), lambda: program("new"))
    assert [step.alias for step in change.created if step.alias] == ['pulumi.Alias(name="old")']
    change = diff(lambda: program("old"), lambda: program("new", aliases=[pulumi.Alias("old")]))
    assert ops(change) == [("move", "new"), ("move", "new-0"), ("move", "new-1")]


def test_a_snapshots_mismatch_tells_a_move_from_a_delete(tmp_path):
    file = tmp_path / "s.json"
    testing.assert_snapshot(testing.run(lambda: thing("a")), file, update=True)
    with pytest.raises(testing.SnapshotMismatch, match=r"> echo:index:Thing::a moves to .*::b\nTo"):
        testing.assert_snapshot(testing.run(lambda: thing("b", aliases=[pulumi.Alias("a")])), file)
    with pytest.raises(testing.SnapshotMismatch, match=r"- .*::a\n\+ .*::b"):
        testing.assert_snapshot(testing.run(lambda: thing("b")), file)


def test_a_switch_between_namesakes_is_an_update(tmp_path):
    def program(which):
        both = database("db"), database("db", parent=group("g"))
        thing("app", {"arn": both[which].arn})

    before, after = testing.run(lambda: program(0)), testing.run(lambda: program(1))
    testing.assert_snapshot(before, tmp_path / "s.json", update=True)
    for base in (before, tmp_path / "s.json"):
        assert ops(testing.diff(base, after)) == [("update", "app")]


def test_what_is_computed_from_a_placeholder_of_a_moved_resource_is_unknown():
    def program(name):
        thing("app", {"db": database(name, aliases=[pulumi.Alias("a")]).id.apply(str.upper)})

    assert ops(diff(lambda: program("a"), lambda: program("b"))) == [
        ("move", "b"),
        ("unknown", "app"),
    ]


def test_the_same_lookup_is_unchanged_and_another_is_a_doubt_also_if_one_mock_answers_both():
    def program(*regions, action="read"):
        return lambda: thing(
            "a", {"p": [f"{action} {get_identity(r).account_id}" for r in regions]}
        )

    assert not diff(program("east"), program("east"))
    assert ops(diff(program("east"), program("east", action="*"))) == [("update", "a")]
    for invokes in ({}, {get_identity: {"account_id": "1"}}):
        for before in (program("east", "east"), program("south", "south")):
            (step,) = diff(before, program("east", "west"), invokes=invokes).steps
            assert (step.op, step.name) == ("unknown", "getIdentity") and ".py:" in step.source
    by_region = {get_identity: lambda call: {"account_id": call.args["region"]}}
    assert ops(diff(program("east"), program("west"), invokes=by_region)) == [("update", "a")]


def test_a_change_without_steps_is_a_doubt_if_a_placeholder_may_hide_them(tmp_path):
    def program(name):
        return lambda: get_identity("east").account_id == "1" and thing(name)

    assert not diff(program("a"), program("a"))
    assert ops(diff(program("a"), program("b"))) == [("unknown", "getIdentity")]
    assert not diff(program("a"), program("b"), invokes={get_identity: {"account_id": "2"}})

    def run(rest):
        lookup = "import pulumi\nfound = pulumi.runtime.invoke('a:b:c', {}).value\n"
        (tmp_path / "__main__.py").write_text(lookup + rest)
        return testing.run(tmp_path)

    assert not testing.diff(run("if found: 1"), run("if found:\n    1  # why"))
    assert testing.diff(run("if found: 1"), run("if found: 2")).destructive


def test_outputs_that_a_preview_lacks_are_unknown_and_those_of_a_new_resource_are_changed():
    assert ops(diff(lambda: app("db"), lambda: app("db"), preview=True)) == [("unknown", "app")]
    assert ("update", "app") in ops(diff(lambda: app("db"), lambda: app("new"), preview=True))


def test_secrets_are_compared_and_never_shown(tmp_path):
    def program():
        password = pulumi.Config().require_secret("password")
        keyed = password.apply(lambda text: {text: 1})
        thing("db", {"password": password, "map": keyed, "leak": pulumi.Output.unsecret(keyed)})

    one, two = (
        testing.run(program, secrets={"password": text}) for text in ("hunter2", "swordfish")
    )
    change = testing.diff(one, two)
    assert change.updated[0].paths == ["leak.[secret]", "leak.[secret]", "map", "password"]
    assert not any(text in f"{change} {vars(change.steps[0])}" for text in ("hunter2", "swordfish"))
    assert not testing.diff(one, one)
    testing.assert_snapshot(one, tmp_path / "s.json", update=True)
    assert ops(testing.diff(tmp_path / "s.json", two)) == [("unknown", "db")]


def test_an_encrypted_setting_changes_with_its_ciphertext(tmp_path):
    (tmp_path / "Pulumi.yaml").write_text("name: p\nruntime: pylike")
    (tmp_path / "__main__.py").write_text(
        "import pulumi\nkey = pulumi.Config().require_secret('key')\n"
        "pulumi.CustomResource('a:b:C', 'a', {'n': key.apply(len)})\n"
    )

    def run(key, unread):
        settings = {"key": {"secure": key}, "unread": {"secure": unread}}
        (tmp_path / "Pulumi.dev.yaml").write_text(json.dumps({"config": settings}))
        return testing.run(tmp_path)

    assert not testing.diff(run("v1:a", "v1:b"), run("v1:a", "v1:c"))
    assert ops(testing.diff(run("v1:a", "v1:b"), run("v1:c", "v1:b"))) == [("unknown", "p:key")]


def test_the_contents_of_files_count_and_their_places_do_not(tmp_path, monkeypatch):
    def run(path):
        inputs = {"code": pulumi.AssetArchive({".": pulumi.FileArchive(path)})}
        return testing.run(lambda: thing("f", inputs))

    monkeypatch.chdir(tmp_path)
    for folder in ("a", "b"):
        Path(folder).mkdir()
        Path(folder, "main.py").write_text("one")
    before = run("a")
    testing.assert_snapshot(before, "s.json", update=True)
    Path("a/main.py").write_text("two")
    for base in (before, "s.json"):
        assert [step.paths for step in testing.diff(base, run("a")).updated] == [["code"]]
        assert not testing.diff(base, run("b"))
        assert ops(testing.diff(base, run("missing"))) == [("unknown", "f")]


def test_the_transform_that_caused_a_step_is_named():
    def add_team(args):
        args.props["tags"] = {**args.props["tags"], "team": "payments"}

    def program(size, *transforms):
        return lambda: thing("a", {"size": size, "tags": {}}, transforms=list(transforms))

    for sides in ([program(1), program(1, add_team)], [program(1, add_team), program(1)]):
        (step,) = diff(*sides).steps
        assert (step.paths, step.transform) == (["tags.team"], "add_team")
    assert diff(program(1, add_team), program(2, add_team)).steps[0].transform is None


def test_a_schema_tells_which_nested_changes_replace(tmp_path):
    disks = {"type": "array", "items": {"$ref": "#/types/echo:index%2Fdisk:Disk"}}
    schema = {
        "name": "echo",
        "resources": {"echo:index:Thing": {"inputProperties": {"disks": disks}}},
        "types": {"echo:index/disk:Disk": {"properties": {"zone": {"willReplaceOnChanges": True}}}},
    }
    (tmp_path / "schema.json").write_text(json.dumps(schema))

    def op(*disks):
        sides = [{"zone": "a", "size": 1}], list(disks)
        runs = [testing.run(lambda side=side: thing("t", {"disks": side})) for side in sides]
        return testing.diff(*runs, schemas=tmp_path / "schema.json").steps[0].op

    assert op({"zone": "a", "size": 2}) == "update"
    assert op({"zone": "b", "size": 1}) == op() == "replace"


def test_a_provider_class_tells_which_changes_replace():
    class Note(provider.Resource):
        text: str

        def create(self):
            return "id"

    notes = provider.Provider("notes", version="1.0.0", resources=[Note])

    def program(text):
        return lambda: thing("n", {"text": text}, "notes:index:Note")

    assert ops(diff(program("a"), program("b"))) == [("update", "n")]
    assert ops(diff(program("a"), program("b"), providers=[notes])) == [("replace", "n")]
    runs = testing.run(program("a")), testing.run(program("b"))
    assert ops(testing.diff(*runs, schemas=[notes])) == [("replace", "n")]


def test_a_change_of_the_default_providers_region_puts_its_resources_in_doubt():
    runs = [testing.run(lambda: thing("a"), config={"echo:region": each}) for each in "xy"]
    (step,) = testing.diff(*runs).steps
    assert (step.op, step.name) == ("unknown", "a") and "region" in step.reasons[0]


def test_losing_protection_and_unseen_children_are_noted():
    change = diff(
        lambda: [thing("a", protect=True), Cluster("c")], lambda: [thing("a"), Cluster("c")]
    )
    assert not change and "'a' loses protect" in change.notes[1] and "Cluster" in change.notes[0]


def test_a_run_that_failed_is_not_compared():
    good, bad = testing.run(lambda: thing("a")), testing.run(lambda: 1 / 0, check=False)
    for sides in ((good, bad), (bad, good)):
        with pytest.raises(testing.DiffError, match="failed, so it may lack resources"):
            testing.diff(*sides)


@pytest.mark.parametrize("kind", ["update", "preview"])
def test_a_released_snapshot_is_a_base(kind):
    released = Path(__file__).parents[1] / "released"
    stack = testing.run(released / "project", stack="prod", preview=kind == "preview")
    change = testing.diff(released / f"snapshot-{kind}.json", stack)
    assert change.steps == change.unknown and [step.name for step in change.steps] == ["server"]
