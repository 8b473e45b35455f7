"""Plain values to and from the forms in which the official package's mocks take and give them."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from pulumi_like._protocol.codec import REFERENCE_SIGNATURE, SIGNATURE_KEY, UNKNOWN_STRING
from pulumi_like._protocol.values import UNKNOWN, ResourceRef
from pulumi_like._runtime.core.job import Steps
from pulumi_like._runtime.site import NOWHERE
from pulumi_like._sdk.model.output import Output
from pulumi_like._sdk.model.run import Run
from pulumi_like._sdk.model.shapes import ANY
from pulumi_like._sdk.values.deserialize import Deserializer
from pulumi_like._sdk.values.serialize import Serializer
from pulumi_like.compat._mocking.rpc import is_rpc_secret, wrap_rpc_secret


def for_mock(run: Run, properties: Mapping[str, object]) -> dict[str, object]:
    """Inputs or arguments as the official package shows them to a mock.

    A property with a secret anywhere in it becomes one tagged dictionary. References become
    resources and numbers floats, and null entries are dropped.
    """
    shown = {}
    for name, plain in properties.items():
        receiver = Deserializer(run)
        value = _with_floats(receiver.convert(plain, ANY))
        if value is not None or receiver.secret:
            shown[name] = wrap_rpc_secret(value) if receiver.secret else value
    return shown


def _with_floats(value: object) -> object:
    if type(value) is dict:
        return {key: _with_floats(item) for key, item in value.items()}
    if type(value) is list:
        return [_with_floats(item) for item in value]
    return float(value) if type(value) is int else value


async def from_mock(run: Run, answer: Mapping[str, object] | None) -> dict[str, object]:
    """The plain values of a mock's answer, which may hold anything that an input may."""
    serializer = Serializer(run, NOWHERE, "mocked output")

    def steps() -> Steps[None]:
        yield from serializer.add(_untagged(dict(answer or {}))).finish()

    await run.waits.perform_async(steps(), "the answer of a mock", NOWHERE)
    return serializer.values


def _untagged(value: object) -> Any:
    if type(value) is list:
        return [_untagged(item) for item in value]
    if type(value) is not dict:
        return UNKNOWN if type(value) is str and value == UNKNOWN_STRING else value
    if is_rpc_secret(value):
        return Output.secret(_untagged(value["value"]))
    if value.get(SIGNATURE_KEY) == REFERENCE_SIGNATURE:
        return ResourceRef(value["urn"], value.get("id"), value.get("packageVersion", ""))
    return {key: _untagged(item) for key, item in value.items()}
