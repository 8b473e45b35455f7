"""JUnit XML: a test case for each finding, and one for each check that has none."""

from __future__ import annotations

from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from pulumi_like._cli.reports.findings import (
    Finding,
    Report,
    coverage,
    headline,
    other_errors,
    place_of,
    warnings_of,
)
from pulumi_like._cli.text import counted, printable


def render(report: Report) -> str:
    suites = Element("testsuites", name=headline(report))
    suite = _add(suites, "testsuite", name=f"{report['project']}, stack {report['stack']}")
    errors = other_errors(report)
    if errors or (report["verdict"] == "undecided" and not report["ok"]):
        case = _add(suite, "testcase", classname="pulumi-like", name="the preview")
        _add_result(case, "error" if errors else "failure", "\n".join(errors) or headline(report))
    # GitLab shows only the first of the cases that share a name.
    cases: dict[tuple[str, str], list[Finding]] = {}
    for finding in report["findings"]:
        cases.setdefault((finding["id"], finding["subject"]), []).append(finding)
    for findings in cases.values():
        _add_case(suite, report, findings)
    objecting = {id_ for id_, _ in cases}
    for check in report["checks"]:
        if check["id"] not in objecting:
            case = _add(suite, "testcase", classname=check["id"], name=check["description"] or "ok")
            case.set("assertions", str(check["judged"]))
            if errors:
                _add_result(case, "skipped", "the preview did not finish")
    if warnings := warnings_of(report):
        name = counted(len(warnings), "warning")
        case = _add(suite, "testcase", classname="pulumi-like", name=name)
        _add(case, "system-out", "\n".join(warnings))
    if report["checks"]:
        _add(suite, "system-out", coverage(report))
    counts = {"tests": ".", "failures": "failure", "errors": "error", "skipped": "skipped"}
    for name, child in counts.items():
        suite.set(name, str(len(suite.findall(f"testcase/{child}"))))
    ElementTree.indent(suites)
    return ElementTree.tostring(suites, encoding="utf-8", xml_declaration=True).decode()  # type: ignore[no-any-return]


def _add_case(suite: Element, report: Report, findings: list[Finding]) -> None:
    first = findings[0]
    path, line = place_of(report, first["source"] or first["rule_source"])
    where = {"file": path.as_posix(), "line": str(line)}
    case = _add(suite, "testcase", classname=first["id"], name=first["subject"], **where)
    summary = "; ".join(map(_summary, findings))
    statuses = {finding["status"] for finding in findings}
    if "failed" in statuses or "undecided" in statuses or "warned" not in statuses:
        tag = "failure" if "failed" in statuses else "skipped"
        _add_result(case, tag, f"{summary}\n{first['description']}\n{path}:{line}")
    else:
        _add(case, "system-out", summary)


def _add_result(case: Element, tag: str, text: str) -> None:
    """GitLab shows only the text, and other viewers the attribute."""
    _add(case, tag, text, message=text.partition("\n")[0])


def _summary(finding: Finding) -> str:
    reason = f" ({finding['reason']})" if finding["reason"] else ""
    return f"{finding['status']}{reason}: {finding['message']}"


def _add(parent: Element, tag: str, text: str = "", /, **attributes: str) -> Element:
    """XML cannot hold control characters in any form, so they are written as escapes."""
    element = SubElement(parent, tag, {name: printable(v) for name, v in attributes.items()})
    element.text = printable(text, lines=True)
    return element
