"""Whether a project's list of dependencies differs between two revisions."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from pulumi_like._cli.revision import Checkout
from pulumi_like._host.environments.pyproject import PYPROJECT, read_toml, setting
from pulumi_like._host.environments.requirements import UTF_16

_INCLUDE = re.compile(r"(?:-[rc]|--requirement|--constraint)[ =]*(\S+)")
_COMMENT = re.compile(r"(^|\s)#.*")
_TABLES = (
    *(("project", name) for name in ("dependencies", "optional-dependencies")),
    *(
        ("tool", "uv", name)
        for name in ("sources", "constraint-dependencies", "override-dependencies")
    ),
    ("tool", "poetry", "dependencies"),
)


def _requirements(file: Path, seen: frozenset[Path] = frozenset()) -> set[str]:
    lines = set()
    data = file.read_bytes() if file.is_file() and file not in seen else b""
    text = data.decode(UTF_16.get(data[:2], "utf-8"), "replace").removeprefix("\ufeff")
    for line in (_COMMENT.sub("", each).strip() for each in text.splitlines()):
        if included := _INCLUDE.fullmatch(line):
            lines |= _requirements((file.parent / included[1]).resolve(), seen | {file})
        elif line:
            lines.add(line)
    return lines


def _declared(file: Path) -> set[str]:
    def entries(value: Any) -> Iterator[str]:
        if isinstance(value, dict):
            yield from (f"{key} {each}" for key, item in value.items() for each in entries(item))
        elif value is not None:
            yield from map(str, value if isinstance(value, list) else [value])

    return {each for keys in _TABLES for each in entries(setting(file.parent, *keys))}


def _locked(file: Path) -> set[str]:
    """The repository's own packages are left out: the old side runs their old code."""
    document = read_toml(file)
    return {
        f"{each.get('name')} {each.get('version')} {each.get('source', '')}".rstrip()
        for each in document.get("package") or document.get("packages") or ()
        if not {"editable", "virtual"} & set(each.get("source", ()))
    }


_READERS: dict[str, Callable[[Path], set[str]]] = {
    **dict.fromkeys(("requirements.txt", "Pipfile", "Pipfile.lock", "setup.py"), _requirements),
    **dict.fromkeys(("uv.lock", "poetry.lock", "pdm.lock", "pylock.toml"), _locked),
    PYPROJECT: _declared,
}


def changed_lists(
    checkout: Checkout, places: Iterable[tuple[Path, Path]]
) -> Iterator[tuple[Path, list[str]]]:
    """The nearest files of each kind that differ, with the names in the entries that do.

    `places` are folders of the working tree, each as it was and as it is.
    """

    def nearest(folder: Path, top: Path, name: str) -> Path:
        files = (each / name for each in (folder, *folder.parents) if each.is_relative_to(top))
        return next(filter(Path.is_file, files), top / name)

    files = {
        (nearest(checkout.twin(old), checkout.copy, name), nearest(new, checkout.top, name))
        for old, new in places
        for name in _READERS
    }
    for old, new in sorted(files):
        read = _READERS[new.name]
        both = old.is_file() and new.is_file()
        if read is not _requirements and both and old.read_bytes() == new.read_bytes():
            continue  # a lock file takes long to parse
        # Only the names, since an address may hold a password.
        if names := {re.sub(r"[^\w.-].*", "", each.strip("\"'")) for each in read(old) ^ read(new)}:
            yield (
                new if new.exists() else checkout.top / old.relative_to(checkout.copy),
                sorted(names),
            )
