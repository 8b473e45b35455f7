import pytest

import pulumi_like as pulumi
from pulumi_like import UNKNOWN, InvokeOptions, InvokeOutputOptions, Output, runtime
from pulumi_like._protocol import pb
from pulumi_like._protocol.codec import decode_struct
from pulumi_like._protocol.values import OutputValue, Secret
from pulumi_like._runtime.connection import RpcError
from tests.sdk.harness import error_of, group, names, run, struct, thing, value_of

TOKEN = "acme:index:lookUp"
ECHO = {"Invoke": lambda request: pb.ResourceInvokeResponse(**{"return": request.args})}


def unimplemented(*_):
    raise RpcError("UNIMPLEMENTED", "unknown method")


def test_all_forms_give_the_answer():
    async def program():
        args = {"id": thing("a").id}
        pulumi.export("blocking", runtime.invoke(TOKEN, args).value)
        pulumi.export("async", await runtime.invoke_async(TOKEN, args))
        pulumi.export("output", runtime.invoke_output(TOKEN, args))
        pulumi.export("single", {"id": runtime.invoke_output_single(TOKEN, args)})

    assert list(run(program, ECHO).exports.values()) == [{"id": "a-id"}] * 4


def test_the_output_form_keeps_secrecy_and_dependencies():
    def program():
        options = InvokeOutputOptions(depends_on=[thing("gate")])
        answer = runtime.invoke_output(TOKEN, {"id": Output.secret(thing("a").id)}, options)
        thing("b", {"x": answer["id"]})

    recording = run(program, ECHO)
    assert recording.inputs("b") == {"x": Secret("a-id")}
    assert names(recording.sent("b").dependencies) == ["a", "gate"]


def test_nothing_is_asked_while_an_argument_or_a_dependency_is_unknown():
    def program():
        a = thing("a")
        pulumi.export("argument", runtime.invoke_output(TOKEN, {"id": a.id}))
        pulumi.export("gated", runtime.invoke_output(TOKEN, {}, InvokeOutputOptions(depends_on=a)))
        assert runtime.invoke(TOKEN, {"id": a.id}).value is None

    recording = run(program, dry_run=True)
    assert recording.exports == {"argument": UNKNOWN, "gated": UNKNOWN}
    assert recording.requests("Invoke") == []


def test_a_blocking_invoke_is_previewed_if_its_unknowns_are_inside_lists():
    def make():
        return runtime.invoke(TOKEN, {"arns": [thing("a").id]}).value

    answers = {"Invoke": lambda _: pb.ResourceInvokeResponse(**{"return": struct({"json": "{}"})})}
    assert value_of(make, answers=answers, dry_run=True) == {"json": "{}"}


def test_the_parent_supplies_the_provider():
    def program():
        parent = group("g", providers=[pulumi.ProviderResource("acme", "p")])
        runtime.invoke(TOKEN, {}, InvokeOptions(parent=parent, version="1.0.0"))

    [request] = run(program).requests("Invoke")
    assert "::p::" in request.provider
    assert request.version == "1.0.0"


def test_a_failed_invoke_can_be_caught_and_otherwise_fails_the_run():
    refusal = pb.ResourceInvokeResponse(failures=[{"property": "id", "reason": "too short"}])
    answers = {"Invoke": lambda _: refusal}

    def caught():
        try:
            return runtime.invoke(TOKEN, {})
        except Exception as error:
            return str(error)

    assert value_of(caught, answers=answers) == f"{TOKEN} failed: id: too short"
    assert "too short" in error_of(lambda: runtime.invoke_output(TOKEN, {}), answers)


def test_a_stream_can_be_read_with_for_and_async_for():
    async def count(_, request):
        for number in range(decode_struct(request.args)["to"]):
            yield pb.ResourceInvokeResponse(**{"return": struct({"n": number})})

    async def program():
        pulumi.export("sync", list(runtime.stream_invoke(TOKEN, {"to": 2})))
        pulumi.export("async", [item async for item in runtime.stream_invoke(TOKEN, {"to": 1})])

    assert run(program, {"StreamInvoke": count}).exports == {
        "sync": [{"n": 0}, {"n": 1}],
        "async": [{"n": 0}],
    }


def test_a_method_gets_its_receiver_and_provider_and_returns_dependencies():
    def answer(request):
        urn = request.args["__self__"]["urn"]
        response = pb.CallResponse(**{"return": struct({"text": "hi"})})
        response.returnDependencies["text"].urns.append(urn)
        return response

    def program():
        a = thing("a", provider=pulumi.ProviderResource("acme", "p"))
        thing("b", {"x": runtime.call_single("acme:index:Thing/greet", {"__self__": a}, a)})

    recording = run(program, {"Call": answer})
    assert "::p::" in recording.requests("Call")[0].provider
    assert recording.inputs("b") == {"x": "hi"}
    assert names(recording.sent("b").dependencies) == ["a"]


def test_a_look_up_says_whether_a_resource_exists_or_which_cli_can():
    def make():
        return [runtime.exists_resource(None, "acme:index:Thing", id_, {}, None) for id_ in "ab"]

    answers = {"ExistsResource": lambda r: pb.ExistsResourceResponse(exists=r.id == "a")}
    assert value_of(make, answers=answers) == [True, False]
    assert "get version 3.277.0" in error_of(make, {"ExistsResource": unimplemented})


def test_a_parameterized_package_is_registered_once_and_replaces_the_version():
    def program():
        for name in "ab":
            reference = runtime.register_package("base", "1.0.0", "", "acme", "2.0.0", "aGk=")
            options = pulumi.ResourceOptions(version="2.0.0")
            pulumi.CustomResource("acme:index:Thing", name, {}, options, package_ref=reference)

    recording = run(program)
    [package] = recording.requests("RegisterPackage")
    assert (package.name, package.parameterization.value) == ("base", b"hi")
    assert recording.sent("a").packageRef == recording.sent("b").packageRef != ""
    assert recording.sent("a").version == ""


@pytest.mark.parametrize("answer", [{}, {"policy": "derived from the key"}])
def test_a_secret_argument_makes_the_result_secret_whatever_the_provider_says(answer):
    def make():
        return pulumi.runtime.invoke_output("acme:index:get", {"key": pulumi.Output.secret("k")})

    response = pb.ResourceInvokeResponse(**{"return": struct(answer)})
    assert value_of(make, answers={"Invoke": lambda _: response}) == Secret(answer)


def test_an_empty_result_depends_on_what_the_arguments_depend_on():
    def program():
        thing("b", {"found": pulumi.runtime.invoke_output("acme:index:get", {"id": thing("a").id})})

    recording = run(program, {"Invoke": lambda _: pb.ResourceInvokeResponse()})
    assert names(recording.sent("b").dependencies) == ["a"]


@pytest.mark.parametrize(("traced_to", "expected"), [("b", "text"), ("ab", Secret("text"))])
def test_only_a_provider_that_traces_its_result_can_declare_it_public(traced_to, expected):
    def program():
        arguments = {"first": Output.secret(thing("a").id), "second": thing("b").id}
        thing("user", {"found": runtime.invoke_output(TOKEN, arguments)["result"]})

    urns = tuple(f"urn:pulumi:dev::shop::acme:index:Thing::{name}" for name in traced_to)
    answer = struct({"result": OutputValue("text", False, urns)})
    recording = run(program, {"Invoke": lambda _: pb.ResourceInvokeResponse(**{"return": answer})})
    assert recording.inputs("user") == {"found": expected}
    assert names(recording.sent("user").dependencies) == list(traced_to)
