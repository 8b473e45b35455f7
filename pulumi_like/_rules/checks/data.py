"""What the evaluation of checks is told about a resource, by a program or by the engine."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from pulumi_like._runtime.site import NOWHERE, Site
from pulumi_like._sdk.model.shapes import ANY, Shape


class ResourceData:
    """One resource in plain values. Other resources appear as their URNs.

    Set the attributes that are known, or compute them on demand in a subclass.
    """

    #: The parent's URN.
    parent: str = ""
    #: Plain values by wire name, with their `Secret`, `OutputValue` and `UNKNOWN`.
    inputs: Mapping[str, Any] = {}
    #: The options that are set, by their names in `ResourceOptions`, as plain values. `provider`,
    #: `deleted_with` and the entries of `providers` and `replace_with` are URNs. `parent` and
    #: `depends_on` are not taken from here.
    options: Mapping[str, Any] = {}
    #: All that it waits for.
    dependencies: Sequence[str] = ()
    #: For each input, by wire name, the resources that its value comes from.
    property_dependencies: Mapping[str, Sequence[str]] = {}
    #: Its class, for selecting by class.
    cls: type | None = None
    #: How its inputs are named and typed.
    shape: Shape = ANY
    #: The line that declares it.
    site: Site = NOWHERE
    #: False for a resource that is only read or referred to. The stack's queries leave those out.
    managed: bool = True
    #: Only stack checks read the next three. The ID is None for a component, and may be `UNKNOWN`.
    id: Any = None
    outputs: Mapping[str, Any] = {}
    #: Whether an output that is missing is unknown, as in a preview, rather than not set.
    outputs_incomplete: bool = False

    def __init__(self, urn: str, type: str, name: str, custom: bool) -> None:
        self.urn = urn
        self.type = type
        self.name = name
        self.custom = custom

    def __str__(self) -> str:
        return f"{self.type} {self.name!r}"
