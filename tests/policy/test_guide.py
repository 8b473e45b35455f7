"""The code in docs/policy-packs.md, with the example company's rules as the pack."""

import shlex
import shutil
from importlib.metadata import version

import pytest

from pulumi_like import testing
from tests.policy.helpers import verdicts
from tests.support import ROOT
from tests.support.docs import block, blocks

PAGE = "docs/policy-packs.md"
EXAMPLE = ROOT / "examples/company-rules"

pytestmark = [
    pytest.mark.needs(packages=["pulumi_aws"]),
    pytest.mark.filterwarnings("ignore::DeprecationWarning"),
]


def test_the_page_has_no_example_beyond_those_below():
    assert len(blocks(PAGE)) == 4


def test_the_companys_rules_as_a_pack(project, monkeypatch):
    project.add_echo_provider("aws", version("pulumi_aws"))
    project.program((EXAMPLE / "app/__main__.py").read_text())
    for name in ("PulumiPolicy.yaml", "__main__.py"):
        project.write(f"../pack/{name}", block(PAGE, f"# {name}"))
    shutil.copytree(EXAMPLE / "company", project.path / "../pack/company")
    preview, analyze = (shlex.split(line)[1:] for line in block(PAGE, "analyze").splitlines())

    result = project.pulumi(*preview, check=False)
    monkeypatch.syspath_prepend(EXAMPLE)
    in_a_test = testing.run(project.path, rules="company.rules:apply", preview=True, check=False)
    expected = [
        ("RDS-1", "legacy", "advisory", "waived (being retired): is public"),
        ("RDS-1", "orders", "mandatory", "is public"),
        ("S3-2", "receipts", "mandatory", "has no public access block"),
    ]
    assert verdicts(result) == expected
    assert [(f.id, f.resource.name) for f in in_a_test.findings] == [e[:2] for e in expected]
    assert ("keep_logs_90_days", "api") in result.remediations

    levels = project.write("levels.json", block(PAGE, "advisory"))
    result = project.pulumi(*preview, f"--policy-pack-config={levels}", check=False)
    mandatory = {policy for policy, _, level, _ in verdicts(result) if level == "mandatory"}
    assert mandatory == {"default_tags"}

    project.up()
    result = project.pulumi(*analyze, check=False)
    assert result.returncode != 0 and "RDS-1" in result.output and "S3-2" in result.output
