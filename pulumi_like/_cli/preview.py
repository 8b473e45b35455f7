"""`pulumi-like preview`: from a project's files to a report of what its program declares.

The program runs in a worker, as it does under the CLI, so it gets the project's own interpreter and
cannot end the command as a success by exiting.
"""

from __future__ import annotations

import argparse
import asyncio
import json
import os
from typing import Any

from pulumi_like import _system
from pulumi_like._cli.parcels import unpack
from pulumi_like._cli.reports.findings import exit_code, verdict_of
from pulumi_like._cli.running import (
    environment_of,
    mocks_target,
    preview_settings,
    runtime_options,
    supervise,
)
from pulumi_like._cli.text import CommandError
from pulumi_like._cli.verdicts import decide, findings_of, first_trial
from pulumi_like._host.environments.environment import (
    Layout,
)
from pulumi_like._host.errors import HostError
from pulumi_like._host.workers.job import Assignment
from pulumi_like._project.errors import ProjectError
from pulumi_like._project.project import load_project
from pulumi_like._project.rules import located
from pulumi_like._protocol.urn import STACK_REFERENCE
from pulumi_like._rules.checks.findings import wording

_NO_PROVIDER = (
    "No provider ran: nothing was checked against a cloud or compared with a deployed stack."
)


def run(arguments: argparse.Namespace) -> int:
    report: dict[str, Any] = {
        "ok": False,
        "verdict": "failed",
        "project": None,
        "stack": None,
        "root": None,
        "notice": _NO_PROVIDER,
        "resources": [],
        "outputs": {},
        "invokes": [],
        "checks": [],
        "findings": [],
        "logs": [],
        "errors": [],
        "notes": [],
    }
    try:
        asyncio.run(_preview(arguments, report))
    except (HostError, ProjectError) as error:
        if arguments.format == "tree":
            raise CommandError(str(error)) from None
        report["errors"].append({"message": str(error), "urn": None})
    report["verdict"] = verdict_of(not report["ok"], report["findings"])
    status = exit_code(report["verdict"], arguments.allow_undecided)
    report["ok"] = not status
    if arguments.format == "json":
        print(json.dumps(report, indent=2))
    elif arguments.format == "tree":
        from pulumi_like._cli.tree import show

        show(report, arguments.brief)
    else:
        from pulumi_like._cli import reports, tree

        reports.show(report, arguments.format)
        tree.show_messages(report)
    return status


async def _preview(arguments: argparse.Namespace, report: dict[str, Any]) -> None:
    """Fill in `report` as far as the preview gets."""
    notes = report["notes"]
    project = load_project(arguments.directory)
    layout = Layout(project.root, project.program_directory, runtime_options(project, notes))
    settings = preview_settings(arguments, project, layout.options, notes)
    report.update(project=settings.project, stack=settings.stack, root=str(project.root))
    environment = await environment_of(layout, notes)
    is_tree = arguments.format == "tree"
    job = Assignment(
        settings=settings,
        entry=project.entry(),
        cwd=str(project.program_directory),
        variables=environment.variables(os.environ),
        target=mocks_target(arguments.mocks)
        | first_trial(settings, arguments.config)
        | {"live": is_tree},
        terminal=_system.terminal(),
        rules=[
            *(located(name, ".") for name in arguments.rules),
            *layout.options.outside_rules(project.root),
        ],
    )
    verdict = await supervise(job, environment, prints_to_stderr=not is_tree)
    if verdict.report is None:
        raise HostError(verdict.error)
    seen = verdict.report.pop("seen", None)
    if seen is None and verdict.report.get("checks"):
        raise HostError("the project's own pulumi-like is too old to decide checks; upgrade it")
    report.update(verdict.report)
    if seen is not None:
        decided = await decide(unpack(seen), job, environment)
        report.update(checks=decided.checks, findings=findings_of(decided))
        _add_messages(report)
    report["ok"] = verdict.ok
    if guessed := sorted({each["token"] for each in report["invokes"] if not each["mocked"]}):
        notes.append(f"placeholders answered {', '.join(guessed)}; --mocks gives real answers")
    read = {each["type"] for each in report["resources"] if each["kind"] == "read"}
    if guessed := sorted(read - {STACK_REFERENCE}):
        notes.append(f"what --mocks does not say of a read {', '.join(guessed)} is a placeholder")


def _add_messages(report: dict[str, Any]) -> None:
    """Put each finding among the errors or the logs, as a deployment would."""
    for each in report["findings"]:
        rule = f"{each['description']} ({each['rule_source']})".lstrip()
        text = wording(each["id"], each["status"], each["reason"], each["subject"], each["message"])
        where = f"{each['source']}: " if each["source"] else ""
        entry = {"message": f"{where}{text}\n{rule}", "urn": each["resource"], "check": each["id"]}
        if each["status"] == "failed":
            report["errors"].append(entry)
        else:
            severity = "info" if each["status"] == "exempt" else "warning"
            report["logs"].append({"severity": severity, **entry})
