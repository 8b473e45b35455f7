"""The engine's rules for Invoke, StreamInvoke, Call and ExistsResource."""

from __future__ import annotations

from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import contextmanager
from typing import Literal

from pulumi_like._monitor.engine import output_values
from pulumi_like._monitor.engine.cloud import FunctionRequest, ProviderError
from pulumi_like._monitor.engine.deployment import Deployment, describe
from pulumi_like._monitor.engine.providers import Providers
from pulumi_like._monitor.engine.transforms import transform_invoke
from pulumi_like._protocol import pb
from pulumi_like._protocol.codec import UNKNOWN_STRING, decode_struct, encode_struct
from pulumi_like._protocol.values import ResourceRef, unwrap
from pulumi_like._runtime.connection import RpcError
from pulumi_like._sdk.resources.registration import ANNOUNCE_IMPORT

GET_RESOURCE = "pulumi:pulumi:getResource"


class Functions:
    def __init__(self, deployment: Deployment, providers: Providers) -> None:
        self._deployment = deployment
        self._providers = providers

    async def invoke(self, sent: pb.ResourceInvokeRequest) -> pb.ResourceInvokeResponse:
        if sent.tok == ANNOUNCE_IMPORT:  # No dynamic provider runs here.
            return _invoke_response({})
        request, dependencies = await self._settle("invoke", sent)
        if request.token == GET_RESOURCE:
            return _invoke_response(self._get_resource(request.args.get("urn", "")))
        self._deployment.requests.append(request)
        if self._reaches_uncreated([*sent.dependsOn, *dependencies]):
            return pb.ResourceInvokeResponse(unknown=True)
        if self._providers.is_unconfigured(request.provider):
            return _invoke_response({})
        with self._asking_the_cloud():
            result = await self._deployment.cloud.invoke(request)
            request.results.append(result)
            if sent.accept_output_values:
                result = {k: output_values.depending_on(v, dependencies) for k, v in result.items()}
            return _invoke_response(result)

    async def stream(
        self, sent: pb.ResourceInvokeRequest
    ) -> AsyncIterator[pb.ResourceInvokeResponse]:
        request, _ = await self._settle("stream", sent)
        self._deployment.requests.append(request)
        with self._asking_the_cloud():
            async for result in self._deployment.cloud.stream(request):
                request.results.append(result)
                yield _invoke_response(result)

    async def _settle(
        self, kind: Literal["invoke", "stream"], sent: pb.ResourceInvokeRequest
    ) -> tuple[FunctionRequest, list[str]]:
        """The request after its transforms, and the URNs that its arguments depend on."""
        deployment = self._deployment
        final = pb.ResourceInvokeRequest()
        final.CopyFrom(sent)
        if final.parent and not final.provider:
            final.provider = self._providers.through_parent(final.parent, final.tok)
        if deployment.invoke_transforms:
            await transform_invoke(final, deployment.invoke_transforms, deployment.callbacks)
        args = decode_struct(final.args)
        known = output_values.without_unknowns(output_values.downgrade(args))
        provider = self._providers.resolve(final.tok, final)
        request = FunctionRequest(kind, final.tok, known, provider, final.sourcePosition)
        return request, output_values.distinct_dependencies(args)

    def _reaches_uncreated(self, urns: Iterable[str]) -> bool:
        """Whether any of these, or of a component's descendants, is custom and has no ID."""
        resources = self._deployment.resources
        pending = [resources[urn] for urn in urns if urn in resources]
        while pending:
            resource = pending.pop()
            if not resource.custom:
                pending += resource.children
            elif not resource.id and resource.status != "pending":
                return True
        return False

    def _get_resource(self, urn: str) -> dict[str, object]:
        if resource := self._deployment.resources.get(urn):
            state = {} if resource.outputs is None else decode_struct(resource.outputs)
            return {"urn": urn, "id": resource.id, "provider": resource.provider, "state": state}
        if found := self._deployment.cloud.find(urn):
            return {"urn": urn, "id": found.id, "provider": "", "state": found.outputs}
        raise RpcError("UNKNOWN", f"unknown resource {urn}")

    async def call(self, sent: pb.ResourceCallRequest) -> pb.CallResponse:
        deployment = self._deployment
        values = decode_struct(sent.args)
        reference = unwrap(values.pop("__self__", None))
        receiver = (
            deployment.resources.get(reference.urn) if type(reference) is ResourceRef else None
        )
        if not sent.provider and receiver is not None and receiver.custom:
            own = receiver.kind == "provider"
            provider = f"{receiver.urn}::{receiver.id}" if own else receiver.provider
        else:
            provider = self._providers.resolve(sent.tok, sent)
        args = output_values.downgrade(values)
        request = FunctionRequest("method", sent.tok, args, provider, sent.sourcePosition, receiver)
        for key, value in values.items():
            declared = sent.argDependencies[key].urns if key in sent.argDependencies else ()
            request.dependencies[key] = [*declared, *output_values.distinct_dependencies(value)]
        deployment.requests.append(request)

        response = pb.CallResponse()
        if self._providers.is_unconfigured(provider):
            return response
        try:
            result = await deployment.cloud.call(request)
            plain = output_values.downgrade(result)
            encode_struct(
                result if sent.accept_output_values else plain, getattr(response, "return")
            )
        except Exception as error:
            raise deployment.abort(describe(error), cause=error) from None
        request.results.append(plain)
        for key, value in result.items():
            response.returnDependencies[key].urns.extend(output_values.distinct_dependencies(value))
        return response

    async def exists(self, sent: pb.ExistsResourceRequest) -> pb.ExistsResourceResponse:
        provider = self._providers.resolve(sent.type, sent)
        if sent.id == UNKNOWN_STRING or self._providers.is_unconfigured(provider):
            return pb.ExistsResourceResponse(unknown=True)
        with self._asking_the_cloud():
            exists = await self._deployment.cloud.exists(sent.type, sent.id, provider)
            return pb.ExistsResourceResponse(exists=exists)

    @contextmanager
    def _asking_the_cloud(self) -> Iterator[None]:
        """A provider's error is the program's to catch; a broken mock fails the run regardless."""
        try:
            yield
        except ProviderError as error:
            self._deployment.refusals.append(str(error))
            raise RpcError("UNKNOWN", str(error)) from None
        except Exception as error:
            raise self._deployment.abort(describe(error), cause=error) from None


def _invoke_response(result: dict[str, object]) -> pb.ResourceInvokeResponse:
    response = pb.ResourceInvokeResponse()
    encode_struct(result, getattr(response, "return"))
    return response
