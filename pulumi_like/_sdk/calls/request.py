"""What the calls that register nothing have in common."""

from __future__ import annotations

import inspect
import threading
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from pulumi_like._protocol.codec import decode_struct
from pulumi_like._protocol.values import UNKNOWN, contains_secret, contains_unknown
from pulumi_like._runtime.core.cell import VALUE, Result
from pulumi_like._runtime.core.job import Job, Steps
from pulumi_like._runtime.errors import EngineError, ProgramError
from pulumi_like._runtime.site import caller
from pulumi_like._sdk.model.decorators import is_input_type
from pulumi_like._sdk.model.node import Node
from pulumi_like._sdk.model.options import InvokeOptions, ResourceOptions, check_provider, given
from pulumi_like._sdk.model.references import node_of, provider_among
from pulumi_like._sdk.model.run import PackageRef, current_run
from pulumi_like._sdk.model.shapes import ANY, record_of, shape_of
from pulumi_like._sdk.resources import registration
from pulumi_like._sdk.running.context import SCOPE
from pulumi_like._sdk.values.deserialize import Deserializer
from pulumi_like._sdk.values.resource_outputs import State, plain_field
from pulumi_like._sdk.values.serialize import Serializer, as_mapping

if TYPE_CHECKING:
    from pulumi_like._protocol import pb
    from pulumi_like._sdk.model.resource import ProviderResource


# Some generated SDKs register their package under an `asyncio.Lock`, which two loops cannot share.
_ONE_PACKAGE_AT_A_TIME = threading.RLock()


class Request:
    """One invoke, method call or existence check: its token, arguments and provider."""

    #: The providers and the `depends_on` of the scopes that the call is made in.
    default_providers: Mapping[str, ProviderResource] = {}
    default_dependencies: object = None

    def __init__(
        self,
        token: str,
        props: object,
        opts: InvokeOptions | ResourceOptions | None,
        typ: type | None,
        package_ref: PackageRef,
        takes_defaults: bool = True,
    ) -> None:
        self.run = current_run(f"Calling {token}", needs_engine=True)
        self.token = token
        self.site = caller()
        self.options = given(opts) if opts is not None else {}
        if (frame := SCOPE.get()) is not None and frame.run is self.run and takes_defaults:
            self.default_providers, self.default_dependencies = frame.for_call(self.options)
        self._props = props
        self._type = typ
        self._package_ref = package_ref
        self.prerequisite = self.run.pipeline.prerequisite(of_an_invoke=True)
        if typ is not None:
            self.run.stack.declared[token] = typ

    def job(self, steps: Steps[Result], kind: str = "invoke") -> Job:
        """Start the steps, as a job that messages name after the call."""
        return Job(self.run.jobs, steps, f"the {kind} {self.token}", self.site).start()

    def perform(self, steps: Steps[Result]) -> Result:
        """Wait for the steps of an invoke, which a thread takes itself."""
        self._register_package_here()
        return self.run.waits.perform(steps, f"the invoke {self.token}", self.site)

    async def perform_async(self, steps: Steps[Result]) -> Result:
        self._register_package_here()
        return await self.run.waits.perform_async(steps, f"the invoke {self.token}", self.site)

    def _register_package_here(self) -> None:
        if inspect.iscoroutine(self._package_ref) and self.run.scheduler.runs_elsewhere():
            with _ONE_PACKAGE_AT_A_TIME:
                self._package_ref = self.run.complete(self._package_ref)

    def arguments(self) -> Serializer:
        """Start serializing the arguments."""
        props = self._props
        shape = record_of(type(props)) if is_input_type(type(props)) else ANY
        return Serializer(self.run, self.site, "argument").add(
            as_mapping(props, "arguments"), shape
        )

    def provider(self) -> ProviderResource | None:
        """The explicit provider that is to answer, if any."""
        provider: ProviderResource | None = self.options.get("provider")
        if provider is not None:
            check_provider(provider)
        elif inherited := self.inherited_providers():
            provider = provider_among(inherited, self.token.partition(":")[0])
        return provider

    def inherited_providers(self) -> Mapping[str, ProviderResource]:
        if "parent" not in self.options:
            return self.default_providers
        return {**node_of(self.options["parent"]).providers, **self.default_providers}

    def routing(self) -> Steps[dict[str, Any]]:
        """The request fields that choose the provider."""
        chosen = {name: self.options.get(name) for name in ("version", "plugin_download_url")}
        chosen = {k: v for k, v in (chosen | {"provider": self.provider()}).items() if v}
        node = Node(None, self.token, "", "", custom=False, site=self.site)
        if "provider" not in chosen:
            node.providers = self.inherited_providers()
        fields = yield from registration.option_fields(self.run, node, chosen, self._package_ref)
        if self.prerequisite is not None:
            yield self.prerequisite
        return fields

    def receive(
        self, response: pb.ResourceInvokeResponse | pb.CallResponse, single: bool = False
    ) -> Result:
        """The response's value; with `single`, that of its only field."""
        if response.failures:
            reasons = (f"{f.property}: {f.reason}".removeprefix(": ") for f in response.failures)
            raise EngineError(f"{self.token} failed: {'; '.join(reasons)}")
        whole = decode_struct(getattr(response, "return"))
        plain: Any = whole
        shape = ANY if self._type is None else shape_of(self._type)
        if single:
            plain = next(iter(plain.values()), None)
            if shape.fields and len(set(shape.fields.values())) == 1 and type(plain) is not dict:
                shape = next(iter(shape.fields.values())).shape
        deserializer = Deserializer(self.run)
        deserializer.secret = contains_secret(plain)
        if getattr(response, "unknown", False) or contains_unknown(plain):
            _, _, secret, sources = deserializer.result(plain)
            return UNKNOWN, False, secret, sources
        watched = self.run.watcher and self.run.watcher.answer(self.token, whole, shape, single)
        return watched or deserializer.result(plain, shape)

    def is_unconfigured(self) -> bool:
        """Whether the explicit provider has unknown settings, and so returns empty results."""
        provider = self.provider()
        state: State | None = (
            node_of(provider).state.result[VALUE] if provider is not None else None
        )
        return state is not None and any(
            contains_unknown(plain_field(state.inputs, name)) for name in state.inputs
        )

    def empty_result(self) -> object:
        """What a blocking invoke gives in a preview when it cannot run yet."""
        if self.run.settings.dry_run and self._type is None:
            return None
        why = "is not known yet" if self.run.settings.dry_run else "comes from a failed resource"
        raise ProgramError(
            f"{self.token} cannot run, because an argument {why}; use the function's _output form"
        )
