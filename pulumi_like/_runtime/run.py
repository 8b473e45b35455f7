"""One execution of a program, or of one Construct call. It owns all of that execution's state."""

from __future__ import annotations

import asyncio
import contextlib
import contextvars
import sys
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal, TypeVar, overload

from pulumi_like._protocol import pb
from pulumi_like._protocol.masking import Secrets
from pulumi_like._runtime import problems
from pulumi_like._runtime.concurrency import forks
from pulumi_like._runtime.concurrency.early_reads import EarlyReads
from pulumi_like._runtime.concurrency.launcher import Launcher
from pulumi_like._runtime.concurrency.suspensions import Suspensions
from pulumi_like._runtime.concurrency.threads import Threads
from pulumi_like._runtime.context import IN_MONITOR, RUN
from pulumi_like._runtime.core.cell import VALUE, Cell, Result
from pulumi_like._runtime.core.job import Job, Steps
from pulumi_like._runtime.core.node import Node
from pulumi_like._runtime.core.scheduler import Scheduler, future_of
from pulumi_like._runtime.core.tasks import Background
from pulumi_like._runtime.errors import (
    AlreadyReported,
    EngineGone,
    ProgramError,
    RunEnded,
    RunError,
)
from pulumi_like._runtime.features import LEGACY_NAMES, upgrade_advice
from pulumi_like._runtime.liveness import watchdog
from pulumi_like._runtime.liveness.supervisor import Supervisor
from pulumi_like._runtime.log_records import mask_log_records
from pulumi_like._runtime.problems import Problem
from pulumi_like._runtime.rpc.callbacks import Callbacks
from pulumi_like._runtime.rpc.calls import Calls, explain_rpc_error
from pulumi_like._runtime.settings import Settings
from pulumi_like._runtime.site import NOWHERE, Site
from pulumi_like._runtime.transport.base import Connection, RpcError

if TYPE_CHECKING:
    from google.protobuf.message import Message

    from pulumi_like._sdk.resources.resource import Resource


T = TypeVar("T")

#: The label of the job that runs the program's own top-level code.
PROGRAM = "the program"

_CLEANUP_SECONDS = 1.5


class Run:
    """Create it on the scheduler's thread, and `close` it there."""

    def __init__(
        self,
        scheduler: Scheduler,
        settings: Settings,
        connection: Connection,
        plain_resource: Callable[[Node], Resource],
    ) -> None:
        self.scheduler = scheduler
        self.settings = settings
        self.connection = connection
        #: Makes the object for a node that has none. Its classes belong to a higher layer.
        self.plain_resource = plain_resource
        #: User code runs in copies of this.
        self.context = contextvars.copy_context()
        self.context.run(RUN.set, self)
        self.context.run(IN_MONITOR.set, False)

        #: Every resource that this run declared or was told of, by URN.
        self.nodes: dict[str, Node] = {}
        #: Jobs that have started and not finished.
        self.pending: dict[Job, None] = {}
        #: Failed jobs whose error nobody has received yet.
        self.unclaimed: dict[Cell, None] = {}
        #: Rises whenever anything happens.
        self.progress = 0
        self.problems: list[Problem] = []
        #: The engine has been, or is about to be, told that there are no more resources.
        self.sealed = False
        #: Nothing more runs.
        self.halted = False
        #: The connection can no longer be used.
        self.closed = False
        #: Whether the program has used `recover`, or is otherwise able to handle a failed Output.
        self.recovers = False
        #: Whether an update skipped an apply, and with it any resources that it declares.
        self.skipped_applies = False
        #: Whether operations that are under way may still call hooks of ours.
        self.has_hooks = False
        self.features: frozenset[str] = frozenset()
        #: Whether the engine has GetDeploymentInfo, which came after CLI 3.220.
        self.has_deployment_info = False

        self.secrets = Secrets()
        mask_log_records()
        self.calls = Calls(self)
        self.callbacks = Callbacks(self)
        self.background = Background(self)
        self.threads = Threads(self)
        self.launcher = Launcher(self, self.threads)
        self.suspensions = Suspensions(self)
        self.early_reads = EarlyReads(self)
        self.forks = forks.Forks()
        self.supervisor = Supervisor(self)
        #: Settles when `features` is filled in. It starts when it is first waited for.
        self.connected = Job(self, self._ask_features(), "", NOWHERE, required=True)

        self._parts: dict[Callable[[Run], object], Any] = {}
        self._origins: dict[int, tuple[BaseException, Job]] = {}
        self._said: set[object] = set()
        # Another thread's failure must be told in full before the run closes.
        self._failing = threading.RLock()
        for key in settings.secret_keys & settings.config.keys():
            self.secrets.add_config(settings.config[key])
        scheduler.idle_hooks.append(self.supervisor.on_idle)
        watchdog.add(self)

    def part(self, kind: Callable[[Run], T]) -> T:
        """This run's one instance of a class of state that a higher layer defines."""
        part: T | None = self._parts.get(kind)
        return part if part is not None else self._parts.setdefault(kind, kind(self))

    async def close(self) -> None:
        """Stop everything that still runs, and close the connection."""
        self.halt()
        self.suspensions.unwind()
        while self.scheduler.is_resuming():
            await asyncio.sleep(0)
        if tasks := self.background.cancel():
            await asyncio.wait(tasks, timeout=_CLEANUP_SECONDS)
        await asyncio.sleep(0)
        with self._failing:
            self.closed = True
        self.scheduler.idle_hooks.remove(self.supervisor.on_idle)
        watchdog.remove(self)
        await self.connection.close()

    # The monitor

    if TYPE_CHECKING:

        @overload
        def ask(
            self, method: Literal["Invoke"], request: pb.ResourceInvokeRequest
        ) -> Steps[pb.ResourceInvokeResponse]: ...
        @overload
        def ask(
            self, method: Literal["Call"], request: pb.ResourceCallRequest
        ) -> Steps[pb.CallResponse]: ...
        @overload
        def ask(
            self, method: Literal["ReadResource"], request: pb.ReadResourceRequest
        ) -> Steps[pb.ReadResourceResponse]: ...
        @overload
        def ask(
            self, method: Literal["ExistsResource"], request: pb.ExistsResourceRequest
        ) -> Steps[pb.ExistsResourceResponse]: ...
        @overload
        def ask(
            self, method: Literal["RegisterPackage"], request: pb.RegisterPackageRequest
        ) -> Steps[pb.RegisterPackageResponse]: ...
        @overload
        def ask(
            self, method: Literal["SupportsFeature"], request: pb.SupportsFeatureRequest
        ) -> Steps[pb.SupportsFeatureResponse]: ...
        @overload
        def ask(self, method: str, request: Message) -> Steps[Message]: ...

    def ask(self, method: str, request: Message) -> Steps[Message]:
        """Make a call and wait for its response."""
        try:
            response: Message = (yield self.calls.send(method, request))[VALUE]
        except RpcError as error:
            raise explain_rpc_error(error, method) from None
        return response

    def _ask_features(self) -> Steps[None]:
        try:
            info = (yield self.calls.send("GetDeploymentInfo", pb.Empty()))[VALUE]
        except RpcError as error:
            if error.code != "UNIMPLEMENTED":
                raise explain_rpc_error(error, "GetDeploymentInfo") from None
            names = []
            for name, id_ in LEGACY_NAMES.items():
                answer = yield from self.ask("SupportsFeature", pb.SupportsFeatureRequest(id=id_))
                names += [name] if answer.hasSupport else []
        else:
            self.has_deployment_info = True
            known = info.DESCRIPTOR.fields_by_name["supportedFeatures"].enum_type.values_by_number
            names = [known[number].name for number in info.supportedFeatures if number in known]
        self.features = frozenset(name.removeprefix("RESOURCE_MONITOR_FEATURE_") for name in names)

    def require(self, feature: str, what: str) -> None:
        if feature not in self.features:
            raise ProgramError(upgrade_advice(what))

    # Waiting, in user code

    def block(self, cell: Cell) -> Result:
        """Wait for a cell without holding anything else up, from any thread."""
        if not cell.done and not self.halted:
            if threading.get_ident() != self.scheduler.thread:
                self.threads.block(cell)
            else:
                self.suspensions.block(cell)
        return self._receive(cell)

    async def wait(self, cell: Cell) -> Result:
        """`block`, for a coroutine on any loop."""
        loop = asyncio.get_running_loop()
        if cell.done or self.halted:
            pass
        elif loop is self.scheduler.loop:
            task = self.background.current_cell() or Cell()
            task.waiting_on = cell
            try:
                await future_of(cell, loop)
            finally:
                task.waiting_on = None
        else:
            await self.threads.wait(cell)
        return self._receive(cell)

    def is_suspended(self) -> bool:
        """Whether some user code is in the middle of a wait."""
        return bool(self.suspensions or self.background.tasks)

    def _receive(self, cell: Cell) -> Result:
        if not cell.done:
            if self.forks.in_child:
                self.forks.tell_parent()
                raise ProgramError(forks.MESSAGE)
            raise RunEnded
        if cell.error is not None:
            self.unclaimed.pop(cell, None)
            raise cell.error
        return cell.result

    # Failing

    def job_failed(self, job: Job, error: BaseException) -> None:
        if self.callbacks.is_refusal(job, error):
            return
        self._origins.setdefault(id(error), (error, job))
        if job.required or not isinstance(error, Exception) or isinstance(error, EngineGone):
            self._report(error)
        else:
            self.unclaimed[job] = None

    def may_recover(self) -> bool:
        """Whether user code might yet handle a failure that nobody has received so far."""
        return self.recovers or self.is_suspended() or bool(self.threads.live)

    def is_likely_to_recover(self) -> bool:
        """Whether it has used `recover`, or code that may catch the error has yet to go on."""
        if self.recovers or self.suspensions:
            return True
        return any(job.label == PROGRAM for job in tuple(self.pending))

    def report_unclaimed(self) -> None:
        """Fail the run for every exception that nobody has received."""
        self.report_failed_jobs()
        self.background.report_failures(final=True)
        self.launcher.report_failures()
        if self.forks.child_failed():
            self.fail(ProgramError(forks.MESSAGE))

    def describe_unclaimed(self) -> str:
        """One line about an exception that nobody has received so far, if there is one."""
        errors = [cell.error for cell in tuple(self.unclaimed) if cell.error is not None]
        errors += [error for error, work in self.launcher.failed if not work.was_seen]
        errors = errors or [error for error, _ in self.background.unread()]
        if not errors:
            return ""
        line = self._explain(errors[0], "", NOWHERE).partition("\n")[0]
        return f"Nothing has handled this exception so far: {line}"

    def report_failed_jobs(self) -> None:
        unclaimed, self.unclaimed = self.unclaimed, {}
        for cell in tuple(unclaimed):
            if cell.error is not None:
                self._report(cell.error)

    def _report(self, error: BaseException) -> None:
        origin = self._origins[id(error)][1]
        label, site = origin.describe()
        where = f"in {label}" if label and label != PROGRAM else ""
        self.fail(error, where, site, origin.node.urn if origin.node else "")

    def fail(
        self,
        error: BaseException,
        where: str = "",
        site: Site = NOWHERE,
        urn: str = "",
        go_on: bool = False,
    ) -> None:
        """Fail the run, from any thread, and tell the user why: once for each cause.

        With `go_on` the rest still runs, so that other faults are found too. That is for previews.
        """
        if self.forks.in_child:
            self.forks.tell_parent()
        elif not (self.halted and isinstance(error, RunEnded)):
            if isinstance(error, RunEnded):
                error = ProgramError("it waited for an Output of another run, which has ended")
            with self._failing:
                self._fail(error, where, site, urn, go_on)

    def _fail(self, error: BaseException, where: str, site: Site, urn: str, go_on: bool) -> None:
        raised_at = None if isinstance(error, RunError) else problems.raised_at(error)
        cause = (type(error), raised_at) if raised_at else id(error)
        if cause in self._said or (self.halted and self.problems):
            return
        # The failure is on record before anything that could go wrong, or be interrupted.
        problem = Problem(type(error).__name__, error, urn, isinstance(error, AlreadyReported))
        self.problems.append(problem)
        self._said.add(cause)
        if not (go_on or self.settings.finish_after_failure):
            self.calls.closed = True
        fatal = isinstance(error, EngineGone | KeyboardInterrupt)
        if fatal:
            problem.message = str(error) or "interrupted"
        else:
            problem.message = self._explain(error, where, site)
            problem.logged = problem.logged or self._send_log("ERROR", problem.message, urn)
        # Operations that are under way would lose their hooks, so those are seen through.
        if fatal or (self.calls.closed and not self.has_hooks):
            self.halted = True
            self.scheduler.call(self.halt)

    def _explain(self, error: BaseException, where: str, site: Site) -> str:
        try:
            return problems.explain(error, where, site, self.secrets, self.settings.debug)
        except Exception:  # the exception's class is user code too
            return problems.located(site, where, type(error).__name__)

    def halt(self) -> None:
        self.halted = True
        self.callbacks.abandon()
        self.supervisor.release()

    # Telling the user

    def warn(self, message: str, site: Site, urn: str = "") -> None:
        """Warn once of something that is probably a mistake. With `strict` it fails the run."""
        if (message, site) in self._said:
            return
        self._said.add((message, site))
        if self.settings.strict:
            self.fail(ProgramError(message), site=site, urn=urn)
        else:
            self._show("WARNING", problems.located(site, self.secrets.mask(message)), urn)

    def log(
        self, severity: str, message: str, urn: str = "", stream: int = 0, ephemeral: bool = False
    ) -> None:
        """Show a message in the CLI, from any thread, with secrets masked."""
        self._show(severity, self.secrets.mask(message), urn, stream, ephemeral)

    def _show(
        self, severity: str, message: str, urn: str, stream: int = 0, ephemeral: bool = False
    ) -> None:
        if not self._send_log(severity, message, urn, stream, ephemeral) and severity != "DEBUG":
            print(f"{severity.lower()}: {message}", file=sys.stderr)

    def _send_log(
        self, severity: str, message: str, urn: str, stream: int = 0, ephemeral: bool = False
    ) -> bool:
        """Whether the engine took the message. It does not wait for the loop, which may be held."""
        message = message.encode(errors="backslashreplace").decode()
        request = pb.LogRequest(
            severity=severity, message=message, urn=urn, streamId=stream, ephemeral=ephemeral
        )
        answers: list[object] = []
        if not self.closed:
            with contextlib.suppress(ValueError):  # another thread has just closed the channel
                self.connection.send("Log", request, answers.append)
        return bool(answers) and not isinstance(answers[0], BaseException)
