"""The same programs send the same requests on the official SDK and on ours."""

import json
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.compat.differential.compare import compare
from tests.support import ROOT
from tests.support.processes import run

PROVIDERS = ["aws", "awsx", "azure_native", "command", "gcp", "kubernetes", "random"]
pytestmark = pytest.mark.needs(packages=["pulumi", *(f"pulumi_{name}" for name in PROVIDERS)])

FOLDER = Path(__file__).parent / "differential"
PROGRAMS = sorted(FOLDER.glob("programs/*.py"))


def record(sdk, programs=(*PROGRAMS, FOLDER / "deliberate.py")):
    command = [sys.executable, "-m", "tests.compat.differential.recorder", sdk, *map(str, programs)]
    return json.loads(run(command, cwd=ROOT, timeout=280).stdout)


@pytest.fixture(scope="module")
def recordings():
    with ThreadPoolExecutor() as pool:
        return list(pool.map(record, ["official", "ours"]))


@pytest.mark.parametrize("mode", ["preview", "update"])
@pytest.mark.parametrize("program", [path.stem for path in PROGRAMS])
def test_requests_agree(recordings, program, mode):
    official, ours = (recording[program][mode] for recording in recordings)
    assert official["errors"] == ours["errors"] == []
    assert len(official["requests"]) > 5
    assert compare(official, ours) == []


def test_the_documented_differences_are_real(recordings):
    official, ours = (recording["deliberate"]["update"] for recording in recordings)
    found = [line.rpartition("/0/")[2] for line in compare(official, ours)]
    assert [line for line in found if not line.startswith("object/tags/")] == [
        "object/edited: official absent, ours True",
        "outputs/enum: official {}, ours 'gold'",
        "outputs/late: official absent, ours 'base-id'",
        "outputs/number: official '3.0', ours '3'",
    ]
    assert "object/tags/value: official {'a': 'b'}, ours absent" in found


def test_the_comparison_notices_one_changed_leaf(recordings):
    official = recordings[0]["aws_site"]["update"]
    changed = json.loads(json.dumps(official).replace('"httpsPort": 443', '"httpsPort": 444', 1))
    [line] = compare(official, changed)
    assert line.endswith("httpsPort: official 443.0, ours 444.0")


def test_configure_and_run_in_stack_launch_a_program_as_on_the_official_sdk(recordings):
    launched = record("launcher", [path for path in PROGRAMS if path.stem == "core_values"])
    for mode, ours in launched["core_values"].items():
        assert ours["errors"] == []
        assert compare(recordings[0]["core_values"][mode], ours) == []
