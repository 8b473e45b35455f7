"""Classes written for `pulumi_like.provider`, under the real OpenTofu."""

import json

import pytest

from pulumi_like import terraform
from tests.terraform.helpers import PLUGINS, interrupt_once_it_makes

pytestmark = pytest.mark.engine

HEADER = """
terraform {
  required_providers {
    notes = { source = "example.test/team/notes" }
  }
}
provider "notes" { folder = "desk" }
"""


@pytest.fixture
def desk(tofu):
    terraform.install(PLUGINS / "notes.py", project=tofu.path, source="example.test/team/notes")
    tofu.use_mirror(tofu.path / "terraform.d/plugins")
    tofu.write(HEADER, "header.tf")
    tofu.run("init")
    (tofu.path / "desk").mkdir()
    return tofu.path / "desk"


def note(label, *lines):
    return "\n".join([f'resource "notes_sticky_note" "{label}" {{', *lines, "}\n"])


def seen(path):
    return json.loads(path.read_text())


def test_values_of_every_type_arrive_and_plan_no_further_change(tofu, desk):
    tofu.write(
        note(
            "rich",
            'name = "rich"\n text = "héllo"\n colour = "pink"\n weight = 1 / 3',
            'labels = ["b", "a", "b"]\n margins = [{ top = 1 }, { top = 3, left = 4 }]',
            "extra = { list = tolist([0.1]), map = tomap({ a = true }), none = null }",
            'attachment = "attached"\n pin = "hunter2"',
        )
        + note("plain", 'name = "plain"\n extra = [notes_sticky_note.rich.length]')
        + 'data "notes_count_notes" "all" { depends_on = [notes_sticky_note.plain] }\n'
    )
    assert "hunter2" not in tofu.run("apply").output
    assert seen(desk / "rich") == {
        "text": "héllo",
        "colour": "PINK",
        "weight": 1 / 3,
        "margins": [[1, 2], [3, 4]],
        "extra": {"list": [0.1], "map": {"a": True}, "none": None},
        "attachment": "attached",
    }
    assert seen(desk / "plain")["extra"] == [5]
    assert tofu.state()["plain"]["attributes"]["colour"] == "yellow"
    assert tofu.state()["all"]["attributes"]["result"] == 2
    assert "No changes." in tofu.run("plan", "-detailed-exitcode").stdout


def test_update_replace_drift_ignore_changes_import_and_destroy(tofu, desk):
    ignoring = 'name = "ignored"\n lifecycle { ignore_changes = [text] }'
    steady = note("drifted", 'name = "drifted"\n text = "mine"') + note("lost", 'name = "lost"')
    tofu.write(
        steady
        + note("edited", 'name = "edited"\n text = "one"\n weight = 2')
        + note("renamed", 'name = "before"')
        + note("ignored", ignoring, 'text = "first"')
    )
    tofu.run("apply")
    for name in ("drifted", "found"):
        (desk / name).write_text('{"text": "theirs"}')
    (desk / "lost").unlink()
    tofu.write(
        steady
        + note("edited", 'name = "edited"\n text = "three"')
        + note("renamed", 'name = "after"')
        + note("ignored", ignoring, 'text = "second"\n weight = 1')
        + note("found", 'name = "found"\n text = "theirs"')
        + 'import {\n to = notes_sticky_note.found\n id = "found"\n}\n'
    )
    assert "1 imported, 2 added, 3 changed, 1 destroyed" in tofu.run("apply").stdout
    assert {path.name: seen(path)["text"] for path in desk.iterdir()} == {
        "after": "",
        "drifted": "mine",
        "edited": "three",
        "found": "theirs",
        "ignored": "first",
        "lost": "",
    }
    edited = tofu.state()["edited"]["attributes"]
    assert (edited["length"], edited["serial"], edited["weight"]) == (5, "no-edited", None)
    tofu.run("destroy")
    assert (list(desk.iterdir()), tofu.state()) == ([], {})


def test_a_diff_method_decides_what_changes(tofu, desk):
    def apply(text, comment):
        (tofu.path / "source").write_text(text)
        arguments = f'source = "source"\n comment = {comment}\n _ {{ count = 2 }}'
        tofu.write(f'resource "notes_copy" "it" {{\n {arguments}\n}}')
        summary = tofu.run("apply").stdout
        assert (tofu.path / "copy").read_text() == text * 2
        return summary

    apply("first", '"a"')
    assert "0 added, 0 changed, 0 destroyed" in apply("first", '"b"')
    assert "0 added, 1 changed, 0 destroyed" in apply("edited", '"a"')
    assert "0 added, 1 changed, 0 destroyed" in apply("edited", "null")
    assert "1 added, 0 changed, 1 destroyed" in apply("new", "null")


def test_a_failure_never_loses_what_exists(tofu, desk):
    tofu.write(
        note("partial", 'name = "partial"\n text = "smudge"\n pin = "hunter2"')
        + note("whole", 'name = "whole"\n text = "fine"')
    )
    assert "the ink ran over [secret]" in tofu.run("apply", check=False).stderr
    assert tofu.state()["partial"]["status"] == "tainted"

    tofu.write(note("whole", 'name = "whole"\n text = "jam"'))
    assert "the pen is jammed" in tofu.run("apply", check=False).stderr
    assert tofu.state()["whole"]["attributes"]["text"] == "fine"
    assert [path.name for path in desk.iterdir()] == ["whole"]


def test_validate_points_at_each_bad_argument(tofu, desk):
    tofu.write(
        note("a", 'name = "a/b"') + note("b", 'name = "b"\n margins = [{ top = 1, lft = 2 }]')
    )
    report = json.loads(tofu.run("validate", "-json", check=False).stdout)
    found = {each["summary"]: each["snippet"]["code"] for each in report["diagnostics"]}
    assert found.pop("name: must not contain a slash") == 'name = "a/b"'
    assert list(found) == ["margins[0].lft: is not a known field; did you mean 'left'?"]


def test_ctrl_c_cancels_a_create_and_keeps_its_record(tofu, desk):
    tofu.write(note("slow", 'name = "slow"\n text = "slow"'))
    with tofu.start("apply") as process:
        interrupt_once_it_makes(desk / "slow", process)
        assert not tofu.finish(process).ok
    assert tofu.state()["slow"]["status"] == "tainted"
