"""`import pulumi` offers the official package's public names, callable in the same ways."""

import json
import sys

import pytest

from tests.compat.surface import parameters
from tests.support import ROOT
from tests.support.processes import run

pytestmark = pytest.mark.needs(packages=["pulumi"])

# docs/migration.md lists these. The settings' attributes are the official runtime's own state.
_STATE = "base_providers_by_ref callbacks lock monitor_features outputs package_refs rpc_manager"
LEFT_OUT = {"pulumi.policy"} | {
    f"pulumi.runtime.{settings}.{name}"
    for settings in ("Settings", "mocks.MockSettings")
    for name in _STATE.split()
}


@pytest.fixture(scope="module")
def surfaces():
    return [
        json.loads(run([sys.executable, "-m", "tests.compat.surface", sdk], cwd=ROOT).stdout)
        for sdk in ("official", "ours")
    ]


def accepts_the_same_calls(official, ours):
    """Whether every way of calling the first signature works on the second, to the same effect."""
    if official is None or ours is None:
        return official is None or official == ours
    positional = [p for p in official if p[1] != "KEYWORD_ONLY" and p[1] != "VAR_KEYWORD"]
    if [p[1] for p in ours] == ["VAR_POSITIONAL", "VAR_KEYWORD"]:
        return True
    by_name = {p[0]: p for p in ours}
    for index, (name, kind, required, default) in enumerate(official):
        if kind.startswith("VAR_"):
            if kind not in [p[1] for p in ours]:
                return False
            continue
        own = by_name.pop(name, None)
        if own is None or (own[2] and not required) or (own[3] or None) != (default or None):
            return False
        if index < len(positional) and (ours.index(own) != index or own[1] != kind):
            return False
    return not any(
        required and not kind.startswith("VAR_") for _, kind, required, _ in by_name.values()
    )


def test_every_public_name_is_there(surfaces):
    official, ours = surfaces
    assert len(official) > 400
    assert official.keys() - ours.keys() == LEFT_OUT


def test_signatures_accept_the_same_calls(surfaces):
    official, ours = surfaces
    mismatches = {
        name: (theirs, ours[name])
        for name, theirs in official.items()
        if name in ours
        and theirs["kind"] != "value"
        and (
            theirs["kind"] != ours[name]["kind"]
            or not accepts_the_same_calls(theirs["parameters"], ours[name]["parameters"])
        )
    }
    assert mismatches == {}


@pytest.mark.parametrize(
    "changed",
    [
        lambda a, b=1: None,
        lambda b, a=None: None,
        lambda a, b: None,
        lambda a, *, b=None: None,
        lambda a, b=None, *, c: None,
    ],
)
def test_the_signature_check_notices_changes(changed):
    original = parameters(lambda a, b=None: None)
    assert accepts_the_same_calls(original, parameters(lambda a, b=None, c=2: None))
    assert not accepts_the_same_calls(original, parameters(changed))
