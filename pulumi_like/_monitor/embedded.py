"""One whole run of a program on the embedded monitor, for unit tests and for previews."""

from __future__ import annotations

import functools
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from pulumi_like._monitor.clouds.mocked_cloud import MockedCloud
from pulumi_like._monitor.clouds.mocks import MockError, MockTables
from pulumi_like._monitor.clouds.unused import near_misses
from pulumi_like._monitor.engine.cloud import ProviderError
from pulumi_like._monitor.engine.deployment import Deployment
from pulumi_like._monitor.engine.monitor import Monitor
from pulumi_like._monitor.results.forms import DeclaredClasses
from pulumi_like._monitor.results.records import Index, Log
from pulumi_like._monitor.results.stack import Stack, log_of
from pulumi_like._monitor.verdicts.evaluator import OfflineEvaluator
from pulumi_like._monitor.verdicts.trials import Sighting, Trial
from pulumi_like._monitor.verdicts.watching import followed
from pulumi_like._program.run import Outcome, run_program
from pulumi_like._protocol import pb
from pulumi_like._protocol.masking import Secrets
from pulumi_like._rules.checks.enforcing import enforcer_of
from pulumi_like._rules.checks.findings import CheckFailed, RunFinding
from pulumi_like._runtime.connection import Connection
from pulumi_like._runtime.errors import AlreadyReported, EngineError
from pulumi_like._runtime.problems import Problem
from pulumi_like._sdk.model.run import current_run
from pulumi_like._sdk.running.settings import Settings
from pulumi_like._transport.direct import DirectConnection

if TYPE_CHECKING:
    from google.protobuf.message import Message

    from pulumi_like._monitor.clouds.plugins import ProviderHandlers


#: Starts one instance of a real provider, given the way to connect to the monitor.
PluginFactory = Callable[[Callable[[], Connection]], "ProviderHandlers"]

_ORDINARY = Trial(is_quiet=False)
_NOT_FROM_STAND_INS = CheckFailed, MockError, ImportError, NameError, SyntaxError


class _WatchedMonitor(Monitor):
    progress: Callable[[int], None] | None = None
    on_log: Callable[[Log], None] | None = None

    async def handle(self, method: str, request: Message) -> Message:
        response = await super().handle(method, request)
        if isinstance(request, pb.LogRequest) and self.on_log:
            self.on_log(log_of(request))
        elif method in ("RegisterResource", "ReadResource") and self.progress:
            self.progress(self.deployment.declared_count)
        return response


class _ClosingPlugins(DirectConnection):
    """Plugins live on the run's loop, so they must end before it does."""

    def __init__(self, monitor: Monitor, cloud: MockedCloud) -> None:
        super().__init__(monitor)
        self._cloud = cloud

    async def close(self) -> None:
        await super().close()
        if self._cloud.plugins is not None:
            self._cloud.schemas = await self._cloud.plugins.schemas()
            await self._cloud.plugins.close()


def run_embedded(
    program: Callable[[], object],
    settings: Settings,
    mocks: MockTables,
    *,
    loopback: bool = False,
    plugins: Sequence[PluginFactory] = (),
    continue_on_error: bool = False,
    progress: Callable[[int], None] | None = None,
    on_log: Callable[[Log], None] | None = None,
    make_cloud: Callable[[Settings, MockTables, DeclaredClasses], MockedCloud] = MockedCloud,
    trial: Trial = _ORDINARY,
    seen: Sighting | None = None,
) -> Stack:
    """Run a function as a stack's program. Its faults end up in the result.

    With `loopback`, which rules out `plugins`, requests and callbacks travel over real gRPC.
    `trial` says how it serves the checks, and `seen` takes what they saw.
    """
    declared, sighting = DeclaredClasses(), seen or Sighting()
    if trial.config:
        settings = replace(settings, config={**settings.config, **trial.config})
    cloud = make_cloud(settings, mocks, declared)
    cloud.variant = trial.variant
    kind = _WatchedMonitor if progress or on_log else Monitor
    monitor = kind(settings, cloud, continue_on_error=continue_on_error)
    if isinstance(monitor, _WatchedMonitor):
        monitor.progress, monitor.on_log = progress, on_log
    deployment, secrets = monitor.deployment, Secrets()

    findings: Collection[RunFinding] = ()
    evaluators: list[OfflineEvaluator] = []

    def watched_program() -> object:
        nonlocal secrets, findings
        enforcer = enforcer_of(current_run())
        evaluators.append(OfflineEvaluator(current_run(), enforcer, deployment, trial, sighting))
        findings, enforcer.evaluator = enforcer.findings, evaluators[0]
        declared.nodes, secrets = current_run().nodes, current_run().secrets
        return program()

    connection = _connect(monitor, cloud, loopback, plugins)
    with followed(program, trial, sighting):
        outcome = run_program(watched_program, settings, connection, declared.by_token)
    cloud.notes[:] = [secrets.mask(note, short_ones=False) for note in cloud.notes]
    for note in (*cloud.notes, *near_misses(mocks, deployment, declared)):
        deployment.warn(note)
        if on_log:
            on_log(Log("warning", note))
    index = Index(declared, settings.root_directory, outcome.changes)
    problems = _problems(outcome, deployment)
    for evaluator in evaluators:
        evaluator.finish(index.relative, [problem.exception for problem in problems])
    return Stack(deployment, index, problems, secrets, findings)


def advised(problem: Problem, stack: Stack) -> str:
    """A command's text for an error: with the mocks to write, if a stand-in may be its cause."""
    cloud = stack._deployment.cloud
    if not isinstance(cloud, MockedCloud) or isinstance(problem.exception, _NOT_FROM_STAND_INS):
        return problem.message
    advice = cloud.stand_ins.advice(problem.message, problem.exception)
    return problem.message + stack._secrets.mask(advice, short_ones=False)


def _connect(
    monitor: Monitor, cloud: MockedCloud, loopback: bool, plugins: Sequence[PluginFactory]
) -> Connection:
    # gRPC and the provider protocol are loaded only by the runs that use them.
    if loopback:
        from pulumi_like._monitor.engine.loopback import LoopbackConnection

        return LoopbackConnection(monitor)
    if plugins:
        from pulumi_like._monitor.clouds.plugins import Plugins

        connect = functools.partial(DirectConnection, monitor)
        cloud.plugins = Plugins(
            monitor.deployment, [functools.partial(p, connect) for p in plugins]
        )
    return _ClosingPlugins(monitor, cloud)


def _problems(outcome: Outcome, deployment: Deployment) -> list[Problem]:
    """The run's problems, and the faults that the program never heard of or swallowed.

    Where the run only passes on a fault's text, the fault's own exception takes the place.
    """
    problems = [p for p in outcome.errors if not isinstance(p.exception, AlreadyReported)]
    refusals = set(map(outcome.mask, deployment.refusals))
    for problem in problems:
        error = problem.exception
        if type(error) is EngineError and (text := outcome.mask(str(error))) in refusals:
            problem.exception = ProviderError(text).with_traceback(error.__traceback__)
    unheard = []
    for fault in deployment.faults:
        text = outcome.mask(fault.message)
        exception = fault.exception or ProviderError(text)
        if type(exception) in (ProviderError, MockError):
            exception = type(exception)(text)  # without our frames, and without secrets
        same = next((problem for problem in problems if text in problem.message), None)
        if same is None:
            resource = deployment.resources.get(fault.urn)
            subject = f"{resource.type} {resource.name!r}: " if resource else ""
            unheard.append(Problem(subject + text, exception, fault.urn))
        elif fault.exception is not None:
            same.exception = exception
    return unheard + problems or outcome.errors
