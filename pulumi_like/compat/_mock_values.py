"""Plain values to and from the forms in which the official package's mocks take and give them."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from pulumi_like._protocol.codec import REFERENCE_SIGNATURE, SIGNATURE_KEY, UNKNOWN_STRING
from pulumi_like._protocol.values import UNKNOWN, ResourceRef, Secret
from pulumi_like._runtime.job import Job, Steps
from pulumi_like._runtime.run import Run
from pulumi_like._runtime.site import NOWHERE
from pulumi_like._sdk.lowering import Lowering
from pulumi_like._sdk.output import Output
from pulumi_like._sdk.receiving import Receiver
from pulumi_like.compat._rpc import is_rpc_secret, wrap_rpc_secret


def for_mock(run: Run, plain: Any) -> Any:
    """Secrets become tagged dictionaries and references resources; null entries are dropped."""
    if type(plain) is dict:
        return {key: for_mock(run, item) for key, item in plain.items() if item is not None}
    if type(plain) is list:
        return [for_mock(run, item) for item in plain]
    if type(plain) is Secret:
        return wrap_rpc_secret(for_mock(run, plain.value))
    return Receiver(run).result(plain)[0]


async def from_mock(run: Run, answer: Mapping[str, Any] | None) -> dict[str, Any]:
    """The plain values of a mock's answer, which may hold anything that an input may."""
    lowering = Lowering(run, NOWHERE, "mocked output")

    def steps() -> Steps[None]:
        yield from lowering.add(_untagged(dict(answer or {}))).finish()

    await run.wait(Job(run, steps(), "the answer of a mock", NOWHERE))
    return lowering.values


def _untagged(value: Any) -> Any:
    if type(value) is list:
        return [_untagged(item) for item in value]
    if type(value) is not dict:
        return UNKNOWN if type(value) is str and value == UNKNOWN_STRING else value
    if is_rpc_secret(value):
        return Output.secret(_untagged(value["value"]))
    if value.get(SIGNATURE_KEY) == REFERENCE_SIGNATURE:
        return ResourceRef(value["urn"], value.get("id"), value.get("packageVersion", ""))
    return {key: _untagged(item) for key, item in value.items()}
