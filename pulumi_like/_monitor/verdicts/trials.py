"""What one run of a program is asked to do for its checks, and what it saw. Both are plain data."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from pulumi_like._monitor.clouds.stand_ins import StandIn, Variant
from pulumi_like._protocol.values import UNKNOWN, OutputValue, Secret, contains_unknown
from pulumi_like._rules.checks.findings import Status
from pulumi_like._runtime.site import Site

#: A check's ID, and the URN that it was run on, which is empty for a stack check.
Case = tuple[str, str]
#: A resource's type and its declaring line, by which it is recognised if its name varies.
Origin = tuple[str, Site]
#: Begins the test that stands for a made-up truth value.
FLAG = "flag "


class Verdict(NamedTuple):
    """A finding."""

    status: Status
    message: str
    #: Empty for the stack as a whole.
    urn: str
    reason: str = ""
    #: If the check ended at an unknown value: its resource's URN, and the wire name of the input.
    read: tuple[str, str] | None = None


class Seen(NamedTuple):
    """A resource as the checks were shown it."""

    origin: Origin
    name: str
    parent: str
    #: The declaring line, as `file:line`.
    source: str
    #: Without the marks of secrets. Only a run that used stand-ins records these two.
    inputs: Mapping[str, Any]
    dependencies: Sequence[str]


class BlindSpot(NamedTuple):
    """A reason why the real program may declare something that no run has shown."""

    what: str
    #: Empty if it is not known which value is to blame.
    mock: str = ""
    #: The IDs of the checks that it concerns, or None for all.
    only: frozenset[str] | None = None


@dataclass(frozen=True, repr=False)
class Trial:
    variant: Variant = field(default_factory=Variant)
    #: Settings that take the place of the run's own.
    config: Mapping[str, str] = field(default_factory=dict)
    #: The keys of the settings whose real values are not at hand.
    encrypted: Sequence[str] = ()
    #: The inputs of a run with the usual stand-ins, unknown where somebody else decides them.
    usual: Mapping[str | Origin, Mapping[str, Any]] = field(default_factory=dict)
    #: Those of `Sighting.tests` that are to have the other answer.
    flips: frozenset[str] = frozenset()
    #: Whether transforms that may reject count as checks.
    hears_transforms: bool = True
    #: Whether findings are only recorded, so that they are not logged and stop nothing.
    is_quiet: bool = True
    #: Findings to give out in the place of the checks' own.
    verdicts: Mapping[Case, Sequence[Verdict]] | None = None

    def usual_inputs(self, urn: str, origin: Origin) -> Mapping[str, Any] | None:
        return self.usual.get(urn if urn in self.usual else origin)


@dataclass(repr=False)
class Sighting:
    verdicts: dict[Case, list[Verdict]] = field(default_factory=dict)
    #: The reason of the exemption that would cover a doubt.
    waivers: dict[Case, str] = field(default_factory=dict)
    resources: dict[str, Seen] = field(default_factory=dict)
    foreign: list[StandIn] = field(default_factory=list)
    #: By URN. Empty unless the program or a check read the ID or an output of some resource.
    own: dict[str, StandIn] = field(default_factory=dict)
    #: False in a plain preview, where the outputs of resources are unknown.
    is_assigned: bool = False
    #: Each check's `id`, `description`, `severity`, `source`, and how many resources it `judged`.
    checks: list[dict[str, Any]] = field(default_factory=list)
    #: The tests that the program made of stand-ins, in order, each with the mock that settles it.
    tests: dict[str, str] = field(default_factory=dict)
    #: The mock for each call that had none. It might have raised.
    lookups: list[str] = field(default_factory=list)
    blind_spots: list[BlindSpot] = field(default_factory=list)
    #: The operations that raised on a stand-in. They are blind spots if the program went on.
    failures: list[BlindSpot] = field(default_factory=list)
    #: Those that come from unknown values, of which the engine's preview has many too.
    unknowns: list[BlindSpot] = field(default_factory=list)
    #: Whether a transform has failed the run by a rejection.
    is_rejected: bool = False
    #: Whether the program failed, and whether a check stopped it.
    broke: bool = False
    stopped: bool = False
    #: A setting that the program could not parse, and the type that it wanted.
    mistyped: tuple[str, str] | None = None


def veiled(value: Any, usual: Any, where_they_differ: bool, is_whole: bool = False) -> Any:
    """A value that is unknown where its counterpart from another run is, or where they differ.

    Among the `is_whole` inputs of a resource, one that only one run has casts no doubt on the rest.
    """
    if type(value) in (Secret, OutputValue):
        return replace(value, value=veiled(value.value, usual, where_they_differ))
    if type(value) is type(usual) is dict and (is_whole or value.keys() == usual.keys()):
        pairs = ((key, value.get(key), usual.get(key)) for key in value | usual)
        entries = {key: veiled(one, other, where_they_differ) for key, one, other in pairs}
        return {key: item for key, item in entries.items() if key in value or item is not None}
    if type(value) is type(usual) is list and len(value) == len(usual):
        return [veiled(*pair, where_they_differ) for pair in zip(value, usual, strict=True)]
    return UNKNOWN if contains_unknown(usual) or (where_they_differ and value != usual) else value
