"""A stack's outputs. They follow the rules for inputs, but objects become maps of attributes."""

from __future__ import annotations

import enum
from collections.abc import Iterator
from typing import Any

from pulumi_like._protocol.codec import MAX_DEPTH
from pulumi_like._protocol.values import Archive, Asset, Unknown
from pulumi_like._runtime.cell import Result
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._runtime.job import Job, Steps
from pulumi_like._runtime.node import Node
from pulumi_like._runtime.run import Run
from pulumi_like._runtime.site import NOWHERE, Site
from pulumi_like._sdk import registration
from pulumi_like._sdk.derive import SCALARS, TOO_DEEP, flatten, pending_cell
from pulumi_like._sdk.lowering import Lowering, builtin_for
from pulumi_like._sdk.output import output_of
from pulumi_like._sdk.references import is_resource, node_of
from pulumi_like._sdk.shapes import record_of
from pulumi_like._sdk.stack import Stack
from pulumi_like._sdk.typed import OUTPUT_MARK, stored_fields


def send_exports(run: Run, root: Node) -> Steps[None]:
    outputs = Lowering(run, NOWHERE, "export")
    jobs = [
        Job(
            run, _lower(run, name, value, site), f"the export {name!r}", site, required=True
        ).start()
        for name, (value, site) in run.part(Stack).exports.items()
    ]
    for job in jobs:
        outputs.values.update((yield job)[0])
    yield from registration.register_outputs(run, root, outputs)


def _lower(run: Run, name: str, value: Any, site: Site) -> Steps[Result]:
    lowering = Lowering(run, site, "export").add({name: _Exporter(run, site).plain(value, ())})
    yield from lowering.finish()
    return lowering.values, True, False, ()


class _Exporter:
    def __init__(self, run: Run, site: Site) -> None:
        self._run = run
        self._site = site

    def plain(self, value: Any, above: tuple[int, ...]) -> Any:
        """`above` has the objects that contain this one."""
        if type(value) in SCALARS or isinstance(value, Asset | Archive | Unknown | enum.Enum):
            return value
        if id(value) in above and is_resource(value):
            return value.urn  # a child that points back at its component
        if id(value) in above or len(above) > MAX_DEPTH:
            raise ProgramError(f"the value {TOO_DEEP}")
        if pending_cell(value) is not None:
            return output_of(Job(self._run, self._later(value, above), "", self._site))
        above = (*above, id(value))
        simple = self._simplify(value)
        if type(simple) is dict or type(simple) is list:
            for key, item in list(simple.items() if type(simple) is dict else enumerate(simple)):
                simple[key] = self.plain(item, above)
        return simple

    def _later(self, pending: Any, above: tuple[int, ...]) -> Steps[Result]:
        value, known, secret, sources = yield from flatten(pending)
        return self.plain(value, above) if known else value, known, secret, sources

    def _simplify(self, value: Any) -> Any:
        """A new list or dictionary for a collection or an object. Others are left to `Lowering`."""
        if hasattr(type(value), OUTPUT_MARK):
            fields = record_of(type(value)).by_name
            return {
                fields[name].wire if name in fields else name: item
                for name, item in stored_fields(value).items()
                if item is not None
            }
        if is_resource(value):
            marks: dict[str, Any] = (
                {"@isPulumiResource": True} if self._run.settings.dry_run else {}
            )
            return ({} if node_of(value).custom else {"id": None}) | _attributes(value) | marks
        simple = builtin_for(value)
        if simple is not None:
            return simple
        if isinstance(value, Iterator):
            return list(value)
        return value if callable(value) else _attributes(value) or value


def _attributes(value: Any) -> dict[str, Any]:
    attributes = getattr(value, "__dict__", {})
    return {name: item for name, item in attributes.items() if not name.startswith("_")}
