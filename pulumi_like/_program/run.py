"""Runs a program, and decides whether the engine may be told that it ended cleanly.

After a clean end the engine deletes every resource in the state that was not registered in this
run. A run that stopped halfway must therefore never look like a success.

The last line of the program is not the end of the run: applies, tasks, threads and transforms may
still declare resources. So `_execute` works in stages. Each stage starts one job, then waits until
the supervisor (`_runtime/liveness/`) finds no work left. Once any error is recorded, no further
stage starts.

1. The program: its top-level code, the function given to `run()`, and all that those started.
2. The exports. They are sent late because any apply may add one. Then the run is sealed, which
   makes declaring a resource an error.
3. A check for code that never ran and raised nothing: a coroutine that nobody awaited, or an apply
   that was skipped because a resource failed and the engine went on. Then the stack checks, and a
   look for rules that could not work.
4. `SignalAndWaitForShutdown`, which tells the engine that every resource is registered. The engine
   does its deletes before it replies, so this process is still there to run delete hooks.

Two early exits could pass for success and are turned into errors: `sys.exit(0)` anywhere but in the
program's last statement (`exits.py`), and a Ctrl-C that the program catches (`_interruptible`).

Errors are not raised to the caller. They are collected in the `Outcome`, and the language host
reports success only if this process explicitly tells it that there were none.
"""

from __future__ import annotations

import asyncio
import contextlib
import contextvars
import functools
import inspect
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from types import CoroutineType

from greenlet import getcurrent

from pulumi_like._program import streams
from pulumi_like._program.exits import skips_nothing
from pulumi_like._program.exports import send_exports
from pulumi_like._program.start import start_run
from pulumi_like._protocol import pb
from pulumi_like._protocol.urn import STACK_TYPE
from pulumi_like._rules.transform.explain import ExplainedEdit
from pulumi_like._rules.transform.pipeline import rules_of
from pulumi_like._runtime.connection import Connection, RpcError
from pulumi_like._runtime.core.job import PROGRAM, Job, Steps
from pulumi_like._runtime.core.scheduler import Scheduler
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._runtime.problems import Problem
from pulumi_like._runtime.rpc.calls import explain_rpc_error
from pulumi_like._runtime.site import NOWHERE, USERS, definition_of, owner_of
from pulumi_like._sdk.model.output_steps import flatten
from pulumi_like._sdk.model.references import node_of
from pulumi_like._sdk.model.run import Run
from pulumi_like._sdk.resources.component import ComponentResource
from pulumi_like._sdk.running import strays
from pulumi_like._sdk.running.context import RUN
from pulumi_like._sdk.running.settings import Settings
from pulumi_like._sdk.values.serialize import await_mapping

_ABANDONED = (
    "is a daemon and is still running, so the run ends without it. "
    "If it declares resources, join it or make it an ordinary thread."
)


@dataclass
class Outcome:
    """How a run ended."""

    errors: list[Problem]
    #: Removes the secrets that the run knew from a text.
    mask: Callable[[str], str]
    #: With `Settings.explain`: what the transforms changed, by URN.
    changes: Mapping[str, list[ExplainedEdit]] = field(default_factory=dict)

    @property
    def ok(self) -> bool:
        """Whether the whole program ran."""
        return not self.errors


def run_program(
    program: Callable[[], object],
    settings: Settings,
    connection: Connection,
    declared: dict[str, type] | None = None,
) -> Outcome:
    """Run a sync or async function as a stack's program, and return its errors.

    Before each request, the class that the program uses for the request's token is added to
    `declared`.
    """
    if asyncio._get_running_loop() is not None:
        elsewhere = functools.partial(run_program, program, settings, connection, declared)
        with ThreadPoolExecutor(1) as pool:
            return pool.submit(contextvars.copy_context().run, elsewhere).result()
    scheduler = Scheduler()
    scheduler.thread = threading.get_ident()
    run = start_run(scheduler, settings, connection)
    if declared is not None:
        run.stack.declared = declared
    with strays.watched(run.report), _interruptible(run), streams.masked(run.secrets):
        try:
            scheduler.drive(_execute(run, program))
        except BaseException as error:
            run.report.fail(error)
        finally:
            scheduler.drive(run.close())
            scheduler.close()
    return Outcome(run.report.problems, run.secrets.mask, rules_of(run).changes.by_urn)


@contextlib.contextmanager
def _interruptible(run: Run) -> Iterator[None]:
    """Ctrl-C fails the run even where the program swallows the `KeyboardInterrupt`.

    The first one is raised only in the program's code. In the loop's own it could cut a callback of
    gRPC short, or land in a finalizer, where Python prints it and goes on.
    """
    driver, loop, is_first = getcurrent(), run.scheduler.loop, True

    def interrupt(*_: object) -> None:
        nonlocal is_first
        in_the_loop = getcurrent() is driver and loop.is_running() and RUN.get() is None
        can_wait, is_first = is_first and in_the_loop, False
        error = KeyboardInterrupt()
        run.report.fail(error)
        if not can_wait:
            raise error
        loop.call_soon_threadsafe(int)  # wakes it

    ours = threading.current_thread() is threading.main_thread()
    ours = ours and signal.getsignal(signal.SIGINT) is signal.default_int_handler
    if ours:
        signal.signal(signal.SIGINT, interrupt)
    try:
        yield
    finally:
        if ours:
            signal.signal(signal.SIGINT, signal.default_int_handler)


def declare_root(run: Run) -> None:
    """Declare the resource that stands for the stack. Call it in the run's context."""
    root = ComponentResource(STACK_TYPE, f"{run.settings.project}-{run.settings.stack}")
    node = run.stack.root = node_of(root)
    node.site = NOWHERE


async def _execute(run: Run, program: Callable[[], object]) -> None:
    async def stage(steps: Steps[None], label: str = "") -> None:
        if not run.report.problems:
            Job(run.jobs, steps, label, NOWHERE, required=True).start()
            await run.settled()

    await stage(_body(run, program), PROGRAM)
    root = run.stack.root
    if root is not None:
        await stage(send_exports(run, root))
    run.sealed = True
    await stage(_check_complete(run))
    if (reviewer := rules_of(run).last_reviewer()) is not None:
        await stage(reviewer.review_stack())
        reviewer.conclude()
    await stage(rules_of(run).examine())
    await stage(_signal(run))


def _body(run: Run, program: Callable[[], object]) -> Steps[None]:
    declare_root(run)
    stack = run.stack
    try:
        returned = program()
    except SystemExit as error:
        if error.code or not skips_nothing(error):
            raise
        returned = None
    if inspect.iscoroutine(returned):
        yield from flatten(returned)
    elif inspect.isgenerator(returned) or inspect.isasyncgen(returned):
        raise ProgramError("the program is a generator, so none of it has run; remove its `yield`")
    stack.top_level_ended = True
    if stack.entry_point is not None:
        exported = yield from await_mapping(stack.entry_point(), "result of run()'s function")
        site = definition_of(stack.entry_point)
        stack.exports |= {name: (value, site) for name, value in (exported or {}).items()}


def _check_complete(run: Run) -> Steps[None]:
    """Fail the run if code that might have declared resources never ran."""
    yield run.engine.connected
    _check_coroutines(run)
    for work in run.threads.abandoned():
        run.report.warn(f"{work.label} {_ABANDONED}", work.site)
    failed = next((node for node in run.nodes.values() if node.failure), None)
    if failed is not None and run.skipped_applies and not run.settings.dry_run:
        raise ProgramError(
            f"{failed} failed, so some applies did not run. They may declare resources, and "
            "therefore nothing is deleted in this update."
        )


def _check_coroutines(run: Run) -> None:
    """A coroutine that never ran, such as a bare `main()`, has declared none of its resources."""
    kept = [
        value.cr_code
        for value in (*vars(sys.modules["__main__"]).values(), *run.futures.coroutines)
        if type(value) is CoroutineType and inspect.getcoroutinestate(value) == inspect.CORO_CREATED
    ]
    for code in (*run.tasks.never_awaited, *kept):
        if owner_of(code.co_filename) == USERS or len(run.nodes) == 1:
            error = ProgramError(
                f"{code.co_name}() is a coroutine that was never awaited, so whatever it declares "
                "would be deleted. Await it, or pass the function to pulumi_like.run()."
            )
            run.report.fail(error, site=(code.co_filename, code.co_firstlineno))


def _signal(run: Run) -> Steps[None]:
    try:
        yield run.engine.calls.send("SignalAndWaitForShutdown", pb.Empty())
    except RpcError as error:
        if error.code != "UNIMPLEMENTED":  # an older engine takes the end of Run as the signal
            raise explain_rpc_error(error, "SignalAndWaitForShutdown") from None
