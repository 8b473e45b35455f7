"""Running checks on resources, and turning their objections into findings.

A check is a function that reads one resource, or the whole stack, and calls `reject` or `warn`.
This file runs checks on `ResourceData`, and does not know where that comes from or what a finding
leads to. In a program, `enforcing` feeds it each resource after its last transform; a policy pack
can feed it what the engine sends.

A check ends in one of three ways:

- It returns, and the applies that it has started end. Each objection becomes a finding: failed or
  warned by the check's severity, or exempt if an exemption covers it.
- It reaches a value that is unknown, as in a preview. What it objected to before then stands, since
  that cannot depend on the value. One undecided finding takes the place of the rest. An input in
  `ignore_changes` is unknown too, unless the program's value fails the check anyway.
- It raises. That counts as a rejection, so that a broken check lets nothing through.
"""

from __future__ import annotations

import functools
import inspect
import traceback
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from pulumi_like._protocol.values import UNKNOWN
from pulumi_like._rules.checks.attempts import Attempt, Objection, UnknownRead
from pulumi_like._rules.checks.doubts import is_ignored, without_ignored
from pulumi_like._rules.checks.findings import RunFinding, Status
from pulumi_like._rules.checks.rules import Check, RuleBook
from pulumi_like._rules.checks.views import CheckedStack, Graph
from pulumi_like._rules.transform.pipeline import rules_of
from pulumi_like._rules.views.applies import Undecided, awaited_until_undecided
from pulumi_like._rules.views.data import IGNORED, ResourceData
from pulumi_like._runtime import problems
from pulumi_like._runtime.core.cell import VALUE
from pulumi_like._runtime.core.job import Job
from pulumi_like._runtime.errors import ProgramError, RunError
from pulumi_like._runtime.site import NOWHERE, describe
from pulumi_like._sdk.model.output_steps import STARTED, flatten
from pulumi_like._sdk.model.run import Run

Alter = Callable[[ResourceData], ResourceData]
#: What a check is given, with its graph and, but for a stack check, its subject.
_View = tuple[Graph, object, ResourceData | None]
Build = Callable[[Alter], _View]


class Evaluator:
    """Applies the checks of a rule book."""

    def __init__(self, run: Run, book: RuleBook) -> None:
        """More checks and exemptions may be added to the book later."""
        self._book = book
        self._secrets = run.secrets
        self._run = run
        self._graph = functools.partial(Graph, run.secrets, rules_of(run).audit)
        #: Whether an input in `ignore_changes` comes with its old value, as it does to a pack.
        self.sees_ignored = False
        #: For a type and a class among some checks, those that select it.
        self._selected: dict[tuple[object, ...], list[Check]] = {}

    def check_resource(
        self,
        resource: ResourceData,
        checks: Iterable[Check] | None = None,
        find: Callable[[str], ResourceData | None] = lambda urn: None,
    ) -> list[RunFinding]:
        """The findings for one resource.

        Args:
            resource: The resource, after every transform.
            checks: By default, the book's. Stack checks, and those of other types, are left out.
            find: Gives its parent, provider and dependencies by URN, where they are known.
        """
        checks = tuple(self._book.checks if checks is None else checks)
        key = resource.type, resource.cls, resource.is_default_provider, checks
        if (selected := self._selected.get(key)) is None:
            selected = [c for c in checks if not c.of_stack and resource.is_selected(c.selection)]
            self._selected[key] = selected

        def build(alter: Alter) -> _View:
            graph = self._graph(lambda urn: (found := find(urn)) and alter(found))
            return graph, graph.add(subject := alter(resource)), subject

        return self.findings(selected, resource, build) if selected else []

    def check_stack(
        self, resources: Iterable[ResourceData], checks: Iterable[Check] | None = None
    ) -> list[RunFinding]:
        """The findings of the stack checks among `checks`, by default the book's."""
        of_stack = [c for c in (self._book.checks if checks is None else checks) if c.of_stack]
        listed = list(resources) if of_stack else []

        def build(alter: Alter) -> _View:
            graph = self._graph(None)
            for resource in listed:
                graph.add(alter(resource))
            return graph, CheckedStack(graph), None

        return self.findings(of_stack, None, build) if of_stack else []

    def shown(self, resource: ResourceData) -> ResourceData:
        """A resource as checks are to see it."""
        return resource

    def _without_ignored(self, resource: ResourceData) -> ResourceData:
        return without_ignored(self.shown(resource))

    def findings(
        self, checks: Sequence[Check], subject: ResourceData | None, build: Build
    ) -> list[RunFinding]:
        """Run some checks, on one resource or on the stack."""
        alter, findings = self.shown if self.sees_ignored else self._without_ignored, []
        for attempt in self.attempts(checks, build, alter):
            check = attempt.check
            if (read := attempt.unknown) and not self.sees_ignored and is_ignored(read):
                # What the program gives must pass too, for a resource that is created or replaced.
                (attempt,) = self.attempts([check], build, self.shown) or [Attempt(check, subject)]
                if not (attempt.unknown or _has_rejected(attempt)):
                    attempt.unknown = read._replace(why=IGNORED)
            findings += [self._judge(check, *objection) for objection in attempt.objections]
            if attempt.unknown is not None:
                findings.append(self._undecided(check, subject, attempt.unknown))
        return findings

    def attempts(self, checks: Sequence[Check], build: Build, alter: Alter) -> list[Attempt]:
        """Those that have something to say. Checks share views until one changes something."""
        graph, view, subject = build(alter)
        telling, outer = [], STARTED.set(None)
        try:
            for check in checks:
                if graph.shared and graph.is_changed():
                    graph, view, subject = build(alter)
                STARTED.set(attempt := Attempt(check, subject))
                try:
                    try:
                        result = check.function(view)
                    except Undecided:
                        result = None
                    if result is not None or attempt:
                        self._see_through(attempt, result)
                    if subject is None and attempt.unknown is None:
                        attempt.refuse_misspelt()
                except Exception as error:
                    # Code that follows a rejection may count on what was rejected not being so.
                    if not _has_rejected(attempt):
                        attempt.broke = True
                        attempt.take(Objection(subject, _describe_error(error), is_rejection=True))
                attempt.has_ended = True
                if attempt.objections or attempt.unknown:
                    telling.append(attempt)
        finally:
            STARTED.reset(outer)
        return telling

    def _see_through(self, attempt: Attempt, result: object) -> None:
        """Wait for an async check, and for the applies of any."""
        run = self._run
        if inspect.isawaitable(result):
            steps = flatten(awaited_until_undecided(result))
            result = run.waits.block(Job(run.jobs, steps, "a check", NOWHERE))[VALUE]
        if attempt:
            label = f"the check {attempt.check.id}"
            run.waits.block(Job(run.jobs, attempt.wait(run), label, attempt.check.site))
            for error in attempt.claim(run):
                raise error
            if attempt.unknown is None and attempt.any_skipped():
                attempt.unknown = UnknownRead(attempt.subject, "the value of an apply")
        if result is not None and not (result is UNKNOWN and attempt.unknown):
            raise ProgramError(
                f"it returned {type(result).__name__}; call reject() or warn(), and return nothing"
            )

    def _judge(
        self, check: Check, resource: ResourceData | None, message: str, is_rejection: bool
    ) -> RunFinding:
        status: Status = "failed" if is_rejection and check.severity == "error" else "warned"
        return self.finding(check, status, message, resource)

    def _undecided(
        self, check: Check, subject: ResourceData | None, read: UnknownRead
    ) -> RunFinding:
        is_other = subject and read.resource and read.resource.urn != subject.urn
        owner = f" of {read.resource}" if is_other else ""
        message = f"{read.path}{owner}{read.why}"
        if subject is None:  # no exemption for this resource speaks for those that were not reached
            masked = self._secrets.mask(message, False)
            return RunFinding(check, "undecided", masked, read.resource, read=read)
        return replace(self.finding(check, "undecided", message, subject), read=read)

    def finding(
        self, check: Check, status: Status, message: str, resource: ResourceData | None
    ) -> RunFinding:
        """A finding with this status, unless an exemption holds. Says why one does not."""
        message, note = self._secrets.mask(message), ""
        for exemption in self._book.exemptions:
            if exemption.id != check.id or not exemption.covers(resource):
                continue
            place = f"the exemption at {describe(exemption.site)}"
            if check.exemptable is False:
                note = f" ({place} does not hold: this check allows none)"
            elif not check.accepts(exemption):
                note = f" ({place} does not hold: this check allows none from the program)"
            elif exemption.has_expired():
                note = f" ({place} expired after {exemption.until})"
            else:
                reason = self._secrets.mask(exemption.reason, short_ones=False)
                return RunFinding(check, "exempt", message, resource, reason)
        return RunFinding(check, status, message + note, resource)


def _has_rejected(attempt: Attempt) -> bool:
    """Whether a check of one resource has rejected it."""
    rejected = (each.resource for each in attempt.objections if each.is_rejection)
    return attempt.subject is not None and attempt.subject in rejected


def _describe_error(error: Exception) -> str:
    what = str(error)
    if not isinstance(error, RunError):
        what = "".join(traceback.format_exception_only(error)).strip()
    place = describe(problems.raised_at(error) or NOWHERE)
    return f"the check broke{f' at {place}' if place else ''}: {what}"
