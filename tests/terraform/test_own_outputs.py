"""What a hook's functions make of a resource's outputs, and of their absence."""

import json
import shlex

import pytest

from pulumi_like.terraform import UNKNOWN
from pulumi_like.terraform._consumer.own_outputs import OwnOutputs, evaluate


@pytest.mark.parametrize(
    "derive",
    [
        lambda self: self.id,
        lambda self: f"ping {self['tags']['host']}".upper(),
        lambda self: " ".join(["cat", shlex.quote(self.path)]),
        lambda self: self.url.partition(":")[2],
        lambda self: json.dumps({"id": self.get("id")}),
    ],
)
def test_before_the_resource_exists_only_what_is_made_from_it_is_unknown(derive):
    settings = evaluate(lambda self: {"derived": derive(self), "fixed": 1}, None)
    assert settings == {"derived": UNKNOWN, "fixed": 1}


@pytest.mark.parametrize(
    "decide",
    [
        lambda self: {"a": 1}.get(self.kind),
        lambda self: self.kind == "a",
        lambda self: list(self.ports),
        lambda self: int(self.port),
        lambda self: len(self.ports),
    ],
)
def test_no_answer_is_made_up_about_outputs_that_do_not_exist(decide):
    assert evaluate({"decided": decide, "fixed": 1}, None) == {"decided": UNKNOWN, "fixed": 1}


def test_a_missing_output_is_reported_with_those_that_exist():
    outputs = OwnOutputs({"id": "x", "publicIp": "192.0.2.1"})
    assert evaluate(lambda self: self.public_ip, outputs) == "192.0.2.1"
    with pytest.raises(AttributeError, match="no output 'ip', only id, publicIp"):
        evaluate(lambda self: self.ip, outputs)
