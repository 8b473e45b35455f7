"""The plugin for a whole `Provider`: its components, and the schema of everything."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from pulumi_like._fields import values
from pulumi_like._protocol import pb as pb_monitor
from pulumi_like._protocol import pb_provider as pb
from pulumi_like._protocol import urn as urns
from pulumi_like._protocol.spelling import camel
from pulumi_like._protocol.values import ResourceRef, unwrap
from pulumi_like._runtime.core.job import Steps
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._runtime.site import Site, definition_of
from pulumi_like._sdk.model.options import ResourceOptions
from pulumi_like._sdk.model.output import Output
from pulumi_like._sdk.model.output_steps import flatten, pending_cell
from pulumi_like._sdk.model.references import node_of
from pulumi_like._sdk.model.run import Run
from pulumi_like._sdk.resources import incomplete
from pulumi_like._sdk.resources.component import ComponentResource
from pulumi_like._sdk.values.serialize import as_mapping
from pulumi_like.provider._components import messages
from pulumi_like.provider._components.arguments import Loader
from pulumi_like.provider._components.runs import HostedRun, HostedRuns
from pulumi_like.provider._components.types import ComponentReader, ComponentType, MethodType
from pulumi_like.provider._model import DefinitionError, Field, Issue, Provider
from pulumi_like.provider._model.functions import RESULT
from pulumi_like.provider._plugin import wire
from pulumi_like.provider._plugin.custom import CustomPlugin, find
from pulumi_like.provider._plugin.schema import package_schema, resource_token

_DROPS_OPTIONS = (
    "does not pass its options on to super().__init__(), so the parent, providers and protection "
    "that a program gives it are lost"
)


class PackagePlugin(CustomPlugin):
    """Serves a `Provider`. With `official`, values convert as under `component_provider_host`."""

    def __init__(self, provider: Provider, official: bool = False) -> None:
        super().__init__(provider)
        self._official = official
        reader = ComponentReader()
        self._components: dict[str, ComponentType] = {}
        for cls in dict.fromkeys(provider.components):
            component = ComponentType(cls, reader)
            token = resource_token(provider, component)
            if token in self._components or token in self._resources:
                raise DefinitionError(f"two resources are called {component.name!r}")
            self._components[token] = component
        self._methods = {
            f"{token}/{name}": (component, method)
            for token, component in self._components.items()
            for name, method in component.methods.items()
        }
        self._runs = HostedRuns(self)
        self._instances: dict[str, tuple[HostedRun, ComponentResource]] = {}

    async def close(self) -> None:
        await self._runs.close()
        await super().close()

    async def on_cancel(self, request: pb.Empty) -> pb.Empty:
        self._runs.interrupt()
        return await super().on_cancel(request)

    async def on_get_schema(self, _: pb.GetSchemaRequest) -> pb.GetSchemaResponse:
        return pb.GetSchemaResponse(schema=self.schema())

    def schema(self) -> str:
        return package_schema(self.provider, self._components.values())

    async def on_construct(self, request: pb.ConstructRequest) -> pb.ConstructResponse:
        kind = find("component", request.type, self._components, self.name)
        hosted = await self._runs.start(request)
        response = pb.ConstructResponse()
        instance = await hosted.execute(self._construct(hosted, kind, request, response))
        if not (self._official or node_of(instance).has_outputs):
            await hosted.execute(_register_outputs(hosted.run, instance, response))
        incomplete.report(hosted.run, response.state)
        return response

    async def on_call(self, request: pb.CallRequest) -> pb.CallResponse:
        kind, method = find("method", request.tok, self._methods, self.name)
        given = messages.arguments_of(request.args, request.argDependencies)
        receiver = unwrap(given.pop("__self__", None))
        urn = receiver.urn if isinstance(receiver, ResourceRef) else receiver
        hosted, instance = self._instances.get(urn) or (await self._runs.start(request), None)
        response = pb.CallResponse()

        def steps() -> Steps[None]:
            if not isinstance(urn, str):
                raise ProgramError(f"{request.tok} needs its component in the argument __self__")
            target = _existing(kind, urn) if instance is None else instance
            yield from self._call(hosted.run, method, target, given, response)

        await hosted.execute(steps())
        return response

    def _construct(
        self,
        hosted: HostedRun,
        kind: ComponentType,
        request: pb.ConstructRequest,
        response: pb.ConstructResponse,
    ) -> Steps[ComponentResource]:
        run = hosted.run
        given = messages.arguments_of(request.inputs, request.inputDependencies)
        site = definition_of(kind.cls.__init__)
        arguments = self._loader(run).arguments(kind, given, site)
        arguments[kind.options_parameter] = messages.options_of(run, request)
        instance: ComponentResource = kind.cls(request.name, **arguments)
        node = node_of(instance)
        self._instances[node.urn] = hosted, instance
        outputs = {name: getattr(instance, name, None) for name in kind.outputs}
        if request.parent and node.parent is None and not self._official:
            if request.providers or request.protect or request.aliases:
                raise ProgramError(f"{kind.name} {_DROPS_OPTIONS}")
            run.report.warn(f"{kind.name} {_DROPS_OPTIONS}", site)
        for name, field in kind.outputs.items():
            if outputs[name] is None and not (field.type.optional or self._official):
                raise ProgramError(
                    f"{kind.name} declares the output {name!r}, but its constructor did not set it"
                )
        yield from self._write(
            run, site, kind.outputs, outputs, response.state, response.stateDependencies
        )
        yield node.registered
        response.urn = node.urn
        return instance

    def _call(
        self,
        run: Run,
        method: MethodType,
        target: ComponentResource,
        given: dict[str, object],
        response: pb.CallResponse,
    ) -> Steps[None]:
        function = getattr(target, method.name)
        site = definition_of(function)
        result = function(**self._loader(run).arguments(method, given, site))
        outputs: Mapping[str, object]
        if method.wrapped:
            if not method.outputs:
                yield from flatten(result)
            outputs = {RESULT: result}
        elif pending_cell(result):
            whole = Output.from_input(result).apply(lambda value: as_mapping(value, "result"))
            outputs = {
                name: whole.apply(lambda value, name=name: value.get(name))  # type: ignore[misc]
                for name in method.outputs
            }
        else:
            outputs = as_mapping(result, f"result of {method.name}")
        into, sources = getattr(response, "return"), response.returnDependencies
        yield from self._write(run, site, method.outputs, outputs, into, sources)

    def _write(
        self,
        run: Run,
        site: Site,
        fields: Mapping[str, Field],
        outputs: Mapping[str, object],
        into: pb.Struct,
        sources: Mapping[
            str, pb.ConstructResponse.PropertyDependencies | pb.CallResponse.ReturnDependencies
        ],
    ) -> Steps[None]:
        """By now the resources exist, so an output of the wrong type is only a warning."""
        type_ = wire.object_of(fields)

        def respell(plain: dict[str, object]) -> Any:
            issues: list[Issue] = []
            if not self._official:
                values.conform(type_, wire.from_wire(type_, plain), issues, ())
            for issue in issues:
                run.report.warn(f"the output {issue}", site)
            return wire.to_wire(type_, plain)

        named = {camel(name): outputs.get(name) for name in fields}
        return messages.write_outputs(run, site, named, into, sources, respell)

    def _loader(self, run: Run) -> Loader:
        def own_resource(reference: ResourceRef) -> ComponentResource | None:
            kind = self._components.get(urns.parse(reference.urn).type)
            return _existing(kind, reference.urn) if kind else None

        return Loader(run, own_resource, self._official)


def _register_outputs(
    run: Run, instance: ComponentResource, response: pb.ConstructResponse
) -> Steps[None]:
    """Do it for a component that did not, so that its hooks fire and others can read it back."""
    node = node_of(instance)
    node.has_outputs = True
    request = pb_monitor.RegisterResourceOutputsRequest(urn=node.urn, outputs=response.state)
    yield from run.engine.ask("RegisterResourceOutputs", request)


def _existing(kind: ComponentType, urn: str) -> ComponentResource:
    """An object for a component that another run constructed. It has only its outputs."""
    instance: ComponentResource = object.__new__(kind.cls)
    parsed, names = urns.parse(urn), {camel(name): name for name in kind.outputs}
    ComponentResource.__init__(
        instance, parsed.type, parsed.name, dict.fromkeys(names), ResourceOptions(urn=urn)
    )
    attributes = vars(instance)
    attributes.update({name: attributes.pop(key) for key, name in names.items()})
    return instance
