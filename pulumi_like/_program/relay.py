"""A pipe in the place of standard output or error, which also gets what child processes write."""

from __future__ import annotations

import _thread
import contextlib
import io
import os
import select
import threading
from collections.abc import Callable
from typing import Any

_LARGEST_PIPE_BYTES = 1024 * 1024


class Relay:
    """Takes over file descriptors, and passes all that is written to them on to `show`."""

    def __init__(self, show: Callable[[bytes], object], *descriptors: int) -> None:
        self._show = show
        self._pid = os.getpid()
        #: Held while `show` runs.
        self.lock = threading.RLock()
        self._pipe, writer = os.pipe()
        os.set_blocking(self._pipe, False)
        for descriptor in descriptors:
            os.dup2(writer, descriptor)
        _thread.start_new_thread(self._follow, ())  # `threading` would count it as the program's

    def catch_up(self) -> None:
        """Pass on all that has been written so far."""
        if os.getpid() == self._pid:  # a fork leaves that to its parent
            with self.lock, contextlib.suppress(OSError):  # there is nothing, or nobody to tell
                self._show(os.read(self._pipe, _LARGEST_PIPE_BYTES))

    def _follow(self) -> None:
        poll = select.poll()
        poll.register(self._pipe, select.POLLIN)
        while poll.poll()[0][1] & select.POLLIN:
            self.catch_up()


class RelayedFile(io.FileIO):
    """A relay's descriptor. Once `write` returns, not even a kill can lose the data."""

    def __init__(self, descriptor: int, relay: Relay) -> None:
        super().__init__(descriptor, "w", closefd=False)
        self._relay = relay

    def write(self, data: Any, /) -> int:
        count = super().write(data)
        self._relay.catch_up()
        return count
