"""Reading Construct and Call requests, and writing their replies."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from pulumi_like._protocol import pb_provider as pb
from pulumi_like._protocol.codec import decode_struct
from pulumi_like._protocol.values import OutputValue, ResourceRef
from pulumi_like._runtime.core.job import Steps
from pulumi_like._runtime.site import Site
from pulumi_like._sdk.model.options import OPTIONS, ResourceOptions
from pulumi_like._sdk.model.references import node_for, resource_of
from pulumi_like._sdk.model.run import Run
from pulumi_like._sdk.options.codec import CODECS
from pulumi_like._sdk.resources.registration import encode_sealed
from pulumi_like._sdk.values import dependencies
from pulumi_like._sdk.values.serialize import Serializer

#: Where a ConstructRequest spells an option differently from a RegisterResourceRequest.
_RENAMED = {"hooks": "resource_hooks"}


def options_of(run: Run, request: pb.ConstructRequest) -> ResourceOptions:
    """The options that the program gave the component."""
    present = {field.name: value for field, value in request.ListFields()}
    options: dict[str, Any] = {}
    for name, option in OPTIONS.items():
        wire = _RENAMED.get(name, option.request)
        if wire in present:
            options[name] = CODECS[option.kind].decode(run, present[wire])
    if request.parent:
        options["parent"] = resource_of(node_for(run, request.parent))
    return ResourceOptions(**options)


def arguments_of(
    struct: pb.Struct,
    sources: Mapping[
        str, pb.ConstructRequest.PropertyDependencies | pb.CallRequest.ArgumentDependencies
    ],
) -> dict[str, Any]:
    """Plain arguments, each with the dependencies that the request lists beside it."""
    arguments = decode_struct(struct)
    for name, value in arguments.items():
        listed = sources[name].urns if name in sources else ()
        if name != "__self__" and not set(listed) <= _carried_by(value):
            arguments[name] = OutputValue(value, False, tuple(listed))
    return arguments


def _carried_by(value: object) -> set[str]:
    if type(value) is OutputValue:
        return {*value.dependencies, *_carried_by(value.value)}
    if type(value) is ResourceRef:
        return {value.urn}
    items = value.values() if type(value) is dict else value if type(value) is list else ()
    return {urn for item in items for urn in _carried_by(item)}


def write_outputs(
    run: Run,
    site: Site,
    outputs: Mapping[str, object],
    into: pb.Struct,
    sources: Mapping[
        str, pb.ConstructResponse.PropertyDependencies | pb.CallResponse.ReturnDependencies
    ],
    respell: Callable[[dict[str, Any]], dict[str, Any]] = dict,
) -> Steps[None]:
    """Wait for outputs, and write them and their dependencies into a reply."""
    serializer = Serializer(run, site, "output").add(outputs)
    yield from serializer.finish()
    encode_sealed(run, respell(serializer.values), into)
    for name in serializer.values:
        nodes = [*serializer.sources.get(name, ()), *serializer.references.get(name, ())]
        sources[name].urns.extend((yield from dependencies.wait_for(nodes)))
