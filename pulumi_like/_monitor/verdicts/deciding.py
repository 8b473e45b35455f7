"""From several runs of a program with different stand-ins, to findings that depend on none.

A stand-in may be hashed, cut, counted or tested on its way to an input, so no search would find it.
Instead the program runs again:

1. With the usual stand-ins. If it used none, that settles everything.
2. With other answers for what somebody else decides: lookups, reads and encrypted settings. An
   input that now differs is derived from them. If the program tests such an answer, as with `==`,
   this run is repeated for each way in which the tests can turn out.
3. With those inputs unknown to the checks, and with other IDs and outputs for its own resources.

A finding stands if the runs agree on it. A check that read an unknown input in the last, or on
which they disagree, is undecided. So is one that may have missed a resource: see `BlindSpot`.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Generator, Iterator, Mapping
from dataclasses import replace
from typing import Any

from pulumi_like._monitor.clouds.stand_ins import OTHER_BY_TYPE, other_setting
from pulumi_like._monitor.verdicts.trials import (
    FLAG,
    BlindSpot,
    Case,
    Origin,
    Sighting,
    Trial,
    Verdict,
    veiled,
)
from pulumi_like._protocol.values import UNKNOWN, contains_unknown
from pulumi_like._rules.checks.attempts import NOT_KNOWN

_MOST_MOCKS = 4
_MOST_OUTCOMES = 16


def deciding(first: Sighting, base: Trial) -> Generator[Trial, Sighting, Sighting]:
    """Yields each further run that is needed, and takes what it saw.

    Returns `first` if there was nothing to decide, or else a sighting with the final verdicts.
    `base` is the run with the usual stand-ins. Unless it `assigns`, `first` was such a run.
    """
    if not first.checks or not (first.foreign or first.own):
        return first
    is_final, base = base.variant.assigns, replace(base, hears_transforms=not first.is_rejected)
    usual = (yield base) if is_final or first.stopped else first
    decided = yield from _compared(usual, base, is_final)
    if not (is_final and usual.broke):
        return decided
    # The program may fail on a stand-in, as in `project.number.apply(int)`. What it then did not
    # reach is judged with unknown outputs.
    base = replace(base, variant=replace(base.variant, assigns=False))
    plain = yield base
    rest = yield from _compared(first if plain.broke and not first.broke else plain, base, is_final)
    reached = {case: decided.verdicts[case] for case in usual.verdicts}
    resources = usual.resources | rest.resources
    return replace(rest, verdicts=rest.verdicts | reached, resources=resources)


def _compared(usual: Sighting, base: Trial, is_final: bool) -> Generator[Trial, Sighting, Sighting]:
    inputs = {urn: seen.inputs for urn, seen in usual.resources.items()}
    others = (yield from _with_other_answers(base, usual)) if usual.foreign else []
    for other in others:
        twins = {urn: other.resources[twin] for twin, urn in _matched(other, usual).items()}
        for urn, own in inputs.items():
            # Where a test turns out otherwise, a resource may rightly not be there.
            missing = dict.fromkeys(own, UNKNOWN) if other is others[0] else own
            theirs = twins[urn].inputs if urn in twins else missing
            inputs[urn] = veiled(own, theirs, where_they_differ=True, is_whole=True)
    last = usual
    is_derived = any(inputs[urn] != seen.inputs for urn, seen in usual.resources.items())
    if is_derived or (usual.own and usual.is_assigned):
        known: dict[str | Origin, Mapping[str, Any]] = {
            seen.origin: inputs[urn] for urn, seen in usual.resources.items()
        }
        known.update(inputs.items())
        last = yield replace(base, variant=replace(base.variant, other_outputs=True), usual=known)
    merger = _Merger(usual, inputs, last, others, is_final)
    checks = {check["id"]: check for run in (last, *others, usual) for check in run.checks}
    verdicts = merger.verdicts()
    for spot in dict.fromkeys(_blind_spots(usual, others, is_final)):
        for id_ in checks if spot.only is None else spot.only:
            verdicts.setdefault((id_, ""), []).append(merger.blinded(id_, spot))
    return replace(usual, verdicts=verdicts, checks=[checks[id_] for id_ in sorted(checks)])


def _with_other_answers(base: Trial, usual: Sighting) -> Generator[Trial, Sighting, list[Sighting]]:
    """A run with other answers, and then one for each other outcome of the tests made of them."""
    settings = (each for each in usual.foreign if each.table == "config")
    config = {each.key: other_setting(each.values[""]) for each in settings}
    variant = replace(base.variant, other_answers=True)
    while True:
        other = yield (trial := replace(base, variant=variant, config=config))
        key, kind = other.mistyped or ("", "")
        if key not in config or config[key] == OTHER_BY_TYPE.get(kind, config[key]):
            break
        if config[key] in OTHER_BY_TYPE.values():  # the program reads it as several types
            break
        config = config | {key: OTHER_BY_TYPE[kind]}
    runs = {trial.flips: other}
    waiting = [(frozenset([test]), mock) for test, mock in other.tests.items()]
    for flips, mock in waiting:  # which grows
        if flips not in runs and len(runs) == _MOST_OUTCOMES:
            other.blind_spots.append(BlindSpot("the program tests too many made-up values", mock))
            break
        if flips not in runs:
            runs[flips] = yield replace(trial, flips=flips)
            tests = list(runs[flips].tests.items())
            # Only those after the last that is flipped, so that each path is taken once.
            done = max((n + 1 for n, (test, _) in enumerate(tests) if test in flips), default=0)
            # The first two runs have all flags false and all true, so one at a time will do.
            spent = (FLAG,) * any(test.startswith(FLAG) for test in flips)
            waiting += ((flips | {t}, mock) for t, mock in tests[done:] if not t.startswith(spent))
    return list(runs.values())


def _blind_spots(usual: Sighting, others: list[Sighting], is_final: bool) -> Iterator[BlindSpot]:
    for run in (usual, *others):
        yield from run.blind_spots
        yield from () if run.broke else run.failures
        yield from run.unknowns if is_final or usual.is_assigned else ()
    if usual.broke:  # and the others may have got further
        return
    if others and others[0].broke:
        yield BlindSpot("the program fails on another stand-in")
    origins = {each.origin for each in usual.resources.values()}
    for run in others:
        for (id_, urn), verdicts in run.verdicts.items():
            if not verdicts and urn in run.resources and run.resources[urn].origin not in origins:
                what = f"{run.resources[urn].source} declares a resource only for some answers"
                yield BlindSpot(what, only=frozenset([id_]))


def _matched(other: Sighting, usual: Sighting) -> dict[str, str]:
    """For each resource of another run, its usual URN. A name may hold a stand-in too."""
    spare = defaultdict(list)
    for urn in sorted(usual.resources.keys() - other.resources.keys(), reverse=True):
        spare[usual.resources[urn].origin].append(urn)
    urns = {}
    for urn, seen in sorted(other.resources.items()):
        if urn in usual.resources or spare[seen.origin]:
            urns[urn] = urn if urn in usual.resources else spare[seen.origin].pop()
    return urns


def _as_usual(other: Sighting, usual: Sighting) -> dict[Case, list[Verdict]]:
    """Another run's verdicts under the usual URNs. Those of extra resources go to the stack."""
    urns = _matched(other, usual)
    origins = {
        (id_, usual.resources[each.urn].origin, each.status)
        for (id_, _), verdicts in usual.verdicts.items()
        for each in verdicts
        if each.urn in usual.resources
    }
    cases: dict[Case, list[Verdict]] = {}
    for (id_, subject), verdicts in other.verdicts.items():
        listed = cases.setdefault((id_, urns.get(subject, "")), [])
        for each in verdicts:
            is_extra = each.urn in other.resources and each.urn not in urns
            # One more turn of a loop over a lookup has the findings of the other turns.
            if not is_extra or (id_, other.resources[each.urn].origin, each.status) not in origins:
                read = each.read and (urns.get(each.read[0], ""), each.read[1])
                listed.append(each._replace(urn=urns.get(each.urn, ""), read=read))
    return cases


def _is_doubt(verdict: Verdict) -> bool:
    return verdict.status == "undecided" or verdict.read is not None


class _Merger:
    def __init__(
        self,
        usual: Sighting,
        inputs: Mapping[str, Mapping[str, Any]],
        last: Sighting,
        others: list[Sighting],
        is_final: bool,
    ) -> None:
        """`is_final` is False where the run stands for a preview that an update will follow."""
        self._usual, self._inputs, self._is_final = usual, inputs, is_final
        self._last = _as_usual(last, usual)
        self._others = [_as_usual(each, usual) for each in others]

    def verdicts(self) -> dict[Case, list[Verdict]]:
        cases = (case for run in (self._usual.verdicts, self._last, *self._others) for case in run)
        return {case: self._merged(case) for case in dict.fromkeys(cases)}

    def _merged(self, case: Case) -> list[Verdict]:
        usual, last = self._usual.verdicts.get(case, []), self._last.get(case)
        others = [run[case] for run in self._others if case in run]
        by_run = (list(filter(_is_doubt, run)) for run in (last or (), usual, *others))
        doubts = next(filter(None, by_run), [])
        runs = [usual, last or [], *(run for run in others if not any(map(_is_doubt, run)))]
        said = [Counter((v.urn, v.status) for v in run if not _is_doubt(v)) for run in runs]
        agreed = said[0].copy()
        for each in said:
            agreed &= each
        is_unanimous = all(each == agreed for each in said) and (
            last is not None or case not in self._usual.verdicts
        )
        firm = []
        for verdict in usual:
            if not _is_doubt(verdict) and agreed[verdict.urn, verdict.status]:
                agreed[verdict.urn, verdict.status] -= 1
                firm.append(verdict)
        if doubts or is_unanimous:
            return firm + list(map(self._explained, doubts))
        is_own = said[0] != said[1] or (last is None and case in self._usual.verdicts)
        what = "its verdict" if case in self._usual.verdicts else "a resource that it objects to"
        message = f"{what} {self._cause(case[1], self._given(case[1]), is_own)}"
        return [*firm, self._doubt(case, message)]

    def blinded(self, id_: str, spot: BlindSpot) -> Verdict:
        is_own = not (self._usual.foreign and self._usual.is_assigned)
        mock = spot.mock or self._mocks("", UNKNOWN, is_own and bool(self._usual.own))
        return self._doubt((id_, ""), f"{spot.what}; decide it with {mock}")

    def _doubt(self, case: Case, message: str) -> Verdict:
        waiver = self._usual.waivers.get(case, "")
        return Verdict("exempt" if waiver else "undecided", message, case[1], waiver)

    def _given(self, urn: str) -> Mapping[str, Any]:
        return self._usual.resources[urn].inputs if urn in self._usual.resources else {}

    def _explained(self, doubt: Verdict) -> Verdict:
        """Say what would decide a check that ended at an unknown input."""
        urn, key = doubt.read or ("", "")
        if not key or urn not in self._inputs:
            return doubt
        value = self._given(urn).get(key)
        subject, _, rest = doubt.message.partition(NOT_KNOWN)
        if (value is None and key not in self._inputs[urn]) or subject == doubt.message:
            return doubt  # which has its own explanation
        is_own = self._inputs[urn].get(key) == value
        if is_own and contains_unknown(value):  # in every run, as the outputs of another stack are
            sources = self._usual.resources[urn].dependencies
            is_own = not self._usual.is_assigned and all(s in self._usual.own for s in sources)
            if is_own and not self._is_final:
                return doubt  # as in the engine's preview
        return doubt._replace(message=f"{subject} {self._cause(urn, value, is_own)}{rest}")

    def _cause(self, urn: str, value: Any, is_own: bool) -> str:
        what = "an output that only a deployment gives" if is_own else "a value that has no mock"
        return f"depends on {what}; decide it with {self._mocks(urn, value, is_own)}"

    def _mocks(self, urn: str, value: Any, is_own: bool) -> str:
        """The verdict is settled by now. Looking for a stand-in's text only narrows the advice."""
        usual = self._usual
        stand_ins = usual.foreign
        if is_own:
            sources = usual.resources[urn].dependencies if urn in usual.resources else ()
            stand_ins = [usual.own[u] for u in sources if u in usual.own] or [*usual.own.values()]
        elif contains_unknown(value):
            stand_ins = [s for s in stand_ins if s.table == "stack_references"] or stand_ins
        found = [each.mock(fields) for each in stand_ins if (fields := each.fields_in(value))]
        mocks = sorted(set(found or (each.mock() for each in stand_ins)))
        more = f" or {len(mocks) - _MOST_MOCKS} more" if len(mocks) > _MOST_MOCKS else ""
        return (" and " if found else " or ").join(mocks[:_MOST_MOCKS]) + more or "a mock"
