"""Transforms that reject: nothing gets past them unnoticed, and their mistakes are pointed out."""

import contextlib
import json

import pytest

import pulumi_like as pulumi
from pulumi_like import Output, testing, transforms
from tests.transforms.helpers import error_of, group, thing

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")


def matches(value):
    match value:
        case {"public": True} | [str()]:
            return True
    return False


async def awaits(value):
    return await Output.from_input(value).future() == "open"


@pytest.mark.parametrize(
    ("offends", "bad", "good"),
    [
        (lambda value: value is True, True, False),
        (lambda value: isinstance(value, str), "text", 1),
        (lambda value: value.startswith("pub"), "public", "private"),
        (lambda value: json.loads(value)["a"], '{"a": true}', '{"a": false}'),
        (matches, {"public": True}, {"public": False}),
        (matches, ["a"], [1]),
        (lambda value: Output.from_input(value).apply(lambda text: text == "open"), "open", "shut"),
        (awaits, "open", "shut"),
    ],
)
def test_reject_gives_a_secret_the_verdict_of_a_plain_value(offends, bad, good):
    def program():
        transforms.reject("no", when=lambda r: offends(r.props.value))
        thing("bad", value=Output.secret(bad))
        thing("good", value=Output.secret(good))

    assert "'bad': rejected: no" in error_of(program, preview=True)
    stack = testing.run(program, preview=True, check=False)
    assert stack.one(name="good").inputs.is_secret("value")


@pytest.mark.parametrize("own", [False, True])
def test_reject_sees_what_a_later_transform_sets(own):
    def program():
        rule = transforms.reject("no", when=lambda r: r.props.public, register=not own)
        pulumi.transform(lambda r: r.set("public", True))
        thing("t", transforms=[rule] * own)

    assert "'t': rejected: no" in error_of(program)


@pytest.mark.parametrize("preview", [False, True])
def test_a_rejection_cannot_be_swallowed(preview):
    def program():
        @pulumi.transform
        def careless(r):
            with contextlib.suppress(Exception):
                r.reject("no")

        thing("t")

    assert "careless, on echo:index:Thing 't': rejected: no" in error_of(program, preview=preview)


def judging_in_applies():
    @pulumi.transform("echo:index:Thing")
    def policy(r):
        if r.props.value is not None:
            Output.from_input(r.props.value).apply(str.upper).apply(lambda text: r.reject("no"))


def test_each_rejection_in_an_apply_names_its_resource_and_rule():
    def program():
        judging_in_applies()
        thing("a", value=Output.secret("x"))
        thing("b", value=Output.secret("y"))

    errors = testing.run(program, preview=True, check=False).errors
    assert [error.message.partition(": in ")[2] for error in errors] == [
        f"the transform policy, on echo:index:Thing '{name}': rejected: no" for name in "ab"
    ]


@pytest.mark.parametrize(
    "rule",
    [judging_in_applies, lambda: transforms.reject("no", when=lambda r: r.props.value is True)],
)
def test_a_rule_that_needs_an_unknown_says_that_it_is_undecided(rule):
    def program():
        rule()
        thing("t", value=thing("source").id)

    (warning,) = testing.run(program, preview=True, strict=True).warnings
    assert all(words in warning for words in ("Thing 't'", "is undecided", "update will decide"))


@pytest.mark.parametrize(
    "test",
    [
        lambda value: value == "open",
        lambda value: value in ("open", "public"),
        lambda value: value in {"open"},
        lambda value: "open" in value,
        lambda value: "open" in value.values(),
        lambda value: value.get("k") == "open",
        lambda value: any(each == "open" for each in value),
    ],
)
def test_a_transform_that_tests_an_unknown_says_that_it_is_undecided(test):
    def program():
        source = thing("source")

        @pulumi.transform("echo:*", within=(parent := group("g")))
        def closed(r):
            if test(r.props.value):
                r.reject("no")

        thing("t", parent, value=source.id)

    (warning,) = testing.run(program, preview=True, strict=True).warnings
    assert "That is undecided" in warning


def test_a_secret_that_is_compared_with_an_unknown_leaves_the_rule_undecided():
    def program():
        @pulumi.transform("echo:*")
        def differ(r):
            if r.name == "t" and r.props.one == r.props.other:
                r.reject("no")

        thing("t", one=Output.secret("x"), other=thing("source").id)

    (warning,) = testing.run(program, preview=True).warnings
    assert "That is undecided" in warning


WAYS_TO_AN_APPLY = [
    lambda p: Output.from_input(p.value),
    lambda p: Output.from_input(p.map),
    lambda p: Output.all(p.value, p.map),
    lambda p: Output.concat(Output.format("{0}", p.value), "!"),
    lambda p: Output.json_loads(Output.json_dumps(p.map))["k"],
    lambda p: Output.all(Output.all(Output.all(p.value).apply(Output.all), 1), 2),
]


@pytest.mark.parametrize("way", WAYS_TO_AN_APPLY)
@pytest.mark.parametrize("wrap", [lambda value: value, Output.secret])
def test_a_rejection_in_any_apply_on_inputs_keeps_the_resource_back(way, wrap):
    def program():
        @pulumi.transform("echo:index:Thing")
        def policy(r):
            if r.name == "t":
                way(r.props).apply(lambda _: r.reject("no"))

        value = wrap(thing("source").id)
        thing("t", value=value, map={"k": value})

    update = testing.run(program, check=False)
    assert [each.name for each in update.resources] == ["source"]
    assert [each.message.rpartition("'t': ")[2] for each in update.errors] == ["rejected: no"]
    (warning,) = testing.run(program, preview=True).warnings
    assert "That is undecided" in warning


@pytest.mark.parametrize(
    "label",
    [
        lambda r, own: Output.all(r.name, own.id).apply("/".join),
        lambda r, own: Output.all(r.name).apply(lambda names: Output.concat(*names, "/", own.id)),
    ],
)
def test_an_apply_that_needs_the_resource_itself_is_a_cycle(label):
    def program():
        pulumi.transform("echo:*")(lambda r: pulumi.export("label", label(r, own)))
        own = thing("t")

    message = error_of(program)
    assert "cycle" in message and "Thing 't'" in message


def test_an_sdks_own_apply_may_need_the_resource_itself(aws):
    def program():
        @pulumi.transform(aws.iam.Role)
        def assume(r):
            aws.Provider("assumed", assume_roles=[{"role_arn": role.arn}])

        role = aws.iam.Role("admin", assume_role_policy="{}")

    assert "admin-arn" in str(testing.run(program).one(name="assumed").inputs)


def test_an_output_that_calls_no_function_may_need_the_resource_itself():
    def program():
        pulumi.transform("echo:*")(lambda r: pulumi.export("it", Output.concat("/", own.id)))
        own = thing("t")

    assert testing.run(program).outputs["it"] == "/t-id"


@pytest.mark.parametrize("make", [pulumi.transform, lambda *t: pulumi.check(*t, id="A")])
def test_a_rejection_in_an_apply_on_another_resource_keeps_the_resource_back(make):
    def program():
        @make("echo:*")
        def policy(r):
            if r.name == "t":
                last.id.apply(lambda _: r.reject("no"))

        last = thing("second", after=thing("first").id)
        thing("t")

    update = testing.run(program, check=False)
    assert [each.name for each in update.resources] == ["first", "second"]
    assert len(update.errors) == 1
    (warning,) = testing.run(program, preview=True).warnings
    assert "undecided" in warning


def test_when_runs_once():
    calls = []

    def when(r):
        calls.append(r.name)
        return r.props.value.apply(bool)

    def program():
        transforms.reject("no", when=when)
        thing("t", value=Output.secret("x"))

    assert "Output.from_input(value).apply" in error_of(program)
    assert calls == ["t"]


async def _catching(r, failing):
    try:
        await failing.future()
    except ValueError:
        r.props.parsed = "fallback"


def _recovering(r, failing):
    r.props.parsed = Output.all(thing("other").id, failing).recover(lambda error: "fallback")


@pytest.mark.parametrize("handle", [_catching, _recovering, lambda r, failing: None])
def test_an_error_in_an_apply_on_a_secret_keeps_the_resource_back_unless_it_is_handled(handle):
    def program():
        @pulumi.transform("echo:*")
        def parse(r):
            return (
                handle(r, Output.secret(r.props.value).apply(json.loads)) if r.name == "t" else None
            )

        thing("t", value=Output.secret("not json"))

    stack = testing.run(program, check=False)
    parsed = [each.inputs.get("parsed") for each in stack.all(name="t")]
    is_handled = handle in (_catching, _recovering)
    assert (parsed, len(stack.errors)) == ((["fallback"], 0) if is_handled else ([], 1))


def test_what_an_apply_on_a_secret_writes_counts_and_is_secret():
    def program():
        @pulumi.transform("echo:*")
        def meddle(r):
            Output.secret("hunter2").apply(lambda text: r.set("tags.team", text[:3]))

        thing("t", tags={"team": "a"})

    tags = testing.run(program).one(name="t").inputs["tags"]
    assert (tags, tags.secrets) == ({"team": "hun"}, {"team"})


def test_a_late_rejection_of_another_resource_still_fails_the_run():
    def program():
        seen = []

        @pulumi.transform("echo:*")
        def unique(r):
            Output.all().apply(lambda _: seen[0].reject("taken") if seen else seen.append(r))

        thing("b", value=thing("a").id)

    (error,) = testing.run(program, check=False).errors
    assert "'a': rejected: taken" in error.message


def test_an_apply_whose_result_is_assigned_is_not_undecided():
    def program():
        source = thing("source")

        @pulumi.transform("echo:*", within=(parent := group("g")))
        def shout(r):
            r.props.value = r.props.value.apply(str.upper)

        thing("t", parent, value=source.id)

    assert testing.run(program, preview=True).warnings == []


def provider_after(aws, edit, **inputs):
    def program():
        pulumi.transform(aws.Provider)(edit)
        aws.Provider("p", **{k: v() if callable(v) else v for k, v in inputs.items()})

    return testing.run(program, strict=True).one(name="p").inputs


def test_a_providers_inputs_are_typed_and_go_back_as_they_came(aws):
    seen = []
    roles = [{"role_arn": "arn"}]
    given = {"insecure": False, "allowed_account_ids": ["123"], "assume_roles": roles}

    def read(r):
        seen.extend([r.props.insecure, "12" in r.props.allowed_account_ids])
        seen.append(r.props.assume_roles[0].role_arn)

    assert provider_after(aws, read, **given) == provider_after(aws, lambda r: None, **given)
    assert seen == [False, False, "arn"]


def test_an_edited_input_of_a_provider_is_json_text_and_stays_secret(aws):
    def edit(r):
        r.props.insecure = True
        r.props.region = "eu-west-1"
        r.set("default_tags.tags.team", "a")
        r.props.allowed_account_ids.append("456")

    inputs = provider_after(aws, edit, allowed_account_ids=lambda: Output.secret(["123"]))
    assert (inputs["insecure"], inputs["region"]) == ("true", "eu-west-1")
    assert json.loads(inputs["defaultTags"]) == {"tags": {"team": "a"}}
    assert json.loads(inputs["allowedAccountIds"]) == ["123", "456"]
    assert inputs.secrets == {"allowedAccountIds"}


@pytest.mark.parametrize(
    ("path", "value", "complaint"),
    [
        (
            "allocated_storage",
            "big",
            "allocatedStorage to a string, but the provider takes a whole",
        ),
        ("allocated_storage", 1.5, "allocatedStorage to a number"),
        ("multi_az", lambda: Output.secret("yes"), "multiAz to a string"),
        ("tags", {"port": 80}, "tags.port to a whole number"),
        ("vpc_security_group_ids", "sg-1", "to a string, but the provider takes a list"),
        ("allocated_storage", 20.0, None),
        ("instance_class", "db.new", None),
    ],
)
def test_a_value_of_the_wrong_type_gets_a_warning(aws, path, value, complaint):
    def program():
        pulumi.transform(lambda r: r.set(path, value() if callable(value) else value))
        aws.rds.Instance("db", instance_class="db.t4g.micro")

    warnings = testing.run(program).warnings
    assert [complaint in warning for warning in warnings] == ([True] if complaint else [])


def test_a_transformation_over_a_remote_component_points_to_transforms():
    def program():
        pulumi.runtime.register_stack_transformation(lambda args: None)
        group("local")
        pulumi.ComponentResource("echo:index:Group", "remote", {}, remote=True)

    (warning,) = testing.run(program).warnings
    assert "'remote', which another process declares. The option transforms" in warning
