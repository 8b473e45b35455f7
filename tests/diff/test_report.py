"""The gate, and what the report shows."""

import json
from argparse import Namespace

import pytest

import pulumi_like as pulumi
from pulumi_like import testing
from pulumi_like._cli.diff_report import StackReport, show
from pulumi_like._diff.steps import Diff, Step
from tests.diff.helpers import thing

DB = "aws:rds/instance:Instance"


def diff(before, after, **how):
    return testing.diff(testing.run(before, **how), testing.run(after, **how))


def values(old, new):
    (step,) = diff(lambda: thing("a", old), lambda: thing("a", new)).steps
    return [tuple(each.values()) for each in step.values]


@pytest.fixture
def report(capfd):
    def shown(*changes, fail_on="delete,replace", allow=(), format="text"):
        outcomes = [StackReport(".", "proj", f"s{n}", each) for n, each in enumerate(changes)]
        how = Namespace(
            fail_on=fail_on.split(","), allow=allow, format=format, allow_undecided=False
        )
        return show(outcomes, how), *capfd.readouterr()

    return shown


@pytest.fixture(scope="module")
def change():
    def before():
        thing("kept", retain_on_delete=True), thing("a", {"n": 1}), thing("guarded", protect=True)
        thing("db", {"engine": "postgres"}, DB), thing("big", {"instanceClass": "a"}, DB)

    def after():
        thing("a", {"n": 2}), thing("guarded")
        thing("db", {"engine": "mysql"}, DB), thing("big", {"instanceClass": "b"}, DB)

    return diff(before, after)


def test_the_gate_says_what_is_certain_and_what_is_doubt(report, change):
    doubt = Diff([Step("unknown", "urn:x", "x", "t")])
    status, out, err = report(change, doubt)
    assert (status, err) == (
        1,
        "error: --fail-on matches: replace (1), may replace (1), unknown (1)\n",
    )
    assert out.index("'db'") < out.index("'a'") < out.index("'kept'") < out.index("'big'")
    assert report(change, fail_on="delete")[0] == 0
    assert report(doubt, fail_on="delete")[0] == 1
    assert report(change, fail_on="unprotect")[::2] == (
        1,
        "error: --fail-on matches: unprotect (1)\n",
    )


@pytest.mark.parametrize("pattern", ["db", DB, "aws:rds:Instance", "aws:*", "urn:pulumi:*::db"])
def test_allow_approves_by_name_type_or_urn_and_the_report_lists_it(report, change, pattern):
    assert report(change, allow=[pattern])[0] == 1
    status, out, _ = report(change, allow=[pattern, "a"])
    assert status == 0 and f"allowed: replace {DB} 'db', by --allow {pattern}" in out
    assert (
        f"| replace, allowed by `{pattern}` | `db`"
        in report(change, allow=[pattern], format="markdown")[1]
    )
    steps = json.loads(report(change, allow=[pattern], format="json")[1])["steps"]
    assert {s["name"]: s["allowed_by"] for s in steps if s["allowed_by"]} == {"db": pattern}


def test_a_pattern_that_names_nothing_approves_nothing(report, change):
    status, _, err = report(change, allow=["a", "d"])
    assert status == 1 and "--allow d names no step" in err


def test_values_are_shown_before_and_after():
    assert values({"n": 1, "tags": {"a": "x"}}, {"n": 2.5, "tags": {"b": True}}) == [
        ("n", "1", "2.5"),
        ("tags.a", '"x"', "(none)"),
        ("tags.b", "(none)", "true"),
    ]


def test_only_the_part_of_a_long_text_that_changes_is_shown():
    script = "".join(f"echo {n}\n" for n in range(100))
    assert values({"s": script}, {"s": script.replace("echo 57", "rm 57")}) == [
        ("s, line 58", '"echo 57"', '"rm 57"')
    ]
    ((_, before, after),) = values({"s": "x" * 999 + "a"}, {"s": "x" * 999 + "b"})
    assert (before[-3:], after[-3:]) == ('xa"', 'xb"') and len(before) < 50
    tasks = (json.dumps([{"name": "api", "image": f"api:{n}"}]) for n in (1, 2))
    assert values(*({"s": each} for each in tasks)) == [("s[0].image", '"api:1"', '"api:2"')]


def test_a_policy_shows_the_statements_that_change():
    read, write, all_ = ({"Action": action} for action in ("s3:Get", "s3:Put", "*"))
    old, new = ({"p": json.dumps({"Statement": each})} for each in ([read, write], [all_, read]))
    assert values(old, new) == [("p.Statement", '{"Action": "s3:Put"}', '{"Action": "*"}')]
    single = {"p": json.dumps({"Statement": read})}
    assert values(single, old) == [("p.Statement", "(none)", '{"Action": "s3:Put"}')]


def test_no_format_shows_a_secret(report):
    def program(text, is_secret):
        def declare():
            hidden = pulumi.Output.secret(text)
            inputs = {"a": hidden, "b": [{"deep": hidden}] * is_secret}
            inputs["c"] = hidden.apply(lambda t: {t: 1})
            inputs["d"] = pulumi.Output.unsecret(
                hidden.apply(lambda t: json.dumps(["x" * 150 + t]))
            )
            inputs["e"] = hidden if is_secret else "almost-" + text[:-1]
            thing("a", inputs | {"f": hidden.apply(pulumi.StringAsset)}, DB)

        return declare

    change = diff(program('hun"ter2é', 0), program('sword"fishé', 1))
    assert len(change.steps[0].values) == 6
    for format in ("text", "json", "markdown"):
        out = report(change, format=format)[1]
        assert "[secret]" in out and not any(word in out for word in ("ter2", "sword", "fish"))


def test_a_comment_keeps_the_most_dangerous_steps_of_all_stacks(report):
    def steps(op, count):
        shown = [{"path": "p", "before": "x" * 150, "after": "y" * 150}] * 40
        return Diff(
            [Step(op, f"u{n}", f"{op}-{n}", "t", ["p"], values=shown) for n in range(count)]
        )

    stacks = (
        *[Diff([])] * 900,
        *[steps("update", 9)] * 300,
        steps("replace", 3),
        steps("delete", 400),
    )
    _, out, _ = report(*stacks, format="markdown")
    assert len(out) < 65_536 and "Left out for lack of room: update (" in out
    assert out.startswith("**Failed:** delete (400), replace (3).\n\n## `proj`, stack `s1201`")
    assert out.index("`delete-399`") < out.index("`replace-2`") < out.index("`update-0`")
    _, out, _ = report(steps("update", 100), steps("replace", 1), format="markdown")
    assert out.count("x" * 150) == 12 and "`update-99`" in out
