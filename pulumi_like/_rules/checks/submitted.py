"""A program's resources as `ResourceData`, decoded only as far as a check reads them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from google.protobuf.message import Message

from pulumi_like._protocol import pb
from pulumi_like._protocol.codec import decode_struct, decode_value
from pulumi_like._protocol.urn import PROVIDER_PREFIX
from pulumi_like._protocol.values import UNKNOWN, dependencies_in
from pulumi_like._rules.checks.data import ResourceData
from pulumi_like._rules.transform.pipeline import rules_of
from pulumi_like._rules.transform.submissions import Submission
from pulumi_like._runtime.core.cell import Cell
from pulumi_like._runtime.core.job import Job
from pulumi_like._runtime.site import NOWHERE, Site
from pulumi_like._sdk.model.node import Node
from pulumi_like._sdk.model.options import OPTIONS
from pulumi_like._sdk.model.references import class_of, node_for
from pulumi_like._sdk.model.resource import CustomResource, ProviderResource
from pulumi_like._sdk.model.run import Run
from pulumi_like._sdk.model.shapes import ANY, Shape
from pulumi_like._sdk.resources import registration
from pulumi_like._sdk.resources.component import ComponentResource
from pulumi_like._sdk.values.resource_outputs import State
from pulumi_like._sdk.values.sdk_lookup import described_inputs

_IN_REQUESTS = {option.request: name for name, option in OPTIONS.items() if option.transform}
_IN_REPLIES = {option.transform: name for name, option in OPTIONS.items() if option.transform}
#: What the engine copies from a parent, before the transforms.
_INHERITED = ("protect", "retain_on_delete", "deleted_with")


def class_and_shape(run: Run, node: Node) -> tuple[type, Shape]:
    """A resource's class and the shape of its inputs, from its SDK if another process made it."""
    shape = described_inputs(run, node) or ANY
    if node.input_shape is not None:
        return type(node.resource), shape
    if node.type.startswith(PROVIDER_PREFIX):
        return class_of(node.type) or ProviderResource, shape
    return class_of(node.type) or (CustomResource if node.custom else ComponentResource), shape


class SubmittedResource(ResourceData):
    """A resource as this program has submitted it, or as a transform's callback has shown it."""

    def __init__(self, run: Run, submission: Submission) -> None:
        node = self._node = submission.node
        super().__init__(node.urn, node.type, node.name, node.custom)
        self._run = run
        self._submission = submission
        self.parent = submission.parent
        self.cls, self.shape = class_and_shape(run, node)

    @cached_property
    def _request(self) -> pb.RegisterResourceRequest:
        return pb.RegisterResourceRequest.FromString(self._submission.request)

    @cached_property
    def _reply(self) -> pb.TransformResponse | None:
        reply = self._submission.reply
        return None if reply is None else pb.TransformResponse.FromString(reply)

    def _ancestors(self) -> Iterator[Submission]:
        by_urn = rules_of(self._run).submissions.by_urn
        ancestor = by_urn.get(self.parent)
        while ancestor is not None:
            yield ancestor
            ancestor = by_urn.get(ancestor.parent)

    @cached_property
    def site(self) -> Site:  # type: ignore[override]
        """For a resource of another process, the line of the component that it is part of."""
        lineage = (self._submission, *self._ancestors())
        return next((each.node.site for each in lineage if each.node.site != NOWHERE), NOWHERE)

    @cached_property
    def inputs(self) -> Mapping[str, Any]:  # type: ignore[override]
        return decode_struct(self._reply.properties if self._reply else self._request.object)

    @cached_property
    def options(self) -> Mapping[str, Any]:  # type: ignore[override]
        options = self._own_options()
        # A callback is shown what was inherited. Without one, we have to work that out.
        for ancestor in self._ancestors() if self._reply is None else ():
            theirs = SubmittedResource(self._run, ancestor)._own_options()
            options = {name: theirs[name] for name in _INHERITED if name in theirs} | options
        return options

    def _own_options(self) -> dict[str, Any]:
        message: Message = self._reply.options if self._reply else self._request
        names = _IN_REPLIES if self._reply else _IN_REQUESTS
        options = {names[f.name]: _plain(v) for f, v in message.ListFields() if f.name in names}
        if self._reply is None and self._request.deleteBeforeReplaceDefined:
            options["delete_before_replace"] = self._request.deleteBeforeReplace
        if "provider" in options:
            options["provider"] = _provider_urn(options["provider"])
        if "providers" in options:
            options["providers"] = {k: _provider_urn(v) for k, v in options["providers"].items()}
        return options

    @cached_property
    def property_dependencies(self) -> Mapping[str, Sequence[str]]:  # type: ignore[override]
        declared = self._request.propertyDependencies
        return {
            name: [*(declared[name].urns if name in declared else ()), *dependencies_in(value)]
            for name, value in self.inputs.items()
        }

    @cached_property
    def dependencies(self) -> Sequence[str]:  # type: ignore[override]
        through_inputs = (urn for urns in self.property_dependencies.values() for urn in urns)
        added = self._reply.options.depends_on if self._reply else ()
        return [*self._request.dependencies, *added, *through_inputs]

    @cached_property
    def _state(self) -> State:
        run, node = self._run, self._node
        if self._submission.request:
            cell: Cell = node.state
        else:
            node = self._node = node_for(run, self.urn)
            cell = Job(run.jobs, registration.fetch(run, node), "the state of {}", self.site, node)
        state: State = run.waits.block(cell)[0]
        return state

    @cached_property
    def outputs(self) -> Mapping[str, Any]:  # type: ignore[override]
        return {name: decode_value(value) for name, value in self._state.outputs.items()}

    @property
    def outputs_incomplete(self) -> bool:  # type: ignore[override]
        return self._state.incomplete

    @property
    def id(self) -> Any:
        return (self._state and (self._node.id or UNKNOWN)) if self.custom else None


def _provider_urn(reference: str) -> str:
    return reference.rpartition("::")[0]


def _plain(wire: Any) -> Any:
    if isinstance(wire, pb.Value):
        return decode_value(wire)
    if isinstance(wire, Message):
        return {field.name: _plain(value) for field, value in wire.ListFields()}
    if isinstance(wire, str | bool):
        return wire
    return dict(wire) if hasattr(wire, "keys") else list(map(_plain, wire))
