"""A resource and a stack as they are handed to a check."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, Generic, NoReturn

from pulumi_like._protocol import urn as urns
from pulumi_like._protocol.masking import Secrets
from pulumi_like._protocol.spelling import camel, suggestion
from pulumi_like._protocol.values import UNKNOWN
from pulumi_like._rules.checks.attempts import Objection, UnknownRead, running_attempt
from pulumi_like._rules.transform.audit import Audit
from pulumi_like._rules.transform.rule import checked
from pulumi_like._rules.views.applies import Undecided
from pulumi_like._rules.views.data import ResourceData
from pulumi_like._rules.views.props import (
    Items,
    Props,
    Reader,
    Veil,
    VeiledItems,
    VeiledProps,
    refuse_change,
)
from pulumi_like._rules.views.resource import Args, Query, ResourceView, option_of, props_of
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._sdk.model.options import OPTIONS
from pulumi_like._sdk.model.run import find_run
from pulumi_like._sdk.model.shapes import ANY, MapOf, Record, Shape, record_of
from pulumi_like._sdk.values.names import Keys, lacking, parse_path
from pulumi_like._sdk.values.sdk_lookup import inputs_named
from pulumi_like._sdk.values.serialize import keys_text

#: The shape of the outputs of a resource that has no SDK, while more of them may yet come.
_INCOMPLETE = Shape()
_INCOMPLETE.values = _INCOMPLETE.items = ANY


def undecided(resource: ResourceData, keys: Keys) -> NoReturn:
    """End the running check, because the value at `keys` is unknown."""
    attempt = running_attempt()
    if attempt is not None and attempt.unknown is None:
        attempt.unknown = UnknownRead(resource, keys_text(keys))
    raise Undecided


def _object(resource: ResourceData | None, message: str, is_rejection: bool) -> None:
    attempt = running_attempt()
    if attempt is None:
        raise ProgramError("reject() and warn() work only inside a check")
    attempt.take(Objection(resource, str(message), is_rejection))


def _note_lacked(names: Iterable[object], fault: str) -> None:
    if (attempt := running_attempt()) is not None:
        lacked = {(name, fault) for name in names if type(name) is str} - set(attempt.lacked)
        attempt.lacked += tuple(lacked)


def _note_query(selection: Sequence[type | str] = ()) -> None:
    """A stack check is given resources, which are of one type only if it has named that."""
    if (attempt := running_attempt()) is not None and attempt.subject is None:
        inputs = inputs_named(selection[0]) if len(selection) == 1 else None
        attempt.queried += (inputs,) * (inputs not in attempt.queried)


class _CheckReader(Reader):
    """Shows one resource to checks, which share what it makes."""

    def __init__(self, data: ResourceData, graph: Graph) -> None:
        self._secrets, self._data, self._graph = graph.secrets, data, graph

    def lift(self, veil: Veil) -> Any:
        return undecided(self._data, veil._keys) if veil._value is UNKNOWN else veil._value

    def only_type(self) -> Record | None:
        attempt, shape = running_attempt(), self._data.shape
        if attempt is None or attempt.subject is not self._data or not isinstance(shape, Record):
            return None
        return shape if self._graph.audit.is_of_one_type(attempt.check.site) else None

    def note_unset(self, props: Props, name: str) -> None:
        shape = props._shape
        if shape is _INCOMPLETE:
            undecided(self._data, (name,))
        if shape.fields is None and type(shape) is not MapOf and type(name) is str:
            attempt, run, wire = running_attempt(), find_run(), camel(name)
            if attempt is not None and run and wire != name and wire in dict.keys(props):
                run.report.warn(
                    f"the check {attempt.check.id} looks for {name!r}, which is spelt {wire!r} "
                    "here, where no SDK gives Python names",
                    attempt.check.site,
                )

    def note_lacked(self, block: Shape, name: str) -> None:
        if self._graph.complete and isinstance(block, Record):
            _note_lacked([name], lacking(block, name))

    def _list(self, items: Any, shape: Shape, is_veiled: bool) -> Any:
        return self._graph.share((VeiledItems if is_veiled else Items)(items), items)

    def _leaf(self, value: Any) -> object:
        return self._graph.share(copy.deepcopy(value), value) if hasattr(value, "_hash") else value


class Graph:
    """Gives each resource one view, so that views can be compared and kept in sets."""

    def __init__(
        self, secrets: Secrets, audit: Audit, find: Callable[[str], ResourceData | None] | None
    ) -> None:
        """Without `find`, the whole stack is added, as it is for stack checks."""
        self.secrets, self.audit = secrets, audit
        self.complete = find is None
        self.views: dict[str, CheckedResource] = {}
        self._find = find or (lambda urn: None)
        #: The lists and assets in the views, which code such as `heapq` can change all the same.
        self.shared: list[object] = []
        self._originals: list[object] = []

    def share(self, value: Any, original: object) -> Any:
        self.shared.append(value)
        self._originals.append(original)
        return value

    def is_changed(self) -> bool:
        """Whether a check has changed something, so that the next needs views of its own."""
        try:
            return self.shared != self._originals
        except Undecided:  # an unknown item has moved
            return True

    def add(self, data: ResourceData) -> CheckedResource:
        view = self.views[data.urn] = CheckedResource(data, self)
        return view

    def view(self, urn: str) -> CheckedResource:
        _note_query()
        return self.views.get(urn) or self.add(self._find(urn) or _Undescribed(urn))

    def some(self, urns_: Iterable[str]) -> list[CheckedResource]:
        return Items(map(self.view, sorted(set(urns_))))

    @cached_property
    def members(self) -> list[CheckedResource]:
        """The stack's resources in the order of their URNs, which is the same in every run."""
        everything = (self.views[urn] for urn in sorted(self.views))
        return [r for r in everything if r._data.managed and r.type != urns.STACK_TYPE]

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


class CheckedResource(ResourceView, Generic[Args]):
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
        return _CheckReader(self._data, self._graph)

    def _input_shape(self) -> Shape:
        return self._data.shape

    def _only_type(self) -> Record | None:
        return self._reader.only_type()

    def _note_lacked(self, path: str, fault: str) -> None:
        if self._graph.complete:
            _note_lacked(parse_path(path), fault)

    @cached_property
    def props(self) -> Args:
        """The inputs: a dictionary that takes Python names as attributes, at any depth.

        An input that is not set is None.
        """
        props: Args = props_of(self._data, self._reader)
        return props

    @property
    def inputs(self) -> Any:
        """`props`, as the records of `testing` spell it."""
        return self.props

    @cached_property
    def opts(self) -> Any:
        """The options, named as in `ResourceOptions`, with what was inherited."""
        return _Options(self)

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

    @property
    def dependencies(self) -> list[CheckedResource]:
        """What it waits for, through `depends_on` or its inputs, in the order of their URNs."""
        return self._graph.some(self._data.dependencies)

    @cached_property
    def property_dependencies(self) -> Any:
        """For each input that is set, the resources that its value comes from."""
        by_input, shape = self._data.property_dependencies, self._data.shape
        names = {*self._data.inputs, *getattr(shape, "by_wire", ())}
        found = {name: [*self._graph.some(by_input.get(name, ()))] for name in names}
        return self._reader.read(found, shape if isinstance(shape, Record) else ANY)

    @property
    def children(self) -> list[CheckedResource]:
        """In a stack check: the resources whose parent it is."""
        self._require_stack("children")
        _note_query()
        return Items(self._graph.children.get(self.urn, ()))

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
        if data.outputs_incomplete and record is not None:
            outputs = dict.fromkeys(record.by_wire, UNKNOWN) | outputs
        elif data.outputs_incomplete:
            return _SomeOutputs.of(self._reader.read(outputs, _INCOMPLETE))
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
        read = resource._reader.read
        return option_of(
            resource._data, name, resource._graph.view, lambda v: read(v, ANY, (name,))
        )


class _SomeOutputs(VeiledProps):
    """Outputs of which only those that are there can be read, and not the whole."""

    __slots__ = ()

    @classmethod
    def of(cls, props: Props) -> Props:
        some = cls(dict.items(props))
        for slot in ("_shape", "_reader"):
            object.__setattr__(some, slot, getattr(props, slot))
        return some

    def __missing__(self, name: str) -> Any:
        return self.get(name)

    def _whole(self, *_: object) -> Any:
        return self._reader.note_unset(self, "outputs")

    __iter__ = __len__ = __eq__ = __ne__ = __repr__ = keys = values = items = _whole


class CheckedStack:
    """Every resource of a stack, once the program has declared them all."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph

    @property
    def resources(self) -> list[CheckedResource]:
        """In the order of their URNs, without the root, default providers and what is only read."""
        _note_query()
        return Items(self._graph.members)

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
        _note_query(selection := checked([] if type is None else [type]))
        return Query(selection, name, parent, inputs).among(self._graph.members)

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
