"""A copy of a git revision to run a program from. The repository itself is only read."""

from __future__ import annotations

import os
import shutil
import subprocess
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pulumi_like._cli.text import CommandError
from pulumi_like._project.root import SUFFIXES

_WHOLE = "-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false"
#: The copy may lie deeper than the working tree, and Git for Windows stops at 260 characters.
_DEEP = "-c", "core.longpaths=true"
_SUBMODULE = "160000"
_LARGEST_COPY = 256 << 20


@dataclass(frozen=True)
class Checkout:
    #: The top of the working tree, and of the copy.
    top: Path
    copy: Path
    commit: str
    #: The files that differ, as paths from the top.
    changed: frozenset[str]
    #: What git ignores.
    ignored: frozenset[Path]

    def is_built(self, path: Path) -> bool:
        ways = [path, *path.parents]
        is_ignored = not self.ignored.isdisjoint(ways) and "__pycache__" not in path.parts
        return is_ignored and path.exists() and not any(map(_is_environment, ways))

    def twin(self, path: Path) -> Path:
        """Where a path of the working tree is in the copy."""
        return self.copy / path.resolve().relative_to(self.top)

    def modules(self) -> dict[str, Path]:
        """The commit's Python files, by their paths from the top."""
        return {path: self.copy / path for path in _paths(self.copy, "ls-files", "--", "*.py")}

    def project_folders(self) -> tuple[set[Path], set[Path]]:
        """Those of the commit and those of the working tree, both as paths in the latter."""
        names = [f":(glob)**/Pulumi{suffix}" for suffix in SUFFIXES]
        old = _paths(self.copy, "ls-files", "--", *names)
        new = _paths(self.top, "ls-files", "-co", "--exclude-standard", "--", *names)
        present = (path for path in new if (self.top / path).is_file())
        return {(self.top / p).parent for p in old}, {(self.top / p).parent for p in present}


class Revision:
    """Makes one copy, under `scratch`, for each repository that it is asked about."""

    def __init__(self, name: str, scratch: Path) -> None:
        self.name, self._scratch = name, scratch.resolve()
        self._checkouts: dict[Path, Checkout] = {}

    def checkout(self, directory: Path) -> Checkout:
        """The copy of the repository that a folder is in. Raises `CommandError`."""
        no_file = f"there is no file {self.name}, and"
        outside = f"{no_file} {directory} is not in a git repository"
        top = Path(_git(directory, "rev-parse", "--show-toplevel", otherwise=outside)).resolve()
        if top not in self._checkouts:
            unknown = f"{no_file} git knows no such revision; a shallow clone may lack it"
            named = "--verify", "--quiet", "--end-of-options", f"{self.name}^{{commit}}"
            commit = _git(top, "rev-parse", *named, otherwise=unknown)
            copy = self._scratch / str(len(self._checkouts)) / (top.name or "top")
            self._checkouts[top] = _copy(top, commit, copy)
        return self._checkouts[top]


def _changed(top: Path, commit: str, copy: Path) -> frozenset[str]:
    index = copy / ".git/other-index"  # as `git diff` would refresh the repository's own
    _git(top, *_WHOLE, "read-tree", commit, index=index)
    _git(top, *_WHOLE, "update-index", "-q", "--refresh", index=index)
    differing = _paths(top, "diff-files", "--name-only", index=index)
    return frozenset(differing + _paths(top, "ls-files", "-o", "--exclude-standard", index=index))


def _copy(top: Path, commit: str, copy: Path) -> Checkout:
    """The copy is a repository too, since programs call git."""
    common = top / _git(top, "rev-parse", "--git-common-dir")
    own = copy / ".git"
    for folder in ("refs", "objects/info"):
        (own / folder).mkdir(parents=True)
    (own / "HEAD").write_text(f"{commit}\n")
    (own / "objects/info/alternates").write_bytes(os.fsencode(common / "objects") + b"\n")
    if (common / "shallow").exists():
        shutil.copy(common / "shallow", own)
    _git(top, *_WHOLE, "read-tree", commit, index=own / "index")
    prefix = f"--prefix={copy.as_posix()}/"
    _git(top, *_WHOLE, *_DEEP, "checkout-index", "--all", prefix, index=own / "index")
    changed = _changed(top, commit, copy)
    for entry in _paths(copy, "ls-files", "--stage"):
        details, _, path = entry.partition("\t")
        if details.startswith(_SUBMODULE) and (top / path / ".git").exists():
            _copy(top / path, details.split()[1], copy / path)
        elif path not in changed and not (copy / path).is_symlink():
            with suppress(
                OSError
            ):  # Programs see its line ends, mode and times, which git may not.
                shutil.copy2(top / path, copy / path)
    # No commit has what git ignores, so both sides get what the working tree has.
    ignored = _paths(top, "ls-files", "-oi", "--exclude-standard", "--directory")
    for path in ignored:
        if not copy.is_relative_to(top / path):
            _share(top / path, copy / path)
    return Checkout(top, copy, commit, changed, frozenset(top / path for path in ignored))


def _is_environment(path: Path) -> bool:
    return (path / "pyvenv.cfg").exists() or (path / "conda-meta").exists()


def _share(path: Path, twin: Path) -> None:
    """Copied, since a program may write to it. Environments and large files are only linked."""
    # What cannot be read, the program cannot read either. What the commit has, stays.
    with suppress(PermissionError, FileNotFoundError, FileExistsError, NotADirectoryError):
        twin.parent.mkdir(parents=True, exist_ok=True)
        if path.is_dir() and not path.is_symlink() and not _is_environment(path):
            twin.mkdir(exist_ok=True)
            for each in path.iterdir():
                _share(each, twin / each.name)
            return
        if not path.is_file() or path.stat().st_size > _LARGEST_COPY:
            with suppress(OSError):  # Windows may not allow it
                twin.symlink_to(path)
        if path.is_file() and not os.path.lexists(twin):
            shutil.copy2(path, twin)


def _paths(directory: Path, command: str, *arguments: str, index: Path | None = None) -> list[str]:
    return _git(directory, command, "-z", *arguments, index=index).split("\0")[:-1]


def _git(directory: Path, *arguments: str, otherwise: str = "", index: Path | None = None) -> str:
    variables = {**os.environ, "GIT_INDEX_FILE": str(index)} if index else None
    try:
        done = subprocess.run(
            ["git", *arguments], cwd=directory, env=variables, capture_output=True, check=False
        )
    except FileNotFoundError:
        raise CommandError("BASE is not a file, and a revision needs git on PATH") from None
    if done.returncode:
        said = os.fsdecode(done.stderr).strip().partition("\n")[0]
        raise CommandError(f"{otherwise or 'git failed'} ({said})" if said else otherwise)
    return os.fsdecode(done.stdout).removesuffix("\n")
