"""The process that runs a program: it takes one job and answers with one verdict."""

from __future__ import annotations

import atexit
import gc
import importlib
import io
import json
import os
import signal
import sys
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial

from pulumi_like import compat
from pulumi_like._host.errors import HostError
from pulumi_like._host.workers import debugging
from pulumi_like._host.workers.job import Assignment, Verdict, send
from pulumi_like._program import streams
from pulumi_like._program.run import run_program
from pulumi_like._project.program import run_entry
from pulumi_like._sdk.model.run import current_run
from pulumi_like._sdk.running.garbage import collect_fully_less_often
from pulumi_like._transport.remote import GrpcConnection

#: Takes the job, the program, and a function that reports a count of resources.
Runner = Callable[[Assignment, Callable[[], None], Callable[[int], None]], Verdict]


def main() -> int:
    """Run a program against the engine."""
    return work(_deploy)


def _deploy(job: Assignment, program: Callable[[], None], _: object) -> Verdict:
    if job.attach_debugger:
        debugging.wait_for_debugger(job.target["engine"], "Program")
    connection = GrpcConnection(job.target["monitor"], job.target["engine"])
    outcome = run_program(program, job.settings, connection)
    unlogged = (problem.message for problem in outcome.errors if not problem.logged)
    return Verdict(outcome.ok, "\n".join(unlogged))


def work(runner: Runner) -> int:
    """Wait for a job on standard input, run it, answer there, and return an exit code."""
    line = os.fdopen(os.dup(0), "r+b", buffering=0)
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    until_exit = ExitStack()
    until_exit.enter_context(compat.installed())
    atexit.register(until_exit.close)  # After the program's own handlers, which may need `pulumi`.
    importlib.import_module("pulumi")  # Now, while the host is still talking to the engine.
    with open(line.fileno(), "rb", closefd=False) as buffered:
        text = buffered.readline()
    if not text.endswith(b"\n"):
        return 0  # The host had nothing to run.
    pid = os.getpid()

    def say(message: object) -> None:
        if os.getpid() == pid:  # Only the original process sends a verdict, never a fork.
            send(line, json.dumps(message).encode() + b"\n")

    try:
        job = Assignment.from_line(text)
        _enter(job)
        program: Callable[[], None] = partial(run_entry, job.entry, job.args)
        if job.rules:  # Most programs have no checks, and need not load their code.
            from pulumi_like._rules.checks.loading import with_rules

            program = with_rules(program, job.rules)
        verdict = runner(job, partial(_masked, program, until_exit), say)
    except HostError as error:
        verdict = Verdict(ok=False, error=str(error))
    except KeyboardInterrupt:
        verdict = Verdict(ok=False, error="the program was interrupted")
    # The engine cancels at every shutdown, which is no reason for a traceback.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    say(verdict._asdict())
    return 0 if verdict.ok else 1


def _masked(program: Callable[[], None], until_exit: ExitStack) -> None:
    streams.take_over_the_process(current_run().secrets, until_exit)
    return program()


def _enter(job: Assignment) -> None:
    """Make this process look as if it had been started for the program."""
    os.chdir(job.cwd)
    os.environ.update(job.variables)
    sys.path[:0] = [path for path in job.extra_paths if path not in sys.path]
    importlib.invalidate_caches()
    sys.stdout = sys.__stdout__ = _by_lines(1)  # type: ignore[misc]
    sys.stderr = sys.__stderr__ = _by_lines(2)  # type: ignore[misc]
    debugging.prepare_breakpoints(job.terminal)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    gc.freeze()
    collect_fully_less_often()
    gc.enable()


def _by_lines(descriptor: int) -> io.TextIOWrapper:
    """The CLI shows whole lines, and a killed program's last ones must not be lost."""
    return open(descriptor, "w", 1, "utf-8", "backslashreplace", "\n", closefd=False)
