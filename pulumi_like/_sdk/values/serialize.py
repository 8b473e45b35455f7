"""Converts what a program passes (Outputs, typed arguments, resources) to plain values.

Serializing has two steps. `Serializer.add` walks the value at once, copies it, and leaves a
placeholder (a `_Hole`) for each Output, awaitable or resource. `Serializer.finish` waits for those
and fills the holes.

The official SDK instead stops at each Output, and reads the rest only when that Output has
resolved, so an apply may fill a list that comes after it. Each container at or after a hole is
therefore compared with a copy once the hole is filled, and read again if it has changed.
"""

from __future__ import annotations

import enum
import os
from collections.abc import Callable, Mapping, MappingView, Sequence, Set
from functools import partial
from typing import Any, NamedTuple

from pulumi_like._protocol.codec import (
    MAX_DEPTH,
    MAX_EXACT_INT,
    SIGNATURE_KEY,
    UNKNOWN_MARKERS,
    UNKNOWN_STRING,
)
from pulumi_like._protocol.marker import PIECE
from pulumi_like._protocol.paths import format_path
from pulumi_like._protocol.spelling import suggestion
from pulumi_like._protocol.values import (
    UNKNOWN,
    Archive,
    Asset,
    AssetArchive,
    OutputValue,
    ResourceRef,
    Secret,
    Unknown,
)
from pulumi_like._runtime.core.cell import Cell
from pulumi_like._runtime.core.job import Steps
from pulumi_like._runtime.errors import ProgramError
from pulumi_like._runtime.site import Site
from pulumi_like._sdk.model import output_text
from pulumi_like._sdk.model.data_models import model_contents
from pulumi_like._sdk.model.decorators import (
    is_input_type,
    is_output_type,
    stored_fields,
)
from pulumi_like._sdk.model.node import BesideUnknown, Node
from pulumi_like._sdk.model.output import output_of
from pulumi_like._sdk.model.output_steps import TOO_DEEP, flatten, pending_cell
from pulumi_like._sdk.model.output_text import STRINGIFIED
from pulumi_like._sdk.model.references import id_of, is_resource, node_of
from pulumi_like._sdk.model.run import Run
from pulumi_like._sdk.model.shapes import (
    ANY,
    AmbiguousUnion,
    ListOf,
    OneOf,
    Record,
    Shape,
    is_record,
    record_of,
)
from pulumi_like._sdk.values import dependencies

#: Where a value is: the path of its container, if any, and its key or index there.
Path = tuple["Path | None", object]

# A text shorter than this can be neither one of the protocol's markers nor a stringified Output.
_SHORTEST_SUSPECT = min(len(SIGNATURE_KEY), len(STRINGIFIED))
_BINARY = (bytes, bytearray, memoryview)


class _Hole(NamedTuple):
    """The place, `container[key]`, of an Output, an awaitable or a resource."""

    container: Any
    key: Any
    awaited: Cell | Node
    shape: Shape
    path: Path
    depth: int
    #: The top-level value that it is part of.
    top: str
    #: The Outputs whose values it is inside, outermost first.
    within: tuple[_Hole, ...]
    #: What it depends on, also through the holes inside it.
    sources: list[Node]
    #: The containers that the official SDK would read, or finish reading, after it.
    read_after: list[_Copy]


class _Copy(NamedTuple):
    """A container of the program's, and what it held when it was read."""

    container: object
    contents: object
    read_again: Callable[[], object]


def _contents(container: Any) -> object:
    kind = type(container)
    if kind is dict or kind is list:
        return container.copy()
    if kind is AssetArchive:
        return {name: _contents(entry) or entry for name, entry in container.assets.items()}
    return vars(container).copy() if is_input_type(kind) else builtin_for(container)


def _path_text(path: Path | None) -> str:
    keys = []
    while path is not None:
        path, key = path
        keys.append(key)
    return keys_text(keys[::-1])


def keys_text(keys: Sequence[object]) -> str:
    """A property path for a message: cut short if it is long, and with no control characters."""
    text = format_path(keys[:12]) + "..." if len(keys) > 16 else format_path(keys)
    return "".join(each if each.isprintable() else repr(each)[1:-1] for each in text)


class Serializer:
    """Serializes the values of one request: `add` them, then `finish`, then read `values`."""

    def __init__(self, run: Run, site: Site, noun: str = "input", node: Node | None = None) -> None:
        self._run = run
        self._site = site
        self._noun = noun
        self._node = node
        self.values: dict[str, Any] = {}
        #: What each top-level value depends on through Outputs; left out if nothing.
        self.sources: dict[str, list[Node]] = {}
        #: The resources that each top-level value names outside any Output.
        self.references: dict[str, list[Node]] = {}
        #: The dependencies that the `OutputValue`s among the values name.
        self.carried_urns: set[str] = set()
        #: Whether a block in the place of a list is an error, rather than a warning.
        self.insists_on_lists = False
        self.has_unknown = False
        self.has_secret = False
        self._holes: list[_Hole] = []
        # Each container that is being filled, and its path.
        self._targets: list[tuple[object, Path | None]] = [(self.values, None)]
        # What is being serialized now, for the holes that it leaves.
        self._top = ""
        self._within: tuple[_Hole, ...] = ()
        # Where the copies of containers go, if the official SDK might read them later than this.
        self._copies: list[_Copy] | None = None
        self._read_first: list[_Copy] = []

    def after_a_wait(self) -> Serializer:
        """Check all containers for changes, since the official SDK would read them after a wait."""
        self._copies = self._read_first
        return self

    def add(self, properties: Mapping[str, object], shape: Shape = ANY) -> Serializer:
        """Read top-level values. A name that `shape` does not know passes as it is."""
        fields, values = shape.fields, self.values
        for name, value in properties.items():
            if value is None:
                continue
            if type(name) is not str or name == SIGNATURE_KEY:
                name = self._key(name, None)
            if fields is None:
                wire = shape.rename(name) if shape.rename else name
                self._put(values, wire, value, shape.values or ANY, (None, name), 1)
            elif (field := fields.get(name)) is None:
                self._put(values, name, value, ANY, (None, name), 1)
            else:
                inner = ANY if type(value) is str else field.shape
                self._put(values, field.wire, value, inner, (None, name), 1)
        if self._copies is not None:
            self._keep_copy(properties, partial(self._add_again, properties, shape))
        return self

    def _add_again(self, properties: Mapping[str, object], shape: Shape) -> None:
        self.values = {}  # a new map, since the holes so far still fill the old one
        self._targets[0] = self.values, None
        self.add(properties, shape)

    def _keep_copy(self, container: object, read: Callable[[], object]) -> None:
        """Keep a copy of a container that has been read, to see later whether it has changed."""

        def read_again() -> None:
            self._top, self._within, self._copies = top, within, None
            read()

        top, within = self._top, self._within
        assert self._copies is not None
        self._copies.append(_Copy(container, _contents(container), read_again))

    def _catch_up(self, copies: list[_Copy]) -> None:
        for container, contents, read_again in copies:
            if _contents(container) != contents:
                read_again()

    def put(self, into: Any, key: Any, value: Any, shape: Shape, path: Path, depth: int) -> None:
        """Serialize one value into `into[key]`, for a caller that does not use `values`."""
        self._targets.append((into, path[0]))
        self._put(into, key, value, shape, path, depth)

    def _put(self, into: Any, key: Any, value: Any, shape: Shape, path: Path, depth: int) -> None:
        """Uses one stack frame for each level."""
        kind = type(value)
        if kind is str:
            if STRINGIFIED in value or (len(value) == 36 and value in UNKNOWN_MARKERS):
                raise self._bad_text(value, path)
            if not value.isascii():
                self._check_encodable(value, path)
        elif kind is int:
            if not -MAX_EXACT_INT <= value <= MAX_EXACT_INT:
                reason = "is an integer beyond 2**53, which the engine would round"
                if not self._run.settings.lenient:
                    raise self._refuse(path, f"{reason}; pass it as a string")
                value = float(value)
        elif not (kind is bool or kind is float or value is None):
            if depth > MAX_DEPTH:
                raise self._refuse(path, TOO_DEEP)
            if depth == 1:
                self._top = key
            given, given_shape, written_by_hand = value, shape, True
            if kind is not dict and kind is not list:
                written_by_hand = not is_record(kind)
                value, shape = self._simplify(into, key, value, shape, path, depth)
                kind = type(value)
            if kind is dict:
                if type(shape) is OneOf:
                    shape = self._member(shape, value, path)
                if type(shape) is ListOf and value:
                    reason = f"is a single value, but the provider expects {shape}"
                    if self.insists_on_lists:
                        raise self._refuse(path, reason)
                    self._warn(path, reason)
                entries: dict[str, object] = {}
                keys_are_data = shape.fields is None and shape.rename is None
                of_values = shape.values or ANY
                for name, item in value.items():
                    if keys_are_data and type(name) is str and len(name) < _SHORTEST_SUSPECT:
                        wire, inner = name, of_values
                    else:
                        wire, inner = self.entry(shape, name, item, path, written_by_hand)
                    if type(item) is str and len(item) < _SHORTEST_SUSPECT and item.isascii():
                        entries[wire] = item  # the commonest value by far, so it gets no call
                    else:
                        self._put(entries, wire, item, inner, (path, name), depth + 1)
                value = entries
            elif kind is list:
                if shape.items is None:
                    raise self._refuse(path, f"is a list, but the provider expects {shape}")
                value = value.copy()
                for index, item in enumerate(value):
                    if not (type(item) is str and len(item) < _SHORTEST_SUSPECT and item.isascii()):
                        self._put(value, index, item, shape.items, (path, index), depth + 1)
            elif kind is str or kind is int:
                return self._put(into, key, value, shape, path, depth)
            if self._copies is not None and kind in (dict, list, AssetArchive):
                self._keep_copy(
                    given, partial(self._put, into, key, given, given_shape, path, depth)
                )
        into[key] = value

    def _member(self, union: OneOf, value: dict[object, object], path: Path) -> Shape:
        if self._run.settings.lenient:  # tests expect the names that the official SDK leaves
            return union.only_fit(value)
        try:
            return union.for_written(value)
        except AmbiguousUnion as error:
            raise self._refuse(path, str(error)) from None

    def entry(
        self,
        shape: Shape,
        name: object,
        item: object,
        path: Path | None,
        may_be_misspelt: bool = True,
    ) -> tuple[str, Shape]:
        """The wire name and the shape of one entry of a dictionary."""
        if type(name) is not str or len(name) >= _SHORTEST_SUSPECT:
            name = self._key(name, path)
        if not isinstance(shape, Record):
            return shape.rename(name) if shape.rename else name, shape.values or ANY
        field = shape.fields.get(name)
        if field is not None:
            return field.wire, ANY if type(item) is str else field.shape
        # Kubernetes' SDK has `x_kubernetes_list_type` on the wire, and its provider takes both.
        if (field := shape.by_wire.get(name.replace("-", "_"))) is not None:
            return name, field.shape
        if item is not None and may_be_misspelt:
            hint = suggestion(name, shape.by_name, 0.5) or "; it is sent as it is"
            self._warn((path, name), f"is not a field of {shape.cls.__name__}{hint}")
        return name, ANY

    def _warn(self, path: Path, reason: str) -> None:
        subject, urn = (f" of {self._node}", self._node.urn) if self._node else ("", "")
        self._run.report.warn(
            f"the {self._noun} {_path_text(path)}{subject} {reason}", self._site, urn
        )

    def _key(self, key: object, path: Path | None) -> str:
        if isinstance(key, enum.Enum):
            key = key.value
        if not isinstance(key, str):
            advice = (
                "use Output.from_input() on the whole map" if pending_cell(key) else "use str()"
            )
            raise self._refuse(path, f"has a key of type {type(key).__name__}; {advice}")
        if key == SIGNATURE_KEY:
            raise self._refuse(path, "has the key that marks the engine's own values; rename it")
        if STRINGIFIED in key:
            raise self._bad_text(key, path)
        return str.__str__(key)

    def _simplify(
        self, into: object, key: object, value: object, shape: Shape, path: Path, depth: int
    ) -> tuple[Any, Shape]:
        """The built-in or plain value that an object stands for; None while it leaves a hole."""
        kind = type(value)
        awaited = node_of(value) if is_resource(value) else pending_cell(value)
        if awaited is not None:
            hole = _Hole(into, key, awaited, shape, path, depth, self._top, self._within, [], [])
            self._holes.append(hole)
            self._copies = hole.read_after
            return None, shape
        if is_input_type(kind):
            record = record_of(kind)
            return record.given_in(value), record
        if is_output_type(kind):
            fields = dict(stored_fields(value))
            shape = shape.for_map(fields)
            if not isinstance(value, dict) and not isinstance(shape, Record):
                shape = record_of(kind)
            return fields, shape
        if isinstance(value, Asset | Archive):
            return self._read_blob(value, path), shape
        if isinstance(value, ResourceRef | Secret | OutputValue | Unknown):
            self.has_unknown = self.has_unknown or kind is Unknown
            self.has_secret = self.has_secret or kind is Secret
            return value, shape
        if isinstance(value, enum.Enum):
            self._put(box := [None], 0, value.value, ANY, path, depth + 1)
            return box[0], ANY
        simple = builtin_for(value)
        if simple is None:
            raise self._refuse(path, _unsupported(value))
        return simple, shape

    def _read_blob(self, blob: Asset | Archive, path: Path) -> Asset | Archive:
        for field in ("text", "path", "uri"):
            if STRINGIFIED in (text := getattr(blob, field, None) or ""):
                raise self._bad_text(text, path)
        if isinstance(blob, AssetArchive):
            entries = {}
            for name, entry in blob.assets.items():
                inner = path, self._key(name, path)
                if not isinstance(entry, Asset | Archive):  # added since the archive was made
                    raise self._refuse(inner, "must be an Asset or an Archive")
                entries[name] = self._read_blob(entry, inner)
            return AssetArchive(entries)
        return blob

    def _check_encodable(self, text: str, path: Path) -> None:
        if PIECE.search(text):
            raise self._refuse(path, output_text.complaint(text))
        try:
            text.encode(errors="surrogateescape")
        except UnicodeEncodeError:
            raise self._refuse(path, "holds half of a surrogate pair, which is not text") from None

    def _bad_text(self, text: str, path: Path | None) -> ProgramError:
        if STRINGIFIED not in text:
            return self._refuse(path, "is a string that the engine reads as 'unknown'; change it")
        return self._refuse(path, output_text.complaint(text))

    def _refuse(self, path: Path | None, reason: str) -> ProgramError:
        subject = f"the {self._noun} {_path_text(path)}" if path else f"the map of {self._noun}s"
        return ProgramError(f"{subject} {reason}")

    def finish(self, keep_outputs: bool = False) -> Steps[None]:
        """Wait for the holes. With `keep_outputs`, each Output becomes an `OutputValue`."""
        outputs: list[tuple[_Hole, bool]] = []
        if self._read_first:
            self._catch_up(self._read_first)
        for hole in self._holes:  # which grows when an Output holds further Outputs
            if isinstance(hole.awaited, Node):
                yield from self._fill_reference(hole, hole.awaited)
            elif (secret := (yield from self._fill_output(hole, hole.awaited))) or keep_outputs:
                outputs.append((hole, secret))
            self._catch_up(hole.read_after)
        self._holes, self._within, self._copies, self._read_first = [], (), None, []
        for hole, secret in reversed(outputs):
            value = hole.container[hole.key]
            if keep_outputs:
                if type(value) is OutputValue:  # an awaitable that gave an Output
                    value, secret = value.value, secret or value.secret
                urns = yield from dependencies.wait_for(hole.sources, self._node)
                self.carried_urns.update(urns)
                value = OutputValue(value, secret, tuple(urns))
            elif type(value) is not Secret:
                value = Secret(value)
            hole.container[hole.key] = value
        for name in [name for name, value in self.values.items() if value is None]:
            del self.values[name]
        for target, path in self._targets:
            if found := output_text.find(target, self._run):
                for key in found[0]:
                    path = path, key
                raise self._refuse(path, found[1])

    def all_sources(self) -> list[Node]:
        """Every resource that the values depend on or name."""
        lists = (*self.sources.values(), *self.references.values())
        return [node for nodes in lists for node in nodes]

    def _note_sources(self, hole: _Hole, nodes: Sequence[Node]) -> None:
        if nodes:
            self.sources.setdefault(hole.top, []).extend(nodes)
            for each in (*hole.within, hole):
                each.sources.extend(nodes)

    def _fill_output(self, hole: _Hole, cell: Cell) -> Steps[bool]:
        """Returns whether the value is secret."""
        if any(outer.awaited is cell for outer in hole.within):
            raise self._refuse(hole.path, TOO_DEEP)
        value, known, secret, nodes = yield cell
        self._note_sources(hole, nodes)
        self.has_secret = self.has_secret or secret
        if known:
            self._top, self._within = hole.top, (*hole.within, hole)
            self._copies = None
            self._put(hole.container, hole.key, value, hole.shape, hole.path, hole.depth + 1)
        else:
            for node in nodes:
                if type(node) is BesideUnknown:
                    raise self._refuse(hole.path, node.complaint)
            hole.container[hole.key], self.has_unknown = UNKNOWN, True
        return secret

    def _fill_reference(self, hole: _Hole, node: Node) -> Steps[None]:
        if node.custom:
            id_ = (yield from id_of(node)) or UNKNOWN_STRING
        else:
            id_ = None
            yield node.registered
        hole.container[hole.key] = ResourceRef(node.urn, id_)
        if hole.within:
            self._note_sources(hole, node.alone)
        else:
            self.references.setdefault(hole.top, []).append(node)


def await_mapping(pending: object, what: str) -> Steps[Mapping[str, object] | None]:
    """`as_mapping`, for a whole that may be an Output: its secrecy passes to each of the values.

    None if it is unknown.
    """
    whole, known, secret, _ = yield from flatten(pending)
    if not known:
        return None
    values = as_mapping(whole, what)
    if not secret:
        return values
    return {name: output_of(Cell((value, True, True, ()))) for name, value in values.items()}


def as_mapping(value: object, what: str) -> Mapping[str, Any]:
    """Top-level values by name, from a mapping, typed arguments or a model."""
    if type(value) is dict:
        return value
    mapping = stored_fields(value) if is_record(type(value)) else builtin_for(value)
    if value is not None and type(mapping) is not dict:
        raise ProgramError(f"the {what} must be a dictionary, not {type(value).__name__}")
    return mapping or {}


def builtin_for(value: object) -> Any:
    """The str, number, list or dict that an object of another class stands for, or None."""
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, int | float):
        return int(value) if isinstance(value, int) else float(value)
    if isinstance(value, os.PathLike):  # the same input on every system
        return os.fsdecode(value).replace(os.sep, "/")
    if isinstance(value, dict):
        return dict(dict.items(value)) if is_record(type(value)) else dict(value)
    if isinstance(value, Mapping):
        return dict(value)
    if (contents := model_contents(value)) is not None:
        return contents if type(contents) is bool else builtin_for(contents)
    if isinstance(value, MappingView | Sequence) and not isinstance(value, _BINARY):
        return list(value)  # type: ignore[arg-type]
    if isinstance(value, Set) and {type(item) for item in value} in ({str}, {int}, set()):
        return sorted(value)  # a set's own order would differ from run to run
    return None


def _unsupported(value: object) -> str:
    if isinstance(value, _BINARY):
        return "is bytes; decode it, or encode it as base64"
    return (
        f"is a {type(value).__name__}, which cannot be sent to the engine; "
        "convert it to a string, number, list or dictionary"
    )
