"""A lookup's answer, in which each part that no mock has given is a suspect."""

from __future__ import annotations

from typing import Any, NamedTuple

from pulumi_like._monitor.clouds.stand_ins import StandIn
from pulumi_like._monitor.verdicts.suspects import PROBES, Source, suspect_itself
from pulumi_like._protocol.values import contains_secret
from pulumi_like._runtime.core.cell import Result
from pulumi_like._sdk.model.run import Run
from pulumi_like._sdk.model.shapes import MapOf, Shape
from pulumi_like._sdk.values.deserialize import Deserializer

_ABSENT = object()


def suspected(run: Run, lookup: StandIn, plain: Any, shape: Shape, single: bool) -> Result:
    marked = {
        key: _marked(value, lookup.given.get(key, _ABSENT), Source(lookup.mock([key])), key)
        for key, value in plain.items()
    }
    deserializer = _Marking(run)
    deserializer.secret = contains_secret(plain)
    result = deserializer.result(next(iter(marked.values()), None) if single else marked, shape)
    return result if single else (suspect_itself(result[0], Source(lookup.mock())), *result[1:])


class _MadeUp(NamedTuple):
    value: object
    source: Source
    name: str


def _marked(value: Any, given: Any, source: Source, name: str) -> Any:
    """A plain value in which each part that is not `given` is in a `_MadeUp`."""
    if value is None or (given is not _ABSENT and type(value) is not type(given)):
        return value
    if type(value) is dict:
        parts = {} if given is _ABSENT else given
        value = {k: _marked(item, parts.get(k, _ABSENT), source, k) for k, item in value.items()}
    elif type(value) is list:
        items = [_ABSENT] * len(value) if given is _ABSENT else given
        value = [_marked(*pair, source, "") for pair in zip(value, items, strict=False)]
    return _MadeUp(value, source, name) if given is _ABSENT else value


class _Marking(Deserializer):
    def convert(self, value: Any, shape: Shape) -> object:
        if type(value) is not _MadeUp:
            return super().convert(value, shape)
        converted = super().convert(value.value, shape)
        if type(shape) is MapOf and type(converted) is dict:  # its keys are made up too
            converted = {f"made-up-{key}": item for key, item in converted.items()}
            PROBES[-1].texts.update(dict.fromkeys(converted, value.source))
        return suspect_itself(converted, value.source, value.name)
