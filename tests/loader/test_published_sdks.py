"""Every public name of a published SDK is the same with the loader as without it.

A run compares a seeded sample. `COMPARE_ALL_SDK_NAMES=true` compares all names, in many minutes.
"""

import os
import sys
from pathlib import Path

import pytest

from pulumi_like._loader import SWITCH
from tests.support.needs import require_package
from tests.support.processes import run

DESCRIBE = Path(__file__).with_name("describe.py")
EVERYTHING = os.environ.get("COMPARE_ALL_SDK_NAMES") == "true"
SEED, MODULES = 1, 3

CURRENT = ["aws", "awsx", "azure", "azure_native", "command", "docker_build", "gcp", "kubernetes"]
FROM_2024 = ["digitalocean", "openstack"]


@pytest.mark.timeout(0 if EVERYTHING else 300)
@pytest.mark.parametrize("sdk", [*CURRENT, "docker", "random", *FROM_2024])
def test_names_are_the_same_loaded_both_ways(sdk, tmp_path):
    require_package(f"pulumi_{sdk}")

    def describe(*arguments, eager):
        env = {**os.environ, SWITCH: str(eager), "XDG_CACHE_HOME": str(tmp_path)}
        return run([sys.executable, DESCRIBE, *arguments], env=env, timeout=None)

    names = tmp_path / "names.json"
    listed = describe("list", f"pulumi_{sdk}", SEED, 0 if EVERYTHING else MODULES, eager=True)
    names.write_text(listed.stdout)
    ordinary, lazy = (describe("show", names, eager=eager) for eager in (True, False))

    assert int(ordinary.stderr) == 0 < int(lazy.stderr), "how many modules the loader took"
    pairs = zip(ordinary.stdout.splitlines(), lazy.stdout.splitlines(), strict=True)
    assert [pair for pair in pairs if pair[0] != pair[1]][:10] == []
