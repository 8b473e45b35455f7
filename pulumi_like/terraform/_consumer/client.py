"""Using a plugin from Python: its provisioner, and its provider's data sources."""

from __future__ import annotations

import contextlib
import os
import sys
import threading
import warnings
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from pulumi_like._protocol.spelling import suggestion
from pulumi_like._protocol.values import contains_unknown
from pulumi_like.terraform._consumer.connection import PluginConnection
from pulumi_like.terraform._generated import tfplugin5 as pb
from pulumi_like.terraform._model import wire
from pulumi_like.terraform._model.errors import (
    STOPPED,
    Diagnostic,
    DiagnosticError,
    DiagnosticWarning,
    PluginError,
    ProtocolError,
    errors_in,
    invalid,
)
from pulumi_like.terraform._model.schema import (
    CONNECTION_TYPE,
    Block,
    ProviderSchema,
    conform,
    conform_connection,
)
from pulumi_like.terraform._model.types import untyped

if TYPE_CHECKING:
    from google.protobuf.message import Message


#: An executable, or an executable and its arguments. It is never given to a shell.
Command = str | os.PathLike[str] | Sequence[str | os.PathLike[str]]

_Diagnosed = TypeVar(
    "_Diagnosed",
    bound=pb.DiagnosticsResponse
    | pb.ValueResponse
    | pb.ProviderSchemaResponse
    | pb.ProvisionerSchemaResponse,
)

_STOP_SECONDS = 10
# Providers refuse to work with anything older than 0.12, the first version of protocol 5.
_TERRAFORM_VERSION = "1.0.0"


def launch(
    command: Command,
    *,
    env: Mapping[str, str] | None = None,
    cwd: str | os.PathLike[str] | None = None,
    timeout: float = 60,
    on_warning: Callable[[Diagnostic], object] | None = None,
) -> Plugin:
    """Start a Terraform plugin and connect to it.

        with terraform.launch("terraform-provider-local") as plugin:
            file = plugin.provider.read_data_source("local_file", {"filename": "notes.txt"})

    Args:
        command: An executable, or a list of an executable and its arguments. No shell is used. A
            `.py` file is run by the current Python.
        env: Variables to add to this process's environment.
        cwd: The plugin's working directory.
        timeout: How many seconds to wait for the plugin's handshake.
        on_warning: Called with each warning. By default warnings go to the `warnings` module.

    Returns:
        The running plugin. Use it in a `with` statement, or call its `close` method.

    Raises:
        PluginNotFoundError: The executable is missing or cannot be run.
        PluginCrashedError: The plugin exited before its handshake.
        HandshakeTimeoutError: The handshake did not come in time.
        ProtocolError: The program does not speak version 5 of the plugin protocol over gRPC.
    """
    folder = None if cwd is None else os.fspath(cwd)
    argv = argv_of(command, cwd)
    return Plugin(PluginConnection(argv, env or {}, folder, timeout), on_warning or _warn)


def argv_of(command: Command, cwd: str | os.PathLike[str] | None = None) -> list[str]:
    """Return a command as a list of arguments, with this interpreter before a Python script."""
    words = [command] if isinstance(command, str | os.PathLike) else command
    argv = [os.fspath(word) for word in words]
    if not argv or not argv[0]:
        raise ValueError("the plugin's command is empty")
    if argv[0].endswith(".py") and os.path.isfile(script := os.path.join(cwd or "", argv[0])):
        return [sys.executable, os.path.abspath(script), *argv[1:]]
    return argv


def _warn(diagnostic: Diagnostic) -> None:
    warnings.warn(DiagnosticWarning(diagnostic), stacklevel=4)


class Plugin:
    """A running plugin, as `launch` returns it. It may serve a provisioner, a provider or both.

    Attributes:
        provisioner (ProvisionerClient): Calls the plugin's provisioner.
        provider (ProviderClient): Calls the plugin's provider.
    """

    def __init__(
        self, connection: PluginConnection, on_warning: Callable[[Diagnostic], object]
    ) -> None:
        self._connection = connection
        self.provisioner = ProvisionerClient(connection, on_warning)
        self.provider = ProviderClient(connection, on_warning)

    @property
    def pid(self) -> int:
        """The ID of the plugin's process."""
        return self._connection.process.pid

    def close(self) -> None:
        """Ask the plugin to exit, wait two seconds, then kill its process group."""
        self._connection.close()

    def __enter__(self) -> Plugin:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class _Client:
    """What the clients of both services share."""

    _service: str

    def __init__(
        self, connection: PluginConnection, on_warning: Callable[[Diagnostic], object]
    ) -> None:
        self._connection = connection
        self._on_warning = on_warning
        self._lock = threading.RLock()
        self._stopped = False

    def stop(self) -> None:
        """Interrupt the calls in progress. Any thread may call this.

        Stopping is final: launch the plugin again to do more work.

        Raises:
            PluginError: The plugin could not stop.
        """
        self._stopped = True
        response = self._connection.call(
            self._service, "Stop", pb.Nothing(), pb.StopResponse, _STOP_SECONDS
        )
        if response.error:
            raise PluginError(f"{self._connection.name} could not stop: {response.error}")

    def _call(self, method: str, request: Message, expected: type[_Diagnosed]) -> _Diagnosed:
        response = self._connection.call(self._service, method, request, expected)
        self._report(wire.read_diagnostics(response.diagnostics))
        return response

    def _report(self, diagnostics: Sequence[Diagnostic]) -> None:
        for diagnostic in diagnostics:
            if diagnostic.severity == "warning":
                self._on_warning(diagnostic)
        if errors := errors_in(diagnostics):
            raise DiagnosticError(*errors)

    def _block(self, schema: pb.Schema) -> Block:
        try:
            return wire.read_block(schema.block)
        except (ValueError, KeyError):
            raise ProtocolError(f"{self._connection.name} sent a malformed schema") from None

    def _refuse_if_stopped(self) -> None:
        if self._stopped:
            raise PluginError(f"{self._connection.name} has been stopped; launch it again")


class ProvisionerClient(_Client):
    """Calls a plugin's provisioner. Get one from `Plugin.provisioner`."""

    _service = "Provisioner"
    _schema: Block | None = None

    @property
    def schema(self) -> Block:
        """The arguments that the provisioner takes. Fetched on first use."""
        with self._lock:
            if self._schema is None:
                self._schema = self._block(
                    self._call("GetSchema", pb.Nothing(), pb.ProvisionerSchemaResponse).provisioner
                )
            return self._schema

    def validate(self, config: Mapping[str, Any]) -> None:
        """Check a configuration without running the provisioner.

        Args:
            config: The provisioner's arguments. Any value may be `UNKNOWN`.

        Raises:
            DiagnosticError: The configuration is invalid.
        """
        value = wire.write_value(conform(self.schema, config), self.schema.type)
        request = pb.ConfigRequest(config=value)
        self._call("ValidateProvisionerConfig", request, pb.DiagnosticsResponse)

    def provision(
        self,
        config: Mapping[str, Any],
        connection: Mapping[str, Any] | None = None,
        *,
        on_output: Callable[[str], object] = print,
    ) -> None:
        """Run the provisioner, and block until it has finished.

        On Ctrl-C, or if `on_output` raises, the provisioner is told to stop.

        Args:
            config: The provisioner's arguments, all of them known.
            connection: The settings of a `connection` block, such as `host` and `user`.
            on_output: Called with each piece of output as it arrives.

        Raises:
            DiagnosticError: The configuration is invalid, or the provisioner failed or was stopped.
            PluginError: The plugin crashed, or had already been stopped or closed.
        """
        self._refuse_if_stopped()
        request = pb.ProvisionRequest(
            config=_known(self.schema, config),
            connection=wire.write_value(conform_connection(connection), CONNECTION_TYPE),
        )
        diagnostics = []
        responses = self._connection.stream(
            self._service, "ProvisionResource", request, pb.ProvisionResponse
        )
        try:
            for response in responses:
                diagnostics += wire.read_diagnostics(response.diagnostics)
                if response.output:
                    on_output(response.output.decode(errors="replace"))
        except BaseException:
            # Hanging up is not enough: the plugin would carry on with its command.
            with contextlib.suppress(PluginError):
                self.stop()
            raise
        if self._stopped and STOPPED not in diagnostics:
            diagnostics.insert(0, STOPPED)  # some plugins report an interrupted run as a success
        self._report(diagnostics)


class ProviderClient(_Client):
    """Reads the data sources of a plugin's provider. Get one from `Plugin.provider`."""

    _service = "Provider"
    _schema: ProviderSchema | None = None
    _configured = False

    @property
    def schema(self) -> ProviderSchema:
        """The provider's settings, resources and data sources. Fetched on first use."""
        with self._lock:
            if self._schema is None:
                response = self._call("GetSchema", pb.Nothing(), pb.ProviderSchemaResponse)
                self._schema = ProviderSchema(
                    self._block(response.provider),
                    self._blocks(response.resource_schemas),
                    self._blocks(response.data_source_schemas),
                )
            return self._schema

    def configure(self, config: Mapping[str, Any] | None = None) -> None:
        """Validate the provider's settings and apply them.

        Args:
            config: The contents of a `provider` block. Write nested blocks as dictionaries, or as
                lists of dictionaries.

        Raises:
            DiagnosticError: The settings are invalid.
        """
        value = _known(self.schema.config, {} if config is None else config)
        given = pb.ConfigRequest(config=value)
        prepared = self._call("PrepareProviderConfig", given, pb.ValueResponse).value
        if prepared.msgpack or prepared.json:
            value = prepared  # with the provider's defaults filled in
        request = pb.ConfigureRequest(terraform_version=_TERRAFORM_VERSION, config=value)
        self._call("Configure", request, pb.DiagnosticsResponse)
        self._configured = True

    def read_data_source(
        self, name: str, config: Mapping[str, Any] | None = None
    ) -> dict[str, Any]:
        """Read a data source, and return its attributes by name.

        If `configure` has not been called, the provider is first configured with its defaults.

        Args:
            name: The data source's type, such as `local_file`.
            config: The data source's arguments.

        Raises:
            DiagnosticError: The arguments are invalid, or the read failed.
            PluginError: There is no such data source, or the plugin crashed or was stopped.
        """
        self._refuse_if_stopped()
        block = self.schema.data_sources.get(name)
        if block is None:
            hint = suggestion(name, self.schema.data_sources)
            raise PluginError(f"{self._connection.name} has no data source {name!r}{hint}")
        value = _known(block, {} if config is None else config)
        with self._lock:
            if not self._configured:
                self.configure()
        request = pb.TypedConfigRequest(type_name=name, config=value)
        self._call("ValidateDataSourceConfig", request, pb.DiagnosticsResponse)
        response = self._call("ReadDataSource", request, pb.ValueResponse)
        state = untyped(wire.read_value(response.value, block.type))
        if state is None or contains_unknown(state):
            raise ProtocolError(f"{self._connection.name} gave no complete result for {name!r}")
        return dict(state)

    def _blocks(self, schemas: Mapping[str, pb.Schema]) -> dict[str, Block]:
        return {name: self._block(schemas[name]) for name in sorted(schemas)}


def _known(block: Block, config: Mapping[str, object]) -> pb.DynamicValue:
    value = conform(block, config)
    for name, item in untyped(value).items():
        if contains_unknown(item):
            raise invalid((name,), "is not known yet")
    return wire.write_value(value, block.type)
