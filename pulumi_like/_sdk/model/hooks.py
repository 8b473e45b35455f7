"""Resource hooks and error hooks: functions that the engine calls around its operations."""

from __future__ import annotations

import dataclasses
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

from pulumi_like._runtime.site import caller
from pulumi_like._sdk.model.data_models import KeptByModels
from pulumi_like._sdk.model.run import find_run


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


class Hook:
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
            run.pipeline.hooks.register(self)

    def __call__(self, args: Any) -> Any:
        return self.callback(args)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.name!r})"


class ResourceHook(Hook):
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


class ErrorHook(Hook):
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
        for event in EVENTS:
            hooks = [
                *(getattr(bindings1, event, None) or ()),
                *(getattr(bindings2, event, None) or ()),
            ]
            merged[event] = hooks or None
        return ResourceHookBinding(**merged)


EVENTS = [field.name for field in dataclasses.fields(ResourceHookBinding)]
