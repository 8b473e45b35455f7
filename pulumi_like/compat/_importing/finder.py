"""The import hook that builds `pulumi` and its submodules from the table in `layout.py`."""

from __future__ import annotations

from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

from pulumi_like.compat._importing import official
from pulumi_like.compat._importing.layout import (
    HIDDEN_BY_FUNCTIONS,
    INLINE_SERVER,
    REASONS,
    SHARED_SOURCES,
    VIEWS,
    why_absent,
)


class _Finder:
    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name != "pulumi" and not name.startswith("pulumi."):
            return None
        borrowed = official.is_borrowed(name) and name != INLINE_SERVER
        if borrowed and (folder := official.find_folder(self)):
            return official.find_spec(name, folder)
        if name not in VIEWS and name not in REASONS:
            return None
        return ModuleSpec(name, self, origin="pulumi_like", is_package=True)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        name = module.__name__
        if name not in VIEWS:
            # Not `ModuleNotFoundError`, whose text `from pulumi import x` would discard.
            raise ImportError(why_absent(name), name=name)
        vars(module).update(
            __getattr__=lambda attribute: _look_up(module, attribute),
            __dir__=lambda: _public_names(name),
        )
        # The first import of a submodule overwrites the function of the same name, so do it now.
        for hidden in HIDDEN_BY_FUNCTIONS.get(name, ()):
            import_module(f"{name}.{hidden}")
            delattr(module, hidden)


FINDER = _Finder()


def _source(name: str) -> ModuleType:
    return import_module(VIEWS[name].source)


def _public_names(name: str) -> list[str]:
    names = VIEWS[name].names.split() or list(_source(name).__all__)
    return [*names, "automation"] if name == "pulumi" and official.find_folder(FINDER) else names


def _look_up(module: ModuleType, attribute: str) -> object:
    """Find an attribute on first use. It is then kept, so later uses cost nothing."""
    name = module.__name__
    qualified = f"{name}.{attribute}"
    if attribute == "__all__":
        return _public_names(name)
    if attribute == "__file__":
        return _source(name).__file__
    if attribute.startswith("__") and attribute != "__version__":
        raise AttributeError(f"module {name!r} has no attribute {attribute!r}")
    if qualified in VIEWS and attribute not in HIDDEN_BY_FUNCTIONS.get(name, ()):
        return import_module(qualified)
    if qualified in official.PARTS and official.find_folder(FINDER):
        return import_module(qualified)
    shared = () if name == "pulumi" or official.is_borrowed(name) else SHARED_SOURCES
    for source in map(import_module, (VIEWS[name].source, *shared)):
        if hasattr(source, attribute):
            setattr(module, attribute, value := getattr(source, attribute))
            return value
    raise AttributeError(why_absent(qualified))
