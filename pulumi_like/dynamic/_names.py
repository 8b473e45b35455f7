"""The names under which a saved provider refers to our own objects.

A name is `<public module>:<attribute>`, so a private module can move or split without breaking a
state. Something private that a provider takes along is saved as `pulumi_like:<its own name>`, and
is looked for wherever it is defined by then.
"""

from __future__ import annotations

import builtins
import contextlib
import pkgutil
import sys
from collections.abc import Iterator
from itertools import takewhile
from types import CodeType, FunctionType, ModuleType
from typing import Any, NoReturn

import pulumi_like
from pulumi_like.provider._model import ProviderError

_TOP = "pulumi_like"
_ANY_PRIVATE_MODULE = f"{_TOP}:*"

#: Providers that 0.2.0 or an earlier release saved name the modules of that time. Their objects are
#: in these modules, or else in the public package above. The past is fixed, so this never grows.
_PUBLISHED_IN = {
    "_sdk": ["pulumi_like.runtime"],
    "_monitor": ["pulumi_like.testing"],
    "_diff": ["pulumi_like.testing"],
    "compat": ["pulumi.runtime.settings", "pulumi.runtime.mocks", "pulumi.runtime.rpc"],
}


def is_ours(module: object) -> bool:
    return isinstance(module, str) and module.partition(".")[0] == _TOP


def _public_part(module: str) -> str:
    return ".".join(takewhile(lambda part: not part.startswith("_"), module.split(".")))


def is_private(module: str) -> bool:
    return is_ours(module) and _public_part(module) != module


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)


def globals_of(function: FunctionType) -> dict[str, object]:
    """The globals that a function's own code uses, without built-ins or our module's name."""
    scope = function.__globals__
    return {
        name: scope[name]
        for name in _names_in(function.__code__)
        if name in scope and scope[name] is not getattr(builtins, name, scope)
        if not (name == "__name__" and is_ours(scope[name]))
    }


def name_of(value: object) -> str:
    """The name to save one of our objects under. Empty for what is saved by its contents."""
    if isinstance(value, ModuleType):
        if not is_private(value.__name__):
            return ""
        return _public_name(value) or _ANY_PRIVATE_MODULE
    module = getattr(value, "__module__", None)
    if not is_ours(module):
        return ""
    if name := _public_name(value):
        return name
    path = getattr(value, "__qualname__", None) or getattr(value, "__name__", "")
    if _attribute(sys.modules.get(str(module)), path) is not value:
        return ""
    owner, dot, member = path.partition(".")
    if name := _public_name(getattr(sys.modules[str(module)], owner)):
        return name + dot + member
    return "" if isinstance(value, FunctionType) and not globals_of(value) else f"{_TOP}:{path}"


def _public_name(value: object) -> str:
    """Where `value` is published: in the package itself, or else in the view that is `pulumi`."""
    _ = pulumi_like.Config  # loads the package's names
    loaded, own = sys.modules.copy(), getattr(value, "__name__", None)
    ours = [name for name in loaded if is_ours(name) and not is_private(name)]
    views = [name for name in loaded if name.partition(".")[0] == "pulumi"]
    for module in (*sorted(ours, key=lambda name: (name.count("."), name)), *sorted(views)):
        members = vars(loaded[module])
        for name in members.get("__all__", ()) if is_ours(module) else sorted(members):
            # Some packages import a name only when it is asked for.
            if (getattr(loaded[module], name) if name == own else members.get(name)) is value:
                return f"{module}:{name}"
    return ""


def _attribute(owner: object, path: str) -> object:
    for part in path.split("."):
        owner = getattr(owner, part, None)
    return owner


def resolve(name: str) -> object:
    """The object that `name_of` gave this name."""
    module, _, path = name.partition(":")
    if name == _ANY_PRIVATE_MODULE:
        return released_module(f"{_TOP}._")
    return released(module, path) if module == _TOP else pkgutil.resolve_name(name)


def released(module: str, path: str) -> object:
    """The object that was `path` in one of our modules, which need not exist any more."""
    homes = _PUBLISHED_IN.get(module.split(".")[1], []) if is_private(module) else []
    for home in (*homes, _public_part(module)):
        with contextlib.suppress(ImportError, AttributeError):
            found = pkgutil.resolve_name(f"{home}:{path}")
            if not isinstance(found, ModuleType):
                return found
    defined = [
        found
        for name, each in sys.modules.copy().items()
        if is_ours(name) and path.partition(".")[0] in vars(each)
        if getattr(found := _attribute(each, path), "__module__", None) == name
    ]
    return defined[0] if len(defined) == 1 else _gone(path)


def released_module(module: str) -> object:
    """What stands for one of our private modules, which need not exist any more."""
    if module.startswith(f"{_TOP}.compat."):  # `settings`, `rpc` and `mocks` are published whole
        with contextlib.suppress(AttributeError):
            last = module.rpartition(".")[2].lstrip("_")
            return pkgutil.resolve_name(f"{_TOP}.compat.runtime:{last}")

    def look_up(name: str) -> object:
        if name.startswith("__"):
            raise AttributeError(name)
        return released(module, name)

    stand_in = ModuleType(module)
    vars(stand_in)["__getattr__"] = look_up
    return stand_in


def _gone(path: str) -> type:
    """dill also saves globals that a provider never uses, so only a use of this one is an error."""

    def refuse(*args: Any, **kwargs: Any) -> NoReturn:
        raise ProviderError(
            f"this dynamic provider uses {path}, which was private to pulumi_like and is gone. "
            "Run `pulumi up` with a provider that does without it."
        )

    return type(path, (), {"__init__": refuse})
