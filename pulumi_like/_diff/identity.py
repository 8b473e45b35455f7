"""Which old resource a new one is, by the engine's rules for URNs and aliases."""

from __future__ import annotations

import json
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from typing import Any

from pulumi_like._diff.listing import Entry
from pulumi_like._protocol import urn as urns


class Identities:
    """Takes the new resources one by one, each after its parent."""

    def __init__(self, before: Mapping[str, Entry]) -> None:
        self._before = before
        #: The old URN of each new resource that has one, and the reverse.
        self.former: dict[str, str] = {}
        self.successor: dict[str, str] = {}
        #: For a new resource, another that aliases make the same. The engine refuses that.
        self.conflicts: dict[str, str] = {}

    def match(self, entry: Entry) -> Entry | None:
        candidates = _candidates(entry, self.former)
        found = next((urn for urn in candidates if urn in self._before), None)
        if found is None:
            return None
        if found in self.successor:
            self.conflicts[entry.urn] = self.successor[found]
            return None
        namesake = "" if found == entry.urn else self._under_former_parent(entry)
        if namesake not in ("", found):
            self.conflicts[entry.urn] = namesake  # the parent's move gives it this very URN
            return None
        self.former[entry.urn], self.successor[found] = found, entry.urn
        return self._before[found]

    def _under_former_parent(self, entry: Entry) -> str:
        """The old resource of this type and name under the parent, if there is one."""
        parent = self.former.get(entry.parent, "")
        urn = urns.build(*urns.parse(entry.urn)[:2], parent, entry.type, entry.name)
        return urn if urn in self._before and self._before[urn].parent == parent != "" else ""


def _candidates(entry: Entry, former: Mapping[str, str]) -> Iterator[str]:
    """A resource's own URN, then its aliases, then each of those under the parent's old URN."""
    own = [entry.urn, *filter(None, (_urn_of(alias, entry, former) for alias in entry.aliases))]
    yield from own
    former_parent = former.get(entry.parent, entry.parent)
    if former_parent == entry.parent:
        return
    parent, old_parent = urns.parse(entry.parent), urns.parse(former_parent)
    for alias in map(urns.parse, own):
        name = alias.name
        if name.startswith(parent.name):  # children are often named after their parent
            name = old_parent.name + name.removeprefix(parent.name)
        yield urns.build(old_parent.stack, old_parent.project, former_parent, alias.type, name)


def _urn_of(alias: str | Mapping[str, Any], entry: Entry, former: Mapping[str, str]) -> str:
    """Empty for an alias that cannot name anything."""
    if isinstance(alias, str):
        return alias if _is_urn(alias) else ""
    now = urns.parse(entry.urn)
    parent = "" if alias.get("noParent") else entry.parent
    if named := alias.get("parentUrn"):
        parent = former.get(named, named)
    if parent and not _is_urn(parent):
        return ""
    stack, project = alias.get("stack", now.stack), alias.get("project", now.project)
    if parent and urns.parse(parent).type != urns.STACK_TYPE:  # whatever the alias says
        stack, project = urns.parse(parent)[:2]
    return urns.build(
        stack, project, parent, alias.get("type", entry.type), alias.get("name", entry.name)
    )


def _is_urn(text: str) -> bool:
    try:
        urns.parse(text)
    except urns.UrnError:
        return False
    return True


#: What a deleted and a created resource may have in common, the most telling first.
_LIKENESSES: Sequence[Callable[[Entry], Hashable]] = (
    lambda entry: (entry.type, entry.name),
    lambda entry: (entry.type, repr(entry.inputs)),
    lambda entry: (entry.kind, entry.name),
    lambda entry: entry.type,
)


def renames(
    deleted: Sequence[Entry], created: Sequence[Entry], former: Mapping[str, str]
) -> Iterator[tuple[Entry, Entry, str]]:
    """The deleted and created resources that look like one, each with the alias that says so.

    This is advice only. A child has no alias if that of its parent would cover it.
    """
    old, new = ({entry.urn: entry for entry in side} for side in (deleted, created))
    pairs: dict[str, Entry] = {}
    for likeness in _LIKENESSES:
        gone = _unique(old, likeness)
        for key, entry in _unique(new, likeness).items():
            if key in gone:
                pairs[new.pop(entry.urn).urn] = old.pop(gone[key].urn)
        for entry in created:  # what a parent's alias would bring along
            if entry.urn in new and entry.parent in pairs:
                moved = {entry.parent: pairs[entry.parent].urn}
                found = (urn for urn in _candidates(entry, moved) if urn in old)
                if urn := next(found, None):
                    pairs[new.pop(entry.urn).urn] = old.pop(urn)
    advised = {**former, **{urn: was.urn for urn, was in pairs.items()}}
    for entry in created:
        if was := pairs.get(entry.urn):
            yield was, entry, "" if was.urn in _candidates(entry, advised) else _alias(was, entry)


def _unique(
    entries: Mapping[str, Entry], likeness: Callable[[Entry], Hashable]
) -> dict[Hashable, Entry]:
    groups: dict[Hashable, list[Entry]] = {}
    for entry in entries.values():
        groups.setdefault(likeness(entry), []).append(entry)
    return {key: group[0] for key, group in groups.items() if len(group) == 1}


def _alias(old: Entry, new: Entry) -> str:
    """Python that holds for every stack of the project."""
    before, after = urns.parse(old.urn), urns.parse(new.urn)
    fields = {"name": "name", "type_": "type", "project": "project", "stack": "stack"}
    arguments = [
        f"{keyword}={_quoted(getattr(before, field))}"
        for keyword, field in fields.items()
        if getattr(before, field) != getattr(after, field)
    ]
    ancestry = before.qualified_type.rpartition("$")[0]
    if ancestry != after.qualified_type.rpartition("$")[0]:
        name = urns.parse(old.parent).name if old.parent else ""
        parent = f"pulumi.create_urn({_quoted(name)}, {_quoted(ancestry)})"
        arguments.append(f"parent={parent if ancestry else 'pulumi.ROOT_STACK_RESOURCE'}")
    return f"pulumi.Alias({', '.join(arguments)})"


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
