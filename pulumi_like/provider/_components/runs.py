"""The runs of a component provider: one for each Construct, alive until the plugin ends.

The engine may call a component's transforms and hooks long after Construct has returned, and its
methods run where its resources are known.
"""

from __future__ import annotations

import asyncio
import contextlib
import functools
import os
from collections.abc import AsyncIterator, Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from pulumi_like._program.start import start_run
from pulumi_like._project.root import enclosing_project
from pulumi_like._protocol import pb, pb_provider
from pulumi_like._runtime.connection import Connection, InvokeCallback, Reply, RpcError
from pulumi_like._runtime.core.cell import VALUE, Result
from pulumi_like._runtime.core.job import PROGRAM, Job, Steps
from pulumi_like._runtime.core.scheduler import future_of
from pulumi_like._runtime.errors import AlreadyReported
from pulumi_like._runtime.rpc.calls import REPORTED
from pulumi_like._runtime.site import NOWHERE
from pulumi_like._sdk.model.input_errors import InputPropertiesError, InputPropertyError
from pulumi_like._sdk.running import strays
from pulumi_like._sdk.running.settings import Settings
from pulumi_like.provider._components.rounds import Rounds
from pulumi_like.provider._plugin.base import ProviderPlugin, sendable

if TYPE_CHECKING:
    from google.protobuf.message import Message


T = TypeVar("T")
Request = pb_provider.ConstructRequest | pb_provider.CallRequest


class Link:
    """One connection to a monitor, and one Callbacks server, for any number of runs."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self._root = enclosing_project(Path.cwd())
        self._info: asyncio.Future[Reply] | None = None
        self._target: asyncio.Future[str] | None = None
        #: What answers each callback token.
        self.routes: dict[str, InvokeCallback] = {}

    async def settings(self, request: Request) -> Settings:
        """Build a run's settings. The monitor supplies the fields that a Call lacks."""
        if self._info is None:
            self._info = asyncio.get_running_loop().create_future()
            self.connection.send("GetDeploymentInfo", pb.Empty(), self._info.set_result)
        info = await asyncio.shield(self._info)
        info = info if isinstance(info, pb.DeploymentInfo) else pb.DeploymentInfo()
        return Settings(
            project=request.project,
            stack=request.stack,
            organization=request.organization or info.organization or "organization",
            root_directory=str(self._root),
            dry_run=request.dryRun,
            parallel=request.parallel,
            config=dict(request.config),
            secret_keys=frozenset([*request.configSecretKeys, *info.configSecretKeys]),
            strict=_runtime_option("strict"),
            debug=_runtime_option("debug"),
            explain=_runtime_option("explain"),
            log_changes=_runtime_option("explain"),
        )

    async def callbacks_target(self) -> str:
        if self._target is None:
            self._target = asyncio.Task(self.connection.serve_callbacks(self._dispatch))
        return await asyncio.shield(self._target)

    async def _dispatch(self, token: str, data: bytes) -> bytes:
        if token not in self.routes:
            raise RpcError("INVALID_ARGUMENT", "there is no callback with this token")
        return await self.routes[token](token, data)


def _runtime_option(name: str) -> bool:
    """The engine hands the project's runtime options to its providers."""
    return os.environ.get(f"PULUMI_RUNTIME_{name.upper()}") == "true"


class HostedRun:
    """One run of a component provider. It acts as the run's connection, over a shared `Link`."""

    def __init__(self, rounds: Rounds, settings: Settings, link: Link) -> None:
        self._rounds = rounds
        self._link = link
        self._open_requests = 0
        self._entries = 0
        self._live = contextlib.ExitStack()
        self.run = start_run(rounds.scheduler, settings, self)
        self.run.engine.callbacks.on_token = self._route
        rounds.adopt(self.run)

    async def execute(self, steps: Steps[T]) -> T:
        """Do a request's work and all that follows from it. Raises `RpcError` if the run fails."""
        run = self.run
        job = Job(run.jobs, _as_result(steps), PROGRAM, NOWHERE, required=True)
        self._open_requests += 1
        try:
            with self._watched() as outermost:
                ended = asyncio.Task(run.supervisor.settled())
                waits = [future_of(job, run.scheduler.loop), ended]
                await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
                ended.cancel()
                if outermost:
                    await run.settled()
        finally:
            self._open_requests -= 1
        if run.report.problems or not job.done:
            raise self._failure()
        result: T = job.result[VALUE]
        return result

    def interrupt(self) -> None:
        if self._open_requests:
            self.run.report.fail(KeyboardInterrupt())

    async def end(self) -> None:
        self._rounds.release(self.run)
        await self.run.close()

    def _route(self, kind: str, token: str) -> None:
        self._link.routes[token] = functools.partial(self._answer, kind)

    async def _answer(self, kind: str, token: str, data: bytes) -> bytes:
        run = self.run
        with self._watched() as outermost:
            response = await run.engine.callbacks.invoke(token, data)
            # A hook holds one of the engine's workers, and an invoke transform its lock.
            busy = run.jobs.pending or run.tasks.running or run.threads.live
            if outermost and busy and kind == "transform":
                await run.settled()
                if run.report.problems:
                    raise RpcError("UNKNOWN", REPORTED)
        return response

    @contextlib.contextmanager
    def _watched(self) -> Iterator[bool]:
        """Supervise the run during one call from the engine. Yields whether the call is outermost.

        The outermost call must not reply until the run has settled, or the program could end and
        the engine delete resources that are yet to be registered. A call that arrives while the run
        has requests open may be caused by one of them, so it must not wait: that would deadlock.
        """
        if not self._entries:
            self._live.enter_context(strays.watched(self.run.report))
        self._entries += 1
        self._rounds.watched[self.run] = None
        try:
            yield not self.run.engine.calls.open
        finally:
            self._entries -= 1
            if not self._entries:
                self._rounds.watched.pop(self.run, None)
                self._live.close()

    def _failure(self) -> RpcError:
        """Build the error. Bad inputs go in its text, or the CLI would show their values."""
        news = [
            self.run.secrets.mask(str(problem.exception))
            if isinstance(problem.exception, InputPropertyError | InputPropertiesError)
            else problem.message
            for problem in self.run.report.problems
            if not isinstance(problem.exception, AlreadyReported)
        ]
        return RpcError("UNKNOWN", sendable("\n".join(news) or REPORTED))

    # The Connection protocol

    def send(self, method: str, request: Message, done: Callable[[Reply], None]) -> None:
        if isinstance(request, pb.LogRequest) and self._open_requests and self._is_failure(request):
            done(pb.Empty())  # the failed request carries it, and once is enough
        else:
            self._link.connection.send(method, request, done)

    def call(self, method: str, request: Message) -> Reply | None:
        return self._link.connection.call(method, request)

    def _is_failure(self, log: pb.LogRequest) -> bool:
        return any(sendable(problem.message) == log.message for problem in self.run.report.problems)

    def stream(self, method: str, request: Message) -> AsyncIterator[Message]:
        return self._link.connection.stream(method, request)

    async def serve_callbacks(self, invoke: InvokeCallback) -> str:
        return await self._link.callbacks_target()

    async def close(self) -> None:
        """The link outlives the run."""


def _as_result(steps: Steps[object]) -> Steps[Result]:
    return (yield from steps), True, False, ()


class HostedRuns:
    """All the runs of one plugin."""

    def __init__(self, plugin: ProviderPlugin) -> None:
        self._plugin = plugin
        self._links: dict[str, Link] = {}
        self._all: list[HostedRun] = []

    @functools.cached_property
    def _rounds(self) -> Rounds:
        return Rounds(self._plugin.surroundings.scheduler())

    async def start(self, request: Request) -> HostedRun:
        address = request.monitorEndpoint
        if address not in self._links:
            self._links[address] = Link(self._plugin.surroundings.connect(address))
        link = self._links[address]
        settings = await link.settings(request)
        self._all.append(HostedRun(self._rounds, settings, link))
        return self._all[-1]

    def interrupt(self) -> None:
        for hosted in self._all:
            hosted.interrupt()

    async def close(self) -> None:
        await asyncio.gather(*(hosted.end() for hosted in self._all))
        for link in self._links.values():
            await link.connection.close()
