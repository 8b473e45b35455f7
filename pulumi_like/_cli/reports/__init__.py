"""A preview's findings in the formats that CI systems and code review show.

Each format is a module whose `render` takes the preview's JSON object (see docs/cli.md) and returns
text. Names and messages come from the program, so each format has one function that makes them
inert there. A preview that failed for another reason than a check is reported as failed in every
format: an empty list of findings must never pass for a clean stack.
"""

from __future__ import annotations

import sys
from importlib import import_module

from pulumi_like._cli.reports.findings import Report


def show(report: Report, format: str) -> None:
    """Print a report on standard output, as UTF-8."""
    text = import_module(f"{__name__}.{format}").render(report)
    sys.stdout.buffer.write(text.encode(errors="backslashreplace") + b"\n")
