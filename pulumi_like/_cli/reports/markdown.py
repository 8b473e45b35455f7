"""GitHub-flavoured Markdown, for a comment on a pull request or a job's summary."""

from __future__ import annotations

import re
from collections.abc import Sequence

from pulumi_like._cli.reports.findings import (
    STATUSES,
    Finding,
    Report,
    cut,
    omission,
    other_errors,
    place_of,
    shortened,
    summary,
    warnings_of,
)
from pulumi_like._cli.text import printable

#: GitHub takes 65,536 characters in a comment, and a bot may add some of its own.
_ROOM = 60_000


def render(report: Report) -> str:
    verdict = report["verdict"].capitalize()
    title = f"{code(report['project'])}, stack {code(report['stack'])}"
    lines = fixed(f"## {verdict}: {title}" if report["project"] else f"## {verdict}", "")
    lines += fixed(summary(report))
    if errors := other_errors(report):
        lines += fixed(
            "", "The preview did not finish, so some resources may not have been checked."
        )
        lines += [("errors", block(message)) for message in errors]
    if findings := sorted(report["findings"], key=lambda each: STATUSES.index(each["status"])):
        lines += fixed(
            "", "| Status | Check | Resource | Finding | Declared at |", "|---" * 5 + "|"
        )
        lines += [(finding["status"], _row(report, finding)) for finding in findings]
    if warnings := warnings_of(report):
        lines += fixed("") + [("warnings", f"- Warning: {code(text)}") for text in warnings]
    if report["checks"]:
        lines += fixed("", judged(report["checks"]))
    kinds = ("errors", "failed", "undecided", "warnings", "warned", "exempt")
    return fitted(lines + fixed("", report["notice"]), kinds)


def fixed(*lines: str) -> list[tuple[str, str]]:
    """Lines that are never left out."""
    return [("", line) for line in lines]


def fitted(lines: Sequence[tuple[str, str]], kinds: Sequence[str]) -> str:
    """The lines, without those of `kinds` for which a comment has no room."""
    kept, left_out = cut(lines, kinds, _ROOM)
    return "\n".join([*kept, "", f"**{omission(left_out)}**"] if left_out else kept)


def fits(lines: Sequence[tuple[str, str]]) -> bool:
    """Whether a comment has room for all of these lines."""
    return sum(len(line.encode(errors="backslashreplace")) + 1 for _, line in lines) <= _ROOM


def judged(checks: Sequence[Report]) -> str:
    counts = (f"{code(check['id'])} {check['judged']:,}" for check in checks)
    return f"Resources judged: {', '.join(counts)}."


def block(text: str) -> str:
    return "".join(f"\n    {printable(line)}" for line in shortened(text, 5000).splitlines())


def _row(report: Report, finding: Finding) -> str:
    check = " ".join(filter(None, map(code, (finding["id"], finding["description"]))))
    message = code(finding["message"])
    if finding["reason"]:
        message += f" Reason: {code(finding['reason'])}"
    place = ""
    if finding["source"]:
        path, line = place_of(report, finding["source"])
        place = code(f"{path.as_posix()}:{line}")
    cells = finding["status"], check, code(finding["subject"]), message, place
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def code(text: str | None, limit: int = 1000) -> str:
    """Text as a code span: the only place where GitHub makes no link, mention or emoji of it."""
    if not text:
        return ""
    text = shortened(printable(text), limit)
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    padding = " " if "`" in text else ""
    return f"{fence}{padding}{text}{padding}{fence}"
