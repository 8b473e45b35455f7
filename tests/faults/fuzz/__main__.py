"""`python -m tests.faults.fuzz codec|callbacks -max_total_time=60` fuzzes a target with atheris.

Further arguments go to libFuzzer. Add what it finds to `FINDINGS` in tests/faults/test_fuzzing.py.
"""

import sys

import atheris

with atheris.instrument_imports(include=["pulumi_like", "tests"]):
    from tests.faults.fuzz import targets

atheris.Setup(
    [sys.argv[0], "-len_control=0", "-max_len=1024", *sys.argv[2:]], getattr(targets, sys.argv[1])
)
atheris.Fuzz()
