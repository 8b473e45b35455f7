"""What the program's classes declare, in the terms that mocks, placeholders and records need."""

from __future__ import annotations

import collections.abc
import enum
import typing
from collections.abc import Mapping
from functools import cached_property
from typing import Any, Literal

from pulumi_like._protocol.spelling import camel_between_words
from pulumi_like._protocol.values import Archive, Asset, AssetArchive, ResourceRef, StringAsset
from pulumi_like._sdk.model import shapes
from pulumi_like._sdk.model.node import Node
from pulumi_like._sdk.model.output import Output
from pulumi_like._sdk.model.resource import Resource

Kind = Literal["any", "str", "int", "float", "bool", "list", "map", "object", "resource", "blob"]

_ADMITS: dict[Kind, tuple[tuple[type, ...], str]] = {
    "str": ((str,), "a string"),
    "int": ((int, float), "a number"),
    "float": ((int, float), "a number"),
    "bool": ((bool,), "a bool"),
    "list": ((list,), "a list"),
    "map": ((dict,), "a mapping"),
    "object": ((dict,), "a mapping"),
    "resource": ((ResourceRef,), "a ResourceRef"),
    "blob": ((), "an asset or an archive"),
}
_CHECKED = (str, int, float, bool, list, dict)
_SCALARS: dict[type, Kind] = {str: "str", int: "int", float: "float", bool: "bool"}
_IDENTITY = ("id", "urn")
_FORM = shapes.CACHE_PREFIX + "form"


class Form:
    """The declared type of a value. With the default arguments, nothing is known about it."""

    def __init__(
        self,
        kind: Kind = "any",
        *,
        fields: Mapping[str, FormField] | None = None,
        element: Form | None = None,
        example: object = None,
        cls: type | None = None,
        described: str = "",
    ) -> None:
        self.kind = kind
        #: An object's fields, by wire name.
        self.fields = fields or {}
        #: A list's items or a map's values; for a union, its first member.
        self.element = element
        #: A value to use where not every one of this kind would do, as for an enum.
        self.example = example
        #: A resource's class.
        self.cls = cls
        #: The name of the SDK's class that lists every field that the object can have, if any.
        self.described = described

    @cached_property
    def _by_python_name(self) -> dict[str, str]:
        return {field.python_name: wire for wire, field in self.fields.items()}

    def wire_name(self, key: str) -> str:
        """The wire's spelling of a key. A map's keys are the user's own, and have only one."""
        if self.kind == "map" or key in self.fields:
            return key
        return self._by_python_name.get(key) or camel_between_words(key)

    def child(self, key: str = "") -> Form:
        """The form of an entry or an item."""
        if self.kind in ("list", "map"):
            return self.element or ANY
        return self.fields[key].form if key in self.fields else ANY

    def known_child(self, key: str = "") -> Form:
        """`child`, without evaluating an annotation: after a run, its module may be gone."""
        if key in self.fields and "form" not in vars(self.fields[key]):
            return ANY
        return self.child(key)

    def admits(self, value: object) -> bool:
        """Whether a plain value is, at its top level, of this kind."""
        if self.kind == "any" or type(value) not in _CHECKED:
            return True
        return type(value) in _ADMITS[self.kind][0]

    @property
    def description(self) -> str:
        return _ADMITS[self.kind][1]


ANY = Form()
TEXT = Form("str")


class FormField:
    def __init__(self, declared: shapes.Field) -> None:
        self._declared = declared
        self.python_name = declared.name

    @cached_property
    def optional(self) -> bool:
        return type(None) in self._declared.members

    @cached_property
    def form(self) -> Form:
        return _form_of(self._declared.members, self._declared._module)


def _field(name: str, annotation: object) -> FormField:
    return FormField(shapes.Field(name, name, lambda: annotation, "builtins"))


def object_form(cls: type) -> Form:
    """The fields of an input type or an output type, or the outputs of a resource class."""
    form: Form | None = vars(cls).get(_FORM)
    if form is None:
        left_out = _IDENTITY if issubclass(cls, Resource) else ()
        declared = shapes.record_of(cls).by_wire
        fields = {
            wire: FormField(field) for wire, field in declared.items() if wire not in left_out
        }
        is_whole = shapes.is_record(cls) or "pulumi_type" in vars(cls)
        described = cls.__name__ if is_whole else ""
        form = Form("object", fields=fields, described=described) if fields else ANY
        setattr(cls, _FORM, form)
    return form


def _form_of(members: list[object], module: str) -> Form:
    forms = [_form_of_member(member, module) for member in members if member is not type(None)]
    return forms[0] if len(forms) == 1 else Form(element=forms[0] if forms else None)


def _form_of_member(member: object, module: str) -> Form:
    origin, arguments = typing.get_origin(member) or member, typing.get_args(member)
    if origin is Literal:
        return Form(example=arguments[0])
    if not isinstance(origin, type):
        return ANY
    if origin in _SCALARS:
        return Form(_SCALARS[origin])
    if shapes.is_record(origin):
        return object_form(origin)
    if issubclass(origin, enum.Enum):
        return Form(example=next((each.value for each in origin), None))
    if issubclass(origin, Resource):
        return Form("resource", cls=origin)
    if issubclass(origin, Asset | Archive):
        return Form(
            "blob", example=StringAsset("") if issubclass(origin, Asset) else AssetArchive({})
        )
    if issubclass(origin, Mapping | collections.abc.Sequence):
        element = _form_of(shapes.members_of(arguments[-1], module), module) if arguments else ANY
        return Form("map" if issubclass(origin, Mapping) else "list", element=element)
    return ANY


class DeclaredClasses:
    """The classes behind one run's resources, by URN, and its functions' results, by token."""

    def __init__(self) -> None:
        self.nodes: Mapping[str, Node] = {}
        self.by_token: dict[str, type] = {}
        self._names: dict[str, set[str]] = {}
        self._scanned = 0

    def class_of(self, urn: str) -> type | None:
        node = self.nodes.get(urn)
        return None if node is None or node.resource is None else type(node.resource)

    def outputs(self, urn: str) -> Form:
        cls = self.class_of(urn)
        return ANY if cls is None else object_form(cls)

    def readable(self, urn: str) -> Form:
        """`outputs`, and the names that constructors were given in a dictionary."""
        form, node = self.outputs(urn), self.nodes.get(urn)
        if node is None or node.input_shape is None or isinstance(node.input_shape, shapes.Record):
            return form
        if node.input_shape.rename is not None:  # the class translates names in its own way
            return form
        taken = {*form.fields, *form._by_python_name, *_IDENTITY}
        extra = {name: _field(name, Any) for name in self._names_given(node.type) - taken}
        return Form("object", fields={**form.fields, **extra}) if extra else form

    def _names_given(self, token: str) -> set[str]:
        """To any resource of a type so far, since one mock may serve them all."""
        if self._scanned < len(self.nodes):
            for node in list(self.nodes.values())[self._scanned :]:
                attributes = vars(node.resource) if node.resource is not None else {}
                names = (name for name, value in attributes.items() if isinstance(value, Output))
                self._names.setdefault(node.type, set()).update(names)
                self._scanned += 1
        return self._names[token]

    def settable(self, urn: str) -> Form:
        """The resource's Args class, if it has one."""
        shape = getattr(self.nodes.get(urn), "input_shape", None)
        return object_form(shape.cls) if isinstance(shape, shapes.Record) else ANY

    def inputs(self, urn: str) -> Form:
        """For naming inputs. Nested inputs are named like the outputs that repeat them."""
        settable = self.settable(urn)
        fields = {**settable.fields, **self.outputs(urn).fields}
        return Form("object", fields=fields, described=settable.described)

    def result(self, token: str) -> Form:
        declared = self.by_token.get(token)
        if declared is None or declared in (dict, Any):
            return ANY
        if isinstance(declared, type) and shapes.is_record(declared):
            return object_form(declared)
        return Form("object", fields={"result": _field("result", declared)})  # a single value
