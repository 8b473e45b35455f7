"""The result of `pulumi-like diff` as text, JSON or Markdown."""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from pulumi_like._cli.reports.findings import subject_of
from pulumi_like._cli.reports.markdown import code
from pulumi_like._cli.text import counted, printable
from pulumi_like._diff.steps import NOTICE, Diff, Step


@dataclass
class StackReport:
    """What came of comparing one stack."""

    directory: str
    project: str
    stack: str = ""
    diff: Diff = field(default_factory=lambda: Diff([]))
    errors: list[str] = field(default_factory=list)
    findings: list[dict[str, Any]] = field(default_factory=list)

    @property
    def ok(self) -> bool:
        return not self.errors and all(each["status"] != "failed" for each in self.findings)

    def summary(self) -> str:
        if self.errors:
            return "failed, so what it would do is not known"
        failed = sum(each["status"] == "failed" for each in self.findings)
        return self.diff.summary() + (f"; {counted(failed, 'check')} failed" if failed else "")


def show_progress(title: str) -> None:
    """A terminal has a line of its own for that."""
    if not sys.stderr.isatty():
        print(printable(title.rstrip()), file=sys.stderr, flush=True)


def show(outcomes: list[StackReport], arguments: argparse.Namespace) -> bool:
    """Print the report, and return whether the command succeeds."""
    ops = {step.op for outcome in outcomes for step in outcome.diff.steps}
    matched = [op for op in dict.fromkeys(arguments.fail_on) if op in ops]
    ok = not matched and all(outcome.ok for outcome in outcomes)
    if arguments.format == "json":
        text = json.dumps(_json(outcomes, ok, matched), indent=2)
    elif arguments.format == "markdown":
        text = "\n".join(_markdown(outcomes, matched))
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
    return ok


def _json(outcomes: list[StackReport], ok: bool, matched: list[str]) -> dict[str, Any]:
    report: dict[str, Any] = {"ok": ok, "notice": NOTICE, "failed_on": matched}
    report |= {"steps": [], "findings": [], "errors": [], "stacks": []}
    for outcome in outcomes:
        where = {"directory": outcome.directory, "stack": outcome.stack}
        report["steps"] += [vars(step) | where for step in outcome.diff.steps]
        report["findings"] += [finding | where for finding in outcome.findings]
        report["errors"] += [{"message": message} | where for message in outcome.errors]
        about = {"project": outcome.project, "ok": outcome.ok, "notes": outcome.diff.notes}
        report["stacks"].append(where | about)
    return report


def _finding(finding: dict[str, Any]) -> str:
    source = f" ({finding['source']})" if finding["source"] else ""
    return f"{finding['id']} on {subject_of(finding)}{source}: {finding['message']}"


def _total(outcomes: list[StackReport]) -> str:
    steps = [step for outcome in outcomes for step in outcome.diff.steps]
    failed = sum(not outcome.ok for outcome in outcomes)
    total = f"In {counted(len(outcomes), 'stack')}: {Diff(steps).summary()}"
    return total + (f"; {counted(failed, 'stack')} failed." if failed else ".")


def _text(outcomes: list[StackReport]) -> Iterator[str]:
    for outcome in outcomes:
        folder = f" ({outcome.directory})" if len(outcomes) > 1 else ""
        yield f"{outcome.project}, stack {outcome.stack}{folder}: {outcome.summary()}"
        yield from (f"  {line}" for line in outcome.diff.lines())
        yield from (f"  {each['status']}: {_finding(each)}" for each in outcome.findings)
        yield ""
    if len(outcomes) > 1:
        yield _total(outcomes)
    yield NOTICE


def _markdown(outcomes: list[StackReport], matched: list[str]) -> Iterator[str]:
    if matched:
        yield from (f"**Failed:** this change has a step of the kind {', '.join(matched)}.", "")
    for outcome in outcomes:
        folder = f" in {code(outcome.directory)}" if len(outcomes) > 1 else ""
        title = f"{code(outcome.project)}, stack {code(outcome.stack)}{folder}"
        yield f"## {title}: {outcome.summary()}"
        for error in outcome.errors:
            yield from ("", *(f"    {printable(line)}" for line in error.splitlines()))
        if outcome.diff.steps:
            yield from ("", "| Step | Resource | Type | Details | Declared at |", "|---" * 5 + "|")
            yield from map(_row, outcome.diff.steps)
        items = [f"**{each['status']}** {code(_finding(each))}" for each in outcome.findings]
        items += [f"Note: {code(note)}" for note in outcome.diff.notes]
        if items:
            yield from ("", *(f"- {item}" for item in items))
        yield ""
    if len(outcomes) > 1:
        yield from (_total(outcomes), "")
    yield NOTICE


def _row(step: Step) -> str:
    op = f"**{step.op}**" if step.op in ("delete", "replace") else step.op
    details = "<br>".join(map(code, step.details()))
    cells = op, code(step.name), code(step.type), details, code(step.source)
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"
