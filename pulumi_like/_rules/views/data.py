"""The one record of a resource, which a program, a pack and the embedded monitor each fill."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import reduce
from typing import Any

from google.protobuf.message import Message

from pulumi_like._protocol import paths, pb
from pulumi_like._protocol.codec import decode_value
from pulumi_like._protocol.paths import Path
from pulumi_like._protocol.urn import PROVIDER_PREFIX
from pulumi_like._protocol.values import OutputValue, Secret
from pulumi_like._runtime.site import NOWHERE, Site
from pulumi_like._sdk.model.node import Node
from pulumi_like._sdk.model.options import OPTIONS, Kind
from pulumi_like._sdk.model.references import class_of
from pulumi_like._sdk.model.resource import CustomResource, ProviderResource
from pulumi_like._sdk.model.shapes import ANY, Shape
from pulumi_like._sdk.resources.component import ComponentResource
from pulumi_like._sdk.values import selectors

_IN_REQUESTS = {option.request: name for name, option in OPTIONS.items() if option.request}
_IN_REPLIES = {option.transform: name for name, option in OPTIONS.items() if option.transform}

IGNORED = " is in ignore_changes, so the resource may keep an old value that no check has seen"


class ResourceData:
    """One resource in plain values. Other resources appear as their URNs.

    Set the attributes that are known, or compute them on demand in a subclass.
    """

    #: The parent's URN.
    parent: str = ""
    #: The URNs of its parent, and so on upwards. Only a program knows them.
    ancestors: Sequence[str] = ()
    #: Plain values by wire name, with their `Secret`, `OutputValue` and `UNKNOWN`.
    inputs: Mapping[str, Any] = {}
    #: As `options_in` gives them. `parent` and `depends_on` are not taken from here.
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
    #: A provider that the engine makes from the stack's settings.
    is_default_provider: bool = False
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

    @property
    def ignored(self) -> Sequence[str]:
        """The option `ignore_changes`, which every check needs."""
        return self.options.get("ignore_changes", ())  # type: ignore[no-any-return]

    def is_selected(self, selection: Sequence[type | str]) -> bool:
        """Whether one of the selectors means it, or there are none."""
        if self.is_default_provider:  # nobody has declared it, so it counts only if it is asked for
            selection = [each for each in selection if is_of_providers(each)]
        elif not selection:
            return True
        return any(selectors.selects(each, self.type, self.cls) for each in selection)


def is_of_providers(selector: type | str) -> bool:
    if isinstance(selector, str):
        return selector.startswith(PROVIDER_PREFIX)
    return issubclass(selector, ProviderResource)


def class_for(node: Node) -> type:
    """A resource's class. For one of another process, that of its SDK if it has been imported."""
    if node.input_shape is not None:
        return type(node.resource)
    if node.type.startswith(PROVIDER_PREFIX):
        return class_of(node.type) or ProviderResource
    return class_of(node.type) or (CustomResource if node.custom else ComponentResource)


def with_ignored(
    inputs: Mapping[str, Any], shape: Shape, ignored: list[Path], change: Callable[[Any], object]
) -> dict[str, Any]:
    """The inputs, with something else for each value at a path of `ignore_changes`."""

    def changed(value: Any, path: Path) -> Any:
        if path and type(value) in (Secret, OutputValue):
            return replace(value, value=changed(value.value, path))
        if not path or value is None:
            return change(value)
        step, rest = path[0], path[1:]
        if type(value) is list:
            return [changed(v, rest) if step in (n, paths.ANY) else v for n, v in enumerate(value)]
        if type(value) is not dict:
            return value
        keys = list(value) if step == paths.ANY else [str(step)]
        return value | {key: changed(value.get(key), rest) for key in keys}

    every = getattr(shape, "by_wire", ()) if any(path[0] == paths.ANY for path in ignored) else ()
    return reduce(changed, ignored, dict.fromkeys(every) | dict(inputs))


def options_in(message: pb.RegisterResourceRequest | pb.TransformResourceOptions) -> dict[str, Any]:
    """The options that are set, by their names in `ResourceOptions`. Resources are URNs."""
    names = _IN_REQUESTS if isinstance(message, pb.RegisterResourceRequest) else _IN_REPLIES
    options = {names[f.name]: _plain(v) for f, v in message.ListFields() if f.name in names}
    for name, value in options.items():
        if OPTIONS[name].kind is Kind.PROVIDER:
            options[name] = value.rpartition("::")[0]
        elif OPTIONS[name].kind is Kind.PROVIDERS:
            options[name] = {key: each.rpartition("::")[0] for key, each in value.items()}
    if isinstance(message, pb.RegisterResourceRequest):  # these two have a second field each
        if message.deleteBeforeReplaceDefined:
            options["delete_before_replace"] = message.deleteBeforeReplace
        if message.aliasURNs:
            options["aliases"] = [*message.aliasURNs, *options.get("aliases", ())]
    return options


def _plain(wire: Any) -> Any:
    if isinstance(wire, pb.Value):
        return decode_value(wire)
    if isinstance(wire, pb.Alias):
        return wire.urn or _plain(wire.spec)
    if isinstance(wire, Message):
        return {field.name: _plain(value) for field, value in wire.ListFields() if value != ""}
    if isinstance(wire, str | bool | int):
        return wire
    return dict(sorted(wire.items())) if hasattr(wire, "keys") else list(map(_plain, wire))
