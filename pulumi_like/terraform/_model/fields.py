"""The typed fields of `pulumi_like.provider` as Terraform's attributes, types and values."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any

from pulumi_like._protocol.values import Archive, Asset, AssetArchive, StringAsset
from pulumi_like.provider import _model as model
from pulumi_like.terraform._model.errors import Diagnostic, Key, Path, invalid
from pulumi_like.terraform._model.schema import Attribute
from pulumi_like.terraform._model.types import (
    BOOL,
    DYNAMIC,
    NUMBER,
    STRING,
    Collection,
    Object,
    Type,
    Typed,
    has_dynamic,
)

Fields = Mapping[str, model.Field]

_FIXED: dict[str, Type] = {
    "string": STRING,
    "integer": NUMBER,
    "number": NUMBER,
    "boolean": BOOL,
    # An asset is its text, and an archive its files' texts by name: `file()` supplies both.
    "asset": STRING,
    "archive": Collection("map", STRING),
}
_ANY = model.Type("any", optional=True)


def argument(field: model.Field) -> Attribute:
    """The attribute for a field that only the configuration sets."""
    return Attribute(
        _type(field.type, written=True),
        field.description,
        required=field.required,
        optional=not field.required,
        sensitive=_holds_secret(field),
    )


def result(field: model.Field) -> Attribute:
    """The attribute for a field that only the plugin sets."""
    type_ = _type(field.type, written=False)
    return Attribute(type_, field.description, computed=True, sensitive=_holds_secret(field))


def _type(type_: model.Type, written: bool, within: tuple[object, ...] = ()) -> Type:
    """Protocol 5 has no unions, recursion or optional attributes, so those are `dynamic`.

    The field's own type still checks the value. `written` says that a user writes the value, and
    would otherwise have to spell out every attribute of an object.
    """
    if type_.kind in _FIXED:
        return _FIXED[type_.kind]
    if type_.kind == "list" or type_.kind == "set" or type_.kind == "map":
        element = _type(type_.element, written, within)
        return DYNAMIC if has_dynamic(element) else Collection(type_.kind, element)
    if type_.kind != "object" or type_.python in within:
        return DYNAMIC
    if written and not all(field.required for field in type_.fields.values()):
        return DYNAMIC
    within = (*within, type_.python)
    found = Object({name: _type(each.type, written, within) for name, each in type_.fields.items()})
    return DYNAMIC if has_dynamic(found) else found


def _holds_secret(field: model.Field) -> bool:
    """Only a whole attribute can be sensitive, so one secret field inside makes it so."""
    seen, types = set(), [field.type]
    while types:
        type_ = types.pop()
        if type_ not in seen:
            seen.add(type_)
            if any(each.traits.secret for each in type_.fields.values()):
                return True
            types += [*type_.members, *(each.type for each in type_.fields.values())]
    return field.traits.secret


def load(fields: Fields, values: Mapping[str, object]) -> dict[str, object]:
    """The provider's plain value of each field, from Terraform's."""
    return {name: _load(field.type, values.get(name)) for name, field in fields.items()}


def _load(type_: model.Type, value: object) -> object:
    if isinstance(value, Typed):
        return _load(type_, value.value)
    if isinstance(value, Decimal):
        return float(value)
    if isinstance(value, str):
        return StringAsset(value) if type_.kind == "asset" else value
    if isinstance(value, list):
        return [_load(_member(type_, at), item) for at, item in enumerate(value)]
    if not isinstance(value, dict):
        return value
    if type_.kind == "archive" and all(isinstance(text, str) for text in value.values()):
        return AssetArchive({name: StringAsset(text) for name, text in value.items()})
    return {key: _load(_member(type_, key), item) for key, item in value.items()}


def _member(type_: model.Type, step: str | int) -> model.Type:
    if step in type_.fields:
        return type_.fields[str(step)].type
    return type_.element if type_.kind in ("list", "set", "map") else _ANY


def dump(value: object, path: Path) -> Any:
    """Terraform's value for a provider's plain one. Raises `DiagnosticError`."""
    if isinstance(value, StringAsset):
        return value.text
    if isinstance(value, AssetArchive):
        return dump(dict(value.assets), path)
    if isinstance(value, Asset | Archive):
        raise invalid(path, f"OpenTofu cannot take a {type(value).__name__}; use a StringAsset")
    if isinstance(value, dict):
        return {key: dump(item, (*path, key)) for key, item in value.items()}
    if isinstance(value, list):
        return [dump(item, (*path, at)) for at, item in enumerate(value)]
    return value


def diagnose(issues: Iterable[model.Issue], fields: Fields) -> list[Diagnostic]:
    """Issues as diagnostics, whose paths tell the keys of maps from attributes."""
    diagnostics = []
    for issue in issues:
        type_ = model.Type("object", fields=dict(fields))
        path: list[str | int] = []
        for step in issue.path:
            path.append(Key(step) if type_.kind == "map" else step)
            type_ = _member(type_, step)
        diagnostics.append(Diagnostic(issue.message, path=tuple(path)))
    return diagnostics


def explain(failure: model.OperationFailed, fields: Fields) -> list[Diagnostic]:
    """A failed operation as diagnostics. A traceback becomes the detail."""
    summary, _, detail = str(failure).partition("\n")
    return diagnose(failure.issues, fields) or [Diagnostic(summary, detail)]
