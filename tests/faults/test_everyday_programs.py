"""Under any timing, everyday programs send what they send on the official SDK.

`EVERYDAY_PROGRAMS=500 pytest -s` runs more of them, and prints the counts.
"""

import json
import os
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.faults.everyday.programs import races_of
from tests.support import ROOT
from tests.support.processes import run

COUNT = int(os.environ.get("EVERYDAY_PROGRAMS", "20"))
REPETITIONS = 2
SECONDS = 240 + 3 * COUNT


def outcomes(sdk):
    runner = [sys.executable, "-m", "tests.faults.everyday.runner"]
    command = [*runner, sdk, "0", str(COUNT), str(REPETITIONS)]
    return json.loads(run(command, cwd=ROOT, timeout=SECONDS).stdout)


def judge(seed, official, ours):
    races = races_of(seed)

    def certain(outcome):
        return {k: v for k, v in outcome["sent"].items() if k.partition("/")[0] not in races}

    for side, runs in (("we fail", ours), ("the official SDK fails", official)):
        if errors := [each["error"] for each in runs if "error" in each]:
            return f"wrong: {side}: {errors[0]}"
    expected = certain(official[0])
    for sent in map(certain, official + ours):
        if differing := [name for name in sent | expected if sent.get(name) != expected.get(name)]:
            return f"wrong: {differing[0]} differs"
    return "the same, but for inputs that race on the official SDK" if races else "the same"


@pytest.mark.needs(packages=["pulumi"])
@pytest.mark.timeout(SECONDS)
@pytest.mark.not_on_windows("it forks")
def test_requests_are_the_official_sdks_on_every_repetition():
    with ThreadPoolExecutor() as pool:
        official, ours = pool.map(outcomes, ["official", "ours"])
    verdicts = {seed: judge(int(seed), official[seed], ours[seed]) for seed in ours}
    print(Counter(verdicts.values()))
    assert {seed: each for seed, each in verdicts.items() if each.startswith("wrong")} == {}
    assert Counter(verdicts.values())["the same"] > COUNT / 2
