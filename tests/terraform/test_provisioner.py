"""What a Python provisioner may look like, and how it runs, without any process between."""

import asyncio
import functools
import threading
from dataclasses import dataclass
from typing import Literal

import pytest

from pulumi_like import terraform
from pulumi_like.provider import DefinitionError
from pulumi_like.terraform import UNKNOWN, Attribute, Diagnostic, DiagnosticError
from pulumi_like.terraform._model.types import Collection, Object
from pulumi_like.terraform._plugin.provisioner import Definition, LocalProvisioner
from tests.terraform.plugins.provisioners import Chore, announce


def run(subject, config, connection=None):
    lines = []
    LocalProvisioner(Definition(subject)).provision(config, connection, lines.append, lines.append)
    return lines


def returns(word: str):
    return word


def logs(word: str, ctx: terraform.Context):
    ctx.info(word)


async def awaits(word: str):
    await asyncio.sleep(0)
    return [word]


async def yields_later(word: str):
    yield word.encode()


@dataclass
class Fields:
    word: str

    def provision(self):
        yield self.word


class Constructor:
    def __init__(self, word: str):
        self._word = word

    async def provision(self):
        return self._word


class Method:
    def provision(self, word: str):
        yield word


@pytest.mark.parametrize(
    "subject",
    [
        *(returns, logs, awaits, yields_later, functools.partial(returns)),
        *(Fields, Constructor, Method, Method(), Method().provision),
    ],
)
def test_functions_classes_and_objects_are_provisioners(subject):
    assert Definition(subject).schema.attributes == {"word": Attribute("string", required=True)}
    assert run(subject, {"word": "hello"}) == ["hello"]


@dataclass
class Point:
    x: int
    y: int


@dataclass
class Login:
    password: str = terraform.field(secret=True)
    user: str = "root"


def deploy(points: dict[str, Point], login: Login | None = None, mode: Literal["a", "b"] = "a"):
    """Deploy it."""
    yield repr((points, login.user, mode))


def test_the_schema_comes_from_the_annotations():
    schema = Definition(deploy).schema
    point = Object({"x": "number", "y": "number"})
    assert schema.description == "Deploy it."
    assert schema.attributes == {
        "points": Attribute(Collection("map", point), required=True),
        "login": Attribute("dynamic", optional=True, sensitive=True),
        "mode": Attribute("string", optional=True),
    }


def test_arguments_arrive_as_their_declared_types():
    config = {"points": {"p": {"x": 1, "y": "2"}}, "login": {"password": "hunter2"}}
    assert run(deploy, config) == ["({'p': Point(x=1, y=2)}, 'root', 'a')"]


def test_validation_names_each_bad_value_and_passes_over_unknown_ones():
    config = {"points": {"p": {"x": 1.5, "y": UNKNOWN}}, "login": {"usr": "x"}, "mode": "c"}
    with pytest.raises(DiagnosticError) as caught:
        LocalProvisioner(Definition(deploy)).validate(config, print)
    paths = [str(each).split(":")[0] for each in caught.value.diagnostics]
    assert paths == ['points["p"].x', "login.usr", "login.password", "mode"]


def test_check_runs_once_everything_is_known():
    chore = LocalProvisioner(Definition(Chore))
    chore.validate({"task": "", "folder": UNKNOWN}, print)
    with pytest.raises(DiagnosticError, match=r"^task: is empty$"):
        chore.validate({"task": ""}, print)


def test_secrets_are_masked_in_output_and_errors():
    def leak(connection):
        yield f"{connection['user']} {connection['bastion_password']}"

    assert run(leak, {}, {"user": "root", "bastion_password": "hunter2"}) == ["root [secret]"]
    with pytest.raises(DiagnosticError, match=r"RuntimeError: \[secret\] was refused") as caught:
        run(Chore, {"task": "fail", "token": "hunter2"})
    assert "provisioners.py" in str(caught.value)
    assert "hunter2" not in str(caught.value)


@pytest.mark.parametrize(
    "ending",
    [
        SystemExit(0),
        KeyboardInterrupt(),
        DiagnosticError(),
        DiagnosticError(Diagnostic("mild", severity="warning")),
        Diagnostic("yielded"),
    ],
    ids=repr,
)
def test_no_early_ending_passes_for_a_success(ending):
    def quit_early():
        if isinstance(ending, BaseException):
            raise ending
        yield ending

    with pytest.raises(DiagnosticError) as caught:
        run(quit_early, {})
    assert caught.value.diagnostics[-1].severity == "error"


def test_stop_ends_a_generator_at_its_next_yield_and_lets_it_clean_up():
    steps = []

    def endless():
        try:
            while True:
                yield "tick"
        finally:
            steps.append("cleaned up")

    provisioner = LocalProvisioner(Definition(endless))
    with pytest.raises(DiagnosticError, match="stopped"):
        provisioner.provision({}, None, lambda _: provisioner.stop(), print)
    assert steps == ["cleaned up"]


def test_stop_cancels_a_coroutine():
    async def sleepy():
        threading.Thread(target=provisioner.stop).start()
        await asyncio.sleep(120)

    provisioner = LocalProvisioner(Definition(sleepy))
    with pytest.raises(DiagnosticError, match="stopped"):
        provisioner.provision({}, None, print, print)


def test_returning_early_after_stop_is_a_failure():
    def polite(ctx: terraform.Context):
        provisioner.stop()
        assert ctx.cancelled

    provisioner = LocalProvisioner(Definition(polite))
    with pytest.raises(DiagnosticError, match="stopped"):
        provisioner.provision({}, None, print, print)


def reserved(when: str): ...


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({}, "needs a provisioner, a provider or both"),
        ({"provisioner": lambda text: text}, "needs a type annotation"),
        ({"provisioner": "announce"}, "has a `provision` method"),
        ({"provisioner": reserved}, "OpenTofu reserves that name"),
        ({"provisioner": [announce, announce]}, "two things would be called 'announce'"),
        ({"provisioner": {"../x": announce}}, "cannot name a provisioner"),
        ({"provider": Chore}, "must be a provider.Provider"),
    ],
)
def test_what_cannot_be_served_is_refused_with_the_reason(arguments, message):
    with pytest.raises(DefinitionError, match=message):
        terraform.serve(**arguments)
