"""The process in which `pulumi-like preview` runs a program, beside the embedded monitor."""

from __future__ import annotations

import linecache
import re
import sys
from collections.abc import Callable
from typing import Any

from pulumi_like._cli.parcels import pack, unpack
from pulumi_like._cli.text import printable
from pulumi_like._host.worker import work
from pulumi_like._host.workers.job import Assignment, Verdict
from pulumi_like._monitor.clouds.mocked_cloud import CommandCloud
from pulumi_like._monitor.clouds.mocks import MockError, MockTables
from pulumi_like._monitor.embedded import advised, run_embedded
from pulumi_like._monitor.results.records import Log
from pulumi_like._monitor.results.snapshot import snapshot
from pulumi_like._monitor.results.stack import Stack
from pulumi_like._monitor.verdicts.trials import Sighting, Trial
from pulumi_like._sdk.model.run import Run, current_run


def main() -> int:
    return work(_preview)


def _preview(
    job: Assignment, program: Callable[[], None], progress: Callable[[int], None]
) -> Verdict:
    try:
        mocks = MockTables.from_document(job.target["mocks"], job.target.get("mocks_folder", ""))
    except MockError as error:
        return Verdict(ok=False, error=f"{job.target['mocks_file']}: {error}")
    # An older command sends none, and learns of failed checks from the errors.
    trial = unpack(job.target["trial"]) if "trial" in job.target else Trial(is_quiet=False)
    seen = Sighting()
    if job.target.get("is_for_checks"):
        run_embedded(
            program,
            job.settings,
            mocks,
            progress=progress,
            make_cloud=CommandCloud,
            trial=trial,
            seen=seen,
        )
        return Verdict(True, report=pack(seen))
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
        observed_program,
        job.settings,
        mocks,
        loopback=True,
        progress=progress,
        on_log=on_log,
        make_cloud=CommandCloud,
        trial=trial,
        seen=seen,
    )
    vars(stack)["_secrets"] = stack._secrets.for_data()
    declared = [urn for run in runs for urn in run.nodes]
    logs = [log for log in stack.logs if log.severity not in (*live, *hidden)]
    report = _report(stack, declared, logs) | {"seen": pack(seen)}
    if job.target["live"]:  # for the tree
        classes = (each for run in runs for each in run.stack.declared.items())
        report["from_sdks"] = {token: _from_sdk(cls) for token, cls in classes}
    return Verdict(stack.ok, report=report)


def _from_sdk(cls: type) -> list[str]:
    """The texts in the options that a generated class gives to each of its resources."""
    init = getattr(cls, "_internal_init", None)
    utilities: Any = getattr(init, "__globals__", {}).get("_utilities")
    if init is None or not hasattr(utilities, "get_resource_opts_defaults"):
        return []
    defaults = utilities.get_resource_opts_defaults()
    code = init.__code__
    numbers = {number for *_, number in code.co_lines() if number}
    lines = (linecache.getline(code.co_filename, number) for number in numbers)
    made = "".join(line for line in lines if "ResourceOptions(" in line)
    return [defaults.version, defaults.plugin_download_url, *re.findall(r'"([^"]*)"', made)]


def _report(stack: Stack, declared: list[str], logs: list[Log]) -> dict[str, Any]:
    report = snapshot(stack, details=True)
    # The order of declaration, since that of registration varies from run to run.
    order = {urn: index for index, urn in enumerate(declared)}
    report["resources"].sort(key=lambda resource: order.get(resource["urn"], len(order)))
    report["errors"] = [{"message": advised(e, stack), "urn": e.urn or None} for e in stack.errors]
    errors = {problem.message for problem in stack.errors}
    report["logs"] = [
        {"severity": log.severity, "message": log.message, "urn": log.urn or None}
        for log in logs
        if log.message not in errors
    ]
    return report
