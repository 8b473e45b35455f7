"""coverage.py counts the lines of a program that blocks, whatever its settings."""

import json
import sys

import pytest

from tests.support.processes import run

PROGRAM = """
import pulumi_like as pulumi
import helpers

def use(value):
    found = helpers.look_up()
    if found is None:
        return "never"
    return value

async def use_later(value):
    helpers.look_up()
    return value

helpers.look_up()
thing = pulumi.CustomResource("a:b:C", "c", {})
for number in range(3):
    pulumi.export(f"n{number}", thing.id.apply(use).apply(use_later))
"""
HELPERS = """
import pulumi_like as pulumi

def look_up():
    result = pulumi.runtime.invoke("a:b:get", {"x": 1})
    return result
"""
TEST = """
from pulumi_like import testing

stack = testing.run("infra")
assert len(stack.invokes) == 7
"""


@pytest.mark.needs(packages=["coverage"])
@pytest.mark.parametrize("flags", [(), ("--branch",), ("--concurrency=thread,greenlet",)])
def test_only_the_line_that_never_ran_is_missed(tmp_path, flags):
    (tmp_path / "infra").mkdir()
    files = {"infra/__main__.py": PROGRAM, "infra/helpers.py": HELPERS, "check.py": TEST}
    for name, source in files.items():
        (tmp_path / name).write_text(source)
    coverage = [sys.executable, "-m", "coverage"]
    run([*coverage, "run", "--source=.", *flags, "check.py"], cwd=tmp_path)
    report = json.loads(run([*coverage, "json", "-qo-"], cwd=tmp_path).stdout)["files"]
    missed = {name: file["missing_lines"] for name, file in report.items()}
    assert missed == {"check.py": [], "infra/__main__.py": [8], "infra/helpers.py": []}
    branches = [each for file in report.values() for each in file.get("missing_branches", ())]
    assert branches == ([[7, 8]] if "--branch" in flags else [])
