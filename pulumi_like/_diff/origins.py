"""Where the values come from that a run could not have: lookups, other stacks, encrypted settings.

Each is the answer to a question. Two questions are the same if their origin is: a digest of what
was asked, and of whom. The same question is taken to have the same answer on both sides.
"""

from __future__ import annotations

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from pulumi_like._protocol.urn import PROVIDER_PREFIX, package_of
from pulumi_like._protocol.values import ResourceRef, Secret, contains_secret
from pulumi_like._tables import node_of

SETTING, APPLY = "setting", "apply"

#: Inputs of a provider that choose the plugin, and do not configure it.
PLUGIN_KEYS = ("version", "pluginDownloadURL")
#: The settings that a provider merges into an input of its resources.
MERGED = {("aws", "defaultTags"): "tags", ("gcp", "defaultLabels"): "labels"}


@dataclass(frozen=True)
class Question:
    #: A function's token, a resource's type, "setting" or "apply".
    kind: str
    name: str
    source: str
    #: Equal for the questions that one mock answers alike, and for those of a kind that have none.
    answer: str
    is_mocked: bool = False
    #: Whether its stand-in has nothing in it that could show its origin.
    is_blank: bool = False
    #: How many questions with that `answer` came before it.
    rank: int = 0


#: By origin.
Questions = Mapping[str, Question]


def text_of(value: object) -> str:
    """Plain data as text, and anything else by its class."""

    def other(each: Any) -> object:
        if type(each) is Secret:
            return each.value
        if type(each) is ResourceRef:
            return each.id or each.urn
        if isinstance(each, set | frozenset):
            return sorted(map(text_of, each))
        return repr(each) if isinstance(each, bytes) else type(each).__name__

    try:
        return json.dumps(value, sort_keys=True, default=other, ensure_ascii=False)
    except (TypeError, ValueError, RecursionError):  # keys that are not text, or a circle
        return type(value).__name__


def digest(*parts: object) -> str:
    return hashlib.sha256(text_of(parts).encode(errors="surrogatepass")).hexdigest()[:10]


def telling(token: str, settings: Mapping[str, object]) -> dict[str, object]:
    """Those of a provider's settings that may decide where it looks. Credentials get rotated."""
    package = package_of(token)
    idle = {*PLUGIN_KEYS, *(node_of(PROVIDER_PREFIX + package) or ())}
    kept = (key for key in settings if key not in idle and (package, key) not in MERGED)
    return {key: settings[key] for key in kept if not contains_secret(settings[key])}


def mocked_part(answer: Mapping[str, object], args: Mapping[str, object]) -> dict[str, object]:
    return {key: value for key, value in answer.items() if value != args.get(key)}


def alike(before: Questions, after: Questions) -> Iterator[tuple[list[Question], ...]]:
    """For each answer that several questions get: those that go, that stay and that are new."""
    groups: dict[str, tuple[list[Question], ...]] = defaultdict(lambda: ([], [], []))
    for origin, each in {**before, **after}.items():
        groups[each.answer][(origin in after) + (origin not in before)].append(each)
    return (group for group in groups.values() if sum(map(len, group)) > 1)
