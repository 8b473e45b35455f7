"""`after`: functions that declare companions for the resources that they select.

A function that is skipped has its companions deleted. So it also runs for what was declared before
it, and a run fails wherever it may have missed a resource.
"""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar, overload

from pulumi_like._protocol import pb
from pulumi_like._protocol import urn as urns
from pulumi_like._protocol.values import ResourceRef
from pulumi_like._rules.transform.pipeline import rules_of
from pulumi_like._rules.transform.rule import checked, is_selected, name_of
from pulumi_like._runtime.core.cell import Cell
from pulumi_like._runtime.core.job import Job, Steps
from pulumi_like._runtime.core.scheduler import end_of
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._runtime.site import NOWHERE, Site, caller
from pulumi_like._sdk.model.callbacks import DEPTH, check_callable
from pulumi_like._sdk.model.node import Node
from pulumi_like._sdk.model.output_steps import flatten
from pulumi_like._sdk.model.references import any_resource, node_for, node_of, provider_for
from pulumi_like._sdk.model.resource import Resource
from pulumi_like._sdk.model.run import Run, current_run
from pulumi_like._sdk.resources.constructors import when_constructed
from pulumi_like._sdk.resources.scopes import scope
from pulumi_like._sdk.values.sdk_lookup import import_sdk, sdk_name

R = TypeVar("R", bound=Resource)
T = TypeVar("T")


class _Follower(NamedTuple):
    function: Callable[[Any], object]
    selection: list[type | str]
    within: Node | None
    site: Site


class Companions:
    """The `after` functions of one run."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._submissions = rules_of(run).submissions
        self.followers: list[_Follower] = []
        #: The resources of other processes that have been seen, by URN, and what each waits for.
        self._foreign: dict[str, tuple[Node, list[Cell]]] = {}
        self._remote_work: list[Cell] = []

    def add(self, follower: _Follower) -> None:
        run, rules = self._run, rules_of(self._run)
        for node in rules.transforms.unwatched[:1]:
            (run.report.warn if run.settings.lenient else rules.audit.refuse)(
                f"{name_of(follower.function)} does not see the children of {node}, which was "
                "sent to the engine before it. Put @after earlier.",
                follower.site,
            )
        is_first = not self.followers
        self.followers.append(follower)
        for node in dict.fromkeys(tuple(run.nodes.values())):
            if node.input_shape is not None and node.parent is not None:
                self._follow(follower, node, [])
                if node.remote and is_first:
                    self.note_remote_work(node.registered)
        for node, waits in tuple(self._foreign.values()):
            self._follow(follower, node, waits)

    def admit(self, node: Node) -> None:
        for follower in self.followers:
            self._follow(follower, node, [])

    def note_remote_work(self, cell: Cell) -> None:
        """Another process may register resources until the cell settles."""
        self._remote_work.append(cell)
        self._job(self._collect(cell), "", NOWHERE).start()

    def _job(self, steps: Steps[None], label: str, site: Site, node: Node | None = None) -> Job:
        job = Job(self._run.jobs, steps, label, site, node, required=True)
        job.context = self._run.jobs.context.copy()  # not the scope or the apply that led here
        return job

    def _collect(self, cell: Cell) -> Steps[None]:
        run = self._run
        yield end_of(cell, run.scheduler)
        if getattr(getattr(cell, "subject", None), "failure", None):
            run.skipped_applies = True  # for the children that the component did not get to
        self._remote_work = [each for each in self._remote_work if not each.done]
        for urn, submission in tuple(self._submissions.by_urn.items()):
            if submission.node.input_shape is None and urn not in self._foreign:
                line = filter(None, map(run.nodes.get, self._ancestors(urn)))
                owner = next((each for each in line if each.remote), None)
                if owner is not None and owner.registered is not cell and not owner.registered.done:
                    continue
                is_done = owner is not None and owner.registered is cell
                waits = [] if is_done else self._remote_work[:]  # any of them may have made it
                self._foreign[urn] = submission.node, waits
                import_sdk(sdk_name(submission.node.type))
                for follower in self.followers:
                    self._follow(follower, submission.node, waits)

    def _ancestors(self, urn: str) -> list[str]:
        found: list[str] = []
        while True:
            node, submission = self._run.nodes.get(urn), self._submissions.by_urn.get(urn)
            parent = node.parent.urn if node and node.parent else ""
            if not (urn := parent or (submission.parent if submission else "")):
                return found
            found.append(urn)

    def _follow(self, follower: _Follower, node: Node, waits: list[Cell]) -> None:
        if "id" in node.options or node.type == urns.STACK_TYPE:
            return
        if follower.selection and not is_selected(node, follower.selection):
            return
        if follower.within is not None:
            parent = node.parent.urn if node.parent else None
            line = [parent, *self._ancestors(parent)] if parent else self._ancestors(node.urn)
            if follower.within.urn not in line:
                return
        label = f"{name_of(follower.function)}, after {{}}"
        job = self._job(self._call(follower, node, waits), label, follower.site, node)
        when_constructed(node.resource, job.start)

    def _call(self, follower: _Follower, node: Node, waits: list[Cell]) -> Steps[None]:
        run = self._run
        for cell in waits:
            yield end_of(cell, run.scheduler)
        DEPTH.set(node.depth + 1)
        if (resource := node.resource) is None:
            node_for(run, node.urn).custom = node.custom
            resource = any_resource(run, ResourceRef(node.urn, None))
        else:
            yield node.registered
        # A transform may have given it another provider, and only that shows a foreign one's.
        reply = getattr(self._submissions.by_urn.get(node.urn), "reply", None)
        options = pb.TransformResponse.FromString(reply or b"").options
        references = filter(None, (*options.providers.values(), options.provider))
        providers: Any = [provider_for(run, each) for each in references]
        with scope(parent=resource, providers=providers):
            result = follower.function(resource)
            if inspect.isawaitable(result):
                yield from flatten(result)
        if inspect.isgenerator(result) or inspect.isasyncgen(result):
            raise ProgramError("it is a generator, so none of it has run; remove its `yield`")


# fmt: off
@overload
def after(select: type[R], /, *, within: Resource | None = None) -> Callable[[Callable[[R], T]], Callable[[R], T]]: ...  # noqa: E501
@overload
def after(*select: type | str | Sequence[type | str], within: Resource | None = None) -> Callable[[Callable[[Any], T]], Callable[[Any], T]]: ...  # noqa: E501
# fmt: on
def after(*select: Any, within: Resource | None = None) -> Any:
    """Return a decorator for a function that declares companions of the selected resources.

        @after(aws.s3.Bucket)
        def block(bucket):
            name = f"{bucket.pulumi_resource_name}-block"
            aws.s3.BucketPublicAccessBlock(name, bucket=bucket.id)

    The function gets each selected resource of the stack once the engine has registered it, and a
    remote component's children once that component is done. It may be async. The resource is the
    default parent of what the function declares, and its provider the default provider.

    Args:
        *select: Resource classes, type tokens, or patterns of tokens with `*`, as for `transform`.
            Resources that are only read are never selected.
        within: A component. Only its descendants are selected.

    Raises:
        TypeError: There is no selector, or one is neither a resource class nor a string.
        ValueError: A selector is malformed.
    """
    selection, site, run = checked(select), caller(), current_run("after()")
    if run.stack.root is None and run.waits.driver is not None and not run.settings.lenient:
        raise ProgramError("a policy pack cannot declare resources, so @after does not work there")
    if not selection:
        raise TypeError("after() needs the types to select, as in @after(aws.s3.Bucket)")
    return rules_of(run).audit.expecting_use(
        functools.partial(_register, run, selection, within, site), "after", site
    )


def _register(
    run: Run, selection: list[type | str], within: Resource | None, site: Site, function: T
) -> T:
    check_callable(function)
    assert callable(function)
    rules = rules_of(run)
    rules.audit.note(selection, site)
    rules.audit.note_registration()
    if rules.companions is None:
        rules.companions, rules.transforms.always_watches = Companions(run), True
    below = None if within is None else node_of(within)
    rules.companions.add(_Follower(function, selection, below, site))
    return function
