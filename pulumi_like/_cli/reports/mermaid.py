"""A Mermaid flowchart of the resources, with those that have findings marked.

A solid arrow leads to what a resource depends on, and a dotted line from a parent to its child.
"""

from __future__ import annotations

import re
from collections import defaultdict

from pulumi_like._cli.reports.findings import STATUSES, Finding, Report, caveats, other_errors
from pulumi_like._cli.text import printable

_STYLES = {
    "failed": "fill:#fdd,stroke:#c00,stroke-width:2px,color:#000",
    "warned": "fill:#fec,stroke:#c70,stroke-width:2px,color:#000",
    "undecided": "fill:#def,stroke:#06c,stroke-dasharray:4,color:#000",
    "exempt": "fill:#eee,stroke:#777,color:#000",
}


def render(report: Report) -> str:
    findings: dict[str | None, list[Finding]] = defaultdict(list)
    for finding in report["findings"]:
        findings[finding["resource"]].append(finding)
    ids = {resource["urn"]: f"r{index}" for index, resource in enumerate(report["resources"])}
    lines = [
        _node(ids[each["urn"]], [each["name"], each["type"]], findings[each["urn"]])
        for each in report["resources"]
    ]
    if findings[None]:
        lines.append(_node("stack", ["the stack"], findings[None]))
    if other_errors(report):
        lines.append('unfinished["The preview did not finish"]:::failed')
    if remarks := caveats(report):
        lines.append(f'notes["{"<br>".join(map(_inert, remarks))}"]:::undecided')
    for resource in report["resources"]:
        own = ids[resource["urn"]]
        if resource["parent"] in ids:
            lines.append(f"{ids[resource['parent']]} -.- {own}")
        lines += [f"{own} --> {ids[urn]}" for urn in resource["dependencies"] if urn in ids]
    lines += [f"classDef {status} {style}" for status, style in _STYLES.items()]
    return "\n  ".join(["flowchart LR", *lines])


def _node(id_: str, title: list[str], findings: list[Finding]) -> str:
    marks = dict.fromkeys(f"{finding['id']} {finding['status']}" for finding in findings)
    label = "<br>".join(map(_inert, [*title, *marks]))
    gravest = min((finding["status"] for finding in findings), key=STATUSES.index, default="")
    return f'{id_}["{label}"]' + (f":::{gravest}" if gravest else "")


def _inert(text: str) -> str:
    """Labels are read as HTML and Markdown, so all but the plainest characters become entities."""
    return re.sub(r"[^A-Za-z0-9 /-]", lambda found: f"#{ord(found[0])};", printable(text))
