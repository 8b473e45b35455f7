"""pydantic and attrs models that hold Outputs and options, and that are passed as inputs."""

import functools
import importlib
import warnings

import pytest

import pulumi_like as pulumi
from pulumi_like import Input, Output
from tests.sdk.harness import run, thing
from tests.support.needs import require_package

require_package("pydantic")
require_package("attrs")

import attrs  # noqa: E402
import pydantic  # noqa: E402


class Disk(pydantic.BaseModel):
    size: Input[int] = 20


class Machine(pydantic.BaseModel, extra="allow"):
    cores: Input[int] = 1
    disks: Input[list[Input["Disk"]]] = []
    port: Input[int] | Input[str] | None = None
    labels: pulumi.Inputs | None = None

    @functools.cached_property
    def summary(self):
        return "not a field"


def test_plain_values_are_validated_and_completed():
    machine = Machine(cores="4", disks=[{}], port="80")
    assert (machine.cores, machine.disks, machine.port) == (4, [Disk(size=20)], "80")
    with pytest.raises(pydantic.ValidationError, match="valid integer"):
        Machine(cores="many")
    assert Disk.model_json_schema()["properties"]["size"]["type"] == "integer"


def test_outputs_pass_and_survive_a_dump():
    later = Output.from_input(2)
    machine = Machine(cores=later, disks=[later, {"size": later}], labels={"a": later})
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert machine.model_dump(exclude_none=True) == {
            "cores": later,
            "disks": [later, {"size": later}],
            "labels": {"a": later},
        }
    assert Machine(disks=later).disks is later


@pytest.mark.filterwarnings("ignore:Core Pydantic V1")
@pytest.mark.parametrize("library", ["pydantic", "pydantic.v1"])
@pytest.mark.parametrize(
    "cls",
    [
        pulumi.ResourceOptions,
        pulumi.InvokeOptions,
        pulumi.InvokeOutputOptions,
        pulumi.Alias,
        pulumi.CustomTimeouts,
        pulumi.ResourceHookBinding,
    ],
)
def test_options_are_kept_as_the_same_object(library, cls):
    library = importlib.import_module(library)
    model = library.create_model("Args", option=(cls | None, None))
    assert model(option=(option := cls())).option is option
    with pytest.raises(library.ValidationError):
        model(option={})


@attrs.define
class Network:
    cidr: Input[str]
    disk: Disk | None = None
    _note: str = "private"


def test_models_are_sent_like_dataclasses():
    def program():
        machine = Machine(cores=Output.from_input(2), disks=[{}], zone="a")
        assert machine.summary
        network = Network(Output.from_input("10/8"), Disk())
        thing("whole", machine)
        thing("nested", {"network": network, "ports": pydantic.RootModel[list[int]]([80])})
        pulumi.export("network", network)

    recording = run(program)
    network = {"cidr": "10/8", "disk": {"size": 20}}
    assert recording.inputs("whole") == {"cores": 2, "disks": [{"size": 20}], "zone": "a"}
    assert recording.inputs("nested") == {"network": network, "ports": [80]}
    assert recording.exports == {"network": network}


def test_an_exported_model_may_hold_what_an_input_cannot():
    class Report(pydantic.BaseModel):
        name: str
        render: object

    recording = run(lambda: pulumi.export("it", Report(name="a", render=lambda: None)))
    assert recording.exports == {"it": {"name": "a", "render": {}}}
