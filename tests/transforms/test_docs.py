"""The code in docs/transforms.md."""

from importlib.metadata import version

import pytest
import yaml

from pulumi_like import testing
from tests.support.docs import block, blocks

PAGE = "docs/transforms.md"

pytestmark = [
    pytest.mark.needs(packages=["pulumi_aws"]),
    pytest.mark.filterwarnings("ignore::DeprecationWarning"),
]


def run(containing, **how):
    code = block(PAGE, containing)
    return testing.run(lambda: exec(code, {"__name__": "example"}), **how)


def test_the_page_has_no_example_beyond_those_below():
    assert len(blocks(PAGE, "python")) == 7


def test_keeping_data():
    stack = run("def keep_data")
    assert [each.opts.protect for each in stack.resources] == [True, True]
    assert [each.name for each in stack.all(inputs={"deletionProtection": True})] == ["orders"]


def test_scoping():
    stack = run("class Jobs")
    assert stack.one(name="unrelated").inputs == {}
    assert stack.one(name="invoices-inbox").inputs == {
        "messageRetentionSeconds": 604800,
        "tags": {"cost-center": "billing"},
    }


def test_invoking_and_injecting():
    stack = run("def log_access", invokes={"aws:*getCallerIdentity": {"accountId": "123"}})
    uploads, logs = stack.one(name="uploads"), stack.one(name="logs")
    assert uploads.inputs["logging"] == {"targetBucket": logs.id, "targetPrefix": "123/uploads/"}
    assert uploads.dependencies == [logs]
    assert stack.warnings == []


def test_the_official_form():
    inputs = run("def add_owner").one(name="note").inputs
    assert inputs == {"input": {"owner": "platform", "text": "hello"}}
    assert inputs.is_secret("input", "owner")


def test_hooks():
    assert [log.message for log in run("def announce").logs] == ["created watched"]


def test_the_organisations_rules_on_the_real_cli(new_project):
    project = new_project(stack="prod")
    project.add_echo_provider("aws", version("pulumi_aws"))
    project.settings(**yaml.safe_load(block(PAGE, "explain: true")))
    project.write("company/rules.py", block(PAGE, "# company/rules.py"))
    program = block(PAGE, "# __main__.py")
    project.program(program)
    result = project.up()

    state, tags = project.state(), {"team": "payments", "stack": "prod"}
    assert state["receipts"]["inputs"]["tags"] == {**tags, "team": "finance"}
    assert [name for name in state.names if state[name].get("protect")] == ["receipts"]
    assert state["api"]["inputs"] == {
        "kmsKeyId": "arn:echo:company-logs",
        "retentionInDays": 90,
        "tags": tags,
    }
    assert state["api"]["dependencies"] == [state["company-logs"]["urn"]]
    assert state["workers"]["ignoreChanges"] == ["desiredCapacity"]
    assert state["workers"]["inputs"]["tags"] == [
        {"key": key, "value": value, "propagateAtLaunch": True} for key, value in tags.items()
    ]
    assert block(PAGE, "tags.stack: unset").strip() in [d.message for d in result.diagnostics]
    (unmatched,) = (warning for warning in result.warnings if "transform" in warning)
    assert "the transform reject matched no resource" in unmatched

    project.program(program.replace('"tcp"', '"-1"') + 'aws.iam.User("ann")\n')
    errors = "\n".join(project.preview(check=False).errors)
    assert "EC2-1 failed for aws:ec2/securityGroup:SecurityGroup 'web': port 22" in errors
    assert "'ann': rejected: people sign in through SSO" in errors
