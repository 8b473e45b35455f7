"""Tells a program's closing `sys.exit(main())` from an exit that leaves resources undeclared."""

from __future__ import annotations

import ast
import itertools
import linecache
import traceback

from pulumi_like._runtime.site import STANDARD, USERS, owner_of


def skips_nothing(error: SystemExit) -> bool:
    """Whether the exit came directly from the program's last statement, so no code was skipped."""
    frames = itertools.dropwhile(
        lambda entry: entry[0].f_code.co_name != "<module>", traceback.walk_tb(error.__traceback__)
    )
    sites = [(frame.f_code.co_filename, line) for frame, line in frames]
    sites = [site for site in sites if owner_of(site[0]) != STANDARD]  # `exit()` has a frame there
    users = [index for index, site in enumerate(sites) if owner_of(site[0]) == USERS]
    if users != [len(sites) - 1]:
        return False
    filename, line = sites[-1]
    return _is_last(ast.parse("".join(linecache.getlines(filename))).body, line)


def _is_last(block: list[ast.stmt], line: int) -> bool:
    """Whether a line holds one simple statement, after which the block has nothing left to run."""
    here = [each for each in block if each.lineno <= line <= (each.end_lineno or each.lineno)]
    if not here or here != block[-1:]:
        return False
    if isinstance(last := here[0], ast.If):
        return _is_last(last.body, line) or _is_last(last.orelse, line)
    return isinstance(last, ast.Expr | ast.Raise)
