"""Deciding which package answers to the name `pulumi` in this process."""

from __future__ import annotations

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from types import ModuleType
from typing import NoReturn

from pulumi_like import _loader
from pulumi_like._sdk.running import context
from pulumi_like.compat._importing.finder import FINDER

_REMEDY = (
    "Call pulumi_like.compat.install() before anything imports `pulumi` or a provider SDK: "
    "at the top of your script or conftest.py. Or put `pulumi_like = true` in pytest's settings."
)


class OfficialPackageLoadedError(ImportError):
    """The official `pulumi` package was imported before pulumi_like could take its name."""


class _Switch:
    """Swaps the official package and the provider SDKs built on it with ours, and back."""

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.holders = 0
        #: The modules of whichever side is not in use. Provider SDKs take seconds to import, so
        #: each side's are kept for its next turn.
        self.parked: dict[str, ModuleType] = {}

    def hold(self) -> None:
        with self.lock:
            if not self.holders:
                self._swap_modules()
                sys.meta_path.insert(0, FINDER)
                _loader.install()
            self.holders += 1

    def release(self) -> None:
        with self.lock:
            self.holders -= 1
            if not self.holders and not sys.is_finalizing():
                sys.meta_path.remove(FINDER)
                _loader.uninstall()
                self._swap_modules()

    def _swap_modules(self) -> None:
        leaving = {name: sys.modules.pop(name) for name in _modules_built_on_pulumi()}
        sys.modules.update(self.parked)
        self.parked = leaving


_switch = _Switch()


def _modules_built_on_pulumi() -> list[str]:
    if "pulumi" not in sys.modules:
        return []
    modules = sys.modules.copy()
    # Generated SDKs have any name, but each has a `_utilities` module that imports `pulumi`.
    packages = [
        name.removesuffix("_utilities")
        for name, module in modules.items()
        if name.endswith("._utilities") and getattr(module, "pulumi", None) is modules["pulumi"]
    ]
    prefixes = ("pulumi.", *packages)
    return [name for name in modules if f"{name}.".startswith(prefixes)]


def install() -> None:
    """Make `import pulumi` and its submodules give pulumi_like, for the rest of the process.

    Call it before anything imports `pulumi` or a provider SDK.

    Raises:
        OfficialPackageLoadedError: The official package is already imported, so the modules that
            imported it would go on using it.
    """
    with _switch.lock:
        if not _switch.holders and (loaded := sys.modules.get("pulumi")) is not None:
            raise OfficialPackageLoadedError(
                f"the official `pulumi` package is already imported, from "
                f"{getattr(loaded, '__file__', None)}, and whatever imported it would go on using "
                f"it. {_REMEDY}"
            )
        _switch.hold()
    # Libraries read configuration when a test imports them, before it has set any mocks.
    context.stand_in = lambda: (
        import_module("pulumi_like.compat._mocking.mocks").switchboard().session.run
    )


def is_permanent() -> bool:
    """Whether `install` has been called."""
    return context.stand_in is not None


@contextmanager
def installed() -> Iterator[None]:
    """Make `import pulumi` resolve to pulumi_like inside a `with` block.

    If the official package is imported, it and the provider SDKs built on it are set aside until
    the block ends, and the block imports its own copies of those SDKs.
    """
    with _switch.lock:
        official = None if _switch.holders else sys.modules.get("pulumi")
        _switch.hold()
    try:
        with _refusing_resources(official), _in_children_too():
            yield
    finally:
        _switch.release()


class _ForChildren(str):
    """An entry of `sys.path`, which is the first thing that a spawned process unpickles.

    There too `pulumi` must mean us: the official package would let it declare resources in vain.
    """

    def __reduce__(self) -> tuple[object, ...]:
        return _arrive, (str(self),)


def _arrive(entry: str) -> str:
    if "pulumi" not in sys.modules:
        install()
    return _ForChildren(entry)


@contextmanager
def _in_children_too() -> Iterator[None]:
    sys.path.append(entry := _ForChildren(os.path.join(os.path.dirname(__file__), "children")))
    try:
        yield
    finally:
        with suppress(ValueError):
            sys.path.remove(entry)


@contextmanager
def _refusing_resources(official: ModuleType | None) -> Iterator[None]:
    """Make the official classes raise, or they would silently declare nothing during the run."""
    base = getattr(official, "Resource", None)
    if base is None:
        yield
        return

    def refuse(self: object, *args: object, **kwargs: object) -> NoReturn:
        raise OfficialPackageLoadedError(
            f"{type(self).__module__}.{type(self).__qualname__} was imported with the official "
            f"`pulumi` package, so pulumi_like cannot run it. {_REMEDY}"
        )

    config = getattr(official, "Config")  # noqa: B009
    original = base.__init__, config.full_key
    base.__init__ = config.full_key = refuse
    try:
        yield
    finally:
        base.__init__, config.full_key = original
