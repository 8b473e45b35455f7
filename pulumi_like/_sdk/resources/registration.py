"""The monitor calls that register a declared resource, read one, or record its outputs."""

from __future__ import annotations

import contextlib
import functools
import os
from collections.abc import Awaitable, Mapping
from typing import Any
from urllib.parse import quote

from pulumi_like._protocol import pb
from pulumi_like._protocol.codec import UNKNOWN_STRING, decode_value, encode_struct, encode_value
from pulumi_like._runtime.core.cell import VALUE, Cell, Result
from pulumi_like._runtime.core.job import Steps
from pulumi_like._runtime.errors import AlreadyReported, ProgramError
from pulumi_like._runtime.site import Site
from pulumi_like._sdk.model import secrecy
from pulumi_like._sdk.model.node import Node
from pulumi_like._sdk.model.options import OPTIONS
from pulumi_like._sdk.model.output_steps import flatten
from pulumi_like._sdk.model.references import provider_reference
from pulumi_like._sdk.model.run import Run
from pulumi_like._sdk.model.shapes import ANY
from pulumi_like._sdk.options.codec import encode_option
from pulumi_like._sdk.resources import incomplete as partial_components
from pulumi_like._sdk.running.context import SCOPE
from pulumi_like._sdk.values import dependencies
from pulumi_like._sdk.values.resource_outputs import State
from pulumi_like._sdk.values.serialize import Serializer

#: A function of the plugin for dynamic providers. See `_announce_import`.
ANNOUNCE_IMPORT = "pulumi-python:dynamic:announceImport"

_READ_OPTIONS = ("depends_on", "provider", "version", "plugin_download_url")
#: The inputs of providers and of stack references that the engine takes only as plain text.
_READ_BY_THE_ENGINE = {"providers": {"version", "pluginDownloadURL"}, "pulumi": {"name"}}
_ACCEPTS: dict[str, Any] = {
    "acceptSecrets": True,
    "acceptResources": True,
    "accepts_byte_string": True,
}


def _read_inputs(run: Run, node: Node, props: Mapping[str, object]) -> Serializer:
    inputs = Serializer(run, node.site, "input", node)
    if node.options.get("depends_on"):
        inputs.after_a_wait()
    return inputs.add(props, node.input_shape or ANY)


def register(
    run: Run,
    node: Node,
    props: Mapping[str, object],
    package_ref: Awaitable[str | None] | None,
    prerequisites: list[Cell],
) -> Steps[Result]:
    """Register a resource once its inputs and options have resolved.

    `prerequisites` are the registrations of earlier transforms, which must reach the engine first.
    """
    return _register(run, node, props, package_ref, prerequisites, secrecy.note_declaration())


def _register(
    run: Run,
    node: Node,
    props: Mapping[str, object],
    package_ref: Awaitable[str | None] | None,
    prerequisites: list[Cell],
    all_secret: bool,
) -> Steps[Result]:
    inputs = _read_inputs(run, node, props)
    del props  # a registration can wait for long, and the serializer has its own copy
    yield run.engine.connected
    # Options first: a component in `depends_on` stands for the children that it has by now.
    fields = yield from _resource_fields(run, node, node.options, package_ref)
    yield from inputs.finish(keep_outputs=node.remote and "OUTPUT_VALUES" in run.engine.features)
    by_property = yield from _input_dependencies(node, inputs, fields)
    values = inputs.values
    del inputs  # thousands of registrations may be waiting for their turn
    yield from run.pipeline.add_callbacks(node, fields)
    for prerequisite in prerequisites:  # noqa: UP028  (`yield from` would send results to the list)
        yield prerequisite
    if "deleteBeforeReplace" in fields:
        fields["deleteBeforeReplaceDefined"] = True
    if fields.get("importId") and node.type.startswith("pulumi-python:dynamic"):
        yield from _announce_import(run, node, fields, values)

    def build() -> pb.RegisterResourceRequest:
        request = pb.RegisterResourceRequest(name=node.name, **fields)
        request.MergeFromString(_common_part(node.site, node.custom, node.remote, *values))
        _encode_inputs(run, node, values, request.object, fields, all_secret)
        if "replacement_trigger" in fields and run.secrets.exposed:
            trigger = run.secrets.exposed.seal(decode_value(request.replacement_trigger))
            request.replacement_trigger.Clear()
            encode_value(trigger, request.replacement_trigger)
        for name, depended_on in by_property.items():
            request.propertyDependencies[name].urns.extend(depended_on)
        return request

    if SCOPE.get() is not None:
        SCOPE.set(None)  # checks run in this job
    request, response = yield from run.pipeline.register(node, fields, build)
    if node.remote:
        partial_components.take_over(run, node, response.object)
    secret_names = fields.get("additionalSecretOutputs", ())
    sources = response.propertyDependencies if node.remote else None
    incomplete = _note_response(run, node, response, response.id)
    state = State(run, response.object, request, incomplete, secret_names, sources)
    return state, True, False, ()


def _encode_inputs(
    run: Run,
    node: Node,
    values: dict[str, Any],
    into: pb.Struct,
    fields: Mapping[str, Any],
    all_secret: bool,
) -> None:
    """Write a resource's inputs, of which some are secret although they came as plain values."""
    if (all_secret or "additionalSecretOutputs" in fields) and not run.settings.lenient:
        names = fields.get("additionalSecretOutputs", ())
        marked = {k: secrecy.hidden(run, values[k]) for k in values if all_secret or k in names}
        encode_sealed(run, values | marked, into)
    else:
        encode_sealed(run, values, into)
    if node.type.startswith("pulumi:p"):
        for name in _READ_BY_THE_ENGINE.get(node.type.split(":")[1], set()) & values.keys():
            into.fields[name].Clear()
            encode_value(values[name], into.fields[name])


def encode_sealed(run: Run, values: dict[str, Any], into: pb.Struct) -> None:
    """Write plain values. What holds a secret that user code has had in the clear is secret."""
    exposed = run.secrets.exposed
    encode_struct(exposed.sealed(values) if exposed.may_be_in(values) else values, into)


@functools.lru_cache(maxsize=256)
def _common_part(site: Site, custom: bool, remote: bool, *input_names: str) -> bytes:
    """The fields of a request that one line of a program sends alike each time, serialized."""
    request = pb.RegisterResourceRequest(
        custom=custom,
        remote=remote,
        supportsPartialValues=True,
        supportsResultReporting=True,
        **_ACCEPTS,
    )
    locate(request, site)
    for name in input_names:  # a property without an entry would depend on everything
        request.propertyDependencies[name].SetInParent()
    return request.SerializeToString()


def _announce_import(
    run: Run, node: Node, fields: dict[str, Any], inputs: Mapping[str, object]
) -> Steps[None]:
    """Hand a dynamic resource's inputs to its plugin, before the engine imports it.

    The engine's Read carries nothing but the ID, and the provider's code is one of the inputs.
    """
    route = {name: fields[name] for name in ("provider", "packageRef") if name in fields}
    request = pb.ResourceInvokeRequest(tok=ANNOUNCE_IMPORT, **route)
    resource = {"type": node.type, "name": node.name, "id": fields["importId"]}
    encode_struct({**resource, "inputs": dict(inputs)}, request.args)
    yield from run.engine.ask("Invoke", request)


def _resource_fields(
    run: Run, node: Node, options: Mapping[str, object], package_ref: Awaitable[str | None] | None
) -> Steps[dict[str, Any]]:
    """The request fields for a resource's type, parent, package and options."""
    fields = yield from option_fields(run, node, options, package_ref)
    fields["type"], fields["parent"] = node.type, ""
    if node.parent is not None:
        yield node.parent.registered
        fields["parent"] = node.parent.urn
    return fields


def option_fields(
    run: Run, node: Node, options: Mapping[str, object], package_ref: Awaitable[str | None] | None
) -> Steps[dict[str, Any]]:
    """The request fields for a package and options."""
    fields: dict[str, Any] = {}
    for name, value in options.items():
        option = OPTIONS[name]
        wire = (yield from encode_option(run, node, name, value)) if option.request else None
        if wire is not None:
            fields[option.request] = wire
    if package_ref is not None and (reference := (yield from flatten(package_ref))[VALUE]):
        fields["packageRef"] = reference
        fields.pop("version", None)
        fields.pop("pluginDownloadURL", None)
        provider = node.providers.get(run.packages.extended.get(reference, ""))
        if provider is not None:
            fields["provider"] = yield from provider_reference(provider)
    return fields


def _input_dependencies(
    node: Node, inputs: Serializer, fields: dict[str, Any]
) -> Steps[dict[str, list[str]]]:
    """Wait for what the inputs depend on, add it to `fields`, and return it by property."""
    everything = dict.fromkeys(fields.get("dependencies", ()))
    by_property = {}
    # A remote component's provider records what it does with the resources that it is given.
    references = {} if node.remote else inputs.references
    for name in inputs.sources | references:
        if name in inputs.values:  # or else it is an Output that turned out to be None
            nodes = inputs.sources.get(name, []) + references.get(name, [])
            by_property[name] = yield from dependencies.wait_for(nodes, node)
            everything.update(dict.fromkeys(by_property[name]))
    if everything:
        fields["dependencies"] = list(everything)
    return by_property


def _note_response(
    run: Run, node: Node, response: pb.RegisterResourceResponse | pb.ReadResourceResponse, id_: str
) -> bool:
    """Take the URN and ID, and return whether missing outputs are unknown."""
    if response.urn and response.urn != node.urn:
        node.urn = response.urn
        run.nodes[node.urn] = node
    node.id = "" if id_ == UNKNOWN_STRING else id_
    if response.result == pb.FAIL:
        node.failure, node.id = AlreadyReported(f"{node} failed to register"), ""
    return bool(run.settings.dry_run or response.unknown or node.failure)


def read(
    run: Run, node: Node, props: Mapping[str, object], package_ref: Awaitable[str | None] | None
) -> Steps[Result]:
    """Bring an existing resource into the stack without managing it."""
    return _read(run, node, props, package_ref, secrecy.note_declaration())


def _read(
    run: Run,
    node: Node,
    props: Mapping[str, object],
    package_ref: Awaitable[str | None] | None,
    all_secret: bool,
) -> Steps[Result]:
    inputs = _read_inputs(run, node, props)
    yield run.engine.connected
    yield from inputs.finish()
    id_, _, _ = yield from resolve_id(node.options["id"])
    names = (*_READ_OPTIONS, "additional_secret_outputs")
    options = {name: node.options[name] for name in names if name in node.options}
    fields = yield from _resource_fields(run, node, options, package_ref)
    yield from _input_dependencies(node, inputs, fields)
    request = pb.ReadResourceRequest(id=id_, name=node.name, **_ACCEPTS, **fields)
    _encode_inputs(run, node, inputs.values, request.properties, fields, all_secret)
    locate(request, node.site)
    response = yield from run.engine.ask("ReadResource", request)
    # The provider's Read may return another ID than the one that was looked up.
    incomplete = _note_response(run, node, response, "" if response.unknown else response.id or id_)
    secret_names = fields.get("additionalSecretOutputs", ())
    sent = pb.RegisterResourceRequest(object=request.properties).SerializeToString()
    return State(run, response.properties, sent, incomplete, secret_names), True, False, ()


def resolve_id(given: object) -> Steps[tuple[str, bool, tuple[Node, ...]]]:
    """An ID for the wire, whether it is secret, and the resources that it came from."""
    id_, known, secret, sources = yield from flatten(given)
    if known and not (id_ and isinstance(id_, str)):
        raise ProgramError("the ID of a resource to look up must be a non-empty string")
    return id_ if known else UNKNOWN_STRING, secret, sources


def fetch(run: Run, node: Node) -> Steps[Result]:
    """Ask for the state of a resource that somebody else registered."""
    yield node.registered
    request = pb.ResourceInvokeRequest(
        tok="pulumi:pulumi:getResource", acceptResources=True, accepts_byte_string=True
    )
    encode_struct({"urn": node.urn}, request.args)
    answer = getattr((yield from run.engine.ask("Invoke", request)), "return").fields
    id_ = decode_value(answer["id"])
    node.id = id_ if isinstance(id_, str) else ""
    return State(run, answer["state"].struct_value, b"", run.settings.dry_run), True, False, ()


def prefetch(node: Node) -> Steps[None]:
    """Fetch a state now, but leave a failure to whoever reads it.

    The official SDK always asks, which puts the engine's built-in provider into the stack.
    """
    with contextlib.suppress(Exception):
        yield node.state


def register_outputs(run: Run, node: Node, outputs: Serializer) -> Steps[None]:
    """Record the outputs of a component or of the stack."""
    secrecy.let_out()
    yield from outputs.finish()
    yield node.registered
    request = pb.RegisterResourceOutputsRequest(urn=node.urn)
    encode_sealed(run, outputs.values, request.outputs)
    yield from run.engine.ask("RegisterResourceOutputs", request)


def locate(
    request: pb.RegisterResourceRequest
    | pb.ReadResourceRequest
    | pb.ResourceInvokeRequest
    | pb.ResourceCallRequest,
    site: Site,
) -> None:
    """Tell the engine which line a request came from."""
    filename, line = site
    if filename and not filename.startswith("<"):
        position = request.sourcePosition
        position.uri, position.line = _file_uri(filename), line or 0


@functools.cache
def _file_uri(filename: str) -> str:
    path = os.path.abspath(filename).replace(os.sep, "/")
    return "file:///" + quote(os.fsencode(path.lstrip("/")), safe="/:")
