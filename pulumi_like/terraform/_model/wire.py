"""Diagnostics, schemas and values to and from the protocol's messages."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from pulumi_like._protocol.methods import services_of
from pulumi_like.terraform._generated import controller
from pulumi_like.terraform._generated import tfplugin5 as pb
from pulumi_like.terraform._model import cty
from pulumi_like.terraform._model.errors import Diagnostic, Key, Path
from pulumi_like.terraform._model.schema import Attribute, Block, NestedBlock, Nesting
from pulumi_like.terraform._model.types import Type, dump_type, load_type

SERVICES = services_of(pb.DESCRIPTOR, controller.DESCRIPTOR)

_NESTINGS: dict[int, Nesting] = {1: "single", 2: "list", 3: "set", 4: "map", 5: "group"}


def write_value(value: object, type_: Type) -> pb.DynamicValue:
    return pb.DynamicValue(msgpack=cty.encode(value, type_))


def read_value(message: pb.DynamicValue, type_: Type) -> Any:
    if message.msgpack:
        return cty.decode(message.msgpack, type_)
    return cty.decode_json(message.json, type_) if message.json else None


def write_path(path: Path) -> pb.AttributePath:
    message = pb.AttributePath()
    for step in path:
        if isinstance(step, int):
            message.steps.add(element_key_int=step)
        elif isinstance(step, Key):
            message.steps.add(element_key_string=_text(step))
        else:
            message.steps.add(attribute_name=_text(step))
    return message


def _read_path(message: pb.AttributePath) -> Path:
    return tuple(
        Key(step.element_key_string) if kind == "element_key_string" else getattr(step, kind)
        for step in message.steps
        if (kind := step.WhichOneof("selector"))
    )


def write_diagnostics(diagnostics: Iterable[Diagnostic]) -> list[pb.Diagnostic]:
    return [
        pb.Diagnostic(
            severity=diagnostic.severity.upper(),
            # OpenTofu shows no path for a provisioner, nor one that leads into a dynamic value.
            summary=_text(diagnostic.headline),
            detail=_text(diagnostic.detail),
            attribute=write_path(diagnostic.path) if diagnostic.path else None,
        )
        for diagnostic in diagnostics
    ]


def read_diagnostics(messages: Iterable[pb.Diagnostic]) -> list[Diagnostic]:
    return [
        Diagnostic(
            message.summary,
            message.detail,
            _read_path(message.attribute),
            "warning" if message.severity == pb.Diagnostic.WARNING else "error",
        )
        for message in messages
    ]


def _text(text: str) -> str:
    """Protobuf refuses strings that are not UTF-8, which file names and output need not be."""
    return text.encode(errors="backslashreplace").decode()


def write_schema(block: Block) -> pb.Schema:
    """The schema of a plugin written in Python, which has attributes but no nested blocks."""
    attributes = [
        pb.Attribute(
            name=name,
            type=dump_type(attribute.type),
            description=attribute.description,
            required=attribute.required,
            optional=attribute.optional,
            computed=attribute.computed,
            sensitive=attribute.sensitive,
        )
        for name, attribute in block.attributes.items()
    ]
    return pb.Schema(block=pb.Block(attributes=attributes, description=block.description))


def read_block(message: pb.Block) -> Block:
    """Raises `ValueError` or `KeyError` if the schema is malformed."""
    attributes = {
        item.name: Attribute(
            load_type(item.type),
            item.description,
            item.required,
            item.optional,
            item.computed,
            item.sensitive,
        )
        for item in message.attributes
    }
    blocks = {
        item.type_name: NestedBlock(
            read_block(item.block), _NESTINGS[item.nesting], item.min_items, item.max_items
        )
        for item in message.block_types
    }
    return Block(attributes, blocks, message.description)
