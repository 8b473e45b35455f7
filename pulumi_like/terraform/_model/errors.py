"""Diagnostics, and the exceptions and warnings that carry them."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Literal


class Key(str):
    """A step of a path that names an element of a map, as opposed to an attribute."""

    __slots__ = ()


Path = tuple[str | int, ...]


def format_path(path: Path) -> str:
    """A path the way the configuration language writes it: `rules[0].tags["team"]`."""
    steps = (
        f"[{json.dumps(step, ensure_ascii=False)}]" if isinstance(step, Key | int) else f".{step}"
        for step in path
    )
    return "".join(steps).removeprefix(".")


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """An error or a warning. `path` leads to the attribute that it is about, if there is one."""

    summary: str
    detail: str = ""
    path: Path = ()
    severity: Literal["error", "warning"] = "error"

    def __post_init__(self) -> None:
        if self.severity not in ("error", "warning"):
            raise ValueError(f"severity must be 'error' or 'warning', not {self.severity!r}")
        # A bare name would otherwise be read as one step per letter.
        path = (self.path,) if isinstance(self.path, str) else tuple(self.path)
        object.__setattr__(self, "path", path)

    @property
    def headline(self) -> str:
        """The summary, with the path before it."""
        where = f"{format_path(self.path)}: " if self.path else ""
        return where + self.summary.removeprefix(where)

    def under(self, *path: str | int) -> Diagnostic:
        """The same diagnostic, seen from further out."""
        return replace(self, path=(*path, *self.path))

    def masked(self, mask: Callable[[str], str]) -> Diagnostic:
        """The same diagnostic, with its texts passed through `mask`."""
        return replace(self, summary=mask(self.summary), detail=mask(self.detail))

    def __str__(self) -> str:
        return ": ".join(filter(None, (self.headline, self.detail)))


STOPPED = Diagnostic("the provisioner was stopped before it had finished")


class PluginError(Exception):
    """A plugin could not be used, or reported a failure."""


class PluginNotFoundError(PluginError):
    """The plugin's executable does not exist, or cannot be run."""


class PluginCrashedError(PluginError):
    """The plugin exited while it was needed."""


class HandshakeTimeoutError(PluginError):
    """The plugin started, but did not say in time where it listens."""


class ProtocolError(PluginError):
    """The program does not speak version 5 of the plugin protocol over gRPC."""


class DiagnosticError(PluginError):
    """One or more error diagnostics. A provisioner may raise it too."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


class DiagnosticWarning(UserWarning):
    """A warning diagnostic, as Python's `warnings` module shows it."""

    def __init__(self, diagnostic: Diagnostic) -> None:
        super().__init__(diagnostic)
        self.diagnostic = diagnostic


def errors_in(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    return [diagnostic for diagnostic in diagnostics if diagnostic.severity == "error"]


def invalid(path: Path, summary: str) -> DiagnosticError:
    """The error for one bad value. The summary never quotes the value, which may be secret."""
    return DiagnosticError(Diagnostic(summary, path=path))
