"""Following what a program does with stand-ins: the tests that it makes, and what it skips."""

from __future__ import annotations

import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from pulumi_like._monitor.clouds.stand_ins import StandIn, StandIns
from pulumi_like._monitor.verdicts.trials import BlindSpot, Sighting, Trial
from pulumi_like._protocol.values import unwrap
from pulumi_like._rules.checks.rules import Check
from pulumi_like._runtime.core.cell import Result
from pulumi_like._runtime.site import USERS, definition_of, describe, owner_of
from pulumi_like._sdk.model.output_steps import STARTED
from pulumi_like._sdk.model.resource import CustomResource, Resource
from pulumi_like._sdk.model.run import Run
from pulumi_like._sdk.model.shapes import Shape
from pulumi_like._sdk.values import selectors


def followed(program: object, trial: Trial, seen: Sighting) -> AbstractContextManager[None]:
    """The context for a run. Only one with other answers has suspects, and loads their code."""
    if not trial.variant.other_answers:
        return nullcontext()
    from pulumi_like._monitor.verdicts.following import observed

    return observed(program, trial.flips, seen)


class Watcher:
    """A run's `StandInWatcher`."""

    def __init__(self, run: Run, stand_ins: StandIns, trial: Trial, seen: Sighting) -> None:
        self._run, self._stand_ins, self._trial, self._seen = run, stand_ins, trial, seen
        self._skipped: list[Callable[[Any], object]] = []

    def setting(self, key: str, value: Any) -> Any:
        if not (self._trial.variant.other_answers and key in self._trial.encrypted):
            return value
        from pulumi_like._monitor.verdicts.suspects import Source, suspect  # see `followed`

        return suspect(value, Source(StandIn("config", key, {}).mock()))

    def answer(self, token: str, plain: Any, shape: Shape, single: bool) -> Result | None:
        for each in reversed(self._stand_ins.foreign) if self._trial.variant.other_answers else ():
            made_up = each.values.items()
            if each.key == token and all(unwrap(plain.get(k)) == unwrap(v) for k, v in made_up):
                from pulumi_like._monitor.verdicts.answers import suspected  # see `followed`

                return suspected(self._run, each, plain, shape, single)
        return None

    def skipped(self, function: Callable[[Any], object] | None) -> None:
        if STARTED.get() is not None:  # a rule's, which is undecided for it
            return
        if function is not None:
            self._skipped.append(function)
        elif owner_of((awaiting := sys._getframe(3)).f_code.co_filename) == USERS:
            site = awaiting.f_code.co_filename, awaiting.f_lineno
            self._seen.unknowns.append(BlindSpot(f"{describe(site)} awaits an unknown value"))

    def finish(self, checks: list[Check]) -> None:
        """Record each apply that did not run, for the checks that could select its resources."""
        for function in self._skipped:
            from pulumi_like._rules.transform.reach import reachable_from  # see `followed`

            classes = {each for each in reachable_from(function) if issubclass(type(each), type)}
            ids = {check.id for check in checks for cls in classes if _may_select(check, cls)}
            place = describe(definition_of(function)) if ids else ""
            what = f"the apply at {place} may declare resources, and did not run"
            self._seen.unknowns += [BlindSpot(what, only=frozenset(ids))] * bool(ids)


def _may_select(check: Check, cls: type) -> bool:
    if not issubclass(cls, Resource):
        return False
    token = getattr(cls, "pulumi_type", None)
    if not check.selection or token is None or not issubclass(cls, CustomResource):
        return True
    return any(selectors.selects(each, token, cls) for each in check.selection)
