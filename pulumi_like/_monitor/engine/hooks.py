"""Resource hooks and error hooks. With no prior state, only those of a create ever run."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeVar

from pulumi_like._monitor.engine.cloud import ProviderError, Registration
from pulumi_like._monitor.engine.deployment import Deployment
from pulumi_like._monitor.engine.transforms import write_options
from pulumi_like._protocol import pb
from pulumi_like._runtime.connection import RpcError

if TYPE_CHECKING:
    from google.protobuf.message import Message


_Registered = pb.RegisterResourceHookRequest | pb.RegisterErrorHookRequest
_Hook = TypeVar("_Hook", bound=_Registered)
_Request = TypeVar("_Request", pb.ResourceHookRequest, pb.ErrorHookRequest)
_Response = TypeVar("_Response", pb.ResourceHookResponse, pb.ErrorHookResponse)


class HookRunner:
    def __init__(self, deployment: Deployment) -> None:
        self._deployment = deployment
        self._hooks: dict[str, _Registered] = {}

    def register(self, hook: _Registered) -> None:
        if not hook.name:
            raise RpcError("UNKNOWN", "a hook's name cannot be empty")
        if hook.name in self._hooks and self._deployment.unique_urns:
            raise RpcError("UNKNOWN", f"a hook is already registered for the name {hook.name!r}")
        self._hooks[hook.name] = hook

    async def run(self, moment: str, resource: Registration) -> None:
        """Run the `before` or `after` hooks of a create. Raises `ProviderError` if one fails."""
        if self._deployment.settings.lenient:  # tests for the official mocks expect none to run
            return
        for name in getattr(resource.request.hooks, f"{moment}_create"):
            hook = self._find(name, pb.RegisterResourceHookRequest)
            if self._deployment.settings.dry_run and not hook.on_dry_run:
                continue
            request = _describe(resource, pb.ResourceHookRequest())
            if moment == "after" and resource.outputs is not None:
                request.id = resource.id
                request.new_outputs.CopyFrom(resource.outputs)
            if error := (await self._call(hook, request, pb.ResourceHookResponse)).error:
                message = f'{moment} hook "{name}" failed: {error}'
                if not hook.ignore_errors:
                    raise ProviderError(message)
                self._deployment.warn(message, resource.urn)

    async def wants_retry(self, resource: Registration, errors: list[str]) -> bool:
        """Tell the error hooks of a failed create. `errors` has the newest first."""
        retry = False
        for name in resource.request.hooks.on_error:
            hook = self._find(name, pb.RegisterErrorHookRequest)
            request = pb.ErrorHookRequest(failed_operation="create", errors=errors)
            reply = await self._call(hook, _describe(resource, request), pb.ErrorHookResponse)
            if reply.error:
                raise ProviderError(f'error hook "{name}" failed: {reply.error}')
            retry |= reply.retry
        return retry

    def _find(self, name: str, kind: type[_Hook]) -> _Hook:
        hook = self._hooks.get(name)
        if not isinstance(hook, kind):
            raise ProviderError(f'hook "{name}" was not registered')
        return hook

    async def _call(
        self, hook: _Registered, request: Message, response_class: type[_Response]
    ) -> _Response:
        try:
            return await self._deployment.callbacks.call(hook.callback, request, response_class)
        except RpcError as error:
            return response_class(error=error.details or error.code)


def _describe(resource: Registration, request: _Request) -> _Request:
    request.urn, request.name, request.type = resource.urn, resource.name, resource.type
    request.new_inputs.CopyFrom(resource.request.object)
    write_options(resource.request, request.new_options)
    request.new_options.parent = resource.request.parent
    return request
