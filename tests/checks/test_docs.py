"""The code in docs/rules.md, from a unit test to a deployment."""

import shlex
import sys
from importlib.metadata import version

import pytest
import yaml

from pulumi_like import testing
from tests.support import ROOT
from tests.support.docs import block, blocks
from tests.support.processes import run, script

PAGE = "docs/rules.md"
APP = ROOT / "examples/company-rules/app"

pytestmark = [
    pytest.mark.needs(packages=["pulumi_aws"]),
    pytest.mark.filterwarnings("ignore::DeprecationWarning"),
]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "company").mkdir()
    (tmp_path / "company/rules.py").write_text(block(PAGE, "# company/rules.py"))
    for name in ("Pulumi.yaml", "__main__.py"):
        (tmp_path / name).write_text((APP / name).read_text())
    return tmp_path


def test_the_page_has_no_example_beyond_those_below():
    assert len(blocks(PAGE)) == 4


def test_the_unit_test(folder):
    (folder / "test_rules.py").write_text(block(PAGE, "# test_rules.py"))
    assert "1 passed" in run([sys.executable, "-m", "pytest", "--pulumi-like"], cwd=folder).stdout


def test_the_report(folder):
    command, _, output = block(PAGE, "$ pulumi-like").partition("\n")
    result = run([script("pulumi-like"), *shlex.split(command)[2:]], cwd=folder, check=False)
    assert (result.returncode, result.stdout) == (1, output)


def test_the_runtime_option_in_a_unit_test(folder):
    (folder / "Pulumi.yaml").write_text(f"name: shop\n{block(PAGE, 'options:')}")
    findings = testing.run(folder, preview=True, check=False).findings
    assert [each.status for each in findings] == ["exempt", "failed", "warned"]


def test_the_runtime_option_on_the_real_cli(project):
    project.add_echo_provider("aws", version("pulumi_aws"))
    project.write("company/rules.py", block(PAGE, "# company/rules.py"))
    project.program((APP / "__main__.py").read_text())
    project.settings(**yaml.safe_load(block(PAGE, "options:")))
    assert "RDS-1 failed for aws:rds/instance:Instance 'orders'" in project.up(check=False).output
    assert "orders" not in project.state()
