"""Components, and the objects and URNs that stand for resources of other processes."""

from __future__ import annotations

from collections.abc import Awaitable, Sequence

from pulumi_like._protocol import urn as urns
from pulumi_like._runtime.core.job import Job, Steps
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._runtime.site import caller
from pulumi_like._sdk.model.annotations import Input, Inputs
from pulumi_like._sdk.model.node import Node
from pulumi_like._sdk.model.options import ResourceOptions
from pulumi_like._sdk.model.output import Output
from pulumi_like._sdk.model.references import NODE, node_of
from pulumi_like._sdk.model.resource import CustomResource, ProviderResource, Resource
from pulumi_like._sdk.model.run import current_run
from pulumi_like._sdk.resources import registration
from pulumi_like._sdk.resources.declaration import adopt
from pulumi_like._sdk.values.serialize import Serializer, await_mapping


class ComponentResource(Resource):
    """A resource that groups other resources and has no cloud object of its own.

    Subclass it, declare the children with `parent=self`, and finish with `register_outputs`:

        class Site(ComponentResource):
            def __init__(self, name, opts=None):
                super().__init__("acme:index:Site", name, None, opts)
                page = Stash(f"{name}-page", input="hello", opts=ResourceOptions(parent=self))
                self.register_outputs({"page": page.output})

    The arguments and errors are those of `Resource`. With `remote=True`, a provider plugin declares
    the children.
    """

    def __init__(
        self,
        t: str,
        name: str,
        props: Inputs | None = None,
        opts: ResourceOptions | None = None,
        remote: bool = False,
        package_ref: Awaitable[str | None] | None = None,
    ) -> None:
        Resource.__init__(self, t, name, False, props, opts, remote, False, package_ref)

    def register_outputs(self, outputs: Input[Inputs]) -> None:
        """Record the component's outputs, and tell the engine that it is complete.

        Args:
            outputs: The values by name. Any of them, or the whole mapping, may be an Output.

        Raises:
            RunError: The method was already called for this component.
        """
        run, site = current_run("register_outputs()"), caller()
        if run.settings.lenient and (NODE not in vars(self) or node_of(self).has_outputs):
            return  # tests patch the constructor away
        node = node_of(self)
        if node.has_outputs:
            raise ProgramError(f"register_outputs() was already called for {node}")
        node.has_outputs = True

        def steps() -> Steps[None]:
            values = yield from await_mapping(outputs or None, "outputs")
            if values is not None:
                serializer = Serializer(run, site, "output").add(values)
                yield from registration.register_outputs(run, node, serializer)

        Job(run.jobs, steps(), "the outputs of {}", site, node, required=True).start()


def plain_resource(node: Node) -> Resource:
    """Give a node of another process an object of a base class, with only its URN and ID."""
    if not node.type.startswith(urns.PROVIDER_PREFIX):
        return adopt(CustomResource, node) if node.custom else adopt(ComponentResource, node)
    provider = adopt(ProviderResource, node)
    provider.package = urns.package_of(node.type)
    return provider


def create_urn(
    name: Input[str],
    type_: Input[str],
    parent: Resource | Input[str] | None = None,
    project: str | None = None,
    stack: str | None = None,
) -> Output[str]:
    """Compute the URN that a resource would have, for use as an alias for example.

    Args:
        name: The resource's name.
        type_: The resource's type token.
        parent: The parent or its URN, if the resource has one.
        project: The project, by default the current one. Ignored if there is a parent.
        stack: The stack, by default the current one. Ignored if there is a parent.
    """
    settings = current_run("create_urn()").settings

    def build(parts: Sequence[str]) -> str:
        name, type_, parent_urn = parts
        if not parent_urn:
            return urns.build(stack or settings.stack, project or settings.project, "", type_, name)
        owner = urns.parse(parent_urn)
        return urns.build(owner.stack, owner.project, parent_urn, type_, name)

    parent_urn = parent.urn if isinstance(parent, Resource) else parent or ""
    return Output.all(name, type_, parent_urn).apply(build)
