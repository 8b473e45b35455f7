"""What mypy and pyright make of a program that uses the conveniences."""

import re
import sys
from pathlib import Path

import pytest

from tests.support import ROOT
from tests.support.processes import run

T_STRINGS = """
address: pulumi.Input[str] = t"{text}:80"
port: pulumi.Input[int] = t"{text}"  # mistake
"""
FLAGS = {
    "mypy": ["--strict", "--follow-imports=silent", "--python-version", "3.14"],
    "pyright": ["--pythonpath", sys.executable, "--pythonversion", "3.14"],
}


@pytest.mark.parametrize(
    "checker", [pytest.param(name, marks=pytest.mark.needs(packages=[name])) for name in FLAGS]
)
def test_only_real_mistakes_are_reported(checker, tmp_path):
    source = Path(__file__).with_name("typed_program.py").read_text() + T_STRINGS
    (tmp_path / "program.py").write_text(source)
    (tmp_path / "pulumi_like").symlink_to(ROOT / "pulumi_like")
    command = [sys.executable, "-m", checker, *FLAGS[checker], "program.py"]
    report = run(command, cwd=tmp_path, check=False).stdout
    reported = {int(line) for line in re.findall(r"program\.py:(\d+).* error", report)}
    lines = enumerate(source.splitlines(), 1)
    assert reported == {number for number, line in lines if line.endswith("# mistake")}, report
