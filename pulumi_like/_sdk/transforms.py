"""Resource transforms: functions that the engine calls back while it registers a resource.

Consecutive transforms of ours share one callback, so three cost one round trip.
"""

from __future__ import annotations

import sys
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, TypeAlias

from pulumi_like._protocol import pb
from pulumi_like._protocol import urn as urns
from pulumi_like._protocol.codec import decode_struct
from pulumi_like._runtime.calls import REPORTED, Call
from pulumi_like._runtime.cell import NOTHING, Callback, Cell, Result
from pulumi_like._runtime.connection import RpcError
from pulumi_like._runtime.current import current_run
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._runtime.job import Job, Steps
from pulumi_like._runtime.node import Node
from pulumi_like._runtime.run import Run
from pulumi_like._runtime.site import NOWHERE, Site, caller, definition_of
from pulumi_like._sdk import dependencies
from pulumi_like._sdk.changes import Changes, name_of
from pulumi_like._sdk.derive import flatten
from pulumi_like._sdk.editing import Draft
from pulumi_like._sdk.lowering import Lowering
from pulumi_like._sdk.option_editing import OptionsDraft
from pulumi_like._sdk.options import ResourceOptions
from pulumi_like._sdk.references import class_of, node_for, resource_of
from pulumi_like._sdk.shapes import ANY, Record, Shape, is_record, record_of
from pulumi_like._sdk.stack import Flight, Stack
from pulumi_like._sdk.typed import stored_fields

#: How long a chain may be of resources that a transform declares for one another.
MAX_TRANSFORM_DEPTH = 10

#: The `Node.depth` of the resources that the calling code declares.
DEPTH: ContextVar[int] = ContextVar("pulumi_like_transform_depth", default=0)


@dataclass(eq=False)
class ResourceTransformArgs:
    """A resource on its way to the engine.

    `props` has wire names. Secret and unknown values are Outputs. Edits to `props` and `opts`
    take effect whether or not the transform returns them.
    """

    custom: bool
    type_: str
    name: str
    props: dict[str, Any]
    opts: ResourceOptions


@dataclass(eq=False)
class ResourceTransformResult:
    """The inputs and options to register the resource with."""

    props: Mapping[str, Any]
    opts: ResourceOptions


ResourceTransform: TypeAlias = Callable[
    [ResourceTransformArgs],
    Awaitable[ResourceTransformResult | None] | ResourceTransformResult | None,
]


def register_resource_transform(t: ResourceTransform) -> None:
    """Run `t` on every resource declared from here on, also on those of remote components."""
    check_callable(t)
    current_run("Registering a transform").part(Transforms).add_to_stack(t, caller())


def check_callable(transform: Any) -> None:
    if not callable(transform):
        raise TypeError(f"a transform must be a function, not {type(transform).__name__}")


class _Group:
    """Transforms that share a callback. Those of the stack have their place in its list."""

    def __init__(self, functions: Sequence[ResourceTransform], first: int | None = None) -> None:
        self.functions = list(functions)
        self.first = first

    def applying_to(self, owner: Node | None) -> list[ResourceTransform]:
        if self.first is None or owner is None:
            return self.functions
        return self.functions[: max(0, owner.stack_transforms - self.first)]


class Transforms:
    def __init__(self, run: Run) -> None:
        self._run = run
        self._stack = run.part(Stack)
        #: How many stack transforms there are.
        self.count = 0
        #: Settles when the engine has every stack transform so far.
        self.gate: Cell | None = None
        self._open_group: _Group | None = None
        self._remote: list[Cell] = []
        self._callbacks: dict[tuple[int, ...], Cell] = {}
        #: For resources of other processes, our remote component that they were made for.
        self._owners: dict[str, Flight] = {}

    def note_remote_work(self, cell: Cell) -> None:
        """Another process may add stack transforms now, and ours must not jump ahead of them."""
        self._open_group = None
        self._remote.append(cell)

    def add_to_stack(self, transform: ResourceTransform, site: Site) -> None:
        self._warn_of_missed(transform, site)
        if self._open_group is None:
            group = self._open_group = _Group([], first=self.count)
            earlier = [cell for cell in (self.gate, *self._remote) if cell is not None]
            steps = self._announce(group, earlier)
            label = f"the stack transform {name_of(transform)}"
            self.gate, self._remote = Job(self._run, steps, label, site, required=True).start(), []
        self._open_group.functions.append(transform)
        self.count += 1

    def _warn_of_missed(self, transform: ResourceTransform, site: Site) -> None:
        missed = [
            str(node)
            for node in tuple(self._run.nodes.values())
            if node.parent is not None and "id" not in node.options
        ]
        if missed:
            more = f" and {len(missed) - 10} more" if len(missed) > 10 else ""
            self._run.warn(
                f"the stack transform {name_of(transform)} does not apply to the resources "
                f"declared before it: {', '.join(missed[:10])}{more}. Register it earlier.",
                site,
            )

    def _announce(self, group: _Group, earlier: list[Cell]) -> Steps[None]:
        if self._stack.root is not None:
            yield self._stack.root.registered
        for cell in earlier:
            yield _ended(self._run, cell)
        callback = (yield from self._serve(group))[0]
        yield from self._run.ask("RegisterStackTransform", callback)

    def callback_for(self, functions: Sequence[ResourceTransform]) -> Cell:
        """The callback for a resource's own transforms. Equal lists share one."""
        key = tuple(map(id, functions))
        if key not in self._callbacks:
            self._callbacks[key] = Job(self._run, self._serve(_Group(functions)), "", NOWHERE)
        return self._callbacks[key]

    def _serve(self, group: _Group) -> Steps[Result]:
        run = self._run
        yield run.connected
        run.require("TRANSFORMS", "transforms")
        handler = lambda request: self._handle(group, request)  # noqa: E731
        callback = yield from run.callbacks.add("transform", pb.TransformRequest, handler)
        return callback, True, False, ()

    def _handle(self, group: _Group, request: pb.TransformRequest) -> tuple[Job, Call | None]:
        run, in_flight = self._run, self._stack.in_flight
        if request.parent:
            urns.parse(request.parent)
        settings = run.settings
        urn = urns.build(
            settings.stack, settings.project, request.parent, request.type, request.name
        )
        flight = owner = in_flight.get(urn)
        if flight is None:
            node = Node(None, request.type, request.name, urn, request.custom)
            owner = in_flight.get(request.parent) or self._owners.get(request.parent)
            if owner is not None and owner.node.remote:
                self._owners[urn], node.depth = owner, owner.node.depth
            else:
                owner = None
        else:
            node = flight.node
        functions = group.applying_to(owner.node if owner else None)
        pass_ = _Pass(run, node, request, functions)
        pass_.job = Job(run, _answer(pass_, group, flight), "", NOWHERE, node, required=True)
        return pass_.job, owner.call if owner else None


def _ended(run: Run, cell: Cell) -> Cell:
    """A cell that settles with `cell`, but leaves its error to others."""
    ended = Cell()
    ended.waiting_on = cell
    cell.add_waiter(Callback(lambda: run.scheduler.loop.call_soon(ended.settle, NOTHING)))
    return ended


def _answer(pass_: _Pass, group: _Group, flight: Flight | None) -> Steps[Result]:
    """Run a group of transforms, and see to it that the dependencies they add are recorded.

    The engine takes `depends_on` from a reply only if the resource has transforms of its own. For
    any other we refuse the callback, register the resource again with the dependencies in the
    request, and then give the replies that we already have.
    """
    if flight is not None and flight.replayed < len(flight.replies):
        flight.replayed += 1
        return flight.replies[flight.replayed - 1], True, False, ()
    before = set(pass_.reply.options.depends_on)
    yield from pass_.run_all()
    reply = pass_.reply.SerializeToString()
    if flight is not None and not flight.call.request.transforms:
        if flight.node.remote and flight.first_handler is group:
            flight.second_pass = True  # the provider's registration, which we cannot repeat
        flight.first_handler = flight.first_handler or group
        flight.replies.append(reply)
        flight.replayed += 1
        added = [urn for urn in pass_.reply.options.depends_on if urn not in before]
        if added and not flight.second_pass:
            flight.added = added
            raise RpcError("ABORTED", "the resource will be registered again")
    return reply, True, False, ()


class _Pass:
    """One resource going through one group of transforms."""

    job: Job

    def __init__(
        self, run: Run, node: Node, request: pb.TransformRequest, functions: list[ResourceTransform]
    ) -> None:
        self._run = run
        self._node = node
        self._functions = functions
        self._parent = request.parent
        self.reply = pb.TransformResponse(properties=request.properties, options=request.options)
        self._plain = decode_struct(self.reply.properties) if functions else {}

    def run_all(self) -> Steps[None]:
        run, node = self._run, self._node
        if not self._functions:
            return
        if run.calls.closed:
            raise RpcError("UNKNOWN", REPORTED)
        DEPTH.set(node.depth + 1)
        parent = resource_of(node_for(run, self._parent)) if self._parent else None
        props = Draft(run, self.reply.properties, self._plain)
        options = OptionsDraft(run, self.reply.options, ResourceOptions, parent)
        for function in self._functions:
            self.job.label = f"the transform {name_of(function)}, on {{}}"
            self.job.site = definition_of(function)
            args = ResourceTransformArgs(
                node.custom, node.type, node.name, props.checkout(), options.checkout()
            )
            vars(args)["_node"] = node
            result = function(args)
            if result is not None and type(result) is not ResourceTransformResult:
                result = (yield from flatten(result))[0]
            if (args.type_, args.name) != (node.type, node.name):
                raise ProgramError("it changed the type or name, which the engine does not allow")
            values, opts = outcome_of(result, ResourceTransformResult, args.props, args.opts)
            yield from self._commit(function, props, values, options, opts)

    def _commit(
        self, function: Any, props: Draft, values: Any, options: OptionsDraft, opts: Any
    ) -> Steps[None]:
        run, node = self._run, self._node
        option_edits = yield from options.commit(opts, node)
        property_edits = []
        if found := props.edits_in(values):
            lowering = Lowering(run, self.job.site, "input", node)
            property_edits = yield from props.commit(found, input_shape(node), lowering, True)
            if sources := lowering.all_sources():
                options.add_dependencies((yield from dependencies.wait_for(sources, node)))
        if run.settings.explain:
            run.part(Changes).record(node.urn, function, "property", property_edits)
            run.part(Changes).record(node.urn, function, "option", option_edits)


def outcome_of(result: Any, result_type: type, values: Any, options: Any) -> tuple[Any, Any]:
    """The values and options after a transform: those it returned, or else those it was given."""
    options_type = result_type.__annotations__["opts"]
    if result is not None:
        if not isinstance(result, result_type):
            raise ProgramError(
                f"it returned {type(result).__name__}; return {result_type.__name__} or None"
            )
        new_values, new_options = vars(result).values()
        values = values if new_values is None else new_values
        options = options if new_options is None else new_options
    if type(values) is not dict:
        if is_record(type(values)):
            values = stored_fields(values)
        elif not isinstance(values, Mapping):
            raise ProgramError(f"its inputs are {type(values).__name__}, not a dictionary")
        values = dict(values)
    if not any(cls.__name__ == options_type for cls in type(options).__mro__):
        raise ProgramError(f"its options are {type(options).__name__}, not {options_type}")
    return values, options


def input_shape(node: Node) -> Shape:
    """How a resource's inputs are named, as far as the program or an imported SDK says."""
    if isinstance(node.input_shape, Record):
        return node.input_shape
    cls = class_of(node.type)
    if cls is not None:
        module = sys.modules[cls.__module__]
        for name in (f"{cls.__name__}InitArgs", f"{cls.__name__}Args"):
            if name in vars(module):
                return record_of(vars(module)[name])
    return ANY
