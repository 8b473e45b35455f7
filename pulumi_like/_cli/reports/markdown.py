"""GitHub-flavoured Markdown, for a comment on a pull request or a job's summary."""

from __future__ import annotations

import re
from collections import Counter

from pulumi_like._cli.reports.findings import (
    STATUSES,
    Finding,
    Report,
    caveats,
    other_errors,
    place_of,
    subject_of,
)
from pulumi_like._cli.text import counted, printable


def render(report: Report) -> str:
    verdict = "Passed" if report["ok"] else "Failed"
    title = f"{code(report['project'])}, stack {code(report['stack'])}"
    counts = Counter(finding["status"] for finding in report["findings"])
    tally = ", ".join(f"{counts[status]} {status}" for status in STATUSES if counts[status])
    lines = [
        f"## {verdict}: {title}" if report["project"] else f"## {verdict}",
        "",
        f"{counted(len(report['checks']), 'check')} on "
        f"{counted(len(report['resources']), 'resource')}: {tally or 'no findings'}.",
    ]
    if errors := other_errors(report):
        lines += ["", "The preview did not finish, so some resources may not have been checked."]
        for message in errors:
            lines += ["", *(f"    {printable(line)}" for line in message.splitlines())]
    if counts:
        lines += ["", "| Status | Check | Resource | Finding | Declared at |", "|---" * 5 + "|"]
        findings = sorted(report["findings"], key=lambda each: STATUSES.index(each["status"]))
        lines += [_row(report, finding) for finding in findings]
    if remarks := caveats(report):
        lines += ["", remarks[0], "", *(f"- {code(note)}" for note in remarks[1:])]
    return "\n".join([*lines, "", report["notice"]])


def _row(report: Report, finding: Finding) -> str:
    check = " ".join(filter(None, map(code, (finding["id"], finding["description"]))))
    message = code(finding["message"])
    if finding["reason"]:
        message += f" Reason: {code(finding['reason'])}"
    place = code("{}:{}".format(*place_of(report, finding["source"]))) if finding["source"] else ""
    cells = finding["status"], check, code(subject_of(finding)), message, place
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def code(text: str | None) -> str:
    """Text as a code span: the only place where GitHub makes no link, mention or emoji of it."""
    if not text:
        return ""
    text = printable(text)
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    padding = " " if "`" in text else ""
    return f"{fence}{padding}{text}{padding}{fence}"
