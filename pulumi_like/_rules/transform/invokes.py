"""Invoke transforms: functions that the engine calls back before it runs a provider's function."""

from __future__ import annotations

from pulumi_like._protocol import pb
from pulumi_like._rules.transform.chain import outcome_of
from pulumi_like._rules.transform.keeping import WatchedReads
from pulumi_like._rules.transform.rule import name_of
from pulumi_like._rules.views.options_draft import OptionsDraft
from pulumi_like._rules.views.struct_draft import Draft
from pulumi_like._runtime.core.cell import VALUE, Cell, Result
from pulumi_like._runtime.core.job import Job, Steps
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._runtime.rpc.calls import Call
from pulumi_like._runtime.site import NOWHERE, definition_of
from pulumi_like._sdk.model.callbacks import (
    IN_INVOKE_TRANSFORM,
    InvokeTransform,
    InvokeTransformArgs,
    InvokeTransformResult,
)
from pulumi_like._sdk.model.node import Node
from pulumi_like._sdk.model.options import InvokeOptions
from pulumi_like._sdk.model.output_steps import flatten
from pulumi_like._sdk.model.run import Run
from pulumi_like._sdk.model.secrecy import READS
from pulumi_like._sdk.model.shapes import ANY
from pulumi_like._sdk.values.serialize import Serializer


class InvokeTransforms:
    """A run's invoke transforms, which all share one callback."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self.functions: list[InvokeTransform] = []
        #: Settles when the engine has the callback.
        self.prerequisite: Cell | None = None

    def announce(self) -> Steps[None]:
        run = self._run
        yield run.engine.connected
        run.engine.require("INVOKE_TRANSFORMS", "invoke transforms")
        callback = yield from run.engine.callbacks.add(
            "invoke", pb.TransformInvokeRequest, self._handle
        )
        yield from run.engine.ask("RegisterStackInvokeTransform", callback)

    def _handle(self, request: pb.TransformInvokeRequest) -> tuple[Job, Call | None]:
        run, token = self._run, request.token
        reply = pb.TransformInvokeResponse(args=request.args, options=request.options)

        def steps() -> Steps[Result]:
            IN_INVOKE_TRANSFORM.set(True)
            values = Draft(run, reply.args)
            subject = Node(None, token, "", "", custom=False)
            options = OptionsDraft(run, subject, reply.options, InvokeOptions)
            for function in tuple(self.functions):
                job.label = f"the invoke transform {name_of(function)}, on {token}"
                job.site = definition_of(function)
                READS.set(reads := WatchedReads(function))
                args = InvokeTransformArgs(token, values.checkout(), options.checkout())
                result = (yield from flatten(function(args)))[VALUE]
                if reads.has_read:
                    reads.expose_what_it_kept(run.secrets, [token, values.original])
                if args.token != token:
                    raise ProgramError("it changed the token, which the engine does not allow")
                new, opts = outcome_of(result, args, "args", InvokeTransformResult, InvokeOptions)
                serializer = Serializer(run, job.site, "argument")
                yield from values.commit(values.edits_in(new), ANY, serializer, keep_outputs=False)
                yield from options.commit(opts)
            return reply.SerializeToString(), True, False, ()

        job = Job(run.jobs, steps(), "", NOWHERE, required=True)
        for call in run.engine.calls.open:
            if call.method != "Invoke" or call.transformed:
                continue
            if isinstance(call.request, pb.ResourceInvokeRequest) and call.request.tok == token:
                call.transformed = True
                return job, call
        return job, None
