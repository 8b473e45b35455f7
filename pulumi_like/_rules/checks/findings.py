"""The verdicts of checks, and their wording."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from pulumi_like._protocol import urn as urns
from pulumi_like._rules.checks.attempts import UnknownRead
from pulumi_like._rules.checks.rules import Check
from pulumi_like._rules.views.data import ResourceData as ResourceData
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._runtime.site import NOWHERE, Site, describe

Status = Literal["failed", "warned", "undecided", "exempt"]


class CheckFailed(ProgramError):
    """A check rejected a resource or the stack."""

    #: The check's ID.
    id: str = ""


@dataclass(frozen=True)
class RunFinding:
    """One objection of one check."""

    check: Check
    status: Status
    #: With secrets masked.
    message: str
    #: None for the stack as a whole.
    resource: ResourceData | None
    #: For an exempt finding, the exemption's reason.
    reason: str = ""
    #: The unknown value at which the check ended, if it did.
    read: UnknownRead | None = None

    @property
    def id(self) -> str:
        return self.check.id

    @property
    def urn(self) -> str:
        return self.resource.urn if self.resource else ""

    @property
    def site(self) -> Site:
        """The line that declares the resource."""
        return self.resource.site if self.resource else NOWHERE

    @property
    def parent(self) -> str:
        """The name of the resource's parent, which tells namesakes apart. Empty for the stack."""
        parent = (
            urns.parse(self.resource.parent) if self.resource and self.resource.parent else None
        )
        return parent.name if parent and parent.type != urns.STACK_TYPE else ""

    def __str__(self) -> str:
        within = f" in {self.parent!r}" if self.parent else ""
        subject = f"{self.resource or 'the stack'}{within}"
        text = wording(self.id, self.status, self.reason, subject, self.message)
        rule = self.check.description, f"({describe(self.check.site)})"
        return f"{text}\n{' '.join(filter(None, rule))}"


def wording(id_: str, status: str, reason: str, subject: str, message: str) -> str:
    verdict = {"undecided": "is undecided", "exempt": f"is waived ({reason})"}.get(status, status)
    return f"{id_} {verdict} for {subject}: {message}"
