"""A pipe in the place of standard output or error, which also gets what child processes write."""

from __future__ import annotations

import _thread
import contextlib
import io
import os
import threading
from collections.abc import Callable
from typing import Any

from pulumi_like import _system


class Relay:
    """Takes over file descriptors, and passes all that is written to them on to `show`."""

    def __init__(self, show: Callable[[bytes], object], *descriptors: int) -> None:
        self._show = show
        self._pid = os.getpid()
        #: Held while `show` runs.
        self.lock = threading.RLock()
        self._pipe, writer = os.pipe()
        for descriptor in descriptors:
            os.dup2(writer, descriptor)
        _thread.start_new_thread(self._follow, ())  # `threading` would count it as the program's

    def catch_up(self) -> bool:
        """Pass on all that has been written so far. Returns False once the pipe has ended."""
        data: bytes | None = b""
        if os.getpid() == self._pid:  # a fork leaves that to its parent
            with self.lock, contextlib.suppress(OSError):  # there is nobody to tell
                if data := _system.read_now(self._pipe):
                    self._show(data)
        return data != b""

    def _follow(self) -> None:
        while self.catch_up():
            _system.wait_for_data(self._pipe)


class RelayedFile(io.FileIO):
    """A relay's descriptor. Once `write` returns, not even a kill can lose the data."""

    def __init__(self, descriptor: int, relay: Relay) -> None:
        super().__init__(descriptor, "w", closefd=False)
        self._relay = relay

    def write(self, data: Any, /) -> int:
        count = super().write(data)
        self._relay.catch_up()
        return count
