"""Calls to providers that register nothing: functions, methods, streams and look-ups."""

from __future__ import annotations

import base64
from collections.abc import AsyncIterator, Awaitable, Generator, Iterator
from typing import TYPE_CHECKING, Any

from pulumi_like._protocol import pb
from pulumi_like._protocol.codec import decode_struct, encode_struct
from pulumi_like._protocol.values import UNKNOWN, contains_secret, contains_unknown, unwrap
from pulumi_like._runtime.calls import explain_rpc_error
from pulumi_like._runtime.cell import Cell, Result, union
from pulumi_like._runtime.connection import RpcError
from pulumi_like._runtime.current import current_run
from pulumi_like._runtime.errors import EngineError, ProgramError
from pulumi_like._runtime.job import Job, Steps
from pulumi_like._runtime.node import Node
from pulumi_like._runtime.run import Run
from pulumi_like._runtime.site import caller
from pulumi_like._sdk import dependencies, registration
from pulumi_like._sdk.annotations import Input, Inputs
from pulumi_like._sdk.invoke_transforms import IN_INVOKE_TRANSFORM, InvokeTransforms
from pulumi_like._sdk.lowering import Lowering, as_mapping
from pulumi_like._sdk.option_kinds import check_provider
from pulumi_like._sdk.options import InvokeOptions, InvokeOutputOptions, ResourceOptions, given
from pulumi_like._sdk.output import Output, output_of
from pulumi_like._sdk.receiving import Receiver
from pulumi_like._sdk.references import node_for, node_of
from pulumi_like._sdk.shapes import ANY, record_of, shape_of
from pulumi_like._sdk.stack import Stack
from pulumi_like._sdk.transforms import Transforms
from pulumi_like._sdk.typed import INPUT_MARK

if TYPE_CHECKING:
    from pulumi_like._sdk.resource import Resource

PackageRef = Awaitable[str | None] | None


class _Request:
    """What every kind of call has: a token, arguments, a provider, and a type for the result."""

    def __init__(
        self, token: str, props: Any, opts: Any, typ: type | None, package_ref: PackageRef
    ) -> None:
        self.run = current_run(f"Calling {token}", needs_engine=True)
        self.token = token
        self.site = caller()
        self.options = given(opts) if opts is not None else {}
        self._props = props
        self._type = typ
        self._package_ref = package_ref
        self.gate = self.run.part(InvokeTransforms).gate
        if typ is not None:
            self.run.part(Stack).declared[token] = typ

    def job(self, steps: Steps[Any], kind: str = "invoke") -> Job:
        return Job(self.run, steps, f"the {kind} {self.token}", self.site).start()

    def arguments(self) -> Lowering:
        props = self._props
        shape = record_of(type(props)) if hasattr(type(props), INPUT_MARK) else ANY
        return Lowering(self.run, self.site, "argument").add(as_mapping(props, "arguments"), shape)

    def provider(self) -> Any:
        provider = self.options.get("provider")
        if provider is not None:
            check_provider(provider)
        elif "parent" in self.options:
            provider = node_of(self.options["parent"]).providers.get(self.token.partition(":")[0])
        return provider

    def routing(self) -> Steps[dict[str, Any]]:
        """The request fields that choose the provider."""
        chosen = {name: self.options.get(name) for name in ("version", "plugin_download_url")}
        chosen = {k: v for k, v in (chosen | {"provider": self.provider()}).items() if v}
        node = Node(None, self.token, "", "", custom=False, site=self.site)
        if "provider" not in chosen and "parent" in self.options:
            node.providers = node_of(self.options["parent"]).providers
        fields = yield from registration.common_fields(self.run, node, chosen, self._package_ref)
        del fields["type"], fields["parent"]
        if self.gate is not None:
            yield self.gate
        return fields

    def receive(self, response: Any, single: bool = False) -> Result:
        if response.failures:
            reasons = (f"{f.property}: {f.reason}".removeprefix(": ") for f in response.failures)
            raise EngineError(f"{self.token} failed: {'; '.join(reasons)}")
        plain: Any = decode_struct(getattr(response, "return"))
        shape = ANY if self._type is None else shape_of(self._type)
        if single:
            plain = next(iter(plain.values()), None)
            if shape.fields and len(set(shape.fields.values())) == 1 and type(plain) is not dict:
                shape = next(iter(shape.fields.values())).shape
        receiver = Receiver(self.run)
        receiver.secret = contains_secret(plain)
        if getattr(response, "unknown", False) or contains_unknown(plain):
            return UNKNOWN, False, *receiver.result(plain)[2:]
        return receiver.result(plain, shape)

    def empty_result(self) -> Any:
        """What a blocking invoke gives when it cannot run yet."""
        if not self.run.settings.dry_run:
            raise ProgramError(
                f"{self.token} cannot run, because an argument comes from a resource that failed "
                "or was skipped; use the function's _output form"
            )
        return None


def _invoke_request(call: _Request, as_output: bool) -> Steps[tuple[Any, Result]]:
    """The request, or None if it must not be sent yet, and the flags that the result inherits."""
    run = call.run
    if IN_INVOKE_TRANSFORM.get():
        raise ProgramError(
            "an invoke transform cannot invoke: the engine would wait for the transform for ever. "
            "Invoke before registering the transform."
        )
    arguments = call.arguments()
    yield run.connected
    # Our invoke transforms expect plain arguments, whatever those depend on.
    per_value = as_output and "INVOKE_OUTPUT_VALUES" in run.features and call.gate is None
    yield from arguments.finish(keep_outputs=per_value)
    per_value = per_value and bool(arguments.has_secret or arguments.all_sources())
    explicit, gating, urns = [], [], []
    if as_output:
        explicit = yield from dependencies.named_by(call.options.get("depends_on"))
        gating = dependencies.expand([*explicit, *arguments.all_sources()])
        urns = yield from dependencies.wait_for(gating)
    fields = yield from call.routing()
    inherited = tuple(dict.fromkeys([*explicit, *arguments.all_sources()]))
    # The engine would silently drop unknown arguments.
    if arguments.has_unknown or any(node.custom and node.id == "" for node in gating):
        return None, (UNKNOWN, False, arguments.has_secret, inherited)
    request = pb.ResourceInvokeRequest(
        tok=call.token, acceptResources=True, accepts_byte_string=True, **fields
    )
    if "INVOKE_DEPENDS_ON" in run.features:
        request.dependsOn.extend(urns)
    request.accept_output_values = per_value
    encode_struct(arguments.values if per_value else unwrap(arguments.values), request.args)
    registration.locate(request, call.site)
    if per_value:
        return request, (None, True, False, tuple(explicit))
    return request, (None, True, arguments.has_secret, inherited)


def _invoke(call: _Request, as_output: bool, single: bool) -> Steps[Result]:
    request, inherited = yield from _invoke_request(call, as_output)
    if request is None:
        return inherited
    response = yield from call.run.ask("Invoke", request)
    _, _, inherited_secret, sources = inherited
    if as_output and not getattr(response, "return").fields and _is_unconfigured(call.provider()):
        return UNKNOWN, False, inherited_secret, sources
    value, known, secret, more = call.receive(response, single)
    if inherited_secret and as_output:
        call.run.secrets.add(value)
    return value, known, secret or inherited_secret, union(sources, more)


def _is_unconfigured(provider: Any) -> bool:
    """In a preview, a provider with unknown settings answers everything with an empty result."""
    state = node_of(provider).state.result[0] if provider is not None else None
    return state is not None and contains_unknown(state.inputs)


class InvokeResult:
    """The answer of a blocking invoke."""

    def __init__(self, value: Any, is_secret: bool = False, is_known: bool = True) -> None:
        self.value = value
        self.is_secret = is_secret
        self.is_known = is_known

    def __await__(self) -> Generator[Any, None, Any]:
        yield from ()
        return self.value


def _blocking(call: _Request, single: bool) -> InvokeResult:
    value, known, secret, _ = call.run.block(call.job(_invoke(call, False, single)))
    return InvokeResult(value if known else call.empty_result(), secret, known)


def invoke(
    tok: str,
    props: Inputs,
    opts: InvokeOptions | None = None,
    typ: type | None = None,
    package_ref: PackageRef = None,
) -> InvokeResult:
    """Call a provider's function and wait for the answer. Everything else goes on meanwhile."""
    return _blocking(_Request(tok, props, opts, typ, package_ref), single=False)


def invoke_single(
    tok: str,
    props: Inputs,
    opts: InvokeOptions | None = None,
    typ: type | None = None,
    package_ref: PackageRef = None,
) -> InvokeResult:
    """`invoke`, for a function whose result is one value."""
    return _blocking(_Request(tok, props, opts, typ, package_ref), single=True)


async def invoke_async(
    tok: str,
    props: Inputs,
    opts: InvokeOptions | None = None,
    typ: type | None = None,
    package_ref: PackageRef = None,
) -> Any:
    """Call a provider's function, and return the answer itself."""
    call = _Request(tok, props, opts, typ, package_ref)
    value, known, _, _ = await call.run.wait(call.job(_invoke(call, False, False)))
    return value if known else call.empty_result()


def invoke_output(
    tok: str,
    props: Inputs,
    opts: InvokeOptions | InvokeOutputOptions | None = None,
    typ: type | None = None,
    package_ref: PackageRef = None,
) -> Output[Any]:
    """Call a provider's function once its arguments and dependencies exist."""
    call = _Request(tok, props, opts, typ, package_ref)
    return output_of(call.job(_invoke(call, True, False)))


def invoke_output_single(
    tok: str,
    props: Inputs,
    opts: InvokeOptions | InvokeOutputOptions | None = None,
    typ: type | None = None,
    package_ref: PackageRef = None,
) -> Output[Any]:
    """`invoke_output`, for a function whose result is one value."""
    call = _Request(tok, props, opts, typ, package_ref)
    return output_of(call.job(_invoke(call, True, True)))


class InvokeStream:
    """The answers of a streaming function, for `for` or `async for`. It can be read once."""

    def __init__(self, call: _Request) -> None:
        self._call = call
        self._responses: AsyncIterator[Any] | None = None

    def _next(self) -> Steps[Result]:
        call, run = self._call, self._call.run
        if self._responses is None:
            request, _ = yield from _invoke_request(call, as_output=False)
            if request is None:
                return call.empty_result() or _END, True, False, ()
            self._responses = run.connection.stream("StreamInvoke", request)
        try:
            response = (yield run.calls.pull("StreamInvoke", self._responses))[0]
        except RpcError as error:
            if error.code == "UNIMPLEMENTED":
                raise ProgramError(_NO_STREAMS) from None
            raise explain_rpc_error(error, "StreamInvoke") from None
        return (_END, True, False, ()) if response is None else call.receive(response)

    def __iter__(self) -> Iterator[Any]:
        while (
            value := self._call.run.block(self._call.job(self._next(), "stream"))[0]
        ) is not _END:
            yield value

    async def __aiter__(self) -> AsyncIterator[Any]:
        wait = self._call.run.wait
        while (value := (await wait(self._call.job(self._next(), "stream")))[0]) is not _END:
            yield value


_END = object()
_NO_STREAMS = (
    "this Pulumi CLI cannot stream a function's results: current versions have dropped "
    "StreamInvoke. Use invoke() instead."
)


def stream_invoke(
    tok: str,
    props: Inputs,
    opts: InvokeOptions | None = None,
    typ: type | None = None,
    package_ref: PackageRef = None,
) -> InvokeStream:
    """Call a function that answers many times. Only the embedded monitor and old CLIs can."""
    return InvokeStream(_Request(tok, props, opts, typ, package_ref))


def _call(method: _Request, single: bool, gate: Cell | None) -> Steps[Result]:
    run = method.run
    arguments = method.arguments()
    yield run.connected
    yield from arguments.finish(keep_outputs="OUTPUT_VALUES" in run.features)
    request = pb.ResourceCallRequest(
        tok=method.token,
        accepts_byte_string=True,
        accept_output_values="CALL_OUTPUT_VALUES" in run.features,
        **(yield from method.routing()),
    )
    encode_struct(arguments.values, request.args)
    registration.locate(request, method.site)
    for name in arguments.values:
        urns = yield from dependencies.wait_for(arguments.sources.get(name, ()))
        request.argDependencies[name].urns.extend(urns)
    if gate is not None:
        yield gate
    response = yield from run.ask("Call", request)
    if not getattr(response, "return").fields and _is_unconfigured(method.provider()):
        return UNKNOWN, False, False, ()
    value, known, secret, sources = method.receive(response, single)
    listed = (urn for entry in response.returnDependencies.values() for urn in entry.urns)
    return value, known, secret, union(sources, tuple({node_for(run, u): None for u in listed}))


def _start_call(
    tok: str, props: Inputs, res: Resource | None, typ: type | None, ref: PackageRef, single: bool
) -> Output[Any]:
    method = _Request(tok, props, None, typ, ref)
    if res is not None:
        method.options = node_of(res).options
    transforms = method.run.part(Transforms)
    job = method.job(_call(method, single, transforms.gate), "method")
    transforms.note_remote_work(job)
    return output_of(job)


def call(
    tok: str,
    props: Inputs,
    res: Resource | None = None,
    typ: type | None = None,
    package_ref: PackageRef = None,
) -> Output[Any]:
    """Call a method of the resource `res`, which also goes in the argument `__self__`."""
    return _start_call(tok, props, res, typ, package_ref, single=False)


def call_single(
    tok: str,
    props: Inputs,
    res: Resource | None = None,
    typ: type | None = None,
    package_ref: PackageRef = None,
) -> Output[Any]:
    """`call`, for a method whose result is one value."""
    return _start_call(tok, props, res, typ, package_ref, single=True)


def exists_resource(
    res: Resource | None,
    ty: str,
    id: Input[str],
    props: Inputs,
    opts: ResourceOptions | None,
    package_ref: PackageRef = None,
) -> Output[bool]:
    """Whether the provider finds a resource of type `ty` with this ID. Nothing is recorded."""
    lookup = _Request(ty, props, opts, None, package_ref)
    if res is not None:
        lookup.options = node_of(res).options | lookup.options

    def steps() -> Steps[Result]:
        arguments = lookup.arguments()
        yield from arguments.finish()
        id_, secret, sources = yield from registration.resolve_id(id)
        explicit = yield from dependencies.named_by(lookup.options.get("depends_on"))
        yield from dependencies.wait_for(explicit)
        request = pb.ExistsResourceRequest(type=ty, id=id_, **(yield from lookup.routing()))
        if "parent" in lookup.options:
            parent = node_of(lookup.options["parent"])
            yield parent.registered
            request.parent = parent.urn
        encode_struct(arguments.values, request.properties)
        response = yield from lookup.run.ask("ExistsResource", request)
        value = UNKNOWN if response.unknown else response.exists
        return value, not response.unknown, secret, union(sources, tuple(explicit))

    return output_of(lookup.job(steps(), "look-up of"))


class _Packages(dict[tuple[Any, ...], Job]):
    def __init__(self, run: Run) -> None:
        super().__init__()


async def register_package(
    base_provider_name: str,
    base_provider_version: str,
    base_provider_download_url: str,
    package_name: str,
    package_version: str,
    base64_parameter: str,
    extension: bool = False,
) -> str:
    """Register a parameterized package, once in a run, and return its `package_ref`."""
    run = current_run("Registering a package")

    def steps() -> Steps[Result]:
        yield run.connected
        run.require("PARAMETERIZATION", "parameterized packages")
        value = base64.b64decode(base64_parameter)
        derived = pb.Parameterization(name=package_name, version=package_version, value=value)
        request = pb.RegisterPackageRequest(
            name=base_provider_name,
            version=base_provider_version,
            download_url=base_provider_download_url,
            parameterization=None if extension else derived,
            extension=derived if extension else None,
        )
        reference = (yield from run.ask("RegisterPackage", request)).ref
        if extension:
            run.part(registration.Extensions)[reference] = base_provider_name
        return reference, True, False, ()

    base = base_provider_name, base_provider_version, base_provider_download_url
    key = *base, package_name, package_version, base64_parameter, extension
    packages = run.part(_Packages)
    if key not in packages:
        packages[key] = Job(run, steps(), f"the package {package_name}", caller())
    reference: str = (await run.wait(packages[key]))[0]
    return reference
