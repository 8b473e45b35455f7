"""One run of one check, and what the check said and reached during it."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from pulumi_like._rules.views.applies import Applies
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._sdk.model.output_steps import STARTED

if TYPE_CHECKING:
    from pulumi_like._rules.checks.rules import Check
    from pulumi_like._rules.views.data import ResourceData

NOT_KNOWN = " is not known yet, so the update will decide"


class Objection(NamedTuple):
    """One call of `reject` or `warn`."""

    resource: ResourceData | None
    message: str
    is_rejection: bool


class UnknownRead(NamedTuple):
    """Which unknown value a check needed."""

    resource: ResourceData | None
    path: str
    #: The rest of a sentence about the path.
    why: str = NOT_KNOWN


class Attempt(Applies):
    """The objections and the applies of a running check. Its subject is None in a stack check."""

    __slots__ = ("broke", "check", "has_ended", "objections", "subject", "unknown")

    def __init__(self, check: Check, subject: ResourceData | None) -> None:
        self.check = check
        self.subject = subject
        self.objections: list[Objection] = []
        #: The first unknown value that the check reached, even if it then caught `Undecided`.
        self.unknown: UnknownRead | None = None
        self.has_ended = self.broke = False

    def take(self, objection: Objection) -> None:
        if self.has_ended:
            raise ProgramError(
                f"the check {self.check.id} objects after it has returned; make it async and await "
                "what it needs"
            )
        if self.unknown is None:  # or else it has caught `Undecided`, and is guessing
            self.objections.append(objection)


def running_attempt() -> Attempt | None:
    """The attempt to which the running code belongs."""
    started = STARTED.get()
    return started if type(started) is Attempt else None
