"""Running a chain of transforms over a request, and what the engine reads back from it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from pulumi_like._monitor.engine import output_values
from pulumi_like._monitor.engine.callbacks import CallbackClient
from pulumi_like._protocol import pb
from pulumi_like._protocol.codec import decode_struct
from pulumi_like._sdk.model.options import OPTIONS

if TYPE_CHECKING:
    from google.protobuf.message import Message


#: Fields of TransformResourceOptions by their names in RegisterResourceRequest. `dependencies`,
#: `aliases` and `deleteBeforeReplace` have rules of their own besides.
_OPTIONS = {option.request: option.transform for option in OPTIONS.values() if option.transform}
_OPTIONS["pluginChecksums"] = "plugin_checksums"
_FIELDS = {option: field for field, option in _OPTIONS.items()}
_INVOKE_OPTIONS = {
    "provider": "provider",
    "pluginDownloadURL": "plugin_download_url",
    "version": "version",
    "pluginChecksums": "plugin_checksums",
}
_INVOKE_FIELDS = {option: field for field, option in _INVOKE_OPTIONS.items()}


def copy_fields(source: Message, target: Message, names: dict[str, str]) -> None:
    """Copy those of `names` that are set in one message to empty fields of another."""
    for field, value in source.ListFields():
        if name := names.get(field.name):
            if isinstance(value, str | bool):
                setattr(target, name, value)
            else:
                getattr(target, name).MergeFrom(value)


def _replace_fields(source: Message, target: Message, names: dict[str, str]) -> None:
    for name in names.values():
        target.ClearField(name)
    copy_fields(source, target, names)


def write_options(
    request: pb.RegisterResourceRequest, options: pb.TransformResourceOptions | pb.ResourceOptions
) -> None:
    """Fill in a TransformResourceOptions or a ResourceOptions."""
    options.SetInParent()
    for urn in request.aliasURNs:
        options.aliases.add(urn=urn)
    copy_fields(request, options, _OPTIONS)
    if request.deleteBeforeReplaceDefined:
        options.delete_before_replace = request.deleteBeforeReplace


def property_dependencies(request: pb.RegisterResourceRequest) -> dict[str, list[str]]:
    """What each property depends on, in whichever of its three ways the request says so."""
    if request.uses_output_values:
        values = decode_struct(request.object)
        return {key: output_values.distinct_dependencies(value) for key, value in values.items()}
    declared = request.propertyDependencies
    if declared or request.remote:
        return {key: list(declared[key].urns) for key in declared}
    return {key: list(request.dependencies) for key in request.object.fields}


def set_property_dependencies(
    request: pb.RegisterResourceRequest, by_key: dict[str, list[str]]
) -> None:
    request.uses_output_values = False
    request.ClearField("propertyDependencies")
    for key in request.object.fields:
        request.propertyDependencies[key].urns.extend(dict.fromkeys(by_key.get(key, ())))


async def transform_resource(
    request: pb.RegisterResourceRequest, chain: Iterable[pb.Callback], callbacks: CallbackClient
) -> None:
    """Rewrite a request's inputs, options and dependencies as the transforms say."""
    lists_transforms = bool(request.transforms)
    before = property_dependencies(request)
    wrap = lists_transforms and not request.uses_output_values
    sent = _first_request(request, before if wrap else {})
    options_changed = False
    for callback in chain:
        reply = await callbacks.transform(callback, sent, pb.TransformResponse)
        if reply.HasField("properties"):
            sent.properties.CopyFrom(reply.properties)
            if output_values.may_need_upgrading(sent.properties):
                output_values.rewrite(sent.properties, output_values.upgrade)
        if reply.HasField("options"):
            sent.options.CopyFrom(reply.options)
            options_changed = True

    request.object.CopyFrom(sent.properties)
    if options_changed:
        _read_options(sent.options, request, with_dependencies=lists_transforms)
    after = {} if lists_transforms or request.uses_output_values else before
    if output_values.may_hold_output_values(request.object):
        for key, value in decode_struct(request.object).items():
            after[key] = after.get(key, []) + output_values.distinct_dependencies(value)
    set_property_dependencies(request, after)


def _first_request(
    request: pb.RegisterResourceRequest, wrap_in: dict[str, list[str]]
) -> pb.TransformRequest:
    sent = pb.TransformRequest(
        type=request.type, name=request.name, custom=request.custom, parent=request.parent
    )
    write_options(request, sent.options)
    if any(wrap_in.values()) or output_values.may_need_upgrading(request.object):
        values = output_values.upgrade(decode_struct(request.object))
        wrapped = {k: output_values.depending_on(v, wrap_in.get(k, [])) for k, v in values.items()}
        output_values.overwrite(sent.properties, wrapped)
    else:
        sent.properties.CopyFrom(request.object)
        sent.properties.SetInParent()
    return sent


def _read_options(
    options: pb.TransformResourceOptions,
    request: pb.RegisterResourceRequest,
    with_dependencies: bool,
) -> None:
    if not with_dependencies:
        options.depends_on[:] = request.dependencies
    _replace_fields(options, request, _FIELDS)
    request.ClearField("aliasURNs")
    request.deleteBeforeReplaceDefined = options.HasField("delete_before_replace")


async def transform_invoke(
    request: pb.ResourceInvokeRequest, chain: Sequence[pb.Callback], callbacks: CallbackClient
) -> None:
    """Rewrite an invoke's arguments and options as the transforms say."""
    sent = pb.TransformInvokeRequest(token=request.tok, args=request.args)
    sent.options.SetInParent()
    copy_fields(request, sent.options, _INVOKE_OPTIONS)
    for callback in chain:
        output_values.rewrite(sent.args, output_values.simplify)
        reply = await callbacks.transform(callback, sent, pb.TransformInvokeResponse)
        if reply.HasField("args"):
            sent.args.CopyFrom(reply.args)
        if reply.HasField("options"):
            sent.options.CopyFrom(reply.options)
    request.args.CopyFrom(sent.args)
    _replace_fields(sent.options, request, _INVOKE_FIELDS)
