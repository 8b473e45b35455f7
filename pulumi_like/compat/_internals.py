"""Names outside the official package's `__all__` that generated SDKs and programs use anyway."""

from __future__ import annotations

import asyncio
import contextlib
import warnings
from collections.abc import Awaitable
from typing import Any, TypeVar

import pulumi_like
from pulumi_like import CustomResource, ProviderResource, Resource, _api
from pulumi_like._protocol.values import Unknown as Unknown
from pulumi_like._runtime.core.cell import VALUE
from pulumi_like._runtime.core.job import Job
from pulumi_like._runtime.site import caller
from pulumi_like._sdk.calls.invoke import InvokeResult as InvokeResult
from pulumi_like._sdk.model.output_steps import flatten
from pulumi_like._sdk.model.references import node_for, provider_for, resource_of
from pulumi_like._sdk.model.run import current_run
from pulumi_like.compat import _attributes  # noqa: F401
from pulumi_like.compat._config import _SECRET_KEYS as _SECRET_KEYS
from pulumi_like.compat._config import CONFIG as CONFIG
from pulumi_like.compat._root import Stack as Stack
from pulumi_like.compat._settings import run_in_stack as run_in_stack
from pulumi_like.compat._settings import run_pulumi_func as run_pulumi_func
from pulumi_like.compat._settings import wait_for_rpcs as wait_for_rpcs
from pulumi_like.runtime import *  # noqa: F403

T = TypeVar("T")


def __getattr__(name: str) -> Any:
    """Not `import *`, which would load the names that come on demand."""
    if name not in _api.__all__:
        raise AttributeError(name)
    return getattr(pulumi_like, name)


def _sync_await(awaitable: Awaitable[T]) -> T:
    """Block until an awaitable has its result. The rest of the run goes on meanwhile."""
    run = current_run("Waiting for a result")
    result: T = run.waits.block(Job(run.jobs, flatten(awaitable), "", caller()))[VALUE]
    return result


def _ensure_event_loop() -> asyncio.AbstractEventLoop:
    """This thread's event loop, which is made if there is none."""
    with warnings.catch_warnings(), contextlib.suppress(RuntimeError):
        warnings.simplefilter("ignore", DeprecationWarning)
        return asyncio.get_event_loop()
    asyncio.set_event_loop(loop := asyncio.new_event_loop())
    return loop


class DependencyResource(CustomResource):
    """`DependencyResource(urn)` gives a resource to name as a parent or a dependency."""

    def __new__(cls, urn: str) -> Resource:  # type: ignore[misc]
        return resource_of(node_for(current_run("DependencyResource()"), urn))


class DependencyProviderResource(ProviderResource):
    """`DependencyProviderResource("<urn>::<id>")` gives a provider to name in options."""

    def __new__(cls, ref: str) -> Resource:  # type: ignore[misc]
        return provider_for(current_run("DependencyProviderResource()"), ref)
