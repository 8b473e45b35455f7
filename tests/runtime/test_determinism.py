"""An input has the value that the official SDK would send, and blocked code gets its state back."""

import asyncio
import multiprocessing
import os
import queue
import random
import sys
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from types import SimpleNamespace
from unittest.mock import patch

import pytest

import pulumi_like as pulumi
from pulumi_like import Output
from pulumi_like._protocol import pb
from pulumi_like._runtime.core.scheduler import Scheduler
from pulumi_like._runtime.transport.base import RpcError
from tests.runtime.harness import Thing, at, echo, execute, slow, starts_at


def started(target, *args):
    thread = threading.Thread(target=target, args=args)
    thread.start()
    return thread


def computing():
    end = time.monotonic() + 0.25
    while time.monotonic() < end:
        pass


def in_a_with_block():
    with open(os.devnull):
        computing()


def for_an_apply():
    done = threading.Event()
    Thing("other").id.apply(lambda _: done.set())
    done.wait()


def polling_for_an_apply():
    state = SimpleNamespace(box=[])
    Thing("other").id.apply(state.box.append)
    while not state.box:
        time.sleep(0.01)


PAUSES = {
    "computing": computing,
    "a with block": in_a_with_block,
    "a sleep": lambda: time.sleep(0.1),
    "a short timed wait": lambda: threading.Event().wait(0.1),
    "a long timed wait": lambda: threading.Event().wait(0.6),
    "a thread that invokes": lambda: started(echo, 1).join(),
    "a pool that invokes": lambda: list(ThreadPoolExecutor(3).map(echo, range(9))),
    "an apply": for_an_apply,
    "polling": polling_for_an_apply,
}
MEANWHILE = {
    "nothing": lambda: None,
    "a thread": lambda: started(lambda: [echo(n) for n in range(3)]),
    "a task": lambda: asyncio.ensure_future(asyncio.sleep(0.01)),
}


@pytest.mark.parametrize("meanwhile", MEANWHILE)
@pytest.mark.parametrize("pause", PAUSES)
def test_a_container_that_is_filled_after_a_pause_is_sent_full(pause, meanwhile, impatient):
    def program():
        env = {"early": 1}
        Thing("f", {"env": env})
        MEANWHILE[meanwhile]()
        PAUSES[pause]()
        env["late"] = 2

    assert execute(program).succeeded().values["f"] == {"env": {"early": 1, "late": 2}}


@pytest.mark.filterwarnings("ignore:.*multi-threaded.*:DeprecationWarning")
@pytest.mark.parametrize("kind", ["Pool", "ProcessPoolExecutor"])
def test_nothing_runs_while_a_pool_of_processes_is_at_work(kind, impatient):
    context = multiprocessing.get_context("fork")

    def program():
        names = []
        Thing("f", names).id.apply(str)
        with context.Pool(1) if kind == "Pool" else ProcessPoolExecutor(1, context) as pool:
            list(pool.map(time.sleep, [0.8]))
        names.append("late")

    assert execute(program, strict=True).succeeded().values["f"] == ["late"]


@pytest.mark.parametrize("pause", ["computing", "a sleep", "a thread that invokes"])
def test_so_is_one_that_a_thread_fills(pause):
    def declare():
        names = []
        Thing("f", names).id.apply(str)
        PAUSES[pause]()
        names.append("late")

    assert execute(lambda: started(declare)).succeeded().values["f"] == ["late"]


@pytest.mark.parametrize("where", ["the program", "a thread", "an apply during a wait"])
def test_a_blocking_invoke_reads_what_was_declared_before_it(where):
    done = threading.Event()

    def declare(_=None):
        names, arguments = ["early"], [1]
        Thing("f", names)
        echo(arguments)
        names.append("late")
        arguments.append(2)
        done.set()

    def program():
        if where == "the program":
            declare()
        elif where == "a thread":
            started(declare).join()
        else:
            Output.from_input(1).apply(declare)
            done.wait()

    assert execute(program).succeeded().values["f"] == ["early"]


@pytest.mark.parametrize("in_a_thread", [False, True])
@pytest.mark.parametrize("changes", [False, True])
def test_a_container_that_had_to_be_read_early_must_not_change(changes, in_a_thread):
    def declare():
        env, ids = {"a": 1}, queue.Queue()
        Thing("f", {"env": env}).id.apply(ids.put)  # here
        ids.get()
        env["a"] = 2 if changes else 1

    ran = execute((lambda: started(declare)) if in_a_thread else declare)
    if changes:
        message = ran.error()
        assert starts_at(message, at(declare)) and "the input value.env was changed" in message
    else:
        assert ran.succeeded().values == {"f": {"env": {"a": 1}}}


def test_nor_must_an_archive():
    def program():
        files, ids = {"a": pulumi.StringAsset("1")}, queue.Queue()
        Thing("f", pulumi.AssetArchive(files)).id.apply(ids.put)
        ids.get()
        files["b"] = pulumi.StringAsset("2")

    assert "the input value was changed" in execute(program).error()


def test_nor_must_an_option():
    def program():
        needs, ids = [Thing("a")], queue.Queue()
        Thing("f", depends_on=needs).id.apply(ids.put)
        ids.get()
        needs.append(Thing("b"))

    assert "the option depends_on was changed" in execute(program).error()


@pytest.mark.parametrize("behind", ["an input", "depends_on", "nothing"])
def test_a_container_that_the_official_sdk_reads_after_an_output_must_not_change(behind):
    def program():
        first, env = Thing("first", 1), {}
        if behind == "depends_on":
            Thing("f", [env], depends_on=[first])
        else:
            Thing("f", [first.value, env] if behind == "an input" else [env, first.value])
        echo(1)
        env["late"] = 1

    ran = execute(program, slow("first", 0.1))
    if behind == "nothing":
        assert ran.succeeded().values["f"] == [{}, 1]
    else:
        assert "was changed after it had been read" in ran.error()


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


def test_applies_that_share_a_lock_never_leave_the_loop_idle(monkeypatch):
    lock, naps = threading.Lock(), []
    on_idle = Scheduler._on_idle

    def recording(scheduler):
        patience = on_idle(scheduler)
        if patience and not scheduler.loop.selector.busy:
            naps.append(patience)
        return patience

    def look_up(n):
        with lock:
            return echo(n)

    def program():
        Thing("a", [Output.from_input(n).apply(look_up) for n in range(200)])

    monkeypatch.setattr(Scheduler, "_on_idle", recording)
    assert execute(program).succeeded().values == {"a": list(range(200))}
    assert len(naps) < 10


def test_polling_warns_once_if_applies_ran_meanwhile(impatient):
    (warning,) = execute(polling_for_an_apply).succeeded().logs(pb.WARNING)
    assert "applies ran during this wait" in warning and "test_determinism.py" in warning


def test_sleeps_of_separate_applies_do_not_add_up_to_polling(impatient):
    def program():
        for n in range(10):
            Output.from_input(n).apply(lambda _: time.sleep(0.05))

    execute(program, strict=True).succeeded()


def test_the_program_may_wait_for_what_a_transform_does(impatient):
    def program():
        seen = threading.Event()
        pulumi.runtime.register_resource_transform(lambda _: seen.set())
        Thing("a")
        seen.wait()

    execute(program).succeeded()


def test_nothing_runs_while_a_debugger_waits(impatient):
    ran_meanwhile = []

    def program():
        applied = []
        Output.from_input(1).apply(applied.append)

        def debugger(*_):
            threading.Event().wait(0.6)
            ran_meanwhile.extend(applied)

        previous = sys.gettrace()
        sys.settrace(debugger)
        (lambda: None)()
        sys.settrace(previous)

    execute(program).succeeded()
    assert ran_meanwhile == []
