"""State migrations: functions that rewrite a resource's stored state before it is compared."""

from __future__ import annotations

import json
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

from pulumi_like._protocol import pb
from pulumi_like._protocol.codec import SECRET_SIGNATURE, SIGNATURE_KEY
from pulumi_like._runtime.core.cell import VALUE, Result
from pulumi_like._runtime.core.job import Job, Steps
from pulumi_like._runtime.core.node import Node
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._runtime.rpc.calls import Call
from pulumi_like._runtime.run import Run
from pulumi_like._runtime.site import definition_of
from pulumi_like._sdk.model.output_steps import flatten
from pulumi_like._sdk.model.stack import StackState
from pulumi_like._sdk.transform.rule import name_of


@dataclass(repr=False)
class StateMigrationArgs:
    """The argument of a `StateMigration`."""

    urn: str
    """The URN of the resource that has the migration in its options."""
    old_state: list[dict[str, Any]]
    """The stored resource and its descendants, as `pulumi stack export` shows them."""


@dataclass(repr=False)
class StateMigrationResult:
    """What a `StateMigration` returns to change the stored state."""

    new_state: list[dict[str, Any]]
    """The entries that replace `old_state`."""
    successors: dict[str, str] | None = None
    """For each URN that is no longer in the state, the URN that takes its place."""


StateMigration: TypeAlias = Callable[
    [StateMigrationArgs], Awaitable[StateMigrationResult | None] | StateMigrationResult | None
]
"""A function that rewrites a resource's stored state before the engine compares it.

It may be async, and returns None to change nothing. Pass it in the option `state_migrations`.
"""


def callback_for(run: Run, node: Node, migration: StateMigration) -> Steps[pb.Callback]:
    run.require("STATE_MIGRATIONS", "state migrations with this backend")

    def note_secrets(entry: dict[str, Any]) -> dict[str, Any]:
        if entry.get(SIGNATURE_KEY) == SECRET_SIGNATURE:
            run.secrets.add(json.loads(entry.get("plaintext", "null")))
        return entry

    def migrate(args: StateMigrationArgs) -> Steps[Result]:
        result = (yield from flatten(migration(args)))[VALUE]
        response = pb.StateMigrationResponse()
        if isinstance(result, StateMigrationResult):
            response.new_state = json.dumps(result.new_state).encode()
            response.successors.update(result.successors or {})
        elif result is not None:
            kind = type(result).__name__
            raise ProgramError(f"it returned {kind}; return a StateMigrationResult or None")
        return response.SerializeToString(), True, False, ()

    def handle(request: pb.StateMigrationRequest) -> tuple[Job, Call | None]:
        state = json.loads(request.old_state, object_hook=note_secrets)
        steps = migrate(StateMigrationArgs(request.urn, state))
        label = f"the state migration {name_of(migration)} of {{}}"
        pending = run.part(StackState).registering.get(node.urn)
        job = Job(run, steps, label, definition_of(migration), node, required=True)
        return job, pending.call if pending else None

    return (yield from run.callbacks.add("transform", pb.StateMigrationRequest, handle))
