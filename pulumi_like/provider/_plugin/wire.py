"""Between the engine's properties and the model's values: names, secrets and references."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any

from pulumi_like._fields import values
from pulumi_like._fields.types import ANY
from pulumi_like._protocol.codec import MAX_EXACT_INT
from pulumi_like._protocol.masking import Exposed
from pulumi_like._protocol.paths import format_path
from pulumi_like._protocol.spelling import camel
from pulumi_like._protocol.values import (
    UNKNOWN,
    OutputValue,
    ResourceRef,
    Secret,
    contains_secret,
    unwrap,
)
from pulumi_like.provider._model import ExistingResource, Field, Issue, OperationFailed, Type
from pulumi_like.provider._model.errors import Path

if TYPE_CHECKING:
    from google.protobuf.internal.containers import RepeatedCompositeFieldContainer

    from pulumi_like._protocol import pb


def object_of(fields: Mapping[str, Field]) -> Type:
    return Type("object", fields=dict(fields))


def python_keys(fields: Mapping[str, Field], properties: Mapping[str, object]) -> dict[str, object]:
    """Properties by their Python names. Either spelling is understood; others stay as they are."""
    names = {camel(name): name for name in fields}
    return {names.get(key, key): value for key, value in properties.items()}


def from_wire(type_: Type, value: object) -> Any:
    """The model's value for a property: unwrapped, and keyed by Python names."""
    while type(value) is Secret or type(value) is OutputValue:
        value = value.value
    if type_.kind == "union":
        readings = (from_wire(member, value) for member in type_.members)
        fitting = (each for each in readings if values.alternative(type_, each))
        return next(fitting, unwrap(value))
    if type(value) is ResourceRef and type_.kind != "resource":
        return value.urn if value.id is None else value.id or UNKNOWN
    if type(value) is dict and type_.kind == "object":
        return {
            name: from_wire(type_.fields[name].type if name in type_.fields else ANY, item)
            for name, item in python_keys(type_.fields, value).items()
        }
    element = type_.element if type_.members else ANY
    return _map_items(value, lambda item: from_wire(element, item))


def to_wire(type_: Type, value: object) -> Any:
    """The property for a model's value. Secret fields are wrapped and unset ones left out."""
    if type(value) is Secret:
        return Secret(to_wire(type_, value.value))
    if type_.kind == "union":
        type_ = values.alternative(type_, unwrap(value)) or ANY
    if type(value) is dict and type_.kind == "object":
        value, properties = python_keys(type_.fields, value), {}
        for name, field in type_.fields.items():
            if value.get(name) is not None:
                item = to_wire(field.type, value[name])
                properties[camel(name)] = Secret(unwrap(item)) if field.traits.secret else item
        return properties
    return _map_items(value, lambda item: to_wire(type_.element, item)) if type_.members else value


def _map_items(value: object, convert: Callable[[object], object]) -> object:
    if type(value) is dict:
        return {key: convert(item) for key, item in value.items()}
    return [convert(item) for item in value] if type(value) is list else value


def keep_secrets(source: object, result: object) -> Any:
    """`result`, secret wherever the same place in `source` is."""
    if type(result) is Secret or not contains_secret(source):
        return result
    if type(source) is dict and type(result) is dict:
        spelt = {camel(key): item for key, item in source.items()} | source
        return {key: keep_secrets(spelt.get(key), item) for key, item in result.items()}
    # Items of a list may have moved, so there one secret makes the whole secret.
    return Secret(unwrap(result))


def seal(result: dict[str, Any], given: object, settings: Exposed) -> dict[str, Any]:
    """`result`, secret wherever it holds a secret of `given`, of its own, or of the settings."""
    exposed = Exposed()
    for secret in secrets_in([given, result]):
        exposed.add(secret)
    for each in filter(None, (exposed, settings)):
        result = each.sealed(result)
    return result


def secrets_in(value: object) -> list[object]:
    """The contents of every secret in a property."""
    if type(value) is Secret or (type(value) is OutputValue and value.secret):
        return [unwrap(value)]
    if type(value) is OutputValue:
        return secrets_in(value.value)
    items = value.values() if type(value) is dict else value if type(value) is list else ()
    return [secret for item in items for secret in secrets_in(item)]


def refuse_rounding(value: Any, partial: ExistingResource | None = None, path: Path = ()) -> None:
    """The wire has only doubles, so a large integer in a result would change unnoticed."""
    if type(value) is int and abs(value) > MAX_EXACT_INT:
        raise OperationFailed(
            f"{format_path(path)} is an integer beyond 2**53, which the engine would round; "
            "make it a string",
            partial=partial,
        )
    if type(value) in (dict, list):
        for key, item in value.items() if type(value) is dict else enumerate(value):
            refuse_rounding(item, partial, (*path, key))


def wire_path(type_: Type, path: Path) -> str:
    """A path of Python names as the engine spells it. Keys of maps are data, and stay."""
    steps: list[str | int] = []
    for step in path:
        if type_.kind == "object" and step in type_.fields:
            assert isinstance(step, str)
            type_, step = type_.fields[step].type, camel(step)
        else:
            type_ = type_.element if type_.members else ANY
        steps.append(step)
    return format_path(tuple(steps))


def add_failures(
    type_: Type,
    issues: Iterable[Issue],
    given: dict[str, object],
    failures: RepeatedCompositeFieldContainer[pb.CheckFailure],
) -> None:
    """Append a `CheckFailure` for each issue.

    The CLI prints the value of a property that a failure names, so one with secrets is not named.
    """
    hidden = {path[0] for path, _ in values.marked(type_, from_wire(type_, given), "secret")}
    hidden |= {k for k, v in python_keys(type_.fields, given).items() if contains_secret(v)}
    for issue in issues:
        path = wire_path(type_, issue.path)
        # The value of a misspelt name may be meant for a secret field.
        shown = issue.path and issue.path[0] in type_.fields and issue.path[0] not in hidden
        failures.add(property=path if shown else "", reason=f"{path} {issue.message}".lstrip())
