"""The benchmark of diffs still runs, and finds the steps that it expects."""

import sys

import pytest

from tests.support import ROOT
from tests.support.processes import run


@pytest.mark.needs(tools=["git"])
def test_each_size_gives_a_row():
    table = run([sys.executable, "-m", "benchmarks.diff", "20", "--repeat=1"], cwd=ROOT).stdout
    assert table.splitlines()[2].startswith("| 20 |")


@pytest.mark.needs(tools=["git"])
def test_stacks_give_a_row():
    command = [sys.executable, "-m", "benchmarks.diff_stacks", "1", "--jobs=1", "--repeat=1"]
    assert run(command, cwd=ROOT).stdout.splitlines()[2].startswith("| 1 |")
