"""State migrations: functions that rewrite a resource's stored state before it is compared."""

from __future__ import annotations

import json
from typing import Any

from pulumi_like._protocol import pb
from pulumi_like._protocol.codec import SECRET_SIGNATURE, SIGNATURE_KEY
from pulumi_like._rules.transform.rule import name_of
from pulumi_like._rules.transform.submissions import Submissions
from pulumi_like._runtime.core.cell import VALUE, Result
from pulumi_like._runtime.core.job import Job, Steps
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._runtime.rpc.calls import Call
from pulumi_like._runtime.site import definition_of
from pulumi_like._sdk.model.callbacks import (
    StateMigration,
    StateMigrationArgs,
    StateMigrationResult,
)
from pulumi_like._sdk.model.node import Node
from pulumi_like._sdk.model.output_steps import flatten
from pulumi_like._sdk.model.run import Run


def callback_for(
    run: Run, submissions: Submissions, node: Node, migration: StateMigration
) -> Steps[pb.Callback]:
    run.engine.require("STATE_MIGRATIONS", "state migrations with this backend")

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
        pending = submissions.registering.get(node.urn)
        job = Job(run.jobs, steps, label, definition_of(migration), node, required=True)
        return job, pending.call if pending else None

    return (yield from run.engine.callbacks.add("transform", pb.StateMigrationRequest, handle))
