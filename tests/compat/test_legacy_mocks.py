"""Suites written for `pulumi.runtime.set_mocks` pass unchanged.

They run in processes of their own, because both the switch and the mocks last for a process.
"""

import os
import sys
from pathlib import Path

import pytest

from tests.support.processes import run

pytestmark = pytest.mark.needs(packages=["pulumi", "pulumi_command", "pulumi_random"])

SUITES = Path(__file__).parent / "legacy"


def run_pytest(*arguments):
    isolated = ["-p", "no:cacheprovider", "-c", os.devnull, "--noconftest", f"--rootdir={SUITES}"]
    command = [sys.executable, "-m", "pytest", "-q", *isolated, *arguments]
    return run(command, cwd=SUITES).stdout.splitlines()[-1]


@pytest.mark.parametrize("switch", [[], ["--pulumi-like"]], ids=["official", "ours"])
def test_the_same_suites_pass_on_both_sdks(switch):
    assert run_pytest(*switch, "suite_unittest.py", "suite_pytest.py").startswith("23 passed")


@pytest.mark.parametrize("switch", [[], ["--pulumi-like"]], ids=["official", "ours"])
def test_what_suites_rely_on_beyond_the_documented_api(switch):
    assert run_pytest(*switch, "suite_corners.py").startswith("37 passed")


@pytest.mark.parametrize("switch", [[], ["--pulumi-like"]], ids=["official", "ours"])
def test_applies_and_threads_may_block(switch):
    assert run_pytest(*switch, "suite_waiting.py").startswith("6 passed")


def test_transforms_run_and_nothing_hangs_or_leaks():
    assert run_pytest("--pulumi-like", "suite_gains.py").startswith("17 passed")


def test_an_output_that_is_given_to_json_or_join_gets_its_remedy(tmp_path):
    start = "import json, pulumi\npulumi.runtime.set_mocks(None)\nx = pulumi.Output.secret('x')\n"
    (tmp_path / "test_on_import.py").write_text(start + "json.dumps(x)")
    (tmp_path / "test_inside.py").write_text(start + "def test(): ','.join([x])")
    command = [sys.executable, "-m", "pytest", "--pulumi-like", "--continue-on-collection-errors"]
    report = run(command, cwd=tmp_path, check=False).stdout
    assert "Write Output.json_dumps" in report and 'Write pulumi_like.lift(",".join)' in report


def test_a_suite_runs_under_plain_unittest():
    code = "import pulumi_like.compat as c, unittest; c.install(); unittest.main('suite_unittest')"
    assert "Ran 7 tests" in run([sys.executable, "-c", code], cwd=SUITES).stderr
