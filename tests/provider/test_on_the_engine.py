"""What only the real CLI shows: generated SDKs, failures, interruption and the state they leave."""

import os
import signal
import subprocess
import sys
import time
import venv

import pytest

from tests.provider.plugins import add_plugin

SHOP = '''
import enum, os, time
from dataclasses import dataclass
from pathlib import Path
import pulumi_like as pulumi
from pulumi_like import provider

print("imports may print")

class Account(provider.Config):
    max_items: int = 10
    api_key: str | None = provider.field(default=None, secret=True)

class Size(enum.Enum):
    SMALL = "s"
    LARGE = "l"

@dataclass
class Label:
    text_color: str
    font_size: float = 10

class Item(provider.Resource):
    """Something to sell."""
    display_name: str
    size: Size = Size.SMALL
    labels: dict[str, Label] | None = None
    serial: str = provider.computed(stable=True)
    pin: str = provider.computed(secret=True)

    def create(self, ctx: provider.Context, account: Account):
        self.id = self.serial = f"{ctx.name}-of-{account.max_items}"
        self.pin = "pin-1234"
        ctx.warn(f"created with {account.api_key}")
        if self.display_name == "slow":
            Path("started").touch()
            ctx.sleep(100)
        if "SHOP_FAILS" in os.environ:
            raise ConnectionError(f"{account.api_key} cannot set {self.pin}")

    def update(self, old):
        Path("updated").write_text(f"{old.display_name} to {self.display_name}")

    @classmethod
    def read(cls, id, old):
        return old or cls(display_name="Found", serial=id, pin="pin-1234")

    def delete(self):
        Path(f"deleted-{self.id}").touch()

class Receipt(provider.Resource):
    def create(self):
        self.id = "receipt"
        if "SHOP_FAILS" in os.environ:
            raise provider.ProviderError("out of paper")

@dataclass
class Quote:
    unit_price: float

def get_quote(size: Size, item_count: int = 1) -> Quote:
    return Quote((2 if size is Size.LARGE else 1) / item_count)

@dataclass
class ShelfArgs:
    item_names: list[pulumi.Input[str]]

class Shelf(pulumi.ComponentResource):
    first_serial: pulumi.Output[str]

    def __init__(self, name: str, args: ShelfArgs, opts=None):
        super().__init__("shop:index:Shelf", name, None, opts)
        self.items = [
            pulumi.CustomResource("shop:index:Item", f"{name}-{i}",
                {"displayName": text, "serial": None}, pulumi.ResourceOptions(parent=self))
            for i, text in enumerate(args.item_names)
        ]
        self.first_serial = self.items[0].serial

    @provider.method
    def serial_at(self, index: int) -> pulumi.Output[str]:
        return self.items[index].serial

provider.serve(provider.Provider("shop", version="1.2.3", config=Account,
    resources=[Item, Receipt], functions=[get_quote], components=[Shelf]))
'''


@pytest.fixture
def shop(project):
    add_plugin(project, "shop", SHOP)
    return project


@pytest.mark.needs(tools=["pulumi-language-python"], packages=["parver", "semver"])
def test_a_generated_sdk_reaches_every_part_of_a_package(shop):
    # An environment of its own, or the CLI would fetch a plugin for each SDK installed in ours.
    venv.create(shop.path / "shop/venv", symlinks=True)
    shop.write("shop/PulumiPlugin.yaml", "runtime: {name: pylike, options: {virtualenv: venv}}")
    shop.pulumi("package", "gen-sdk", "--language", "python", "--out", "sdk", "./shop")
    info = shop.write("sdk/python/pulumi_shop-1.2.3.dist-info/METADATA", "Version: 1.2.3\n")
    shop.env["PYTHONPATH"] = str(info.parent.parent)
    shop.program("""
        import pulumi, pulumi_shop as shop

        small = shop.Provider("small", max_items=3, api_key="key-5678")
        item = shop.Item("hat", display_name="Hat", size=shop.Size.LARGE,
            labels={"my_Key": {"text_color": "red"}}, opts=pulumi.ResourceOptions(provider=small))
        shelf = shop.Shelf("top", item_names=["Cap", item.pin])
        pulumi.export("read", shop.Item.get("read", "some-id").display_name)
        shop.Item("imported", display_name="Found", opts=pulumi.ResourceOptions(import_="other-id"))
        pulumi.export("font", item.labels["my_Key"].font_size)
        pulumi.export("serial", item.serial)
        pulumi.export("price", shop.get_quote(size="l", item_count=4).unit_price)
        pulumi.export("first", shelf.first_serial)
        pulumi.export("second", shelf.serial_at(index=1))
    """)

    result = shop.pulumi("up", "--yes")

    state = shop.state()
    assert state.outputs == {
        "read": "Found",
        "font": 10,
        "serial": "hat-of-3",
        "price": 0.5,
        "first": "top-0-of-10",
        "second": "top-1-of-10",
    }
    assert state["imported"]["outputs"]["serial"] == "other-id"
    assert "created with [secret]" in result.output
    assert "ciphertext" in state["top-1"]["inputs"]["displayName"]
    for secret in ("key-5678", "pin-1234"):
        assert secret not in result.output + state.text
    shop.up("--refresh", "--expect-no-changes")


def test_what_is_partly_created_is_saved_and_finished_by_the_next_update(shop):
    shop.config({"shop:apiKey": "key-5678"})
    shop.program("""
        import pulumi
        pulumi.CustomResource("shop:index:Item", "hat", {"displayName": "Hat"})
        pulumi.CustomResource("shop:index:Receipt", "receipt")
    """)
    result = shop.up("--continue-on-error", env={"SHOP_FAILS": "1"}, check=False)
    assert not result.ok
    assert "ConnectionError: [secret] cannot set [secret]" in result.output
    assert "out of paper" in result.output
    assert shop.state()["hat"]["id"] == "hat-of-10"
    assert shop.state()["receipt"]["initErrors"] == ["out of paper"]

    assert shop.up().changes == {"update": 1, "replace": 1, "same": 1}
    assert (shop.path / "updated").read_text() == "Hat to Hat"
    assert not any("initErrors" in resource for resource in shop.state().resources)
    shop.up("--expect-no-changes")


def test_ctrl_c_stops_an_operation_and_loses_nothing(shop):
    shop.program("""
        import pulumi
        pulumi.CustomResource("shop:index:Item", "hat", {"displayName": "slow"})
    """)
    command = shop.start("up", "--yes", "--skip-preview")
    deadline = time.monotonic() + 60
    while not (shop.path / "started").exists() and time.monotonic() < deadline:
        time.sleep(0.05)
    os.kill(command.pid, signal.SIGINT)
    assert not command.wait(60).ok
    assert shop.state()["hat"]["initErrors"] == ["cancelled"]
    assert shop.leftovers() == []
    shop.destroy()
    assert (shop.path / "deleted-hat-of-10").exists()


def test_a_fault_is_reported_once_and_deletes_nothing(shop):
    shop.program('import pulumi\npulumi.CustomResource("shop:index:Receipt", "kept")')
    shop.up()
    faults = {
        "size must be one of 's', 'l'": (
            'CustomResource("shop:index:Item", "x", {"size": pulumi.Output.secret("hunter2")})'
        ),
        "IndexError: list index out of range": (
            'ComponentResource("shop:index:Shelf", "x", {"itemNames": []}, remote=True)'
        ),
    }
    for message, declaration in faults.items():
        shop.program(f"import pulumi\npulumi.{declaration}")
        result = shop.up(check=False)
        assert not result.ok
        assert sum(message in error for error in result.errors) == 1, result.output
        assert "pulumi_like" not in result.output
        assert "hunter2" not in result.output
        assert "kept" in shop.state().names


def test_a_plugin_that_never_serves_says_so(project):
    add_plugin(project, "idle", "")
    project.program('import pulumi\npulumi.CustomResource("idle:index:Item", "x")')
    assert "__main__.py ended without serving a provider" in project.up(check=False).output


def test_going_on_after_a_failure_deletes_nothing_that_another_process_skipped(project):
    add_plugin(
        project,
        "lib",
        """
        import os
        import pulumi_like as pulumi
        from pulumi_like import provider

        class Box(pulumi.ComponentResource):
            arn: pulumi.Output[str]

            def __init__(self, name: str, given: pulumi.Input[str], opts=None):
                super().__init__("lib:index:Box", name, None, opts)

                def thing(name, **inputs):
                    options = pulumi.ResourceOptions(parent=self)
                    return pulumi.CustomResource("echo:index:Thing", name, inputs, options)

                self.arn = thing("exported", arn=None, value=os.getenv("exported")).arn
                private = thing("private", arn=None, value=os.getenv("private"))
                private.arn.apply(lambda _: thing("after-private"))
                pulumi.Output.from_input(given).apply(lambda _: thing("after-given"))

        provider.serve(provider.Provider("lib", components=[Box]))
    """,
    )
    project.program("""
        import os, pulumi
        inputs = {"arn": None, "value": os.getenv("given")}
        given = pulumi.CustomResource("echo:index:Thing", "given", inputs)
        inputs = {"arn": None, "given": given.arn}
        box = pulumi.ComponentResource("lib:index:Box", "box", inputs, remote=True)
        box.arn.apply(lambda _: pulumi.CustomResource("echo:index:Thing", "after-exported"))
        pulumi.CustomResource("echo:index:Thing", "apart", {"value": os.getenv("ECHO_FAIL")})
    """)
    project.up()
    everything = set(project.state().names)
    for name in ("private", "exported", "given"):
        assert f"after-{name}" in everything
        env = {name: "changed", "ECHO_FAIL": f"update:{name}"}
        result = project.up("--continue-on-error", env=env, check=False)
        assert "nothing is deleted in this update" in result.output
        assert set(project.state().names) == everything
        assert project.state()["apart"]["inputs"]["value"] == f"update:{name}"


def test_callbacks_are_answered_after_construct_has_returned(project):
    add_plugin(
        project,
        "late",
        """
        from pathlib import Path
        import pulumi_like as pulumi
        from pulumi_like import provider

        class Rules(pulumi.ComponentResource):
            group: pulumi.Output[pulumi.ComponentResource]

            def __init__(self, name: str, opts=None):
                super().__init__("late:index:Rules", name, None, opts)
                self.hook = pulumi.ResourceHook(name, lambda args: Path(f"deleted-{name}").touch())

                def tag(args):
                    if args.custom:
                        args.props["value"] = name
                        args.opts.hooks = pulumi.ResourceHookBinding(after_delete=[self.hook])
                        pulumi.CustomResource("echo:index:Thing", f"{name}-log", {"delayMs": 300})

                options = pulumi.ResourceOptions(parent=self, transforms=[tag])
                self.group = pulumi.ComponentResource("late:index:Group", name, None, options)

        provider.serve(provider.Provider("late", components=[Rules]))
    """,
    )
    program = """
        import pulumi
        for name in "ab":
            rules = pulumi.ComponentResource(
                "late:index:Rules", name, {{"group": None}}, remote=True)
            def declare(urn, name=name):
                group = pulumi.ComponentResource("late:index:Group", name, None,
                    pulumi.ResourceOptions(urn=urn))
                pulumi.CustomResource("echo:index:Thing", name + "{}", {{}},
                    pulumi.ResourceOptions(parent=group))
            rules.group.apply(declare)
    """
    project.program(program.format("-child"))
    project.up()
    state = project.state()
    assert [state[f"{name}-child"]["inputs"]["value"] for name in "ab"] == ["a", "b"]
    assert {"a-log", "b-log"} <= set(state.names)

    project.program(program.format("-renamed"))
    project.up()
    assert sorted(path.name for path in project.path.glob("deleted-*")) == [
        "deleted-a",
        "deleted-b",
    ]
    assert {"a-log", "b-log"} <= set(project.state().names)


def test_the_cli_attaches_to_a_provider_that_was_started_by_hand(shop):
    shop.program(
        'import pulumi\npulumi.CustomResource("shop:index:Item", "x", {"displayName": ""})'
    )
    pipes = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "shop"], cwd=shop.path, text=True, **pipes) as plugin:
        try:
            name, _, value = plugin.stderr.readline().split()[-1].partition("=")
            (shop.path / "shop/__main__.py").unlink()
            assert "created with None" in shop.up(env={name: value}).output
            plugin.send_signal(signal.SIGINT)
            assert plugin.wait(30) == 0
        finally:
            plugin.kill()
