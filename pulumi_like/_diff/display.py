"""A changed value as a report shows it: secrets masked, and only the part that differs."""

from __future__ import annotations

import difflib
import json
from collections.abc import Iterator
from itertools import takewhile, zip_longest
from typing import Any

from pulumi_like._diff.values import (
    Blob,
    Comparer,
    Default,
    Reference,
    Respelt,
    SavedProvider,
    holds_secret,
    part,
)
from pulumi_like._protocol import paths
from pulumi_like._protocol.masking import MASK, Secrets

_WIDTH, _STATEMENT_WIDTH, _CONTEXT = 160, 600, 30
_NONE = "(none)"


def shown(path: paths.Path, old: Any, new: Any, secrets: Secrets) -> Iterator[dict[str, str]]:
    """The rows of `Step.values` for one path."""
    if holds_secret(old) or holds_secret(new):  # the one that is not may be nearly the other
        before, after = (_NONE if each is None else MASK for each in (old, new))
        yield {"path": paths.show(path), "before": before, "after": after}
        return
    for where, was, now, width in _parts(path, _data(old, secrets), _data(new, secrets)):
        before, after = _text(was), _text(now)
        alike = takewhile(lambda pair: pair[0] == pair[1], zip(before, after, strict=False))
        same = sum(1 for _ in alike) if max(len(before), len(after)) > width else 0
        before, after = (_cut(each, max(0, same - _CONTEXT), width) for each in (before, after))
        yield {"path": where, "before": before, "after": after}


class _Word(str):
    """Text that describes a value, and is shown without quotes."""


def _data(value: Any, secrets: Secrets) -> Any:
    """As JSON data. Secrets are masked before anything is cut or escaped."""
    if holds_secret(value):
        return _Word(MASK)
    if type(value) is Default:
        return _data(value.value, secrets)
    if type(value) is dict:
        return {secrets.mask(key, False): _data(item, secrets) for key, item in value.items()}
    if type(value) is list:
        return [_data(item, secrets) for item in value]
    if type(value) is Blob and type(value.content) in (str, dict):
        return _data(value.content, secrets)
    if type(value) is Blob:
        digest = secrets.mask(value.digest)
        kind = "archive" if value.is_archive else "asset"
        return _Word(f"({kind} {digest if '//' in digest else digest[-12:]})")
    if type(value) is SavedProvider:
        return _Word("(a provider's code)")
    value = value.text if type(value) is Respelt else value
    value = value.urn if type(value) is Reference else value
    if type(value) is float and value.is_integer():
        value = int(value)
    if isinstance(value, str):
        return secrets.mask(value)
    if type(value) in (int, float):
        return value if secrets.mask(str(value)) == str(value) else _Word(MASK)
    return value if value is None or type(value) is bool else _Word("(not known yet)")


def _parts(path: paths.Path, old: Any, new: Any) -> list[tuple[str, Any, Any, int]]:
    """The statements of a policy, the values in other JSON, or the lines of a text that differ."""
    where, before, after = paths.show(path), _document(old), _document(new)
    parts: list[tuple[str, Any, Any, int]] = []
    if before is not None and after is not None:
        if type(before) is type(after) is dict and "Statement" in before and "Statement" in after:
            one, other = (_listed(each.pop("Statement")) for each in (before, after))
            gone, come = [s for s in one if s not in other], [s for s in other if s not in one]
            pairs = zip_longest(gone, come)
            parts = [(f"{where}.Statement", *pair, _STATEMENT_WIDTH) for pair in pairs]
        for inner, _ in Comparer().differences(before, after):
            parts.append(
                (paths.show(path + inner), part(before, inner), part(after, inner), _WIDTH)
            )
    elif type(old) is type(new) is str and "\n" in old and "\n" in new:
        one, other = old.split("\n"), new.split("\n")
        for tag, i, j, k, m in difflib.SequenceMatcher(None, one, other).get_opcodes():
            lines = ("\n".join(each) if each else None for each in (one[i:j], other[k:m]))
            parts += [(f"{where}, line {k + 1}", next(lines), next(lines), _WIDTH)] * (
                tag != "equal"
            )
    return parts or [(where, old, new, _WIDTH)]


def _listed(statements: Any) -> list[Any]:
    return statements if type(statements) is list else [statements]


def _document(value: Any) -> Any:
    try:
        parsed = json.loads(value) if type(value) is str else None
    except (ValueError, RecursionError):
        return None
    return parsed if type(parsed) in (dict, list) else None


def _text(value: Any) -> str:
    if value is None:
        return _NONE
    return str(value) if type(value) is _Word else json.dumps(value, ensure_ascii=False)


def _cut(text: str, start: int, width: int) -> str:
    return "..." * (start > 0) + text[start : start + width] + "..." * (len(text) > start + width)
