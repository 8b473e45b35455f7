"""`pulumi._utils`: how generated SDKs put off importing their hundreds of service modules."""

from __future__ import annotations

import sys
from importlib import import_module
from types import ModuleType
from typing import Any

__all__ = ["lazy_import"]


class _LazyModule(ModuleType):
    """Stands for a module and imports it on first use.

    It stays out of `sys.modules`, so that tools which walk that table (`inspect`, `pickle`,
    `warnings`) do not import every service of a cloud. Nothing is searched for on disk until then.
    """

    def __getattr__(self, name: str) -> Any:
        return getattr(_load(self), name)

    def __setattr__(self, name: str, value: object) -> None:
        setattr(_load(self), name, value)

    def __delattr__(self, name: str) -> None:
        delattr(_load(self), name)

    def __dir__(self) -> list[str]:
        return dir(_load(self))

    @property
    def __dict__(self) -> dict[str, Any]:  # type: ignore[override]
        return vars(_load(self))

    def __reduce__(self) -> tuple[object, ...]:
        return import_module, (self.__name__,)

    def __repr__(self) -> str:
        return f"<module {self.__name__!r} (imported on first use)>"


def _load(lazy: _LazyModule) -> ModuleType:
    return import_module(lazy.__name__)


def lazy_import(fullname: str) -> ModuleType:
    """The module of that name, which is not imported until one of its attributes is used."""
    return sys.modules.get(fullname) or _LazyModule(fullname)
