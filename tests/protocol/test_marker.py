"""The text that stands in for an Output's value."""

import json

import pytest

from pulumi_like._protocol.marker import has_trace, marker, readable

TEXT = marker("Output, at app.py:3")


@pytest.mark.parametrize("write", [str, repr, json.dumps])
def test_a_marker_reads_as_its_label(write):
    assert readable(write(f"é 🤔 {TEXT}/{TEXT}")) == write(
        "é 🤔 <Output, at app.py:3>/<Output, at app.py:3>"
    )


def test_every_start_and_end_of_a_marker_is_recognised_and_can_be_shown():
    for length in range(1, len(TEXT)):
        for piece in (TEXT[:length], TEXT[length:]):
            assert has_trace(piece) and readable(piece).isascii()


@pytest.mark.parametrize("text", ["output", "🤔🤔", json.dumps(json.dumps("🤔🤔")), "\udc80"])
def test_other_text_is_left_alone(text):
    assert not has_trace(text) and readable(text) == text
