"""The process in which `pulumi-like preview` runs a program, beside the embedded monitor."""

from __future__ import annotations

import time
from collections.abc import Callable

from pulumi_like._host.job import Job, Verdict
from pulumi_like._host.worker import work
from pulumi_like._monitor.embedded import run_embedded
from pulumi_like._monitor.mocks import MockError, Mocks
from pulumi_like._monitor.snapshot import snapshot

_PROGRESS_SECONDS = 0.1


def main() -> int:
    return work(_preview)


def _preview(job: Job, program: Callable[[], None], report_count: Callable[[int], None]) -> Verdict:
    try:
        mocks = Mocks.from_document(job.target["mocks"])
    except MockError as error:
        return Verdict(ok=False, error=f"{job.target['mocks_file']}: {error}")
    due = 0.0

    def progress(count: int) -> None:
        nonlocal due
        if (now := time.monotonic()) >= due:
            due = now + _PROGRESS_SECONDS
            report_count(count)

    stack = run_embedded(program, job.settings, mocks, loopback=True, progress=progress)
    report = snapshot(stack, details=True)
    order = {resource.urn: index for index, resource in enumerate(stack.resources)}
    report["resources"].sort(key=lambda resource: order.get(resource["urn"], -1))
    errors = [{"message": problem.message, "urn": problem.urn or None} for problem in stack.errors]
    reported = {problem.message for problem in stack.errors}
    logs = [
        {"severity": log.severity, "message": log.message, "urn": log.urn or None}
        for log in stack.logs
        if log.message not in reported and (job.settings.debug or log.severity != "debug")
    ]
    return Verdict(stack.ok, report={**report, "logs": logs, "errors": errors})
