"""The final form of each resource: its inputs and options after the last transform.

Checks are built on this. They live in a higher layer, and take part as the run's `Reviewer`.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Protocol

from pulumi_like._protocol import pb
from pulumi_like._rules.transform.chain import RegisteredTransform
from pulumi_like._runtime.core.job import Steps
from pulumi_like._runtime.rpc.calls import Call
from pulumi_like._sdk.model.node import Node


class PendingRegistration:
    """A registration that the engine has not answered yet."""

    __slots__ = (
        "added",
        "call",
        "callbacks_left",
        "first_handler",
        "last_group",
        "node",
        "replayed",
        "replies",
        "second_pass",
    )

    call: Call

    def __init__(self, node: Node) -> None:
        self.node = node
        #: Dependencies that a transform added and the engine would ignore: register again.
        self.added: list[str] = []
        #: Our transforms' replies so far. A second attempt gets these, so that none runs twice.
        self.replies: list[bytes] = []
        self.replayed = 0
        #: A remote component is transformed once more when its provider registers it.
        self.first_handler: object = None
        self.second_pass = False
        #: The group of stack transforms whose callback is the last of ours for this resource.
        self.last_group: object = None
        #: Where there is no such group: how many callbacks for the option `transforms` are to come.
        self.callbacks_left = 0


class Submission:
    """What the engine is asked to make of one resource.

    It is kept in every run, because a check may be registered later. Messages are kept as bytes,
    which take a fraction of the memory.
    """

    __slots__ = ("build", "checks_run", "is_final", "judges", "node", "parent", "reply", "request")

    #: Makes our request. Set only while that is under way.
    build: Callable[[], pb.RegisterResourceRequest]

    def __init__(self, node: Node, parent: str) -> None:
        self.node = node
        #: The parent's URN.
        self.parent = parent
        #: Our `RegisterResourceRequest`. Empty for a resource that another process registers.
        self.request = b""
        #: The `TransformResponse` of the last callback, if there was one.
        self.reply: bytes | None = None
        #: The transforms that only judge, and have passed it in a callback so far.
        self.judges: tuple[RegisteredTransform, ...] = ()
        #: Whether no transform of ours is still to come.
        self.is_final = False
        #: How many of the run's checks, in the order of their registration, have seen this form.
        self.checks_run = 0

    def build_and_keep(self) -> pb.RegisterResourceRequest:
        """Make our request, and keep it in `request`."""
        request = self.build()
        self.request = request.SerializeToString()
        return request


class Reviewer(Protocol):
    """Judges resources. To refuse one, it raises."""

    def review(self, submission: Submission) -> Steps[None]:
        """Judge a resource whose final form the engine has not acted on yet."""

    def review_stack(self) -> Steps[None]:
        """Judge the whole stack, before the engine is told that it may delete."""

    def conclude(self) -> None:
        """Fail a preview for all that it has let pass in order to see the rest."""


class Submissions:
    """The submissions of one run, by URN, in the order in which they began."""

    def __init__(self) -> None:
        self.registering: dict[str, PendingRegistration] = {}
        self.by_urn: dict[str, Submission] = {}
        #: None until a check is registered.
        self.reviewer: Reviewer | None = None

    def finalise(self, submission: Submission) -> Steps[None]:
        """Mark a resource's form as final, and have it judged."""
        submission.is_final = True
        if self.reviewer is not None:
            yield from self.reviewer.review(submission)
