"""A transform that may reject, as a check that repeats its verdicts, so that they are decided too.

With the usual stand-ins a rejection fails the run as it does anywhere. Only the further runs hold
it back, to be compared.
"""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from pulumi_like._monitor.clouds.stand_ins import Variant
from pulumi_like._monitor.verdicts.trials import Trial, veiled
from pulumi_like._rules.checks.attempts import UnknownRead, running_attempt
from pulumi_like._rules.checks.enforcing import Enforcer
from pulumi_like._rules.checks.rules import Check
from pulumi_like._rules.checks.views import CheckedResource
from pulumi_like._rules.transform.pipeline import rules_of
from pulumi_like._rules.transform.rule import Rule
from pulumi_like._sdk.model.node import Node
from pulumi_like._sdk.model.run import Run


class HeardTransforms:
    """The `Listener` of a run's audit."""

    def __init__(self, run: Run, enforcer: Enforcer, trial: Trial) -> None:
        self._rules, self._enforcer, self._trial = rules_of(run), enforcer, trial
        self._rules.audit.listener = self if trial.hears_transforms else None
        self.has_rejected = False
        #: By the check's ID and the URN: each rejection's text, or else the unknown input's path.
        self._said: defaultdict[str, dict[str, list[tuple[bool, str]]]] = defaultdict(dict)

    def offered(self, rule: Rule, node: Node) -> list[tuple[bool, str]]:
        id_ = f"{rule.__name__}@{os.path.basename(rule._site[0])}:{rule._site[1]}"
        if id_ not in self._said:
            description = f"The transform {rule.__name__}"
            check = Check(id_, description, self._repeat, rule._site, False, rule._selection)
            self._enforcer.book.checks.append(replace(check, exemptable=False))
            self._rules.submissions.reviewer = self._enforcer
        return self._said[id_].setdefault(node.urn, [])

    def shown(self, node: Node, inputs: Any) -> Any:
        usual = self._trial.usual_inputs(node.urn, (node.type, node.site))
        return veiled(inputs, usual, where_they_differ=False, is_whole=True) if usual else inputs

    def takes_rejection(self, rule: Rule, node: Node, text: str) -> bool:
        if self._trial.variant == Variant():
            self.has_rejected = True
            return False
        self.offered(rule, node).append((True, text))
        return True

    def takes_doubt(self, rule: Rule, node: Node, path: str) -> bool:
        if is_taken := rule._only_judges or self._trial.is_quiet:
            self.offered(rule, node).append((False, path))
        return is_taken

    def _repeat(self, r: CheckedResource) -> None:
        attempt = running_attempt()
        assert attempt is not None
        for is_rejection, text in self._said[attempt.check.id][r.urn]:
            if is_rejection:
                r.reject(text)
            else:
                attempt.unknown = UnknownRead(attempt.subject, text)

    def for_resource(self, urn: str, checks: Iterable[Check]) -> Iterable[Check]:
        """Leaves out the transforms whose scope the resource is not in."""
        said = self._said
        return [c for c in checks if c.id not in said or urn in said[c.id]] if said else checks

    def are_silent(self, checks: Iterable[Check], urn: str) -> bool:
        """Whether all of them are transforms that have passed a resource."""
        return all(each.id in self._said and not self._said[each.id][urn] for each in checks)

    def withdraw(self) -> set[str]:
        """Take the checks out of the book, and return their IDs."""
        book = self._enforcer.book
        book.checks = [check for check in book.checks if check.id not in self._said]
        return set(self._said)
