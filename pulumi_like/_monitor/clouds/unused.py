"""Warns of mocks that matched nothing because their key is probably misspelt.

Other unused mocks are not reported, since tests often share their mocks.
"""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterator

from pulumi_like._monitor.clouds.mocks import MockTables
from pulumi_like._monitor.engine.deployment import Deployment
from pulumi_like._monitor.results.forms import DeclaredClasses
from pulumi_like._sdk.values import selectors

UNUSED_MOCK = "mocks nothing"

_ANSWERING = ("outputs", "invokes", "streams", "methods")


def near_misses(
    mocks: MockTables, deployment: Deployment, declared: DeclaredClasses
) -> Iterator[str]:
    """A note for each unused mock whose key looks misspelt."""
    for section, table in mocks.tables.items():
        for selector, _ in table.entries if section != "stack_references" else ():
            if selector not in table.used and (
                advice := _advice(section, selector, deployment, declared)
            ):
                yield f"{section}[{selectors.label(selector)!r}] {UNUSED_MOCK}. {advice}"


def _advice(
    section: str, selector: type | str, deployment: Deployment, declared: DeclaredClasses
) -> str:
    label = selectors.label(selector)
    resources = deployment.resources.values()
    if section == "children" and any(r.name == label and r.kind != "remote" for r in resources):
        return "Only a remote component can be given children."
    belongs = {call.token: f"{call.kind}s" for call in deployment.requests}
    for resource in resources:
        if resource.kind != "component":
            belongs[resource.type] = belongs[resource.name] = "outputs"
        elif "*" not in label and (
            label == resource.name
            or selectors.selects(selector, resource.type, declared.class_of(resource.urn))
        ):
            return "The program's own components run for real: mock the resources inside it."
    if section in _ANSWERING and belongs.get(label, section) != section:
        return f"It belongs in `{belongs[label]}`."
    if not isinstance(selector, str):  # a class cannot be misspelt
        return ""
    others = belongs.keys() - {label}
    short = [token for token in others if _is_short_for(label, token)]
    nearest = short or difflib.get_close_matches(label, others, 1, cutoff=0.9)
    return f"Did you mean {min(nearest)!r}?" if nearest else ""


def _is_short_for(label: str, token: str) -> bool:
    """Whether a label has a token's last word in any spelling, and names no other package."""
    *qualifiers, word = re.split("[:.]", label)
    same_word = word.replace("_", "").lower() == token.rpartition(":")[2].lower()
    return ":" in token and same_word and qualifiers[:1] in ([], [token.partition(":")[0]])
