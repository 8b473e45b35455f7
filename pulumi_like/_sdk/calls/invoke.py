"""Calls of a provider's functions: blocking, async, and as Outputs."""

from __future__ import annotations

import re
from collections.abc import Generator
from typing import Any, NamedTuple

from pulumi_like._protocol import pb
from pulumi_like._protocol.codec import encode_struct
from pulumi_like._protocol.values import UNKNOWN, unwrap
from pulumi_like._runtime.core.cell import Dependencies, Result, union
from pulumi_like._runtime.core.job import Steps
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._sdk.calls.request import PackageRef, Request
from pulumi_like._sdk.model.annotations import Inputs
from pulumi_like._sdk.model.output import Output, output_of
from pulumi_like._sdk.options.table import InvokeOptions, InvokeOutputOptions
from pulumi_like._sdk.resources import registration
from pulumi_like._sdk.transform.invokes import IN_INVOKE_TRANSFORM
from pulumi_like._sdk.values import dependencies

_KUBERNETES_DECODERS = (
    "kubernetes:helm:template",
    "kubernetes:kustomize:directory",
    "kubernetes:yaml:decode",
)


class Prepared(NamedTuple):
    """An invoke that is ready to be sent, and what its result inherits."""

    #: None if the function must not be called yet.
    request: pb.ResourceInvokeRequest | None
    secret: bool
    #: From the option `depends_on`, and from the arguments.
    explicit: Dependencies
    sources: Dependencies
    #: The dependencies that were sent along with single arguments.
    carried_urns: set[str]

    def is_traced_by(self, received: Dependencies) -> bool:
        """Whether the provider has evidently worked out which arguments its result came from.

        For any other provider the engine gives the result the dependencies of all arguments, but
        not their secrecy.
        """
        return bool(received) and not self.carried_urns <= {node.urn for node in received}


def prepare(call: Request, as_output: bool) -> Steps[Prepared]:
    """Wait for an invoke's arguments, dependencies and provider."""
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
    sources = tuple(dict.fromkeys(arguments.all_sources()))
    inherited = arguments.has_secret, tuple(explicit), sources, arguments.carried_urns
    # The engine silently drops unknown arguments. A blocking call has no unknown to give, though,
    # and programs count on previewing one whose unknowns are all inside lists.
    lenient = not as_output and run.settings.dry_run
    unknown = arguments.has_unknown and (not lenient or _unknown_in_maps(unwrap(arguments.values)))
    if unknown or any(node.custom and node.id == "" for node in gating):
        return Prepared(None, *inherited)
    request = pb.ResourceInvokeRequest(
        tok=call.token, acceptResources=True, accepts_byte_string=True, **fields
    )
    if "INVOKE_DEPENDS_ON" in run.features:
        request.dependsOn.extend(urns)
    request.accept_output_values = per_value
    encode_struct(arguments.values if per_value else unwrap(arguments.values), request.args)
    registration.locate(request, call.site)
    return Prepared(request, *inherited)


def _unknown_in_maps(value: Any) -> bool:
    return any(map(_unknown_in_maps, value.values())) if type(value) is dict else value is UNKNOWN


def _expects_none(call: Request) -> bool:
    """Up to 4.5.4, the Kubernetes SDK fails on an empty result of these unless that is None."""
    if call.token not in _KUBERNETES_DECODERS:
        return False
    numbers = re.match(r"(\d+)\.(\d+)\.(\d+)", call.options.get("version", ""))
    return numbers is None or tuple(map(int, numbers.groups())) <= (4, 5, 4)


def _invoke(call: Request, as_output: bool, single: bool) -> Steps[Result]:
    sent = yield from prepare(call, as_output)
    sources = union(sent.explicit, sent.sources)
    if sent.request is None:
        return UNKNOWN, False, sent.secret, sources
    response = yield from call.run.ask("Invoke", sent.request)
    if as_output and not getattr(response, "return").fields and call.is_unconfigured():
        return UNKNOWN, False, sent.secret, sources
    if not response.failures and not getattr(response, "return").fields and _expects_none(call):
        return None, not response.unknown, sent.secret, sources
    value, known, secret, received = call.receive(response, single)
    if sent.is_traced_by(received):
        return value, known, secret, union(sent.explicit, received)
    if sent.secret and as_output:
        call.run.secrets.add(value)
    return value, known, secret or sent.secret, union(sources, received)


class InvokeResult:
    """The answer of a blocking invoke."""

    def __init__(
        self, value: Any, is_secret: bool = False, is_known: bool = True, dependencies: Any = None
    ) -> None:
        self.value = value
        self.is_secret = is_secret
        self.is_known = is_known
        self.dependencies = dependencies or []

    def __await__(self) -> Generator[Any, None, Any]:
        yield from ()
        return self.value


def _blocking(call: Request, single: bool) -> InvokeResult:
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
    return _blocking(Request(tok, props, opts, typ, package_ref), single=False)


def invoke_single(
    tok: str,
    props: Inputs,
    opts: InvokeOptions | None = None,
    typ: type | None = None,
    package_ref: PackageRef = None,
) -> InvokeResult:
    """`invoke`, for a function whose result is one value."""
    return _blocking(Request(tok, props, opts, typ, package_ref), single=True)


async def invoke_async(
    tok: str,
    props: Inputs,
    opts: InvokeOptions | None = None,
    typ: type | None = None,
    package_ref: PackageRef = None,
) -> Any:
    """Call a provider's function, and return the answer itself."""
    call = Request(tok, props, opts, typ, package_ref)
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
    call = Request(tok, props, opts, typ, package_ref)
    return output_of(call.job(_invoke(call, True, False)))


def invoke_output_single(
    tok: str,
    props: Inputs,
    opts: InvokeOptions | InvokeOutputOptions | None = None,
    typ: type | None = None,
    package_ref: PackageRef = None,
) -> Output[Any]:
    """`invoke_output`, for a function whose result is one value."""
    call = Request(tok, props, opts, typ, package_ref)
    return output_of(call.job(_invoke(call, True, True)))
