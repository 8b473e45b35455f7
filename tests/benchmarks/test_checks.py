"""The benchmark of checks, at a small size."""

import sys

from tests.support import ROOT
from tests.support.processes import run


def test_checks_add_no_round_trip():
    command = [sys.executable, "-m", "benchmarks.checks", "--resources=30", "--repeat=1"]
    rows = [row.split("|")[2:4] for row in run(command, cwd=ROOT).stdout.splitlines()[2:]]
    (plain, plain_checked), (transformed, transformed_checked) = (map(int, row) for row in rows)
    assert 30 < plain == plain_checked < 60 < transformed == transformed_checked
