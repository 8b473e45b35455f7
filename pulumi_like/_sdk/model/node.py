"""A resource as the run sees it. `Resource` objects keep their bookkeeping here."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from pulumi_like._runtime.core.cell import Cell
from pulumi_like._runtime.site import NOWHERE, Site

if TYPE_CHECKING:
    from pulumi_like._sdk.model.resource import ProviderResource, Resource
    from pulumi_like._sdk.model.shapes import Shape


_NO_PROVIDERS: Mapping[str, ProviderResource] = {}


class Node:
    """One resource: its identity, its place in the tree, and how far its registration is."""

    __slots__ = (
        "alone",
        "children",
        "custom",
        "depth",
        "failure",
        "has_outputs",
        "id",
        "input_shape",
        "is_group",
        "name",
        "options",
        "parent",
        "providers",
        "registered",
        "remote",
        "resource",
        "site",
        "stack_transforms",
        "state",
        "type",
        "urn",
    )

    #: Settles when the engine knows the resource, so that others may name it.
    registered: Cell
    #: Settles with the resource's outputs. The same cell, unless another process registered it.
    state: Cell

    def __init__(
        self,
        resource: Resource | None,
        type_: str,
        name: str,
        urn: str,
        custom: bool,
        site: Site = NOWHERE,
    ) -> None:
        self.resource = resource
        self.type = type_
        self.name = name
        #: Predicted at first; the monitor's own once `registered` has settled.
        self.urn = urn
        self.custom = custom
        self.site = site
        #: The dependencies of each of the resource's outputs.
        self.alone = (self,)
        #: None until the monitor has answered, and empty while unknown.
        self.id: str | None = None
        self.parent: Node | None = None
        self.children: list[Node] | None = None
        #: A local component, which as a dependency stands for its children.
        self.is_group = False
        self.remote = False
        #: Whether a component has registered its outputs.
        self.has_outputs = False
        #: How the inputs are named and typed. None unless this process declared the resource.
        self.input_shape: Shape | None = None
        #: How many stack transforms were registered before the resource, and so apply to it.
        self.stack_transforms = 0
        #: How many transforms, each running for a resource of the one before, led to this one.
        self.depth = 0
        #: The options that were set, by name, with what was inherited.
        self.options: dict[str, Any] = {}
        #: The providers that children and invokes inherit, by package.
        self.providers = _NO_PROVIDERS
        #: Why the provider's operation failed, when the engine goes on regardless.
        self.failure: Exception | None = None

    def __str__(self) -> str:
        return f"{self.type} {self.name!r}"


class BesideUnknown(Node):
    """Among the dependencies of an unknown value that was built with an Output's text.

    Dependencies are all that an unknown value passes on. To others, this is an empty component.
    """

    __slots__ = ("complaint",)

    def __init__(self, complaint: str) -> None:
        super().__init__(None, "", "", "", custom=False)
        self.is_group, self.complaint = True, complaint
