"""The engine's rules for one resource that the new program declares."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import reduce
from typing import Any, Literal

from pulumi_like._diff.identity import Identities
from pulumi_like._diff.listing import Entry, Listing
from pulumi_like._diff.origins import MERGED, PLUGIN_KEYS
from pulumi_like._diff.provenance import Provenance
from pulumi_like._diff.replacing import Effects
from pulumi_like._diff.schemas import Schemas
from pulumi_like._diff.values import (
    Blob,
    Comparer,
    Difference,
    ignoring,
    leaves,
    opened,
    part,
    rewrite,
    secret_paths,
)
from pulumi_like._protocol import paths
from pulumi_like._protocol import urn as urns
from pulumi_like._tables import letters_in, member, node_of

#: What `replace_on_changes` sees changing in a resource whose last operation failed.
_INIT_ERRORS = ("#initerror",)
_MAY_REPLACE = {
    "d": "whether a change of {} replaces it depends on more than is known here",
    "?": "no table or schema says whether a change of {} replaces it",
}


@dataclass
class Comparison:
    entry: Entry
    old: Entry | None
    differences: list[Difference] = field(default_factory=list)
    #: Why it is replaced, why it is updated although no input changes, and why neither is known.
    replacing: list[str] = field(default_factory=list)
    updating: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    #: Why the changes of its inputs are not known to be made in place.
    risks: list[str] = field(default_factory=list)
    #: The old and the new value at each path that changes, its provider's settings included.
    values: dict[paths.Path, tuple[Any, Any]] = field(default_factory=dict)
    #: Whether the engine replaces those with it that name it in `replace_with` or `deleted_with`.
    is_followed: bool = False
    #: Whether its replacement starts by deleting it. None if only its provider knows.
    is_deleted_first: bool | None = False

    @property
    def changed(self) -> list[paths.Path]:
        return [each.path for each in self.differences if not each.doubt]

    @property
    def op(self) -> Literal["same", "create", "update", "replace", "unknown"]:
        if self.entry.kind == "read":
            return "replace" if self.replacing else "unknown" if self.doubts else "same"
        if self.old is None or self.old.kind == "read":
            return "unknown" if self.entry.doubt else "create"
        if self.old.owed and self.old.owed[0] == "create":
            return "create"
        if self.replacing:
            return "replace"
        if self.changed or self.updating:
            return "update"
        return "unknown" if self.differences or self.doubts else "same"

    @property
    def is_new(self) -> bool:
        """Whether the resource gets another ID and other outputs."""
        return self.entry.kind != "read" and (self.old is None or self.op in ("create", "replace"))


class Judge:
    """Takes the new resources one by one, each after its parent, provider and dependencies."""

    def __init__(self, before: Listing, after: Listing, schemas: Schemas) -> None:
        self._before, self._after, self._schemas = before, after, schemas
        self._provenance = Provenance(after.saw_state)
        self._comparer = Comparer(after.unsure, before.origin == "state")
        self.identities = Identities(before.entries)
        self.verdicts: dict[str, Comparison] = {}
        self._settings: dict[tuple[str, str], list[Difference]] = {}

    def add(self, entry: Entry) -> Comparison:
        old = self.identities.match(entry)
        verdict = self.verdicts[entry.urn] = Comparison(entry, old)
        inputs, doubts = self._provenance.inputs(entry, old)
        if entry.doubt:
            verdict.doubts.append(entry.doubt)
        if old is not None and old.kind != "read" and entry.kind == "read":
            self._give_up(verdict, old)
        elif old is not None and entry.kind != "read":
            self._compare_inputs(verdict, old, inputs, doubts)
            if old.owed:
                reasons = verdict.replacing if old.owed[0] == "replace" else verdict.updating
                reasons.append(old.owed[1])
            self._apply_options(verdict, old)
            if entry.kind == "custom":
                self._compare_providers(verdict, old)
            self.follow_old_options(verdict)
        is_another = entry.kind == "read" and old is not None and old.id not in ("", entry.id)
        self._provenance.settle(entry, verdict.is_new or (is_another and not verdict.doubts))
        return verdict

    def _give_up(self, verdict: Comparison, old: Entry) -> None:
        """A resource is now only read. The engine keeps the old one if that has the same ID."""
        if (self._before.origin == "state" and old.id != verdict.entry.id) or old.kind != "custom":
            verdict.replacing.append("it is now read by another ID, which deletes the old one")
            verdict.is_followed = True
        elif self._before.origin != "state" and (
            not old.import_id or old.import_id != verdict.entry.id
        ):
            verdict.doubts.append("it is now only read, which deletes it if the ID is another")

    def _sides(self, old: Entry, entry: Entry, inputs: dict[str, Any]) -> tuple[Any, Any]:
        """The old and the new inputs, as they compare."""
        before = old.inputs
        if entry.kind == "provider":
            before, inputs = rewrite(before, _parsed), rewrite(inputs, _parsed)
        for pattern in _patterns(entry.ignore_changes):
            inputs = ignoring(pattern, before, inputs)
        return before, inputs

    def _compare_inputs(
        self, verdict: Comparison, old: Entry, inputs: dict[str, Any], doubts: dict[str, str]
    ) -> None:
        entry = verdict.entry
        before, after = self._sides(old, entry, inputs)
        if entry.kind == "remote" and self._before.origin == "state" and not before:
            verdict.differences = [Difference((key,), "is not in the state") for key in inputs]
            return
        for path, doubt in self._comparer.differences(before, after):
            was = part(before, path)
            doubt = doubt or doubts.get(str(path[0]), "") * (was is not None)
            verdict.differences.append(Difference(path, doubt))
            verdict.values |= {} if doubt else {path: (was, part(after, path))}
        if entry.kind == "custom":
            self._weigh(verdict, old, before, after)
        elif entry.kind == "remote" and verdict.changed and not entry.is_constructed:
            verdict.risks.append("its library did not run, and may replace or delete its children")
        elif entry.kind == "component" and not verdict.differences:
            is_same = set(secret_paths(before)) == set(secret_paths(after))
            verdict.updating += ["an input becomes secret, or stops being so"] * (not is_same)

    def _weigh(self, verdict: Comparison, old: Entry, before: Any, after: Any) -> None:
        """Say which of the differences replace the resource, and which may."""
        entry = verdict.entry
        if not verdict.differences and old.ignore_changes == entry.ignore_changes:
            return
        named, declared = _patterns(entry.replace_on_changes), self._schemas.declared
        for path, doubt in verdict.differences:
            was, now = opened(part(before, path)), opened(part(after, path))
            inside = [path, *(each.path for each in self._comparer.differences(was, now, path))]
            reasons = verdict.risks if doubt else verdict.replacing
            if any(paths.covers(pattern, each) for pattern in named for each in inside):
                reasons.append(f"replace_on_changes names {paths.show(path)}")
            if was is None or now is None:  # what comes or goes as a whole may hold such an input
                inside += [each for each, _ in leaves(was or now, path)]
            if any(paths.covers(p, each) for p in declared.get(entry.type, ()) for each in inside):
                reasons.append(f"a change of {paths.show(path)} replaces it")

        provider = self.verdicts.get(entry.provider)
        settings = rewrite(provider.entry.inputs, _parsed) if provider else {}
        tables = self._schemas.tables(entry.type)
        made_up = [*old.made_up, *entry.made_up]
        for side in (old, entry) if self._before.origin != "state" else ():
            made_up += [
                (key,)
                for key, urns in side.property_dependencies.items()
                if urns and type(opened(side.inputs.get(key))) not in (dict, list)
            ]
        effects = Effects(self._comparer, before, after, settings, made_up)
        certain = {path[0] for path in verdict.changed}
        found: dict[str, dict[str, None]] = {"u": {}, "r": {}, "d": {}, "?": {}}
        for key in dict.fromkeys(str(each.path[0]) for each in verdict.differences):
            for path, letter in effects.of(key, tables):
                found["d" if letter == "r" and key not in certain else letter][paths.show(path)] = (
                    None
                )
        verdict.replacing += [f"a change of {', '.join(found['r'])} replaces it"] * bool(found["r"])
        verdict.risks += [
            t.format(", ".join(found[k])) for k, t in _MAY_REPLACE.items() if found[k]
        ]

        # The state may have any value there, and only an export says which.
        table, ignored = node_of(entry.type), _patterns(entry.ignore_changes)
        for pattern in _patterns(old.ignore_changes) if self._before.origin != "state" else ():
            if table and not any(paths.covers(each, pattern) for each in ignored):
                keys = (step for step in pattern if type(step) is str)
                if letters_in(reduce(member, keys, table)) & {"r", "d"}:
                    shown = paths.show(pattern)
                    verdict.doubts.append(f"{shown} is no longer ignored, and may now replace it")

    def _apply_options(self, verdict: Comparison, old: Entry) -> None:
        entry = verdict.entry
        if (old.kind == "custom") != (entry.kind == "custom") and old.kind != "read":
            becomes = "resource of a provider" if entry.kind == "custom" else "component"
            verdict.replacing.append(f"it becomes a {becomes}")
        has_failed = old.owed and old.owed[0] == "update"
        named = _patterns(entry.replace_on_changes)
        if has_failed and any(paths.covers(pattern, _INIT_ERRORS) for pattern in named):
            verdict.replacing.append("replace_on_changes has `*`, which covers that failure")

        if old.replacement_trigger is not None and entry.replacement_trigger is not None:
            doubt = self._comparer.whole(old.replacement_trigger, self._provenance.trigger(entry))
            if doubt:
                verdict.doubts.append(f"its replacement_trigger {doubt}")
            elif doubt is not None:
                verdict.replacing.append("its replacement_trigger changes")

        for urn, option in _followed(entry).items():
            if (other := self.verdicts.get(urn)) and other.is_followed:
                verdict.replacing.append(f"{option} names {other.entry.name!r}, which is replaced")

        if entry.import_id and entry.import_id != (old.import_id or old.id) and old.kind != "read":
            if self._before.origin == "state" or old.import_id or old.kind != "custom":
                verdict.replacing.append("import_ names another ID, which deletes the old one")
            else:
                verdict.doubts.append("import_ may replace it, if that is not the ID that it has")
        elif old.kind != "read" and (verdict.replacing or verdict.op == "create"):
            verdict.is_followed, verdict.is_deleted_first = True, entry.delete_before_replace

    def follow_old_options(self, verdict: Comparison) -> None:
        """What is deleted before its replacement takes those along that named it in the state."""
        old = verdict.old
        for urn, option in _followed(old).items() if old and not verdict.replacing else ():
            other = self.verdicts.get(self.identities.successor.get(urn, ""))
            if other is None or other.is_deleted_first is False:
                continue
            cause = f"its old {option} names {other.entry.name!r}, which is replaced"
            if other.is_deleted_first:
                verdict.replacing.append(f"{cause} and deleted first")
                verdict.is_deleted_first = True
            elif (doubt := f"{cause}; if that is deleted first, so is this") not in verdict.doubts:
                verdict.doubts.append(doubt)

    def _compare_providers(self, verdict: Comparison, old: Entry) -> None:
        provider = self.verdicts.get(verdict.entry.provider)
        if provider is None or old.kind != "custom":
            return
        kept = provider.old is not None and provider.old.urn == old.provider
        was = self._before.entries.get(old.provider)  # a snapshot has no default providers
        package, moving = urns.package_of(provider.entry.type), []
        differences = self.settings(old, provider.entry)
        for key in sorted({str(each.path[0]) for each in differences if not each.doubt}):
            if self._is_in_place(verdict.entry, provider.entry, key):
                table = node_of(verdict.entry.type) or {}
                if MERGED.get((package, key)) in table:
                    verdict.updating.append(f"its provider's {key} changes")
            elif was:
                moving.append(key)
                sides = (rewrite(side.inputs.get(key), _parsed) for side in (was, provider.entry))
                verdict.values[f"{package}:{key}",] = next(sides), next(sides)
        if moving:
            cause = f"its provider's {', '.join(moving)} changes"
        elif provider.op == "replace":
            cause = "its provider is replaced"
        elif not (kept or provider.entry.is_default_provider) and (
            not was or any(each.doubt for each in differences)
        ):
            cause = "it has another provider"
        else:
            return
        verdict.doubts.append(f"{cause}, and only the provider knows whether that replaces it")

    def _is_in_place(self, entry: Entry, provider: Entry, setting: str) -> bool:
        """Whether a change of a provider's setting is known to leave a resource where it is."""
        if merged := MERGED.get((urns.package_of(provider.type), setting)):
            table = node_of(entry.type)
            return bool(
                table and (merged not in table or letters_in(member(table, merged)) == {"u"})
            )
        return letters_in(member(node_of(provider.type) or {"": "?"}, setting)) == {"u"}

    def settings(self, old: Entry, provider: Entry) -> list[Difference]:
        """How a resource's provider is configured otherwise than the one that it had."""
        key = old.provider, provider.urn
        if key not in self._settings:
            self._settings[key] = []
            if was := self._before.entries.get(old.provider):
                verdict = self.verdicts[provider.urn]
                found = verdict.differences
                if verdict.old is not was:
                    found = list(
                        self._comparer.differences(*self._sides(was, provider, provider.inputs))
                    )
                self._settings[key] = [each for each in found if each.path[0] not in PLUGIN_KEYS]
        return self._settings[key]

    def doubtful_settings(self) -> Iterator[str]:
        """A note for each default provider that may or may not be configured as it was."""
        for (_, urn), differences in self._settings.items():
            provider = self._after.entries[urn]
            keys = sorted({str(each.path[0]) for each in differences if each.doubt})
            if keys and provider.is_default_provider:
                names = ", ".join(f"{urns.package_of(provider.type)}:{key}" for key in keys)
                yield f"whether {names} changed is not known; a change may replace resources"


def may_replace_with_files(entry: Entry, schemas: Schemas) -> bool:
    """Whether it is not known to be updated in place when the contents of its assets change."""
    keys = {str(path[0]) for path, leaf in leaves(entry.inputs) if type(leaf) is Blob}
    letters = [
        {x for key in keys for x in letters_in(member(t, key))} for t in schemas.tables(entry.type)
    ]
    named = (
        paths.overlaps(each, (key,)) for each in _patterns(entry.replace_on_changes) for key in keys
    )
    return {"u"} not in letters or any(named)


def _patterns(texts: Sequence[str]) -> list[paths.Path]:
    return list(filter(None, map(paths.parse, texts)))


def _followed(entry: Entry) -> dict[str, str]:
    """The URNs of the resources that one is replaced with, each with the option that says so."""
    return dict.fromkeys(entry.replace_with, "replace_with") | {entry.deleted_with: "deleted_with"}


def _parsed(leaf: Any) -> Any:
    """A provider is sent its settings as JSON text, and may save them in either form."""
    try:
        return json.loads(leaf) if type(leaf) is str else leaf
    except (ValueError, RecursionError):
        return leaf
