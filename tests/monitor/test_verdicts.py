"""Offline, a verdict never rests on a stand-in. docs/undecided.md has the rules."""

import hashlib
import json
import subprocess
import textwrap
from xml.etree import ElementTree

import pytest

import pulumi_like as pulumi
from pulumi_like import testing, transforms
from tests.support import ROOT
from tests.support.docs import block
from tests.support.processes import run, script

THING, LOOKUP = "my:index:Thing", "my:index:getZone"


class Thing(pulumi.CustomResource):
    arn: pulumi.Output[str]
    ready: pulumi.Output[bool]

    def __init__(self, name, opts=None, **inputs):
        super().__init__(THING, name, {"arn": None, "ready": None, **inputs}, opts)


@pulumi.output_type
class Zone:
    name: str = pulumi.property("name")
    public: bool = pulumi.property("public")
    ids: list[str] = pulumi.property("ids")


def zone():
    return pulumi.runtime.invoke(LOOKUP, {}, typ=Zone).value


def rules():
    @pulumi.check(THING, id="A")
    def not_bad(r):
        if r.props.bad:
            r.reject("is bad")


def found(program, rules=rules, **arguments):
    stack = testing.run(program, rules=rules, check=False, **arguments)
    assert stack.ok == all(each.status != "failed" for each in stack.findings), stack.errors
    return [(each.resource and each.resource.name, each.status) for each in stack.findings]


DERIVED = {
    "a flag": lambda: zone().public,
    "its opposite": lambda: not zone().public,
    "a hash": lambda: hashlib.sha256(zone().name.encode()).hexdigest(),
    "a count": lambda: len(zone().ids) - 3,
    "a read": lambda: Thing("old", pulumi.ResourceOptions(id="1")).arn.apply(lambda a: a == "x"),
    "an echo": lambda: Thing("first", size=zone().public).size,
}


@pytest.mark.parametrize("preview", [False, True])
@pytest.mark.parametrize("value", DERIVED.values(), ids=DERIVED)
def test_only_a_check_that_reads_what_somebody_else_decides_is_undecided(value, preview):
    def program():
        Thing("reads", bad=value())
        Thing("does-not", other=zone().name)

    assert found(program, preview=preview) == [("reads", "undecided")]


def test_the_only_resource_that_a_check_selects_may_be_declared_in_an_apply(tmp_path):
    (tmp_path / "Pulumi.yaml").write_text("name: shop\nruntime: pylike\n")
    (tmp_path / "__main__.py").write_text(
        "import pulumi_like as pulumi\n"
        "pulumi.check('my:index:Late', id='A')(lambda r: r.reject('is bad'))\n"
        "first = pulumi.CustomResource('my:index:First', 'first')\n"
        "first.id.apply(lambda _: pulumi.CustomResource('my:index:Late', 'late'))\n"
    )
    result = subprocess.run([script("pulumi-like"), "preview", tmp_path], capture_output=True)
    assert result.returncode == 1 and b"is bad" in result.stdout + result.stderr


def test_the_finding_gives_the_mock_that_decides_it():
    def program():
        Thing("a", bad=zone().name)

    stack = testing.run(program, rules=rules)
    assert stack.findings[0].message.endswith(f'invokes: {{"{LOOKUP}": {{name: ...}}}}')
    assert stack.one(THING).inputs["bad"] == "getZone" and "is undecided" in stack.warnings[0]
    assert found(program, invokes={LOOKUP: {"name": "x"}}) == [("a", "failed")]
    assert found(program, invokes={LOOKUP: {"name": ""}}) == []


def test_a_real_failure_still_stops_an_update_after_a_doubtful_one():
    def program():
        first = Thing("doubtful", bad=zone().name)
        Thing("wrong", pulumi.ResourceOptions(depends_on=[first]), bad=True)

    stack = testing.run(program, rules=rules, check=False)
    assert [each.status for each in stack.findings] == ["undecided", "failed"]
    assert [each.name for each in stack.resources] == ["doubtful"]


def test_resources_whose_names_or_number_come_from_a_lookup_are_decided():
    def program():
        for id_ in zone().ids:
            Thing(id_, bad=True)

    assert [status for _, status in found(program, preview=True)] == ["failed"] * 3


def test_a_resource_that_only_another_answer_declares_is_not_passed_over():
    def program():
        Thing("always")
        if zone().public:
            Thing("sometimes", bad=True)

    assert found(program) == [(None, "undecided")]


def test_a_check_that_makes_a_lookup_itself_is_undecided():
    def rules():
        @pulumi.check(THING, id="A")
        def looks_up(r):
            if zone().name == "west":
                r.reject("is in the west")

    assert found(lambda: Thing("a"), rules) == [("a", "undecided")]
    mocked = {LOOKUP: {"name": "west"}}
    assert found(lambda: Thing("a"), rules, invokes=mocked) == [("a", "failed")]


@pytest.mark.parametrize("kind", ["", "_bool", "_int", "_object"])
def test_an_encrypted_setting_of_any_type_is_unknown(tmp_path, kind):
    (tmp_path / "Pulumi.yaml").write_text("name: shop\nruntime: pylike")
    (tmp_path / "Pulumi.dev.yaml").write_text("config: {key: {secure: v1:x}}")
    (tmp_path / "__main__.py").write_text(
        f"import pulumi\nkey = pulumi.Config().require_secret{kind}('key')\n"
        f"pulumi.CustomResource({THING!r}, 'a', {{'bad': key}})\n"
        f"pulumi.CustomResource({THING!r}, 'b', {{'bad': False, 'other': key}})"
    )
    (finding,) = testing.run(tmp_path, rules=rules).findings
    assert (finding.resource.name, finding.status) == ("a", "undecided")
    assert finding.message.endswith("--config shop:key=...")
    if kind == "_bool":
        assert found(tmp_path, secrets={"key": False}) == []


def test_an_assigned_value_is_decided_if_two_stand_ins_agree():
    def program():
        first = Thing("first")
        Thing("flag", bad=first.ready)
        Thing("passes", bad=first.arn.apply(lambda arn: "*" in arn))

    assert found(program) == [("flag", "undecided")]
    assert found(program, outputs={"first": {"ready": False}}) == []
    assert found(lambda: Thing("a", bad=Thing("b").arn)) == [("a", "failed")]
    assert found(lambda: Thing("a", bad=Thing("b").arn), preview=True) == [("a", "undecided")]


def test_a_check_that_breaks_is_undecided_only_if_it_broke_on_a_stand_in():
    def rules():
        pulumi.check(THING, id="A")(
            lambda r: r.warn("low") if int(r.props.port or 80) < 80 else None
        )

    assert found(lambda: Thing("a", port=Thing("b").arn), rules) == [("a", "undecided")]
    assert found(lambda: Thing("a", port="x", to=Thing("b").arn), rules) == [("a", "failed")]


def test_a_stack_check_knows_only_the_outputs_that_are_given():
    def reading(name):
        return lambda: pulumi.check_stack(id="A")(lambda s: s.warn(s.one(THING).outputs[name]))

    def program():
        Thing("a", size="big")

    (finding,) = testing.run(program, rules=reading("arn")).findings
    assert finding.status == "undecided" and 'outputs: {"a": {arn: ...}}' in finding.message
    assert found(program, reading("size")) == [(None, "warned")]
    assert found(program, reading("arn"), outputs={"a": {"arn": "x"}}) == [(None, "warned")]


def test_an_ignored_input_cannot_pass_and_can_still_fail():
    def program():
        ignoring = pulumi.ResourceOptions(ignore_changes=["bad"])
        Thing("good", ignoring, bad=False)
        Thing("unset", ignoring)
        Thing("wrong", ignoring, bad=True)
        Thing("other", pulumi.ResourceOptions(ignore_changes=["size"]))

    stack = testing.run(program, rules=rules, preview=True, check=False)
    assert [each.status for each in stack.findings] == ["undecided", "undecided", "failed"]
    assert "ignore_changes" in stack.findings[0].message

    def rejecting():
        transforms.reject("is bad", THING, when=lambda r: r.props.bad)

    ignoring = pulumi.ResourceOptions(ignore_changes=["bad"])
    (finding,) = testing.run(lambda: Thing("unset", ignoring), rules=rejecting).findings
    assert finding.status == "undecided" and "bad is in ignore_changes" in finding.message
    assert not testing.run(program, rules=rejecting, check=False).ok


def test_the_children_of_a_component_that_did_not_run_are_undecided():
    def program():
        pulumi.ComponentResource("my:index:Network", "net", {}, remote=True)

    def exempting():
        rules()
        pulumi.check("my:index:Network", id="B")(lambda r: None)
        pulumi.exempt("A", name="net", reason="reviewed")

    (finding,) = testing.run(program, rules=rules).findings
    assert finding.status == "undecided" and 'children: {"net": [...]}' in finding.message
    assert found(program, children={"net": []}) == []
    assert found(program, exempting) == [("net", "exempt")]


def test_a_program_that_used_no_stand_in_runs_once():
    runs = []
    found(lambda: runs.append(Thing("a", bad=False)))
    assert len(runs) == 1


# The commands

PROGRAM = """
    import pulumi
    first = pulumi.CustomResource("my:index:Thing", "first", {})
    pulumi.CustomResource("my:index:Thing", "assigned", {"bad": first.id.apply(lambda i: not i)})
    bad = pulumi.StackReference("acme/net/prod").get_output("bad")
    pulumi.CustomResource("my:index:Thing", "referring", {"bad": bad})
"""
RULES = """
    import pulumi_like
    def apply():
        @pulumi_like.check("my:index:Thing", id="A")
        def not_bad(r):
            if r.props.bad:
                r.reject("is bad")
        pulumi_like.check("my:index:Other", id="B")(lambda r: None)
        pulumi_like.exempt("C", reason="misspelt")
"""


@pytest.fixture(scope="module")
def command(tmp_path_factory):
    top = tmp_path_factory.mktemp("project")
    (top / "Pulumi.yaml").write_text("name: shop\nruntime: pylike")
    (top / "__main__.py").write_text(textwrap.dedent(PROGRAM))
    (top / "rules.py").write_text(textwrap.dedent(RULES))
    (top / "mocks.yaml").write_text("stack_references: {acme/net/prod: {bad: false}}")
    (top / "base.json").write_text('{"resources": [], "outputs": {}}')
    return lambda *arguments: run(
        [script("pulumi-like"), *arguments, "--rules=rules.py:apply"], cwd=top, check=False
    )


def test_preview_and_diff_give_the_same_findings_and_exit_with_3(command):
    preview, diff = command("preview", "--json"), command("diff", "base.json", "--format=json")
    assert (preview.returncode, diff.returncode) == (3, 3)
    report, other = json.loads(preview.stdout), json.loads(diff.stdout)
    assert report["verdict"] == other["verdict"] == "undecided"
    (finding,), (twin,) = report["findings"], other["findings"]
    assert finding.items() <= twin.items() and finding["subject"].endswith("'referring'")
    assert 'stack_references: {"acme/net/prod": ...}' in finding["message"]
    assert [check["judged"] for check in report["checks"]] == [3, 0]
    assert other["stacks"][0]["checks"] == report["checks"]

    from pulumi_like._cli.reports import junit, markdown, mermaid, sarif

    for format_ in (junit, markdown, mermaid, sarif):
        text = format_.render(report)
        assert "Undecided" in text and "no check has the ID" in text
    assert ElementTree.fromstring(junit.render(report))[0].get("failures") == "1"


def test_a_program_that_fails_on_a_stand_in_is_judged_as_far_as_it_can_be(command, tmp_path):
    (tmp_path / "Pulumi.yaml").write_text("name: shop\nruntime: pylike")
    (tmp_path / "__main__.py").write_text(
        f"import pulumi\nfirst = pulumi.CustomResource({THING!r}, 'first', {{}})\n"
        f"second = pulumi.CustomResource({THING!r}, 'second', {{'bad': first.id}})\n"
        f"pulumi.CustomResource({THING!r}, 'third', {{'bad': second.id.apply(int)}})"
    )
    second, third = json.loads(command("preview", str(tmp_path), "--json").stdout)["findings"]
    assert (second["status"], third["status"]) == ("failed", "undecided")
    assert third["message"].endswith('outputs: {"second": ...}')


def test_a_flag_or_the_mock_gives_0(command):
    allowed = command("preview", "--allow-undecided")
    assert allowed.returncode == 0 and "Undecided. 2 checks on 4 resources" in allowed.stdout
    assert "Resources judged: A 3, B 0." in allowed.stdout
    assert command("preview", "--mocks=mocks.yaml").returncode == 0


@pytest.mark.needs(packages=["pulumi_aws"])
def test_the_example_in_the_manual(tmp_path, monkeypatch):
    (tmp_path / "Pulumi.yaml").write_text("name: shop\nruntime: pylike")
    (tmp_path / "__main__.py").write_text(block("docs/undecided.md", "# __main__.py"))
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "examples/company-rules"))
    flags = ["--json", "--rules=company.rules:apply"]
    result = run([script("pulumi-like"), "preview", *flags], cwd=tmp_path, check=False)
    lines = ["{id} {status}: {message}".format(**f) for f in json.loads(result.stdout)["findings"]]
    assert lines == block("docs/undecided.md", "EC2-1 undecided").splitlines()
