"""What transforms, transformations and state migrations are given, and what they return."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Mapping
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias

if TYPE_CHECKING:
    from pulumi_like._sdk.model.options import InvokeOptions, ResourceOptions
    from pulumi_like._sdk.model.resource import Resource

#: The `Node.depth` of the resources that the calling code declares.
DEPTH: ContextVar[int] = ContextVar("pulumi_like_transform_depth", default=0)
#: A transform may declare a resource, whose transform declares another. This limits the depth.
MAX_TRANSFORM_DEPTH = 10
#: Whether the calling code is an invoke transform. The engine runs those under a lock.
IN_INVOKE_TRANSFORM: ContextVar[bool] = ContextVar("pulumi_like_invoke_transform", default=False)


@dataclass(eq=False)
class ResourceTransformArgs:
    """The argument of a `ResourceTransform`: a resource that is about to be registered.

    Edits to `props` and `opts` take effect whether or not the transform returns them. Changing the
    type, the name or the parent is an error.

    Attributes:
        custom: True if a provider manages the resource, and False for a component.
        type_: The resource's type token.
        name: The resource's name.
        props: The inputs, by the provider's names. A secret or unknown value is an Output.
        opts: The options, including inherited ones.
    """

    custom: bool
    type_: str
    name: str
    props: dict[str, Any]
    opts: ResourceOptions


@dataclass(eq=False)
class ResourceTransformResult:
    """What a `ResourceTransform` may return, instead of editing its argument.

    Attributes:
        props: All inputs to register the resource with.
        opts: All options to register the resource with.
    """

    props: Mapping[str, Any]
    opts: ResourceOptions


ResourceTransform: TypeAlias = Callable[
    [ResourceTransformArgs],
    Awaitable[ResourceTransformResult | None] | ResourceTransformResult | None,
]
"""A function, sync or async, that may change a resource before it is registered.

It edits its argument in place, or returns a `ResourceTransformResult`.
"""


@dataclass(eq=False)
class ResourceTransformationArgs:
    """The argument of a `ResourceTransformation`.

    Attributes:
        resource: The resource, whose constructor is still running.
        type_: The resource's type token.
        name: The resource's name.
        props: The inputs as the constructor got them, with Python names and unresolved Outputs.
        opts: A copy of the resource's options.
    """

    resource: Resource
    type_: str
    name: str
    props: Any
    opts: ResourceOptions


@dataclass(eq=False)
class ResourceTransformationResult:
    """What a `ResourceTransformation` returns to change a resource.

    Attributes:
        props: The inputs to use instead.
        opts: The options to use instead. The parent cannot be changed.
    """

    props: Any
    opts: ResourceOptions


ResourceTransformation: TypeAlias = Callable[
    [ResourceTransformationArgs], ResourceTransformationResult | None
]
"""The older form of `ResourceTransform`, called inside a resource's constructor.

It returns None to leave the resource unchanged.
"""


@dataclass(eq=False)
class InvokeTransformArgs:
    """The argument of an `InvokeTransform`: a function call that is about to be made.

    Edits to `args` and `opts` take effect whether or not the transform returns them.

    Attributes:
        token: The function's token. Changing it is an error.
        args: The arguments, by the provider's names.
        opts: The options that select the provider.
    """

    token: str
    args: dict[str, Any]
    opts: InvokeOptions


@dataclass(eq=False)
class InvokeTransformResult:
    """What an `InvokeTransform` may return, instead of editing its argument.

    Attributes:
        args: All arguments to call the function with.
        opts: The options to call the function with.
    """

    args: Mapping[str, Any]
    opts: InvokeOptions


InvokeTransform: TypeAlias = Callable[
    [InvokeTransformArgs], Awaitable[InvokeTransformResult | None] | InvokeTransformResult | None
]
"""A function, sync or async, that may change a provider function's call before it is made."""


@dataclass(repr=False)
class StateMigrationArgs:
    """The argument of a `StateMigration`."""

    urn: str
    """The URN of the resource that has the migration in its options."""
    old_state: list[dict[str, Any]]
    """The stored resource and its descendants, as `pulumi stack export` shows them."""


@dataclass(repr=False)
class StateMigrationResult:
    """What a `StateMigration` returns to change the stored state."""

    new_state: list[dict[str, Any]]
    """The entries that replace `old_state`."""
    successors: dict[str, str] | None = None
    """For each URN that is no longer in the state, the URN that takes its place."""


StateMigration: TypeAlias = Callable[
    [StateMigrationArgs], Awaitable[StateMigrationResult | None] | StateMigrationResult | None
]
"""A function that rewrites a resource's stored state before the engine compares it.

It may be async, and returns None to change nothing. Pass it in the option `state_migrations`.
"""


def check_callable(transform: object) -> None:
    if not callable(transform):
        raise TypeError(f"a transform must be a function, not {type(transform).__name__}")
