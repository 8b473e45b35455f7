"""The process in which `pulumi-like diff` runs one side's program, and lists its resources."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import spec_from_file_location
from typing import Any

from pulumi_like._cli.parcels import pack, unpack
from pulumi_like._diff.deployed import DeployedCloud
from pulumi_like._diff.listing import Listing
from pulumi_like._diff.runs import listing_of
from pulumi_like._diff.schemas import Schemas
from pulumi_like._host.worker import work
from pulumi_like._host.workers.job import Assignment, Verdict
from pulumi_like._monitor.clouds.mocks import MockError, MockTables
from pulumi_like._monitor.embedded import run_embedded
from pulumi_like._monitor.verdicts.trials import Sighting
from pulumi_like._sdk.model.run import Run, current_run


@dataclass(repr=False)
class Order:
    #: None for the run of the old side itself.
    before: Listing | None
    schemas: Schemas
    is_probe: bool = False
    ids_only: bool = False
    #: For the old side: the top of the working tree, and that of the copy to import from instead.
    redirect: tuple[str, str] | None = None


@dataclass(repr=False)
class Result:
    listing: Listing
    #: Whether anything was made up, so that a second run with other values has something to show.
    has_guessed: bool = False
    errors: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    seen: Sighting = field(default_factory=Sighting)


def main() -> int:
    return work(_list)


def _list(job: Assignment, program: Callable[[], None], progress: Callable[[int], None]) -> Verdict:
    try:
        mocks = MockTables.from_document(job.target["mocks"], job.target["mocks_folder"])
    except MockError as error:
        return Verdict(ok=False, error=f"{job.target['mocks_file']}: {error}")
    order: Order = unpack(job.target["order"])
    sys.dont_write_bytecode = True
    if order.redirect:
        _Redirect(*order.redirect).install()
    runs: list[Run] = []

    def observed_program() -> None:
        runs.append(current_run())
        program()

    cloud = partial(
        DeployedCloud,
        before=order.before,
        schemas=order.schemas,
        is_probe=order.is_probe,
        ids_only=order.ids_only,
    )
    trial, seen = unpack(job.target["trial"]), Sighting()
    stack = run_embedded(
        observed_program,
        job.settings,
        mocks,
        progress=progress,
        make_cloud=cloud,
        trial=trial,
        seen=seen,
    )
    errors = [each.message for each in stack.errors]
    listing = listing_of(stack, outline=True)
    listing.saw_state, listing.partial = order.before is not None, bool(errors)
    listing.skipped_applies = any(run.skipped_applies for run in runs)
    used = stack._deployment.cloud
    assert isinstance(used, DeployedCloud)
    warnings = list(stack.warnings) if job.rules or seen.checks else used.notes
    has_guessed = used.has_guessed or listing.has_encrypted
    return Verdict(stack.ok, report=pack(Result(listing, has_guessed, errors, warnings, seen)))


class _Redirect:
    """Has the old side import the old code of packages that are installed from the working tree.

    Otherwise both sides would run the new code of a shared library, and no change would show.
    """

    def __init__(self, top: str, copy: str) -> None:
        self._top, self._copy = top, copy

    def install(self) -> None:
        sys.path[:] = [self._twin(path) or path for path in sys.path]
        # Some editable installs have a finder of their own, which comes after the path's.
        sys.meta_path.insert(sys.meta_path.index(PathFinder) + 1, self)

    def _twin(self, path: str) -> str:
        inside = os.path.relpath(os.path.realpath(path), self._top)
        twin = os.path.normpath(os.path.join(self._copy, inside))
        return twin if inside.split(os.sep)[0] != os.pardir and os.path.exists(twin) else ""

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: Any = None
    ) -> ModuleSpec | None:
        for finder in sys.meta_path[sys.meta_path.index(self) + 1 :]:
            spec = finder.find_spec(name, path, target)
            if spec and spec.origin and (twin := self._twin(spec.origin)):
                return spec_from_file_location(name, twin)
        return None
