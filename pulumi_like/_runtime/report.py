"""A run's failures and messages, and whether it goes on. Any thread may use it."""

from __future__ import annotations

import sys
import threading
from collections.abc import Callable

from pulumi_like._protocol import pb
from pulumi_like._protocol.masking import Secrets
from pulumi_like._runtime import errors, problems
from pulumi_like._runtime.connection import Connection
from pulumi_like._runtime.problems import Problem
from pulumi_like._runtime.site import NOWHERE, Site


class Report:
    def __init__(
        self, connection: Connection, secrets: Secrets, strict: bool, debug: bool, go_on: bool
    ) -> None:
        self._strict, self._debug, self._always_go_on = strict, debug, go_on
        self.secrets = secrets
        self._connection = connection
        self.problems: list[Problem] = []
        #: Takes each failure instead, in a run that is to go on regardless.
        self.sink: Callable[[BaseException], object] | None = None
        self.on_failure: Callable[[], None] = lambda: None
        #: Whether operations that are under way may still call hooks of ours.
        self.has_hooks = False
        #: No more operations start; nothing more runs; the connection can no longer be used.
        self.stopping = self.halted = self.closed = False
        #: Makes the error for code that waits in vain, because the run has halted.
        self.ended: Callable[[], BaseException] = errors.RunEnded
        self.said: set[object] = set()
        self._failing = threading.RLock()

    def close(self) -> None:
        with self._failing:  # Another thread's failure is told in full first.
            self.closed = True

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
        if self.sink is not None:
            self.sink(error)
        elif not ((self.halted or self.problems) and isinstance(error, errors.RunEnded)):
            if isinstance(error, errors.RunEnded):
                error = errors.ProgramError("it waited for an Output of a run that has ended")
            with self._failing:
                self._fail(error, where, site, urn, go_on)

    def _fail(self, error: BaseException, where: str, site: Site, urn: str, go_on: bool) -> None:
        raised_at = None if isinstance(error, errors.RunError) else problems.raised_at(error)
        cause = (type(error), raised_at) if raised_at else id(error)
        if cause in self.said or (self.halted and self.problems):
            return
        # The failure is on record before anything that could go wrong, or be interrupted.
        was_shown = isinstance(error, errors.AlreadyReported)
        problem = Problem(type(error).__name__, error, urn, was_shown)
        self.problems.append(problem)
        self.said.add(cause)
        if not (go_on or self._always_go_on):
            self.stopping = True
        fatal = isinstance(error, errors.EngineGone | KeyboardInterrupt)
        if fatal:
            problem.message = str(error) or "interrupted"
        else:
            problem.message = self.explain(error, where, site)
            problem.logged = problem.logged or self._send_log("ERROR", problem.message, urn)
        # Operations that are under way would lose their hooks, so those are seen through.
        if fatal or (self.stopping and not self.has_hooks):
            self.halted = True
        self.on_failure()

    def explain(self, error: BaseException, where: str, site: Site) -> str:
        try:
            return problems.explain(error, where, site, self.secrets, self._debug)
        except Exception:  # the exception's class is user code too
            return problems.located(site, where, type(error).__name__)

    def warn(self, message: str, site: Site, urn: str = "") -> None:
        """Warn once of something that is probably a mistake. With `strict` it fails the run."""
        if (message, site) in self.said:
            return
        self.said.add((message, site))
        if self._strict:
            self.fail(errors.ProgramError(message), site=site, urn=urn)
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
            self._connection.send("Log", request, answers.append)
        return bool(answers) and not isinstance(answers[0], BaseException)
