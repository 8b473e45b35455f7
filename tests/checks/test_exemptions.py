"""Exemptions, and rules that are given from outside the program."""

import datetime

import pytest

import pulumi_like as pulumi
from pulumi_like import testing
from tests.checks.helpers import THING, not_public, verdicts
from tests.transforms.helpers import error_of, thing

TODAY = datetime.datetime.now(datetime.timezone.utc).date()
DAY = datetime.timedelta(days=1)


def exempting(*select, **how):
    def program():
        pulumi.exempt("T-1", *select, reason="being retired", **how)
        thing("legacy-1", public=True)

    return program


def only_finding(program, **how):
    (finding,) = testing.run(program, check=False, **how).findings
    return finding


@pytest.mark.parametrize(
    ("select", "how", "status"),
    [
        ([], {}, "exempt"),
        ([THING], {"name": "legacy-*", "until": str(TODAY + DAY)}, "exempt"),
        ([], {"name": "legacy"}, "failed"),
        (["echo:index:Other"], {}, "failed"),
        ([], {"until": TODAY - DAY}, "failed"),
    ],
)
def test_an_exemption_covers_what_it_names_until_it_expires(select, how, status):
    program = exempting(*select, **how)
    assert verdicts(lambda: (not_public(), program())) == [("T-1", status, "legacy-1")]


def test_an_exemption_is_reported_with_its_reason():
    stack = testing.run(lambda: (not_public(), exempting()()))
    assert stack.findings[0].reason == "being retired"
    assert "T-1 is waived (being retired) for" in stack.logs[0].message


def test_a_finding_says_why_an_exemption_does_not_hold():
    expired = exempting(until="2020-01-31")
    assert "expired after 2020-01-31" in only_finding(lambda: (not_public(), expired())).message
    forbidden = only_finding(lambda: (not_public(exemptable=False), exempting()()))
    assert (forbidden.status, "allows none" in forbidden.message) == ("failed", True)


def test_a_program_waives_an_outside_check_unless_that_forbids_it():
    assert only_finding(exempting(), rules=[not_public]).status == "exempt"
    rules = [lambda: not_public(exemptable="outside")]
    assert "allows none from the program" in only_finding(exempting(), rules=rules).message
    rules.append(lambda: pulumi.exempt("T-1", reason="agreed"))
    assert only_finding(lambda: thing("a", public=True), rules=rules).status == "exempt"


def test_a_program_cannot_replace_an_outside_check():
    def weaker():
        not_public(severity="warning")
        thing("a", public=True)

    def another():
        pulumi.check(THING, id="T-1")(lambda r: None)

    assert ("T-1", "failed", "a") in verdicts(weaker, rules=[not_public])
    assert "already has the ID 'T-1'" in error_of(another, rules=[not_public])


@pytest.mark.parametrize(
    "terms", [{"severity": "warning"}, {"description": "Other."}, {"exemptable": False}]
)
def test_checks_from_one_line_share_an_id_only_on_the_same_terms(terms):
    twice = [not_public, not_public]
    assert verdicts(lambda: thing("a", public=True), rules=twice) == [("T-1", "failed", "a")]
    error = error_of(lambda: None, rules=[not_public, lambda: not_public(**terms)])
    assert f"already has the ID 'T-1', with {next(iter(terms))}=" in error


def test_rules_that_register_nothing_get_a_warning():
    def forgetful():
        return not_public

    (warning,) = testing.run(lambda: None, rules=[not_public, forgetful], strict=True).warnings
    assert "forgetful registered no check, exemption or transform" in str(warning)


@pytest.mark.parametrize(
    "rules",
    [
        lambda: pulumi.exempt("T-1", reason="agreed"),
        pulumi.transforms.protect,
        lambda: pulumi.runtime.register_invoke_transform(lambda args: None),
        lambda: pulumi.runtime.register_stack_transformation(lambda args: None),
    ],
)
def test_any_kind_of_rule_counts_as_something(rules):
    assert not testing.run(lambda: thing("a"), rules=[not_public, rules]).warnings


def test_a_program_cannot_catch_a_failure():
    async def program():
        try:
            await thing("a", public=True).id.future()
        except BaseException:
            thing("b").id.recover(lambda error: "")

    assert not testing.run(program, rules=[not_public], check=False).ok


def test_the_same_rules_from_both_sides_give_one_finding():
    found = verdicts(lambda: (not_public(), thing("a", public=True)), rules=[not_public])
    assert found == [("T-1", "failed", "a")]


@pytest.mark.parametrize("how", [{"reason": " "}, {"reason": "x", "until": "June"}])
def test_an_exemption_needs_a_reason_and_a_real_date(how):
    with pytest.raises(ValueError, match=r"reason|date"):
        testing.run(lambda: pulumi.exempt("T-1", **how))


def test_only_the_star_is_special_in_a_name():
    def program():
        pulumi.exempt("T-1", name="db[0]-*", reason="being retired")
        thing("db[0]-a", public=True)
        thing("db0-a", public=True)

    stack = testing.run(program, rules=[not_public], preview=True, check=False)
    statuses = {finding.resource.name: finding.status for finding in stack.findings}
    assert statuses == {"db[0]-a": "exempt", "db0-a": "failed"}
    assert stack.one(name="db[0]-*").name == "db[0]-a"


def test_the_exemption_of_one_resource_does_not_hide_that_a_check_broke_on_another():
    def program():
        @pulumi.check(THING, id="T-1")
        def broken(r):
            r.parent.reject("has a child")
            raise KeyError("size")

        pulumi.exempt("T-1", name="group", reason="being retired")
        group = pulumi.ComponentResource("my:index:Group", "group")
        pulumi.CustomResource(THING, "a", {}, pulumi.ResourceOptions(parent=group))

    assert set(verdicts(program)) == {("T-1", "exempt", "group"), ("T-1", "failed", "a")}


def test_the_last_day_is_read_in_utc_and_alike_on_every_python():
    evening = datetime.datetime.fromisoformat("2020-01-01T23:00-05:00")
    finding = only_finding(exempting(until=evening), rules=[not_public])
    assert "expired after 2020-01-02" in finding.message
    assert "until takes a date" in error_of(exempting(until="2030-W01-1"))


def test_a_description_that_is_no_text_is_refused_where_it_is_given():
    assert "description is text" in error_of(lambda: not_public(description=["Private."]))


def test_an_exemption_from_no_check_is_pointed_out():
    stack = testing.run(lambda: pulumi.exempt("T1", reason="x"), rules=[not_public])
    assert "no check has the ID 'T1'; did you mean 'T-1'?" in stack.warnings[0]


RULES = """
import pulumi_like

async def apply():
    pulumi_like.check("echo:*", id="F-1")(lambda r: r.reject("no"))
"""


@pytest.mark.parametrize("name", ["house_rules:apply", "house_rules.py:apply"])
def test_rules_are_found_by_name(name, tmp_path, monkeypatch):
    (tmp_path / "house_rules.py").write_text(RULES)
    monkeypatch.chdir(tmp_path)
    assert verdicts(lambda: thing("a"), rules=[name]) == [("F-1", "failed", "a")]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("house_rules", "module:function or file.py:function"),
        ("house_rules:aply", "did you mean 'apply'"),
        ("house_rules:pulumi_like", "not a function"),
        ("absent.rules:apply", "no module 'absent.rules'"),
        ("absent.py:apply", "no file of rules"),
    ],
)
def test_rules_that_are_not_there_stop_the_run_before_the_program(
    name, message, tmp_path, monkeypatch
):
    (tmp_path / "house_rules.py").write_text(RULES)
    monkeypatch.chdir(tmp_path)
    assert message in error_of(lambda: pytest.fail("it ran"), rules=[name])


@pytest.mark.parametrize(
    ("statement", "is_package"),
    [
        ("import wording", False),
        ("import wording", True),
        ("from house import wording", True),
        ("from . import wording", True),
    ],
)
def test_a_file_of_rules_and_the_program_each_import_their_own_modules(
    statement, is_package, tmp_path
):
    files = {
        "house/wording.py": "TEXT = 'of the rules'",
        "house/rules.py": f"""
import pulumi_like

def apply():
    {statement}
    pulumi_like.check("echo:*", id="F-1")(lambda r: r.warn(wording.TEXT))
""",
        "app/Pulumi.yaml": "name: app\nruntime: pylike",
        "app/wording.py": "TEXT = 'of the program'",
        "app/__main__.py": f"import pulumi, wording as w\npulumi.CustomResource({THING!r}, w.TEXT)",
    }
    for name, text in (files | ({"house/__init__.py": ""} if is_package else {})).items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    finding = only_finding(tmp_path / "app", rules=[f"{tmp_path}/house/rules.py:apply"])
    assert (finding.message, finding.resource.name) == ("of the rules", "of the program")
