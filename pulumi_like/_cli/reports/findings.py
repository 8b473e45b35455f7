"""What all formats ask of a report."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pulumi_like._protocol import urn

#: The JSON object of `pulumi-like preview`, and one entry of its `findings`.
Report = Mapping[str, Any]
Finding = Mapping[str, Any]

#: Gravest first.
STATUSES = ("failed", "warned", "undecided", "exempt")

_ABOUT_NOTES = "Checks take a placeholder for a real value, so mind these notes:"


def subject_of(finding: Finding) -> str:
    """The resource's type and name, or "the stack"."""
    if finding["resource"] is None:
        return "the stack"
    parsed = urn.parse(finding["resource"])
    return f"{parsed.type} {parsed.name!r}"


def other_errors(report: Report) -> list[str]:
    """The messages of the errors that are not failed checks."""
    return [error["message"] for error in report["errors"] if "check" not in error]


def caveats(report: Report) -> list[str]:
    """The preview's notes, which say where a check may have judged a made-up value."""
    notes = report["notes"] if report["checks"] else []
    return [_ABOUT_NOTES, *notes] if notes else []


def place_of(report: Report, source: str) -> tuple[Path, int]:
    """The file and line of a `source`, from the top of its Git repository if it is in one.

    That is how CI systems find a file. Without a repository, paths start at the project's folder.
    """
    root = Path(report["root"])
    top = next((each for each in (root, *root.parents) if (each / ".git").exists()), root)
    name, _, line = source.rpartition(":")
    path = Path(os.path.normpath(root / name))
    return (path.relative_to(top) if path.is_relative_to(top) else path), int(line)
