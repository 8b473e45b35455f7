"""Naming a kind of resource, function or method by its class, its function or its token."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable
from fnmatch import fnmatchcase
from typing import Any

#: A class, an SDK's function or method, a token, or a pattern of tokens with `*`.
Selector = type | Callable[..., Any] | str

_TOKEN = re.compile(r"[\w.-]+:[\w./-]*:[\w./-]+")


def normalise(selector: Selector) -> type | str:
    """A function's token, which generated code holds as a constant; other selectors as they are."""
    if isinstance(selector, type | str):
        return selector
    code = getattr(inspect.unwrap(selector), "__code__", None) if callable(selector) else None
    if code is None:
        raise TypeError(f"expected a class, a function or a token, not {selector!r}")
    tokens = {each for each in code.co_consts if isinstance(each, str) and _TOKEN.fullmatch(each)}
    if len(tokens) != 1:
        raise TypeError(f"cannot tell which token {code.co_name}() uses; give the token instead")
    return tokens.pop()


def selects(selector: type | str, token: str, declared: type | None) -> bool:
    """Whether `selector` matches `token`, for which the program used the class `declared`."""
    if isinstance(selector, str):
        if "*" in selector:
            return fnmatchcase(token, selector) or fnmatchcase(shortened(token), selector)
        return selector == token or selector == shortened(token)
    if vars(selector).get("pulumi_type") == token:
        return True
    return isinstance(declared, type) and _identity(selector) in map(_identity, declared.__mro__)


def names_one_type(selector: type | str) -> bool:
    """Whether it is an exact token, or the class that an SDK has for one."""
    return "*" not in selector if isinstance(selector, str) else hasattr(selector, "pulumi_type")


def matches_name(pattern: str, name: str) -> bool:
    """Whether a resource's name fits a pattern. Only `*` is special: names have `[0]` in them."""
    if "*" not in pattern:
        return name == pattern
    return fnmatchcase(name, re.sub(r"[\[?]", r"[\g<0>]", pattern))


def shortened(token: str) -> str:
    """`aws:s3:Bucket` for `aws:s3/bucket:Bucket`, as the CLI shows it."""
    head, slash, tail = token.rpartition("/")
    file, _, name = tail.partition(":")
    return f"{head}:{name}" if slash and file.lower() == name.lower() else token


def _identity(cls: type) -> tuple[str, str]:
    if cls.__module__.partition(".")[0] in ("pulumi", "pulumi_like"):
        return "pulumi", cls.__qualname__  # a test may hold the official package's class
    # A run imports its own copy of a project's modules, perhaps by a shorter path than the test
    # does, so the test's class and the program's are alike without being the same.
    package, _, module = cls.__module__.rpartition(".")
    return (cls.__module__ if package.startswith("pulumi") else module), cls.__qualname__


def label(selector: type | str) -> str:
    if isinstance(selector, str):
        return selector
    return str(vars(selector).get("pulumi_type") or selector.__qualname__)
