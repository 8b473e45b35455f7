"""What it means for an input that it came from another resource's outputs.

A run that had no state made those outputs up from the resource's name. So if `old` is now `new`,
with an alias, the input `new-id` is the same as `old-id` was. If `db` is replaced, `db-id` is not
the same as `db-id`. Each resource therefore leaves marks: its made-up texts, and what each stands
for. They are looked for only in inputs that depend on that resource, and passed on from there.

A run that had the state needs no such translation. There, the question is only whether an unknown
input comes from a resource that is yet to be made, and so changes, or is unknown to us alone.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from pulumi_like._diff.listing import Entry
from pulumi_like._diff.values import Opaque, Reference, Respelt, leaves, part, rewrite
from pulumi_like._protocol.paths import Path
from pulumi_like._protocol.values import UNKNOWN, Unknown, unwrap

#: For a made-up text: a regular expression for its former spelling, `UNKNOWN` or `Opaque`.
_Marks = dict[str, Any]

_NOT_KNOWN = Opaque("is known only in a deployment", optional=True)


@dataclass
class _Source:
    entry: Entry
    old: Entry | None = None
    #: Whether it is created or replaced.
    is_new: bool = False
    #: Whether any of its inputs comes from a resource that is.
    follows_new: bool = False
    #: The marks that its inputs hold, which its outputs repeat.
    carried: _Marks = field(default_factory=dict)
    own: _Marks | None = None


class Provenance:
    """Takes the new resources one by one: first `inputs`, then `settle`."""

    def __init__(self, saw_state: bool) -> None:
        self._saw_state = saw_state
        self._sources: dict[str, _Source] = {}

    def inputs(self, entry: Entry, old: Entry | None) -> tuple[dict[str, Any], dict[str, str]]:
        """A resource's inputs as they compare, and why a change of some would prove nothing."""
        subject = self._sources[entry.urn] = _Source(entry, old)
        inputs, doubts = {}, {}
        for key, value in entry.inputs.items():
            urns = entry.property_dependencies.get(key, ())
            sources = [self._sources[urn] for urn in urns if urn in self._sources]
            inputs[key], unexplained = self._resolve(value, sources, subject)
            if any(source.is_new for source in unexplained):
                inputs[key], subject.follows_new = UNKNOWN, True
            elif unexplained:
                name = unexplained[0].entry.name
                doubts[key] = f"is computed from a placeholder for an output of {name!r}"
        return inputs, doubts

    def trigger(self, entry: Entry) -> Any:
        """The replacement trigger as it compares. Nothing records which resources it came from."""
        sources = [self._sources[urn] for urn in entry.dependencies if urn in self._sources]
        return self._resolve(entry.replacement_trigger, sources, _Source(entry))[0]

    def settle(self, entry: Entry, is_new: bool) -> None:
        self._sources[entry.urn].is_new = is_new and entry.kind != "component"

    def _resolve(
        self, value: Any, sources: list[_Source], subject: _Source
    ) -> tuple[Any, list[_Source]]:
        """A value with marks applied, and the sources that matter but left no trace in it."""
        follows_new = any(source.is_new or source.follows_new for source in sources)
        marks: _Marks = {}
        for source in sources:
            marks |= source.carried | self._marks(source, subject)
        is_traced = False

        def resolve(leaf: Any) -> Any:
            nonlocal is_traced
            if type(leaf) is Reference:
                is_traced, target = True, self._sources.get(leaf.urn)
                return UNKNOWN if target and target.is_new else leaf
            if type(leaf) is Unknown:
                is_traced, subject.follows_new = True, subject.follows_new or follows_new
                return leaf if follows_new else _NOT_KNOWN
            if type(leaf) is not str or not (found := _find(leaf, marks)):
                return leaf
            is_traced = True
            subject.carried |= {text: marks[text] for text in found[1::2]}
            return _marked(leaf, found, marks)

        resolved = rewrite(value, resolve)
        if is_traced or self._saw_state:
            return resolved, []
        marked = (each for each in sources if self._marks(each, subject))
        return resolved, [each for each in marked if not _repeats(value, each)]

    def _marks(self, source: _Source, subject: _Source) -> _Marks:
        if source.own is None:
            source.own = dict(self._own_marks(source))
        # The same text would otherwise pass for that of a namesake which the input came from.
        old, was = source.old, subject.old
        if old and was and old.outputs is None and old.urn not in was.dependencies:
            return {text: mark for text, mark in source.own.items() if type(mark) is not str}
        return source.own

    def _own_marks(self, source: _Source) -> Iterator[tuple[str, Any]]:
        entry, old = source.entry, source.old
        if entry.kind == "component" or self._saw_state:
            return
        before = {**(old.outputs or {}), "id": old.id} if old else {}
        for path, text in _computed(entry):
            is_made_up = text == entry.name or text.startswith(f"{entry.name}-")
            former = unwrap(part(before, path))
            if entry.kind == "read" and not (is_made_up and old and old.id == entry.id):
                continue  # which `origins` accounts for
            if source.is_new or old is None:
                yield from [(text, UNKNOWN)] * is_made_up
            elif type(former) is str and former:
                yield from [(text, re.escape(former))] * (former != text)
            elif is_made_up and old.outputs is not None:
                yield text, _NOT_KNOWN
            elif is_made_up and (entry.label or entry.name != old.name):
                yield text, _respelt(text, entry, old)


def _computed(entry: Entry) -> Iterator[tuple[Path, str]]:
    """The texts among a resource's ID and outputs that do not repeat its inputs."""
    outputs = {**(entry.outputs or {}), "id": entry.id}
    for path, text in leaves(outputs):
        if type(text) is str and text and text != unwrap(part(entry.inputs, path)):
            yield path, text


def _respelt(text: str, entry: Entry, old: Entry) -> str:
    """A placeholder as it may have been under the old name, with or without a namesake's label."""
    is_labelled = entry.label and text.startswith(f"{entry.label}-")
    rest = text.removeprefix(entry.label if is_labelled else entry.name)
    label = re.escape("-" + old.type.rpartition(":")[2].lower())
    return rf"{re.escape(old.name)}(?:{label}\d*)?{re.escape(rest)}"


def _find(text: str, marks: _Marks) -> list[str]:
    """The text in pieces, of which every second is a mark. Empty if it holds none."""
    if text in marks:
        return ["", text, ""]
    present = sorted((mark for mark in marks if mark in text), key=len, reverse=True)
    if not present:
        return []
    pieces = re.split(rf"(?<![^\W_])({'|'.join(map(re.escape, present))})(?![^\W_])", text)
    return pieces if len(pieces) > 1 else []


def _marked(text: str, pieces: list[str], marks: _Marks) -> Any:
    meanings = [marks[piece] for piece in pieces[1::2]]
    if UNKNOWN in meanings:
        return UNKNOWN
    if opaque := next((each for each in meanings if type(each) is Opaque), None):
        return opaque
    parts = (marks[piece] if n % 2 else re.escape(piece) for n, piece in enumerate(pieces))
    return Respelt(text, "".join(parts))


def _repeats(value: Any, source: _Source) -> bool:
    """Whether a value holds something of a resource that needs no translation."""
    entry = source.entry
    known = [leaf for _, leaf in leaves([entry.inputs, entry.urn]) if leaf not in (None, "")]
    known += [text for _, text in _computed(entry) if text not in (source.own or ())]
    return any(
        each in leaf if type(leaf) is type(each) is str else leaf == each
        for _, leaf in leaves(value)
        for each in known
    )
