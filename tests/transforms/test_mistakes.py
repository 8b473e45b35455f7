"""Mistakes in a transform get advice, and a secret or unknown value cannot get past a rule."""

import asyncio
import json
import re

import pytest

import pulumi_like as pulumi
from pulumi_like import testing, transforms
from tests.transforms.helpers import bucket_after, error_of, thing


@pytest.mark.parametrize(
    ("offends", "bad", "good"),
    [
        (lambda value: value == "public", "public", "private"),
        (lambda value: value != "private", "public", "private"),
        (lambda value: value in {"public", "open"}, "public", "private"),
        (lambda value: not value, False, True),
        (lambda value: not value, [], [1]),
        (lambda value: "*" in value, "s3:*", "s3:GetObject"),
        (lambda value: 20 <= value < 23, 22, 443),
        (lambda value: value == ["0.0.0.0/0"], ["0.0.0.0/0"], ["10.0.0.0/8"]),
        (lambda value: any(rule.port == 22 for rule in value), [{"port": 22}], [{"port": 443}]),
    ],
)
def test_a_rule_judges_a_secret_as_it_would_the_plain_value(offends, bad, good):
    def program():
        transforms.reject("no", when=lambda r: offends(r.props.value))
        thing("bad", value=pulumi.Output.secret(bad))
        thing("good", value=pulumi.Output.secret(good))

    assert "'bad': rejected: no" in error_of(program, preview=True)


def test_a_collection_that_was_filtered_or_found_empty_stays_secret():
    def program():
        @pulumi.transform
        def edit(r):
            r.props.ports.remove(22)
            r.props.tags = {**(r.props.tags or {}), "team": "a"}

        thing("t", ports=pulumi.Output.secret([22, 443]), tags=pulumi.Output.secret({}))

    inputs = testing.run(program).one(name="t").inputs
    assert inputs == {"ports": [443], "tags": {"team": "a"}}
    assert repr(inputs).count("[secret]") == 2


def test_a_rejection_inside_an_apply_comes_before_the_resource_is_registered():
    def program():
        @pulumi.transform
        def check(r):
            async def judge(value):
                await asyncio.sleep(0.01)
                r.reject("no")

            pulumi.Output.from_input(r.props.value).apply(judge)

        thing("bad", value=pulumi.Output.secret("public"))

    stack = testing.run(program, check=False)
    (problem,) = stack.errors
    assert re.search(
        r"test_mistakes\.py:\d+: .*in the transform check, on .* 'bad': rejected: no",
        problem.message,
    )
    assert list(stack.resources) == []


def test_comparing_an_unknown_leaves_the_verdict_to_the_update():
    def program():
        transforms.reject("no", when=lambda r: r.name == "ssh" and r.props.port <= 22)
        thing("ssh", port=thing("first").arn.apply(lambda _: 22))

    assert testing.run(program, preview=True).ok
    assert "'ssh': rejected: no" in error_of(program)


@pytest.mark.parametrize(
    ("edit", "advice"),
    [
        (lambda r: setattr(r, "tags", {}), "did you mean 'r.props.tags'"),
        (lambda r: setattr(r, "protect", True), "did you mean 'r.opts.protect'"),
        (lambda r: r.prop, "did you mean 'r.props'"),
        (lambda r: r.id, "It is not created yet"),
        (lambda r: r.props.bucket.apply(str.upper), "a plain value, also if it is secret"),
        (lambda r: json.loads(r.props.policy), "'policy' is unknown in this preview"),
        (
            lambda r: r.set("lifecycle_rules", [{"enabled": True, "transitions": {"days": 1}}]),
            r"Rules\[0\]\.transitions is a single value, .* list\[BucketLifecycleRuleTransition",
        ),
        (
            lambda r: r.set("lifecycle_rules", [{"enabled": True, "expiration": [{"days": 1}]}]),
            r"Rules\[0\]\.expiration is a list, .* expects BucketLifecycleRuleExpirationArgs",
        ),
        (lambda r: r.set("deletion_protection", True), r"only some types have it, ask r\.has"),
    ],
)
def test_a_mistake_says_what_to_write_instead(aws, edit, advice):
    inputs = {"bucket": lambda: pulumi.Output.secret("acme-1"), "policy": lambda: thing("t").arn}
    with pytest.raises(pulumi.RunError, match=advice):
        bucket_after(aws, edit, preview=True, **inputs)


def test_forgetting_the_decorator_is_pointed_out():
    def edit(r):
        r.props.size = 1

    assert "@pulumi_like.transform" in error_of(lambda: thing("t", transforms=[edit]))


def test_stacked_decorators_are_refused_because_they_would_select_only_what_both_do():
    def program():
        pulumi.transform("echo:*")(pulumi.transform("aws:*")(lambda r: None))

    assert "give all its types to one @transform" in error_of(program)


def test_a_misspelt_path_in_an_option_gets_a_warning(aws):
    def program():
        @pulumi.transform
        def edit(r):
            r.opts.ignore_changes = ["tgas", "tags['a.b']", "*"]
            r.opts.additional_secret_outputs = ["bucket_domain_name"]

        aws.s3.Bucket("b")

    stack = testing.run(program)
    (warning,) = stack.warnings
    assert "Bucket has no property 'tgas'; did you mean 'tags'?" in warning
    assert stack.one(name="b").opts.ignore_changes == ["tgas", 'tags["a.b"]', "*"]
