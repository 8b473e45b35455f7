"""An input has the value that the official SDK would send, and blocked code gets its state back."""

import asyncio
import multiprocessing
import os
import queue
import random
import subprocess
import sys
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from unittest.mock import patch

import pytest

import pulumi_like as pulumi
from pulumi_like import Output
from pulumi_like._protocol.codec import decode_struct
from pulumi_like._protocol.values import Secret
from pulumi_like._runtime.connection import RpcError
from tests.runtime.harness import Thing, echo, execute
from tests.support import ROOT


def started(target, *args):
    thread = threading.Thread(target=target, args=args)
    thread.start()
    return thread


def computing():
    end = time.monotonic() + 0.05
    while time.monotonic() < end:
        pass


def in_a_with_block():
    with open(os.devnull):
        computing()


def with_a_provider(value):
    """An invoke that needs the loop, since its provider is yet to be registered."""
    options = pulumi.InvokeOptions(provider=pulumi.ProviderResource("test", f"p{value}"))
    return pulumi.runtime.invoke("test:index:echo", {"value": value}, options).value["value"]


def polled(thread):
    while thread.is_alive():
        time.sleep(0.001)


PAUSES = {
    "computing": computing,
    "a with block": in_a_with_block,
    "a sleep": lambda: time.sleep(0.05),
    "a short timed wait": lambda: threading.Event().wait(0.05),
    "a thread that invokes": lambda: started(echo, 1).join(),
    "a pool that invokes": lambda: list(ThreadPoolExecutor(3).map(echo, range(9))),
    "a thread that is polled for": lambda: polled(started(echo, 1)),
    "a thread that needs the loop": lambda: started(with_a_provider, 1).join(),
    "a pool that needs the loop": lambda: list(
        ThreadPoolExecutor(3).map(with_a_provider, "abcdef")
    ),
}
MEANWHILE = {
    "nothing": lambda: None,
    "a thread": lambda: started(lambda: [echo(n) for n in range(3)]),
    "a thread that needs the loop": lambda: started(with_a_provider, "other"),
    "a task": lambda: asyncio.ensure_future(asyncio.sleep(0.01)),
}


@pytest.mark.parametrize("meanwhile", MEANWHILE)
@pytest.mark.parametrize("pause", PAUSES)
def test_nothing_reads_a_container_before_a_pause_is_over(pause, meanwhile):
    def program():
        env = {"early": 1}

        async def in_a_task():
            return dict(env)

        def in_a_transform(_):
            Thing("transform", dict(env))

        Thing("input", env)
        Thing("apply", Output.from_input(1).apply(lambda _: dict(env)))
        Thing("task", asyncio.ensure_future(in_a_task()))
        Thing("transformed", transforms=[in_a_transform])
        asyncio.get_event_loop().call_soon(lambda: Thing("callback", dict(env)))
        MEANWHILE[meanwhile]()
        PAUSES[pause]()
        env["late"] = 2

    values = execute(program).succeeded().values
    readers = ["input", "apply", "task", "transform", "callback"]
    assert [values[name] for name in readers] == [{"early": 1, "late": 2}] * len(readers)


@pytest.mark.parametrize("loopback", [False, True])
def test_a_thread_gets_all_that_it_needs_and_nothing_else_runs(loopback):
    order = []

    async def slowly():
        await asyncio.gather(asyncio.sleep(0.01), asyncio.wait_for(asyncio.sleep(0.01), 60))
        return 1

    async def unneeded():
        order.append("task")

    def program():
        pulumi.register_stack_transform(lambda args: order.append(args.name))
        pulumi.register_invoke_transform(lambda args: order.append("invoke"))
        Thing("unneeded").id.apply(lambda _: order.append("apply"))
        asyncio.ensure_future(unneeded())  # noqa: RUF006
        needed = Thing("needed", slowly()).value.apply(lambda n: echo(n) + 1)
        with ThreadPoolExecutor() as pool:
            order.append(pool.submit(echo, needed).result())
            pool.submit(pulumi.runtime.invoke, "test:index:transformed", {}).result()

    execute(program, loopback=loopback).succeeded()
    assert order[:3] == ["needed", 2, "invoke"]
    assert sorted(order[3:]) == ["apply", "task", "unneeded"]


def test_code_that_was_blocked_goes_on_during_a_wait_only_if_a_thread_needs_it():
    order = []

    def blocked(name):
        order.append(echo(name))
        return name

    def program():
        needed = Output.from_input("needed").apply(blocked)
        Output.from_input("unneeded").apply(blocked)
        Output.from_input(0).apply(lambda _: (started(echo, needed).join(), order.append("wait")))

    execute(program).succeeded()
    assert order == ["needed", "wait", "unneeded"]


@pytest.mark.parametrize("loopback", [False, True])
@pytest.mark.parametrize("asynchronous", [False, True])
def test_a_thread_registers_a_package_and_invokes_while_the_loop_is_held(asynchronous, loopback):
    async def get_package():
        return await pulumi.runtime.register_package("base", "1.0.0", "", "test", "1.0.0", "")

    def look_up():
        arguments = "test:index:echo", {"value": 1}, None, None, get_package()
        if asynchronous:
            found.append(asyncio.run(pulumi.runtime.invoke_async(*arguments)))
        else:
            found.append(pulumi.runtime.invoke(*arguments).value)

    found = []
    ran = execute(lambda: polled(started(look_up)), loopback=loopback).succeeded()
    assert found == [{"value": 1}] and ran.sent("Invoke")[0].packageRef


@pytest.mark.filterwarnings("ignore:.*multi-threaded.*:DeprecationWarning")
@pytest.mark.parametrize("kind", ["Pool", "ProcessPoolExecutor"])
@pytest.mark.not_on_windows("it forks")
def test_nothing_runs_while_a_pool_of_processes_is_at_work(kind):
    context = multiprocessing.get_context("fork")

    def program():
        names = []
        Thing("f", names).id.apply(str)
        with context.Pool(1) if kind == "Pool" else ProcessPoolExecutor(1, context) as pool:
            list(pool.map(time.sleep, [0.1]))
        names.append("late")

    assert execute(program, strict=True).succeeded().values["f"] == ["late"]


@pytest.mark.not_on_windows("it forks")
def test_a_child_that_is_forked_after_a_run_can_collect_its_garbage():
    script = """
import gc, os, signal
from tests.runtime.harness import Thing, execute
gc.disable()
execute(lambda: Thing("a", 1), loopback=True).succeeded()
if not os.fork():
    signal.alarm(20)
    gc.collect()
    os._exit(0)
raise SystemExit(os.waitstatus_to_exitcode(os.wait()[1]))
"""
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=False).returncode == 0


@pytest.mark.parametrize("pause", ["computing", "a short timed wait", "a pool that invokes"])
def test_so_is_one_that_a_thread_fills(pause):
    def declare():
        names = []
        Thing("f", names).id.apply(str)
        PAUSES[pause]()
        names.append("late")

    assert execute(lambda: started(declare)).succeeded().values["f"] == ["late"]


@pytest.mark.parametrize("where", ["the program", "a joined thread", "a polled thread"])
def test_a_blocking_invoke_reads_what_was_declared_before_it(where):
    def declare():
        names, arguments = ["early"], [1]
        Thing("f", names)
        echo(arguments)
        names.append("late")
        arguments.append(2)

    def program():
        if where == "the program":
            declare()
        else:
            (polled if "polled" in where else threading.Thread.join)(started(declare))

    assert execute(program).succeeded().values["f"] == ["early"]


def test_the_program_may_await_a_resource_of_a_thread_that_goes_on():
    async def program():
        made, done = queue.Queue(), threading.Event()
        started(lambda: (made.put(Thing("a", asyncio.sleep(0, 1)).value.apply(str)), done.wait()))
        Thing("b", await made.get().future())
        done.set()

    assert execute(program).succeeded().values == {"a": 1, "b": "1"}


@pytest.mark.parametrize("behind", ["an input", "depends_on", "nothing"])
def test_a_container_that_comes_after_an_output_is_read_when_that_has_resolved(behind):
    def program():
        (first, resolve), env = pulumi.deferred_output(), {}
        if behind == "depends_on":
            Thing("f", [env], depends_on=[Thing("first", first)])
        else:
            Thing("f", [first, env] if behind == "an input" else [env, first])
        echo(1)
        env["late"] = Output.secret(1)
        resolve(Output.from_input(0))

    late = {"late": Secret(1)}
    expected = {"an input": [0, late], "depends_on": [late], "nothing": [{}, 0]}
    assert execute(program).succeeded().values["f"] == expected[behind]


def test_so_an_apply_may_fill_an_archive_or_replace_an_input_that_comes_after_it():
    def program():
        def fill(_):
            files["b"] = pulumi.StringAsset("2")
            props["last"] = "new"

        files = {}
        archive = pulumi.AssetArchive({"inner": pulumi.AssetArchive(files)})
        Thing("f", [Thing("a").id.apply(fill), archive])
        props = {"value": Thing("b").id.apply(fill), "last": Thing("c").id}
        pulumi.CustomResource("test:index:Thing", "g", props)

    ran = execute(program).succeeded()
    assert list(ran.values["f"][1].assets["inner"].assets) == ["b"]
    assert decode_struct(ran.registered["g"].object) == {"last": "new"}


def test_no_apply_runs_while_the_program_computes_under_a_lock():
    lock, order = threading.RLock(), []

    def enter(_):
        with lock:
            order.append("apply")

    def program():
        Output.from_input(1).apply(enter)
        started(echo, 1)
        with lock:
            computing()
            time.sleep(0.05)
            order.append("program")

    execute(program).succeeded()
    assert order == ["program", "apply"]


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("kind", ["applies", "tasks"])
def test_code_that_blocks_inside_a_with_gets_its_own_state_back(kind, seed):
    delays = random.Random(seed)

    def look_up(n):
        with patch.dict(os.environ, {"REGION": str(n)}):
            echo(echo(n))
            return os.environ["REGION"]

    async def in_a_task(n):
        return look_up(n)

    def program():
        for n in range(8):
            Thing(
                f"r{n}", in_a_task(n) if kind == "tasks" else Thing(f"s{n}", n).value.apply(look_up)
            )
        Thing("r8", look_up(8))

    values = execute(program, lambda *_: asyncio.sleep(delays.random() / 200)).succeeded().values
    assert [values[f"r{n}"] for n in range(9)] == [str(n) for n in range(9)]
    assert "REGION" not in os.environ


def test_outer_code_may_still_catch_an_error_that_came_while_inner_code_was_blocked(impatient):
    async def before(method, request):
        if method == "Invoke" and request.tok == "test:index:missing":
            raise RpcError("UNKNOWN", "not found")
        await asyncio.sleep(0.4 if method == "Invoke" else 0)

    def look_up(_):
        try:
            pulumi.runtime.invoke("test:index:missing", {})
        except Exception:
            Thing("fallback", 1)

    def program():
        Output.from_input(1).apply(look_up)
        Output.from_input(1).apply(echo)

    assert execute(program, before).succeeded().values == {"fallback": 1}


def test_the_order_is_broken_when_inner_code_needs_outer_code():
    def program():
        later, resolve = pulumi.deferred_output()
        Thing("a", Output.from_input(0).apply(lambda _: echo(later)))
        resolve(echo(1))

    assert execute(program).succeeded().values == {"a": 1}


def test_applies_may_share_an_asyncio_lock_around_an_invoke():
    def program():
        lock = asyncio.Lock()

        async def look_up(n):
            async with lock:
                return echo(n)

        Thing("a", [Output.from_input(n).apply(look_up) for n in range(20)])

    assert execute(program).succeeded().values == {"a": list(range(20))}
