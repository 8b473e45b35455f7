"""The line on a terminal that shows that a long preview is getting on."""

from __future__ import annotations

import asyncio
import sys
from typing import ClassVar

from rich.console import Console
from rich.text import Text

from pulumi_like._cli.text import counted, printable
from pulumi_like._host.process import pass_on

_QUIET_SECONDS = 0.5


class Progress:
    """Appears on standard error, if that is a terminal, whenever the program has been quiet.

    Of several at a time, one appears.
    """

    _owner: ClassVar[Progress | None] = None

    def __init__(self, doing: str) -> None:
        self._doing = printable(doing)
        self._status = Console(stderr=True).status(Text(self._doing))
        self._timer: asyncio.TimerHandle | None = None

    def __enter__(self) -> Progress:
        self._show_soon()
        return self

    def __exit__(self, *_: object) -> None:
        self._hide()
        if Progress._owner is self:
            Progress._owner = None

    def count(self, resources: int) -> None:
        self._status.update(Text(f"{self._doing}: {counted(resources, 'resource')}"))

    def write(self, stream: str, data: bytes) -> None:
        """Pass on the program's own output, without the two running into each other."""
        shown = Progress._owner or self
        shown._hide()
        pass_on(stream, data)
        if data.endswith(b"\n"):
            shown._show_soon()

    def _show_soon(self) -> None:
        if sys.stderr.isatty() and Progress._owner in (None, self):
            Progress._owner = self
            self._timer = asyncio.get_running_loop().call_later(_QUIET_SECONDS, self._status.start)

    def _hide(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
            self._status.stop()
