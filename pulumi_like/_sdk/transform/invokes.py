"""Invoke transforms: functions that the engine calls back before it runs a provider's function."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Mapping
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, TypeAlias

from pulumi_like._protocol import pb
from pulumi_like._runtime.context import current_run
from pulumi_like._runtime.core.cell import VALUE, Cell, Result
from pulumi_like._runtime.core.job import Job, Steps
from pulumi_like._runtime.core.node import Node
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._runtime.rpc.calls import Call
from pulumi_like._runtime.run import Run
from pulumi_like._runtime.site import NOWHERE, caller, definition_of
from pulumi_like._sdk.model.output_steps import flatten
from pulumi_like._sdk.model.secrecy import READS, Reads
from pulumi_like._sdk.options.draft import OptionsDraft
from pulumi_like._sdk.options.table import InvokeOptions
from pulumi_like._sdk.transform.chain import outcome_of
from pulumi_like._sdk.transform.resources import check_callable
from pulumi_like._sdk.transform.rule import name_of
from pulumi_like._sdk.values.serialize import Serializer
from pulumi_like._sdk.values.shapes import ANY
from pulumi_like._sdk.views.struct_draft import Draft

#: Whether the calling code is an invoke transform. The engine runs those under a lock.
IN_INVOKE_TRANSFORM: ContextVar[bool] = ContextVar("pulumi_like_invoke_transform", default=False)


@dataclass(eq=False)
class InvokeTransformArgs:
    """The argument of an `InvokeTransform`: a function call that is about to be made.

    Edits to `args` and `opts` take effect whether or not the transform returns them.

    Attributes:
        token: The function's token. Changing it is an error.
        args: The arguments, by the provider's names.
        opts: The options that select the provider.
    """

    token: str
    args: dict[str, Any]
    opts: InvokeOptions


@dataclass(eq=False)
class InvokeTransformResult:
    """What an `InvokeTransform` may return, instead of editing its argument.

    Attributes:
        args: All arguments to call the function with.
        opts: The options to call the function with.
    """

    args: Mapping[str, Any]
    opts: InvokeOptions


InvokeTransform: TypeAlias = Callable[
    [InvokeTransformArgs], Awaitable[InvokeTransformResult | None] | InvokeTransformResult | None
]
"""A function, sync or async, that may change a provider function's call before it is made."""


def register_invoke_transform(t: InvokeTransform) -> None:
    """Register a transform for all invokes from now on, including those of remote components.

    The transform cannot make an invoke itself, because the engine would deadlock. Trying is an
    error.

    Args:
        t: Takes an `InvokeTransformArgs`, and edits it or returns an `InvokeTransformResult`. It
            may be async.

    Raises:
        TypeError: `t` is not callable.
    """
    check_callable(t)
    run = current_run("Registering a transform")
    transforms = run.part(InvokeTransforms)
    transforms.functions.append(t)
    if transforms.prerequisite is None:
        label = f"the invoke transform {name_of(t)}"
        transforms.prerequisite = Job(
            run, transforms.announce(), label, caller(), required=True
        ).start()


class InvokeTransforms:
    """A run's invoke transforms, which all share one callback."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self.functions: list[InvokeTransform] = []
        #: Settles when the engine has the callback.
        self.prerequisite: Cell | None = None

    def announce(self) -> Steps[None]:
        run = self._run
        yield run.connected
        run.require("INVOKE_TRANSFORMS", "invoke transforms")
        callback = yield from run.callbacks.add("invoke", pb.TransformInvokeRequest, self._handle)
        yield from run.ask("RegisterStackInvokeTransform", callback)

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
                READS.set(Reads())
                args = InvokeTransformArgs(token, values.checkout(), options.checkout())
                result = (yield from flatten(function(args)))[VALUE]
                if args.token != token:
                    raise ProgramError("it changed the token, which the engine does not allow")
                new, opts = outcome_of(result, args, "args", InvokeTransformResult, InvokeOptions)
                serializer = Serializer(run, job.site, "argument")
                yield from values.commit(values.edits_in(new), ANY, serializer, keep_outputs=False)
                yield from options.commit(opts)
            return reply.SerializeToString(), True, False, ()

        job = Job(run, steps(), "", NOWHERE, required=True)
        for call in run.calls.open:
            if call.method != "Invoke" or call.transformed:
                continue
            if isinstance(call.request, pb.ResourceInvokeRequest) and call.request.tok == token:
                call.transformed = True
                return job, call
        return job, None
