"""When nothing can progress the run fails, saying who waits on what."""

import asyncio
import contextlib
import functools
import multiprocessing
import os
import queue
import signal
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import pulumi_like as pulumi
from pulumi_like import Output
from tests.runtime.harness import Group, Notes, Thing, at, echo, execute, slow, starts_at


def through_outputs():
    later, resolve = pulumi.deferred_output()
    a = Thing("a", later)  # first
    b = Thing("b", a.value.apply(str))  # second
    resolve(b.value)


def through_depends_on():
    later, resolve = pulumi.deferred_output()
    a = Thing("a", depends_on=later)  # first
    b = Thing("b", depends_on=[a])  # second
    resolve(pulumi.Output.from_input([b]))


def through_components():
    left, right = Group("left"), Group("right")
    Thing("a", parent=left, depends_on=[right])  # first
    Thing("b", parent=right, depends_on=[left])  # second


def through_a_parent():
    later, resolve = pulumi.deferred_output()
    a = Thing("a", later)  # first
    resolve(Thing("b", parent=a).value)  # second


def through_a_blocking_invoke():
    made = []
    a = Thing("a", pulumi.Output.from_input(1).apply(lambda _: echo(made[0].value)))  # first
    made.append(Thing("b", a.value))  # second


def through_coroutines():
    async def inner():
        return await b.value.future()

    async def outer():
        return await asyncio.ensure_future(inner())

    a = Thing("a", outer())  # first
    b = Thing("b", a.value)  # second


def through_a_thread():
    def look_up(_):
        with ThreadPoolExecutor() as pool:
            pool.submit(echo, b.value)

    a = Thing("a", pulumi.Output.from_input(1).apply(look_up))  # first
    b = Thing("b", a.value)  # second


@pytest.mark.parametrize(
    "program",
    [
        through_outputs,
        through_depends_on,
        through_components,
        through_a_parent,
        through_a_blocking_invoke,
        through_coroutines,
        through_a_thread,
    ],
)
def test_a_cycle_is_printed_with_its_source_lines(program, impatient):
    message = execute(program).error()
    assert "cycle" in message and "'a'" in message and "'b'" in message
    assert at(program, "first") in message and at(program, "second") in message


def test_a_resource_that_depends_on_its_own_component_is_a_cycle():
    def program():
        group = Group("group")
        Thing("a", parent=group, depends_on=[group])  # here

    message = execute(program).error()
    assert "cycle" in message and starts_at(message, at(program))


def test_a_cycle_does_not_wait_for_an_unrelated_slow_resource():
    def program():
        Thing("slow")
        through_outputs()

    assert "cycle" in execute(program, slow("slow", 3600)).error()


def test_a_long_cycle_is_shortened():
    def program():
        value, resolve = pulumi.deferred_output()
        for n in range(500):
            value = Thing(f"r{n}", value).value
        resolve(value)

    assert len(execute(program).error().splitlines()) < 20


def test_an_unresolved_deferred_output_is_an_error_if_used():
    def program():
        later, _ = pulumi.deferred_output()  # declared
        Thing("a", later)  # used

    message = execute(program).error()
    assert starts_at(message, at(program, "used"))
    assert "resolve function" in message and at(program, "declared") in message


def test_an_unresolved_deferred_output_is_harmless_if_unused():
    execute(pulumi.deferred_output).succeeded()


def test_a_future_that_nothing_completes_is_a_stall():
    async def program():
        await asyncio.Event().wait()  # here

    assert at(program) in execute(program).error()


def through_a_queue(output):
    box = queue.Queue()
    output.apply(box.put)
    box.get()  # here


def through_an_event(output):
    done = threading.Event()
    output.apply(lambda _: done.set())
    done.wait()  # here


def through_a_semaphore(output):
    done = threading.Semaphore(0)
    output.apply(lambda _: done.release())
    done.acquire()  # here


def after_the_last_thread_has_ended(output):
    box = queue.Queue()
    output.apply(box.put)
    threading.Thread(target=time.sleep, args=[0.05]).start()
    box.get()  # here


def through_a_thread_that_waits(output):
    box = queue.Queue()
    output.apply(box.put)
    (thread := threading.Thread(target=lambda: box.get())).start()
    try:
        thread.join()  # here
    finally:
        box.put(None)


@pytest.mark.parametrize(
    "wait",
    [
        through_a_queue,
        through_an_event,
        through_a_semaphore,
        after_the_last_thread_has_ended,
        through_a_thread_that_waits,
    ],
)
def test_a_wait_for_an_apply_fails_at_once_and_says_what_to_write(wait, impatient):
    def program():
        with contextlib.suppress(Exception):
            wait(Thing("a").id)

    message = execute(program).error()
    assert starts_at(message, at(wait)) and "can never end" in message
    assert ".apply()" in message and "await output.future()" in message


def test_a_wait_with_a_timeout_runs_out_and_the_apply_runs_after_it():
    def program():
        done = threading.Event()
        Output.from_input(1).apply(lambda _: done.set())
        Thing("a", done.wait(0.05))

    assert execute(program).succeeded().values == {"a": False}


@pytest.mark.parametrize("wait", ["sleep", "lock", "event"])
def test_any_other_wait_gets_a_note_with_its_line(wait, impatient):
    notes, lock = Notes(), threading.Lock()
    lock.acquire()
    pause = {
        "sleep": time.sleep,
        "lock": functools.partial(lock.acquire, True),
        "event": threading.Event().wait,
    }[wait]

    def program():
        while not any(at(program) in note for note in notes.messages):
            pause(0.05)  # here

    execute(program, notes=notes).succeeded()
    assert "Nothing else runs until it returns" in notes.messages[-1]


@pytest.mark.not_on_windows("it needs a POSIX signal")
def test_waiting_for_a_signal_is_no_stall(impatient):
    def program():
        arrived = threading.Event()
        previous = signal.signal(signal.SIGUSR1, lambda *_: arrived.set())
        with subprocess.Popen(["sh", "-c", f"sleep 0.5; kill -USR1 {os.getpid()}"]):
            arrived.wait()
        signal.signal(signal.SIGUSR1, previous)

    execute(program).succeeded()


@pytest.mark.filterwarnings("ignore:.*multi-threaded.*:DeprecationWarning")
@pytest.mark.not_on_windows("it forks")
def test_waiting_for_another_process_is_no_stall(impatient):
    def program():
        context = multiprocessing.get_context("fork")
        results = context.Queue()
        child = context.Process(target=lambda: (time.sleep(0.6), results.put(1)))
        child.start()
        while child.is_alive():
            time.sleep(0.05)
        Thing("a", results.get())

    assert execute(program).succeeded().values == {"a": 1}


def test_a_pooled_call_that_waits_for_one_queued_behind_it_is_a_stall(impatient):
    pool = ThreadPoolExecutor(1)
    message = execute(lambda: pool.submit(lambda: pool.submit(int).result())).error()
    pool.shutdown(cancel_futures=True)
    assert "a call in a thread pool" in message and "waits for a future" in message


def test_a_thread_that_nothing_will_wake_is_a_stall(impatient):
    inbox = queue.Queue()

    def consume():
        inbox.get()  # here

    message = execute(lambda: threading.Thread(target=consume, name="consumer").start()).error()
    inbox.put(None)
    assert "'consumer'" in message and at(consume) in message and ".apply()" in message


def heartbeat_task(is_time, act):
    async def beat():
        while not is_time():
            await asyncio.sleep(0.01)
        act()

    return asyncio.ensure_future(beat())


def heartbeat_thread(is_time, act):
    def beat():
        while not is_time():
            time.sleep(0.01)
        act()

    threading.Thread(target=beat, daemon=True).start()


@pytest.mark.parametrize("heartbeat", [heartbeat_task, heartbeat_thread])
def test_with_a_heartbeat_no_stall_is_certain_so_there_are_notes(heartbeat, impatient):
    notes = Notes()

    def program():
        later, resolve = pulumi.deferred_output()
        heartbeat(lambda: len(notes.messages) >= 3, lambda: resolve(1))
        Thing("a", later)

    assert execute(program, notes=notes).succeeded().values == {"a": 1}
    assert "resolve function" in notes.messages[0]


def test_the_exception_behind_a_stall_is_reported_instead_of_it():
    async def program():
        ready = asyncio.Event()
        Thing("a", 0).value.apply(lambda n: (1 / n, ready.set()))
        await ready.wait()

    assert "ZeroDivisionError" in execute(program).error()
