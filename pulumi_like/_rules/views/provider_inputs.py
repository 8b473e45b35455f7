"""A provider resource's inputs, of which all but the strings travel as JSON text."""

from __future__ import annotations

import dataclasses
import json
from collections.abc import Mapping

from pulumi_like._protocol import pb
from pulumi_like._protocol.codec import decode_value, encode_value
from pulumi_like._protocol.urn import PROVIDER_PREFIX
from pulumi_like._protocol.values import (
    UNKNOWN,
    OutputValue,
    Secret,
    contains_secret,
    contains_unknown,
    dependencies_in,
    unwrap,
)
from pulumi_like._rules.views.struct_draft import Draft, Edit
from pulumi_like._runtime.core.job import Steps
from pulumi_like._sdk.model.run import Run
from pulumi_like._sdk.model.shapes import ANY, Field, Shape
from pulumi_like._sdk.values.names import Keys, shape_at
from pulumi_like._sdk.values.serialize import Serializer


def _is_json(field: Field) -> bool:
    alternatives = getattr(field.shape, "members", [field.shape])
    return field.shape is not ANY and not any(
        isinstance(each.scalar, type) and issubclass(each.scalar, str) for each in alternatives
    )


def parsed(inputs: Mapping[str, object], type_: str, shape: Shape) -> dict[str, object]:
    """Plain inputs, with the value that each JSON text holds in the place of that text."""
    values = dict(inputs)
    if type_.startswith(PROVIDER_PREFIX):
        for key, field in (shape.fields or {}).items():
            if key in values and _is_json(field):
                values[key] = _parse(values[key], field.shape)
    return values


def _parse(plain: object, shape: Shape) -> object:
    if type(plain) is Secret or type(plain) is OutputValue:
        return dataclasses.replace(plain, value=_parse(plain.value, shape))
    try:
        return _with_wire_names(json.loads(plain), shape) if type(plain) is str else plain
    except ValueError:  # another SDK may send it otherwise
        return plain


def _with_wire_names(value: object, shape: Shape) -> object:
    """A dictionary that the program wrote went into the text with its Python names."""
    if type(value) is list:
        return [_with_wire_names(item, shape_at(shape, 0)) for item in value]
    if type(value) is not dict:
        return value
    shape = shape.for_map(value)
    fields = shape.fields or {}
    return {
        fields[key].wire if key in fields else key: _with_wire_names(item, shape_at(shape, key))
        for key, item in value.items()
    }


def _as_text(plain: object) -> object:
    """The JSON text of a value: as secret, unknown and dependent as any part of it."""
    bare = unwrap(plain)
    if type(bare) is str:  # the transform has written the text itself
        return plain
    text = UNKNOWN if contains_unknown(bare) else json.dumps(bare)
    secret, urns = contains_secret(plain), tuple(dict.fromkeys(dependencies_in(plain)))
    return OutputValue(text, secret, urns) if secret or urns else text


class ProviderDraft(Draft):
    """Shows a provider's inputs typed. Only those that are edited become new JSON text."""

    def __init__(self, run: Run, struct: pb.Struct, shape: Shape) -> None:
        self._sent = struct
        self._json_fields = {f.wire for f in (shape.fields or {}).values() if _is_json(f)}
        typed = pb.Struct()
        typed.CopyFrom(struct)
        for name in self._json_fields & set(struct.fields):
            value = _parse(decode_value(struct.fields[name]), shape_at(shape, name))
            typed.fields[name].Clear()
            encode_value(value, typed.fields[name])
        super().__init__(run, typed)

    def commit(
        self,
        edits: list[tuple[Keys, object]],
        shape: Shape,
        serializer: Serializer,
        keep_outputs: bool,
    ) -> Steps[list[Edit]]:
        done = yield from super().commit(edits, shape, serializer, keep_outputs)
        for name in {edit.keys[0] for edit in done}:
            if name in self._sent.fields:
                del self._sent.fields[name]
            if name in self._plain and name in self._json_fields:
                encode_value(_as_text(self._plain[name]), self._sent.fields[name])
            elif name in self._plain:
                self._sent.fields[name].CopyFrom(self._struct.fields[name])
        return done
