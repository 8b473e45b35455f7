"""One run of one check, and what the check said and reached during it."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from pulumi_like._rules.views.applies import Applies
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._sdk.model.output_steps import STARTED
from pulumi_like._sdk.model.shapes import Record
from pulumi_like._sdk.values.names import NoSuchProperty, occurs_in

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

    # Defaults in the class, since most attempts set none of them.
    objections: tuple[Objection, ...] = ()
    #: The first unknown value that the check reached, even if it then caught `Undecided`.
    unknown: UnknownRead | None = None
    broke = False
    #: In a stack check: the inputs of each type that it queried, or None for any wider reach.
    queried: tuple[Record | None, ...] = ()
    #: The names that it asked for with `in` or `has`, and the errors if no such type has them.
    lacked: tuple[tuple[str, str], ...] = ()

    __slots__ = ("__dict__", "check", "has_ended", "subject")

    def __init__(self, check: Check, subject: ResourceData | None) -> None:
        self.check, self.subject, self.has_ended = check, subject, False

    def refuse_misspelt(self) -> None:
        """Only now is it certain that the check has met no type with such an input."""
        for name, fault in self.lacked if self.queried else ():
            if not any(inputs is None or occurs_in(inputs, name) for inputs in self.queried):
                raise NoSuchProperty(fault)

    def take(self, objection: Objection) -> None:
        if self.has_ended:
            raise ProgramError(
                f"the check {self.check.id} objects after it has returned; make it async and await "
                "what it needs"
            )
        if self.unknown is None:  # or else it has caught `Undecided`, and is guessing
            self.objections += (objection,)


def running_attempt() -> Attempt | None:
    """The attempt to which the running code belongs."""
    started = STARTED.get()
    return started if type(started) is Attempt else None
