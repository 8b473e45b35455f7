import asyncio
import copy
import types

import pytest

import pulumi_like as pulumi
from pulumi_like import UNKNOWN, Output
from pulumi_like._protocol import pb
from pulumi_like._protocol.values import Secret
from tests.sdk.harness import error_of, names, run, thing, value_of


async def later(value):
    await asyncio.sleep(0)
    return value


@pytest.mark.parametrize(
    ("make", "expected"),
    [
        (lambda: thing("a").id.apply(str.upper), "A-ID"),
        (lambda: thing("a").id.apply(later), "a-id"),
        (lambda: thing("a").id.apply(lambda _: later(thing("b").id)), "b-id"),
        (lambda: Output.all(1, thing("a").id, later(3)), [1, "a-id", 3]),
        (lambda: Output.all(x=thing("a").id, y=[later(2)]), {"x": "a-id", "y": [2]}),
        (lambda: Output.all(), []),
        (lambda: Output.concat("<", thing("a").id, ">"), "<a-id>"),
        (lambda: Output.format(later("{}:{port:05}"), thing("a").id, port=80), "a-id:00080"),
        (lambda: Output.json_dumps({"k": [thing("a").id]}, indent=0), '{\n"k": [\n"a-id"\n]\n}'),
        (lambda: Output.json_dumps(Output.secret(1).apply(lambda v: [later(v)])), Secret("[1]")),
        (lambda: Output.json_loads(later('{"a": [1, 2]}'))["a"][-1], 2),
        (lambda: Output.from_input({thing("a").id: (later(1),)}).apply(repr), "{'a-id': (1,)}"),
        (lambda: Output.from_input(3 + 4j).imag, 4),
        (lambda: Output.from_input({"k": "v"})[Output.from_input("k")], "v"),
        (lambda: Output.secret({"k": thing("a").id})["k"], Secret("a-id")),
        (lambda: Output.concat(Output.secret("a"), "b"), Secret("ab")),
        (lambda: Output.unsecret(Output.secret("a")), "a"),
        (lambda: Output(set(), later(1), later(True), later(True)), Secret(1)),
        (lambda: Output(set(), later(1), later(False)), UNKNOWN),
        (lambda: Output.secret(1).apply(lambda v: v / 0).recover(lambda e: later(2)), 2),
        (lambda: Output.secret(1).recover(lambda e: 2), Secret(1)),
        (lambda: pulumi.create_urn("n", "a:b:C"), "urn:pulumi:dev::shop::a:b:C::n"),
    ],
)
def test_derived_values(make, expected):
    assert value_of(make) == expected


def test_a_preview_skips_applies_on_unknown_values_and_keeps_their_secrecy():
    def make():
        return Output.all(thing("a").id, Output.secret(1)).apply(lambda _: 1 / 0)

    assert value_of(make, dry_run=True) == Secret(UNKNOWN)


def test_the_known_part_of_a_partly_unknown_value_can_be_lifted():
    def make():
        both = Output.from_input({"known": 1, "not": thing("a").id})
        return [both["known"], both["not"], both.apply(len, run_with_unknowns=True)]

    assert value_of(make, dry_run=True) == [1, UNKNOWN, 2]


def test_dependencies_follow_the_value():
    def program():
        a, b, c = thing("a"), thing("b"), thing("c")
        thing("d", {"x": Output.concat(a.id, b.id.apply(lambda _: c.id))[0]})

    assert names(run(program).sent("d").propertyDependencies["x"].urns) == ["a", "b", "c"]


def test_a_collection_is_read_when_it_is_gathered():
    def make():
        items = [thing("a").id]
        gathered = Output.from_input(items)
        items.append("late")
        return gathered

    assert value_of(make) == ["a-id"]


def test_recovering_one_branch_does_not_excuse_another():
    def program():
        failed = thing("a").id.apply(lambda _: 1 / 0)
        failed.apply(lambda _: thing("lost"))
        failed.recover(lambda _: "fine")

    assert "ZeroDivisionError" in error_of(program)


def test_a_deferred_output_takes_the_value_that_it_is_given_later():
    def program():
        deferred, resolve = pulumi.deferred_output()
        thing("early", {"x": deferred})
        resolve(Output.secret(thing("late").id))

    recording = run(program)
    assert recording.inputs("early") == {"x": Secret("late-id")}
    assert names(recording.sent("early").dependencies) == ["late"]


def test_coroutines_can_read_an_output():
    async def program():
        a = thing("a")
        secret = Output.secret(a.id)
        read = [await secret.future(), await secret.is_known(), await secret.is_secret()]
        pulumi.export("read", [*read, await secret.resources() == {a}])

    assert run(program).exports["read"] == [Secret("a-id"), True, True, True]


def test_constants_work_outside_a_run():
    joined = Output.concat("a", Output.from_input(1).apply(str))
    assert asyncio.run(joined.future()) == "a1"
    assert copy.deepcopy(joined) is joined


def test_misuse_is_refused():
    output = Output.from_input([1])
    with pytest.raises(TypeError, match="not iterable"):
        list(output)
    with pytest.raises(ValueError, match="not both"):
        Output.all(1, a=2)
    with pytest.raises(pulumi.RunError, match="apply"):
        output.get()


@pulumi.input_type
class RuleArgs:
    target: str


def test_lifted_arguments_with_an_unknown_field_are_unknown():
    def make():
        rule = Output.from_input({"rule": RuleArgs(target=thing("a").id)})["rule"]
        return rule.apply(lambda rule: f"to {rule.target}")

    assert value_of(make, dry_run=True) is UNKNOWN


@pytest.mark.parametrize(("dry_run", "text"), [(False, '[{"target": "a-id"}]'), (True, UNKNOWN)])
def test_json_dumps_resolves_the_outputs_that_an_encoder_uncovers(dry_run, text):
    def program():
        rule = types.SimpleNamespace(target=Output.secret(thing("a").id))
        thing("b", {"policy": Output.json_dumps([rule], default=vars)})

    recording = run(program, dry_run=dry_run)
    assert recording.inputs("b") == {"policy": Secret(text)}
    assert names(recording.sent("b").dependencies) == ["a"]


@pytest.mark.parametrize("use", [Output.json_dumps, lambda value: thing("a", {"value": value})])
def test_an_output_that_holds_itself_is_refused(use):
    def program():
        items = []
        output = Output.from_input(0).apply(lambda _: items)
        items += [output, output]
        use(output)

    assert "holds itself" in error_of(program)


@pytest.mark.parametrize("read", [Output.future, Output.is_known])
def test_nothing_is_deleted_after_a_coroutine_has_read_the_output_of_a_failed_resource(read):
    def fail_things(request):
        result = pb.FAIL if request.custom else pb.SUCCESS
        return pb.RegisterResourceResponse(result=result)

    async def program():
        if await read(thing("a").id):
            thing("b")

    answers = {"RegisterResource": fail_things, "RegisterResourceOutputs": lambda _: pb.Empty()}
    assert "nothing is deleted" in error_of(program, answers)
