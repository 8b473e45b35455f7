"""`pulumi.runtime.settings`: the official package's process-wide settings, as a view of the run."""

from __future__ import annotations

import asyncio
import inspect
import sys
import threading
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from dataclasses import dataclass, fields, replace
from typing import TYPE_CHECKING, Any, cast

from pulumi_like._protocol import pb
from pulumi_like._protocol.features import LEGACY_NAMES
from pulumi_like._runtime.core.cell import VALUE, Result
from pulumi_like._runtime.core.job import Steps
from pulumi_like._runtime.errors import ProgramError, RunError
from pulumi_like._runtime.site import caller
from pulumi_like._sdk.model.run import current_run
from pulumi_like._sdk.model.stack import (
    get_organization,
    get_project,
    get_root_directory,
    get_root_resource,
    get_stack,
    is_dry_run,
    require_pulumi_version,
)
from pulumi_like._sdk.resources.packages import register_package
from pulumi_like._sdk.values.resource_outputs import legacy_apply
from pulumi_like.compat._root import ROOT, renew, set_root_resource

if TYPE_CHECKING:
    from google.protobuf.message import Message

    from pulumi_like.compat._mocking.mocks import _Switchboard


__all__ = [
    "ROOT",
    "SETTINGS",
    "Settings",
    "configure",
    "get_engine",
    "get_monitor",
    "get_organization",
    "get_project",
    "get_root_directory",
    "get_root_resource",
    "get_stack",
    "is_dry_run",
    "is_legacy_apply_enabled",
    "monitor_supports_feature",
    "register_package",
    "require_pulumi_version",
    "reset_options",
    "set_root_resource",
]

excessive_debug_output = False

# Older releases of the Automation API start the server for inline programs with these.
_GRPC_CHANNEL_OPTIONS = [("grpc.max_receive_message_length", 400 * 1024 * 1024)]

# It imports this module, and is itself imported only by tests.
_MOCKS = "pulumi_like.compat._mocking.mocks"
_DEFAULTS: dict[str, Any] = {
    "project": "project",
    "stack": "stack",
    "organization": "organization",
    "root_directory": "",
    "dry_run": False,
    "parallel": 0,
}
_SERVICES = {"monitor": "ResourceMonitor", "engine": "Engine"}
_ADDRESSES: ContextVar[tuple[object, str | None]] = ContextVar("addresses", default=(None, None))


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


class RPCManager:
    """A stub. Tests clear the official one to drop earlier tests' failures; here there are none."""

    unhandled_exception = exception_traceback = None

    def __init__(self) -> None:
        self.rpcs: list[object] = []

    def clear(self) -> None:
        """Do nothing."""


#: The official runtime's bookkeeping. Tests reset it, and nothing here reads it.
_BOOKKEEPING: dict[str, object] = {
    "base_providers_by_ref": {},
    "callbacks": None,
    "feature_support": {},
    "legacy_apply_enabled": False,
    "lock": threading.Lock(),
    "monitor_features": set(pb.ResourceMonitorFeature.values()),
    "outputs": set(),
    "package_refs": {},
    "rpc_manager": RPCManager(),
}


def _switchboard() -> _Switchboard | None:
    """What holds the mocks, if the calling code runs against mocks."""
    run, mocks = current_run("Using the runtime's settings"), sys.modules.get(_MOCKS)
    return mocks.switchboard() if mocks and isinstance(run.waits.driver, mocks.Session) else None


class _Live(Settings):
    """Reads and writes the settings of the current run. A copy is a plain `Settings`."""

    def __init__(self) -> None:
        pass

    def __getattribute__(self, name: str) -> Any:
        if name in _DEFAULTS:
            return getattr(current_run("Reading SETTINGS").settings, name)
        if name in _SERVICES:
            board = _switchboard()
            return getattr(board, name) if board else _Service(_SERVICES[name])
        if name == "__dict__":
            return {field.name: getattr(self, field.name) for field in fields(Settings)}
        return _BOOKKEEPING[name] if name in _BOOKKEEPING else super().__getattribute__(name)

    def __setattr__(self, name: str, value: Any) -> None:
        if name in _DEFAULTS:
            run = current_run("Changing SETTINGS")
            run.settings = replace(run.settings, **{name: value or _DEFAULTS[name]})
        elif name not in _SERVICES:
            _BOOKKEEPING[name] = value
        elif (board := _switchboard()) and not isinstance(value, str):
            setattr(board, name, value)
        else:
            raise ProgramError(f"SETTINGS.{name} can be set only to an object, under set_mocks")

    def __copy__(self) -> Settings:
        return Settings(**vars(self))

    def __deepcopy__(self, _: object) -> Settings:
        return self.__copy__()


class _Service:
    """A service of the run's real engine, with blocking methods like those of a gRPC stub.

    SDKs that older CLIs generated for parameterized providers register their package through it.
    """

    def __init__(self, name: str) -> None:
        self._methods = pb.SERVICES[name]

    def __getattr__(self, method: str) -> Callable[[Any], Any]:
        if method.startswith("_") or method not in self._methods:
            raise AttributeError(method)

        def call(request: Message) -> Any:
            run = current_run(f"Calling {method}")
            own = self._methods[method].request.FromString(request.SerializeToString())

            def steps() -> Steps[Result]:
                return (yield from run.engine.ask(method, own)), True, False, ()

            return run.waits.perform(steps(), f"the call of {method}", caller())[VALUE]

        return call


SETTINGS: Any = _Live()


def configure(settings: Settings) -> None:
    """Change the project, stack, mode and mocks that code sees from now on."""
    if settings is SETTINGS:
        return
    for name in _DEFAULTS:
        setattr(SETTINGS, name, getattr(settings, name))
    monitor, engine = settings.monitor, settings.engine
    _ADDRESSES.set((monitor, engine))
    board = _switchboard()
    if board is None:
        return
    if monitor and monitor is not board.monitor and not isinstance(monitor, str):
        mocks = sys.modules[_MOCKS]
        if isinstance(monitor, mocks.MockMonitor):
            where = settings.project, settings.stack, settings.dry_run
            mocks.set_mocks(monitor.mocks, *where, None, monitor, settings.organization)
        else:
            board.monitor = monitor
    if engine and not isinstance(engine, str):
        board.engine = engine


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
    """`configure`, with the settings as arguments. Under mocks it also drops the root resource."""
    if _switchboard():
        set_root_resource(None)
    addresses = monitor_address, engine_address
    configure(
        Settings(project, stack, *addresses, parallel, preview, None, organization, root_directory)
    )


def get_monitor() -> Any:
    """The monitor of `set_mocks`, or in a deployment one that calls the engine."""
    return SETTINGS.monitor


def get_engine() -> Any:
    """What takes the program's log messages."""
    return SETTINGS.engine


def is_legacy_apply_enabled() -> bool:
    """Whether a preview takes a resource's inputs for the outputs that it does not know."""
    return legacy_apply()


def _set_project(v: str | None) -> None:
    SETTINGS.project = v


def _set_stack(v: str | None) -> None:
    SETTINGS.stack = v


def _get_rpc_manager() -> RPCManager:
    return cast(RPCManager, SETTINGS.rpc_manager)


def _features() -> frozenset[str]:
    run = current_run("Asking for the engine's features")
    if not run.engine.features:
        run.waits.perform(run.engine.connect(), "", caller())
    return run.engine.features


def monitor_supports_feature(feature: int | str) -> bool | Awaitable[bool]:
    """Whether the engine has a feature. As in older SDKs, the answer for a name is awaitable."""
    if isinstance(feature, int):
        name = pb.ResourceMonitorFeature.Name(feature)
        return name.removeprefix("RESOURCE_MONITOR_FEATURE_") in _features()

    async def by_name() -> bool:
        return any(LEGACY_NAMES.get(name) == feature for name in _features())

    return by_name()


def _sync_monitor_supports_parameterization() -> bool:
    return "PARAMETERIZATION" in _features()


async def _load_monitor_feature_support() -> None:
    _features()


async def run_in_stack(func: Callable[[], Any]) -> None:
    """Run a program against the engine whose addresses were configured, or else against mocks."""
    monitor, engine = _ADDRESSES.get()
    if not (monitor and isinstance(monitor, str)):
        return await run_pulumi_func(lambda: _as_program(func))

    from pulumi_like._program.run import run_program
    from pulumi_like._transport.remote import GrpcConnection

    settings = replace(current_run("run_in_stack()").settings, lenient=False)
    outcome = run_program(func, settings, GrpcConnection(monitor, engine or monitor))
    if not outcome.ok:
        raise RunError(outcome.errors[0].message)


async def _as_program(func: Callable[[], Any]) -> None:
    """Call a function under a new root, and then the function that it passes to `pulumi.run`."""
    run = current_run("run_in_stack()")
    stack = run.stack
    stack.entry_point = None
    set_root_resource(None)
    outputs = vars(renew(run))["outputs"]
    if inspect.isawaitable(result := func()):
        await result
    if stack.entry_point is not None:
        outputs.update(await stack.entry_point() or {})


async def run_pulumi_func(func: Callable[[], Any]) -> None:
    """Call a function, sync or async, and wait for the resources that it declares."""
    result = func()
    if inspect.isawaitable(result):
        await result
    await wait_for_rpcs()


async def wait_for_rpcs(await_all_outstanding_tasks: bool = True) -> None:
    """Wait until the resources that are declared so far, and those they lead to, are registered."""
    run = current_run("wait_for_rpcs()")
    if (board := _switchboard()) and not run.scheduler.loop.is_running():
        return board.session.drain()
    progress = -1
    while progress != run.jobs.progress:
        progress = run.jobs.progress
        for node in tuple(run.nodes.values()):
            await run.waits.wait(node.registered)
        await asyncio.sleep(0.001)
