"""Finding the edits that a transform made, and writing them into the engine's own message.

Nothing is ever encoded again as a whole: what was not edited stays as the engine sent it.
"""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping
from typing import Any, NamedTuple

from pulumi_like._protocol import pb
from pulumi_like._protocol.codec import (
    MAX_DEPTH,
    OUTPUT_SIGNATURE,
    SECRET_SIGNATURE,
    SIGNATURE_KEY,
    CodecError,
    decode_struct,
    decode_value,
    encode_value,
)
from pulumi_like._protocol.values import (
    UNKNOWN,
    Archive,
    Asset,
    OutputValue,
    ResourceRef,
    Secret,
    dependencies_in,
)
from pulumi_like._rules.views.draft_props import DraftReader, UnknownInput, by_wire_name
from pulumi_like._rules.views.engine_outputs import (
    EditableOutput,
    EngineOutput,
    Viewer,
    is_wrapper,
    peel,
)
from pulumi_like._rules.views.props import Props, Veil
from pulumi_like._runtime.core.job import Steps
from pulumi_like._sdk.model.output import Output
from pulumi_like._sdk.model.output_steps import SCALARS, Handle
from pulumi_like._sdk.model.references import is_resource
from pulumi_like._sdk.model.run import Run
from pulumi_like._sdk.model.secrecy import READS, Reads, hidden, replaces_a_secret
from pulumi_like._sdk.model.shapes import ANY, Shape, is_record
from pulumi_like._sdk.values.names import Keys, shape_at
from pulumi_like._sdk.values.serialize import Path, Serializer

#: Stands for a key that is not there.
ABSENT: Any = type("Absent", (), {"__repr__": lambda _: "absent"})()


#: The collections that one commit has copied, in their wrappers and bare, by `id` of the former.
_Copies = dict[int, tuple[Any, Any]]


class NewerValue:
    """A kind of value that only a newer engine knows. It can stay where it is, or be removed."""

    def __repr__(self) -> str:
        return "[unsupported]"


class Edit(NamedTuple):
    """One change, in wire names and plain values. Either side may be `ABSENT`."""

    keys: Keys
    before: Any
    after: Any


class Draft:
    """A `Struct` that transforms edit in turn: `checkout`, `edits_in`, then `commit`."""

    _viewer: Viewer
    #: None unless the checkout is for a `@transform`.
    _reader: DraftReader | None
    #: All that each edit consisted of when the transform first read a secret.
    _early: dict[Keys, list[object]]

    def __init__(self, run: Run, struct: pb.Struct) -> None:
        self._run = run
        self._struct = struct
        #: An `Edit` may keep parts of this, so a commit changes only copies that it has made.
        self._plain = self.original = _decode(struct)

    def checkout(self, shape: Shape = ANY, reader: DraftReader | None = None) -> Any:
        """The current values, for user code to change as it likes."""
        self._viewer, self._reader = Viewer(self._run, self._plain is self.original), reader
        if reader is None:
            values = self._viewer.show(self._plain)
        else:
            reader.viewer, reader.shape = self._viewer, shape
            values = reader.read(self._plain, shape)
        self._early = {}
        if (reads := READS.get()) is not None:
            reads.before_first = lambda: self._note_early_edits(values)
        return values

    def edits_in(self, values: Mapping[str, object]) -> list[tuple[Keys, object]]:
        """Where `values` differs from the checkout, and what is there now."""
        edits: list[tuple[Keys, object]] = []
        self._compare(self._plain, values, (), edits)
        return edits

    def _compare(
        self, before: object, after: object, keys: Keys, edits: list[tuple[Keys, object]]
    ) -> None:
        """Uses one stack frame for each level of nesting."""
        if type(before) is not dict or type(after) is not dict:
            before, after = self._align(before, after)
        if type(before) is dict and type(after) is dict:
            # Removals come first: a key may be back under its Python name.
            if not before.keys() <= after.keys():
                edits += [((*keys, key), ABSENT) for key in before if key not in after]
            for key, item in after.items():
                old = before.get(key, ABSENT)
                if old is ABSENT:
                    edits.append(((*keys, key), item))
                elif old is not item:
                    self._compare(old, item, (*keys, key), edits)
        elif type(before) is list and type(after) is list and len(after) >= len(before):
            first = len(edits)
            for index, old in enumerate(before):
                if old is not after[index]:
                    self._compare(old, after[index], (*keys, index), edits)
            if len(after) > len(before) and len(edits) > first:  # the items have moved
                edits[first:] = [(keys, after)]
            else:
                edits += [((*keys, i), after[i]) for i in range(len(before), len(after))]
        elif not self._is_same(before, after):
            edits.append((keys, after))

    def _align(self, before: object, after: object) -> tuple[Any, Any]:
        """The two values in a form that can be compared, looking into wrappers that remain."""
        viewer = self._viewer
        if type(after) is Veil:
            if after._plain is not before:
                return before, after
            if after._value is UNKNOWN:
                return before, before
            if type(after._value) is not UnknownInput and id(before) not in viewer.opened:
                return before, before
            after = after._value
        if isinstance(after, EngineOutput) and after._plain is before:
            if after._content is None:
                return before, before
            after = after._content
        if self._reader is not None and type(after) not in SCALARS:
            after = _built_in(after)
        if is_wrapper(before) or before is UNKNOWN:
            inside = peel(before)
            is_open = id(before) in viewer.opened
            edited_inside = is_open and type(after) in (dict, list)
            if inside.value is UNKNOWN:
                if edited_inside:
                    still_unknown = EditableOutput(viewer, before, inside)._with(after)
                    return before, still_unknown if after else before
            elif edited_inside or (self._reader is not None and (is_open or not inside.secret)):
                return inside.value, after
        return before, after

    def _is_same(self, before: object, after: object) -> bool:
        if type(before) is ResourceRef and (sent := self._viewer.references.get(id(after))):
            return sent.urn == before.urn
        comparable = type(before) in SCALARS or isinstance(before, Asset | Archive)
        return before is after or (comparable and type(before) is type(after) and before == after)

    def commit(
        self,
        edits: list[tuple[Keys, object]],
        shape: Shape,
        serializer: Serializer,
        keep_outputs: bool,
    ) -> Steps[list[Edit]]:
        """Wait for the Outputs in the edits, and write them into the `Struct`."""
        reads = READS.get() or Reads()
        # Decided now: an apply that runs during the wait changes none of these edits.
        late = [reads.has_read and self._is_late(keys, value) for keys, value in edits]
        boxes = [self._lower(keys, value, shape, serializer) for keys, value in edits]
        yield from serializer.finish(keep_outputs)
        done = []
        copies: _Copies = {}
        for (keys, box), is_late in zip(boxes, late, strict=True):
            value = box[keys[-1]]
            if type(value) is OutputValue and not (value.secret or value.dependencies):
                value = value if value.value is UNKNOWN else value.value
            value = ABSENT if value is None and len(keys) == 1 else value
            if value is not ABSENT and (reads.has_tested or self._run.secrets.exposed):
                keys, value = self._keeping_secrecy(keys, value, shape, is_late, reads.has_tested)
            if (edit := self._write(keys, value, copies)) is not None:
                done.append(edit)
        return done

    def _note_early_edits(self, values: Mapping[str, object]) -> None:
        self._early = {keys: _everything_in(value) for keys, value in self.edits_in(values)}

    def _is_late(self, keys: Keys, value: object) -> bool:
        """Whether an edit was made, or added to, after the transform had read a secret."""
        then, now = self._early.get(keys), _everything_in(value)
        return then is None or list(map(id, then)) != list(map(id, now))

    def _keeping_secrecy(
        self, keys: Keys, value: object, shape: Shape, is_late: bool, has_tested: bool
    ) -> tuple[Keys, object]:
        """The edit to make in the place of one that may tell of a secret."""
        container, key, exposed = self._plain, keys[-1], self._run.secrets.exposed
        for step in keys[:-1]:
            inside = peel(container[step])
            if inside.secret:
                return keys, value
            shape = shape_at(shape.for_map(container) if type(step) is str else shape, step)
            container = inside.value
        is_new = key not in container if type(container) is dict else key == len(container)
        if is_late or (has_tested and not is_new and replaces_a_secret(container[key], value)):
            value = hidden(self._run, value)
        if is_new and type(key) is str and len(keys) > 1:
            # A key that no SDK gives may be made from the secret, and only its map can hide it.
            is_made_up = self._reader and key not in (shape.for_map(container).fields or ())
            if exposed.are_in(key) or (is_late and is_made_up and peel(value).secret):
                return keys[:-1], OutputValue({**container, key: value}, True, inside.dependencies)
        return keys, exposed.seal(value)

    def _lower(
        self, keys: Keys, value: object, shape: Shape, serializer: Serializer
    ) -> tuple[Keys, dict[Any, Any]]:
        container: Any = self._plain
        path: Path | None = None
        *way, last = keys
        for key in way:
            shape = shape_at(shape.for_map(container) if type(key) is str else shape, key)
            container, path = container[key], (path, key)
            if is_wrapper(container):
                container = peel(container).value
        if type(container) is list:
            shape = shape_at(shape, last)
        elif last in container:
            shape = shape_at(shape.for_map(container), last)
        else:
            last, shape = serializer.entry(shape.for_map(container), last, value, path)
        box: dict[Any, Any] = {last: ABSENT}
        if value is not ABSENT:
            if type(value) not in SCALARS:
                if self._reader is not None:  # nothing has checked what went into a list
                    value = self._reader.adopt(value, shape)
                value = self._restored(value, 0)
            serializer.put(box, last, value, shape, (path, keys[-1]), 1)
        return (*way, last), box

    def _restored(self, value: Any, depth: int) -> object:
        """A new value, with the engine's own plain values for those that have only moved."""
        if depth > MAX_DEPTH:
            return value  # the serializer will refuse it
        if type(value) is Veil:  # it may have been edited, or be from another transform
            if value._value is UNKNOWN or type(value._value) in SCALARS:
                return value._plain
            inside = self._restored(value._value, depth + 1)
            return inside if type(value._value) is UnknownInput else Output.secret(inside)
        if type(value := _built_in(value)) in (dict, list):
            twin = value.copy()
            for key, item in twin.items() if type(twin) is dict else enumerate(twin):
                if type(item) not in SCALARS:
                    twin[key] = self._restored(item, depth + 1)
            return twin
        if (
            isinstance(value, EngineOutput)
            and value._viewer is self._viewer
            and value._content is None
        ):
            return value._plain if value._inside == peel(value._plain) else value._inside
        return self._viewer.references.get(id(value), value)

    def _write(self, keys: Keys, value: object, copies: _Copies) -> Edit | None:
        """Set or remove one value, in the message and in the plain form.

        All the changes inside one secret are a single edit, which the first of them returns.
        """
        self._plain, plain = _editable(self._plain, copies)
        slots = self._struct.fields
        in_secret, whole = False, None
        for depth, key in enumerate(keys[:-1]):
            old, slot = plain[key], slots[key]
            plain[key], plain = _editable(old, copies)
            if not in_secret and is_wrapper(old) and peel(old).secret:
                in_secret = True
                if id(old) not in copies:
                    whole = Edit(keys[: depth + 1], Secret(old), Secret(plain))
            while is_wrapper(old):
                old, slot = old.value, slot.struct_value.fields["value"]
            slots = slot.struct_value.fields if type(plain) is dict else slot.list_value.values  # type: ignore[assignment]
        key = keys[-1]
        if type(plain) is list and key == len(plain):
            plain.append(ABSENT)
            slots.add()  # type: ignore[attr-defined]
        before = plain[key] if type(plain) is list else plain.get(key, ABSENT)
        if value is not ABSENT:
            plain[key] = value = self._keeping_wrappers(before, value)
            slots[key].Clear()
            encode_value(value, slots[key])
        elif before is not ABSENT:
            del plain[key], slots[key]
        return whole if in_secret else Edit(keys, before, value)

    def _keeping_wrappers(self, before: object, value: object) -> object:
        """Copy the old value's dependencies to the new one, and its secrecy if it was opened.

        The transform saw the old value unwrapped, and may have derived the new one from it.
        """
        if type(before) in SCALARS or before is ABSENT:
            return value
        opened = id(before) in self._viewer.opened and type(value) in (dict, list)
        if not opened and self._reader is None:
            return value
        secret = opened and peel(before).secret
        inside = peel(value)
        urns = tuple(dict.fromkeys((*dependencies_in(before), *inside.dependencies)))
        return OutputValue(inside.value, secret or inside.secret, urns) if secret or urns else value


def _built_in(value: Any) -> Any:
    """A dictionary by wire name or a list, for a collection of a view. No veil is lifted."""
    if issubclass(type(value), Props):
        return by_wire_name(value)
    return list.copy(value) if issubclass(type(value), list) and type(value) is not list else value


def _everything_in(value: object) -> list[object]:
    """The objects that a value is built from, apart from its collections."""
    found, waiting, seen = [], [value], {}
    while waiting:
        value = waiting.pop()
        if type(value) is Veil:
            value = value._plain if value._value is UNKNOWN else value._value
        if isinstance(value, EngineOutput) and value._content is not None:
            value = value._content
        if type(value) in SCALARS or isinstance(value, Handle) or is_resource(value):
            found.append(value)
        elif id(value) not in seen:
            seen[id(value)] = value
            if isinstance(value, dict):
                waiting += (*dict.keys(value), *dict.values(value))
            elif isinstance(value, list | tuple):
                waiting += _built_in(value)
            elif is_record(type(value)):
                waiting.append(vars(value))
            else:  # What cannot be looked into may have changed, and a new object says so.
                found.append(object())
    return found


def _editable(plain: object, copies: _Copies) -> tuple[Any, Any]:
    """As `_copy_for_editing`, but a collection that is in `copies` is not copied again."""
    pair = copies.get(id(plain))
    if pair is None:
        pair = _copy_for_editing(plain)
        copies[id(pair[0])] = pair
    return pair


def _copy_for_editing(plain: Any) -> tuple[Any, Any]:
    """A shallow copy of a collection in the same wrappers, and the bare copy."""
    if not is_wrapper(plain):
        twin = plain.copy()
        return twin, twin
    wrapped, bare = _copy_for_editing(plain.value)
    return dataclasses.replace(plain, value=wrapped), bare


def _decode(struct: pb.Struct) -> dict[str, Any]:
    try:
        return decode_struct(struct)
    except CodecError:
        return {key: _decode_what_we_can(struct.fields[key]) for key in sorted(struct.fields)}


def _decode_what_we_can(value: pb.Value) -> object:
    try:
        return decode_value(value)
    except CodecError:
        if value.HasField("list_value"):
            return [_decode_what_we_can(item) for item in value.list_value.values]
    fields = _decode(value.struct_value)
    signature = fields.get(SIGNATURE_KEY)
    if signature is None:
        return fields
    if signature not in (SECRET_SIGNATURE, OUTPUT_SIGNATURE) or "value" not in fields:
        return NewerValue()
    secret = signature == SECRET_SIGNATURE or bool(fields.get("secret"))
    return OutputValue(fields["value"], secret, tuple(fields.get("dependencies", ())))
