"""The process that runs a program: it takes one job from the host and answers with one verdict.

Both travel as a line of JSON on a socket, which starts out as standard input. Secrets thus appear
in no file, argument or variable, and nothing but the verdict can make a run a success.
"""

from __future__ import annotations

import _thread
import gc
import importlib
import io
import json
import os
import signal
import socket
import sys
from functools import partial
from pathlib import Path
from typing import Any

from pulumi_like import compat
from pulumi_like._project.program import run_as_main
from pulumi_like._runtime.grpc_connection import GrpcConnection
from pulumi_like._runtime.settings import Settings
from pulumi_like._sdk.program import run_program

#: A program's objects mostly live to its end, so frequent collections would find nothing.
_COLLECTOR_THRESHOLDS = (50_000, 20, 100)


def main() -> int:
    """Wait for a job and run it."""
    line = socket.socket(fileno=os.dup(0))
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    compat.install()
    text = line.makefile("rb").readline()
    if not text.endswith(b"\n"):
        return 0  # The host had nothing to run.
    if sys.platform != "linux":
        _thread.start_new_thread(_die_with_host, (line,))
    pid = os.getpid()
    try:
        verdict = _run(json.loads(text))
    except KeyboardInterrupt:
        verdict = {"ok": False, "error": "the program was interrupted"}
    if os.getpid() == pid:  # A fork of the program does not speak for it.
        line.sendall(json.dumps(verdict).encode() + b"\n")
    line.detach()
    return 0 if verdict["ok"] else 1


def _run(job: dict[str, Any]) -> dict[str, Any]:
    _enter(job)
    settings = Settings(**job["settings"], secret_keys=frozenset(job["secret_keys"]))
    program = partial(run_as_main, Path(job["entry"]), job["args"])
    outcome = run_program(program, settings, GrpcConnection(job["monitor"], job["engine"]))
    unlogged = (problem.message for problem in outcome.errors if not problem.logged)
    if not outcome.ok and not outcome.errors:
        return {"ok": False, "error": "the program did not finish"}
    return {"ok": outcome.ok, "error": "\n".join(unlogged)}


def _enter(job: dict[str, Any]) -> None:
    """Make this process look as if it had been started for the program."""
    os.chdir(job["cwd"])
    for name in job["unset"]:
        os.environ.pop(name, None)
    os.environ.update(job["variables"])
    sys.path[:0] = [path for path in job["extra_paths"] if path not in sys.path]
    importlib.invalidate_caches()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # The CLI shows whole lines, and a killed program's last ones must not be lost.
            stream.reconfigure(line_buffering=True, errors="backslashreplace")
    signal.signal(signal.SIGINT, signal.default_int_handler)
    gc.freeze()
    gc.set_threshold(*_COLLECTOR_THRESHOLDS)
    gc.enable()


def _die_with_host(line: socket.socket) -> None:
    with line.dup() as own:
        own.recv(1)
    os.killpg(0, signal.SIGKILL)
