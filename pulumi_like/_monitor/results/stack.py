"""The result of a run on the embedded monitor, and the queries that tests put to it."""

from __future__ import annotations

import difflib
import warnings
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

from pulumi_like._monitor.engine.deployment import Deployment
from pulumi_like._monitor.results.findings import Finding, finding_records
from pulumi_like._monitor.results.properties import Items, Properties, UnknownNameWarning
from pulumi_like._monitor.results.records import Frozen, Index, Invoke, Log, Resource
from pulumi_like._monitor.results.snapshot import snapshot
from pulumi_like._protocol import pb
from pulumi_like._protocol.masking import Secrets
from pulumi_like._protocol.urn import STACK_TYPE
from pulumi_like._rules.checks import findings as checks
from pulumi_like._rules.views.resource import Query, misspelt_in
from pulumi_like._runtime.problems import Problem
from pulumi_like._sdk.values import selectors
from pulumi_like._sdk.values.selectors import Selector

#: A resource's record, name or class.
Parent = Resource | str | type

_NEAREST = 5


class NoSingleMatch(AssertionError, LookupError):
    """A query that asked for exactly one resource found none, or several."""


class Stack(Frozen):
    """Everything that one run of a program declared, called, exported and logged."""

    errors: list[Problem]
    """Each cause of failure, with its `message`, `exception` and `urn`. Empty after a success."""
    findings: list[Finding]
    """What the checks found, sorted by the check's ID and then by the resource's URN."""
    _deployment: Deployment
    _index: Index
    _secrets: Secrets

    def __init__(
        self,
        deployment: Deployment,
        index: Index,
        errors: Sequence[Problem],
        secrets: Secrets,
        findings: Iterable[checks.RunFinding] = (),
    ) -> None:
        index.resources = {urn: Resource(r, index) for urn, r in deployment.resources.items()}
        self.__dict__.update(
            errors=Items(errors), _deployment=deployment, _index=index, _secrets=secrets
        )
        self.__dict__["findings"] = Items(finding_records(findings, index))

    def __repr__(self) -> str:
        failed = "" if self.ok else ", failed"
        return f"<Stack {self._deployment.settings.stack}: {len(self.resources)} resources{failed}>"

    def _advice(self, name: str) -> str:
        return "They are in `outputs`." if name == "exports" else super()._advice(name)

    @property
    def ok(self) -> bool:
        """Whether the program ran to its end without an error."""
        return not self.errors

    @cached_property
    def resources(self) -> list[Resource]:
        """The resources in the order of registration, without `root` and `default_providers`."""
        root = self.root
        return Items(
            resource
            for resource in self._index.resources.values()
            if resource is not root and not resource._registration.is_default_provider
        )

    @cached_property
    def root(self) -> Resource | None:
        """The stack's own resource. None only if the run failed before it began."""
        return next((r for r in self._index.resources.values() if r.type == STACK_TYPE), None)

    @cached_property
    def default_providers(self) -> list[Resource]:
        """The default providers that were used. Their inputs come from the configuration."""
        everything = self._index.resources.values()
        return Items(r for r in everything if r._registration.is_default_provider)

    @property
    def outputs(self) -> Properties:
        """The values that the program exported, by name."""
        return self.root.outputs if self.root else Properties({})

    @cached_property
    def invokes(self) -> list[Invoke]:
        """The functions, streams and methods that were called, in order."""
        return Items(Invoke(request, self._index) for request in self._deployment.requests)

    @cached_property
    def logs(self) -> list[Log]:
        """Every message that was logged, in order."""
        return Items(map(log_of, self._deployment.logs))

    @property
    def warnings(self) -> list[str]:
        """The text of every warning, in order."""
        return [log.message for log in self.logs if log.severity == "warning"]

    def all(
        self,
        type: Selector | None = None,
        name: str | None = None,
        *,
        parent: Parent | None = None,
        inputs: Mapping[str, Any] | None = None,
    ) -> list[Resource]:
        """Return the resources that meet every given condition, in the order of registration.

        Args:
            type: A resource class, a type token, or a pattern of tokens with `*`.
            name: The resource's name, or a pattern with `*`.
            parent: The direct parent, as a record, a name or a class.
            inputs: Values that the inputs must have. Keys may be left out, at any depth. None
                stands for an input that is not set.

        Raises:
            TypeError: `type` is a class, but not a resource class.
            ValueError: `type` is a string that is no type token, such as a resource's name.
            RunError: The provider's SDK has no such type, or the type no such input.
        """
        query = self._query(type, name, parent, inputs)
        if _is_no_token(type) and not any(each.type == type for each in self.resources):
            # An empty list would let a test's loop over it pass.
            raise ValueError(f"{type!r} is not a type's token. For a name, write name={type!r}.")
        with self._index.importing():
            found = query.among(self.resources)
            if not found and inputs:  # another type that the query selects may still have the key
                typed = (each for each in self.resources if each._data.is_selected(query.selection))
                faults = [misspelt_in(inputs, s) for s in {each._data.shape for each in typed}]
                if faults and all(faults):
                    warnings.warn(min(faults), UnknownNameWarning, stacklevel=2)
        return found

    def one(
        self,
        type: Selector | None = None,
        name: str | None = None,
        *,
        parent: Parent | None = None,
        inputs: Mapping[str, Any] | None = None,
    ) -> Resource:
        """Return the only resource that meets the conditions, which are those of `all`.

        Raises:
            NoSingleMatch: There is none, or several. The message lists the nearest resources.
        """
        __tracebackhide__ = True
        query = self._query(type, name, parent, inputs)
        found = [each for each in self.resources if not any(query.misses(each))]
        if len(found) == 1:
            return found[0]
        raise NoSingleMatch(self._secrets.mask(query.explain(found, self.resources), False))

    def _query(
        self,
        kind: Selector | None,
        name: str | None,
        parent: Parent | None,
        inputs: Mapping[str, object] | None,
    ) -> _Query:
        if isinstance(kind, type) and "Resource" not in (each.__name__ for each in kind.__mro__):
            raise TypeError(f"{kind.__name__} is not a class of resources")
        return _Query([] if kind is None else [selectors.normalise(kind)], name, parent, inputs)

    def calls(self, function: Selector) -> list[Invoke]:
        """Return the calls of one function, stream or method, in order.

        Args:
            function: The SDK's function or method, its token, or a pattern of tokens with `*`.
        """
        selector, classes = selectors.normalise(function), self._index.declared.by_token
        return [
            i for i in self.invokes if selectors.selects(selector, i.token, classes.get(i.token))
        ]

    def snapshot(self) -> dict[str, Any]:
        """Return the resources and exports as JSON data that is the same on every machine.

        Secrets are masked. `assert_snapshot` compares this data with a file.
        """
        return snapshot(self)


def log_of(request: pb.LogRequest) -> Log:
    return Log(pb.LogSeverity.Name(request.severity).lower(), request.message, request.urn)


class _Query(Query):
    """Can say why it has not found exactly one resource."""

    @property
    def kind(self) -> type | str | None:
        return next(iter(self.selection), None)

    def explain(self, found: list[Resource], everything: list[Resource]) -> str:
        if found:
            lines = [f"{len(found)} resources match {self}, not one:"]
            lines += [f"  {_line(resource)}" for resource in found[: 2 * _NEAREST]]
        elif everything:
            lines = [f"no resource matches {self}. The nearest are:"]
            lines += [self._near_miss(r) for r in sorted(everything, key=self._distance)[:_NEAREST]]
        else:
            lines = [f"no resource matches {self}: the program declared none"]
        if _is_no_token(self.kind):
            lines.append(f"To find a resource by its name, write name={self.kind!r}.")
        return "\n".join(lines)

    def _near_miss(self, resource: Resource) -> str:
        missed = list(self.misses(resource))
        line = f"  {_line(resource)}: differs in {', '.join(missed)}"
        for key in self.inputs or ():
            if f"inputs[{key!r}]" in missed and "type" not in missed:
                line += f"\n    {key} is {_shown(resource.inputs, key)}"
        return line

    def _distance(self, resource: Resource) -> tuple[int, float]:
        kind = selectors.label(self.kind) if self.kind else ""
        pairs = [(kind, resource.type), (self.name or "", resource.name)]
        if ":" not in kind:
            pairs.append((kind, resource.name))
        likeness = sum(difflib.SequenceMatcher(None, *pair).ratio() for pair in pairs)
        return len(list(self.misses(resource))), -likeness

    def __str__(self) -> str:
        parts = {
            "type": self.kind and selectors.label(self.kind),
            "name": self.name,
            "parent": self.parent,
            "inputs": self.inputs,
        }
        return ", ".join(f"{k}={v!r}" for k, v in parts.items() if v is not None) or "the query"


def _is_no_token(kind: object) -> bool:
    return isinstance(kind, str) and ":" not in kind and "*" not in kind


def _line(resource: Resource) -> str:
    under = f" under {resource.parent.name!r}" if resource.parent else ""
    source = f" ({resource.source})" if resource.source else ""
    return f"{resource.type} {resource.name!r}{under}{source}"


def _shown(inputs: Properties, key: str) -> str:
    return repr(inputs._plain[inputs._key(key)])[:200] if inputs._has(key) else "not set"
