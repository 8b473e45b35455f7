"""The host's side of a worker: starting one, giving it its job and hearing its verdict."""

from __future__ import annotations

import asyncio
import json
import os
import socket
import sys
from collections.abc import Callable
from contextlib import closing, suppress

from pulumi_like._host import process
from pulumi_like._host.environment import Environment, import_path
from pulumi_like._host.job import Job, Verdict

_DEPLOYER = "pulumi_like._host.worker"


class Worker:
    """A process that is ready, or getting ready, to run one program."""

    def __init__(self, child: process.Child, line: socket.socket) -> None:
        self.child = child
        self._line = line

    @classmethod
    def spawn(
        cls, environment: Environment, module: str = _DEPLOYER, *, capture: bool = False
    ) -> Worker:
        """Start the worker whose `main()` is in `module`."""
        ours, theirs = socket.socketpair()
        with theirs:
            child = process.Child.spawn(
                environment.command(module),
                env=environment.variables(os.environ),
                capture=capture,
                stdin=theirs.fileno(),
            )
        return cls(child, ours)

    @classmethod
    def fork(cls) -> Worker:
        """A worker that inherits what we have imported. In the worker, this raises SystemExit.

        Call it before any thread, event loop or gRPC object exists.
        """
        ours, theirs = socket.socketpair()
        watched, lifeline = os.pipe()
        pid = os.fork()
        if pid == 0:
            os.setsid()
            process.arm(watched, os.getpid())
            os.close(lifeline)
            ours.close()
            with theirs:
                os.dup2(theirs.fileno(), 0)
            sys.path[:] = import_path()
            from pulumi_like._host import worker

            sys.exit(worker.main())
        os.close(watched)
        theirs.close()

        def reap() -> int:
            return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])

        return cls(process.Child(pid, lifeline, reap), ours)

    def discard(self) -> None:
        """Kill the worker and whatever it started."""
        with self.child:
            self._line.close()

    async def run(self, job: Job, on_progress: Callable[[int], None] = lambda _: None) -> Verdict:
        """Run a job to its end. The worker is gone afterwards."""
        exited = self.child.exited()
        # A process that the program detached may hold the socket open, so its end proves nothing.
        exited.add_done_callback(lambda _: self._stop_listening())
        try:
            verdict = await self._exchange(job, on_progress)
            if verdict is not None and verdict.ok:
                await self.child.wait()  # Its exit handlers may take their time.
                return verdict
            code = await self.child.wait_or_kill()
        finally:
            self.discard()
        return verdict or Verdict(
            ok=False, error=f"the program {process.describe_exit(code)} before it had finished"
        )

    async def _exchange(self, job: Job, on_progress: Callable[[int], None]) -> Verdict | None:
        reader, writer = await asyncio.open_connection(sock=self._line.dup(), limit=sys.maxsize)
        with closing(writer), suppress(OSError, ValueError, KeyError, TypeError):
            writer.write(job.to_line())
            while isinstance(message := json.loads(await reader.readline()), int):
                on_progress(message)
            return Verdict(message["ok"] is True, message["error"], message["report"])
        return None

    def _stop_listening(self) -> None:
        """Make reading end once what has arrived is read. Other systems would drop that."""
        if self._line.fileno() >= 0 and sys.platform == "linux":
            self._line.shutdown(socket.SHUT_RDWR)
