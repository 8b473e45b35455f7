"""Names outside the official package's `__all__` that generated SDKs and programs use anyway."""

from __future__ import annotations

from collections.abc import Awaitable
from typing import TypeVar

from pulumi_like import *  # noqa: F403
from pulumi_like import Output
from pulumi_like._protocol.values import Unknown as Unknown
from pulumi_like._runtime.current import current_run
from pulumi_like._runtime.job import Job
from pulumi_like._runtime.site import caller
from pulumi_like._sdk.derive import flatten
from pulumi_like._sdk.invoking import InvokeResult as InvokeResult
from pulumi_like.runtime import *  # noqa: F403

T = TypeVar("T")


def _sync_await(awaitable: Awaitable[T]) -> T:
    """Block until an awaitable has its result. The rest of the run goes on meanwhile."""
    run = current_run("Waiting for a result")
    result: T = run.block(Job(run, flatten(awaitable), "", caller()))[0]
    return result


# Generated SDKs await these four to give the result of a resource method as a plain value.
for _name, _method in {
    "_future": lambda output: output.future(with_unknowns=True),
    "_is_known": Output.is_known,
    "_is_secret": Output.is_secret,
    "_resources": Output.resources,
}.items():
    setattr(Output, _name, __builtins__["property"](_method))
