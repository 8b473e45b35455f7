"""Keeps a forked child, such as a worker of `multiprocessing`, from acting as the program.

The child has a copy of the run but no connection, so whatever it declared would be lost.
"""

from __future__ import annotations

import mmap
import os

from pulumi_like._runtime.context import RUN

MESSAGE = (
    "a child process used the Pulumi run, which only the program's own process can do. "
    "Return plain values from it, and declare resources and invoke functions in the parent."
)


class Forks:
    def __init__(self) -> None:
        #: Whether this process is a child.
        self.in_child = False
        self._shared: mmap.mmap | None = None

    def prepare(self) -> None:
        if self._shared is None:
            self._shared = mmap.mmap(-1, 1)

    def tell_parent(self) -> None:
        if self._shared is not None:
            self._shared[0] = 1

    def child_failed(self) -> bool:
        return self._shared is not None and self._shared[0] == 1


def _before() -> None:
    if run := RUN.get():
        run.forks.prepare()


def _in_child() -> None:
    if run := RUN.get():
        run.forks.in_child = run.sealed = run.halted = run.closed = True


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_before, after_in_child=_in_child)
