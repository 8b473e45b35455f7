"""The token table behind the Callbacks server: random UUIDs, each naming a function of ours."""

from __future__ import annotations

import asyncio
import contextvars
from collections.abc import Callable
from typing import Any, TypeVar

from google.protobuf.message import DecodeError, Message

from pulumi_like._protocol import pb
from pulumi_like._protocol.urn import UrnError
from pulumi_like._runtime.connection import Connection, RpcError
from pulumi_like._runtime.core.cell import VALUE, Cell
from pulumi_like._runtime.core.job import Job, Jobs, Steps
from pulumi_like._runtime.core.scheduler import future_of
from pulumi_like._runtime.core.tasks import FutureCell
from pulumi_like._runtime.problems import raised_at
from pulumi_like._runtime.rpc.calls import REPORTED, Call, Calls
from pulumi_like._runtime.site import NOWHERE

M = TypeVar("M", bound=Message)

#: Takes a parsed request. Returns the job that gives the serialized response, not yet started,
#: and the open call on whose behalf the engine asks, if that is one of ours. It raises
#: `ValueError` or `LookupError` for a request that makes no sense.
Handler = Callable[[M], tuple[Job, Call | None]]

_MALFORMED = "the callback's request is malformed"
_CUT_SHORT = "the program failed or was interrupted before the hook had finished"
_HOOK_RESPONSES: dict[type, type[pb.ResourceHookResponse | pb.ErrorHookResponse]] = {
    pb.ResourceHookRequest: pb.ResourceHookResponse,
    pb.ErrorHookRequest: pb.ErrorHookResponse,
}


class Callbacks:
    def __init__(self, jobs: Jobs, calls: Calls, connection: Connection) -> None:
        self._jobs = jobs
        self._calls = calls
        self._connection = connection
        jobs.is_refusal = self._is_refusal
        #: Is told the kind and the token of each new callback.
        self.on_token: Callable[[str, str], None] = lambda kind, token: None
        self._table: dict[str, tuple[str, type[Message], Handler[Any]]] = {}
        self._target: Cell | None = None
        self._answers: set[asyncio.Future[None]] = set()
        self._answering: set[Job] = set()

    def __bool__(self) -> bool:
        """Whether the engine holds a token, and so may call."""
        return bool(self._table)

    def add(self, kind: str, request_type: type[M], handler: Handler[M]) -> Steps[pb.Callback]:
        """Give a handler a token, starting the server if this is the first."""
        import uuid_utils  # only runs that have callbacks pay for it

        if self._target is None:
            self._target = cell = FutureCell(None, NOWHERE)
            serving = self._connection.serve_callbacks(self.invoke)
            task = contextvars.Context().run(self._jobs.scheduler.loop.create_task, serving)
            task.add_done_callback(cell.complete, context=contextvars.Context())
        target = (yield self._target)[VALUE]
        self._calls.transforms_invokes |= kind == "invoke"
        token = str(uuid_utils.uuid4())
        self._table[token] = kind, request_type, handler
        self.on_token(kind, token)
        return pb.Callback(target=target, token=token, accepts_byte_string=True)

    def starting(self) -> bool:
        return self._target is not None and not self._target.done

    async def invoke(self, token: str, data: bytes) -> bytes:
        """Answer one call from the engine."""
        if token not in self._table:
            raise RpcError("INVALID_ARGUMENT", "there is no callback with this token")
        kind, request_type, handler = self._table[token]
        context = self._jobs.context.copy()  # nothing of the code that called a monitor directly
        try:
            job, call = context.run(handler, request_type.FromString(data))
        except (DecodeError, ValueError, LookupError, RecursionError):
            raise RpcError("INVALID_ARGUMENT", _MALFORMED) from None
        if not self._jobs.report.halted:
            self._answering.add(job)
            await self._wait_for(job, call, kind)
            self._answering.discard(job)  # not if the engine has hung up: the job then goes on
        if isinstance(job.error, RpcError):
            raise job.error
        if job.error is not None and _is_requests_fault(job.error):
            raise RpcError("INVALID_ARGUMENT", _MALFORMED)
        if job.error is not None or not job.done:
            if kind == "hook":  # the engine shows a hook's answer, and a status with gRPC's jargon
                return _HOOK_RESPONSES[request_type](error=_CUT_SHORT).SerializeToString()
            raise RpcError("UNKNOWN", REPORTED)
        response: bytes = job.result[VALUE]
        return response

    async def _wait_for(self, job: Job, call: Call | None, kind: str) -> None:
        calls = self._calls
        holders = call.holders if call else []
        holders.append(job)
        calls.callbacks[kind][job] = None
        answer = future_of(job, self._jobs.scheduler.loop)
        self._answers.add(answer)
        try:
            self._jobs.context.copy().run(calls.pump)
            await answer
        finally:
            self._answers.discard(answer)
            holders.remove(job)
            del calls.callbacks[kind][job]

    def _is_refusal(self, job: Job, error: BaseException) -> bool:
        return job in self._answering and (isinstance(error, RpcError) or _is_requests_fault(error))

    def abandon(self) -> None:
        """Answer every open call with an error, so that the engine does not wait for ever."""
        for answer in list(self._answers):
            if not answer.done():
                answer.set_result(None)


def _is_requests_fault(error: BaseException) -> bool:
    # A request's URNs are parsed only when its job runs.
    return isinstance(error, UrnError) and raised_at(error) is None
