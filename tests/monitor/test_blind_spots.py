"""What two stand-ins alone would not show: tests that both fail, and code that neither reaches."""

import collections
import contextlib
import enum
import fnmatch
import hashlib
import json
import re
from pathlib import PurePosixPath

import pytest
import yaml

import pulumi_like as pulumi
from pulumi_like import testing, transforms
from tests.monitor.test_verdicts import LOOKUP, THING, Thing, Zone, found, rules, zone
from tests.support.processes import run, script

REAL = {LOOKUP: {"name": "eu", "public": False, "ids": []}}


def chain(name):
    if name == "us":
        return False
    return name == "eu"


class Region:
    def __init__(self, name):
        self.__name = name

    @property
    def is_in_europe(self):
        return "-".join([self.__name, "1"]) == "eu-1"


def are_alike(flag):
    return flag == zone().public


TESTED = {
    "equality": lambda: zone().name == "eu",
    "a tuple": lambda: zone().name in ("eu", "us"),
    "a part": lambda: zone().name.upper().split("-")[0].startswith("EU"),
    "a second test": lambda: chain(zone().name),
    "two tests at once": lambda: all([zone().name.startswith("e"), zone().name.endswith("u")]),
    "a regular expression": lambda: re.match("eu", zone().name) is not None,
    "one that every stand-in fits": lambda: not re.compile(r"\w{3}").match(zone().name),
    "a longer text": lambda: f"{zone().name!s:>2}:x" == "eu:x",
    "a property": lambda: Region(zone().name).is_in_europe,
    "a document": lambda: '"eu"' in json.dumps({"in": [zone().name]}),
    "a hash": lambda: hashlib.md5(zone().name.encode()).hexdigest().startswith("4829"),
    "a letter": lambda: any(letter == "u" for letter in zone().name),
    "a length": lambda: len(zone().name) == 2,
    "a table": lambda: {"eu": True}.get(zone().name),
    "a key of a table": lambda: "eu" in {zone().name: 1},
    "a library that is given a list": lambda: collections.Counter([zone().name])["eu"] > 0,
    "a path": lambda: PurePosixPath("a", zone().name).name == "eu",
    "an echo": lambda: pulumi.Output.concat(zone().name, "!").apply(lambda text: text == "eu!"),
    "a whole list": lambda: zone().ids == [],
    "two flags": lambda: are_alike(zone().public),
    "an empty list": lambda: not zone().ids,
    "an apply": lambda: pulumi.runtime.invoke_output(LOOKUP, {}, typ=Zone).name.apply(chain),
    "a field without an SDK": lambda: pulumi.runtime.invoke(LOOKUP, {}).value.get("name") == "eu",
}


@pytest.mark.parametrize("value", TESTED.values(), ids=TESTED)
def test_the_outcome_of_a_test_that_every_stand_in_fails_is_unknown(value):
    def program():
        Thing("reads", bad=value())
        Thing("does-not", other=value())

    assert found(program) == [("reads", "undecided")]
    assert found(program, invokes=REAL) == [("reads", "failed")]


def test_a_mocked_field_is_not_in_doubt_beside_one_that_is_made_up():
    def program():
        Thing("a", bad=zone().name == "eu", other=zone().ids)

    assert found(program, invokes={LOOKUP: {"name": "us"}}) == []


def test_the_program_cannot_tell_a_watched_value_from_a_plain_one():
    def program():
        ids = zone().ids
        texts = (
            yaml.safe_dump(ids),
            yaml.dump({"a": ids[0]}),
            json.dumps(ids),
            ",".join(sorted(ids)),
        )
        assert "python" not in "".join(texts)
        for id_ in ids:
            Thing(id_, bad=False, other=[*texts, id_ == ids[0]])

    assert found(program) == []


def test_a_program_that_only_passes_stand_ins_on_is_decided():
    def program():
        name, by_id, groups = zone().name, {}, {}
        tags = {"env": "dev", f"cluster/{name}": name}
        for number, id_ in enumerate(zone().ids):
            by_id[id_] = Thing(f"{number}-{id_}", other=json.dumps({"arn": f"arn:{name}"}))
            groups.setdefault(id_.upper(), []).append(number)
            print(name, isinstance(name, str), by_id[id_])
        for number in range(len(ids := zone().ids)):
            Thing(f"b{number}", other=[ids[number % len(ids)], number < len(ids) - 1])
        is_live = tags.get("env") == "prod" or re.match("p", tags["env"]) or len([name]) > 1
        Thing("a", bad=is_live or "env" not in tags, other=tags)

    assert found(program) == []


@pytest.mark.parametrize(
    ("field", "is_met"),
    [("name", re.compile("eu").match), ("ids", lambda ids: not ids)],
)
@pytest.mark.parametrize("register", [pulumi.transform, pulumi.register_resource_transform])
def test_what_a_transform_edits_after_testing_a_stand_in_is_unknown(register, field, is_met):
    def edit(r):
        r.props["bad"] = bool(is_met(r.props["other"]))

    def program():
        register(edit)
        Thing("looked-up", other=getattr(zone(), field))
        Thing("given", other="us")

    assert found(program) == [("looked-up", "undecided")]


def test_a_lookup_may_raise_or_list_nothing():
    def program():
        try:
            ids = zone().ids
        except Exception:
            ids = [Thing("instead", bad=True).id]
        for id_ in ids:
            Thing(f"for-{id_}" if isinstance(id_, str) else "one")

    def two():
        pulumi.check_stack(id="B")(lambda s: None if s.all(THING) else s.reject("has none"))

    assert found(program) == found(program, two) == [(None, "undecided")]
    assert found(program, invokes=REAL) == []


def test_a_transform_that_may_reject_is_undecided_like_a_check():
    def refuse(r):
        if r.props.get("other") == "eu":
            r.reject("is in Europe")

    def program():
        Thing("looked-up", other=zone().name)
        Thing("read", other=Thing("old", pulumi.ResourceOptions(id="1")).arn)
        pulumi.ComponentResource("my:index:Network", "net", {}, remote=True)

    names = [name for name, _ in found(program, lambda: pulumi.transform(THING)(refuse))]
    assert names == ["net", "looked-up", "read"]


def breaking():
    if zone().public:
        raise ValueError("no")


def is_a_number():
    with contextlib.suppress(ValueError):
        int(zone().name)


class Continent(enum.Enum):
    EUROPE = "eu"


def is_a_member():
    with contextlib.suppress(ValueError):
        Continent(zone().name)


UNSEEN = {
    "uses a made-up value as a key": lambda: Thing("a", bad={zone().name} & {"eu"} != set()),
    "uses what it finds": lambda: (found := re.match("eu(.)", zone().name)) and found[1],
    "finds nothing": lambda: fnmatch.filter(zone().ids, "eu*"),
    "finds nothing in": lambda: list(filter(re.compile("eu").match, [zone().name])),
    "fails on a made-up value": is_a_number,
    "fails on a made-up": is_a_member,
    "declares a resource only for some": lambda: zone().name == "eu" and Thing("a", bad=False),
    "fails on another stand-in": breaking,
    "tests too many": lambda: [zone().name == str(n) for n in range(5)],
}


@pytest.mark.parametrize("words", UNSEEN)
def test_what_cannot_be_tried_leaves_the_stack_undecided(words):
    (finding,) = testing.run(lambda: UNSEEN[words]() and None, rules=rules).findings
    assert (finding.resource, finding.status) == (None, "undecided")
    assert words in finding.message and f'decide it with invokes: {{"{LOOKUP}"' in finding.message


@pytest.mark.parametrize(
    ("code", "subject"),
    [
        ("Thing('a', config.require('s') == 'yes')", "a"),
        ("Thing('a', config.require_secret_int('s').apply(lambda n: n < 5))", "a"),
        ("Thing('a', config.require_object('s').get('public'))", "a"),
        ("[Thing(name, False) for name in config.require_object('s')]", None),
    ],
)
def test_an_encrypted_setting_that_is_tested_or_looped_over(tmp_path, code, subject):
    (tmp_path / "Pulumi.yaml").write_text("name: shop\nruntime: pylike")
    (tmp_path / "Pulumi.dev.yaml").write_text("config:\n  shop:s:\n    secure: v1:abc")
    (tmp_path / "__main__.py").write_text(
        "import pulumi\nconfig = pulumi.Config()\n"
        f"def Thing(name, bad): pulumi.CustomResource({THING!r}, name, {{'bad': bad}})\n{code}"
    )
    assert found(tmp_path, stack="dev") == [(subject, "undecided")]


def test_a_lookup_that_a_check_holds_in_a_variable():
    def program():
        name = zone().name
        pulumi.check(THING, id="A")(lambda r: r.reject("no") if name == "eu" else None)
        Thing("a")

    assert found(program, ()) == [("a", "undecided")]


@pytest.mark.parametrize("type_", ["command:local:Command", "pulumi-python:dynamic:Resource"])
def test_an_output_of_the_users_own_code_is_not_merely_assigned(type_):
    def program():
        output = pulumi.CustomResource(type_, "run", {"stdout": None}).stdout
        Thing("a", bad=output.apply(lambda text: text == "yes"))

    assert found(program) == [("a", "undecided")]
    assert found(program, outputs={"run": {"stdout": "no"}}) == []


@pytest.fixture
def preview(tmp_path):
    def preview(program):
        (tmp_path / "Pulumi.yaml").write_text("name: shop\nruntime: pylike")
        (tmp_path / "__main__.py").write_text(f"import pulumi_like as pulumi\n{program}")
        result = run([script("pulumi-like"), "preview", "--json"], cwd=tmp_path, check=False)
        return result.returncode, json.loads(result.stdout)["findings"]

    return preview


def test_an_apply_that_did_not_run_is_a_doubt_for_the_checks_of_what_it_could_declare(preview):
    code, (finding, *by_getattr) = preview("""
import json
class Queue(pulumi.CustomResource):
    pulumi_type = "my:index:Queue"
class Maker:
    def make(self, name):
        Queue(Queue.pulumi_type, name)
maker = Maker()
pulumi.check("my:index:Queue", id="A")(lambda r: None)
pulumi.check("my:index:Other", id="B")(lambda r: None)
names = pulumi.StackReference("acme/net/prod").get_output("names")
names.apply(lambda names: json.dumps(names))
names.apply(lambda names: [maker.make(name) for name in names])
names.apply(lambda name: getattr(maker, name)("a"))
""")
    assert (code, finding["id"]) == (3, "A")
    assert [each["id"] for each in by_getattr if "py:15" in each["message"]] == ["A", "B"]
    assert finding["message"] == (
        "the apply at __main__.py:14 may declare resources, and did not run; "
        'decide it with stack_references: {"acme/net/prod": ...}'
    )


def test_a_rejection_by_when_is_decided_like_a_check():
    def rejecting():
        transforms.reject("is bad", THING, when=lambda r: r.props.bad == "eu")

    def program():
        Thing("looked-up", bad=zone().name)
        Thing("assigned", bad=Thing("first").arn, other=zone().name)

    assert found(program, rejecting) == [("looked-up", "undecided")]
    refused = testing.run(program, rules=rejecting, invokes=REAL, check=False)
    assert refused.findings == [] and "rejected: is bad" in refused.errors[0].message


def test_the_command_decides_a_transform_that_needs_an_unknown_value(preview):
    code, findings = preview(f"""
@pulumi.transform()
def private(r):
    if r.get("bad") and "first" in r.props.bad:
        r.reject("is bad")
def Thing(name, bad): return pulumi.CustomResource({THING!r}, name, {{"bad": bad}})
Thing("failing", Thing("first", None).id)
Thing("passing", Thing("second", None).id)
Thing("referring", pulumi.StackReference("acme/net/prod").get_output("bad"))
""")
    verdicts = [(each["subject"].split("'")[1], each["status"]) for each in findings]
    assert (code, verdicts) == (1, [("failing", "failed"), ("referring", "undecided")])
