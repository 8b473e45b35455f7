"""Which stacks `pulumi-like diff` compares, and where their projects are on each side."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from pathlib import Path
from unicodedata import normalize

from pulumi_like._cli.revision import Checkout, Revision
from pulumi_like._cli.running import DEFAULT_STACK
from pulumi_like._cli.text import CommandError
from pulumi_like._host.options import RUNTIME
from pulumi_like._project.errors import ProjectError
from pulumi_like._project.project import Project, load_project


@dataclass(frozen=True)
class Target:
    #: The project's folder on each side that has it, both as paths in the working tree.
    old: Path | None
    new: Path | None
    checkout: Checkout | None = None
    #: Whether it was found below a folder, rather than named.
    is_found: bool = False
    stack: str = ""

    @property
    def folder(self) -> Path:
        return self.new or self.old or Path()

    def roots(self) -> tuple[Path | None, Path | None]:
        """Where each side's files are."""
        return self.checkout.twin(self.old) if self.old and self.checkout else None, self.new


def shown(path: Path, start: Path | None = None) -> str:
    with suppress(ValueError):  # on another drive
        path = Path(os.path.relpath(path, start))
    return path.as_posix()


def _loaded(root: Path | None) -> Project | None:
    """A project that cannot be loaded is reported when its stack runs."""
    with suppress(ProjectError):
        return load_project(root) if root else None
    return None


def projects(revision: Revision, directories: Sequence[str], notes: list[str]) -> list[Target]:
    """The projects in some folders, or around them."""
    given = [Path(each).resolve() for each in directories or ["."]]
    pairs: dict[Path, list[Target]] = {}
    chosen: dict[tuple[Path | None, Path | None], Target] = {}
    for path in _with_parents(given):
        checkout = revision.checkout(next(filter(Path.is_dir, (path, *path.parents))))
        if checkout.top not in pairs:
            pairs[checkout.top] = list(_paired(checkout))
        if not path.exists() and not checkout.twin(path).exists():
            raise ProjectError(path, "there is no such folder")
        spelt = _as_git_spells(path, pairs[checkout.top])
        for each in _selected(pairs[checkout.top], spelt, checkout.top, path in given):
            if (len(given) == 1 and not each.is_found) or _is_for_us(each, notes):
                chosen.setdefault((each.old, each.new), each)
    if not chosen:  # unless git ignores it, this raises the error
        root = load_project(given[0]).root
        return [Target(None, root, revision.checkout(root))]
    return list(chosen.values())


def _with_parents(paths: list[Path]) -> list[Path]:
    """A shell's `services/*` cannot name a folder that was removed. Its parent finds that."""
    inner = (path for path in paths if any((each / ".git").exists() for each in path.parents))
    parents = dict.fromkeys(path.parent for path in inner if path != Path.cwd().resolve())
    listings = {each: list(each.glob("[!.]*")) for each in parents}
    whole = (p for p, entries in listings.items() if all(e in paths for e in entries if e.is_dir()))
    return [*paths, *whole]


def _as_git_spells(path: Path, pairs: list[Target]) -> Path:
    """A file system may ignore case, and whether an accent is a character of its own."""

    def folded(each: Path) -> str:
        return normalize("NFC", str(each)).casefold()

    known = {up for each in pairs if each.new for up in (each.new, *each.new.parents)}
    for start in filter(Path.exists, (path, *path.parents)):
        for each in known:
            if folded(each) == folded(start) and each.samefile(start):
                return each / path.relative_to(start)
    return path


def _selected(pairs: list[Target], path: Path, top: Path, is_given: bool) -> list[Target]:
    def where(test: Callable[[Path], bool]) -> list[Target]:
        return [each for each in pairs if any(map(test, filter(None, (each.old, each.new))))]

    named, below = where(path.__eq__), where(lambda each: path in each.parents)
    if not is_given:
        gone = (each for each in below if each.new is None or path not in each.new.parents)
        return [replace(each, is_found=True) for each in gone]
    if below and (path == top or not named):
        return [replace(each, is_found=True) for each in named + below]
    return next(filter(None, (where(each.__eq__) for each in (path, *path.parents))), [])


def _paired(checkout: Checkout) -> Iterator[Target]:
    """A stack belongs to its project's name, wherever the project is."""
    old, new = checkout.project_folders()
    names = [
        {each: getattr(_loaded(place(each)), "name", each) for each in sorted(folders)}
        for folders, place in ((old, checkout.twin), (new, Path))
    ]
    likenesses: Sequence[Callable[[Path, object], object]] = (
        lambda folder, name: (folder, name),
        lambda folder, name: name,
        lambda folder, name: (folder.name, name),
        lambda folder, name: folder,
    )
    found = []
    for likeness in likenesses:
        groups: dict[object, tuple[list[Path], list[Path]]] = defaultdict(lambda: ([], []))
        for side, folders in enumerate(names):
            for folder, name in folders.items():
                groups[likeness(folder, name)][side].append(folder)
        for was, now in groups.values():
            if len(was) == len(now) == 1:
                del names[0][was[0]], names[1][now[0]]
                found.append(Target(was[0], now[0], checkout))
    found += [Target(each, None, checkout) for each in names[0]]
    found += [Target(None, each, checkout) for each in names[1]]
    yield from sorted(found, key=lambda each: each.folder)


def _is_for_us(target: Target, notes: list[str]) -> bool:
    """Not if it is in another language, or is a template that no side can load."""
    loaded = [each for each in map(_loaded, target.roots()) if each]
    if any(each.runtime in ("python", RUNTIME) for each in loaded):
        return True
    if not loaded and not (target.old and target.is_found):
        return True
    why = f"its runtime is {loaded[0].runtime}" if loaded else "its project file cannot be loaded"
    notes.append(f"{shown(target.folder)} is not compared: {why}")
    return False


def stacks(found: Sequence[Target], wanted: Sequence[str]) -> list[Target]:
    """Each project's stacks that are `wanted`, or else its usual ones."""
    targets, unmatched, every = [], dict.fromkeys(wanted), set()
    for project in found:
        old, new = (each.stacks() if each else None for each in map(_loaded, project.roots()))
        filed = sorted({*(old or ()), *(new or ())})
        every.update(filed)
        names = []
        for name in wanted:
            if "*" in name:
                matching = [each for each in filed or [DEFAULT_STACK] if fnmatchcase(each, name)]
            else:
                matching = [name] * (not filed or name.rpartition("/")[2] in filed)
            names += matching
            if matching and (filed or not any(each is not project for each in found)):
                unmatched.pop(name, None)
        if not wanted:
            is_usual = DEFAULT_STACK in filed and not project.is_found
            differing = [each for each in filed if (each in (old or ())) != (each in (new or ()))]
            names = [DEFAULT_STACK, *differing] if is_usual else filed or [DEFAULT_STACK]
        for name in dict.fromkeys(names):
            # A project needs no files for its stacks. Once it has some, they list them all.
            short = name.rpartition("/")[2]
            had = not old or short in old
            has = new is None or short not in filed or short in new
            sides = {"old": project.old if had else None, "new": project.new if has else None}
            targets.append(replace(project, stack=name, **sides))  # type: ignore[arg-type]
    if unmatched and (every or not targets):
        others = f"; there are {', '.join(sorted(every))}" if every else ""
        raise CommandError(f"no stack's file matches {', '.join(unmatched)}{others}")
    return targets
