"""Answers of the declared type for whatever nobody mocked.

A placeholder depends only on a name and a path, so it is the same in every run.
"""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from pulumi_like._monitor.clouds.lifelike import lifelike
from pulumi_like._monitor.results.forms import ANY, Form
from pulumi_like._protocol.values import (
    UNKNOWN,
    Secret,
    contains_secret,
    contains_unknown,
    unwrap,
)

if TYPE_CHECKING:
    from pulumi_like._protocol.values import ResourceRef, Unknown


#: Programs index into lists of zones or subnets, but seldom beyond the third.
SCALARS_IN_A_LIST = 3
#: Some types have many thousands of optional fields below this depth.
OPTIONAL_DEPTH = 3

_CONSTANTS: dict[str, int] = {"int": 0, "float": 0, "bool": False}


@dataclass
class Placeholders:
    #: Makes up a resource of a class, and returns a reference to it.
    refer: Callable[[Form, str], ResourceRef | None]
    #: Whether what is missing is unknown, as in the preview of a create.
    unknown: bool = False
    #: Whether optional outputs are made up too, so that it shows where the program uses them.
    fills_optional: bool = False
    #: Whether ARNs, addresses and the like look real, as they do for the commands.
    is_lifelike: bool = False

    def complete(
        self, given: dict[str, object], form: Form, name: str, settable: Form = ANY
    ) -> dict[str, object]:
        """The outputs of the resource or function `name`, of which `given` are known.

        An optional output stays absent, unless the inputs in `settable` show it to be computed.
        """
        outputs = self._fit_object(given, form, name)
        for key, field in form.fields.items():
            is_computed = bool(settable.fields) and key not in settable.fields
            if key not in outputs and (is_computed or self.fills_optional):
                outputs[key] = self._missing(field.form, name, key)
        return outputs

    def _fit_object(self, given: dict[str, object], form: Form, name: str) -> dict[str, object]:
        fitted = {key: self._fit(value, form.child(key), name, key) for key, value in given.items()}
        for key, field in form.fields.items():
            if key not in fitted and not field.optional:
                fitted[key] = self._missing(field.form, name, key)
        return fitted

    def _fit(self, value: object, form: Form, name: str, key: str) -> object:
        """An input as an output. The two have one name, but not always one type."""
        if type(value) is Secret:
            return Secret(self._fit(value.value, form, name, key))
        if not form.admits(value):
            if form.kind == "str" and isinstance(value, dict | list):
                return _as_json(value)
            made = self._missing(form, name, key)
            return Secret(made) if contains_secret(value) else made
        if type(value) is list and form.kind == "list":
            return [self._fit(item, form.child(), name, key) for item in value]
        if type(value) is dict and form.kind == "object":
            return self._fit_object(value, form, name)
        if type(value) is dict and form.kind == "map":
            return {k: self._fit(item, form.child(k), name, key) for k, item in value.items()}
        return value

    def _missing(self, form: Form, name: str, key: str) -> object:
        return UNKNOWN if self.unknown else self.make(form, name, key)

    def make(self, form: Form, name: str, key: str, inside: tuple[Form, ...] = ()) -> object:
        kind = form.kind
        if form.example is not None:
            return form.example
        if kind == "any" and form.element is not None:
            return self.make(form.element, name, key, inside)
        if kind == "str" or kind == "any":
            return self.text(name, key)
        if kind == "list":
            item = form.child()
            count = 1 if item.kind in ("object", "list", "map") else SCALARS_IN_A_LIST
            count = 0 if item in inside else count
            return [self.make(item, name, f"{key}-{n}", inside) for n in range(count)]
        if kind == "object":
            return self._object(form, name, inside)
        if kind == "resource":
            return self.refer(form, f"{name}-{key}")
        return {} if kind == "map" else _CONSTANTS[kind]

    def text(self, name: str, key: str) -> str:
        if key.lower().endswith("json"):
            return "{}"
        return self._shaped(name if key == "name" else f"{name}-{key}", key)

    def _shaped(self, text: str, key: str) -> str:
        return lifelike(text, key) if self.is_lifelike else text

    def _object(self, form: Form, name: str, inside: tuple[Form, ...]) -> dict[str, object] | None:
        if form in inside:
            return None
        return {
            key: self.make(field.form, name, key, (*inside, form))
            for key, field in form.fields.items()
            if not field.optional or len(inside) < OPTIONAL_DEPTH
        }


class OtherPlaceholders(Placeholders):
    """Of the same types, but with other texts, numbers, truth values and lengths."""

    def text(self, name: str, key: str) -> str:
        usual = Placeholders(self.refer).text(name, key)
        return '{"x":"x"}' if usual == "{}" else self._shaped(f"x-{usual}-x", key)

    def make(self, form: Form, name: str, key: str, inside: tuple[Form, ...] = ()) -> Any:
        usual = super().make(form, name, key, inside)
        if form.example is not None or (form.kind == "any" and form.element is not None):
            return usual
        if type(usual) is list and usual:
            return [*usual, self.make(form.child(), name, f"{key}-more", inside)]
        if form.kind == "map":
            return (
                {"x": self.make(form.child(), name, f"{key}-x", inside)} if len(inside) < 2 else {}
            )
        if form.kind in ("int", "float", "bool"):
            return True if form.kind == "bool" else 1
        return usual


def function_name(token: str) -> str:
    """The name that the placeholders in a function's result are made from."""
    return token.rpartition(":")[2].rpartition("/")[2]


def _as_json(value: object) -> str | Secret | Unknown:
    """Providers take some documents, such as policies, as structures and return them as text."""
    if contains_unknown(value):
        return UNKNOWN
    text = json.dumps(unwrap(value), default=repr)
    return Secret(text) if contains_secret(value) else text
