"""A module that looks complete while most of its names have no value yet.

Python reaches a module's names in three ways: as attributes, through `vars(module)`, and as the
globals of its functions. Here all three are one `Namespace`. Asking it for one name defines that
name. Asking about all of them, as `dir` and `import *` do, first defines everything.

The module also gets `__builtins__` of its own. Its `__import__` turns `from .x import *` into a
note of where those names are to be found. And it answers for the namespace in class bodies and
`eval`, which read a dictionary of globals directly and turn to the builtins when a name is absent.
"""

from __future__ import annotations

import builtins
import contextlib
from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from pulumi_like._loader.definitions import Bindings, Definitions

_ABSENT = object()


class Namespace(dict[str, Any]):
    """The globals of a generated module. What the dictionary itself holds always comes first."""

    __slots__ = ("module", "own", "stars")

    def __init__(self, module: ModuleType) -> None:
        super().__init__(__builtins__=_Builtins(self))
        self.module = module
        #: The module's own definitions, until they all have a value here.
        self.own: Definitions | None = None
        #: The files whose exports the module has imported with `*`, in order.
        self.stars: list[Definitions] = []

    def __missing__(self, name: str) -> object:
        own = self.own
        if own is not None and name in own.form.defines:
            with contextlib.suppress(KeyError):
                return own.get(name)
        for source in self.stars[::-1]:
            if name in source.exports:
                return dict.setdefault(self, name, source.get(name))
        value = dict.get(self, name, _ABSENT)  # another thread may have completed the module
        if value is _ABSENT:
            raise KeyError(name)
        return value

    def get(self, name: str, default: object = None) -> Any:
        try:
            return self[name]
        except KeyError:
            return default

    def __contains__(self, name: Any) -> bool:
        return self.get(name, _ABSENT) is not _ABSENT

    def setdefault(self, name: str, default: object = None) -> object:
        return dict.setdefault(self, name, self.get(name, default))

    def __setitem__(self, name: str, value: object) -> None:
        if self.own is not None:  # a class that is defined later must not see the change
            self.complete()
        dict.__setitem__(self, name, value)

    def __reduce_ex__(self, protocol: object) -> tuple[object, ...]:
        return vars, (self.module,)

    def __copy__(self) -> dict[str, object]:
        return self.copy()

    def add_star(self, source: Definitions) -> None:
        """Do `from source import *`, which binds again any name that has a value."""
        self.stars.append(source)
        for name in source.form.exports:
            dict.pop(self, name, None)
            if name in builtins.__dict__:  # `_Builtins` would answer first
                dict.__setitem__(self, name, source.get(name))

    def complete(self) -> None:
        """Give every name its value. From then on this is an ordinary dictionary."""
        own, stars = self.own, self.stars
        for source in stars[::-1]:
            source.make_all()
            for name in source.form.exports:
                dict.setdefault(self, name, source.get(name))
        if own is not None:
            own.make_all()
        if own is None or own.ran_whole:  # a debugger may ask from inside a definition
            self.own, self.stars = None, []


def _completing(method: Callable[..., object]) -> Callable[..., object]:
    def complete_first(self: Namespace, *args: object, **kwargs: object) -> object:
        self.complete()
        return method(self, *args, **kwargs)

    return complete_first


for _name in (
    *("keys", "values", "items", "copy", "update", "pop", "popitem", "clear", "__delitem__"),
    *("__iter__", "__reversed__", "__len__", "__repr__", "__eq__", "__ne__"),
    *("__or__", "__ror__", "__ior__"),
):
    setattr(Namespace, _name, _completing(getattr(dict, _name)))
# `if globals:` is asked far more often than anybody counts them.
Namespace.__bool__ = lambda self: True  # type: ignore[attr-defined]


class GeneratedModule(ModuleType):
    """A module whose attributes are in a `Namespace`."""

    __slots__ = ("__namespace",)

    def __init__(self, spec: ModuleSpec) -> None:
        super().__init__(spec.name)
        # Python sets these only if they are missing, and then one at a time, which is slow here.
        known = {"__loader__": spec.loader, "__package__": spec.parent, "__file__": spec.origin}
        _plain_dictionary(self).update(known)
        namespace = Namespace(self)
        dict.update(namespace, _plain_dictionary(self))
        ModuleType.__setattr__(self, "_GeneratedModule__namespace", namespace)

    @property
    def __dict__(self) -> Namespace:  # type: ignore[override]
        namespace: Namespace = self.__namespace
        return namespace

    def __getattr__(self, name: str) -> Any:
        value = self.__namespace.get(name, _ABSENT)
        if value is _ABSENT:
            message = f"module {self.__name__!r} has no attribute {name!r}"
            raise AttributeError(message, name=name, obj=self)
        return value

    def __setattr__(self, name: str, value: object) -> None:
        self.__namespace[name] = value
        if name.startswith("__"):  # the interpreter reads `__spec__` and `__file__` directly
            super().__setattr__(name, value)

    def __delattr__(self, name: str) -> None:
        getattr(self, name)
        del self.__namespace[name]
        _plain_dictionary(self).pop(name, None)

    def __dir__(self) -> list[str]:
        return list(self.__namespace)

    def __reduce__(self) -> tuple[object, ...]:
        return import_module, (self.__name__,)  # as dill saves any other library's module


_plain_dictionary = vars(ModuleType)["__dict__"].__get__


class _Skipped:
    """What an import gives when there is nothing to take from it."""

    __all__ = ()

    def __getattr__(self, name: str) -> _Skipped:
        return self


def _import(
    name: str,
    globals: Mapping[str, object] | None = None,
    locals: Mapping[str, object] | None = None,
    fromlist: Sequence[str] = (),
    level: int = 0,
) -> object:
    if type(locals) is Bindings:  # a late run of a whole file, whose imports ran long ago
        return _Skipped()
    module = builtins.__import__(name, globals, locals, fromlist, level)
    if fromlist == ("*",) and type(globals) is Namespace and type(module) is GeneratedModule:
        source = module.__dict__.own
        if source is not None:
            globals.add_star(source)
            return _Skipped()
    return module


class _Builtins(dict[str, object]):
    __slots__ = ("_namespace",)

    def __init__(self, namespace: Namespace) -> None:
        self["__import__"] = _import
        self._namespace = namespace

    def __missing__(self, name: str) -> object:
        value = vars(builtins).get(name, _ABSENT)
        return self._namespace[name] if value is _ABSENT else value
