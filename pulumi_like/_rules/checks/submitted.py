"""A program's resources as `ResourceData`, decoded only as far as a check reads them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from pulumi_like._protocol import pb
from pulumi_like._protocol import urn as urns
from pulumi_like._protocol.codec import decode_struct, decode_value
from pulumi_like._protocol.urn import PROVIDER_PREFIX, package_of
from pulumi_like._protocol.values import UNKNOWN, Secret, dependencies_in
from pulumi_like._rules.checks.rules import Check
from pulumi_like._rules.transform.pipeline import rules_of
from pulumi_like._rules.transform.submissions import Submission
from pulumi_like._rules.views.data import ResourceData, class_for, is_of_providers, options_in
from pulumi_like._runtime.core.cell import Cell
from pulumi_like._runtime.core.job import Job
from pulumi_like._runtime.site import NOWHERE, Site
from pulumi_like._sdk.model.node import Node
from pulumi_like._sdk.model.options import OPTIONS
from pulumi_like._sdk.model.references import node_for
from pulumi_like._sdk.model.run import Run
from pulumi_like._sdk.resources import registration
from pulumi_like._sdk.values.resource_outputs import State
from pulumi_like._sdk.values.sdk_lookup import input_shape

_INHERITED = [name for name, option in OPTIONS.items() if option.inherited]


class SubmittedResource(ResourceData):
    """A resource as this program has submitted it, or as a transform's callback has shown it."""

    def __init__(self, run: Run, submission: Submission) -> None:
        node = self._node = submission.node
        super().__init__(node.urn, node.type, node.name, node.custom)
        self._run = run
        self._submission = submission
        self.parent = submission.parent
        self.shape, self.cls = input_shape(run, node), class_for(node)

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

    @property
    def ancestors(self) -> Sequence[str]:  # type: ignore[override]
        return [each.node.urn for each in self._ancestors()]

    @cached_property
    def site(self) -> Site:  # type: ignore[override]
        """For a resource of another process, the line of the component that it is part of."""
        if self._submission.node.site != NOWHERE:
            return self._submission.node.site
        return next((a.node.site for a in self._ancestors() if a.node.site != NOWHERE), NOWHERE)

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

    @property
    def ignored(self) -> Sequence[str]:
        return self._reply.options.ignore_changes if self._reply else self._request.ignoreChanges

    def _own_options(self) -> dict[str, Any]:
        return options_in(self._reply.options if self._reply else self._request)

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


class DefaultProviders:
    """The providers that the engine makes from the stack's settings, for the checks that name them.

    The engine tells a program nothing of them, so each is judged with the first resource to use it.
    """

    def __init__(self, run: Run) -> None:
        self._run = run
        self._checks: list[Check] = []
        #: By package.
        self.seen: dict[str, ResourceData] = {}
        self._checks_run: dict[str, int] = {}

    def note(self, check: Check) -> None:
        if any(map(is_of_providers, check.selection)):
            self._checks.append(check)

    def to_review(self, user: SubmittedResource) -> list[tuple[ResourceData, list[Check]]]:
        """A resource's default provider, if it has one, and the checks that have yet to see it."""
        if not self._checks or user.type.startswith((PROVIDER_PREFIX, "pulumi:")):
            return []
        package = package_of(user.type)
        checks = self._checks[self._checks_run.get(package, 0) :]
        if (
            not checks
            or not (user.custom or user._node.remote)
            or self._has_provider(user, package)
        ):
            return []
        self._checks_run[package] = len(self._checks)
        return [(self.seen.setdefault(package, self._describe(package, user.site)), checks)]

    def _has_provider(self, user: SubmittedResource, package: str) -> bool:
        """The engine may still have to hand it down from an ancestor."""
        for each in (user, *(SubmittedResource(self._run, a) for a in user._ancestors())):
            options = each._own_options()
            for urn in (options.get("provider"), options.get("providers", {}).get(package)):
                if urn and urns.parse(urn).type == PROVIDER_PREFIX + package:
                    return urn in rules_of(self._run).submissions.by_urn
        return False

    def _describe(self, package: str, site: Site) -> ResourceData:
        settings, type_ = self._run.settings, PROVIDER_PREFIX + package
        urn = urns.build(settings.stack, settings.project, "", type_, "default")
        node, data = (
            Node(None, type_, "default", urn, True),
            ResourceData(urn, type_, "default", True),
        )
        data.shape, data.cls = input_shape(self._run, node), class_for(node)
        data.site, data.is_default_provider = site, True
        data.inputs = {
            key.partition(":")[2]: Secret(value) if key in settings.secret_keys else value
            for key, value in settings.config.items()
            if key.startswith(f"{package}:")
        }
        return data
