"""Keeping what a program does to the process from reaching the test, and the other way round."""

from __future__ import annotations

import gc
import importlib
import os
import sys
import threading
import typing
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pulumi_like import compat
from pulumi_like._runtime.site import USERS, owner_of
from pulumi_like._sdk.running.garbage import collect_fully_less_often
from pulumi_like.compat import _reimports

if TYPE_CHECKING:
    from types import ModuleType


# The working directory and the table of modules belong to the whole process.
_ONE_AT_A_TIME = threading.RLock()


@contextmanager
def isolated(
    program: Callable[[], object], root: Path | None, directory: Path | None, package: str = ""
) -> Iterator[None]:
    """Set the process up for a program, with pulumi_like as `pulumi`, and undo what it did.

    With a `directory`, that is the working directory, and modules under `root` are imported afresh.
    So is `package`, wherever it is installed.
    """
    with _ONE_AT_A_TIME:
        official = sys.modules.get("pulumi")
        outside = sys.modules.copy() if official and not directory else {}
        with compat.installed(), _reimports.for_rules(), _restored(root, directory, package):
            if not outside or sys.modules.get("pulumi") is official:
                yield
                return
            from pulumi_like.testing._rebinding import rebound

            with rebound(program, outside):
                yield


@contextmanager
def _restored(root: Path | None, directory: Path | None, package: str) -> Iterator[None]:
    """Undo changes to the working directory, environment, import path and user's modules."""
    cwd, environment, thresholds = os.getcwd(), _raw_environment(), gc.get_threshold()
    path, argv, modules = sys.path[:], sys.argv, sys.modules.copy()
    hidden = _project_modules(root, directory) if root and directory else []
    hidden += _modules_of(package) - {*hidden}
    try:
        collect_fully_less_often()
        for name in hidden:
            del sys.modules[name]
        if directory:
            os.chdir(directory)
            importlib.invalidate_caches()
        yield
    finally:
        for name in _modules_of(package):
            del sys.modules[name]
        if hidden or sys.modules != modules:
            _forget_new_modules(modules, hidden)
        sys.path[:], sys.argv = path, argv
        os.chdir(cwd)
        if _raw_environment() != environment:
            _restore_environment(environment)
        gc.set_threshold(*thresholds)


def _modules_of(package: str) -> set[str]:
    return {n for n in sys.modules.copy() if n.partition(".")[0] == package} if package else set()


def _raw_environment() -> dict[Any, Any]:
    """Not decoded, which would take as long as declaring a few resources."""
    return dict(getattr(os.environ, "_data", os.environ))


def _restore_environment(raw: dict[Any, Any]) -> None:
    before = {os.fsdecode(key): os.fsdecode(value) for key, value in raw.items()}
    for key in os.environ.keys() - before.keys():
        del os.environ[key]
    os.environ.update(before)


def _location(module: object) -> str:
    """A module's file or folder, found without loading a module that is imported lazily."""
    try:
        members = object.__getattribute__(module, "__dict__")
        location = members.get("__file__") or next(iter(members.get("__path__", ())), "")
    except (AttributeError, KeyError, TypeError):
        return ""
    return location if isinstance(location, str) else ""


def _is_users_own(name: str, location: str) -> bool:
    """Whether a module is worth importing again: not a library, a provider SDK or native code."""
    if not location or owner_of(location) != USERS or location.endswith((".so", ".pyd")):
        return False
    package = _location(sys.modules.get(name.partition(".")[0]))
    return not os.path.exists(os.path.join(os.path.dirname(package), "pulumi-plugin.json"))


def _project_modules(root: Path, directory: Path) -> list[str]:
    """Loaded modules that are the project's, or that would stand in the way of one."""
    prefix = os.path.join(root, "")
    sources = (*directory.glob("*.py"), *(file.parent for file in directory.glob("*/__init__.py")))
    taken = {source.stem for source in sources} - {"pulumi", "pulumi_like"}
    folders = set(os.listdir(directory))
    found = []
    for name, module in sys.modules.copy().items():
        location, package = _location(module), name.partition(".")[0]
        if location and owner_of(location) == USERS:  # as `root` is, without links
            location = os.path.realpath(location)
        if location.startswith(prefix):
            hide = _is_users_own(name, location)
        else:  # a project's `secrets.py` wins in a deployment, where nothing has imported the other
            hide = package in taken or (package in folders and _is_users_own(name, location))
        if hide:
            found.append(name)
    return found


def _forget_new_modules(before: dict[str, ModuleType], hidden: list[str]) -> None:
    """A module that declares resources as it is imported must do so in the next run too."""
    new = (sys.modules.keys() - before.keys()).union(hidden).intersection(sys.modules)
    forgotten = {n: sys.modules[n] for n in new if _is_users_own(n, _location(sys.modules[n]))}
    for name, module in forgotten.items():
        del sys.modules[name]
        parent, _, child = name.rpartition(".")
        if parent in before and vars(before[parent]).get(child) is module:
            delattr(before[parent], child)
    if forgotten or sys.modules.get("__main__") is not before.get("__main__"):
        # `typing` remembers each `Optional[Args]`, and through the class its whole module.
        for clear_cache in getattr(typing, "_cleanups", ()):
            clear_cache()
    for name in (*hidden, "__main__"):
        if name in before:
            sys.modules[name] = before[name]
