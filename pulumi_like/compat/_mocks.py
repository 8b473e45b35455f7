"""`pulumi.runtime.mocks`: `set_mocks` and `@test`, for tests written for the official package.

New tests are simpler with `pulumi_like.testing`.
"""

from __future__ import annotations

import asyncio
import contextlib
import functools
import logging
import warnings
from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from pulumi_like import Output
from pulumi_like._monitor.monitor import Monitor
from pulumi_like._protocol import pb
from pulumi_like._runtime import current
from pulumi_like._runtime.connection import InvokeCallback
from pulumi_like._runtime.direct_connection import DirectConnection
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._runtime.job import Job, Steps
from pulumi_like._runtime.settings import Settings
from pulumi_like._runtime.site import NOWHERE
from pulumi_like._sdk.program import declare_root
from pulumi_like._sdk.stack import Stack, get_root_resource
from pulumi_like.compat import _settings
from pulumi_like.compat._config import WithEnvironment
from pulumi_like.compat._mock_monitor import MockMonitor
from pulumi_like.compat._mock_types import MockCallArgs, MockResourceArgs, Mocks
from pulumi_like.compat._session import Session

__all__ = [
    "MockCallArgs",
    "MockEngine",
    "MockMonitor",
    "MockResourceArgs",
    "MockSettings",
    "Mocks",
    "set_mocks",
    "test",
]

_LEVELS = {pb.INFO: logging.INFO, pb.WARNING: logging.WARNING, pb.ERROR: logging.ERROR}


class MockEngine:
    """Passes a program's log messages to a logger, by default the root one."""

    def __init__(self, logger: logging.Logger | None) -> None:
        self.logger = logger or logging.getLogger()

    def Log(self, request: pb.LogRequest) -> None:
        self.logger.log(_LEVELS.get(request.severity, logging.DEBUG), "%s", request.message)


class MockSettings(_settings.Settings):
    """Settings for `configure`, by keyword."""

    def __init__(self, *_: object, **kwargs: Any) -> None:
        super().__init__(**kwargs)


class _NoMocks(Mocks):
    def new_resource(self, args: object) -> Any:
        raise ProgramError("resources and invokes need mocks: call pulumi.runtime.set_mocks first")

    call = new_resource


class _Switchboard:
    """The session's monitor: it passes each request to whichever mocks were set last."""

    monitor: MockMonitor
    _embedded: Monitor

    def __init__(self) -> None:
        self.engine = MockEngine(None)
        self._callbacks: InvokeCallback | None = None
        settings = Settings(
            project="project", stack="stack", config=WithEnvironment(), allow_duplicate_urns=True
        )
        self.session = Session(settings, DirectConnection(self))
        self.connect(MockMonitor(_NoMocks()))

    def connect(self, monitor: MockMonitor) -> None:
        self.monitor, self._embedded = monitor, monitor._connect(self.session)
        if self._callbacks is not None:
            self._embedded.attach_callbacks(self._callbacks)

    async def handle(self, method: str, request: Any) -> Any:
        if method == "Log":
            self.engine.Log(request)
        serve = getattr(self.monitor, method, None)
        if serve is None:
            return await self._embedded.handle(method, request)

        # A subclass's method is the test's own code: it runs as a job, where it may block.
        def steps() -> Steps[Any]:
            yield from ()
            return serve(request), True, False, ()

        return (await self.session.wait(Job(self.session, steps(), "", NOWHERE)))[0]

    def stream(self, method: str, request: Any) -> AsyncIterator[Any]:
        return self._embedded.stream(method, request)

    def attach_callbacks(self, invoke: InvokeCallback) -> str:
        self._callbacks = invoke
        return self._embedded.attach_callbacks(invoke)


@functools.cache
def switchboard() -> _Switchboard:
    return _Switchboard()


class _Exports(Mapping[str, Any]):
    """What tests read as `get_root_resource().outputs`."""

    def __init__(self, stack: Stack) -> None:
        self._exports = stack.exports

    def __getitem__(self, name: str) -> Any:
        return self._exports[name][0]

    def __iter__(self) -> Iterator[str]:
        return iter(self._exports)

    def __len__(self) -> int:
        return len(self._exports)


def set_mocks(
    mocks: Mocks,
    project: str | None = None,
    stack: str | None = None,
    preview: bool | None = None,
    logger: logging.Logger | None = None,
    monitor: MockMonitor | None = None,
    organization: str | None = None,
) -> None:
    """Start a new, empty stack whose providers are `mocks`. Only configuration carries over."""
    board = switchboard()
    session = board.session
    if current.RUN.get() not in (None, session):
        raise ProgramError("set_mocks() is for tests, and cannot be used in a running program")
    session.forget()
    session.settings = replace(
        session.settings,
        project=project or "project",
        stack=stack or "stack",
        organization=organization or "organization",
        dry_run=bool(preview),
    )
    board.engine = MockEngine(logger)
    board.connect(monitor or MockMonitor(mocks))
    current.set_fallback(session)
    declare_root(session)
    vars(get_root_resource())["outputs"] = _Exports(session.part(Stack))
    _ensure_event_loop()


def _ensure_event_loop() -> None:
    """Tests count on `asyncio.get_event_loop()` working once mocks are set."""
    with warnings.catch_warnings(), contextlib.suppress(RuntimeError):
        warnings.simplefilter("ignore", DeprecationWarning)
        if not asyncio.get_event_loop().is_closed():
            return
    asyncio.set_event_loop(asyncio.new_event_loop())


def test(fn: Callable[..., Any]) -> Callable[..., None]:
    """Make a test wait for its result and for all applies and resources, and fail if any does."""

    @functools.wraps(fn)
    def wrapper(*args: Any, **kwargs: Any) -> None:
        __tracebackhide__ = True

        def steps() -> Steps[None]:
            yield Output.from_input(fn(*args, **kwargs))._cell

        switchboard().session.finish(steps())

    return wrapper


# pytest collects this from any test module that imports it by name.
test.__test__ = False  # type: ignore[attr-defined]
