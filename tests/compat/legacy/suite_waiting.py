"""Blocking calls under mocks, from applies and threads. Both SDKs run this."""

import asyncio
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pulumi
import pytest

# From Python 3.14 the official SDK needs this.
asyncio.set_event_loop(asyncio.new_event_loop())


class Echo(pulumi.runtime.Mocks):
    def new_resource(self, args):
        return f"{args.name}-id", args.inputs

    def call(self, args):
        return {**args.args, "explicit": bool(args.provider)}


def look_up(value, provider=None):
    options = pulumi.InvokeOptions(provider=provider)
    return pulumi.runtime.invoke("test:index:echo", {"value": value}, options).value


@pytest.mark.parametrize("times", [1, 2, 3])
def test_an_apply_on_a_constant_declares_a_provider_and_invokes_with_it(times):
    for _ in range(times):
        pulumi.runtime.set_mocks(Echo(), preview=False)
    found = []

    @pulumi.runtime.test
    def body():
        constant = pulumi.Output.from_input("west")
        return constant.apply(
            lambda v: found.append(look_up(v, pulumi.ProviderResource("test", v)))
        )

    body()
    assert found == [{"value": "west", "explicit": True}]


@pytest.mark.parametrize("wait", ["join", "poll", "pool"])
def test_a_thread_invokes_however_the_test_waits_for_it(wait):
    pulumi.runtime.set_mocks(Echo(), preview=False)
    found = []

    @pulumi.runtime.test
    def body():
        work = lambda: found.append(look_up("a")["value"])  # noqa: E731
        if wait == "pool":
            with ThreadPoolExecutor() as pool:
                return pool.submit(work).result()
        (thread := threading.Thread(target=work)).start()
        while wait == "poll" and thread.is_alive():
            time.sleep(0.01)
        thread.join()

    body()
    assert found == ["a"]
