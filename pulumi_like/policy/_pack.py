"""The Analyzer service of `policy.serve`: its policies, their levels and their verdicts."""

from __future__ import annotations

import inspect
import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from pulumi_like._protocol import pb_analyzer as pb
from pulumi_like._protocol.paths import Path
from pulumi_like._protocol.spelling import suggestion
from pulumi_like._protocol.urn import STACK_REFERENCE
from pulumi_like._rules.checks.doubts import ignored_paths
from pulumi_like._rules.checks.enforcing import enforcer_of
from pulumi_like._rules.checks.findings import RunFinding
from pulumi_like._rules.checks.loading import Rules, apply_rules
from pulumi_like._rules.checks.rules import Check
from pulumi_like._rules.transform.chain import RegisteredTransform
from pulumi_like._rules.transform.pipeline import rules_of
from pulumi_like._runtime.connection import RpcError
from pulumi_like._runtime.core.job import Job
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._runtime.site import NOWHERE, describe
from pulumi_like.policy._remediation import Remediator, TransformPolicy, Violation
from pulumi_like.policy._replacements import as_deployed, edited_paths, lost
from pulumi_like.policy._resources import (
    AnalyzedResource,
    Catalog,
    DeployedResource,
    is_engines_own,
)
from pulumi_like.policy._run import PackDriver
from pulumi_like.policy._server import sendable

#: What the engine shows unless PulumiPolicy.yaml has a version.
_VERSION = "0.0.1"
#: In a pack's configuration, this name stands for every policy.
_EVERY_POLICY = "all"


class Pack:
    """Answers the engine with the checks and transforms that some functions register."""

    def __init__(self, driver: PackDriver, name: str, rules: Sequence[Rules]) -> None:
        self._driver = driver
        self._run = run = driver.run
        self._name = name
        self._enforcer = enforcer_of(run)
        self._catalog = Catalog(run, driver.judges_a_state)
        self._policies: dict[str, pb.PolicyInfo] = {}
        #: The checks and transforms that are not disabled, at their configured levels.
        self._checks: list[Check] = []
        self._transforms: list[TransformPolicy] = []
        #: By URN: what Remediate found wrong, until Analyze can say so.
        self._held: dict[str, list[Violation]] = {}
        #: For each resource that a replacement could change: the policies that remediated it, and
        #: where.
        self._remediated: dict[str, list[tuple[str, list[Path]]]] = {}
        #: In a saved state, the resources that cannot be told from those that are only read.
        self._maybe_read: set[str] = set()
        self._enforcer.evaluator.sees_ignored = True
        self._guarded(self._load, rules)

    @property
    def has_transforms(self) -> bool:
        """Without any, Remediate has nothing to do, and the engine accepts a pack that lacks it."""
        return bool(self._transforms)

    def answer(self, method: str, request: Any) -> Any:
        """The response to a call of the Analyzer service. Raises `RpcError` if the pack broke."""
        problems = self._run.report.problems
        response = None if problems else self._guarded(getattr(self, method), request)
        if problems:
            raise RpcError("UNKNOWN", f"in the policy pack {self._name}: {problems[0].message}")
        return response

    def _guarded(self, function: Callable[[Any], Any], argument: Any) -> Any:
        """Call a function that runs the user's rules. Whatever goes wrong fails the run."""
        try:
            result = self._run.jobs.context.copy().run(function, argument)
            self._driver.finish_jobs()
        except (Exception, SystemExit) as error:
            return self._run.report.fail(error)
        return result

    def _load(self, rules: Sequence[Rules]) -> None:
        apply_rules(rules)
        # The checks are for the engine's resources. One that a rule declares is simply refused.
        rules_of(self._run).submissions.reviewer = None
        self._checks = list(self._enforcer.book.checks)
        for check in self._checks:
            if check.id == _EVERY_POLICY:
                raise ProgramError(
                    f"the check at {describe(check.site)} needs another ID: in the configuration "
                    f"of a pack, {_EVERY_POLICY!r} means every policy"
                )
            level = pb.MANDATORY if check.severity == "error" else pb.ADVISORY
            self._add_policy(check.id, check.description, level, check.of_stack)
        for entry in rules_of(self._run).transforms.stack_entries:
            level = pb.MANDATORY if entry.only_judges else pb.REMEDIATE
            policy = TransformPolicy(self._free_name(entry), _description_of(entry), entry, level)
            self._add_policy(policy.name, policy.description, level, of_stack=False)
            self._transforms.append(policy)
        if not self._policies:
            raise ProgramError("the rules registered no check and no transform")
        self._enforcer.point_out_unknown_ids()

    def _add_policy(
        self, name: str, description: str, level: pb.EnforcementLevel, of_stack: bool
    ) -> None:
        self._policies[name] = pb.PolicyInfo(
            name=name,
            description=description,
            enforcementLevel=level,
            policy_type=pb.POLICY_TYPE_STACK if of_stack else pb.POLICY_TYPE_RESOURCE,
        )

    def _free_name(self, entry: RegisteredTransform) -> str:
        """A transform's own name, with a number after it if another policy has that."""
        name = entry.origin[0].strip("<>")
        names = itertools.chain([name], (f"{name}-{number}" for number in itertools.count(2)))
        return next(each for each in names if each not in (*self._policies, _EVERY_POLICY))

    # The methods of the service

    def GetPluginInfo(self, request: pb.Empty) -> pb.PluginInfo:
        return pb.PluginInfo(version=_VERSION)

    def GetAnalyzerInfo(self, request: pb.Empty) -> pb.AnalyzerInfo:
        policies = self._policies.values()
        return pb.AnalyzerInfo(
            name=self._name, version=_VERSION, supportsConfig=True, policies=policies
        )

    def Configure(self, request: pb.ConfigureAnalyzerRequest) -> pb.Empty:
        for name, config in request.policyConfig.items():
            if name in self._policies:
                self._policies[name].enforcementLevel = config.enforcementLevel
                for key in config.properties.fields:
                    text = f"the policy {name} takes only an enforcementLevel, not {key!r}"
                    self._run.report.warn(text, NOWHERE)
            elif name != _EVERY_POLICY:
                # The engine says nothing, and a level that was meant to rise would stay low.
                hint = suggestion(name, self._policies)
                self._run.report.warn(
                    f"the pack {self._name} has no policy {name!r}{hint}", NOWHERE
                )
        levels = {name: policy.enforcementLevel for name, policy in self._policies.items()}
        self._checks = [
            replace(check, severity="warning" if levels[check.id] == pb.ADVISORY else "error")
            for check in self._enforcer.book.checks
            if levels[check.id] != pb.DISABLED
        ]
        for policy in self._transforms:
            policy.level = levels[policy.name]
        return pb.Empty()

    def Remediate(self, request: pb.AnalyzeRequest) -> pb.RemediateResponse:
        response = pb.RemediateResponse()
        if outcome := self._transform(request, only_judges=False):
            self._held[request.urn] = outcome.violations
            for policy, inputs, edits in outcome.fixes:
                response.remediations.add(properties=inputs, **self._source(policy.name))
                changed = edited_paths(edits, request.type)
                self._remediated.setdefault(request.urn, []).append((policy.name, changed))
        return response

    def Analyze(self, request: pb.AnalyzeRequest) -> pb.AnalyzeResponse:
        if is_engines_own(request):
            return pb.AnalyzeResponse()
        self._catalog.remember(request)
        if self._driver.judges_a_state and self._may_be_read(request):
            self._maybe_read.add(request.urn)
        elif request.options.ignoreChanges:
            self._remediated.setdefault(request.urn, [])
        violations = self._held.pop(request.urn, [])
        if outcome := self._transform(request, only_judges=True):
            violations += outcome.violations
        resource, evaluator = AnalyzedResource(self._catalog, request), self._enforcer.evaluator
        findings = evaluator.check_resource(resource, self._checks, self._catalog.find)
        return self._verdict([*violations, *map(_as_violation, findings)], request.urn)

    def _may_be_read(self, request: pb.AnalyzeRequest) -> bool:
        """The engine does not say, but a state has no inputs or `protect` for such a resource."""
        is_bare = not (request.properties.fields or request.options.protect)
        return request.type == STACK_REFERENCE or (is_bare and request.HasField("provider"))

    def _transform(self, request: pb.AnalyzeRequest, only_judges: bool) -> Remediator | None:
        """Run the transforms that edit, or those that only judge and so need the final inputs."""
        policies = [
            policy
            for policy in self._transforms
            if policy.level != pb.DISABLED and policy.entry.only_judges == only_judges
        ]
        if not policies or is_engines_own(request):
            return None
        remediator = Remediator(self._run, self._catalog, request)
        steps = remediator.steps(policies)
        remediator.job = Job(self._run.jobs, steps, "", NOWHERE, remediator.node, required=True)
        self._driver.see_through(remediator.job.start())
        return remediator

    def AnalyzeStack(self, request: pb.AnalyzeStackRequest) -> pb.AnalyzeResponse:
        preview, evaluator = self._run.settings.dry_run, self._enforcer.evaluator
        violations: list[Violation] = []
        for each in request.resources if not self._driver.judges_a_state else ():
            if each.urn in self._remediated and self._catalog.has_seen(each.urn):
                violations += self._after_replacement(
                    DeployedResource(self._catalog, each, preview)
                )
        resources = (DeployedResource(self._catalog, each, preview) for each in request.resources)
        findings = evaluator.check_stack(resources, self._checks)
        return self._verdict([*violations, *map(_as_violation, findings)])

    def _after_replacement(self, resource: DeployedResource) -> Iterator[Violation]:
        for policy, remediated in self._remediated[resource.urn]:
            doubtful = [path for path in remediated if not resource.repeats(str(path[0]))]
            for text in lost(resource, doubtful) if doubtful else ():
                yield Violation(policy, True, self._run.secrets.mask(text), resource.urn)
        if ignored_paths(resource) and (deployed := as_deployed(resource)) is not None:
            check = self._enforcer.evaluator.check_resource
            for finding in check(deployed, self._checks, self._catalog.find):
                if finding.status == "failed":
                    why = "by its outputs; ignore_changes does not hold in a replacement"
                    yield _as_violation(replace(finding, message=f"{finding.message} ({why})"))

    def _verdict(self, violations: Iterable[Violation], urn: str = "") -> pb.AnalyzeResponse:
        response, is_of_a_state = pb.AnalyzeResponse(), self._driver.judges_a_state
        for violation in dict.fromkeys(violations):
            # What a saved state cannot tell is no violation, not even an advisory one.
            subject = violation.urn or urn
            if subject in self._maybe_read or (is_of_a_state and violation.is_doubt):
                why = "may be only read" if subject in self._maybe_read else "is not fully saved"
                text = f"{violation.policy} did not judge {subject}, which {why}"
                self._run.report.log("WARNING", text)
                continue
            response.diagnostics.add(
                message=sendable(violation.message),
                enforcementLevel=pb.MANDATORY if violation.is_mandatory else pb.ADVISORY,
                urn=violation.urn,
                **self._source(violation.policy),
            )
        return response

    def _source(self, policy: str) -> dict[str, str]:
        """The fields with which a violation or a remediation names its policy."""
        return {
            "policyName": policy,
            "policyPackName": self._name,
            "policyPackVersion": _VERSION,
            "description": self._policies[policy].description,
        }


def _as_violation(finding: RunFinding) -> Violation:
    """The engine knows only two verdicts, so the message tells the kinds of advice apart."""
    prefixes = {"undecided": "undecided: ", "exempt": f"waived ({finding.reason}): "}
    check = finding.check
    rule = f"{check.description} ({describe(check.site)})".lstrip()
    message = f"{prefixes.get(finding.status, '')}{finding.message}\n{rule}"
    is_doubt = finding.status == "undecided"
    return Violation(finding.id, finding.status == "failed", message, finding.urn, is_doubt)


def _description_of(entry: RegisteredTransform) -> str:
    """The first paragraph of a transform's docstring, on one line."""
    function = entry.rule._function if entry.rule else entry.function
    docstring = inspect.getdoc(function) if inspect.isroutine(function) else None
    return " ".join((docstring or f"The transform {entry.origin[0]}").split("\n\n")[0].split())
