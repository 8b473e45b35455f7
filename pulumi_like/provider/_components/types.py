"""What the annotations of a component class say about its inputs, outputs and methods."""

from __future__ import annotations

import dataclasses
import inspect
import json
import sys
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar, get_args, get_origin

from pulumi_like._fields import docs
from pulumi_like._fields.types import ANY, Constant, hints_of
from pulumi_like._protocol.hints import is_typed_dict
from pulumi_like._protocol.spelling import camel
from pulumi_like._runtime.site import STANDARD, owner_of
from pulumi_like._sdk.model import references
from pulumi_like._sdk.model.annotations import Input, InputType
from pulumi_like._sdk.model.options import ResourceOptions
from pulumi_like._sdk.model.output import Output
from pulumi_like._sdk.model.resource import Resource
from pulumi_like._sdk.model.shapes import is_record
from pulumi_like._sdk.resources.component import ComponentResource
from pulumi_like.provider._model import DefinitionError, Field, Type, TypeReader
from pulumi_like.provider._model.declare import METHOD_MARK
from pulumi_like.provider._model.functions import parameter_field, result_fields


class ComponentReader(TypeReader):
    """Also knows `Input`, `Output`, resources, and plain classes with annotations."""

    def read(self, annotation: object, where: str) -> Type:
        origin = get_origin(annotation) or annotation
        if origin in (Input, InputType, Output, Awaitable):
            inner = self.read(next(iter(get_args(annotation)), Any), where)
            return inner if origin is InputType else replace(inner, eventual=True)
        return super().read(annotation, where)

    def union(self, annotations: tuple[object, ...], where: str) -> Type:
        # `str | Output[str]` is the long way to write `Input[str]`.
        later = {get_args(a)[0] for a in annotations if get_origin(a) in (Output, Awaitable)}
        return super().union(tuple(a for a in annotations if a not in later), where)

    def read_class(self, cls: type, where: str) -> Type | None:
        if issubclass(cls, Resource):
            return Type("resource", python=cls)
        if is_record(cls) and _manifest(cls):
            return ANY  # another package's type, which passes through under its own names
        found = super().read_class(cls, where)
        owner = owner_of(getattr(sys.modules.get(cls.__module__), "__file__", "") or "")
        if found is None and cls.__new__ is object.__new__ and owner != STANDARD:
            return self.object(cls)
        return found

    def fields(self, cls: Any) -> Iterator[Field]:
        if dataclasses.is_dataclass(cls) or is_typed_dict(cls):
            yield from (each for each in super().fields(cls) if not each.name.startswith("_"))
            return
        hints = hints_of(cls)
        if not hints and inspect.isfunction(cls.__init__) and not issubclass(cls, Resource):
            hints, owner = hints_of(cls.__init__), cls.__name__
            yield from (
                parameter_field(owner, p, hints, self) for p in _named_parameters(cls.__init__)
            )
            return
        for name, hint in hints.items():
            if not name.startswith("_") and (get_origin(hint) or hint) is not ClassVar:
                default = getattr(cls, name, None)
                has_default = default is not None and not isinstance(default, property)
                type_ = self.read(hint, f"{cls.__name__}.{name}")
                yield Field(name, type_, Constant(default) if has_default else None, owner=cls)


class Signature:
    """How a constructor or a method takes its inputs: in one object, or each by its name."""

    def __init__(
        self,
        function: Callable[..., object],
        parameters: list[inspect.Parameter],
        reader: ComponentReader,
    ) -> None:
        hints, owner = hints_of(function), function.__qualname__
        fields = {each.name: parameter_field(owner, each, hints, reader) for each in parameters}
        only = next(iter(fields.values())) if len(fields) == 1 else None
        packed = only and only.type.kind == "object" and only.name in ("args", "inputs", "props")
        #: The parameter that takes all the inputs, if there is one.
        self.parameter = only.name if only and packed else None
        self.inputs = only.type if only and packed else Type("object", fields=fields)


class MethodType(Signature):
    def __init__(self, function: Callable[..., object], reader: ComponentReader) -> None:
        super().__init__(function, _named_parameters(function), reader)
        self.name = function.__name__
        self.description = docs.summary(function)
        self.outputs, self.wrapped = result_fields(
            function.__qualname__, hints_of(function), reader
        )


class ComponentType(Signature):
    """A class whose constructor takes a name, its inputs, and `opts`."""

    module = "index"

    def __init__(self, cls: type, reader: ComponentReader) -> None:
        if not (isinstance(cls, type) and issubclass(cls, ComponentResource)):
            raise DefinitionError(f"{cls!r} is not a subclass of ComponentResource")
        constructor = cls.__init__
        parameters = _named_parameters(constructor)
        options = [each for each in parameters[1:] if _takes_options(each, constructor)]
        if not options or constructor is ComponentResource.__init__:
            raise DefinitionError(
                f"{cls.__name__} needs a constructor like "
                f"`def __init__(self, name, args: {cls.__name__}Args, opts=None)`"
            )
        super().__init__(constructor, [p for p in parameters[1:] if p is not options[0]], reader)
        self.cls = cls
        self.name = cls.__name__
        self.options_parameter = options[0].name
        self.description = docs.summary(cls)
        self.outputs = {each.name: each for each in reader.fields(cls)}
        self.methods = {
            camel(name): MethodType(member, reader)
            for name, member in inspect.getmembers(cls, inspect.isfunction)
            if hasattr(member, METHOD_MARK)
        }


def _named_parameters(function: Callable[..., object]) -> list[inspect.Parameter]:
    """Those after `self`, without `*args` and `**kwargs`."""
    parameters = list(inspect.signature(function).parameters.values())[1:]
    return [p for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]


def _takes_options(parameter: inspect.Parameter, function: Callable[..., object]) -> bool:
    hint = hints_of(function).get(parameter.name)
    if hint is None:
        return parameter.name in ("opts", "options")
    return parameter.name == "opts" or ResourceOptions in (hint, *get_args(hint))


def published_as(cls: type) -> tuple[str, str, str] | None:
    """The package, version and token of a resource class from a generated SDK."""
    token = getattr(cls, "pulumi_type", None) or _registered_token(cls)
    plugin = _manifest(cls)
    package = plugin.get("parameterization") or plugin
    if token and package.get("version"):
        return package["name"], package["version"], token
    return None


def _manifest(cls: type) -> dict[str, Any]:
    """What a class's generated SDK says of its plugin. Empty for any other class."""
    top = sys.modules.get(cls.__module__.partition(".")[0])
    for folder in getattr(top, "__path__", ()):
        if (file := Path(folder, "pulumi-plugin.json")).is_file():
            return dict(json.loads(file.read_bytes()))
    return {}


def _registered_token(cls: type) -> str | None:
    for modules in references.modules.values():
        for module in modules:
            info = getattr(module, "mod_info", {})
            if cls.__module__.rpartition(".")[0] == info.get("fqn"):
                for token, name in info["classes"].items():
                    if name == cls.__name__:
                        return str(token)
    return None
