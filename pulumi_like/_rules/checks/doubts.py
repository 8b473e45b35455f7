"""Showing a check a resource in which the values that it should not trust are unknown."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from pulumi_like._protocol import paths
from pulumi_like._protocol.values import UNKNOWN, OutputValue, Secret
from pulumi_like._rules.checks.attempts import UnknownRead
from pulumi_like._rules.views.data import ResourceData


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
    inputs = dict(data.inputs)
    for path in ignored:
        if path[0] == paths.ANY:
            inputs = dict.fromkeys(getattr(data.shape, "by_wire", ())) | inputs
        inputs = _unknown_at(inputs, path)
    return Altered(data, inputs=inputs)


def _unknown_at(value: Any, path: paths.Path) -> Any:
    if not path:
        return UNKNOWN
    if type(value) in (Secret, OutputValue):
        return replace(value, value=_unknown_at(value.value, path))
    step, rest = path[0], path[1:]
    if type(value) is list:
        return [_unknown_at(v, rest) if step in (n, paths.ANY) else v for n, v in enumerate(value)]
    if type(value) is not dict:
        return UNKNOWN if value is None else value
    keys = list(value) if step == paths.ANY else [str(step)]
    return value | {key: _unknown_at(value.get(key), rest) for key in keys}
