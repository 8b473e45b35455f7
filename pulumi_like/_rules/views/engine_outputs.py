"""The engine's values as a transform of the official form or a hook sees them.

Every Output made here remembers the plain value that it stands for. That is how `struct_draft.py`
can tell that it is unchanged, or edit inside a secret without touching the rest of it.
"""

from __future__ import annotations

import copy
from collections.abc import Iterator, Mapping
from typing import Any

from pulumi_like._protocol.marker import marker
from pulumi_like._protocol.masking import MASK
from pulumi_like._protocol.values import UNKNOWN, Archive, Asset, OutputValue, ResourceRef, Secret
from pulumi_like._runtime.core.cell import DEPENDENCIES, SECRET, VALUE, Cell, Result, union
from pulumi_like._runtime.core.job import Steps
from pulumi_like._runtime.site import caller
from pulumi_like._sdk.model.output import Output
from pulumi_like._sdk.model.output_steps import SCALARS, Template, start
from pulumi_like._sdk.model.references import any_resource
from pulumi_like._sdk.model.run import Run
from pulumi_like._sdk.values.deserialize import Deserializer

_LOOKING_METHODS = ("keys", "values", "items")
_MAP_METHODS = (*_LOOKING_METHODS, "update", "setdefault", "pop", "copy", "clear")
_LIST_METHODS = ("append", "extend", "insert", "remove")
METHODS = frozenset(_MAP_METHODS + _LIST_METHODS)
_set = object.__setattr__
# Shown as `[secret]`, but like the text of any Output it is refused in an input.
SECRET_TEXT = marker(MASK[1:-1], MASK[0], MASK[-1])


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
    """Makes the copies that one call of user code gets, and tracks which of them it opened."""

    def __init__(self, run: Run, first: bool = True) -> None:
        self.run = run
        self._is_first = first
        #: The `id` of each secret or unknown value that the code has looked into.
        self.opened: set[int] = set()
        #: The reference that each resource object was made from, by the object's `id`.
        self.references: dict[int, ResourceRef] = {}

    def show(self, plain: Any) -> Any:
        """Uses one stack frame for each level of nesting."""
        kind = type(plain)
        if kind is dict or kind is list:
            twin = plain.copy()
            for key, item in plain.items() if kind is dict else enumerate(plain):
                if type(item) not in SCALARS:
                    twin[key] = self.show(item)
            return twin
        if kind is Secret or kind is OutputValue or plain is UNKNOWN:
            return self.output(plain, peel(plain))
        if kind is ResourceRef:
            resource = any_resource(self.run, plain)
            self.references[id(resource)] = plain
            return resource
        if isinstance(plain, Asset | Archive):
            return _without_hash(copy.deepcopy(plain))
        return plain

    def output(self, plain: object, inside: OutputValue) -> EngineOutput:
        if inside.secret:
            self.note_secret(inside.value)
        is_editable = type(inside.value) in (dict, list) or inside.value is UNKNOWN
        return (EditableOutput if is_editable else EngineOutput)(self, plain, inside)

    def note_secret(self, value: object) -> None:
        # Later views may hold what a transform put into a secret map. Were a default tag masked
        # as a secret, it would be hidden on every other resource too.
        if self._is_first:
            self.run.secrets.add(value)


def _without_hash(blob: Asset | Archive) -> object:
    """The engine's digest would be stale after an edit."""
    blob._hash = ""
    for entry in getattr(blob, "assets", {}).values():
        _without_hash(entry)
    return blob


class EngineOutput(Output[Any]):
    """An Output of a value that the engine sent."""

    __slots__ = ("_content", "_inside", "_plain", "_viewer")
    _viewer: Viewer
    #: The very object in the draft.
    _plain: object
    #: Its value, with the secrecy and dependencies of every wrapper around it.
    _inside: OutputValue
    #: For a collection that has been looked into, the copy that user code edits.
    _content: Any

    def __init__(self, viewer: Viewer, plain: object, inside: OutputValue) -> None:
        for name, value in zip(EngineOutput.__slots__, (None, inside, plain, viewer), strict=True):
            _set(self, name, value)

    @property
    def _cell(self) -> Cell:  # type: ignore[override]
        result = Deserializer(self._viewer.run, exact=True).result(self._inside)
        if self._content is None:
            return Cell(result)
        return start(_holding(result, Template(self._content)), "", caller())

    def _is_unknown(self) -> bool:
        return self._inside.value is UNKNOWN

    def __repr__(self) -> str:
        return SECRET_TEXT if self._inside.secret else super().__repr__()


def _holding(was: Result, content: Template) -> Steps[Result]:
    """Other content, as secret, unknown and dependent as what was there."""
    value, known, secret, sources = yield from content.resolve()
    if was[VALUE] is UNKNOWN:
        value, known = UNKNOWN, False
    return value, known, secret or was[SECRET], union(was[DEPENDENCIES], sources)


class EditableOutput(EngineOutput):
    """An Output of a secret or unknown collection that can also be edited as that collection.

    So `{**tags, "team": "a"}` and `tags["team"] = "a"` work whatever `tags` is. The items are
    Outputs, an unknown collection looks empty, and the result stays secret or unknown.
    """

    __slots__ = ()

    def _open(self, kind: type = dict) -> Any:
        if self._content is None or (self._is_unknown() and not self._content):
            self._viewer.opened.add(id(self._plain))
            plain = self._inside.value
            if plain is UNKNOWN:
                content = self._empty(kind)
            elif type(plain) is list:
                content = [self._part(item, 0) for item in plain]
            else:
                content = {key: self._part(item, key) for key, item in plain.items()}
            _set(self, "_content", content)
        return self._content

    def _empty(self, kind: type) -> Any:
        return kind()

    def _look(self) -> None:
        """Code is about to go by what the collection holds."""

    def _part(self, plain: object, key: object) -> EngineOutput:
        inside = peel(OutputValue(plain, self._inside.secret, self._inside.dependencies))
        return self._viewer.output(plain, inside)

    def _with(self, content: object) -> EditableOutput:
        twin = EditableOutput(self._viewer, self._plain, self._inside)
        _set(twin, "_content", content)
        return twin

    def __getattr__(self, item: str) -> Any:
        if item not in METHODS:
            return super().__getattr__(item)
        if item in _LOOKING_METHODS:
            self._look()
        return getattr(self._open(list if item in _LIST_METHODS else dict), item)

    def __setattr__(self, name: str, value: object) -> None:
        setattr(self._open(), name, value)

    def __delattr__(self, name: str) -> None:
        delattr(self._open(), name)

    def get(self, *key_and_default: object) -> Any:
        self._look()
        content = self._open()
        return type(content).get(content, *key_and_default)

    def __getitem__(self, key: object) -> Any:
        if isinstance(key, Output):
            return super().__getitem__(key)
        if self._is_unknown() and (type(key) is not str or key not in self._open()):
            return self._part(UNKNOWN, key)
        return self._open()[key]

    def __setitem__(self, key: object, value: object) -> None:
        self._open()[key] = value

    def __delitem__(self, key: object) -> None:
        if not self._is_unknown():
            del self._open()[key]

    def __contains__(self, key: object) -> bool:
        self._look()
        plain = self._inside.value
        if type(plain) is list and key in (peel(item).value for item in plain):
            return True
        return key in self._open()

    def __iter__(self) -> Iterator[object]:  # type: ignore[override]
        self._look()
        items: Iterator[object] = iter(self._open(list))
        return items

    def __len__(self) -> int:
        return len(self._open(list))

    def __bool__(self) -> bool:
        return True

    def __eq__(self, other: object) -> bool:
        return self is other

    __hash__ = object.__hash__

    def __or__(self, other: Mapping[str, object]) -> EditableOutput:
        return self._with({**self._open(), **other})

    def __ror__(self, other: Mapping[str, object]) -> EditableOutput:
        return self._with({**other, **self._open()})

    def __add__(self, other: Any) -> Any:
        if isinstance(other, str):
            return super().__add__(other)
        return self._with([*self._open(list), *other])

    def __radd__(self, other: Any) -> Any:
        if isinstance(other, str):
            return super().__radd__(other)
        return self._with([*other, *self._open(list)])
