"""For random pairs of programs, our steps are those of `pulumi preview`, from every kind of base.

CI runs a few. `DIFF_PAIRS=300 pytest tests/diff/test_against_the_engine.py` runs more.
"""

import json
import os

import pytest

from pulumi_like import testing
from tests.diff.helpers import Repository
from tests.diff.pairs import SCHEMA, Pair

SEEDS = range(int(os.environ.get("DIFF_PAIRS", "8")))


def engine_steps(events):
    steps = set()
    for step in (
        each["resourcePreEvent"]["metadata"] for each in events if "resourcePreEvent" in each
    ):
        if step["op"] in ("create", "update", "replace", "delete"):
            steps.add((step["op"], step["urn"]))
        if step.get("old") and step.get("new") and step["old"]["urn"] != step["urn"]:
            steps.add(("move", step["urn"]))
    return {(op, urn) for op, urn in steps if not urn.endswith("::default")}


def our_steps(pair, export, folder):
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
    for name, base in {"git": "HEAD", "export": export, "snapshot": snapshot}.items():
        found[f"command, {name}"] = repository.report(base, "--schema", schema)["steps"]
    return found


def assert_alike(way, steps, succeeded, events):
    """A preview that fails stops part of the way, and so shows only some of the steps."""
    ours, theirs = {(step["op"], step["urn"]) for step in steps}, engine_steps(events)
    if way.endswith("snapshot") and any("masked" in "".join(step["reasons"]) for step in steps):
        return  # what follows from a secret cannot be known from a snapshot
    assert any(step["refused"] for step in steps) == (not succeeded), way
    if succeeded:
        assert ours == theirs, way
    elif not any(step["refused"] and step["op"] == "unknown" for step in steps):
        assert ours >= theirs, way


@pytest.mark.parametrize("seed", SEEDS)
def test_the_steps_are_those_of_a_preview(project, tmp_path, seed):
    pair, export = Pair(seed), tmp_path / "export.json"
    project.program(pair.before)
    project.up()
    export.write_text(project.export().text)
    project.program(pair.after)
    preview = project.preview(check=False)
    for way, steps in our_steps(pair, export, tmp_path).items():
        assert_alike(way, steps, preview.returncode == 0, preview.events)
