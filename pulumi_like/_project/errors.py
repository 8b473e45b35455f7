"""What is wrong with a project's files, and where."""

from __future__ import annotations

from pathlib import Path


class ProjectError(Exception):
    """A project that the Pulumi CLI would refuse too. The text is `file:line: cause`."""

    def __init__(self, path: Path, cause: str, line: int | None = None) -> None:
        super().__init__(path, cause, line)
        self.path = path
        self.cause = cause
        self.line = line

    def __str__(self) -> str:
        return f"{self.path}{f':{self.line}' if self.line else ''}: {self.cause}"


class ProjectNotFound(ProjectError):
    """No folder at or above the given one holds a Pulumi.yaml."""
