"""Calls of a resource's methods."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from pulumi_like._protocol import pb
from pulumi_like._protocol.values import UNKNOWN
from pulumi_like._runtime.core.cell import Cell, Result, union
from pulumi_like._runtime.core.job import Steps
from pulumi_like._sdk.calls.request import Request
from pulumi_like._sdk.model.annotations import Inputs
from pulumi_like._sdk.model.output import Output, output_of
from pulumi_like._sdk.model.references import node_for, node_of
from pulumi_like._sdk.model.run import PackageRef
from pulumi_like._sdk.resources import registration
from pulumi_like._sdk.values import dependencies

if TYPE_CHECKING:
    from pulumi_like._sdk.model.resource import Resource


def _call(method: Request, single: bool, prerequisite: Cell | None) -> Steps[Result]:
    run = method.run
    arguments = method.arguments()
    yield run.engine.connected
    yield from arguments.finish(keep_outputs="OUTPUT_VALUES" in run.engine.features)
    request = pb.ResourceCallRequest(
        tok=method.token,
        accepts_byte_string=True,
        accept_output_values="CALL_OUTPUT_VALUES" in run.engine.features,
        **(yield from method.routing()),
    )
    registration.encode_sealed(run, arguments.values, request.args)
    registration.locate(request, method.site)
    for name in arguments.values:
        urns = yield from dependencies.wait_for(arguments.sources.get(name, ()))
        request.argDependencies[name].urns.extend(urns)
    if prerequisite is not None:
        yield prerequisite
    yield from run.pipeline.watch_other_processes()
    response = yield from run.engine.ask("Call", request)
    if not getattr(response, "return").fields and method.is_unconfigured():
        return UNKNOWN, False, False, ()
    value, known, secret, sources = method.receive(response, single)
    listed = (urn for entry in response.returnDependencies.values() for urn in entry.urns)
    return value, known, secret, union(sources, tuple({node_for(run, u): None for u in listed}))


def _start_call(
    tok: str, props: Inputs, res: Resource | None, typ: type | None, ref: PackageRef, single: bool
) -> Output[Any]:
    method = Request(tok, props, None, typ, ref, takes_defaults=res is None)
    if res is not None:
        method.options = node_of(res).options
    pipeline = method.run.pipeline
    job = method.job(_call(method, single, pipeline.prerequisite(of_an_invoke=False)), "method")
    pipeline.note_remote_work(job)
    return output_of(job)


def call(
    tok: str,
    props: Inputs,
    res: Resource | None = None,
    typ: type | None = None,
    package_ref: PackageRef = None,
) -> Output[Any]:
    """Call a method of a resource. The resource's provider implements the method.

    Args:
        tok: The method's token, such as `eks:index:Cluster/getKubeconfig`.
        props: The arguments, by the provider's names. Include the resource as `__self__`.
        res: The resource, which selects the provider and its version.
        typ: An `output_type` class to convert the result to. Without it the result is a dictionary.
        package_ref: For a parameterized package, the result of `register_package`.

    Returns:
        An Output of the result. It fails if the provider reports a failure.
    """
    return _start_call(tok, props, res, typ, package_ref, single=False)


def call_single(
    tok: str,
    props: Inputs,
    res: Resource | None = None,
    typ: type | None = None,
    package_ref: PackageRef = None,
) -> Output[Any]:
    """Like `call`, but the Output holds the only field of the method's result."""
    return _start_call(tok, props, res, typ, package_ref, single=True)
