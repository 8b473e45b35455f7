"""Following what a program does with stand-ins: the tests that it makes, and what it skips."""

from __future__ import annotations

import functools
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Any, NamedTuple

from pulumi_like._monitor.clouds.stand_ins import StandIn, StandIns
from pulumi_like._monitor.verdicts.trials import BlindSpot, Sighting, Trial
from pulumi_like._protocol.values import contains_secret, unwrap
from pulumi_like._rules.checks.rules import Check
from pulumi_like._runtime.core.cell import Result
from pulumi_like._runtime.site import USERS, definition_of, describe, owner_of
from pulumi_like._sdk.model.output_steps import STARTED
from pulumi_like._sdk.model.resource import CustomResource, Resource
from pulumi_like._sdk.model.run import Run
from pulumi_like._sdk.model.shapes import Shape
from pulumi_like._sdk.values import selectors
from pulumi_like._sdk.values.deserialize import Deserializer

_ABSENT = object()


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

    def _marker(self, stand_in: StandIn, fields: list[str], deep: bool) -> Callable[[Any], Any]:
        from pulumi_like._monitor.verdicts import suspects  # see `followed`

        source = suspects.Source(stand_in.mock(fields))
        return functools.partial(
            suspects.suspect if deep else suspects.suspect_itself, source=source
        )

    def setting(self, key: str, value: Any) -> Any:
        if self._trial.variant.other_answers and key in self._trial.encrypted:
            return self._marker(StandIn("config", key, {}), [], deep=True)(value)
        return value

    def answer(self, token: str, plain: Any, shape: Shape, single: bool) -> Result | None:
        for each in reversed(self._stand_ins.foreign) if self._trial.variant.other_answers else ():
            made_up = each.values.items()
            if each.key == token and all(unwrap(plain.get(k)) == unwrap(v) for k, v in made_up):
                marked = {
                    key: _marked(
                        value, each.given.get(key, _ABSENT), self._marker(each, [key], False)
                    )
                    for key, value in plain.items()
                }
                deserializer = _Marking(self._run)
                deserializer.secret = contains_secret(plain)
                value, *flags = deserializer.result(
                    next(iter(marked.values()), None) if single else marked, shape
                )
                return value if single else self._marker(each, [], False)(value), *flags  # type: ignore[return-value]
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


class _MadeUp(NamedTuple):
    value: object
    mark: Callable[[Any], Any]


def _marked(value: Any, given: Any, mark: Callable[[Any], Any]) -> Any:
    """A plain value in which each part that is not `given` is in a `_MadeUp`."""
    if value is None or (given is not _ABSENT and type(value) is not type(given)):
        return value
    if type(value) is dict:
        parts = {} if given is _ABSENT else given
        value = {key: _marked(item, parts.get(key, _ABSENT), mark) for key, item in value.items()}
    elif type(value) is list:
        items = [_ABSENT] * len(value) if given is _ABSENT else given
        value = [_marked(*pair, mark) for pair in zip(value, items, strict=False)]
    return _MadeUp(value, mark) if given is _ABSENT else value


class _Marking(Deserializer):
    def convert(self, value: Any, shape: Shape) -> object:
        if type(value) is _MadeUp:
            return value.mark(super().convert(value.value, shape))
        return super().convert(value, shape)


def _may_select(check: Check, cls: type) -> bool:
    if not issubclass(cls, Resource):
        return False
    token = getattr(cls, "pulumi_type", None)
    if not check.selection or token is None or not issubclass(cls, CustomResource):
        return True
    return any(selectors.selects(each, token, cls) for each in check.selection)
