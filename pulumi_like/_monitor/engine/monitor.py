"""The ResourceMonitor and Engine services: each method, routed to the rules that answer it.

The only client is this SDK, which accepts secrets, references, partial values and byte strings,
so the flags with which an older client declines those are not looked at.
"""

from __future__ import annotations

from collections.abc import AsyncIterator, Awaitable, Callable
from typing import TYPE_CHECKING, Any

from pulumi_like._monitor.engine.cloud import Cloud
from pulumi_like._monitor.engine.deployment import Deployment, Fault
from pulumi_like._monitor.engine.functions import Functions
from pulumi_like._monitor.engine.hooks import HookRunner
from pulumi_like._monitor.engine.providers import Providers
from pulumi_like._monitor.engine.resources import Resources
from pulumi_like._protocol import pb
from pulumi_like._runtime.connection import InvokeCallback, RpcError
from pulumi_like._sdk.running.settings import Settings

if TYPE_CHECKING:
    from google.protobuf.message import Message


#: The names that SupportsFeature knows. Newer features show only in GetDeploymentInfo.
_FEATURES = frozenset(
    {
        *("secrets", "resourceReferences", "outputValues", "registerResourceOutputValues"),
        *("aliasSpecs", "replacementTrigger", "deletedWith", "replaceWith", "parameterization"),
        *("transforms", "invokeTransforms", "resourceHooks", "errorHooks", "sendsOptionsToHooks"),
    }
)
_EVERY_FEATURE = list(pb.ResourceMonitorFeature.keys())


class Monitor:
    """A `Service` for one run. A call suspends only if a callback or the cloud does."""

    def __init__(
        self,
        settings: Settings,
        cloud: Cloud | None = None,
        *,
        unique_urns: bool = True,
        continue_on_error: bool = False,
        output_values: bool = True,
    ) -> None:
        self._features = [f for f in _EVERY_FEATURE if output_values or "OUTPUT_VALUES" not in f]
        self.deployment = Deployment(settings, cloud or Cloud(), unique_urns, continue_on_error)
        self._providers = Providers(self.deployment)
        hooks = HookRunner(self.deployment)
        resources = Resources(self.deployment, self._providers, hooks)
        self._functions = Functions(self.deployment, self._providers)
        self._operations: dict[str, Callable[[Any], Awaitable[Message | None]]] = {
            "RegisterResource": resources.register,
            "RegisterResourceOutputs": resources.register_outputs,
            "ReadResource": resources.read,
            "ExistsResource": self._functions.exists,
            "Invoke": self._functions.invoke,
            "Call": self._functions.call,
        }
        self._bookkeeping: dict[str, Callable[[Any], Message | None]] = {
            "GetDeploymentInfo": self._deployment_info,
            "SupportsFeature": lambda asked: pb.SupportsFeatureResponse(
                hasSupport=asked.id in _FEATURES
            ),
            "RegisterPackage": lambda package: pb.RegisterPackageResponse(
                ref=self._providers.register_package(package)
            ),
            "RegisterStackTransform": self._add_transform,
            "RegisterStackInvokeTransform": self._add_invoke_transform,
            "RegisterResourceHook": hooks.register,
            "RegisterErrorHook": hooks.register,
            "Log": self.deployment.logs.append,
            # There is nothing to delete, and no CLI whose version could be wrong.
            "SignalAndWaitForShutdown": lambda _: None,
            "RequirePulumiVersion": lambda _: pb.RequirePulumiVersionResponse(),
        }

    @property
    def faults(self) -> list[Fault]:
        return self.deployment.faults

    async def handle(self, method: str, request: Message) -> Message:
        if operation := self._operations.get(method):
            response = await operation(request)
        elif answer := self._bookkeeping.get(method):
            response = answer(request)
        else:
            raise RpcError("UNIMPLEMENTED", f"the embedded monitor does not serve {method}")
        return pb.Empty() if response is None else response

    def needs_the_loop(self, request: Message) -> bool:
        deployment, token = self.deployment, getattr(request, "tok", "")
        return bool(token and (deployment.invoke_transforms or deployment.cloud.is_real(token)))

    def stream(self, method: str, request: Message) -> AsyncIterator[Message]:
        if method != "StreamInvoke" or not isinstance(request, pb.ResourceInvokeRequest):
            raise RpcError("UNIMPLEMENTED", f"the embedded monitor does not stream {method}")
        return self._functions.stream(request)

    def attach_callbacks(self, invoke: InvokeCallback) -> str:
        return self.deployment.callbacks.attach(invoke)

    def _add_transform(self, callback: pb.Callback) -> None:
        self.deployment.stack_transforms += (callback,)

    def _add_invoke_transform(self, callback: pb.Callback) -> None:
        self.deployment.invoke_transforms += (callback,)

    def _deployment_info(self, _: pb.Empty) -> pb.DeploymentInfo:
        settings = self.deployment.settings
        return pb.DeploymentInfo(
            project=settings.project,
            stack=settings.stack,
            organization=settings.organization,
            config=settings.config,
            configSecretKeys=sorted(settings.secret_keys),
            dryRun=settings.dry_run,
            parallel=settings.parallel,
            supportedFeatures=self._features,
        )
