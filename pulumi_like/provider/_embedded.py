"""A plugin inside a test's own process, where the embedded monitor calls its handlers."""

from __future__ import annotations

import asyncio
import contextlib
import os
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import cast

from pulumi_like._project.program import entry_file, run_as_main
from pulumi_like._runtime.connection import Connection
from pulumi_like._runtime.core.loop import Loop
from pulumi_like._runtime.core.scheduler import Scheduler
from pulumi_like._sdk.running.context import RUN
from pulumi_like.provider._components.plugin import PackagePlugin
from pulumi_like.provider._model import DefinitionError, Provider
from pulumi_like.provider._plugin.base import ProviderPlugin, Surroundings
from pulumi_like.provider._plugin.modules import set_aside
from pulumi_like.provider._serving import EMBEDDING, Embedded


def embed(package: object, connect: Callable[[], Connection]) -> ProviderPlugin:
    """A new instance of a `Provider`, or of the plugin in a folder."""
    plugin = _plugin(package)
    plugin.surroundings = Surroundings(lambda _: connect(), _running_scheduler)
    return plugin


def schema_of(package: object) -> str:
    """The schema of a `Provider`, or of the plugin in a folder, as JSON text."""
    plugin = _plugin(package)
    if not isinstance(plugin, PackagePlugin):
        raise DefinitionError("it is not written with pulumi_like.provider")
    return plugin.schema()


def _plugin(package: object) -> ProviderPlugin:
    if isinstance(package, Provider):
        plugin: ProviderPlugin = PackagePlugin(package)
    elif isinstance(package, str | os.PathLike):
        plugin = _load(entry_file(os.fspath(package)))
    else:
        raise TypeError(
            "a provider to test must be a pulumi_like.provider.Provider or the folder of a plugin, "
            f"not {type(package).__name__}"
        )
    return plugin


def _running_scheduler() -> Scheduler:
    """The test's scheduler, which does not exist yet when a plugin is loaded."""
    scheduler = cast(Loop, asyncio.get_running_loop()).scheduler
    return scheduler


def _load(program: Path) -> ProviderPlugin:
    embedding, run = EMBEDDING.set(True), RUN.set(None)
    try:
        with _own_modules(program.parent):
            run_as_main(program)
    except Embedded as served:
        # A hand-written provider without a schema does not know its own name.
        served.plugin.name = served.plugin.name or program.parent.name
        return served.plugin
    finally:
        RUN.reset(run)
        EMBEDDING.reset(embedding)
    raise DefinitionError(f"{program} ended without serving a provider")


@contextlib.contextmanager
def _own_modules(folder: Path) -> Iterator[None]:
    """Keep a plugin's modules apart from those of the program, which may have the same names."""
    names = {"__main__"} | {path.stem for path in folder.glob("*.py")}
    names |= {path.parent.name for path in folder.glob("*/__init__.py")}
    argv, path = sys.argv, sys.path[:]
    try:
        with set_aside(names):
            yield
    finally:
        # The folder stays last on the path, for imports inside functions.
        sys.argv, sys.path[:] = argv, [*path, str(folder)]
