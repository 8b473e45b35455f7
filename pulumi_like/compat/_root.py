"""The stack's own resource, as tests written for the official package see and reset it."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterator, MutableMapping
from contextvars import ContextVar
from typing import Any

from pulumi_like._program.run import declare_root
from pulumi_like._protocol.urn import STACK_TYPE
from pulumi_like._runtime.core.job import Job
from pulumi_like._runtime.site import Site, caller
from pulumi_like._sdk.model.output_steps import flatten
from pulumi_like._sdk.model.references import is_resource, node_of, resource_of
from pulumi_like._sdk.model.resource import Resource
from pulumi_like._sdk.model.run import Run, current_run

#: The root that the next `set_mocks` takes over from. Tests set it to None for a clean start.
ROOT: ContextVar[Resource | None] = ContextVar("pulumi_like_root", default=None)


class _Exports(MutableMapping[str, Any]):
    """What tests read as `get_root_resource().outputs`."""

    def __init__(self, entries: dict[str, tuple[object, Site]]) -> None:
        self.entries = entries

    def __getitem__(self, name: str) -> Any:
        return self.entries[name][0]

    def __setitem__(self, name: str, value: Any) -> None:
        self.entries[name] = value, caller()

    def __delitem__(self, name: str) -> None:
        del self.entries[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.entries)

    def __len__(self) -> int:
        return len(self.entries)

    def copy(self) -> dict[str, Any]:
        return dict(self)


def renew(run: Run) -> Resource:
    """Declare a new root, with the exports and transformations of the one in `ROOT`."""
    previous, stack = ROOT.get(), run.stack
    declare_root(run)
    assert stack.root is not None
    root = resource_of(stack.root)
    if previous is not None and isinstance(kept := vars(previous).get("outputs"), _Exports):
        stack.exports = kept.entries
        if transformations := node_of(previous).options.get("transformations"):
            stack.root.options["transformations"] = transformations
    exports = _Exports(stack.exports)
    vars(root).update(outputs=exports, output=exports.__setitem__)
    ROOT.set(root)
    return root


def set_root_resource(root: Resource | None) -> None:
    """Make a resource the parent of all that have no other. None drops the stack's exports."""
    stack = current_run("set_root_resource()").stack
    stack.root = None if root is None else node_of(root)
    exports = None if root is None else vars(root).get("outputs")
    stack.exports = exports.entries if isinstance(exports, _Exports) else {}
    ROOT.set(root)


class _StackType(type):
    def __instancecheck__(cls, value: object) -> bool:
        return is_resource(value) and node_of(value).type == STACK_TYPE


class Stack(metaclass=_StackType):
    """The class of the root resource. `Stack(func)` declares a root, and then calls `func`."""

    def __new__(cls, func: Callable[[], object] | None = None) -> Resource:  # type: ignore[misc]
        root = renew(run := current_run("Stack()"))
        if func is not None and inspect.isawaitable(result := func()):
            run.waits.block(Job(run.jobs, flatten(result), "the program", caller()))
        return root
