"""Values of every kind as inputs, exports and the results of Output's helpers."""

import asyncio
import enum
from collections import OrderedDict

import pulumi
from pulumi import Output


class Thing(pulumi.CustomResource):
    def __init__(self, name, props=None, opts=None):
        outputs = {"size": None, "wide": None, "token": None, "absent": None}
        super().__init__("test:index:Thing", name, {**outputs, **(props or {})}, opts)


class Colour(str, enum.Enum):
    RED = "red"


class Level(enum.IntEnum):
    HIGH = 3


@pulumi.input_type
class RuleArgs:
    from_port: pulumi.Input[int] = pulumi.property("fromPort")
    note: pulumi.Input[str] | None = pulumi.property("note", default=None)


class Plain:
    def __init__(self, shown):
        self.shown = shown
        self.nothing = None
        self._hidden = 1


async def later(value):
    await asyncio.sleep(0)
    return value


first, second = Thing("first"), Thing("second")
hidden = Output.secret("sesame")

Thing(
    "nones",
    {
        "top": None,
        "in_map": {"a": None, "b": {"c": None}},
        "in_list": [None, [None], {"a": None}],
        "output": Output.from_input(None),
        "output_in_map": {"a": Output.from_input(None)},
        "secret": Output.secret(None),
        "awaited": later(None),
        "empties": {"map": {}, "list": [], "text": "", "zero": 0, "no": False},
    },
)
Thing(
    "kinds",
    {
        "id": "mine",
        "urn": "mine",
        "tuple": (1, 2.5, "x"),
        "ordered": OrderedDict(b=1, a=2),
        "enums": [Colour.RED, Level.HIGH],
        "args": RuleArgs(from_port=first.size),
        "awaited": {"deep": later([later(first.size)])},
        "reference": first,
        "references": {"all": [first, Output.from_input(second)]},
        "unknown_inside": {"a": [first.size, 1], "b": second.id},
        "secret_inside": {"a": [hidden, 1]},
        "secret_twice": Output.secret({"a": hidden}),
        "secret_unknown": Output.secret(first.size),
        "secret_holding_unknown": Output.secret({"a": first.size, "b": 1}),
        "applied_to_outputs": first.urn.apply(lambda _: {"a": second.size, "b": hidden}),
        "applied_to_resource": first.urn.apply(lambda _: second),
        "assets": pulumi.AssetArchive(
            {
                "a": pulumi.StringAsset(""),
                "b": pulumi.FileAsset("data/index.html"),
                "c": pulumi.RemoteAsset("file:///c"),
                "d": pulumi.AssetArchive({"e": pulumi.FileArchive("data")}),
                "f": pulumi.RemoteArchive("file:///f.zip"),
            }
        ),
    },
)
grows = []
Thing("late", {"items": grows})
grows.append("added after the constructor")

deferred, resolve = pulumi.deferred_output()
Thing("deferred", {"value": deferred})
resolve(second.token)

helpers = {
    "all": Output.all(first.size, "x", [second.id]),
    "all_named": Output.all(a=first.size, b={"c": hidden}),
    "all_of_one_list": Output.all([first.id, second.id]),
    "all_of_nothing": Output.all(),
    "concat": Output.concat("a", first.id, hidden),
    "format": Output.format("{0}:{1}", first.id, 80),
    "format_named": Output.format("{a!r:>12} {b[0]}", a=first.id, b=[second.id]),
    "format_plain": Output.format("{{nothing}}"),
    "dumps": Output.json_dumps({"b": [first.id, None, True], "a": (1, 2.0), "é": hidden}),
    "dumps_options": Output.json_dumps({"b": 1, "a": first.id}, indent=1, sort_keys=True),
    "dumps_args": Output.json_dumps(RuleArgs(from_port=1), default=vars),
    "loads": Output.json_loads(Output.secret('{"a": [1, 2.5, null]}')),
    "unsecret": Output.unsecret(first.token),
    "index": first.wide["snakeCase"][0],
    "flattened": first.id.apply(lambda _: second.token),
    "awaited": first.id.apply(later),
    "absent": first.absent,
    "with_unknowns": first.size.apply(lambda v: v is None, run_with_unknowns=True),
    "tuple_type": Output.from_input((1, hidden)).apply(lambda v: type(v).__name__),
    "args_type": Output.from_input(RuleArgs(from_port=hidden)).apply(lambda v: v.from_port),
    "output_keys": Output.from_input({Output.from_input("k"): 1}),
    "to_json": Output.from_input({"a_b": [RuleArgs(from_port=1)], "n": None}).apply(
        pulumi.runtime.to_json
    ),
    "recover": first.size.recover(lambda error: -1),
    "is_secret": Output.from_input(first.token.is_secret()),
    "is_known": Output.from_input(first.size.is_known()),
}
Thing("helpers", helpers)
pulumi.export("helpers", helpers)

pulumi.export("none", None)
pulumi.export("nones", {"a": None, "b": [None], "c": Output.from_input(None)})
pulumi.export("resource", first)
pulumi.export("resources", {"twice": [second, second], "applied": first.urn.apply(lambda _: first)})
pulumi.export("object", Plain(Plain(first.size)))
pulumi.export("args", RuleArgs(from_port=first.size))
pulumi.export("private_keys", {"_key": 1, "key": 2})
pulumi.export("tuple", (1, 2))
pulumi.export("enum", Colour.RED)
pulumi.export("asset", pulumi.StringAsset("text"))
pulumi.export("archive", pulumi.AssetArchive({"a": pulumi.FileArchive("data")}))
pulumi.export("awaited", later(first.size))
pulumi.export("secret", Output.secret({"a": hidden}))
pulumi.export("replaced", 1)
pulumi.export("replaced", 2)

config = pulumi.Config()
pulumi.export(
    "config",
    {
        "name": config.name,
        "full_key": config.full_key("x"),
        "text": config.require("domain"),
        "missing": [config.get("no"), config.get("no", "d"), config.get_int("no", 4)],
        "missing_secret": [config.get_secret("no"), config.get_secret_int("no", 4)],
        "empty": config.get("empty", "d"),
        "numbers": [config.require_int("replicas"), config.get_float("ratio")],
        "flags": [config.require_bool("public"), config.get_bool("private")],
        "object": config.require_object("network"),
        "secrets": [config.require_secret("password"), config.require_secret_int("pin")],
        "secret_object": config.require_secret_object("tokens")["ci"],
        "made_secret": config.get_secret("domain"),
        "other": pulumi.Config("aws").require("region"),
    },
)
pulumi.export("where", [pulumi.get_organization(), pulumi.get_project(), pulumi.get_stack()])
pulumi.export("preview", pulumi.runtime.is_dry_run())
