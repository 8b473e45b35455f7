"""The engine's side of the Callbacks service: calling a function by its target and token."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from pulumi_like._protocol import pb
from pulumi_like._runtime.connection import InvokeCallback, RpcError

if TYPE_CHECKING:
    from google.protobuf.message import Message


M = TypeVar("M", bound="Message")


class CallbackClient:
    def __init__(self) -> None:
        self._targets: dict[str, InvokeCallback] = {}
        #: Opens a target that was not attached. Set by whoever serves the monitor over gRPC.
        self.dial: Callable[[str], InvokeCallback] | None = None

    def attach(self, invoke: InvokeCallback) -> str:
        target = f"in-process:{len(self._targets)}"
        self._targets[target] = invoke
        return target

    async def call(self, callback: pb.Callback, request: Message, response_class: type[M]) -> M:
        invoke = self._targets.get(callback.target)
        if invoke is None:
            if self.dial is None:
                raise RpcError("UNAVAILABLE", f"nothing serves callbacks at {callback.target!r}")
            invoke = self._targets[callback.target] = self.dial(callback.target)
        return response_class.FromString(await invoke(callback.token, request.SerializeToString()))

    async def transform(
        self, callback: pb.Callback, request: Message, response_class: type[M]
    ) -> M:
        """Like `call`, with an error worded as the engine passes on a transform's."""
        try:
            return await self.call(callback, request, response_class)
        except RpcError as error:
            code = error.code.title().replace("_", "")
            cause = f"rpc error: code = {code} desc = {error.details}"
            raise RpcError(error.code, f"invoke transform: {cause}") from None
