"""`pulumi.runtime.settings`: the official package's process-wide settings, as a view of the run."""

from __future__ import annotations

import asyncio
import sys
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, replace
from typing import Any

from pulumi_like._runtime.current import current_run
from pulumi_like._runtime.errors import RunError
from pulumi_like._runtime.features import LEGACY_NAMES
from pulumi_like._sdk.packages import register_package
from pulumi_like._sdk.stack import (
    get_organization,
    get_project,
    get_root_directory,
    get_root_resource,
    get_stack,
    is_dry_run,
    require_pulumi_version,
)

__all__ = [
    "SETTINGS",
    "Settings",
    "configure",
    "get_monitor",
    "get_organization",
    "get_project",
    "get_root_directory",
    "get_root_resource",
    "get_stack",
    "is_dry_run",
    "monitor_supports_feature",
    "register_package",
    "require_pulumi_version",
    "reset_options",
]

# It imports this module, and is itself imported only by tests.
_MOCKS = "pulumi_like.compat._mocks"
_DEFAULTS: dict[str, Any] = {
    "project": "project",
    "stack": "stack",
    "organization": "organization",
    "root_directory": "",
    "dry_run": False,
    "parallel": 0,
}
_ADDRESSES: ContextVar[tuple[Any, Any]] = ContextVar("addresses", default=(None, None))


@dataclass(eq=False)
class Settings:
    """An argument for `configure`. `monitor` is an address or a `MockMonitor`."""

    project: str | None = None
    stack: str | None = None
    monitor: Any = None
    engine: Any = None
    parallel: int | None = None
    dry_run: bool | None = None
    legacy_apply_enabled: bool | None = None
    organization: str | None = None
    root_directory: str | None = None


class _Live:
    """Reads and writes the settings of the current run."""

    def __getattr__(self, name: str) -> Any:
        if name == "monitor":
            return get_monitor()
        if name not in _DEFAULTS:
            raise AttributeError(f"SETTINGS has no {name!r} under pulumi_like")
        return getattr(current_run("Reading SETTINGS").settings, name)

    def __setattr__(self, name: str, value: Any) -> None:
        getattr(self, name)
        if name in _DEFAULTS:
            run = current_run("Changing SETTINGS")
            run.settings = replace(run.settings, **{name: value or _DEFAULTS[name]})


SETTINGS: Any = _Live()


def configure(settings: Settings) -> None:
    """Change the project, stack and mode that code sees from now on."""
    if settings is not SETTINGS:
        for name in _DEFAULTS:
            setattr(SETTINGS, name, getattr(settings, name))
        _ADDRESSES.set((settings.monitor, settings.engine))
        mocks = sys.modules.get(_MOCKS)
        if mocks and isinstance(settings.monitor, mocks.MockMonitor):
            where = settings.project, settings.stack, settings.dry_run
            logger = getattr(settings.engine, "logger", None)
            monitor = settings.monitor
            mocks.set_mocks(monitor.mocks, *where, logger, monitor, settings.organization)


def reset_options(
    project: str | None = None,
    stack: str | None = None,
    root_directory: str | None = None,
    parallel: int | None = None,
    engine_address: str | None = None,
    monitor_address: str | None = None,
    preview: bool | None = None,
    organization: str | None = None,
) -> None:
    """`configure`, with the settings as arguments."""
    addresses = monitor_address, engine_address
    configure(
        Settings(project, stack, *addresses, parallel, preview, None, organization, root_directory)
    )


def get_monitor() -> Any:
    """The `MockMonitor` of `set_mocks`, or None. A real engine's is not exposed."""
    mocks = sys.modules.get(_MOCKS)
    board = mocks.switchboard() if mocks else None
    return board.monitor if board and board.session is current_run("get_monitor()") else None


async def monitor_supports_feature(feature: str) -> bool:
    """Whether the engine has the feature that SupportsFeature knows by this name."""
    run = current_run("monitor_supports_feature()")
    await run.wait(run.connected)
    return any(LEGACY_NAMES.get(name) == feature for name in run.features)


async def run_in_stack(func: Callable[[], Any]) -> None:
    """Run a program against the engine whose addresses were configured, or else against mocks."""
    monitor, engine = _ADDRESSES.get()
    if not isinstance(monitor, str):
        return await run_pulumi_func(func)

    from pulumi_like._runtime.grpc_connection import GrpcConnection
    from pulumi_like._sdk.program import run_program

    settings = replace(current_run("run_in_stack()").settings, allow_duplicate_urns=False)
    outcome = run_program(func, settings, GrpcConnection(monitor, engine or monitor))
    if not outcome.ok:
        raise RunError(outcome.errors[0].message)


async def run_pulumi_func(func: Callable[[], Any]) -> None:
    """Call a function, sync or async, and wait for the resources that it declares."""
    result = func()
    if asyncio.iscoroutine(result):
        await result
    await wait_for_rpcs()


async def wait_for_rpcs(await_all_outstanding_tasks: bool = True) -> None:
    """Wait until the resources that are declared so far, and those they lead to, are registered."""
    run = current_run("wait_for_rpcs()")
    if not run.scheduler.loop.is_running():
        return run.drain()  # type: ignore[attr-defined,no-any-return]  # only a Session is at rest
    progress = -1
    while progress != run.progress:
        progress = run.progress
        for node in tuple(run.nodes.values()):
            await run.wait(node.registered)
        await asyncio.sleep(0.001)
