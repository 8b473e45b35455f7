"""SARIF 2.1.0, which code scanning shows at the line that declares the resource."""

from __future__ import annotations

import hashlib
import json
import os
import re
from collections import Counter
from typing import Any
from urllib.parse import quote

from pulumi_like._cli.reports.findings import (
    STATUSES,
    Finding,
    Report,
    headline,
    omission,
    other_errors,
    place_of,
    shortened,
    warnings_of,
)
from pulumi_like._version import __version__

_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
_LEVELS = {"failed": "error", "warned": "warning", "undecided": "none"}
#: GitHub refuses a run that has more.
_MOST_RESULTS = 25_000


def render(report: Report) -> str:
    # GitHub ignores `suppressions`, and would keep an alert open for each exempt finding.
    exempt = [each for each in report["findings"] if each["status"] == "exempt"]
    findings = [each for each in report["findings"] if each["status"] != "exempt"]
    notes = [("error", text) for text in other_errors(report)]
    notes += [("warning", text) for text in warnings_of(report)]
    notes += [("note", f"{f['id']} is waived ({f['reason']}) for {_text(f)}") for f in exempt]
    if len(findings) > _MOST_RESULTS:
        findings.sort(key=lambda each: STATUSES.index(each["status"]))
        rest = Counter(each["status"] for each in findings[_MOST_RESULTS:])
        notes.append(("warning", omission(rest)))
    rules = list(map(_rule, report["checks"]))
    invocation = {
        "executionSuccessful": not other_errors(report),
        "toolExecutionNotifications": [{"level": k, "message": _message(v)} for k, v in notes],
    }
    run = {
        "tool": {"driver": {"name": "pulumi-like", "version": __version__, "rules": rules}},
        # Up to its last slash this is the category. Without one, an upload closes the alerts of
        # every other stack.
        "automationDetails": {
            "id": f"pulumi-like/{report['project']}/{report['stack']}/",
            "description": _message(headline(report)),
        },
        "invocations": [invocation],
        "results": [_result(report, finding) for finding in findings[:_MOST_RESULTS]],
    }
    return json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2)


def _rule(check: Report) -> dict[str, Any]:
    description = check["description"] or check["id"]
    return {
        "id": check["id"],
        "shortDescription": _message(shortened(description, 500)),
        "fullDescription": _message(shortened(description, 500)),
        "help": _message(f"{description}\n\nThe check is at {check['source']}."),
        "defaultConfiguration": {"level": check["severity"]},
        "properties": {"resourcesJudged": check["judged"]},
    }


def _text(finding: Finding) -> str:
    doubt = "undecided: " * (finding["status"] == "undecided")
    return f"{finding['subject']}: {doubt}{finding['message']}"


def _result(report: Report, finding: Finding) -> dict[str, Any]:
    location = _location(report, finding["source"] or finding["rule_source"])
    if finding["resource"]:
        resource = {"fullyQualifiedName": finding["resource"], "kind": "resource"}
        location["logicalLocations"] = [resource]
    # GitHub follows a finding by this key alone. A hash of the line would merge those of a loop.
    identity = json.dumps([finding["id"], finding["resource"], finding["message"]])
    fingerprint = hashlib.sha256(identity.encode()).hexdigest()
    return {
        "ruleId": finding["id"],
        "kind": "open" if finding["status"] == "undecided" else "fail",
        "level": _LEVELS[finding["status"]],
        "message": _message(_text(finding)),
        "locations": [location],
        "relatedLocations": [
            {**_location(report, finding["rule_source"]), "message": _message("the check")}
        ],
        "partialFingerprints": {"primaryLocationLineHash": fingerprint},
    }


def _location(report: Report, source: str) -> dict[str, Any]:
    path, line = place_of(report, source)
    uri = path.as_uri() if path.is_absolute() else quote(os.fsencode(path.as_posix()))
    region = {"startLine": max(line, 1)}
    return {"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}


def _message(text: str) -> dict[str, str]:
    """In SARIF's plain text, brackets make a link and braces a placeholder."""
    escaped = re.sub(r"[\\\[\]]", r"\\\g<0>", text) if "](" in text else text
    return {"text": escaped.replace("{", "{{").replace("}", "}}")}
