"""`MockMonitor`: the embedded monitor, with a test's `Mocks` in the place of providers."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from pulumi_like._monitor.engine.cloud import (
    Cloud,
    FunctionRequest,
    ProviderAnswer,
    ProviderError,
    Registration,
)
from pulumi_like._monitor.engine.monitor import Monitor
from pulumi_like._protocol import pb
from pulumi_like._protocol import urn as urns
from pulumi_like._protocol.codec import encode_struct
from pulumi_like._runtime.connection import RpcError
from pulumi_like._sdk.model.run import Run
from pulumi_like.compat._mocking.types import MockCallArgs, MockResourceArgs, Mocks
from pulumi_like.compat._mocking.values import for_mock, from_mock

if TYPE_CHECKING:
    from google.protobuf.message import Message


def _served(method: str) -> Callable[[MockMonitor, Any], Any]:
    def serve(self: MockMonitor, request: Any) -> Any:
        return self._run.complete(self._answer(method, request))

    serve.__name__ = method
    return serve


class MockMonitor:
    """Give one to `set_mocks` to look into it, or override its methods to see whole requests."""

    class ResourceRegistration(NamedTuple):
        urn: str
        id: str
        state: dict[str, Any]

    def __init__(self, mocks: Mocks) -> None:
        self.mocks = mocks
        #: What the mocks answered, by URN. Add an entry to give a reference something to refer to.
        self.resources: dict[str, MockMonitor.ResourceRegistration] = {}

    def _connect(self, run: Run) -> Monitor:
        self._run, self._cloud = run, _MockCloud(run, self)
        # Tests that read whole requests expect plain values in them, as the official monitor gets.
        self._embedded = Monitor(
            replace(run.settings, config={}), self._cloud, unique_urns=False, output_values=False
        )
        self._embedded.deployment.urn_of = self._urn_of  # type: ignore[method-assign]
        return self._embedded

    def _urn_of(self, request: pb.RegisterResourceRequest) -> str:
        return self.make_urn(request.parent, request.type, request.name)

    def make_urn(self, parent: str, type_: str, name: str) -> str:
        """Unlike the engine's URNs these name just the parent's own type, even the stack's."""
        settings = self._run.settings
        types = f"{urns.parse(parent).type}${type_}" if parent else type_
        return f"urn:pulumi:{settings.stack}::{settings.project}::{types}::{name}"

    def get_registered_resources(self) -> dict[str, ResourceRegistration]:
        """The resources so far, by URN."""
        return dict(self.resources)

    def get_registered_transforms(self) -> list[Any]:
        """The stack transforms that are left for a mock to run: none, since they run anyway."""
        return []

    get_registered_invoke_transforms = get_registered_transforms

    async def _answer(self, method: str, request: Any) -> Message:
        """`request` may be of the official package's class, if a test makes the call itself."""
        try:
            response = await self._embedded.handle(method, request)
        except RpcError:
            # The test is to see its own exception. Later tests are not to see it at all.
            faults = self._embedded.faults
            cause = faults.pop().exception if faults else None
            if cause is None or isinstance(cause, ProviderError):
                raise
            raise cause from None
        if method == "RegisterResource" and not (request.custom or request.remote):
            assert isinstance(response, pb.RegisterResourceResponse)
            component = self._embedded.deployment.resources[response.urn]
            if component.type != urns.STACK_TYPE:
                encode_struct((await self._cloud.create(component)).outputs or {}, response.object)
        return response

    Call = _served("Call")
    ExistsResource = _served("ExistsResource")
    GetDeploymentInfo = _served("GetDeploymentInfo")
    Invoke = _served("Invoke")
    ReadResource = _served("ReadResource")
    RegisterErrorHook = _served("RegisterErrorHook")
    RegisterPackage = _served("RegisterPackage")
    RegisterResource = _served("RegisterResource")
    RegisterResourceHook = _served("RegisterResourceHook")
    RegisterResourceOutputs = _served("RegisterResourceOutputs")
    RegisterStackInvokeTransform = _served("RegisterStackInvokeTransform")
    RegisterStackTransform = _served("RegisterStackTransform")
    SignalAndWaitForShutdown = _served("SignalAndWaitForShutdown")
    SupportsFeature = _served("SupportsFeature")


class _MockCloud(Cloud):
    def __init__(self, run: Run, monitor: MockMonitor) -> None:
        self._run = run
        self._monitor = monitor

    async def create(self, resource: Registration) -> ProviderAnswer:
        custom = None if resource.kind == "read" else resource.custom
        inputs, provider = for_mock(self._run, resource.inputs), self._explicit(resource.provider)
        if resource.kind == "provider" and inputs.get("version") == resource.request.version:
            del inputs["version"]  # the engine's addition, which the official mocks do not make
        id_, outputs = self._monitor.mocks.new_resource(
            MockResourceArgs(
                resource.type, resource.name, inputs, provider, resource.id, custom, []
            )
        )
        self._monitor.resources[resource.urn] = MockMonitor.ResourceRegistration(
            resource.urn, id_, outputs
        )
        return ProviderAnswer(id_ or "", await from_mock(self._run, outputs), verbatim=True)

    read = create

    def _explicit(self, reference: str) -> str:
        provider = self._monitor._embedded.deployment.resources.get(reference.rpartition("::")[0])
        return "" if provider is not None and provider.is_default_provider else reference

    async def exists(self, type_: str, id_: str, provider: str) -> bool:
        known = self._monitor.resources.values()
        return any(each.id == id_ and urns.parse(each.urn).type == type_ for each in known)

    def find(self, urn: str) -> ProviderAnswer | None:
        seeded = self._monitor.resources.get(urn)
        return seeded and ProviderAnswer(seeded.id, seeded.state)

    async def invoke(self, request: FunctionRequest) -> dict[str, object]:
        args, provider = for_mock(self._run, request.args), self._explicit(request.provider)
        result = self._monitor.mocks.call(MockCallArgs(request.token, args, provider))
        if isinstance(result, tuple | list):
            result, failures = result
            if failures:
                raise ProviderError("; ".join(f"{reason} ({name})" for name, reason in failures))
        return await from_mock(self._run, result)

    call = invoke
