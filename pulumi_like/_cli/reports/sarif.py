"""SARIF 2.1.0, which code scanning shows at the line that declares the resource."""

from __future__ import annotations

import hashlib
import json
import os
import re
from typing import Any
from urllib.parse import quote

from pulumi_like._cli.reports.findings import (
    Finding,
    Report,
    caveats,
    other_errors,
    place_of,
    subject_of,
)
from pulumi_like._version import __version__

_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
_LEVELS = {"failed": "error", "warned": "warning", "undecided": "none", "exempt": "note"}


def render(report: Report) -> str:
    rules = [
        {
            "id": check["id"],
            "shortDescription": _message(check["description"] or check["id"]),
            "defaultConfiguration": {"level": check["severity"]},
        }
        for check in report["checks"]
    ]
    errors = [{"level": "error", "message": _message(text)} for text in other_errors(report)]
    remarks = "\n".join(caveats(report))
    notes = [*errors, {"level": "warning", "message": _message(remarks)}] if remarks else errors
    run = {
        "tool": {"driver": {"name": "pulumi-like", "version": __version__, "rules": rules}},
        "invocations": [{"executionSuccessful": not errors, "toolExecutionNotifications": notes}],
        "results": [_result(report, finding) for finding in report["findings"]],
    }
    return json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2)


def _result(report: Report, finding: Finding) -> dict[str, Any]:
    location = _location(report, finding["source"] or finding["rule_source"])
    if finding["resource"]:
        resource = {"fullyQualifiedName": finding["resource"], "kind": "resource"}
        location["logicalLocations"] = [resource]
    # By this, a viewer follows a finding when its line moves.
    identity = json.dumps([finding["id"], finding["resource"], finding["message"]])
    result = {
        "ruleId": finding["id"],
        "kind": "open" if finding["status"] == "undecided" else "fail",
        "level": _LEVELS[finding["status"]],
        "message": _message(f"{subject_of(finding)}: {finding['message']}"),
        "locations": [location],
        "relatedLocations": [
            {**_location(report, finding["rule_source"]), "message": _message("the check")}
        ],
        "partialFingerprints": {"finding/v1": hashlib.sha256(identity.encode()).hexdigest()},
    }
    if finding["status"] == "exempt":
        result["suppressions"] = [{"kind": "external", "justification": finding["reason"]}]
    return result


def _location(report: Report, source: str) -> dict[str, Any]:
    path, line = place_of(report, source)
    uri = path.as_uri() if path.is_absolute() else quote(os.fsencode(path))
    region = {"startLine": max(line, 1)}
    return {"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}


def _message(text: str) -> dict[str, str]:
    """In SARIF's plain text, brackets make a link and braces a placeholder."""
    escaped = re.sub(r"[\\\[\]]", r"\\\g<0>", text) if "](" in text else text
    return {"text": escaped.replace("{", "{{").replace("}", "}}")}
