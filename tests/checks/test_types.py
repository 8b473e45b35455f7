"""With one annotation, mypy and pyright know a rule's inputs."""

import re
import shutil
import sys
from pathlib import Path

import pytest

from tests.compat.test_type_checking import COMMANDS
from tests.support import ROOT
from tests.support.processes import run

RULES = Path(__file__).with_name("typed_rules.py")


@pytest.mark.parametrize(
    "checker",
    [
        pytest.param(name, marks=pytest.mark.needs(packages=[name, "pulumi", "pulumi_random"]))
        for name in COMMANDS
    ],
)
def test_misspelt_and_mistyped_inputs_are_reported(checker, tmp_path):
    shutil.copy(RULES, tmp_path / "rules.py")
    (tmp_path / "pulumi_like").symlink_to(ROOT / "pulumi_like")
    command = [sys.executable, "-m", checker, *COMMANDS[checker], "rules.py"]
    report = run(command, cwd=tmp_path, check=False).stdout
    reported = {int(line) for line in re.findall(r"rules\.py:(\d+).* error", report)}
    lines = enumerate(RULES.read_text().splitlines(), 1)
    assert reported == {number for number, line in lines if line.endswith("# mistake")}, report
