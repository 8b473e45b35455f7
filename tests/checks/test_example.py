"""examples/company-rules: its own tests, run as its owner would run them."""

import sys

import pytest

from tests.support import ROOT
from tests.support.processes import run


@pytest.mark.needs(packages=["pulumi_aws"])
def test_no_attempt_gets_round_the_companys_rules():
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider"]
    assert " passed" in run(command, cwd=ROOT / "examples/company-rules").stdout
