"""The Provider service of the plugin protocol, for a `pulumi_like.provider.Provider`."""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from pulumi_like._program import streams
from pulumi_like.provider import _model as model
from pulumi_like.terraform._generated import tfplugin5 as pb
from pulumi_like.terraform._model import cty, names, wire
from pulumi_like.terraform._model import fields as _fields
from pulumi_like.terraform._model.errors import Diagnostic, DiagnosticError
from pulumi_like.terraform._model.schema import Block
from pulumi_like.terraform._plugin.resources import DataSource, ManagedResource

if TYPE_CHECKING:
    from google.protobuf.message import Message


_Kind = TypeVar("_Kind", ManagedResource, DataSource)


class ProviderService:
    name = "Provider"

    def __init__(self, provider: model.Provider) -> None:
        self._session = model.Session()
        self._config = provider.config
        self._config_schema = Block(
            {name: _fields.argument(field) for name, field in provider.config.fields.items()},
            description=provider.description,
        )
        self._resources = names.by_name(
            (names.type_name(provider.name, each.module, each.name), ManagedResource(each))
            for each in provider.resources
        )
        self._data_sources = names.by_name(
            (names.type_name(provider.name, "index", each.name), DataSource(each))
            for each in provider.functions
        )

    def handlers(self) -> Mapping[str, Callable[[Any], Message]]:
        handlers: dict[str, Callable[[Any], Message]] = {
            "GetSchema": self._schema,
            "PrepareProviderConfig": self._check_config,
            "Configure": self._configure,
            "ValidateResourceTypeConfig": lambda request: self._validate(self._resources, request),
            "ValidateDataSourceConfig": lambda request: self._validate(self._data_sources, request),
            "ReadDataSource": self._read_data_source,
            "UpgradeResourceState": self._upgrade,
            "ReadResource": self._read,
            "PlanResourceChange": self._plan,
            "ApplyResourceChange": self._apply,
            "ImportResourceState": self._import,
            "Stop": self._stop,
        }
        return {
            name: streams.masked(self._session.secrets)(each) for name, each in handlers.items()
        }

    def abandon(self) -> None:
        self._session.cancel()

    def _stop(self, _: pb.Nothing) -> pb.StopResponse:
        self._session.cancel()
        return pb.StopResponse()

    def _schema(self, _: pb.Nothing) -> pb.ProviderSchemaResponse:
        return pb.ProviderSchemaResponse(
            provider=wire.write_schema(self._config_schema),
            resource_schemas=_schemas(self._resources),
            data_source_schemas=_schemas(self._data_sources),
        )

    def _check_config(self, request: pb.ConfigRequest) -> pb.ValueResponse:
        response = pb.ValueResponse(value=request.config)
        with self._operation(response, self._config.fields, preview=True) as context:
            _, issues = self._config.check(self._settings(request.config), context)
            if issues:
                raise model.OperationFailed.invalid(issues)
        return response

    def _configure(self, request: pb.ConfigureRequest) -> pb.DiagnosticsResponse:
        response = pb.DiagnosticsResponse()
        with self._operation(response, self._config.fields) as context:
            self._config.configure(self._settings(request.config), context)
        return response

    def _settings(self, config: pb.DynamicValue) -> dict[str, object]:
        settings = wire.read_value(config, self._config_schema.type)
        return _fields.load(self._config.fields, settings or {})

    def _validate(
        self, kinds: Mapping[str, _Kind], request: pb.TypedConfigRequest
    ) -> pb.DiagnosticsResponse:
        response, kind = pb.DiagnosticsResponse(), kinds[request.type_name]
        with self._operation(response, kind.fields, preview=True) as context:
            kind.check(wire.read_value(request.config, kind.schema.type), context)
        return response

    def _read_data_source(self, request: pb.TypedConfigRequest) -> pb.ValueResponse:
        response, source = pb.ValueResponse(), self._data_sources[request.type_name]
        type_ = source.schema.type
        with self._operation(response, source.fields) as context:
            state = source.read(wire.read_value(request.config, type_), context)
            response.value.msgpack = cty.encode(state, type_)
        return response

    def _upgrade(self, request: pb.UpgradeRequest) -> pb.ValueResponse:
        response, resource = pb.ValueResponse(), self._resources[request.type_name]
        type_ = resource.schema.type
        with self._operation(response, resource.fields):
            state = cty.decode_json(request.raw_state.json, type_)
            response.value.msgpack = cty.encode(state, type_)
        return response

    def _read(self, request: pb.ReadRequest) -> pb.ReadResponse:
        response = pb.ReadResponse(new_state=request.current_state)
        resource = self._resources[request.type_name]
        type_ = resource.schema.type
        with self._operation(response, resource.fields) as context:
            if prior := wire.read_value(request.current_state, type_):
                state = resource.read(prior["id"], prior, context)
                response.new_state.msgpack = cty.encode(state, type_)
        return response

    def _plan(self, request: pb.PlanRequest) -> pb.PlanResponse:
        response = pb.PlanResponse(planned_state=request.proposed_new_state)
        resource = self._resources[request.type_name]
        type_ = resource.schema.type
        with self._operation(response, resource.fields, preview=True) as context:
            if wire.read_value(request.proposed_new_state, type_) is not None:
                prior = wire.read_value(request.prior_state, type_)
                config = wire.read_value(request.config, type_)
                planned, forcing = resource.plan(prior, config, context)
                response.planned_state.msgpack = cty.encode(planned, type_)
                response.requires_replace.extend(wire.write_path((name,)) for name in forcing)
        return response

    def _apply(self, request: pb.ApplyRequest) -> pb.ApplyResponse:
        # A failure that answered with no state would make OpenTofu forget the resource.
        response = pb.ApplyResponse(new_state=request.prior_state)
        resource = self._resources[request.type_name]
        type_ = resource.schema.type
        with self._operation(response, resource.fields) as context:
            prior = wire.read_value(request.prior_state, type_)
            planned = wire.read_value(request.planned_state, type_)
            state, problems = resource.apply(prior, planned, context)
            response.diagnostics.extend(wire.write_diagnostics(problems))
            response.new_state.msgpack = cty.encode(state, type_)
        return response

    def _import(self, request: pb.ImportRequest) -> pb.ImportResponse:
        response, resource = pb.ImportResponse(), self._resources[request.type_name]
        with self._operation(response, resource.fields) as context:
            state = resource.read(request.id, None, context)
            if state is None:
                raise model.OperationFailed(f"no {request.type_name} has the ID {request.id!r}")
            value = wire.write_value(state, resource.schema.type)
            response.imported_resources.add(type_name=request.type_name, state=value)
        return response

    @contextlib.contextmanager
    def _operation(
        self,
        response: pb.ValueResponse
        | pb.DiagnosticsResponse
        | pb.ReadResponse
        | pb.PlanResponse
        | pb.ApplyResponse
        | pb.ImportResponse,
        fields: _fields.Fields,
        preview: bool = False,
    ) -> Iterator[model.Context]:
        """A context for one call, whose warnings and failure become the response's diagnostics."""
        diagnostics: list[Diagnostic] = []

        def log(severity: model.Severity, text: str) -> None:
            if severity == "warning":
                diagnostics.append(Diagnostic(text, severity="warning"))
            else:
                print(f"[{severity.upper()}] {text}", file=sys.stderr, flush=True)

        try:
            yield model.Context(self._session, preview=preview, log=log)
        except model.OperationFailed as failure:
            diagnostics += _fields.explain(failure, fields)
        except DiagnosticError as error:
            diagnostics += error.diagnostics
        response.diagnostics.extend(wire.write_diagnostics(diagnostics))


def _schemas(kinds: Mapping[str, _Kind]) -> dict[str, pb.Schema]:
    return {name: wire.write_schema(kind.schema) for name, kind in kinds.items()}
