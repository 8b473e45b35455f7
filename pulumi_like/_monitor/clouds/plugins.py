"""Real providers and component libraries behind the monitor, called as the engine calls them."""

from __future__ import annotations

import asyncio
import hashlib
import inspect
import json
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from pulumi_like._monitor.engine import output_values
from pulumi_like._monitor.engine.cloud import (
    FunctionRequest,
    ProviderAnswer,
    ProviderError,
    Registration,
    copy_of,
)
from pulumi_like._monitor.engine.deployment import Deployment
from pulumi_like._monitor.engine.providers import provider_urn
from pulumi_like._monitor.engine.transforms import copy_fields, property_dependencies
from pulumi_like._protocol import pb, pb_provider
from pulumi_like._protocol.codec import decode_struct, encode_struct
from pulumi_like._protocol.urn import package_of
from pulumi_like._protocol.values import ResourceRef
from pulumi_like._runtime.connection import RpcError

if TYPE_CHECKING:
    from google.protobuf.message import Message


M = TypeVar("M", bound="Message")

#: Fields of ConstructRequest by their names in RegisterResourceRequest.
_CONSTRUCT_FIELDS = {"object": "inputs"} | {
    name: name
    for name in (
        *("type", "name", "parent", "providers", "dependencies", "protect", "aliases"),
        *("additionalSecretOutputs", "deletedWith", "ignoreChanges", "replaceOnChanges"),
        *("retainOnDelete", "replace_with", "replacement_trigger"),
    )
}


class ProviderHandlers(Protocol):
    """One instance of a provider, with the handlers that it would serve over gRPC."""

    @property
    def name(self) -> str: ...

    @property
    def handlers(self) -> Mapping[str, Callable[[Any], object]]: ...

    async def close(self) -> None: ...


class Plugins:
    """Starts one instance of a plugin for each provider resource of its package."""

    def __init__(
        self, deployment: Deployment, factories: Iterable[Callable[[], ProviderHandlers]]
    ) -> None:
        self._deployment = deployment
        self._factories: dict[str, Callable[[], ProviderHandlers]] = {}
        self._unused: dict[str, ProviderHandlers] = {}
        self._all: list[ProviderHandlers] = []
        self._configured: dict[str, asyncio.Future[ProviderHandlers]] = {}
        for factory in factories:
            plugin = factory()
            if plugin.name in self._factories:
                raise ValueError(f"two providers were given for the package {plugin.name!r}")
            self._factories[plugin.name], self._unused[plugin.name] = factory, plugin
            self._all.append(plugin)

    def serves(self, token: str) -> bool:
        return package_of(token) in self._factories

    async def schemas(self) -> list[Mapping[str, Any]]:
        """The schema of each package that has one."""
        schemas = []
        for plugin in {plugin.name: plugin for plugin in self._all}.values():
            with suppress(ProviderError, ValueError):
                reply = await _call(
                    plugin,
                    "GetSchema",
                    pb_provider.GetSchemaRequest(),
                    pb_provider.GetSchemaResponse,
                )
                schemas.append(json.loads(reply.schema))
        return schemas

    async def close(self) -> None:
        for plugin in self._all:
            await plugin.close()

    async def _ask(self, provider: str, method: str, request: Message, expected: type[M]) -> M:
        urn = provider_urn(provider)
        if urn not in self._configured:
            self._configured[urn] = asyncio.Task(self._configure(self._deployment.resources[urn]))
        return await _call(await asyncio.shield(self._configured[urn]), method, request, expected)

    async def _configure(self, provider: Registration) -> ProviderHandlers:
        package = package_of(provider.type)
        plugin = self._unused.pop(package, None)
        if plugin is None:
            self._all.append(plugin := self._factories[package]())
        args = provider.request.object
        if "CheckConfig" in plugin.handlers:
            check = pb_provider.CheckRequest(news=args, **_identity(provider))
            args = (await _call(plugin, "CheckConfig", check, pb_provider.CheckResponse)).inputs
        request = pb_provider.ConfigureRequest(
            args=args, acceptSecrets=True, acceptResources=True, **_identity(provider)
        )
        await _call(plugin, "Configure", request, pb_provider.ConfigureResponse)
        return plugin

    async def create(self, resource: Registration) -> ProviderAnswer:
        if resource.id:
            return await self.read(resource)
        resource.request = copy_of(resource.request)
        inputs = resource.request.object
        check = pb_provider.CheckRequest(
            news=inputs, randomSeed=_seed(resource), **_identity(resource)
        )
        inputs.CopyFrom(
            (await self._ask(resource.provider, "Check", check, pb_provider.CheckResponse)).inputs
        )
        request = pb_provider.CreateRequest(
            properties=inputs, preview=self._deployment.settings.dry_run, **_identity(resource)
        )
        created = await self._ask(resource.provider, "Create", request, pb_provider.CreateResponse)
        return ProviderAnswer(created.id, decode_struct(created.properties))

    async def read(self, resource: Registration) -> ProviderAnswer:
        request = pb_provider.ReadRequest(id=resource.id, **_identity(resource))
        if resource.kind == "read":
            request.properties.CopyFrom(resource.request.object)
        found = await self._ask(resource.provider, "Read", request, pb_provider.ReadResponse)
        if not found.id:
            raise ProviderError(f"resource '{resource.id}' does not exist")
        return ProviderAnswer(found.id, decode_struct(found.properties))

    async def exists(self, type_: str, id_: str, provider: str) -> bool:
        urn = self._deployment.urn_of(pb.RegisterResourceRequest(type=type_, name=id_))
        request = pb_provider.ReadRequest(id=id_, type=type_, name=id_, urn=urn)
        return bool((await self._ask(provider, "Read", request, pb_provider.ReadResponse)).id)

    async def invoke(self, call: FunctionRequest) -> dict[str, object]:
        preview = self._deployment.settings.dry_run
        request = pb_provider.InvokeRequest(tok=call.token, preview=preview)
        encode_struct(call.args, request.args)
        return decode_struct(
            getattr(
                await self._ask(call.provider, "Invoke", request, pb_provider.InvokeResponse),
                "return",
            )
        )

    async def call(self, call: FunctionRequest) -> dict[str, object]:
        request = pb_provider.CallRequest(tok=call.token, **self._about_the_run())
        args = dict(call.args)
        if receiver := call.receiver:
            args["__self__"] = ResourceRef(receiver.urn, receiver.id if receiver.custom else None)
        encode_struct(args, request.args)
        for key, urns in call.dependencies.items():
            request.argDependencies[key].urns.extend(urns)
        reply = await self._ask(call.provider, "Call", request, pb_provider.CallResponse)
        return {
            key: output_values.depending_on(value, list(reply.returnDependencies[key].urns))
            for key, value in decode_struct(getattr(reply, "return")).items()
        }

    async def construct(self, resource: Registration) -> pb.RegisterResourceResponse:
        sent = resource.request
        request = pb_provider.ConstructRequest(**self._about_the_run())
        copy_fields(sent, request, _CONSTRUCT_FIELDS)
        for key, urns in property_dependencies(sent).items():
            request.inputDependencies[key].urns.extend(urns)
        if sent.deleteBeforeReplaceDefined or sent.deleteBeforeReplace:
            request.deleteBeforeReplace = sent.deleteBeforeReplace
        # These are declared twice in the protocol, with the same fields.
        if sent.HasField("customTimeouts"):
            request.customTimeouts.ParseFromString(sent.customTimeouts.SerializeToString())
        if sent.HasField("hooks"):
            request.resource_hooks.ParseFromString(sent.hooks.SerializeToString())
            request.resource_hooks.ClearField("on_error")

        built = await self._ask(
            resource.provider, "Construct", request, pb_provider.ConstructResponse
        )
        response = pb.RegisterResourceResponse(urn=built.urn)
        state = decode_struct(built.state)
        encode_struct(output_values.downgrade(state), response.object)
        for key, value in state.items():
            urns = [*built.stateDependencies[key].urns, *output_values.distinct_dependencies(value)]
            response.propertyDependencies[key].urns.extend(dict.fromkeys(urns))
        return response

    def _about_the_run(self) -> dict[str, Any]:
        settings = self._deployment.settings
        return {
            "project": settings.project,
            "stack": settings.stack,
            "organization": settings.organization,
            "config": settings.config,
            "configSecretKeys": sorted(settings.secret_keys),
            "dryRun": settings.dry_run,
            "parallel": settings.parallel,
            "monitorEndpoint": "in-process",
            "accepts_output_values": True,
        }


def _identity(resource: Registration) -> dict[str, Any]:
    return {"urn": resource.urn, "name": resource.name, "type": resource.type}


def _seed(resource: Registration) -> bytes:
    """Unlike the engine's, the same in every run, so that generated names are too."""
    return hashlib.sha256(resource.urn.encode()).digest()


async def _call(plugin: ProviderHandlers, method: str, request: Message, expected: type[M]) -> M:
    if method not in plugin.handlers:
        raise ProviderError(f"the provider {plugin.name!r} does not implement {method}")
    try:
        response = plugin.handlers[method](request)
        if inspect.isawaitable(response):
            response = await response
    except RpcError as error:
        raise ProviderError(error.details) from error
    if failures := getattr(response, "failures", None):
        reasons = (f"{f.property}: {f.reason}" if f.property else f.reason for f in failures)
        raise ProviderError("; ".join(reasons))
    assert isinstance(response, expected)
    return response
