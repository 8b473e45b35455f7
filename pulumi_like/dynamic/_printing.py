"""Showing what dynamic providers print.

The CLI hides the standard output and error of every resource plugin but the official SDK's. So ours
points both at a pipe, which also catches what child processes write, and logs what comes out of it.
"""

from __future__ import annotations

import contextlib
import os
import select
import sys
import threading
from collections.abc import Callable

_LARGEST_PIPE_BYTES = 1024 * 1024


class PrintedText:
    """Takes over this process's standard output and error, and passes their lines to `show`."""

    def __init__(self, show: Callable[[str], None]) -> None:
        self._show = show
        self._unfinished_line = b""
        self._lock = threading.Lock()
        self._pipe, writer = os.pipe()
        os.set_blocking(self._pipe, False)
        for stream in (sys.stdout, sys.stderr):
            stream.flush()
            os.dup2(writer, stream.fileno())
            stream.reconfigure(line_buffering=True, encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
        threading.Thread(target=self._follow, name="printed text", daemon=True).start()

    def flush(self) -> None:
        """Show all that has been printed so far. The CLI may end the plugin after any reply."""
        for stream in (sys.stdout, sys.stderr):
            with contextlib.suppress(OSError, ValueError):  # a provider has closed it
                stream.flush()
        self._relay(whole_lines=False)

    def _follow(self) -> None:
        while True:
            select.select([self._pipe], [], [])
            self._relay(whole_lines=True)

    def _relay(self, *, whole_lines: bool) -> None:
        with self._lock:
            data = self._unfinished_line
            with contextlib.suppress(BlockingIOError):
                data += os.read(self._pipe, _LARGEST_PIPE_BYTES)
            end = data.rfind(b"\n") + 1 if whole_lines else len(data)
            self._unfinished_line = data[end:]
            if text := data[:end].decode(errors="replace").rstrip():
                self._show(text)
