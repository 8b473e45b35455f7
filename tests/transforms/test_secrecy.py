"""What a transform writes after reading a secret is secret."""

import base64
import copy
import json
import types

import pytest

import pulumi_like as pulumi
from pulumi_like import Output, testing
from pulumi_like._sdk.model import secrecy
from tests.transforms.helpers import PRELUDE, error_of, thing

DOCUMENT = json.dumps({"login": {"password": "hunter2"}, "port": 5432, "admin": True})


def inputs_after(edit, official=False):
    """A thing's inputs once `edit` has had them, with the document read out of its secret."""

    async def transform(r):
        document = r.props["document"]
        edit(r.props, json.loads(await document.future() if official else document))

    def program():
        (pulumi.register_resource_transform if official else pulumi.transform)(transform)
        thing("a", document=Output.secret(DOCUMENT), tags={"team": "a"}, rules=[Output.secret("x")])

    return testing.run(program).one(name="a").inputs


WRITES = {
    "the parsed text": ("copy", lambda parsed: parsed),
    "a part": ("password", lambda parsed: parsed["login"]["password"]),
    "a number": ("port", lambda parsed: parsed["port"]),
    "a longer text": ("url", lambda parsed: f"db://me:{parsed['login']['password']}@host"),
    "an encoding": ("basic", lambda parsed: base64.b64encode(b"hunter2").decode()),
    "an encoding of more": ("basic", lambda parsed: base64.b64encode(b"me:hunter2").decode()),
    "a piece": ("hint", lambda parsed: parsed["login"]["password"][:3]),
    "a bool": ("admin", lambda parsed: parsed["admin"]),
    "an Output of it": ("text", Output.json_dumps),
    "a key": ("users", lambda parsed: {parsed["login"]["password"]: True}),
    "a replacement": ("document", lambda parsed: json.dumps(parsed)[::-1]),
    "a replacement of what held one": ("rules", lambda parsed: "none"),
}


@pytest.mark.parametrize("official", [False, True])
@pytest.mark.parametrize("write", WRITES)
def test_a_write_is_secret(write, official):
    key, derive = WRITES[write]
    inputs = inputs_after(lambda props, parsed: props.update({key: derive(parsed)}), official)
    assert inputs.secrets == {"document", "rules", key}
    assert "hunter2" not in repr(inputs)


READS = [
    lambda p: p.pin,
    lambda p: p["pin"],
    lambda p: p.get("pin"),
    lambda p: p.pop("pin"),
    lambda p: p.setdefault("pin", 0),
    lambda p: dict(p)["pin"],
    lambda p: {**p}["pin"],
    lambda p: p.copy()["pin"],
    lambda p: (p | {})["pin"],
    lambda p: dict(p.items())["pin"],
    lambda p: list(p.values())[-1],
    lambda p: json.loads(json.dumps(p))["pin"],
    lambda p: copy.deepcopy(p).pin,
    lambda p: p.list[0],
    lambda p: p.list[:1][0],
    lambda p: p.list.pop(0),
    lambda p: min(p.list),
    lambda p: sorted(p.list)[0],
    lambda p: (p.list + [])[0],  # noqa: RUF005
    lambda p: next(guess for guess in range(9) if guess in p.list),
    lambda p: next(guess for guess in range(9) if p.list == [guess, 99]),
    lambda p: next(guess for guess in range(9) if p.map == {"k": guess}),
    lambda p: p.hidden.k,
]


@pytest.mark.parametrize("read", READS)
def test_every_way_to_a_secret_counts_as_reading_it(read):
    def program():
        pulumi.transform(lambda r: r.set("derived", read(r.props) + 1))
        pin = Output.secret(7)
        thing("a", pin=pin, list=[pin, 99], map={"k": pin}, hidden=Output.secret({"k": 7}))

    inputs = testing.run(program).one(name="a").inputs
    assert (inputs["derived"], inputs.is_secret("derived")) == (8, True)


def test_edits_beside_a_secret_do_not_read_it():
    def program():
        @pulumi.transform
        def edit(r):
            assert "pin" in r.props and "True" not in repr(r.props.map)
            r.props.list.insert(0, "first")
            r.props.map["other"] = "me"
            r.props.moved = r.props.map

        pin = Output.secret(True)
        thing("a", pin=pin, list=[pin], map={"k": pin})

    inputs = testing.run(program).one(name="a").inputs
    assert repr(inputs["list"]) == "['first', [secret]]"
    assert inputs["map"].secrets == inputs["moved"].secrets == {"k"}


def test_a_map_that_is_passed_on_keeps_its_secrets():
    def program():
        @pulumi.transform
        def copy_it(r):
            if r.name == "a":
                thing("b", map=r.props.map).id.apply(lambda _: None)

        thing("a", map={"flag": Output.secret(True), "on": True})

    assert testing.run(program).one(name="b").inputs["map"].secrets == {"flag"}


def test_an_option_does_not_show_a_secret():
    def program(option):
        pulumi.transform(lambda r: setattr(r.opts, option, r.props.password))
        thing("a", password=Output.secret("hunter2"))

    (change,) = testing.run(lambda: program("replacement_trigger")).one(name="a").changes
    trigger = testing.run(lambda: program("replacement_trigger")).one(name="a")._data.options
    assert (change.after, repr(trigger["replacement_trigger"])) == ("[secret]", "[secret]")
    assert "import_ cannot be secret" in error_of(lambda: program("import_"))


def test_a_tested_secret_can_be_replaced_by_a_plain_value_on_purpose():
    def program():
        @pulumi.transform
        def reveal(r):
            if r.props.one != r.props.other:
                r.props.other = Output.unsecret(Output.from_input("public"))

        thing("a", one=Output.secret("short"), other=Output.secret("long"))

    assert testing.run(program).one(name="a").inputs.secrets == {"one"}


def test_what_was_written_before_the_read_stays_plain():
    def program():
        @pulumi.transform
        def edit(r):
            r.props.tags.update(early="me")
            r.props.update(kept={"a": ["b"]}, grown=["a"])
            password = r.props.password
            r.props.tags.update(team="you")
            r.props.grown.append(password[::-1])

        thing("a", password=Output.secret("hunter2"), tags={"team": "a"})

    inputs = testing.run(program).one(name="a").inputs
    assert inputs.secrets == {"password", "tags", "grown"}
    assert inputs["tags"].secrets == {"team"}


@pytest.mark.parametrize("official", [False, True])
def test_an_apply_on_a_secret_leaves_the_writes_beside_it_plain(official):
    def edit(r):
        password = r.props["password"] if official else Output.secret("hunter3")
        r.props.update(size=password.apply(len), owner="me")

    def program():
        (pulumi.register_resource_transform if official else pulumi.transform)(edit)
        thing("a", password=Output.secret("hunter2"))

    assert testing.run(program).one(name="a").inputs.secrets == {"password", "size"}


def test_what_is_declared_after_the_read_is_secret():
    def program():
        @pulumi.transform
        def declare(r):
            if r.name == "a":
                thing("early", size=7)
                password = r.props.password
                thing("late", size=len(password), kind=Output.unsecret(Output.from_input("copy")))

        thing("a", password=Output.secret("hunter2"))

    stack = testing.run(program)
    assert [stack.one(name=name).inputs.secrets for name in ("early", "late")] == [set(), {"size"}]


@pytest.mark.parametrize("in_a_rule", [False, True])
def test_what_is_kept_after_the_read_is_secret_wherever_it_goes(in_a_rule):
    names, kept = [], types.SimpleNamespace(calls=0)

    def keep(r):
        if "password" in r.props:
            kept.hint = r.props.password[::-1][:6]
            names.append(r.name)
        elif in_a_rule:
            r.props.hint = f"starts {kept.hint}"
        kept.calls += 1

    def program():
        pulumi.transform(keep)
        first = thing("first", password=Output.secret("hunter2"))
        thing("b", hint=first.id.apply(lambda _: kept.hint), size=1, owner="first")

    inputs = testing.run(program).one(name="b").inputs
    assert inputs["hint"].endswith("2retnu") and inputs.secrets == {"hint"}


def test_an_input_follows_the_secret_output_that_a_transform_names():
    def program():
        @pulumi.transform
        def hide(r):
            r.opts.additional_secret_outputs = ["pw"]

        thing("a", pw="hunter2", user="me")

    assert testing.run(program).one(name="a").inputs.secrets == {"pw"}


@pytest.mark.parametrize("kind", ["transform", "register_resource_transform", "check"])
def test_a_rule_prints_its_secrets_masked(kind, capsys):
    def show(r):
        print(r.props)

    def program():
        pulumi.check(id="A")(show) if kind == "check" else getattr(pulumi, kind)(show)
        secret = Output.secret
        thing("a", flag=secret(True), list=[1, secret(False)], map=secret({"key": []}), on=True)

    testing.run(program)
    shown = "{'flag': [secret], 'list': [1, [secret]], 'map': [secret], 'on': True}\n"
    assert capsys.readouterr().out == shown


def test_a_secret_as_a_new_key_hides_its_map():
    inputs = inputs_after(lambda props, parsed: props["tags"].update(hunter2="x", owner="me"))
    assert inputs["tags"] == {"team": "a", "hunter2": "x", "owner": "me"}
    assert repr(inputs["tags"]) == "[secret]"


def test_a_key_that_is_made_up_after_the_read_hides_its_map():
    inputs = inputs_after(lambda p, parsed: p.tags.update({parsed["login"]["password"][::-1]: ""}))
    assert (inputs["tags"], repr(inputs["tags"])) == ({"team": "a", "2retnuh": ""}, "[secret]")


def test_unsecret_is_respected():
    def edit(props, parsed):
        props["port"] = Output.unsecret(Output.json_loads(props["document"])["port"])

    inputs = inputs_after(edit)
    assert inputs["port"] == 5432 and not inputs.is_secret("port")


def test_a_read_counts_only_for_the_transform_that_made_it():
    def program():
        @pulumi.transform
        def read(r):
            assert r.props.password

        pulumi.transform(lambda r: r.set("password", "public"))
        thing("a", password=Output.secret("hunter2"))

    assert not testing.run(program).one(name="a").inputs.secrets


def test_a_secret_from_elsewhere_and_one_that_an_apply_assigns():
    def program():
        @pulumi.transform
        async def copy(r):
            props = r.props
            props.token = await pulumi.Config().require_secret("token").future()
            Output.secret("hunter3").apply(lambda password: props.update(again=password))

        thing("a", password=Output.secret("hunter2"))

    inputs = testing.run(program, secrets={"token": "t0ken"}).one(name="a").inputs
    assert inputs.secrets == {"password", "token", "again"}


def test_an_invoke_transform():
    async def copy(call):
        call.args["header"] = "Bearer " + await pulumi.Config().require_secret("token").future()

    def program():
        pulumi.register_invoke_transform(copy)
        pulumi.runtime.invoke_output("echo:index:lookup", {})

    (call,) = testing.run(program, secrets={"token": "t0ken"}).invokes
    assert call.args["header"] == "Bearer t0ken" and call.args.is_secret("header")


def test_the_state_holds_no_plain_text(project):
    project.config(secrets={"document": DOCUMENT})
    project.program(
        PRELUDE
        + """
import json
import types

@pulumi.transform("echo:*")
def parse(r):
    r.props["parsed"] = json.loads(r.props["document"])

thing("a", document=pulumi.Config().require_secret("document"))
"""
    )
    project.up()
    assert "hunter2" not in project.state().text
    assert "parsed" in project.state().text


def test_what_a_transform_exports_after_reading_a_secret_is_secret():
    def program():
        @pulumi.transform("echo:*")
        def publish(r):
            pulumi.export("before", r.name)
            pulumi.export("after", r.props.password[::-1])

        thing("a", password=Output.secret("hunter2"))

    outputs = testing.run(program).outputs
    assert outputs == {"before": "a", "after": "2retnuh"}
    assert outputs.is_secret("after") and not outputs.is_secret("before")


def test_a_secret_map_is_searched_once_however_often_a_rule_takes_it(monkeypatch):
    searched, note_read = [], secrecy.note_read
    monkeypatch.setattr(secrecy, "note_read", lambda v: (searched.append(v), note_read(v)))

    def program():
        @pulumi.transform("echo:*")
        def add(r):
            for key in "bcd":
                r.props.data[key] = "new"

        thing("a", data=Output.secret({"a": "hunter2"}))

    inputs = testing.run(program).one(name="a").inputs
    assert list(inputs["data"]) == list("abcd") and inputs.is_secret("data")
    assert searched == [{"a": "hunter2"}]
