"""The language server that runs the Automation API's inline programs, on our runtime.

The official wrapper starts one for each operation, and gives its address to the CLI.
"""

from __future__ import annotations

import contextlib
import contextvars
import platform
import sys
from collections.abc import Callable

import grpc
from pulumi.runtime import proto

from pulumi_like._program.run import Outcome, run_program
from pulumi_like._project.rules import named_by_environment, rule_names
from pulumi_like._rules.checks.loading import with_rules
from pulumi_like._runtime.errors import EngineError, EngineGone, ProgramError, RunError
from pulumi_like._sdk.model.run import current_run
from pulumi_like._sdk.running.settings import Settings
from pulumi_like._transport.remote import GrpcConnection
from pulumi_like.compat import _reimports

__all__ = ["LanguageServer"]

#: The wrapper raises `InlineSourceRuntimeError` when it finds this in the CLI's output.
_PROGRAM_FAILED = "python inline source runtime error"


class LanguageServer(proto.LanguageRuntimeServicer):
    """Serves one program. The methods that it lacks answer that they are not implemented."""

    def __init__(self, program: Callable[[], object]) -> None:
        self.program = program
        # The wrapper gives a workspace's variables only to the CLI, and tells us nothing of them.
        workspace = getattr(sys._getframe(1).f_locals.get("self"), "workspace", None)
        variables = getattr(workspace, "env_vars", None) or {}
        names = *named_by_environment(), *rule_names(variables.get("PULUMI_LIKE_RULES", ""))
        self._rules = list(dict.fromkeys(names))

    def About(self, request: object, context: object) -> proto.AboutResponse:
        return proto.AboutResponse(executable=sys.executable, version=platform.python_version())

    def GetPluginInfo(self, request: object, context: object) -> proto.PluginInfo:
        return proto.PluginInfo()

    # The engine installs each provider when the program first uses it.

    def GetRequiredPlugins(self, request: object, context: object) -> object:
        return proto.GetRequiredPluginsResponse()

    def GetRequiredPackages(self, request: object, context: object) -> object:
        return proto.GetRequiredPackagesResponse()

    def Run(self, request: proto.RunRequest, context: grpc.ServicerContext) -> proto.RunResponse:
        """Run the program. Only a response without an error lets the engine delete anything."""

        def program() -> object:
            run = current_run()
            _reimports.begin(run)
            at_the_end.callback(_reimports.end, run)

            def abandon() -> None:
                if not run.report.closed:
                    run.report.fail(EngineGone("the Pulumi CLI has ended"))

            if not context.add_callback(abandon):
                abandon()
            return with_rules(self.program, self._rules)()

        connection = GrpcConnection(request.monitor_address, request.args[0])
        with contextlib.ExitStack() as at_the_end:
            # In an empty context, since the caller of `up` may itself be a running program.
            empty = contextvars.Context()
            outcome = empty.run(run_program, program, _settings(request), connection)
        return proto.RunResponse(error=_describe_failure(outcome))


def _settings(request: proto.RunRequest) -> Settings:
    return Settings(
        project=request.project,
        stack=request.stack,
        organization=request.organization or Settings.organization,
        root_directory=request.info.root_directory,
        dry_run=request.dryRun,
        parallel=request.parallel,
        config=dict(request.config),
        secret_keys=frozenset(request.configSecretKeys),
    )


def _describe_failure(outcome: Outcome) -> str:
    """The text from which the wrapper chooses its exception, or nothing after a success."""
    if outcome.ok:
        return ""
    first = outcome.errors[0]
    is_fault = isinstance(first.exception, ProgramError | EngineError) or not isinstance(
        first.exception, RunError
    )
    lines = [first.message.partition("\n")[0] if first.logged else first.message]
    lines += [problem.message for problem in outcome.errors[1:] if not problem.logged]
    text = "\n".join(lines) or "the program failed"
    return f"{_PROGRAM_FAILED}: {text}" if is_fault else text
