import collections
import dataclasses

import pytest
from google.protobuf.json_format import MessageToDict

import pulumi_like as pulumi
from pulumi_like import Alias, CustomTimeouts, Output, ResourceOptions
from pulumi_like._protocol import pb
from pulumi_like._runtime.connection import RpcError
from pulumi_like._sdk.model.options import OPTIONS
from tests.sdk.harness import error_of, names, run, thing

OTHER = "urn:pulumi:dev::shop::acme:index:Thing::other"


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (lambda _: {"protect": False}, {"protect": False}),
        (lambda _: {"retain_on_delete": True}, {"retainOnDelete": True}),
        (lambda _: {"delete_before_replace": False}, {"deleteBeforeReplaceDefined": True}),
        (lambda _: {"ignore_changes": ["a.b"]}, {"ignoreChanges": ["a.b"]}),
        (lambda _: {"replace_on_changes": ("*",)}, {"replaceOnChanges": ["*"]}),
        (lambda _: {"hide_diffs": ["x"]}, {"hideDiffs": ["x"]}),
        (lambda _: {"additional_secret_outputs": ["x"]}, {"additionalSecretOutputs": ["x"]}),
        (lambda _: {"version": "1.2.3"}, {"version": "1.2.3"}),
        (lambda _: {"plugin_download_url": "file:///x"}, {"pluginDownloadURL": "file:///x"}),
        (lambda _: {"import_": "i-1"}, {"importId": "i-1"}),
        (lambda _: {"env_var_mappings": {"A": "B"}}, {"envVarMappings": {"A": "B"}}),
        (
            lambda _: {"custom_timeouts": CustomTimeouts(read="1m")},
            {"customTimeouts": {"read": "1m"}},
        ),
        (lambda _: {"replacement_trigger": False}, {"replacementTrigger": False}),
        (lambda other: {"replacement_trigger": other.id}, {"replacementTrigger": "other-id"}),
        (lambda other: {"depends_on": other}, {"dependencies": [OTHER]}),
        (lambda other: {"deleted_with": other}, {"deletedWith": OTHER}),
        (lambda other: {"replace_with": [other]}, {"replaceWith": [OTHER]}),
        (
            lambda other: {"aliases": [other.urn, Alias(parent=None), Alias("old", parent=other)]},
            {
                "aliases": [
                    {"urn": OTHER},
                    {"spec": {"noParent": True}},
                    {"spec": {"name": "old", "parentUrn": OTHER}},
                ]
            },
        ),
    ],
)
def test_each_option_sets_its_fields_and_no_others(options, expected):
    recording = run(lambda: thing("it", **options(thing("other"))))
    sent, bare = (MessageToDict(recording.sent(name)) for name in ("it", "other"))
    assert {key: value for key, value in sent.items() if key not in bare} == expected


def test_every_field_of_the_protocol_is_mapped_or_deliberately_not():
    by_the_registration = {
        *("type", "name", "parent", "custom", "remote", "object", "propertyDependencies"),
        *("packageRef", "sourcePosition", "transforms", "state_migrations"),
        *("deleteBeforeReplaceDefined", "acceptSecrets", "acceptResources"),
        *("accepts_byte_string", "supportsPartialValues", "supportsResultReporting"),
    }
    unused = {
        *("aliasURNs", "aliasSpecs", "pluginChecksums", "snippetId", "uses_output_values"),
        *("stackTrace", "parentStackTraceHandle"),
    }
    request = set(pb.RegisterResourceRequest.DESCRIPTOR.fields_by_name)
    assert request - by_the_registration - unused == {o.request for o in OPTIONS.values()} - {""}
    transform = set(pb.TransformResourceOptions.DESCRIPTOR.fields_by_name)
    assert transform - {"plugin_checksums"} == {o.transform for o in OPTIONS.values()} - {""}
    assert list(OPTIONS) == [field.name for field in dataclasses.fields(ResourceOptions)]


def test_merging_joins_lists_replaces_the_rest_and_changes_neither_side():
    first = ResourceOptions(protect=True, version="1.0.0", ignore_changes=["a"])
    merged = first.merge(ResourceOptions(protect=False, ignore_changes=["b"]))
    assert (merged.protect, merged.version, merged.ignore_changes) == (False, "1.0.0", ["a", "b"])
    ResourceOptions.merge(None, first).ignore_changes.append("c")
    assert (first.protect, first.ignore_changes) == (True, ["a"])


def test_merged_dependencies_may_be_outputs():
    def program():
        first = ResourceOptions(depends_on=Output.from_input([thing("a")]))
        merged = first.merge(ResourceOptions(depends_on=thing("b")))
        pulumi.CustomResource("acme:index:Thing", "c", None, merged)

    assert len(run(program).sent("c").dependencies) == 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"ignore_changes": "tags"}, "the option ignore_changes takes a list, not str"),
        ({"protect": "false"}, "the option protect takes True or False, not str"),
        ({"custom_timeouts": CustomTimeouts(create="5 min")}, 'write it like "5m30s"'),
        ({"depends_on": ["a"]}, "depends_on takes resources, not str"),
        ({"deleted_with": "a"}, "the option deleted_with takes a resource"),
        ({"import_": Output.secret("id")}, "cannot be secret"),
    ],
)
def test_a_bad_option_is_named(options, message):
    assert message in error_of(lambda: thing("a", **options))


def test_an_old_engine_is_asked_feature_by_feature_and_a_lack_names_the_cli_to_get():
    def unimplemented(_):
        raise RpcError("UNIMPLEMENTED", "unknown method")

    old = {
        "GetDeploymentInfo": unimplemented,
        "SignalAndWaitForShutdown": unimplemented,
        "SupportsFeature": lambda r: pb.SupportsFeatureResponse(hasSupport=r.id != "replaceWith"),
    }
    assert run(lambda: thing("b", deleted_with=thing("a")), old).sent("b").deletedWith
    error = error_of(lambda: thing("b", replace_with=[thing("a")]), old)
    assert "does not support the option replace_with; get version 3.277.0 or later" in error


def test_any_listing_of_resources_will_do_as_dependencies():
    def program():
        by_name = {"a": thing("a")}
        merged = ResourceOptions.merge(ResourceOptions(depends_on=by_name.values()), None)
        thing("b", depends_on=collections.deque(merged.depends_on))

    assert names(run(program).sent("b").dependencies) == ["a"]


def test_option_values_can_be_the_defaults_of_a_dataclass():
    @dataclasses.dataclass
    class Settings:
        timeouts: CustomTimeouts = CustomTimeouts(create="1m")  # noqa: RUF009
        alias: Alias = Alias(name="old")  # noqa: RUF009

    assert Settings() == Settings(CustomTimeouts("1m"), Alias("old"))


def test_an_option_that_an_old_engine_would_drop_is_an_error():
    def unimplemented(_):
        raise RpcError("UNIMPLEMENTED", "unknown method")

    def too_old(request):
        raise RpcError("UNKNOWN", f"3.219.0 does not satisfy {request.pulumi_version_range}")

    def provider():
        pulumi.ProviderResource("acme", "p", None, ResourceOptions(env_var_mappings={"A": "B"}))

    old = {
        "GetDeploymentInfo": unimplemented,
        "SupportsFeature": lambda r: pb.SupportsFeatureResponse(hasSupport=r.id != "replaceWith"),
    }
    for answer in (unimplemented, too_old):
        error = error_of(provider, old | {"RequirePulumiVersion": answer})
        assert "does not support the option env_var_mappings" in error
    assert "the option hide_diffs" in error_of(lambda: thing("a", hide_diffs=["x"]), old)
