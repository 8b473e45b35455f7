"""A resource's output properties. Each is decoded when the program first uses it."""

from __future__ import annotations

import copy
import os
from collections.abc import Callable, Mapping, Sequence

from pulumi_like._protocol import pb
from pulumi_like._protocol.codec import decode_value
from pulumi_like._protocol.values import UNKNOWN, Secret, contains_secret
from pulumi_like._runtime.core.cell import VALUE, Cell, Result
from pulumi_like._runtime.core.job import Job, Steps
from pulumi_like._sdk.model.node import Node
from pulumi_like._sdk.model.output_steps import flatten
from pulumi_like._sdk.model.references import id_of, node_for, resource_of
from pulumi_like._sdk.model.resource import Translating
from pulumi_like._sdk.model.run import Run
from pulumi_like._sdk.model.shapes import ANY, ListOf, MapOf, Record, Renamed, Shape, record_of
from pulumi_like._sdk.values.deserialize import AS_MOCKED, Deserializer, Mismatch
from pulumi_like._transport.direct import DirectConnection


class State:
    """What the monitor said of a resource: the value of `Node.state`.

    Most resources are never read, and bytes take a fraction of the memory that messages do. Only a
    monitor in this process holds on to the message anyway.
    """

    __slots__ = ("_inputs", "_outputs", "dependencies", "incomplete", "secret_names")

    def __init__(
        self,
        run: Run,
        outputs: pb.Struct,
        request: bytes,
        incomplete: bool,
        secret_names: Sequence[str] = (),
        dependencies: Mapping[str, pb.RegisterResourceResponse.PropertyDependencies] | None = None,
    ) -> None:
        """`request` is a `RegisterResourceRequest` with the inputs, which checks keep anyway."""
        is_shared = isinstance(run.engine.connection, DirectConnection)
        self._outputs = outputs if is_shared else outputs.SerializeToString()
        self._inputs: bytes | Mapping[str, pb.Value] = request
        #: Whether an output that is missing is unknown, rather than absent.
        self.incomplete = incomplete
        self.secret_names = secret_names
        #: For a remote component, what each output depends on.
        self.dependencies = dependencies

    @property
    def outputs(self) -> Mapping[str, pb.Value]:
        if isinstance(self._outputs, bytes):
            self._outputs = pb.Struct.FromString(self._outputs)
        return self._outputs.fields

    @property
    def inputs(self) -> Mapping[str, pb.Value]:
        """What was sent. An output that the provider leaves out falls back on it."""
        if isinstance(self._inputs, bytes):
            self._inputs = pb.RegisterResourceRequest.FromString(self._inputs).object.fields
        return self._inputs


def plain_field(fields: Mapping[str, pb.Value], name: str) -> object:
    """One entry of a `Struct`, or None. Indexing one would create it."""
    return decode_value(fields[name]) if name in fields else None


def legacy_apply() -> bool:
    """Whether a preview takes a resource's inputs for the outputs that it does not know."""
    return os.environ.get("PULUMI_ENABLE_LEGACY_APPLY") == "true"


def urn_cell(run: Run, node: Node) -> Cell:
    """The cell of a resource's `urn`."""

    def steps() -> Steps[Result]:
        yield node.registered
        return node.urn, True, False, node.alone

    return Job(run.jobs, steps(), "", node.site, node)


def id_cell(run: Run, node: Node) -> Cell:
    """The cell of a custom resource's `id`."""

    def steps() -> Steps[Result]:
        id_ = yield from id_of(node)
        if run.settings.lenient and "id" in node.options:  # the official mocks' answer is ignored
            return (yield from flatten(node.options["id"], False, node.alone))
        return id_ or UNKNOWN, bool(id_), False, node.alone

    return Job(run.jobs, steps(), "", node.site, node)


def property_cell(run: Run, node: Node, name: str) -> Cell:
    """The cell of the output with this Python name."""
    return Job(run.jobs, _property(run, node, name), "", node.site, node)


def _property(run: Run, node: Node, name: str) -> Steps[Result]:
    state: State = (yield node.state)[VALUE]
    wire, shape = _locate(node, name, state)
    if run.settings.lenient and name != wire and name in state.outputs:
        wire, shape = name, AS_MOCKED  # a mock's own answer wins over an input that it echoes
    value = plain_field(state.outputs, wire)
    if value is None and run.settings.dry_run and legacy_apply():
        value = plain_field(state.inputs, wire)
    deserializer = Deserializer(run)
    deserializer.dependencies[node] = None
    if state.dependencies and wire in state.dependencies:
        deserializer.dependencies.update(
            (node_for(run, u), None) for u in state.dependencies[wire].urns
        )
    secret_null = type(value) is Secret and value.value is None
    if state.incomplete and (value is None or secret_null):
        secret = secret_null or wire in state.secret_names
        return UNKNOWN, False, secret, tuple(deserializer.dependencies)
    fallback = value is None
    if fallback:
        value = plain_field(state.inputs, wire)
    # A typed object drops the fields that its SDK does not know, but not their secrecy.
    deserializer.secret = contains_secret(value)
    try:
        return deserializer.result(value, shape)
    except Mismatch as error:
        if fallback:  # an input may have another type than the output of the same name
            return deserializer.result(None)
        raise Mismatch(f"the output {name} of {node}: {error}") from None


def _locate(node: Node, name: str, state: State) -> tuple[str, Shape]:
    """The wire name and the shape of an output."""
    resource, inputs = resource_of(node), node.input_shape
    field = record_of(type(resource)).by_name.get(name)
    if isinstance(inputs, Record):
        return (field.wire, field.shape) if field else (name, ANY)
    shape = field.shape if field else ANY
    if overrides(resource, "translate_output_property"):
        rename = resource.translate_output_property
        names = (key for key in (*state.outputs, *state.inputs) if rename(key) == name)
        return next(names, name), _renamed(shape, rename)
    if field is not None and name not in state.outputs and name not in state.inputs:
        return field.wire, shape
    return name, shape


def _renamed(shape: Shape, rename: Callable[[str], str]) -> Shape:
    """The same shape, but with the keys of its maps renamed."""
    if shape is ANY:
        return Renamed(rename)
    if not isinstance(shape, ListOf | MapOf):
        return shape
    renamed = copy.copy(shape)
    renamed.rename = rename
    renamed.items = shape.items and _renamed(shape.items, rename)
    renamed.values = shape.values and _renamed(shape.values, rename)
    return renamed


def overrides(resource: Translating, method: str) -> bool:
    """Whether a resource's class has its own version of one of the `translate_` methods."""
    return getattr(type(resource), method) is not getattr(Translating, method)
