"""What happens inside a resource's constructor: everything that needs no waiting."""

from __future__ import annotations

import sys
from collections.abc import Awaitable, Iterator, Mapping
from types import FrameType
from typing import TYPE_CHECKING, Any, TypeVar
from weakref import WeakKeyDictionary

from pulumi_like._protocol import urn as urns
from pulumi_like._runtime.core.job import Job
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._runtime.problems import located
from pulumi_like._runtime.site import Site, describe, site_from
from pulumi_like._sdk.model import output_text
from pulumi_like._sdk.model.apply_job import is_in_apply
from pulumi_like._sdk.model.callbacks import (
    DEPTH,
    MAX_TRANSFORM_DEPTH,
    ResourceTransformation,
    ResourceTransformationArgs,
    check_callable,
)
from pulumi_like._sdk.model.data_models import model_contents
from pulumi_like._sdk.model.decorators import is_input_type, stored_fields
from pulumi_like._sdk.model.node import Node
from pulumi_like._sdk.model.options import ResourceOptions, by_key, given
from pulumi_like._sdk.model.output import (
    Output,
    add_outputs_later,
    output_later,
)
from pulumi_like._sdk.model.references import (
    NODE,
    ResourceBase,
    is_resource,
    node_for,
    node_of,
    provider_among,
    resource_of,
)
from pulumi_like._sdk.model.run import Run, StackState, current_run
from pulumi_like._sdk.model.shapes import ANY, Renamed, Shape, record_of
from pulumi_like._sdk.resources import registration
from pulumi_like._sdk.running.context import SCOPE
from pulumi_like._sdk.values.resource_outputs import id_cell, overrides, property_cell, urn_cell

if TYPE_CHECKING:
    from pulumi_like._sdk.model.resource import Resource

R = TypeVar("R", bound="Resource")

_IN_AN_APPLY = (
    "this resource is declared inside an apply. While the apply's value is unknown, a preview "
    "leaves the resource out or shows it as deleted; pass the Output as an input instead."
)


def register_stack_transformation(t: ResourceTransformation) -> None:
    """Apply a transformation to the stack's resources that are declared from now on.

    Prefer `register_resource_transform`. A transformation sees only resources declared in this
    process, so it misses the children of remote components.

    Args:
        t: The function to call inside each resource's constructor.

    Raises:
        RunError: The caller is a component provider, not a stack's program.
    """
    check_callable(t)
    root = current_run("Registering a transformation").stack.root
    if root is None:
        raise ProgramError("only a stack's program can register a stack transformation")
    root.options["transformations"] = [*root.options.get("transformations", ()), t]


def declare(
    run: Run,
    resource: Resource,
    type_: str,
    name: str,
    custom: bool,
    props: object,
    opts: ResourceOptions | None,
    remote: bool,
    package_ref: Awaitable[str | None] | None,
) -> None:
    """Give a resource its node and its output attributes, and queue its registration."""
    stack = run.stack
    usual = type(name) is str and type(type_) is str and name.isascii()
    if not usual or not name or output_text.STRINGIFIED in name or run.output_texts:
        _check_identity(run, type_, name)
    if opts is not None and not isinstance(opts, ResourceOptions):
        raise TypeError(
            f"the options of {name!r} must be ResourceOptions, not {type(opts).__name__}"
        )
    node = Node(resource, type_, name, "", custom, _declared_at(type(resource)))
    node.remote, node.is_group = remote, not custom and not remote
    props, node.input_shape = _inputs(resource, props, node.is_group)
    stack.declared[type_] = type(resource)
    options = given(opts) if opts is not None else {}
    if "urn" in options:
        getattr(package_ref, "close", lambda: None)()
        _attach(run, node, options["urn"])
        _add_outputs(run, node, props)
        return
    if (frame := SCOPE.get()) is not None and frame.run is run:
        options = given(opts := frame.for_resource(node, opts))
    parent = node.parent = _parent(options, stack)
    parent_urn = parent.urn if parent else ""
    node.urn = urns.build(run.settings.stack, run.settings.project, parent_urn, type_, name)
    resource.__dict__[NODE] = node
    inherited = parent.options.get("transformations") if parent else None
    if inherited or "transformations" in options:
        functions = [*options.get("transformations", ()), *(inherited or ())]
        outer = SCOPE.set(None)  # what a transformation declares is in no scope
        try:
            props, options = _apply_transformations(node, functions, props, opts)
        finally:
            SCOPE.reset(outer)
        if remote and functions:
            run.report.warn(
                f"transformations do not reach the children of {node}, which another process "
                "declares. The option transforms and register_resource_transform do.",
                node.site,
            )
    if "id" in options and not custom:
        raise ProgramError("only a custom resource can be read by its ID")
    if "id" in options and (found := output_text.find(options["id"], run)):
        raise ProgramError(f"the ID of {node} {found[1]}")
    node.options = options
    _inherit(run, node)
    _enter(run, node)
    if is_in_apply() and node.site not in stack.lines_in_applies:
        stack.lines_in_applies.add(node.site)
        run.report.log("INFO", located(node.site, _IN_AN_APPLY))
    _add_outputs(run, node, props)
    _start(run, node, props, package_ref)


def _start(
    run: Run, node: Node, props: Mapping[str, object], package_ref: Awaitable[str | None] | None
) -> None:
    """Queue the registration or the read, and add the node to its parent's children."""
    if "id" in node.options:
        steps = registration.read(run, node, props, package_ref)
    else:
        steps = registration.register(run, node, props, package_ref, run.pipeline.admit(node))
    job = Job(run.jobs, steps, "{}", node.site, node, required=True).start()
    node.registered = node.state = job
    if (parent := node.parent) is not None:
        if parent.children is None:
            parent.children = []
        parent.children.append(node)
    if node.remote:
        run.pipeline.note_remote_work(job)


def _check_identity(run: Run, type_: object, name: object) -> None:
    for what, value in (("type", type_), ("name", name)):
        if isinstance(value, Output) or output_text.find(value, run):
            raise ProgramError(
                f"a resource's {what} cannot come from an Output: it must be known in a preview. "
                f"For its inputs, {output_text.ADVICE}."
            )
        if not isinstance(value, str) or not value:
            raise TypeError(f"a resource's {what} must be a non-empty string, not {value!r}")
        if any("\ud800" <= character <= "\udfff" for character in value):
            raise ProgramError(f"a resource's {what} must be valid Unicode, and {value!r} is not")


#: Weak, since a class keeps its module alive and tests import a project afresh for each run.
_CONSTRUCTORS: WeakKeyDictionary[type, frozenset[int]] = WeakKeyDictionary()
#: The `id`s of the code that `constructors.py` puts around a component's constructor.
WRAPPERS: set[int] = set()


def _constructors(cls: type) -> frozenset[int]:
    """The `id`s of the code that constructs a resource of this class."""
    names = ("__init__", "_internal_init", "get")
    methods = (vars(base).get(name) for base in cls.__mro__ for name in names)
    functions: Iterator[Any] = (getattr(method, "__func__", method) for method in methods)
    written = (each for each in functions if hasattr(each, "__code__"))
    return frozenset(
        id((f.__wrapped__ if id(f.__code__) in WRAPPERS else f).__code__) for f in written
    )


def _declared_at(cls: type) -> Site:
    """The line that called the constructor, looking past the constructors of base classes."""
    own = _CONSTRUCTORS.get(cls) or _CONSTRUCTORS.setdefault(cls, _constructors(cls))
    frame: FrameType | None = sys._getframe(2)
    passed = []
    while frame and (
        ((code := id(frame.f_code)) in own and code not in passed) or code in WRAPPERS
    ):
        passed.append(code)
        frame = frame.f_back
    return site_from(frame)


def _inputs(resource: Resource, props: Any, local: bool) -> tuple[Mapping[str, object], Shape]:
    kind = type(props)
    if is_input_type(kind):
        return dict(stored_fields(props)), record_of(kind)
    if props is None:
        props = {}
    elif kind is not dict and not isinstance(props, Mapping):
        if isinstance(props, ResourceOptions):
            raise TypeError("these options are in the place of the inputs; pass them as opts=")
        if isinstance(fields := model_contents(props), dict):
            props = fields
        elif local and hasattr(props, "__dict__"):
            props = {name: value for name, value in vars(props).items() if name[0] != "_"}
        else:
            raise TypeError(f"a resource's inputs must be a dictionary, not {kind.__name__}")
    if overrides(resource, "translate_input_property"):
        return props, Renamed(resource.translate_input_property)
    return props, ANY


def _parent(options: dict[str, Any], stack: StackState) -> Node | None:
    if "parent" not in options:
        return stack.root
    if not is_resource(options["parent"]):
        raise TypeError(f"a parent must be a resource, not {type(options['parent']).__name__}")
    return node_of(options["parent"])


def _apply_transformations(
    node: Node, functions: list[ResourceTransformation], props: Any, opts: ResourceOptions | None
) -> tuple[Mapping[str, object], dict[str, Any]]:
    opts = opts or ResourceOptions()
    parent, providers = opts.parent, opts.providers
    opts = ResourceOptions.merge(opts, None)  # a copy whose lists the functions may change
    opts.providers = by_key(providers) if providers else None  # under the keys that they had
    for function in functions:
        result = function(
            ResourceTransformationArgs(resource_of(node), node.type, node.name, props, opts)
        )
        if result is not None:
            props, opts = result.props, result.opts or opts
            if is_input_type(type(props)):
                props = dict(stored_fields(props))
        if opts.parent is not None and opts.parent is not parent:
            raise ProgramError("a transformation cannot change a resource's parent")
    return props or {}, given(opts) | {"transformations": functions}


def _inherit(run: Run, node: Node) -> None:
    """Complete the node's options with what its parent passes down."""
    options, parent = node.options, node.parent
    if parent is not None:
        node.providers = parent.providers
        if "protect" in parent.options:
            options.setdefault("protect", parent.options["protect"])
    if node.providers or "provider" in options or "providers" in options:
        _choose_providers(run, node)
    for function in (*options.get("transforms", ()), *options.get("state_migrations", ())):
        check_callable(function)


def _choose_providers(run: Run, node: Node) -> None:
    """Work out the providers that children inherit, and leave in the options those to be sent.

    Where the two options disagree, the resource takes `provider` and its children `providers`.
    """
    options, package = node.options, node.type.partition(":")[0]
    own = by_key([options.pop("provider")] if _is_real(run, options.get("provider")) else ())
    options.pop("provider", None)
    listed = {k: p for k, p in by_key(options.pop("providers", ())).items() if _is_real(run, p)}
    if own or listed:
        node.providers = {**node.providers, **own, **listed}
    provider = own.get(package) or node.providers.get(package)
    if not node.custom and node.providers:
        options["providers"] = {**node.providers, **({package: provider} if provider else {})}
    if node.is_group:
        return
    if (provider := provider or provider_among(node.providers, package)) is not None:
        options["provider"] = provider
    for other in filter(is_resource, node.providers.values() if node.remote else ()):
        provider_among(node.providers, urns.package_of(node_of(other).type))  # for its children


def _is_real(run: Run, provider: object) -> bool:
    """Tests under `set_mocks` pass a `MagicMock`."""
    return (
        issubclass(type(provider), ResourceBase) if run.settings.lenient else provider is not None
    )


def _enter(run: Run, node: Node) -> None:
    """Add the node to the run. A refusal fails the run even if its error is caught."""
    node.depth = DEPTH.get()
    if error := _refusal(run, node):
        run.report.fail(error, site=node.site)
        raise error
    run.supervisor.has_declared = True


def _refusal(run: Run, node: Node) -> ProgramError | None:
    if run.sealed:
        return ProgramError(f"{node} is declared after the program has finished")
    if node.depth > MAX_TRANSFORM_DEPTH:
        return ProgramError(
            f"{node} is the last of {node.depth} resources that a transform or an @after declared, "
            f"each for the one before; the limit is {MAX_TRANSFORM_DEPTH}. Have it skip its own."
        )
    other = run.nodes.setdefault(node.urn, node)
    if other is node or run.settings.lenient:
        return None
    where = f", as has the one at {describe(other.site)}" if other.site[0] else ""
    return ProgramError(f"Duplicate resource URN '{node.urn}'{where}; give it a unique name")


def _attach(run: Run, node: Node, urn: object) -> None:
    if not isinstance(urn, str):
        raise TypeError(f"the option urn takes a string, not {type(urn).__name__}")
    known = node_for(run, urn)
    node.urn, node.id, node.registered, node.is_group = urn, known.id, known.registered, False
    if known.resource is None:
        run.nodes[urn] = node
    node.state = Job(run.jobs, registration.fetch(run, node), "the state of {}", node.site, node)
    node.resource.__dict__[NODE] = node
    Job(run.jobs, registration.prefetch(node), "", node.site, node).start()


def _add_outputs(run: Run, node: Node, props: Mapping[str, object]) -> None:
    attributes = node.resource.__dict__
    add_outputs_later(attributes, (property_cell, run, node), props)
    attributes["urn"] = output_later((urn_cell, run), node)
    if node.custom:
        attributes["id"] = output_later((id_cell, run), node)
    elif node.is_group:
        attributes["id"] = None  # programs read it off any resource


def adopt(cls: type[R], node: Node) -> R:
    """Give a node of another process an object with only its URN and ID."""
    run = current_run()
    resource = node.resource = object.__new__(cls)
    node.state = Job(run.jobs, registration.fetch(run, node), "the state of {}", node.site, node)
    node.custom = node.custom or node.type.startswith(urns.PROVIDER_PREFIX)
    resource.__dict__[NODE] = node
    _add_outputs(run, node, {})
    return resource
