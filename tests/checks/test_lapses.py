"""A rule that cannot work is an error."""

import sys

import pytest

import pulumi_like as pulumi
from pulumi_like import testing, transforms
from tests.checks.helpers import THING, not_public, verdicts
from tests.support.processes import run
from tests.transforms.helpers import error_of, group, thing

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")


def a_check(*select):
    return pulumi.check(*select, id="A")


def a_query(*select):
    pulumi.check_stack(id="A")(lambda stack: [stack.all(select), None][1])


def error_before_any_resource(program, **how):
    made = []
    with pytest.raises(pulumi.RunError) as caught:
        testing.run(program, outputs={"a*": made.append, "echo:*": made.append}, **how)
    assert made == []
    return str(caught.value)


USES = [transforms.protect, lambda *select: a_check(*select)(lambda r: None), a_query]


@pytest.mark.parametrize("use", USES)
@pytest.mark.parametrize(
    ("selector", "advice"),
    [
        ("aws:rds:Instances", "did you mean 'aws:rds:Instance'?"),
        ("AWS:rds/*", "selects no type of its provider"),
        ("awz:s3/*", "did you mean 'aws:s3/*'?"),
        ("was:rds:Instance", "did you mean 'aws:rds:Instance'?"),
        ("aws:rdss/*", "selects no type of its provider"),
        ("pulumi:provider:aws", "did you mean 'pulumi:providers:aws'?"),
        ("pulumi:providers:AWS", "did you mean 'pulumi:providers:aws'?"),
        ("pulumi:providers:awz", "did you mean 'pulumi:providers:aws'?"),
        ("rds/*", "begin it with a package"),
    ],
)
def test_a_selector_that_can_match_nothing_is_an_error(aws, use, selector, advice):
    assert advice in error_of(lambda: use(selector))


@pytest.mark.needs(packages=["pulumi_kubernetes"])
@pytest.mark.parametrize("use", USES)
def test_a_type_that_is_only_absent_is_no_mistake(aws, use):
    def program():
        use("aws:mine:Component")
        pulumi.ComponentResource("aws:mine:Component", "c")

    assert testing.run(program, strict=True).logs == []
    for token in (
        *("aws:rds:Instance", "aws:rds/*", "*:Instance", "my:a:B", "pulumi:providers:*"),
        *("kubernetes:example.com/v1:Widget", "kubernetes:yaml:ConfigFile"),
        *("alicloud:ecs/*", "awsx:ec2:Vpc", "awz:mine:Site"),
    ):
        assert testing.run(lambda token=token: use(token), strict=True).logs == []


def test_one_wrong_selector_among_others_gets_a_warning(aws):
    (warning,) = testing.run(lambda: transforms.protect("aws:rds:Instances", "aws:s3/*")).warnings
    assert "'aws:rds:Instances' selects no type" in warning


@pytest.mark.parametrize("make", [a_check, pulumi.transform])
@pytest.mark.parametrize(
    "ask",
    [
        lambda r: "force_destory" in r.props,
        lambda r: r.has("force_destory"),
        lambda r: getattr(r.props, "force_destory", None),
        lambda r: "force_destory" in r.props.keys(),  # noqa: SIM118
        lambda r: "mfa_delet" in r.props.versioning,
        lambda r: r.has("versioning.mfa_delet"),
    ],
)
def test_asking_for_an_input_that_the_only_type_lacks_is_an_error(aws, make, ask):
    def rule(r):
        assert not ask(r)

    def program(*selections):
        for selection in selections:
            make(*selection)(rule)
        aws.s3.Bucket("b", versioning={"enabled": True})

    for selector in (aws.s3.Bucket, "aws:s3:Bucket"):
        assert "did you mean" in error_of(lambda selector=selector: program([selector]))
    testing.run(lambda: program(["aws:*"]))
    testing.run(lambda: program([aws.s3.Bucket, aws.sqs.Queue]))
    testing.run(lambda: program([aws.s3.Bucket], [aws.sqs.Queue]))


def test_a_rule_for_any_type_may_be_called_from_a_rule_for_one(aws):
    def program():
        anything = pulumi.transform(register=False)(lambda r: r.has("labels") or None)
        pulumi.transform(aws.s3.Bucket)(lambda r: anything(r))
        aws.s3.Bucket("b")

    assert testing.run(program).warnings == []


@pytest.mark.parametrize("asks", [lambda r, name: name in r.props, lambda r, name: r.has(name)])
def test_a_stack_check_may_ask_only_for_an_input_of_the_types_that_it_queries(aws, asks):
    def program(name, *types):
        @pulumi.check_stack(id="A")
        def ask(stack):
            for type_ in types:
                assert not any(asks(r, name) for r in stack.all(type_))

        aws.ec2.Instance("web")

    assert "'monitoring'" in error_of(lambda: program("monitorring", aws.ec2.Instance))
    testing.run(lambda: program("multi_az", aws.ec2.Instance, aws.rds.Instance))
    testing.run(lambda: program("multi_az", "aws:*"))


def test_a_misspelt_key_in_a_query_of_one_type_is_an_error(aws):
    def program(type_, inputs):
        pulumi.check_stack(id="A")(lambda stack: [stack.all(type_, inputs=inputs), None][1])
        aws.ec2.Instance("web", monitoring=True)

    nested = {"root_block_device": {"encrypetd": True}}
    assert "'monitoring'" in error_of(lambda: program(aws.ec2.Instance, {"monitorring": True}))
    assert "'encrypted'" in error_of(lambda: program("aws:ec2:Instance", nested))
    assert "'multi_az'" in error_of(lambda: program(aws.rds.Instance, {"multi_as": True}))
    testing.run(lambda: program("aws:*", {"engine": "mysql"}))


@pytest.mark.parametrize(
    "make",
    [lambda: a_check(THING), lambda: pulumi.check_stack(id="A"), lambda: pulumi.transform(THING)],
)
def test_a_decorator_that_is_given_no_function_is_an_error(make):
    def dropped():
        make()
        thing("a")

    kept = []
    assert "write @ before it" in error_before_any_resource(dropped)
    assert "write @ before it" in error_of(lambda: kept.append(make()))


def test_a_transform_that_no_resource_is_given_gets_a_warning():
    (warning,) = testing.run(lambda: transforms.protect(register=False), strict=True).warnings
    assert "no resource has it" in warning


@pytest.mark.parametrize("remote", [False, True])
def test_a_transform_that_comes_after_what_it_selects_is_an_error(remote):
    def program(register):
        thing("first") if not remote else pulumi.ComponentResource("a:b:C", "first", remote=True)
        register(lambda r: None)

    message = error_before_any_resource(lambda: program(pulumi.transform(THING)))
    assert "'first'. Register it earlier" in message
    assert testing.run(lambda: program(pulumi.register_resource_transform)).ok


def test_a_check_that_comes_too_late_for_a_remote_components_children_is_an_error():
    async def program():
        await pulumi.ComponentResource("echo:index:Group", "g", {}, remote=True).urn.future()
        not_public()

    assert "does not see the children of echo:index:Group 'g'" in error_of(program)


UNDER_THE_OFFICIAL_MOCKS = """
import pulumi, pulumi_like, pytest

class Mocks(pulumi.runtime.Mocks):
    def new_resource(self, args): return "id", args.inputs
    def call(self, args): return {}

pulumi.runtime.set_mocks(Mocks())

def test_a_stack_check():
    with pytest.raises(pulumi.RunError, match="cannot run under set_mocks"):
        pulumi_like.check_stack(id="A")(lambda stack: stack.reject("no"))

def test_a_selector():
    @pulumi.runtime.test
    def declare():
        pulumi_like.check("pulumi:provider:aws", id="B")(lambda r: r.reject("no"))

    with pytest.raises(pulumi.RunError, match="selects no type"):
        declare()
"""


def test_what_cannot_work_under_the_official_mocks_is_an_error(tmp_path):
    (tmp_path / "test_it.py").write_text(UNDER_THE_OFFICIAL_MOCKS)
    assert "2 passed" in run([sys.executable, "-m", "pytest", "--pulumi-like"], cwd=tmp_path).stdout


def test_rules_that_an_installed_package_registers_on_import_hold_in_every_run(
    tmp_path, monkeypatch
):
    installed = tmp_path / "site-packages"
    (installed / "acme_rules").mkdir(parents=True)
    (installed / "acme_rules/__init__.py").write_text("from . import checks\n")
    (installed / "acme_rules/checks.py").write_text(
        "import pulumi_like\npulumi_like.check(id='A')(lambda r: r.reject('no'))\n"
    )
    (installed / "acme_parts.py").write_text("import acme_rules\n")
    monkeypatch.syspath_prepend(installed)

    def importing(*names):
        return lambda: [*map(__import__, names), thing("a")]

    for names in (["acme_rules", "acme_parts"], ["acme_parts"], ["acme_rules.checks"]):
        assert verdicts(importing(*names)) == [("A", "failed", "a")]
    assert verdicts(importing()) == []


def test_a_check_that_names_providers_sees_the_default_one(aws):
    def program(explicit):
        @pulumi.check(aws.Provider, id="P-1")
        def in_europe(r):
            if not r.props.region.startswith("eu-") and r.props.insecure is False:
                r.reject("is abroad")

        pulumi.check(id="ALL")(lambda r: r.reject("no") if r.name == "default" else None)
        parent = group("g", providers=[aws.Provider("p", region="eu-west-1")] * explicit)
        for name in "ab":
            aws.s3.Bucket(name, opts=pulumi.ResourceOptions(parent=parent))

    config = {"aws:region": "us-east-1", "aws:insecure": False}
    stack = testing.run(lambda: program(False), config=config, check=False)
    assert [(f.id, f.resource.type) for f in stack.findings] == [("P-1", "pulumi:providers:aws")]
    assert "is abroad" in error_before_any_resource(lambda: program(False), config=config)
    assert verdicts(lambda: program(True), config=config) == []
    assert verdicts(lambda: program(False), config={"aws:region": "eu-west-1"}) == []


def test_an_exemption_within_a_component_leaves_namesakes_elsewhere():
    def program():
        not_public()
        site = group("site")
        thing("assets", group("inner", parent=site), public=True)
        thing("assets", pulumi.ComponentResource("my:index:Other", "shop"), public=True)
        pulumi.exempt("T-1", name="assets", within=site, reason="a web site")
        pulumi.exempt("T-1", name="asets", reason="a slip")

    stack = testing.run(program, preview=True, check=False)
    found = {each.resource.parent.name: each.status for each in stack.findings}
    assert found == {"inner": "exempt", "shop": "failed"}
    assert "T-1 failed for echo:index:Thing 'assets' in 'shop'" in stack.errors[0].message
    (warning,) = stack.warnings
    assert "the exemption from T-1 matches no resource" in warning
