"""A package's schema, from which the CLI generates SDKs."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from pulumi_like._fields import docs, values
from pulumi_like._fields.types import Constant
from pulumi_like._protocol.spelling import camel
from pulumi_like.provider._model import (
    DefinitionError,
    Field,
    FunctionType,
    Provider,
    ResourceType,
    Type,
)

if TYPE_CHECKING:
    from enum import Enum

    from pulumi_like.provider._components.types import ComponentType, MethodType

Json = dict[str, Any]

_BUILT_IN = {"any": "Any", "asset": "Asset", "archive": "Archive"}
_PRIMITIVES = ("string", "integer", "number", "boolean")
_LANGUAGES = ("csharp", "go", "java", "nodejs", "python")


def resource_token(provider: Provider, resource: ResourceType | ComponentType) -> str:
    return f"{provider.name}:{resource.module}:{resource.name}"


def function_token(provider: Provider, function: FunctionType) -> str:
    return f"{provider.name}:index:{camel(function.name)}"


def package_schema(provider: Provider, components: Iterable[ComponentType] = ()) -> str:
    """The schema as JSON text."""
    return json.dumps(_Schema(provider, list(components)).build())


class _Schema:
    def __init__(self, provider: Provider, components: list[ComponentType]) -> None:
        self._provider = provider
        self._components = components
        members: list[ResourceType | ComponentType] = [*provider.resources, *components]
        self._own: dict[type, str] = {each.cls: resource_token(provider, each) for each in members}
        self._named: dict[str, type] = {}
        self._types: dict[str, Json] = {}
        self._dependencies: dict[str, str] = {}

    def build(self) -> Json:
        provider = self._provider
        resources = {self._own[each.cls]: self._resource(each) for each in provider.resources}
        functions = {function_token(provider, f): self._function(f) for f in provider.functions}
        for component in self._components:
            token = self._own[component.cls]
            resources[token] = self._component(token, component)
            for name, method in component.methods.items():
                functions[f"{token}/{name}"] = self._method(token, method)
        settings = self._object(provider.config.fields, inputs=True)
        options = _present(
            respectSchemaVersion=True,
            liftSingleValueMethodReturns=any(each.methods for each in self._components),
        )
        return _present(
            name=provider.name,
            version=provider.version,
            displayName=provider.name,
            description=provider.description,
            namespace=provider.namespace,
            config=_present(
                variables=settings.get("properties"), defaults=settings.get("required")
            ),
            provider=_as_inputs(settings),
            resources=resources,
            functions=functions,
            types=self._types,
            language=dict.fromkeys(_LANGUAGES, options),
            dependencies=[{"name": k, "version": v} for k, v in self._dependencies.items()],
        )

    def _resource(self, resource: ResourceType) -> Json:
        inputs = self._object(resource.inputs, inputs=True)
        for name in () if resource.can_update else resource.inputs:
            inputs["properties"][camel(name)]["willReplaceOnChanges"] = True
        # For `pulumi-like diff`: what has no mark is then known to change in place.
        about = {} if resource.has_diff else {"pulumi-like": {"marksAllReplacements": True}}
        outputs = self._object(resource.fields, description=resource.description)
        return outputs | _as_inputs(inputs) | _present(language=about)

    def _function(self, function: FunctionType) -> Json:
        return _present(
            description=function.description,
            inputs=function.inputs and self._object(function.inputs, inputs=True),
            outputs=function.outputs and self._object(function.outputs),
        )

    def _component(self, token: str, component: ComponentType) -> Json:
        return {
            "isComponent": True,
            **self._object(component.outputs, description=component.description),
            **_as_inputs(self._object(component.inputs.fields, inputs=True, plain=True)),
            **_present(methods={name: f"{token}/{name}" for name in component.methods}),
        }

    def _method(self, token: str, method: MethodType) -> Json:
        inputs = self._object(method.inputs.fields, inputs=True, plain=True)
        inputs.setdefault("properties", {})["__self__"] = {"$ref": _pointer("resources", token)}
        inputs.setdefault("required", []).append("__self__")
        return _present(
            description=method.description,
            inputs=inputs,
            outputs=method.outputs and self._object(method.outputs),
        )

    def _object(
        self,
        fields: Mapping[str, Field],
        *,
        description: str = "",
        inputs: bool = False,
        plain: bool = False,
    ) -> Json:
        """With `plain`, what is not declared as an `Input` must be given as a plain value."""
        required = [
            camel(name)
            for name, field in fields.items()
            if (field.required if inputs else not field.type.optional)
        ]
        properties = {camel(name): self._property(f, inputs, plain) for name, f in fields.items()}
        return _present(
            type="object", description=description, properties=properties, required=sorted(required)
        )

    def _property(self, field: Field, is_input: bool, plain: bool) -> Json:
        spec = self._type(field.type, plain)
        spec |= _present(description=field.description, secret=field.traits.secret)
        spec |= _present(willReplaceOnChanges=is_input and field.traits.replace_on_change)
        if is_input and isinstance(field.default, Constant) and not field.traits.secret:
            default = values.dump(field.default.value)
            if field.type.kind in _PRIMITIVES and default is not None:
                spec["default"] = default
        return spec

    def _type(self, type_: Type, plain: bool) -> Json:
        spec: Json
        if type_.kind in ("asset", "archive"):
            return {"$ref": f"pulumi.json#/{_BUILT_IN[type_.kind]}"}
        if type_.kind == "resource":
            return {"$ref": self._resource_reference(type_.python)}
        if type_.kind == "any":
            return {"$ref": "pulumi.json#/Any"}
        if type_.kind == "object" or (type_.choices and type_.python):
            spec = {"$ref": _pointer("types", self._named_type(type_, plain))}
        elif type_.kind in ("list", "set"):
            spec = {"type": "array", "items": self._type(type_.element, plain)}
        elif type_.kind == "map":
            spec = {"type": "object", "additionalProperties": self._type(type_.element, plain)}
        elif type_.kind == "union":
            spec = {"oneOf": [self._type(member, False) for member in type_.members]}
        else:
            spec = {"type": type_.kind}
        return spec | _present(plain=plain and not type_.eventual)

    def _named_type(self, type_: Type, plain: bool) -> str:
        cls = type_.python
        # A resource class that serves as a value needs a name beside the resource's own.
        suffix = "State" if cls in self._own else ""
        token = f"{self._provider.name}:index:{cls.__name__}{suffix}"
        if (first := self._named.setdefault(token, cls)) is not cls:
            raise DefinitionError(
                f"two types are called {cls.__name__}, in {first.__module__} and in "
                f"{cls.__module__}. Rename one."
            )
        if token not in self._types:
            self._types[token] = {}  # entered first, because a type may contain itself
            description = docs.summary(cls)
            self._types[token] = (
                self._object(type_.fields, description=description, inputs=True, plain=plain)
                if type_.kind == "object"
                else _present(type=type_.kind, description=description, enum=_members(cls))
            )
        return token

    def _resource_reference(self, cls: type) -> str:
        if cls in self._own:
            return _pointer("resources", self._own[cls])
        from pulumi_like.provider._components.types import published_as  # loads the SDK

        published = published_as(cls)
        if published is None:
            return "pulumi.json#/Any"
        package, version, token = published
        self._dependencies[package] = version
        is_provider = token.startswith("pulumi:providers:")
        pointer = "#/provider" if is_provider else _pointer("resources", token)
        return f"/{package}/v{version}/schema.json{pointer}"


def _members(cls: type[Enum]) -> list[Json]:
    return [
        {
            "name": member.name,
            "value": member.value,
            **_present(description=docs.attribute_doc(cls, member.name)),
        }
        for member in cls
    ]


def _pointer(section: str, token: str) -> str:
    return f"#/{section}/{quote(token, safe=':')}"


def _as_inputs(spec: Json) -> Json:
    return _present(inputProperties=spec.get("properties"), requiredInputs=spec.get("required"))


def _present(**entries: object) -> Json:
    return {key: value for key, value in entries.items() if value}
