"""Registers resource transforms with the engine, and answers its callbacks.

A transform does not run in a resource's constructor. The SDK gives the engine a callback token, and
the engine calls it while it handles each RegisterResource. That is how a transform also sees the
resources that other processes declare. `chain.py` runs the functions; this module decides which.

Groups. Consecutive stack transforms share one callback (a `_Group`), so they cost one round trip
for each resource. A remote component or a method call closes the group: its provider may register
stack transforms too, and later ones of ours must come after those.

Order. A stack transform applies only to resources that are declared after it. Registration is
asynchronous, so two things keep that order. Each resource records how many stack transforms existed
when it was declared, and a callback runs only that many. And a resource is not sent until the
engine has every earlier group, which the cell `Transforms.prerequisite` stands for.

Scope. A resource's own transforms go with its request, and the engine passes them down to its
descendants. A `within=` rule is added after its parent was sent, so it is appended to each later
child's own transforms instead.

Added dependencies. The engine ignores a `depends_on` from a callback unless the resource has
transforms of its own. So `Transforms._answer` fails that callback on purpose, and the resource is
registered again with the dependencies in its request. The saved replies are replayed on the second
attempt, so no transform runs twice.

Checks. After a resource's last callback, its final form goes to `submissions.py` to be checked.
"""

from __future__ import annotations

import functools
from collections.abc import Sequence

from pulumi_like._protocol import pb
from pulumi_like._protocol import urn as urns
from pulumi_like._rules.transform.chain import RegisteredTransform, TransformChain
from pulumi_like._rules.transform.explain import Changes, origin_of
from pulumi_like._rules.transform.rule import Rule, name_of
from pulumi_like._rules.transform.submissions import PendingRegistration, Submission, Submissions
from pulumi_like._runtime.connection import RpcError
from pulumi_like._runtime.core.cell import VALUE, Cell, Result
from pulumi_like._runtime.core.job import Job, Steps
from pulumi_like._runtime.core.scheduler import end_of
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._runtime.rpc.calls import REPORTED, Call
from pulumi_like._runtime.site import NOWHERE, Site
from pulumi_like._sdk.model.callbacks import (
    ResourceTransform,
)
from pulumi_like._sdk.model.node import Node
from pulumi_like._sdk.model.run import Run

_MOST_NAMES = 10


class _Group:
    """Transforms that share one callback. `first` is their offset among the stack's transforms."""

    def __init__(self, entries: list[RegisteredTransform], first: int | None = None) -> None:
        self.entries = entries
        self.first = first

    def applying_to(self, owner: Node | None) -> list[RegisteredTransform]:
        if self.first is None or owner is None:
            return self.entries
        return self.entries[: max(0, owner.stack_transforms - self.first)]


class Transforms:
    """The resource transforms of one run, and the callbacks that serve them."""

    def __init__(self, run: Run, changes: Changes, submissions: Submissions) -> None:
        self._changes = changes
        self._run = run
        self._stack = run.stack
        #: How many stack transforms there are.
        self.count = 0
        #: The stack transforms, in order, for a policy pack to run itself.
        self.stack_entries: list[RegisteredTransform] = []
        #: Settles when the engine has every stack transform so far.
        self.prerequisite: Cell | None = None
        self._open_group: _Group | None = None
        self._remote: list[Cell] = []
        self._callbacks: dict[tuple[int, ...], Cell] = {}
        self._stack_rules: set[Rule] = set()
        self._below: dict[Node, list[Rule]] = {}
        #: For resources of other processes, our remote component that they were made for.
        self._owners: dict[str, PendingRegistration] = {}
        self._submissions = submissions
        #: The group of stack transforms that the engine has taken last.
        self._last_group: _Group | None = None
        self._watching: Cell | None = None
        #: The remote components that were sent while no callback would show us their children.
        self.unwatched: list[Node] = []
        #: Whether something other than a check needs to see those children.
        self.always_watches = False

    def watch_other_processes(self) -> Steps[None]:
        """Before work that another process does for us: have its resources shown to the checks.

        Only a stack transform sees them, so an empty one is registered if there is no other.
        """
        if self._last_group is None and (self.always_watches or self._submissions.reviewer):
            if self._watching is None:
                steps = self._announce(_Group([], first=0), [])
                self._watching = Job(self._run.jobs, steps, "", NOWHERE, required=True)
            yield self._watching

    def expect_callbacks(self, pending: PendingRegistration) -> bool:
        """Note which callback will be the last for a resource that is about to be sent.

        Returns whether there will be any.
        """
        pending.last_group, pending.callbacks_left = self._last_group, 0
        if self._last_group is None:
            if pending.node.remote:
                self.unwatched.append(pending.node)
            node = pending.node if self._callbacks else None
            while node is not None:
                if node.options.get("transforms") and "id" not in node.options:
                    pending.callbacks_left += 1
                node = node.parent
        return self._last_group is not None or pending.callbacks_left > 0

    def note_remote_work(self, cell: Cell) -> None:
        """Close the open group: another process may add stack transforms, which must come first."""
        self._open_group = None
        self._remote.append(cell)

    def admit(self, node: Node) -> None:
        """Record which transforms apply to a resource that is being declared."""
        node.stack_transforms = self.count
        for function in node.options.get("transforms", ()):
            if type(function) is Rule and function in self._stack_rules:
                self._run.report.warn(
                    f"the transform {name_of(function)} is among the options of {node}, but "
                    "already holds for the whole stack; make it with register=False",
                    node.site,
                )
        # The parent is already registered, so append its `within=` rules to each child's own
        # transforms.
        parent = node.parent if self._below else None
        while parent is not None:
            if rules := self._below.get(parent):
                node.options["transforms"] = [*node.options.get("transforms", ()), *rules]
            parent = parent.parent if "id" in parent.options else None  # a read carries none

    def add_below(self, parent: Node, rule: Rule, site: Site) -> None:
        if parent.remote or parent.input_shape is None:
            raise ProgramError(
                f"the children of {parent} are declared by another process; make the transform "
                "with register=False and pass it in that component's option transforms"
            )
        if parent is self._stack.root:
            return self.add_to_stack(rule, site)
        self._changes.expect(origin_of(rule), rule)  # even if no child follows
        descendants = list(parent.children or ())
        for node in descendants:
            descendants += node.children or ()
        self._object_to_missed(rule, descendants, site)
        self._below.setdefault(parent, []).append(rule)

    def add_to_stack(self, transform: ResourceTransform, site: Site) -> None:
        if type(transform) is Rule:
            if transform in self._stack_rules:
                return  # the decorator has registered it
            self._stack_rules.add(transform)
        self._object_to_missed(transform, list(self._run.nodes.values()), site)
        if self._open_group is None:
            group = self._open_group = _Group([], first=self.count)
            earlier = [cell for cell in (self.prerequisite, *self._remote) if cell is not None]
            steps = self._announce(group, earlier)
            label = f"the stack transform {name_of(transform)}"
            self.prerequisite, self._remote = (
                Job(self._run.jobs, steps, label, site, required=True).start(),
                [],
            )
        self.stack_entries.append(RegisteredTransform(self._changes, transform))
        self._open_group.entries.append(self.stack_entries[-1])
        self.count += 1

    def _object_to_missed(
        self, transform: ResourceTransform, earlier: list[Node], site: Site
    ) -> None:
        missed = [
            str(node)
            for node in earlier
            if node.parent is not None and "id" not in node.options
            if type(transform) is not Rule or node.remote or transform._selects(node)
        ]
        if missed:
            more = f" and {len(missed) - _MOST_NAMES} more" if len(missed) > _MOST_NAMES else ""
            text = (
                f"the transform {name_of(transform)} does not apply to the resources declared "
                f"before it: {', '.join(missed[:_MOST_NAMES])}{more}. Register it earlier."
            )
            # The official SDK accepts its form. Under its mocks, they may be an earlier test's.
            is_fault = type(transform) is Rule and not self._run.settings.lenient
            (self._changes.audit.refuse if is_fault else self._run.report.warn)(text, site)

    def _announce(self, group: _Group, earlier: list[Cell]) -> Steps[None]:
        if self._stack.root is not None:
            yield self._stack.root.registered
        for cell in earlier:
            yield end_of(cell, self._run.scheduler)
        callback = (yield from self._serve(group))[VALUE]
        yield from self._run.engine.ask("RegisterStackTransform", callback)
        self._last_group = group

    def callback_for(self, functions: Sequence[ResourceTransform]) -> Cell:
        """The callback for a resource's own transforms. Equal lists share one."""
        key = tuple(map(id, functions))
        if key not in self._callbacks:
            group = _Group([RegisteredTransform(self._changes, function) for function in functions])
            self._callbacks[key] = Job(self._run.jobs, self._serve(group), "", NOWHERE)
        return self._callbacks[key]

    def _serve(self, group: _Group) -> Steps[Result]:
        run = self._run
        yield run.engine.connected
        run.engine.require("TRANSFORMS", "transforms")
        handler = functools.partial(self._handle, group)
        callback = yield from run.engine.callbacks.add("transform", pb.TransformRequest, handler)
        return callback, True, False, ()

    def _handle(self, group: _Group, request: pb.TransformRequest) -> tuple[Job, Call | None]:
        run, registering = self._run, self._submissions.registering
        settings = run.settings
        urn = urns.build(
            settings.stack, settings.project, request.parent, request.type, request.name
        )
        pending = owner = registering.get(urn)
        if pending is None:
            if request.parent:
                urns.parse(request.parent)
            node = Node(None, request.type, request.name, urn, request.custom)
            owner = registering.get(request.parent) or self._owners.get(request.parent)
            if owner is not None and owner.node.remote:
                self._owners[urn], node.depth = owner, owner.node.depth
            else:
                owner = None
        else:
            node = pending.node
        is_last = self._is_last_callback(group, pending)
        submission = self._submissions.by_urn.get(urn)
        if submission is None:
            submission = self._submissions.by_urn[urn] = Submission(node, request.parent)
        sent = None if pending is None else pending.call.request
        if isinstance(sent, pb.RegisterResourceRequest) and sent.transforms:
            pending = None  # the engine records whatever dependencies the replies have
        chain = TransformChain(
            run, self._changes, node, request, keep_dependencies=pending is not None
        )
        entries = group.applying_to(owner.node if owner else None)
        steps = self._answer(chain, group, entries, pending, submission)
        steps = self._submit(steps, submission, is_last, has_transforms=bool(entries))
        chain.job = Job(run.jobs, steps, "", NOWHERE, node, required=True)
        return chain.job, owner.call if owner else None

    def _is_last_callback(self, group: _Group, pending: PendingRegistration | None) -> bool:
        if pending is None:
            # No group is registered while another process works for us: see `_announce`.
            return group is self._last_group
        if pending.last_group is not None:
            return group is pending.last_group
        pending.callbacks_left -= 1
        return pending.callbacks_left == 0

    def _submit(
        self, answer: Steps[Result], submission: Submission, is_last: bool, has_transforms: bool
    ) -> Steps[Result]:
        """Answer a callback, and after the last transform have the resource judged."""
        result = yield from answer
        # A remote component is transformed again when its provider registers it, often without
        # inputs.
        if not submission.is_final or (has_transforms and submission.node.custom):
            submission.reply, submission.checks_run = result[VALUE], 0
            if is_last or submission.is_final:
                yield from self._submissions.finalise(submission)
        return result

    def _answer(
        self,
        chain: TransformChain,
        group: _Group,
        entries: list[RegisteredTransform],
        pending: PendingRegistration | None,
        submission: Submission,
    ) -> Steps[Result]:
        """Run a group of transforms, and see to it that the dependencies they add are recorded.

        The engine takes `depends_on` from a reply only if the resource has transforms of its own.
        For any other `pending` we refuse the callback, register the resource again with the
        dependencies in the request, and then give the replies that we already have.
        """
        if pending is not None and pending.replayed < len(pending.replies):
            pending.replayed += 1
            return pending.replies[pending.replayed - 1], True, False, ()
        if entries and self._run.report.stopping:
            raise RpcError("UNKNOWN", REPORTED)
        before = len(chain.reply.options.depends_on)
        yield from chain.run_all(entries, submission.judges)
        submission.judges += tuple(entry for entry in entries if entry.only_judges)
        reply = chain.reply.SerializeToString()
        if pending is not None:
            if pending.node.remote and pending.first_handler is group:
                pending.second_pass = True  # the provider's registration, which we cannot repeat
            pending.first_handler = pending.first_handler or group
            pending.replies.append(reply)
            pending.replayed += 1
            added = chain.reply.options.depends_on[before:]
            if added and not pending.second_pass:
                pending.added = added
                raise RpcError("ABORTED", "the resource will be registered again")
        return reply, True, False, ()
