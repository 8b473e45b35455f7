"""Switches code that has already imported the official package to pulumi_like, for one run.

When the program is a folder, its modules are simply imported again. When it is a function, they
cannot be, so their globals and base classes are patched, and restored afterwards.
"""

from __future__ import annotations

import contextlib
import functools
import inspect
import sys
from collections.abc import Callable, Iterator, Mapping
from importlib import import_module
from types import FunctionType, ModuleType
from typing import Any

from pulumi_like._runtime.site import LIBRARY, USERS, owner_of

#: The libraries that hold nothing to patch, and how many names each had then.
_UNINVOLVED: dict[str, int] = {}
#: The name suffixes of classes whose instances only hold their constructor's arguments.
_PLAIN_DATA = ("Config", "Options", "Timeouts", "Alias", "Args", "Asset", "Archive")


@contextlib.contextmanager
def rebound(program: Callable[[], object], outside: Mapping[str, ModuleType]) -> Iterator[None]:
    """Point names and base classes at the modules that have replaced those in `outside`."""
    with contextlib.ExitStack() as undo:
        patcher = _Patcher(outside, undo)
        for name, module in sys.modules.copy().items():
            if outside.get(name) is module and issubclass(type(module), ModuleType):
                patcher.module(name, _namespace(module))
        patcher.function(program)
        yield


def _namespace(module: ModuleType) -> dict[str, object]:
    """`vars` would load a module that is imported lazily."""
    members: dict[str, object] = object.__getattribute__(module, "__dict__")
    return members


class _Patcher:
    def __init__(self, outside: Mapping[str, ModuleType], undo: contextlib.ExitStack) -> None:
        self._set_aside = {n for n, module in outside.items() if sys.modules.get(n) is not module}
        self._official = outside["pulumi"]
        self._undo = undo
        self._seen: set[int] = set()

    def _is_new(self, subject: object) -> bool:
        new = id(subject) not in self._seen
        self._seen.add(id(subject))
        return new

    def module(self, name: str, members: dict[str, object]) -> None:
        if _UNINVOLVED.get(name) == len(members):
            return
        owner = owner_of(str(members.get("__file__") or "<frozen >"))
        involved = owner in (USERS, LIBRARY) and self._names(members)
        if not involved and owner != USERS:
            _UNINVOLVED[name] = len(members)

    def function(self, function: object) -> None:
        """Patch what a function can reach that may belong to no module."""
        while isinstance(function, functools.partial):
            function = function.func
        function = getattr(function, "__func__", function)
        if type(function) is not FunctionType or not self._is_new(function):
            return
        self._names(function.__globals__)
        for cell in function.__closure__ or ():
            try:
                value = cell.cell_contents
            except ValueError:  # not assigned yet
                continue
            if (twin := self._twin(value)) is not value:
                self._undo.callback(setattr, cell, "cell_contents", value)
                cell.cell_contents = twin
            elif issubclass(type(value), type):
                self._bases(value)
            elif type(value) is FunctionType:
                self.function(value)

    def _names(self, members: dict[str, object]) -> bool:
        """Patch a module's globals, and say whether there was anything to patch."""
        patched = False
        for name, value in list(members.items()) if self._is_new(members) else ():
            if (twin := self._twin(value)) is not value:
                self._undo.callback(members.__setitem__, name, value)
                members[name], patched = twin, True
            elif issubclass(type(value), type):
                patched |= self._bases(value)
        return patched

    def _bases(self, cls: type) -> bool:
        """Move a class of the user's, such as a component, onto our copies of its bases."""
        moved = False
        for each in cls.__mro__:
            bases = each.__bases__
            if self._origin(each) is None and any(map(self._origin, bases)) and self._is_new(each):
                with contextlib.suppress(TypeError):  # then declaring one is refused, with advice
                    each.__bases__ = tuple(map(self._twin, bases))
                    self._undo.callback(setattr, each, "__bases__", bases)
                    moved = True
        return moved

    def _origin(self, value: Any) -> tuple[str, str] | None:
        """The module and the name within it, of something that has been set aside."""
        kind = type(value)
        if issubclass(kind, ModuleType):
            module, name = _namespace(value).get("__name__"), ""
        elif kind is FunctionType or issubclass(kind, type):
            module, name = getattr(value, "__module__", None), value.__qualname__
        else:
            return None
        return (module, name) if type(module) is str and module in self._set_aside else None

    def _twin(self, value: object) -> Any:
        """What now stands for a value. That is the value itself, unless it has been set aside."""
        if type(value).__name__.endswith(_PLAIN_DATA) and self._origin(type(value)):
            return self._rebuilt(value)
        if (origin := self._origin(value)) is None:
            return value
        module, name = origin
        try:
            return functools.reduce(getattr, filter(None, name.split(".")), import_module(module))
        except (ImportError, AttributeError):
            return value

    def _rebuilt(self, value: Any) -> object:
        kind = type(value)
        try:
            given = {name: getattr(value, name) for name in inspect.signature(kind).parameters}
            if kind is self._official.Config and value.name == self._official.get_project():
                given = {}  # `Config()` took the name that stands for a project outside a run
            return self._twin(kind)(**{k: self._twin(v) for k, v in given.items() if v is not None})
        except (AttributeError, TypeError):
            return value
