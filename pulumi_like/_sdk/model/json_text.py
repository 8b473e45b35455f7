"""The steps of `Output.json_dumps`."""

from __future__ import annotations

import json

from pulumi_like._protocol.marker import unescaped
from pulumi_like._protocol.values import UNKNOWN
from pulumi_like._runtime.core.cell import Result, union
from pulumi_like._runtime.core.job import Steps
from pulumi_like._runtime.site import NOWHERE
from pulumi_like._sdk.model.output_steps import Template, note_secret, start
from pulumi_like._sdk.running.context import current_runtime


def dump(source: Steps[Result], encoder: json.JSONEncoder) -> Steps[Result]:
    """Encode a value once its Outputs are there, those inside the encoder's own types included."""
    value, known, secret, sources = yield from source
    convert = encoder.default

    def convert_and_resolve(item: object) -> object:
        nonlocal known, secret, sources
        converted = Template(convert(item))
        if not converted.pending:
            return converted.copy
        cell = start(converted.resolve(deep=True), "", NOWHERE)
        inner, is_known, is_secret, more = (
            cell.result if cell.done else current_runtime().waits.block(cell)
        )
        known, secret, sources = known and is_known, secret or is_secret, union(sources, more)
        return inner if is_known else None

    vars(encoder)["default"] = convert_and_resolve  # as its constructor does with `default=`
    text = unescaped(encoder.encode(value)) if known else UNKNOWN
    if secret and known:
        note_secret(text)
    return text if known else UNKNOWN, known, secret, sources
