"""`pulumi_like.transforms`, on the published SDKs."""

import pytest

import pulumi_like as pulumi
from pulumi_like import testing, transforms
from pulumi_like.testing import UNKNOWN
from tests.support.needs import require_package
from tests.transforms.helpers import error_of, thing

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:pulumi_gcp")

TAGS = {"team": "a", "cost_center": "1"}
AS_LIST = [{"key": key, "value": value, "propagateAtLaunch": True} for key, value in TAGS.items()]
OWN = {"key": "team", "value": "own", "propagateAtLaunch": False}
GROUP = "aws:autoscaling/group:Group"
QUEUE = "aws:sqs/queue:Queue"


def tagged(type_, props, preview=False):
    """The inputs of a resource that the program declares without its SDK."""
    require_package("pulumi_" + type_.partition(":")[0].replace("-", "_"))

    def program():
        given = props() if callable(props) else props
        transforms.default_tags(TAGS)
        pulumi.CustomResource(type_, "r", given)

    return testing.run(program, preview=preview).one(name="r").inputs


@pytest.mark.parametrize(
    ("type_", "given", "expected"),
    [
        (QUEUE, {}, {"tags": TAGS}),
        (QUEUE, {"tags": {"team": "own"}}, {"tags": {**TAGS, "team": "own"}}),
        ("aws:sqs/queuePolicy:QueuePolicy", {}, {}),
        (GROUP, {}, {"tags": AS_LIST}),
        (GROUP, {"tags": [OWN]}, {"tags": [OWN, AS_LIST[1]]}),
        ("aws:inspector/resourceGroup:ResourceGroup", {}, {}),
        (
            "azure-native:resources:ResourceGroup",
            {"tags": {"Team": "own"}},
            {"tags": {"Team": "own", "cost_center": "1"}},
        ),
        ("gcp:pubsub/topic:Topic", {}, {"labels": TAGS}),
        ("gcp:monitoring/notificationChannel:NotificationChannel", {}, {"userLabels": TAGS}),
        (
            "gcp:sql/databaseInstance:DatabaseInstance",
            {"settings": {"tier": "t"}},
            {"settings": {"tier": "t", "userLabels": TAGS}},
        ),
        ("kubernetes:core/v1:ConfigMap", {}, {"metadata": {"labels": TAGS}}),
        ("kubernetes:core/v1:ConfigMapPatch", {}, {}),
        ("kubernetes:core/v1:ConfigMapList", {}, {}),
        (
            "kubernetes:example.com/v1:Widget",
            {"metadata": {"name": "w"}},
            {"metadata": {"name": "w", "labels": TAGS}},
        ),
    ],
)
def test_default_tags_go_where_the_sdk_says(type_, given, expected):
    assert tagged(type_, given) == expected


def test_default_tags_leave_secrets_secret_and_unknowns_unknown():
    secret = pulumi.Output.secret
    for type_, name, own, expected in [
        (QUEUE, "tags", {"team": "own"}, {**TAGS, "team": "own"}),
        (GROUP, "tags", [OWN], [OWN, AS_LIST[1]]),
        ("kubernetes:core/v1:Secret", "metadata", {"name": "n"}, {"name": "n", "labels": TAGS}),
    ]:
        value = tagged(type_, lambda name=name, own=own: {name: secret(own)})[name]
        assert (value, repr(value)) == (expected, "[secret]")
    for type_ in (QUEUE, GROUP):
        assert tagged(type_, lambda: {"tags": thing("t").arn}, preview=True) == {"tags": UNKNOWN}


def test_default_tags_say_when_a_clouds_sdk_is_missing():
    def program():
        transforms.default_tags(TAGS)
        pulumi.CustomResource("google-native:storage/v1:Bucket", "b")

    assert "only pulumi_google_native can tell" in testing.run(program).warnings[0]


def test_ignore_changes_takes_python_names_and_skips_types_without_them(aws):
    def program():
        transforms.ignore_changes(["delay_seconds", 'tags["a.b"]'], "aws:*")
        aws.sqs.Queue("q", opts=pulumi.ResourceOptions(ignore_changes=["delay_seconds"]))
        aws.sqs.QueuePolicy("p", policy="{}", queue_url="u")

    stack = testing.run(program)
    assert stack.one(name="q").opts.ignore_changes == ["delaySeconds", 'tags["a.b"]']
    assert stack.one(name="p").opts.ignore_changes == []


def test_ignore_changes_on_a_named_class_checks_the_spelling(aws):
    def program():
        transforms.ignore_changes("delay_second", aws.sqs.Queue)
        aws.sqs.Queue("q")

    assert "did you mean 'delay_seconds'?" in error_of(program)


async def is_big(r):
    return r.props.size > 1


@pytest.mark.parametrize(
    "when",
    [lambda r: r.props.size > 1, is_big, lambda r: pulumi.Output.secret(r.props.size > 1)],
)
def test_a_preview_lists_every_rejection(when):
    def program():
        transforms.reject("too big", when=when)
        first = thing("first", size=2)
        thing("small", size=1)
        thing("dependant", size=3, value=first.arn)

    errors = testing.run(program, preview=True, check=False).errors
    assert [error.message.partition(": in ")[2] for error in errors] == [
        f"the transform reject, on echo:index:Thing '{name}': rejected: too big"
        for name in ("first", "dependant")
    ]


def test_a_rejection_that_rests_on_an_unknown_is_left_to_the_update():
    def program():
        transforms.reject("needs an owner", when=lambda r: "owner" not in r.props.tags)
        source = thing("source", tags={"owner": "me"})
        thing("t", tags=source.arn.apply(lambda arn: {"other": arn}))

    assert "the update will decide" in testing.run(program, preview=True).warnings[-1]
    assert "rejected: needs an owner" in error_of(program)


@pytest.mark.parametrize(
    "call",
    [
        lambda: transforms.default_tags({"port": 80}),
        lambda: transforms.default_tags(["a"]),
        lambda: transforms.ignore_changes(pulumi.Stash, "input"),
        lambda: transforms.ignore_changes("a..b"),
        lambda: transforms.reject("aws:iam/*", "no users here"),
        lambda: transforms.reject("everything"),
    ],
)
def test_bad_arguments_are_refused_where_they_are_given(call):
    assert "test_ready_made.py:" in error_of(call).splitlines()[0]


def test_a_tag_that_is_none_counts_as_not_set():
    assert tagged(QUEUE, {"tags": {"team": None}}) == {"tags": TAGS}


def test_the_default_tags_may_be_one_output(aws):
    def program():
        tags = thing("source").arn.apply(lambda _: TAGS)
        transforms.default_tags(tags)
        transforms.default_tags(pulumi.Output.secret({"key": "hunter2"}), aws.sns.Topic)
        aws.sqs.Queue("queue", tags={"team": "own"})
        aws.sns.Topic("topic")

    assert testing.run(program, preview=True).one(name="queue").inputs["tags"] is UNKNOWN
    stack = testing.run(program)
    assert stack.one(name="queue").inputs["tags"] == {**TAGS, "team": "own"}
    assert stack.one(name="queue").dependencies == [stack.one(name="source")]
    assert stack.one(name="topic").inputs["tags"] == {**TAGS, "key": "hunter2"}
    assert "hunter2" not in repr(stack.one(name="topic").inputs)


def test_tags_that_are_a_secret_none_count_as_not_set():
    nothing = lambda name: lambda: {name: pulumi.Output.secret(None)}  # noqa: E731
    assert tagged(QUEUE, nothing("tags")) == {"tags": TAGS}
    assert tagged(GROUP, nothing("tags")) == {"tags": AS_LIST}
    inputs = tagged("kubernetes:core/v1:Secret", nothing("metadata"))
    assert inputs == {"metadata": {"labels": TAGS}}


def test_only_where_the_cloud_ignores_case_does_another_spelling_win():
    own = {"tags": {"Team": "own"}}
    assert tagged("aws:iam/role:Role", own)["tags"] == {"Team": "own", "cost_center": "1"}
    assert tagged(QUEUE, own)["tags"] == {"Team": "own", **TAGS}


@pytest.mark.parametrize(
    ("type_", "refused", "taken"),
    [
        ("kubernetes:core/v1:Secret", {"owner": "pay@acme.com"}, {"acme.com/Owner": "pay.acme"}),
        ("kubernetes:core/v1:Secret", {"cost center": "1"}, {"empty": ""}),
        ("gcp:pubsub/topic:Topic", {"CostCenter": "1"}, {"größe": "1"}),
        ("gcp:pubsub/topic:Topic", {"owner": "a.b"}, {"cost-center": ""}),
        ("azure-native:resources:ResourceGroup", {"acme/team": "a"}, {"Cost Center": "a/b"}),
        (QUEUE, {"aws:team": "a"}, {"Owner": "pay@acme.com"}),
        (QUEUE, {"note": "x" * 257}, {"note2": "x" * 256}),
        ("aws:iam/role:Role", {"owners": "a,b"}, {"owner": "a b"}),
        ("aws:ecs/cluster:Cluster", {"team": "R&D"}, {"owner": "a b"}),
        ("aws:cloudwatch/logGroup:LogGroup", {"team": "R&D"}, {"owner": "a b"}),
        ("azure:dns/zone:Zone", {"Cost Center": "1"}, {"CostCenter": "1 (a)"}),
        ("azure-native:trafficmanager:Profile", {"acme:team": "a"}, {"acme-team": "a:b"}),
        ("azure-native:storage:StorageAccount", {"k" * 129: "a"}, {"k" * 128: "a"}),
    ],
)
@pytest.mark.parametrize("wrap", [str, pulumi.Output.secret])
def test_a_tag_that_the_cloud_refuses_is_left_out_with_a_warning(type_, refused, taken, wrap):
    require_package("pulumi_" + type_.partition(":")[0].replace("-", "_"))

    def program():
        transforms.default_tags({key: wrap(value) for key, value in (refused | taken).items()})
        pulumi.CustomResource(type_, "r")

    stack = testing.run(program)
    (tags,) = stack.one(name="r").inputs.values()
    assert tags.get("labels", tags) == taken
    (warning,) = stack.warnings
    assert f"default_tags leaves out {next(iter(refused))!r} where" in warning
