"""A program that mixes pulumi_like with a provider SDK. Each marked line is a real mistake."""

import pulumi
import pulumi_random as random
from typing_extensions import assert_type

import pulumi_like
from pulumi_like import Output, ResourceOptions


class Group(pulumi_like.ComponentResource):
    def __init__(self, name: str, length: pulumi.Input[int]) -> None:
        super().__init__("shop:index:Group", name)
        self.pet = random.RandomPet(name, length=length, opts=ResourceOptions(parent=self))


class Fakes(pulumi.runtime.Mocks):
    def call(self, args: pulumi.runtime.MockCallArgs) -> dict[str, object]:
        return {}

    def new_resource(self, args: pulumi.runtime.MockResourceArgs) -> tuple[str, dict[str, object]]:
        return args.name, args.inputs


length = pulumi_like.Config().require_secret_int("length")
group = Group("group", length)
password = random.RandomPassword(
    "password",
    length=length,
    keepers={"pet": Output.concat(group.pet.id, "!"), "plain": "text"},
    opts=ResourceOptions(provider=random.Provider("explicit"), depends_on=[group, group.pet]),
)
assert_type(password.result, Output[str])
assert_type(password.result.apply(len), Output[int])
assert_type(Output.all(password.result, password.length), Output[tuple[str, int]])
pulumi_like.export("password", password.result)

random.RandomPassword("wrong", length=password.result)  # mistake
wrong: Output[int] = password.result  # mistake
