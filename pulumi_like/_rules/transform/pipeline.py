"""The rules of one run, as the pipeline through which its resources are registered."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from pulumi_like._protocol import pb
from pulumi_like._protocol import urn as urns
from pulumi_like._rules.transform import migrations
from pulumi_like._rules.transform.audit import Audit
from pulumi_like._rules.transform.explain import Changes
from pulumi_like._rules.transform.hooks import Hooks
from pulumi_like._rules.transform.invokes import InvokeTransforms
from pulumi_like._rules.transform.resources import Transforms
from pulumi_like._rules.transform.submissions import (
    PendingRegistration,
    Reviewer,
    Submission,
    Submissions,
)
from pulumi_like._rules.views.engine_outputs import show
from pulumi_like._runtime.connection import RpcError
from pulumi_like._runtime.core.cell import VALUE, Cell
from pulumi_like._runtime.core.job import Steps
from pulumi_like._runtime.rpc.calls import Call, explain_rpc_error
from pulumi_like._sdk.model.node import Node
from pulumi_like._sdk.model.run import Run


class RulePipeline:
    def __init__(self, run: Run) -> None:
        self._run = run
        self.audit = Audit(run)
        self.changes = Changes(run, self.audit)
        self.submissions = Submissions()
        self.transforms = Transforms(run, self.changes, self.submissions)
        self.invokes = InvokeTransforms(run)
        self.hooks = Hooks(run, self.submissions)
        #: The run's checks, once somebody has asked for them. They live in a higher layer.
        self.checks: Reviewer | None = None
        #: Those of `companions.py`, once the program has used `after`.
        self.companions: Any = None

    def show(self, plain: object) -> object:
        return show(self._run, plain)

    def admit(self, node: Node) -> list[Cell]:
        if self.audit.unapplied:
            self.audit.examine_decorators(is_final=False)
        self.transforms.admit(node)
        if self.companions is not None:
            self.companions.admit(node)
        cells = self.transforms.prerequisite, self.invokes.prerequisite if node.remote else None
        return [cell for cell in cells if cell is not None]

    def prerequisite(self, of_an_invoke: bool) -> Cell | None:
        return self.invokes.prerequisite if of_an_invoke else self.transforms.prerequisite

    def note_remote_work(self, cell: Cell) -> None:
        self.transforms.note_remote_work(cell)
        if self.companions is not None:
            self.companions.note_remote_work(cell)

    def watch_other_processes(self) -> Steps[None]:
        return self.transforms.watch_other_processes()

    def add_callbacks(self, node: Node, fields: dict[str, Any]) -> Steps[None]:
        run, transforms = self._run, node.options.get("transforms")
        # In a component provider every custom resource has a transform, if only an empty one: then
        # the engine records the dependencies that the calling program's transforms add to it.
        for_the_caller = (
            node.custom and run.stack.root is None and "TRANSFORMS" in run.engine.features
        )
        if transforms or for_the_caller:
            fields["transforms"] = [(yield self.transforms.callback_for(transforms or ()))[VALUE]]
        for migration in node.options.get("state_migrations", ()):
            callback = yield from migrations.callback_for(run, self.submissions, node, migration)
            fields.setdefault("state_migrations", []).append(callback)

    def register(
        self, node: Node, fields: dict[str, Any], build: Callable[[], pb.RegisterResourceRequest]
    ) -> Steps[tuple[bytes, pb.RegisterResourceResponse]]:
        """A transform may add dependencies that the engine ignores. It is then sent again."""
        run, transforms, submissions = self._run, self.transforms, self.submissions
        registering, settings = submissions.registering, run.settings
        urn = urns.build(settings.stack, settings.project, fields["parent"], node.type, node.name)
        if node.remote:
            yield from transforms.watch_other_processes()
        pending = registering[urn] = PendingRegistration(node)
        submission = submissions.by_urn[urn] = Submission(node, fields["parent"])
        submission.build = build
        try:
            while True:
                is_transformed = transforms.expect_callbacks(pending)
                if not is_transformed and submissions.reviewer is not None:
                    submission.build_and_keep()
                    yield from submissions.finalise(submission)
                pending.call = Call("RegisterResource", submission.build_and_keep)
                run.engine.calls.register(pending.call)
                try:
                    response = (yield pending.call)[VALUE]
                    submission.is_final = True
                    return submission.request, response
                except RpcError as error:
                    if not pending.added:
                        raise explain_rpc_error(error, "RegisterResource") from None
                everything = (*fields.get("dependencies", ()), *pending.added)
                fields["dependencies"] = list(dict.fromkeys(everything))
                pending.added, pending.replayed = [], 0
        finally:
            registering.pop(urn, None)
            del submission.build

    def last_reviewer(self) -> Reviewer | None:
        """Once the program has finished: whatever is to judge the whole stack."""
        if self.audit.listener:
            self.audit.listener.conclude()
        return self.submissions.reviewer

    def examine(self) -> Steps[None]:
        """When the program has finished, fail the run for the rules that could not work."""
        yield self._run.engine.connected
        self.changes.point_out_idle()
        self.audit.examine_decorators(is_final=True)
        self.audit.examine_selectors()


def rules_of(run: Run) -> RulePipeline:
    """A run's pipeline, for the layers that add rules to it."""
    assert isinstance(run.pipeline, RulePipeline)
    return run.pipeline
