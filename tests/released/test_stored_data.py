"""What users stored with an earlier release still opens whole.

Commit dc7af1d wrote the samples from `project/`: the snapshots with `assert_snapshot`, and a state
for each Python with `pulumi up` and `pulumi stack export`. It saved the text file's provider
with the attributes that its test reads. Never write them again.
A new format gets new samples beside these.
"""

import json
import shutil
import sys
from pathlib import Path

import pytest

import pulumi_like
from pulumi_like import compat, testing
from pulumi_like.dynamic._format import Stored
from pulumi_like.dynamic._pickling import _load, restore

HERE = Path(__file__).parent
STATE = HERE / f"state-{sys.implementation.cache_tag}.json"

needs_a_state = pytest.mark.skipif(
    sys.version_info >= (3, 15), reason="that release could not save a provider on this Python"
)


def saved_provider(state):
    return json.loads(state.read_bytes())["deployment"]["resources"][-1]["inputs"]["__provider"]


@pytest.mark.parametrize("kind", ["update", "preview"])
def test_a_snapshot_still_matches_its_program(kind, tmp_path):
    sample = shutil.copy(HERE / f"snapshot-{kind}.json", tmp_path)  # safe from an update
    stack = testing.run(HERE / "project", stack="prod", preview=kind == "preview")
    testing.assert_snapshot(stack, sample, update=False)
    with pytest.raises(testing.SnapshotMismatch):
        testing.assert_snapshot(testing.run(lambda: None), sample, update=False)


@pytest.mark.parametrize("state", sorted(HERE.glob("state-*.json")), ids=lambda path: path.stem)
def test_a_saved_provider_is_read_on_any_python(state):
    stored = Stored.parse(saved_provider(state))
    assert (stored.version, f"state-{stored.python}") == (1, state.stem)
    assert stored.modules == {"journal.py": (HERE / "project/journal.py").read_text()}


@needs_a_state
def test_a_saved_provider_runs_without_its_project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with compat.installed():
        provider = restore(Stored.parse(saved_provider(STATE)))
    created = provider.create({"key": "n2"})
    provider.delete(created.id, created.outs)
    assert (tmp_path / "calls.log").read_text() == "delete n2 hello there hello\n"


def test_a_saved_provider_finds_our_objects_although_their_modules_have_moved():
    stored = Stored.parse((HERE / "provider-with-our-objects.txt").read_text().strip())
    with compat.installed():
        provider = _load(stored)  # it holds no bytecode, so any Python can
    assert type(provider.config) is pulumi_like.Config and provider.config.name == "app"
    assert provider.timeouts == pulumi_like.CustomTimeouts(create="5m")
    assert (provider.base, provider.stack) == (pulumi_like.ComponentResource, pulumi_like.get_stack)


@needs_a_state
def test_a_stack_shows_no_changes_and_is_destroyed_after_its_code_is_gone(new_project):
    project = new_project("shop")
    project.copy_from(HERE / "project")
    project.pulumi("stack", "import", "--file", str(STATE))
    assert project.preview().changed == []

    (project.path / "journal.py").unlink()
    project.program("")
    project.destroy()
    assert (project.path / "calls.log").read_text() == "delete n1 hello there hello\n"
