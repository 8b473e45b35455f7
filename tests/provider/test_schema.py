"""The schema that annotations and docstrings give."""

import enum
import json
from dataclasses import dataclass
from datetime import datetime

import pytest

import pulumi_like as pulumi
from pulumi_like import provider
from pulumi_like.provider._components.types import ComponentReader, ComponentType
from pulumi_like.provider._plugin.schema import package_schema


class Color(enum.Enum):
    RED = "red"
    """Like a rose."""


@dataclass
class Branch:
    sub_branches: list["Branch"]


class Tree(provider.Resource, module="garden"):
    """It grows."""

    leaf_color: Color = provider.field(default=Color.RED, replace_on_change=True)
    """In summer."""
    trunk: Branch
    age: int | str | None
    token: str = provider.field(default="not-for-publication", secret=True)
    height: float = provider.computed(description="In metres.")

    def create(self): ...
    def update(self): ...


def schema_of(**members):
    package = provider.Provider("p", **members)
    reader = ComponentReader()
    return json.loads(
        package_schema(package, [ComponentType(c, reader) for c in package.components])
    )


def test_a_resource_is_described_by_its_fields():
    schema = schema_of(resources=[Tree])
    tree = schema["resources"]["p:garden:Tree"]
    assert tree["description"] == "It grows."
    assert tree["requiredInputs"] == ["trunk"]
    assert tree["required"] == ["height", "leafColor", "token", "trunk"]
    assert tree["properties"]["height"] == {"type": "number", "description": "In metres."}
    assert tree["inputProperties"] == {
        "leafColor": {
            "$ref": "#/types/p:index:Color",
            "description": "In summer.",
            "default": "red",
            "willReplaceOnChanges": True,
        },
        "trunk": {"$ref": "#/types/p:index:Branch"},
        "age": {"oneOf": [{"type": "integer"}, {"type": "string"}]},
        "token": {"type": "string", "secret": True},
    }
    assert schema["types"]["p:index:Color"]["enum"] == [
        {"name": "RED", "value": "red", "description": "Like a rose."}
    ]
    branches = schema["types"]["p:index:Branch"]["properties"]["subBranches"]
    assert branches["items"] == {"$ref": "#/types/p:index:Branch"}


def component_taking(annotation):
    class Thing(pulumi.ComponentResource):
        def __init__(self, name: str, args: annotation, opts=None): ...

    return Thing


class WithAnnotations:
    size: pulumi.Input[int]
    name: str = "x"


class WithConstructor:
    def __init__(self, size: int | pulumi.Output[int], name: str = "x"): ...


@pytest.mark.parametrize("args", [WithAnnotations, WithConstructor])
def test_a_components_arguments_may_be_an_ordinary_class(args):
    thing = schema_of(components=[component_taking(args)])["resources"]["p:index:Thing"]
    assert thing["requiredInputs"] == ["size"]
    assert thing["inputProperties"] == {
        "size": {"type": "integer"},
        "name": {"type": "string", "plain": True, "default": "x"},
    }


def test_a_type_that_cannot_be_sent_is_named():
    @dataclass
    class Args:
        when: pulumi.Input[datetime]

    with pytest.raises(provider.DefinitionError, match=r"Args\.when has the type datetime"):
        schema_of(components=[component_taking(Args)])


def test_two_types_of_one_name_are_refused():
    other = dataclass(type("Branch", (), {"__annotations__": {"x": int}}))

    def grow(a: Branch, b: other) -> None: ...

    with pytest.raises(provider.DefinitionError, match="two types are called Branch"):
        schema_of(functions=[grow])
