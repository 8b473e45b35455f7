"""JUnit XML: a test case for each finding, and one for each check that has none."""

from __future__ import annotations

from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from pulumi_like._cli.reports.findings import (
    Finding,
    Report,
    caveats,
    other_errors,
    place_of,
    subject_of,
)
from pulumi_like._cli.text import printable


def render(report: Report) -> str:
    suites = Element("testsuites")
    suite = _add(suites, "testsuite", name=f"{report['project']}, stack {report['stack']}")
    errors = other_errors(report)
    for message in errors:
        case = _add(suite, "testcase", classname="pulumi-like", name="the preview")
        _add(case, "error", message, message=message.partition("\n")[0])
    # Some viewers show only one of the cases that share a name.
    cases: dict[tuple[str, str], list[Finding]] = {}
    for finding in report["findings"]:
        cases.setdefault((finding["id"], finding["resource"] or ""), []).append(finding)
    for findings in cases.values():
        _add_case(suite, report, findings)
    objecting = {id_ for id_, _ in cases}
    for check in report["checks"]:
        if check["id"] not in objecting:
            case = _add(suite, "testcase", classname=check["id"], name=check["description"] or "ok")
            if errors:
                _add(case, "skipped", message="the preview did not finish")
    if remarks := caveats(report):
        _add(suite, "system-out", "\n".join(remarks))
    counts = {"tests": ".", "failures": "failure", "errors": "error", "skipped": "skipped"}
    for name, child in counts.items():
        suite.set(name, str(len(suite.findall(f"testcase/{child}"))))
    ElementTree.indent(suites)
    return ElementTree.tostring(suites, encoding="utf-8", xml_declaration=True).decode()  # type: ignore[no-any-return]


def _add_case(suite: Element, report: Report, findings: list[Finding]) -> None:
    first = findings[0]
    path, line = place_of(report, first["source"] or first["rule_source"])
    where = {"file": str(path), "line": str(line)}
    case = _add(suite, "testcase", classname=first["id"], name=subject_of(first), **where)
    summary = "; ".join(map(_summary, findings))
    statuses = {finding["status"] for finding in findings}
    if "failed" in statuses:
        _add(case, "failure", f"{first['description']}\n{path}:{line}", message=summary)
    elif "warned" in statuses:
        _add(case, "system-out", summary)
    else:
        _add(case, "skipped", message=summary)


def _summary(finding: Finding) -> str:
    reason = f" ({finding['reason']})" if finding["reason"] else ""
    return f"{finding['status']}{reason}: {finding['message']}"


def _add(parent: Element, tag: str, text: str = "", /, **attributes: str) -> Element:
    """XML cannot hold control characters in any form, so they are written as escapes."""
    element = SubElement(parent, tag, {name: printable(v) for name, v in attributes.items()})
    element.text = printable(text, lines=True)
    return element
