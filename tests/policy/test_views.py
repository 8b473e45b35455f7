"""What a pack's rules read, on the real CLI."""

import json
import re
from importlib.metadata import version

import pytest

from tests.checks import probes
from tests.policy.helpers import program, serving, verdicts
from tests.support import ROOT


@pytest.mark.needs(packages=["pulumi_aws"])
def test_the_table_of_probes_and_the_default_provider(project):
    expected = probes.expected(ROOT)
    project.add_echo_provider("aws", version("pulumi_aws"))
    for folder in ("", "pack/"):
        project.write(f"{folder}probes.py", (ROOT / "tests/checks/probes.py").read_text())
    project.program("import probes, pulumi_aws\nprobes.declare(pulumi_aws)\n")
    project.config({"aws:region": "us-east-1"})
    rules = f"""
        import json, probes

        def look(r):
            print("answers of", type(r).__name__, json.dumps(probes.answers(r, {list(expected)!r})))

        pulumi.transform("aws:*")(look)
        pulumi.check("aws:*", id="A")(look)
        pulumi.check("pulumi:providers:aws", id="P")(lambda r: r.warn(r.props.region))
        pulumi.check(id="ALL")(lambda r: r.warn("seen"))
    """
    result = project.preview(serving(project, rules))
    answers = dict(re.findall(r"answers of (\w+) (.*)", result.output))
    assert {kind: json.loads(text) for kind, text in answers.items()} == dict.fromkeys(
        ["SelectedResource", "CheckedResource"], expected
    )
    found = [(policy, message) for policy, _, _, message in verdicts(result)]
    assert found == [("ALL", "seen"), ("P", "us-east-1")]


@pytest.mark.parametrize(
    ("rules", "complaint"),
    [
        (
            "pulumi.transform(THING)(lambda r: r.opts.retain_on_delete or r.reject('no'))",
            "a policy pack cannot read the option retain_on_delete",
        ),
        ("pulumi.check('pulumi:provider:echo', id='A')(print)", "selects no type"),
        ("transforms.protect()\npulumi.check(THING, id='A')", "write @ before it"),
    ],
)
def test_a_rule_that_cannot_work_fails_the_preview(project, rules, complaint):
    program(project, 'Thing("a", pulumi.ResourceOptions(retain_on_delete=True))')
    result = project.preview(serving(project, rules), check=False)
    assert not result.ok and complaint in result.output
