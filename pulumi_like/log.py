"""Write messages to the Pulumi CLI's display.

Every secret that the run knows is masked in the text. Outside a run, messages go to standard error
and debug messages are dropped.
"""

from __future__ import annotations

import functools
import sys
import warnings
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar, cast

from pulumi_like._sdk.model.decorators import QUIET_GETTER
from pulumi_like._sdk.model.references import node_of
from pulumi_like._sdk.model.run import find_run

if TYPE_CHECKING:
    from pulumi_like._sdk.model.resource import Resource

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
        run.report.log(severity, str(msg), urn, stream_id or 0, bool(ephemeral))
    elif severity != "DEBUG":
        print(f"{severity.lower()}: {msg}", file=sys.stderr)


def debug(
    msg: str,
    resource: Resource | None = None,
    stream_id: int | None = None,
    ephemeral: bool | None = None,
) -> None:
    """Log a message that only `pulumi --debug` shows. The arguments are those of `info`."""
    _log("DEBUG", msg, resource, stream_id, ephemeral)


def info(
    msg: str,
    resource: Resource | None = None,
    stream_id: int | None = None,
    ephemeral: bool | None = None,
) -> None:
    """Log an informational message.

    Args:
        msg: The text to show.
        resource: The resource to show the message under.
        stream_id: Messages with the same non-zero ID are parts of one longer message.
        ephemeral: Show the message as progress only, and leave it out of the final summary.
    """
    _log("INFO", msg, resource, stream_id, ephemeral)


def warn(
    msg: str,
    resource: Resource | None = None,
    stream_id: int | None = None,
    ephemeral: bool | None = None,
) -> None:
    """Log a warning. The arguments are those of `info`."""
    _log("WARNING", msg, resource, stream_id, ephemeral)


def error(
    msg: str,
    resource: Resource | None = None,
    stream_id: int | None = None,
    ephemeral: bool | None = None,
) -> None:
    """Log an error. The arguments are those of `info`.

    Logging an error does not fail the run. Raise `RunError` to do that.
    """
    _log("ERROR", msg, resource, stream_id, ephemeral)


def deprecated(message: str) -> Callable[[_F], _F]:
    """Return a decorator that marks a function as deprecated.

    Each call of the decorated function logs a warning and issues a `UserWarning`.

    Args:
        message: The text of the warning, such as what to use instead.
    """

    def decorate(function: _F) -> _F:
        @functools.wraps(function)
        def warning(*args: object, **kwargs: object) -> Any:
            warnings.warn(message, stacklevel=2)
            warn(f"{function.__name__} is deprecated: {message}")
            return function(*args, **kwargs)

        setattr(warning, QUIET_GETTER, function)
        return cast(_F, warning)

    return decorate
