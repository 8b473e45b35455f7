"""The values that a function can get at, found without running it. They may be too many."""

from __future__ import annotations

import contextlib
import dis
import functools
import gc
import inspect
import sys
from collections import deque
from collections.abc import Iterator
from linecache import getlines
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from pulumi_like._runtime.site import LIBRARY, OURS, USERS, owner_of
from pulumi_like._sdk.model.generated import is_generated
from pulumi_like._sdk.model.resource import Resource

_CONSTRUCTING = ("__new__", "__init__", "__post_init__")
_UNNAMED = ("__call__", "__enter__", "__exit__", "__getitem__", "__iter__")
#: With one of these, code reaches what it does not name.
_REFLECTING = {"getattr", "globals", "vars", "eval", "exec", "__import__", "__dict__"}
_REFLECTING |= {"import_module", "modules", "attrgetter", "methodcaller"}


@functools.cache
def is_programs(file: str) -> bool:
    """Whether a file is the user's, or of a library that is written for Pulumi."""
    if owner_of(file) not in (USERS, LIBRARY) or is_generated(file):
        return False
    return owner_of(file) == USERS or any("import" in s and "pulumi" in s for s in getlines(file))


def nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for each in code.co_consts:
        yield from nested(each) if type(each) is CodeType else ()


def reachable_from(function: object) -> Iterator[Any]:
    """Through closures, globals and collections, and by any attribute that the code names.

    Where the names do not tell, the class `Resource` is among them, and stands for any subclass.
    """
    waiting: list[tuple[Any, frozenset[str]]] = [(function, frozenset())]
    met: dict[object, object] = {}
    while waiting:
        value, names = waiting.pop()
        kind = type(value)
        if code := getattr(value, "__code__", None) if kind in (FunctionType, MethodType) else None:
            names = frozenset(name for each in nested(code) for name in each.co_names)
        key = (id(value.__func__), id(value.__self__)) if kind is MethodType else id(value)
        if (key, names) not in met:
            met[key, names] = value
            yield value
            waiting += ((each, names) for each in _parts_of(value, names) if each is not None)


def _parts_of(value: Any, names: frozenset[str]) -> Iterator[object]:
    kind = type(value)
    if kind is FunctionType:
        if is_programs(file := value.__code__.co_filename):
            yield from map(value.__globals__.get, names)
            yield from (each.co_consts for each in nested(value.__code__))
            yield from (sys.modules.get(name, Resource) for name in _imports(value.__code__))
            yield Resource if names & _REFLECTING else None
        elif owner_of(file) != OURS:  # whose wrappers hold the user's function
            return
        yield from (value.__defaults__, value.__kwdefaults__, vars(value))
        for cell in value.__closure__ or ():
            with contextlib.suppress(ValueError):  # it is empty
                yield cell.cell_contents
    elif kind in (MethodType, functools.partial, staticmethod, classmethod, property):
        yield from (each for each in gc.get_referents(value) if each is not kind)
    elif issubclass(kind, dict):
        yield from (*dict.keys(value), *dict.values(value))
    elif issubclass(kind, list | tuple | set | frozenset | deque):
        yield from (each for each in gc.get_referents(value) if each is not kind)
    elif issubclass(kind, ModuleType):
        if value.__name__.partition(".")[0] not in sys.stdlib_module_names:
            yield from (getattr(value, name, None) for name in names)
    elif kind.__module__ != "builtins" or kind is type:
        is_class = issubclass(kind, type)
        for name in (*names, *_UNNAMED, *_CONSTRUCTING * is_class):
            if not (is_class and issubclass(value, Resource) and name in _CONSTRUCTING):
                found = inspect.getattr_static(value, name, None)
                yield MethodType(found, value) if type(found) is FunctionType else found


@functools.lru_cache(1024)
def _imports(code: CodeType) -> set[str]:
    steps = (step for each in nested(code) for step in dis.get_instructions(each))
    names = (step.argval for step in steps if step.opname == "IMPORT_NAME")
    return {name for name in names if name.partition(".")[0] not in sys.stdlib_module_names}
