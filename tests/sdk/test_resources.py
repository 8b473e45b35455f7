import asyncio
import enum
import inspect

import pytest

import pulumi_like as pulumi
from pulumi_like import UNKNOWN, Output, ResourceOptions
from pulumi_like._protocol import pb
from pulumi_like._protocol.codec import UNKNOWN_STRING, decode_struct
from pulumi_like._protocol.values import OutputValue, ResourceRef, Secret
from tests.sdk.harness import error_of, group, names, run, struct, thing, value_of

URN = "urn:pulumi:dev::shop::acme:index:Thing::"


def test_declaring_outside_a_run_says_what_to_do():
    with pytest.raises(pulumi.RunError, match=r"runtime: pylike(.|\n)*pulumi-like preview"):
        thing("a")


def test_only_top_level_nones_are_left_out():
    props = {"no": None, "late": Output.from_input(None), "map": {"no": None}, "zero": 0, "e": []}
    recording = run(lambda: thing("a", props))
    assert recording.inputs("a") == {"map": {"no": None}, "zero": 0, "e": []}
    assert sorted(recording.sent("a").propertyDependencies) == ["e", "map", "zero"]


def test_inputs_are_read_after_the_constructor_returns():
    def program():
        thing("a", {"items": (items := [1])})
        items.append(2)

    assert run(program).inputs("a") == {"items": [1, 2]}


def test_a_missing_output_is_the_input_in_an_update_and_unknown_in_a_preview():
    def make():
        a = thing("a", {"given": 1, "absent": None, "key": None}, additional_secret_outputs=["key"])
        return [a.given, a.absent, a.key]

    assert value_of(make, outputs={"a": {}}) == [1, None, None]
    assert value_of(make, outputs={"a": {}}, dry_run=True) == [UNKNOWN, UNKNOWN, Secret(UNKNOWN)]


def test_a_secret_inside_an_output_makes_all_of_it_secret():
    outputs = {"a": {"x": {"plain": 1, "hidden": Secret(2)}}}
    assert value_of(lambda: thing("a", {"x": None}).x["plain"], outputs=outputs) == Secret(1)


def test_a_resource_as_an_input_is_a_reference_and_a_dependency():
    def program():
        thing("b", {"ref": thing("a")})

    assert run(program).inputs("b") == {"ref": ResourceRef(URN + "a", "a-id")}
    sent = run(program, dry_run=True).sent("b")
    assert sent.object["ref"]["id"] == UNKNOWN_STRING
    assert names(sent.dependencies) == ["a"]


def test_a_reference_to_a_type_without_an_sdk_reads_as_its_id():
    outputs = {"a": {"ref": ResourceRef(URN + "other", "other-id")}}
    assert value_of(lambda: thing("a", {"ref": None}).ref, outputs=outputs) == "other-id"


def test_assets_and_archives_are_sent_as_such(tmp_path):
    archive = pulumi.AssetArchive({"f": pulumi.FileAsset(tmp_path), "s": pulumi.StringAsset("")})
    props = {"code": archive, "url": pulumi.RemoteArchive("file:///x.zip")}
    assert run(lambda: thing("a", props)).inputs("a") == props


def test_a_component_as_a_dependency_stands_for_the_resources_below_it():
    def program():
        outer = group("outer")
        leaf = thing("leaf", parent=group("inner", parent=outer))
        thing("below-leaf", parent=leaf)
        thing("user", depends_on=Output.from_input([outer]))

    assert names(run(program).sent("user").dependencies) == ["leaf"]


def test_depending_on_ones_own_component_is_a_cycle(monkeypatch):
    def program():
        thing("child", parent=(parent := group("g")), depends_on=[parent])

    assert "dependency cycle" in error_of(program)
    monkeypatch.setenv("PULUMI_ERROR_ON_DEPENDENCY_CYCLES", "false")
    assert run(program).sent("child").dependencies == []


def test_a_remote_component_gets_each_output_with_its_dependencies():
    def program():
        props = {"nested": {"id": thing("a").id, "key": Output.secret("k")}}
        pulumi.ComponentResource("acme:index:Remote", "r", props, remote=True)

    assert run(program).inputs("r")["nested"] == {
        "id": OutputValue("a-id", False, (URN + "a",)),
        "key": OutputValue("k", True),
    }


def test_a_component_registers_its_outputs_once():
    def program():
        group("g").register_outputs({"id": thing("a").id, "none": None})

    def twice():
        (g := group("g")).register_outputs({})
        g.register_outputs({})

    assert decode_struct(run(program).requests("RegisterResourceOutputs")[0].outputs) == {
        "id": "a-id"
    }
    assert "already called" in error_of(twice)


def test_providers_pass_down_through_components_and_custom_resources():
    def program():
        acme, other = pulumi.ProviderResource("acme", "p"), pulumi.ProviderResource("other", "q")
        child = thing("child", parent=group("g", provider=acme, providers=[other]))
        pulumi.CustomResource("other:index:Thing", "grandchild", {}, ResourceOptions(parent=child))
        thing("mismatched", provider=other)

    recording = run(program)
    assert sorted(recording.sent("g").providers) == ["acme", "other"]
    assert "::p::" in recording.sent("child").provider
    assert "::q::" in recording.sent("grandchild").provider
    assert recording.sent("mismatched").provider == ""


def test_an_id_reads_instead_of_registering():
    def read(request):
        return pb.ReadResourceResponse(urn=URN + "b", properties=struct({"size": 3}))

    def program():
        found = thing("b", {"size": None}, id=thing("a").id)
        pulumi.export("found", [found.id, found.size])

    recording = run(program, {"ReadResource": read})
    assert recording.exports == {"found": ["a-id", 3]}
    assert recording.sent("b").id == "a-id"


def test_a_urn_attaches_to_a_resource_without_registering_it_again():
    def program():
        thing("a", {"size": 3})
        again = thing("a", {"size": None}, urn=URN + "a")
        pulumi.export("again", [again.id, again.size])

    recording = run(program)
    assert recording.exports == {"again": ["a-id", 3]}
    assert recording.inputs("a") == {"size": 3}


def test_a_stack_reference_keeps_secrecy_per_output():
    def read(request):
        assert (request.id, decode_struct(request.properties)) == ("o/p/s", {"name": "o/p/s"})
        state = {"outputs": {"port": 5432, "key": Secret("k")}, "secretOutputNames": ["key"]}
        return pb.ReadResourceResponse(urn=URN + "net", properties=struct(state))

    def make():
        net = pulumi.StackReference("net", "o/p/s")
        return [
            Output.format("{}", net.require_output("port")),
            *map(net.get_output, ["key", "no"]),
        ]

    def missing():
        pulumi.StackReference("net", "o/p/s").require_output("prot")

    assert value_of(make, answers={"ReadResource": read}) == ["5432", Secret("k"), None]
    assert "no output 'prot'; it has key, port" in error_of(missing, {"ReadResource": read})


def test_the_source_position_is_the_line_that_calls_the_constructor():
    class Tree(pulumi.ComponentResource):
        def __init__(self, name, depth):
            super().__init__("my:index:Tree", name)
            if depth:
                Tree("leaf", 0)

    def program():
        Tree("trunk", 1)

    recording = run(program)
    assert recording.sent("trunk").sourcePosition.line == program.__code__.co_firstlineno + 1
    assert (
        recording.sent("leaf").sourcePosition.line == inspect.getsourcelines(Tree.__init__)[1] + 3
    )


def test_transformations_run_from_the_resource_up_to_the_stack():
    def noting(name):
        def transformation(args):
            props = {"order": [*args.props.get("order", []), name]}
            return pulumi.ResourceTransformationResult(props, args.opts)

        return transformation

    def program():
        pulumi.runtime.register_stack_transformation(noting("stack"))
        parent = group("g", transformations=[noting("parent")])
        thing("a", parent=parent, transformations=[noting("own")])

    assert run(program).inputs("a") == {"order": ["own", "parent", "stack"]}


@pytest.mark.parametrize(
    ("program", "message"),
    [
        (lambda: [thing("a"), thing("a")], "Duplicate resource URN"),
        (lambda: thing(thing("a").id), "name cannot come from an Output"),
        (lambda: thing(""), "name must be a non-empty string"),
        (lambda: thing("a", ResourceOptions()), "pass them as opts="),
        (lambda: thing("a", parent="g"), "a parent must be a resource"),
        (lambda: thing("a", provider=thing("b")), "must be a ProviderResource"),
        (lambda: group("g", id="x"), "only a custom resource can be read"),
        (lambda: pulumi.Stash("s"), "needs an input"),
    ],
)
def test_bad_declarations_are_explained(program, message):
    assert message in error_of(program)


def providers_of(recording, *resources):
    return [recording.sent(name).provider.split("::")[3:4] for name in resources]


def test_a_resource_takes_its_provider_and_its_children_its_providers():
    def program():
        own, listed = (pulumi.ProviderResource("acme", name) for name in ("own", "listed"))
        thing("in-group", parent=group("g", provider=own, providers=[listed]))
        thing("child", parent=thing("both", provider=own, providers=[listed]))

    assert providers_of(run(program), "both", "child", "in-group") == [
        *(["own"], ["listed"], ["listed"])
    ]


def test_a_provider_under_another_key_counts_once_the_options_are_merged():
    def program():
        options = ResourceOptions(providers={"europe": pulumi.ProviderResource("acme", "p")})
        merged = ResourceOptions.merge(options, None)
        thing("merged", parent=pulumi.ComponentResource("my:index:Group", "g", None, merged))

    assert providers_of(run(program), "merged") == [["p"]]


def test_a_remote_component_does_not_depend_on_the_resources_that_it_is_handed():
    def program():
        options = ResourceOptions(parent=group("owner"))
        props = {"owner": options.parent, "other": thing("a"), "id": thing("b").id}
        pulumi.ComponentResource("acme:index:Remote", "r", props, options, remote=True)

    assert names(run(program).sent("r").dependencies) == ["b"]


def test_a_reference_to_an_own_resource_without_an_sdk_reads_as_its_id_too():
    assert value_of(lambda: thing("b", {"ref": thing("a")}).ref) == "a-id"


def test_the_secrecy_of_a_components_whole_outputs_passes_to_each():
    recording = run(lambda: group("g").register_outputs(Output.secret({"key": "hunter2"})))
    sent = recording.requests("RegisterResourceOutputs")[0].outputs
    assert decode_struct(sent) == {"key": Secret("hunter2")}


def test_a_secret_null_in_a_preview_is_unknown():
    def make():
        return thing("a", {"key": None}).key.apply(str.upper)

    outputs = {"a": {"key": Secret(None)}}
    assert value_of(make, outputs=outputs, dry_run=True) == Secret(UNKNOWN)


def test_a_local_component_has_no_id():
    assert run(lambda: pulumi.export("id", [group("g").id])).exports == {"id": [None]}


def test_a_call_whose_answer_is_cancelled_fails_the_run():
    def cancelled(_):
        raise asyncio.CancelledError

    error = error_of(lambda: pulumi.runtime.invoke("acme:index:get", {}), {"Invoke": cancelled})
    assert "the answer to Invoke was cancelled" in error


def test_a_child_that_a_component_gains_later_may_depend_on_the_components_dependant():
    def program():
        first = thing("first", parent=(owner := group("g")))
        first.id.apply(lambda _: thing("late", {"after": user.id}, parent=owner))
        user = thing("user", {"after": first.id.apply(str).apply(str)}, depends_on=[owner])

    assert names(run(program).sent("user").dependencies) == ["first"]


def test_a_key_that_is_an_enum_of_text_names_an_output_too():
    key = enum.Enum("Key", {"SIZE": "size"}, type=str).SIZE
    assert value_of(lambda: thing("a", {key: 1}).size) == 1


def test_a_name_from_a_file_name_that_is_not_text_is_refused():
    assert "must be valid Unicode" in error_of(lambda: thing("caf\udce9"))
