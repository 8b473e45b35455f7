"""A transform that may reject, as a check that repeats its verdicts, so that they are decided too.

With the usual stand-ins a rejection fails the run as it does anywhere. Only the further runs hold
it back, to be compared.
"""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from types import FunctionType
from typing import Any

from pulumi_like._monitor.clouds.stand_ins import Variant
from pulumi_like._monitor.verdicts.trials import Trial, veiled
from pulumi_like._rules.checks.attempts import NOT_KNOWN, UnknownRead, running_attempt
from pulumi_like._rules.checks.enforcing import Enforcer
from pulumi_like._rules.checks.rules import Check
from pulumi_like._rules.checks.views import CheckedResource
from pulumi_like._rules.transform.pipeline import rules_of
from pulumi_like._rules.transform.rule import Rule
from pulumi_like._sdk.model.node import Node
from pulumi_like._sdk.model.run import Run

#: Whether somebody else's answer was made up or missing, and whether a resource's own output was.
Doubts = Callable[[], tuple[bool, bool]]


class HeardTransforms:
    """The `Listener` of a run's audit."""

    def __init__(self, run: Run, enforcer: Enforcer, trial: Trial, doubts: Doubts) -> None:
        self._rules, self._enforcer, self._trial = rules_of(run), enforcer, trial
        self._rules.audit.listener = self if trial.hears_transforms else None
        self.has_rejected, self._doubts = False, doubts
        #: The URNs of the resources in each rule's scope.
        self._scopes: defaultdict[Rule, set[str]] = defaultdict(set)
        #: By the check's ID: its rules, which a loop may have made at one line.
        self._heard: dict[str, set[Rule]] = {}
        #: By that ID and a URN: each rejection's text, or else an input's path and its doubt.
        self._said: dict[tuple[str, str], list[tuple[str, str]]] = {}

    def offered(self, rule: Rule, node: Node) -> None:
        self._scopes[rule].add(node.urn)
        if rule._only_judges and self._trial.is_quiet:
            self._hear(rule)

    def conclude(self) -> None:
        """Most runs have no stand-in that a rule could have read, and need no such check."""
        is_foreign, is_own = self._doubts() if self._scopes else (False, False)
        replayed = {id_ for id_, _ in self._trial.verdicts or ()}
        for rule in self._scopes if is_foreign or is_own else ():
            if rule._only_judges or _id_of(rule) in replayed or (is_foreign and _may_reject(rule)):
                self._hear(rule)

    def _hear(self, rule: Rule) -> str:
        if (id_ := _id_of(rule)) not in self._heard:
            description = f"The transform {rule.__name__}"
            check = Check(id_, description, self._repeat, rule._site, False, rule._selection)
            self._enforcer.book.checks.append(replace(check, exemptable=False))
            self._rules.submissions.reviewer = self._enforcer
        self._heard.setdefault(id_, set()).add(rule)
        return id_

    def shown(self, node: Node, inputs: Any) -> Any:
        usual = self._trial.usual_inputs(node.urn, (node.type, node.site))
        return veiled(inputs, usual, where_they_differ=False, is_whole=True) if usual else inputs

    def takes_rejection(self, rule: Rule, node: Node, text: str) -> bool:
        if self._trial.variant == Variant():
            self.has_rejected = True
            return False
        self._said.setdefault((self._hear(rule), node.urn), []).append((text, ""))
        return True

    def takes_doubt(self, rule: Rule, node: Node, path: str, why: str = NOT_KNOWN) -> bool:
        if is_taken := rule._only_judges or self._trial.is_quiet:
            self._said.setdefault((self._hear(rule), node.urn), []).append((path, why))
        return is_taken

    def _repeat(self, r: CheckedResource) -> None:
        attempt = running_attempt()
        assert attempt is not None
        for text, why in self._said.get((attempt.check.id, r.urn), ()):
            if not why:
                r.reject(text)
            else:
                attempt.unknown = UnknownRead(attempt.subject, text, why)

    def for_resource(self, urn: str, checks: Iterable[Check]) -> Iterable[Check]:
        """Leaves out the transforms whose scope the resource is not in."""
        if not (heard := self._heard):
            return checks
        scopes = self._scopes
        out = {id_ for id_ in heard if not any(urn in scopes[rule] for rule in heard[id_])}
        return [check for check in checks if check.id not in out] if out else checks

    def are_silent(self, checks: Iterable[Check], urn: str) -> bool:
        """Whether all of them are transforms that have passed a resource."""
        heard, said = self._heard, self._said
        return bool(heard) and all(c.id in heard and (c.id, urn) not in said for c in checks)

    def withdraw(self) -> set[str]:
        """Take the checks out of the book, and return their IDs."""
        book = self._enforcer.book
        book.checks = [check for check in book.checks if check.id not in self._heard]
        return set(self._heard)


def _id_of(rule: Rule) -> str:
    return f"{rule.__name__}@{os.path.basename(rule._site[0])}:{rule._site[1]}"


def _may_reject(rule: Rule) -> bool:
    from pulumi_like._rules.transform.reach import nested, reachable_from  # few runs need it

    functions = (each for each in reachable_from(rule._function) if type(each) is FunctionType)
    return any("reject" in code.co_names for f in functions for code in nested(f.__code__))
