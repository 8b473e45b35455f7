"""One execution of a program, or of one Construct call. It owns all of that execution's state."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any, Protocol, cast

from pulumi_like._protocol import pb
from pulumi_like._runtime.core.cell import Cell
from pulumi_like._runtime.core.job import Steps
from pulumi_like._runtime.site import Site
from pulumi_like._sdk.model.node import Node
from pulumi_like._sdk.running.context import current_runtime, find_runtime
from pulumi_like._sdk.running.runtime import Runtime

if TYPE_CHECKING:
    from pulumi_like._sdk.model.annotations import Inputs
    from pulumi_like._sdk.model.hooks import Hook, ResourceHookBinding
    from pulumi_like._sdk.model.options import ResourceOptions
    from pulumi_like._sdk.model.resource import Resource
    from pulumi_like._sdk.model.shapes import Shape

PackageRef = Awaitable[str | None] | None


class StackState:
    """What belongs to the stack as a whole."""

    def __init__(self) -> None:
        #: None in a component provider, whose resources belong to another program's stack.
        self.root: Node | None = None
        self.exports: dict[str, tuple[object, Site]] = {}
        #: Once this is set, a further export would be lost and is refused.
        self.exports_sent = False
        #: The lines that have declared a resource inside an apply. Each gets one note.
        self.lines_in_applies: set[Site] = set()
        #: The function given to `run`, which is looked for once, when the top level has ended.
        self.entry_point: Callable[[], Awaitable[Inputs | None]] | None = None
        self.top_level_ended = False
        #: The stack references that `reference` has declared, by name.
        self.referenced: dict[str, Node] = {}
        #: The class of each resource type, of its arguments, and of each function's result.
        self.declared: dict[str, type] = {}
        #: What the installed provider SDKs say about each type's inputs.
        self.described: dict[str, Shape | None] = {}


class Packages:
    """The parameterized packages of a run."""

    def __init__(self) -> None:
        self.registrations: dict[tuple[str | bool, ...], Cell] = {}
        #: By `package_ref`, the package that an extension extends, whose providers also serve it.
        self.extended: dict[str, str] = {}


class HookTable(Protocol):
    """A run's hooks, by name."""

    def register(self, hook: Hook) -> Cell: ...

    def encode(self, binding: object, node: Node) -> Steps[dict[str, list[str]]]: ...

    def decode(self, names: Any) -> ResourceHookBinding: ...


class Pipeline(Protocol):
    """The way from a resource's request to the engine. Transforms, hooks and checks join it."""

    @property
    def hooks(self) -> HookTable: ...

    def show(self, plain: object) -> object:
        """A value from the engine as a callback sees it, and can hand back unchanged."""

    def admit(self, node: Node) -> list[Cell]:
        """A resource is being declared. Returns what must reach the engine before it."""

    def prerequisite(self, of_an_invoke: bool) -> Cell | None:
        """What must reach the engine before a method call, or an invoke, that is made now."""

    def note_remote_work(self, cell: Cell) -> None:
        """Another process is going to work for us, until the cell settles."""

    def watch_other_processes(self) -> Steps[None]:
        """Just before such work is asked for."""

    def add_callbacks(self, node: Node, fields: dict[str, Any]) -> Steps[None]:
        """Add a resource's own transforms and migrations to the fields of its request."""

    def register(
        self, node: Node, fields: dict[str, Any], build: Callable[[], pb.RegisterResourceRequest]
    ) -> Steps[tuple[bytes, pb.RegisterResourceResponse]]:
        """Send a registration, and return the accepted request, serialized, with its response."""


class Run(Runtime):
    """The runtime's owners, and the resources that they work on. `start_run` makes one."""

    #: What a resource's constructor does, and what makes the object for a node that has none.
    declare: Callable[
        [Run, Resource, str, str, bool, object, ResourceOptions | None, bool, PackageRef], None
    ]
    plain_resource: Callable[[Node], Resource]
    #: Every resource that this run declared or was told of, by URN.
    nodes: dict[str, Node]
    stack: StackState
    packages: Packages
    pipeline: Pipeline
    #: The engine has been, or is about to be, told that there are no more resources.
    sealed = False


class _Current(Protocol):
    def __call__(self, action: str = ..., needs_engine: bool = ...) -> Run: ...


# Every `Runtime` is made as a `Run`.
current_run = cast(_Current, current_runtime)
find_run = cast(Callable[[], Run | None], find_runtime)
