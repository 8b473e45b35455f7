"""The host's side of a worker process: starts it, sends it a job and reads its verdict."""

from __future__ import annotations

import asyncio
import json
import os
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import closing, suppress
from importlib import import_module
from typing import NoReturn

from pulumi_like._host import process
from pulumi_like._host.environments.environment import Environment, import_path
from pulumi_like._host.workers.job import Assignment, Verdict

_DEPLOYER = "pulumi_like._host.worker"


class Worker:
    """A process that is ready, or getting ready, to run one program.

    The host relays its output. If it had the engine's pipes, any process that the program
    detached would keep the CLI waiting.
    """

    def __init__(self, child: process.Child, line: socket.socket) -> None:
        self.child = child
        self._line = line

    @classmethod
    def spawn(cls, environment: Environment, module: str = _DEPLOYER) -> Worker:
        """Start the worker whose `main()` is in `module`."""
        ours, theirs = socket.socketpair()
        with theirs:
            child = process.Child.spawn(
                environment.command(module),
                env=environment.variables(os.environ),
                capture=True,
                stdin=theirs.fileno(),
            )
        return cls(child, ours)

    @classmethod
    def fork(cls) -> Worker:
        """A worker that inherits what we have imported. In the worker, this raises SystemExit.

        Call it before any thread, event loop or gRPC object exists.
        """
        line, their_line = (end.detach() for end in socket.socketpair())
        stdout, their_stdout = os.pipe()
        stderr, their_stderr = os.pipe()
        watched, lifeline = os.pipe()
        pid = os.fork()
        if pid == 0:
            for descriptor in (line, stdout, stderr, lifeline):
                os.close(descriptor)
            _become_worker(watched, [their_line, their_stdout, their_stderr])
        for descriptor in (their_line, their_stdout, their_stderr, watched):
            os.close(descriptor)

        def reap() -> int:
            return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])

        pipes = {"stdout": os.fdopen(stdout, "rb"), "stderr": os.fdopen(stderr, "rb")}
        return cls(process.Child(pid, lifeline, reap, pipes), socket.socket(fileno=line))

    def discard(self) -> None:
        """Kill the worker and whatever it started."""
        with self.child:
            self._line.close()

    async def run(
        self,
        job: Assignment,
        on_output: Callable[[str, bytes], None] = process.pass_on,
        on_progress: Callable[[int], None] = lambda _: None,
    ) -> Verdict:
        """Run a job to its end. The worker is gone afterwards."""

        async def relay() -> None:
            async for chunk in self.child.output():
                on_output(*chunk)

        # A process that the program detached may hold the socket open, so its end proves nothing.
        self.child.exited().add_done_callback(lambda _: self._stop_listening())
        relaying = asyncio.create_task(relay())
        try:
            verdict = await self._verdict(job, on_progress)
            await relaying
        finally:
            relaying.cancel()
            self.discard()
        return verdict

    async def _verdict(self, job: Assignment, on_progress: Callable[[int], None]) -> Verdict:
        verdict = await self._exchange(job, on_progress)
        if verdict is not None and verdict.ok:
            await self.child.wait()  # Its exit handlers may take their time.
            return verdict
        ending = process.describe_exit(await self.child.wait_or_kill())
        return verdict or Verdict(ok=False, error=f"the program {ending} before it had finished")

    async def _exchange(
        self, job: Assignment, on_progress: Callable[[int], None]
    ) -> Verdict | None:
        reader, writer = await asyncio.open_connection(sock=self._line.dup(), limit=sys.maxsize)
        with closing(writer), suppress(OSError, ValueError, KeyError, TypeError):
            writer.write(job.to_line())
            while isinstance(message := json.loads(await reader.readline()), int):
                on_progress(message)
            return Verdict(message["ok"] is True, message["error"], message["report"])
        return None

    def _stop_listening(self) -> None:
        """Make reads end after the data already received. Some systems would discard that data."""
        if self._line.fileno() >= 0 and sys.platform == "linux":
            self._line.shutdown(socket.SHUT_RDWR)


def _become_worker(lifeline: int, standard_streams: list[int]) -> NoReturn:
    """Give a fresh fork what `Child.spawn` gives a process, and work."""
    os.setsid()
    process.arm(lifeline, os.getpid())
    for number, descriptor in enumerate(standard_streams):
        os.dup2(descriptor, number)
        os.close(descriptor)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # No traceback from the midst of our imports.
    sys.path[:] = import_path()
    sys.exit(import_module(_DEPLOYER).main())
