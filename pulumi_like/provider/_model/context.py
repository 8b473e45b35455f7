"""What an operation can learn about its surroundings, and the state that operations share."""

from __future__ import annotations

import contextlib
import threading
import time
from collections.abc import Callable, Iterator
from typing import Any, Literal

from pulumi_like._runtime.secrets import Secrets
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

    def hide(self, value: Any) -> None:
        """Mask the text of a plain value in every later message."""
        self.secrets.add(value)

    def mask(self, text: str) -> str:
        return self.secrets.mask(text)


class Context:
    """Given to any method or function that has a parameter annotated with this class."""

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
        """The provider's `Config`. None if it has none, or while a preview does not know it."""
        return self._session.config

    @property
    def time_left(self) -> float | None:
        """Seconds until the timeout that the program set, if it set one."""
        return None if self._deadline is None else max(0.0, self._deadline - time.monotonic())

    @property
    def cancelled(self) -> bool:
        """Whether the user interrupted the deployment, or the time is up."""
        return self._session.cancelled.is_set() or self.time_left == 0

    def raise_if_cancelled(self) -> None:
        """Raise `Cancelled` if the operation should stop."""
        if self.cancelled:
            raise Cancelled("timed out" if self.time_left == 0 else "cancelled")

    def sleep(self, seconds: float) -> None:
        """Wait, but raise `Cancelled` as soon as the operation should stop."""
        left = self.time_left
        self._session.cancelled.wait(seconds if left is None else min(seconds, left))
        self.raise_if_cancelled()

    def debug(self, message: str) -> None:
        """Log a message that shows only when the user asks for debugging."""
        self._send("debug", message)

    def info(self, message: str) -> None:
        """Show a message beside the resource."""
        self._send("info", message)

    def warn(self, message: str) -> None:
        """Show a warning beside the resource."""
        self._send("warning", message)

    def _send(self, severity: Severity, message: str) -> None:
        if self._log:
            self._log(severity, self._session.mask(str(message)))
