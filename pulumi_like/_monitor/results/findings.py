"""What a finished run says about the verdicts of its checks."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from pulumi_like._monitor.engine.cloud import Registration, kind_of
from pulumi_like._monitor.results.records import Index, Resource
from pulumi_like._protocol import pb
from pulumi_like._rules.checks import findings as checks
from pulumi_like._runtime.site import Site


@dataclass(frozen=True)
class Finding:
    """One objection of one check. A check that passes leaves none."""

    #: The check's ID.
    id: str
    #: "failed", "warned", "undecided" or "exempt".
    status: checks.Status
    #: What the check said, with secrets masked.
    message: str
    #: None for a finding about the whole stack. A resource that an update refused is not among the
    #: stack's; its record has the status "failed", and no inputs.
    resource: Resource | None
    #: The line that declares the resource, as `file:line`. Empty for the whole stack.
    source: str
    #: The line where the check is written, as `file:line`.
    rule_source: str
    #: The check's description.
    description: str
    #: For an exempt finding, the exemption's reason.
    reason: str = ""


def finding_records(findings: Iterable[checks.RunFinding], index: Index) -> Iterator[Finding]:
    """The records for a run's findings, in an order that does not vary from run to run."""

    def line(site: Site) -> str:
        return f"{index.relative(site[0])}:{site[1]}" if site[0] else ""

    for each in sorted(findings, key=lambda each: (each.id, each.urn)):
        resource = index.resources.get(each.urn)
        if each.resource is not None and each.resource.is_default_provider:
            defaults = (r for r in index.resources.values() if r._registration.is_default_provider)
            resource = next((r for r in defaults if r.type == each.resource.type), None)
        if resource is None and each.resource is not None:
            resource = _refused(each.resource, index)
        yield Finding(
            id=each.id,
            status=each.status,
            message=each.message,
            resource=resource,
            source=line(each.site),
            rule_source=line(each.check.site),
            description=each.check.description,
            reason=each.reason,
        )


def _refused(data: checks.ResourceData, index: Index) -> Resource:
    request = pb.RegisterResourceRequest(
        type=data.type, name=data.name, custom=data.custom, parent=data.parent
    )
    return Resource(Registration(data.urn, kind_of(request), request, status="failed"), index)
