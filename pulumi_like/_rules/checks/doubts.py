"""Showing a check a resource in which the values that it should not trust are unknown."""

from __future__ import annotations

from typing import Any

from pulumi_like._protocol import paths
from pulumi_like._protocol.values import UNKNOWN
from pulumi_like._rules.checks.attempts import UnknownRead
from pulumi_like._rules.views.data import ResourceData, with_ignored


class Altered(ResourceData):
    """Another record, but for some attributes."""

    #: The other record's attributes that have been asked for.
    reached: set[str]

    def __init__(self, data: ResourceData, **changes: Any) -> None:
        object.__getattribute__(self, "__dict__").update(changes, _data=data, reached=set())

    def __getattribute__(self, name: str) -> Any:
        own = object.__getattribute__(self, "__dict__")
        if name in own:
            return own[name]
        own["reached"].add(name)
        return getattr(own["_data"], name)


def input_of(read: UnknownRead) -> str:
    """The wire name of the input in which a check met an unknown value."""
    name = str((paths.parse(read.path) or [""])[0])
    field = (read.resource.shape.fields or {}).get(name) if read.resource else None
    return field.wire if field else name


def ignored_paths(data: ResourceData) -> list[paths.Path]:
    texts = data.ignored if data.custom and data.managed else ()
    return list(filter(None, map(paths.parse, texts)))


def is_ignored(read: UnknownRead) -> bool:
    ignored = ignored_paths(read.resource) if read.resource else ()
    return any(paths.overlaps(path, (input_of(read),)) for path in ignored)


def without_ignored(data: ResourceData) -> ResourceData:
    """The engine keeps the old value of an input in `ignore_changes`, and tells no program."""
    if not (ignored := ignored_paths(data)):
        return data
    return Altered(data, inputs=with_ignored(data.inputs, data.shape, ignored, lambda _: UNKNOWN))
