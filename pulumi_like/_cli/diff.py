"""`pulumi-like diff`: compares stacks side by side, and reports the steps.

`pulumi_like._diff.comparison` explains how two sides are compared.
"""

from __future__ import annotations

import argparse
import asyncio
import os
import shutil
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from fnmatch import fnmatch
from pathlib import Path

from pulumi_like import _system
from pulumi_like._cli import diff_report, targets
from pulumi_like._cli.dependencies import changed_lists
from pulumi_like._cli.diff_stack import Given, StackDiff
from pulumi_like._cli.revision import Checkout, Revision
from pulumi_like._cli.running import mocks_target
from pulumi_like._cli.targets import Target
from pulumi_like._cli.text import CommandError, listed, printable
from pulumi_like._diff.listing import Entry, Listing
from pulumi_like._diff.readers import DiffError, read_base
from pulumi_like._diff.schema_sources import load_schemas
from pulumi_like._diff.schemas import Schemas
from pulumi_like._diff.unrun import Side, unrun
from pulumi_like._diff.values import leaves
from pulumi_like._diff.verdicts import may_replace_with_files
from pulumi_like._host.environments.environment import Environment, python_in
from pulumi_like._host.errors import HostError
from pulumi_like._project.errors import ProjectError
from pulumi_like._project.project import load_project
from pulumi_like._protocol import urn

#: What a program may ask that has another answer here than in a deployment.
_OTHERWISE_WHEN_DEPLOYED = {"is_dry_run", "environ", "getenv"}


def run(arguments: argparse.Namespace) -> int:
    os.environ.setdefault("PYTHONHASHSEED", "0")  # or sets would be in another order on each side
    try:
        with tempfile.TemporaryDirectory(
            prefix="pulumi-like-", ignore_cleanup_errors=True
        ) as scratch:
            stacks = asyncio.run(_compared(arguments, Path(scratch)))
    except (DiffError, HostError, ProjectError) as error:
        raise CommandError(str(error)) from None
    return diff_report.show([each.report for each in stacks], arguments)


async def _compared(arguments: argparse.Namespace, scratch: Path) -> list[StackDiff]:
    name, wanted = arguments.base, arguments.stack
    notes: list[str] = []
    saved = read_base(name) if os.path.exists(name) and not os.path.isdir(name) else None
    if saved is None:
        found = targets.projects(Revision(name, scratch), arguments.directories, notes)
        chosen = targets.stacks(found, wanted or os.environ.get("PULUMI_STACK", "").split())
    else:
        chosen = [_target_of(saved, arguments)]
    python = await _base_python(arguments.base_python)
    given = Given(
        arguments, saved, mocks_target(arguments.mocks), load_schemas(arguments.schema), python
    )
    stacks = [StackDiff(given, each) for each in chosen]
    waiting = enumerate(stacks, 1)

    async def work() -> None:
        for number, stack in waiting:
            if len(stacks) > 1:
                stack.title = (
                    f"[{number}/{len(stacks)}] {stack.report.directory} {stack.report.stack}"
                )
                diff_report.show_progress(stack.title)
            try:
                await stack.compare()
            except (HostError, ProjectError) as error:
                if len(stacks) == 1 and arguments.format == "text":
                    raise
                stack.report.errors.append(str(error))

    await asyncio.gather(
        *(work() for _ in range(min(arguments.jobs or _system.cores(), len(stacks))))
    )
    for checkout in dict.fromkeys(filter(None, (each.checkout for each in chosen))):
        compared = [each for each in stacks if each.target.checkout == checkout and each.results]
        _doubt_unrun_code(checkout, compared)
        _doubt_files(checkout, compared, given.schemas)
        if python is None and checkout.changed:
            _doubt_dependencies(checkout, compared, name)
    first = stacks[0].report
    first.diff = replace(first.diff, notes=[*first.diff.notes, *notes])
    return stacks


async def _base_python(given: str | None) -> Environment | None:
    if given is None:
        return None
    python = shutil.which(str(python_in(Path(given))) if os.path.isdir(given) else given)
    if python is None:
        raise CommandError(f"--base-python {printable(given)} is no Python and no environment")
    return await Environment.of(os.path.abspath(python))


def _target_of(saved: Listing, arguments: argparse.Namespace) -> Target:
    """The one stack that a file can be compared with."""
    roots = dict.fromkeys(load_project(each).root for each in arguments.directories or ["."])
    found = [Target(None, root) for root in roots]
    own = next((urn.parse(each).stack for each in saved.entries), None)
    wanted = arguments.stack or ([own] if own else os.environ.get("PULUMI_STACK", "").split())
    if len(wanted) == 1 and "*" not in wanted[0]:
        chosen = [replace(each, stack=wanted[0]) for each in found]
    else:
        chosen = targets.stacks(found, wanted)
    if len(chosen) > 1:
        raise CommandError("a file holds one stack; to compare several, give a git revision")
    if own not in (None, name := chosen[0].stack.rpartition("/")[2]):
        raise CommandError(f"{arguments.base} is of the stack {own}, not of {name}")
    return chosen[0]


def _doubt_unrun_code(checkout: Checkout, stacks: list[StackDiff]) -> None:
    sides = Side(), Side()
    for number, stack in enumerate(stacks):
        for side, results in zip(sides, stack.results, strict=True):
            for each in results:
                # The last is the probe, in which the applies on new resources have run.
                is_steered = each.is_steered or results[-1].listing.skipped_applies
                reads = (part.reads for file in each.coverage.values() for part in file.parts)
                is_steered |= not all(map(_OTHERWISE_WHEN_DEPLOYED.isdisjoint, reads))
                side.add(number, each.coverage, is_steered, is_paired=all(stack.results))
    settings = {key for stack in stacks for key in stack.changed_settings}
    found = list(unrun(*sides, checkout.changed, checkout.modules(), settings))
    for number, path, lines, is_old in found:
        why = f"the change touches {{}}{' of BASE' * is_old}, which ran in no stack"
        at = ((checkout.top / path, line) for line in lines)
        stacks[number].doubt_lines(at, f"{why}; real values might lead there")
    # The test that guards such code has changed with it, and one step for both is enough.
    told = {path for _, path, _, _ in found}
    for stack in stacks:
        at = ((checkout.top / path, line) for path, line in stack.choices if path not in told)
        stack.doubt_lines(at, "the change touches a choice that a made-up value decides, in {}")
        told |= {path for path, _ in stack.choices}


def _doubt_files(checkout: Checkout, stacks: list[StackDiff], schemas: Schemas) -> None:
    """For the changed files that no run has read: a build may have, or a provider will."""
    runs = [(stack, each) for stack in stacks for side in stack.results for each in side]
    used = {Path(path) for _, run in runs for paths in run.read.values() for path in paths}
    used |= {checkout.top / path for _, run in runs for path in run.coverage}
    sources = sorted(
        path
        for path in checkout.changed
        if checkout.top / path not in used and not Path(path).match("Pulumi.*")
    )
    for stack in (each for each in stacks if sources and all(each.results)):
        old, new = (side[0] for side in stack.results)
        kept = {*old.listing.entries, *(s.urn for s in stack.report.diff.moved)}
        for reader, paths in new.read.items():
            entry = new.listing.entries.get(reader)
            matters = not entry or (reader in kept and may_replace_with_files(entry, schemas))
            if matters and (built := sorted(filter(checkout.is_built, map(Path, paths)))):
                user = f"may replace {entry.name!r}" if entry else "the program reads"
                why = f"git ignores this, which {user}; BASE got it as it is now, but it may be"
                stack.doubt("files", built[0], f"{why} built from {listed(sources)}")
        folder = load_project(stack.target.folder).program_directory
        for entry in (each for each in new.listing.entries.values() if each.urn in kept):
            if named := _named_by(entry, folder, [checkout.top / path for path in sources]):
                why = f"its provider may replace or delete children of {entry.name!r} for this file"
                stack.doubt("files", named, why)


def _named_by(entry: Entry, folder: Path, files: list[Path]) -> Path | None:
    """One that a remote component's inputs name, by its path, a pattern or a folder above it."""
    for file in files if entry.type.startswith("kubernetes:kustomize") else ():
        if any(any(each.glob("kustomization.*")) for each in file.parents):  # which name each other
            return file
    texts = (text for _, text in leaves(entry.inputs) if type(text) is str and text.strip("/*"))
    patterns = [os.path.normpath(folder / text) for text in texts if entry.kind == "remote"]
    ways = ((file, str(way)) for file in files if patterns for way in (file, *file.parents))
    return next((file for file, way in ways if any(fnmatch(way, p) for p in patterns)), None)


def _doubt_dependencies(checkout: Checkout, stacks: list[StackDiff], base: str) -> None:
    def places(stack: StackDiff) -> Iterator[tuple[Path, Path]]:
        """The project's folder, and those of the repository's libraries that it imports."""
        old, new = stack.target.old, stack.target.new
        if old and new:
            yield old, new
            for path in stack.results[1][0].coverage:
                folder = (checkout.top / path).parent
                yield (
                    (old / folder.relative_to(new) if folder.is_relative_to(new) else folder),
                    folder,
                )

    seen = set()
    for stack in stacks:
        for file, names in changed_lists(checkout, set(places(stack))):
            if file not in seen:
                seen.add(file)
                reason = f"{listed(names)} changed, but {base} ran with what is installed now"
                stack.doubt("dependencies", file, f"{reason}; --base-python gives it its own")
