"""`default_tags` on the types whose tags cannot be changed in place."""

import json
from importlib.metadata import version

import pytest

import pulumi_like as pulumi
from pulumi_like import testing, transforms
from tests.policy.helpers import serving

pytestmark = pytest.mark.needs(packages=["pulumi_aws", "pulumi_gcp"])

OURS = {"team": "a", "cost": "b"}


def by_table(own, **options):
    from pulumi_gcp import edgenetwork

    how = {"location": "l", "zone": "z", "network_id": "n", "labels": own}
    return edgenetwork.Network("r", **how, opts=pulumi.ResourceOptions(**options))


def by_option(own, **options):
    from pulumi_aws import sqs

    options |= {"replace_on_changes": ["tags.*"]}
    return sqs.Queue("r", tags=own, opts=pulumi.ResourceOptions(**options))


def as_list(own, **options):
    """As the SDK of aws-native declares them."""
    from pulumi_aws import autoscaling

    tags = own and [{"key": k, "value": v, "propagate_at_launch": True} for k, v in own.items()]
    opts = pulumi.ResourceOptions(**options, replace_on_changes=["tags[*]"])
    return autoscaling.Group("r", min_size=0, max_size=1, tags=tags, opts=opts)


def deployed(declare, own, ours, **options):
    def program():
        if ours is not None:
            transforms.default_tags(ours)
        declare(own, **options)

    return testing.run(program)


@pytest.mark.parametrize("own", [None, {"app": "x"}])
@pytest.mark.parametrize("declare", [by_table, by_option, as_list])
def test_only_a_change_of_its_own_tags_replaces_a_resource(declare, own):
    tagged = deployed(declare, own, OURS)
    inputs = tagged.one(name="r").inputs
    assert len(inputs["labels" if declare is by_table else "tags"]) == len(OURS | (own or {}))
    never, by_hand = deployed(declare, own, None), deployed(declare, (own or {}) | OURS, None)
    assert testing.diff(never, by_hand).replaced or not own
    for before in (never, by_hand, deployed(declare, own, {"team": "z", "dropped": "y"})):
        assert not testing.diff(before, tagged)
    for other in ({"app": "y"}, None if own else {"team": "mine"}):
        assert testing.diff(tagged, deployed(declare, other, OURS)).replaced


@pytest.mark.parametrize(
    "options", [{"replacement_trigger": 1}, {"ignore_changes": ["labels.app"]}]
)
def test_a_resources_own_options_keep_their_meaning(options):
    before = deployed(by_table, {"app": "x", "n": "1"}, None, **options)
    assert not testing.diff(before, deployed(by_table, {"app": "x", "n": "1"}, OURS, **options))
    assert testing.diff(
        before, deployed(by_table, {"app": "x", "n": "2"}, OURS, **options)
    ).replaced


@pytest.mark.parametrize("ours", [{"team": "a"}, {}])
def test_dropping_keys_replaces_nothing_under_a_provider_that_is_newer_than_the_table(ours):
    runs = (deployed(by_table, {"app": "x"}, each, version="99.0.0") for each in (OURS, ours))
    assert not testing.diff(*runs)


def test_it_says_where_it_leaves_existing_resources_alone_for_want_of_knowledge(monkeypatch):
    assert not deployed(by_table, None, OURS).logs
    monkeypatch.setattr("pulumi_like.transforms._tag_guard.node_of", lambda _: None)
    (log,) = deployed(by_table, None, OURS).logs
    assert log.severity == "info" and "gcp:edgenetwork/network:Network" in log.message


def test_tags_that_change_in_place_are_still_updated():
    from pulumi_aws import sqs

    runs = (deployed(lambda own: sqs.Queue("r"), None, ours) for ours in (OURS, {"team": "z"}))
    (step,) = testing.diff(*runs).steps
    assert (step.label, step.paths) == ("update", ["tags.cost", "tags.team"])


def test_a_secret_among_its_own_tags_stays_one(tmp_path):
    stack = deployed(lambda _: by_table({"app": pulumi.Output.secret("hunter2")}), None, OURS)
    testing.assert_snapshot(stack, tmp_path / "s.json", update=True)
    text = (tmp_path / "s.json").read_text()
    assert (
        "hunter2" not in text
        and json.loads(text)["resources"][-1]["inputs"]["labels"]["team"] == "a"
    )


def test_the_engine_replaces_nothing_and_a_replacement_gets_the_tags_of_the_day(project):
    def up(own, ours):
        project.program(f"""
            import pulumi, pulumi_aws as aws
            from pulumi_like import transforms
            if {ours}:
                transforms.default_tags({ours})
            aws.sqs.Queue("r", tags={own}, opts=pulumi.ResourceOptions(replace_on_changes=["tags"]))
        """)
        events = [e["resourcePreEvent"] for e in project.up().events if "resourcePreEvent" in e]
        tags = json.loads(project.export().text)["deployment"]["resources"][-1]["inputs"]["tags"]
        return any(each["metadata"]["op"] == "replace" for each in events), tags

    project.add_echo_provider("aws", version("pulumi-aws"))
    had = {"app": "x", "team": "a"}
    up(had, None)  # as a release that added the tags and nothing else left it
    assert up({"app": "x"}, {"team": "a"}) == (False, had)
    assert up({"app": "x"}, {"cost": "b"}) == (False, had)
    assert up({"app": "y"}, {"cost": "b"}) == (True, {"app": "y", "cost": "b"})


def test_a_pack_adds_no_tags_that_would_replace(project):
    def program(first):
        project.program(f"""
            from pulumi_gcp import edgenetwork
            from pulumi_like import transforms
            {first}
            edgenetwork.Network("r", location="l", zone="z", network_id="n")
        """)

    project.add_echo_provider("gcp", version("pulumi-gcp"))
    program("")
    project.up()
    pack = serving(
        project, "from pulumi_like import transforms\ntransforms.default_tags({'a': 'b'})"
    )
    refused = project.preview(pack, check=False)
    assert refused.returncode and "adding tags may replace it" in refused.output
    program("transforms.default_tags({'a': 'b'})")
    project.up(pack)
    assert (
        "labels" not in json.loads(project.export().text)["deployment"]["resources"][-1]["inputs"]
    )
