"""What a function that has not run could declare. It may name too much, and runs none of it."""

from __future__ import annotations

import contextlib
import functools
import inspect
import sys
from collections.abc import Iterator
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from pulumi_like._runtime.site import LIBRARY, OURS, USERS, owner_of
from pulumi_like._sdk.model.generated import is_generated
from pulumi_like._sdk.model.resource import Resource

_ALWAYS_CALLED = ("__init__", "__post_init__", "__call__")


def declarable_by(function: object) -> Iterator[type]:
    """The classes of resources that a function can reach, by any attribute that its code names."""
    waiting: list[tuple[Any, frozenset[str]]] = [(function, frozenset())]
    met: dict[object, object] = {}
    while waiting:
        value, names = waiting.pop()
        kind = type(value)
        if code := getattr(value, "__code__", None) if kind in (FunctionType, MethodType) else None:
            names = frozenset(_names_in(code))
        key = (id(value.__func__), id(value.__self__)) if kind is MethodType else id(value)
        if (key, names) in met:
            continue
        met[key, names] = value
        if issubclass(kind, type) and issubclass(value, Resource):
            yield value
        else:
            waiting += ((each, names) for each in _parts_of(value, names) if each is not None)


def _parts_of(value: Any, names: frozenset[str]) -> Iterator[object]:
    kind = type(value)
    if kind is FunctionType:
        file = value.__code__.co_filename
        if owner_of(file) in (USERS, LIBRARY) and not is_generated(file):
            yield from (value.__globals__.get(name, sys.modules.get(name)) for name in names)
        elif owner_of(file) != OURS:  # whose wrappers hold the user's function
            return
        yield from (value.__defaults__, value.__kwdefaults__)
        for cell in value.__closure__ or ():
            with contextlib.suppress(ValueError):  # it is empty
                yield cell.cell_contents
    elif kind is MethodType:
        yield from (value.__func__, value.__self__)
    elif kind is functools.partial:
        yield from (value.func, value.args, value.keywords)
    elif kind in (staticmethod, classmethod):
        yield value.__func__
    elif kind in (dict, list, tuple):
        yield from value.values() if kind is dict else value
    elif issubclass(kind, ModuleType):
        if value.__name__.partition(".")[0] not in sys.stdlib_module_names:
            yield from (getattr(value, name, None) for name in names)
    elif kind.__module__ != "builtins" or kind is type:
        for name in (*names, *_ALWAYS_CALLED):
            found = inspect.getattr_static(value, name, None)
            yield MethodType(found, value) if type(found) is FunctionType else found


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if type(constant) is CodeType:
            yield from _names_in(constant)
