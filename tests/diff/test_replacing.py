"""Which changes replace, which are made in place, and which are in doubt."""

import dataclasses
import json
import sys

import pytest

import pulumi_like as pulumi
from pulumi_like import provider, testing
from tests.diff.helpers import thing
from tests.support.processes import run
from tests.testing.sdk import Cluster, group

DB, DISK = "aws:rds/instance:Instance", "gcp:compute/disk:Disk"
VM = "aws:ec2/instance:Instance"
secret = pulumi.Output.secret


def diff(before, after, **how):
    return testing.diff(testing.run(before), testing.run(after), **how)


def labels(change):
    return sorted((step.label, step.name) for step in change.steps)


def label(type_, old, new, **how):
    """Each side is a resource's inputs, or a function that gives them."""
    sides = (lambda s=side: thing("a", s() if callable(s) else s, type_) for side in (old, new))
    return ", ".join(step.label for step in diff(*sides, **how).steps)


@pytest.mark.parametrize(
    ("type_", "old", "new", "expected"),
    [
        (DB, {"engine": "postgres"}, {"engine": "mysql"}, "replace"),
        (DB, {"instanceClass": "a"}, {"instanceClass": "b"}, "update"),
        (DB, {}, {"availabilityZone": "a"}, "may replace"),  # it may be there already
        (DB, {}, {"inventedLater": 1}, "may replace"),
        ("aws:later/type:Type", {}, {"tags": {"a": "b"}}, "may replace"),
        (DISK, {"size": 10}, {"size": 20}, "update"),
        (DISK, {"size": 20}, {"size": 10}, "replace"),
        (DISK, {}, {"type": "pd-standard"}, "update"),  # the default
        (DISK, {"type": "pd-ssd"}, {}, "replace"),
        (DISK, {}, {"diskEncryptionKey": {"rawKey": "a"}}, "replace"),
        ("aws:eks/nodeGroup:NodeGroup", {"subnetIds": [1, 2]}, {"subnetIds": [2, 1]}, "update"),
        (VM, {"instanceType": "t3.nano"}, {"instanceType": "m7i.large"}, "update"),
        (VM, {"instanceType": "t3.nano"}, {"instanceType": "t4g.nano"}, "may replace"),
        ("kubernetes:acme.com/v1:Widget", {"spec": {"n": 1}}, {"spec": {"n": 2}}, "update"),
        ("kubernetes:acme.com/v1:Widget", {"metadata": {"name": "a"}}, {}, "replace"),
        (DB, {"engine": "a"}, lambda: {"engine": secret("a")}, ""),
        (DB, lambda: {"engine": secret("a")}, lambda: {"engine": secret("b")}, "replace"),
    ],
)
def test_the_tables_decide(type_, old, new, expected):
    assert label(type_, old, new) == expected


def test_a_replacement_replaces_what_cannot_follow_it_in_place():
    def program(block):
        vpc = thing("vpc", {"cidrBlock": block}, "aws:ec2/vpc:Vpc")
        thing("net", {"vpcId": vpc.id}, "aws:ec2/subnet:Subnet")
        thing("note", {"value": vpc.id}, "aws:ssm/parameter:Parameter")

    change = diff(lambda: program("10.0.0.0/16"), lambda: program("10.1.0.0/16"))
    assert labels(change) == [("replace", "net"), ("replace", "vpc"), ("update", "note")]


def test_a_table_is_read_only_when_one_of_its_types_changes():
    program = (
        "import pulumi_like as p\nfrom pulumi_like import _tables, testing\n"
        f"declare = lambda n: p.CustomResource('{DB}', 'a', {{'port': n}})\n"
        "runs = [testing.run(lambda: declare(n)) for n in (1, 2)]\n"
        "for other in runs:\n"
        "    testing.diff(runs[0], other), print(_tables.lines_of.cache_info().currsize)"
    )
    assert run([sys.executable, "-c", program]).stdout.split() == ["0", "1"]


@pytest.mark.parametrize(
    ("setting", "value", "expected"),
    [
        ("aws:region", "eu-west-1", [("unknown", "db")]),
        ("aws:maxRetries", "3", []),
        ("aws:defaultTags", '{"tags": {"team": "a"}}', [("update", "db")]),
    ],
)
def test_only_a_setting_that_may_move_resources_puts_them_in_doubt(setting, value, expected):
    usual = {"aws:region": "us-east-1"}
    runs = (
        testing.run(lambda: thing("db", {}, DB), config=usual | c) for c in ({}, {setting: value})
    )
    assert labels(testing.diff(*runs)) == expected


def test_an_update_in_place_may_replace_if_the_region_changes_too():
    runs = (
        testing.run(lambda n=n: thing("db", {"port": n}, DB), config={"aws:region": f"r{n}"})
        for n in (1, 2)
    )
    (step,) = testing.diff(*runs).destructive
    assert {"path": '["aws:region"]', "before": '"r1"', "after": '"r2"'} in step.values


@pytest.mark.parametrize(
    ("mutable", "immutable", "expected"),
    [("false", None, "replace"), ("true", None, "update"), ("true", True, "replace")],
)
def test_a_config_map_is_replaced_unless_the_provider_may_change_it(mutable, immutable, expected):
    def deployed(text):
        inputs = {"data": {"a": text}, "immutable": immutable}
        config = {"kubernetes:enableConfigMapMutable": mutable}
        return testing.run(
            lambda: thing("a", inputs, "kubernetes:core/v1:ConfigMap"), config=config
        )

    assert labels(testing.diff(deployed("x"), deployed("y"))) == [(expected, "a")]


def test_a_remote_components_update_may_replace_and_a_local_ones_does_not():
    def program(size):
        pulumi.ComponentResource("my:index:Local", "local", {"size": size})
        pulumi.ComponentResource("far:index:Remote", "remote", {"size": size}, remote=True)

    change = diff(lambda: program(1), lambda: program(2))
    assert labels(change) == [("may replace", "remote"), ("update", "local")]


def test_what_is_destructive():
    def before():
        return thing("kept", retain_on_delete=True), thing("gone"), thing("a"), Cluster("c")

    change = diff(before, lambda: (thing("a", {"n": 1}), thing("new"), Cluster("c"), group("g")))
    assert [(step.label, step.name) for step in change.destructive] == [
        ("delete", "gone"),
        ("may replace", "a"),
    ]
    both = diff(lambda: thing("a", retain_on_delete=True, protect=True), lambda: None)
    assert both.destructive[0].refused


def test_what_was_ignored_may_replace_once_it_is_not():
    def program(*ignored):
        return lambda: thing("a", {"engine": "a", "port": 1}, DB, ignore_changes=list(ignored))

    assert labels(diff(program("engine", "port"), program("port"))) == [("unknown", "a")]
    assert not diff(program("engine", "port"), program("engine"))


def test_replaces_says_all_that_replaces_a_type():
    type_ = "echo:index:Thing"
    how = {"replaces": {type_: ["zone", "disks[*].kind"]}}
    assert label(type_, {"zone": "a"}, {"zone": "b"}, **how) == "replace"
    assert label(type_, {}, {"disks": [{"kind": "a"}]}, **how) == "replace"
    assert label(type_, {}, {"disks": [{"size": 1}]}, **how) == "update"
    assert label(DB, {"port": 1}, {"port": 2}, replaces={DB: ["port"]}) == "replace"
    assert label(DB, {"engine": "a"}, {"engine": "b"}, replaces={DB: []}) == "replace"
    with pytest.raises(TypeError, match="a list of paths"):
        label(type_, {}, {}, replaces={type_: "zone"})


@pytest.mark.needs(packages=["pulumi_random"])
def test_replaces_takes_classes_and_python_names():
    from pulumi_random import RandomId

    runs = [testing.run(lambda n=n: RandomId("a", byte_length=n)) for n in (1, 2)]
    assert testing.diff(*runs, replaces={RandomId: ["byte_length"]}).replaced
    with pytest.raises(pulumi.RunError, match="byte_length"):
        testing.diff(*runs, replaces={RandomId: ["bite_length"]})


@pytest.mark.parametrize("type_", ["echo:index:Thing", VM])
def test_a_mark_on_a_block_does_not_cover_its_fields(tmp_path, type_):
    block = {"$ref": "#/types/echo:index:Disk", "willReplaceOnChanges": True}
    schema = {
        "name": "echo",
        "resources": {type_: {"inputProperties": {"rootBlockDevice": block}}},
        "types": {"echo:index:Disk": {"properties": {"volumeSize": {"type": "integer"}}}},
    }
    (file := tmp_path / "schema.json").write_text(json.dumps(schema))
    small, large = ({"rootBlockDevice": {"volumeSize": size}} for size in (1, 2))
    expected = "update" if type_.startswith("aws") else "may replace"
    assert label(type_, small, large, schemas=file) == expected
    assert label(type_, {}, large, schemas=file) == "replace"


@dataclasses.dataclass
class Disk:
    size: int = 1
    kind: str = provider.field(default="ssd", replace_on_change=True)


class Server(provider.Resource):
    disks: list[Disk]

    def create(self):
        return "id"

    def update(self):
        pass


class Judging(Server):
    def diff(self, diff):
        return diff


@pytest.mark.parametrize(
    ("name", "disk", "expected"),
    [
        ("Server", {"kind": "ssd", "size": 2}, "update"),
        ("Server", {"kind": "hdd"}, "replace"),
        ("Judging", {"kind": "ssd", "size": 2}, "may replace"),
    ],
)
def test_a_provider_class_says_all_unless_it_has_a_diff_of_its_own(name, disk, expected):
    farm = provider.Provider("farm", version="1.0.0", resources=[Server, Judging])
    sides = {"disks": [{"kind": "ssd"}]}, {"disks": [disk]}
    assert label(f"farm:index:{name}", *sides, schemas=[farm]) == expected
