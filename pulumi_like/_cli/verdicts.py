"""The findings of `preview` and `diff`, which both decide their checks by the same further runs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from pulumi_like._cli.parcels import pack, unpack
from pulumi_like._cli.running import supervise
from pulumi_like._host.environments.environment import Environment
from pulumi_like._host.workers.job import Assignment
from pulumi_like._monitor.clouds.stand_ins import Variant, encrypted_keys
from pulumi_like._monitor.verdicts.deciding import deciding
from pulumi_like._monitor.verdicts.trials import Sighting, Trial
from pulumi_like._project.declarations import full_key
from pulumi_like._sdk.running.settings import Settings


def first_trial(settings: Settings, overrides: Iterable[tuple[str, str]]) -> dict[str, Any]:
    """What the worker of a first run is told about checks."""
    given = [full_key(key, settings.project) for key, _ in overrides]
    return {"trial": pack(Trial(encrypted=encrypted_keys(settings, given)))}


async def decide(first: Sighting, job: Assignment, environment: Environment) -> Sighting:
    """Run a job again as often as its checks need, and return their verdicts."""
    trials = deciding(first, replace(unpack(job.target["trial"]), variant=Variant(assigns=True)))
    settings = replace(job.settings, strict=False, explain=False, log_idle=False)
    try:
        trial = next(trials)
        while True:
            target = {**job.target, "trial": pack(trial), "is_for_checks": True}
            again = replace(job, settings=settings, target=target, terminal="")
            doing = "Running it with stand-ins, for the checks"
            verdict = await supervise(
                again, environment, prints_to_stderr=True, doing=doing, quiet=True
            )
            trial = trials.send(unpack(verdict.report) if verdict.report else Sighting(broke=True))
    except StopIteration as end:
        decided: Sighting = end.value
        return decided


def findings_of(seen: Sighting) -> list[dict[str, Any]]:
    """The entries of a report's `findings`."""
    checks = {check["id"]: check for check in seen.checks}
    namesakes = Counter((each.origin[0], each.name) for each in seen.resources.values())

    def subject(urn: str) -> str:
        """With the parents only where a name alone would be ambiguous."""
        if urn not in seen.resources:
            return "the stack"
        lineage = [resource := seen.resources[urn]]
        while (
            namesakes[resource.origin[0], resource.name] > 1
            and lineage[-1].parent in seen.resources
        ):
            lineage.append(seen.resources[lineage[-1].parent])
        return " in ".join(f"{each.origin[0]} {each.name!r}" for each in lineage)

    found = [(id_, each) for (id_, _), verdicts in seen.verdicts.items() for each in verdicts]
    return [
        {
            "id": id_,
            "status": verdict.status,
            "message": verdict.message,
            "resource": verdict.urn or None,
            "subject": subject(verdict.urn),
            "source": seen.resources[verdict.urn].source if verdict.urn in seen.resources else "",
            "rule_source": checks[id_]["source"],
            "description": checks[id_]["description"],
            "reason": verdict.reason,
        }
        for id_, verdict in sorted(found, key=lambda each: (each[0], each[1].urn))
        if id_ in checks
    ]
