"""The code in docs/migration.md works. test_type_checking.py covers its line for type checkers."""

import sys

from tests.support.docs import block
from tests.support.processes import run

PAGE = "docs/migration.md"


def test_the_switch_example_runs():
    assert run([sys.executable, "-c", block(PAGE, "compat.install()")]).returncode == 0


def test_the_example_test_passes_with_the_documented_setting(tmp_path):
    (tmp_path / "test_example.py").write_text(block(PAGE, "class Echo"))
    (tmp_path / "pytest.ini").write_text("[pytest]\npulumi_like = true\n")
    assert "1 passed" in run([sys.executable, "-m", "pytest", "-q"], cwd=tmp_path).stdout
