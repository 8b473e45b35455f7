"""The project's own modules that a provider needs: finding their source, and importing from it.

A pickle only names a class that is defined in a module. With the source saved beside it, a
resource can be deleted after that class, or the whole file, has left the project.
"""

from __future__ import annotations

import ast
import contextlib
import functools
import importlib.abc
import importlib.util
import linecache
import os
import sys
import tokenize
from collections.abc import Iterable, Iterator, Mapping
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import CodeType, ModuleType

from pulumi_like._runtime.site import USERS, owner_of
from pulumi_like.provider._plugin.modules import set_aside


def imported_by(code: CodeType) -> Iterator[str]:
    """Every module that the import statements in a function's source may import."""
    lines = {line for _, _, line in code.co_lines()}
    linecache.checkcache(code.co_filename)
    source = "".join(linecache.getlines(code.co_filename))
    yield from (name for line, name in _imports(source, "") if line in lines)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from imported_by(constant)


@functools.lru_cache(maxsize=512)
def _imports(source: str, package: str) -> list[tuple[int, str]]:
    """Each name in a module's import statements that may be a module, with the statement's line."""
    found = []
    with contextlib.suppress(SyntaxError):  # never imported, or the program would have failed
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Import):
                found += [(node.lineno, alias.name) for alias in node.names]
            elif isinstance(node, ast.ImportFrom):
                with contextlib.suppress(ImportError):
                    name = importlib.util.resolve_name(
                        "." * node.level + (node.module or ""), package
                    )
                    members = (f"{name}.{alias.name}" for alias in node.names)
                    found += [(node.lineno, each) for each in (name, *members)]
    return found


def collect(names: Iterable[str], projects: Iterable[str]) -> dict[str, str]:
    """The source of those modules that lie in the project, and of what they import from there."""
    folders = (Path(os.path.realpath(entry)) for entry in sys.path)
    tops = [os.path.realpath(project) for project in projects]
    inside = (folder for folder in folders if any(map(folder.is_relative_to, tops)))
    roots = [folder for folder in inside if owner_of(f"{folder}{os.sep}") == USERS]
    sources: dict[str, str] = {}
    pending, seen = list(names), {"", "__main__"}
    while pending:
        name = pending.pop()
        if name not in seen:
            seen.add(name)
            if found := _find(name, roots):
                relative, file = found
                package = name if file.stem == "__init__" else name.rpartition(".")[0]
                sources[relative] = source = _read(file, file.stat().st_mtime_ns)
                pending += (imported for _, imported in _imports(source, package))
            pending.append(name.rpartition(".")[0])
    return sources


def _find(name: str, roots: list[Path]) -> tuple[str, Path] | None:
    path = name.replace(".", "/")
    for root in roots:
        if (root / name.partition(".")[0] / "pulumi-plugin.json").exists():
            return None  # a generated SDK: large, and no more the project's own than others
        for relative in (f"{path}/__init__.py", f"{path}.py"):
            file = root / relative
            # As for `import`, case counts even where the file system ignores it.
            steps = (file, *file.parents)[: relative.count("/") + 1]
            if file.is_file() and all(each.name in os.listdir(each.parent) for each in steps):
                return relative, file
    return None


@functools.lru_cache(maxsize=512)
def _read(file: Path, _modified: int) -> str:
    with tokenize.open(file) as opened:
        return opened.read()


class SavedModules(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    """Imports from saved source."""

    def __init__(self, sources: Mapping[str, str]) -> None:
        self._sources = sources

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        stem = name.replace(".", "/")
        is_package = any(key.startswith(f"{stem}/") for key in self._sources)
        origin = f"{stem}/__init__.py" if is_package else f"{stem}.py"
        if not is_package and origin not in self._sources:
            return None
        return ModuleSpec(name, self, origin=origin, is_package=is_package)

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__ is not None
        origin = str(module.__spec__.origin)
        module.__file__ = os.path.abspath(origin)
        source = self._sources.get(origin, "")
        exec(compile(source, f"<saved {origin}>", "exec", dont_inherit=True), vars(module))

    @contextlib.contextmanager
    def in_place_of_the_files(self) -> Iterator[None]:
        """Within the block, imports give the saved modules, whatever the project has now."""
        tops = {key.removesuffix(".py").partition("/")[0] for key in self._sources}
        sys.meta_path.insert(0, self)
        try:
            with set_aside(tops):
                yield
        finally:
            sys.meta_path.remove(self)
