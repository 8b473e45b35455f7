"""How a failure is told, and that no failed run signals a clean end."""

import asyncio
import contextvars
import dataclasses
import os
import runpy
import signal
import sys

import pytest

import pulumi_like as pulumi
from pulumi_like._protocol import pb
from pulumi_like._runtime.connection import RpcError
from tests.runtime.harness import Notes, Thing, at, echo, execute, slow, starts_at

PACKAGE = os.path.dirname(pulumi.__file__)


def test_the_programs_exception_does_not_wait_for_what_is_pending():
    def program():
        Thing("slow")
        Thing("stuck", pulumi.deferred_output()[0])
        echo(1)
        raise ValueError("broken")  # here

    message = execute(program, slow("slow", 3600)).error()
    assert starts_at(message, at(program)) and "ValueError: broken" in message


def test_an_applys_exception_does_not_wait_for_what_is_pending():
    def program():
        Thing("slow")
        Thing("a", 0).value.apply(lambda n: 1 / n)

    assert "ZeroDivisionError" in execute(program, slow("slow", 3600)).error()


@pytest.mark.parametrize("handled", [False, True])
def test_a_task_has_as_long_as_it_takes_to_handle_an_applys_exception(handled, impatient):
    notes = Notes()

    async def later(broken):
        while sum("ZeroDivisionError" in note for note in notes.messages) < 2:
            await asyncio.sleep(0.01)
        if handled:
            with pytest.raises(ZeroDivisionError):
                await broken.future()

    ran = execute(
        lambda: Thing("b", later(Thing("a", 0).value.apply(lambda n: 1 / n))), notes=notes
    )
    assert ran.succeeded() if handled else "ZeroDivisionError" in ran.error()


def test_a_program_that_is_still_running_may_recover_late(impatient):
    notes = Notes()

    async def program():
        broken = Thing("a", 0).value.apply(lambda n: 1 / n)
        while not any("ZeroDivisionError" in note for note in notes.messages):
            await asyncio.sleep(0.01)
        Thing("b", broken.recover(lambda _: "recovered"))

    assert execute(program, notes=notes).succeeded().values["b"] == "recovered"


def test_one_cause_is_reported_once_however_many_depend_on_it():
    def program():
        broken = Thing("a", 0).value.apply(lambda n: 1 / n)  # here
        for n in range(20):
            Thing(f"r{n}", broken.apply(str))
        pulumi.export("broken", broken)

    assert starts_at(execute(program, finish_after_failure=True).error(), at(program))


def test_our_frames_appear_only_with_the_debug_switch():
    def program():
        Thing("a", 0).value.apply(lambda n: 1 / n)

    assert PACKAGE not in execute(program).error()
    assert PACKAGE in execute(program, debug=True).error()


def test_an_error_is_attached_to_its_resource():
    (log,) = execute(lambda: Thing("a", object())).sent("Log")
    assert log.urn.endswith("::a")


def test_the_cause_of_an_exception_is_shown():
    def program():
        try:
            {}["region"]
        except KeyError as error:
            raise RuntimeError("no settings") from error

    assert "Caused by KeyError: 'region'" in execute(program).error()


def test_stop_iteration_in_an_apply_is_shown_as_it_was_raised():
    def first(items):
        return next(iter(items))  # here

    message = execute(lambda: Thing("a", []).value.apply(first)).error()
    assert starts_at(message, at(first)) and "generator" not in message


def test_a_syntax_error_starts_at_its_own_line(tmp_path):
    (tmp_path / "broken.py").write_text("\n\nx = (\n")
    message = execute(lambda: runpy.run_path(str(tmp_path / "broken.py"))).error()
    assert starts_at(message, "broken.py:3")


@dataclasses.dataclass
class Unhashable(pulumi.RunError):
    reason: str = ""


class Unprintable(pulumi.RunError):
    def __str__(self):
        raise TypeError


class Falsy(Exception):
    def __len__(self):
        return 0


def raiser(error):
    def function(*_):
        raise error

    return function


async def _raising(function):
    function()


PLACES = {
    "the program": lambda function: function(),
    "an apply": lambda function: Thing("a").id.apply(function),
    "an input": lambda function: Thing("a", _raising(function)),
    "an export": lambda function: pulumi.export("x", _raising(function)),
    "a task": lambda function: asyncio.ensure_future(_raising(function)),
    "a transform": lambda function: Thing("a", transforms=[function]),
}


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize(
    "kind",
    [SystemExit, GeneratorExit, StopIteration, Unhashable, Unprintable, Falsy, BaseException],
)
def test_no_kind_of_exception_is_lost(kind, place):
    assert execute(lambda: PLACES[place](raiser(kind()))).error()


@pytest.mark.parametrize("place", sorted(PLACES.keys() - {"a task"}))
def test_a_cancellation_that_cuts_work_short_is_a_failure(place):
    assert execute(lambda: PLACES[place](raiser(asyncio.CancelledError()))).error()


def test_waiting_for_an_output_of_an_earlier_run_is_a_failure():
    kept = []
    execute(lambda: (kept.append(Thing("a").id.apply(str)), 1 / 0)).error()
    assert "run that has ended" in execute(lambda: kept[0].future()).error()


def test_recover_does_not_catch_an_exit():
    def program():
        Thing("a").id.apply(lambda _: sys.exit(0)).recover(lambda _: None)

    assert "exited with status 0" in execute(program).error()


@pytest.mark.parametrize(
    ("ending", "complete"),
    [
        ("sys.exit(0)", True),
        ("if __name__ == '__main__':\n    sys.exit()", True),
        ("sys.exit(3)", False),
        ("sys.exit(0)\nprint('skipped')", False),
        ("def main():\n    sys.exit(0)\n    print('skipped')\nmain()", False),
    ],
)
def test_an_exit_succeeds_only_if_it_skips_nothing(tmp_path, ending, complete):
    file = tmp_path / "program.py"
    file.write_text(f"import sys\n{ending}\n")
    ran = execute(lambda: runpy.run_path(str(file), run_name="__main__"))
    assert ran.succeeded() if complete else "exited with status" in ran.error()


def test_a_failure_lets_a_running_hook_finish():
    finished, begun = [], asyncio.Event()

    async def hook(_):
        begun.set()
        await asyncio.sleep(0.2)
        finished.append(True)

    async def program():
        Thing("a", hooks=pulumi.ResourceHookBinding(before_create=[hook]))
        await begun.wait()
        raise ValueError("broken")

    ran = execute(program)
    assert "broken" in ran.error() and finished


@pytest.mark.parametrize("swallow", [False, True])
def test_after_ctrl_c_nothing_new_starts(swallow):
    def program():
        Thing("queued")
        try:
            signal.raise_signal(signal.SIGINT)
        except KeyboardInterrupt:
            if not swallow:
                raise
        Thing("later")

    ran = execute(program)
    assert [type(problem.exception) for problem in ran.problems] == [KeyboardInterrupt]
    assert ran.registered == {} and ran.sent("SignalAndWaitForShutdown") == []


def test_ctrl_c_unwinds_every_piece_of_waiting_code():
    unwound = []

    async def interrupt_the_last(method, request):
        if method == "Invoke":
            if request.args.fields["value"].number_value == 499:
                asyncio.get_running_loop().call_soon(signal.raise_signal, signal.SIGINT)
            await asyncio.sleep(3600)

    def wait(n):
        try:
            echo(n)
        finally:
            unwound.append(n)

    def program():
        for n in range(500):
            pulumi.Output.from_input(n).apply(wait)

    ran = execute(program, interrupt_the_last)
    assert len(unwound) == 500 and ran.sent("SignalAndWaitForShutdown") == []


def execute_with_the_loop_calling(callback):
    """While the program waits for an invoke, the loop calls `callback` as code of its own."""

    async def before(method, request):
        if method == "Invoke":
            asyncio.get_running_loop().call_soon(callback, context=contextvars.Context())
            await asyncio.sleep(3600)

    return execute(lambda: echo(1), before)


@pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")
def test_ctrl_c_in_a_finalizer_of_the_transport_prints_no_traceback():
    class Call:
        def __del__(self):
            signal.raise_signal(signal.SIGINT)

    ran = execute_with_the_loop_calling(Call)
    assert [type(problem.exception) for problem in ran.problems] == [KeyboardInterrupt]
    assert ran.sent("SignalAndWaitForShutdown") == []


def test_a_second_ctrl_c_interrupts_whatever_holds_the_loop():
    survived = []

    def hold():
        for press in (1, 2):
            signal.raise_signal(signal.SIGINT)
            survived.append(press)

    ran = execute_with_the_loop_calling(hold)
    assert [type(problem.exception) for problem in ran.problems] == [KeyboardInterrupt]
    assert survived == [1]


def refusing(method, code, details):
    async def before(name, request):
        if name == method and getattr(request, "name", "a") == "a":
            raise RpcError(code, details)

    return before


def test_a_lost_engine_is_one_line_even_if_the_program_retries():
    def program():
        while True:
            try:
                echo(1)
            except Exception:
                continue

    ran = execute(program, refusing("Invoke", "UNAVAILABLE", "Socket closed"))
    assert [problem.message for problem in ran.problems] == [
        "the connection to the Pulumi engine was lost"
    ]


def test_a_refusal_is_its_message_and_nothing_of_grpc():
    def program():
        Thing("a")  # here

    details = "rpc error: code = Unknown desc = quota exceeded"
    message = execute(program, refusing("RegisterResource", "UNKNOWN", details)).error()
    assert starts_at(message, at(program))
    assert message.endswith("in test:index:Thing 'a': quota exceeded")


def test_an_error_that_is_only_logged_is_shown_and_the_run_goes_on():
    ran = execute(lambda: pulumi.log.error("take care")).succeeded()
    assert ran.logs(pb.ERROR) == ["take care"]
