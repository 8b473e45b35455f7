"""Masks secrets in standard output and error, for programs, packs and providers alike.

The streams stay the objects that they were, and only their `write` is wrapped. So a logging handler
that took `sys.stderr` long ago is covered too, and a terminal is still a terminal.
"""

from __future__ import annotations

import contextlib
import faulthandler
import io
import os
import sys
import threading
from collections.abc import Iterator
from typing import Any

from pulumi_like._program.relay import Relay, RelayedFile
from pulumi_like._protocol.marker import readable
from pulumi_like._protocol.masking import Secrets
from pulumi_like._sdk.model.run import find_run

_lock = threading.Lock()
#: One entry for each `masked` that is open.
_active: list[Secrets] = []
_filters: list[_Filter] = []


@contextlib.contextmanager
def masked(secrets: Secrets) -> Iterator[None]:
    """Meanwhile, mask these secrets, and those of the writer's own run, in all that is printed."""
    _cover(secrets)
    try:
        yield
    finally:
        with _lock:
            if _active.count(secrets) == 1:
                _release()
            _active.remove(secrets)
            while _filters and not _active:
                _filters.pop().remove()


def _cover(secrets: Secrets) -> None:
    with _lock:
        _active.append(secrets)
        for stream in (sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__):
            for layer in (stream, getattr(stream, "buffer", None)):
                if hasattr(layer, "__dict__") and all(f.stream is not layer for f in _filters):
                    _filters.append(_Filter(layer))


def _release() -> None:
    for each in _filters:
        each.release()


def take_over_the_process(secrets: Secrets, until_exit: contextlib.ExitStack) -> None:
    """Mask secrets to the end, and also in what child processes and C code write."""
    for name, descriptor in (("stdout", 1), ("stderr", 2)):
        if not os.isatty(descriptor):  # a terminal is no log, and must stay one
            getattr(sys, name).flush()
            stream = _relayed(descriptor, until_exit)
            setattr(sys, name, stream)
            setattr(sys, f"__{name}__", stream)
    _cover(secrets)
    until_exit.callback(_release)


def _relayed(descriptor: int, until_exit: contextlib.ExitStack) -> io.TextIOWrapper:
    original = open(os.dup(descriptor), "wb")  # noqa: SIM115  (closed with the process)
    outlet = _Filter(original)

    def show(data: bytes) -> None:
        outlet(data)
        original.flush()

    relay = Relay(show, descriptor)
    if descriptor == 2 and faulthandler.is_enabled():  # nothing is relayed after a crash
        faulthandler.enable(original)

    @until_exit.callback
    def give_back() -> None:
        os.dup2(original.fileno(), descriptor)
        relay.catch_up()
        outlet.release()

    file = RelayedFile(descriptor, relay)  # unbuffered: `pulumi_policy` does not flush its port
    stream = io.TextIOWrapper(file, "utf-8", "backslashreplace", "\n", line_buffering=True)
    vars(stream)["mode"] = "w"
    return stream


class _Filter:
    """Takes the place of `write` on one stream of text or bytes.

    An end of the text that may be the start of a secret is held back until more has been written.
    """

    def __init__(self, stream: Any) -> None:
        self.stream = stream
        self._write = stream.write
        self._had_its_own = "write" in vars(stream)
        self._held = ""
        self._known: list[Secrets] = []
        self._is_binary = False
        self._lock = threading.RLock()
        vars(stream)["write"] = self

    def __call__(self, data: Any) -> object:
        run = find_run()
        known = [each for each in {*_active, run.secrets if run else None} if each]
        if not (known or self._held):
            return self._write(readable(data) if isinstance(data, str) else data)
        is_binary = not isinstance(data, str)
        self._write(data[:0])  # raises as the stream would, if it is closed or takes the other kind
        with self._lock:
            self._is_binary = is_binary
            self._known = list({*known, *self._known}) if self._held else known
            text = str(data, "utf-8", "surrogateescape") if is_binary else readable(data)
            self._pass_on(self._held + text, is_last=False)
        return len(data)

    def _pass_on(self, text: str, is_last: bool) -> None:
        ends = () if is_last else (each.settled_length(text) for each in self._known)
        length = min(ends, default=len(text))
        text, self._held = text[:length], text[length:]
        for secrets in self._known:
            text = secrets.mask(text)
        if text:
            self._write(text.encode(errors="surrogateescape") if self._is_binary else text)

    def release(self) -> None:
        """Write what is held back."""
        if self._held:
            with self._lock, contextlib.suppress(OSError, ValueError):  # it may be closed
                self._pass_on(self._held, is_last=True)
                self.stream.flush()

    def remove(self) -> None:
        if vars(self.stream).get("write") is self:
            del vars(self.stream)["write"]
            if self._had_its_own:
                vars(self.stream)["write"] = self._write
