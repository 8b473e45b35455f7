"""`(args) -> ResourceTransformResult | None`, and what is said when a transform goes wrong."""

import sys

import pytest

import pulumi_like as pulumi
from pulumi_like import testing
from tests.transforms.helpers import error_of, group, thing


def with_transform(transform, count=1, **props):
    def program():
        pulumi.register_stack_transform(transform)
        for index in range(count):
            thing(f"t{index}", **props)

    return program


def test_a_whole_number_is_formatted_as_one():
    def url(args):
        args.props["url"] = f"db:{args.props['port']}"

    assert testing.run(with_transform(url, port=5432)).one(name="t0").inputs["url"] == "db:5432"


def test_returning_the_arguments_themselves_works():
    def same(args):
        args.props["value"] = 2
        return args

    assert testing.run(with_transform(same, value=1)).one(name="t0").inputs["value"] == 2


def raises(args):
    raise ValueError("no good")


def exits(args):
    sys.exit(0)


def returns_props(args):
    return args.props


def reparents(args):
    args.opts.parent = group("elsewhere") if args.custom else args.opts.parent


def renames(args):
    args.name = "other"


def misspells(args):
    args.opts.protected = True


def sends_bytes(args):
    args.props["value"] = {"deep": [b"x"]}


def wrong_option(args):
    args.opts.protect = "yes"


@pytest.mark.parametrize(
    ("transform", "complaint"),
    [
        (raises, "ValueError: no good"),
        (exits, "exited with status 0"),
        (returns_props, "it returned dict; return ResourceTransformResult or None"),
        (reparents, "it changed the option parent"),
        (renames, "it changed the type or name"),
        (misspells, "there is no option 'protected'; did you mean 'protect'?"),
        (sends_bytes, "the input value.deep[0] is bytes"),
        (wrong_option, "the option protect takes True or False"),
    ],
)
def test_an_error_names_the_transform_its_line_and_the_resource(transform, complaint):
    first_line = error_of(with_transform(transform)).splitlines()[0]
    assert "test_official_form.py:" in first_line
    assert f"in the transform {transform.__name__}, on echo:index:Thing 't0'" in first_line
    assert complaint in first_line


@pytest.mark.parametrize("transform", [raises, misspells])
def test_one_mistake_is_reported_once_for_all_resources(transform):
    assert transform.__name__ in error_of(with_transform(transform, count=5))


def test_taking_away_the_parent_is_an_error_but_fresh_options_are_not():
    def orphan(args):
        args.opts.parent = None

    def fresh(args):
        return pulumi.ResourceTransformResult(args.props, pulumi.ResourceOptions(protect=True))

    assert "option parent" in error_of(lambda: thing("t", group("g"), [orphan]))
    child = testing.run(lambda: thing("t", group("g"), [fresh])).one(name="t")
    assert (child.parent.name, child.opts.protect) == ("g", True)


def test_a_resource_that_is_given_its_own_output_is_a_cycle():
    def program():
        pulumi.register_stack_transform(lambda args: args.props.update(logs=logs.arn))
        logs = thing("logs")
        thing("other")

    message = error_of(program)
    assert "cycle" in message
    assert "'logs'" in message


def test_a_resource_for_every_resource_ends_at_a_stated_depth():
    def shadow(args):
        thing(f"{args.name}+")

    assert "the limit is 10" in error_of(with_transform(shadow))


def test_a_late_transform_lists_what_it_missed():
    def program():
        thing("early")
        pulumi.register_stack_transform(lambda args: args.props.update(seen=True))
        thing("late")

    stack = testing.run(program)
    assert [r.name for r in stack.all(inputs={"seen": True})] == ["late"]
    (warning,) = stack.warnings
    assert "declared before it: echo:index:Thing 'early'. Register it earlier" in warning


def test_an_invoke_inside_an_invoke_transform_is_an_error():
    def program():
        def nested(args):
            pulumi.runtime.invoke("echo:index:other", {})

        pulumi.register_invoke_transform(nested)
        pulumi.runtime.invoke("echo:index:echo", {})

    assert "an invoke transform cannot invoke" in error_of(program)


def test_each_transform_runs_once_although_the_resource_is_registered_again():
    calls = []

    def program():
        base = thing("base")

        def wait_for_base(args):
            calls.append(args.name)
            args.opts.depends_on.append(base)

        thing("child", group("g", transforms=[wait_for_base]))

    assert [each.name for each in testing.run(program).one(name="child").dependencies] == ["base"]
    assert calls == ["g", "child"]
