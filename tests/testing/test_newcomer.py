"""A first test, written with no settings and with the official package imported at the top."""

import sys

import pytest

from tests.support.processes import run

LIBRARY = """
from pulumi import ComponentResource, ResourceOptions, runtime
from pulumi_random import RandomId

class Base(ComponentResource):
    pass

class Pair(Base):
    def __init__(self, name):
        super().__init__("acme:index:Pair", name)
        RandomId(name, byte_length=4, opts=ResourceOptions(parent=self))

def keep_everything():
    runtime.register_resource_transform(lambda args: args.props.update(keepers={"by": "rule"}))
"""

TESTS = """
import pulumi, pulumi_random as random, pytest
import acme
from pulumi_like import testing

NOTES = hasattr(Exception, "add_note")
config = pulumi.Config()
PROTECTED = pulumi.ResourceOptions(protect=True, custom_timeouts=pulumi.CustomTimeouts("5m"))
SHORT = random.RandomPetArgs(length=1)
HIDDEN = [PROTECTED, pulumi.Output.secret, pulumi.StringAsset("")]

def program():
    acme.keep_everything()
    acme.Pair("pair")
    pulumi.export("name", random.RandomPet("pet", length=config.require_int("length")).id)

@pytest.mark.parametrize("length", [2, 3])
def test_a_function(length):
    stack = testing.run(program, config={"length": length})
    assert stack.one(random.RandomPet).inputs == {"length": length, "keepers": {"by": "rule"}}
    assert stack.one(random.RandomId).parent is stack.one(acme.Pair)
    assert stack.outputs == {"name": "pet-id"}
    assert len(stack.all(pulumi.CustomResource)) == 2

def test_what_a_test_defines_and_imports_itself():
    from pulumi_random import RandomUuid

    class Local(pulumi.ComponentResource):
        pass

    stack = testing.run(lambda: (Local("acme:index:Local", "a"), RandomUuid("b")))
    assert [each.name for each in stack.resources] == ["a", "b"]

def test_options_and_arguments_made_at_import():
    pet = testing.run(lambda: random.RandomPet("pet", SHORT, PROTECTED)).one()
    assert pet.opts.protect and pet.opts.custom_timeouts == {"create": "5m"}
    assert pet.inputs == {"length": 1}

@pytest.mark.parametrize("use", [
    lambda: random.RandomPet("pet", opts=HIDDEN[0]),
    lambda: random.RandomPet("pet", prefix=HIDDEN[1]("a")),
    lambda: random.RandomPet("pet", keepers={"a": HIDDEN[2]}),
])
def test_official_objects_that_no_name_holds_are_refused(use):
    with pytest.raises(Exception, match="pulumi_like = true" if NOTES else None):
        testing.run(use)

class Holder:
    config = pulumi.Config()

def test_a_config_that_no_name_holds_is_refused():
    with pytest.raises(Exception, match="pulumi_like = true"):
        testing.run(lambda: Holder.config.get("size"), config={"size": "3"})

def test_a_config_made_at_import_follows_the_project():
    program = lambda: pulumi.export("size", config.get("size"))
    assert testing.run(program, project="shop", config={"size": "3"}).outputs == {"size": "3"}

def test_the_official_package_is_back_afterwards():
    assert "pulumi_like" not in pulumi.Output.__module__
    assert issubclass(acme.Pair, pulumi.Resource) and type(config) is pulumi.Config
    assert issubclass(random.RandomPet, pulumi.Resource)
"""


@pytest.mark.needs(packages=["pulumi", "pulumi_random"])
def test_a_function_runs_although_its_modules_hold_the_official_package(tmp_path):
    (tmp_path / "site-packages").mkdir()
    (tmp_path / "site-packages/acme.py").write_text(LIBRARY)
    (tmp_path / "test_it.py").write_text(TESTS)
    flags = "-p", "no:hypothesispytest", "-o", "pythonpath=site-packages"
    assert "10 passed" in run([sys.executable, "-m", "pytest", *flags], cwd=tmp_path).stdout
