"""Child processes that never outlive the host, and take their own children with them."""

from __future__ import annotations

import asyncio
import contextlib
import os
import signal
import subprocess
import sys
import threading
from collections.abc import AsyncGenerator, Callable, Mapping, Sequence
from typing import IO

from pulumi_like import _system
from pulumi_like._host.errors import HostError

#: How long a child has for its `finally` blocks. The engine allows the whole host five seconds.
GRACE_SECONDS = 3.0

_living: set[Child] = set()


def kill_all() -> None:
    """Kill every child, for a host that is about to exit."""
    for child in list(_living):
        child.kill()


def pass_on(stream: str, data: bytes) -> None:
    """Write a child's output to our own stream of that name, if anyone still reads it."""
    with contextlib.suppress(OSError):
        own = getattr(sys, stream).buffer
        own.write(data)
        own.flush()


def describe_exit(code: int) -> str:
    """How a process ended, as a predicate: "was killed by SIGKILL"."""
    if code >= 0:
        return f"exited with status {code}"
    names = {member.value: member.name for member in signal.Signals}
    return f"was killed by {names.get(-code, f'signal {-code}')}"


class Child:
    """A process that is killed, with all that it has started, when a `with` block ends."""

    def __init__(
        self, pid: int, tree: _system.Tree, reap: Callable[[], int], pipes: Mapping[str, IO[bytes]]
    ) -> None:
        self.pid = pid
        self._tree = tree
        self._reap = reap
        self._exit: asyncio.Future[int] | None = None
        self._pipes = pipes
        _living.add(self)

    @classmethod
    def spawn(
        cls,
        argv: Sequence[str],
        *,
        cwd: str | os.PathLike[str] | None = None,
        env: Mapping[str, str] | None = None,
        capture: bool = False,
        stdin: int = subprocess.DEVNULL,
    ) -> Child:
        """Start `argv`. With `capture`, read `output()`; otherwise it shares the host's."""
        output = subprocess.PIPE if capture else None
        try:
            process, tree = _system.Tree.spawn(
                argv, cwd=cwd or None, env=env, stdin=stdin, stdout=output, stderr=output
            )
        except OSError as error:
            raise HostError(f"cannot start {argv[0]}: {error}") from None
        pipes = {"stdout": process.stdout, "stderr": process.stderr}
        return cls(process.pid, tree, process.wait, {k: v for k, v in pipes.items() if v})

    def __enter__(self) -> Child:
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()
        self.exited()

    def exited(self) -> asyncio.Future[int]:
        """A future of the exit code, which is negative for a signal."""
        if self._exit is None:
            self._exit = asyncio.get_running_loop().create_future()
            # Not the loop's executor: a few long-lived plugins would use up its threads.
            threading.Thread(target=self._watch, args=[self._exit], daemon=True).start()
        return self._exit

    def _watch(self, result: asyncio.Future[int]) -> None:
        code = self._reap()
        with contextlib.suppress(RuntimeError):  # The loop has closed.
            result.get_loop().call_soon_threadsafe(self._finish, result, code)

    def _finish(self, result: asyncio.Future[int], code: int) -> None:
        self.kill()  # Whatever it left running.
        result.set_result(code)

    async def wait(self) -> int:
        """The exit code, which is negative for a signal."""
        return await asyncio.shield(self.exited())

    async def wait_or_kill(self) -> int:
        """Give the child the grace period to end by itself."""
        await asyncio.wait([self.exited()], timeout=GRACE_SECONDS)
        self.kill()
        return await self.wait()

    async def stop(self) -> int:
        """Interrupt the child as Ctrl-C would, and kill it if that does not end it."""
        self._tree.interrupt()
        return await self.wait_or_kill()

    def kill(self) -> None:
        """Kill it now, with all that it has started."""
        _living.discard(self)
        self._tree.kill()

    def output(self) -> AsyncGenerator[tuple[str, bytes], None]:
        """Captured output as it comes, in pairs of "stdout" or "stderr" and some bytes."""
        return self.read(self._pipes)

    async def read(self, files: Mapping[str, IO[bytes]]) -> AsyncGenerator[tuple[str, bytes], None]:
        """What the child writes to some pipes, which are then closed.

        It ends with the child, even if a process that the child detached keeps them open.
        """
        with contextlib.ExitStack() as cleanup:
            pipes = {cleanup.enter_context(file).fileno(): name for name, file in files.items()}
            while pipes:
                await _system.data_or(self.exited(), list(pipes))
                has_exited = self.exited().done()
                for descriptor, name in list(pipes.items()):
                    # One read takes all that a pipe holds, so after the exit one is enough.
                    if data := _system.read_now(descriptor):
                        yield name, data
                    elif data is not None:
                        del pipes[descriptor]
                if has_exited:
                    return


async def run(
    argv: Sequence[str],
    *,
    cwd: str | os.PathLike[str] | None = None,
    env: Mapping[str, str] | None = None,
) -> str:
    """The standard output of a command. If it fails, the error holds all that it printed."""
    printed = {"stdout": b"", "stderr": b""}
    with Child.spawn(argv, cwd=cwd, env=env, capture=True) as child:
        async for name, data in child.output():
            printed[name] += data
        code = await child.wait()
    if code != 0:
        text = b"".join(printed.values()).decode(errors="replace").strip()
        raise HostError(f"{failure(argv, code)}:\n{text}")
    return os.fsdecode(printed["stdout"])


def failure(argv: Sequence[str], code: int) -> str:
    """One line that says which command failed, and how."""
    return f"`{' '.join(argv)}` {describe_exit(code)}"
