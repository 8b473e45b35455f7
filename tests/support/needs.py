"""Tools and packages that a user may lack. Their tests skip, but never in CI."""

import importlib.machinery
import os
import shutil
from pathlib import Path

import pytest


def require_tool(name):
    """The path of a program on PATH."""
    path = shutil.which(name)
    if path is None:
        _missing(f"`{name}` on PATH")
    return Path(path)


def require_package(name):
    """The location of an installed top-level package, which is not imported."""
    # Not `find_spec`: that would answer with our own modules while they stand in for `pulumi`.
    spec = importlib.machinery.PathFinder.find_spec(name)
    if spec is None:
        _missing(f"the Python package `{name}`")
    return Path(next(iter(spec.submodule_search_locations or [Path(spec.origin).parent])))


def _missing(what):
    reason = f"needs {what}; see docs/development.md"
    if os.environ.get("CI", "").lower() == "true":
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason, allow_module_level=True)
