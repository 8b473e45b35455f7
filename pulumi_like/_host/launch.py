"""The host's side of a worker: starting one, giving it its job and hearing its verdict."""

from __future__ import annotations

import asyncio
import json
import os
import socket
import sys
from collections.abc import Mapping
from typing import Any, NamedTuple

from pulumi_like._host import process
from pulumi_like._host.environment import Environment, import_path


class Verdict(NamedTuple):
    ok: bool
    #: Why the run failed, unless the program has already logged that.
    error: str = ""


class Worker:
    """A process that is ready, or getting ready, to run one program."""

    def __init__(self, child: process.Child, line: socket.socket) -> None:
        self.child = child
        self._line = line

    @classmethod
    def spawn(cls, environment: Environment) -> Worker:
        ours, theirs = socket.socketpair()
        with theirs:
            child = process.Child.spawn(
                environment.command("pulumi_like._host.worker"),
                env=environment.variables(os.environ),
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

    async def run(self, job: Mapping[str, Any]) -> Verdict:
        """Run a job to its end. The worker is gone afterwards."""
        exited = self.child.exited()
        # A process that the program detached may hold the socket open, so its end proves nothing.
        exited.add_done_callback(lambda _: self._stop_listening())
        try:
            verdict = await self._exchange(job)
            if verdict is not None and verdict.ok:
                await self.child.wait()  # Its exit handlers may take their time.
                return verdict
            code = await self.child.wait_or_kill()
        finally:
            self.discard()
        return verdict or Verdict(
            ok=False, error=f"the program {process.describe_exit(code)} before it had finished"
        )

    async def _exchange(self, job: Mapping[str, Any]) -> Verdict | None:
        loop = asyncio.get_running_loop()
        self._line.setblocking(False)
        answer = b""
        try:
            await loop.sock_sendall(self._line, json.dumps(job).encode() + b"\n")
            while not answer.endswith(b"\n") and (data := await loop.sock_recv(self._line, 2**16)):
                answer += data
            word = json.loads(answer)
            return Verdict(word["ok"] is True, word["error"])
        except (OSError, ValueError, KeyError, TypeError):
            return None

    def _stop_listening(self) -> None:
        """Make reading end once what has arrived is read."""
        if self._line.fileno() >= 0 and sys.platform == "linux":
            self._line.shutdown(socket.SHUT_RDWR)
