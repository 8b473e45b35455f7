"""Updates of an existing stack on the real CLI, each with one fault at a random point.

By default each kind of fault is tried once. `FAULT_TRIALS=320` is the full campaign, and a range
such as `FAULT_TRIALS=17-18` repeats part of it: a trial's number is its seed.
"""

import itertools
import json
import os
import random
from pathlib import Path

import pytest

FAULTS = [
    "exception",
    "sys.exit",
    "os._exit",
    "SIGINT of the CLI",
    "SIGINT of the program",
    "SIGKILL of the program",
    "SIGKILL of the host",
    "SIGKILL of the provider",
]
POINTS = {
    "program": ["program, first", "program, after an invoke", "program, last"],
    "apply": ["apply, first", "apply, after an invoke", "apply, async"],
    "transform": [f"transform {name}" for name in ("base", "group", "child", "awaited", "last")],
    "hook": [f"{when} hook {name}" for when in ("before", "after") for name in ("base", "child")],
    "background": ["thread", "task"],
}
CONSTANT = ["applied", "awaited", "base", "child", "last", "tasked", "threaded"]


def trials():
    first, _, end = os.environ.get("FAULT_TRIALS", str(len(FAULTS))).rpartition("-")
    for seed in range(int(first or 0), int(end)):
        chance = random.Random(seed)
        fault, point = FAULTS[seed % len(FAULTS)], chance.choice(chance.choice([*POINTS.values()]))
        # A run that has hooks sees its operations through after a failure; one without halts.
        hooks = "hook" in point or chance.random() < 0.5
        yield pytest.param(fault, point, hooks, id=f"{seed}: {fault} in {point}")


class Stack:
    def __init__(self, project):
        self.project = project
        self.versions = itertools.count(1)
        project.program((Path(__file__).parent / "campaign_program.py").read_text())
        self.up(0).check()

    def up(self, version, hooks=True, fault="", point=""):
        trial = {"version": version, "hooks": hooks, "fault": fault, "point": point}
        return self.project.up(check=False, env={"TRIAL": json.dumps(trial)})


@pytest.fixture(scope="module")
def stack(new_project):
    return Stack(new_project())


@pytest.mark.parametrize(("fault", "point", "hooks"), list(trials()))
def test_a_fault_loses_nothing_and_the_next_update_converges(stack, fault, point, hooks):
    project, version = stack.project, next(stack.versions)
    struck = project.path / "struck"
    struck.unlink(missing_ok=True)
    project.cloud.forget_operations()
    before = project.state().names

    faulted = stack.up(version, hooks, fault, point)  # a hang fails the test, by a timeout
    deleted = [operation["name"] for operation in project.cloud.operations("delete")]
    after, leftovers = project.state().names, project.leftovers()
    clean = stack.up(version)

    assert struck.exists(), faulted.output
    assert not faulted.ok, faulted.output
    assert deleted == [] and set(before) <= set(after), faulted.output
    assert leftovers == []
    clean.check()
    expected = sorted([*CONSTANT, f"generation-{version}"])
    assert project.state().names == sorted([*expected, "group"])
    objects = project.cloud.objects()
    assert sorted(objects) == [f"{name}-id" for name in expected]
    assert {(each["value"], each["tags"]["version"]) for each in objects.values()} == {
        (version, version)
    }
