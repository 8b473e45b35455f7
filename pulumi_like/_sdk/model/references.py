"""From URNs to resource objects, through the table of types that provider SDKs fill on import."""

from __future__ import annotations

import sys
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeGuard, TypeVar

from pulumi_like._protocol import urn as urns
from pulumi_like._protocol.codec import UNKNOWN_STRING
from pulumi_like._protocol.values import ResourceRef
from pulumi_like._runtime.core.cell import NOTHING, VALUE, Cell
from pulumi_like._runtime.core.job import Job, Steps
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._sdk.model.node import Node
from pulumi_like._sdk.model.output_steps import Handle, flatten
from pulumi_like._sdk.model.run import Run, current_run, find_run

if TYPE_CHECKING:
    from pulumi_like._sdk.model.resource import ProviderResource, Resource

#: The one attribute in which a resource keeps its bookkeeping.
NODE = "_pulumi_node"


class ResourceBase:
    """The base of `Resource`, by which the modules that it is built on recognise one."""


class ResourceModule(ABC):
    """Turns references to the resources of one module of a package into objects.

    A provider may return a reference to a resource, which holds little more than a URN. Generated
    SDKs register a subclass with `register_resource_module`, so that the program gets an object of
    the right class.
    """

    @abstractmethod
    def version(self) -> Any:
        """Return the package's version as a `semver.Version`, or None to match any."""

    @abstractmethod
    def construct(self, name: str, typ: str, urn: str) -> Resource:
        """Return an object for a resource that is already registered.

        Args:
            name: The resource's name.
            typ: The resource's type token, which selects the class.
            urn: The resource's URN. Pass it to the class as `ResourceOptions(urn=urn)`.
        """


class ResourcePackage(ABC):
    """Turns references to the provider resources of one package into objects.

    Generated SDKs register a subclass with `register_resource_package`.
    """

    @abstractmethod
    def version(self) -> Any:
        """Return the package's version as a `semver.Version`, or None to match any."""

    @abstractmethod
    def construct_provider(self, name: str, typ: str, urn: str) -> ProviderResource:
        """Return an object for a provider resource that is already registered.

        Args:
            name: The provider resource's name.
            typ: The type token, `pulumi:providers:<package>`.
            urn: The provider resource's URN. Pass it to the class as `ResourceOptions(urn=urn)`.
        """


V = TypeVar("V", ResourceModule, ResourcePackage)

#: By `<package>:<module>`, which is a type token without its last part.
modules: dict[str, list[ResourceModule]] = {}
packages: dict[str, list[ResourcePackage]] = {}


def register_resource_module(pkg: str, mod: str, module: ResourceModule) -> None:
    """Register the factory for references to resources of the types `<pkg>:<mod>:*`.

    If several are registered, the newest that is compatible with the reference's version is used.

    Args:
        pkg: The package's name, such as `aws`.
        mod: The module's name, such as `s3/bucket`.
        module: The factory.
    """
    modules.setdefault(f"{pkg}:{mod}", []).append(module)


def register_resource_package(pkg: str, package: ResourcePackage) -> None:
    """Register the factory for references to a package's provider resources.

    Args:
        pkg: The package's name, such as `aws`.
        package: The factory.
    """
    packages.setdefault(pkg, []).append(package)


def _newest(candidates: list[V], wanted: str) -> V | None:
    """The newest that can stand for version `wanted`: same major version, and not older."""
    numbers = wanted.lstrip("v").replace("-", ".").replace("+", ".").split(".")[:3]
    floor = tuple(int(number) for number in numbers if number.isdigit())

    def rank(candidate: V) -> tuple[int, ...]:
        version = candidate.version()
        return () if version is None else (version.major, version.minor, version.patch)

    fitting = [
        candidate
        for candidate in reversed(candidates)
        if not floor or not rank(candidate) or floor <= rank(candidate) < (floor[0] + 1,)
    ]
    return max(fitting, key=rank, default=None)


def _builder(type_: str, version: str) -> ResourceModule | ResourcePackage | None:
    if type_.startswith(urns.PROVIDER_PREFIX):
        return _newest(packages.get(urns.package_of(type_), []), version)
    return _newest(modules.get(type_.rpartition(":")[0], []), version)


def class_of(type_: str) -> type | None:
    """The class that an imported provider SDK has for a type token."""
    builder = _builder(type_, "")
    # Generated SDKs keep the table that they build from; nothing else names a class.
    info = getattr(builder, "mod_info", None) or getattr(builder, "pkg_info", None) or {}
    name = info.get("class") or info.get("classes", {}).get(type_)
    if not name:
        return None
    __import__(info["fqn"])
    found: type | None = getattr(sys.modules[info["fqn"]], name, None)
    return found


def node_of(resource: object) -> Node:
    """Return the `Node` that holds a resource object's bookkeeping."""
    try:
        node: Node = resource.__dict__[NODE]
    except (AttributeError, KeyError):
        if is_mock(resource):
            return _node_for_mock(resource)
        if is_resource(resource):
            raise ProgramError(
                f"this {type(resource).__name__} is used before its constructor has called "
                "super().__init__(...)"
            ) from None
        raise ProgramError(f"expected a resource, not {type(resource).__name__}") from None
    return node


def is_resource(value: object) -> TypeGuard[Resource]:
    """`isinstance(value, Resource)`, for the modules that `Resource` is built on."""
    return issubclass(type(value), ResourceBase) or (
        isinstance(value, ResourceBase) and is_mock(value)
    )


def is_mock(value: object) -> bool:
    """Whether a test under `set_mocks` has put another object with a URN in a resource's place."""
    run = find_run()
    is_other = not issubclass(type(value), ResourceBase | Handle)
    return run is not None and run.settings.lenient and is_other and hasattr(value, "urn")


def _node_for_mock(mock: Any) -> Node:
    node = Node(mock, "", "", "", custom=hasattr(mock, "id"))

    def steps() -> Steps[None]:
        urn = (yield from flatten(mock.urn))[VALUE]
        id_ = (yield from flatten(getattr(mock, "id", "")))[VALUE]
        node.urn, node.id = (text if isinstance(text, str) else "" for text in (urn, id_))

    node.registered = node.state = Job(current_run().jobs, steps(), "", node.site)
    return node


def node_for(run: Run, urn: str) -> Node:
    """The node of a URN. For a resource that another process registered, one is made."""
    node = run.nodes.get(urn)
    if node is None:
        parsed = urns.parse(urn)
        node = run.nodes[urn] = Node(None, parsed.type, parsed.name, urn, custom=False)
        node.registered = Cell(NOTHING)
    return node


def resource_of(node: Node) -> Resource:
    """The object for a node; one with only a URN and an ID, if the program has none."""
    return current_run().plain_resource(node) if node.resource is None else node.resource


def has_sdk(reference: ResourceRef) -> bool:
    """Whether an imported provider SDK describes the resource's type."""
    return _builder(urns.parse(reference.urn).type, reference.package_version) is not None


def any_resource(run: Run, reference: ResourceRef) -> Resource:
    """The program's object for a reference, or one of its SDK's class, or else a plain one."""
    node = node_for(run, reference.urn)
    if node.id is None and reference.id is not None:
        node.custom, node.id = True, reference.id
    if node.resource is None:
        builder = _builder(node.type, reference.package_version)
        if isinstance(builder, ResourcePackage):
            node.resource = builder.construct_provider(node.name, node.type, node.urn)
        elif builder is not None:
            node.resource = builder.construct(node.name, node.type, node.urn)
    return resource_of(node)


def provider_among(
    providers: Mapping[str, ProviderResource], package: str
) -> ProviderResource | None:
    """The provider for a package. One under another key is refused rather than passed over."""
    if (provider := providers.get(package)) is None and not current_run().settings.lenient:
        for key, other in providers.items():
            if is_resource(other) and node_of(other).type == urns.PROVIDER_PREFIX + package:
                raise ProgramError(
                    f"the option providers has the provider for {package!r} under the key {key!r}, "
                    f"so the default provider would be used; use the key {package!r}, or a list"
                )
    return provider


def provider_for(run: Run, reference: str) -> Resource:
    """The provider that `<urn>::<id>` names."""
    urn, _, id_ = reference.rpartition("::")
    return any_resource(run, ResourceRef(urn, "" if id_ == UNKNOWN_STRING else id_))


def id_of(node: Node) -> Steps[str]:
    """A custom resource's ID, empty if unknown."""
    yield node.registered
    if node.id is None:
        yield node.state
    return node.id or ""


def provider_reference(provider: Resource) -> Steps[str]:
    """`<urn>::<id>`, once the engine knows the provider."""
    node = node_of(provider)
    id_ = yield from id_of(node)
    return f"{node.urn}::{id_ or UNKNOWN_STRING}"
