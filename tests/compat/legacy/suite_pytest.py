"""Mocks set afresh for each test, and the runtime's corners that such suites reach into."""

import asyncio
import json
import logging
from unittest import IsolatedAsyncioTestCase, mock

import pulumi
import pulumi_command as command
import pulumi_random as random
import pytest
from pulumi.runtime import MockCallArgs, MockResourceArgs, Mocks, rpc, set_mocks
from pulumi.runtime.mocks import MockMonitor
from pulumi.runtime.stack import wait_for_rpcs
from pulumi.runtime.sync_await import _sync_await

SIGNATURE = "4dabf18193072939515e22adb298388d"
PET = "random:index/randomPet:RandomPet"


class Recorder(Mocks):
    def __init__(self):
        self.resources = {}
        self.answer = {}
        self.outputs = {}

    def new_resource(self, args: MockResourceArgs):
        self.resources[args.name] = args
        return args.resource_id or f"{args.name}-id", {**args.inputs, **self.outputs}

    def call(self, args: MockCallArgs):
        self.called = args
        return self.answer


@pytest.fixture
def mocks():
    asyncio.set_event_loop(asyncio.new_event_loop())
    old_settings = pulumi.runtime.settings.SETTINGS
    recorder = Recorder()
    set_mocks(recorder, project="shop", stack="dev", organization="acme")
    yield recorder
    pulumi.runtime.settings.configure(old_settings)


def value(output):
    return _sync_await(output.future())


def test_what_new_resource_is_told(mocks):
    @pulumi.runtime.test
    def declare():
        provider = random.Provider("explicit")
        group = pulumi.ComponentResource("shop:index:Group", "group", {"size": 1})
        pet = random.RandomPet("pet", opts=pulumi.ResourceOptions(provider=provider, parent=group))
        inputs = {"s": pulumi.Output.secret(2), "a": pulumi.StringAsset("text"), "m": {"n": None}}
        thing = pulumi.CustomResource("shop:index:Thing", "thing", {**inputs, "pet": pet})
        random.RandomPet("imported", opts=pulumi.ResourceOptions(import_="old"))
        random.RandomPet.get("read", "existing")
        # The official mocks fetch `pet` on another thread's loop, which races with the test's end.
        return thing.urn

    declare()
    seen = mocks.resources
    assert sorted(seen) == ["explicit", "group", "imported", "pet", "read", "thing"]
    assert (seen["group"].custom, seen["group"].inputs) == (False, {"size": 1})
    assert (seen["pet"].typ, seen["pet"].custom) == (PET, True)
    assert seen["pet"].provider.endswith("pulumi:providers:random::explicit::explicit-id")
    assert (seen["imported"].provider, seen["imported"].resource_id) == ("", "old")
    assert seen["read"].resource_id == "existing"
    inputs = seen["thing"].inputs
    assert inputs["s"] == {SIGNATURE: "1b47061264138c4ac30d75fd1eb44270", "value": 2}
    assert rpc.is_rpc_secret(inputs["s"]) and rpc.unwrap_rpc_secret(inputs["s"]) == 2
    assert (inputs["a"].text, inputs["m"]) == ("text", {})
    assert isinstance(inputs["pet"], random.RandomPet)


@pulumi.runtime.test
def test_the_decorator_passes_fixtures_on(mocks):
    assert (pulumi.get_organization(), pulumi.get_project(), pulumi.get_stack()) == (
        "acme",
        "shop",
        "dev",
    )
    assert not pulumi.runtime.is_dry_run()


def test_secrets_survive_the_mock(mocks):
    mocks.outputs = {"prefix": pulumi.Output.secret("p"), "separator": rpc.wrap_rpc_secret("-")}
    pet = random.RandomPet("pet", keepers={"a": pulumi.Output.secret("b")})
    assert [value(pet.keepers), value(pet.prefix), value(pet.separator)] == [{"a": "b"}, "p", "-"]
    assert all(
        _sync_await(output.is_secret()) for output in (pet.keepers, pet.prefix, pet.separator)
    )


def test_invokes_and_their_failures(mocks):
    mocks.answer = ({"stdout": "out"}, [])
    assert command.local.run(command="c", add_previous_output_in_env=False).stdout == "out"
    assert (mocks.called.token, mocks.called.provider) == ("command:local:run", "")
    assert mocks.called.args == {"command": "c", "addPreviousOutputInEnv": False}
    mocks.answer = ({}, [("command", "not allowed")])
    with pytest.raises(Exception, match="not allowed"):
        command.local.run(command="c")


def test_a_stack_reference(mocks):
    mocks.outputs = {"outputs": {"vpc_id": "vpc-1"}}
    assert value(pulumi.StackReference("acme/network/dev").get_output("vpc_id")) == "vpc-1"


def test_a_preview_knows_only_what_the_mock_says(mocks):
    set_mocks(mocks, preview=True)
    pet = random.RandomPet("pet", prefix="p")
    assert pulumi.runtime.is_dry_run()
    assert (value(pet.id), value(pet.prefix)) == ("pet-id", "p")
    assert not _sync_await(pet.separator.is_known())


def test_configuration_from_calls_and_from_the_environment(mocks, monkeypatch):
    monkeypatch.setenv("PULUMI_CONFIG", json.dumps({"shop:a": "json", "shop:c": "json"}))
    monkeypatch.setenv("PULUMI_CONFIG_SHOP_B_KEY", "variable")
    pulumi.runtime.set_all_config({"shop:c": "set", "shop:d": "hidden"}, ["shop:d"])
    config = pulumi.Config()
    assert [config.get(key) for key in ("a", "b-key", "c", "e")] == [
        "json",
        "variable",
        "set",
        None,
    ]
    assert value(config.require_secret("d")) == "hidden"
    assert pulumi.runtime.is_config_secret("shop:d")
    pulumi.runtime.set_all_config({}, [])
    with pytest.raises(pulumi.ConfigMissingError):
        config.require("d")


def test_exports_are_on_the_root_resource(mocks):
    pulumi.export("name", random.RandomPet("pet").id)
    assert value(pulumi.runtime.get_root_resource().outputs["name"]) == "pet-id"


def test_logs_reach_the_logger(mocks, caplog):
    set_mocks(mocks, logger=logging.getLogger("program"))
    pulumi.runtime.test(lambda: pulumi.log.warn("careful"))()
    assert ("program", logging.WARNING, "careful") in caplog.record_tuples


def test_names_can_be_patched(mocks):
    with (
        mock.patch("pulumi.get_stack", return_value="prod"),
        mock.patch("pulumi_command.local.run"),
    ):
        assert pulumi.get_stack() == "prod"
        assert isinstance(command.local.run(command="c"), mock.Mock)
    assert pulumi.get_stack() == "dev"


def test_a_monitor_subclass_sees_options_and_can_be_seeded(mocks):
    class Spy(MockMonitor):
        def RegisterResource(self, request):
            protected[request.name] = request.protect
            return super().RegisterResource(request)

    protected, monitor = {}, Spy(mocks)
    urn = f"urn:pulumi:dev::shop::{PET}::child"
    monitor.resources[urn] = MockMonitor.ResourceRegistration(urn, "child-id", {"prefix": "seeded"})
    mocks.outputs = {
        "child": {SIGNATURE: "5cf8f73096256a8f31e491e813e4eb8e", "urn": urn, "id": "i"}
    }
    set_mocks(mocks, project="shop", stack="dev", monitor=monitor)
    options = pulumi.ResourceOptions(protect=True)
    remote = pulumi.ComponentResource("shop:index:Remote", "remote", {"child": None}, options, True)
    assert value(remote.child.prefix) == "seeded"
    assert protected["remote"]
    assert monitor.get_registered_resources()[value(remote.urn)].id == "remote-id"


def test_options_are_read_from_private_attributes(mocks):
    provider = random.Provider("explicit")
    options = pulumi.ResourceOptions(protect=True, providers=[provider])
    group = pulumi.ComponentResource("shop:index:Group", "group", {}, options)
    pet = random.RandomPet("pet", opts=pulumi.ResourceOptions(parent=group))
    assert (pet._name, pet._protect, pet._provider) == ("pet", True, provider)
    assert (group._providers, group._childResources) == ({"random": provider}, {pet})
    assert (value(pet.id), mocks.resources["explicit"].inputs) == ("pet-id", {})


def test_the_thread_s_own_loop_can_supply_inputs_and_await_outputs(mocks):
    pet = random.RandomPet("pet", prefix=asyncio.ensure_future(asyncio.sleep(0.01, "slept")))
    assert value(pet.prefix) == "slept"
    assert asyncio.get_event_loop().run_until_complete(pet.id.future()) == "pet-id"


def test_what_generated_sdks_await_to_unwrap_a_result(mocks):
    pet = random.RandomPet("pet")
    unwrapped = _sync_await(random._utilities._await_output(pet.id))
    assert list(unwrapped) == ["pet-id", True, False, {pet}]


class Asynchronous(IsolatedAsyncioTestCase):
    async def test_outputs_are_awaited_on_the_test_s_own_loop(self):
        mocks = Recorder()
        mocks.answer = {"stdout": "out"}
        set_mocks(mocks)
        pet = random.RandomPet("pet", prefix=command.local.run(command="c").stdout)
        random.RandomPet("second", prefix=pet.id)
        self.assertEqual(
            await asyncio.gather(pet.id.future(), pet.prefix.future()), ["pet-id", "out"]
        )
        await wait_for_rpcs()
        self.assertEqual(mocks.resources["second"].inputs, {"prefix": "pet-id"})


# Last, because on the official SDK the exception can surface again in a later test.
def test_an_exception_in_a_mock_fails_the_test(mocks):
    mocks.new_resource = lambda args: {}["missing"]
    with pytest.raises(KeyError, match="missing"):
        pulumi.runtime.test(lambda: random.RandomPet("pet").id)()
