"""The engine's conversions between output values and plain secrets and unknowns."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from pulumi_like._protocol import codec, pb
from pulumi_like._protocol.values import OutputValue, Secret, Unknown, dependencies_in

_OUTPUT = codec.OUTPUT_SIGNATURE.encode()
_SECRET = codec.SECRET_SIGNATURE.encode()
_UNKNOWN = codec.UNKNOWN_STRING.encode()


# Searching the bytes is many times cheaper than decoding, and a false hit only costs that saving.
def may_hold_output_values(struct: pb.Struct) -> bool:
    return _OUTPUT in struct.SerializeToString()


def may_need_upgrading(struct: pb.Struct) -> bool:
    data = struct.SerializeToString()
    return _SECRET in data or _UNKNOWN in data or _OUTPUT in data


def overwrite(struct: pb.Struct, values: dict[str, object]) -> None:
    struct.Clear()
    codec.encode_struct(values, struct)


def rewrite(struct: pb.Struct, convert: Callable[[Any], Any]) -> None:
    overwrite(struct, convert(codec.decode_struct(struct)))


def upgrade(value: Any) -> Any:
    """The value with its secrets and unknowns as output values, and none that says nothing."""
    kind = type(value)
    if kind is dict:
        return dict(zip(value, map(upgrade, value.values()), strict=True))
    if kind is list:
        return list(map(upgrade, value))
    if kind is Secret:
        return OutputValue(upgrade(value.value), secret=True)
    if kind is OutputValue and type(value.value) is not Unknown:
        inner = upgrade(value.value)
        says_nothing = not (value.secret or value.dependencies)
        return inner if says_nothing else OutputValue(inner, value.secret, value.dependencies)
    return OutputValue(value) if kind is Unknown else value


def downgrade(value: Any) -> Any:
    """The value with its output values as plain values, secrets and unknowns."""
    kind = type(value)
    if kind is dict:
        return dict(zip(value, map(downgrade, value.values()), strict=True))
    if kind is list:
        return list(map(downgrade, value))
    if kind is Secret or kind is OutputValue:
        inner = downgrade(value.value)
        return secret(inner) if kind is Secret or value.secret else inner
    return value


def simplify(value: Any) -> object:
    """The value with output values only where there are dependencies to carry."""
    kind = type(value)
    if kind is dict:
        return dict(zip(value, map(simplify, value.values()), strict=True))
    if kind is list:
        return list(map(simplify, value))
    if kind is Secret or kind is OutputValue:
        inner = simplify(value.value)
        if kind is OutputValue and value.dependencies:
            return OutputValue(inner, value.secret, value.dependencies)
        return secret(inner) if kind is Secret or value.secret else inner
    return value


def secret(value: object) -> Secret:
    return value if type(value) is Secret else Secret(value)


def depending_on(value: object, urns: list[str]) -> Any:
    """The value as an output value that also depends on `urns`, unless it does so already."""
    if not urns or set(urns).issubset(dependencies_in(value)):
        return value
    if type(value) is not OutputValue:
        value = upgrade(value) if type(value) is Secret else OutputValue(value)
    merged = tuple(dict.fromkeys([*value.dependencies, *urns]))
    return OutputValue(value.value, value.secret, merged)


def distinct_dependencies(value: object) -> list[str]:
    """The URNs named by output values at any depth, each once."""
    return list(dict.fromkeys(dependencies_in(value)))


def without_unknowns(value: Any) -> Any:
    """What a function's provider is sent: unknown entries vanish, unknown elements become null."""
    kind = type(value)
    if kind is dict:
        return {k: without_unknowns(v) for k, v in value.items() if type(v) is not Unknown}
    if kind is list:
        return list(map(without_unknowns, value))
    if kind is Secret:
        return Secret(without_unknowns(value.value))
    return None if kind is Unknown else value
