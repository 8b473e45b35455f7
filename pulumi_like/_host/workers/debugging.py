"""Stopping in a program: debugpy for `--attach-debugger`, and pdb for `breakpoint()`."""

from __future__ import annotations

import os
import sys
from typing import NoReturn

from pulumi_like import _system
from pulumi_like._host.errors import HostError
from pulumi_like._protocol import pb
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._transport import grpc_io

import grpc  # isort: skip  (after grpc_io, which quietens it)

#: Set for a plugin that is to wait for a debugger, to the address of the engine.
ENGINE_VARIABLE = "PULUMI_LIKE_DEBUGGER_ENGINE"


def wait_for_debugger(engine_address: str, subject: str) -> None:
    """Listen with debugpy, have the engine announce the port, and return once a client is attached.

    `subject` names the session in the editor. Raises `HostError` if debugpy is not installed.
    """
    # Its warning that the standard library's frozen modules take no breakpoints.
    os.environ.setdefault("PYDEVD_DISABLE_FILE_VALIDATION", "1")
    try:
        import debugpy
    except ImportError:
        raise HostError(
            f"--attach-debugger needs debugpy, which {sys.executable} lacks. "
            "Add it to the project's dependencies and run `pulumi install`."
        ) from None
    host, port = debugpy.listen((grpc_io.LOOPBACK, 0))
    request = pb.StartDebuggingRequest(message=f"on port {port}")
    request.config.update(
        {
            "name": f"Pulumi: {subject} (Python)",
            "type": "python",
            "request": "attach",
            "connect": {"host": host, "port": port},
            "justMyCode": True,
        }
    )
    with grpc.insecure_channel(engine_address, grpc_io.CHANNEL_OPTIONS) as channel:
        method = pb.SERVICES["Engine"]["StartDebugging"]
        channel.unary_unary(method.path, pb.StartDebuggingRequest.SerializeToString)(request)
    debugpy.wait_for_client()


def prepare_breakpoints(terminal: str) -> None:
    """Let pdb read from the device `terminal`. With none, make `breakpoint()` say what to do.

    Only `sys.stdin` changes, so the program's child processes still get no input.
    """
    if terminal:
        sys.stdin = _system.open_terminal(terminal)
    elif not os.environ.get("PYTHONBREAKPOINT"):
        sys.breakpointhook = _refuse_breakpoint


def _refuse_breakpoint(*_: object, **__: object) -> NoReturn:
    """Fail the run, since carrying on would deploy what its author meant to look at first."""
    raise ProgramError(
        "breakpoint() has no terminal here. Run `pulumi-like preview` in a terminal to get pdb, "
        "or pass --attach-debugger to `pulumi` and attach your editor"
    )
