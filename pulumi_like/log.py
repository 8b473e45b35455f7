"""Messages for the CLI's display. Secrets that the run knows are masked."""

from __future__ import annotations

import functools
import sys
import warnings
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar, cast

from pulumi_like._runtime.context import find_run
from pulumi_like._sdk.model.decorators import QUIET_GETTER
from pulumi_like._sdk.model.references import node_of

if TYPE_CHECKING:
    from pulumi_like._sdk.resources.resource import Resource

__all__ = ["debug", "error", "info", "warn"]

_F = TypeVar("_F", bound=Callable[..., Any])


def _log(
    severity: str,
    msg: str,
    resource: Resource | None,
    stream_id: int | None,
    ephemeral: bool | None,
) -> None:
    run = find_run()
    if run is not None:
        urn = node_of(resource).urn if resource is not None else ""
        run.log(severity, str(msg), urn, stream_id or 0, bool(ephemeral))
    elif severity != "DEBUG":
        print(f"{severity.lower()}: {msg}", file=sys.stderr)


def debug(
    msg: str,
    resource: Resource | None = None,
    stream_id: int | None = None,
    ephemeral: bool | None = None,
) -> None:
    """Log a message that `pulumi --debug` shows."""
    _log("DEBUG", msg, resource, stream_id, ephemeral)


def info(
    msg: str,
    resource: Resource | None = None,
    stream_id: int | None = None,
    ephemeral: bool | None = None,
) -> None:
    """Log a message, against `resource` if given. An `ephemeral` one is left out of the summary."""
    _log("INFO", msg, resource, stream_id, ephemeral)


def warn(
    msg: str,
    resource: Resource | None = None,
    stream_id: int | None = None,
    ephemeral: bool | None = None,
) -> None:
    """Log a warning."""
    _log("WARNING", msg, resource, stream_id, ephemeral)


def error(
    msg: str,
    resource: Resource | None = None,
    stream_id: int | None = None,
    ephemeral: bool | None = None,
) -> None:
    """Log an error. That alone does not fail the run: raise `RunError` to do so."""
    _log("ERROR", msg, resource, stream_id, ephemeral)


def deprecated(message: str) -> Callable[[_F], _F]:
    """A decorator for a function that logs a warning and issues a `UserWarning` when called."""

    def decorate(function: _F) -> _F:
        @functools.wraps(function)
        def warning(*args: Any, **kwargs: Any) -> Any:
            warnings.warn(message, stacklevel=2)
            warn(f"{function.__name__} is deprecated: {message}")
            return function(*args, **kwargs)

        setattr(warning, QUIET_GETTER, function)
        return cast(_F, warning)

    return decorate
