"""A resource and a stack as they are handed to a check."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Any, Generic

from pulumi_like._protocol import urn as urns
from pulumi_like._protocol.masking import Secrets
from pulumi_like._protocol.spelling import suggestion
from pulumi_like._protocol.values import UNKNOWN
from pulumi_like._rules.checks import rules
from pulumi_like._rules.checks.attempts import ATTEMPT, Objection
from pulumi_like._rules.checks.data import ResourceData
from pulumi_like._rules.checks.values import (
    Reader,
    ReadOnlyList,
    ReadOnlyProps,
    entry_of,
    point_out,
    refuse_change,
    undecided,
)
from pulumi_like._rules.transform.pipeline import rules_of
from pulumi_like._rules.transform.rule import Args, checked
from pulumi_like._rules.views import provider_inputs
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._runtime.site import caller
from pulumi_like._sdk.model.options import OPTIONS
from pulumi_like._sdk.model.run import find_run
from pulumi_like._sdk.model.shapes import ANY, MapOf, Record, record_of
from pulumi_like._sdk.options.codec import CODECS
from pulumi_like._sdk.values.paths import has_path, parse_path, wire_path
from pulumi_like._sdk.values.selectors import matches_name


def _object(resource: ResourceData | None, message: str, is_rejection: bool) -> None:
    attempt = ATTEMPT.get()
    if attempt is None:
        raise ProgramError("reject() and warn() work only inside a check")
    attempt.take(Objection(resource, str(message), is_rejection))


class Graph:
    """Gives each resource one view, so that views can be compared and kept in sets."""

    def __init__(
        self, find: Callable[[str], ResourceData | None], secrets: Secrets, complete: bool
    ) -> None:
        """`complete` says that the whole stack is there, as it is for stack checks."""
        self.secrets = secrets
        self.complete = complete
        self.views: dict[str, CheckedResource] = {}
        self._find = find

    def add(self, data: ResourceData) -> CheckedResource:
        view = self.views[data.urn] = CheckedResource(data, self)
        return view

    def view(self, urn: str) -> CheckedResource:
        return self.views.get(urn) or self.add(self._find(urn) or _Undescribed(urn))

    def some(self, urns_: Iterable[str]) -> list[CheckedResource]:
        return ReadOnlyList(map(self.view, sorted(set(urns_))))

    @cached_property
    def members(self) -> list[CheckedResource]:
        """The stack's resources in the order of their URNs, which is the same in every run."""
        everything = self.some(self.views)
        return ReadOnlyList(r for r in everything if r._data.managed and r.type != urns.STACK_TYPE)

    @cached_property
    def children(self) -> dict[str, list[CheckedResource]]:
        by_parent: dict[str, list[CheckedResource]] = {}
        for each in self.members:
            by_parent.setdefault(each._data.parent, []).append(each)
        return by_parent


class _Undescribed(ResourceData):
    """A resource of which only the URN is at hand."""

    managed = False

    def __init__(self, urn: str) -> None:
        parsed = urns.parse(urn)
        super().__init__(urn, parsed.type, parsed.name, custom=True)

    @property
    def inputs(self) -> Mapping[str, Any]:  # type: ignore[override]
        raise ProgramError(f"only the type, name and URN of {self} can be read here")

    options = outputs = id = inputs


class CheckedResource(Generic[Args]):
    """A resource after every transform. It can be read, and not changed.

    Secrets are plain values. To read a value that is unknown ends the check as undecided.
    With `CheckedResource[aws.rds.InstanceArgs]`, type checkers know the names and types in `props`.
    """

    #: The type's token, such as "aws:s3/bucket:Bucket".
    type: str
    name: str
    urn: str
    #: False for a component.
    custom: bool
    _data: ResourceData
    _graph: Graph
    __setattr__ = __delattr__ = refuse_change

    def __init__(self, data: ResourceData, graph: Graph) -> None:
        vars(self).update(type=data.type, name=data.name, urn=data.urn, custom=data.custom)
        vars(self).update(_data=data, _graph=graph)

    def __repr__(self) -> str:
        return f"<{self._data}>"

    @property
    def _reader(self) -> Reader:
        return Reader(self._data, self._graph.secrets)

    @cached_property
    def props(self) -> Args:
        """The inputs: a dictionary that takes Python names as attributes, at any depth.

        An input that is not set is None.
        """
        data = self._data
        inputs = provider_inputs.parsed(data.inputs, data.type, data.shape)
        props: Args = self._reader.read(inputs, data.shape)
        return props

    @property
    def inputs(self) -> Any:
        """`props`, as the records of `testing` spell it."""
        return self.props

    @cached_property
    def opts(self) -> Any:
        """The options, named as in `ResourceOptions`, with what was inherited."""
        return _Options(self)

    def has(self, path: str) -> bool:
        """Whether the type takes an input, such as "tags" or "metadata.labels".

        For a type that no SDK describes: whether this resource sets it.
        """
        shape = self._data.shape
        return has_path(shape, path) if isinstance(shape, Record) else self.get(path) is not None

    def get(self, path: str, default: Any = None) -> Any:
        """The input at a path such as "rules[0].name", or `default` if there is none."""
        value = self.inputs
        for key in parse_path(wire_path(path, self._data.shape)):
            if key is ...:
                raise ProgramError(f"the path {path!r} names many values; loop over the list")
            value = entry_of(value, key)
        return default if value is None else value

    def reject(self, message: str) -> None:
        """Record that the resource fails the check. The check goes on, and may find more."""
        _object(self._data, message, is_rejection=True)

    def warn(self, message: str) -> None:
        """Record an objection that does not fail the run."""
        _object(self._data, message, is_rejection=False)

    @property
    def parent(self) -> CheckedResource | None:
        """None directly under the stack."""
        urn = self._data.parent
        return self._graph.view(urn) if urn and urns.parse(urn).type != urns.STACK_TYPE else None

    @property
    def provider(self) -> CheckedResource | None:
        """Its provider, unless that is a default one."""
        urn = self._data.options.get("provider")
        return self._graph.view(urn) if urn else None

    @cached_property
    def dependencies(self) -> list[CheckedResource]:
        """What it waits for, through `depends_on` or its inputs, in the order of their URNs."""
        return self._graph.some(self._data.dependencies)

    @cached_property
    def property_dependencies(self) -> Any:
        """For each input that is set, the resources that its value comes from."""
        by_input, shape = self._data.property_dependencies, self._data.shape
        names = {*self._data.inputs, *getattr(shape, "by_wire", ())}
        return self._reader.read({n: self._graph.some(by_input.get(n, ())) for n in names}, shape)

    @property
    def children(self) -> list[CheckedResource]:
        """In a stack check: the resources whose parent it is."""
        self._require_stack("children")
        return ReadOnlyList(self._graph.children.get(self.urn, ()))

    @property
    def id(self) -> str | None:
        """In a stack check: the ID that its provider gave it. None for a component."""
        self._require_stack("id")
        id_: str | None = self._reader.read(self._data.id, ANY, ("id",))
        return id_

    @cached_property
    def outputs(self) -> Any:
        """In a stack check: what its provider returned, named like `props`."""
        self._require_stack("outputs")
        data = self._data
        outputs = dict(data.outputs)
        record = record_of(data.cls) if data.cls and isinstance(data.shape, Record) else None
        if data.outputs_incomplete:
            if record is None:
                undecided(data, ("outputs",))
            outputs = dict.fromkeys(record.by_wire, UNKNOWN) | outputs
        return self._reader.read(outputs, record or ANY)

    def _require_stack(self, name: str) -> None:
        if not self._graph.complete:
            raise ProgramError(
                f"a check runs before its resource is created; read {name} in a check_stack"
            )


class _Options:
    """A resource's options. One that is not set is None, or an empty list."""

    _resource: CheckedResource
    __setattr__ = __delattr__ = refuse_change

    def __init__(self, resource: CheckedResource) -> None:
        vars(self).update(_resource=resource)

    def __getattr__(self, name: str) -> Any:
        if name not in OPTIONS or not (OPTIONS[name].transform or name == "parent"):
            known = [each for each, option in OPTIONS.items() if option.transform]
            raise AttributeError(f"a check sees no option {name!r}{suggestion(name, known)}")
        resource = self._resource
        if name in ("parent", "provider", "depends_on"):
            return getattr(resource, "dependencies" if name == "depends_on" else name)
        value, graph = resource._data.options.get(name), resource._graph
        if value is None:
            return CODECS[OPTIONS[name].kind].empty()
        if name == "deleted_with":
            return graph.view(value)
        if name == "replace_with":
            return graph.some(value)
        if name == "providers":
            return {package: graph.view(urn) for package, urn in value.items()}
        return resource._reader.read(value, ANY, (name,))


class CheckedStack:
    """Every resource of a stack, once the program has declared them all."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph

    @property
    def resources(self) -> list[CheckedResource]:
        """In the order of their URNs, without the root, default providers and what is only read."""
        return self._graph.members

    def all(
        self,
        type: type | str | None = None,
        name: str | None = None,
        *,
        parent: CheckedResource | type | str | None = None,
        inputs: Mapping[str, Any] | None = None,
    ) -> list[CheckedResource]:
        """The resources that meet every condition given.

        Args:
            type: A class or a token, which may contain `*`.
            name: A name, which may contain `*`.
            parent: A resource, a name or a class.
            inputs: Values that the inputs must have. It may leave out keys, at any depth.
        """
        selection = checked([] if type is None else [type])
        if (run := find_run()) is not None:
            rules_of(run).selectors.note(selection, caller())
        of_one_type = rules.selects_one_type(selection)
        return [
            each
            for each in self.resources
            if rules.is_selected(each._data, selection)
            and (name is None or matches_name(name, each.name))
            and (parent is None or _is_parent(each.parent, parent))
            and (inputs is None or _includes(each.props, inputs, of_one_type))
        ]

    def one(
        self,
        type: type | str | None = None,
        name: str | None = None,
        *,
        parent: CheckedResource | type | str | None = None,
        inputs: Mapping[str, Any] | None = None,
    ) -> CheckedResource:
        """Like `all`, for exactly one. None, or several, fail the check."""
        found = self.all(type, name, parent=parent, inputs=inputs)
        if len(found) != 1:
            raise ProgramError(f"{len(found)} resources match the query, not one")
        return found[0]

    def reject(self, message: str) -> None:
        """Record that the stack as a whole fails the check. The check goes on."""
        _object(None, message, is_rejection=True)

    def warn(self, message: str) -> None:
        """Record an objection to the stack as a whole that does not fail the run."""
        _object(None, message, is_rejection=False)


def _is_parent(parent: CheckedResource | None, wanted: CheckedResource | type | str) -> bool:
    if parent is not None and isinstance(wanted, str):
        return matches_name(wanted, parent.name)
    if parent is not None and isinstance(wanted, type):
        return rules.is_selected(parent._data, [wanted])
    return parent is wanted


def _includes(actual: Any, expected: Any, of_one_type: bool) -> bool:
    """In a query `of_one_type`, a key that the type lacks is a mistake, and gets a warning."""
    if isinstance(actual, ReadOnlyProps) and isinstance(expected, Mapping):
        shape = actual._shape
        for key, item in expected.items():
            if type(shape) is not MapOf and not has_path(shape, f'["{key}"]'):
                if of_one_type and isinstance(shape, Record):
                    point_out(key, f"is no input there{suggestion(str(key), shape.by_name)}")
                return False
            if not _includes(entry_of(actual, key), item, of_one_type):
                return False
        return True
    if isinstance(actual, list) and isinstance(expected, list | tuple):
        pairs = zip(actual, expected, strict=True)
        return len(actual) == len(expected) and all(_includes(*p, of_one_type) for p in pairs)
    return bool(actual == expected)
