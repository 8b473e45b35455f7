"""The functions with which a program registers transforms."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, overload

from pulumi_like._rules.transform.pipeline import rules_of
from pulumi_like._rules.transform.rule import Rule, SelectedResource, checked, name_of
from pulumi_like._runtime.core.job import Job
from pulumi_like._runtime.site import caller
from pulumi_like._sdk.model.callbacks import InvokeTransform, ResourceTransform, check_callable
from pulumi_like._sdk.model.references import node_of
from pulumi_like._sdk.model.run import current_run, find_run

if TYPE_CHECKING:
    from pulumi_like._sdk.model.resource import Resource

Selection = type | str | Sequence[type | str]
Editor = Callable[[SelectedResource], Any]


def register_resource_transform(t: ResourceTransform) -> None:
    """Register a transform for all resources that are declared from now on.

    It also applies to the children of remote components. A warning lists the resources that were
    declared too early for it. To select resources by type, use `pulumi_like.transform`.

    Args:
        t: Takes a `ResourceTransformArgs`, and edits it or returns a `ResourceTransformResult`. It
            may be async.

    Raises:
        TypeError: `t` is not callable.
    """
    check_callable(t)
    rules_of(current_run("Registering a transform")).transforms.add_to_stack(t, caller())


@overload
def transform(
    *select: Selection, within: Resource | None = None, register: bool = True
) -> Callable[[Editor], Rule]: ...
@overload
def transform(function: Editor, /) -> Rule: ...
def transform(*select: Any, within: Resource | None = None, register: bool = True) -> Any:
    """Return a decorator that registers a function as a transform of the selected resources.

    The function takes a `SelectedResource`, edits it in place and returns nothing. It may be async.
    It must come before the resources that it selects. A bare `@transform` selects every resource.

        @transform(aws.rds.Instance, "aws:dynamodb/*")
        def keep_data(r):
            r.opts.protect = True

    Args:
        *select: Resource classes, type tokens, or patterns of tokens with `*`. With no selectors,
            every resource is selected.
        within: A local component. Only its descendants are transformed.
        register: If False, do not register the transform. Pass it in a resource's option
            `transforms` instead.

    Returns:
        The decorator, which replaces the function with a `Rule`.

    Raises:
        TypeError: A selector is neither a resource class nor a string.
        ValueError: A selector is malformed, or `within` is combined with `register=False`.
        RunError: `within` is a remote component.
    """
    if len(select) == 1 and callable(select[0]) and not isinstance(select[0], type):
        return transform(within=within, register=register)(select[0])
    selection = checked(select)

    def decorate(function: Editor) -> Rule:
        check_callable(function)
        if type(function) is Rule:
            raise TypeError(
                f"{name_of(function)} is a transform already; give all its types to one @transform"
            )
        return put_in_force(Rule(function, selection), within, register)

    run = find_run()
    return rules_of(run).audit.expecting_use(decorate, "transform", caller()) if run else decorate


def put_in_force(rule: Rule, within: Resource | None, register: bool) -> Rule:
    if within is not None:
        if not register:
            raise ValueError("within= registers the transform, so register=False contradicts it")
        transforms = rules_of(current_run("Registering a transform")).transforms
        transforms.add_below(node_of(within), rule, caller())
    elif register:
        register_resource_transform(rule)
    elif run := find_run():
        rules_of(run).changes.unattached.append(rule)
    return rule


def register_invoke_transform(t: InvokeTransform) -> None:
    """Register a transform for all invokes from now on, including those of remote components.

    The transform cannot make an invoke itself, because the engine would deadlock. Trying is an
    error.

    Args:
        t: Takes an `InvokeTransformArgs`, and edits it or returns an `InvokeTransformResult`. It
            may be async.

    Raises:
        TypeError: `t` is not callable.
    """
    check_callable(t)
    run = current_run("Registering a transform")
    transforms = rules_of(run).invokes
    transforms.functions.append(t)
    rules_of(run).audit.note_registration()
    if transforms.prerequisite is None:
        label = f"the invoke transform {name_of(t)}"
        transforms.prerequisite = Job(
            run.jobs, transforms.announce(), label, caller(), required=True
        ).start()
