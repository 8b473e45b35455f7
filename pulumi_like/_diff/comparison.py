"""Compares two lists of resources, and says what the engine would do to get from one to the other.

Each side is a `Listing`, made from a run (`runs`) or from a snapshot or a state (`readers`). The
new resources are taken in the order of registration, so each comes after all that it depends on:

1. `identity` finds the old resource that it is, by its URN or through an alias.
2. `provenance` works out what the inputs mean that came from other resources.
3. `values` compares the inputs. Each is the same, changed, or in doubt.
4. `verdicts` applies the options, and `replacing` the tables and schemas.

An old resource that no new one turned out to be is deleted. No order is planned and no state kept.

A run without a cloud makes values up for lookups, other stacks and encrypted settings. Those are
compared by where they come from (`origins`). `pulumi-like diff` derives each from its origin
(`improvising`), runs both sides again with others (`probing`), and doubts a change of code that did
not run (`unrun`). It gives the new program the old side's IDs and outputs too (`deployed`), by
taking steps 1 to 4 for each resource as it is registered.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from pulumi_like._diff.display import shown
from pulumi_like._diff.identity import renames
from pulumi_like._diff.listing import Entry, Listing
from pulumi_like._diff.schemas import Schemas
from pulumi_like._diff.steps import Diff, Op, Step
from pulumi_like._diff.values import rewrite
from pulumi_like._diff.verdicts import Comparison, Judge
from pulumi_like._monitor.results.records import Change
from pulumi_like._protocol import paths
from pulumi_like._protocol import urn as urns
from pulumi_like._protocol.masking import Secrets

#: The options that can cause a step without a change of any input.
_CAUSING = ("provider", "replace_on_changes", "replacement_trigger", "replace_with", "import_")
#: The options that decide what a later delete does.
_GUARDS = ("protect", "retain_on_delete")
#: Local components that declare whatever objects a function of their provider gives.
_RENDERED = (
    *("kubernetes:helm.sh/v3:Chart", "kubernetes:kustomize:Directory"),
    *("kubernetes:yaml:ConfigFile", "kubernetes:yaml:ConfigGroup"),
)


def compare(before: Listing, after: Listing, schemas: Schemas) -> Diff:
    """The steps from one listing to another, which must come from a run."""
    judge = Judge(before, after, schemas)
    verdicts = [judge.add(entry) for entry in after.entries.values()]
    verdicts = [each for each in verdicts if not each.entry.is_default_provider]
    for verdict in verdicts:  # the old options may name a resource that now comes later
        judge.follow_old_options(verdict)
    secrets = Secrets()
    secrets.add([before.secrets, after.secrets])
    steps = [step for verdict in verdicts for step in _steps(verdict, judge, secrets)]
    if not after.partial:
        steps += _Removals(before, after, judge).steps()
        steps = _with_aliases(steps, before, after, judge)
    steps.sort(key=lambda step: step.urn)
    notes = [*_notes(before, after), *judge.doubtful_settings(), *sorted(_guard_notes(verdicts))]
    losing = (each.entry for each in verdicts if each.old and each.old.protect > each.entry.protect)
    change = Diff(steps, notes, [_step("unprotect", entry) for entry in losing])
    return _masked(change, secrets) if before.secrets or after.secrets else change


def _step(op: Op, entry: Entry, cause: Change | None = None, **fields: Any) -> Step:
    if cause is not None:
        fields |= {"transform": cause.transform, "transform_source": cause.source}
    return Step(op, entry.urn, entry.name, entry.type, source=entry.source, **fields)


def _steps(verdict: Comparison, judge: Judge, secrets: Secrets) -> Iterator[Step]:
    entry, old, op = verdict.entry, verdict.old, verdict.op
    if rival := judge.identities.conflicts.get(entry.urn):
        reason = f"the engine refuses it: through an alias, it and {rival} are the same resource"
        yield _step("unknown", entry, reasons=[reason], refused=True)
        return
    if old is not None and old.urn != entry.urn and old.kind != "read":
        cause = next((each for each in entry.changes if each[2:4] == ("option", "aliases")), None)
        yield _step("move", entry, cause, old_urn=old.urn)
    if op == "same":
        return
    doubtful = [each for each in verdict.differences if each.doubt]
    risks = verdict.risks if op == "update" else []
    reasons = [*dict.fromkeys(verdict.replacing), *verdict.updating, *risks, *verdict.doubts]
    values = [row for path, pair in verdict.values.items() for row in shown(path, *pair, secrets)]
    reasons += [f"{paths.show(each.path)} {each.doubt}" for each in doubtful]
    changed = list(map(paths.show, verdict.changed))
    unknown = [paths.show(each.path) for each in doubtful]
    if op == "unknown":
        yield _step(op, entry, _cause(verdict), paths=unknown, reasons=reasons, values=values)
    elif op == "create" or old is None:
        imported = ["it is imported"] if entry.import_id else []
        yield _step(op, entry, reasons=verdict.updating + imported)
    else:
        refused = op == "replace" and old.protect and entry.protect
        yield _step(
            op,
            entry,
            _cause(verdict),
            paths=changed,
            unknown_paths=unknown,
            reasons=reasons + ["it is protected, so the engine refuses to replace it"] * refused,
            values=values,
            may_replace=op == "update" and bool(risks or verdict.doubts),
            refused=refused,
            retained=op == "replace" and old.retain_on_delete,
        )


def _cause(verdict: Comparison) -> Change | None:
    """An edit by a transform that only one side has, and that explains the step."""
    old: Sequence[Change] = verdict.old.changes if verdict.old else ()
    new = verdict.entry.changes
    by_option = verdict.replacing or verdict.doubts
    for changes, others in ((new, old), (old, new)):
        known = {repr((each.kind, each.path, each.after)) for each in others}
        for change in changes[::-1]:
            if repr((change.kind, change.path, change.after)) in known:
                continue
            edited = paths.parse(change.path)
            if change.kind == "option":
                if by_option and change.path in _CAUSING:
                    return change
            elif edited and any(paths.overlaps(edited, path) for path in verdict.changed):
                return change
    return None


class _Removals:
    """The steps for old resources that the new program does not declare."""

    def __init__(self, before: Listing, after: Listing, judge: Judge) -> None:
        self._before, self._after, self._successor = before, after, judge.identities.successor
        #: The types of new resources whose names or number may really be others.
        self._uncertain = {
            urns.parse(entry.urn).qualified_type: entry.doubt
            for entry in after.entries.values()
            if entry.doubt and entry.urn not in before.entries
        }
        self._possible = set(after.possible)
        self._parents = {entry.parent for entry in after.entries.values() if entry.kind == "custom"}

    def steps(self) -> Iterator[Step]:
        for old in self._before.leftovers:
            yield _step("delete", old, reasons=["an earlier replacement left it to be deleted"])
        for old in self._before.entries.values():
            if old.urn in self._successor or old.is_default_provider or old.kind == "read":
                continue
            if doubt := self._doubt(old):
                yield _step("unknown", old, reasons=[f"it is not declared here, but {doubt}"])
                continue
            reasons = ["it is protected, so the engine refuses to delete it"] * old.protect
            reasons += ["retain_on_delete leaves it in the cloud"] * old.retain_on_delete
            yield _step(
                "delete", old, reasons=reasons, refused=old.protect, retained=old.retain_on_delete
            )

    def _doubt(self, old: Entry) -> str:
        parent, seen = old.parent, set()
        while self._before.origin == "state" and parent and parent not in seen:
            seen.add(parent)
            new = self._after.entries.get(self._successor.get(parent, ""))
            if new is not None and new.kind == "remote" and not new.is_constructed:
                return f"the library of {new.name!r} may declare it, and did not run"
            if new is not None and new.type in _RENDERED and new.urn not in self._parents:
                return f"the provider may render it from {new.name!r}, and was not asked"
            parent = self._before.entries[parent].parent if parent in self._before.entries else ""
        if old.urn in self._possible:
            return "it is with other placeholders"
        return old.doubt or self._uncertain.get(urns.parse(old.urn).qualified_type, "")


def _with_aliases(steps: list[Step], before: Listing, after: Listing, judge: Judge) -> list[Step]:
    successor = judge.identities.successor
    gone = {step.urn for step in steps if step.op == "delete" and step.urn not in successor}
    deleted = [entry for urn, entry in before.entries.items() if urn in gone]
    new = {step.urn for step in steps if step.op == "create" and step.urn not in before.entries}
    created = [entry for urn, entry in after.entries.items() if urn in new]
    aliases = {}
    for old, entry, alias in renames(deleted, created, judge.identities.former):
        aliases[old.urn] = aliases[entry.urn] = alias or None
    return [
        replace(step, alias=aliases[step.urn]) if step.urn in aliases else step for step in steps
    ]


def _guard_notes(verdicts: list[Comparison]) -> Iterator[str]:
    for verdict in verdicts:
        entry = verdict.entry
        for option in _GUARDS if verdict.old and entry.kind != "read" else ():
            if (value := getattr(entry, option)) != getattr(verdict.old, option):
                yield f"{entry.type} {entry.name!r} {'gains' if value else 'loses'} {option}"


def _notes(before: Listing, after: Listing) -> Iterator[str]:
    if after.partial:
        yield "the program failed, so these steps are incomplete and no delete is shown"
    elif after.skipped_applies:
        yield "applies on unknown values did not run: a resource declared in one shows as deleted"
    if not after.saw_state and not all(each.is_mocked for each in after.questions.values()):
        yield "a change in a branch that placeholders did not take is not seen; the command sees it"
    remote = {e.type for e in after.entries.values() if e.kind == "remote" and not e.is_constructed}
    if remote:
        yield f"the children of {', '.join(sorted(remote))} are not compared: no library ran"
    if before.origin == "snapshot" and any(
        each.is_default_provider and each.inputs.keys() - {"version"}
        for each in after.entries.values()
    ):
        yield "a snapshot has no settings of default providers, so a change of those is not seen"


def _masked(diff: Diff, secrets: Secrets) -> Diff:
    """A name or a key may be made from a secret."""

    def mask(leaf: Any) -> Any:
        return secrets.mask(leaf, short_ones=False) if type(leaf) is str else leaf

    def masked(steps: list[Step]) -> list[Step]:
        return [Step(**rewrite(vars(step), mask) | {"op": step.op}) for step in steps]

    return Diff(masked(diff.steps), rewrite(diff.notes, mask), masked(diff.unprotected))
