"""Telling the caller of a remote component that part of the component may be missing.

An update deletes nothing if an operation failed and an apply was skipped. The two may happen in
different processes, so a library adds what it saw to its outputs, under internal keys.
"""

from __future__ import annotations

from pulumi_like._protocol import pb
from pulumi_like._runtime.errors import AlreadyReported
from pulumi_like._sdk.model.node import Node
from pulumi_like._sdk.model.run import Run

_FAILED, _SKIPPED = "__childFailed", "__skippedApplies"


def report(run: Run, outputs: pb.Struct) -> None:
    """In a library: add to the outputs of a component whose run has settled."""
    if any(node.failure for node in run.nodes.values()):
        outputs.fields[_FAILED].bool_value = True
    if run.skipped_applies and not run.settings.dry_run:
        outputs.fields[_SKIPPED].bool_value = True


def take_over(run: Run, node: Node, outputs: pb.Struct) -> None:
    """In the caller: record the library's failures and skips, and remove their keys."""
    if _FAILED in outputs.fields:
        del outputs.fields[_FAILED]
        node.failure = AlreadyReported(f"a child of {node} failed to register")
    if _SKIPPED in outputs.fields:
        del outputs.fields[_SKIPPED]
        run.skipped_applies = True
