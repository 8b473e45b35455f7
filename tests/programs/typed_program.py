"""For type checkers, which must report just the marked lines. It is never run."""

from dataclasses import dataclass

from typing_extensions import assert_type

import pulumi_like as pulumi
from pulumi_like import Component, Output, Stash, after, export_all, lift, reference, scope


@dataclass
class Settings:
    password: Output[str]
    size: int = 1


class Service(Component):
    def __init__(self, name: str, opts: pulumi.ResourceOptions | None = None) -> None:
        super().__init__("acme:app:Service", name, opts=opts)
        self.url = Output.from_input("u")


def render(size: int) -> str:
    return str(size)


settings = pulumi.Config().load(Settings)
assert_type(settings, Settings)
assert_type(reference(Settings, "a/b/c").password, Output[str])
export_all(settings)
text = Service("a").url
assert_type(text + "/*", Output[str])
assert_type("<" + text + text, Output[str])
assert_type(text.split(":"), Output[list[str]])
assert_type(text.upper().replace("a", text), Output[str])
assert_type(text.encode().decode().format(text), Output[str])
assert_type(text.startswith("a"), Output[bool])
assert_type(lift(render)(size=text), Output[str])
field: pulumi.Input[str] = Stash("a", input=1).output.partition

with scope(protect=True, parent=None, providers=[]), scope(pulumi.ResourceOptions()):

    @after(Stash)
    def follow(stash: Stash) -> None: ...

    @after("pulumi:index:*", Stash)
    async def follow_any(stash: pulumi.Resource) -> None: ...


def of_a_service(service: Service) -> None: ...


after(Stash)(of_a_service)  # mistake
scope(protected=True)  # mistake
scope(protect="yes")  # mistake
Service(1)  # mistake
print(settings.sise)  # mistake
print(text + 1)  # mistake
text()  # mistake
