"""A run's result as JSON data that is the same on every machine and holds no secret.

Users keep these files for years. One without a `version` is of version 1. Version 2 adds a `hash`
to each file asset and archive, and tells apart the placeholders of resources that share a name. A
snapshot names its version only if it uses one of these, so most are the same in both.
"""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from pulumi_like._monitor.results.properties import Items, Properties
from pulumi_like._monitor.results.records import Invoke, Resource
from pulumi_like._protocol.codec import decode_value
from pulumi_like._protocol.masking import MASK, leaves_of
from pulumi_like._protocol.values import (
    Archive,
    Asset,
    OutputValue,
    ResourceRef,
    Secret,
    Unknown,
)

if TYPE_CHECKING:
    from pulumi_like._monitor.results.stack import Stack

VERSION = 2

_WORD = re.compile(r"[^\W_]+")

#: Options that have an entry of their own.
_ELSEWHERE = ("parent", "provider", "depends_on")
#: Options that change with every upgrade of a provider SDK.
_FROM_THE_SDK = ("version", "plugin_download_url")


def snapshot(stack: Stack, details: bool = False, version: int = VERSION) -> dict[str, Any]:
    """What the program declares. `details` adds what mocks, line numbers and versions decide."""
    writer = _Writer(stack, details, version)
    resources = sorted(stack.resources, key=lambda resource: resource.urn)
    data: dict[str, object] = {"resources": list(map(writer.resource, resources))}
    data["outputs"] = writer.value(stack.outputs)
    if details:
        data["invokes"] = list(map(writer.invoke, stack.invokes))
    return {"version": version, **data} if writer.needs_version and not details else data


def _labelled(resource: Resource) -> Iterator[tuple[str, str]]:
    if label := resource._registration.label:
        given = set(leaves_of(resource.inputs._plain))
        for text in leaves_of([resource.id, resource.outputs._plain]):
            if isinstance(text, str) and text.startswith(f"{label}-") and text not in given:
                yield text, resource.name + text.removeprefix(label)


class _Writer:
    def __init__(self, stack: Stack, details: bool, version: int) -> None:
        self.needs_version = False
        self._version = version
        self._digests: dict[str, str] = {}
        #: The placeholders that tell namesakes apart, and what each was in version 1.
        self._names = dict(pair for each in stack.resources for pair in _labelled(each))
        self._lengths = sorted(set(map(len, self._names)), reverse=True)
        self._details = details
        self._secrets = stack._secrets
        self._relative = stack._index.relative

    def _as_released(self, text: str) -> str:
        """A text with the placeholders of version 1. Takes no longer for many resources."""
        parts, done = [], 0
        for start in (word.start() for word in _WORD.finditer(text)):
            pieces = (text[start : start + length] for length in self._lengths)
            if start >= done and (found := next(filter(self._names.__contains__, pieces), None)):
                parts += [text[done:start], self._names[found]]
                done = start + len(found)
        return "".join(parts) + text[done:]

    def _mask(self, text: str) -> str:
        """A short secret is hidden only where it is the whole text, or addresses would vanish."""
        mask = self._secrets.mask
        if self._names and (released := self._as_released(text)) != text:
            text = released if self._version == 1 else text
            self.needs_version = self._version > 1
        return MASK if mask(text) == MASK else mask(text, short_ones=False)

    def resource(self, resource: Resource) -> dict[str, object]:
        self._digests = resource._registration.digests if self._version > 1 else {}
        left_out = _ELSEWHERE if self._details else _ELSEWHERE + _FROM_THE_SDK
        options = {k: v for k, v in resource.opts.given().items() if k not in left_out}
        if "replacement_trigger" in options:  # the record's copy no longer knows if it is secret
            trigger = resource._registration.request.replacement_trigger
            options["replacement_trigger"] = decode_value(trigger)
        entry = {
            "urn": resource.urn,
            "type": resource.type,
            "name": resource.name,
            "kind": resource.kind,
            "parent": self.value(resource.parent),
            "provider": self.value(resource.opts.provider),
            "dependencies": self.value(resource.dependencies),
            "inputs": self.value(resource.inputs),
            "options": self.value(options),
        }
        if self._details:
            entry["id"] = self.value(resource.id)
            entry["outputs"] = self.value(resource.outputs)
            entry["source"] = resource.source
            entry["changes"] = [self.value(change._asdict()) for change in resource.changes]
        self._digests = {}
        return entry

    def invoke(self, invoke: Invoke) -> dict[str, object]:
        values = {"args": self.value(invoke.args), "result": self.value(invoke.result)}
        return {"token": invoke.token, **values, "mocked": invoke.mocked, "source": invoke.source}

    def value(self, value: object) -> object:
        if isinstance(value, Properties | Items):
            value = Secret(None) if value._hidden else value._plain
        if isinstance(value, str):
            return self._mask(value)
        if isinstance(value, dict):
            return dict(zip(map(self._mask, value), map(self.value, value.values()), strict=True))
        if isinstance(value, list | tuple):
            return list(map(self.value, value))
        if isinstance(value, Secret | OutputValue):
            return MASK if isinstance(value, Secret) or value.secret else self.value(value.value)
        if isinstance(value, Resource | ResourceRef):
            return value.urn
        if isinstance(value, Asset | Archive):
            ((field, content),) = value._content().items()
            if field != "path":
                return {type(value).__name__: self.value(content)}
            entry = {type(value).__name__: self.value(self._relative(content))}
            if content in self._digests:
                entry["hash"], self.needs_version = self._digests[content], True
            return entry
        if isinstance(value, Unknown) or (isinstance(value, float) and not math.isfinite(value)):
            return repr(value)
        if type(value) in (int, float) and self._secrets.mask(str(value), short_ones=False) == MASK:
            return MASK
        return value
