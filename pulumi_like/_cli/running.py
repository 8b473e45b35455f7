"""What the commands share that run a project's program in a worker, with no engine."""

from __future__ import annotations

import argparse
import asyncio
import os
import sys
from pathlib import Path
from typing import Any

from pulumi_like import _system
from pulumi_like._cli.text import Interrupted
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
from pulumi_like._host.workers.job import Assignment, Verdict
from pulumi_like._project.config import load_stack_config
from pulumi_like._project.document import read_document
from pulumi_like._project.project import Project
from pulumi_like._sdk.running.settings import Settings

DEFAULT_STACK = "dev"
_LAST_WORDS = 2000
#: Those that are running, each with the task that stops it, if any.
_WORKERS: dict[Worker, asyncio.Task[int] | None] = {}


def runtime_options(project: Project, notes: list[str]) -> RuntimeOptions:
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


def preview_settings(
    arguments: argparse.Namespace, project: Project, options: RuntimeOptions, notes: list[str]
) -> Settings:
    stacks = project.stacks()
    usual = stacks[0] if len(stacks) == 1 else DEFAULT_STACK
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


def mocks_target(file: str | None) -> dict[str, Any]:
    """What a worker is told of the mocks file."""
    return {
        "mocks": read_document(Path(file)) if file else {},
        "mocks_file": file,
        "mocks_folder": os.path.dirname(os.path.abspath(file or ".")),
    }


async def environment_of(layout: Layout, notes: list[str]) -> Environment:
    """The project's own if it has one, and otherwise the one that this command is installed in."""
    virtualenv = await layout.virtualenv()
    if virtualenv is None:
        chosen = os.environ.get("PULUMI_PYTHON_CMD")
        return await users_python() if chosen else Environment.current()
    if python_in(virtualenv).exists():
        return await locate(layout)
    notes.append(f"{virtualenv} has no Python yet, so the program ran on {sys.executable}")
    return Environment.current()


async def supervise(
    job: Assignment,
    environment: Environment,
    *,
    prints_to_stderr: bool,
    module: str = "pulumi_like._cli.preview_worker",
    doing: str = "Running the program",
    quiet: bool = False,
) -> Verdict:
    """Run a job in the worker of `module`, and show progress. `quiet` drops what it prints."""
    worker = Worker.spawn(environment, module)
    from pulumi_like._cli.progress import Progress  # Loads while the worker starts.

    hidden = bytearray()

    def on_output(stream: str, data: bytes) -> None:
        if not quiet:
            progress.write("stderr" if prints_to_stderr else stream, data)
        elif stream == "stderr":
            hidden[:] = (hidden + data)[-_LAST_WORDS:]

    # Ctrl-C does not reach the workers, which have sessions of their own.
    _WORKERS[worker] = None
    _system.on_interrupt(_stop_workers)
    try:
        with Progress(doing) as progress:
            verdict = await worker.run(job, on_output, progress.count)
    finally:
        stopping = _WORKERS.pop(worker)
    if stopping:
        raise Interrupted
    if verdict.report is None and hidden:  # which may say why
        return verdict._replace(error=f"{verdict.error}\n{hidden.decode(errors='replace').strip()}")
    return verdict


def _stop_workers() -> None:
    if not _WORKERS:
        raise KeyboardInterrupt
    for worker in _WORKERS:
        _WORKERS[worker] = asyncio.create_task(worker.child.stop())
