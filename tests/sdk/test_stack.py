"""Configuration, exports, logs, and the start and end of a program."""

import dataclasses
import runpy
import types

import pytest

import pulumi_like as pulumi
from pulumi_like._protocol import pb
from pulumi_like._protocol.values import Secret
from tests.sdk.harness import error_of, group, run, thing, value_of

CONFIG = {
    "config": {"shop:n": "3", "shop:on": "false", "shop:o": '{"a": [1]}', "db:key": "hunter2"},
    "secret_keys": frozenset({"db:key"}),
}


@pytest.mark.parametrize(
    ("read", "expected"),
    [
        (lambda c: c.require("n"), "3"),
        (lambda c: c.require_int("n"), 3),
        (lambda c: str(c.get_float("n")), "3.0"),
        (lambda c: c.get_bool("on", True), False),
        (lambda c: c.require_object("o"), {"a": [1]}),
        (lambda c: c.get("missing", "default"), "default"),
        (lambda c: c.get_secret("missing"), None),
        (lambda c: c.get_secret_int("missing", 1), Secret(1)),
        (lambda c: pulumi.Config("db").require_secret("key"), Secret("hunter2")),
    ],
)
def test_settings_are_read_as_the_type_that_is_asked_for(read, expected):
    assert value_of(lambda: read(pulumi.Config()), **CONFIG) == expected


def test_a_missing_or_mistyped_setting_is_explained_without_showing_a_secret():
    missing = error_of(lambda: pulumi.Config().require_secret("pw"))
    assert "pulumi config set --secret shop:pw" in missing
    mistyped = error_of(lambda: pulumi.Config("db").require_secret_int("key"), **CONFIG)
    assert "'db:key' value '[secret]' is not a valid 'int'" in mistyped


def test_the_program_is_told_where_it_runs():
    def make():
        asked = (pulumi.get_organization, pulumi.get_project, pulumi.get_stack)
        return [*(ask() for ask in asked), pulumi.get_root_directory(), pulumi.runtime.is_dry_run()]

    assert value_of(make, organization="o", root_directory="/r") == [
        "o",
        "shop",
        "dev",
        "/r",
        False,
    ]


def test_objects_and_resources_are_exported_as_their_public_attributes():
    @dataclasses.dataclass
    class Endpoint:
        host: object

    def make():
        component = group("g")
        component.child = thing("a", {"size": 1}, parent=component)
        component.child.owner, component._hidden = component, 1
        return [Endpoint(component.child.id), component]

    endpoint, component = value_of(make)
    assert endpoint == {"host": "a-id"}
    assert sorted(component) == ["child", "id", "urn"]
    assert (component["child"]["size"], component["child"]["owner"]) == (1, component["urn"])


def test_exports_from_applies_and_from_an_async_entry_point_count():
    async def main():
        return {"returned": await thing("b").id.future()}

    def program():
        pulumi.run(main)
        thing("a").id.apply(lambda id_: pulumi.export("late", id_))

    assert run(program).exports == {"late": "a-id", "returned": "b-id"}


def test_logs_keep_their_order_severity_and_resource():
    def program():
        pulumi.log.info("one", thing("a"))
        pulumi.warn("two", ephemeral=True)

    first, second = run(program).requests("Log")
    assert (first.severity, first.message, first.urn[-3:]) == (pb.INFO, "one", "::a")
    assert (second.severity, second.message, second.ephemeral) == (pb.WARNING, "two", True)


@pytest.mark.parametrize(
    ("source", "succeeds"),
    [
        ("sys.exit(0)", True),
        ("if __name__ == '__main__':\n    sys.exit(None)", True),
        ("if not sys.path:\n    pass\nelse:\n    sys.exit(0)", True),
        ("sys.exit(1)", False),
        ("sys.exit(0); print('skipped')", False),
        ("if __name__ == 'other':\n    print()\nelse:\n    sys.exit(0)\n    print()", False),
        ("sys.exit(0)\nprint('skipped')", False),
        ("def main():\n    sys.exit(0)\n    print('skipped')\nmain()", False),
        ("for n in range(2):\n    sys.exit(0)", False),
    ],
)
def test_an_exit_succeeds_only_if_it_skips_nothing(tmp_path, source, succeeds):
    (script := tmp_path / "main.py").write_text(f"import sys\n{source}\n")

    def program():
        runpy.run_path(str(script), run_name="__main__")

    assert run(program).calls if succeeds else "exited with status" in error_of(program)


def test_an_exit_inside_a_library_fails_although_it_is_called_last(tmp_path):
    (library := tmp_path / "site-packages" / "tool.py").parent.mkdir()
    library.write_text("raise SystemExit(0)\nprint('skipped')\n")
    (script := tmp_path / "main.py").write_text(f"import runpy\nrunpy.run_path({str(library)!r})\n")
    assert "exited with status" in error_of(lambda: runpy.run_path(str(script)))


def test_an_entry_point_that_comes_too_late_to_run_is_an_error():
    async def main():
        thing("b")

    assert "at the top level" in error_of(lambda: thing("a").id.apply(lambda _: pulumi.run(main)))


def test_the_secrecy_of_an_entry_points_whole_result_passes_to_each_export():
    async def main():
        return pulumi.Output.secret({"key": "hunter2"})

    assert run(lambda: pulumi.run(main)).exports == {"key": Secret("hunter2")}


def test_an_exported_coroutine_may_export_more():
    async def first():
        pulumi.export("second", 2)
        return 1

    assert run(lambda: pulumi.export("first", first())).exports == {"first": 1, "second": 2}


def test_helpers_among_an_objects_attributes_do_not_keep_it_from_being_exported():
    def make():
        helper = types.SimpleNamespace(config=pulumi.Config(), render=lambda: None, size=1)
        helper.users = [helper]
        return helper

    assert value_of(make) == {"config": {"name": "shop"}, "render": {}, "size": 1, "users": [None]}


@pytest.mark.parametrize(
    ("make", "exported", "warning"),
    [
        (lambda: pulumi.Output.from_input("hi").apply(str.encode), [104, 105], "list of numbers"),
        (lambda: {1.5}, [1.5], "order"),
    ],
)
def test_an_export_that_becomes_a_list_has_the_official_value_and_a_warning(
    make, exported, warning
):
    result = run(lambda: pulumi.export("it", make()))
    assert result.exports == {"it": exported}
    assert [warning in log.message for log in result.requests("Log")] == [True]


def test_a_plain_secret_is_exported_as_a_secret():
    assert value_of(lambda: [Secret("hunter2")]) == [Secret("hunter2")]


def test_a_generator_is_not_taken_for_a_program_that_declares_nothing():
    def program():
        yield thing("a")

    assert "is a generator" in error_of(program)


def test_with_legacy_apply_a_preview_takes_inputs_for_missing_outputs(monkeypatch):
    def size():
        return value_of(lambda: thing("a", {"size": 2}).size, outputs={"a": {}}, dry_run=True)

    assert size() != 2
    monkeypatch.setenv("PULUMI_ENABLE_LEGACY_APPLY", "true")
    assert size() == 2
