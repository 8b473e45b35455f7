"""The ready-made transforms."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from pulumi_like._rules.transform.registering import Selection, put_in_force
from pulumi_like._rules.transform.rule import Rule, SelectedResource, checked, is_selected
from pulumi_like._rules.views.applies import until_undecided
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._runtime.site import caller
from pulumi_like._sdk.model.annotations import Input
from pulumi_like._sdk.model.callbacks import check_callable
from pulumi_like._sdk.model.node import Node
from pulumi_like._sdk.model.output import Output
from pulumi_like._sdk.model.resource import Resource
from pulumi_like._sdk.model.run import current_run
from pulumi_like._sdk.values.names import has_path, parse_path, wire_path
from pulumi_like._sdk.values.sdk_lookup import described_inputs
from pulumi_like._sdk.values.selectors import names_one_type
from pulumi_like.transforms._tags import Tagger, resolve


def default_tags(
    tags: Mapping[str, Input[str]] | Output[Any],
    *select: Selection,
    within: Resource | None = None,
    register: bool = True,
) -> Rule:
    """Add tags, or labels, to every selected resource whose type takes them.

    A tag that the resource sets itself is kept. The provider's SDK says where a type keeps its
    tags, so it must be installed. Components are skipped, and their children are tagged one by one.
    A tag that a resource's cloud would refuse is left out there, with a warning.

    Args:
        tags: The tags by name. The values may be Outputs, and so may the whole map.
        *select: Resource classes, type tokens or patterns. The default is every resource.
        within: A local component. Only its descendants are tagged.
        register: If False, only return the transform, for a resource's option `transforms`.

    Raises:
        TypeError: `tags` is not a map of strings.
    """
    tagger = Tagger(tags, caller())
    rule = Rule(tagger.tag, select, "default_tags", caller(), tagger.takes_tags)
    return put_in_force(rule, within, register)


def protect(*select: Selection, within: Resource | None = None, register: bool = True) -> Rule:
    """Set `protect` on the selected resources, so that the engine refuses to delete them.

    This overrides a resource's own `protect=False`.

    Args:
        *select: Resource classes, type tokens or patterns. The default is every resource.
        within: A local component. Only its descendants are protected.
        register: If False, only return the transform, for a resource's option `transforms`.
    """

    def edit(r: SelectedResource) -> None:
        r.opts.protect = True

    return put_in_force(Rule(edit, select, "protect", caller()), within, register)


def ignore_changes(
    paths: str | Sequence[str],
    *select: Selection,
    within: Resource | None = None,
    register: bool = True,
) -> Rule:
    """Add input paths to the option `ignore_changes` of the selected resources.

    A path is skipped for a type that does not have it. But if the type is selected by its class or
    its exact token, a missing path fails the run.

    Args:
        paths: One path or a list of them, in Python names or the provider's names.
        *select: Resource classes, type tokens or patterns. The default is every resource.
        within: A local component. Only its descendants are changed.
        register: If False, only return the transform, for a resource's option `transforms`.

    Raises:
        TypeError: `paths` is neither a string nor a list.
        RunError: A path is malformed.
    """
    if not isinstance(paths, str | list | tuple):
        raise TypeError(f"ignore_changes takes the paths first, not {paths!r}")
    wanted = [paths] if isinstance(paths, str) else list(paths)
    for path in wanted:
        parse_path(path)
    exact = [s for s in checked(select) if names_one_type(s)]

    def paths_of(node: Node) -> list[str]:
        record = described_inputs(current_run(), node)
        is_named = is_selected(node, exact)
        if record is None:
            return wanted if node.custom or is_named else []
        return [wire_path(p, record) for p in wanted if is_named or has_path(record, p)]

    def edit(r: SelectedResource) -> None:
        r.opts.ignore_changes = [*(r.opts.ignore_changes or ()), *paths_of(r._running().node)]

    rule = Rule(edit, select, "ignore_changes", caller(), lambda node: bool(paths_of(node)))
    return put_in_force(rule, within, register)


def reject(
    message: str,
    *select: Selection,
    when: Callable[[SelectedResource], Any] | None = None,
    within: Resource | None = None,
    register: bool = True,
) -> Rule:
    """Fail the run if the program declares a selected resource.

    For an ID, exemptions and reports, write a `pulumi_like.check` instead.

    Args:
        message: Why such resources are refused.
        *select: Resource classes, type tokens or patterns.
        when: Reject only the resources for which this returns true. It takes a `SelectedResource`
            as the other transforms left it, and reads the inputs as a check does. It may be async
            or return an Output.
        within: A local component. Only its descendants are rejected.
        register: If False, only return the transform, for a resource's option `transforms`.

    Raises:
        TypeError: `message` is not a string.
        RunError: There is neither a selector nor `when`, so every resource would be rejected.
    """
    if not isinstance(message, str):
        raise TypeError(f"reject takes the message first, not {message!r}")
    if not select and when is None:
        raise ProgramError("this would reject every resource; give the types, or when=")
    if when is not None:
        check_callable(when)

    def check(r: SelectedResource) -> None:
        verdict = True if when is None else until_undecided(when, r)
        if verdict is not None and type(verdict) is not bool:
            verdict, known, _, _ = resolve(verdict)
            r._reader.has_guessed |= not known
        if verdict and not r._reader.has_guessed:
            r.reject(message)

    return put_in_force(Rule(check, select, "reject", caller(), only_judges=True), within, register)
