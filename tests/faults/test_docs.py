"""docs/guarantees.md says what the code does, and the commands for the longer runs exist."""

import importlib

import pytest

from pulumi_like import testing
from pulumi_like._project import document
from pulumi_like._protocol import codec
from pulumi_like._runtime import problems
from pulumi_like._runtime.liveness import supervisor, watchdog
from pulumi_like._sdk.model import callbacks
from pulumi_like._transport import grpc_io
from tests.support import ROOT
from tests.support.docs import block

PAGE = "docs/guarantees.md"
DEVELOPMENT = "docs/development.md"


def test_the_cycle_is_reported_as_shown(tmp_path):
    (tmp_path / "__main__.py").write_text(block(PAGE, "deferred_output()"))
    (error,) = testing.run(tmp_path, check=False).errors
    assert error.message == block(PAGE, "in a cycle").rstrip()


@pytest.mark.parametrize(
    ("what", "limit"),
    [
        ("A request or response", f"{grpc_io.MAX_MESSAGE_BYTES >> 20} MiB"),
        ("Nesting of a value", f"{codec.MAX_DEPTH} levels"),
        ("An integer", f"±2**{codec.MAX_EXACT_INT.bit_length() - 1}"),
        ("Resources that a transform", str(callbacks.MAX_TRANSFORM_DEPTH)),
        ("A YAML or JSON", f"{document.MAX_FILE_BYTES >> 20} MiB"),
        ("Nesting in such", f"{document.MAX_DEPTH} levels"),
        ("Such a file", f"{document.MAX_VALUES:,} values, {document.MAX_CHARACTERS >> 20} MiB"),
        ("The grace period", f"{supervisor.GRACE_SECONDS:g} s"),
        ("Silence before", f"{watchdog.NOTE_SECONDS:g} s"),
        ("The message of one", f"{problems._LONGEST_MESSAGE:,} characters"),
    ],
)
def test_a_limit_is_the_one_in_the_code(what, limit):
    lines = (ROOT / PAGE).read_text(encoding="utf-8").splitlines()
    (row,) = (line for line in lines if line.startswith(f"| {what}"))
    assert row.split(" | ")[1] == limit


def test_the_commands_name_what_exists():
    assert (ROOT / block(DEVELOPMENT, "FAULT_TRIALS").split()[-1]).is_file()
    for line in block(DEVELOPMENT, "-max_total_time").splitlines():
        _, _, package, target, _ = line.split()
        assert callable(getattr(importlib.import_module(f"{package}.targets"), target))
