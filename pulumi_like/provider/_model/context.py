"""What an operation can learn about its surroundings, and the state that operations share."""

from __future__ import annotations

import contextlib
import threading
import time
from collections.abc import Callable, Iterator
from typing import Any, Literal

from pulumi_like._protocol.masking import Secrets
from pulumi_like.provider._model.errors import Cancelled

Severity = Literal["debug", "info", "warning"]
Log = Callable[[Severity, str], None]


class Session:
    """One configured instance of a provider. It is safe to use from many threads."""

    def __init__(self) -> None:
        #: The provider's `Config`, once it is configured with known values.
        self.config: Any = None
        self.cancelled = threading.Event()
        self.secrets = Secrets()
        self._watchers: set[Callable[[], None]] = set()
        self._lock = threading.Lock()

    def cancel(self) -> None:
        """Ask every operation to stop, and start no new one."""
        with self._lock:
            self.cancelled.set()
            watchers = list(self._watchers)
        for watcher in watchers:
            watcher()

    @contextlib.contextmanager
    def on_cancel(self, watcher: Callable[[], None]) -> Iterator[None]:
        with self._lock:
            self._watchers.add(watcher)
            missed = self.cancelled.is_set()
        try:
            if missed:
                watcher()
            yield
        finally:
            with self._lock:
                self._watchers.discard(watcher)

    def hide(self, value: object) -> None:
        """Mask the text of a plain value in every later message."""
        self.secrets.add(value)

    def mask(self, text: str) -> str:
        return self.secrets.mask(text)


class Context:
    """Gives a provider's code logging, cancellation and facts about the current operation.

    To get one, add a parameter annotated with this class to a method or a function. In a test,
    `Context()` makes one that logs nothing and is never cancelled.

    Attributes:
        name: The resource's name in the program. Empty if the caller does not supply one.
        preview: Whether this is a preview, in which nothing may be changed.
    """

    def __init__(
        self,
        session: Session | None = None,
        *,
        name: str = "",
        preview: bool = False,
        timeout: float | None = None,
        log: Log | None = None,
    ) -> None:
        #: The resource's name in the program. Empty where the caller does not tell.
        self.name = name
        #: Whether this is a preview, in which nothing may be changed.
        self.preview = preview
        self._session = session or Session()
        self._deadline = time.monotonic() + timeout if timeout else None
        self._log = log

    @property
    def config(self) -> Any:
        """The provider's `Config` object. None without one, or while a setting is unknown."""
        return self._session.config

    @property
    def time_left(self) -> float | None:
        """Seconds until the operation's custom timeout, or None if the program set none."""
        return None if self._deadline is None else max(0.0, self._deadline - time.monotonic())

    @property
    def cancelled(self) -> bool:
        """Whether the user interrupted the deployment, or the time is up."""
        return self._session.cancelled.is_set() or self.time_left == 0

    def raise_if_cancelled(self) -> None:
        """Check whether the operation should stop. Call this between the steps of long work.

        Raises:
            Cancelled: The user interrupted the deployment, or the timeout has passed.
        """
        if self.cancelled:
            raise Cancelled("timed out" if self.time_left == 0 else "cancelled")

    def sleep(self, seconds: float) -> None:
        """Sleep for `seconds`, waking early if the operation should stop.

        Raises:
            Cancelled: The user interrupted the deployment, or the timeout has passed.
        """
        left = self.time_left
        self._session.cancelled.wait(seconds if left is None else min(seconds, left))
        self.raise_if_cancelled()

    def debug(self, message: str) -> None:
        """Log a message that shows only when the user asks for debugging."""
        self._send("debug", message)

    def info(self, message: str) -> None:
        """Show a message under the resource in the CLI's display. Secrets are masked."""
        self._send("info", message)

    def warn(self, message: str) -> None:
        """Show a warning under the resource in the CLI's display. Secrets are masked."""
        self._send("warning", message)

    def _send(self, severity: Severity, message: str) -> None:
        if self._log:
            self._log(severity, self._session.mask(str(message)))
