"""The result of `pulumi-like diff` as text, JSON or Markdown."""

from __future__ import annotations

import argparse
import json
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from pulumi_like._cli.reports.findings import STATUSES, coverage, exit_code, verdict_of
from pulumi_like._cli.reports.markdown import block, code, fitted, fixed, judged
from pulumi_like._cli.text import counted, printable
from pulumi_like._diff.steps import NOTICE, Diff, Step

#: What Markdown keeps first when there is no room for everything.
_KINDS = (
    *("errors", "delete", "replace", "failed", "undecided", "unknown", "update", "create"),
    *("move", "warned", "notes", "exempt", "counts"),
)


@dataclass
class StackReport:
    """What came of comparing one stack."""

    directory: str
    project: str
    stack: str = ""
    diff: Diff = field(default_factory=lambda: Diff([]))
    errors: list[str] = field(default_factory=list)
    findings: list[dict[str, Any]] = field(default_factory=list)

    checks: list[dict[str, Any]] = field(default_factory=list)

    @property
    def verdict(self) -> str:
        return verdict_of(bool(self.errors), self.findings)

    def summary(self) -> str:
        if self.errors:
            return "failed, so what it would do is not known"
        counts = Counter(each["status"] for each in self.findings)
        grave = (f"; {counted(counts[s], 'check')} {s}" for s in STATUSES[:2] if counts[s])
        return self.diff.summary() + "".join(grave)


def show_progress(title: str) -> None:
    """A terminal has a line of its own for that."""
    if not sys.stderr.isatty():
        print(printable(title.rstrip()), file=sys.stderr, flush=True)


def show(outcomes: list[StackReport], arguments: argparse.Namespace) -> int:
    """Print the report, and return the command's exit code."""
    ops = {step.op for outcome in outcomes for step in outcome.diff.steps}
    matched = [op for op in dict.fromkeys(arguments.fail_on) if op in ops]
    has_errors = bool(matched) or any(outcome.errors for outcome in outcomes)
    verdict = verdict_of(has_errors, (f for outcome in outcomes for f in outcome.findings))
    status = exit_code(verdict, arguments.allow_undecided)
    if arguments.format == "json":
        text = json.dumps(
            {"ok": not status, "verdict": verdict} | _json(outcomes, matched), indent=2
        )
    elif arguments.format == "markdown":
        text = fitted(list(_markdown(outcomes, matched)), _KINDS)
    else:
        text = "\n".join(printable(line) for line in _text(outcomes))
    sys.stdout.buffer.write(text.encode(errors="backslashreplace") + b"\n")
    sys.stdout.flush()
    for outcome in outcomes:
        where = f"{outcome.directory}, stack {outcome.stack}: " if len(outcomes) > 1 else ""
        for error in outcome.errors:
            print(f"error: {printable(where + error, lines=True)}", file=sys.stderr)
    if matched:
        print(f"error: --fail-on matches: {', '.join(matched)}", file=sys.stderr)
    return status


def _json(outcomes: list[StackReport], matched: list[str]) -> dict[str, Any]:
    report: dict[str, Any] = {"notice": NOTICE, "failed_on": matched}
    report |= {"steps": [], "findings": [], "errors": [], "stacks": []}
    for outcome in outcomes:
        where = {"directory": outcome.directory, "stack": outcome.stack}
        report["steps"] += [vars(step) | where for step in outcome.diff.steps]
        report["findings"] += [finding | where for finding in outcome.findings]
        report["errors"] += [{"message": message} | where for message in outcome.errors]
        about = {"project": outcome.project, "ok": outcome.verdict != "failed"}
        about |= {"verdict": outcome.verdict, "checks": outcome.checks, "notes": outcome.diff.notes}
        report["stacks"].append(where | about)
    return report


def _finding(finding: dict[str, Any]) -> str:
    source = f" ({finding['source']})" if finding["source"] else ""
    return f"{finding['id']} on {finding['subject']}{source}: {finding['message']}"


def _total(outcomes: list[StackReport]) -> str:
    steps = [step for outcome in outcomes for step in outcome.diff.steps]
    counts = Counter(outcome.verdict for outcome in outcomes)
    grave = (f"; {counted(counts[s], 'stack')} {s}" for s in STATUSES[:2] if counts[s])
    return f"In {counted(len(outcomes), 'stack')}: {Diff(steps).summary()}{''.join(grave)}."


def _text(outcomes: list[StackReport]) -> Iterator[str]:
    for outcome in outcomes:
        folder = f" ({outcome.directory})" if len(outcomes) > 1 else ""
        yield f"{outcome.project}, stack {outcome.stack}{folder}: {outcome.summary()}"
        yield from (f"  {line}" for line in outcome.diff.lines())
        yield from (f"  {each['status']}: {_finding(each)}" for each in outcome.findings)
        yield from [f"  {coverage(vars(outcome))}"] * bool(outcome.checks)
        yield ""
    if len(outcomes) > 1:
        yield _total(outcomes)
    yield NOTICE


def _markdown(outcomes: list[StackReport], matched: list[str]) -> Iterator[tuple[str, str]]:
    if matched:
        yield from fixed(
            f"**Failed:** this change has a step of the kind {', '.join(matched)}.", ""
        )
    for outcome in outcomes:
        folder = f" in {code(outcome.directory)}" if len(outcomes) > 1 else ""
        title = f"{code(outcome.project)}, stack {code(outcome.stack)}{folder}"
        yield from fixed(f"## {title}: {outcome.summary()}")
        yield from (("errors", block(error)) for error in outcome.errors)
        if outcome.diff.steps:
            yield from fixed("", "| Step | Resource | Type | Details | Declared at |")
            yield from fixed("|---" * 5 + "|")
            yield from ((step.op, _row(step)) for step in outcome.diff.steps)
        items = [
            (f["status"], f"- **{f['status']}** {code(_finding(f))}") for f in outcome.findings
        ]
        items += [("notes", f"- Note: {code(note)}") for note in outcome.diff.notes]
        items += [("counts", f"- {judged(outcome.checks)}")] * bool(outcome.checks)
        yield from fixed("") * bool(items) + items + fixed("")
    if len(outcomes) > 1:
        yield from fixed(_total(outcomes), "")
    yield from fixed(NOTICE)


def _row(step: Step) -> str:
    op = f"**{step.op}**" if step.op in ("delete", "replace") else step.op
    details = "<br>".join(map(code, step.details()))
    cells = op, code(step.name), code(step.type), details, code(step.source)
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"
