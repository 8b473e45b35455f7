"""The one seam between a run and whatever serves it: the engine, or the embedded monitor."""

from __future__ import annotations

from collections.abc import AsyncIterator, Awaitable, Callable
from typing import TYPE_CHECKING, Protocol, TypeAlias

if TYPE_CHECKING:
    from google.protobuf.message import Message

#: A call's response, or why it has none: as a rule, an `RpcError`.
Reply: TypeAlias = "Message | BaseException"

#: Runs the function behind a callback token on a serialized request. Raises `RpcError`.
InvokeCallback = Callable[[str, bytes], Awaitable[bytes]]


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


class Service(Protocol):
    """The other end of a connection: a ResourceMonitor and Engine written in Python."""

    async def handle(self, method: str, request: Message) -> Message:
        """The response to a unary call. Raises `RpcError`."""

    def needs_the_loop(self, request: Message) -> bool:
        """Whether a request can be handled only on the scheduler's loop, not on another thread."""

    def stream(self, method: str, request: Message) -> AsyncIterator[Message]:
        """The responses to a server-streaming call. Raises `RpcError`."""

    def attach_callbacks(self, invoke: InvokeCallback) -> str:
        """Reach a program's callbacks by direct calls, and return the target that means so."""
