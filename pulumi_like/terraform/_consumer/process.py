"""Starts a plugin's process, reads its handshake, and cleans up after it."""

from __future__ import annotations

import collections
import contextlib
import os
import pathlib
import queue
import shutil
import subprocess
import threading
from collections.abc import Mapping, Sequence
from typing import IO

from pulumi_like import _system
from pulumi_like.terraform._model.errors import (
    HandshakeTimeoutError,
    PluginCrashedError,
    PluginNotFoundError,
)
from pulumi_like.terraform._transport import handshake as _handshake

_MAX_LINE_BYTES = 16 * 1024
_KEPT_LINES = 200
_SHOWN_LINES = 20

# A launcher that is killed would leave the plugin's socket behind. This shell reads its path from a
# pipe, and cleans up when the pipe closes, which happens however the launcher ends.
_GUARDIAN = """
read -r socket; read -r _
rm -rf -- "$1"
if [ -S "$socket" ]; then rm -f -- "$socket"; fi
"""


class Process:
    """A running plugin, in a process group of its own. It takes over the private `folder`."""

    def __init__(
        self, name: str, argv: Sequence[str], env: Mapping[str, str], cwd: str | None, folder: str
    ) -> None:
        self._name = name
        self._folder = folder
        self._socket: pathlib.Path | None = None
        self._printed: collections.deque[str] = collections.deque(maxlen=_KEPT_LINES)
        self._first_line: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._child, self._tree = _spawn(argv, env, cwd)
        self._guardian = _guard(folder)
        self._stderr = threading.Thread(target=self._keep, args=(self._child.stderr,), daemon=True)
        self._stderr.start()
        threading.Thread(target=self._read_stdout, args=(self._child.stdout,), daemon=True).start()

    @property
    def pid(self) -> int:
        return self._child.pid

    def handshake(self, timeout: float) -> _handshake.Handshake:
        try:
            line = self._first_line.get(timeout=timeout)
        except queue.Empty:
            raise HandshakeTimeoutError(
                f"{self._name} printed no handshake within {timeout:g} seconds{self._last_words()}"
            ) from None
        if not line:
            raise self.crash("before its handshake") or PluginCrashedError(
                f"{self._name} closed its output before its handshake{self._last_words()}"
            )
        text = os.fsdecode(line)
        # Even a plugin that is about to be refused has made its socket by now.
        if path := _handshake.socket_in(text):
            self._note_socket(path)
        return _handshake.parse(text, self._name)

    def _note_socket(self, path: str) -> None:
        self._socket = pathlib.Path(path)
        if self._guardian and self._guardian.stdin:
            with contextlib.suppress(OSError):
                self._guardian.stdin.write(os.fsencode(path) + b"\n")

    def crash(self, when: str) -> PluginCrashedError | None:
        """The error to raise, if the process has exited or is about to."""
        if not self.wait(2):
            return None
        self._stderr.join(0.5)
        status = self._child.returncode
        how = f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"
        return PluginCrashedError(f"{self._name} crashed: it {how} {when}{self._last_words()}")

    def wait(self, seconds: float) -> bool:
        """Whether the process exits within the time."""
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._child.wait(seconds)
        return self._child.returncode is not None

    def kill(self) -> None:
        """End the whole group: old Terraform re-executes itself, and commands have children."""
        self._tree.kill()
        self._child.wait()
        if self._socket and self._socket.is_socket():
            with contextlib.suppress(OSError):
                self._socket.unlink()
        shutil.rmtree(self._folder, ignore_errors=True)
        if self._guardian:
            with self._guardian:
                self._guardian.kill()

    def remember(self, printed: bytes) -> None:
        """Keep something that the plugin printed, to show if it crashes."""
        self._printed.extend(printed.decode(errors="replace").splitlines())

    def _last_words(self) -> str:
        lines = [line for line in self._printed.copy() if line.strip()]
        # Go prints the cause first and every goroutine's stack after it.
        panics = [at for at, line in enumerate(lines) if line.startswith("panic:")]
        shown = lines[panics[0] :][:_SHOWN_LINES] if panics else lines[-_SHOWN_LINES:]
        return "".join(["; it last printed:", *(f"\n  {line}" for line in shown)]) if shown else ""

    def _read_stdout(self, pipe: IO[bytes]) -> None:
        self._first_line.put(pipe.readline(_MAX_LINE_BYTES))
        self._keep(pipe)

    def _keep(self, pipe: IO[bytes]) -> None:
        with pipe:
            while line := pipe.readline(_MAX_LINE_BYTES):
                self.remember(line)


def _spawn(
    argv: Sequence[str], env: Mapping[str, str], cwd: str | None
) -> tuple[subprocess.Popen[bytes], _system.Tree]:
    pipe = subprocess.PIPE
    try:
        return _system.Tree.spawn(
            argv, env=env, cwd=cwd, stdin=subprocess.DEVNULL, stdout=pipe, stderr=pipe
        )
    except OSError as error:
        if cwd is not None and not os.path.isdir(cwd):
            problem = f"cannot start in {cwd}: {error.strerror}"
        elif not isinstance(error, FileNotFoundError):
            problem = f"cannot be run: {error.strerror}"
        elif shutil.which(argv[0]):
            problem = "names an interpreter that was not found"
        else:
            problem = "was not found"
        raise PluginNotFoundError(f"the plugin {argv[0]} {problem}") from None


def _guard(folder: str) -> subprocess.Popen[bytes] | None:
    if not _system.HAS_UNIX_SOCKETS:
        return None
    return subprocess.Popen(
        ["/bin/sh", "-c", _GUARDIAN, "plugin-guardian", folder],
        bufsize=0,
        env={"PATH": os.environ.get("PATH", "") + os.pathsep + os.defpath},
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
