"""Whatever a transform did not touch goes back to the engine exactly as it came."""

import copy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pulumi_like as pulumi
from pulumi_like._program.run import run_program
from pulumi_like._protocol import pb
from pulumi_like._protocol.codec import SIGNATURE_KEY, decode_struct, encode_struct
from pulumi_like._protocol.values import UNKNOWN, OutputValue, ResourceRef, Secret, unwrap
from pulumi_like._sdk.running.settings import Settings
from pulumi_like._transport.direct import DirectConnection

URN = "urn:pulumi:dev::proj::"
#: Field 99, a varint: an option that only a newer engine has.
NEWER_FIELD = b"\x98\x06\x01"


class OneCallback:
    """A monitor that calls the stack's transforms once, with a request of the test's making."""

    def __init__(self, request):
        self.request, self.reply = request, None

    def attach_callbacks(self, invoke):
        self.invoke = invoke
        return "here"

    async def handle(self, method, request):
        response = pb.SERVICES["Engine" if method == "Log" else "ResourceMonitor"][
            method
        ].response()
        if method == "GetDeploymentInfo":
            response.supportedFeatures.append(pb.RESOURCE_MONITOR_FEATURE_TRANSFORMS)
        elif method == "RegisterStackTransform":
            data = await self.invoke(request.token, self.request.SerializeToString())
            self.reply = pb.TransformResponse.FromString(data)
        return response


def reply_to(request, *transforms):
    def program():
        for transform in transforms:
            pulumi.register_stack_transform(transform)

    monitor = OneCallback(request)
    outcome = run_program(program, Settings(project="proj", stack="dev"), DirectConnection(monitor))
    assert [problem.message for problem in outcome.errors] == []
    return monitor.reply


def request_of(values, options=None):
    request = pb.TransformRequest(type="x:m:T", name="t", custom=True, options=options)
    encode_struct(values, request.properties)
    request.options.MergeFromString(NEWER_FIELD)
    return request


def rule(function):
    return pulumi.transform(register=False)(function)


def hashed(blob):
    blob._hash = "digest"
    return blob


words = st.sampled_from(["", "a", "snake_case", "camelCase", "items", "x.y", "é"])
urns = st.sampled_from([f"{URN}x:m:T::a", f"{URN}x:m:C$other:m:T::b"])
urn_lists = st.lists(urns, max_size=2)
assets = st.one_of(words.map(pulumi.StringAsset), st.just("f").map(pulumi.FileAsset)).map(hashed)
leaves = st.one_of(
    st.sampled_from([None, True, False, 0, 1, 5432, 0.5, 1e300, "\udcff", UNKNOWN]),
    words,
    assets,
    st.dictionaries(words, assets, max_size=2).map(pulumi.AssetArchive).map(hashed),
    st.builds(ResourceRef, urns, st.sampled_from([None, "", "id"]), st.sampled_from(["", "1.2.3"])),
    st.just({SIGNATURE_KEY: "a kind of value from a newer engine", "x": 1}),
)
values = st.recursive(
    leaves,
    lambda inner: st.one_of(
        st.lists(inner, max_size=3),
        st.dictionaries(words, inner, max_size=3),
        inner.map(Secret),
        st.builds(OutputValue, inner, st.booleans(), urn_lists.map(tuple)),
    ),
    max_leaves=6,
)
properties = st.dictionaries(words, values, max_size=4)
provider = st.just(f"{URN}pulumi:providers:x::p::id")
names = st.lists(words, max_size=2)
options = st.fixed_dictionaries(
    {},
    optional={
        **dict.fromkeys(["protect", "retain_on_delete", "delete_before_replace"], st.booleans()),
        **dict.fromkeys(["ignore_changes", "replace_on_changes", "hide_diff"], names),
        **dict.fromkeys(["version", "plugin_download_url", "import"], words),
        **dict.fromkeys(["depends_on", "replace_with"], urn_lists),
        "additional_secret_outputs": names,
        "deleted_with": urns,
        "provider": provider,
        "providers": st.dictionaries(words, provider, max_size=2),
        "plugin_checksums": st.just({"linux": b"\0\1"}),
        "aliases": st.just([{"urn": URN + "x:m:T::old"}, {"spec": {"name": "n"}}]),
        "custom_timeouts": st.sampled_from([{}, {"create": "5m"}]),
        "hooks": st.sampled_from([{}, {"before_create": ["theirs"], "on_error": ["retry"]}]),
        "replacement_trigger": st.sampled_from([{"null_value": 0}, {"number_value": 3}]),
    },
).map(lambda fields: pb.TransformResourceOptions(**fields))


def look_everywhere(value):
    if isinstance(value, dict):
        value = [value[key] for key in value]
    elif isinstance(value, pulumi.Output) and hasattr(type(value), "__len__"):
        is_map = isinstance(value._inside.value, dict)
        value = list(value.values() if is_map else value)
    for item in value if isinstance(value, list) else ():
        look_everywhere(item)


IDENTITIES = [
    lambda args: None,
    lambda args: pulumi.ResourceTransformResult(args.props, args.opts),
    lambda args: pulumi.ResourceTransformResult(
        {**args.props}, pulumi.ResourceOptions.merge(args.opts, pulumi.ResourceOptions())
    ),
    lambda args: look_everywhere(args.props),
    rule(lambda r: look_everywhere([r.props, r.opts])),
]


@given(properties, options)
def test_the_reply_to_transforms_that_change_nothing_equals_the_request(values, options):
    request = request_of(values, options)
    reply = reply_to(request, *IDENTITIES)
    assert reply.properties == request.properties
    assert reply.options == request.options
    assert reply.options.SerializeToString().endswith(NEWER_FIELD)


def edit_by_hand(args):
    args.props["target"]["added"] = 1
    args.opts.ignore_changes.append("added")


def edit_a_copy(args):
    props = {**args.props, "target": {**args.props["target"], "added": 1}}
    more = pulumi.ResourceOptions(ignore_changes=["added"])
    return pulumi.ResourceTransformResult(props, pulumi.ResourceOptions.merge(args.opts, more))


def edit_selected(r):
    r.set("target.added", 1)
    r.opts.ignore_changes += ["added"]


@settings(max_examples=40)
@given(
    properties,
    properties,
    st.sampled_from([dict, Secret, lambda v: OutputValue(v, False, (f"{URN}x:m:T::a",))]),
    options,
)
def test_an_edit_changes_nothing_beside_it_even_inside_a_secret(values, inside, wrap, options):
    request = request_of({**values, "target": wrap(inside)}, options)
    expected = request_of({**values, "target": wrap({**inside, "added": 1})}, options)
    expected.options.ignore_changes.append("added")
    for transform in (edit_by_hand, edit_a_copy, rule(edit_selected)):
        reply = reply_to(request, transform)
        assert reply.properties == expected.properties
        assert reply.options == expected.options


def test_items_that_move_in_a_list_keep_their_form():
    items = [Secret("s"), ResourceRef(f"{URN}x:m:T::a", "id", "1.2.3"), None, UNKNOWN]
    reply = reply_to(request_of({"l": items}), lambda args: args.props["l"].insert(0, "first"))
    assert decode_struct(reply.properties) == {"l": ["first", *items]}


def test_a_deep_copy_is_no_change():
    request = request_of({"a": [Secret({"k": 1})], "r": ResourceRef(f"{URN}x:m:T::a", "id")})

    def copying(args):
        return pulumi.ResourceTransformResult(copy.deepcopy(args.props), copy.deepcopy(args.opts))

    assert reply_to(request, copying).properties == request.properties


@pytest.mark.parametrize(
    "edit",
    [
        lambda props: props["l"].insert(0, "new"),
        lambda props: props["l"].append("new"),
        lambda props: props.update(l=["new", *props["l"]]),
        lambda props: props.update(l=props["l"] + ["new"]),
    ],
)
@pytest.mark.parametrize("form", ["official", "selecting"])
def test_a_secret_or_unknown_list_stays_so(edit, form):
    transform = (lambda args: edit(args.props)) if form == "official" else None
    transform = transform or rule(lambda r: edit(r.props))
    dependencies = (f"{URN}x:m:T::a",)

    def edited(value):
        request = request_of({"l": OutputValue(value, True, dependencies)})
        return decode_struct(reply_to(request, transform).properties)["l"]

    known = edited(["old"])
    assert (sorted(unwrap(known)), known.secret) == (["new", "old"], True)
    assert known.dependencies == dependencies
    assert edited(UNKNOWN) == OutputValue(UNKNOWN, True, dependencies)


def test_a_rule_sees_a_known_output_as_data_and_its_dependencies_remain():
    dependencies = (f"{URN}x:m:T::a",)
    request = request_of({"name": OutputValue("a", False, dependencies)})
    reply = reply_to(request, rule(lambda r: r.set("name", r.props.name.upper())))
    assert decode_struct(reply.properties) == {"name": OutputValue("A", False, dependencies)}


def test_one_and_true_are_different_values():
    reply = reply_to(request_of({"a": 1, "b": [False]}), lambda a: a.props.update(a=True, b=[0]))
    assert repr(decode_struct(reply.properties)) == "{'a': True, 'b': [0]}"


def test_an_edited_asset_loses_its_stale_hash():
    request = request_of({"code": hashed(pulumi.StringAsset("old"))})
    reply = reply_to(request, lambda args: setattr(args.props["code"], "text", "new"))
    code = decode_struct(reply.properties)["code"]
    assert (code.text, code._hash) == ("new", "")
