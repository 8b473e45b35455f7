"""Checks and exemptions as data, and the book that holds those of one run."""

from __future__ import annotations

import datetime
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from pulumi_like._rules.views.data import ResourceData
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._runtime.site import Site, describe
from pulumi_like._sdk.model.node import Node
from pulumi_like._sdk.values import selectors

Severity = Literal["error", "warning"]
#: Who may waive a check: anyone, nobody, or only rules from outside the program.
Exemptable = Literal[True, False, "outside"]

#: What checks that share an ID must agree on.
_TERMS = ("description", "severity", "exemptable")


@dataclass(frozen=True, eq=False)
class Check:
    """A function that reads a resource, or the whole stack, and may object to it."""

    id: str
    description: str
    function: Callable[[Any], Any]
    #: Where the function is written.
    site: Site
    #: Whether the function takes the stack instead of one resource.
    of_stack: bool = False
    #: Classes, tokens and patterns. An empty selection is of every resource.
    selection: Sequence[type | str] = ()
    #: With "warning", a rejection is only a warning.
    severity: Severity = "error"
    #: See `pulumi_like.check`.
    exemptable: Exemptable = True
    #: Whether it was given from outside the program.
    outside: bool = False

    def accepts(self, exemption: Exemption) -> bool:
        """Whether the author of an exemption may waive this check."""
        if self.exemptable == "outside":
            return exemption.outside or not self.outside
        return self.exemptable


@dataclass(frozen=True, eq=False)
class Exemption:
    """Permission for some resources to fail one check."""

    id: str
    reason: str
    site: Site
    selection: Sequence[type | str] = ()
    #: A resource's name, which may contain `*`.
    name: str | None = None
    #: The last day, in UTC, on which it holds.
    until: datetime.date | None = None
    outside: bool = False
    #: The component whose descendants it is for.
    within: Node | None = None

    def covers(self, resource: ResourceData | None) -> bool:
        """Whether it is meant for a resource or, given None, for the stack as a whole."""
        if resource is None:
            return self.name is None and not self.selection and self.within is None
        if self.within is not None and self.within.urn not in resource.ancestors:
            return False
        is_named = self.name is None or selectors.matches_name(self.name, resource.name)
        return is_named and (not self.selection or resource.is_selected(self.selection))

    def has_expired(self) -> bool:
        today = datetime.datetime.now(datetime.timezone.utc).date()
        return self.until is not None and today > self.until


class RuleBook:
    """The checks and exemptions that are in force, in the order of their registration."""

    def __init__(self) -> None:
        self.checks: list[Check] = []
        self.exemptions: list[Exemption] = []

    def add(self, check: Check) -> None:
        """Put a check in force.

        The same code may come twice, as from a loop, or when a program calls the rules that are
        also given from outside. Both then run, so the second cannot weaken the first.

        Raises:
            ProgramError: Other code has taken the ID, or the same code has on other terms. Reports
                and a pack's levels know only one description and one severity for an ID.
        """
        for other in self.checks:
            if other.id != check.id:
                continue
            taken = f"the check at {describe(other.site)} already has the ID {check.id!r}"
            if other.site != check.site:
                raise ProgramError(taken)
            for term in _TERMS if other.outside == check.outside else ():
                if getattr(other, term) != getattr(check, term):
                    raise ProgramError(f"{taken}, with {term}={getattr(other, term)!r}")
        self.checks.append(check)
