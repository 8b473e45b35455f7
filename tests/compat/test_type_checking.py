"""With the one line from docs/migration.md, a mixed program type-checks and mistakes still show."""

import re
import shutil
import sys
from pathlib import Path

import pytest

from tests.support import ROOT
from tests.support.docs import block
from tests.support.processes import run

PROGRAM = Path(__file__).with_name("mixed_program.py")
COMMANDS = {
    "mypy": ["--strict", "--follow-imports=silent"],
    "pyright": ["--pythonpath", sys.executable],
}


@pytest.mark.parametrize(
    "checker",
    [
        pytest.param(name, marks=pytest.mark.needs(packages=[name, "pulumi", "pulumi_random"]))
        for name in COMMANDS
    ],
)
def test_only_real_mistakes_are_reported(checker, tmp_path):
    shutil.copy(PROGRAM, tmp_path / "program.py")
    (tmp_path / "pulumi_like").symlink_to(ROOT / "pulumi_like")
    (tmp_path / "pulumi.pyi").write_text(block("docs/migration.md", "compat.pulumi import"))
    command = [sys.executable, "-m", checker, *COMMANDS[checker], "program.py"]
    report = run(command, cwd=tmp_path, check=False).stdout
    reported = {int(line) for line in re.findall(r"program\.py:(\d+).* error", report)}
    lines = enumerate(PROGRAM.read_text().splitlines(), 1)
    assert reported == {number for number, line in lines if line.endswith("# mistake")}, report
