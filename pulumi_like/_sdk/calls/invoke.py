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
from pulumi_like._sdk.calls.request import Request
from pulumi_like._sdk.model.annotations import Inputs
from pulumi_like._sdk.model.callbacks import IN_INVOKE_TRANSFORM
from pulumi_like._sdk.model.options import InvokeOptions, InvokeOutputOptions
from pulumi_like._sdk.model.output import Output, output_of
from pulumi_like._sdk.model.run import PackageRef
from pulumi_like._sdk.model.secrecy import note_result
from pulumi_like._sdk.resources import registration
from pulumi_like._sdk.values import dependencies

_KUBERNETES_DECODERS = (
    "kubernetes:helm:template",
    "kubernetes:kustomize:directory",
    "kubernetes:yaml:decode",
)


class PreparedInvoke(NamedTuple):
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


def prepare(call: Request, as_output: bool) -> Steps[PreparedInvoke]:
    """Wait for an invoke's arguments, dependencies and provider."""
    run = call.run
    if IN_INVOKE_TRANSFORM.get():
        raise ProgramError(
            "an invoke transform cannot invoke: the engine would wait for the transform for ever. "
            "Invoke before registering the transform."
        )
    arguments = call.arguments()
    yield from run.engine.connect()
    # Invoke transforms expect plain arguments, so send no `OutputValue` if there are any.
    per_value = (
        as_output and "INVOKE_OUTPUT_VALUES" in run.engine.features and call.prerequisite is None
    )
    yield from arguments.finish(keep_outputs=per_value)
    per_value = per_value and bool(arguments.has_secret or arguments.all_sources())
    explicit, gating, urns = [], [], []
    if as_output:
        named = [call.options.get("depends_on"), call.default_dependencies]
        explicit = yield from dependencies.named_by(named)
        gating = dependencies.expand([*explicit, *arguments.all_sources()])
        urns = yield from dependencies.wait_for(gating)
    elif (
        call.default_dependencies
    ):  # It can wait for them, but has no unknown to give in a preview.
        yield from dependencies.wait_for(
            (yield from dependencies.named_by(call.default_dependencies))
        )
    fields = yield from call.routing()
    sources = tuple(dict.fromkeys(arguments.all_sources()))
    inherited = arguments.has_secret, tuple(explicit), sources, arguments.carried_urns
    # The engine silently drops unknown arguments. A blocking call has no unknown to give, though,
    # and programs count on previewing one whose unknowns are all inside lists.
    lenient = not as_output and run.settings.dry_run
    unknown = arguments.has_unknown and (not lenient or _unknown_in_maps(unwrap(arguments.values)))
    if unknown or any(node.custom and node.id == "" for node in gating):
        return PreparedInvoke(None, *inherited)
    request = pb.ResourceInvokeRequest(
        tok=call.token, acceptResources=True, accepts_byte_string=True, **fields
    )
    if "INVOKE_DEPENDS_ON" in run.engine.features:
        request.dependsOn.extend(urns)
    request.accept_output_values = per_value
    encode_struct(arguments.values if per_value else unwrap(arguments.values), request.args)
    registration.locate(request, call.site)
    return PreparedInvoke(request, *inherited)


def _unknown_in_maps(value: object) -> bool:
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
    response = yield from call.run.engine.ask("Invoke", sent.request)
    if as_output and not getattr(response, "return").fields and call.is_unconfigured():
        return UNKNOWN, False, sent.secret, sources
    if not response.failures and not getattr(response, "return").fields and _expects_none(call):
        return None, not response.unknown, sent.secret, sources
    value, known, secret, received = call.receive(response, single)
    if not as_output:
        note_result(value, secret, sent.request.args if sent.secret else None)
    if sent.is_traced_by(received):
        return value, known, secret, union(sent.explicit, received)
    if sent.secret and as_output:
        call.run.secrets.add(value)
    return value, known, secret or sent.secret, union(sources, received)


class InvokeResult:
    """The result of a blocking invoke. Awaiting it gives `value`.

    Attributes:
        value: What the function returned.
        is_secret: Whether an argument or the result is secret.
        is_known: False if the function could not be called yet, in a preview.
    """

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
    value, known, secret, _ = call.perform(_invoke(call, False, single))
    return InvokeResult(value if known else call.empty_result(), secret, known)


def invoke(
    tok: str,
    props: Inputs,
    opts: InvokeOptions | None = None,
    typ: type | None = None,
    package_ref: PackageRef = None,
) -> InvokeResult:
    """Call a provider's function and block until it returns.

    Other resources, applies and transforms keep running during the wait. Any thread may call it.

    Args:
        tok: The function's token, such as `aws:index/getRegion:getRegion`.
        props: The arguments, by the provider's names. Outputs among them are awaited first.
        opts: Selects the provider. By default the package's default provider is used.
        typ: An `output_type` class to convert the result to. Without it the result is a dictionary.
        package_ref: For a parameterized package, the result of `register_package`.

    Returns:
        An object whose `value` is the function's result. In a preview, `value` is None if an
            argument is unknown and there is no `typ`.

    Raises:
        RunError: The provider reported a failure, the caller is an invoke transform, or an argument
            is unknown and None cannot be returned. Use `invoke_output` for unknown arguments.
    """
    return _blocking(Request(tok, props, opts, typ, package_ref), single=False)


def invoke_single(
    tok: str,
    props: Inputs,
    opts: InvokeOptions | None = None,
    typ: type | None = None,
    package_ref: PackageRef = None,
) -> InvokeResult:
    """Like `invoke`, but `value` is the only field of the function's result."""
    return _blocking(Request(tok, props, opts, typ, package_ref), single=True)


async def invoke_async(
    tok: str,
    props: Inputs,
    opts: InvokeOptions | None = None,
    typ: type | None = None,
    package_ref: PackageRef = None,
) -> Any:
    """Call a provider's function from a coroutine, and return its result.

    The arguments and errors are those of `invoke`. The result is what `invoke` has in `value`.
    """
    call = Request(tok, props, opts, typ, package_ref)
    value, known, _, _ = await call.perform_async(_invoke(call, False, False))
    return value if known else call.empty_result()


def invoke_output(
    tok: str,
    props: Inputs,
    opts: InvokeOptions | InvokeOutputOptions | None = None,
    typ: type | None = None,
    package_ref: PackageRef = None,
) -> Output[Any]:
    """Call a provider's function once its arguments and dependencies are ready.

    This does not block. The arguments are those of `invoke`, and `opts` may also have `depends_on`.

    Returns:
        An Output of the result. It is unknown while an argument is unknown or a dependency is yet
            to be created. It has the secrecy and dependencies of all arguments, unless the provider
            reports which arguments the result came from.
    """
    call = Request(tok, props, opts, typ, package_ref)
    return output_of(call.job(_invoke(call, True, False)))


def invoke_output_single(
    tok: str,
    props: Inputs,
    opts: InvokeOptions | InvokeOutputOptions | None = None,
    typ: type | None = None,
    package_ref: PackageRef = None,
) -> Output[Any]:
    """Like `invoke_output`, but the Output holds the only field of the result."""
    call = Request(tok, props, opts, typ, package_ref)
    return output_of(call.job(_invoke(call, True, True)))
