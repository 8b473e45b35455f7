"""The choices that made-up values decided, and that differ between the two sides.

Stand-ins show a change only if it survives what the program does with them. In `sizes.get(region)`
no stand-in picks the entry that changed, and `account == PROD` is false for every one. So:

1. An operation is *steered* if its operands differ between a side's usual run and its probe.
2. It is *blind* if its result does not show that: a bool, None, or the same in both runs. So is a
   steered test that always went one way. Its operands are the other arm, and what that reads.
3. The names that get a blind result are blind too, and steer the operations that they go into.

Both sides must make the same blind operations, and read blind names in the same places. A change
of a steered operation's operands must show in its result. Anything else is a doubt.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from pulumi_like._diff import operations as ops
from pulumi_like._diff.noting import Noted, Turn

Run = Mapping[str, Noted]
#: A file's path from the repository's top, and a line.
Line = tuple[str, int]


def wants_a_probe(run: Run) -> bool:
    """Whether the outputs of the stack's own resources may have decided a choice."""
    return any(
        turn.is_late and (turn.is_flat or turn.is_idle or file.sites[n].kind == ops.OPERATOR)
        for file in run.values()
        for n, turns in file.turns.items()
        for turn in turns
    )


class Choices:
    """Those of one side. What only serves the resources in `unpaired` can change no other."""

    def __init__(self, usual: Run, probe: Run, is_steered: bool, unpaired: Collection[str]) -> None:
        """`is_steered` says whether something that is made up here might really have failed."""
        self._files, self._unpaired = {**probe, **usual}, set(unpaired)
        self._declared: dict[tuple[str, int], set[str]] = defaultdict(set)
        #: Each with the line of every time that it happened.
        self.blind: dict[object, list[Line]] = defaultdict(list)
        #: By the operands of each other steered operation: its kind and result, and its line.
        self.seeing: dict[object, tuple[object, Line]] = {}
        #: The lines that lose an origin, where `blind` also has those that may.
        self.losing: set[Line] = set()
        self._names: set[object] = set()
        turns: dict[tuple[str, int], list[Counter[Turn]]] = defaultdict(lambda: [Counter()] * 2)
        for k, run in enumerate((usual, probe)):
            for path, file in run.items():
                for n in file.turns:
                    turns[path, n][k] = file.turns[n]
                for n, urns in file.declared.items():
                    self._declared[path, n] |= urns
        for (path, n), runs in turns.items():
            site = self._files[path].sites[n]
            one, other = ({turn.steering for turn in run} for run in runs)
            if not site.arms:
                self._operation(path, site, runs)
            elif is_steered if site.kind == ops.HANDLER else one != other:
                self._names.add((path, n))
        self._spread(turns)

    def _add(self, line: Line, *what: object, times: int = 1) -> None:
        self.blind[line[0].rpartition("/")[2], what] += [line] * times  # a project may move

    def _operation(self, path: str, site: ops.Site, runs: list[Counter[Turn]]) -> None:
        line = path, site.use.line
        for own, other in (runs, runs[::-1]):
            steering, results = {t.steering for t in other}, {t.result for t in other}
            is_idle = any(turn.is_idle for turn in other)
            for turn, count in own.items():
                is_steered = turn.steering not in steering or (
                    turn.is_bool and turn.result not in results
                )
                if not is_steered or not self._unpaired.isdisjoint(turn.owners):
                    continue
                if turn.is_idle and other and not is_idle:  # the other run shows what it cuts
                    continue
                is_lost = not turn.is_idle and (turn.is_flat or turn.result in results)
                if is_lost or turn.is_idle:
                    self._add(line, site.use.place, turn.operands, turn.owners, times=count)
                else:
                    self.seeing[site.kind, turn.operands] = (site.kind, turn.result), line
                if is_lost or turn.result in results:
                    self._taint(path, site.use)
                    self.losing.add(line)

    def _taint(self, path: str, use: ops.Use, more: Collection[object] = ()) -> list[object]:
        """What a resource is given ends there, since its inputs are compared."""
        is_input = any((path, n) in self._declared for n in use.calls)
        sinks = [*use.parameters, *(() if is_input else (*use.sinks, *more))]
        new = {(path, each) if type(each) is int else each for each in sinks} - self._names
        self._names |= new
        return list(new)

    def _spread(self, turns: Mapping[tuple[str, int], list[Counter[Turn]]]) -> None:
        readers: dict[object, list[tuple[str, ops.Use]]] = defaultdict(list)
        for path, file in self._files.items() if self._names else ():
            for name, use in file.reads:
                readers[name].append((path, use))
        waiting: list[Any] = list(self._names)
        for name in waiting:  # which grows
            for path, use in readers[name]:
                waiting += self._taint(path, use)
                given = (self._declared.get((path, n)) for n in use.calls)
                if use.line and not any(urns and urns <= self._unpaired for urns in given):
                    self._add((path, use.line), use.place, name)
            if name in turns:
                waiting += self._given_blind(name[0], name[1], turns[name])

    def _given_blind(self, path: str, n: int, runs: list[Counter[Turn]]) -> Iterator[object]:
        """Take in a test that is steered, or an operation that has a blind operand."""
        site = self._files[path].sites[n]
        line, own = (path, site.use.line), [turn for run in runs for turn in run]
        ways = {(turn.owners, turn.skipped) for turn in own}
        for turn in (each for each in own if self._unpaired.isdisjoint(each.owners)):
            if not site.arms:
                if turn.is_flat or turn.is_idle or turn.is_pick:
                    self._add(line, site.use.place, turn.operands, turn.owners)
            elif (turn.owners, not turn.skipped) not in ways or site.arms[0] == site.arms[1]:
                arm = site.arms[turn.skipped]
                self._add(line, arm.digest, turn.operands, turn.owners)
                self.losing.update([line] * (site.kind != ops.HANDLER))
                yield from self._taint(path, site.use, arm.binds)

    def beyond(self, other: Choices) -> set[Line]:
        """The lines of the choices that the other side does not make alike."""
        more = (at for key, at in self.blind.items() if len(at) > len(other.blind.get(key, ())))
        found = {line for lines in more for line in lines}
        results = {result for key, (result, _) in other.seeing.items() if key not in self.seeing}
        own = (each for key, each in self.seeing.items() if key not in other.seeing)
        return found | {line for result, line in own if result in results}
