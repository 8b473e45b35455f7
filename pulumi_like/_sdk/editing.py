"""Values as a transform or a hook sees them, and the edits that a transform made to them.

Nothing is ever re-encoded as a whole. The edits are found by comparing what the transform returned
with what it was shown, and only those are written into the engine's own message.
"""

from __future__ import annotations

import copy
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from pulumi_like._protocol import pb
from pulumi_like._protocol.codec import encode_value
from pulumi_like._protocol.values import UNKNOWN, Archive, Asset, OutputValue, ResourceRef, Secret
from pulumi_like._runtime.cell import Cell, Result, union
from pulumi_like._runtime.job import Steps
from pulumi_like._runtime.run import Run
from pulumi_like._runtime.site import caller
from pulumi_like._sdk.derive import SCALARS, Template, start
from pulumi_like._sdk.lowering import Lowering
from pulumi_like._sdk.output import Output, output_of
from pulumi_like._sdk.receiving import Receiver
from pulumi_like._sdk.references import any_resource
from pulumi_like._sdk.shapes import ANY, Record, Shape

Keys = tuple[Any, ...]

#: Stands for a key that is not there.
ABSENT: Any = type("Absent", (), {"__repr__": lambda _: "absent"})()


def show(run: Run, value: Any) -> Any:
    """A plain value for user code: secrets and unknowns as Outputs, references as resources."""
    kind = type(value)
    if kind is dict:
        entries = {}
        for key, item in value.items():
            entries[key] = item if type(item) in SCALARS else show(run, item)
        return entries
    if kind is list:
        items = []
        for item in value:
            items.append(item if type(item) in SCALARS else show(run, item))
        return items
    if kind is ResourceRef:
        return any_resource(run, value)
    if kind is Secret or kind is OutputValue or value is UNKNOWN:
        return _sealed(Receiver(run, exact=True).result(value))
    return value


def _sealed(result: Result) -> Output[Any]:
    if type(result[0]) in (dict, list) or result[0] is UNKNOWN:
        return Sealed(result)
    return output_of(Cell(result))


class Sealed(Output[Any]):
    """An Output of a secret or unknown collection that can also be edited as that collection.

    So `{**tags, "team": "a"}` and `tags["team"] = "a"` work whatever `tags` is. The items are
    Outputs, an unknown collection looks empty, and the result stays secret or unknown.
    """

    __slots__ = ("_content", "_pristine", "_result")

    def __init__(self, result: Result) -> None:
        self._result = result
        self._content: Any = None
        self._pristine: Any = None

    @property
    def _cell(self) -> Cell:  # type: ignore[override]
        return self._holding(self._content)._cell if self._edited() else Cell(self._result)

    def _edited(self) -> bool:
        return self._content is not None and bool(find_edits(self._pristine, self._content))

    def _holding(self, content: Any) -> Output[Any]:
        """An Output of other content that is as secret, unknown and dependent as this one."""
        was, _, was_secret, sources = self._result
        template = Template(content)

        def steps() -> Steps[Result]:
            value, known, secret, more = yield from template.resolve()
            if was is UNKNOWN:
                value, known = UNKNOWN, False
            return value, known, secret or was_secret, union(sources, more)

        return output_of(start(steps(), "", caller()))

    def _open(self, kind: type = dict) -> Any:
        if self._content is None:
            value, _, secret, sources = self._result

            def part(item: Any) -> Output[Any]:
                return _sealed((item, Template(item).known, secret, sources))

            if value is UNKNOWN:
                self._pristine = kind()
            elif type(value) is dict:
                self._pristine = {key: part(item) for key, item in value.items()}
            else:
                self._pristine = [part(item) for item in value]
            self._content = self._pristine.copy()
        return self._content

    def __getattr__(self, item: str) -> Any:
        if item in ("keys", "values", "items", "update", "setdefault", "pop", "copy"):
            return getattr(self._open(), item)
        if item in ("append", "extend", "insert"):
            return getattr(self._open(list), item)
        return super().__getattr__(item)

    def get(self, *key_and_default: Any) -> Any:
        return self._open().get(*key_and_default)

    def __getitem__(self, key: Any) -> Any:
        if self._result[0] is UNKNOWN and key not in self._open():
            return _sealed(self._result)
        return self._open()[key]

    def __setitem__(self, key: Any, value: Any) -> None:
        self._open()[key] = value

    def __delitem__(self, key: Any) -> None:
        del self._open()[key]

    def __contains__(self, key: Any) -> bool:
        value = self._result[0]
        return (type(value) is list and key in value) or key in self._open()

    def __iter__(self) -> Iterator[Any]:  # type: ignore[override]
        yield from self._open(list)

    def __bool__(self) -> bool:
        return True

    def __or__(self, other: Mapping[str, Any]) -> Any:
        return self._holding({**self._open(), **other})

    def __ror__(self, other: Mapping[str, Any]) -> Any:
        return self._holding({**other, **self._open()})

    def __add__(self, other: list[Any]) -> Any:
        return self._holding([*self._open(list), *other])

    def __radd__(self, other: list[Any]) -> Any:
        return self._holding([*other, *self._open(list)])


def _working_copy(value: Any) -> Any:
    kind = type(value)
    if kind is dict or kind is list:
        twin = value.copy()
        for key, item in value.items() if kind is dict else enumerate(value):
            if type(item) not in SCALARS:
                twin[key] = _working_copy(item)
        return twin
    if isinstance(value, Asset | Archive):
        twin = copy.deepcopy(value)
        twin._hash = ""  # it would be stale after an edit
        return twin
    return value


def find_edits(before: Any, after: Any) -> list[tuple[Keys, Any]]:
    """Where `after` differs from `before`, and what is there now. Removals come first."""
    edits: list[tuple[Keys, Any]] = []
    _compare(before, after, (), edits)
    return edits


def _compare(before: Any, after: Any, keys: Keys, edits: list[tuple[Keys, Any]]) -> None:
    kind = type(before)
    if kind is dict and type(after) is dict:
        edits += [((*keys, key), ABSENT) for key in before if key not in after]
        for key, item in after.items():
            old = before.get(key, ABSENT)
            if old is not item or type(item) is Sealed:
                _compare(old, item, (*keys, key), edits)
    elif kind is list and type(after) is list and len(after) >= len(before):
        start_ = len(edits)
        for index, old in enumerate(before):
            _compare(old, after[index], (*keys, index), edits)
        if len(after) > len(before) and len(edits) > start_:  # not just appended to
            edits[start_:] = [(keys, after)]
        else:
            edits += [((*keys, index), after[index]) for index in range(len(before), len(after))]
    elif kind is Sealed:
        if type(after) in (dict, list) and before._content is not None:
            edits.append((keys, before._holding(after)))  # it was spread into a new collection
        elif after is not before or before._edited():
            edits.append((keys, after))
    elif before is not after and not _equal_leaves(before, after):
        edits.append((keys, after))


def _equal_leaves(before: Any, after: Any) -> bool:
    comparable = type(before) in SCALARS or isinstance(before, Asset | Archive)
    return comparable and type(before) is type(after) and bool(before == after)


class Edit(NamedTuple):
    """One change, in wire names and plain values. Either side may be `ABSENT`."""

    keys: Keys
    before: Any
    after: Any


class Draft:
    """A `Struct` that transforms edit in turn."""

    def __init__(self, run: Run, struct: pb.Struct, plain: dict[str, Any]) -> None:
        """`plain` is the decoded `struct`."""
        self._run = run
        self._struct = struct
        self._plain = plain
        self._shown = show(run, self._plain)

    def checkout(self) -> dict[str, Any]:
        """The current values, for user code to change as it likes."""
        values: dict[str, Any] = _working_copy(self._shown)
        return values

    def edits_in(self, values: dict[str, Any]) -> list[tuple[Keys, Any]]:
        return find_edits(self._shown, values)

    def commit(
        self, edits: list[tuple[Keys, Any]], shape: Shape, lowering: Lowering, keep_outputs: bool
    ) -> Steps[list[Edit]]:
        """Wait for the Outputs in the edits, and write them into the `Struct`."""
        boxes = [self._lower(keys, value, shape, lowering) for keys, value in edits]
        yield from lowering.finish(keep_outputs)
        done = []
        for keys, box in boxes:
            value = box[keys[-1]]
            if type(value) is OutputValue and not (value.secret or value.dependencies):
                value = value if value.value is UNKNOWN else value.value
            before = self._write(keys, ABSENT if value is None and len(keys) == 1 else value)
            if before is not ABSENT or not (value is None and len(keys) == 1):
                done.append(Edit(keys, before, value))
        return done

    def _lower(
        self, keys: Keys, value: Any, shape: Shape, lowering: Lowering
    ) -> tuple[Keys, dict[Any, Any]]:
        container: Any = self._plain
        path: Any = None
        for key in keys[:-1]:
            shape = _inner(shape, container, key)
            container, path = container[key], (path, key)
        last = keys[-1]
        if type(container) is dict and last not in container:
            last, shape = lowering.entry(shape.for_map(container), last, value, path)
        else:
            shape = _inner(shape, container, last)
        box = {last: ABSENT}
        if value is not ABSENT:
            lowering.put(box, last, value, shape, (path, keys[-1]), 1)
        return (*keys[:-1], last), box

    def _write(self, keys: Keys, value: Any) -> Any:
        """Set or remove one value in all three forms, and return the plain one it replaces."""
        plain: Any = self._plain
        shown: Any = self._shown
        slots: Any = self._struct.fields
        for key in keys[:-1]:
            plain, shown, slot = plain[key], shown[key], slots[key]
            slots = slot.struct_value.fields if type(plain) is dict else slot.list_value.values
        key = keys[-1]
        if type(plain) is list and key == len(plain):
            plain.append(ABSENT)
            shown.append(ABSENT)
            slots.add()
        before = plain[key] if type(plain) is list else plain.get(key, ABSENT)
        if value is not ABSENT:
            slots[key].Clear()
            encode_value(value, slots[key])
            plain[key], shown[key] = _working_copy(value), show(self._run, value)
        elif before is not ABSENT:
            del plain[key], shown[key], slots[key]
        return before


def _inner(shape: Shape, container: Any, key: Any) -> Shape:
    if type(container) is list:
        return shape.items or ANY
    shape = shape.for_map(container)
    if isinstance(shape, Record):
        return shape.by_wire[key].shape if key in shape.by_wire else ANY
    return ANY if shape.rename else shape.values or ANY
