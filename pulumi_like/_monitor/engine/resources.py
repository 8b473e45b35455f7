"""The engine's rules for RegisterResource, ReadResource and RegisterResourceOutputs."""

from __future__ import annotations

import re
from typing import Any

from pulumi_like._monitor.engine import output_values, transforms
from pulumi_like._monitor.engine.cloud import (
    Child,
    ProviderAnswer,
    ProviderError,
    Registration,
    copy_of,
    kind_of,
)
from pulumi_like._monitor.engine.deployment import Deployment, describe
from pulumi_like._monitor.engine.hooks import HookRunner
from pulumi_like._monitor.engine.providers import Providers, inherit_provider, merge_providers
from pulumi_like._protocol import pb
from pulumi_like._protocol.codec import UNKNOWN_STRING, decode_value, encode_struct, encode_value
from pulumi_like._protocol.urn import STACK_TYPE
from pulumi_like._protocol.values import contains_secret
from pulumi_like._runtime.connection import RpcError
from pulumi_like._sdk.model.options import OPTIONS

STASH = "pulumi:index:Stash"
MAX_ATTEMPTS = 100

_DURATION = re.compile(r"[-+]?(0|((\d+\.?\d*|\.\d+)(ns|us|µs|ms|s|m|h))+)")
_SHARED_WITH_READS = "type name parent dependencies provider version additionalSecretOutputs"
_READ_FIELDS = {
    name: name
    for name in [*_SHARED_WITH_READS.split(), "pluginDownloadURL", "sourcePosition", "packageRef"]
} | {"properties": "object"}
_CONSTRUCT_FIELDS = {
    name: name
    for name in (
        *("type", "name", "parent", "object", "providers", "dependencies", "aliases"),
        *(option.request for option in OPTIONS.values() if option.inherited),
    )
}
_INHERITED: dict[Any, bool] = {
    option.request: pb.RegisterResourceRequest.DESCRIPTOR.fields_by_name[
        option.request
    ].has_presence
    for option in OPTIONS.values()
    if option.inherited
}


class Resources:
    def __init__(self, deployment: Deployment, providers: Providers, hooks: HookRunner) -> None:
        self._deployment = deployment
        self._providers = providers
        self._hooks = hooks
        #: The caller's transforms for each remote component that has yet to register itself.
        self._handed_on: dict[tuple[str, str], tuple[pb.Callback, ...]] = {}
        self._completed: set[str] = set()

    async def register(self, sent: pb.RegisterResourceRequest) -> pb.RegisterResourceResponse:
        resource = await self._settle(sent)
        deployment = self._deployment
        if resource.kind == "remote" and (constructed := await self._construct(resource)):
            return constructed
        deployment.add(resource)
        response = pb.RegisterResourceResponse(urn=resource.urn)
        if deployment.faults and self._follows_a_failure(resource):
            resource.status, response.unknown = "skipped", True
            return response
        try:
            await self._create(resource, response)
        except Exception as error:
            self._fail(resource, error)
            return pb.RegisterResourceResponse(urn=resource.urn, result=pb.FAIL)
        if resource.kind != "component" and resource.request.HasField("hooks"):
            await self._after_create(resource)
        return response

    async def _settle(self, sent: pb.RegisterResourceRequest) -> Registration:
        """Apply inheritance, transforms and default providers."""
        deployment = self._deployment
        kind = kind_of(sent)
        lenient = deployment.settings.lenient
        if not lenient:
            _validate(sent, kind)
        parent = deployment.parent_of(sent)
        urn = deployment.urn_of(sent)
        own = parent.transforms if parent is not None else ()
        if sent.transforms or self._handed_on:
            own = self._own_transforms(sent, urn) + own
        chain = own + deployment.stack_transforms
        rewrites = chain or sent.uses_output_values or kind == "remote" or kind == "provider"
        request = copy_of(sent) if rewrites else sent

        if parent is not None:
            _inherit(request, parent.request)
        has_provider = kind == "custom" or kind == "remote"
        if has_provider and not request.provider:
            inherit_provider(request, parent)
        elif kind == "component" and not request.provider and parent and parent.kind == "custom":
            request.provider = parent.provider  # transforms see it, but then it is dropped

        if chain:
            await transforms.transform_resource(request, chain, deployment.callbacks)
        elif request.uses_output_values:
            transforms.set_property_dependencies(request, transforms.property_dependencies(request))

        if rewrites and kind != "remote" and output_values.may_hold_output_values(request.object):
            output_values.rewrite(request.object, output_values.downgrade)
        if request.HasField("customTimeouts") and not lenient:
            _check_timeouts(request)
        if has_provider:
            request.provider = self._providers.resolve(request.type, request)
        else:
            request.ClearField("provider")
        if not request.custom:
            merge_providers(request, parent)
        elif kind == "provider" and (package := self._providers.package(request.type, request))[1]:
            request.object.fields["version"].string_value = package.version
        return Registration(urn, kind, request, parent, own, request.importId)

    def _own_transforms(
        self, request: pb.RegisterResourceRequest, urn: str
    ) -> tuple[pb.Callback, ...]:
        """A remote component's transforms are kept for its next registration, by its library."""
        key = request.parent, urn
        if key in self._handed_on:
            return self._handed_on.pop(key)
        if request.remote and request.transforms:
            self._handed_on[key] = tuple(request.transforms)
        return tuple(request.transforms)

    def _is_unconfigured(self, resource: Registration) -> bool:
        preview = self._deployment.settings.dry_run
        return preview and self._providers.is_unconfigured(resource.provider)

    async def _construct(self, resource: Registration) -> pb.RegisterResourceResponse | None:
        """None if nothing stands behind the component, so that it has no children."""
        deployment, cloud = self._deployment, self._deployment.cloud
        if self._is_unconfigured(resource):  # the engine registers a bare component instead
            bare = pb.RegisterResourceRequest(type=resource.type, name=resource.name)
            bare.parent = resource.request.parent
            response = await self.register(bare)
        else:
            try:
                if cloud.constructs(resource):
                    response = await cloud.construct(resource)
                elif (children := cloud.children(resource)) is not None:
                    response = await self._construct_with(children, resource)
                else:
                    return None
            except RpcError:  # the refusal of a child, which has been reported
                raise
            except Exception as error:
                raise deployment.abort(describe(error), resource.urn, error) from None
        if component := deployment.resources.get(response.urn):
            component.kind, component.transforms = "remote", resource.transforms
            component.request.providers.update(resource.request.providers)
            if not component.request.object.fields:
                component.request.object.CopyFrom(resource.request.object)
                output_values.rewrite(component.request.object, output_values.downgrade)
            if resource.request.HasField("sourcePosition"):  # the caller's line, not the library's
                component.request.sourcePosition.CopyFrom(resource.request.sourcePosition)
        return response

    async def _construct_with(
        self, children: list[Child], resource: Registration
    ) -> pb.RegisterResourceResponse:
        """Make the requests that a library would: the component, its children, its outputs."""
        output_values.rewrite(resource.request.object, output_values.downgrade)
        again = pb.RegisterResourceRequest()
        transforms.copy_fields(resource.request, again, _CONSTRUCT_FIELDS)
        response = await self.register(again)
        await self._register_children(children, response.urn)
        _write_outputs(again, await self._ask_provider(resource), response.object)
        outputs = pb.RegisterResourceOutputsRequest(urn=response.urn, outputs=response.object)
        await self.register_outputs(outputs)
        return response

    async def _register_children(self, children: list[Child], parent: str) -> None:
        for child in children:
            request = pb.RegisterResourceRequest(
                type=child.type, name=child.name, custom=child.custom, parent=parent
            )
            encode_struct(child.inputs, request.object)
            await self._register_children(child.children, (await self.register(request)).urn)

    async def _create(self, resource: Registration, response: pb.RegisterResourceResponse) -> None:
        request = resource.request
        if request.HasField("hooks") and not request.importId:
            await self._hooks.run("before", resource)
        if resource.kind == "component":
            self._deployment.cloud.observe(resource)
            response.object.SetInParent()
        else:
            if resource.kind == "remote":
                output_values.rewrite(request.object, output_values.downgrade)
            state = await self._ask_provider(resource)
            _write_outputs(request, state, response.object)
            resource.outputs = response.object
            if request.custom:
                fallback = "" if state.verbatim else resource.id or self._new_id(resource)
                resource.id = response.id = state.id or fallback
        resource.status = "ok"

    async def _ask_provider(self, resource: Registration) -> ProviderAnswer:
        if resource.type == STASH and not self._deployment.settings.lenient:
            return _stash(resource)
        if self._is_unconfigured(resource):
            return ProviderAnswer(outputs={})
        errors: list[str] = []
        while True:
            try:
                return await self._deployment.cloud.create(resource)
            except ProviderError as error:
                errors.insert(0, str(error))
                if self._deployment.settings.dry_run or len(errors) >= MAX_ATTEMPTS:
                    raise
                if not await self._hooks.wants_retry(resource, errors):
                    raise

    def _new_id(self, resource: Registration) -> str:
        if self._deployment.settings.dry_run:
            return UNKNOWN_STRING if resource.kind == "provider" else ""
        return f"{resource.name}-id"

    async def _after_create(self, resource: Registration) -> None:
        try:
            if not resource.request.importId:
                await self._hooks.run("after", resource)
        except ProviderError as error:
            self._deployment.abort(str(error), resource.urn)  # the resource itself stands

    def _fail(self, resource: Registration, error: Exception) -> None:
        resource.status = "failed"
        refusal = self._deployment.abort(describe(error), resource.urn, error)
        if not self._deployment.continue_on_error:
            raise refusal from None

    def _dependencies(self, resource: Registration) -> list[Registration]:
        request, resources = resource.request, self._deployment.resources
        urns = [request.parent, request.provider.rpartition("::")[0], *request.dependencies]
        for by_property in request.propertyDependencies.values():
            urns += by_property.urns
        return [resources[urn] for urn in urns if urn in resources]

    def _follows_a_failure(self, resource: Registration) -> bool:
        return any(each.status in ("failed", "skipped") for each in self._dependencies(resource))

    async def read(self, sent: pb.ReadResourceRequest) -> pb.ReadResourceResponse:
        deployment = self._deployment
        request = pb.RegisterResourceRequest(custom=True)
        transforms.copy_fields(sent, request, _READ_FIELDS)
        if not deployment.settings.lenient:
            _validate(request, "read")
        if not sent.id:
            raise RpcError("INVALID_ARGUMENT", f"the ID to read {sent.name!r} from is empty")
        output_values.rewrite(request.object, output_values.downgrade)
        parent = deployment.parent_of(request)
        request.provider = self._providers.resolve(request.type, request)
        inherited = parent.transforms if parent is not None else ()
        resource = Registration(deployment.urn_of(request), "read", request, parent, inherited)
        resource.id = sent.id
        deployment.add(resource)
        response = pb.ReadResourceResponse(urn=resource.urn)
        try:
            state = await self._look_up(resource)
            _write_outputs(request, state, response.properties)
        except Exception as error:
            self._fail(resource, error)
            return pb.ReadResourceResponse(urn=resource.urn, result=pb.FAIL)
        response.unknown = state.unknown
        resource.id = response.id = "" if state.unknown else state.id or sent.id
        resource.outputs, resource.status = response.properties, "ok"
        return response

    async def _look_up(self, resource: Registration) -> ProviderAnswer:
        deployment = self._deployment
        if deployment.settings.lenient:
            return await deployment.cloud.read(resource)
        awaited = [deployment.resources.get(urn) for urn in resource.request.dependencies]
        follows_a_create = any(
            each and each.kind != "read" and not deployment.cloud.is_deployed(each)
            for each in awaited
        )
        if (
            resource.id == UNKNOWN_STRING
            or self._follows_a_failure(resource)
            or (follows_a_create and deployment.settings.dry_run)
        ):
            return ProviderAnswer(outputs={}, unknown=True)
        if self._is_unconfigured(resource):
            return ProviderAnswer(outputs={})
        return await deployment.cloud.read(resource)

    async def register_outputs(self, request: pb.RegisterResourceOutputsRequest) -> None:
        deployment = self._deployment
        resource = deployment.resources.get(request.urn)
        repeated = request.urn in self._completed and deployment.unique_urns
        if resource is None or (repeated and resource.type != STACK_TYPE):
            if not deployment.unique_urns:
                return
            cause = "its outputs were already registered" if resource else "it is not registered"
            raise deployment.abort(f"cannot complete {request.urn}: {cause}", request.urn)
        self._completed.add(request.urn)
        resource.outputs = pb.Struct()
        resource.outputs.CopyFrom(request.outputs)
        if output_values.may_hold_output_values(resource.outputs):
            output_values.rewrite(resource.outputs, output_values.downgrade)
        if not resource.custom and resource.status == "ok":
            await self._after_create(resource)


def _validate(request: pb.RegisterResourceRequest, kind: str) -> None:
    if kind != "component" and request.type.count(":") != 2:
        message = f"the type {request.type!r} is not of the form 'package:module:Type'"
        raise RpcError("INVALID_ARGUMENT", message)
    if request.uses_output_values and request.propertyDependencies:
        raise RpcError("INVALID_ARGUMENT", "uses_output_values rules out propertyDependencies")


def _check_timeouts(request: pb.RegisterResourceRequest) -> None:
    for field, text in request.customTimeouts.ListFields():
        if not _DURATION.fullmatch(text):
            message = f"the {field.name} timeout {text!r} is not a duration such as '5m30s'"
            raise RpcError("INVALID_ARGUMENT", message)


def _inherit(request: pb.RegisterResourceRequest, parent: pb.RegisterResourceRequest) -> None:
    for name, has_presence in _INHERITED.items():
        if has_presence:
            is_inherited = parent.HasField(name) and not request.HasField(name)
        else:
            is_inherited = getattr(parent, name) and not getattr(request, name)
        if is_inherited:
            setattr(request, name, getattr(parent, name))


def _stash(resource: Registration) -> ProviderAnswer:
    inputs = resource.inputs
    if set(inputs) != {"input"}:
        raise ProviderError('a Stash takes exactly one property, "input"')
    return ProviderAnswer(outputs={"output": inputs["input"]}, echo=True)


def _write_outputs(
    request: pb.RegisterResourceRequest, state: ProviderAnswer, into: pb.Struct
) -> None:
    """Encode a provider's answer, with what the engine makes secret on its own account."""
    if state.verbatim:
        into.SetInParent()
        encode_struct(state.outputs or {}, into)
        return
    if state.outputs is None or state.echo:
        into.CopyFrom(request.object)
    into.SetInParent()
    if state.outputs:
        fields, inputs = into.fields, request.object.fields
        for key, value in state.outputs.items():
            leaks = key in inputs and contains_secret(decode_value(inputs[key]))
            _put(fields[key], value, secret=leaks and not contains_secret(value))
    for key in request.additionalSecretOutputs:
        if key in into.fields and key != "id":
            _put(into.fields[key], decode_value(into.fields[key]), secret=True)


def _put(into: pb.Value, value: object, secret: bool) -> None:
    into.Clear()
    encode_value(output_values.secret(value) if secret else value, into)
