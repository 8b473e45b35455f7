"""`pulumi-like preview`: from a project's files to a report of what its program declares.

The program runs in a worker, as it does under the CLI, so it gets the project's own interpreter and
cannot end the command as a success by exiting.
"""

from __future__ import annotations

import argparse
import asyncio
import json
import os
import signal
import sys
from pathlib import Path
from typing import Any

from pulumi_like._cli.text import CommandError, Interrupted
from pulumi_like._host.environments.environment import (
    Environment,
    Layout,
    locate,
    python_in,
    users_python,
)
from pulumi_like._host.errors import HostError
from pulumi_like._host.launch import Worker
from pulumi_like._host.options import RUNTIME, RuntimeOptions
from pulumi_like._host.workers.job import Job, Verdict
from pulumi_like._project.config import load_stack_config
from pulumi_like._project.document import read_document
from pulumi_like._project.errors import ProjectError
from pulumi_like._project.program import entry_file
from pulumi_like._project.project import Project, load_project
from pulumi_like._project.rules import located
from pulumi_like._runtime.settings import Settings

_DEFAULT_STACK = "dev"
_NO_PROVIDER = (
    "No provider ran: nothing was checked against a cloud or compared with a deployed stack."
)


def run(arguments: argparse.Namespace) -> int:
    report: dict[str, Any] = {
        "ok": False,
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
    if arguments.format == "json":
        print(json.dumps(report, indent=2))
    elif arguments.format == "tree":
        from pulumi_like._cli.tree import show

        show(report)
    else:
        from pulumi_like._cli import reports

        reports.show(report, arguments.format)
    return 0 if report["ok"] else 1


async def _preview(arguments: argparse.Namespace, report: dict[str, Any]) -> None:
    """Fill in `report` as far as the preview gets."""
    notes = report["notes"]
    project = load_project(arguments.directory)
    layout = Layout(project.root, project.program_directory, _options(project, notes))
    settings = _settings(arguments, project, layout.options, notes)
    report.update(project=settings.project, stack=settings.stack, root=str(project.root))
    environment = await _environment(layout, notes)
    mocks = read_document(Path(arguments.mocks)) if arguments.mocks else {}
    is_tree = arguments.format == "tree"
    job = Job(
        settings=settings,
        entry=str(entry_file(project.program_directory, project.entry_point)),
        cwd=str(project.program_directory),
        variables=environment.variables(os.environ),
        target={"mocks": mocks, "mocks_file": arguments.mocks, "live": is_tree},
        terminal=_terminal(),
        rules=[
            *(located(name, ".") for name in arguments.rules),
            *layout.options.outside_rules(project.root),
        ],
    )
    verdict = await _supervise(job, environment, prints_to_stderr=not is_tree)
    if verdict.report is None:
        raise HostError(verdict.error)
    if job.rules and "findings" not in verdict.report:
        raise HostError("the project's own pulumi-like is too old to run rules; upgrade it")
    report.update(verdict.report, ok=verdict.ok)
    if guessed := sorted({each["token"] for each in report["invokes"] if not each["mocked"]}):
        notes.append(f"placeholders answered {', '.join(guessed)}; --mocks gives real answers")


def _terminal() -> str:
    """The terminal that is our standard input, if the worker can open it too."""
    return os.ttyname(0) if os.isatty(0) and os.access(os.ttyname(0), os.R_OK) else ""


def _options(project: Project, notes: list[str]) -> RuntimeOptions:
    if project.runtime == "python":
        notes.append(
            f"under the CLI this project uses the official SDK until its runtime is {RUNTIME}"
        )
    elif project.runtime != RUNTIME:
        raise project.document.error(
            "runtime", f"the runtime is {project.runtime!r}, and only Python can be previewed"
        )
    try:
        return RuntimeOptions.parse(project.options)
    except HostError as error:
        raise project.document.error("runtime", str(error)) from None


def _settings(
    arguments: argparse.Namespace, project: Project, options: RuntimeOptions, notes: list[str]
) -> Settings:
    stacks = project.stacks()
    usual = stacks[0] if len(stacks) == 1 else _DEFAULT_STACK
    stack = arguments.stack or os.environ.get("PULUMI_STACK") or usual
    *owners, name = stack.split("/")
    config = load_stack_config(project, stack, dict(arguments.config))
    if stacks and name not in stacks:
        notes.append(f"the stack {name} has no configuration file; these do: {', '.join(stacks)}")
    notes += config.notes
    return Settings(
        project=project.name,
        stack=name,
        organization=owners[0] if owners else Settings.organization,
        root_directory=str(project.root),
        dry_run=True,
        config=config.values,
        secret_keys=config.secret_keys,
        strict=arguments.strict or options.strict,
        explain=arguments.explain or options.explain or arguments.format == "json",
        log_idle=arguments.explain or options.explain,
        debug=arguments.debug or options.debug,
        finish_after_failure=True,
    )


async def _environment(layout: Layout, notes: list[str]) -> Environment:
    """The project's own if it has one, and otherwise the one that this command is installed in."""
    virtualenv = await layout.virtualenv()
    if virtualenv is None:
        chosen = os.environ.get("PULUMI_PYTHON_CMD")
        return await users_python() if chosen else Environment.current()
    if python_in(virtualenv).exists():
        return await locate(layout)
    notes.append(f"{virtualenv} has no Python yet, so the program ran on {sys.executable}")
    return Environment.current()


async def _supervise(job: Job, environment: Environment, *, prints_to_stderr: bool) -> Verdict:
    worker = Worker.spawn(environment, "pulumi_like._cli.preview_worker")
    from pulumi_like._cli.progress import Progress  # Loads while the worker starts.

    def on_output(stream: str, data: bytes) -> None:
        progress.write("stderr" if prints_to_stderr else stream, data)

    # Ctrl-C does not reach the worker, which has a session of its own.
    stopping: list[asyncio.Task[int]] = []
    asyncio.get_running_loop().add_signal_handler(
        signal.SIGINT, lambda: stopping.append(asyncio.create_task(worker.child.stop()))
    )
    with Progress() as progress:
        verdict = await worker.run(job, on_output, progress.count)
    if stopping:
        raise Interrupted
    return verdict
