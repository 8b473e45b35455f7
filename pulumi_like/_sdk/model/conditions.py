"""An Output in a condition. Python wants an answer now, so it is checked when the value is there.

An Output is always true, and equals only itself. If its value says otherwise, the program took the
wrong branch and the run fails. A value that a preview does not know is checked in the update.
"""

from __future__ import annotations

import enum
import functools
import opcode
import operator
import sys
from collections.abc import Callable
from types import FrameType, ModuleType

from pulumi_like._runtime.core.cell import KNOWN, VALUE, Callback, Cell, constant
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._runtime.site import LIBRARY, USERS, owner_of
from pulumi_like._sdk.model.generated import is_generated
from pulumi_like._sdk.model.output_steps import Handle
from pulumi_like._sdk.model.output_text import users_line
from pulumi_like._sdk.running.context import find_runtime

_WAS_FALSE = (
    "this Output counted as true, but its value is false or empty. Test the value inside .apply(); "
    "to ask whether an argument was given, write `is not None`"
)
_WAS_EQUAL = "this Output counted as not equal, but its value is equal. Compare it inside .apply()"

# Other objects may claim to be equal to an Output, and then get the last word.
_DATA = (str, bytes, int, float, type(None), list, tuple, dict, set, frozenset, enum.Enum)
# These answer for their caller, as when two dataclasses are compared.
_OPERATORS = frozenset({"__eq__", "__ne__", "__contains__", "__bool__"})


def told_true(output: Handle, frame: FrameType) -> None:
    """The code in `frame` has tested an Output."""
    if asker := _asker(frame):
        # A library's `if name:` may ask only whether it was given, and its user cannot rewrite it.
        is_wrong = operator.not_ if owner_of(asker.f_code.co_filename) == USERS else _is_no
        _check(asker, is_wrong, _WAS_FALSE, output._cell)


def told_unequal(output: Handle, other: object, frame: FrameType) -> None:
    """The code in `frame` has compared an Output with something else."""
    if isinstance(other, (Handle, *_DATA)) and (asker := _asker(frame)):
        if isinstance(other, Handle) and _is_calling(asker):
            return  # `outputs.index(output)` and `remove` look for that very object.
        cell = other._cell if isinstance(other, Handle) else constant(other)
        _check(asker, operator.eq, _WAS_EQUAL, output._cell, cell)


def _is_calling(frame: FrameType) -> bool:
    return "CALL" in opcode.opname[frame.f_code.co_code[frame.f_lasti]]


def _is_no(value: object) -> bool:
    return value is False or value is None


def _asker(frame: FrameType) -> FrameType | None:
    """The code that acts on the answer, if it is the program's or a library's for Pulumi.

    Other code tests values for its own ends, and a generated SDK asks only what was given.
    """
    while frame.f_code.co_name in _OPERATORS and frame.f_back is not None:
        frame = frame.f_back
    filename = frame.f_code.co_filename
    owner = owner_of(filename)
    if owner not in (USERS, LIBRARY) or is_generated(filename):
        return None
    return frame if owner == USERS or any(map(_is_ours, tuple(frame.f_globals.values()))) else None


def _is_ours(value: object) -> bool:
    """Whether a global is this SDK, under either name, or one of its classes."""
    if issubclass(type(value), ModuleType):
        return value is sys.modules.get("pulumi") or value is sys.modules["pulumi_like"]
    return issubclass(type(value), type) and str(value.__module__).split(".")[0] == "pulumi_like"


def _check(asker: FrameType, is_wrong: Callable[..., object], message: str, *cells: Cell) -> None:
    run = find_runtime()
    if run is None or run.settings.lenient:
        return
    error, site = ProgramError(message), users_line(asker)

    def judge() -> bool:
        if not all(cell.done and cell.error is None and cell.result[KNOWN] for cell in cells):
            return False
        try:
            wrong = bool(is_wrong(*(cell.result[VALUE] for cell in cells)))
        except Exception:  # the value has no answer either, as an array has none
            return False
        if wrong:
            run.report.fail(error, site=site)
        return wrong

    def judge_next() -> None:
        run.scheduler.call_next(judge)  # type: ignore[arg-type]

    if judge():
        raise error
    for cell in cells:
        if not cell.done:  # no job waits, since that would count as handling the cell's error
            run.scheduler.call(functools.partial(cell.add_waiter, Callback(judge_next)))
