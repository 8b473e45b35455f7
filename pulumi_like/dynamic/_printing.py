"""Showing what dynamic providers print.

The CLI hides the standard output and error of every resource plugin but the official SDK's. So ours
points both at a pipe, which also catches what child processes write, and logs what comes out of it.
"""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Callable

from pulumi_like._program.relay import Relay


class PrintedText:
    """Takes over this process's standard output and error, and passes their lines to `show`."""

    def __init__(self, show: Callable[[str], None]) -> None:
        self._show = show
        self._unfinished_line = b""
        for stream in (sys.stdout, sys.stderr):
            stream.reconfigure(line_buffering=True, encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
        self._relay = Relay(self._add, sys.stdout.fileno(), sys.stderr.fileno())

    def flush(self) -> None:
        """Show all that has been printed so far. The CLI may end the plugin after any reply."""
        for stream in (sys.stdout, sys.stderr):
            with contextlib.suppress(OSError, ValueError):  # a provider has closed it
                stream.flush()
        with self._relay.lock:
            self._relay.catch_up()
            self._add(b"\n")

    def _add(self, data: bytes) -> None:
        lines, _, self._unfinished_line = (self._unfinished_line + data).rpartition(b"\n")
        if text := lines.decode(errors="replace").rstrip():
            self._show(text)
