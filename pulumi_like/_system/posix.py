"""Linux and macOS."""

from __future__ import annotations

import asyncio
import contextlib
import fcntl
import os
import select
import selectors
import signal
import socket
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import IO, Any, NoReturn
from urllib.parse import unquote, urlsplit

assert sys.platform != "win32"

#: Whether a fork may go on without `exec`, the kernel kills a group for us, and there is a /proc.
#: The variable lets Linux test the path that macOS takes.
IS_LINUX = sys.platform == "linux" and not os.environ.get("PYLIKE_AS_MACOS")
HAS_UNIX_SOCKETS = True
#: The end of a program's file name.
EXE = ""
#: The commands for Python, and where an environment may have its own, the likeliest first.
PYTHON_COMMANDS: Sequence[str] = ("python3", "python")
PYTHON_PATHS: Sequence[str] = ("bin/python", "bin/python3")

#: A loop that can run subprocesses, and what it sleeps in.
EventLoop = asyncio.SelectorEventLoop
Selector = selectors.DefaultSelector

_LARGEST_PIPE_BYTES = 1024 * 1024
_MANY_FILES = 10240  # as many as any macOS grants
_GUARDIAN = 'read -r _; kill -s KILL -- "-$1"'


class Tree:
    """A child with all that it starts. It is killed when this process ends, however it does."""

    def __init__(self, pid: int, lifeline: int, guardian: subprocess.Popen[bytes] | None = None):
        self._pid, self._guardian = pid, guardian
        self._lifeline: int | None = lifeline

    @classmethod
    def spawn(cls, argv: Sequence[str], **how: Any) -> tuple[subprocess.Popen[bytes], Tree]:
        """Takes the arguments of `Popen`."""
        _allow_many_files()
        watched, lifeline = os.pipe()
        try:
            kept = [watched] * IS_LINUX
            child = subprocess.Popen(argv, pass_fds=kept, start_new_session=True, **how)
            return child, cls(child.pid, lifeline, _arm(watched, child.pid))
        except OSError:
            os.close(lifeline)
            raise
        finally:
            os.close(watched)

    def interrupt(self) -> None:
        """As Ctrl-C would."""
        self._signal(signal.SIGINT)

    def kill(self) -> None:
        self._signal(signal.SIGKILL)
        if self._guardian is not None:
            self._guardian.kill()
            self._guardian.wait()
        if self._lifeline is not None:
            os.close(self._lifeline)
            self._lifeline = None

    def _signal(self, number: int) -> None:
        if self._lifeline is not None:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self._pid, number)


def _allow_many_files() -> None:
    """A child takes up to a dozen, and a process on macOS starts with 256."""
    import resource

    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= allowed < _MANY_FILES:
        wanted = min(most, _MANY_FILES) if most >= 0 else _MANY_FILES
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


def fork(streams: Sequence[int], ours: Sequence[int]) -> tuple[int, Tree] | None:
    """`Tree.spawn` for a copy of this process, in which it returns None. Only if `IS_LINUX`.

    The child alone keeps `streams`, as its standard ones, and the parent alone keeps `ours`.
    """
    watched, lifeline = os.pipe()
    if pid := os.fork():
        for descriptor in (*streams, watched):
            os.close(descriptor)
        return pid, Tree(pid, lifeline)
    for descriptor in (*ours, lifeline):
        os.close(descriptor)
    os.setsid()
    _arm(watched, os.getpid())
    for number, descriptor in enumerate(streams):
        os.dup2(descriptor, number)
        os.close(descriptor)
    return None


def _arm(watched: int, group: int) -> subprocess.Popen[bytes] | None:
    """Have a process group killed when the writing end of a pipe closes.

    No code of the group's needs to run, so that holds while it is deep in a C call. On Linux the
    kernel does it, and elsewhere a shell, which is returned.
    """
    if sys.platform == "linux" and IS_LINUX:
        fcntl.fcntl(watched, fcntl.F_SETOWN, -group)
        fcntl.fcntl(watched, fcntl.F_SETSIG, signal.SIGKILL)
        fcntl.fcntl(watched, fcntl.F_SETFL, os.O_ASYNC)
        return None
    argv, nothing = ["/bin/sh", "-c", _GUARDIAN, "guardian", str(group)], subprocess.DEVNULL
    return subprocess.Popen(
        argv, stdin=watched, stdout=nothing, stderr=nothing, start_new_session=True
    )


def become(argv: Sequence[str], variables: Mapping[str, str]) -> NoReturn:
    """Give way to another program."""
    os.execve(argv[0], list(argv), variables)


def watch_parent(output: int | None = None) -> Callable[[], bool]:
    """A test of whether the program that started this one has ended.

    A wrapper script may stand between the two, so it has also if nobody reads the pipe `output`.
    """
    parent, poll = os.getppid(), select.poll()
    if output is not None:
        poll.register(output, select.POLLERR | select.POLLHUP)
    return lambda: os.getppid() != parent or bool(poll.poll(0))


def cores() -> int:
    """How many this process may use."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def parent_program() -> str:
    """The path of the program that started this one, where the system tells it."""
    return f"/proc/{os.getppid()}/exe" if IS_LINUX else ""


def on_interrupt(callback: Callable[[], object], *others: str) -> None:
    """Have the running loop call a function on Ctrl-C, and on the signals that `others` name."""
    for name in ("SIGINT", *others):
        asyncio.get_running_loop().add_signal_handler(signal.Signals[name], callback)


def accept_interrupts() -> None:
    """From now on, `Tree.interrupt` in the parent acts as SIGINT here."""


def duplex() -> tuple[int, int]:
    """The two ends of a private channel. Each may be read, written, or made a standard stream."""
    ours, theirs = socket.socketpair()
    return ours.detach(), theirs.detach()


def read_now(descriptor: int) -> bytes | None:
    """All that a pipe holds. None if it holds nothing, and no bytes once it has ended."""
    poll = select.poll()
    poll.register(descriptor, select.POLLIN)
    try:
        return os.read(descriptor, _LARGEST_PIPE_BYTES) if poll.poll(0) else None
    except ConnectionResetError:
        return b""


def wait_for_data(descriptor: int) -> None:
    """Return once `read_now` would give something else than None."""
    poll = select.poll()
    poll.register(descriptor, select.POLLIN)
    poll.poll()


async def data_or(other: asyncio.Future[Any], descriptors: Sequence[int]) -> None:
    """`wait_for_data` in any of several pipes, or else for a future."""
    loop = asyncio.get_running_loop()
    readable = loop.create_future()
    for descriptor in descriptors:
        loop.add_reader(descriptor, readable.cancel)
    try:
        await asyncio.wait([readable, other], return_when=asyncio.FIRST_COMPLETED)
    finally:
        for descriptor in descriptors:
            loop.remove_reader(descriptor)


def hold(file: IO[str]) -> None:
    """Mark a `NamedTemporaryFile` as that of a living process."""
    fcntl.flock(file, fcntl.LOCK_EX)


def text_if_held(path: Path) -> str:
    """The text of a file that a process of this user holds. Raises `OSError`."""
    if path.lstat().st_uid == os.getuid():
        with path.open() as file:
            try:
                fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
            except BlockingIOError:
                return file.read()
    return ""


def launcher(shell: str, python: str) -> bytes:
    """A program's file, from two sources that do the same. It runs on this interpreter."""
    return os.fsencode(f"#!/bin/sh\n{shell}")


def settings_folder(name: str) -> Path:
    """Where a program keeps its files for this user."""
    return Path.home() / f".{name}"


def path_of(address: str) -> str:
    """The path in a `file:` address."""
    return unquote(urlsplit(address).path)


def terminal() -> str:
    """The terminal that is our standard input, if a child can open it too."""
    return os.ttyname(0) if os.isatty(0) and os.access(os.ttyname(0), os.R_OK) else ""


def open_terminal(name: str) -> IO[str]:
    return open(os.open(name, os.O_RDONLY | os.O_NOCTTY))
