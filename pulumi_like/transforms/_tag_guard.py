"""Keeps `default_tags` from replacing a resource whose tags cannot be changed in place.

The engine is told to ignore changes of all its tags, since a key that `default_tags` has dropped
cannot be named. The resource's own tags then go into `replacement_trigger`, so that a change of
those still replaces it. Where that would not be exact, only the added keys are ignored.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from pulumi_like._protocol import paths
from pulumi_like._protocol.urn import package_of
from pulumi_like._rules.transform.rule import SelectedResource
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._runtime.site import NOWHERE
from pulumi_like._sdk.model.run import current_run
from pulumi_like._sdk.values.names import parse_path, wire_keys
from pulumi_like._tables import NOT_KNOWN, PACKAGES, letters_in, member, node_of

_IN_A_PACK = (
    "adding tags may replace it, and a policy pack cannot tell the engine to ignore them; "
    "call default_tags in the program too, or select other types"
)


class Guard:
    """Make one before the tags are added."""

    def __init__(self, r: SelectedResource, path: str) -> None:
        self._r, self._path = r, path
        self._wire = self._parsed([path])[0]
        self._letters = _letters(r.type, self._wire)
        try:
            self._named, self._is_in_pack = self._parsed(r.opts.replace_on_changes), False
        except ProgramError:  # a pack is not told that option
            self._named, self._is_in_pack = [], True
            self._letters -= {"?"}
        is_named = any(paths.overlaps(each, self._wire) for each in self._named)
        self._is_risky = is_named or bool(self._letters - {"u"})
        self._ignored = self._parsed(r.opts.ignore_changes) if self._is_risky else []
        self._is_ignored = any(paths.covers(each, self._wire) for each in self._ignored)
        #: How much of the path the resource has by itself, and how many tags.
        self._depth, self._own = 0, 0
        with r._reader.trusted():
            for way in accumulate(path.split("."), "{}.{}".format) if self._is_risky else ():
                if (value := r.get(way)) is not None:
                    self._depth += 1
                    self._own = len(value) if way == path and isinstance(value, dict | list) else 0

    def _parsed(self, texts: Sequence[str] | None) -> list[paths.Path]:
        return [wire_keys(parse_path(each), self._r._input_shape(), False) for each in texts or ()]

    def leaves_alone(self) -> bool:
        """A pack sees the inputs after `ignore_changes`, and what it adds is not ignored."""
        return self._is_in_pack and self._is_ignored

    def ignore(self, added: list[str], is_list: bool) -> None:
        """Call it with the keys that were added."""
        r, wire = self._r, self._wire
        if not self._is_risky or self._is_ignored or (self._is_in_pack and not added):
            return
        if self._is_in_pack:
            r.reject(_IN_A_PACK)
        is_certain = self._letters == {"r"} or any(
            paths.covers(each, (*wire, paths.ANY)) for each in self._named
        )
        has_trigger = (
            is_certain
            and r.opts.replacement_trigger is None
            and not any(paths.overlaps(each, wire) for each in self._ignored)
            and "REPLACEMENT_TRIGGER" in current_run().engine.features
        )
        if added and not is_certain:
            _tell(r.type)
        if has_trigger:
            r.opts.replacement_trigger = {"ownTags": self._own_tags(added)}
        if has_trigger or is_list or self._depth < len(wire):
            # The engine ignores nothing inside a map that the old inputs lack.
            ignored = [wire[: self._depth + 1]] if has_trigger or added else []
        else:
            ignored = [(*wire, key) for key in added]
        r.opts.ignore_changes = [*(r.opts.ignore_changes or ()), *map(paths.format_path, ignored)]

    def _own_tags(self, added: list[str]) -> Any:
        """Reading them makes the trigger secret if one of them is."""
        tags = self._r.get(self._path) if self._depth == len(self._wire) else None
        if isinstance(tags, list):
            return [dict(each) for each in tags[: self._own]] or None
        if isinstance(tags, dict):
            return {key: tags[key] for key in tags if key not in added} or None
        return tags


def _tell(type_: str) -> None:
    report, said = current_run().report, (type_, NOWHERE)
    if said not in report.said:
        report.said.add(said)
        why = f"it is not known whether a change of tags replaces a {type_}"
        report.log("INFO", f"default_tags tags only new resources of one type: {why}")


def _letters(type_: str, wire: paths.Path) -> set[str]:
    """What a change of a type's tags may do, by its table."""
    node = node_of(type_)
    if node is None:
        return set(NOT_KNOWN) if package_of(type_) in PACKAGES else set()
    letters = set()
    for name in wire:
        node = member(node, str(name))
        letters.add(node[""][1])
    return letters_in(node) | (letters - {"u"})
