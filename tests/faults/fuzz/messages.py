"""Turns a fuzzer's bytes into protobuf messages that are well formed but may make no sense."""

import math

from google.protobuf.descriptor import FieldDescriptor

from pulumi_like._protocol import codec, pb

_URN = "urn:pulumi:dev::proj::"
_WORDS = [
    *("", "a", "é", "::", "$", "5m", "value", "secret", "dependencies", "urn", "id", "hash"),
    *("text", "path", "uri", "assets", "packageVersion", "/w==", "test:index:Thing", "[]", "[{}]"),
    *(f"{_URN}test:index:Thing::a", f"{_URN}pulumi:pulumi:Stack::proj-dev", f"{_URN}x", _URN),
    *(f"{_URN}pulumi:providers:test::p", f"{_URN}pulumi:providers:test::p::id"),
    *(codec.UNKNOWN_STRING, codec.SIGNATURE_KEY),
]
_SIGNATURES = [value for name, value in vars(codec).items() if name.endswith("_SIGNATURE")]
_NUMBERS = [0, 1, -1, 0.5, -0.0, 2.0**53, 2.0**63, math.inf, math.nan]
_DEEPEST = 6


class Choices:
    """Reads decisions from bytes. When they run out, every decision is 0."""

    def __init__(self, data):
        self._bytes = iter(data)

    def below(self, count):
        return next(self._bytes, 0) % count

    def of(self, options):
        return options[self.below(len(options))]

    def rest(self):
        return bytes(self._bytes)


def fill_value(value, choices, depth=0):
    kind = choices.below(8 if depth < _DEEPEST else 5)
    if kind == 1:
        value.null_value = 0
    elif kind == 2:
        value.bool_value = bool(choices.below(2))
    elif kind == 3:
        value.number_value = choices.of(_NUMBERS)
    elif kind == 4:
        value.string_value = choices.of(_WORDS)
    elif kind == 5:
        value.list_value.SetInParent()
        for _ in range(choices.below(3)):
            fill_value(value.list_value.values.add(), choices, depth + 1)
    elif kind > 5:
        fill(value.struct_value, choices, depth + 1)
        if kind == 7:
            value.struct_value.fields[codec.SIGNATURE_KEY].string_value = choices.of(_SIGNATURES)


def fill(message, choices, depth=0):
    """Set some of a message's fields."""
    message.SetInParent()
    if isinstance(message, pb.Value):
        return fill_value(message, choices, depth)
    fields = message.DESCRIPTOR.fields
    for _ in range(choices.below(6) if fields and depth <= _DEEPEST else 0):
        field = choices.of(fields)
        held = getattr(message, field.name)
        if field.message_type is None:
            _set_scalar(message, field, _scalar(field, choices))
        elif not field.message_type.GetOptions().map_entry:
            fill(held.add() if hasattr(held, "add") else held, choices, depth + 1)
        elif (item := field.message_type.fields_by_name["value"]).message_type:
            fill(held[choices.of(_WORDS)], choices, depth + 1)
        else:
            held[choices.of(_WORDS)] = _scalar(item, choices)


def _set_scalar(message, field, value):
    held = getattr(message, field.name)
    if hasattr(held, "append"):
        held.append(value)
    else:
        setattr(message, field.name, value)


def _scalar(field, choices):
    if field.type == FieldDescriptor.TYPE_STRING:
        return choices.of(_WORDS)
    if field.type == FieldDescriptor.TYPE_BYTES:
        return choices.of(_WORDS).encode()
    return bool(choices.below(2)) if field.type == FieldDescriptor.TYPE_BOOL else choices.below(4)


def serialized(kind, choices):
    """A message of this kind: mostly a built one, sometimes the raw bytes."""
    if choices.below(8) == 7:
        return choices.rest()
    message = kind()
    fill(message, choices)
    return message.SerializeToString()
