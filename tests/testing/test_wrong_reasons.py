"""What keeps a test from passing for the wrong reason."""

import json
import warnings
from pathlib import Path

import pytest

import pulumi_like as pulumi
from pulumi_like import testing
from tests.testing.sdk import Database, database, group

POLICY = "aws:iam/getPolicyDocument:getPolicyDocument"
ANSWERS = Path(__file__).parent / "policy_documents/answers.jsonl"

AWS = """
import pulumi, pulumi_aws as aws
role = aws.iam.Role("ingest", assume_role_policy="{}")
queue = aws.sqs.Queue("ingest")
policy = aws.iam.get_policy_document_output(
    statements=[{"actions": [pulumi.Config().get("action", "sqs:*")], "resources": [queue.arn]}]
)
aws.iam.RolePolicy("send", role=role.id, policy=policy.json)
aws.ec2.SecurityGroup("web", ingress=[{"from_port": 1, "to_port": 2, "protocol": "tcp"}])
pulumi.export("all", [role.arn, queue.arn, role.id, queue.id, queue.url, queue.name])
"""


@pytest.fixture
def run_aws(tmp_path):
    (tmp_path / "__main__.py").write_text(AWS)
    return lambda **how: testing.run(tmp_path, **how)


def test_policy_documents_are_those_of_the_real_provider():
    cases = [json.loads(line) for line in ANSWERS.read_text().splitlines()]
    cases = [case for case in cases if '"Statement": {' not in str(case["args"])]  # see below
    results = []

    def program():
        for case in cases:
            try:
                got = pulumi.runtime.invoke(POLICY, case["args"]).value
                results.append([got["id"], got["json"], got["minifiedJson"]])
            except Exception:
                results.append(None)

    testing.run(program)
    assert results == [case["result"] and [*case["result"].values()] for case in cases]
    assert 0 < results.count(None) < len(cases) // 10


@pytest.mark.parametrize("key", ["sourcePolicyDocuments", "overridePolicyDocuments"])
def test_a_policys_only_statement_need_not_be_in_a_list(key):
    statement = {"Effect": "Allow", "Action": "s3:*"}
    args = {key: [json.dumps({"Statement": statement})]}
    stack = testing.run(lambda: pulumi.runtime.invoke(POLICY, args))
    assert json.loads(stack.invokes[0].result["json"])["Statement"] == [statement]


@pytest.mark.needs(packages=["pulumi_aws"])
def test_a_snapshot_sees_a_policy_widen(run_aws, tmp_path):
    testing.assert_snapshot(run_aws(), tmp_path / "s.json", update=True)
    wide = run_aws(config={"action": "*"})
    (statement,) = json.loads(wide.one(name="send").inputs["policy"])["Statement"]
    assert statement == {"Effect": "Allow", "Action": "*", "Resource": "ingest-queue-arn"}
    with pytest.raises(testing.SnapshotMismatch, match=r"inputs\.policy"):
        testing.assert_snapshot(wide, tmp_path / "s.json")


@pytest.mark.needs(packages=["pulumi_aws"])
def test_only_placeholders_that_would_collide_are_told_apart(run_aws):
    assert run_aws().outputs["all"] == [
        *("ingest-arn", "ingest-queue-arn", "ingest-id", "ingest-queue-id"),
        *("ingest-url", "ingest"),
    ]


def namesakes():
    parents = [None, group("g"), pulumi.ComponentResource("my:index:Other", "o")]
    pulumi.export("arns", [database("db", parent=parent).arn for parent in parents])
    database("other", {"policy": "db-database-backups"})


def test_a_snapshot_without_a_version_keeps_the_placeholders_that_collided(tmp_path):
    stack, file = testing.run(namesakes), tmp_path / "s.json"
    assert stack.outputs["arns"] == ["db-arn", "db-database-arn", "db-database2-arn"]
    released = stack.snapshot() | {"outputs": {"arns": ["db-arn"] * 3}}
    file.write_text(json.dumps(released))
    with pytest.raises(testing.SnapshotMismatch):
        testing.assert_snapshot(stack, file)
    assert released.pop("version") == 2
    file.write_text(json.dumps(released))
    testing.assert_snapshot(stack, file)
    file.write_text(json.dumps(released | {"version": 3}))
    with pytest.raises(testing.SnapshotMismatch, match=r"version 3\. Upgrade"):
        testing.assert_snapshot(stack, file)


def test_a_snapshot_sees_the_files_of_an_archive_unless_it_has_no_version(tmp_path, monkeypatch):
    def run():
        return testing.run(lambda: database("db", {"policy": pulumi.FileArchive("www")}))

    monkeypatch.chdir(tmp_path)
    missing = run()
    assert "would fail to read www: No such file" in missing.warnings[0]
    testing.assert_snapshot(missing, "unversioned.json", update=True)
    Path("www").mkdir()
    Path("www/a").write_text("one")
    testing.assert_snapshot(run(), "s.json", update=True)
    Path("www/a").write_text("two")
    testing.assert_snapshot(run(), "unversioned.json")
    with pytest.raises(testing.SnapshotMismatch, match=r"policy\.hash"):
        testing.assert_snapshot(run(), "s.json")


def test_a_function_that_no_sdk_describes_repeats_its_arguments():
    def program():
        pulumi.export("it", pulumi.runtime.invoke("x:index:f", {"a": [1]}).value)

    assert testing.run(program).outputs["it"] == {"a": [1]}
    assert testing.run(program, invokes={"x:index:f": {"b": 2}}).outputs["it"] == {"b": 2}


@pytest.mark.needs(packages=["pulumi_aws"])
@pytest.mark.parametrize(
    ("query", "meant"),
    [
        (lambda s: s.all("aws:rds:Instances"), "aws:rds:Instance"),
        (lambda s: s.all("aws:rds/instance:Instanse"), "aws:rds/instance:Instance"),
        (lambda s: s.all("aws:rds:Instance", inputs={"multi_as": 1}), "multi_az"),
        (lambda s: s.all("aws:ec2:SecurityGroup", inputs={"ingress": [{"to_prt": 2}]}), "to_port"),
    ],
)
def test_a_query_for_a_name_that_the_sdk_lacks_is_an_error(run_aws, query, meant):
    with pytest.raises(pulumi.RunError, match=f"did you mean '{meant}'"):
        query(run_aws())


@pytest.mark.needs(packages=["pulumi_aws"])
@pytest.mark.parametrize(
    ("query", "meant"),
    [
        (lambda s: s.all("aws:ec2/*", inputs={"descripton": ""}), "description"),
        (lambda s: s.one(name="web").inputs["ingress"][0].get("cidr_block"), "cidr_blocks"),
        (lambda s: "descripton" in s.one(name="web").inputs, "description"),
        (lambda s: s.one(name="web").outputs.get("ownerid"), "owner_id"),
    ],
)
def test_a_name_that_the_sdk_lacks_gets_a_warning(run_aws, query, meant):
    with pytest.warns(testing.UnknownNameWarning, match=f"did you mean '{meant}'") as caught:
        assert not query(run_aws())
    assert caught[0].filename == __file__


def test_a_right_name_that_is_absent_gets_no_warning():
    stack = testing.run(lambda: [database("db", {"tags": {"a": "b"}}), group("g")])
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert not stack.all(Database, inputs={"multi_az": True, "tags": {"any": "key"}})
        assert not stack.all("other:index:Thing") and not stack.all(inputs={"maybe": 1})
        assert stack.one(Database).inputs.get("multiAz") is None
        assert "anything" not in stack.one(name="g").inputs
    with pytest.raises(pulumi.RunError, match="multi_az"):
        stack.all(Database, inputs={"multi_as": True})
