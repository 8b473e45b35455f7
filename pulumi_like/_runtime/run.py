"""One execution of a program, or of one Construct call. It owns all of that execution's state."""

from __future__ import annotations

import asyncio
import contextvars
import sys
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal, TypeVar, overload

from pulumi_like._protocol import pb
from pulumi_like._protocol.masking import Secrets
from pulumi_like._runtime import problems, strays
from pulumi_like._runtime.concurrency import patches
from pulumi_like._runtime.concurrency.futures import Futures
from pulumi_like._runtime.concurrency.launcher import Launcher
from pulumi_like._runtime.concurrency.suspensions import Suspensions
from pulumi_like._runtime.concurrency.threads import Threads
from pulumi_like._runtime.concurrency.waits import Waits
from pulumi_like._runtime.context import IN_MONITOR, RUN
from pulumi_like._runtime.core.cell import VALUE, Cell, Result
from pulumi_like._runtime.core.job import Job, Steps
from pulumi_like._runtime.core.node import Node
from pulumi_like._runtime.core.scheduler import Scheduler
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
        patches.install()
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
        #: This is a child process's copy of the run.
        self.in_a_fork = False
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
        self.futures = Futures(self)
        self.waits = Waits(self)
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
        patches.remove()
        self.futures.close()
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

    def connect(self) -> Steps[None]:
        """Wait for `features`. A thread does not need the loop for that."""
        if not self.scheduler.runs_elsewhere():
            yield self.connected
        elif not self.features:
            yield from self._ask_features()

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
        return self.waits.block(cell)

    async def wait(self, cell: Cell) -> Result:
        """`block`, for a coroutine on any loop."""
        return await self.waits.wait(cell)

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
        if self.recovers or self.suspensions or self.background.tasks:
            return True
        return any(not work.is_a_librarys for work in tuple(self.threads.live))

    def report_unclaimed(self) -> None:
        """Fail the run for every exception that nobody has received."""
        self.report_failed_jobs()
        self.background.report_failures(final=True)
        self.futures.report_failures()
        strays.report_children(self)

    def describe_unclaimed(self) -> str:
        """One line about an exception that nobody has received so far, if there is one."""
        errors = [cell.error for cell in tuple(self.unclaimed) if cell.error is not None]
        errors += [error for error, _ in self.futures.unread()]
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
        if self.in_a_fork:
            strays.refuse_child()
        elif not ((self.halted or self.problems) and isinstance(error, RunEnded)):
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
        self.threads.look_again()

    def _explain(self, error: BaseException, where: str, site: Site) -> str:
        try:
            return problems.explain(error, where, site, self.secrets, self.settings.debug)
        except Exception:  # the exception's class is user code too
            return problems.located(site, where, type(error).__name__)

    def halt(self) -> None:
        self.halted = True
        self.threads.wake_all()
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
            self.connection.send("Log", request, answers.append)
        return bool(answers) and not isinstance(answers[0], BaseException)
