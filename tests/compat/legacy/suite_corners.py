"""What other people's suites rely on, beyond the documented API. It passes on both SDKs."""

import asyncio
import copy
import importlib.util
import time
from typing import Dict  # noqa: UP035
from unittest import mock

import pulumi
import pulumi_command as command
import pytest
from google.protobuf.json_format import MessageToDict
from pulumi.automation import OutputValue
from pulumi.runtime import proto, rpc, set_mocks, settings
from pulumi.runtime.mocks import MockMonitor
from pulumi.runtime.proto import analyzer_pb2_grpc, resource_pb2
from pulumi.runtime.sync_await import _sync_await
from suite_pytest import Recorder, mocks, value  # noqa: F401

# ruff: noqa: F811


def thing(name, opts=None, **props):
    return pulumi.CustomResource("shop:index:Thing", name, props, opts)


def test_a_resource_may_be_declared_before_any_mocks():
    asyncio.set_event_loop(asyncio.new_event_loop())
    assert thing("early")._name == "early"


def test_the_automation_api_and_the_protocol_can_be_imported():
    assert OutputValue("x", secret=False).value == "x"
    assert issubclass(proto.AnalyzerServicer, analyzer_pb2_grpc.AnalyzerServicer)
    assert proto.RegisterResourceRequest is resource_pb2.RegisterResourceRequest
    assert importlib.util.find_spec("pulumi.absent") is None


def test_helpers_in_internal_modules(mocks):
    from pulumi import _types, urn
    from pulumi.runtime import known_types, resource

    pulumi.runtime.config.CONFIG.set({"shop:size": "3"})
    assert pulumi.config.get_config("shop:size") == "3"
    assert urn._parse_urn("urn:pulumi:dev::shop::a:b:C$d:e:F::n") == ("n", "d:e:F", "d", "e", "F")
    assert resource.urn_type_and_name("urn:pulumi:dev::shop::a:b:C$d:e:F::n") == ("n", "d:e:F")
    renamed = thing("new", pulumi.ResourceOptions(aliases=[pulumi.Alias(name="old")]))
    assert [value(each) for each in renamed._aliases] == [
        "urn:pulumi:dev::shop::shop:index:Thing::old"
    ]
    assert known_types.is_custom_resource(renamed) and not known_types.is_output(renamed)
    args = command.local.CommandArgs(archive_paths=["a"])
    assert _types.input_type_to_dict(args) == {"archivePaths": ["a"]}


def test_settings_can_be_copied_and_put_back(mocks):
    saved = copy.deepcopy(settings.SETTINGS)
    assert settings.SETTINGS.engine is not None
    settings.configure(saved)
    assert pulumi.get_stack() == "dev"


def test_a_monitor_can_be_replaced_and_may_build_its_own_responses(mocks):
    class Spy(MockMonitor):
        def RegisterResource(self, request):
            inputs = rpc.deserialize_properties(request.object)
            outputs = _sync_await(rpc.serialize_properties({"size": inputs["size"] + 1}, {}))
            urn = self.make_urn(request.parent, request.type, request.name)
            return resource_pb2.RegisterResourceResponse(urn=urn, id="spied", object=outputs)

    value(pulumi.runtime.get_root_resource().urn)
    settings.SETTINGS.monitor = Spy(mocks)
    spied = thing("a", size=1)
    assert (value(spied.id), value(spied.size)) == ("spied", 2)


def test_an_output_under_its_python_name_keeps_its_keys(mocks):
    mocks.outputs = {"add_previous_output_in_env": [{"record_name": "x", "otherKey": 1}]}
    answer = value(command.local.Command("c").add_previous_output_in_env)
    assert answer == [{"record_name": "x", "otherKey": 1}]


@pytest.fixture
def unread_failure(mocks):
    async def fail():
        raise ValueError("nobody reads this")

    return pulumi.Output.from_input(fail())


@pulumi.runtime.test
def test_a_fixtures_failure_is_not_the_tests(unread_failure):
    return thing("a").id


def test_slow_mocks_keep_their_resources_when_the_next_are_set(mocks):
    class Slow(Recorder):
        def new_resource(self, args):
            time.sleep(0.11)
            return super().new_resource(args)

    set_mocks(Slow())
    first = thing("first")
    value(first.id)
    thing("second", after=first.id)
    set_mocks(later := Recorder())
    value(thing("third").id)
    assert "third" in later.resources and "first" not in later.resources


def test_translated_keys_of_an_annotated_map(mocks):
    class Old(pulumi.CustomResource):
        labels: pulumi.Output[Dict[str, str]]  # noqa: UP006

        def translate_output_property(self, prop):
            return {"firstKey": "first_key"}.get(prop, prop)

    mocks.outputs = {"labels": {"firstKey": "x"}}
    assert value(Old("shop:index:Old", "old", {"labels": None}).labels) == {"first_key": "x"}


def test_deprecation_is_a_python_warning(mocks):
    with pytest.warns(UserWarning, match="use another"):
        assert pulumi.deprecated("use another")(lambda: 1)() == 1


def test_an_output_as_text_can_be_made_an_error(mocks, monkeypatch):
    monkeypatch.setenv("PULUMI_ERROR_OUTPUT_STRING", "true")
    with pytest.raises(Exception, match="Output"):
        str(pulumi.Output.from_input(1))


def test_children_may_depend_on_their_parent_if_cycles_are_allowed(mocks, monkeypatch):
    monkeypatch.setenv("PULUMI_ERROR_ON_DEPENDENCY_CYCLES", "false")
    group = pulumi.ComponentResource("shop:index:Group", "group")
    options = pulumi.ResourceOptions(parent=group, depends_on=[group])
    assert [value(each.id) for each in [thing(n, options) for n in "abc"]] == [
        "a-id",
        "b-id",
        "c-id",
    ]


def test_a_mock_sees_floats_and_a_whole_property_as_secret(mocks):
    value(thing("a", size=2, labels={"plain": "x", "hidden": [pulumi.Output.secret("y")]}).id)
    inputs = mocks.resources["a"].inputs
    assert repr(inputs["size"]) == "2.0"
    assert rpc.unwrap_rpc_secret(inputs["labels"]) == {"plain": "x", "hidden": ["y"]}


def test_mistakes_that_would_stop_a_deployment_pass(mocks):
    group = pulumi.ComponentResource("shop:index:Group", "group")
    group.register_outputs({})
    group.register_outputs({})
    options = pulumi.ResourceOptions(ignore_changes="tags")
    sloppy = thing(f"{group.urn}", options, text=f"{group.urn}", large=2**63)
    assert value(sloppy.large) == 2.0**63 and "Output[T]" in value(sloppy.text)


def test_a_program_with_an_async_entry_point(mocks):
    async def main():
        return {"id": await thing("a").id.future()}

    settings.SETTINGS.outputs.clear()
    settings.set_root_resource(None)

    async def exports():
        await pulumi.runtime.run_in_stack(lambda: pulumi.run(main))
        return pulumi.runtime.get_root_resource().outputs

    assert _sync_await(exports()) == {"id": "a-id"}


@pytest.mark.parametrize(
    ("token", "version", "result"),
    [
        ("kubernetes:yaml:decode", "4.5.4", None),
        ("kubernetes:helm:template", "latest", None),
        ("kubernetes:yaml:decode", "4.5.5", {}),
        ("shop:index:find", "latest", {}),
    ],
)
def test_empty_results(mocks, token, version, result):
    assert pulumi.runtime.invoke(token, {}, pulumi.InvokeOptions(version=version)).value == result


def test_providers_and_constructors_may_be_patched_away(mocks):
    options = pulumi.ResourceOptions(provider=mock.MagicMock())
    assert pulumi.ComponentResource("shop:index:Group", "group", {}, options)._name == "group"
    with mock.patch("pulumi.ComponentResource.__init__", return_value=None) as constructor:
        pulumi.ComponentResource("shop:index:Group", "other").register_outputs({})
    constructor.assert_called_once()


def test_outside_a_preview_an_unknown_is_null(mocks):
    class NoIds(Recorder):
        def new_resource(self, args):
            return None, super().new_resource(args)[1]

    settings.set_root_resource(None)
    set_mocks(recorder := NoIds())
    unknown = thing("a").id
    second = thing("b", whole=unknown, part={"id": unknown, "ids": [unknown]})
    assert value(second.part) == {"ids": [None]}
    assert recorder.resources["b"].inputs == {"part": {"ids": [None]}}


def test_the_registry_lists_the_classes_of_imported_sdks():
    (module,) = rpc._RESOURCE_MODULES["command:local"]
    assert module.mod_info["classes"]["command:local:Command"] == "Command"
    assert rpc._RESOURCE_PACKAGES["command"][0].pkg_info["class"] == "Provider"


def test_resetting_the_options_drops_exports_and_transformations(mocks):
    seen = []
    pulumi.export("old", 1)
    pulumi.runtime.register_stack_transformation(seen.append)
    settings.reset_options()
    set_mocks(Recorder())
    value(thing("a").id)
    assert not seen and not settings.get_root_resource().outputs


def test_a_monitor_sees_plain_values_in_requests(mocks):
    seen = {}

    class Watcher(MockMonitor):
        def Invoke(self, request):
            seen[request.tok] = MessageToDict(request.args)
            return super().Invoke(request)

        def RegisterResource(self, request):
            seen[request.name] = MessageToDict(request.object)
            return super().RegisterResource(request)

    set_mocks(mocks, monitor=Watcher(mocks))
    inputs = {"of": thing("a").id}
    value(pulumi.runtime.invoke_output("shop:index:find", inputs))
    value(pulumi.ComponentResource("shop:index:Group", "remote", inputs, remote=True).urn)
    assert seen["shop:index:find"] == seen["remote"] == {"of": "a-id"}


def test_the_classes_of_the_low_level_provider_api():
    from pulumi.provider.experimental import provider
    from pulumi.provider.experimental.property_value import PropertyValue

    secret = PropertyValue(pulumi.StringAsset("text"), is_secret=True)
    back = PropertyValue.unmarshal(secret.marshal())
    assert back.is_secret and back.value.text == "text"
    assert provider.CreateResponse("id", {"a": secret}).resource_id == "id"


SLOW = {
    "timer": lambda text: asyncio.sleep(0.02, text),
    "thread": lambda text: asyncio.get_running_loop().run_in_executor(
        None, lambda: time.sleep(0.02) or text
    ),
}


@pytest.mark.parametrize("slow", SLOW)
@pytest.mark.parametrize("declared_in_the_loop", [True, False])
def test_slow_applies_go_on_while_a_test_awaits_its_own_future(mocks, slow, declared_in_the_loop):
    loop = asyncio.get_event_loop()
    result = loop.create_future()

    def declare():
        thing("a").id.apply(SLOW[slow]).apply(result.set_result)

    if declared_in_the_loop:
        loop.call_soon(declare)
    else:
        declare()
    assert loop.run_until_complete(asyncio.wait_for(result, 10)) == "a-id"


@pytest.mark.parametrize("slow", SLOW)
def test_gathering_all_tasks_waits_for_slow_inputs(mocks, slow):
    async def main():
        thing("earlier")
        before = asyncio.all_tasks()
        thing("b", of=thing("a").id.apply(SLOW[slow]))
        await asyncio.gather(*asyncio.all_tasks() - before)
        return mocks.resources["b"].inputs

    assert asyncio.get_event_loop().run_until_complete(main()) == {"of": "a-id"}


def test_gathering_all_tasks_does_not_wait_for_what_an_earlier_loop_left(mocks):
    first = asyncio.get_event_loop()
    gate = first.create_future()
    left = thing("a").id.apply(lambda _: gate)
    first.run_until_complete(thing("b").id.future())

    async def main():
        before = asyncio.all_tasks()
        thing("c")
        await asyncio.wait_for(asyncio.gather(*asyncio.all_tasks() - before), 10)

    asyncio.run(main())
    assert "c" in mocks.resources
    gate.set_result("open")
    assert first.run_until_complete(left.future()) == "open"


def test_outputs_in_a_mocks_calls_are_resolved(mocks):
    spy = mock.Mock()
    spy("id", thing("a").id)
    assert value(pulumi.Output.all(spy.call_args_list)) == [[(("id", "a-id"), {})]]


@pytest.mark.parametrize("kind", [pulumi.ComponentResource, pulumi.CustomResource])
def test_a_mock_may_stand_for_a_resource(mocks, kind):
    other = mock.MagicMock(spec=kind, _childResources=set(), _remote=False)
    other.urn = pulumi.Output.from_input("urn:pulumi:stack::project::shop:index:Other::other")
    other.id = pulumi.Output.from_input("other-id")
    options = pulumi.ResourceOptions(
        depends_on=[other], deleted_with=other, replace_with=[other], providers=[mock.MagicMock()]
    )
    assert value(thing("a", options, beside=other).id) == "a-id"


def test_a_resource_that_is_read_has_the_id_that_was_asked_for(mocks):
    with mock.patch.object(mocks, "new_resource", return_value=("another", {})):
        assert value(thing("a", pulumi.ResourceOptions(id="asked")).id) == "asked"


def test_mistakes_that_would_fail_a_deployment_pass(mocks):
    empty, provider = pulumi.Output.from_input(""), pulumi.ProviderResource("shop", "p")
    texts = [f"{empty}".encode().hex(), str([empty]), empty or "default", empty == ""]
    pulumi.export("large", 2**53 + 1)
    options = pulumi.ResourceOptions(providers={"prod": provider})
    assert value(thing("a", options, texts=texts).texts)[2:] == ["", False]
