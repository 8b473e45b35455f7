"""The run in which a pack's code executes. It has the stack's settings, and no monitor."""

from __future__ import annotations

import asyncio
import threading
from collections.abc import AsyncIterator, Callable
from pathlib import Path
from typing import Any

from pulumi_like._program.start import start_run
from pulumi_like._project.root import enclosing_project
from pulumi_like._protocol import pb, pb_analyzer
from pulumi_like._runtime.connection import InvokeCallback
from pulumi_like._runtime.core.cell import Cell
from pulumi_like._runtime.core.scheduler import Scheduler, future_of
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._sdk.running.settings import Settings
from pulumi_like._transport.remote import GrpcConnection

_REFUSALS = {
    "RegisterResource": "declare a resource",
    "ReadResource": "read a resource",
    "Invoke": "call a provider's function, or read the outputs of another resource",
    "StreamInvoke": "call a provider's function",
    "Call": "call a method of a resource",
    "RegisterStackInvokeTransform": "transform a program's invokes",
}


class PackDriver:
    """Holds the run, whose event loop is at rest except while some code waits for it.

    Most checks wait for nothing, and a turn of the loop would cost more than they do.
    """

    def __init__(
        self, stack: pb_analyzer.AnalyzerStackConfigureRequest, engine_address: str
    ) -> None:
        settings = Settings(
            project=stack.project or "project",
            stack=stack.stack or "stack",
            organization=stack.organization or Settings.organization,
            root_directory=str(enclosing_project(Path.cwd())),
            dry_run=stack.dry_run,
            config=dict(stack.config),
            secret_keys=frozenset(stack.config_secret_keys),
            explain=True,  # The record of changes says what a transform did.
        )
        #: Only `pulumi policy analyze` names no stack.
        self.judges_a_state = not stack.stack
        scheduler = Scheduler()
        scheduler.thread = threading.get_ident()
        self.run = start_run(scheduler, settings, _NoMonitor(self, engine_address))
        self.run.waits.driver = self

    def is_at_rest(self) -> bool:
        return not self.run.scheduler.loop.is_running()

    async def take_turns_until(self, cell: Cell) -> None:
        """A rule's own loop gets none."""

    def drive_until(self, cell: Cell) -> None:
        """Wait for a cell on a rule's behalf."""
        if not cell.done:
            if threading.get_ident() != self.run.scheduler.thread or asyncio._get_running_loop():
                raise ProgramError(
                    "in a policy pack, a rule cannot wait for an Output in a thread or an event "
                    "loop of its own; make the rule async instead"
                )
            self.see_through(cell)
            if self.run.report.problems:
                raise ProgramError(self.run.report.problems[0].message)

    def see_through(self, cell: Cell) -> None:
        """Run the loop until a cell has settled, or the run has failed or stalled."""

        async def wait() -> None:
            await asyncio.sleep(0)  # Nearly every job ends in its first turn.
            if not cell.done:
                ended = asyncio.Task(self.run.supervisor.settled())
                waits = [future_of(cell, self.run.scheduler.loop), ended]
                await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
                ended.cancel()

        self.run.scheduler.drive(wait())

    def finish_jobs(self) -> None:
        """See through what a rule started and did not wait for, so that its failure counts."""
        if self.run.jobs.pending or self.run.jobs.unclaimed:
            self.run.scheduler.drive(self.run.supervisor.settled())


class _NoMonitor:
    """The connection of a pack's run. Logs reach the engine, and no request reaches a monitor."""

    def __init__(self, driver: PackDriver, engine_address: str) -> None:
        self._driver = driver
        self._engine = GrpcConnection("", engine_address) if engine_address else None

    def send(self, method: str, request: Any, done: Callable[[Any], None]) -> None:
        if method == "GetDeploymentInfo":
            done(pb.DeploymentInfo(supportedFeatures=pb.ResourceMonitorFeature.keys()))
        elif method in ("RegisterStackTransform", "RequirePulumiVersion"):
            done(pb.Empty())  # The pack calls the transforms itself, and sends no option.
        elif method == "Log" and self._is_failure(request):
            done(pb.Empty())  # The engine's call fails with it, and once is enough.
        elif method == "Log" and self._engine is not None:
            self._engine.send(method, request, done)
        else:
            done(_refusal(method))

    def call(self, method: str, request: Any) -> Any:
        replies: list[Any] = []
        self.send(method, request, replies.append)
        return replies[0]

    def _is_failure(self, log: pb.LogRequest) -> bool:
        return any(problem.message == log.message for problem in self._driver.run.report.problems)

    def stream(self, method: str, request: Any) -> AsyncIterator[Any]:
        raise _refusal(method)

    async def serve_callbacks(self, invoke: InvokeCallback) -> str:
        return "nowhere"

    async def close(self) -> None:
        """The run lasts as long as the process."""


def _refusal(method: str) -> ProgramError:
    action = _REFUSALS.get(method, f"ask the engine for {method}")
    return ProgramError(
        f"a policy pack cannot {action}: the engine only shows it each resource. Move this to "
        "rules that the program runs."
    )
