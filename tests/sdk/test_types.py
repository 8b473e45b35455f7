"""Typed arguments and results, written the way that provider SDKs write them."""

import enum
from collections.abc import Mapping, Sequence
from typing import Literal, Optional, Union

import pytest

import pulumi_like as pulumi
from pulumi_like import Input, Output
from tests.sdk.harness import error_of, run, thing, value_of


class Tier(str, enum.Enum):
    HOT = "hot"


@pulumi.input_type
class RuleArgs:
    from_port: Input[int] = pulumi.property("fromPort")
    cluster_ip: Optional[Input[str]] = pulumi.property("clusterIP", default=None)  # noqa: UP045


@pulumi.input_type
class DiskArgs:
    kind: Literal["disk"] = pulumi.property("kind")
    size_gb: int | None = pulumi.property("sizeGb", default=None)


@pulumi.input_type
class TapeArgs:
    kind: Literal["tape"] = pulumi.property("kind")
    size_gb: int | None = pulumi.property("sizeGB", default=None)


@pulumi.input_type
class ServerArgs:
    rules: Input[Sequence[Input["RuleArgs"]]] | None = pulumi.property("rules", default=None)
    user_tags: Input[Mapping[str, Input[str]]] | None = pulumi.property("userTags", default=None)
    store: Input[Union["DiskArgs", "TapeArgs"]] | None = pulumi.property("store", default=None)
    tier: Input[Tier] | None = pulumi.property("tier", default=None)


@pulumi.output_type
class Status(dict):
    def __init__(self, *, cpu_share, values, tier):
        for name, value in (("cpu_share", cpu_share), ("values", values), ("tier", tier)):
            pulumi.set(self, name, value)

    @property
    @pulumi.getter(name="cpuShare")
    def cpu_share(self) -> float: ...

    @property
    @pulumi.getter
    def values(self) -> Sequence[int]: ...

    @property
    @pulumi.getter
    def tier(self) -> Tier | None: ...


class Server(pulumi.CustomResource):
    def __init__(self, name, opts=None, **arguments):
        props = ServerArgs(**arguments)
        vars(props)["last_status"] = None
        super().__init__("acme:index:Server", name, props, opts)

    @property
    @pulumi.getter(name="lastStatus")
    def last_status(self) -> Output["Status"]:
        return pulumi.get(self, "last_status")


def sent(**arguments):
    return run(lambda: Server("s", **arguments)).inputs("s")


def test_field_names_are_translated_in_objects_dictionaries_and_outputs():
    rules = [
        RuleArgs(1),
        {"cluster_ip": "a"},
        Output.from_input({"from_port": 2, "clusterIP": "b"}),
    ]
    assert sent(rules=rules) == {
        "rules": [{"fromPort": 1}, {"clusterIP": "a"}, {"fromPort": 2, "clusterIP": "b"}]
    }


def test_the_keys_of_a_map_belong_to_the_user():
    assert sent(user_tags={"from_port": "x"}, tier=Tier.HOT) == {
        "userTags": {"from_port": "x"},
        "tier": "hot",
    }


def test_a_union_is_translated_when_exactly_one_member_fits():
    assert sent(store={"kind": "tape", "size_gb": 1})["store"] == {"kind": "tape", "sizeGB": 1}
    assert "fits several types" in error_of(lambda: Server("s", store={"size_gb": 1}))


def test_a_misspelt_nested_key_gets_a_warning_with_the_nearest_name():
    def program():
        Server("s", rules=[{"form_port": 1}])

    [warning] = run(program).warnings
    assert "rules[0].form_port" in warning
    assert "did you mean 'from_port'?" in warning
    assert "form_port" in error_of(program, strict=True)


def test_a_list_where_none_is_expected_is_an_error():
    assert "the input tier is a list" in error_of(lambda: Server("s", tier=["hot"]))
    deep = error_of(lambda: Server("s", rules=[{"from_port": 1}, {"from_port": [2]}]))
    assert "rules[1].from_port is a list, but the provider expects int" in deep


def test_a_single_value_where_a_list_is_expected_gets_a_warning():
    message = error_of(lambda: Server("s", rules={"from_port": 1}), strict=True)
    assert "is a single value, but the provider expects list[RuleArgs]" in message


def test_python_names_in_options_are_translated():
    options = pulumi.ResourceOptions(ignore_changes=["user_tags", "last_status", "rules[0].a_b"])
    ignored = run(lambda: Server("s", options)).sent("s").ignoreChanges
    assert ignored == ["userTags", "lastStatus", "rules[0].a_b"]


def test_outputs_arrive_as_their_declared_types():
    outputs = {"s": {"lastStatus": {"cpuShare": 1, "values": [2], "tier": "hot", "newer": 3}}}

    def make():
        status = Server("s").last_status
        return status.apply(lambda s: repr((type(s).__name__, s.cpu_share, s.values, s.tier.name)))

    assert value_of(make, outputs=outputs) == "('Status', 1.0, [2], 'HOT')"


def test_an_output_of_the_wrong_kind_is_an_error_that_names_it():
    def program():
        pulumi.export("it", Server("s").last_status)

    error = error_of(program, outputs={"s": {"lastStatus": {"cpuShare": {"a": 1}}}})
    assert "the output last_status of acme:index:Server 's'" in error


def test_declared_fields_give_a_constructor_accessors_and_equality():
    rule = RuleArgs(from_port=1)
    rule.cluster_ip = "a"
    assert rule == RuleArgs(1, "a")
    assert pulumi.runtime.to_json([rule]) == '[{"fromPort": 1, "clusterIP": "a"}]'
    with pytest.raises(TypeError, match="missing the argument 'from_port'"):
        RuleArgs()


def test_nested_arguments_are_what_their_getters_give_and_nothing_else():
    @pulumi.input_type
    class SiteArgs:
        def __init__(self, host):
            self._host, self.note = host, "not a field"
            pulumi.set(self, "old_port", 80)

        @property
        @pulumi.getter(name="hostName")
        def host_name(self) -> str:
            return self._host.lower()

        @property
        @pulumi.getter(name="oldPort")
        @pulumi.deprecated("use the host's name")
        def old_port(self) -> int: ...

    def program():
        site = SiteArgs("WWW")
        thing("a", {"site": site, "text": pulumi.runtime.to_json(site)})

    recording = run(program)
    assert recording.inputs("a") == {
        "site": {"hostName": "www", "oldPort": 80},
        "text": '{"hostName": "www", "oldPort": 80}',
    }
    assert recording.warnings == []


def test_only_an_accessor_that_does_nothing_is_filled_in():
    @pulumi.input_type
    class Args(dict):
        @property
        @pulumi.getter
        def described(self) -> int:
            """Only a docstring."""

        @described.setter
        def described(self, value):
            pass

        @property
        @pulumi.getter
        def constant(self) -> int:
            return 7

        @property
        @pulumi.getter
        def indexed(self) -> int:
            return self["other"]

        @indexed.setter
        def indexed(self, value):
            self["other"] = value * 2

    args = Args(constant=0)
    args.described, args.indexed = 1, 2
    assert (args.described, args.constant, args.indexed) == (1, 7, 4)
