"""The owners that one execution of user code needs, each built on those before it."""

from __future__ import annotations

import asyncio
import threading
from collections.abc import Callable, Coroutine
from typing import Any, Protocol

from pulumi_like._protocol.masking import Secrets
from pulumi_like._runtime.concurrency import patches
from pulumi_like._runtime.concurrency.futures import Futures
from pulumi_like._runtime.concurrency.launcher import Launcher
from pulumi_like._runtime.concurrency.suspensions import Suspensions
from pulumi_like._runtime.concurrency.threads import Threads
from pulumi_like._runtime.concurrency.waits import Waits
from pulumi_like._runtime.connection import Connection
from pulumi_like._runtime.core.cell import VALUE, Result
from pulumi_like._runtime.core.job import JOBS, Jobs
from pulumi_like._runtime.core.scheduler import Scheduler
from pulumi_like._runtime.core.tasks import TASKS, Tasks
from pulumi_like._runtime.liveness import watchdog
from pulumi_like._runtime.liveness.supervisor import Supervisor
from pulumi_like._runtime.report import Report
from pulumi_like._runtime.rpc.engine import Engine
from pulumi_like._runtime.site import Site
from pulumi_like._sdk.running import no_gevent, strays
from pulumi_like._sdk.running.context import RUN
from pulumi_like._sdk.running.log_records import mask_log_records
from pulumi_like._sdk.running.settings import Settings
from pulumi_like._transport.own_loop import run_on_this_thread

#: What makes code a run's.
VARIABLES = RUN, JOBS, TASKS, patches.WATCHERS

_CLEANUP_SECONDS = 1.5


class StandInWatcher(Protocol):
    """In a run without a cloud, follows what the program does with values that are made up."""

    def answer(self, token: str, plain: Any, shape: Any, single: bool) -> Result | None:
        """A function's result, if it is to differ from the ordinary one."""

    def setting(self, key: str, value: Any) -> Any:
        """What the program gets for a setting."""

    def skipped(self, function: Callable[[Any], object] | None) -> None:
        """An unknown value has kept an apply from running or, given None, was awaited."""


class Improviser(Protocol):
    """In `pulumi-like diff`, makes up what no cloud is there to give. None leaves things be."""

    def setting(self, key: str, kind: str, text: str | None, is_required: bool) -> Any:
        """The parsed value of a setting."""

    def opened(self, entries: dict[str, Any]) -> dict[str, Any]:
        """A map as the program is to get it."""

    def instead(self, error: Exception, function: object, value: object, is_output: bool) -> Any:
        """The result of an apply that has failed. `is_output` if `value` came from a resource."""


class Runtime:
    """All of a `Run` that knows nothing of resources. Create and close it on the loop's thread."""

    watcher: StandInWatcher | None = None
    improviser: Improviser | None = None

    def __init__(
        self, scheduler: Scheduler, settings: Settings, connection: Connection, secrets: Secrets
    ) -> None:
        no_gevent.before_a_run()
        patches.install()
        mask_log_records()
        # A new thread is a daemon if its creator is, as the one that serves an inline program is.
        self._thread = threading.current_thread()
        self._was_a_daemon, vars(self._thread)["_daemonic"] = self._thread.daemon, False
        self.scheduler = scheduler
        self.settings = settings
        self.secrets = secrets
        self.report = Report(
            connection, secrets, settings.strict, settings.debug, settings.finish_after_failure
        )
        self.jobs = jobs = Jobs(scheduler, self.report)
        self.engine = Engine(jobs, connection, settings.parallel)
        self.tasks = tasks = Tasks(jobs)
        self.threads = threads = Threads(jobs)
        self.futures = Futures(threads, tasks)
        self._suspensions = Suspensions(tasks, threads, self.engine.calls)
        self.waits = Waits(tasks, threads, self._suspensions, self.futures)
        watchers = patches.Watchers(tasks, threads, Launcher(threads), self.futures, self.waits)
        self.supervisor = Supervisor(watchers, self._suspensions, self.engine)
        #: Whether an update skipped an apply, and with it any resources that it declares.
        self.skipped_applies = False
        #: The lines that have turned an Output into text.
        self.output_texts: dict[Site, None] = {}
        jobs.context.run(RUN.set, self)
        jobs.context.run(patches.WATCHERS.set, watchers)
        for key in settings.secret_keys & settings.config.keys():
            self.secrets.add_config(settings.config[key])
        scheduler.idle_hooks.append(self.supervisor.on_idle)
        watchdog.add(jobs)

    def complete(self, coroutine: Coroutine[Any, Any, Any]) -> Any:
        """Wait for a coroutine's result. Another thread than the loop's runs it itself."""
        if self.scheduler.runs_elsewhere():
            return run_on_this_thread(coroutine)
        return self.waits.block(self.tasks.cell_of(coroutine))[VALUE]

    async def settled(self) -> None:
        """Return when the run has nothing left to do, or has failed."""
        await self.supervisor.settled()
        strays.report_children(self.report)

    async def close(self) -> None:
        """Stop everything that still runs, and close the connection."""
        self.supervisor.halt()
        self._suspensions.unwind()
        while self.scheduler.resumable:
            await asyncio.sleep(0)
        if tasks := self.tasks.cancel():
            await asyncio.wait(tasks, timeout=_CLEANUP_SECONDS)
        await asyncio.sleep(0)
        self.report.close()
        self.scheduler.idle_hooks.remove(self.supervisor.on_idle)
        watchdog.remove(self.jobs)
        patches.remove()
        vars(self._thread)["_daemonic"] = self._was_a_daemon or self._thread.daemon
        self.futures.close()
        await self.engine.connection.close()
