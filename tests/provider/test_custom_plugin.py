"""Custom resources, functions and configuration as the engine's protocol carries them."""

import asyncio
from dataclasses import dataclass

import pytest

import pulumi_like as pulumi
from pulumi_like import provider, testing
from pulumi_like._protocol import pb_provider as pb
from pulumi_like._protocol.codec import decode_struct, encode_struct
from pulumi_like._protocol.values import Secret
from pulumi_like._runtime.connection import RpcError
from pulumi_like.provider._components.plugin import PackagePlugin
from pulumi_like.provider._plugin.base import ProviderPlugin


class Account(provider.Config):
    region: str = provider.field(default="north", replace_on_change=True)
    max_tries: int = 3
    api_key: str | None = provider.field(default=None, secret=True)

    def configure(self):
        self.client = f"{self.region}/{self.max_tries}"


@dataclass
class Rule:
    from_port: int


class Wall(provider.Resource):
    rules: list[Rule] = provider.field(default_factory=list)
    extra_tags: dict[str, str] = provider.field(default_factory=dict)
    made_by: str = provider.computed()

    async def create(self, account: Account):
        self.made_by = account.client
        return "wall-1"

    def update(self):
        pass


def word_count(text: str, min_length: int = 1) -> int:
    return sum(len(word) >= min_length for word in text.split())


package = provider.Provider("net", config=Account, resources=[Wall], functions=[word_count])


def ask(method, **fields):
    request = pb.SERVICES["ResourceProvider"][method].request(
        urn="urn:pulumi:dev::proj::net:index:Wall::wall"
    )
    for name, values in fields.items():
        encode_struct(values, getattr(request, name))
    return asyncio.run(PackagePlugin(package).handlers[method](request))


def test_each_provider_resource_has_its_own_configuration():
    def program():
        south = pulumi.ProviderResource("net", "south", {"region": "south"})
        pulumi.CustomResource("net:index:Wall", "a")
        pulumi.CustomResource("net:index:Wall", "b", {}, pulumi.ResourceOptions(provider=south))

    stack = testing.run(program, providers=[package], config={"net:maxTries": 5})
    assert [wall.outputs["madeBy"] for wall in stack.all("net:index:Wall")] == [
        "north/5",
        "south/3",
    ]


def test_a_preview_creates_nothing():
    def program():
        wall = pulumi.CustomResource("net:index:Wall", "a", {"madeBy": None})
        pulumi.export("by", wall.madeBy)

    assert testing.run(program, providers=[package], preview=True).outputs["by"] == testing.UNKNOWN


def test_a_misspelt_setting_is_refused():
    def program():
        pulumi.CustomResource("net:index:Wall", "a")

    with pytest.raises(testing.ProviderError, match=r"regoin is not a known field; .* 'region'"):
        testing.run(program, providers=[package], config={"net:regoin": "x"})


def test_a_function_checks_its_arguments_and_keeps_secrets():
    def count(**args):
        def program():
            pulumi.export("n", pulumi.runtime.invoke_output("net:index:wordCount", args))

        return testing.run(program, providers=[package]).outputs

    assert count(text="a bb cc", minLength=2)["n"] == {"result": 2}
    assert count(text=pulumi.Output.secret("a")).is_secret("n")
    with pytest.raises(testing.ProviderError, match="text is required"):
        count()


def test_check_spells_fields_for_the_engine_and_leaves_data_and_secrecy_alone():
    news = {"rules": [{"from_port": 1}], "extraTags": {"my_key": Secret("x"), "other": "y"}}
    assert decode_struct(ask("Check", news=news).inputs) == {
        "rules": [{"fromPort": 1}],
        "extraTags": {"my_key": Secret("x"), "other": "y"},
    }


def test_a_failure_names_its_property_unless_the_cli_would_then_print_a_secret():
    response = ask("Check", news={"rules": [{"fromPort": "x"}], "extraTags": Secret("x")})
    assert [(failure.property, failure.reason) for failure in response.failures] == [
        ("rules[0].fromPort", "rules[0].fromPort must be a whole number, not a string"),
        ("", "extraTags must be a map, not a string"),
    ]


def test_the_detailed_diff_goes_as_deep_as_the_change_but_not_into_secrets():
    def paths(olds, news):
        found = ask("Diff", olds=olds, news=news).detailedDiff
        return {path: pb.PropertyDiff.Kind.Name(diff.kind) for path, diff in found.items()}

    olds = {"rules": [{"fromPort": 1}], "extraTags": {"a.b": "x"}}
    assert paths(olds, olds) == {}
    assert paths(olds, {"rules": [{"fromPort": 2}, {"fromPort": 3}], "extraTags": {}}) == {
        "rules[0].fromPort": "UPDATE",
        "rules[1]": "ADD",
        'extraTags["a.b"]': "DELETE",
    }
    assert paths(olds, olds | {"extraTags": Secret({"c": "x"})}) == {"extraTags": "UPDATE"}


def test_a_secret_setting_is_encrypted_and_defaults_stay_out_of_the_state():
    inputs = decode_struct(ask("CheckConfig", news={"apiKey": "k", "version": "1.0.0"}).inputs)
    assert inputs == {"apiKey": Secret("k"), "version": "1.0.0"}


def test_only_a_marked_setting_replaces_the_providers_resources():
    assert ask("DiffConfig", olds={}, news={"region": "north", "maxTries": "9"}).replaces == []
    assert ask("DiffConfig", olds={}, news={"region": "south"}).replaces == ["region"]


def test_a_preview_goes_on_while_the_configuration_is_unknown():
    def program():
        region = pulumi.CustomResource("k:index:Region", "region").id
        options = pulumi.ResourceOptions(
            provider=pulumi.ProviderResource("net", "p", {"region": region})
        )
        wall = pulumi.CustomResource("net:index:Wall", "a", {"madeBy": None}, options)
        pulumi.export("by", wall.madeBy)

    assert testing.run(program, providers=[package], preview=True).outputs["by"] == testing.UNKNOWN


def test_a_result_that_the_wire_would_round_is_refused():
    def serial() -> list[int]:
        return [2**53 + 1]

    with pytest.raises(testing.ProviderError, match=r"result\[0\] is an integer beyond 2\*\*53"):
        testing.run(
            lambda: pulumi.runtime.invoke("big:index:serial", {}),
            providers=[provider.Provider("big", functions=[serial])],
        )


def test_a_secret_in_an_id_is_pointed_out_and_an_output_that_is_only_returned_is_refused():
    class Login(provider.Resource):
        password: str = provider.field(secret=True)
        session: str | None = provider.computed()

        def create(self):
            self.id = f"admin:{self.password}"
            self.session = "s1" if self.password == "hunter2" else None
            return {"session": "s1", "status": 201}

    def run(password):
        return testing.run(
            lambda: pulumi.CustomResource("net:index:Login", "a", {"password": password}),
            providers=[provider.Provider("net", resources=[Login])],
        )

    [warning] = run("hunter2").warnings
    assert "its ID contains a secret" in warning
    with pytest.raises(testing.ProviderError, match=r"session: was returned, and a result is not"):
        run("another")


def test_an_unforeseen_exception_in_a_handler_shows_no_secret():
    class Faulty(ProviderPlugin):
        async def on_check(self, request):
            raise ValueError(self.decode(request.news)["key"].value)

    request = pb.CheckRequest()
    encode_struct({"key": Secret("hunter2")}, request.news)
    with pytest.raises(RpcError, match=r"ValueError: \[secret\]"):
        asyncio.run(Faulty("faulty", "1.0.0").handlers["Check"](request))
