"""Provider functions that return a stream of results."""

from __future__ import annotations

from collections.abc import AsyncIterator, Iterator
from typing import TYPE_CHECKING, Any

from pulumi_like._runtime.connection import RpcError
from pulumi_like._runtime.core.cell import SECRET, VALUE, Result
from pulumi_like._runtime.core.job import Job, Steps
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._runtime.rpc.calls import explain_rpc_error
from pulumi_like._sdk.calls.invoke import prepare
from pulumi_like._sdk.calls.request import Request
from pulumi_like._sdk.model.annotations import Inputs
from pulumi_like._sdk.model.options import InvokeOptions
from pulumi_like._sdk.model.run import PackageRef
from pulumi_like._sdk.model.secrecy import note_result

if TYPE_CHECKING:
    from google.protobuf.message import Message


class InvokeStream:
    """The results of `stream_invoke`. Iterate once, with `for` or `async for`."""

    def __init__(self, call: Request) -> None:
        self._call = call
        self._responses: AsyncIterator[Message] | None = None

    def _next(self) -> Steps[Result]:
        call, run = self._call, self._call.run
        if self._responses is None:
            request = (yield from prepare(call, as_output=False)).request
            if request is None:
                return call.empty_result() or _END, True, False, ()
            self._responses = run.engine.connection.stream("StreamInvoke", request)
        try:
            response = (yield run.engine.calls.pull("StreamInvoke", self._responses))[VALUE]
        except RpcError as error:
            if error.code == "UNIMPLEMENTED":
                raise ProgramError(_NO_STREAMS) from None
            raise explain_rpc_error(error, "StreamInvoke") from None
        result = (_END, True, False, ()) if response is None else call.receive(response)
        note_result(result[VALUE], result[SECRET])
        return result

    def _ask(self) -> Job:
        return self._call.job(self._next(), "stream")

    def __iter__(self) -> Iterator[Any]:
        while (value := self._call.run.waits.block(self._ask())[VALUE]) is not _END:
            yield value

    async def __aiter__(self) -> AsyncIterator[Any]:
        while (value := (await self._call.run.waits.wait(self._ask()))[VALUE]) is not _END:
            yield value


_END = object()
_NO_STREAMS = (
    "this Pulumi CLI cannot stream a function's results: current versions have dropped "
    "StreamInvoke. Use invoke() instead."
)


def stream_invoke(
    tok: str,
    props: Inputs,
    opts: InvokeOptions | None = None,
    typ: type | None = None,
    package_ref: PackageRef = None,
) -> InvokeStream:
    """Call a provider's function that returns a stream of results.

    The arguments are those of `invoke`. The request is sent when iteration begins. Only the
    embedded monitor and old versions of the Pulumi CLI support streams; with a current CLI,
    iterating raises `RunError`.

    Returns:
        The results, for one pass of `for` or `async for`.
    """
    return InvokeStream(Request(tok, props, opts, typ, package_ref))
