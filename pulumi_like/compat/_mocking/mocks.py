"""`pulumi.runtime.mocks`: `set_mocks` and `@test`, for tests written for the official package.

New tests are simpler with `pulumi_like.testing`.
"""

from __future__ import annotations

import functools
import logging
from collections.abc import AsyncIterator, Callable
from dataclasses import replace
from typing import Any, NamedTuple, NoReturn

from google.protobuf.message import Message

from pulumi_like import Output
from pulumi_like._monitor.engine.monitor import Monitor
from pulumi_like._protocol import pb
from pulumi_like._runtime.connection import InvokeCallback, RpcError
from pulumi_like._runtime.core.cell import VALUE, Result
from pulumi_like._runtime.core.job import Steps
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._runtime.site import NOWHERE
from pulumi_like._sdk.running import context
from pulumi_like._sdk.running.settings import Settings
from pulumi_like._transport.direct import DirectConnection
from pulumi_like.compat import _root, _settings
from pulumi_like.compat._config import WithEnvironment
from pulumi_like.compat._internals import _ensure_event_loop
from pulumi_like.compat._mocking.monitor import MockMonitor
from pulumi_like.compat._mocking.session import MONITOR, Session
from pulumi_like.compat._mocking.types import MockCallArgs, MockResourceArgs, Mocks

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
    """Settings for `configure`: the present ones, except for those given by keyword."""

    def __init__(self, *_: object, **kwargs: Any) -> None:
        vars(self).update(vars(_settings.SETTINGS), **kwargs)


class _NoMocks(Mocks):
    """Before `set_mocks`, a resource has no ID, and its outputs are its inputs."""

    def new_resource(self, args: MockResourceArgs) -> tuple[None, dict[str, Any]]:
        return None, args.inputs

    def call(self, args: MockCallArgs) -> NoReturn:
        raise ProgramError(f"{args.token} needs a mock: call pulumi.runtime.set_mocks first")


class Route(NamedTuple):
    """Where requests go."""

    #: A `MockMonitor`, or any object with its methods that a test has put in `SETTINGS.monitor`.
    monitor: object
    #: Serves what the monitor has no method for.
    embedded: Monitor


class _Switchboard:
    """Routes each request to the mocks that were set when the requesting job began."""

    def __init__(self) -> None:
        #: Without one, messages go to standard error.
        self.engine: Any = None
        self._callbacks: InvokeCallback | None = None
        settings = Settings(
            project="project", stack="stack", config=WithEnvironment(), lenient=True
        )
        self.session = Session(settings, DirectConnection(self))
        self._unset = MockMonitor(_NoMocks())
        self._route = Route(self._unset, self._unset._connect(self.session.run))

    @property
    def monitor(self) -> object:
        """What was set last, or None."""
        return None if self._route.monitor is self._unset else self._route.monitor

    @monitor.setter
    def monitor(self, monitor: object) -> None:
        monitor = self._unset if monitor is None else monitor
        if isinstance(monitor, MockMonitor) and not hasattr(monitor, "_embedded"):
            self.connect(monitor)
        else:
            own = monitor._embedded if isinstance(monitor, MockMonitor) else self._route.embedded
            self._take(Route(monitor, own))

    def connect(self, monitor: MockMonitor) -> None:
        """Send requests to a monitor, which starts with no resources and no transforms."""
        self._take(Route(monitor, monitor._connect(self.session.run)))

    def _take(self, route: Route) -> None:
        self._route = route
        self.session.assign(MONITOR, route)
        if self._callbacks is not None:
            route.embedded.attach_callbacks(self._callbacks)

    async def handle(self, method: str, request: Message) -> Any:
        if method == "Log":
            if self.engine is None:
                raise RpcError("UNIMPLEMENTED", "there is no engine to log to")
            return self.engine.Log(request)
        route = MONITOR.get() or self._route
        serve = getattr(route.monitor, method, None)
        # The session asks for the features once, so no one test's monitor may decide on them.
        if serve is None or method == "GetDeploymentInfo":
            return await route.embedded.handle(method, request)

        # A subclass's method is the test's own code: it runs as a job, where it may block.
        def steps() -> Steps[Result]:
            yield from ()
            return _as_ours(method, serve(request)), True, False, ()

        return (await self.session.run.waits.perform_async(steps(), "", NOWHERE))[VALUE]

    def needs_the_loop(self, request: Message) -> bool:
        return (MONITOR.get() or self._route).embedded.needs_the_loop(request)

    def stream(self, method: str, request: Message) -> AsyncIterator[Message]:
        return (MONITOR.get() or self._route).embedded.stream(method, request)

    def attach_callbacks(self, invoke: InvokeCallback) -> str:
        self._callbacks = invoke
        return self._route.embedded.attach_callbacks(invoke)


def _as_ours(method: str, response: object) -> object:
    """A test's own monitor may answer with the official package's class for the message."""
    own = pb.SERVICES["ResourceMonitor"].get(method)
    if own and isinstance(response, Message) and not isinstance(response, own.response):
        return own.response.FromString(response.SerializeToString())
    return response


@functools.cache
def switchboard() -> _Switchboard:
    return _Switchboard()


def begin_test(token: object) -> None:
    """For test runners: start a test, which may declare resources even with no mocks set."""
    session = switchboard().session
    session.begin_test(token)
    context.set_fallback(session.run)


def set_mocks(
    mocks: Mocks,
    project: str | None = None,
    stack: str | None = None,
    preview: bool | None = None,
    logger: logging.Logger | None = None,
    monitor: MockMonitor | None = None,
    organization: str | None = None,
) -> None:
    """Let `mocks` stand in for providers from now on.

    Configuration, exports and stack transformations carry over from earlier mocks, as in the
    official SDK. Stack transforms do not.

    Args:
        mocks: Answers for resources and functions.
        project: What `get_project` returns.
        stack: What `get_stack` returns.
        preview: Whether outputs that the mocks leave out are unknown.
        logger: Takes the program's messages. By default the root logger does.
        monitor: A monitor of your own, in place of one that is made from `mocks`.
        organization: What `get_organization` returns.

    Raises:
        RunError: It is called in a running program.
    """
    board = switchboard()
    session = board.session
    if context.RUN.get() not in (None, session.run):
        raise ProgramError("set_mocks() is for tests, and cannot be used in a running program")
    session.forget()
    session.run.settings = replace(
        session.run.settings,
        project=project or "project",
        stack=stack or "stack",
        organization=organization or "organization",
        dry_run=bool(preview),
    )
    board.engine = MockEngine(logger)
    board.connect(monitor or MockMonitor(mocks))
    context.set_fallback(session.run)
    _root.renew(session.run)
    if not session.scheduler.is_inside():
        session.scheduler.tests_loop = _ensure_event_loop()


def test(fn: Callable[..., Any]) -> Callable[..., None]:
    """Decorate a test so that it waits for its result, its applies and its resources.

    The test fails if any of them does.
    """

    @functools.wraps(fn)
    def wrapper(*args: Any, **kwargs: Any) -> None:
        __tracebackhide__ = True
        switchboard().session.finish(_test_steps(functools.partial(fn, *args, **kwargs)))

    return wrapper


# Not nested in `test`, where pytest-describe would take it for a test.
def _test_steps(body: Callable[[], object]) -> Steps[None]:
    yield Output.from_input(body())._cell


# pytest collects this from any test module that imports it by name.
test.__test__ = False  # type: ignore[attr-defined]
