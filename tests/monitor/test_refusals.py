"""Requests that the engine refuses. The SDK sends none of them, so they are made by hand."""

import asyncio

import pytest

from pulumi_like._monitor.engine.monitor import Monitor
from pulumi_like._protocol import pb
from pulumi_like._runtime.connection import RpcError
from pulumi_like._sdk.running.settings import Settings

URN = "urn:pulumi:dev::shop::a:b:C::first"


def register(**fields):
    fields = {"type": "a:b:C", "name": "second", "custom": True} | fields
    return "RegisterResource", pb.RegisterResourceRequest(**fields)


def complete(urn):
    return "RegisterResourceOutputs", pb.RegisterResourceOutputsRequest(urn=urn)


def hook(name):
    return "RegisterResourceHook", pb.RegisterResourceHookRequest(name=name)


def send(monitor, *calls):
    return [asyncio.run(monitor.handle(*call)) for call in calls]


@pytest.fixture
def monitor():
    monitor = Monitor(Settings(project="shop", stack="dev"))
    send(monitor, register(name="first"), complete(URN), hook("taken"))
    return monitor


@pytest.mark.parametrize(
    ("call", "message", "fatal"),
    [
        (register(name="first"), "Duplicate resource URN", True),
        (register(parent=f"{URN}-not"), "parent of 'second' is not registered", True),
        (register(provider=f"{URN}-not::id"), "unknown provider", True),
        (register(hooks={"before_create": ["other"]}), '"other" was not registered', True),
        (register(type="pulumi:index:Stash"), "exactly one property", True),
        (complete(URN), "already registered", True),
        (complete(f"{URN}-not"), "not registered", True),
        (register(type="Thing"), "package:module:Type", False),
        (register(version="v1"), "not of the form 1.2.3", False),
        (register(customTimeouts={"create": "5 minutes"}), "not a duration", False),
        (register(packageRef="other"), "unknown provider package", False),
        (("ReadResource", pb.ReadResourceRequest(type="a:b:C", name="r")), "is empty", False),
        (hook("taken"), "already registered", False),
        (("StartDebugging", pb.StartDebuggingRequest()), "does not serve", False),
    ],
)
def test_a_bad_request_is_refused_and_some_fail_the_deployment(monitor, call, message, fatal):
    with pytest.raises(RpcError, match=message):
        send(monitor, call)
    assert bool(monitor.faults) is fatal


def test_a_registered_package_decides_the_default_provider(monitor):
    derived = {"name": "a", "version": "2.0.0-rc.1+x"}
    package = pb.RegisterPackageRequest(name="base", version="1.0.0", parameterization=derived)
    first, again = send(monitor, ("RegisterPackage", package), ("RegisterPackage", package))
    (response,) = send(monitor, register(packageRef=first.ref, version="9.9.9"))
    assert first == again
    provider = monitor.deployment.resources[response.urn].provider
    assert "::pulumi:providers:a::default_2_0_0_rc_1_x::" in provider
