"""A run's calls to the monitor: how many are open, and which wait for the run itself."""

from __future__ import annotations

import asyncio
import contextvars
import functools
import re
from collections import deque
from collections.abc import AsyncIterator, Callable
from typing import TYPE_CHECKING, Any

from pulumi_like._protocol.features import upgrade_advice
from pulumi_like._runtime.connection import Connection, Reply, RpcError
from pulumi_like._runtime.core.cell import Cell
from pulumi_like._runtime.core.job import Jobs
from pulumi_like._runtime.errors import AlreadyReported, EngineError, EngineGone, ProgramError

if TYPE_CHECKING:
    from google.protobuf.message import Message


#: What a failed callback tells the engine, which hands it on to whoever made the registration.
REPORTED = "a transform failed, and its error has been reported"

_SMALLEST_WINDOW = 256
_CHANGES_THE_STACK = ("RegisterResource", "ReadResource")
_SIGNAL = "SignalAndWaitForShutdown"
_GRPC_NOISE = re.compile(r"rpc error: code = \w+ desc = ")


class Call(Cell):
    """One request. Its result is the response, and its error an `RpcError`."""

    __slots__ = ("build", "holders", "method", "request", "transformed")

    def __init__(self, method: str, build: Callable[[], Any]) -> None:
        super().__init__()
        self.method = method
        self.build = build
        self.request: Message | None = None
        #: The callbacks that the engine is waiting for on this call's behalf.
        self.holders: list[Cell] = []
        #: For an invoke: whether it has reached the invoke transforms.
        self.transformed = False

    def answer(self, response: Reply | None) -> None:
        if isinstance(response, BaseException):
            self.fail(response)
        else:
            self.settle((response, True, False, ()))


class Calls:
    def __init__(self, jobs: Jobs, connection: Connection, parallel: int) -> None:
        self._jobs = jobs
        self._report = jobs.report
        self._connection = connection
        self.open: dict[Call, None] = {}
        #: The callbacks that are running now, by kind.
        self.callbacks: dict[str, dict[Cell, None]] = {"transform": {}, "invoke": {}, "hook": {}}
        #: Whether an invoke may lead to a callback, which only the loop can answer.
        self.transforms_invokes = False
        self._queued: deque[Call] = deque()
        self._registering = 0
        self._pumping = False
        self._parallel = parallel
        self._window = max(_SMALLEST_WINDOW, 2 * parallel) if parallel > 0 else 4 * _SMALLEST_WINDOW

    def send(self, method: str, request: Message) -> Call:
        """Start a call. A thread other than the scheduler's makes it itself, if it can."""
        call, scheduler = Call(method, lambda: request), self._jobs.scheduler
        if not scheduler.runs_elsewhere():
            self._start(call)
        elif not self._report.halted:
            response = None if self.transforms_invokes else self._connection.call(method, request)
            if response is None:
                scheduler.call(lambda: self._start(call))
            elif not self._report.halted:
                call.answer(response)
        return call

    def register(self, call: Call) -> None:
        """Register a resource when its turn comes; only then is its request built.

        More open registrations than the engine works on only cost memory. But one that is inside
        a callback may be waiting for one that is still queued, so each callback widens the window.
        """
        self._queued.append(call)
        self.pump()

    def pull(self, method: str, responses: AsyncIterator[Message]) -> Call:
        """The next response of a stream, or None at its end."""

        async def pull() -> None:
            response: Reply | None
            try:
                response = await anext(responses, None)
            except Exception as error:
                response = error
            self._answer(call, response)

        call = Call(method, lambda: task)  # never built: this only keeps the task alive
        self.open[call] = None
        task = contextvars.Context().run(asyncio.Task, pull())
        return call

    def pump(self) -> None:
        if self._pumping or not self._queued:
            return
        self._pumping = True
        try:
            kinds = self.callbacks.values()
            while self._queued and self._registering < self._window + sum(map(len, kinds)):
                self._start(self._queued.popleft())
        finally:
            self._pumping = False

    def _start(self, call: Call) -> None:
        if self._report.halted or (self._report.stopping and call.method in _CHANGES_THE_STACK):
            return
        if call.method == _SIGNAL and self._report.problems:  # the engine would start deleting
            return
        try:
            call.request = call.build()
        except Exception as error:
            call.fail(error)
            return
        self.open[call] = None
        self._registering += call.method == "RegisterResource"
        self._connection.send(call.method, call.request, functools.partial(self._answer, call))

    def _answer(self, call: Call, response: Reply | None) -> None:
        del self.open[call], call.build
        self._registering -= call.method == "RegisterResource"
        self._jobs.progress += 1
        call.answer(response)
        self.pump()

    def engine_is_working(self) -> bool:
        """Whether some open call will be answered without the run doing anything more."""
        # The newest are the likeliest to be free, which keeps this short.
        for call in reversed(self.open):
            call.waiting_on = self.holder(call)
            if call.waiting_on is None:
                return True
        return False

    def in_callback(self) -> bool:
        """Whether the engine is waiting for a callback of ours."""
        return any(self.callbacks.values())

    def link_holders(self) -> None:
        """Bring every open call's `waiting_on` up to date."""
        for call in self.open:
            call.waiting_on = self.holder(call)

    def possible_holders(self, call: Call) -> list[Cell]:
        """`holder`, and more: the engine does not say which callbacks another process waits for."""
        if call.method == "Call" or getattr(call.request, "remote", False):
            return [job for jobs in self.callbacks.values() for job in jobs]
        return [holder] if (holder := self.holder(call)) else []

    def holder(self, call: Call) -> Cell | None:
        """The callback of ours that the engine is waiting for before it answers a call."""
        if call.holders:
            return call.holders[0]
        if call.method == "Invoke" and not call.transformed:
            return next(iter(self.callbacks["invoke"]), None)  # the engine runs one at a time
        hooks = self.callbacks["hook"]
        all_workers_in_hooks = 0 < self._parallel <= len(hooks)
        if call.method == _SIGNAL or (call.method in _CHANGES_THE_STACK and all_workers_in_hooks):
            return next(iter(hooks), None)
        return None


def explain_rpc_error(error: RpcError, method: str) -> Exception:
    """What to raise in user code for a call that failed."""
    details = _GRPC_NOISE.sub("", error.details)
    if REPORTED in details or "resource monitor shut down" in details:
        return AlreadyReported(details)
    if error.code in ("UNAVAILABLE", "CANCELLED") and "returned an error" not in details:
        return EngineGone("the connection to the Pulumi engine was lost")
    if error.code == "UNIMPLEMENTED" and "returned an error" not in details:
        return ProgramError(upgrade_advice(method))
    if error.code == "RESOURCE_EXHAUSTED" and "larger than max" in details:
        return ProgramError(
            "the request is larger than the 400 MiB that the engine accepts; "
            "pass large contents as a FileAsset"
        )
    return EngineError(details)
