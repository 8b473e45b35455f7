"""The result of a comparison."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal, get_args

Op = Literal["create", "update", "replace", "delete", "move", "unknown", "unprotect"]

OPS: tuple[Op, ...] = get_args(Op)
SIGNS = dict(zip(OPS, ("+", "~", "+-", "-", ">", "?", "!"), strict=True))
#: The labels of steps, the most dangerous first.
LABELS = (
    *("delete", "replace", "may replace", "unknown", "unprotect"),
    *("retain", "update", "create", "move"),
)
NOTICE = "What replaces comes from tables and schemas. No provider or cloud was asked."


@dataclass(frozen=True)
class Step:
    """One thing that would happen to one resource. It holds no secret."""

    #: "create", "update", "replace", "delete", "move" or "unknown".
    op: Op
    #: The new URN, or for a delete the old one.
    urn: str
    name: str
    type: str
    #: The inputs that change, in wire names such as `tags.team`. For "unknown", those that may.
    paths: list[str] = field(default_factory=list)
    #: The line that declares the resource, as `file:line`. For a delete, the line that did.
    source: str = ""
    #: The name of the transform that caused the step, if one did.
    transform: str | None = None
    #: Where that transform is written, as `file:line`.
    transform_source: str | None = None
    #: For a move, the URN that the resource had.
    old_urn: str | None = None
    #: For an update or a replacement, further inputs that may change.
    unknown_paths: list[str] = field(default_factory=list)
    #: What the paths alone do not explain, in words.
    reasons: list[str] = field(default_factory=list)
    #: Whether the engine would refuse the step and fail, as it does to delete a protected resource.
    refused: bool = False
    #: Whether `retain_on_delete` leaves the old resource in the cloud.
    retained: bool = False
    #: For a delete and a create that look like a rename, the alias that would make them a move.
    alias: str | None = None
    #: For an update, whether it is not known to be made in place.
    may_replace: bool = False
    #: What changes, as maps with the texts `path`, `before` and `after`. Secrets are masked.
    values: list[dict[str, str]] = field(default_factory=list)

    @property
    def label(self) -> str:
        """As reports name it: the `op`, "may replace", or "retain" for a retained delete."""
        if self.op == "delete" and self.retained and not self.refused:
            return "retain"
        return "may replace" if self.may_replace else self.op

    def __repr__(self) -> str:
        paths = f": {', '.join(self.paths)}" if self.paths else ""
        return f"<{self.op} {self.type} {self.name!r}{paths}>"

    def details(self, values: bool = True) -> list[str]:
        """What a report says below the step's own line, with the values or only their paths."""
        lines = [f"was {self.old_urn.split('::', 2)[2]}"] if self.old_urn else []
        if values and self.values:
            lines += ["{path}: {before} -> {after}".format(**each) for each in self.values]
        elif self.paths and self.op != "unknown":
            lines.append(f"changes {', '.join(self.paths)}")
        if self.transform:
            lines.append(f"caused by the transform {self.transform} ({self.transform_source})")
        lines += self.reasons
        if self.alias and self.op == "create":
            lines.append(f"if it was renamed, keep it with aliases=[{self.alias}]")
        return lines


@dataclass(frozen=True)
class Diff:
    """What going from one version of a stack to another would do. False if nothing.

    Unchanged resources, those that are only read, the stack itself and default providers have no
    step. A resource that both moved and changed has two. `str` gives a report.
    """

    #: Sorted by URN.
    steps: list[Step]
    #: What limits the comparison, and changes that are no step, such as that of `protect`.
    notes: list[str] = field(default_factory=list)
    #: The resources that lose `protect`. These have the `op` "unprotect", and are not in `steps`.
    unprotected: list[Step] = field(default_factory=list)

    def _with(self, op: Op) -> list[Step]:
        return [step for step in self.steps if step.op == op]

    @property
    def created(self) -> list[Step]:
        """The resources that are new."""
        return self._with("create")

    @property
    def updated(self) -> list[Step]:
        """The resources whose inputs change, those with `may_replace` included."""
        return self._with("update")

    @property
    def replaced(self) -> list[Step]:
        """The resources that an option, a table or a schema says are replaced."""
        return self._with("replace")

    @property
    def deleted(self) -> list[Step]:
        """The resources that are no longer declared, protected and retained ones included."""
        return self._with("delete")

    @property
    def moved(self) -> list[Step]:
        """The resources that were found under another URN through an alias."""
        return self._with("move")

    @property
    def unknown(self) -> list[Step]:
        """The resources of which it cannot be known here whether they change."""
        return self._with("unknown")

    @property
    def destructive(self) -> list[Step]:
        """What `--fail-on delete,replace` fails on, the most dangerous first.

        That is deletes unless they are retained, replacements, updates that may replace, and
        unknown steps.
        """
        return [step for step in by_danger(self.steps) if step.label in LABELS[:4]]

    def __bool__(self) -> bool:
        return bool(self.steps)

    def summary(self) -> str:
        """The number of steps of each kind, as in "2 to create, 1 unknown"."""
        counts = Counter(step.op for step in self.steps)
        parts = (f"{counts[op]:,} {'to ' * (op != 'unknown')}{op}" for op in OPS if counts[op])
        risky = sum(step.may_replace for step in self.steps)
        update = f"{counts['update']:,} to update"
        texts = (
            f"{each} ({risky:,} may replace)" if risky and each == update else each
            for each in parts
        )
        return ", ".join(texts) or "no changes"

    def lines(self) -> list[str]:
        """The steps and the notes, as lines of a report."""
        lines = []
        for step in by_danger(self.steps):
            source = f" ({step.source})" if step.source else ""
            lines.append(f"{SIGNS[step.op]:2} {step.op:7} {step.type} {step.name!r}{source}")
            lines[-1] += ": may replace" * step.may_replace
            lines += [" " * 11 + detail for detail in step.details()]
        return [*lines, *(f"note: {note}" for note in self.notes)]

    def __str__(self) -> str:
        return "\n".join([*self.lines(), self.summary(), *[NOTICE] * bool(self.updated)])


def by_danger(steps: list[Step]) -> list[Step]:
    return sorted(steps, key=lambda step: LABELS.index(step.label))
