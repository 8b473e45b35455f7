"""Serving a `Provider`'s configuration, custom resources and functions to the engine."""

from __future__ import annotations

import contextlib
import json
from collections.abc import Callable, Mapping
from typing import TypeVar

from pulumi_like._fields import values
from pulumi_like._protocol import pb_provider as pb
from pulumi_like._protocol import urn as urns
from pulumi_like._protocol.codec import encode_struct
from pulumi_like._protocol.masking import Exposed
from pulumi_like._protocol.spelling import camel, suggestion
from pulumi_like._protocol.values import Secret, contains_secret, unwrap
from pulumi_like.provider._model import (
    Context,
    ExistingResource,
    Field,
    OperationFailed,
    Provider,
    ResourceType,
)
from pulumi_like.provider._plugin import status, wire
from pulumi_like.provider._plugin.base import vet_id
from pulumi_like.provider._plugin.diffs import diff_response
from pulumi_like.provider._plugin.living import ResourcePlugin
from pulumi_like.provider._plugin.schema import function_token, resource_token

T = TypeVar("T")

#: An output that marks a partly created resource which no `update` method can finish.
PARTIAL = "__partial"
_ENGINE_SETTINGS = ("version", "pluginDownloadURL", "__internal")


class CustomPlugin(ResourcePlugin):
    """Translates each request for the model, which does the work."""

    def __init__(self, provider: Provider) -> None:
        super().__init__(provider.name, provider.version)
        self.provider = provider
        #: The secrets among the settings.
        self._exposed = Exposed()
        self._config = wire.object_of(provider.config.fields)
        self._resources = {resource_token(provider, each): each for each in provider.resources}
        self._functions = {function_token(provider, each): each for each in provider.functions}

    async def on_check_config(self, request: pb.CheckRequest) -> pb.CheckResponse:
        given = self.decode(request.news)
        # A project that is named like the package keeps its own settings in the same namespace.
        strict = bool(self._config.fields) and urns.parse(request.urn).project != self.name
        settings = self._settings(given, strict)
        _, issues = await self.in_thread(request, lambda c: self.provider.config.check(settings, c))
        response = pb.CheckResponse()
        wire.add_failures(self._config, issues, given, response.failures)
        # Defaults stay out of the state: they may be this machine's paths or credentials.
        secret = {path[0] for path, _ in values.marked(self._config, settings, "secret")}
        for key, name in zip(given, wire.python_keys(self._config.fields, given), strict=False):
            if name in secret:
                given[key] = Secret(unwrap(given[key]))
        encode_struct(given, response.inputs)
        return response

    async def on_diff_config(self, request: pb.DiffRequest) -> pb.DiffResponse:
        fields = self._config.fields
        old = self._settings(self.decode(request.old_inputs) or self.decode(request.olds))
        new = values.conform_fields(fields, self._settings(self.decode(request.news)), [])
        changed = values.changed_fields(fields, values.conform_fields(fields, old, []), new)
        replaces = [camel(name) for name in changed if fields[name].traits.replace_on_change]
        if not replaces:
            return pb.DiffResponse()  # the engine compares the rest, its own settings included
        return pb.DiffResponse(changes=pb.DiffResponse.DIFF_SOME, replaces=replaces)

    async def on_configure(self, request: pb.ConfigureRequest) -> pb.ConfigureResponse:
        settings = self._settings(self.decode(request.args))
        await self.in_thread(request, lambda c: self.provider.config.configure(settings, c))
        complete = values.conform_fields(self._config.fields, settings, [])
        self.place = ascii(complete)
        marked = wire.to_wire(self._config, complete)
        for secret in wire.secrets_in([self.decode(request.args), marked]):
            self._exposed.add(secret)
        response = await super().on_configure(request)
        response.supportsPreview = True
        return response

    async def on_check(self, request: pb.CheckRequest) -> pb.CheckResponse:
        kind, given = self._resource(request), self.decode(request.news)
        inputs = wire.from_wire(kind.type, given)
        checked, issues = await self.in_thread(request, lambda c: kind.check(inputs, c))
        response = pb.CheckResponse()
        wire.add_failures(kind.type, issues, given, response.failures)
        encode_struct(_properties(kind, checked, given), response.inputs)
        return response

    async def on_diff(self, request: pb.DiffRequest) -> pb.DiffResponse:
        kind = self._resource(request)
        olds, news = self.decode(request.olds), self.decode(request.news)
        old, inputs = _record(kind, request.id, olds), _inputs(kind, news)
        if olds.get(PARTIAL):
            # The new one may well get the same ID, so delete the partly created one first.
            return pb.DiffResponse(
                changes=pb.DiffResponse.DIFF_SOME, replaces=["id"], deleteBeforeReplace=True
            )
        diff = await self.in_thread(request, lambda c: kind.diff(old, inputs, c))
        secret = {
            name
            for name in diff.changed
            if any(contains_secret(side.get(camel(name))) for side in (olds, news))
        }
        return diff_response(kind.type, diff, old.values, inputs, secret)

    async def on_create(self, request: pb.CreateRequest) -> pb.CreateResponse:
        kind, given = self._resource(request), self.decode(request.properties)
        inputs = _inputs(kind, given)

        def create(context: Context) -> ExistingResource:
            if request.preview:
                return ExistingResource("", kind.plan(None, inputs, context))
            record = kind.create(inputs, context)
            vet_id(record.id, _properties(kind, record.values, given), context)
            return record

        record = await self._change(request, kind, given, create)
        response = pb.CreateResponse(id=record.id)
        encode_struct(self._outputs(kind, record, given), response.properties)
        return response

    async def on_update(self, request: pb.UpdateRequest) -> pb.UpdateResponse:
        kind, given = self._resource(request), self.decode(request.news)
        olds = self.decode(request.olds)
        old, inputs = _record(kind, request.id, olds), _inputs(kind, given)

        def update(context: Context) -> ExistingResource:
            if request.preview:
                return ExistingResource(old.id, kind.plan(old, inputs, context))
            return kind.update(old, inputs, context)

        record = await self._change(request, kind, given, update)
        response = pb.UpdateResponse()
        encode_struct(self._outputs(kind, record, given, olds), response.properties)
        return response

    async def on_read(self, request: pb.ReadRequest) -> pb.ReadResponse:
        kind = self._resource(request)
        olds, old_inputs = self.decode(request.properties), self.decode(request.inputs)
        refreshing = request.HasField("inputs") and request.HasField("properties")
        old = _record(kind, request.id, olds).values if refreshing else None
        record = await self.in_thread(request, lambda c: kind.read(request.id, old, c))
        if record is None:
            return pb.ReadResponse()
        wire.refuse_rounding(record.values)
        response = pb.ReadResponse(id=record.id)
        state = self._outputs(kind, record, olds, old_inputs)
        if olds.get(PARTIAL):
            state[PARTIAL] = True
        inputs = {
            name: record.values[name]
            for name, field in kind.inputs.items()
            if not field.traits.computed or camel(name) in old_inputs
        }
        encode_struct(state, response.properties)
        encode_struct(_properties(kind, inputs, old_inputs), response.inputs)
        return response

    async def on_delete(self, request: pb.DeleteRequest) -> pb.Empty:
        kind = self._resource(request)
        old = _record(kind, request.id, self.decode(request.properties))
        await self.in_thread(request, lambda c: kind.delete(old, c))
        return pb.Empty()

    async def on_invoke(self, request: pb.InvokeRequest) -> pb.InvokeResponse:
        function = find("function", request.tok, self._functions, self.name)
        given, inputs = self.decode(request.args), wire.object_of(function.inputs)
        arguments = wire.from_wire(inputs, given)
        response = pb.InvokeResponse()
        try:
            result = await self.in_thread(request, lambda c: function.invoke(arguments, c))
        except OperationFailed as error:
            if not error.issues:
                raise
            wire.add_failures(inputs, error.issues, given, response.failures)
            return response
        wire.refuse_rounding(result)
        properties = wire.to_wire(wire.object_of(function.outputs), result)
        if contains_secret(given):
            properties = {key: Secret(unwrap(value)) for key, value in properties.items()}
        properties = wire.seal(properties, wire.to_wire(inputs, arguments), self._exposed)
        encode_struct(properties, getattr(response, "return"))
        return response

    async def _change(
        self,
        request: pb.CreateRequest | pb.UpdateRequest,
        kind: ResourceType,
        given: dict[str, object],
        operation: Callable[[Context], ExistingResource],
    ) -> ExistingResource:
        """Create or update. After a partial failure, tell the engine what exists."""
        try:
            record = await self.in_thread(request, operation)
            wire.refuse_rounding(record.values, None if request.preview else record)
            return record
        except OperationFailed as error:
            if error.partial is None:
                raise
            olds = self.decode(request.olds) if isinstance(request, pb.UpdateRequest) else None
            state = self._outputs(kind, error.partial, given, olds)
            if not kind.can_update:
                state[PARTIAL] = True
            raise status.init_failed(str(error), error.partial.id, state, given) from None

    def _outputs(
        self,
        kind: ResourceType,
        record: ExistingResource,
        given: dict[str, object],
        earlier: object = None,
    ) -> dict[str, object]:
        return wire.seal(_properties(kind, record.values, given), [given, earlier], self._exposed)

    def _resource(
        self,
        request: pb.CheckRequest
        | pb.DiffRequest
        | pb.CreateRequest
        | pb.UpdateRequest
        | pb.ReadRequest
        | pb.DeleteRequest,
    ) -> ResourceType:
        token = request.type or urns.parse(request.urn).type
        return find("resource", token, self._resources, self.name)

    def _settings(
        self, given: Mapping[str, object], keep_unknown_keys: bool = False
    ) -> dict[str, object]:
        """The model's values for a configuration, in which all but strings come as JSON text."""
        fields = self._config.fields
        settings = {}
        for name, value in wire.python_keys(fields, unwrap(dict(given))).items():
            if name in fields:
                settings[name] = wire.from_wire(fields[name].type, _parsed(fields[name], value))
            elif keep_unknown_keys and name not in _ENGINE_SETTINGS:
                settings[name] = value
        return settings


def find(what: str, token: str, known: Mapping[str, T], package: str) -> T:
    """The member of a package that a token names."""
    if token not in known:
        hint = suggestion(token, known)
        raise OperationFailed(f"the package {package} has no {what} {token!r}{hint}")
    return known[token]


def _parsed(field: Field, value: object) -> object:
    if isinstance(value, str) and not values.fits(field.type, value):
        with contextlib.suppress(ValueError):
            return json.loads(value)
    return value


def _record(kind: ResourceType, id_: str, properties: dict[str, object]) -> ExistingResource:
    return ExistingResource(id_, wire.from_wire(kind.type, properties))


def _inputs(kind: ResourceType, properties: dict[str, object]) -> dict[str, object]:
    """Every input. A refresh sends saved ones, which may be older than a field's default."""
    return values.conform_fields(kind.inputs, wire.from_wire(kind.type, properties), [])


def _properties(
    kind: ResourceType, state: dict[str, object], given: dict[str, object]
) -> dict[str, object]:
    properties: dict[str, object] = wire.keep_secrets(given, wire.to_wire(kind.type, state))
    return properties
