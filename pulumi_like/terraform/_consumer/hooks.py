"""Provisioners as the resource hooks of a Pulumi program."""

from __future__ import annotations

import asyncio
import contextlib
import contextvars
import functools
import json
import os
import shlex
import threading
from collections.abc import Callable, Iterator, Mapping
from typing import Any, Literal

from pulumi_like._protocol.values import UNKNOWN, Secret, contains_unknown, unwrap
from pulumi_like._rules.transform.pipeline import rules_of
from pulumi_like._runtime.core.cell import VALUE, Result
from pulumi_like._runtime.core.job import Job, Steps
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._runtime.site import caller
from pulumi_like._sdk.model.hooks import ResourceHook, ResourceHookOptions
from pulumi_like._sdk.model.output import output_of
from pulumi_like._sdk.model.run import Run, current_run
from pulumi_like._sdk.values.serialize import Serializer
from pulumi_like.terraform._consumer.client import ProvisionerClient
from pulumi_like.terraform._consumer.own_outputs import OwnOutputs, blank_out, evaluate
from pulumi_like.terraform._consumer.unfinished import Unfinished
from pulumi_like.terraform._model.errors import STOPPED, Diagnostic, DiagnosticError, PluginError
from pulumi_like.terraform._model.schema import Block, conform_connection, connection_secrets
from pulumi_like.terraform._plugin.provisioner import Definition, LocalProvisioner

#: A mapping, or a function that makes one from the resource's outputs.
Settings = Mapping[str, Any] | Callable[[Any], Mapping[str, Any]]

# An interrupted run gives its tasks a second and a half.
_STOP_SECONDS = 1.3
# Every hook of a program is validated at its start, each in a process of its own.
_VALIDATIONS = threading.BoundedSemaphore(8)


class ProvisionerHook(ResourceHook):
    """A resource hook that runs a provisioner, usually after a create or before a delete.

        hello = terraform.ProvisionerHook("hello", announce, lambda self: {"message": self.id})
        Bucket("logs", opts=ResourceOptions(hooks=ResourceHookBinding(after_create=[hello])))

    The configuration is validated before any resource that has the hook is registered. A preview
    validates, but never runs the provisioner.

    Args:
        name: The hook's name, which must be unique in the stack.
        provisioner: A Python provisioner as `serve` takes it, which runs in this process; or a
            plugin's command as `launch` takes it.
        config: The provisioner's arguments, which may hold Outputs of other resources. The mapping,
            or any value in it, may be a function that takes the hooked resource's outputs as plain
            values.
        connection: The settings of a `connection` block, in the same forms as `config`.
        on_failure: "continue" turns a failure of the provisioner into a warning.
        env: Extra environment variables for a plugin's command.
        cwd: The working directory for a plugin's command.

    Raises:
        ValueError: `on_failure` is neither "fail" nor "continue".
        TypeError: `env` or `cwd` was given for a Python provisioner.
    """

    def __init__(
        self,
        name: str,
        provisioner: object,
        config: Settings | None = None,
        *,
        connection: Settings | None = None,
        on_failure: Literal["fail", "continue"] = "fail",
        env: Mapping[str, str] | None = None,
        cwd: str | os.PathLike[str] | None = None,
    ) -> None:
        if on_failure not in ("fail", "continue"):
            raise ValueError(f"on_failure must be 'fail' or 'continue', not {on_failure!r}")
        self._open = _opener(provisioner, env, cwd)
        self._settings = {"config": config, "connection": connection}
        run = current_run("A ProvisionerHook")
        options = ResourceHookOptions(ignore_errors=on_failure == "continue")
        others = (hook for hook in rules_of(run).hooks.known() if isinstance(hook, ProvisionerHook))
        self._unfinished: Unfinished = next((h._unfinished for h in others), None) or Unfinished(
            run
        )
        super().__init__(name, self._on_event, options)
        self._unfinished.hooks[name] = self, self._provision
        validation = Job(run.jobs, self._validate(run), f"the provisioner {name!r}", caller())
        validation.required = True
        self._validation = validation.start()

    @property
    def _ready(self) -> object:  # type: ignore[override]
        """Resources wait for this.

        So none is made with a bad configuration, and the hook never waits for another resource
        while it holds one of the engine's workers.
        """

        def steps() -> Steps[None]:
            yield from self._unfinished.watch()
            yield self._validation

        return output_of(Job(self._validation.jobs, steps(), "", self._site))

    def _validate(self, run: Run) -> Steps[None]:
        config, connection = map(blank_out, (yield from self._resolve(run, None)))

        def validate(attempt: _Attempt) -> None:
            if connection is not UNKNOWN:
                conform_connection(connection)
            with _VALIDATIONS, attempt.using(self._open) as provisioner:
                if config is not UNKNOWN:
                    _hide_sensitive(run, provisioner.schema, config)
                    provisioner.validate(config)

        yield run.tasks.cell_of(_Attempt(self._warner(run, "")).run(validate))

    async def _on_event(self, args: Any) -> None:
        states = args._plain
        if "new_outputs" in states:
            event = "after_update" if "old_outputs" in states else "after_create"
            outputs = states["new_outputs"]
            await self._unfinished.attempt(self.name, event, args.urn, args.id, outputs)
        else:
            await self._provision(args.urn, args.id, states.get("old_outputs", {}))

    async def _provision(self, urn: str, id_: str, outputs: Mapping[str, object]) -> None:
        run = current_run()
        _hide_marked(run, outputs)
        own = OwnOutputs({**outputs, "id": id_, "urn": urn})

        def resolve() -> Steps[Result]:
            return (yield from self._resolve(run, own)), True, False, ()

        job = Job(run.jobs, resolve(), f"the provisioner {self.name!r}", self._site)
        config, connection = (await run.waits.wait(job))[VALUE]
        if contains_unknown([config, connection]):
            raise ProgramError("its settings depend on a resource that was not deployed")

        def provision(attempt: _Attempt) -> None:
            with attempt.using(self._open) as provisioner:
                _hide_sensitive(run, provisioner.schema, config)
                provisioner.validate(config)
                log = functools.partial(self._log, run, urn)
                provisioner.provision(config, connection, on_output=log)

        await _Attempt(self._warner(run, urn)).run(provision)

    def _resolve(self, run: Run, own: OwnOutputs | None) -> Steps[tuple[Any, Any]]:
        """The configuration and the connection as plain values, with their secrets noted."""
        serializer = Serializer(run, self._site, "argument").add(evaluate(self._settings, own))
        yield from serializer.finish(keep_outputs=False)
        _hide_marked(run, serializer.values)
        values = unwrap(serializer.values)
        for name, value in values.items():
            if not (value is UNKNOWN or isinstance(value, dict)):
                raise ProgramError(f"{name} must be a mapping, not {type(value).__name__}")
        if isinstance(connection := values.get("connection", {}), dict):
            _hide(run, connection_secrets(connection))
        return values.get("config", {}), connection

    def _log(self, run: Run, urn: str, output: str) -> None:
        def log() -> None:
            for line in run.secrets.mask(output).splitlines():
                if line.strip():
                    run.report.log("INFO", f"({self.name}) {line}", urn)

        run.scheduler.call(log)

    def _warner(self, run: Run, urn: str) -> Callable[[Diagnostic], None]:
        return lambda warning: run.report.warn(f"({self.name}) {warning}", self._site, urn)


class _InProcess:
    """A Python provisioner behind the methods of `ProvisionerClient`."""

    def __init__(self, definition: Definition, on_warning: Callable[[Diagnostic], None]) -> None:
        local = LocalProvisioner(definition)
        self.schema, self.stop = local.schema, local.stop
        self.validate = functools.partial(local.validate, on_warning=on_warning)
        self.provision = functools.partial(local.provision, on_warning=on_warning)


_Opener = Callable[
    [Callable[[Diagnostic], None]],
    contextlib.AbstractContextManager[ProvisionerClient | _InProcess],
]


def _opener(
    subject: object, env: Mapping[str, str] | None, cwd: str | os.PathLike[str] | None
) -> _Opener:
    """What makes a fresh provisioner for each use, since stopping one is final."""
    if not isinstance(subject, str | os.PathLike | list | tuple):
        if env is not None or cwd is not None:
            raise TypeError("`env` and `cwd` are for plugins; this provisioner runs in the program")
        definition = Definition(subject)
        return lambda on_warning: contextlib.nullcontext(_InProcess(definition, on_warning))

    from pulumi_like.terraform._consumer.client import argv_of, launch  # only plugins need gRPC

    argv = argv_of(subject, cwd)

    @contextlib.contextmanager
    def open_plugin(on_warning: Callable[[Diagnostic], None]) -> Iterator[ProvisionerClient]:
        with launch(argv, env=env, cwd=cwd, on_warning=on_warning) as plugin:
            yield plugin.provisioner

    return open_plugin


class _Attempt:
    """One use of a provisioner, on a thread of its own. Cancelling it stops the provisioner."""

    def __init__(self, on_warning: Callable[[Diagnostic], None]) -> None:
        self._on_warning = on_warning
        self._provisioner: ProvisionerClient | _InProcess | None = None
        self._cancelled = False

    @contextlib.contextmanager
    def using(self, open_provisioner: _Opener) -> Iterator[ProvisionerClient | _InProcess]:
        with open_provisioner(self._on_warning) as self._provisioner:
            if self._cancelled:
                raise DiagnosticError(STOPPED)
            yield self._provisioner

    async def run(self, work: Callable[[_Attempt], None]) -> None:
        ended = _in_thread(lambda: work(self))
        try:
            error = await asyncio.shield(ended)
        except asyncio.CancelledError:
            self._cancelled = True
            if self._provisioner:
                _in_thread(self._provisioner.stop)
            await asyncio.wait([ended], timeout=_STOP_SECONDS)
            raise
        if isinstance(error, PluginError):
            raise ProgramError(str(error)) from None
        if error:
            raise error


def _in_thread(function: Callable[[], None]) -> asyncio.Future[BaseException | None]:
    """Run a function on a thread that cannot keep the process alive. The result is its error."""
    loop = asyncio.get_running_loop()
    ended: asyncio.Future[BaseException | None] = loop.create_future()

    def main() -> None:
        error = None
        try:
            # A run waits for every thread that is started in its context, and a client's helper
            # threads last as long as anything holds the plugin's pipes.
            contextvars.Context().run(function)
        except BaseException as raised:
            error = raised
        with contextlib.suppress(RuntimeError):  # the loop has closed
            loop.call_soon_threadsafe(ended.set_result, error)

    threading.Thread(target=main, name="provisioner", daemon=True).start()
    return ended


def _hide_sensitive(run: Run, schema: Block, config: Mapping[str, object]) -> None:
    _hide(run, [config.get(name) for name, each in schema.attributes.items() if each.sensitive])


def _hide_marked(run: Run, value: object) -> None:
    if isinstance(value, Secret):
        _hide(run, unwrap(value))
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            _hide_marked(run, item)


def _hide(run: Run, value: object) -> None:
    """Mask a secret, also as plugins show it: line by line, and quoted for a shell or by Go."""
    run.secrets.add(value)
    if isinstance(value, str):
        quoted = [
            json.dumps(text, ensure_ascii=False)[1:-1] for text in (value, shlex.quote(value))
        ]
        run.secrets.add([shlex.quote(value), *quoted, *value.splitlines()])
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            _hide(run, item)
