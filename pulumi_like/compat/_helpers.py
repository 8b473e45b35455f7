"""Helpers in the official package's internal modules that libraries and tests call anyway."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from pulumi_like import (
    Alias,
    Archive,
    Asset,
    CustomResource,
    CustomTimeouts,
    Input,
    Output,
    ProviderResource,
    Resource,
    create_urn,
)
from pulumi_like._protocol import urn as urns
from pulumi_like._protocol.values import Unknown
from pulumi_like._sdk.model import decorators
from pulumi_like._sdk.model.options import by_key
from pulumi_like._sdk.model.shapes import record_of
from pulumi_like.compat._root import Stack

T = TypeVar("T")

# pulumi.urn


class _UrnParts(NamedTuple):
    urn_name: str
    typ: str
    pkg_name: str
    mod_name: str
    typ_name: str


def _parse_urn(urn: str) -> _UrnParts:
    _, _, types, name, *_ = *urn.split("::"), ""
    type_ = types.rpartition("$")[2]
    return _UrnParts(name, type_, *(*type_.split(":"), "", "")[:3])


# pulumi.runtime.resource


def urn_type_and_name(urn: str) -> tuple[str, str]:
    """A resource's name and its own type, in that order."""
    parsed = urns.parse(urn)
    return parsed.name, parsed.type


def collapse_alias_to_urn(
    alias: Input[Alias | str], defaultName: str, defaultType: str, defaultParent: Resource | None
) -> Output[str]:
    """The URN that an alias stands for. What it leaves out is taken from the defaults."""

    def to_urn(known: object) -> Input[str]:
        if isinstance(known, str):
            return known
        given = {key: value for key, value in vars(known).items() if value is not ...}
        defaults: dict[str, Any] = {
            "name": defaultName,
            "type_": defaultType,
            "parent": defaultParent,
        }
        return create_urn(**defaults | given)

    return Output.from_input(alias).apply(to_urn)


def convert_providers(
    provider: ProviderResource | None,
    providers: Mapping[str, ProviderResource] | Sequence[ProviderResource] | None,
) -> dict[str, ProviderResource]:
    """The options `providers` and `provider` as one dictionary by package."""
    return by_key(providers or ()) | by_key([provider] if provider else ())


# pulumi.runtime.known_types


def _check_for(kind: type) -> Callable[[object], bool]:
    return lambda obj: isinstance(obj, kind)


is_archive = _check_for(Archive)
is_asset = _check_for(Asset)
is_custom_resource = _check_for(CustomResource)
is_custom_timeouts = _check_for(CustomTimeouts)
is_output = _check_for(Output)
is_resource = _check_for(Resource)
is_stack = _check_for(Stack)
is_unknown = _check_for(Unknown)

# pulumi._types


is_input_type = decorators.is_input_type
is_output_type = decorators.is_output_type


def input_type_to_untranslated_dict(obj: object) -> dict[str, Any]:
    """The fields that are set, by their Python names."""
    return record_of(type(obj)).given_in(obj)


def input_type_to_dict(obj: object) -> dict[str, Any]:
    """The fields that are set, by their names on the wire."""
    record = record_of(type(obj))
    return {record.by_name[name].wire: value for name, value in record.given_in(obj).items()}


def output_type_from_dict(cls: type[T], output: Mapping[str, Any]) -> T:
    """An instance of an output type, from its fields by their names on the wire."""
    return cls(**{name: output.get(field.wire) for name, field in record_of(cls).by_name.items()})


def input_type_py_to_pulumi_names(cls: type) -> dict[str, str]:
    """The name on the wire of each field."""
    return {name: field.wire for name, field in record_of(cls).by_name.items()}


def resource_pulumi_to_py_names(cls: type) -> dict[str, str]:
    """The Python name of each output."""
    return {wire: field.name for wire, field in record_of(cls).by_wire.items()}


output_type_to_dict = input_type_to_dict
resource_py_to_pulumi_names = input_type_py_to_pulumi_names
