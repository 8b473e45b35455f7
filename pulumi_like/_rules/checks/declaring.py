"""`check`, `check_stack` and `exempt`: how rules are put in force."""

from __future__ import annotations

import datetime
import inspect
from collections.abc import Callable, Sequence
from typing import Any, TypeVar, get_args

from pulumi_like._rules.checks.enforcing import Enforcer, enforcer_of
from pulumi_like._rules.checks.rules import Check, Exemptable, Exemption, Severity
from pulumi_like._rules.checks.views import CheckedStack
from pulumi_like._rules.transform.pipeline import rules_of
from pulumi_like._rules.transform.registering import Selection
from pulumi_like._rules.transform.rule import Rule, checked, name_of
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._runtime.site import caller, definition_of
from pulumi_like._sdk.model.references import node_of
from pulumi_like._sdk.model.resource import Resource
from pulumi_like._sdk.model.run import current_run, find_run

ResourceFunction = TypeVar("ResourceFunction", bound=Callable[[Any], object])
StackFunction = TypeVar("StackFunction", bound=Callable[[CheckedStack], object])


def check(
    *select: Selection,
    id: str,
    description: str | None = None,
    severity: Severity = "error",
    exemptable: Exemptable = True,
) -> Callable[[ResourceFunction], ResourceFunction]:
    """A decorator that has a function judge each selected resource of the stack.

    The function gets a `CheckedResource`, after every transform and before the resource is created
    or changed. It may be async. ::

        @check(aws.rds.Instance, id="RDS-1")
        def not_public(r):
            "Databases are private."
            if r.props.publicly_accessible:
                r.reject("is public")

    Args:
        select: Resource classes, type tokens and patterns with `*`. None selects everything.
        id: The name of the check in findings and exemptions.
        description: What the check demands. By default, the first paragraph of the docstring.
        severity: With "warning", a rejection does not fail the run.
        exemptable: False forbids exemptions. With "outside", a check that is given from outside
            the program accepts only exemptions that are given from outside too.

    Raises:
        ProgramError: Another check has the ID.
    """
    return _decorator(id, description, severity, exemptable, checked(select), of_stack=False)


def check_stack(
    *,
    id: str,
    description: str | None = None,
    severity: Severity = "error",
    exemptable: Exemptable = True,
) -> Callable[[StackFunction], StackFunction]:
    """A decorator that has a function judge all of the stack's resources together.

    The function gets a `CheckedStack` when the program has finished. By then an update has created
    and changed resources, but if the check fails it stops before its deletions. The arguments are
    `check`'s.
    """
    return _decorator(id, description, severity, exemptable, (), of_stack=True)


def exempt(
    id: str,
    *select: Selection,
    name: str | None = None,
    within: Resource | None = None,
    reason: str,
    until: str | datetime.date | None = None,
) -> None:
    """Let resources fail a check. Their findings are still reported, as exempt.

    Call it before the resources are declared or, with `within`, before the program next waits.

    Args:
        id: The check's ID.
        select: Resource classes, type tokens and patterns, to narrow it to some types.
        name: The resources' name, which may contain `*`. By default, any.
        within: A component. Only its descendants are exempt.
        reason: Why, for those who read the findings.
        until: The last day, in UTC, on which it holds, such as "2027-06-01".

    Raises:
        ValueError: The reason is empty, or `until` is no date.
    """
    _require_text(id, "a check's ID")
    _require_text(reason, "an exemption's reason")
    if name is not None:
        _require_text(name, "a resource's name")
    enforcer = _enforcer("exempt()")
    node, is_outside = None if within is None else node_of(within), enforcer.is_outside
    enforcer.exempt(
        Exemption(id, reason, caller(), checked(select), name, _day(until), is_outside, node)
    )


def _decorator(
    id: str,
    description: str | None,
    severity: Severity,
    exemptable: Exemptable,
    selection: Sequence[type | str],
    of_stack: bool,
) -> Callable[[ResourceFunction], ResourceFunction]:
    _require_text(id, "a check's ID")
    if not isinstance(description, str | None):
        raise TypeError(f"a check's description is text, not {description!r}")
    if severity not in get_args(Severity):
        raise ValueError(f'a check\'s severity is "error" or "warning", not {severity!r}')
    if exemptable != "outside" and type(exemptable) is not bool:
        raise TypeError(f'exemptable is True, False or "outside", not {exemptable!r}')

    def decorate(function: ResourceFunction) -> ResourceFunction:
        if not callable(function) or isinstance(function, Rule):
            raise TypeError(f"a check must be a plain function, not {function!r}")
        if inspect.isgeneratorfunction(function) or inspect.isasyncgenfunction(function):
            raise TypeError(f"{name_of(function)} would never run; remove its `yield`")
        enforcer = _enforcer("Registering a check")
        enforcer.add(
            Check(
                id=id,
                description=_summary(function) if description is None else description,
                function=function,
                site=definition_of(function),
                of_stack=of_stack,
                selection=selection,
                severity=severity,
                exemptable=exemptable,
                outside=enforcer.is_outside,
            )
        )
        return function

    run, name = find_run(), "check_stack" if of_stack else "check"
    return rules_of(run).audit.expecting_use(decorate, name, caller()) if run else decorate


def _enforcer(action: str) -> Enforcer:
    run = current_run(action)
    enforcer = enforcer_of(run)
    if run.sealed or (run.stack.root is None and not enforcer.is_outside):
        raise ProgramError(f"{action} works only in a stack's program, before it has finished")
    return enforcer


def _summary(function: object) -> str:
    docstring = inspect.getdoc(function) if inspect.isroutine(function) else None
    return " ".join((docstring or "").partition("\n\n")[0].split())


def _require_text(value: object, what: str) -> None:
    if not isinstance(value, str) or not value.strip():
        raise ValueError(f"{what} must be some text, not {value!r}")


def _day(until: str | datetime.date | None) -> datetime.date | None:
    if isinstance(until, datetime.datetime):
        return (until.astimezone(datetime.timezone.utc) if until.tzinfo else until).date()
    if until is None or isinstance(until, datetime.date):
        return until
    try:  # What `fromisoformat` accepts depends on the version of Python.
        return datetime.datetime.strptime(until, "%Y-%m-%d").date()
    except (TypeError, ValueError):
        raise ValueError(f'until takes a date such as "2027-06-01", not {until!r}') from None
