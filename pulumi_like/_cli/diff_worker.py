"""The process in which `pulumi-like diff` runs one side's program, and lists its resources."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import spec_from_file_location
from pathlib import Path
from typing import Any

from pulumi_like._cli.parcels import pack, unpack
from pulumi_like._diff import marking
from pulumi_like._diff.deployed import DeployedCloud
from pulumi_like._diff.improvising import Improviser, Plan
from pulumi_like._diff.listing import Listing
from pulumi_like._diff.marking import Coverage
from pulumi_like._diff.noting import Noted
from pulumi_like._diff.runs import listing_of
from pulumi_like._diff.schemas import Schemas
from pulumi_like._host.worker import work
from pulumi_like._host.workers.job import Assignment, Verdict
from pulumi_like._monitor.clouds.mocks import MockError, MockTables
from pulumi_like._monitor.embedded import advised, run_embedded
from pulumi_like._monitor.verdicts.trials import Sighting
from pulumi_like._sdk.model.run import Run, current_run
from pulumi_like._sdk.running import strays


@dataclass(repr=False)
class Order:
    #: None for the run of the old side itself.
    before: Listing | None
    schemas: Schemas
    plan: Plan
    #: For the old side: the top of the working tree, and that of the copy to import from instead.
    redirect: tuple[str, str] | None = None
    #: The folder below which to record what code runs, if any.
    watched: str = ""


@dataclass(repr=False)
class Result:
    listing: Listing
    coverage: dict[str, Coverage] = field(default_factory=dict)
    #: Whether anything was made up that could steer the program outside its applies.
    is_steered: bool = False
    errors: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    seen: Sighting = field(default_factory=Sighting)
    #: What to write in the place of each stand-in.
    mocks: list[str] = field(default_factory=list)
    #: The files and folders that the program has read, and by URN those behind assets.
    read: dict[str, set[str]] = field(default_factory=dict)

    @property
    def noted(self) -> dict[str, Noted]:
        return {path: each.noted for path, each in self.coverage.items()}


def main() -> int:
    return work(_list)


def _list(job: Assignment, program: Callable[[], None], progress: Callable[[int], None]) -> Verdict:
    try:
        mocks = MockTables.from_document(job.target["mocks"], job.target["mocks_folder"])
    except MockError as error:
        return Verdict(ok=False, error=f"{job.target['mocks_file']}: {error}")
    order: Order = unpack(job.target["order"])
    # `os.environ` names this file, which is another in each process.
    order.plan = replace(order.plan, moves=[(strays.own_file(), ""), *order.plan.moves])
    sys.dont_write_bytecode = True
    if order.redirect:
        _Redirect(*order.redirect).install()
    coverage = marking.record(order.watched) if order.watched else {}
    read = marking.record_reading() if order.watched and order.before else {}
    settings = replace(job.settings, config={**job.settings.config, **order.plan.sealed.texts})
    improviser = Improviser(order.plan, settings)
    runs: list[Run] = []

    def observed_program() -> None:
        runs.append(current_run())
        runs[0].improviser = improviser
        program()

    cloud = partial(
        DeployedCloud, before=order.before, schemas=order.schemas, improviser=improviser
    )
    trial, seen = unpack(job.target["trial"]), Sighting()
    stack = run_embedded(
        observed_program,
        settings,
        mocks,
        progress=progress,
        make_cloud=cloud,
        trial=trial,
        seen=seen,
    )
    errors = [advised(each, stack) for each in stack.errors]
    listing = listing_of(stack, outline=True)
    listing.saw_state, listing.partial = order.before is not None, bool(errors)
    listing.skipped_applies = any(run.skipped_applies for run in runs)
    used = stack._deployment.cloud
    assert isinstance(used, DeployedCloud)
    warnings = list(stack.warnings) if job.rules or seen.checks else used.notes
    listing.questions = improviser.questions
    for source, (cause, argument) in improviser.failures.items():
        advice = " or ".join([*used.stand_ins.mocks_for(argument, cause, or_all=False), "outputs"])
        what = f"the apply at {source} failed with {type(cause).__name__}, perhaps on a stand-in"
        warnings.append(stack._secrets.mask(f"{what}; it would run with a mock of {advice}", False))
    result = Result(listing, coverage, improviser.has_made_up, errors, warnings, seen)
    result.read = {reader: set(paths) for reader, paths in list(read.items())}
    marking.NOTEBOOK.close(order.plan.as_here, settings.config, order.watched)
    result.mocks = [stack._secrets.mask(each.mock(), False) for each in used.stand_ins.foreign]
    return Verdict(stack.ok, report=pack(result))


class _Redirect:
    """Has the old side import the old code of packages that are installed from the working tree.

    Otherwise both sides would run the new code of a shared library, and no change would show.
    """

    def __init__(self, top: str, copy: str) -> None:
        self._top, self._copy = Path(top), Path(copy)

    def install(self) -> None:
        sys.path[:] = [self._twin(path) or path for path in sys.path]
        # Some editable installs have a finder of their own, which comes after the path's.
        sys.meta_path.insert(sys.meta_path.index(PathFinder) + 1, self)

    def _twin(self, path: str) -> str:
        real = Path(path).resolve()
        if not real.is_relative_to(self._top):
            return ""
        twin = self._copy / real.relative_to(self._top)
        return str(twin) if twin.exists() and twin.resolve() != real else ""

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: Any = None
    ) -> ModuleSpec | None:
        for finder in sys.meta_path[sys.meta_path.index(self) + 1 :]:
            spec = finder.find_spec(name, path, target)
            if spec and spec.origin and (twin := self._twin(spec.origin)):
                return spec_from_file_location(name, twin)
        return None
