"""A provisioner written in Python: reading its definition, and running it in this process."""

from __future__ import annotations

import contextlib
import dataclasses
import functools
import inspect
import sys
from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from typing import Any

from pulumi_like._fields import docs, values
from pulumi_like._fields.types import hints_of
from pulumi_like._protocol.values import contains_unknown
from pulumi_like.provider import _model as model
from pulumi_like.provider._model import calls
from pulumi_like.provider._model.functions import parameter_field
from pulumi_like.terraform._model import fields
from pulumi_like.terraform._model.errors import STOPPED, Diagnostic, DiagnosticError, errors_in
from pulumi_like.terraform._model.schema import (
    Block,
    conform,
    conform_connection,
    connection_secrets,
)

#: How long a provisioner that was told to stop is waited for.
STOP_SECONDS = 3

# OpenTofu keeps these arguments of a `provisioner` block for itself.
_RESERVED = ("when", "on_failure")


class _Parameters:
    """What a function or a constructor takes: configuration, the connection and a `Context`."""

    def __init__(self, owner: str) -> None:
        self.fields: dict[str, model.Field] = {}
        self._owner = owner
        self._injected: dict[str, str] = {}

    def read(self, function: Callable[..., object], *, skip_self: bool = False) -> None:
        reader = model.TypeReader()
        annotated = function.func if isinstance(function, functools.partial) else function
        hints = hints_of(annotated)
        for name, parameter in list(inspect.signature(function).parameters.items())[skip_self:]:
            if name == "connection":
                self._injected[name] = "connection"
            elif calls.injected_by(parameter, hints.get(name)) == "context":
                self._injected[name] = "context"
            else:
                self.fields[name] = parameter_field(self._owner, parameter, hints, reader)

    def read_constructor(self, cls: Any) -> None:
        if cls.__init__ is object.__init__:
            dataclasses.dataclass(kw_only=True, eq=False)(cls)
        if not dataclasses.is_dataclass(cls):
            self.read(cls.__init__, skip_self=True)
            return
        self.fields.update(model.TypeReader().object(cls).fields)  # type: ignore[arg-type]
        if self.fields.pop("connection", None):
            self._injected["connection"] = "connection"

    def bind(self, config: Mapping[str, object], offered: Mapping[str, object]) -> dict[str, Any]:
        injected = {name: offered[source] for name, source in self._injected.items()}
        return values.load_fields(self.fields, config) | injected


class Definition:
    """A function, or a class or object with a `provision` method. Raises `DefinitionError`."""

    def __init__(self, subject: Any) -> None:
        self._subject = subject
        self._is_class = isinstance(subject, type)
        self._is_function = inspect.isroutine(subject) or isinstance(subject, functools.partial)
        described = subject if self._is_class or self._is_function else type(subject)
        described = getattr(described, "func", described) if self._is_function else described
        self.name: str = described.__name__
        self._construction, self._call = _Parameters(self.name), _Parameters(self.name)
        if self._is_function:
            self._call.read(subject)
        elif not callable(getattr(subject, "provision", None)):
            raise model.DefinitionError(
                f"a provisioner is a function, or has a `provision` method; {self.name} is neither"
            )
        else:
            static = inspect.getattr_static(subject, "provision")
            self._call.read(
                subject.provision, skip_self=self._is_class and inspect.isfunction(static)
            )
        if self._is_class:
            self._construction.read_constructor(subject)
        self.fields = self._construction.fields | self._call.fields
        for name in self.fields.keys() & _RESERVED:
            raise model.DefinitionError(
                f"{self.name} cannot have an argument called {name!r}: OpenTofu reserves that name"
            )
        self.check = None if self._is_function else calls.Hook.find(described, "check")
        attributes = {name: fields.argument(field) for name, field in self.fields.items()}
        self.schema = Block(attributes, description=docs.summary(described))

    def receiver(self, config: Mapping[str, Any], offered: Mapping[str, Any]) -> Any:
        """What `start` is called on: for a class, a new instance."""
        if self._is_class:
            return self._subject(**self._construction.bind(config, offered))
        return self._subject

    def start(self, receiver: Any, config: Mapping[str, Any], offered: Mapping[str, Any]) -> object:
        function = receiver if self._is_function else receiver.provision
        return calls.call(function, self._call.bind(config, offered), offered["context"])


class LocalProvisioner:
    """Runs a definition in the calling thread. Its methods match `ProvisionerClient`'s."""

    def __init__(self, definition: Definition) -> None:
        self._definition = definition
        self._session = model.Session()
        self.schema = definition.schema

    @property
    def stopped(self) -> bool:
        return self._session.cancelled.is_set()

    def stop(self) -> None:
        self._session.cancel()

    def validate(
        self, config: Mapping[str, object], on_warning: Callable[[Diagnostic], object]
    ) -> None:
        """Raise `DiagnosticError` if the configuration, which may hold unknowns, is wrong."""
        context = self._context(_debug_log, on_warning, preview=True)
        with self._reporting(context):
            self._checked(config, {"context": context, "connection": {}})

    def provision(
        self,
        config: Mapping[str, object],
        connection: Mapping[str, object] | None,
        on_output: Callable[[str], object],
        on_warning: Callable[[Diagnostic], object],
    ) -> None:
        """Run to the end. Raises `DiagnosticError`."""
        settings = {k: v for k, v in conform_connection(connection).items() if v is not None}
        self._session.hide(connection_secrets(settings))
        context = self._context(on_output, on_warning, preview=False)
        offered = {"context": context, "connection": settings}
        with self._reporting(context):
            context.raise_if_cancelled()
            # Check again, since validation may have seen unknowns. It has already warned.
            quiet = self._context(_debug_log, lambda _: None, preview=False)
            checked = self._checked(config, offered | {"context": quiet})
            receiver = self._definition.receiver(checked, offered)
            with self._session.on_cancel(lambda: self._tell_to_stop(receiver, context)):
                _drain(self._definition.start(receiver, checked, offered), context)
            # Code that saw the cancellation and returned early has not done its work.
            context.raise_if_cancelled()

    def _checked(self, config: Mapping[str, Any], offered: Mapping[str, Any]) -> dict[str, Any]:
        definition, context = self._definition, offered["context"]
        given = fields.load(definition.fields, conform(self.schema, config))
        calls.hide_secrets(definition.fields, given, context)
        issues: list[model.Issue] = []
        checked = values.conform_fields(definition.fields, given, issues)
        calls.hide_secrets(definition.fields, checked, context)
        if definition.check and not issues and not contains_unknown(checked):
            build = functools.partial(definition.receiver, checked, offered)
            issues = calls.run_check(definition.check, build, context)
        if issues:
            raise model.OperationFailed.invalid(issues)
        return checked

    def _tell_to_stop(self, receiver: object, context: model.Context) -> None:
        if callable(stop := getattr(receiver, "stop", None)):
            try:
                calls.call(stop, {}, model.Context())  # ours is cancelled, and would cancel this
            except Exception as error:
                context.warn(f"stop failed: {calls.explain(error)}")

    def _context(
        self,
        on_output: Callable[[str], object],
        on_warning: Callable[[Diagnostic], object],
        preview: bool,
    ) -> model.Context:
        def log(severity: model.Severity, text: str) -> None:
            if severity == "warning":
                on_warning(Diagnostic(text, severity="warning"))
            else:
                (on_output if severity == "info" else _debug_log)(text)

        return model.Context(self._session, preview=preview, log=log)

    @contextlib.contextmanager
    def _reporting(self, context: model.Context) -> Iterator[None]:
        try:
            yield
        except DiagnosticError as error:
            masked = [each.masked(self._session.mask) for each in error.diagnostics]
            if not errors_in(masked):  # warnings alone would read as a success
                masked.append(Diagnostic(f"{self._definition.name} failed"))
            raise DiagnosticError(*masked) from None
        except BaseException as error:
            if self.stopped and isinstance(error, model.Cancelled):
                raise DiagnosticError(STOPPED) from None
            if not isinstance(error, model.OperationFailed):
                error = calls.failure(error, context)
            raise DiagnosticError(*fields.explain(error, self._definition.fields)) from None


def _debug_log(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def _drain(result: object, context: model.Context) -> None:
    """Pass on what a provisioner yields or returns, and end it at a `yield` if it is stopped."""
    if isinstance(result, AsyncIterator):
        calls.call(_drain_async, {"lines": result, "context": context}, context)
    elif isinstance(result, Iterator | list | tuple):
        try:
            for line in result:
                _emit(line, context)
        finally:
            if inspect.isgenerator(result):
                result.close()
    else:
        _emit(result, context)


async def _drain_async(lines: AsyncIterator[object], context: model.Context) -> None:
    try:
        async for line in lines:
            _emit(line, context)
    finally:
        if inspect.isasyncgen(lines):
            await lines.aclose()


def _emit(line: object, context: model.Context) -> None:
    if isinstance(line, Exception):
        raise line
    if isinstance(line, Diagnostic):
        if line.severity == "error":
            raise DiagnosticError(line)
        context.warn(str(line))
    elif line is not None:
        context.info(line.decode(errors="replace") if isinstance(line, bytes) else str(line))
    context.raise_if_cancelled()
