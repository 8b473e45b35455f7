"""docs/diff.md shows what really happens."""

import os
import shlex
import sys

import pytest
import yaml

from pulumi_like import testing
from tests.diff.helpers import Repository
from tests.support.docs import block, blocks
from tests.support.processes import run

PAGE = "docs/diff.md"

pytestmark = pytest.mark.needs(tools=["git"], packages=["pulumi_aws"])


@pytest.fixture
def repo(tmp_path):
    before, after, _ = (each.code for each in blocks(PAGE, "python"))
    made = Repository(tmp_path / "repo")
    made.write("Pulumi.dev.yaml", "config: {}")
    made.change(before, before)
    testing.assert_snapshot(testing.run(made.path), made.path / "before.json", update=True)
    made.write("__main__.py", after)
    return made


def test_the_example_prints_what_the_page_shows(repo):
    command, _, shown = block(PAGE, "$ pulumi-like diff").partition("\n")
    assert repo.diff(*shlex.split(command)[3:]).output == shown


def test_the_unit_test_passes(repo, monkeypatch):
    monkeypatch.chdir(repo.path)
    exec(block(PAGE, "def test_"), names := {})
    names["test_the_change_loses_only_what_we_expect"]()


def test_the_job_fails_and_writes_its_summary_in_a_shallow_clone(repo, tmp_path):
    repo.commit()
    repo.git("clone", "-q", "--depth=2", repo.path.as_uri(), str(tmp_path / "clone"))
    script = yaml.safe_load(block(PAGE, "pull_request"))["jobs"]["diff"]["steps"][-1]["run"]
    summary, path = (
        tmp_path / "summary.md",
        f"{os.path.dirname(sys.executable)}:{os.environ['PATH']}",
    )
    env = {**os.environ, "GITHUB_STEP_SUMMARY": str(summary), "PATH": path}
    assert run(["sh", "-c", script], cwd=tmp_path / "clone", env=env, check=False).returncode == 1
    assert "| **replace** | `db` | `aws:rds/instance:Instance` |" in summary.read_text()
