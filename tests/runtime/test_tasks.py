"""Resources declared from tasks and timers are waited for, and their failures fail the run."""

import asyncio
import sys

import pytest

import pulumi_like as pulumi
from tests.runtime.harness import Thing, at, echo, execute, starts_at


async def declare_late():
    await asyncio.sleep(0.05)
    Thing("late", 1)


async def fail():
    await asyncio.sleep(0.01)
    raise ValueError("in the background")  # here


async def start_and_forget(coroutine):
    return [asyncio.ensure_future(coroutine)]


async def only_wait_for(coroutine):
    tasks = [asyncio.ensure_future(each) for each in (asyncio.sleep(0.1), coroutine)]
    await asyncio.wait(tasks, return_when=asyncio.FIRST_EXCEPTION)


STARTERS = {
    "ensure_future": asyncio.ensure_future,
    "create_task": asyncio.create_task,
    "Task": asyncio.Task,
    "gather": asyncio.gather,
    "shield": asyncio.shield,
    "from another task": lambda coroutine: asyncio.ensure_future(start_and_forget(coroutine)),
    "from an apply": lambda coroutine: Thing("a").id.apply(lambda _: start_and_forget(coroutine)),
    "asyncio.wait": lambda coroutine: asyncio.ensure_future(only_wait_for(coroutine)),
    "an unused Output": pulumi.Output.from_input,
}


@pytest.mark.parametrize("starter", STARTERS)
def test_a_resource_from_a_task_is_registered(starter):
    assert execute(lambda: STARTERS[starter](declare_late())).succeeded().values["late"] == 1


def test_a_resource_from_a_timer_is_registered():
    ran = execute(lambda: asyncio.get_event_loop().call_later(0.05, Thing, "late", 1))
    assert ran.succeeded().values == {"late": 1}


@pytest.mark.parametrize("keep", [False, True], ids=["dropped", "kept"])
@pytest.mark.parametrize("starter", STARTERS)
def test_an_uncaught_exception_in_a_task_fails_the_run(starter, keep):
    kept = []

    def program():
        task = STARTERS[starter](fail())
        kept.append(task if keep else None)

    message = execute(program).error()
    assert starts_at(message, at(fail)) and "in the background" in message


def test_an_exception_that_nobody_can_read_any_more_is_reported_at_once():
    async def program():
        asyncio.ensure_future(fail())  # noqa: RUF006
        await asyncio.sleep(3600)

    assert "in the background" in execute(program).error()


def test_exceptions_that_the_program_reads_are_its_own_business():
    async def program():
        assert await asyncio.gather(fail(), return_exceptions=True)
        with pytest.raises(ValueError):
            await asyncio.gather(fail(), fail())
        Thing("a", pulumi.Output.from_input(fail()).recover(lambda _: "recovered"))

    assert execute(program).succeeded().values == {"a": "recovered"}


def test_an_exception_in_a_callback_of_the_loop_fails_the_run():
    assert (
        "ZeroDivision" in execute(lambda: asyncio.get_event_loop().call_soon(divmod, 1, 0)).error()
    )


def test_an_exit_in_a_task_fails_the_run():
    async def leave():
        sys.exit(0)

    assert "exited with status 0" in execute(lambda: asyncio.ensure_future(leave())).error()


async def sleeps():
    await asyncio.sleep(3600)  # here


async def spins():
    while True:
        await asyncio.sleep(0)  # here


async def polls_the_engine():
    while echo(True):
        await asyncio.sleep(0.02)  # here


@pytest.mark.parametrize("task", [sleeps, spins, polls_the_engine])
def test_a_task_that_outlasts_the_grace_period_is_named(task, impatient):
    message = execute(lambda: asyncio.ensure_future(task())).error()
    assert f"the task {task.__name__}() is still running" in message
    assert starts_at(message, at(task))


def test_each_declaration_renews_the_grace_period(impatient):
    async def declare_slowly():
        for n in range(8):
            await asyncio.sleep(0.1)
            Thing(f"r{n}")

    assert len(execute(lambda: asyncio.ensure_future(declare_slowly())).succeeded().values) == 8


def test_a_cancelled_task_is_not_waited_for():
    execute(lambda: asyncio.ensure_future(sleeps()).cancel()).succeeded()


@pytest.mark.filterwarnings("ignore:coroutine .* was never awaited")
def test_a_coroutine_that_is_never_awaited_fails_the_run():
    def program():
        Thing("early")
        declare_late()

    assert "declare_late() is a coroutine that was never awaited" in execute(program).error()


def test_a_callback_of_the_loop_may_block():
    ran = execute(lambda: asyncio.get_event_loop().call_soon(lambda: Thing("a", echo(1))))
    assert ran.succeeded().values == {"a": 1}


def test_a_timer_that_the_loop_itself_sets_for_the_program_is_waited_for():
    def program():
        loop = asyncio.get_event_loop()
        loop.call_soon_threadsafe(loop.call_later, 0.05, lambda: Thing("late", 1))

    assert execute(program).succeeded().values == {"late": 1}


@pytest.mark.skipif(sys.version_info < (3, 12), reason="eager tasks came with Python 3.12")
def test_an_eager_task_that_fails_at_once_fails_the_run():
    async def fail_at_once():
        raise ValueError("eagerly")

    def program():
        asyncio.get_event_loop().set_task_factory(asyncio.eager_task_factory)
        return [asyncio.ensure_future(fail_at_once())]

    assert "eagerly" in execute(program).error()
