"""The cty codec: laws for any type and value, and the bytes that Terraform expects."""

import contextlib
import json
from decimal import Decimal

import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pulumi_like.terraform import UNKNOWN, DiagnosticError
from pulumi_like.terraform._model.cty import convert, decode, decode_json, encode
from pulumi_like.terraform._model.types import (
    Collection,
    Object,
    Tuple,
    Typed,
    dump_type,
    load_type,
    untyped,
)

names = st.text("abé", max_size=2)
texts = st.binary(max_size=6).map(lambda raw: raw.decode(errors="surrogateescape"))
numbers = st.integers(-(2**70), 2**70) | st.floats(allow_nan=False)
types = st.recursive(
    st.sampled_from(["string", "number", "bool", "dynamic"]),
    lambda inner: (
        st.builds(Collection, st.sampled_from(["list", "set", "map"]), inner)
        | st.builds(Object, st.dictionaries(names, inner, max_size=3))
        | st.builds(Tuple, st.lists(inner, max_size=3).map(tuple))
    ),
    max_leaves=5,
)
literals = st.recursive(
    st.none() | st.booleans() | numbers | texts | st.just(UNKNOWN),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(names, inner, max_size=3),
    max_leaves=8,
)


@st.composite
def values(draw, type_):
    hole = draw(st.integers(0, 7))
    if hole >= 6:
        return None if hole == 6 else UNKNOWN
    if isinstance(type_, Object):
        return {name: draw(values(item)) for name, item in type_.attributes.items()}
    if isinstance(type_, Tuple):
        return [draw(values(item)) for item in type_.elements]
    if isinstance(type_, Collection):
        element = values(type_.element)
        if type_.kind == "map":
            return draw(st.dictionaries(names, element, max_size=3))
        return draw(st.lists(element, max_size=3))
    if type_ == "dynamic":
        actual = draw(types.filter(lambda each: each != "dynamic"))
        return Typed(actual, draw(values(actual)))
    return draw({"string": texts, "number": numbers, "bool": st.booleans()}[type_])


@given(types, st.data())
def test_a_value_of_any_type_survives_a_round_trip(type_, data):
    value = data.draw(values(type_))
    assert decode(encode(value, type_), type_) == value


@given(literals)
def test_any_literal_travels_as_a_dynamic_value(value):
    assert untyped(convert(value, "dynamic")) == value


@given(types)
def test_a_type_survives_its_json_form(type_):
    assert load_type(dump_type(type_)) == type_


@given(st.decimals(allow_nan=False, allow_infinity=False))
def test_no_decimal_digit_is_lost(number):
    assert Decimal(str(convert(number, "number"))) == number


@given(types, literals)
def test_a_value_of_another_type_is_converted_for_good_or_refused(type_, value):
    with contextlib.suppress(DiagnosticError):
        once = convert(value, type_)
        assert convert(once, type_) == once


@given(types, literals, st.binary(max_size=4), st.integers(0, 30))
def test_damaged_bytes_give_a_valid_value_or_a_diagnostic(type_, value, noise, at):
    data = encode(value, "dynamic")
    try:
        decoded = decode(data[:at] + noise + data[at + len(noise) :], type_)
    except DiagnosticError as error:
        assert str(error)
    else:
        assert convert(decoded, type_) == decoded


@pytest.mark.parametrize(
    ("value", "type_", "on_the_wire"),
    [
        (1.5, "number", 1.5),
        (2.0, "number", 2),
        (0.1, "number", "0.1"),
        (2**63 - 1, "number", 2**63 - 1),
        (2**63, "number", "9223372036854775808"),
        ("12", "number", 12),
        (True, "string", "true"),
        (8080.0, "string", "8080"),
        (UNKNOWN, "dynamic", msgpack.ExtType(0, b"\0")),
        ([1], "dynamic", [b'["tuple",["number"]]', [1]]),
        ({}, Object({"a": "bool"}), {"a": None}),
    ],
)
def test_values_are_written_as_terraform_writes_them(value, type_, on_the_wire):
    assert encode(value, type_) == msgpack.packb(on_the_wire)


def test_an_unknown_with_refinements_is_unknown():
    assert decode(msgpack.packb([msgpack.ExtType(12, b"\x81\x01\xc2")]), Tuple(("string",))) == [
        UNKNOWN
    ]


def test_a_huge_exponent_is_not_expanded():
    assert decode(msgpack.packb("1e999999999"), "number") == Decimal("1e999999999")


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ({"a": {"k": [1, "hunter2"]}}, 'a["k"][1]: must be a number, not str'),
        ({"a": {"k": [float("nan")]}}, 'a["k"][0]: must be a number, not NaN'),
        ({"a": {"k": [True]}}, 'a["k"][0]: must be a number, not bool'),
        ({"a": {1: []}}, "a: keys must be strings"),
        ({"b": 1}, "b: is not a known attribute"),
    ],
)
def test_a_bad_value_is_named_by_its_path_and_not_shown(value, message):
    with pytest.raises(DiagnosticError) as caught:
        encode(value, Object({"a": Collection("map", Collection("list", "number"))}))
    assert str(caught.value) == message


def test_a_value_that_contains_itself_is_refused():
    loop = []
    loop.append(loop)
    with pytest.raises(DiagnosticError, match="contains itself"):
        encode(loop, "dynamic")


def test_stored_state_is_read_under_a_changed_schema():
    stored = {
        "kept": {"type": ["list", "number"], "value": [0.1]},
        "now_dynamic": "x",
        "now_fixed": {"type": "string", "value": "y"},
        "dropped": 1,
    }
    type_ = Object(
        {"kept": "dynamic", "now_dynamic": "dynamic", "now_fixed": "string", "new": "bool"}
    )
    assert decode_json(json.dumps(stored).encode(), type_) == {
        "kept": Typed(Collection("list", "number"), [0.1]),
        "now_dynamic": "x",
        "now_fixed": "y",
        "new": None,
    }
