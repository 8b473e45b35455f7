"""The fuzz targets, on what fuzzing has found and on a seeded sample of random bytes."""

import random

import pytest

from tests.faults.fuzz import targets

FINDINGS = {
    "a bad URN among a transform's options failed the run": (
        targets.callbacks,
        "0d387dd45ce301e94a2599abf5fd99301d8fa94d13abbe48a1ae6b96681c34f9"
        "c424eae11631d67fdf64a0d8a5b4dff0c5475a81bcd2b26419dac896481471da",
    ),
    "a parent that is no URN raised IndexError": (targets.callbacks, "5e6d5621929a"),
}


@pytest.mark.parametrize("finding", FINDINGS)
def test_a_finding_stays_fixed(finding):
    target, data = FINDINGS[finding]
    target(bytes.fromhex(data))


@pytest.mark.parametrize(
    ("target", "count", "size"), [(targets.codec, 2000, 64), (targets.callbacks, 20, 4096)]
)
def test_a_target_holds_on_random_bytes(target, count, size):
    chance = random.Random(0)
    for _ in range(count):
        target(chance.randbytes(size))
