"""The host and the program's process may be different releases."""

import importlib
import json

import pytest

from pulumi_like._host.workers.job import Assignment
from pulumi_like._sdk.running.settings import Settings


@pytest.mark.parametrize(
    "module", ["_host.worker", "_host.plugin_main", "_host.dynamic_main", "_cli.preview_worker"]
)
def test_the_modules_that_a_released_host_starts_are_where_it_looks(module):
    assert callable(importlib.import_module(f"pulumi_like.{module}").main)


def test_a_release_that_knows_no_rules_cannot_run_the_program_without_them():
    job = Assignment(
        Settings(project="p", stack="s"), "main.py", ".", {}, {}, rules=["company:apply"]
    )
    assert "too old to run rules" in json.loads(job.to_line())["entry"]
    assert Assignment.from_line(job.to_line()).entry == "main.py"
