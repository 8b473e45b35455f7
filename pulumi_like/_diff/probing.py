"""What a second run with other stand-ins, a probe, adds to a comparison.

A stand-in may be hashed, cut, counted or tested on its way to an input. If both sides run, each is
probed: lists are longer, truth values turned and texts changed at both ends. Whatever differs
between the probes depends on the change.

A file has real values, and does not say where they came from. There only the new side is probed,
and an input that differs between its two runs cannot be compared.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from typing import Any

from pulumi_like._diff.listing import Listing
from pulumi_like._diff.origins import APPLY, SETTING, Question, alike
from pulumi_like._diff.steps import LABELS, Diff, Step
from pulumi_like._diff.values import Comparer, Opaque, SavedProvider, opened
from pulumi_like._protocol import urn as urns
from pulumi_like._protocol.values import Secret, Unknown

_COUNTERS = re.compile(r"[0-9a-f]*[0-9][0-9a-f]*|[\W_]")
_PROBED = "seen with other made-up values: it comes from elsewhere, or depends on what has no mock"
_VARIES = "depends on an encrypted setting or on something that has no mock"


def merged(usual: Diff, probed: Diff, declared: Collection[str]) -> Diff:
    """The steps of the usual runs, which have `declared`, and those that only the probes show."""

    def likeness(step: Step) -> object:
        """Only to list less: what the turns of one loop have in common."""
        return step.label, step.type, step.source, _COUNTERS.sub("", step.name), *step.paths

    def gravity(step: Step) -> tuple[int, int]:
        return -LABELS.index(step.label), len(step.paths)

    steps = {(step.urn, step.op == "move"): step for step in usual.steps}
    shown = set(map(likeness, usual.steps))
    for step in probed.steps:
        own = steps.get(key := (step.urn, step.op == "move"))
        if own and (gravity(step) <= gravity(own) or (step.op == "delete" and own.op == "replace")):
            continue
        if step.urn not in declared and likeness(step) in shown:  # one more turn of the same loop
            continue
        shown.add(likeness(step))
        if step.label == "delete":
            reason = "it would be deleted if what has no mock had other values, such as more items"
            steps[key] = Step(
                "unknown", step.urn, step.name, step.type, source=step.source, reasons=[reason]
            )
        else:
            steps[key] = replace(step, reasons=[*step.reasons, _PROBED])
    unprotected = {step.urn: step for step in (*probed.unprotected, *usual.unprotected)}
    kept = [step for urn, step in unprotected.items() if urn in declared]
    return Diff(sorted(steps.values(), key=lambda step: step.urn), usual.notes, kept)


def replaced_questions(before: Listing, after: Listing) -> Iterator[Question]:
    """Those that the new side asks in the place of others that get the same kind of answer."""
    return (
        each for gone, _, new in alike(before.questions, after.questions) if gone for each in new
    )


def stack_urn(project: str, stack: str) -> str:
    """The URN of a step that is about no one resource."""
    return urns.build(stack, project, "", urns.STACK_TYPE, f"{project}-{stack}")


def question_steps(questions: Iterable[Question], urn: str, why: str = "") -> list[Step]:
    """A doubt for each question whose answer cannot be followed. `urn` is the stack's."""
    steps = {}
    for each in questions:
        kind, cause = each.kind, "it is asked something else"
        if kind == SETTING:
            cause = "it has another ciphertext"
        elif kind.startswith(f"{APPLY} "):
            kind, cause = APPLY, "it fails on made-up values, and its code or its data changes"
        reasons = [f"{why or cause}, and what follows from that is not known; a mock would tell"]
        step = Step("unknown", urn, each.name, kind, source=each.source, reasons=reasons)
        steps[kind, each.name, each.source] = step
    return list(steps.values())


def without_a_probe(before: Listing, after: Listing, urn: str) -> list[Step]:
    """The doubts about a run that cannot be repeated, and whose stand-ins are all alike."""
    for side in (before, after):
        if not all(each.is_mocked or each.kind == SETTING for each in side.questions.values()):
            for entry in side.entries.values():
                entry.made_up = [()]
    if before.origin == "run":
        groups = alike(before.questions, after.questions)
        moved = (new or gone for gone, kept, new in groups if kept or (gone and new))
        return question_steps((each for group in moved for each in group), urn)
    made_up = [each for each in after.questions.values() if not each.is_mocked]
    read = {each.type for each in after.entries.values() if each.kind == "read"}
    untraced = [each for each in made_up if each.kind not in read]  # a resource leaves dependencies
    if untraced and before.origin == "state":
        after.unsure = f"may come from {untraced[0].name}, for which a placeholder stood in"
    # What comes from an encrypted setting is masked in a snapshot, and differs from a state's.
    ids = {each.urn: each.id for each in before.entries.values()}
    kept = {
        (each.type, each.name) for each in after.entries.values() if ids.get(each.urn) == each.id
    }
    lookups = (q for q in made_up if q.kind != SETTING and (q.kind, q.name) not in kept)
    return question_steps(lookups, urn, "the file does not say what it was asked")


def mark_made_up(usual: Listing, probe: Listing) -> None:
    for urn, entry in usual.entries.items():
        if other := probe.entries.get(urn):
            found = Comparer().differences(opened(entry.inputs), opened(other.inputs))
            entry.made_up = other.made_up = [each.path for each in found]


def apply_probe(listing: Listing, probe: Listing) -> None:
    """Put in doubt whatever a second run of the same program declared otherwise."""
    for urn, entry in listing.entries.items():
        other = probe.entries.get(urn)
        if other is None:
            entry.doubt = f"its name, or whether it exists, {_VARIES}"
            continue
        keys = entry.inputs | other.inputs
        entry.inputs = {k: _blurred(entry.inputs.get(k), other.inputs.get(k)) for k in keys}
        triggers = entry.replacement_trigger, other.replacement_trigger
        entry.replacement_trigger = _blurred(*triggers)
    listing.possible = [
        entry.urn for entry in probe.entries.values() if entry.urn not in listing.entries
    ]


def _blurred(value: Any, other: Any) -> Any:
    if value == other or type(value) in (Unknown, SavedProvider):  # a probe's code is marked
        return value
    if type(value) is type(other) is Secret:
        return Secret(_blurred(value.value, other.value))
    if type(value) is type(other) is dict and value.keys() == other.keys():
        return {key: _blurred(item, other[key]) for key, item in value.items()}
    if type(value) is type(other) is list and len(value) == len(other):
        return [_blurred(item, twin) for item, twin in zip(value, other, strict=True)]
    return Opaque(_VARIES, optional=value is None or other is None)
