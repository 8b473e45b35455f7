"""Where in the user's code something was declared."""

from __future__ import annotations

import contextlib
import functools
import os
import sys
from types import FrameType

#: A file name and a line number.
Site = tuple[str, int]

NOWHERE: Site = ("", 0)

_PACKAGE = os.path.dirname(os.path.dirname(__file__)) + os.sep
_STANDARD_LIBRARY = os.path.dirname(os.__file__) + os.sep
_STANDARD_ON_WINDOWS = os.path.join(sys.base_exec_prefix, "DLLs", "")  # its modules in C
_INSTALLED = (f"{os.sep}site-packages{os.sep}", f"{os.sep}dist-packages{os.sep}")
_WRAPPED = "__wrapped__"

OURS, STANDARD, LIBRARY, USERS = range(4)


@functools.cache
def owner_of(filename: str) -> int:
    """Whose code a file is: `OURS`, `STANDARD`, `LIBRARY` or `USERS`."""
    if filename.startswith(_PACKAGE):
        return OURS
    if any(part in filename for part in _INSTALLED):
        return LIBRARY
    if filename.startswith((_STANDARD_LIBRARY, _STANDARD_ON_WINDOWS, "<frozen ")):
        return STANDARD
    return USERS


def site_from(frame: FrameType | None) -> Site:
    """The nearest line of the user's at or above `frame`, or else the nearest of a library."""
    fallback = NOWHERE
    while frame is not None:
        filename = frame.f_code.co_filename
        owner = owner_of(filename)
        if owner == USERS:
            return filename, frame.f_lineno
        if owner == LIBRARY and fallback is NOWHERE:
            fallback = filename, frame.f_lineno
        frame = frame.f_back
    return fallback


def caller() -> Site:
    """The user's line that led to the function which calls this one."""
    return site_from(sys._getframe(1).f_back)


def definition_of(function: object) -> Site:
    """Where a function, a partial or a callable object was written."""
    while (is_partial := isinstance(function, functools.partial)) or hasattr(function, _WRAPPED):
        function = getattr(function, "func" if is_partial else _WRAPPED)
    code = getattr(function, "__code__", None) or getattr(type(function).__call__, "__code__", None)
    return (code.co_filename, code.co_firstlineno) if code else NOWHERE


def describe(site: Site) -> str:
    """`file:line`, relative to the working directory when the file lies below it."""
    filename, line = site
    if not filename:
        return ""
    filename = os.path.normpath(filename)
    with contextlib.suppress(OSError):  # the program may have removed its working directory
        filename = filename.removeprefix(os.getcwd() + os.sep)
    return f"{filename.replace(os.sep, '/')}:{line}"
