"""The children that a test gives a remote component, and what else providers work out offline."""

import json

import pytest

import pulumi_like as pulumi
from pulumi_like import testing
from pulumi_like._protocol import codec
from tests.support.processes import run, script

MANIFEST = """
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: shop}
spec: {replicas: 2}
---
---
apiVersion: v1
kind: List
items:
  - {apiVersion: v1, kind: Secret, metadata: {name: key}, stringData: {key: hunter22}}
"""


def program():
    @pulumi.transform("my:index:Thing")
    def mark(r):
        r.props["marked"] = True

    pulumi.ComponentResource("my:index:Network", "net", {}, remote=True)


def test_children_nest_and_checks_judge_them():
    def rules():
        pulumi.check("my:index:Thing", id="A")(lambda r: r.warn(f"{r.props.marked}"))

    thing = {"type": "my:index:Thing", "name": "deep", "inputs": {"size": 1}}
    box = {"type": "my:index:Box", "name": "box", "custom": False, "children": [thing]}
    stack = testing.run(program, rules=rules, children={"my:index:Network": [box]})
    deep = stack.one(name="deep", parent="box")
    assert deep.inputs == {"size": 1, "marked": True} and deep.parent.parent.kind == "remote"
    assert [(each.resource, each.message) for each in stack.findings] == [(deep, "True")]


def test_a_rejected_child_fails_the_run():
    def rules():
        pulumi.check("my:index:Thing", id="A")(lambda r: r.reject("no"))

    with pytest.raises(pulumi.CheckFailed, match="A failed for my:index:Thing 'a'"):
        testing.run(
            program, rules=rules, children={"net": [{"type": "my:index:Thing", "name": "a"}]}
        )


def test_a_manifest_stands_for_the_list_from_the_folder_of_the_mocks_file(tmp_path):
    (tmp_path / "mocks").mkdir()
    (tmp_path / "mocks/rendered.yaml").write_text(MANIFEST)
    (tmp_path / "mocks/mocks.yaml").write_text("children: {net: rendered.yaml}")
    (tmp_path / "Pulumi.yaml").write_text("name: shop\nruntime: pylike")
    (tmp_path / "__main__.py").write_text(
        "import pulumi\npulumi.ComponentResource('my:index:Chart', 'net', {}, remote=True)"
    )
    command = [script("pulumi-like"), "preview", "--json", "--mocks", "mocks/mocks.yaml"]
    _, web, key = json.loads(run(command, cwd=tmp_path).stdout)["resources"]
    assert (web["type"], web["name"]) == ("kubernetes:apps/v1:Deployment", "net:shop/web")
    assert (key["type"], key["inputs"]["stringData"]) == ("kubernetes:core/v1:Secret", "[secret]")


def test_an_export_of_another_stack_stands_for_the_list(tmp_path):
    net = "urn:pulumi:prod::other::my:index:Network::net"
    secret = {codec.SIGNATURE_KEY: codec.SECRET_SIGNATURE, "plaintext": '"hunter22"'}
    inputs = {"key": secret, "name": "a-123", "__defaults": ["name"]}

    def saved(name, **more):
        urn = f"urn:pulumi:prod::other::my:index:Network$my:index:Thing::{name}"
        return {"urn": urn, "type": "my:index:Thing", "custom": True, "parent": net, **more}

    resources = [
        {"urn": net},
        saved("a", inputs=inputs),
        saved("b", parent=""),
        saved("c", delete=1),
    ]
    export = tmp_path / "state.json"
    export.write_text(json.dumps({"version": 3, "deployment": {"resources": resources}}))
    (child,) = testing.run(program, children={"net": export}).one(name="net").children
    assert child.inputs == {"key": "hunter22", "marked": True} and child.inputs.is_secret("key")
    export.write_text(json.dumps({"version": 3, "deployment": {}}))
    with pytest.raises(testing.MockError, match="it has no my:index:Network of that name"):
        testing.run(program, children={"net": export})


@pytest.mark.parametrize(
    ("given", "error"),
    [
        ({"type": "a:b:C"}, "must be a list or a file's path"),
        ([{"type": "a:b:C"}], r"\[0\] must be a mapping with a type and a name"),
        ([{"type": "a:b:C", "name": "n", "input": {}}], "takes no 'input'.*'inputs'"),
        ([{"type": "a:b:C", "name": "n", "inputs": []}], "inputs cannot be a list"),
        ([{"type": "C", "name": "n"}], "package:module:Type"),
        ("absent.yaml", "absent.yaml, for the children of 'net': cannot be read"),
        (__file__, "for the children of 'net'"),
    ],
)
def test_bad_children_are_a_clear_error(given, error):
    with pytest.raises(testing.MockError, match=error):
        testing.run(program, children={"net": given})


@pytest.mark.needs(packages=["pulumi_aws"])
def test_inputs_take_python_names():
    def given(**inputs):
        return {"net": [{"type": "aws:ec2/instance:Instance", "name": "a", "inputs": inputs}]}

    children = given(root_block_device={"volume_size": 8}, tags={"my_key": "x"})
    names = {
        each["name"]: each
        for each in testing.run(program, children=children).snapshot()["resources"]
    }
    assert names["a"]["inputs"] == {"rootBlockDevice": {"volumeSize": 8}, "tags": {"my_key": "x"}}
    with pytest.raises(testing.MockError, match="no input 'tagz'"):
        testing.run(program, children=given(tagz={}))


@pytest.mark.needs(packages=["pulumi_aws"])
def test_a_policy_document_with_unknown_outputs_previews():
    def program():
        import pulumi_aws as aws

        arn = aws.sqs.Queue("jobs").arn
        principals = [{"type": "AWS", "identifiers": arn.apply(lambda each: [each])}]
        statement = {"actions": ["sqs:*"], "resources": [arn, "b"], "principals": principals}
        pulumi.export("json", aws.iam.get_policy_document(statements=[statement]).json)

    for preview, arn in ((True, "[unknown]"), (False, "jobs-arn")):
        (statement,) = json.loads(testing.run(program, preview=preview).outputs["json"])[
            "Statement"
        ]
        assert set(statement["Resource"]) == {arn, "b"} and statement["Principal"] == {"AWS": arn}


@pytest.mark.needs(packages=["pulumi_kubernetes"])
def test_a_kubernetes_custom_resource_gets_its_own_name():
    def program():
        from pulumi_kubernetes.apiextensions import CustomResource

        for name, metadata in (("bare", None), ("placed", {"namespace": "shop"})):
            made = CustomResource(name, "acme.io/v1", "Widget", metadata=metadata)
            pulumi.export(name, made.metadata["name"])

    assert testing.run(program).outputs == {"bare": "bare", "placed": "placed"}


@pytest.mark.needs(packages=["pulumi_aws"])
def test_a_child_has_a_type_that_rules_can_select():
    def given(type_):
        return testing.run(program, children={"net": [{"type": type_, "name": "a"}]}).one(name="a")

    assert given("aws:sqs:Queue").type == "aws:sqs/queue:Queue"
    with pytest.raises(testing.MockError, match="did you mean 'aws:sqs/queue:Queue'"):
        given("aws:sqs/queue:Queu")
