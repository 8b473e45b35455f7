"""The host's side of a worker process: starts it, sends it a job and reads its verdict."""

from __future__ import annotations

import asyncio
import json
import os
import signal
import sys
from collections.abc import Callable
from contextlib import aclosing, suppress
from importlib import import_module

from pulumi_like import _system
from pulumi_like._host import process
from pulumi_like._host.environments.environment import Environment, import_path
from pulumi_like._host.workers.job import Assignment, Verdict, send

_DEPLOYER = "pulumi_like._host.worker"


class Worker:
    """A process that is ready, or getting ready, to run one program.

    The host relays its output. If it had the engine's pipes, any process that the program
    detached would keep the CLI waiting.
    """

    def __init__(self, child: process.Child, line: int) -> None:
        self.child = child
        self._line = os.fdopen(line, "r+b", buffering=0)

    @classmethod
    def spawn(cls, environment: Environment, module: str = _DEPLOYER) -> Worker:
        """Start the worker whose `main()` is in `module`."""
        ours, theirs = _system.duplex()
        argv, variables = environment.command(module), environment.variables(os.environ)
        with os.fdopen(theirs):
            return cls(process.Child.spawn(argv, env=variables, capture=True, stdin=theirs), ours)

    @classmethod
    def fork(cls) -> Worker:
        """A worker that inherits what we have imported. In the worker, this raises SystemExit.

        Call it only on Linux, and before any thread, event loop or gRPC object exists.
        """
        (line, their_line), (stdout, their_stdout) = _system.duplex(), os.pipe()
        stderr, their_stderr = os.pipe()
        forked = _system.fork([their_line, their_stdout, their_stderr], [line, stdout, stderr])
        if forked is None:
            signal.signal(signal.SIGINT, signal.SIG_DFL)  # No traceback from the midst of imports.
            sys.path[:] = import_path()
            sys.exit(import_module(_DEPLOYER).main())
        pid, tree = forked

        def reap() -> int:
            return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])

        pipes = {"stdout": os.fdopen(stdout, "rb"), "stderr": os.fdopen(stderr, "rb")}
        return cls(process.Child(pid, tree, reap, pipes), line)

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
        received = bytearray()
        with suppress(OSError, ValueError, KeyError, TypeError):
            await asyncio.to_thread(send, self._line, job.to_line())
            async with aclosing(self.child.read({"": self._line})) as chunks:
                async for _, data in chunks:
                    received += data
                    while b"\n" in data and b"\n" in received:
                        text, _end, received = received.partition(b"\n")
                        if not isinstance(message := json.loads(text), int):
                            return Verdict(
                                message["ok"] is True, message["error"], message["report"]
                            )
                        on_progress(message)
        return None
