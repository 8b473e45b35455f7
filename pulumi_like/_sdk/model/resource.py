"""The base classes of resources.

Their subclasses own the attribute namespace, so all bookkeeping lives in one `Node`.
"""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from typing import Any

from pulumi_like._protocol import urn as urns
from pulumi_like._sdk.model import references
from pulumi_like._sdk.model.annotations import Inputs
from pulumi_like._sdk.model.node import Node
from pulumi_like._sdk.model.options import ResourceOptions
from pulumi_like._sdk.model.output import Output
from pulumi_like._sdk.model.references import node_of
from pulumi_like._sdk.model.run import current_run

ROOT_STACK_RESOURCE = None
"""Use as `Alias(parent=ROOT_STACK_RESOURCE)` for a resource that used to have no parent."""


class _FromNode:
    """An attribute that reads from the node until a subclass assigns its own."""

    def __init__(self, read: Callable[[Node], object]) -> None:
        self._read = read

    def __get__(self, resource: Resource | None, _: type | None = None) -> Any:
        return self if resource is None else self._read(node_of(resource))


class Translating:
    """The base of `Resource` whose methods a subclass overrides to rename its properties."""

    def translate_output_property(self, prop: str) -> str:
        """Return the Python name for the provider's property `prop`.

        Override this to rename outputs. It is used only if the inputs are not an `input_type`.
        """
        return prop

    def translate_input_property(self, prop: str) -> str:
        """Return the provider's name for the Python property `prop`.

        Override this to rename inputs. It is used only if the inputs are not an `input_type`.
        """
        return prop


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
            run = current_run("Declaring a resource", needs_engine=True)
            run.declare(run, self, t, name, custom, props, opts, remote, package_ref)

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
