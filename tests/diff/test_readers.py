"""Snapshots and states as bases: what providers leave in a state, and files that are broken."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pulumi_like as pulumi
from pulumi_like import testing
from pulumi_like._diff import readers
from tests.diff.helpers import ops, thing
from tests.testing.sdk import Cluster, Database, database

RELEASED = Path(__file__).parents[1] / "released"
SAMPLES = [RELEASED / "snapshot-update.json", RELEASED / "state-cpython-311.json"]
PREFIX = "urn:pulumi:dev::project::"

JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=5), inner, max_size=2)
    ),
    max_leaves=4,
)


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    return tmp_path_factory.mktemp("bases") / "base.json"


@pytest.fixture(scope="module")
def stack():
    return testing.run(RELEASED / "project", stack="prod")


def against_state(file, program, *resources):
    file.write_text(json.dumps({"version": 3, "deployment": {"resources": resources}}))
    return testing.diff(file, testing.run(program))


def saved(name, type_="echo:index:Thing", **fields):
    return {"urn": f"{PREFIX}{type_}::{name}", "custom": True, "id": "real", **fields}


def test_what_a_provider_added_is_no_change_and_what_the_program_dropped_is(file):
    rule = {"port": 1, "protocol": "tcp", "__defaults": ["protocol"]}
    inputs = {"name": "a-1f2e", "size": 1, "rules": [rule], "__defaults": []}
    old = saved("a", inputs=inputs, propertyDependencies={"size": None, "rules": []})
    assert not against_state(file, lambda: thing("a", {"size": 1, "rules": [{"port": 1}]}), old)
    change = against_state(file, lambda: thing("a", {"name": "b", "rules": [{"port": 1}]}), old)
    assert change.updated[0].paths == ["name", "size"]
    unsure = saved("a", inputs={"name": "a-1f2e"})
    assert ops(against_state(file, lambda: thing("a"), unsure)) == [("unknown", "a")]


def test_what_a_read_resource_last_gave_is_no_change(file):
    read = saved("db", Database.pulumi_type, external=True, outputs={"arn": "old"})
    user = saved("a", inputs={"of": "x/old"}, dependencies=[read["urn"]])

    def program():
        found = database("db", id="real")
        thing("a", {"of": found.arn.apply("x/{}".format)})

    assert not against_state(file, program, read, user)


def test_a_kubernetes_name_that_the_provider_chose_is_no_change(file):
    type_ = "kubernetes:core/v1:ConfigMap"
    metadata = {"name": "a-1f2e", "annotations": {"pulumi.com/autonamed": "true"}}
    for given_ in ({"kind": "K"}, {"kind": "K", "metadata": {}}):
        sent = dict.fromkeys(given_)
        old = saved(
            "a", type_, inputs={"kind": "K", "metadata": metadata}, propertyDependencies=sent
        )
        assert not against_state(file, lambda inputs=given_: thing("a", inputs, type_), old)


def test_what_a_state_still_owes_is_shown(file):
    old = [
        *(saved("a"), saved("a", delete=True), saved("b", taint=True)),
        *(saved("c", pendingReplacement=True), saved("d", initErrors=["x"])),
        saved("read", external=True),
    ]
    change = against_state(file, lambda: list(map(thing, "abcd")), *old)
    assert ops(change) == [("create", "c"), ("delete", "a"), ("replace", "b"), ("update", "d")]


def test_the_children_of_a_remote_component_are_not_called_deleted(file):
    cluster = saved("c", "cloudx:index:Cluster", custom=False)
    child = saved("node", "cloudx:index:Cluster$echo:index:Thing", parent=cluster["urn"])
    assert ops(against_state(file, lambda: Cluster("c"), cluster, child)) == [("unknown", "node")]
    assert len(against_state(file, lambda: None, cluster, child).deleted) == 2


def test_reading_a_managed_resource_under_another_id_replaces_it(file):
    assert not against_state(file, lambda: thing("a", id="real"), saved("a"))
    assert against_state(file, lambda: thing("a", id="other"), saved("a")).replaced
    assert against_state(file, lambda: thing("a", import_="other"), saved("a")).replaced
    assert not against_state(
        file, lambda: pulumi.export("a", thing("a", import_="real")), saved("a")
    )


def test_an_import_compares_with_the_id_that_it_was_imported_by(file):
    old = saved("a", importID="group/real")
    assert not against_state(file, lambda: thing("a", import_="group/real"), old)
    assert against_state(file, lambda: thing("a", import_="real"), old).replaced


def test_a_failed_or_unfinished_operation_can_replace(file):
    def program():
        first = thing("a")
        thing("b", deleted_with=first), thing("c", replace_on_changes=["*"])

    old = saved("a", pendingReplacement=True), saved("b"), saved("c", initErrors=["x"])
    assert ops(against_state(file, program, *old)) == [
        ("create", "a"),
        ("replace", "b"),
        ("replace", "c"),
    ]


@pytest.mark.parametrize(("first", "op"), [(True, "replace"), (None, "unknown"), (False, None)])
@pytest.mark.parametrize("order", [1, -1])
def test_the_states_deleted_with_holds_if_that_resource_is_deleted_first(file, first, op, order):
    def program():
        return [thing(name, delete_before_replace=first) for name in "ab"[::order]]

    old = saved("a", taint=True), saved("b", deletedWith=saved("a")["urn"])
    assert {s.name: s.op for s in against_state(file, program, *old).steps}.get("b") == op


@pytest.mark.parametrize("ignored", ["size", "*"])
def test_an_input_that_only_ignore_changes_kept_is_no_default(file, ignored):
    sent = {"zone": []}
    old = saved(
        "a", inputs={"size": 1, "zone": 1}, propertyDependencies=sent, ignoreChanges=[ignored]
    )
    assert not against_state(file, lambda: thing("a", {"zone": 1}, ignore_changes=["size"]), old)
    assert against_state(file, lambda: thing("a", {"zone": 1}), old).updated[0].paths == ["size"]


@pytest.mark.parametrize(("namespace", "expected"), [("default", []), ("prod", [("unknown", "a")])])
def test_the_namespace_that_kubernetes_adds_is_no_change(file, namespace, expected):
    type_, metadata = "kubernetes:core/v1:ConfigMap", {"name": "a"}
    inputs = {"metadata": metadata | {"namespace": namespace}}
    old = saved("a", type_, inputs=inputs, propertyDependencies={"metadata": []})
    assert (
        ops(against_state(file, lambda: thing("a", {"metadata": metadata}, type_), old)) == expected
    )


def test_the_objects_of_a_chart_that_was_not_rendered_are_not_called_deleted(file):
    type_ = "kubernetes:helm.sh/v3:Chart"
    chart = saved("c", type_, custom=False)
    child = saved("web", f"{type_}$kubernetes:core/v1:Service", parent=chart["urn"])
    change = against_state(file, lambda: pulumi.ComponentResource(type_, "c"), chart, child)
    assert ops(change) == [("unknown", "web")]


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        (b'{"version": 4, "features": ["later"], "deployment": {}}', "does not know: later"),
        (b'{"version": 4, "deployment": {"snippets": [{}]}}', "has snippets"),
        (b'{"version": 3, "deployment": {"pending_operations": [{}]}}', "were interrupted"),
        (b"", "is empty"),
        (b'{"version": 3, "deployment": {"resources": [{"urn": "hunter2', "is cut short"),
        (b"\x1f\x8b\x08\xff\xfe", "is not JSON"),
        (b"[" * 100_000, "nested too deeply"),
        (b'{"version": 4, "terraform_version": "1.0", "resources": [], "outputs": {}}', "neither"),
        (b"[]", "is neither a snapshot nor"),
        (
            b'{"version": 9, "deployment": {}}',
            "a state of version 9; this pulumi-like reads 3 and 4",
        ),
        (b'{"version": 9, "resources": [], "outputs": {}}', "a snapshot of version 9"),
        (b'{"version": 3, "deployment": {"resources": [{}]}}', "resource number 1 has no 'urn'"),
        (b'{"version": 3, "deployment": {"resources": [{"urn": "hunter2"}]}}', "malformed URN"),
        (b" " * 200_001, "larger than the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_file_gets_one_line_that_quotes_nothing(file, stack, monkeypatch, contents, cause):
    monkeypatch.setattr(readers, "MAX_BYTES", 200_000)
    file.write_bytes(contents)
    with pytest.raises(testing.DiffError, match=cause) as caught:
        testing.diff(file, stack)
    assert "\n" not in str(caught.value) and "hunter2" not in str(caught.value)


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_windows_saved_reads_the_same(file, stack, sample, encoding):
    file.write_bytes(sample.read_text("utf-8").replace("\n", "\r\n").encode(encoding))
    assert testing.diff(file, stack) == testing.diff(sample, stack)


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(SAMPLES), st.floats(0, 1))
def test_no_part_of_a_file_passes_for_the_whole(file, stack, sample, share):
    data = sample.read_bytes().strip()
    file.write_bytes(data[: int(share * (len(data) - 1))])
    with pytest.raises(testing.DiffError):
        testing.diff(file, stack)


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(SAMPLES), st.integers(0, 200), JSON)
def test_any_value_anywhere_gives_steps_or_a_clear_error(file, stack, sample, position, value):
    document = json.loads(sample.read_bytes())
    everywhere = list(places(document))
    holder, key = everywhere[position % len(everywhere)]
    holder[key] = value
    file.write_text(json.dumps(document))
    try:
        assert str(testing.diff(file, stack))
    except testing.DiffError as error:
        assert str(error).startswith(str(file)) and "\n" not in str(error)
