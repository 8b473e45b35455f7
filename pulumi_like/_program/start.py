"""Putting a run together."""

from __future__ import annotations

from pulumi_like._protocol.masking import Secrets
from pulumi_like._rules.transform.pipeline import RulePipeline
from pulumi_like._runtime.connection import Connection
from pulumi_like._runtime.core.scheduler import Scheduler
from pulumi_like._sdk.model.run import Packages, Run, StackState
from pulumi_like._sdk.resources.component import plain_resource
from pulumi_like._sdk.resources.declaration import declare
from pulumi_like._sdk.running.settings import Settings


def start_run(
    scheduler: Scheduler, settings: Settings, connection: Connection, secrets: Secrets | None = None
) -> Run:
    """Make a run, on the scheduler's thread. `Run.close` ends it."""
    run = Run(scheduler, settings, connection, Secrets() if secrets is None else secrets)
    run.declare, run.plain_resource = declare, plain_resource
    clear(run)
    return run


def clear(run: Run) -> None:
    """Leave a run with no resources and no rules."""
    run.nodes, run.stack, run.packages = {}, StackState(), Packages()
    run.pipeline = RulePipeline(run)
