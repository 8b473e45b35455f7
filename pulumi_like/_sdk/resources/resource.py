"""The resource classes.

Their subclasses own the attribute namespace, so all bookkeeping lives in one `Node`.
"""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Sequence
from typing import Any

from pulumi_like._protocol import urn as urns
from pulumi_like._runtime.context import current_run
from pulumi_like._runtime.core.job import Job, Steps
from pulumi_like._runtime.core.node import Node
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._runtime.site import caller
from pulumi_like._sdk.model import references
from pulumi_like._sdk.model.annotations import Input, Inputs
from pulumi_like._sdk.model.output import Output
from pulumi_like._sdk.model.references import NODE, node_of
from pulumi_like._sdk.options.table import ResourceOptions
from pulumi_like._sdk.resources import registration
from pulumi_like._sdk.resources.declaration import adopt, declare
from pulumi_like._sdk.values.resource_outputs import Translating
from pulumi_like._sdk.values.serialize import Serializer, await_mapping

ROOT_STACK_RESOURCE = None
"""Use as `Alias(parent=ROOT_STACK_RESOURCE)` for a resource that used to have no parent."""


class _FromNode:
    """An attribute that reads from the node until a subclass assigns its own."""

    def __init__(self, read: Callable[[Node], object]) -> None:
        self._read = read

    def __get__(self, resource: Resource | None, _: type | None = None) -> Any:
        return self if resource is None else self._read(node_of(resource))


class Resource(Translating, references.ResourceBase):
    """The base of all resources. Subclass `CustomResource` or `ComponentResource` instead.

    The constructor queues the registration and returns without waiting for the engine.

    Args:
        t: The type token, such as `aws:s3/bucket:Bucket`.
        name: A name that is unique among resources with the same type and the same parent types.
        custom: True if a provider manages the resource, and False for a component.
        props: The inputs. Each key also becomes an attribute that holds the output of that name.
        opts: Options that control how the resource is managed.
        remote: True for a component that a provider plugin constructs.
        dependency: True to skip the declaration, for a placeholder object.
        package_ref: For a parameterized package, the result of `runtime.register_package`.

    Raises:
        TypeError: The type, name, inputs, options or parent are of the wrong type.
        RunError: The URN is already taken, the name comes from an Output, or no program is running.
    """

    # Private in name only: programs and libraries read them.
    _name = _FromNode(lambda node: node.name)
    _type = _FromNode(lambda node: node.type)

    def __init__(
        self,
        t: str,
        name: str,
        custom: bool,
        props: Inputs | None = None,
        opts: ResourceOptions | None = None,
        remote: bool = False,
        dependency: bool = False,
        package_ref: Awaitable[str | None] | None = None,
    ) -> None:
        if not dependency:
            declare(self, t, name, custom, props, opts, remote, package_ref)

    @property
    def urn(self) -> Output[str]:
        """The URN, which identifies the resource in the engine's state."""
        node_of(self)  # explains a use before the constructor has run
        urn: Output[str] = self.__dict__["urn"]
        return urn

    @property
    def pulumi_resource_type(self) -> str:
        """The type token, such as `aws:s3/bucket:Bucket`."""
        return node_of(self).type

    @property
    def pulumi_resource_name(self) -> str:
        """The name that the program gave the resource."""
        return node_of(self).name

    def get_provider(self, module_member: str) -> ProviderResource | None:
        """Return the explicit provider that a child of this resource would inherit, or None.

        Args:
            module_member: A type or function token. Only its package, before the first colon, is
                used.
        """
        return node_of(self).providers.get(module_member.partition(":")[0])

    def __repr__(self) -> str:
        node = self.__dict__.get(references.NODE)
        return f"<{node}>" if node else super().__repr__()

    def __deepcopy__(self, _: object) -> Resource:
        """A copy would stand for the same resource, so it is the same object."""
        return self


class CustomResource(Resource):
    """A resource that a provider creates, updates and deletes.

    Each key of `props` becomes an attribute that holds the output of that name. Use None for a
    property that is only an output:

        file = CustomResource("local:index:File", "readme", {"content": "hi", "sha": None})
        export("sha", file.sha)

    The arguments and errors are those of `Resource`.
    """

    def __init__(
        self,
        t: str,
        name: str,
        props: Inputs | None = None,
        opts: ResourceOptions | None = None,
        dependency: bool = False,
        package_ref: Awaitable[str | None] | None = None,
    ) -> None:
        Resource.__init__(self, t, name, True, props, opts, False, dependency, package_ref)

    @property
    def id(self) -> Output[str]:
        """The ID that the provider assigned. It is unknown while previewing the creation."""
        node_of(self)  # explains a use before the constructor has run
        id_: Output[str] = self.__dict__["id"]
        return id_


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

        Job(run, steps(), "the outputs of {}", site, node, required=True).start()


class ProviderResource(CustomResource):
    """An explicitly configured provider, for the options `provider` and `providers`.

    Use one to deploy to a second region or account, for example.

    Args:
        pkg: The provider's package, such as `aws`.
        name: The name of this provider resource.
        props: The provider's configuration.
        opts: Options that control how the resource is managed.
        dependency: True to skip the declaration, for a placeholder object.
        package_ref: For a parameterized package, the result of `runtime.register_package`.
    """

    package: str
    """The name of the package that the provider serves."""

    def __init__(
        self,
        pkg: str,
        name: str,
        props: Inputs | None = None,
        opts: ResourceOptions | None = None,
        dependency: bool = False,
        package_ref: Awaitable[str | None] | None = None,
    ) -> None:
        type_ = urns.PROVIDER_PREFIX + pkg
        CustomResource.__init__(self, type_, name, props, opts, dependency, package_ref)
        self.package = pkg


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
