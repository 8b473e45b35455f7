"""Run `pytest` in examples/shop. Nothing here needs a cloud or the Pulumi CLI."""

from pathlib import Path

import pulumi_aws as aws
import pulumi_kubernetes as k8s
import pytest

from pulumi_like import CheckFailed, testing

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="module")
def network():
    return testing.run(ROOT / "network", stack="prod")


def run_app(network, **more):
    references = {"organization/network/prod": network.outputs}
    return testing.run(ROOT / "app", stack="prod", stack_references=references, **more)


@pytest.fixture(scope="module")
def app(network):
    return run_app(network)


def test_nothing_goes_to_a_default_provider(network, app):
    managed = [r for r in (*network.resources, *app.resources) if r.kind == "custom"]
    assert len(managed) > 40
    assert all(each.provider is not None for each in managed)


def test_every_bucket_is_private(app):
    blocks = app.all(aws.s3.BucketPublicAccessBlock)
    assert {block.inputs["bucket"] for block in blocks} == {"orders-files-id", "billing-files-id"}


def test_the_database_is_protected_in_the_private_subnets(app):
    assert app.one(aws.rds.Instance).opts.protect
    subnets = app.one(aws.rds.SubnetGroup).inputs["subnet_ids"]
    assert subnets == ["eu-west-1a-private-id", "eu-west-1b-private-id"]


def test_a_service_gets_its_settings_and_a_secret_url(app):
    assert app.one(k8s.apps.v1.Deployment, name="orders").inputs["spec"]["replicas"] == 3
    assert app.one(k8s.core.v1.Secret, name="orders").inputs.is_secret("string_data")
    assert app.outputs["orders"] == "orders.orders.svc"


def test_a_database_in_one_zone_is_refused(network):
    with pytest.raises(CheckFailed, match="RDS-1"):
        run_app(network, config={"database": {"password": testing.Secret("not-for-logs")}})
