"""`@transform(...)`: what it selects, and inputs under their Python names."""

import copy
import json

import pytest

import pulumi_like as pulumi
from pulumi_like import testing
from pulumi_like.testing import UNKNOWN
from tests.transforms.helpers import bucket_after, error_of, group, thing

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:pulumi_aws")


class Service(pulumi.ComponentResource):
    def __init__(self, name):
        super().__init__("my:index:Service", name)


@pytest.mark.parametrize(
    ("selectors", "expected"),
    [
        ((), ["bucket", "service", "thing"]),
        ((Service,), ["service"]),
        ((pulumi.CustomResource,), ["bucket", "thing"]),
        (("cloud:s3/*", Service), ["bucket", "service"]),
        ((["cloud:s3/bucket:Bucket"],), ["bucket"]),
        (("cloud:s3:Bucket",), ["bucket"]),
        (("*:Thing",), ["thing"]),
    ],
)
def test_selection_is_by_class_or_token(selectors, expected):
    seen = []

    def program():
        pulumi.transform(*selectors)(lambda r: seen.append(r.name))
        pulumi.CustomResource("cloud:s3/bucket:Bucket", "bucket")
        Service("service")
        thing("thing")

    testing.run(program)
    assert sorted(seen) == expected


@pytest.mark.parametrize("selector", ["Bucket", int, 3, [], pytest])
def test_a_selector_that_can_select_nothing_is_refused(selector):
    with pytest.raises((TypeError, ValueError), match=r"pattern|every resource"):
        pulumi.transform(selector)


def test_scoped_transforms_run_after_a_resources_own_and_before_the_stacks():
    def note(label):
        return lambda r: r.set("order", [*r.get("order", []), label])

    def program():
        pulumi.transform(note("stack"))
        outer = group("outer")
        pulumi.transform("echo:*", within=outer)(note("outer"))
        inner = group("inner", parent=outer)
        pulumi.transform(within=inner)(note("inner"))
        thing("deep", inner, [pulumi.transform(register=False)(note("own"))])
        thing("outside")

    stack = testing.run(program)
    assert stack.one(name="deep").inputs["order"] == ["own", "inner", "outer", "stack"]
    assert stack.one(name="outside").inputs["order"] == ["stack"]
    assert stack.warnings == []


def test_scoping_mistakes_are_pointed_out():
    def program():
        everywhere = pulumi.transform(lambda r: None)
        parent = group("g", transforms=[everywhere])
        thing("early", parent)
        pulumi.transform(within=parent)(lambda r: None)
        thing("late", parent)

    stack = testing.run(program, check=False)
    (stack_wide,), (late,) = stack.warnings, [each.message for each in stack.errors]
    assert "register=False" in stack_wide
    assert "declared before it: echo:index:Thing 'early'." in late


def test_python_names_work_at_any_depth_and_map_keys_are_left_alone(aws):
    def edit(r):
        rule = r.props.lifecycle_rules[0]
        assert json.loads(json.dumps(rule)) == {"enabled": True, "tags": {"old_key": "1"}}
        assert r.props.force_destroy is r.props["forceDestroy"] is False
        r.props.force_destroy = True
        r.props.bucket_prefix = None
        rule.abort_incomplete_multipart_upload_days = 7
        rule.tags["new_key"] = "2"
        r.props.lifecycle_rules.append({"enabled": False, "expiration": {"days": 1}})
        r.props.logging = aws.s3.BucketLoggingArgs(target_bucket="logs")
        r.props.logging.target_prefix = "b/"
        r.set("versioning.mfa_delete", True)
        r.opts.ignore_changes += ["lifecycle_rules[*].tags.old_key", "force_destroy"]
        r.props = copy.deepcopy(r.props)

    rules = [{"enabled": True, "tags": {"old_key": "1"}}]
    bucket = bucket_after(aws, edit, force_destroy=False, bucket_prefix="p", lifecycle_rules=rules)
    tags = {"old_key": "1", "new_key": "2"}
    assert bucket.inputs == {
        "forceDestroy": True,
        "lifecycleRules": [
            {"enabled": True, "abortIncompleteMultipartUploadDays": 7, "tags": tags},
            {"enabled": False, "expiration": {"days": 1}},
        ],
        "logging": {"targetBucket": "logs", "targetPrefix": "b/"},
        "versioning": {"mfaDelete": True},
    }
    assert bucket.opts.ignore_changes == ["lifecycleRules[*].tags.old_key", "forceDestroy"]


@pytest.mark.parametrize(
    ("edit", "meant"),
    [
        (lambda r: r.props.force_destory, "force_destroy"),
        (lambda r: r.props.get("force_destory"), "force_destroy"),
        (lambda r: setattr(r.props, "force_destory", True), "force_destroy"),
        (lambda r: setattr(r.props.versioning, "enabeld", True), "enabled"),
        (lambda r: setattr(r.props, "logging", {"target_buckt": "x"}), "target_bucket"),
        (lambda r: r.props.cors_rules.append({"allowed_method": []}), "allowed_methods"),
        (lambda r: r.set("website.index_documnt", "x"), "index_document"),
    ],
)
def test_a_misspelt_name_is_an_error_with_a_suggestion(aws, edit, meant):
    with pytest.raises(pulumi.RunError, match=f"did you mean '{meant}'"):
        bucket_after(aws, edit, versioning={"enabled": False}, cors_rules=[])


def test_a_transform_can_ask_what_the_type_has(aws):
    answers = {}

    def ask(r):
        for path in ("tags", "forceDestroy", "versioning.mfa_delete", "tags.any", "arn", "acl.x"):
            answers[path] = r.has(path)
        answers["hasattr"] = hasattr(r.props, "tags"), hasattr(r.props, "labels")

    testing.run(lambda: [pulumi.transform("aws:s3/*")(ask), aws.s3.Bucket("b")])
    assert list(answers.values()) == [True, True, True, True, False, False, (True, False)]


def test_editing_below_an_unset_input_says_what_to_do(aws):
    def edit(r):
        r.props.tags["a"] = "b"

    with pytest.raises(pulumi.RunError, match=r"'tags' is not set\. r\.get"):
        bucket_after(aws, edit)


def test_secret_and_unknown_records_take_python_names_and_stay_so(aws):
    def edit(r):
        bucket = pulumi.Output.from_input(r.props.logging.target_bucket)
        r.props.logging.target_prefix = bucket.apply(str.upper)

    def secret():
        return pulumi.Output.secret({"target_bucket": "logs"})

    def unknown():
        return thing("t").arn.apply(lambda arn: {"target_bucket": arn})

    logging = bucket_after(aws, edit, logging=secret).inputs["logging"]
    assert logging == {"targetBucket": "logs", "targetPrefix": "LOGS"}
    assert repr(logging) == "[secret]"
    assert bucket_after(aws, edit, True, logging=unknown).inputs["logging"] == UNKNOWN


def test_the_official_form_also_maps_a_python_name_to_the_input(aws):
    def program():
        pulumi.register_stack_transform(lambda args: args.props.update(force_destroy=True))
        aws.s3.Bucket("b", force_destroy=False)

    assert testing.run(program).one(name="b").inputs == {"forceDestroy": True}


def test_without_an_sdk_names_are_as_the_program_wrote_them():
    def program():
        @pulumi.transform
        def edit(r):
            assert (r.has("delayMs"), r.has("other"), r.props.other) == (True, False, None)
            assert r.get("value.items") is None
            r.props.delay_ms += 1
            r.props.value.my_key = 2

        thing("t", delayMs=1, value={})

    assert testing.run(program).one(name="t").inputs == {"delayMs": 2, "value": {"my_key": 2}}


def test_an_edit_that_comes_too_late_is_an_error():
    def program():
        seen = []
        pulumi.transform(lambda r: seen.append(r))
        thing("t").arn.apply(lambda arn: seen[0].set("value", arn))

    assert "used after its transform has returned" in error_of(program)


@pytest.mark.needs(packages=["pulumi_kubernetes"])
def test_a_custom_resource_of_kubernetes_is_edited_alike_whoever_declares_it():
    widget = "kubernetes:example.com/v1:Widget"

    def program():
        import pulumi_kubernetes as k8s

        @pulumi.transform(widget)
        def edit(r):
            r.props.spec.owner_team = "a"
            r.props.spec.max_size += 1
            r.props.metadata.generate_name = "w-"

        k8s.apiextensions.CustomResource(
            "own", "example.com/v1", "Widget", metadata={"name": "w"}, spec={"maxSize": 1}
        )
        k8s.yaml.v2.ConfigGroup("group", yaml="")

    inputs = {"metadata": {"name": "w"}, "spec": {"maxSize": 1}, "data": {}}
    children = {"group": [{"type": widget, "name": "child", "inputs": inputs}]}
    stack = testing.run(program, children=children)
    for name in ("own", "child"):
        assert stack.one(name=name).inputs["spec"] == {"maxSize": 2, "owner_team": "a"}
        assert stack.one(name=name).inputs["metadata"] == {"name": "w", "generateName": "w-"}
