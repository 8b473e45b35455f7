"""A Mermaid flowchart of the resources, with those that have findings marked.

A solid arrow leads to what a resource depends on, and a dotted line from a parent to its child.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict

from pulumi_like._cli.reports.findings import (
    STATUSES,
    Finding,
    Report,
    coverage,
    cut,
    headline,
    omission,
    other_errors,
    shortened,
    warnings_of,
)
from pulumi_like._cli.text import printable

_STYLES = {
    "failed": "fill:#fdd,stroke:#c00,stroke-width:2px,color:#000",
    "warned": "fill:#fec,stroke:#c70,stroke-width:2px,color:#000",
    "undecided": "fill:#def,stroke:#06c,stroke-dasharray:4,color:#000",
    "exempt": "fill:#eee,stroke:#777,color:#000",
}
#: Mermaid refuses a diagram of more than 50,000 characters or 500 edges.
_ROOM_FOR_NODES, _EDGES = 35_000, 499


def render(report: Report) -> str:
    findings: dict[str | None, list[Finding]] = defaultdict(list)
    for finding in report["findings"]:
        findings[finding["resource"]].append(finding)
    titles = {each["urn"]: [each["name"], each["type"]] for each in report["resources"]}
    titles |= {urn: [each[0]["subject"]] for urn, each in findings.items() if urn not in titles}
    ids = {urn: f"r{index}" for index, urn in enumerate(titles)}
    nodes = [_node(ids[urn], title, findings[urn]) for urn, title in titles.items()]
    remarks = ["The preview did not finish"] * bool(other_errors(report))
    remarks += filter(None, [coverage(report), *warnings_of(report)])
    nodes += [("notes", f'note{n}["{_inert(text)}"]') for n, text in enumerate(remarks)]
    kinds = ("failed", "undecided", "notes", "warned", "exempt", "other resources")
    lines, left_out = cut(nodes, kinds, _ROOM_FOR_NODES)
    shown = {line.partition("[")[0] for line in lines}
    edges = []
    for resource in report["resources"]:
        own = ids[resource["urn"]]
        edges += [(ids[resource["parent"]], "-.-", own)] if resource["parent"] in ids else []
        edges += [(own, "-->", ids[urn]) for urn in resource["dependencies"] if urn in ids]
    drawn = [" ".join(edge) for edge in edges if {edge[0], edge[2]} <= shown][:_EDGES]
    left_out += Counter(edges=len(edges) - len(drawn))
    label = "<br>".join(map(_inert, [headline(report), *[omission(left_out)] * bool(left_out)]))
    style = f":::{report['verdict']}" if report["verdict"] in _STYLES else ""
    lines += [f'verdict["{label}"]{style}', *drawn]
    lines += [f"classDef {status} {style}" for status, style in _STYLES.items()]
    return "\n  ".join(["flowchart LR", *lines])


def _node(id_: str, title: list[str], findings: list[Finding]) -> tuple[str, str]:
    """A node's kind, and its line."""
    marks = dict.fromkeys(f"{finding['id']} {finding['status']}" for finding in findings)
    label = "<br>".join(map(_inert, [*title, *marks]))
    gravest = min((finding["status"] for finding in findings), key=STATUSES.index, default="")
    return gravest or "other resources", f'{id_}["{label}"]' + (f":::{gravest}" if gravest else "")


def _inert(text: str) -> str:
    """Labels are read as HTML and Markdown, so all but the plainest characters become entities."""
    return re.sub(
        r"[^A-Za-z0-9 /-]", lambda found: f"#{ord(found[0])};", shortened(printable(text))
    )
