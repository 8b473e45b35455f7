"""`pulumi.provider.server`: serving a hand-written `Provider`."""

from __future__ import annotations

import contextlib
import json
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from pulumi_like._fields import values
from pulumi_like._protocol import pb_provider as pb
from pulumi_like._protocol.codec import encode_struct
from pulumi_like._protocol.values import Secret, contains_secret, unwrap
from pulumi_like._runtime.core.cell import VALUE
from pulumi_like._runtime.core.job import Steps
from pulumi_like._runtime.site import definition_of
from pulumi_like._sdk.model.output_steps import flatten
from pulumi_like._sdk.model.run import Run
from pulumi_like._sdk.resources import incomplete
from pulumi_like._sdk.values.serialize import as_mapping
from pulumi_like.compat.provider.provider import Provider
from pulumi_like.provider._components import messages
from pulumi_like.provider._components.arguments import Loader
from pulumi_like.provider._components.runs import HostedRuns
from pulumi_like.provider._model import Context, calls
from pulumi_like.provider._plugin.base import ProviderPlugin
from pulumi_like.provider._serving import serve_plugin

if TYPE_CHECKING:
    from pulumi_like.compat.provider.provider import CallResult, InvokeResult


def main(provider: Provider, args: list[str]) -> None:
    """Serve `provider` to the engine. `args` is `sys.argv[1:]`."""
    serve_plugin(_HandWritten(provider), args)


class _HandWritten(ProviderPlugin):
    def __init__(self, provider: Provider) -> None:
        self._provider = provider
        self._schema = getattr(provider, "schema", None) or "{}"
        super().__init__(_package_name(self._schema), provider.version or "")
        self._runs = HostedRuns(self)

    async def close(self) -> None:
        await self._runs.close()
        await super().close()

    async def on_get_schema(self, _: pb.GetSchemaRequest) -> pb.GetSchemaResponse:
        return pb.GetSchemaResponse(schema=self._schema)

    async def on_cancel(self, request: pb.Empty) -> pb.Empty:
        self._runs.interrupt()
        await self.in_thread(request, lambda context: _call(self._provider.cancel, context))
        return await super().on_cancel(request)

    async def on_construct(self, request: pb.ConstructRequest) -> pb.ConstructResponse:
        hosted = await self._runs.start(request)
        response: pb.ConstructResponse = await hosted.execute(self._construct(hosted.run, request))
        incomplete.report(hosted.run, response.state)
        return response

    async def on_call(self, request: pb.CallRequest) -> pb.CallResponse:
        hosted = await self._runs.start(request)
        response: pb.CallResponse = await hosted.execute(self._call(hosted.run, request))
        return response

    async def on_invoke(self, request: pb.InvokeRequest) -> pb.InvokeResponse:
        given, invoke = self.decode(request.args), self._provider.invoke
        result = await self.in_thread(
            request, lambda context: _call(lambda: invoke(request.tok, unwrap(given)), context)
        )
        outputs = values.dump(result.outputs or {})
        if contains_secret(given):
            outputs = {name: Secret(value) for name, value in outputs.items()}
        response = pb.InvokeResponse(failures=_failures(result))
        encode_struct(outputs, getattr(response, "return"))
        return response

    def _construct(self, run: Run, request: pb.ConstructRequest) -> Steps[pb.ConstructResponse]:
        construct = self._provider.construct
        inputs = Loader(run).untyped(
            messages.arguments_of(request.inputs, request.inputDependencies)
        )
        options = messages.options_of(run, request)
        result = (yield from flatten(construct(request.name, request.type, inputs, options)))[VALUE]
        response = pb.ConstructResponse(urn=(yield from flatten(result.urn))[VALUE])
        state = {
            k: v for k, v in as_mapping(result.state, "state").items() if k not in ("id", "urn")
        }
        yield from messages.write_outputs(
            run, definition_of(construct), state, response.state, response.stateDependencies
        )
        return response

    def _call(self, run: Run, request: pb.CallRequest) -> Steps[pb.CallResponse]:
        call = self._provider.call
        args = Loader(run).untyped(messages.arguments_of(request.args, request.argDependencies))
        result = (yield from flatten(call(request.tok, args)))[VALUE]
        response = pb.CallResponse(failures=_failures(result))
        outputs, into = as_mapping(result.outputs, "outputs"), getattr(response, "return")
        yield from messages.write_outputs(
            run, definition_of(call), outputs, into, response.returnDependencies
        )
        return response


def _call(function: Callable[[], object], context: Context) -> Any:
    with calls.reporting(context):
        return calls.call(function, {}, context)


def _failures(result: CallResult | InvokeResult) -> list[pb.CheckFailure]:
    return [pb.CheckFailure(property=f.property, reason=f.reason) for f in result.failures or ()]


def _package_name(schema: str) -> str:
    """Empty without a schema: the engine knows which package it asked for, and never tells."""
    with contextlib.suppress(ValueError, KeyError, TypeError):
        return str(json.loads(schema)["name"])
    return ""
