"""What a test or a mocks file says that providers answer, checked against the declared types."""

from __future__ import annotations

import enum
import os
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from pulumi_like._monitor.results.forms import ANY, Form
from pulumi_like._monitor.results.properties import Items, Properties, suggest
from pulumi_like._protocol.codec import MAX_DEPTH
from pulumi_like._protocol.values import Archive, Asset, ResourceRef, Secret, Unknown
from pulumi_like._runtime.errors import RunError
from pulumi_like._sdk.values import selectors

_PLAIN = (str, bool, int, float, type(None), Unknown, Asset, Archive, ResourceRef)


class MockError(RunError, ValueError):
    """A mock is malformed, or does not fit the type that it stands for."""


@dataclass(frozen=True)
class MockResource:
    """The argument of a function that mocks a resource's outputs."""

    urn: str
    type: str
    name: str
    inputs: Properties
    """The inputs, after transforms."""
    id: str | None
    """The ID of a resource that is being read or imported, and otherwise None."""
    preview: bool
    """Whether the run is a preview."""


@dataclass(frozen=True)
class MockCall:
    """The argument of a function that mocks an invoke, a stream or a method."""

    token: str
    args: Properties
    """The call's arguments, after transforms."""
    resource: MockResource | None
    """The resource whose method is called, or None for a function."""
    preview: bool
    """Whether the run is a preview."""


class MockTable:
    """Mocks of one kind, by selector."""

    def __init__(
        self, section: str, entries: object, is_valid: Callable[[object], bool], what: str
    ):
        entries = {} if entries is None else entries
        if not isinstance(entries, Mapping):
            raise MockError(f"{section} must be a mapping, not {type(entries).__name__}")
        self.entries: list[tuple[type | str, Any]] = []
        self.used: set[type | str] = set()
        for key, answer in entries.items():
            try:
                selector = selectors.normalise(key)
            except TypeError as error:
                raise MockError(f"in {section}: {error}") from None
            if not is_valid(answer):
                name = selectors.label(selector)
                raise MockError(f"{section}[{name!r}] must be {what}, not {type(answer).__name__}")
            # A program may run more than once.
            self.entries.append(
                (selector, list(answer) if isinstance(answer, Iterator) else answer)
            )
        self.entries.sort(key=lambda entry: _specificity(entry[0]))

    def matching(self, token: str, declared: type | None, name: str | None = None) -> list[Any]:
        """The answers for a token or for a resource's name, the most specific last."""
        found = []
        for selector, answer in self.entries:
            by_name = isinstance(selector, str) and (":" not in selector or selector == name)
            if selectors.selects(selector, name if name and by_name else token, declared):
                self.used.add(selector)
                found.append(answer)
        return found


def _specificity(selector: type | str) -> tuple[int, int]:
    """Patterns come first, then classes from base to subclass, then tokens, then names."""
    if not isinstance(selector, str):
        return 1, len(selector.__mro__)
    if "*" in selector:
        return 0, len(selector)
    return (2 if ":" in selector else 3), 0


def _is_answer(value: object) -> bool:
    return isinstance(value, Mapping) or callable(value)


def _is_stream(value: object) -> bool:
    return isinstance(value, list | tuple | Iterator) or callable(value)


def _is_failure(value: object) -> bool:
    attempts = value if isinstance(value, list | tuple) else [value]
    return all(isinstance(each, str | Exception) for each in attempts)


def _is_children(value: object) -> bool:
    return isinstance(value, list | tuple | str | os.PathLike)


_ANSWER = "a mapping or a function"
_SECTIONS: dict[str, tuple[Callable[[object], bool], str]] = {
    "outputs": (_is_answer, _ANSWER),
    "invokes": (_is_answer, _ANSWER),
    "methods": (_is_answer, _ANSWER),
    "children": (_is_children, "a list or a file's path"),
    "streams": (_is_stream, "a list or a function"),
    "stack_references": (lambda value: isinstance(value, Mapping), "a mapping"),
    "exists": (lambda value: isinstance(value, bool | list | tuple | set), "a bool or a list"),
    "failures": (_is_failure, "a message or a list of messages"),
}


class MockTables:
    """The tables for one run, named like the arguments of `testing.run`."""

    def __init__(self, folder: str = "", /, **sections: object) -> None:
        #: Where the paths in the tables start. A run may leave the current folder.
        self.folder = os.path.abspath(folder)
        for name in sections.keys() - _SECTIONS.keys():
            raise MockError(f"{name!r} is not a kind of mock. {suggest(name, _SECTIONS)}")
        self.tables = {
            name: MockTable(name, sections.get(name), *rule) for name, rule in _SECTIONS.items()
        }

    @classmethod
    def from_document(cls, document: object, folder: str = "") -> MockTables:
        """Read a mocks file's contents, in which a secret is written `{"fn::secret": value}`."""
        if not isinstance(document, Mapping):
            raise MockError(f"mocks must be a mapping with keys among {', '.join(_SECTIONS)}")
        return cls(folder, **{str(key): _with_secrets(value) for key, value in document.items()})


def _with_secrets(value: object) -> object:
    if isinstance(value, Mapping):
        if list(value) == ["fn::secret"]:
            return Secret(_with_secrets(value["fn::secret"]))
        return {key: _with_secrets(item) for key, item in value.items()}
    return list(map(_with_secrets, value)) if isinstance(value, list) else value


def to_wire(value: object, form: Form, path: str, depth: int = 0) -> Any:
    """A mocked value as a plain one under wire names. `path` names it in errors."""
    if depth > MAX_DEPTH // 2:
        raise MockError(f"{path[:100]}... is nested too deeply, or holds itself")
    if isinstance(value, Properties | Items):  # a part of the inputs, which may hold secrets
        plain = to_wire(value._plain, form, path, depth + 1)
        return Secret(plain) if value._hidden else plain
    if isinstance(value, Secret):
        return Secret(to_wire(value.value, form, path, depth + 1))
    if isinstance(value, Mapping):
        _check(value := dict(value), form, path)
        return {
            (name := _wire_name(key, form, path)): to_wire(
                item, form.child(name), f"{path}.{key}", depth + 1
            )
            for key, item in value.items()
        }
    if isinstance(value, list | tuple):
        _check(value := list(value), form, path)
        item = form.child()
        return [to_wire(each, item, f"{path}[{n}]", depth + 1) for n, each in enumerate(value)]
    if isinstance(value, enum.Enum):
        value = value.value
    elif isinstance(value, os.PathLike):
        value = os.fspath(value)
    if not isinstance(value, _PLAIN):
        raise MockError(f"{path} is a {type(value).__name__}, which no provider can return")
    _check(value, form, path)
    return value


def _check(value: object, form: Form, path: str) -> None:
    if not form.admits(value):
        raise MockError(f"{path} must be {form.description}, not {type(value).__name__}")


def _wire_name(key: object, form: Form, path: str) -> str:
    if not isinstance(key, str):
        raise MockError(f"{path} has the key {key!r}, which is not a string")
    if form.kind != "object":
        return key
    name = form.wire_name(key)
    if name in form.fields:
        return name
    for declared in form.fields:  # a hand-written class may use Python's spelling on the wire
        if ANY.wire_name(declared) == key:
            return declared
    known = [field.python_name for field in form.fields.values()]
    raise MockError(f"{path} has no property {key!r}. {suggest(key, known)}")


def overlay(base: object, mocked: object, form: Form = ANY) -> Any:
    """`mocked` on top of `base`. Objects merge field by field; anything else is replaced."""
    if type(base) is not dict or type(mocked) is not dict or form.kind != "object":
        return mocked
    return base | {k: overlay(base.get(k), item, form.child(k)) for k, item in mocked.items()}
