"""Everything that the monitor has been told in one run, shared by the parts that apply rules."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from pulumi_like._monitor.engine.callbacks import CallbackClient
from pulumi_like._monitor.engine.cloud import Cloud, FunctionRequest, ProviderError, Registration
from pulumi_like._protocol import pb, urn
from pulumi_like._runtime.connection import RpcError
from pulumi_like._runtime.errors import RunError
from pulumi_like._sdk.running.settings import Settings


class Fault(NamedTuple):
    """Something for which the engine fails a deployment, whatever the program makes of it."""

    message: str
    urn: str = ""
    exception: BaseException | None = None


@dataclass(eq=False)
class Deployment:
    settings: Settings
    cloud: Cloud
    #: Whether to refuse a URN that is taken, and a parent or provider that is not registered.
    unique_urns: bool = True
    continue_on_error: bool = False

    callbacks: CallbackClient = field(default_factory=CallbackClient)
    resources: dict[str, Registration] = field(default_factory=dict)
    requests: list[FunctionRequest] = field(default_factory=list)
    logs: list[pb.LogRequest] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    #: The errors of providers' functions, which fail a run only if the program lets them.
    refusals: list[str] = field(default_factory=list)
    stack_transforms: tuple[pb.Callback, ...] = ()
    invoke_transforms: tuple[pb.Callback, ...] = ()
    #: How many resources there are, but for the root and the default providers.
    declared_count: int = 0

    def urn_of(self, request: pb.RegisterResourceRequest) -> str:
        stack, project = self.settings.stack, self.settings.project
        return urn.build(stack, project, request.parent, request.type, request.name)

    def add(self, resource: Registration) -> None:
        if self.unique_urns and (first := self.resources.get(resource.urn)):
            raise self.abort(_duplicate(first, resource), resource.urn)
        self.resources[resource.urn] = resource
        if resource.parent is not None:
            resource.parent.children.append(resource)
            self.declared_count += 1

    def parent_of(self, request: pb.RegisterResourceRequest) -> Registration | None:
        parent = self.resources.get(request.parent)
        if parent is None and request.parent and self.unique_urns:
            raise self.abort(f"the parent of {request.name!r} is not registered: {request.parent}")
        return parent

    def abort(self, message: str, urn: str = "", cause: BaseException | None = None) -> RpcError:
        """Fail the deployment, and return the error to answer the present call with."""
        self.faults.append(Fault(message, urn, cause))
        return RpcError("UNKNOWN", message)

    def warn(self, message: str, urn: str = "") -> None:
        self.logs.append(pb.LogRequest(severity=pb.WARNING, message=message, urn=urn))


def describe(error: BaseException) -> str:
    """The text for an exception that came out of the cloud."""
    if isinstance(error, ProviderError | RpcError | RunError):
        return str(error)
    return f"{type(error).__name__}: {error}"


def _duplicate(first: Registration, second: Registration) -> str:
    message = f"Duplicate resource URN '{second.urn}'; try giving it a unique name"
    position = first.request.sourcePosition
    if position.uri:
        message += f" (the other is declared at {position.uri.rpartition('/')[2]}:{position.line})"
    return message
