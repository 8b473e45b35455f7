"""The process in which `pulumi-like preview` runs a program, beside the embedded monitor."""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import Any

from pulumi_like._cli.text import printable
from pulumi_like._host.worker import work
from pulumi_like._host.workers.job import Assignment, Verdict
from pulumi_like._monitor.clouds.mocks import MockError, MockTables
from pulumi_like._monitor.embedded import run_embedded
from pulumi_like._monitor.results.records import Log
from pulumi_like._monitor.results.snapshot import snapshot
from pulumi_like._monitor.results.stack import Stack
from pulumi_like._rules.checks.enforcing import enforcer_of
from pulumi_like._rules.checks.findings import CheckFailed
from pulumi_like._rules.checks.rules import Check
from pulumi_like._runtime.problems import Problem
from pulumi_like._sdk.model.run import Run, current_run


def main() -> int:
    return work(_preview)


def _preview(
    job: Assignment, program: Callable[[], None], progress: Callable[[int], None]
) -> Verdict:
    try:
        mocks = MockTables.from_document(job.target["mocks"], job.target["mocks_folder"])
    except MockError as error:
        return Verdict(ok=False, error=f"{job.target['mocks_file']}: {error}")
    runs: list[Run] = []

    def observed_program() -> None:
        runs.append(current_run())
        program()

    # Such messages say what a long run is waiting for. Warnings are better seen below the tree.
    live = ("debug", "info") if job.target["live"] else ()
    hidden = () if job.settings.debug else ("debug",)

    def on_log(log: Log) -> None:
        if log.severity in live and log.severity not in hidden:
            print(f"{log.severity}: {printable(log.message, lines=True)}", file=sys.__stderr__)

    stack = run_embedded(
        observed_program, job.settings, mocks, loopback=True, progress=progress, on_log=on_log
    )
    vars(stack)["_secrets"] = stack._secrets.for_data()
    declared = [urn for run in runs for urn in run.nodes]
    logs = [log for log in stack.logs if log.severity not in (*live, *hidden)]
    checks = [check for run in runs for check in enforcer_of(run).book.checks]
    return Verdict(stack.ok, report=_report(stack, declared, logs) | _verdicts(stack, checks))


def _verdicts(stack: Stack, checks: list[Check]) -> dict[str, Any]:
    first = {check.id: check for check in reversed(checks)}
    return {
        "checks": [
            {
                "id": check.id,
                "description": check.description,
                "severity": check.severity,
                "source": f"{stack._index.relative(check.site[0])}:{check.site[1]}",
            }
            for _, check in sorted(first.items())
        ],
        "findings": [
            {**vars(finding), "resource": finding.resource and finding.resource.urn}
            for finding in stack.findings
        ],
    }


def _error(problem: Problem) -> dict[str, Any]:
    entry = {"message": problem.message, "urn": problem.urn or None}
    error = problem.exception
    return entry | {"check": error.id} if isinstance(error, CheckFailed) else entry


def _report(stack: Stack, declared: list[str], logs: list[Log]) -> dict[str, Any]:
    report = snapshot(stack, details=True)
    # The order of declaration, since that of registration varies from run to run.
    order = {urn: index for index, urn in enumerate(declared)}
    report["resources"].sort(key=lambda resource: order.get(resource["urn"], len(order)))
    report["errors"] = list(map(_error, stack.errors))
    errors = {problem.message for problem in stack.errors}
    report["logs"] = [
        {"severity": log.severity, "message": log.message, "urn": log.urn or None}
        for log in logs
        if log.message not in errors
    ]
    return report
