"""What all formats ask of a report."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from pulumi_like._cli.text import counted

#: The JSON object of `pulumi-like preview`, and one entry of its `findings`.
Report = Mapping[str, Any]
Finding = Mapping[str, Any]

#: Gravest first.
STATUSES = ("failed", "undecided", "warned", "exempt")


def verdict_of(has_errors: bool, findings: Iterable[Finding]) -> str:
    statuses = {"failed"} if has_errors else {finding["status"] for finding in findings}
    return next((each for each in STATUSES[:2] if each in statuses), "passed")


def exit_code(verdict: str, allow_undecided: bool) -> int:
    return {"passed": 0, "failed": 1, "undecided": 0 if allow_undecided else 3}[verdict]


def tally(findings: Iterable[Finding]) -> str:
    counts = Counter(finding["status"] for finding in findings)
    return ", ".join(f"{counts[status]} {status}" for status in STATUSES if counts[status])


def summary(report: Report) -> str:
    checks, resources = len(report["checks"]), len(report["resources"])
    found = tally(report["findings"]) or "no findings"
    return f"{counted(checks, 'check')} on {counted(resources, 'resource')}: {found}."


def headline(report: Report) -> str:
    return f"{report['verdict'].capitalize()}. {summary(report)}"


def coverage(report: Report) -> str:
    """How many resources each check judged. One that judged none has proved nothing."""
    counts = ", ".join(f"{check['id']} {check['judged']:,}" for check in report["checks"])
    return counts and f"Resources judged: {counts}."


def other_errors(report: Report) -> list[str]:
    """The messages of the errors that are not failed checks."""
    return [error["message"] for error in report["errors"] if "check" not in error]


def warnings_of(report: Report) -> list[str]:
    """The run's warnings, those about rules among them, without the findings."""
    logs = report["logs"]
    return [log["message"] for log in logs if log["severity"] == "warning" and "check" not in log]


def cut(
    lines: Sequence[tuple[str, str]], kinds: Sequence[str], room: int
) -> tuple[list[str], Counter[str]]:
    """The lines that fit in so many bytes, in their order, and how many of each kind do not.

    Each comes with its kind. `kinds` lists those that may be left out, the least dispensable first.
    """
    kept, left_out = set(), Counter[str]()
    ranks = {kind: rank for rank, kind in enumerate(kinds)}
    for index in sorted(range(len(lines)), key=lambda each: ranks.get(lines[each][0], -1)):
        kind, line = lines[index]
        room -= len(line.encode(errors="backslashreplace")) + 1
        if room >= 0 or kind not in ranks:
            kept.add(index)
        else:
            left_out[kind] += 1
    return [line for index, (_, line) in enumerate(lines) if index in kept], left_out


def omission(left_out: Counter[str]) -> str:
    counts = ", ".join(f"{kind} ({count:,})" for kind, count in left_out.items())
    return f"Left out for lack of room: {counts}. --format json has everything."


def shortened(text: str, limit: int = 1000) -> str:
    return text if len(text) <= limit else text[: limit - 3] + "..."


def place_of(report: Report, source: str) -> tuple[Path, int]:
    """The file and line of a `source`, from the top of its Git repository if it is in one.

    That is how CI systems find a file. Without a repository, paths start at the project's folder.
    """
    root = Path(report["root"])
    top = next((each for each in (root, *root.parents) if (each / ".git").exists()), root)
    name, _, line = source.rpartition(":")
    path = Path(os.path.normpath(root / name))
    return (path.relative_to(top) if path.is_relative_to(top) else path), int(line)
