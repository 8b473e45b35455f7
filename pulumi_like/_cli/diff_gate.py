"""Which steps make `pulumi-like diff` fail: `--fail-on` and `--allow`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from pulumi_like._diff.steps import LABELS, Step
from pulumi_like._sdk.values.selectors import matches_name, shortened

#: The kinds of `--fail-on` that a step may turn out to be.
_KINDS = {
    "may replace": ("update", "replace"),
    "unknown": ("unknown", "replace", "delete"),
    "retain": (),
}


@dataclass(frozen=True)
class Gate:
    fail_on: Sequence[str]
    allow: Sequence[str]

    def _matches(self, step: Step) -> bool:
        return any(kind in self.fail_on for kind in _KINDS.get(step.label, (step.label,)))

    def approval(self, step: Step) -> str | None:
        """The pattern that lets a step pass which would not otherwise."""
        naming = (pattern for pattern in self.allow if _names(pattern, step))
        return next(naming, None) if self._matches(step) else None

    def stops(self, step: Step) -> bool:
        return self._matches(step) and not self.approval(step)

    def failed_on(self, steps: Sequence[Step]) -> dict[str, int]:
        """How many steps of each label stop it, the most dangerous first."""
        labels = [step.label for step in steps if self.stops(step)]
        return {label: labels.count(label) for label in LABELS if label in labels}

    def idle(self, steps: Sequence[Step]) -> list[str]:
        """The patterns that name no step."""
        return [each for each in self.allow if not any(_names(each, step) for step in steps)]


def _names(pattern: str, step: Step) -> bool:
    texts = (step.urn, step.name, step.type, shortened(step.type))
    return any(matches_name(pattern, text) for text in texts)
