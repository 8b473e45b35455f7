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
    """An error or a warning, in the form that Terraform plugins report them.

    Attributes:
        summary: What is wrong, in one line.
        detail: A longer explanation.
        path: The names, keys and indexes that lead to the attribute concerned, if there is one.
        severity: "error" or "warning".

    Raises:
        ValueError: `severity` is neither of the two.
    """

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
        """Return a copy whose path has `path` in front, for a value nested inside another."""
        return replace(self, path=(*path, *self.path))

    def masked(self, mask: Callable[[str], str]) -> Diagnostic:
        """Return a copy whose summary and detail have been passed through `mask`."""
        return replace(self, summary=mask(self.summary), detail=mask(self.detail))

    def __str__(self) -> str:
        return ": ".join(filter(None, (self.headline, self.detail)))


STOPPED = Diagnostic("the provisioner was stopped before it had finished")


class PluginError(Exception):
    """The base of all plugin errors: a plugin could not be used, or reported a failure."""


class PluginNotFoundError(PluginError):
    """The plugin's executable does not exist, or cannot be run."""


class PluginCrashedError(PluginError):
    """The plugin exited while it was needed."""


class HandshakeTimeoutError(PluginError):
    """The plugin started, but did not announce its address before the timeout."""


class ProtocolError(PluginError):
    """The program does not speak version 5 of the plugin protocol over gRPC."""


class DiagnosticError(PluginError):
    """A plugin reported errors. A Python provisioner can raise this to report its own.

    Args:
        *diagnostics: The errors. They are kept in the attribute `diagnostics`.
    """

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


class DiagnosticWarning(UserWarning):
    """Carries a plugin's warning, in `diagnostic`, through Python's `warnings` module."""

    def __init__(self, diagnostic: Diagnostic) -> None:
        super().__init__(diagnostic)
        self.diagnostic = diagnostic


def errors_in(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    return [diagnostic for diagnostic in diagnostics if diagnostic.severity == "error"]


def invalid(path: Path, summary: str) -> DiagnosticError:
    """The error for one bad value. The summary never quotes the value, which may be secret."""
    return DiagnosticError(Diagnostic(summary, path=path))
