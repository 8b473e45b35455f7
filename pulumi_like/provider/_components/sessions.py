"""The runs of a component provider: one for each Construct, alive until the plugin ends.

The engine may call a component's transforms and hooks long after Construct has returned, and its
methods run where its resources are known.
"""

from __future__ import annotations

import asyncio
import contextlib
import os
from collections.abc import AsyncIterator, Callable
from typing import Any

from pulumi_like._protocol import pb, pb_provider
from pulumi_like._runtime.calls import REPORTED
from pulumi_like._runtime.connection import Connection, InvokeCallback, RpcError
from pulumi_like._runtime.errors import AlreadyReported, InputPropertiesError, InputPropertyError
from pulumi_like._runtime.job import Job, Steps
from pulumi_like._runtime.run import PROGRAM, Run
from pulumi_like._runtime.scheduler import Scheduler, future_of
from pulumi_like._runtime.settings import Settings
from pulumi_like._runtime.site import NOWHERE
from pulumi_like.provider._plugin.base import Plugin, sendable

Request = pb_provider.ConstructRequest | pb_provider.CallRequest


class Link:
    """One connection to a monitor, and one Callbacks server, for any number of runs."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self._info: asyncio.Future[Any] | None = None
        self._target: asyncio.Future[str] | None = None
        self._listeners: list[InvokeCallback] = []
        self._owners: dict[str, InvokeCallback] = {}

    async def settings(self, request: Request) -> Settings:
        """A request leaves out the root directory, and a Call more, so the monitor is asked too."""
        if self._info is None:
            self._info = asyncio.get_running_loop().create_future()
            self.connection.send("GetDeploymentInfo", pb.Empty(), self._info.set_result)
        info = await asyncio.shield(self._info)
        info = pb.DeploymentInfo() if isinstance(info, BaseException) else info
        return Settings(
            project=request.project,
            stack=request.stack,
            organization=request.organization or info.organization or "organization",
            root_directory=os.environ.get("PULUMI_ROOT_DIRECTORY", ""),
            dry_run=request.dryRun,
            parallel=request.parallel,
            config=dict(request.config),
            secret_keys=frozenset([*request.configSecretKeys, *info.configSecretKeys]),
            strict=_runtime_option("strict"),
            debug=_runtime_option("debug"),
            explain=_runtime_option("explain"),
            log_changes=_runtime_option("explain"),
        )

    async def listen(self, invoke: InvokeCallback) -> str:
        self._listeners.append(invoke)
        if self._target is None:
            self._target = asyncio.Task(self.connection.serve_callbacks(self._dispatch))
        return await asyncio.shield(self._target)

    async def _dispatch(self, token: str, data: bytes) -> bytes:
        if token in self._owners:
            return await self._owners[token](token, data)
        refusal = RpcError("INVALID_ARGUMENT", "there is no callback with this token")
        for invoke in reversed(self._listeners):
            try:
                response = await invoke(token, data)
            except RpcError as error:
                if error.code != refusal.code:  # a run refuses the tokens of others
                    raise
            else:
                self._owners[token] = invoke
                return response
        raise refusal


def _runtime_option(name: str) -> bool:
    """The engine hands the project's runtime options to its providers."""
    return os.environ.get(f"PULUMI_RUNTIME_{name.upper()}") == "true"


class Session:
    """A run, and its share of a `Link`: to the run, this is the connection."""

    def __init__(self, scheduler: Scheduler, settings: Settings, link: Link) -> None:
        self._link = link
        self._open_requests = 0
        self.run = Run(scheduler, settings, self)

    async def execute(self, steps: Steps[Any]) -> Any:
        """Do a request's work and all that follows from it. Raises `RpcError` if the run fails."""
        run = self.run
        job = Job(run, _as_result(steps), PROGRAM, NOWHERE, required=True)
        self._open_requests += 1
        try:
            async with self._entered():
                ended = asyncio.Task(run.watch.settled())
                waits = [future_of(job, run.scheduler.loop), ended]
                await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
                ended.cancel()
        finally:
            self._open_requests -= 1
        if run.problems or not job.done:
            raise self._failure()
        return job.result[0]

    def interrupt(self) -> None:
        if self._open_requests:
            self.run.fail(KeyboardInterrupt())

    @contextlib.asynccontextmanager
    async def _entered(self, lazily: bool = False) -> AsyncIterator[None]:
        """Hold the engine's call open until the run has nothing left to do.

        Otherwise the program could end, and the engine delete what is yet to be registered. A call
        that comes while the run has requests open may be on behalf of one, and must not wait for
        it; the call that led to those requests does the waiting.
        """
        run = self.run
        outermost = not run.calls.open
        yield
        if outermost and (run.pending or run.background.tasks or run.threads.live or not lazily):
            await run.watch.settled()

    def _failure(self) -> RpcError:
        """Bad inputs are told in the text too: given the detail for them, the CLI shows values."""
        news = [
            self.run.secrets.mask(str(problem.exception))
            if isinstance(problem.exception, InputPropertyError | InputPropertiesError)
            else problem.message
            for problem in self.run.problems
            if not isinstance(problem.exception, AlreadyReported)
        ]
        return RpcError("UNKNOWN", sendable("\n".join(news) or REPORTED))

    # The Connection protocol

    def send(self, method: str, request: Any, done: Callable[[Any], None]) -> None:
        if method == "Log" and self._open_requests and self._is_failure(request):
            done(pb.Empty())  # the failed request carries it, and once is enough
        else:
            self._link.connection.send(method, request, done)

    def _is_failure(self, log: pb.LogRequest) -> bool:
        return any(sendable(problem.message) == log.message for problem in self.run.problems)

    def stream(self, method: str, request: Any) -> AsyncIterator[Any]:
        return self._link.connection.stream(method, request)

    async def serve_callbacks(self, invoke: InvokeCallback) -> str:
        async def answer(token: str, data: bytes) -> bytes:
            failed_before = bool(self.run.problems)
            async with self._entered(lazily=True):
                response = await invoke(token, data)
            if self.run.problems and not failed_before and not self._open_requests:
                raise RpcError("UNKNOWN", REPORTED)
            return response

        return await self._link.listen(answer)

    async def close(self) -> None:
        """The link outlives the run."""


def _as_result(steps: Steps[Any]) -> Steps[Any]:
    return (yield from steps), True, False, ()


class Sessions:
    """All the sessions of one plugin."""

    def __init__(self, plugin: Plugin) -> None:
        self._plugin = plugin
        self._links: dict[str, Link] = {}
        self._all: list[Session] = []

    async def start(self, request: Request) -> Session:
        address, surroundings = request.monitorEndpoint, self._plugin.surroundings
        if address not in self._links:
            self._links[address] = Link(surroundings.connect(address))
        link = self._links[address]
        settings = await link.settings(request)
        self._all.append(Session(surroundings.scheduler(), settings, link))
        return self._all[-1]

    def interrupt(self) -> None:
        for session in self._all:
            session.interrupt()

    async def close(self) -> None:
        await asyncio.gather(*(session.run.close() for session in self._all))
        for link in self._links.values():
            await link.connection.close()
