"""The changed code that ran in no stack, although real values might have led the program there."""

from __future__ import annotations

import ast
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path, PurePath
from warnings import catch_warnings

from pulumi_like._diff.marking import Coverage, Part, read_by


@dataclass
class _File:
    coverage: Coverage
    #: The stacks that loaded it, and those of them in which somebody else's answer was made up.
    stacks: list[int] = field(default_factory=list)
    steered: list[int] = field(default_factory=list)


class Side:
    """What ran of one version of a repository, in all stacks together."""

    def __init__(self) -> None:
        self.files: dict[str, _File] = {}

    def add(
        self, stack: int, files: Mapping[str, Coverage], is_steered: bool, is_paired: bool
    ) -> None:
        """In a stack that only one side has, no code can make a difference by not running."""
        for path, coverage in files.items():
            file = self.files.setdefault(path, _File(Coverage(coverage.parts)))
            file.coverage.ran |= coverage.ran
            if is_paired:
                file.coverage.late |= coverage.late
                file.stacks.append(stack)
                file.steered += [stack] * is_steered

    def parts(self, paths: Collection[str] | None = None) -> Iterator[tuple[Part, bool]]:
        """Each with whether it ran."""
        for path, file in self.files.items():
            if paths is None or path in paths:
                ran = file.coverage.ran
                yield from ((part, n in ran) for n, part in enumerate(file.coverage.parts))

    def missed(self) -> list[tuple[str, Part]]:
        """The parts that did not run, and that a made-up value may have kept from it."""
        # The outputs of resources keep a function from running only through a branch that calls it.
        called: set[str] = set()
        while True:
            found = [(p, part) for p, file in self.files.items() for part in _missed(file, called)]
            names = {name for _, part in found for name in part.reads}
            if names <= called:
                return found
            called |= names


def _missed(file: _File, called: set[str]) -> list[Part]:
    parts, ran, late = file.coverage.parts, file.coverage.ran, file.coverage.late
    missed: dict[int, Part] = {}
    for n, part in enumerate(parts):
        if n in ran or not file.stacks:
            continue
        if file.steered or part.after not in ran:
            is_missed = bool(file.steered) or part.after in missed
        elif part.is_function:
            is_missed = not called.isdisjoint(parts[part.after].binds)
        else:
            is_missed = not late.isdisjoint(range(part.after, parts[part.after].end))
        if is_missed:
            missed[n] = part
    return list(missed.values())


def _importing(changed: Collection[str], idle: Mapping[str, Path], wanted: set[str]) -> set[str]:
    """The `wanted` imports that lead to a changed file, through modules that no run loaded."""
    files: dict[str, list[str]] = defaultdict(list)
    for path in {*idle, *changed}:
        module = PurePath(path)
        files[f"import {module.parent.name if module.stem == '__init__' else module.stem}"] += [
            path
        ]

    @cache
    def imports(path: str) -> set[str]:
        with (
            suppress(OSError, SyntaxError, ValueError, RecursionError),
            catch_warnings(record=True),
        ):
            return {
                name
                for node in ast.walk(ast.parse(idle[path].read_bytes()))
                for name in read_by(node)
            }
        return set()

    def leads(name: str, seen: set[str]) -> bool:
        seen.add(name)
        inner = (each for path in files[name] for each in imports(path) & files.keys())
        return any(path in changed for path in files[name]) or any(
            each not in seen and leads(each, seen) for each in inner
        )

    return {name for name in wanted & files.keys() if leads(name, set())}


def unrun(
    old: Side,
    new: Side,
    paths: Collection[str],
    modules: Mapping[str, Path],
    settings: Collection[str],
) -> Iterator[tuple[int, str, list[int], bool]]:
    """For each such file: a stack that loads it, its path, the lines, and whether it is BASE's.

    `paths` are the files that differ, `modules` all Python files by such paths, and `settings` the
    names of the settings that differ.
    """
    counts = [Counter(part.digest for part, _ in side.parts(paths)) for side in (old, new)]
    loaded = old.files.keys() | new.files.keys()
    idle = {path: file for path, file in modules.items() if path not in loaded}
    unloaded = {path for path in paths if path.endswith(".py") and path not in loaded}
    data = {PurePath(path).name for path in paths if "." in path and not path.endswith(".py")}
    seen: set[str] = set()
    for side, other, surplus in (
        (new, old, counts[1] - counts[0]),
        (old, new, counts[0] - counts[1]),
    ):
        # A changed value shows in the comparison if any code that ran has read it.
        ran = [part for part, has_run in side.parts() if has_run]
        missed = side.missed()
        wanted = {name for _, part in missed for name in part.reads}
        names = {*_importing(unloaded, idle, wanted), *data, *settings}
        for part in ran:
            if part.digest in surplus or not (
                part.reads.isdisjoint(data) and part.reads.isdisjoint(settings)
            ):
                names |= part.binds
        names.difference_update(*(part.reads for part in ran))
        known = {part.code for part, _ in other.parts(paths)}
        lines: dict[str, set[int]] = {}
        for path, part in missed:
            # A new test matters if it guards old code, which it might now skip.
            is_moot = part.skips and known.isdisjoint(part.skips)
            if (path in paths and part.digest in surplus and not is_moot) or part.reads & names:
                lines.setdefault(path, set()).add(part.line)
        for path in sorted(lines.keys() - seen):
            file = side.files[path]
            yield min(file.steered or file.stacks), path, sorted(lines[path]), side is old
        seen |= lines.keys()
