"""Resource hooks and error hooks: functions that the engine calls around its operations."""

from __future__ import annotations

import dataclasses
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

from pulumi_like._protocol import pb
from pulumi_like._protocol.codec import decode_struct
from pulumi_like._runtime import problems
from pulumi_like._runtime.context import find_run
from pulumi_like._runtime.core.cell import NOTHING, VALUE, Cell, Result
from pulumi_like._runtime.core.job import Job, Steps
from pulumi_like._runtime.core.node import Node
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._runtime.rpc.calls import Call
from pulumi_like._runtime.run import Run
from pulumi_like._runtime.site import caller, definition_of
from pulumi_like._sdk.model.data_models import KeptByModels
from pulumi_like._sdk.model.output_steps import flatten
from pulumi_like._sdk.model.stack import StackState
from pulumi_like._sdk.views.engine_outputs import show


@dataclass(repr=False)
class ResourceHookArgs:
    """The argument of a resource hook.

    Properties have the provider's names, such as `bucketName`, and a secret is an Output. A mapping
    that does not apply to the operation is None.

    Attributes:
        urn: The resource's URN.
        id: The resource's ID. Empty before it is created.
        name: The resource's name.
        type: The resource's type token.
        new_inputs: The inputs that a create or an update applies.
        old_inputs: The inputs from before an update or a delete.
        new_outputs: The outputs after a create or an update.
        old_outputs: The outputs from before an update or a delete.
    """

    urn: str
    id: str
    name: str
    type: str
    new_inputs: Mapping[str, Any] | None = None
    old_inputs: Mapping[str, Any] | None = None
    new_outputs: Mapping[str, Any] | None = None
    old_outputs: Mapping[str, Any] | None = None


@dataclass(repr=False)
class ErrorHookArgs:
    """The argument of an error hook. Properties are given as in `ResourceHookArgs`.

    Attributes:
        urn: The resource's URN.
        id: The resource's ID. Empty before it is created.
        name: The resource's name.
        type: The resource's type token.
        new_inputs: The inputs that the failed create or update was to apply.
        old_inputs: The inputs from before the failed update or delete.
        old_outputs: The outputs from before the failed update or delete.
        failed_operation: The operation that failed, such as `create`.
        errors: The message of each failed attempt so far, newest first.
    """

    urn: str
    id: str
    name: str
    type: str
    new_inputs: Mapping[str, Any] | None = None
    old_inputs: Mapping[str, Any] | None = None
    old_outputs: Mapping[str, Any] | None = None
    failed_operation: str = ""
    errors: list[str] | None = None


ResourceHookFunction: TypeAlias = Callable[[ResourceHookArgs], Awaitable[None] | None]
"""The function of a resource hook, sync or async. It raises to report a failure."""
ErrorHookFunction: TypeAlias = Callable[[ErrorHookArgs], bool | Awaitable[bool]]
"""The function of an error hook, sync or async. It returns True to retry."""


@dataclass
class ResourceHookOptions(KeptByModels):
    """Options of a `ResourceHook`."""

    on_dry_run: bool = False
    """Run the hook in previews too."""
    ignore_errors: bool = False
    """Treat an exception in the hook as a warning, not as a failure."""


class _Hook:
    #: An input that a resource waits for before it is registered with this hook.
    _ready: object = None

    def __init__(self, name: str, func: Callable[[Any], Any]) -> None:
        if not name or not isinstance(name, str):
            raise TypeError("a hook's name must be a non-empty string")
        if not callable(func):
            raise TypeError(f"the hook {name!r} needs a function, not {type(func).__name__}")
        self.name = name
        self.callback = func
        self._site = caller()
        # Now, not when it is bound: a removed resource's delete hooks must still be there.
        if run := find_run():
            run.part(Hooks).register(self)

    def __call__(self, args: Any) -> Any:
        return self.callback(args)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.name!r})"


class ResourceHook(_Hook):
    """A named function that the engine calls before or after an operation on a resource.

    Attach it to resources with `ResourceHookBinding`. The hook is registered when it is
    constructed, so a delete hook still runs after its resource has been removed from the program.

    Args:
        name: A name that is unique in the stack. The engine stores it in the state.
        func: Takes a `ResourceHookArgs`. It may be async.
        opts: Whether the hook runs in previews, and whether its errors are ignored.

    Raises:
        TypeError: `name` is not a non-empty string, or `func` is not callable.
        RunError: Another hook has the same name.
    """

    opts: ResourceHookOptions | None = None

    def __init__(
        self, name: str, func: ResourceHookFunction, opts: ResourceHookOptions | None = None
    ) -> None:
        self.opts = opts
        super().__init__(name, func)


class ErrorHook(_Hook):
    """A named function that the engine calls when an operation on a resource fails.

    Attach it with `ResourceHookBinding(on_error=[...])`.

    Args:
        name: A name that is unique in the stack.
        func: Takes an `ErrorHookArgs`, and returns True to retry the operation. It may be async.

    Raises:
        TypeError: `name` is not a non-empty string, or `func` is not callable.
        RunError: Another hook has the same name.
    """

    def __init__(self, name: str, func: ErrorHookFunction) -> None:
        super().__init__(name, func)


def resource_hook(
    name: str, opts: ResourceHookOptions | None = None
) -> Callable[[ResourceHookFunction], ResourceHook]:
    """Return a decorator that turns a function into `ResourceHook(name, function, opts)`."""
    return lambda func: ResourceHook(name, func, opts)


def error_hook(name: str) -> Callable[[ErrorHookFunction], ErrorHook]:
    """Return a decorator that turns a function into `ErrorHook(name, function)`."""
    return lambda func: ErrorHook(name, func)


@dataclass
class ResourceHookBinding(KeptByModels):
    """The hooks of one resource, by event. Pass it as `ResourceOptions(hooks=...)`.

    Create and update hooks may be plain functions. Delete hooks must be `ResourceHook` objects,
    because the engine looks them up by name after the resource has left the program.
    """

    before_create: list[ResourceHook | ResourceHookFunction] | None = None
    after_create: list[ResourceHook | ResourceHookFunction] | None = None
    before_update: list[ResourceHook | ResourceHookFunction] | None = None
    after_update: list[ResourceHook | ResourceHookFunction] | None = None
    before_delete: list[ResourceHook] | None = None
    after_delete: list[ResourceHook] | None = None
    on_error: list[ErrorHook] | None = None

    def merge(  # type: ignore[misc,unused-ignore]
        bindings1: ResourceHookBinding | None, bindings2: ResourceHookBinding | None
    ) -> ResourceHookBinding:
        """Return a new binding with the hooks of `bindings1`, then those of `bindings2`.

        Either may be None.
        """
        merged: dict[str, Any] = {}
        for event in _EVENTS:
            hooks = [
                *(getattr(bindings1, event, None) or ()),
                *(getattr(bindings2, event, None) or ()),
            ]
            merged[event] = hooks or None
        return ResourceHookBinding(**merged)


_EVENTS = [field.name for field in dataclasses.fields(ResourceHookBinding)]


class Hooks:
    """A run's hooks, by name."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._registered: dict[str, tuple[_Hook, Cell]] = {}

    def register(self, hook: _Hook) -> Cell:
        if hook.name not in self._registered:
            job = Job(self._run, self._announce(hook), f"the hook {hook.name!r}", hook._site)
            job.required = True
            self._registered[hook.name] = hook, job.start()
        first, cell = self._registered[hook.name]
        if first is not hook:
            raise ProgramError(f"there is already a hook named {hook.name!r}; choose another name")
        return cell

    def _announce(self, hook: _Hook) -> Steps[None]:
        run = self._run
        yield run.connected
        handler = lambda request: self._handle(hook, request)  # noqa: E731
        if isinstance(hook, ResourceHook):
            run.require("RESOURCE_HOOKS", "resource hooks")
            callback = yield from run.callbacks.add("hook", pb.ResourceHookRequest, handler)
            options = dataclasses.asdict(hook.opts or ResourceHookOptions())
            request = pb.RegisterResourceHookRequest(name=hook.name, callback=callback, **options)
            yield from run.ask("RegisterResourceHook", request)
        else:
            run.require("ERROR_HOOKS", "error hooks")
            callback = yield from run.callbacks.add("hook", pb.ErrorHookRequest, handler)
            yield from run.ask(
                "RegisterErrorHook", pb.RegisterErrorHookRequest(name=hook.name, callback=callback)
            )
        run.has_hooks = True

    def _handle(
        self, hook: _Hook, request: pb.ResourceHookRequest | pb.ErrorHookRequest
    ) -> tuple[Job, Call | None]:
        run = self._run
        states = {
            field.name: decode_struct(value)
            for field, value in request.ListFields()
            if isinstance(value, pb.Struct)
        }
        job = Job(run, self._call(hook, request, states), f"the hook {hook.name!r}", hook._site)
        pending = run.part(StackState).registering.get(request.urn)
        return job, pending.call if pending else None

    def _call(
        self,
        hook: _Hook,
        request: pb.ResourceHookRequest | pb.ErrorHookRequest,
        states: Mapping[str, object],
    ) -> Steps[Result]:
        run = self._run
        fields: dict[str, Any] = {
            "urn": request.urn,
            "id": request.id,
            "name": request.name,
            "type": request.type,
        }
        fields |= show(run, states)
        response: pb.ResourceHookResponse | pb.ErrorHookResponse
        args: ResourceHookArgs | ErrorHookArgs
        if isinstance(request, pb.ResourceHookRequest):
            args = ResourceHookArgs(**fields)
            response = pb.ResourceHookResponse()
        else:
            fields |= {"failed_operation": request.failed_operation, "errors": list(request.errors)}
            args, response = ErrorHookArgs(**fields), pb.ErrorHookResponse()
        vars(args)["_plain"] = states
        try:
            answer = (yield from flatten(hook.callback(args)))[VALUE]
        except Exception as error:
            # Whether this fails the deployment is the engine's decision, and its to report.
            site = definition_of(hook.callback)
            response.error = problems.explain(error, "", site, run.secrets, run.settings.debug)
        else:
            if isinstance(response, pb.ErrorHookResponse):
                response.retry = bool(answer)
        return response.SerializeToString(), True, False, ()

    def encode(self, binding: object, node: Node) -> Steps[dict[str, list[str]]]:
        """Register a binding's hooks, and return their names by event."""
        if not isinstance(binding, ResourceHookBinding):
            raise ProgramError(f"hooks takes a ResourceHookBinding, not {type(binding).__name__}")
        names: dict[str, list[str]] = {}
        for event in _EVENTS:
            for index, given in enumerate(getattr(binding, event) or ()):
                hook = self._named(given, event, f"{node.type}_{node.name}_{event}_{index}")
                yield self.register(hook)
                yield from flatten(hook._ready)
                names.setdefault(event, []).append(hook.name)
        return names

    def _named(self, hook: object, event: str, name: str) -> _Hook:
        wanted = ErrorHook if event == "on_error" else ResourceHook
        if isinstance(hook, wanted):
            return hook
        if isinstance(hook, _Hook) or event.endswith(("delete", "error")) or not callable(hook):
            raise ProgramError(f"hooks.{event} takes {wanted.__name__} objects, which have a name")
        while name in self._registered:  # resources under different parents may share a name
            name += "_"
        return ResourceHook(name, hook)

    def decode(self, names: pb.RegisterResourceRequest.ResourceHooksBinding) -> ResourceHookBinding:
        """The binding for a message of names, some of which another process may have registered."""
        events = {
            event: [self._known_as(name, event) for name in getattr(names, event)] or None
            for event in _EVENTS
        }
        return ResourceHookBinding(**events)  # type: ignore[arg-type]

    def _known_as(self, name: str, event: str) -> _Hook:
        if name not in self._registered:
            hook: Any = object.__new__(ErrorHook if event == "on_error" else ResourceHook)
            hook.name, hook.opts = name, None
            self._registered[name] = hook, Cell(NOTHING)
        return self._registered[name][0]
