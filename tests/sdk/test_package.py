"""The public surface, and what importing it costs."""

import sys

import pytest

import pulumi_like
from tests.support.processes import run

PUBLIC = """
    Alias Archive Asset AssetArchive ComponentResource Config ConfigMissingError ConfigTypeError
    CustomResource CustomTimeouts ErrorHook ErrorHookArgs ErrorHookFunction FileArchive
    FileAsset Input InputPropertiesError InputPropertyError InputPropertyErrorDetails InputType
    Inputs InvokeOptions InvokeOutputOptions InvokeTransform InvokeTransformArgs
    InvokeTransformResult MISSING Output ProviderResource ROOT_STACK_RESOURCE RemoteArchive
    RemoteAsset Resource ResourceHook ResourceHookArgs ResourceHookBinding ResourceHookFunction
    ResourceHookOptions ResourceOptions ResourceTransform ResourceTransformArgs
    ResourceTransformResult ResourceTransformation ResourceTransformationArgs
    ResourceTransformationResult Rule RunError SelectedResource StackReference
    StackReferenceOutputDetails Stash StashArgs StateMigration StateMigrationArgs
    StateMigrationResult StringAsset UNKNOWN contains_unknowns create_urn debug deferred_output
    deprecated error error_hook export get get_organization get_project get_root_directory
    get_stack get_type_token getter info input_type log output_type property
    register_invoke_transform register_resource_transform register_stack_transform
    require_pulumi_version resource_hook run runtime set transform type_token warn
    CheckFailed CheckedResource CheckedStack Selected check check_stack exempt
    Component after export_all lift reference scope
"""
RUNTIME = """
    ResourceModule ResourcePackage call call_single exists_resource get_config get_root_directory
    get_root_resource invoke invoke_async invoke_output invoke_output_single invoke_single
    is_config_secret is_dry_run register_invoke_transform register_package
    register_resource_module register_resource_package register_resource_transform
    register_stack_transform register_stack_transformation require_pulumi_version stream_invoke
    to_json
"""


def test_the_public_names_change_only_on_purpose():
    assert sorted(pulumi_like.__all__) == sorted(PUBLIC.split())
    assert sorted(pulumi_like.runtime.__all__) == sorted(RUNTIME.split())


def test_outputs_and_resources_hide_few_names_of_a_providers_fields():
    def public(cls):
        return " ".join(name for name in dir(cls) if not name.startswith("_"))

    assert public(pulumi_like.Output) == (
        "all apply concat format from_input future get is_known is_secret json_dumps json_loads "
        "recover resources secret unsecret"
    )
    assert public(pulumi_like.CustomResource) == (
        "get_provider id pulumi_resource_name pulumi_resource_type translate_input_property "
        "translate_output_property urn"
    )


def test_the_sdk_loads_on_first_use_and_a_unit_test_never_loads_grpc():
    code = """if True:
        import sys, pulumi_like
        print("asyncio" in sys.modules)
        def program():
            pulumi_like.register_stack_transform(lambda args: None)
            pulumi_like.Stash("a", input=1)
        print(len(pulumi_like.testing.run(program).resources), "grpc" in sys.modules)
    """
    assert run([sys.executable, "-c", code]).stdout.split() == ["False", "1", "False"]


def test_a_program_loads_only_the_conveniences_that_it_uses():
    code = """if True:
        import sys, pulumi_like
        def program():
            from pulumi import ComponentResource, Config, Stash
            Stash("a", input=Config().get("a", "b"))
            print("__new__" in vars(ComponentResource))
        pulumi_like.testing.run(program)
        late = [*pulumi_like._api.ON_DEMAND.values(), "_sdk.resources.scopes", "_fields"]
        print(*(n for n in late if f"pulumi_like.{n}" in sys.modules and ".checks." not in n))
    """
    assert run([sys.executable, "-c", code]).stdout.split() == ["False"]


@pytest.mark.needs(packages=["pulumi_random"])
def test_a_deployment_loads_neither_them_nor_the_code_of_checks():
    code = """if True:
        import sys, pulumi_like._host.worker
        pulumi_like.compat.install()
        import pulumi_random
        late = [*pulumi_like._api.ON_DEMAND.values(), "_rules.checks", "_fields"]
        print(*(name for name in late if f"pulumi_like.{name}" in sys.modules))
    """
    assert run([sys.executable, "-c", code]).stdout.split() == []
