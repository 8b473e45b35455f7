"""What a provider's code raises, and what its operations raise to whoever serves them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple

#: Field names, map keys and list indexes, from the outside in.
Path = tuple[str | int, ...]


class ProviderError(Exception):
    """An expected failure. The user sees its message alone, with no traceback."""


class InvalidInput(ProviderError):
    """Raised or yielded by `check` to reject a value: `InvalidInput("is empty", "path")`."""

    def __init__(self, message: str, *path: str | int) -> None:
        super().__init__(message)
        self.path: Path = path


class PartialFailure(ProviderError):
    """An operation failed after it changed something: the object's fields are saved as they are."""


class Cancelled(ProviderError):
    """The user interrupted the deployment, or the operation ran out of time."""


class DefinitionError(TypeError):
    """A class or function cannot be served as it is written."""


class Issue(NamedTuple):
    """Something wrong with a value. The message never shows the value, which may be secret."""

    path: Path
    message: str

    def __str__(self) -> str:
        return f"{format_path(self.path)}: {self.message}" if self.path else self.message


class Record(NamedTuple):
    """A resource that exists: its ID, and the plain value of each field."""

    id: str
    values: dict[str, Any]


class OperationFailed(Exception):
    """An operation failed. The text is ready for the user, with secrets masked.

    `partial` is what exists all the same and must be saved. `issues` are the faults of the
    caller's values, when those were the cause.
    """

    def __init__(
        self, message: str, *, partial: Record | None = None, issues: Iterable[Issue] = ()
    ) -> None:
        super().__init__(message)
        self.partial = partial
        self.issues = tuple(issues)

    @classmethod
    def invalid(cls, issues: list[Issue]) -> OperationFailed:
        return cls("\n".join(map(str, issues)), issues=issues)


def format_path(path: Path) -> str:
    """A path as the engine writes it: `rules[0].port`, `tags["a.b"]`."""
    text = ""
    for step in path:
        if isinstance(step, int):
            text += f"[{step}]"
        elif step.isidentifier():
            text += f".{step}" if text else step
        else:
            text += '["' + step.replace('"', '\\"') + '"]'
    return text
