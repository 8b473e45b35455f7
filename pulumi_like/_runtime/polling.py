"""Tells from its source whether a line of the user's only waits for other code in the process."""

from __future__ import annotations

import ast
import functools
import linecache
from types import FrameType

from pulumi_like._runtime.site import USERS, owner_of

_HARMLESS_TESTS = {"len", "any", "all", "is_set", "is_alive", "empty", "locked"}
_HARMLESS_STEPS = {"sleep", "print"}


def is_polling(frame: FrameType) -> bool:
    """Whether it is in a loop such as `while not results: sleep(1)`, which cannot end by itself."""
    filename = frame.f_code.co_filename
    return owner_of(filename) == USERS and frame.f_lineno in _polling_lines(_source(filename))


def is_taking(frame: FrameType) -> bool:
    """Whether it seems to be taking a raw lock, or an item from a `SimpleQueue`."""
    line = linecache.getline(frame.f_code.co_filename, frame.f_lineno)
    return ".acquire()" in line or ".get()" in line


def is_entering(frame: FrameType) -> bool:
    """Whether it is at a `with`, which may be a raw lock's."""
    return linecache.getline(frame.f_code.co_filename, frame.f_lineno).lstrip().startswith("with ")


def _source(filename: str) -> str:
    return "".join(linecache.getlines(filename))


@functools.lru_cache(maxsize=8)
def _polling_lines(source: str) -> frozenset[int]:
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError, RecursionError):  # the file has changed since it was loaded
        return frozenset()
    loops = (node for node in ast.walk(tree) if isinstance(node, ast.While) and _only_waits(node))
    return frozenset(n for loop in loops for n in range(loop.lineno, loop.body[-1].lineno + 1))


def _only_waits(loop: ast.While) -> bool:
    parts = list(ast.walk(loop.test))
    calls = [part for part in parts if isinstance(part, ast.Call)]
    called = [call.func for call in calls]
    # Any other call, or an attribute, could be asking the outside world.
    looks_outside = any(_name(call) not in _HARMLESS_TESTS for call in calls) or any(
        isinstance(part, ast.Await | ast.Attribute) and part not in called for part in parts
    )
    has_a_variable = any(isinstance(part, ast.Name) for part in parts)
    return has_a_variable and not looks_outside and all(map(_does_nothing, loop.body))


def _does_nothing(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call):
        inner = [part for part in ast.walk(statement.value) if isinstance(part, ast.Call)]
        return all(_name(call) in _HARMLESS_STEPS for call in inner)
    return isinstance(statement, ast.Pass)


def _name(call: ast.Call) -> str:
    return str(getattr(call.func, "attr", None) or getattr(call.func, "id", ""))
