"""The one seam between a run and whatever serves it: the engine, or the embedded monitor."""

from __future__ import annotations

from collections.abc import AsyncIterator, Awaitable, Callable
from contextvars import Context, ContextVar
from typing import TYPE_CHECKING, Protocol, TypeAlias, TypeVar

if TYPE_CHECKING:
    from google.protobuf.message import Message

T = TypeVar("T")

#: A call's response, or why it has none: as a rule, an `RpcError`.
Reply: TypeAlias = "Message | BaseException"

#: Runs the function behind a callback token on a serialized request. Raises `RpcError`.
InvokeCallback = Callable[[str, bytes], Awaitable[bytes]]

#: Set while a monitor in this process, and the mocks behind it, answer a request. That code stands
#: for the engine, so it is neither waited for nor held back.
IN_MONITOR: ContextVar[bool] = ContextVar("pulumi_like_in_monitor", default=False)


def users(variable: ContextVar[T | None], context: Context | None = None) -> T | None:
    """A variable of the run whose user code is calling, or would run in `context`."""
    if context is None:
        return None if IN_MONITOR.get() else variable.get()
    return None if context.get(IN_MONITOR) else context.get(variable)


class RpcError(Exception):
    """A call that ended with a status other than OK. `code` is gRPC's name for the status."""

    def __init__(
        self, code: str, details: str, trailers: tuple[tuple[str, bytes], ...] = ()
    ) -> None:
        super().__init__(details)
        self.code = code
        self.details = details
        self.trailers = trailers


class Connection(Protocol):
    """What a run sends its requests through. It is used on the scheduler's thread only.

    The exceptions are `call` and `Log`, which is answered before `send` returns.
    `method` is the bare name of a method of the ResourceMonitor or Engine service.
    """

    def send(self, method: str, request: Message, done: Callable[[Reply], None]) -> None:
        """Start a call. `done` gets the response or an `RpcError`, possibly before this returns."""

    def call(self, method: str, request: Message) -> Reply | None:
        """Make a call and block, on any other thread. None if only `send` can make this one."""

    def stream(self, method: str, request: Message) -> AsyncIterator[Message]:
        """The responses of a server-streaming call. Raises `RpcError`."""

    async def serve_callbacks(self, invoke: InvokeCallback) -> str:
        """Start answering the engine's callbacks, and return the target to give it."""

    async def close(self) -> None:
        """Abandon open calls and stop answering callbacks."""
