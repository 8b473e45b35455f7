"""What `pulumi-like preview` makes up can be parsed, and an error that it causes names its mock."""

import ipaddress
import json
import uuid

import pytest

from pulumi_like._monitor.clouds.lifelike import lifelike
from tests.support.engine import offline_environment
from tests.support.processes import run, script


@pytest.mark.parametrize(
    ("key", "parse"),
    [
        ("roleArn", lambda text: int(text.split(":")[4])),
        ("arns-2", lambda text: text.split("/")[1]),
        ("cidrBlock", lambda text: list(ipaddress.ip_network(text).subnets(8))),
        ("addressPrefixes-0", ipaddress.IPv4Network),
        ("ipv6CidrBlock", ipaddress.IPv6Network),
        ("publicIp", ipaddress.IPv4Address),
        ("ipAddress", ipaddress.IPv4Address),
        ("account_id", int),
        ("tenantId", uuid.UUID),
        ("policy", lambda text: json.loads(text)["Statement"]),
    ],
)
def test_a_stand_in_can_be_parsed_and_is_its_own(key, parse):
    assert parse(lifelike("one", key)) and lifelike("one", key) != lifelike("two", key)


@pytest.mark.needs(packages=["pulumi_aws"])
def test_the_region_is_that_of_the_settings_and_an_error_gives_the_mock_to_write(tmp_path):
    (tmp_path / "Pulumi.yaml").write_text("name: p\nruntime: pylike")
    (tmp_path / "__main__.py").write_text(
        "import pulumi, pulumi_aws as aws\n"
        "other = pulumi.InvokeOptions(provider=aws.Provider('other', region='sa-east-1'))\n"
        "print(aws.get_region().region, aws.get_region(opts=other).region)\n"
        "int(aws.get_caller_identity().arn.split(':')[4])\n"
        "aws.ec2.get_vpc(default=True).tags['Name']\n"
    )
    command = [script("pulumi-like"), "preview", "--json", "-c", "aws:region=eu-west-1"]
    done = run(command, cwd=tmp_path, env=offline_environment(), check=False)
    assert "eu-west-1 sa-east-1" in done.stderr
    (error,) = json.loads(done.stdout)["errors"]
    assert error["message"].startswith("__main__.py:5: KeyError")
    assert error["message"].endswith('--mocks:\n  invokes: {"aws:ec2/getVpc:getVpc": {tags: ...}}')
