"""A stack's outputs. They follow the rules for inputs, but objects become maps of attributes."""

from __future__ import annotations

import enum
import itertools
from collections.abc import Iterable, Iterator, Set, Sized
from typing import Any

from pulumi_like._protocol.codec import MAX_DEPTH
from pulumi_like._protocol.values import Archive, Asset, OutputValue, ResourceRef, Secret, Unknown
from pulumi_like._runtime.core.cell import VALUE, Result
from pulumi_like._runtime.core.job import Job, Steps
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._runtime.site import NOWHERE, Site
from pulumi_like._sdk.model.config import Config
from pulumi_like._sdk.model.data_models import model_contents
from pulumi_like._sdk.model.decorators import is_output_type, stored_fields
from pulumi_like._sdk.model.node import Node
from pulumi_like._sdk.model.output import output_of
from pulumi_like._sdk.model.output_steps import SCALARS, TOO_DEEP, flatten, pending_cell
from pulumi_like._sdk.model.references import is_resource
from pulumi_like._sdk.model.run import Run
from pulumi_like._sdk.model.shapes import record_of
from pulumi_like._sdk.resources import registration
from pulumi_like._sdk.values.serialize import Serializer, builtin_for

# An object with no length may have no end, as a range of IPv6 addresses has none in practice.
_MOST_ITEMS = 100_000
_LEFT_TO_THE_SERIALIZER = Asset | Archive | Unknown | Secret | OutputValue | ResourceRef | enum.Enum


def send_exports(run: Run, root: Node) -> Steps[None]:
    """Wait for the exports, and make them the outputs of the stack's resource."""
    stack, outputs = run.stack, Serializer(run, NOWHERE, "export")
    taken: dict[str, object] = {}
    # An exported coroutine starts only now, and may export more.
    while fresh := {k: entry for k, entry in stack.exports.items() if taken.get(k) is not entry}:
        taken |= fresh
        jobs = {name: _start_serializing(run, name, *entry) for name, entry in fresh.items()}
        for name, job in jobs.items():
            outputs.values.pop(name, None)
            outputs.values |= (yield job)[VALUE]
    stack.exports_sent = True
    yield from registration.register_outputs(run, root, outputs)


def _start_serializing(run: Run, name: str, value: object, site: Site) -> Job:
    def steps() -> Steps[Result]:
        serializer = Serializer(run, site, "export").add({name: _Exporter(run, site).plain(value)})
        yield from serializer.finish()
        return serializer.values, True, False, ()

    return Job(run.jobs, steps(), f"the export {name!r}", site, required=True).start()


class _Exporter:
    def __init__(self, run: Run, site: Site) -> None:
        self._run = run
        self._site = site

    def plain(self, value: object, above: tuple[int, ...] = (), incidental: bool = False) -> Any:
        """Convert an exported value to one that the serializer accepts.

        `above` holds the `id`s of the objects that contain `value`. `incidental` means that `value`
        was reached through an object's attributes. Nobody chose to export it, so a function or a
        circular reference there is left out and not refused.
        """
        if type(value) in SCALARS or isinstance(value, _LEFT_TO_THE_SERIALIZER):
            return value
        if id(value) in above and (incidental or is_resource(value)):
            return value.urn if is_resource(value) else None
        if id(value) in above:
            self._refuse(f"a {type(value).__name__} holds itself")
            return None
        if len(above) > MAX_DEPTH:
            raise ProgramError(f"the value {TOO_DEEP}")
        if pending_cell(value) is not None:
            return output_of(
                Job(self._run.jobs, self._later(value, above, incidental), "", self._site)
            )
        simple = _contents(value)
        if simple is None and isinstance(value, Iterable) and not is_resource(value):
            simple = _items(value)
            if isinstance(value, bytes | bytearray | memoryview):
                self._warn("bytes are exported as a list of numbers; decode them to export text")
            elif isinstance(value, Set):
                self._warn("a set is exported as a list in an order that may change; sort it")
        elif simple is None:
            simple = self._attributes(value)
            if simple is None:
                return value
            if not (simple or incidental):
                kind = type(value).__name__
                self._refuse(
                    f"a {kind} has no public attributes to export; export its text or data"
                )
            incidental = True
        elif model_contents(value) is not None:
            incidental = True
        above = (*above, id(value))
        if type(simple) is dict or type(simple) is list:
            for key, item in list(simple.items() if type(simple) is dict else enumerate(simple)):
                simple[key] = self.plain(item, above, incidental)
        return simple

    def _warn(self, message: str) -> None:
        self._run.report.warn(message, self._site)

    def _refuse(self, message: str) -> None:
        if not self._run.settings.lenient:
            raise ProgramError(message)

    def _later(self, pending: object, above: tuple[int, ...], incidental: bool) -> Steps[Result]:
        value, known, secret, sources = yield from flatten(pending)
        return self.plain(value, above, incidental) if known else value, known, secret, sources

    def _attributes(self, value: object) -> dict[str, object] | None:
        """An object's public attributes, or None if it is of a kind that has none."""
        if isinstance(value, Config):
            return {"name": value.name}
        if not hasattr(value, "__dict__"):
            return None
        if callable(value) and not is_resource(value):
            return {}
        public = {name: item for name, item in vars(value).items() if not name.startswith("_")}
        if self._run.settings.dry_run and is_resource(value):
            public["@isPulumiResource"] = True
        return public


def _contents(value: object) -> object:
    """A new list, dictionary or scalar for a value that is data; None for any other object."""
    if is_output_type(type(value)):
        fields = record_of(type(value)).by_name
        return {
            fields[name].wire if name in fields else name: item
            for name, item in stored_fields(value).items()
            if item is not None
        }
    if is_resource(value):
        return None
    return _items(value) if isinstance(value, Iterator) else builtin_for(value)


def _items(value: Iterable[object]) -> list[object]:
    items = list(value if isinstance(value, Sized) else itertools.islice(value, _MOST_ITEMS + 1))
    if len(items) > _MOST_ITEMS and not isinstance(value, Sized):
        raise ProgramError(
            f"a {type(value).__name__} gives more than {_MOST_ITEMS:,} items; "
            "export its text, or a list"
        )
    return items
