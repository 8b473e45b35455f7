"""Checks in a program: when they run, and what their findings do to the run.

A resource is checked once no transform of ours is still to come. If none applies, that is just
before its request is sent. Otherwise it is inside the last transform callback, before the reply, so
a check costs no round trip either way. A failure keeps back the request or the reply, and the
engine never acts on the resource. A preview fails only at its end, so that it lists everything.

Stack checks run when the program has finished, and before the signal that lets the engine delete.
A check that is registered late first catches up with the resources that have been sent.
"""

from __future__ import annotations

from collections.abc import Awaitable, Iterable
from typing import Any

from pulumi_like._protocol.spelling import suggestion
from pulumi_like._protocol.urn import STACK_TYPE
from pulumi_like._rules.checks.evaluation import Evaluator
from pulumi_like._rules.checks.findings import CheckFailed, RunFinding
from pulumi_like._rules.checks.rules import Check, Exemption, RuleBook
from pulumi_like._rules.checks.submitted import DefaultProviders, SubmittedResource
from pulumi_like._rules.transform.pipeline import rules_of
from pulumi_like._rules.transform.submissions import Submission
from pulumi_like._rules.views.data import ResourceData
from pulumi_like._runtime import problems
from pulumi_like._runtime.core.job import Job, Steps
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._runtime.site import NOWHERE
from pulumi_like._sdk.model.callbacks import DEPTH
from pulumi_like._sdk.model.output_steps import flatten
from pulumi_like._sdk.model.run import Run


class Enforcer:
    """Holds a run's checks, and applies them to what the program submits."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._submissions = rules_of(run).submissions
        self.book = RuleBook()
        self.evaluator = Evaluator(run, self.book)
        #: Whether the code that is running is that of rules from outside the program.
        self.is_outside = False
        # Under the official mocks a run has no end, at which a preview could fail.
        self._fails_at_the_end = run.settings.dry_run and not run.settings.lenient
        self._findings: dict[tuple[str, str, str, str], RunFinding] = {}
        #: A live view, in the order in which they were made.
        self.findings = self._findings.values()
        self._default_providers = DefaultProviders(run)

    def wait(self, awaitable: Awaitable[Any]) -> Any:
        """Block the calling code until an awaitable has its result."""
        return self._run.waits.block(Job(self._run.jobs, flatten(awaitable), "a check", NOWHERE))[0]

    def add(self, check: Check) -> None:
        """Put a check in force, also for the resources that have been declared."""
        audit = rules_of(self._run).audit
        if check.of_stack and self._run.settings.lenient:
            raise ProgramError(
                f"the stack check {check.id} cannot run under set_mocks, where a program has no "
                "end; use testing.run"
            )
        self.book.add(check)
        audit.note(check.selection, check.site)
        audit.note_registration()
        self._submissions.reviewer = self
        self._default_providers.note(check)
        for node in rules_of(self._run).transforms.unwatched[:1]:
            (self._run.report.warn if self._run.settings.lenient else audit.refuse)(
                f"the check {check.id} does not see the children of {node}, which was sent to the "
                "engine before it. Register it earlier.",
                check.site,
            )
        if not check.of_stack and self._submissions.by_urn:
            Job(self._run.jobs, self._catch_up(), "", NOWHERE, required=True).start()

    def exempt(self, exemption: Exemption) -> None:
        self.book.exemptions.append(exemption)
        rules_of(self._run).audit.note(exemption.selection, exemption.site, is_rule=False)
        rules_of(self._run).audit.note_registration()

    def review(self, submission: Submission) -> Steps[None]:
        """Run the checks that have not seen a resource yet. Raises `CheckFailed` in an update."""
        yield from ()
        checks = self.book.checks[submission.checks_run :]
        submission.checks_run += len(checks)
        if checks and submission.node.type != STACK_TYPE:
            DEPTH.set(submission.node.depth + 1)
            resource = SubmittedResource(self._run, submission)
            for provider, unmet in self._default_providers.to_review(resource):
                self._report(self.evaluator.check_resource(provider, unmet))
            self._report(self.evaluator.check_resource(resource, checks, self._find))

    def _find(self, urn: str) -> SubmittedResource | None:
        submission = self._submissions.by_urn.get(urn)
        return None if submission is None else SubmittedResource(self._run, submission)

    def _catch_up(self) -> Steps[None]:
        for submission in tuple(self._submissions.by_urn.values()):
            if submission.is_final:
                yield from self.review(submission)

    def review_stack(self) -> Steps[None]:
        """Run the stack checks, after any check that some resource has yet to meet."""
        submissions = tuple(self._submissions.by_urn.values())
        for submission in submissions:
            yield from self.review(submission)
        self.point_out_unknown_ids()
        resources = []
        if self.book.exemptions or any(check.of_stack for check in self.book.checks):
            resources = [SubmittedResource(self._run, each) for each in submissions]
            self._point_out_idle_exemptions([*resources, *self._default_providers.seen.values()])
        self._report(self.evaluator.check_stack(resources))

    def _point_out_idle_exemptions(self, resources: list[ResourceData]) -> None:
        for exemption in self.book.exemptions:
            if not any(map(exemption.covers, (None, *resources))):
                # No failure even under `strict`, since it may be meant for another stack.
                text = f"the exemption from {exemption.id} matches no resource"
                self._run.report.log("WARNING", problems.located(exemption.site, text))

    def conclude(self) -> None:
        """Fail a preview for its failed findings."""
        run = self._run
        for finding in self.findings if self._fails_at_the_end else ():
            if finding.status == "failed" and run.report.halted:  # it takes no further failures
                run.report.log("ERROR", problems.located(finding.site, str(finding)), finding.urn)
            elif finding.status == "failed":
                self._fail(finding, go_on=True)

    def _fail(self, finding: RunFinding, go_on: bool) -> CheckFailed:
        error = CheckFailed(str(finding))
        error.id = finding.id
        self._run.report.fail(error, site=finding.site, urn=finding.urn, go_on=go_on)
        return error

    def point_out_unknown_ids(self) -> None:
        """Warn of each exemption whose ID no check has."""
        ids = {check.id for check in self.book.checks}
        for exemption in self.book.exemptions:
            if exemption.id not in ids:
                hint = suggestion(exemption.id, ids)
                self._run.report.warn(f"no check has the ID {exemption.id!r}{hint}", exemption.site)

    def _report(self, findings: Iterable[RunFinding]) -> None:
        run = self._run
        failures = []
        for finding in findings:
            key = finding.id, finding.urn, finding.status, finding.message
            if self._findings.setdefault(key, finding) is not finding:
                continue
            if finding.status == "failed":
                failures.append(finding)
            else:
                severity = "INFO" if finding.status == "exempt" else "WARNING"
                run.report.log(severity, problems.located(finding.site, str(finding)), finding.urn)
        if failures and not self._fails_at_the_end:
            for finding in failures[:-1]:
                self._fail(finding, go_on=True)
            raise self._fail(failures[-1], go_on=False)


def enforcer_of(run: Run) -> Enforcer:
    """A run's checks, which join its pipeline when they are first asked for."""
    rules = rules_of(run)
    if not isinstance(rules.checks, Enforcer):
        rules.checks = Enforcer(run)
    return rules.checks
