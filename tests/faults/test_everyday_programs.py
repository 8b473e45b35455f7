"""Under any timing, everyday programs send what they send on the official SDK.

`EVERYDAY_PROGRAMS=2000 pytest -s` runs more of them, and prints the counts.
"""

import json
import os
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.faults.everyday.programs import LETS_THE_ENGINE_ANSWER, pieces_of
from tests.support import ROOT
from tests.support.processes import run

COUNT = int(os.environ.get("EVERYDAY_PROGRAMS", "30"))
SECONDS = 120 + 3 * COUNT


def outcomes(sdk):
    command = [sys.executable, "-m", "tests.faults.everyday.runner", sdk, "0", str(COUNT), "3"]
    return json.loads(run(command, cwd=ROOT, timeout=SECONDS).stdout)


def may_fail_by_rule_2(seed):
    """Whether a container may change after it was read in one of the ways that the docs list."""
    exposed = read = False
    for name, _ in pieces_of(seed):
        exposed |= name.startswith("declare_with") or name == "wait_for_an_apply"
        read |= exposed and name in LETS_THE_ENGINE_ANSWER
        if read and name.startswith("fill"):
            return True
    return False


def judge(seed, official, ours):
    errors = [each["error"] for each in ours if "error" in each]
    sent = [each["sent"] for each in ours if "sent" in each]
    by_rule_2 = all("was changed after it had been read" in error for error in errors)
    if errors and not (by_rule_2 and may_fail_by_rule_2(seed)):
        return f"wrong: {errors[0]}"
    if any(each != sent[0] for each in sent):
        return "wrong: our repetitions differ"
    expected = [each["sent"] for each in official if "sent" in each]
    if errors:
        return "rule 2's error"
    if not expected:
        return "only ours succeeds"
    if sent[0] in expected:
        return "the same"
    # Here the official SDK's own result depends on timing, and it may not have shown all of them.
    return "the official SDK races" if may_fail_by_rule_2(seed) else "wrong: the requests differ"


@pytest.mark.needs(packages=["pulumi"])
@pytest.mark.timeout(SECONDS)
def test_requests_are_the_official_sdks_on_every_repetition():
    with ThreadPoolExecutor() as pool:
        official, ours = pool.map(outcomes, ["official", "ours"])
    verdicts = {seed: judge(int(seed), official[seed], ours[seed]) for seed in ours}
    print(Counter(verdicts.values()))
    assert {seed: each for seed, each in verdicts.items() if each.startswith("wrong")} == {}
    assert Counter(verdicts.values())["the same"] > COUNT / 2
