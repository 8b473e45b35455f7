"""What a check sees, when it sees it, and what its objections do."""

import asyncio
import copy
import json
import operator
import sys

import pytest

import pulumi_like as pulumi
from pulumi_like import Output, testing
from tests.checks.helpers import THING, not_public, verdicts
from tests.support.processes import run
from tests.transforms.helpers import group, thing

FAILED = [("T-1", "failed", "a")]


def make_public(args):
    args.props["public"] = True


def make_private(args):
    args.props["public"] = False


def test_a_finding_names_the_check_the_resource_and_both_lines():
    def program():
        not_public()
        thing("a", public=True)
        thing("b", public=False)

    stack = testing.run(program, check=False)
    (finding,) = stack.findings
    assert (finding.id, finding.status, finding.message) == ("T-1", "failed", "is public")
    assert (finding.resource.name, finding.description) == ("a", "Things are private.")
    assert finding.source.startswith("tests/transforms/helpers.py:")
    assert finding.rule_source.startswith("tests/checks/helpers.py:")
    assert stack.all(name="a") == []
    with pytest.raises(pulumi.CheckFailed, match="T-1 failed for echo:index:Thing 'a': is public"):
        testing.run(program)


PLACES = {
    "stack": lambda t: pulumi.register_resource_transform(t) or {},
    "own": lambda t: {"transforms": [t]},
    "parent": lambda t: {"parent": group("g", transforms=[t])},
}


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize("check_first", [True, False])
@pytest.mark.parametrize(("edit", "expected"), [(make_public, FAILED), (make_private, [])])
def test_a_check_sees_what_the_last_transform_left(place, check_first, edit, expected):
    def program():
        if check_first:
            not_public()
        thing("a", public=edit is make_private, **PLACES[place](edit))
        if not check_first:
            not_public()

    assert verdicts(program) == expected
    assert bool(testing.run(program, check=False).all(name="a")) == (not expected)


def test_a_value_between_two_transforms_is_not_judged():
    def program():
        not_public()
        outer = group("outer", transforms=[make_private])
        thing("a", parent=group("g", parent=outer), transforms=[make_public])

    assert verdicts(program) == []


@pytest.mark.parametrize("transformed", [True, False])
def test_a_check_that_comes_after_a_resource_was_created_still_fails_the_run(transformed):
    async def awaiting():
        await thing("a", public=not transformed, transforms=[make_public] * transformed).id.future()
        not_public()

    assert verdicts(awaiting) == FAILED


def test_a_preview_lists_every_failure_and_an_update_all_of_one_resource():
    def program():
        not_public()
        pulumi.check(THING, id="T-2")(lambda r: r.reject("no"))
        thing("b", public=True, after=thing("a", public=True).id)

    assert len(verdicts(program, preview=True)) == 4
    assert verdicts(program) == [*FAILED, ("T-2", "failed", "a")]


def test_secrets_are_plain_values_and_masked_in_messages():
    def program():
        @pulumi.check(THING, id="T-1")
        def sees(r):
            match r.props:
                case {"public": True, "login": {"password": str(password)}}:
                    r.reject(f"has {password} in {r.props}")

        thing("a", public=Output.secret(True), login=Output.secret({"password": "hunter22"}))

    stack = testing.run(program, check=False)
    assert stack.findings[0].message.startswith("has [secret] in ")
    assert "hunter22" not in repr([stack.findings, stack.logs, stack.errors])


def _guess(props):
    try:
        return props.arn
    except BaseException:
        return True


@pytest.mark.parametrize(
    "read",
    [
        lambda p: p.arn is not None,
        lambda p: p["arn"],
        lambda p: p.get("arn"),
        lambda p: "b-id" in p.items_,
        lambda p: p.items_ == ["x", "b-id"],
        lambda p: [each for each in p.items_ if each is not None],
        lambda p: list(p.items_)[1] is not None,
        lambda p: (p.items_ + p.items_)[1] is not None,
        lambda p: operator.concat(p.known, p.items_)[2] is not None,
        lambda p: (p.items_ * 2)[1] is not None,
        lambda p: sorted(p.items_),
        lambda p: ",".join(p.items_),
        lambda p: json.dumps(p.map),
        lambda p: str(p.map),
        lambda p: dict(p.map)["k"] is not None,
        lambda p: p.map.copy()["k"] is not None,
        lambda p: (p.map | {})["k"] is not None,
        lambda p: copy.deepcopy(p.map),
        lambda p: list(p.map.values()),
        _guess,
    ],
)
def test_any_way_to_an_unknown_value_is_undecided_in_a_preview_and_decided_in_the_update(read):
    def program():
        @pulumi.check(THING, id="T-1")
        def reads(r):
            if r.name == "a" and read(r.props):
                r.reject("no")

        arn = thing("b").id
        thing("a", arn=arn, known=["y"], items_=["x", arn], map={"k": arn})

    assert verdicts(program, preview=True) == [("T-1", "undecided", "a")]
    assert verdicts(program, outputs={"b": {"id": "b-id"}}) == FAILED


def test_what_does_not_depend_on_an_unknown_is_decided_in_a_preview():
    def program():
        @pulumi.check(THING, id="T-1")
        def reads(r):
            if r.name == "a" and "k" in r.props.map and len(r.props.list) == 1:
                r.reject("no")
                r.warn(r.props.list[0])

        arn = thing("b").id
        thing("a", list=[arn], map={"k": arn})

    stack = testing.run(program, preview=True, check=False)
    assert [(f.status, f.message) for f in stack.findings] == [
        ("failed", "no"),
        ("undecided", "list[0] is not known yet, so the update will decide"),
    ]


def test_warnings_fail_nothing_even_under_strict():
    def program():
        not_public(severity="warning")
        pulumi.check(THING, id="T-2")(lambda r: r.warn("hm"))
        thing("a", public=True)

    assert verdicts(program, strict=True) == [("T-1", "warned", "a"), ("T-2", "warned", "a")]
    assert len(testing.run(program).warnings) == 2


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (lambda r: r.props.update(x=1), "a check only reads"),
        (lambda r: r.props.list.append(1), "a check only reads"),
        (lambda r: setattr(r.opts, "protect", True), "a check only reads"),
        (lambda r: r.opts.protected, "did you mean 'protect'"),
        (lambda r: r.id, "read id in a check_stack"),
        (lambda r: False, "it returned bool"),
        (lambda r: 1 / 0, "ZeroDivisionError"),
    ],
)
def test_a_broken_check_lets_nothing_through(body, message):
    def program():
        pulumi.check(THING, id="T-1")(body)
        thing("a", list=[])

    stack = testing.run(program, check=False)
    assert message in stack.findings[0].message
    assert not stack.ok
    assert stack.resources == []


def test_a_check_may_be_async_and_call_functions():
    def program():
        @pulumi.check(THING, id="T-1")
        async def asks(r):
            await asyncio.sleep(0)
            if pulumi.runtime.invoke("echo:index:ask", {}).value["bad"] == r.props.size:
                r.reject("no")

        thing("a", size=thing("b").id)

    invokes = {"echo:index:ask": {"bad": "b-id"}}
    assert verdicts(program, invokes=invokes, outputs={"b": {"id": "b-id"}}) == FAILED
    assert verdicts(program, invokes=invokes, preview=True) == [("T-1", "undecided", "a")]


@pytest.mark.parametrize("transformed", [True, False])
def test_options_are_the_same_with_and_without_a_callback(transformed):
    seen = {}

    def program():
        if transformed:
            pulumi.register_resource_transform(lambda args: None)

        @pulumi.check(THING, id="T-1")
        def note(r):
            o = r.opts
            seen[r.name] = [o.protect, o.retain_on_delete, o.delete_before_replace]
            seen[r.name] += [o.ignore_changes, o.custom_timeouts and o.custom_timeouts.create]
            seen[r.name] += [each and each.name for each in (o.parent, o.provider, *o.depends_on)]

        options = pulumi.ResourceOptions(
            parent=group("g", parent=group("outer", retain_on_delete=True), protect=True),
            provider=pulumi.ProviderResource("echo", "p"),
            depends_on=[thing("b")],
            delete_before_replace=False,
            ignore_changes=["x"],
            custom_timeouts=pulumi.CustomTimeouts(create="5m"),
        )
        pulumi.CustomResource(THING, "a", {}, options)

    testing.run(program)
    assert seen["a"] == [True, True, False, ["x"], "5m", "g", "p", "b"]
    assert seen["b"] == [None, None, None, [], None, None, None]


def test_inputs_have_python_names_and_a_providers_are_typed(aws):
    seen = []

    def program():
        @pulumi.check(aws.Provider, id="P-1")
        def provider(r):
            if r.name == "default":
                return
            seen.extend([r.props.insecure, r.props.allowed_account_ids, r.props.region])
            seen.append(r.get("default_tags.tags.team"))

        pulumi.check(aws.s3.Bucket, id="S-1")(lambda r: r.props.force_destory)
        aws.Provider(
            "p",
            insecure=False,
            allowed_account_ids=Output.secret(["12345"]),
            region="1",
            default_tags={"tags": {"team": "a"}},
        )
        aws.s3.Bucket("b")

    (finding,) = testing.run(program, check=False).findings
    assert "did you mean 'force_destroy'" in finding.message
    assert seen == [False, ["12345"], "1", "a"]


def test_a_resource_that_is_sent_again_for_an_added_dependency_is_judged_once():
    seen = []

    def program():
        pulumi.transform(THING)(lambda r: r.opts.depends_on.extend([base] * (r.name == "a")))
        base = thing("base")
        pulumi.check(THING, id="T-1")(lambda r: seen.append([d.name for d in r.dependencies]))
        thing("a")

    testing.run(program)
    assert seen == [[], ["base"]]


UNDER_THE_OFFICIAL_MOCKS = """
import pulumi, pulumi_like, pytest

class Mocks(pulumi.runtime.Mocks):
    def new_resource(self, args): return "id", args.inputs
    def call(self, args): return {}

@pytest.mark.parametrize("preview", [False, True])
def test_it(preview):
    @pulumi.runtime.test
    def declare():
        pulumi_like.check("a:*", id="A")(lambda r: r.reject("no"))
        return pulumi.CustomResource("a:b:C", "c").urn

    pulumi.runtime.set_mocks(Mocks(), preview=preview)
    with pytest.raises(pulumi_like.CheckFailed):
        declare()
"""


def test_checks_hold_under_the_official_mocks(tmp_path):
    (tmp_path / "test_it.py").write_text(UNDER_THE_OFFICIAL_MOCKS)
    assert "2 passed" in run([sys.executable, "-m", "pytest", "--pulumi-like"], cwd=tmp_path).stdout


def test_an_entry_under_a_python_name_does_not_hide_the_real_input(aws):
    def program():
        pulumi.check(aws.rds.Instance, id="A")(lambda r: r.warn(r.props.publicly_accessible))
        inputs = {"publiclyAccessible": True, "publicly_accessible": False}
        pulumi.CustomResource("aws:rds/instance:Instance", "db", inputs)

    assert testing.run(program).findings[0].message == "True"


def test_what_holds_no_unknown_value_reads_like_plain_data():
    plain = {"none": None, "list": [1, None, [2.5]], "map": {"k": ""}}
    seen = []

    def program():
        @pulumi.check(THING, id="T-1")
        def reads(r):
            data = r.props.data
            seen.extend([data, dict(data.items()), json.loads(json.dumps(data))])
            seen.append(copy.deepcopy(data))
            seen[-1]["list"].sort(key=bool)  # a copy can be changed
            with pytest.raises(KeyError):
                data["absent"]

        thing("a", data=plain)

    assert verdicts(program) == []
    assert seen == [plain, plain, plain, plain | {"list": [None, 1, [2.5]]}]


def test_a_part_of_a_secret_json_text_is_masked():
    def program():
        pulumi.check(THING, id="T-1")(lambda r: r.warn(json.loads(r.props.text)["password"]))
        pulumi.check(THING, id="T-2")(lambda r: int(json.loads(r.props.text)["password"]))
        thing("a", text=Output.secret('{"user": "admin", "password": "hunter22", "n": 10}'))

    quoted, broken = testing.run(program, check=False).findings
    assert quoted.message == "[secret]"
    assert broken.message.endswith("base 10: '[secret]'")


@pytest.mark.parametrize("read", [lambda p: p.get("delay_ms"), lambda p: "delay_ms" in p])
def test_a_python_name_as_the_key_of_an_undescribed_input_gets_a_warning(read):
    def program():
        pulumi.check(THING, id="T-1")(lambda r: r.reject("no") if read(r.props) else None)
        pulumi.check(THING, id="T-2")(lambda r: r.warn(r.props.delay_ms))
        thing("a", delayMs=1)

    misspelt, found = testing.run(program).warnings
    assert "T-1 looks for 'delay_ms', which is spelt 'delayMs' here" in misspelt
    assert "T-2 warned" in found


if sys.version_info >= (3, 11):

    def test_an_unknown_value_in_a_task_group_leaves_the_check_undecided():
        async def judge(r):
            if r.name == "a" and r.props.arn:
                r.reject("no")

        def program():
            @pulumi.check(THING, id="T-1")
            async def in_a_group(r):
                async with asyncio.TaskGroup() as tasks:
                    tasks.create_task(judge(r))

            thing("a", arn=thing("b").id)

        assert verdicts(program, preview=True) == [("T-1", "undecided", "a")]
        assert verdicts(program) == FAILED
