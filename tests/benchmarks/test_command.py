"""The benchmarks still run. Their figures are not judged here."""

import sys

import pytest

from tests.support import ROOT
from tests.support.processes import run


@pytest.mark.engine
@pytest.mark.needs(
    tools=["pulumi", "pulumi-language-python"],
    packages=["pulumi", "grpc_tools", "pulumi_kubernetes", "pulumi_policy", "pulumi_random"],
)
def test_each_way_of_measuring_gives_a_row_with_a_ratio():
    names = ["test-25", "all", "preview-25-transforms", "cold-kubernetes", "pytest-kubernetes"]
    names.append("pack-25")
    table = run([sys.executable, "-m", "benchmarks", "--repeat=1", *names], cwd=ROOT).stdout
    ratios = [row.split("|")[5].strip() for row in table.splitlines()[2:]]
    assert len(ratios) == len(names)
    assert all(float(ratio.removesuffix("x")) > 0 for ratio in ratios)
