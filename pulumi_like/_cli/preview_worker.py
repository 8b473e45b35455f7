"""The process in which `pulumi-like preview` runs a program, beside the embedded monitor."""

from __future__ import annotations

from collections.abc import Callable

from pulumi_like._host.job import Job, Verdict
from pulumi_like._host.worker import work
from pulumi_like._monitor.embedded import run_embedded
from pulumi_like._monitor.mocks import MockError, Mocks
from pulumi_like._monitor.snapshot import snapshot
from pulumi_like._runtime.current import current_run
from pulumi_like._runtime.run import Run


def main() -> int:
    return work(_preview)


def _preview(job: Job, program: Callable[[], None], progress: Callable[[int], None]) -> Verdict:
    try:
        mocks = Mocks.from_document(job.target["mocks"])
    except MockError as error:
        return Verdict(ok=False, error=f"{job.target['mocks_file']}: {error}")
    runs: list[Run] = []

    def observed_program() -> None:
        runs.append(current_run())
        program()

    stack = run_embedded(observed_program, job.settings, mocks, loopback=True, progress=progress)
    report = snapshot(stack, details=True)
    # The order of declaration, since that of registration varies from run to run.
    order = {urn: index for run in runs for index, urn in enumerate(run.nodes)}
    report["resources"].sort(key=lambda resource: order.get(resource["urn"], len(order)))
    errors = [{"message": problem.message, "urn": problem.urn or None} for problem in stack.errors]
    reported = {problem.message for problem in stack.errors}
    logs = [
        {"severity": log.severity, "message": log.message, "urn": log.urn or None}
        for log in stack.logs
        if log.message not in reported and (job.settings.debug or log.severity != "debug")
    ]
    return Verdict(stack.ok, report={**report, "logs": logs, "errors": errors})
