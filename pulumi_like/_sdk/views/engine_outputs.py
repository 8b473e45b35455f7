"""The engine's values as a transform or a hook sees them.

Every Output made here remembers the plain value that it stands for. That is how `struct_draft.py`
can tell that it is unchanged, or edit inside a secret without touching the rest of it.
"""

from __future__ import annotations

import copy
import operator
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from pulumi_like._protocol.marker import marker
from pulumi_like._protocol.masking import MASK
from pulumi_like._protocol.values import UNKNOWN, Archive, Asset, OutputValue, ResourceRef, Secret
from pulumi_like._runtime.core.cell import DEPENDENCIES, KNOWN, SECRET, VALUE, Cell, Result, union
from pulumi_like._runtime.core.job import Steps
from pulumi_like._runtime.site import caller
from pulumi_like._sdk.model.output import Output
from pulumi_like._sdk.model.output_steps import SCALARS, Template, start
from pulumi_like._sdk.model.references import any_resource
from pulumi_like._sdk.model.run import Run
from pulumi_like._sdk.model.secrecy import hide_replacements
from pulumi_like._sdk.model.shapes import ANY, Record, Shape
from pulumi_like._sdk.values.deserialize import Deserializer
from pulumi_like._sdk.views.props import ReadLog, props_of, shape_at, takes_attributes

_LOOKING_METHODS = ("keys", "values", "items")
_MAP_METHODS = (*_LOOKING_METHODS, "update", "setdefault", "pop", "copy", "clear")
_LIST_METHODS = ("append", "extend", "insert", "remove")
_set = object.__setattr__
# Shown as `[secret]`, but like the text of any Output it is refused in an input.
_SECRET_TEXT = marker(MASK[1:-1], MASK[0], MASK[-1])


def show(run: Run, value: object) -> Any:
    """A plain value for user code: secrets and unknowns as Outputs, references as resources."""
    return Viewer(run).show(value)


def is_wrapper(plain: object) -> bool:
    return type(plain) is Secret or type(plain) is OutputValue


def peel(plain: Any) -> OutputValue:
    """Collapse the nested `Secret` and `OutputValue` wrappers of a value into one."""
    secret, urns = False, ()
    while is_wrapper(plain):
        secret = secret or type(plain) is Secret or plain.secret
        urns += getattr(plain, "dependencies", ())
        plain = plain.value
    return OutputValue(plain, secret, urns)


class Viewer:
    """Makes the copies that one call of user code gets, and tracks which of them it opened.

    With a `read_log` the copies are for a `Rule`: dictionaries take Python names, and a value that
    is neither secret nor unknown is no Output, whatever it depends on.
    """

    def __init__(self, run: Run, read_log: ReadLog | None = None, first: bool = True) -> None:
        self.run = run
        # Later views may hold what a transform put into a secret map. Were a default tag masked
        # as a secret, it would be hidden on every other resource too.
        self._notes_secrets = first
        self.read_log = read_log
        #: The `id` of each secret or unknown collection that the code has looked into.
        self.opened: set[int] = set()
        #: The reference that each resource object was made from, by the object's `id`.
        self.references: dict[int, ResourceRef] = {}

    def show(self, plain: Any, shape: Shape = ANY) -> Any:
        """Uses one stack frame for each level of nesting."""
        kind = type(plain)
        if kind is dict or kind is list:
            twin = plain.copy()
            if self.read_log is not None and kind is dict:
                shape = shape.for_map(plain)
            for key, item in plain.items() if kind is dict else enumerate(plain):
                if type(item) not in SCALARS:
                    twin[key] = self.show(
                        item, ANY if self.read_log is None else shape_at(shape, key)
                    )
            return twin if self.read_log is None or kind is list else self.named(twin, shape)
        if kind is Secret or kind is OutputValue or plain is UNKNOWN:
            inside = peel(plain)
            if inside.secret and self.read_log is not None and self.read_log.bare_secrets:
                self.run.secrets.add(inside.value)
                self.read_log.saw_bare_secret = True
                inside = OutputValue(inside.value, False, inside.dependencies)
            if self.read_log is None or inside.secret or inside.value is UNKNOWN:
                return self.output(plain, inside, shape)
            return self.show(inside.value, shape)
        if kind is ResourceRef:
            resource = any_resource(self.run, plain)
            self.references[id(resource)] = plain
            return resource
        if isinstance(plain, Asset | Archive):
            return _without_hash(copy.deepcopy(plain))
        return plain

    def named(self, entries: dict[str, object], shape: Shape) -> dict[str, object]:
        if self.read_log is None or not takes_attributes(shape):
            return entries
        if isinstance(shape, Record):
            known = shape.by_wire
            entries = {known[k].name if k in known else k: v for k, v in entries.items()}
        return props_of(entries, shape, self.read_log)

    def output(self, plain: object, inside: OutputValue, shape: Shape) -> EngineOutput:
        if inside.secret and self._notes_secrets:
            self.run.secrets.add(inside.value)
        if type(inside.value) in (dict, list) or inside.value is UNKNOWN:
            return EditableOutput(self, plain, inside, shape)
        return (EngineOutput if self.read_log is None else ComparableOutput)(
            self, plain, inside, shape
        )


def _without_hash(blob: Asset | Archive) -> object:
    """The engine's digest would be stale after an edit."""
    blob._hash = ""
    for entry in getattr(blob, "assets", {}).values():
        _without_hash(entry)
    return blob


class EngineOutput(Output[Any]):
    """An Output of a value that the engine sent."""

    __slots__ = ("_content", "_inside", "_plain", "_shape", "_viewer")
    _is_shown = True
    _viewer: Viewer
    #: The very object in the draft.
    _plain: object
    #: Its value, with the secrecy and dependencies of every wrapper around it.
    _inside: OutputValue
    _shape: Shape
    #: For a collection that has been looked into, the copy that user code edits.
    _content: Any

    def __init__(self, viewer: Viewer, plain: object, inside: OutputValue, shape: Shape) -> None:
        for name, value in zip(
            EngineOutput.__slots__, (None, inside, plain, shape, viewer), strict=True
        ):
            _set(self, name, value)

    @property
    def _cell(self) -> Cell:  # type: ignore[override]
        result = Deserializer(self._viewer.run, exact=True).result(self._inside)
        if not result[KNOWN] and self._viewer.read_log is not None:
            self._viewer.read_log.waited_for_unknown = True
        if isinstance(self, EditableOutput) and self._viewer.read_log is not None and result[KNOWN]:
            self._open()  # so that an apply sees Python names too
        if self._content is None:
            return Cell(result)
        return start(_holding(result, Template(self._content)), "", caller())

    def _is_unknown(self) -> bool:
        return self._inside.value is UNKNOWN

    def __repr__(self) -> str:
        return _SECRET_TEXT if self._inside.secret else super().__repr__()


def _holding(was: Result, content: Template) -> Steps[Result]:
    """Other content, as secret, unknown and dependent as what was there."""
    value, known, secret, sources = yield from content.resolve()
    if was[VALUE] is UNKNOWN:
        value, known = UNKNOWN, False
    return value, known, secret or was[SECRET], union(was[DEPENDENCIES], sources)


class _AppliedOutput(Output[Any]):
    """The result of an apply on an input. The resource waits for it, and for applies on it."""

    __slots__ = ("_read_log",)

    def __init__(self, output: Output[Any], read_log: ReadLog) -> None:
        self._cell, self._read_log = output._cell, read_log
        read_log.applies += (self,)

    def apply(self, func: Callable[[Any], object], run_with_unknowns: bool = False) -> Output[Any]:
        return _AppliedOutput(super().apply(func, run_with_unknowns), self._read_log)


def _comparison(compare: Callable[[Any, Any], object]) -> Callable[[ComparableOutput, Any], Any]:
    def method(self: ComparableOutput, other: object) -> Any:
        read_log = self._viewer.read_log
        if read_log is None:  # the official form, where an Output is equal only to itself
            return NotImplemented
        left = self._tested()
        right = other._tested() if isinstance(other, ComparableOutput) else other
        if left is UNKNOWN or right is UNKNOWN:
            read_log.unknown = True
            return compare is operator.ne
        return compare(left, right)

    return method


class ComparableOutput(EngineOutput):
    """An Output that compares, hashes and tests as its value does. A `Rule` gets these.

    Otherwise a rule that rejects `acl == "public-read"` would pass it if it were a secret.
    """

    __slots__ = ()

    def _held(self) -> Any:
        return self._inside.value

    def _note_test(self) -> None:
        """A rule may decide by this value. If it is unknown, the answer was only a guess."""
        if (read_log := self._viewer.read_log) is not None:
            if self._inside.secret:
                hide_replacements()
            if self._is_unknown():
                read_log.waited_for_unknown = True

    def _tested(self) -> Any:
        self._note_test()
        return self._held()

    def apply(self, func: Callable[[Any], object], run_with_unknowns: bool = False) -> Output[Any]:
        output: Output[Any] = super().apply(func, run_with_unknowns)
        if self._viewer.read_log is not None:
            output = _AppliedOutput(output, self._viewer.read_log)
        return output

    def __bool__(self) -> bool:
        return self._is_unknown() or bool(self._tested())

    def __contains__(self, part: object) -> bool:
        return part in self._tested()

    __eq__ = _comparison(operator.eq)
    __ne__ = _comparison(operator.ne)
    __lt__ = _comparison(operator.lt)
    __le__ = _comparison(operator.le)
    __gt__ = _comparison(operator.gt)
    __ge__ = _comparison(operator.ge)

    def __hash__(self) -> int:
        self._note_test()
        by_value = type(self._inside.value) in SCALARS
        return hash(self._inside.value) if by_value else object.__hash__(self)


class EditableOutput(ComparableOutput):
    """An Output of a secret or unknown collection that can also be edited as that collection.

    So `{**tags, "team": "a"}` and `tags["team"] = "a"` work whatever `tags` is. The items are
    Outputs, an unknown collection looks empty, and the result stays secret or unknown.
    """

    __slots__ = ()

    def _open(self, kind: type = dict) -> Any:
        if self._content is None or (self._is_unknown() and not self._content):
            self._viewer.opened.add(id(self._plain))
            plain = kind() if self._is_unknown() else self._inside.value
            if type(plain) is list:
                content: Any = [self._part(item, self._shape, 0) for item in plain]
            else:
                shape = self._shape.for_map(plain)
                parts: dict[str, object] = {
                    key: self._part(item, shape, key) for key, item in plain.items()
                }
                content = self._viewer.named(parts, shape)
            _set(self, "_content", content)
        return self._content

    def _held(self) -> Any:
        return UNKNOWN if self._is_unknown() else self._open()

    def _part(self, plain: object, shape: Shape, key: object) -> EngineOutput:
        inside = peel(OutputValue(plain, self._inside.secret, self._inside.dependencies))
        return self._viewer.output(plain, inside, shape_at(shape, key))

    def _with(self, content: object) -> EditableOutput:
        twin = EditableOutput(self._viewer, self._plain, self._inside, self._shape)
        _set(twin, "_content", content)
        return twin

    def __getattr__(self, item: str) -> Any:
        if item.startswith("_"):
            return super().__getattr__(item)
        is_input = item in (self._shape.fields or ())
        if not is_input and item in _MAP_METHODS + _LIST_METHODS:
            if item in _LOOKING_METHODS:
                self._note_test()
            return getattr(self._open(list if item in _LIST_METHODS else dict), item)
        if self._viewer.read_log is None or not takes_attributes(self._shape):
            return super().__getattr__(item)
        value = getattr(self._open(), item)
        return self._part(UNKNOWN, self._shape, item) if self._is_unknown() else value

    def __setattr__(self, name: str, value: object) -> None:
        setattr(self._open(), name, value)

    def __delattr__(self, name: str) -> None:
        delattr(self._open(), name)

    def get(self, *key_and_default: object) -> Any:
        self._note_test()
        content = self._open()
        return type(content).get(content, *key_and_default)

    def __getitem__(self, key: object) -> Any:
        if isinstance(key, Output):
            return super().__getitem__(key)
        if self._is_unknown() and (type(key) is not str or key not in self._open()):
            return self._part(UNKNOWN, self._shape, key)
        return self._open()[key]

    def __setitem__(self, key: object, value: object) -> None:
        self._open()[key] = value

    def __delitem__(self, key: object) -> None:
        if not self._is_unknown():
            del self._open()[key]

    def __contains__(self, key: object) -> bool:
        self._note_test()
        plain = self._inside.value
        if type(plain) is list and key in (peel(item).value for item in plain):
            return True
        return key in self._open()

    def __iter__(self) -> Iterator[object]:  # type: ignore[override]
        self._note_test()
        items: Iterator[object] = iter(self._open(list))
        return items

    def __len__(self) -> int:
        return len(self._open(list))

    def __bool__(self) -> bool:
        return self._viewer.read_log is None or self._is_unknown() or bool(self._tested())

    def __or__(self, other: Mapping[str, object]) -> EditableOutput:
        return self._with({**self._open(), **other})

    def __ror__(self, other: Mapping[str, object]) -> EditableOutput:
        return self._with({**other, **self._open()})

    def __add__(self, other: list[object]) -> EditableOutput:
        return self._with([*self._open(list), *other])

    def __radd__(self, other: list[object]) -> EditableOutput:
        return self._with([*other, *self._open(list)])
