"""What the program says is what is sent, with the published SDKs."""

import ipaddress
import itertools

import pytest

import pulumi_like as pulumi
from pulumi_like import ResourceOptions, compat
from pulumi_like._protocol import pb
from tests.sdk.harness import error_of, group, run, thing


@pulumi.input_type
class ScalingArgs:
    desired_size: int = pulumi.property("desiredSize")
    node_labels: dict[str, str] | None = pulumi.property("nodeLabels", default=None)


@pulumi.input_type
class LimitsArgs:
    desired_size: int = pulumi.property("desired")
    max_size: int | None = pulumi.property("maxSize", default=None)


@pulumi.input_type
class PoolArgs:
    scaling_config: ScalingArgs | None = pulumi.property("scalingConfig", default=None)
    steps: list[ScalingArgs] | None = pulumi.property("steps", default=None)
    either: ScalingArgs | LimitsArgs | None = pulumi.property("either", default=None)


def pool(options=None, **inputs):
    return pulumi.CustomResource("acme:index:Pool", "a", PoolArgs(**inputs), options)


PATHS = {
    "scaling_config.desired_size": "scalingConfig.desiredSize",
    "scalingConfig.desired_size": "scalingConfig.desiredSize",
    'scalingConfig["desiredSize"]': 'scalingConfig["desiredSize"]',
    "steps[*].node_labels.my_team": "steps[*].nodeLabels.my_team",
    'steps[0].node_labels["a.b"]': 'steps[0].nodeLabels["a.b"]',
    "scaling_config.newer_field": "scalingConfig.newer_field",
    "either.max_size": "either.maxSize",
    "*": "*",
    "not a [path": "not a [path",
}


@pytest.mark.parametrize(
    ("option", "field"),
    [
        ("ignore_changes", "ignoreChanges"),
        ("replace_on_changes", "replaceOnChanges"),
        ("hide_diffs", "hideDiffs"),
    ],
)
def test_a_path_takes_python_names_at_any_depth(option, field):
    sent = run(lambda: pool(ResourceOptions(**{option: list(PATHS)}))).sent("a")
    assert list(getattr(sent, field)) == list(PATHS.values())


def test_a_path_into_an_output_makes_all_of_that_output_secret():
    options = ResourceOptions(additional_secret_outputs=["scaling_config.node_labels"])
    assert list(run(lambda: pool(options)).sent("a").additionalSecretOutputs) == ["scalingConfig"]


def test_a_dictionary_for_a_union_is_sent_as_the_member_that_it_fits():
    sent = run(lambda: pool(either={"desired_size": 1, "max_size": 2})).inputs("a")
    assert sent == {"either": {"desired": 1, "maxSize": 2}}


def test_members_that_fit_and_disagree_are_an_error():
    message = error_of(lambda: pool(either={"desired_size": 1}))
    assert "the input either fits several types" in message and "'desired' in LimitsArgs" in message


@pytest.mark.needs(packages=["pulumi_azure_native"])
def test_a_dictionary_for_azure_native_is_sent_as_its_typed_arguments_are():
    def program():
        from pulumi_azure_native import datafactory

        def service(name, properties):
            place = {"factory_name": "f", "resource_group_name": "g"}
            datafactory.LinkedService(name, properties=properties, **place)

        fields = {"type": "AzureBlobStorage", "connection_string": "c"}
        runtime = {"reference_name": "r", "type": "IntegrationRuntimeReference"}
        typed = datafactory.IntegrationRuntimeReferenceArgs(**runtime)
        service("typed", datafactory.AzureBlobStorageLinkedServiceArgs(**fields, connect_via=typed))
        service("plain", {**fields, "connect_via": runtime})

    with compat.installed():
        recording = run(program)
    assert recording.inputs("plain") == recording.inputs("typed") and not recording.warnings
    assert recording.inputs("plain")["properties"]["connectVia"]["referenceName"] == "r"


@pytest.mark.needs(packages=["pulumi_kubernetes"])
def test_a_crd_may_spell_its_extensions_as_kubernetes_does():
    keep = {"x-kubernetes-preserve-unknown-fields": True}
    schema = {"type": "array", "x-kubernetes-list-type": "set", "items": {"min_length": 1, **keep}}

    def program():
        from pulumi_kubernetes.apiextensions.v1 import CustomResourceDefinition

        version = {"name": "v1", "schema": {"open_apiv3_schema": schema}}
        CustomResourceDefinition("a", spec={"versions": [version]})

    with compat.installed():
        [version] = run(program, strict=True).inputs("a")["spec"]["versions"]
    assert version["schema"] == {"openAPIV3Schema": schema | {"items": {"minLength": 1, **keep}}}


def remote(**options):
    pulumi.ComponentResource("awsx:ec2:Vpc", "a", None, ResourceOptions(**options), remote=True)


def exists(**options):
    return pulumi.runtime.exists_resource(
        None, "acme:index:Thing", "id", {}, ResourceOptions(**options)
    )


@pytest.mark.parametrize("use", [lambda **options: thing("a", **options), remote, exists])
@pytest.mark.parametrize("inherited", [False, True])
def test_a_provider_under_another_key_is_not_passed_over(use, inherited):
    def program():
        options = {"providers": {"prod": pulumi.ProviderResource("acme", "p")}}
        use(parent=group("g", **options)) if inherited else use(**options)

    assert "the provider for 'acme' under the key 'prod'" in error_of(program)


def test_nor_is_it_by_an_invoke():
    def program():
        parent = group("g", providers={"prod": pulumi.ProviderResource("acme", "p")})
        pulumi.runtime.invoke("acme:index:find", {}, pulumi.InvokeOptions(parent=parent))

    assert "the provider for 'acme' under the key 'prod'" in error_of(program)


def test_another_key_does_no_harm_where_the_provider_is_named():
    def program():
        provider = pulumi.ProviderResource("acme", "p")
        thing("a", parent=group("g", providers={"prod": provider}), provider=provider)

    assert "::p::" in run(program, strict=True).sent("a").provider


@pytest.mark.parametrize("how", [lambda provider: [provider], lambda provider: {"acme": provider}])
def test_a_look_up_takes_its_provider_from_providers(how):
    def program():
        pulumi.export("it", exists(providers=how(pulumi.ProviderResource("acme", "p"))))

    answers = {"ExistsResource": lambda _: pb.ExistsResourceResponse(exists=True)}
    [request] = run(program, answers).requests("ExistsResource")
    assert "::p::" in request.provider


def holding_itself():
    (items := []).append(items)
    return items


@pytest.mark.parametrize(
    ("make", "text"),
    [
        (lambda: 2**53 + 1, "beyond 2**53"),
        (lambda: ipaddress.ip_network("2001:db8::/56"), "more than 100,000 items"),
        (lambda: ipaddress.ip_network("10.0.0.0/30"), "IPv4Address"),
        (itertools.count, "more than 100,000 items"),
        (lambda: holding_itself, "no public attributes"),
        (holding_itself, "holds itself"),
    ],
)
def test_an_export_that_would_lose_its_value_is_refused(make, text):
    message = error_of(lambda: pulumi.export("it", make()))
    assert text in message and "test_as_written.py" in message
