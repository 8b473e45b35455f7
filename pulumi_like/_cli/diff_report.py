"""The result of `pulumi-like diff` as text, JSON or Markdown."""

from __future__ import annotations

import argparse
import json
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from pulumi_like._cli.diff_gate import Gate
from pulumi_like._cli.reports.findings import (
    STATUSES,
    coverage,
    exit_code,
    verdict_of,
)
from pulumi_like._cli.reports.markdown import block, code, fits, fitted, fixed, judged
from pulumi_like._cli.text import counted, printable
from pulumi_like._diff.steps import LABELS, NOTICE, Diff, Step, by_danger

#: What Markdown keeps first when there is no room for everything.
_KINDS = (
    *("errors", *LABELS[:5], "failed", "undecided", "allowed", *LABELS[5:]),
    *("warned", "notes", "exempt", "counts", "unchanged"),
)
_MOST_DETAILS = 12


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

    @property
    def steps(self) -> list[Step]:
        """All that the gate judges."""
        return [*self.diff.steps, *self.diff.unprotected]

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
    gate = Gate(arguments.fail_on, arguments.allow)
    steps = [step for outcome in outcomes for step in outcome.steps]
    matched = gate.failed_on(steps)
    has_errors = bool(matched) or any(outcome.errors for outcome in outcomes)
    verdict = verdict_of(has_errors, (f for outcome in outcomes for f in outcome.findings))
    status = exit_code(verdict, arguments.allow_undecided)
    if arguments.format == "json":
        head = {"ok": not status, "verdict": verdict, "notice": NOTICE, "failed_on": [*matched]}
        text = json.dumps(head | _json(outcomes, gate), indent=2)
    elif arguments.format == "markdown":
        # Values go before any step does, and those of the dangerous steps go last.
        versions = (list(_markdown(outcomes, gate, valued)) for valued in (LABELS, LABELS[:4]))
        text = fitted(next(filter(fits, versions), [*_markdown(outcomes, gate, ())]), _KINDS)
        text = text.lstrip("\n")
    else:
        text = "\n".join(printable(line) for line in _text(outcomes, gate))
    sys.stdout.buffer.write(text.encode(errors="backslashreplace") + b"\n")
    sys.stdout.flush()
    for outcome in outcomes:
        where = f"{outcome.directory}, stack {outcome.stack}: " if len(outcomes) > 1 else ""
        for error in outcome.errors:
            print(f"error: {printable(where + error, lines=True)}", file=sys.stderr)
    for pattern in gate.idle(steps):
        print(f"note: --allow {printable(pattern)} names no step", file=sys.stderr)
    if matched:
        print(f"error: --fail-on matches: {_tally(matched)}", file=sys.stderr)
    return status


def _tally(counts: dict[str, int]) -> str:
    return ", ".join(f"{label} ({count:,})" for label, count in counts.items())


def _json(outcomes: list[StackReport], gate: Gate) -> dict[str, Any]:
    lists = ("steps", "unprotected", "findings", "errors", "stacks")
    report: dict[str, list[Any]] = {key: [] for key in lists}
    for outcome in outcomes:
        where = {"directory": outcome.directory, "stack": outcome.stack}
        for step in outcome.steps:
            fields = vars(step) | where | {"allowed_by": gate.approval(step)}
            report["unprotected" if step.op == "unprotect" else "steps"].append(fields)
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


def _worst_first(outcomes: list[StackReport], gate: Gate) -> list[StackReport]:
    def rank(outcome: StackReport) -> int:
        kinds = [_kind(step, gate) for step in outcome.steps]
        kinds += [finding["status"] for finding in outcome.findings]
        kinds += ["errors"] * bool(outcome.errors) + ["notes"] * bool(outcome.diff.notes)
        return min(map(_KINDS.index, [*kinds, "unchanged"]))

    return sorted(outcomes, key=rank)


def _kind(step: Step, gate: Gate) -> str:
    return "allowed" if gate.approval(step) else step.label


def _text(outcomes: list[StackReport], gate: Gate) -> Iterator[str]:
    for outcome in _worst_first(outcomes, gate):
        folder = f" ({outcome.directory})" if len(outcomes) > 1 else ""
        yield f"{outcome.project}, stack {outcome.stack}{folder}: {outcome.summary()}"
        yield from (f"  {line}" for line in outcome.diff.lines())
        for step in by_danger(outcome.steps):
            if pattern := gate.approval(step):
                yield f"  allowed: {step.label} {step.type} {step.name!r}, by --allow {pattern}"
        yield from (f"  {each['status']}: {_finding(each)}" for each in outcome.findings)
        yield from [f"  {coverage(vars(outcome))}"] * bool(outcome.checks)
        yield ""
    if len(outcomes) > 1:
        yield _total(outcomes)
    yield NOTICE


def _markdown(
    outcomes: list[StackReport], gate: Gate, valued: Sequence[str]
) -> Iterator[tuple[str, str]]:
    """`valued` has the labels of the steps whose values are shown."""
    if matched := gate.failed_on([step for outcome in outcomes for step in outcome.steps]):
        yield from fixed(f"**Failed:** {_tally(matched)}.")
    for outcome in _worst_first(outcomes, gate):
        rows = [(_kind(s, gate), _row(s, gate, s.label in valued)) for s in outcome.steps]
        items = [
            (f["status"], f"- **{f['status']}** {code(_finding(f))}") for f in outcome.findings
        ]
        items += [("notes", f"- Note: {code(note)}") for note in outcome.diff.notes]
        items += [("counts", f"- {judged(outcome.checks)}")] * bool(outcome.checks)
        header = "\n| Step | Resource | Type | Details | Declared at |\n" + "|---" * 5 + "|\n"
        lines = [("errors", block(error)) for error in outcome.errors]
        lines += _headed(header, rows) + _headed("\n", items)
        folder = f" in {code(outcome.directory)}" if len(outcomes) > 1 else ""
        title = f"## {code(outcome.project)}, stack {code(outcome.stack)}{folder}"
        # The title goes with the line that is kept longest, wherever that is.
        kind = min((kind for kind, _ in lines), key=_KINDS.index, default="unchanged")
        title = f"\n{title}: {outcome.summary()}"
        yield from _headed(f"{title}\n", lines, kind) or [(kind, title)]
    yield from fixed(*["", _total(outcomes)] * (len(outcomes) > 1), "", NOTICE)


def _headed(head: str, lines: list[tuple[str, str]], kind: str = "") -> list[tuple[str, str]]:
    """Lines, the gravest first, and that one under a head which thus stays as long as any does."""
    lines = lines if kind else sorted(lines, key=lambda line: _KINDS.index(line[0]))
    return [(kind or first, head + text) for first, text in lines[:1]] + lines[1:]


def _row(step: Step, gate: Gate, has_values: bool) -> str:
    label = f"**{step.label}**" if step.label in LABELS[:2] else step.label
    details = step.details(has_values)
    lines = [code(each, 1300 if has_values else 300) for each in details[:_MOST_DETAILS]]
    lines += [f"and {len(details) - _MOST_DETAILS:,} more"] * (len(details) > _MOST_DETAILS)
    if pattern := gate.approval(step):
        label = f"{step.label}, allowed by {code(pattern)}"
    cells = label, code(step.name), code(step.type), "<br>".join(lines), code(step.source)
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"
