"""What stands behind the monitor in place of providers, and what the monitor tells it."""

from __future__ import annotations

from collections.abc import AsyncIterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from pulumi_like._protocol import pb
from pulumi_like._protocol.codec import decode_struct
from pulumi_like._protocol.urn import PROVIDER_PREFIX

Kind = Literal["custom", "component", "remote", "provider", "read"]
Status = Literal["pending", "ok", "failed", "skipped"]


class ProviderError(Exception):
    """A provider could not do what it was asked. The text is shown to the user."""


@dataclass(slots=True, eq=False, repr=False)
class Registration:
    """A resource as the engine sees it after inheritance and transforms.

    Values stay in their messages until someone asks for them, which most tests never do.
    """

    urn: str
    kind: Kind
    #: The request, rewritten to hold the final inputs and options.
    request: pb.RegisterResourceRequest
    parent: Registration | None = None
    #: What a child is transformed by: this resource's transforms, then its ancestors'.
    transforms: tuple[pb.Callback, ...] = ()
    #: Before the operation, the ID to read or import, if any.
    id: str = ""
    outputs: pb.Struct | None = None
    status: Status = "pending"
    is_default_provider: bool = False
    children: list[Registration] = field(default_factory=list)
    #: The digests of the files behind its assets and archives, by path, if the cloud read them.
    digests: dict[str, str] = field(default_factory=dict)
    #: What stands for its name in placeholders that would otherwise be another resource's too.
    label: str = ""

    @property
    def type(self) -> str:
        return self.request.type

    @property
    def name(self) -> str:
        return self.request.name

    @property
    def custom(self) -> bool:
        return self.request.custom

    @property
    def provider(self) -> str:
        return self.request.provider

    @property
    def inputs(self) -> dict[str, object]:
        return decode_struct(self.request.object)


def copy_of(request: pb.RegisterResourceRequest) -> pb.RegisterResourceRequest:
    """For rewriting the inputs, which the sender of a request reads again."""
    copied = pb.RegisterResourceRequest()
    copied.CopyFrom(request)
    return copied


def kind_of(request: pb.RegisterResourceRequest) -> Kind:
    if request.custom:
        return "provider" if request.type.startswith(PROVIDER_PREFIX) else "custom"
    return "remote" if request.remote else "component"


@dataclass(slots=True, eq=False, repr=False)
class FunctionRequest:
    """An invoke, a stream or a method call, after transforms."""

    kind: Literal["invoke", "stream", "method"]
    token: str
    args: dict[str, Any]
    provider: str
    source: pb.SourcePosition
    #: A method's resource, which is not among `args`.
    receiver: Registration | None = None
    #: The URNs that each argument of a method depends on.
    dependencies: dict[str, list[str]] = field(default_factory=dict)
    #: One result, or for a stream each of them; none if the call failed or was not made.
    results: list[dict[str, object]] = field(default_factory=list)
    #: Cleared by a cloud that made its answer up.
    mocked: bool = True


class ProviderAnswer(NamedTuple):
    """What a provider answers about a resource."""

    id: str = ""
    #: None for the same as the inputs.
    outputs: dict[str, object] | None = None
    #: Whether inputs that `outputs` does not name are outputs too.
    echo: bool = False
    #: The resource was not looked at, so its ID and missing outputs are unknown.
    unknown: bool = False
    #: Pass the answer on as it is, without the ID or the secrecy that the engine would add.
    verbatim: bool = False


class Child(NamedTuple):
    """A resource that a remote component's library would have registered."""

    type: str
    name: str
    inputs: dict[str, object]
    custom: bool
    children: list[Child]


class Cloud:
    """Providers that know nothing: a resource's outputs are its inputs, and functions are empty."""

    #: The schemas of the real providers that stand behind it, once the run has ended.
    schemas: Sequence[Mapping[str, object]] = ()

    async def create(self, resource: Registration) -> ProviderAnswer:
        """Create a custom resource, a provider, or a remote component that nobody constructs."""
        return ProviderAnswer()

    async def read(self, resource: Registration) -> ProviderAnswer:
        return ProviderAnswer()

    async def exists(self, type_: str, id_: str, provider: str) -> bool:
        return True

    def is_deployed(self, resource: Registration) -> bool:
        """Whether a resource exists already, so that a preview need not wait for it."""
        return False

    def is_real(self, token: str) -> bool:
        """Whether a provider's own code answers, which lives on the run's loop."""
        return False

    def constructs(self, resource: Registration) -> bool:
        """Whether a real library stands behind this remote component."""
        return False

    async def construct(self, resource: Registration) -> pb.RegisterResourceResponse:
        """Have the library register a remote component and its children on the monitor."""
        raise NotImplementedError

    def children(self, resource: Registration) -> list[Child] | None:
        """What stands for the work of a remote component's library, if anything does."""
        return None

    def observe(self, resource: Registration) -> None:
        """Hear of a local component or a default provider, which need no answer."""

    def find(self, urn: str) -> ProviderAnswer | None:
        """A resource that an answer of this cloud refers to, although nobody registered it."""
        return None

    async def invoke(self, request: FunctionRequest) -> dict[str, object]:
        return {}

    async def call(self, request: FunctionRequest) -> dict[str, object]:
        return {}

    async def stream(self, request: FunctionRequest) -> AsyncIterator[dict[str, object]]:
        yield await self.invoke(request)
