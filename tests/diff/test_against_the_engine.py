"""For random pairs of programs, our steps are those of `pulumi preview`, from every kind of base.

CI runs a few, and gives the command one base of each. `DIFF_PAIRS=300` runs more, with all bases.
"""

import json
import os
import textwrap

import pytest

from pulumi_like import testing
from tests.diff.helpers import Repository
from tests.diff.pairs import EXISTING, HEAD, SCHEMA, Pair

SEEDS = range(int(os.environ.get("DIFF_PAIRS", "8")))
BASES = "git", "export", "snapshot"

#: What only a provider or an export can know: the base that does, and the words of our doubt.
UNKNOWABLE = [
    ("export", "masked in the snapshot"),
    ("export", "deletes it if the ID is another"),
    ("export", "import_ may replace it"),
    ("none", "if that is deleted first"),
]


def engine_steps(events):
    """An import is a create here, and so is the replacement of what was only read."""
    ops, steps = {}, set()
    for step in (
        each["resourcePreEvent"]["metadata"] for each in events if "resourcePreEvent" in each
    ):
        old, urn = step.get("old") or {}, step["urn"]
        op = "create" if step["op"] == "replace" and old.get("external") else step["op"]
        ops.setdefault(urn, set()).add("create" if op == "import" else op)
        if old and step.get("new") and old["urn"] != urn and not old.get("external"):
            steps.add(("move", urn))
    for urn, found in ops.items():  # an import is followed by an update to the program's inputs
        steps |= {(op, urn) for op in ("create", "replace", "update") if op in found}
        steps -= {("update", urn)} if found & {"create", "replace"} else set()
        steps |= {("delete", urn)} if "delete" in found else set()
    return {(op, urn) for op, urn in steps if not urn.endswith("::default")}


def our_steps(pair, export, folder, commands=BASES):
    """The steps as dictionaries, by the way in which they were found."""
    repository = Repository(folder / "repository")
    schema, snapshot = folder / "schema.json", folder / "snapshot.json"
    schema.write_text(json.dumps(SCHEMA))
    repository.change(pair.before, pair.before)
    before = testing.run(repository.path)
    testing.assert_snapshot(before, snapshot, update=True)
    repository.write("__main__.py", pair.after)
    after = testing.run(repository.path)
    found = {}
    for name, base in {"run": before, "export": export, "snapshot": snapshot}.items():
        found[f"testing.diff, {name}"] = list(
            map(vars, testing.diff(base, after, schemas=schema).steps)
        )
    for name in commands:
        base = {"git": "HEAD", "export": export, "snapshot": snapshot}[name]
        found[f"command, {name}"] = repository.report(base, "--schema", schema)["steps"]
    return found


def assert_alike(way, steps, succeeded, events):
    """A preview that fails stops part of the way, and so shows only some of the steps."""
    steps = [step for step in steps if "pulumi:pulumi:Stack::" not in step["urn"]]  # no resources
    ours, theirs = {(step["op"], step["urn"]) for step in steps}, engine_steps(events)
    doubts = " ".join(reason for step in steps for reason in step["reasons"])
    if any(words in doubts for base, words in UNKNOWABLE if not way.endswith(base)):
        # Nor is what follows from it known. But the gate must not pass.
        stops = any(s["op"] in ("unknown", "replace", "delete") or s["may_replace"] for s in steps)
        assert stops or not any(op in ("replace", "delete") for op, _ in theirs), way
        return
    if any("may not be replaced" in str(each.get("diagnosticEvent")) for each in events):
        # What it imports does not fit the program, which only the cloud can tell. `up` would fail.
        assert {each for each in ours if each[0] == "delete"} <= theirs or not succeeded, way
        return
    assert any(step["refused"] for step in steps) == (not succeeded), way
    if succeeded:
        assert ours == theirs, way
    elif not any(step["refused"] and step["op"] == "unknown" for step in steps):
        assert ours >= theirs, way


@pytest.mark.parametrize("seed", SEEDS)
def test_the_steps_are_those_of_a_preview(project, tmp_path, seed):
    pair, export = Pair(seed), tmp_path / "export.json"
    for id_ in EXISTING:
        project.cloud.put(id_, {})
    project.program(pair.before)
    project.up()
    export.write_text(project.export().text)
    project.program(pair.after)
    preview = project.preview(check=False)
    commands = BASES if "DIFF_PAIRS" in os.environ else [BASES[seed % 3]]
    for way, steps in our_steps(pair, export, tmp_path, commands).items():
        assert_alike(way, steps, preview.returncode == 0, preview.events)


def test_an_export_with_infinity_and_secrets_is_compared_as_the_engine_does(project, tmp_path):
    def program(hidden, plain):
        return HEAD + textwrap.dedent(f"""
            custom("echo:index:Thing", "far", {{"value": [float("inf"), float("-inf")]}})
            custom("echo:index:Thing", "hidden", {{"value": {plain}}})
            tags = Output.secret({{"a": {hidden}, "b": 1}})
            for key in "ab":
                named = ["tags." + key]
                custom("echo:index:Thing", key, {{"tags": tags}}, replace_on_changes=named)
        """)

    project.program(program(1, "'text'"))
    project.up()
    (export := tmp_path / "export.json").write_text(project.export().text)
    project.program(program(2, "Output.secret('text')"))
    steps = testing.diff(export, testing.run(project.path)).steps
    assert [(step.op, step.name) for step in steps] == [("replace", "a"), ("update", "b")]
    assert {(step.op, step.urn) for step in steps} == engine_steps(project.preview().events)
