"""The exceptions of a provider's code, and the one that operations raise to their server."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from pulumi_like._fields.errors import DefinitionError as DefinitionError
from pulumi_like._fields.errors import Issue as Issue
from pulumi_like._fields.errors import Path as Path


class ProviderError(Exception):
    """Raise this for an expected failure. The user sees the message, with no traceback."""


class InvalidInput(ProviderError):
    """Raise or yield this in a `check` method to reject a value.

        yield InvalidInput("must be below 65536", "rules", 0, "port")

    Args:
        message: What is wrong with the value.
        *path: The field names, map keys and list indexes that lead to the value.
    """

    def __init__(self, message: str, *path: str | int) -> None:
        super().__init__(message)
        self.path: Path = path


class PartialFailure(ProviderError):
    """Raise this in `update` if it failed after changing something.

    The object's fields are saved as they are. So first set the fields that were not applied back to
    their old values, and the next update tries them again.
    """


class Cancelled(ProviderError):
    """The user interrupted the deployment, or the operation ran out of time."""


class ExistingResource(NamedTuple):
    """A resource that exists: its ID, and the plain value of each field."""

    id: str
    values: dict[str, object]


class OperationFailed(Exception):
    """An operation failed. The text is ready for the user, with secrets masked.

    `partial` is what exists all the same and must be saved. `issues` are the faults of the
    caller's values, when those were the cause.
    """

    def __init__(
        self, message: str, *, partial: ExistingResource | None = None, issues: Iterable[Issue] = ()
    ) -> None:
        super().__init__(message)
        self.partial = partial
        self.issues = tuple(issues)

    @classmethod
    def invalid(cls, issues: list[Issue]) -> OperationFailed:
        return cls("\n".join(map(str, issues)), issues=issues)
