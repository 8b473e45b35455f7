"""The Provisioner service of the plugin protocol, for a provisioner written in Python."""

from __future__ import annotations

import contextlib
import queue
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from pulumi_like.provider._model import Cancelled
from pulumi_like.terraform._generated import tfplugin5 as pb
from pulumi_like.terraform._model import wire
from pulumi_like.terraform._model.errors import STOPPED, Diagnostic, DiagnosticError
from pulumi_like.terraform._model.schema import CONNECTION_TYPE
from pulumi_like.terraform._plugin.provisioner import STOP_SECONDS, Definition, LocalProvisioner

if TYPE_CHECKING:
    from google.protobuf.message import Message


_POLL_SECONDS = 0.1
_MAX_WAITING_LINES = 1024


class ProvisionerService:
    name = "Provisioner"

    def __init__(self, definition: Definition) -> None:
        self._provisioner = LocalProvisioner(definition)
        self._type = definition.schema.type

    def handlers(self) -> Mapping[str, Callable[[Any], Message | Iterator[Message]]]:
        return {
            "GetSchema": self._schema,
            "ValidateProvisionerConfig": self._validate,
            "ProvisionResource": self._provision,
            "Stop": self._stop,
        }

    def abandon(self) -> None:
        self._provisioner.stop()

    def _schema(self, _: pb.Nothing) -> pb.ProvisionerSchemaResponse:
        schema = wire.write_schema(self._provisioner.schema)
        return pb.ProvisionerSchemaResponse(provisioner=schema)

    def _validate(self, request: pb.ConfigRequest) -> pb.DiagnosticsResponse:
        diagnostics: list[Diagnostic] = []
        with _collecting(diagnostics):
            config = wire.read_value(request.config, self._type) or {}
            self._provisioner.validate(config, diagnostics.append)
        return pb.DiagnosticsResponse(diagnostics=wire.write_diagnostics(diagnostics))

    def _provision(self, request: pb.ProvisionRequest) -> Iterator[pb.ProvisionResponse]:
        """The author's code gets a thread of its own, so that a stopped call can always return."""
        diagnostics: list[Diagnostic] = []
        lines = _Lines()

        def work() -> None:
            with contextlib.closing(lines), _collecting(diagnostics):
                config = wire.read_value(request.config, self._type) or {}
                connection = wire.read_value(request.connection, CONNECTION_TYPE)
                self._provisioner.provision(config, connection, lines.put, diagnostics.append)

        threading.Thread(target=work, name="provisioner", daemon=True).start()
        for line in lines.read(lambda: self._provisioner.stopped):
            yield pb.ProvisionResponse(output=line.encode(errors="backslashreplace"))
        if not lines.complete:
            diagnostics = [*diagnostics, STOPPED]
        # OpenTofu takes any diagnostic, even a warning, for the end of the run.
        if diagnostics:
            yield pb.ProvisionResponse(diagnostics=wire.write_diagnostics(diagnostics))

    def _stop(self, _: pb.Nothing) -> pb.StopResponse:
        self._provisioner.stop()
        return pb.StopResponse()


@contextlib.contextmanager
def _collecting(diagnostics: list[Diagnostic]) -> Iterator[None]:
    try:
        yield
    except DiagnosticError as error:
        diagnostics.extend(error.diagnostics)
    except BaseException as error:
        # Ending the stream without a diagnostic would report a success.
        diagnostics.append(Diagnostic(f"the provisioner failed with {type(error).__name__}"))
        raise


class _Lines:
    """A bounded pipe from a provisioner's thread to the call that streams its output."""

    def __init__(self) -> None:
        #: Whether the reader got to the end.
        self.complete = False
        self._queue: queue.Queue[str | None] = queue.Queue(_MAX_WAITING_LINES)
        self._reader_is_gone = False

    def put(self, line: str | None) -> None:
        while not self._reader_is_gone:
            with contextlib.suppress(queue.Full):
                return self._queue.put(line, timeout=_POLL_SECONDS)
        raise Cancelled("the caller has hung up")

    def close(self) -> None:
        with contextlib.suppress(Cancelled):
            self.put(None)

    def read(self, stopped: Callable[[], bool]) -> Iterator[str]:
        """The lines, until the writer closes the pipe or has ignored Stop for too long."""
        deadline = float("inf")
        try:
            while time.monotonic() < deadline:
                if stopped():
                    deadline = min(deadline, time.monotonic() + STOP_SECONDS)
                with contextlib.suppress(queue.Empty):
                    line = self._queue.get(timeout=_POLL_SECONDS)
                    if line is None:
                        self.complete = True
                        return
                    yield line
        finally:
            self._reader_is_gone = True
