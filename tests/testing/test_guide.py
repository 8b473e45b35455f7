"""The code in docs/testing.md, run as a reader would run it."""

import sys

import pytest
import yaml

import pulumi_like as pulumi
from pulumi_like._monitor.clouds.mocks import MockError, MockTables
from pulumi_like._monitor.embedded import run_embedded
from pulumi_like._sdk.running.settings import Settings
from tests.support.docs import block
from tests.support.processes import run

PAGE = "docs/testing.md"


@pytest.mark.needs(packages=["pulumi_aws"])
@pytest.mark.parametrize("switch", [True, False], ids=["with the switch", "without"])
def test_the_examples_tests_pass(tmp_path, switch):
    (tmp_path / "infra").mkdir()
    (tmp_path / "infra/Pulumi.yaml").write_text(block(PAGE, "name: shop"))
    (tmp_path / "infra/__main__.py").write_text(block(PAGE, "def add_team"))
    (tmp_path / "test_infra.py").write_text(block(PAGE, "def test_prod"))
    if switch:
        (tmp_path / "pyproject.toml").write_text(block(PAGE, "ini_options"))
    command = [sys.executable, "-m", "pytest", "-p", "no:hypothesispytest"]
    assert "7 passed" in run([*command, "--pulumi-update-snapshots"], cwd=tmp_path).stdout
    snapshot = tmp_path / "snapshots/test_infra/test_nothing_changed_by_accident.json"
    assert '"team": "payments"' in snapshot.read_text()


def test_the_mocks_file_answers_a_preview_over_grpc():
    def program():
        pulumi.runtime.register_resource_transform(lambda args: args.props.update(multiAz=True))
        zones = pulumi.runtime.invoke("aws:index/getAvailabilityZones:getAvailabilityZones", {})
        db = pulumi.CustomResource("aws:rds/instance:Instance", "orders", {"port": None})
        network = pulumi.StackReference("acme/network/prod")
        pulumi.export("all", [zones.value["names"][0], db.port, network.get_output("vpcId")])
        pulumi.export("token", network.get_output("token"))
        pulumi.log.warn("heard")

    mocks = MockTables.from_document(yaml.safe_load(block(PAGE, "fn::secret")))
    settings, counts, logs = Settings(project="shop", stack="dev", dry_run=True), [], []
    stack = run_embedded(
        program, settings, mocks, loopback=True, progress=counts.append, on_log=logs.append
    )
    assert stack.errors == []
    assert stack.snapshot()["outputs"] == {
        "all": ["eu-west-1a", 5432, "vpc-123"],
        "token": "[secret]",
    }
    assert stack.one(name="orders").inputs == {"multiAz": True}
    assert (counts[-1], logs) == (2, [("warning", "heard", "")])


def test_a_misspelt_section_of_a_mocks_file_is_refused():
    with pytest.raises(MockError, match="Did you mean 'invokes'"):
        MockTables.from_document({"invoke": {}})


def test_the_example_of_children_passes():
    exec(block(PAGE, "children={") + "test_the_network_is_tagged()", {})
