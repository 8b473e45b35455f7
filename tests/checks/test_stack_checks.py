"""Checks of the whole graph."""

import pulumi_like as pulumi
from pulumi_like import testing
from tests.checks.helpers import THING, not_public, verdicts
from tests.transforms.helpers import group, thing


def blocked():
    @pulumi.check_stack(id="S-1")
    def every_bucket_has_a_block(stack):
        blocks = stack.all(THING, "block-*")
        for bucket in stack.all(THING, inputs={"kind": "bucket"}):
            if not any(bucket in block.property_dependencies["bucket"] for block in blocks):
                bucket.reject("has no block")


def buckets():
    a, _, _ = (thing(name, kind="bucket") for name in "abc")
    thing("block-a", bucket=a.id)


def test_every_resource_that_fails_is_listed_in_a_preview_and_an_update():
    expected = [("S-1", "failed", "b"), ("S-1", "failed", "c")]
    assert verdicts(buckets, rules=[blocked]) == expected
    assert verdicts(buckets, rules=[blocked], preview=True) == expected


def test_a_preview_runs_stack_checks_after_other_checks_have_failed():
    def program():
        thing("a", kind="bucket", public=True)

    found = verdicts(program, rules=[blocked, not_public], preview=True)
    assert found == [("S-1", "failed", "a"), ("T-1", "failed", "a")]
    assert verdicts(program, rules=[blocked, not_public]) == [("T-1", "failed", "a")]


def test_a_program_that_broke_is_not_judged_as_a_whole():
    def program():
        thing("a", kind="bucket")
        raise ValueError

    assert testing.run(program, rules=[blocked], preview=True, check=False).findings == []


def test_the_graph_has_parents_children_ids_outputs_and_what_transforms_added():
    def program():
        @pulumi.transform(THING)
        def encrypt(r):
            if r.name != "key":
                r.props.key = key.id

        key = thing("key")

        @pulumi.check_stack(id="S-1")
        def describe(stack):
            a = stack.one(parent="g")
            assert stack.one(name="g").children == [a] == stack.all(parent=a.parent)
            assert a.dependencies == a.property_dependencies["key"] == [stack.one(name="key")]
            assert [each.name for each in stack.resources] == ["key", "a", "g"]
            stack.warn(f"{a.id} {a.outputs.key} {a.props.key}")

        thing("a", parent=group("g"))
        pulumi.CustomResource(THING, "read", {}, pulumi.ResourceOptions(id="x"))

    (finding,) = testing.run(program).findings
    assert (finding.message, finding.resource, finding.source) == ("a-id key-id key-id", None, "")
    assert verdicts(program, preview=True) == [("S-1", "undecided", "a")]


def test_resources_that_applies_declare_are_in_the_graph():
    def program():
        thing("a").id.apply(lambda _: thing("late", kind="bucket"))

    assert verdicts(program, rules=[blocked]) == [("S-1", "failed", "late")]
