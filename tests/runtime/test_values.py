"""No value is deployed silently wrong: it arrives as written, or there is a warning or an error."""

import dataclasses
import enum
from pathlib import Path

import pytest

import pulumi_like as pulumi
from pulumi_like import Output
from pulumi_like._protocol import codec, pb
from pulumi_like._transport import grpc_io
from tests.runtime.harness import Thing, at, echo, execute, starts_at

DESTINATIONS = {
    "input": lambda value: Thing("a", value),
    "input, through an apply": lambda value: Thing("a", Thing("b").id.apply(lambda _: value)),
    "export": lambda value: pulumi.export("value", value),
    "argument": echo,
    "component's output": lambda value: pulumi.ComponentResource("t:m:C", "c").register_outputs(
        {"value": value}
    ),
}
everywhere = pytest.mark.parametrize("destination", DESTINATIONS)


def stringifies():
    print(f"{Thing('a').id}")  # here


def reads_a_secret_plainly():
    pulumi.Config().require("password")  # here


SECRET_CONFIG = {
    "config": {"proj:password": "hunter2"},
    "secret_keys": frozenset({"proj:password"}),
}
suspicious = pytest.mark.parametrize(
    ("program", "text"),
    [
        (stringifies, "turned into text"),
        (reads_a_secret_plainly, "proj:password"),
    ],
)


@suspicious
def test_a_likely_mistake_is_a_warning_with_its_line(program, text):
    (warning,) = execute(program, **SECRET_CONFIG).succeeded().logs(pb.WARNING)
    assert starts_at(warning, at(program)) and text in warning


@suspicious
def test_strict_makes_it_an_error(program, text):
    message = execute(program, strict=True, **SECRET_CONFIG).error()
    assert starts_at(message, at(program)) and text in message


def test_a_misspelt_attribute_is_an_error_at_the_typo():
    def program():
        port = Thing("a", {"port": 1}).value.prot  # here
        Thing("b", port)

    message = execute(program).error()
    assert starts_at(message, at(program)) and "Did you mean 'port'?" in message


class Size(enum.Enum):
    SMALL = "small"


class Level(enum.IntEnum):
    HIGH = 3


@dataclasses.dataclass
class Rule:
    path: Path
    size: Size


@pytest.mark.parametrize(
    ("given", "sent"),
    [
        (Path("site/index.html"), "site/index.html"),
        (Size.SMALL, "small"),
        (Level.HIGH, 3),
        ({Size.SMALL: (1, 2)}, {"small": [1, 2]}),
        ([Rule(Path("x"), Size.SMALL)], [{"path": "x", "size": "small"}]),
        (2**53, 2**53),
        (codec.SECRET_SIGNATURE, codec.SECRET_SIGNATURE),
        ({"__name": 1, "_x": None}, {"__name": 1, "_x": None}),
    ],
    ids=repr,
)
def test_inputs_and_exports_follow_one_rule(given, sent):
    ran = execute(lambda: (Thing("a", given), pulumi.export("a", given))).succeeded()
    assert ran.values == ran.exports == {"a": sent}


def nested(depth):
    value = 1
    for level in range(depth):
        value = [value] if level % 2 else {"k": value}
    return value


def holding_itself():
    value = {"items": []}
    value["items"] += [value, value]
    return value


REFUSED = {
    "a large integer": (2**53 + 1, "beyond 2**53"),
    "a large negative integer": ([-(2**53) - 1], "beyond 2**53"),
    "an object": ({"when": [object()]}, "value.when[0]"),
    "bytes": (b"x", "bytes"),
    "a function": (print, "cannot be sent"),
    "a number as a key": ({1: 2}, "key of type int"),
    "a container that holds itself": (holding_itself(), "holds itself"),
    "nesting past the limit": (nested(codec.MAX_DEPTH + 5), "nested more than"),
    "the protocol's key": ({codec.SIGNATURE_KEY: codec.SECRET_SIGNATURE}, "engine's own values"),
    "the protocol's unknown": (codec.UNKNOWN_STRING, "reads as 'unknown'"),
    "half a surrogate pair": ("\ud800", "surrogate"),
}


@everywhere
@pytest.mark.parametrize("case", REFUSED)
def test_what_cannot_be_sent_is_a_short_error_at_the_users_line(case, destination):
    value, text = REFUSED[case]
    # Bytes are exported with a warning, which `strict` makes an error too.
    message = execute(lambda: DESTINATIONS[destination](value), strict=True).error()
    assert text in message and len(message) < 500 and "\n" not in message
    assert message.partition(":")[0].endswith(("test_values.py", "harness.py"))


@pytest.mark.parametrize("depth", [300, codec.MAX_DEPTH - 5])
def test_deep_nesting_survives_grpc_transforms_and_applies(depth):
    def program():
        pulumi.runtime.register_resource_transform(lambda args: args.props.update(seen=True))
        first = Thing("a", Output.secret(nested(depth)))
        Thing("b", Output.unsecret(first.value).apply(echo))
        pulumi.export("b", Output.json_dumps(first.value).apply(len))

    assert execute(program, loopback=True).succeeded().values["b"] == nested(depth)


@pytest.mark.not_on_windows("under Wine, grpcio itself crashes on a message of 10 MB")
def test_a_hundred_megabytes_survive_grpc():
    def program():
        pulumi.export("length", Thing("a", "x" * 100_000_000).value.apply(len))

    assert execute(program, loopback=True).succeeded().exports == {"length": 100_000_000}


def test_a_request_past_the_size_limit_is_refused_with_advice(monkeypatch):
    options = dict(grpc_io.CHANNEL_OPTIONS) | {"grpc.max_send_message_length": 10_000}
    monkeypatch.setattr(grpc_io, "CHANNEL_OPTIONS", list(options.items()))
    assert "FileAsset" in execute(lambda: Thing("a", "x" * 20_000), loopback=True).error()
