"""From a request's plain values to the typed arguments that a component declares."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from pulumi_like._fields import values
from pulumi_like._fields.types import ANY
from pulumi_like._protocol.hints import is_typed_dict
from pulumi_like._protocol.paths import format_path
from pulumi_like._protocol.values import UNKNOWN, OutputValue, ResourceRef, Secret, unwrap
from pulumi_like._runtime.core.cell import Cell
from pulumi_like._runtime.site import Site
from pulumi_like._sdk.model.input_errors import InputPropertiesError
from pulumi_like._sdk.model.output import output_of
from pulumi_like._sdk.model.references import any_resource
from pulumi_like._sdk.model.run import Run
from pulumi_like._sdk.values.deserialize import Deserializer
from pulumi_like.provider._components.types import Signature
from pulumi_like.provider._model import Issue, Type
from pulumi_like.provider._model.errors import Path
from pulumi_like.provider._plugin import wire

if TYPE_CHECKING:
    from pulumi_like._sdk.model.resource import Resource


_NOT_PLAIN = (
    "is secret or comes from a resource, so it arrives as an Output, which its annotation does not "
    "allow. Pass a plain value, or annotate it with Input[...]"
)


class Loader:
    """What is secret, unknown or depends on a resource becomes an Output; the rest stays plain.

    With `official`, it does as `component_provider_host` promises: every object is a dictionary,
    and only missing inputs are refused.
    """

    def __init__(
        self,
        run: Run,
        own_resource: Callable[[ResourceRef], Resource | None] = lambda _: None,
        official: bool = False,
    ) -> None:
        self._run = run
        self._own_resource = own_resource
        self._official = official

    def arguments(
        self, signature: Signature, given: dict[str, object], site: Site
    ) -> dict[str, Any]:
        """The keyword arguments for the constructor or method that is defined at `site`."""
        self._run.secrets.add(wire.secrets_in(given))
        self._check(signature.inputs, given)
        if not self._official:
            for path in _unexpected_outputs(signature.inputs, given, ()):
                self._run.report.warn(f"the input {format_path(path)} {_NOT_PLAIN}", site)
        if signature.parameter:
            return {signature.parameter: self._load(signature.inputs, given)}
        return self._fields(signature.inputs, given)

    def untyped(self, given: dict[str, object]) -> dict[str, object]:
        """Arguments that nothing describes, under their wire names."""
        return {name: self._load(ANY, value) for name, value in given.items() if value is not None}

    def _check(self, type_: Type, given: dict[str, object]) -> None:
        issues: list[Issue] = []
        values.conform(type_, wire.from_wire(type_, given), issues, ())
        if self._official:
            issues = [issue for issue in issues if issue.message == values.REQUIRED]
        if issues:
            raise InputPropertiesError(
                "its inputs are not valid",
                [
                    {"property_path": wire.wire_path(type_, issue.path), "reason": issue.message}
                    for issue in issues
                ],
            )

    def _load(self, type_: Type, value: object) -> object:
        if type(value) in (Secret, OutputValue) or value is UNKNOWN:
            _, known, secret, sources = Deserializer(self._run, exact=True).result(value)
            value = self._load(type_, unwrap(value)) if known else UNKNOWN
            if secret or sources or not known:
                return output_of(Cell((value, known, secret, sources)))
            return value
        if type_.kind == "union":
            fits = (m for m in type_.members if values.fits(m, wire.from_wire(m, value)))
            return self._load(next(fits, ANY), value)
        if type(value) is ResourceRef:
            if type_.kind == "string":
                return self._load(type_, wire.from_wire(type_, value))
            return self._own_resource(value) or any_resource(self._run, value)
        element = type_.element if type_.members else ANY
        if type(value) is dict and type_.kind == "object":
            return self._object(type_, self._fields(type_, value))
        if type(value) is dict:
            return {key: self._load(element, item) for key, item in value.items()}
        if type(value) is list:
            collection = type_.python if type_.members and not self._official else list
            return collection(self._load(element, item) for item in value)
        return values.load(type_, value)

    def _fields(self, type_: Type, value: dict[str, object]) -> dict[str, object]:
        given = wire.python_keys(type_.fields, value)
        loaded = {}
        for name, field in type_.fields.items():
            if given.get(name) is not None:
                item = Secret(given[name]) if field.traits.secret else given[name]
                loaded[name] = self._load(field.type, item)
            else:
                loaded[name] = field.default() if field.default else None
        return loaded

    def _object(self, type_: Type, fields: dict[str, object]) -> object:
        cls = type_.python
        if self._official or is_typed_dict(cls):
            return {name: value for name, value in fields.items() if value is not None}
        if dataclasses.is_dataclass(cls) or cls.__init__ is not object.__init__:
            return type_.python(**fields)
        instance = cls()
        vars(instance).update(fields)
        return instance


def _unexpected_outputs(type_: Type, value: Any, path: Path) -> Iterator[Path]:
    """The places where a value will be an Output although its type is plain."""
    if type_.eventual or type_.kind in ("any", "union", "resource"):
        return
    while type(value) is OutputValue and not (value.secret or value.dependencies):
        value = value.value
    if type(value) in (Secret, OutputValue) or value is UNKNOWN:
        yield path
    elif type(value) is dict and type_.kind == "object":
        for name, item in wire.python_keys(type_.fields, value).items():
            yield from _unexpected_outputs(type_.fields[name].type, item, (*path, name))
    elif type(value) in (dict, list):
        for key, item in value.items() if type(value) is dict else enumerate(value):
            yield from _unexpected_outputs(type_.element, item, (*path, key))
