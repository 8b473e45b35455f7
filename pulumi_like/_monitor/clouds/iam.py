"""`aws.iam.get_policy_document`, which the provider computes without asking AWS.

The text must be the provider's to the byte, since it is compared with what a deployment saved.
`tests/testing/policy_documents` holds the provider's own answers, from which these rules come.
One thing is taken that its version 6.46 refuses, and IAM allows: a `Statement` that is no list.
"""

from __future__ import annotations

import json
import re
import zlib
from collections.abc import Iterable
from typing import Any, TypeVar

from pulumi_like._monitor.engine.cloud import ProviderError
from pulumi_like._protocol.values import contains_unknown, unwrap

POLICY_DOCUMENT = "aws:iam/getPolicyDocument:getPolicyDocument"

T = TypeVar("T")
_Json = dict[str, Any]

_OLD_VERSION, _VERSION = "2008-10-17", "2012-10-17"
#: A statement's keys, in the order in which they are written.
_KEYS = (
    *("Sid", "Effect", "Action", "NotAction", "Resource", "NotResource"),
    *("Principal", "NotPrincipal", "Condition"),
)
_GAP = "[unknown]"
#: The blocks in lists, and what takes the place of the entries that each must have.
_REQUIRED: dict[str, _Json] = {
    "statements": {},
    "principals": {"type": _GAP, "identifiers": [_GAP]},
    "notPrincipals": {"type": _GAP, "identifiers": [_GAP]},
    "conditions": {"test": _GAP, "variable": _GAP, "values": [_GAP]},
}
_ESCAPED = re.compile("[<>&\u2028\u2029]")


def policy_document(args: _Json, preview: bool = False) -> _Json | None:
    """The function's computed results, or None if an argument is unknown.

    Raises:
        ProviderError: The provider would refuse these arguments.
    """
    if contains_unknown(args):
        return None
    try:
        document = _document(_with_gaps(unwrap(args)) if preview else unwrap(args))
    except (TypeError, KeyError, AttributeError):
        raise ProviderError("a part of the policy document is missing or of a wrong type") from None
    text = _text(document, indent=2)
    minified = _text(document, separators=(",", ":"))
    return {"id": _checksum(text), "json": text, "minifiedJson": minified}


def _with_gaps(value: Any, key: str = "") -> Any:
    """In a preview the engine sends null for an unknown item, and leaves out an unknown entry."""
    if type(value) is dict:
        return _REQUIRED.get(key, {}) | {k: _with_gaps(item, k) for k, item in value.items()}
    if type(value) is not list:
        return value
    if key in _REQUIRED or key.endswith("Documents"):
        return [_with_gaps(item, key) for item in value if item is not None]
    return [_GAP if item is None else item for item in value]


def _text(document: _Json, **layout: Any) -> str:
    text = json.dumps(document, ensure_ascii=False, **layout)
    return _ESCAPED.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def _document(args: _Json) -> _Json:
    """The source documents, then the function's own statements, then the overrides."""
    version = args.get("version") or _VERSION
    if version not in (_OLD_VERSION, _VERSION):
        raise ProviderError(f"a policy's version must be {_VERSION} or {_OLD_VERSION}")
    # Version 5 of the SDK also takes one document of each kind by itself.
    sources = _parsed([args.get("sourceJson"), *(args.get("sourcePolicyDocuments") or ())])
    overrides = _parsed([*(args.get("overridePolicyDocuments") or ()), args.get("overrideJson")])
    own = [_statement(each, version) for each in args.get("statements") or ()]
    _require_unique_sids(own)
    _require_unique_sids(each for source in sources for each in source["Statement"])

    parts = [*sources, {"Version": version, "Id": args.get("policyId"), "Statement": own}]
    parts += overrides
    statements: dict[str | int, _Json] = {}
    for number, statement in enumerate(each for part in parts for each in part["Statement"]):
        statements[statement.get("Sid", number)] = statement
    document = {
        "Version": max(part.get("Version") or "" for part in parts),
        "Id": next((part["Id"] for part in reversed(parts) if part.get("Id")), None),
        "Statement": list(statements.values()),
    }
    return {key: value for key, value in document.items() if value}


def _require_unique_sids(statements: Iterable[_Json]) -> None:
    sids = [each["Sid"] for each in statements if "Sid" in each]
    if len(set(sids)) < len(sids):
        raise ProviderError("two statements of the policy document have the same sid")


def _statement(given: _Json, version: str) -> _Json:
    def expanded(texts: Iterable[str] | None) -> list[str]:
        """`&{x}` is the provider's way to write the policy variable `${x}`."""
        if version == _OLD_VERSION and any("&{" in text for text in texts or ()):
            raise ProviderError(f"a policy of version {_OLD_VERSION} cannot have variables")
        return [text.replace("&{", "${") for text in texts or ()]

    def principals(key: str) -> str | _Json | None:
        blocks = {}
        for each in given.get(key) or ():
            members = _in_set_order({f"{text};": f"{text};" for text in each["identifiers"]})
            identifiers = _one_or_all(expanded(_set(each["identifiers"])))
            text = f"identifiers:{{{''.join(members)}}};type:{each['type']};"
            blocks[text] = each["type"], identifiers
        return _principals(_in_set_order(blocks)) or None

    effect = given.get("effect") or "Allow"
    if effect not in ("Allow", "Deny"):
        raise ProviderError("a statement's effect must be Allow or Deny")
    conditions = {}
    for each in given.get("conditions") or ():
        test, variable, values = each["test"], each["variable"], each["values"]
        members = "".join(f"{value};" for value in values)
        text = f"test:{test};values:({members});variable:{variable};"
        conditions[text] = test, variable, expanded(values)
    return _ordered(
        Sid=given.get("sid") or None,
        Effect=effect,
        Action=_one_or_all(_set(given.get("actions"))) or None,
        NotAction=_one_or_all(_set(given.get("notActions"))) or None,
        Resource=_one_or_all(expanded(_set(given.get("resources")))) or None,
        NotResource=_one_or_all(expanded(_set(given.get("notResources")))) or None,
        Principal=principals("principals"),
        NotPrincipal=principals("notPrincipals"),
        Condition=_conditions(_in_set_order(conditions)),
    )


def _in_set_order(members: dict[str, T]) -> list[T]:
    """Terraform orders a set by the decimal CRC of a text for each member, which is its key here.

    That shows where two principals have one type, or two conditions one test and variable.
    """
    return [members[text] for text in sorted(members, key=_checksum)]


def _checksum(text: str) -> str:
    return str(zlib.crc32(text.encode(errors="replace")))


def _ordered(**statement: object) -> _Json:
    return {key: statement[key] for key in _KEYS if statement.get(key) is not None}


def _set(texts: Iterable[str] | None) -> tuple[str, ...]:
    """A made-up output of another stack is one text, even where it stands for a list."""
    return tuple(sorted({texts} if isinstance(texts, str) else set(texts or ()), reverse=True))


def _one_or_all(texts: Iterable[str]) -> str | list[str]:
    listed = list(texts)
    return listed[0] if len(listed) == 1 else listed


def _listed(value: T | list[T]) -> list[T]:
    return value if isinstance(value, list) else [value]


def _principals(entries: list[tuple[str, str | list[str]]]) -> str | _Json:
    if entries in ([("*", "*")], [("*", ["*"])]):
        return "*"
    merged: _Json = {}
    for kind, identifiers in entries:
        if isinstance(identifiers, list):
            identifiers = sorted(identifiers, reverse=True)
        if kind in merged:
            identifiers = _listed(merged[kind]) + _listed(identifiers)
        merged[kind] = identifiers
    return dict(sorted(merged.items()))


def _conditions(entries: Iterable[tuple[str, str, list[str]]]) -> _Json | None:
    merged: dict[str, dict[str, list[str]]] = {}
    for test, variable, values in entries:
        merged.setdefault(test, {}).setdefault(variable, []).extend(values)
    return {
        test: {variable: _one_or_all(values) for variable, values in sorted(variables.items())}
        for test, variables in sorted(merged.items())
    } or None


def _parsed(texts: Iterable[str | None]) -> list[_Json]:
    documents = []
    for text in filter(None, texts):
        try:
            document = _with_keys(json.loads(text), ("Version", "Id", "Statement"))
        except ValueError:
            raise ProviderError("a source or override policy document is not JSON") from None
        statements = list(map(_parsed_statement, _listed(document.get("Statement") or [])))
        documents.append({**document, "Statement": statements})
    return documents


def _with_keys(given: _Json, keys: Iterable[str]) -> _Json:
    """The provider reads keys in any case, and drops those that it does not know."""
    known = {key.lower(): key for key in keys}
    return {known[key.lower()]: value for key, value in given.items() if key.lower() in known}


def _parsed_statement(given: _Json) -> _Json:
    statement = _with_keys(given, _KEYS)
    for key in ("Sid", "Effect"):
        statement[key] = statement.get(key) or None
    for key in ("Principal", "NotPrincipal"):
        value = statement.get(key) or {}
        statement[key] = "*" if isinstance(value, str) else _principals([*value.items()]) or None
    statement["Condition"] = _conditions(
        (test, variable, [json.dumps(value)] if isinstance(value, bool) else _listed(value))
        for test, variables in (statement.get("Condition") or {}).items()
        for variable, value in variables.items()
        if isinstance(value, str | bool | list)
    )
    return _ordered(**statement)
