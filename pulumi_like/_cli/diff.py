"""`pulumi-like diff`: runs both sides of each stack in workers, and reports the steps between them.

`pulumi_like._diff.comparison` explains how the two are compared.
"""

from __future__ import annotations

import argparse
import asyncio
import os
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from pathlib import Path

from pulumi_like._cli import diff_report
from pulumi_like._cli.diff_report import StackReport
from pulumi_like._cli.diff_worker import Order, Result
from pulumi_like._cli.parcels import pack, unpack
from pulumi_like._cli.revision import Revision
from pulumi_like._cli.running import (
    environment_of,
    mocks_target,
    preview_settings,
    runtime_options,
    supervise,
)
from pulumi_like._cli.text import CommandError
from pulumi_like._cli.verdicts import decide, findings_of, first_trial
from pulumi_like._diff.comparison import compare
from pulumi_like._diff.listing import Listing
from pulumi_like._diff.probing import apply_probe, with_other_secrets
from pulumi_like._diff.readers import DiffError, read_base
from pulumi_like._diff.runs import as_base, doubt_files, doubt_other_calls, doubt_secrets
from pulumi_like._diff.schema_sources import load_schemas
from pulumi_like._diff.values import rewrite
from pulumi_like._host.environments.environment import Environment, Layout
from pulumi_like._host.errors import HostError
from pulumi_like._host.workers.job import Assignment
from pulumi_like._project.errors import ProjectError
from pulumi_like._project.project import Project, load_project
from pulumi_like._project.root import enclosing_project
from pulumi_like._project.rules import located
from pulumi_like._protocol import urn

_WORKER = "pulumi_like._cli.diff_worker"


def run(arguments: argparse.Namespace) -> int:
    try:
        with tempfile.TemporaryDirectory(prefix="pulumi-like-") as scratch:
            outcomes = asyncio.run(_Command(arguments, Path(scratch)).outcomes())
    except (DiffError, HostError, ProjectError) as error:
        raise CommandError(str(error)) from None
    return diff_report.show(outcomes, arguments)


@dataclass
class _Target:
    project: Project
    #: None for the usual one.
    stack: str | None
    #: How progress names it.
    title: str = ""
    #: Whether the old program cannot do with placeholders for its resources' outputs.
    ids_only: bool = False


class _Command:
    def __init__(self, arguments: argparse.Namespace, scratch: Path) -> None:
        self._arguments = arguments
        base = arguments.base
        is_file = os.path.exists(base) and not os.path.isdir(base)
        self._base = read_base(base) if is_file else Revision(base, scratch)
        self._mocks = mocks_target(arguments.mocks)
        self._schemas = load_schemas(arguments.schema)

    async def outcomes(self) -> list[StackReport]:
        targets = list(self._targets())
        if not targets:
            raise CommandError(f"no stack's file matches {', '.join(self._arguments.stack)}")
        if len(targets) > 1 and isinstance(self._base, Listing):
            raise CommandError("a file holds one stack; to compare several, give a git revision")
        outcomes = []
        for number, target in enumerate(targets, 1):
            outcome = StackReport(os.path.relpath(target.project.root), target.project.name)
            if len(targets) > 1:
                target.title = f"[{number}/{len(targets)}] {outcome.directory} {target.stack or ''}"
                diff_report.show_progress(target.title)
            try:
                await self._compare(target, outcome)
            except (HostError, ProjectError) as error:
                if len(targets) == 1 and self._arguments.format == "text":
                    raise
                outcome.errors.append(str(error))
            outcomes.append(outcome)
        return outcomes

    def _targets(self) -> Iterator[_Target]:
        projects = map(load_project, self._arguments.directories or ["."])
        for project in {each.root: each for each in projects}.values():
            stacks: list[str | None] = []
            for name in self._arguments.stack or [self._saved_stack()]:
                is_pattern = name and "*" in name
                matching = (each for each in project.stacks() if fnmatchcase(each, name or ""))
                stacks += matching if is_pattern else [name]
            yield from (_Target(project, stack) for stack in dict.fromkeys(stacks))

    def _saved_stack(self) -> str | None:
        """The stack that a file was written for."""
        urns = self._base.entries if isinstance(self._base, Listing) else ()
        return next((urn.parse(each).stack for each in urns), None)

    async def _compare(self, target: _Target, outcome: StackReport) -> None:
        notes: list[str] = []
        outcome.stack = target.stack or ""
        project = target.project
        layout = Layout(project.root, project.program_directory, runtime_options(project, []))
        environment = await environment_of(layout, notes)
        job = self._job(project, target.stack, environment, notes)
        job = replace(
            job, rules=[*(located(each, ".") for each in self._arguments.rules), *job.rules]
        )
        outcome.stack, target.stack = job.settings.stack, target.stack or job.settings.stack
        if isinstance(self._base, Revision):
            before = await self._old_side(self._base, target, environment, notes)
        elif self._saved_stack() in (None, outcome.stack):
            before = self._base
        else:
            whose = f"{self._arguments.base} is of the stack {self._saved_stack()}"
            raise CommandError(f"{whose}, not of {outcome.stack}")
        doing = f"{target.title} Running the new program".lstrip()
        order = Order(before, self._schemas, ids_only=target.ids_only)
        after = await self._run(job, environment, order, doing)
        if isinstance(self._base, Revision):
            differs = self._base.checkout(project.root).differs_by_ignored_files
            files = after.listing.files.items()
            digests = {digest for digest, path in files if differs(Path(job.cwd, path))}
            doubt_files(after.listing, digests, "has files that git ignores, so BASE lacks them")
        if after.errors and before.origin != "state":
            notes.append("outputs were placeholders; if the program failed on one, see --mocks")
        if not after.listing.probed:
            doubt_other_calls(before, after.listing)
        diff = compare(before, after.listing, self._schemas)
        outcome.diff = replace(diff, notes=[*diff.notes, *after.warnings, *notes])
        seen = await decide(after.seen, job, environment)
        outcome.errors, outcome.findings, outcome.checks = (
            after.errors,
            findings_of(seen),
            seen.checks,
        )

    def _job(
        self, project: Project, stack: str | None, environment: Environment, notes: list[str]
    ) -> Assignment:
        options = runtime_options(project, [])
        given = argparse.Namespace(stack=stack, config=self._arguments.config, format="json")
        given.explain = given.strict = given.debug = False
        settings = preview_settings(given, project, options, notes)
        return Assignment(
            settings=settings,
            entry=project.entry(),
            cwd=str(project.program_directory),
            variables=environment.variables(os.environ),
            target=self._mocks | first_trial(settings, self._arguments.config),
            rules=options.outside_rules(project.root),
        )

    async def _old_side(
        self, revision: Revision, target: _Target, environment: Environment, notes: list[str]
    ) -> Listing:
        checkout = revision.checkout(target.project.root)
        root = checkout.twin(target.project.root)
        if enclosing_project(root) != root or not any(root.glob("Pulumi.*")):
            notes.append(f"{revision.name} has no project in this folder, so everything is new")
            return Listing("run")

        def as_here(leaf: object) -> object:
            """A path in the copy, as it would be in the working tree."""
            return (
                leaf.replace(str(checkout.copy), str(checkout.top)) if type(leaf) is str else leaf
            )

        order = Order(None, self._schemas, redirect=(str(checkout.top), str(checkout.copy)))
        doing = f"{target.title} Running {revision.name}".lstrip()
        try:
            job = self._job(load_project(root), target.stack, environment, [])
            job = replace(job, settings=replace(job.settings, strict=False))
            result = await self._run(job, environment, order, doing)
            if errors := result.errors:
                result = await self._run(job, environment, replace(order, ids_only=True), doing)
                if result.errors:
                    raise HostError("\n".join(errors))
                target.ids_only, cause = True, errors[0].partition("\n")[0]
                notes.append(f"outputs are unknown, as placeholders failed; see --mocks: {cause}")
        except (HostError, ProjectError) as error:
            raise HostError(
                f"the program of {revision.name} failed: {as_here(str(error))}"
            ) from None
        for entry in result.listing.entries.values():
            entry.inputs, entry.outputs = rewrite([entry.inputs, entry.outputs], as_here)
        return as_base(result.listing)

    async def _run(
        self, job: Assignment, environment: Environment, order: Order, doing: str
    ) -> Result:
        """Run one side, and again with other placeholders if it needed any."""

        async def once(job: Assignment, order: Order) -> Result:
            verdict = await supervise(
                replace(job, target={**job.target, "order": pack(order)}),
                environment,
                prints_to_stderr=True,
                module=_WORKER,
                doing=doing + " again" * order.is_probe,
                quiet=order.is_probe or order.before is None,
            )
            if verdict.report is None:
                raise HostError(verdict.error)
            result: Result = unpack(verdict.report)
            return result

        result = await once(job, order)
        if result.has_guessed and not result.errors:
            other = replace(job, settings=with_other_secrets(job.settings))
            with suppress(HostError):
                probe = await once(other, replace(order, is_probe=True))
                if not probe.errors:
                    apply_probe(result.listing, probe.listing)
        doubt_secrets(result.listing)
        return result
