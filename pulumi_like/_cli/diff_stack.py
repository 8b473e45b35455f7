"""One stack in `pulumi-like diff`: its two sides run in workers, and then their probes."""

from __future__ import annotations

import argparse
import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path
from typing import Any

from pulumi_like._cli.diff_report import StackReport
from pulumi_like._cli.diff_worker import Order, Result
from pulumi_like._cli.parcels import pack, unpack
from pulumi_like._cli.running import environment_of, preview_settings, runtime_options, supervise
from pulumi_like._cli.targets import Target, shown
from pulumi_like._cli.text import listed
from pulumi_like._cli.verdicts import decide, findings_of, first_trial
from pulumi_like._diff import probing
from pulumi_like._diff.choices import Choices, wants_a_probe
from pulumi_like._diff.comparison import compare
from pulumi_like._diff.improvising import Plan
from pulumi_like._diff.listing import Listing
from pulumi_like._diff.origins import SETTING, alike
from pulumi_like._diff.runs import as_base
from pulumi_like._diff.schemas import Schemas
from pulumi_like._diff.steps import Step
from pulumi_like._diff.values import rewrite
from pulumi_like._host.environments.environment import Environment, Layout
from pulumi_like._host.errors import HostError
from pulumi_like._host.workers.job import Assignment
from pulumi_like._project.config import load_stack_config
from pulumi_like._project.errors import ProjectError
from pulumi_like._project.project import load_project
from pulumi_like._project.rules import located
from pulumi_like._protocol.values import ENCRYPTED

_WORKER = "pulumi_like._cli.diff_worker"
#: Of a path in a value, as it is and in JSON. They differ on Windows.
_SPELLINGS = str, Path.as_posix, lambda path: str(path).replace("\\", "\\\\")


@dataclass(repr=False)
class Given:
    """What all stacks have in common."""

    arguments: argparse.Namespace
    #: BASE, if it is a file.
    saved: Listing | None
    mocks: dict[str, Any]
    schemas: Schemas
    base_python: Environment | None


@dataclass(repr=False)
class _Side:
    job: Assignment
    environment: Environment
    order: Order
    doing: str

    async def run(
        self, before: Listing | None = None, is_quiet: bool = False, **changes: Any
    ) -> Result:
        """`before` is None for the old side. `changes` are to the plan."""
        plan = replace(self.order.plan, **changes)
        if before is not None and plan.is_paired:
            plan = replace(plan, asked=before.questions)
        order = pack(replace(self.order, before=before, plan=plan))
        verdict = await supervise(
            replace(self.job, target={**self.job.target, "order": order}),
            self.environment,
            prints_to_stderr=True,
            module=_WORKER,
            doing=self.doing + " again" * plan.is_probe,
            quiet=is_quiet or plan.is_probe or before is None,
        )
        if verdict.report is None:
            raise HostError(verdict.error)
        result: Result = unpack(verdict.report)
        if result.errors and (before is None or plan.is_probe):
            raise HostError("\n".join(result.errors))
        if before is None:
            for entry in result.listing.entries.values():
                entry.inputs, entry.outputs = rewrite([entry.inputs, entry.outputs], plan.as_here)
            as_base(result.listing)
        return result


class StackDiff:
    def __init__(self, given: Given, target: Target) -> None:
        self._given, self.target = given, target
        self.report = StackReport(shown(target.folder), "", target.stack)
        #: How progress names it.
        self.title = ""
        #: The runs of each side that were compared, once both have succeeded.
        self.results: tuple[list[Result], ...] = ()
        #: The names of the settings that differ, without their namespaces.
        self.changed_settings: set[str] = set()
        #: The lines of the choices that differ, with their paths from the repository's top.
        self.choices: set[tuple[str, int]] = set()
        self._notes: list[str] = []

    @property
    def _urn(self) -> str:
        return probing.stack_urn(self.report.project, self.report.stack)

    def doubt(self, type_: str, file: Path, reason: str, line: int = 0) -> None:
        """Add an `unknown` step that is about a file."""
        name = shown(file, self.target.folder)
        source = f"{name}:{line}" if line else name
        self._add([Step("unknown", self._urn, name, type_, source=source, reasons=[reason])])

    def _add(self, steps: list[Step]) -> None:
        self.report.diff = replace(self.report.diff, steps=[*steps, *self.report.diff.steps])

    async def compare(self) -> None:
        given, report, (old_root, new_root) = self._given, self.report, self.target.roots()
        new = await self._side(new_root) if new_root else None
        old, before = await self._old_side(old_root, new) if old_root else (None, None)
        base = given.saved or (before.listing if before else Listing("run"))
        after = await new.run(base) if new else Result(Listing("run"))
        if new and given.saved is not None and not after.errors:
            self._add(await self._probe_alone(new, base, after.listing))
        doubts, report.diff = report.diff.steps, compare(base, after.listing, given.schemas)
        self._add(doubts)
        if given.saved is None and not after.errors:
            self.results = [before] if before else [], [after] if new else []
            if old and new and before:
                await self._probe_both(old, new, before, after)
                self._compare_settings(old, new)
        notes = [*self._whereabouts(before is not None), *report.diff.notes, *after.warnings]
        report.diff = replace(report.diff, notes=notes + self._notes)
        report.errors = after.errors
        if new:
            seen = await decide(after.seen, self._for_checks(new.job, after), new.environment)
            report.findings, report.checks = findings_of(seen), seen.checks

    def _for_checks(self, job: Assignment, after: Result) -> Assignment:
        """To the runs that decide checks, a setting that ESC may supply is an encrypted one."""
        settings = job.settings
        keys = {each.key for each in after.seen.foreign if each.table == "config"}
        keys -= settings.config.keys()
        config = {**settings.config, **dict.fromkeys(keys, ENCRYPTED)}
        settings = replace(settings, config=config, secret_keys=settings.secret_keys | keys)
        trial = first_trial(settings, self._given.arguments.config)
        return replace(job, settings=settings, target={**job.target, **trial})

    def _whereabouts(self, has_old_side: bool) -> list[str]:
        old, new, base = self.target.old, self.target.new, self._given.arguments.base
        if new is None:
            return ["the stack or its project is removed, so nothing declares its resources"]
        if not has_old_side and self._given.saved is None:
            return [f"{base} does not have this stack, so everything is new"]
        return [f"the project has moved from {shown(old)}"] if old and old != new else []

    async def _side(
        self, root: Path, is_old: bool = False, python: Environment | None = None
    ) -> _Side:
        given, checkout = self._given, self.target.checkout
        arguments, notes = given.arguments, [] if is_old else self._notes
        project = load_project(root)
        self.report.project = self.report.project or project.name
        options = runtime_options(project, [])
        layout = Layout(project.root, project.program_directory, options)
        environment = python or await environment_of(layout, notes)
        flags = argparse.Namespace(stack=self.target.stack, config=arguments.config, format="json")
        flags.explain = flags.strict = flags.debug = False
        settings = preview_settings(flags, project, options, notes)
        self.report.stack = settings.stack
        rules = [] if is_old else [located(each, ".") for each in arguments.rules]
        job = Assignment(
            settings=replace(settings, strict=settings.strict and not is_old),
            entry=project.entry(),
            cwd=str(project.program_directory),
            variables=environment.variables(os.environ),
            target=given.mocks | first_trial(settings, arguments.config),
            rules=[*rules, *options.outside_rules(project.root)],
        )
        sealed = load_stack_config(project, self.target.stack, dict(arguments.config)).sealed
        order = Order(None, given.schemas, Plan(sealed, is_paired=given.saved is None))
        if checkout and checkout.changed:
            order.watched = str(checkout.copy if is_old else checkout.top)
        if checkout and is_old:
            order.redirect = str(checkout.top), str(checkout.copy)
            folders = (root, self.target.folder), (checkout.copy, checkout.top)
            moves = {spell(old): spell(new) for old, new in folders for spell in _SPELLINGS}
            order.plan = replace(order.plan, moves=list(moves.items()))
        doing = f"{self.title} Running {arguments.base if is_old else 'the new program'}"
        return _Side(job, environment, order, doing.lstrip())

    async def _old_side(self, root: Path, new: _Side | None) -> tuple[_Side | None, Result | None]:
        checkout, given = self.target.checkout, self._given
        assert checkout is not None
        try:
            old = await self._side(
                root, True, given.base_python or (new.environment if new else None)
            )
            return old, await old.run()
        except (HostError, ProjectError) as error:
            # A stack needs no file, but one that cannot run without its file did not exist.
            with suppress(ProjectError):
                if not load_project(root).stacks() and load_project(self.target.folder).stacks():
                    return None, None
            message = str(error).replace(str(checkout.copy), str(checkout.top))
            raise HostError(f"the program of {given.arguments.base} failed: {message}") from None

    async def _probe_alone(self, new: _Side, saved: Listing, after: Listing) -> list[Step]:
        new = replace(new, order=replace(new.order, watched=str(self.target.folder)))
        for is_long in (True, False) if after.questions else ():
            with suppress(HostError):
                probe = await new.run(saved, is_probe=True, is_long=is_long)
                usual = await new.run(saved, is_quiet=True)
                probing.apply_probe(after, probe.listing)
                lost = Choices(usual.noted, probe.noted, False, ()).losing
                why = "a made-up value decides a choice in {}, and BASE does not say how it went"
                self.doubt_lines([(self.target.folder / path, n) for path, n in lost], why, usual)
                return []
        return probing.without_a_probe(saved, after, self._urn)

    async def _probe_both(self, old: _Side, new: _Side, before: Result, after: Result) -> None:
        usual = before.listing, after.listing
        checkout, given = self.target.checkout, self._given
        may_differ = (checkout and checkout.changed) or given.arguments.rules or given.base_python
        wanted = (each.listing.questions or wants_a_probe(each.noted) for each in (before, after))
        if not may_differ or not (any(wanted) or usual[1].skipped_applies):
            return
        groups = alike(usual[0].questions, usual[1].questions)
        contested = {each.answer for group in groups for part in group for each in part}
        is_whole = False
        for is_long in (True, False):  # A program may fail on more items than it was written for.
            with suppress(HostError):
                how: Any = {"is_probe": True, "is_long": is_long, "contested": contested}
                first = await old.run(None, **how)
                second = await new.run(first.listing, **how)
                probing.mark_made_up(usual[0], first.listing)
                probing.mark_made_up(usual[1], second.listing)
                probed = compare(first.listing, second.listing, given.schemas)
                urns = usual[0].entries.keys() | usual[1].entries.keys()
                self.report.diff = probing.merged(compare(*usual, given.schemas), probed, urns)
                self.results = [before, first], [after, second]
                is_whole = is_long
                break
        if not is_whole:
            self._notes.append(
                "it fails on other stand-ins, such as longer lists; mock its lookups"
            )
        is_followed = is_whole and self.report.diff
        lost = (q for q in probing.replaced_questions(*usual) if q.is_blank or not is_followed)
        self._add(probing.question_steps(lost, self._urn))
        self._compare_choices()

    def _compare_choices(self) -> None:
        """Where no probe has succeeded, every operation counts as steered."""
        urns = [{urn for each in runs for urn in each.listing.entries} for runs in self.results]
        moves = (step for step in self.report.diff.steps if step.op == "move")
        unpaired = (urns[0] ^ urns[1]) - {urn for s in moves for urn in (s.urn, s.old_urn)}
        old, new = (
            Choices(usual.noted, probe[0].noted if probe else {}, usual.is_steered, unpaired)
            for usual, *probe in self.results
        )
        lines = new.beyond(old)
        files = {path for path, _ in lines}
        self.choices = lines | {line for line in old.beyond(new) if line[0] not in files}

    def doubt_lines(self, lines: Iterable[tuple[Path, int]], why: str, *runs: Result) -> None:
        """Add a step for each file. `why` has `{}` for its lines."""
        runs = runs or tuple(side[0] for side in self.results if side)
        mocks = listed(sorted({mock for each in runs for mock in each.mocks}))
        for file, group in groupby(sorted(lines), key=lambda each: each[0]):
            numbers = [number for _, number in group]
            where = f"line{'s' * (len(numbers) > 1)} {listed(list(map(str, numbers)))}"
            reason = why.format(where) + f". To tell, mock what steers it: {mocks}" * bool(mocks)
            self.doubt("code", file, reason, numbers[0])

    def _compare_settings(self, old: _Side, new: _Side) -> None:
        sealed = old.order.plan.sealed, new.order.plan.sealed
        was, now = (
            {**side.job.settings.config, **side.order.plan.sealed.texts} for side in (old, new)
        )
        keys = (key for key in was | now if was.get(key) != now.get(key))
        self.changed_settings = {key.rpartition(":")[2] for key in keys}
        if sealed[0].environment != sealed[1].environment:
            reasons = ["the stack's ESC environments change, and their values are not loaded here"]
            self._add([Step("unknown", self._urn, "environment", SETTING, reasons=reasons)])
