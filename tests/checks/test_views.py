"""One resource reads alike in every view. `tests/policy/test_views.py` adds a pack's."""

import copy
import heapq
import json

import pytest

import pulumi_like as pulumi
from pulumi_like import Output, terraform, testing, transforms
from pulumi_like._protocol import paths
from tests.checks import probes
from tests.checks.helpers import THING, verdicts
from tests.support import ROOT
from tests.transforms.helpers import thing

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")


def in_a_hook(aws, look):
    def settings(self):
        if not isinstance(self, str):  # which stands for the outputs until there are any
            look(self)
        return {}

    def nothing():
        "Do nothing."

    hook = terraform.ProvisionerHook("look", nothing, settings)
    return pulumi.ResourceOptions(hooks=pulumi.ResourceHookBinding(after_create=[hook]))


def _only(result):
    return None


VIEWS = {
    "transform": lambda aws, look: _only(pulumi.transform("aws:*")(look)),
    "check": lambda aws, look: _only(pulumi.check("aws:*", id="A")(look)),
    "stack check": lambda aws, look: _only(pulumi.check_stack(id="A")(lambda s: look(s.one()))),
    "when": lambda aws, look: _only(transforms.reject("no", "aws:*", when=look)),
    "hook": in_a_hook,
    "record": lambda aws, look: None,
}


def seen_in(view, aws, ask, declare):
    answers = []

    def look(r):
        answers.append(ask(r))

    unset = {aws.s3.Bucket: {"acl": None, "website": None}}  # or else a hook gets placeholders
    stack = testing.run(lambda: declare(aws, VIEWS[view](aws, look)), outputs=unset)
    if view == "record":
        look(stack.one())
    (answer,) = answers
    return answer


@pytest.mark.parametrize("view", VIEWS)
def test_the_table_of_probes_has_the_same_answers_in_every_view(aws, view):
    assert seen_in(view, aws, probes.answers, probes.declare) == probes.expected(ROOT)


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("items", [["k"], Output.secret, None])
def test_an_input_called_items_is_also_the_method(aws, view, items):
    def declare(aws, opts):
        given = items(["k"]) if callable(items) else items
        inputs = {"comment": "c", "items": given}
        pulumi.CustomResource("aws:cloudfront/keyGroup:KeyGroup", "g", inputs, opts)

    def ask(r):
        forms = [json.dumps(r.props), json.dumps(r.props, indent=1), json.dumps(dict(r.props))]
        forms += [json.dumps(dict(r.props.items())), json.dumps(copy.deepcopy(r.props))]
        return [json.loads(text).get("items") for text in forms], json.dumps(r.props.items)

    value = items and ["k"]
    assert seen_in(view, aws, ask, declare) == ([value] * 5, json.dumps(value or []))


def test_an_input_called_items_can_be_edited(aws):
    def program():
        pulumi.transform(lambda r: r.props.items.append("new"))
        aws.cloudfront.KeyGroup("plain", items=["k"])
        aws.cloudfront.KeyGroup("secret", items=Output.secret(["old"]))

    plain, secret = (each.inputs for each in testing.run(program).resources)
    assert (plain["items"], secret["items"]) == (["k", "new"], ["old", "new"])
    assert (plain.secrets, secret.secrets) == (set(), {"items"})


@pytest.mark.parametrize(
    ("inputs", "names"),
    [
        ({"flag": None}, ["unset"]),
        ({"flag": True}, ["true"]),
        ({"flag": 1}, ["one"]),
        ({"flag": 1.0}, ["one"]),
        ({"block": {"list": [False]}}, ["true"]),
        ({"block": {"list": None}}, ["unset"]),
        ({"block": {}}, ["one", "true"]),
    ],
)
def test_queries_read_alike_in_a_stack_check_and_a_test(inputs, names):
    found = []

    def program():
        pulumi.check_stack(id="A")(lambda stack: found.extend(stack.all(THING, inputs=inputs)))
        thing("one", flag=1, block={"list": [0]})
        thing("true", flag=Output.secret(True), block={"list": [False]})
        thing("unset")

    in_a_test = testing.run(program).all(THING, inputs=inputs)
    assert [r.name for r in found] == sorted(r.name for r in in_a_test) == names


@pytest.mark.parametrize("of_stack", [False, True])
@pytest.mark.parametrize(
    "meddle",
    [
        lambda p: heapq.heappop(p.ports),
        lambda p: heapq.heappush(p.hidden, 0),
        lambda p: p.code.assets.clear(),
        lambda p: setattr(p.code.assets["a"], "text", "other"),
    ],
)
def test_what_one_check_changes_the_next_does_not_see(meddle, of_stack):
    def code():
        return pulumi.AssetArchive({"a": pulumi.StringAsset("text")})

    def look(props):
        assert props == {"ports": [22, 443], "hidden": [1], "code": code()}

    def program():
        for id_, function in (("A", meddle), ("B", look)):
            if of_stack:
                pulumi.check_stack(id=id_)(lambda s, f=function: _only(f(s.one().props)))
            else:
                pulumi.check(THING, id=id_)(lambda r, f=function: _only(f(r.props)))
        thing("a", ports=[22, 443], hidden=Output.secret([1]), code=code())

    assert verdicts(program) == []


def test_an_output_that_is_there_is_known_although_others_may_come():
    def program():
        pulumi.check_stack(id="A")(lambda stack: stack.warn(stack.one().outputs.size))
        pulumi.check_stack(id="B")(lambda stack: stack.warn(stack.one().outputs.other))
        pulumi.check_stack(id="C")(lambda stack: stack.warn(json.dumps(stack.one().outputs)))
        thing("a", size=1)

    found = [status for _, status, _ in verdicts(program, preview=True)]
    assert found == ["warned", "undecided", "undecided"]


@pytest.mark.parametrize(
    "key", ["a.b", "a\\b", "a\\", "a.b\\", "it's.\\", 'a"b', 'a\\"b', "", "*", "0", "a[0]", "\n"]
)
def test_any_key_survives_printing_and_parsing(key):
    for path in [(key,), ("tags", key), (key, 0, key, paths.ANY, "x")]:
        parsed = paths.parse(paths.format_path(path))
        assert (parsed, list(map(type, parsed))) == (path, list(map(type, path)))


def test_a_path_in_single_quotes_reaches_the_engine_in_double_ones():
    options = pulumi.ResourceOptions(ignore_changes=["tags['a.b']", 'tags["c\\d"]'])
    stack = testing.run(lambda: pulumi.CustomResource(THING, "a", {}, options))
    assert stack.one().opts.ignore_changes == ['tags["a.b"]', 'tags["c\\d"]']
