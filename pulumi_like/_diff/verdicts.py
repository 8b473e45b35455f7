"""The engine's rules for one resource that the new program declares."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from pulumi_like._diff.identity import Identities
from pulumi_like._diff.listing import Entry, Listing
from pulumi_like._diff.provenance import Provenance
from pulumi_like._diff.schemas import Schemas
from pulumi_like._diff.values import Comparer, Difference, ignoring, leaves, part, rewrite
from pulumi_like._protocol import paths
from pulumi_like._protocol import urn as urns

#: Inputs of a provider that choose the plugin, and do not configure it.
_PLUGIN_KEYS = ("version", "pluginDownloadURL")


@dataclass
class Comparison:
    entry: Entry
    old: Entry | None
    differences: list[Difference] = field(default_factory=list)
    #: Why it is replaced, why it is updated although no input changes, and why neither is known.
    replacing: list[str] = field(default_factory=list)
    updating: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)

    @property
    def changed(self) -> list[paths.Path]:
        return [each.path for each in self.differences if not each.doubt]

    @property
    def op(self) -> Literal["same", "create", "update", "replace", "unknown"]:
        if self.entry.kind == "read":
            return "unknown" if self.doubts else "same"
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
        if old is not None and entry.kind == "read":
            if old.kind != "read" and (self._before.origin != "state" or old.id != entry.id):
                verdict.doubts.append("it is now only read, which deletes it if the ID is another")
        elif old is not None:
            verdict.differences = self._differences(old, entry, inputs, doubts)
            if old.owed:
                reasons = verdict.replacing if old.owed[0] == "replace" else verdict.updating
                reasons.append(old.owed[1])
            self._apply_options(verdict, old, inputs)
            if entry.kind == "custom":
                self._compare_providers(verdict, old)
        self._provenance.settle(entry, verdict.is_new)
        return verdict

    def _differences(
        self, old: Entry, entry: Entry, inputs: dict[str, Any], doubts: dict[str, str]
    ) -> list[Difference]:
        before = old.inputs
        if entry.kind == "remote" and self._before.origin == "state" and not before:
            return [Difference((key,), "is not in the state") for key in inputs]
        if entry.kind == "provider":
            before, inputs = rewrite(before, _parsed), rewrite(inputs, _parsed)
        for pattern in filter(None, map(paths.parse, entry.ignore_changes)):
            inputs = ignoring(pattern, before, inputs)
        return [
            Difference(
                path, doubt or doubts.get(str(path[0]), "") * (part(before, path) is not None)
            )
            for path, doubt in self._comparer.differences(before, inputs)
        ]

    def _apply_options(self, verdict: Comparison, old: Entry, inputs: dict[str, Any]) -> None:
        entry = verdict.entry
        patterns = list(filter(None, map(paths.parse, entry.replace_on_changes)))
        for path, doubt in verdict.differences:
            if any(paths.covers(pattern, path) for pattern in patterns):
                cause = f"replace_on_changes names {paths.show(path)}"
            elif self._is_marked(entry.type, path, old.inputs, inputs):
                cause = f"its schema says that a change of {paths.show(path)} replaces it"
            else:
                continue
            (verdict.doubts if doubt else verdict.replacing).append(cause)

        if old.replacement_trigger is not None and entry.replacement_trigger is not None:
            triggers = old.replacement_trigger, self._provenance.trigger(entry)
            doubt_ = self._comparer.ignoring_secrecy(*triggers)
            if doubt_:
                verdict.doubts.append(f"its replacement_trigger {doubt_}")
            elif doubt_ is not None:
                verdict.replacing.append("its replacement_trigger changes")

        followed = dict.fromkeys(entry.replace_with, "replace_with")
        for urn, option in (followed | {entry.deleted_with: "deleted_with"}).items():
            if (other := self.verdicts.get(urn)) and other.op == "replace":
                verdict.replacing.append(f"{option} names {other.entry.name!r}, which is replaced")

        if entry.import_id and entry.import_id not in (old.import_id, old.id):
            known = self._before.origin == "state" or old.import_id
            reasons = verdict.replacing if known else verdict.doubts
            reasons.append("import_ replaces it if that is not the ID that it has")

    def _is_marked(self, type_: str, path: paths.Path, *sides: dict[str, Any]) -> bool:
        """An object that comes or goes as a whole may hold a property that the schema marks."""
        inside = (inner for side in sides for inner, _ in leaves(part(side, path), path))
        return any(self._schemas.replaces(type_, each) for each in (path, *inside))

    def _compare_providers(self, verdict: Comparison, old: Entry) -> None:
        provider = self.verdicts.get(verdict.entry.provider)
        if provider is None:
            return
        kept = provider.old is not None and provider.old.urn == old.provider
        was_saved = old.provider in self._before.entries  # a snapshot has no default providers
        differences = self.settings(old, provider.entry)
        if changed := sorted({str(each.path[0]) for each in differences if not each.doubt}):
            cause = f"its provider's {', '.join(changed)} changes"
        elif provider.op == "replace":
            cause = "its provider is replaced"
        elif not (kept or provider.entry.is_default_provider) and (differences or not was_saved):
            cause = "it has another provider"
        else:
            return
        verdict.doubts.append(f"{cause}, and only the provider knows whether that replaces it")

    def settings(self, old: Entry, provider: Entry) -> list[Difference]:
        """How a resource's provider is configured otherwise than the one that it had."""
        key = old.provider, provider.urn
        if key not in self._settings:
            self._settings[key] = []
            if was := self._before.entries.get(old.provider):
                verdict = self.verdicts[provider.urn]
                found = verdict.differences
                if verdict.old is not was:
                    found = self._differences(was, provider, provider.inputs, {})
                self._settings[key] = [each for each in found if each.path[0] not in _PLUGIN_KEYS]
        return self._settings[key]

    def doubtful_settings(self) -> Iterator[str]:
        """A note for each default provider that may or may not be configured as it was."""
        for (_, urn), differences in self._settings.items():
            provider = self._after.entries[urn]
            keys = sorted({str(each.path[0]) for each in differences if each.doubt})
            if keys and provider.is_default_provider:
                names = ", ".join(f"{urns.package_of(provider.type)}:{key}" for key in keys)
                yield f"whether {names} changed is not known; a change may replace resources"


def _parsed(leaf: Any) -> Any:
    """A provider is sent its settings as JSON text, and may save them in either form."""
    try:
        return json.loads(leaf) if type(leaf) is str else leaf
    except (ValueError, RecursionError):
        return leaf
