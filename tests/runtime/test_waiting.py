"""Blocking never holds anything else up, and slowness is not taken for a stall."""

import _thread
import asyncio
import concurrent.futures
import select
import socket
import sys
import threading
import time

import pytest

import pulumi_like as pulumi
from pulumi_like import Output
from pulumi_like._runtime.liveness.supervisor import Supervisor
from tests.runtime.harness import Group, Notes, Thing, at, echo, execute


def test_ten_thousand_applies_block_in_an_invoke_at_once():
    count, waiting = 10_000, []

    async def answer_when_all_are_blocked(method, request):
        if method == "Invoke":
            waiting.append(asyncio.get_running_loop().create_future())
            last = waiting[-1]
            for future in waiting if len(waiting) == count else ():
                future.set_result(None)
            await last

    def program():
        outputs = [Output.from_input(n).apply(echo) for n in range(count)]
        pulumi.export("sum", Output.all(*outputs).apply(sum))

    ran = execute(program, answer_when_all_are_blocked).succeeded()
    assert ran.exports == {"sum": sum(range(count))}


def test_an_apply_invokes_with_the_result_of_another_that_invokes():
    def program():
        first = Thing("a", 1).value.apply(lambda n: echo(n) + 1)
        Thing("b", Output.from_input(0).apply(lambda _: echo(first) + 1))

    assert execute(program).succeeded().values["b"] == 3


def test_an_apply_that_has_blocked_may_return_a_collection():
    ran = execute(lambda: Thing("a", Output.from_input([1]).apply(echo)))
    assert ran.succeeded().values == {"a": [1]}


def test_a_coroutine_may_block_as_well_as_await():
    async def program():
        Thing("b", echo(await Thing("a", 1).value.future()))

    assert execute(program).succeeded().values["b"] == 1


def test_a_chain_of_ten_thousand_applies_does_not_recurse():
    def program():
        output = Thing("a", 0).value
        for _ in range(10_000):
            output = output.apply(lambda n: n + 1)
        Thing("b", output)

    assert execute(program).succeeded().values["b"] == 10_000


def test_long_chains_and_wide_components_send_only_what_they_must():
    def program():
        previous = parent = None
        for n in range(2000):
            previous = Thing(f"link{n}", depends_on=[previous] if previous else None)
        for n in range(300):  # a URN grows with each level, so these cost their square
            parent = Group(f"level{n}", parent=parent)
        group = Group("group")
        for n in range(200):
            Thing(f"child{n}", parent=group)
        for n in range(200):
            Thing(f"user{n}", depends_on=[group])

    registered = execute(program).succeeded().registered
    assert len(registered["link1999"].dependencies) == 1
    assert registered["level299"].parent.endswith("::level298")
    assert len(registered["user199"].dependencies) == 200


def test_a_slow_provider_is_no_stall_and_gets_a_note(impatient):
    notes = Notes()

    async def before(method, request):
        if method == "RegisterResource" and request.name == "database":
            notes.messages.clear()
            await notes.awaited()

    def program():
        database = Thing("database", 1)  # here
        Thing("app", database.value)

    execute(program, before, notes=notes).succeeded()
    note = notes.messages[0]
    assert "Still waiting" in note and "'database'" in note and at(program) in note
    assert "'app'" not in note


def test_a_slow_coroutine_outlasts_the_grace_period_and_gets_a_note(impatient):
    notes = Notes()

    async def later():
        while sum(at(later) in note for note in notes.messages) < 3:
            await asyncio.sleep(0.01)  # here
        return 1

    assert execute(lambda: Thing("a", later()), notes=notes).succeeded().values == {"a": 1}


def test_code_that_holds_the_loop_gets_a_note_and_is_not_interrupted(impatient):
    notes = Notes()

    def program():
        names = ["early"]
        Thing("a", names)
        while not notes.arrived():
            time.sleep(0.05)  # here
        names.append("late")

    ran = execute(program, notes=notes).succeeded()
    assert "for the code at" in notes.messages[0] and at(program) in notes.messages[0]
    assert ran.values == {"a": ["early", "late"]}


def test_a_note_tells_of_an_exception_that_nothing_has_handled(impatient):
    notes = Notes()

    async def fail():
        raise ValueError("early")

    async def program():
        task = asyncio.ensure_future(fail())
        while not any("ValueError: early" in note for note in notes.messages):
            await asyncio.sleep(0.01)
        with pytest.raises(ValueError):
            await task

    execute(program, notes=notes).succeeded()
    [note, *_] = (note for note in notes.messages if "ValueError: early" in note)
    assert "Nothing has handled this exception" in note


def test_waiting_on_a_socket_is_no_stall():
    ours, theirs = socket.socketpair()
    ours.setblocking(False)

    async def answer():
        return (await asyncio.get_running_loop().sock_recv(ours, 1)).decode()

    with ours, theirs:
        threading.Timer(0.2, theirs.send, [b"x"]).start()
        assert execute(lambda: Thing("a", answer())).succeeded().values == {"a": "x"}


def test_waiting_for_a_subprocess_is_no_stall():
    async def status():
        return await (await asyncio.create_subprocess_exec(sys.executable, "-c", "")).wait()

    assert execute(lambda: Thing("a", status())).succeeded().values == {"a": 0}


def test_waiting_for_a_librarys_native_thread_is_no_stall():
    def native_future():
        future = concurrent.futures.Future()
        _thread.start_new_thread(lambda: (time.sleep(0.1), future.set_result(1)), ())
        return future

    async def program():
        Thing("awaited", await asyncio.wrap_future(native_future()))
        Thing("blocked", native_future().result())
        Thing("passed", asyncio.wrap_future(native_future()))

    assert execute(program).succeeded().values == {"awaited": 1, "blocked": 1, "passed": 1}


def test_a_futures_callback_that_starts_while_the_run_is_judged_is_no_stall(monkeypatch):
    future, may_wake = concurrent.futures.Future(), Supervisor.may_wake
    # The two sides meet over sockets, because the run would notice a wait on an Event.
    judge, callback = socket.socketpair()

    def start_the_callback_first(supervisor):
        if not future.done():
            _thread.start_new_thread(future.set_result, (1,))
            judge.recv(1)
        return may_wake(supervisor)

    async def program():
        answer = asyncio.get_running_loop().create_future()

        def pass_on(done):
            callback.send(b".")
            select.select([callback], [], [], 0.1)
            answer.get_loop().call_soon_threadsafe(answer.set_result, done.result())

        future.add_done_callback(pass_on)
        Thing("a", await answer)

    monkeypatch.setattr(Supervisor, "may_wake", start_the_callback_first)
    with judge, callback:
        assert execute(program).succeeded().values == {"a": 1}


def test_a_timeout_may_break_a_cycle():
    def program():
        later, resolve = pulumi.deferred_output()

        async def impatiently():
            try:
                return await asyncio.wait_for(later.future(), 1.3)
            except asyncio.TimeoutError:
                return "gave up"

        resolve(Thing("a", impatiently()).value)

    assert execute(program).succeeded().values == {"a": "gave up"}


def test_the_programs_own_loop_runs_a_coroutine_to_completion():
    def program():
        Thing("b", asyncio.get_event_loop().run_until_complete(Thing("a", 1).value.future()))

    assert execute(program).succeeded().values["b"] == 1


@pytest.mark.parametrize("own_loop", [False, True])
def test_starting_another_loop_names_the_alternative(own_loop):
    loop, main = asyncio.new_event_loop(), asyncio.sleep(0)

    def program():
        (loop.run_until_complete if own_loop else asyncio.run)(main)

    assert "pulumi_like.run(main)" in execute(program).error()
    loop.close()
    main.close()
