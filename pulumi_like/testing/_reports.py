"""Keeping the secrets that tests were shown out of pytest's reports of their failures."""

from __future__ import annotations

import difflib
import pprint
from collections.abc import Callable, Mapping
from typing import Any

from pulumi_like._monitor.results.properties import SHOWN_SECRETS, Items, Properties
from pulumi_like._protocol.masking import MASK, Secrets
from pulumi_like._rules.views import props

_WIDTH = 80
_VIEWS = (Properties, Items, props.Props, props.Items)


def explain_comparison(operator: str, left: object, right: object) -> list[str] | None:
    """The lines that explain a failed comparison, or None if it involves no secret.

    pytest's own lines cut values short and compare them letter by letter, which shows the parts of
    a secret in forms that could not be masked afterwards.
    """
    mask = _masker()
    try:
        masked = [_masked(side, mask) for side in (left, right)]
    except Exception:  # It holds itself, or has a faulty `repr`. pytest copes with both.
        return None
    texts = [pprint.pformat(side, width=_WIDTH) for side in masked]
    if not any(MASK in text for text in texts):
        return None
    summary = f" {operator} ".join(_shortened(repr(side)) for side in masked)
    if operator != "==":
        return [summary]
    if texts[0] == texts[1]:
        return [summary, "They differ in a secret."]
    differences = difflib.unified_diff(texts[1].splitlines(), texts[0].splitlines(), lineterm="")
    return [summary, *list(differences)[3:]]


def mask_failure(failure: Any) -> None:
    """Mask the messages, arguments and variables in a report's `longrepr`, but not its source."""
    if not hasattr(failure, "reprtraceback"):
        return
    mask = _masker()
    only = [(failure.reprtraceback, failure.reprcrash, "")]
    for traceback, crash, _ in getattr(failure, "chain", only):
        if crash is not None:
            crash.message = mask(crash.message)
        for entry in traceback.reprentries:
            is_native = entry.style in ("native", "value")
            entry.lines = [mask(n) if is_native or n.startswith("E") else n for n in entry.lines]
            if arguments := getattr(entry, "reprfuncargs", None):
                arguments.args = [(name, mask(str(value))) for name, value in arguments.args]
            if variables := getattr(entry, "reprlocals", None):
                variables.lines = list(map(mask, variables.lines))


def _masker() -> Callable[[str], str]:
    secrets = Secrets()
    # A small number in one test's secret would hide every count in the other tests.
    secrets.add([each for each in SHOWN_SECRETS if isinstance(each, str) or len(str(each)) > 3])
    return lambda text: MASK if secrets.mask(text) == MASK else secrets.mask(text, short_ones=False)


class _Text(str):
    """Stands for an object that is shown as this text."""

    __repr__ = str.__str__


def _masked(value: object, mask: Callable[[str], str]) -> object:
    if isinstance(value, _VIEWS) and getattr(value, "_hidden", False):
        return _Text(MASK)
    if isinstance(value, str):
        return mask(value)
    if isinstance(value, Mapping):
        return {key: _masked(item, mask) for key, item in value.items()}
    if isinstance(value, list):
        return [_masked(item, mask) for item in value]
    return _Text(mask(repr(value)))


def _shortened(text: str) -> str:
    return text if len(text) <= _WIDTH else f"{text[: _WIDTH - 3]}..."
