"""A copy of a git revision to run a program from. The repository itself is only read."""

from __future__ import annotations

import os
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from pulumi_like._cli.text import CommandError


@dataclass(frozen=True)
class Checkout:
    #: The top of the working tree, and of the copy.
    top: Path
    copy: Path
    commit: str

    def twin(self, path: Path) -> Path:
        """Where a path of the working tree is in the copy."""
        return self.copy / path.resolve().relative_to(self.top)

    def differs_by_ignored_files(self, folder: Path) -> bool:
        """Whether a folder of the working tree has files that git ignores, and no other change."""
        folder = folder.resolve()
        if not folder.is_dir() or not folder.is_relative_to(self.top):
            return False
        untracked = "ls-files", "--others", "--exclude-standard", "--directory"
        if not _git(folder, *untracked, "--ignored") or _git(folder, *untracked):
            return False
        # With the copy's index, as `git diff` would refresh the repository's own.
        index = self.copy / ".git/index"
        return not _git(folder, "diff", "--name-only", self.commit, "--", ".", index=index)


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
            _copy(top, commit, copy)
            self._checkouts[top] = Checkout(top, copy, commit)
        return self._checkouts[top]


def _copy(top: Path, commit: str, copy: Path) -> None:
    """The copy is a repository too, as programs ask git where they are and for their commit."""
    common = top / _git(top, "rev-parse", "--git-common-dir")
    own = copy / ".git"
    for folder in ("refs", "objects/info"):
        (own / folder).mkdir(parents=True)
    (own / "HEAD").write_text(f"{commit}\n")
    (own / "objects/info/alternates").write_bytes(os.fsencode(common / "objects") + b"\n")
    if (common / "shallow").exists():
        shutil.copy(common / "shallow", own)
    settings = "-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false"
    _git(top, *settings, "read-tree", commit, index=own / "index")
    _git(top, *settings, "checkout-index", "--all", f"--prefix={copy}/", index=own / "index")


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
