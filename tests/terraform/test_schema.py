"""Checking a configuration against a plugin's schema."""

import pytest

from pulumi_like.terraform import UNKNOWN, Attribute, Block, DiagnosticError, NestedBlock
from pulumi_like.terraform._model.cty import convert
from pulumi_like.terraform._model.schema import conform
from pulumi_like.terraform._model.types import Tuple

RULE = Block({"port": Attribute("number", required=True)})
SCHEMA = Block(
    {"name": Attribute("string", required=True), "id": Attribute("string", computed=True)},
    {
        nesting: NestedBlock(RULE, nesting, max_items=2 * (nesting == "list"))
        for nesting in ("single", "list", "set", "map", "group")
    },
)


def test_absent_blocks_get_the_empty_value_of_their_nesting():
    assert conform(SCHEMA, {"name": 7}) == {
        "name": "7",
        "id": None,
        "single": None,
        "list": [],
        "set": [],
        "map": {},
        "group": {"port": None},
    }


def test_one_block_stands_for_a_list_of_one_and_anything_may_be_unknown():
    config = conform(SCHEMA, {"name": UNKNOWN, "list": {"port": "80"}, "set": UNKNOWN})
    assert (config["name"], config["list"], config["set"]) == (UNKNOWN, [{"port": 80}], UNKNOWN)


def test_every_fault_is_reported_with_its_path():
    config = {"nmae": "x", "id": "y", "list": [{"port": 1}] * 3, "map": {"k": {"port": []}}}
    with pytest.raises(DiagnosticError) as caught:
        conform(SCHEMA, config)
    assert str(caught.value).splitlines() == [
        "nmae: is not a known argument: did you mean 'name'?",
        "name: is required",
        "id: is computed, and cannot be set",
        "list: takes at most 2 blocks, not 3",
        'map["k"].port: must be a number, not list',
    ]


def test_a_list_of_blocks_with_a_dynamic_attribute_travels_as_a_tuple():
    item = Block({"value": Attribute("dynamic", optional=True)})
    schema = Block(blocks={"item": NestedBlock(item, "list")})
    sent = convert(conform(schema, {"item": [{"value": 1}, {"value": "a"}]}), schema.type)
    assert isinstance(sent["item"].type, Tuple)
