"""Takes the operands that `operations` has a run note, and sums them up when the run is over."""

from __future__ import annotations

import hashlib
import inspect
import os
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum
from functools import cache, partial
from pathlib import Path, PurePath
from types import CodeType, FrameType, FunctionType, MethodType, ModuleType
from typing import Any, NamedTuple

from greenlet import getcurrent

from pulumi_like._diff import operations as ops
from pulumi_like._runtime.site import OURS, USERS, owner_of
from pulumi_like._sdk.model.config import Config
from pulumi_like._sdk.model.decorators import is_input_type, is_output_type
from pulumi_like._sdk.model.generated import is_generated
from pulumi_like._sdk.model.output import Output
from pulumi_like._sdk.model.references import NODE
from pulumi_like._sdk.model.resource import Resource

_SCALARS = str, int, float, bytes, type(None)
_LISTS = list, tuple, set, frozenset
_KEPT = (
    *_SCALARS,
    *_LISTS,
    dict,
    Output,
    Resource,
    Config,
    type,
    FunctionType,
    MethodType,
    ModuleType,
    partial,
)
_ADDRESS = re.compile(r" at 0x\w+")
_FOR_FILES = "io", "_io", "os", "genericpath", "nt", "posix", "pathlib"
_DEEPEST = 20
_FAILED = object()


class Turn(NamedTuple):
    """One execution of a site, in digests."""

    operands: tuple[bytes, ...]
    #: Of those parts of its operands by which it can choose.
    steering: bytes
    result: bytes
    #: Whether the result is a bool, None or an error, or is lazy. It then shows no origin.
    is_flat: bool = False
    is_bool: bool = False
    #: Whether it gives back an operand as it is. That one is then left out of `operands`.
    is_idle: bool = False
    #: Whether it takes something out of a collection.
    is_pick: bool = False
    #: For a test, the number of the arm that did not run. `operands` is then what that reads.
    skipped: int = 0
    #: Whether it could see the outputs of resources.
    is_late: bool = False
    #: The URNs of the resources in whose constructors, or their arguments, it ran.
    owners: tuple[str, ...] = ()


@dataclass
class Noted:
    """Of one file."""

    sites: list[ops.Site]
    reads: list[tuple[object, ops.Use]]
    turns: dict[int, Counter[Turn]] = field(default_factory=lambda: defaultdict(Counter))
    #: For each call of a resource's class, the URNs.
    declared: dict[int, set[str]] = field(default_factory=lambda: defaultdict(set))


@dataclass(eq=False)
class _Event:
    noted: Noted
    site: int
    is_late: bool
    inside: tuple[_Event, ...]
    operands: list[Any] = field(default_factory=list)
    result: Any = _FAILED
    takes_paths: bool = False


class _Text(NamedTuple):
    """Takes an object's place, since a file that is kept alive is never flushed."""

    text: str
    is_lazy: bool


def _has_data(kind: type) -> bool:
    file = getattr(sys.modules.get(kind.__module__), "__file__", None)
    is_users = kind.__module__ == "__main__" or (file is not None and owner_of(file) == USERS)
    return is_users or is_input_type(kind) or is_output_type(kind)


def _held(value: Any) -> Any:
    if issubclass(kind := type(value), _KEPT) or _has_data(kind):
        return value
    text = kind.__qualname__
    if kind.__module__.partition(".")[0] in sys.stdlib_module_names:
        with suppress(Exception):
            text = str(value) if issubclass(kind, PurePath) else _ADDRESS.sub("", repr(value))
    return _Text(text, issubclass(kind, Iterator))


def _read(frame: FrameType, scope: Any, path: tuple[str, ...]) -> Any:
    """As far along a path as it goes without running any code."""
    value: Any = scope[path[0]] if path[0] in scope else frame.f_globals.get(path[0])
    for step in path[1:]:
        inner = dict.get(value, step, _FAILED) if _is(value, dict) else _FAILED
        if inner is _FAILED:
            inner = inspect.getattr_static(value, step, _FAILED)
        if inner is _FAILED or (
            hasattr(type(inner), "__get__") and type(inner) is not FunctionType
        ):
            break
        value = inner
    return _held(value)


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in (each for each in code.co_consts if type(each) is CodeType):
        yield from _names_in(inner)


def _settled(value: Any) -> Any:
    with suppress(AttributeError):  # of an Output that nothing has used
        return object.__getattribute__(value, "_cell").result[0] if type(value) is Output else value
    return None


def _is_followed(function: Any) -> bool:
    """Whether what it does with its arguments shows elsewhere: in marked code, or in a request."""
    function = getattr(function, "__func__", function)
    if isinstance(function, type):
        return (
            issubclass(function, Resource)
            or (_has_data(function) and not issubclass(function, Enum))
            or function.__module__.startswith("pulumi_like.")
        )
    file = function.__code__.co_filename if type(function) is FunctionType else None
    return file is not None and (owner_of(file) in (USERS, OURS) or is_generated(file))


class Notebook:
    def __init__(self) -> None:
        self._events: list[_Event] = []
        self._open: dict[tuple[int, int], _Event] = {}
        #: By greenlet, the calls of resources' classes that have not returned.
        self._inside: dict[int, tuple[_Event, ...]] = {}

    def note(
        self, frame: FrameType, noted: Noted, slot: tuple[int, int], value: Any, is_late: bool
    ) -> None:
        (site, n), thread = slot, id(getcurrent())
        kind, key = noted.sites[site].kind, (id(frame), site)
        if n:
            if event := self._open.get(key) if n > 0 else self._open.pop(key, None):
                event.operands += [_held(value)] * (n > 0)
                event.result = _FAILED if n > 0 else _held(value)
                if n < 0 and event in self._inside.get(thread, ()):
                    self._inside[thread] = event.inside
                    noted.declared[site].add(_urn(event))
            return
        self._open.pop(key, None)
        event = _Event(noted, site, is_late, self._inside.get(thread, ()), [_held(value)])
        if kind == ops.FIELD:
            if not (_is(value, Resource, Output) or is_output_type(type(value))):
                return
        elif kind == ops.CALL:
            receiver = getattr(value, "__self__", None) if inspect.isroutine(value) else None
            if isinstance(value, type) and issubclass(value, Resource):
                self._inside[thread], self._open[key] = (*event.inside, event), event
                return
            # The result of a statement is dropped, and so it chooses nothing.
            if not noted.sites[site].use.place or (
                _is_followed(value) and not _is(receiver, Config)
            ):
                return
            name = value if isinstance(value, type) else getattr(value, "__name__", "")
            event.operands = [name, _held(receiver)]
            event.takes_paths = str(getattr(value, "__module__", "")).startswith(_FOR_FILES)
        elif arms := noted.sites[site].arms:
            scope = frame.f_locals
            event.operands += ([_read(frame, scope, path) for path in arm.reads] for arm in arms)
            event.result = bool(value) if _is(value, *_SCALARS, *_LISTS, dict) else True
        self._events.append(event)
        self._open[key] = event

    def close(self, as_here: Callable[[Any], Any], settings: Mapping[str, str], top: str) -> None:
        """Fill in the turns. Only now do Outputs have values, and each object is read once."""
        digest = Digests(as_here)
        for event in self._events[:]:
            if turn := _turn(event, digest, settings, top):
                owners = tuple(map(_urn, event.inside))
                event.noted.turns[event.site][turn._replace(owners=owners)] += 1


def _urn(event: _Event) -> str:
    return getattr(getattr(event.result, "__dict__", {}).get(NODE), "urn", "")


@cache
def _files_like(folder: Path, pattern: str) -> list[bytes]:
    files = filter(Path.is_file, sorted(folder.glob(pattern)))
    return [hashlib.sha256(os.fsencode(each.name) + each.read_bytes()).digest() for each in files]


def _alike(text: Any, top: str) -> list[bytes]:
    """The files that a path might name if a part of it were another."""
    with suppress(OSError, ValueError, TypeError, StopIteration):
        path = Path(text.text if type(text) is _Text else str.__str__(text))
        folder = next(filter(Path.is_dir, path.parents))
        if folder.resolve().is_relative_to(top):
            return _files_like(
                folder, "/".join("*" * len(path.relative_to(folder).parts)) + path.suffix
            )
    return []


def _turn(event: _Event, digest: Digests, settings: Mapping[str, str], top: str) -> Turn | None:
    kind, operands, result = event.noted.sites[event.site].kind, event.operands, event.result
    if kind >= ops.TEST:
        if kind == ops.LOOP and result:
            return None
        reads, steering = (
            tuple(map(digest, operands[1 + (not result)])),
            digest.steering(operands[0]),
        )
        return Turn(reads, steering, b"", is_flat=True, skipped=not result, is_late=event.is_late)
    result = _settled(result)
    is_bool, own = type(result) is bool, digest(result)
    if kind == ops.FIELD:
        return Turn((digest(operands[0]),), b"", own, True, True, is_late=True) if is_bool else None
    digests, is_pick = list(map(digest, operands)), kind == ops.PICK
    # Whatever else a dictionary or a list holds, only the key decides what is taken from it.
    steering = b"".join(
        map(digest.steering, operands[is_pick and _is(operands[0], dict, list, tuple) :])
    )
    is_flat = is_bool or result is None or result is _FAILED
    is_idle = own in digests and not is_flat and not _is(operands[0], type)
    digests = [b"" if is_idle and each == own else each for each in digests]
    if kind == ops.MEMBER and _is(operands[-1], dict):
        digests[-1] = digest.steering(operands[-1])
    elif kind == ops.CALL:
        name, receiver = operands[:2]
        is_pick = name == "getattr" or _is(receiver, dict, Config)
        if _is(receiver, Config):
            digests[1] = digest(
                [v for k, v in settings.items() if k.startswith(receiver._name or "")]
            )
        elif event.takes_paths and (is_flat or name in ("open", "read_text", "read_bytes")):
            digests, is_pick = (
                [*digests, *(d for each in operands[1:3] for d in _alike(each, top))],
                True,
            )
    if type(result) is _Text and result.is_lazy:  # of two things it may drop a part, as `zip` does
        is_flat, own = sum(each is not None for each in operands) > 2, b"".join(digests)
    return Turn(tuple(digests), steering, own, is_flat, is_bool, is_idle, is_pick, 0, event.is_late)


def _is(value: object, *kinds: type) -> bool:
    """Unlike `isinstance`, it runs no code of the value's."""
    return issubclass(type(value), kinds)


class Digests:
    """The same for equal data in any run."""

    def __init__(self, as_here: Callable[[Any], Any], with_bytecode: bool = False) -> None:
        """The bytecode of marked code differs with its place."""
        self._as_here, self._with_bytecode = as_here, with_bytecode
        self._known: dict[tuple[int, bool], tuple[object, bytes]] = {}

    def steering(self, value: Any) -> bytes:
        """Of a scalar, of a list's scalars, or of a dictionary's keys."""
        if not _is(value, dict, *_LISTS) or type(value) is _Text:
            return self(value) if _is(value, *_SCALARS, _Text) else b""
        if (key := (id(value), True)) not in self._known:
            items = [each if _is(each, *_SCALARS) else None for each in value]
            self._known[key] = value, self(items)
        return self._known[key][1]

    def __call__(self, value: Any, depth: int = 0) -> bytes:
        if (key := (id(value), False)) not in self._known:
            self._known[key] = value, b""  # for a circle
            label, parts = self._parts(_settled(value))
            inner = [self(each, depth + 1) for each in parts] if depth < _DEEPEST else []
            data = ascii(self._as_here(label)).encode() + b"".join(
                sorted(inner) if label == "{}" else inner
            )
            self._known[key] = value, hashlib.blake2b(data, digest_size=12).digest()
        return self._known[key][1]

    def _parts(self, value: Any) -> tuple[object, Any]:
        kind = type(value)
        if issubclass(kind, _SCALARS) or kind is _Text:
            return str.__str__(value) if issubclass(
                kind, str
            ) else value.text if kind is _Text else value, ()
        if issubclass(kind, _LISTS):
            return "{}" if issubclass(kind, set | frozenset) else "[]", value
        if issubclass(kind, dict):
            return "{}", list(dict.items(value))
        if issubclass(kind, Resource):
            return getattr(vars(value).get(NODE), "urn", ""), ()
        if kind is partial:
            return "partial", [value.func, value.args, value.keywords]
        if kind is MethodType:
            return "method", [value.__func__, value.__self__]
        if kind is CodeType:
            return "code", [value.co_names, value.co_consts, value.co_code * self._with_bytecode]
        if kind is FunctionType and owner_of(value.__code__.co_filename) == USERS:
            named = [value.__globals__.get(name) for name in _names_in(value.__code__)]
            for cell in value.__closure__ or ():
                with suppress(ValueError):  # it is empty
                    named.append(cell.cell_contents)
            return "def", [value.__code__, value.__defaults__, value.__kwdefaults__, *named]
        if issubclass(kind, type | FunctionType | ModuleType):
            members = vars(value).items() if issubclass(kind, type) and _has_data(value) else ()
            return value.__name__, [
                item for name, item in members if name == "__init__" or name[:2] != "__"
            ]
        if _has_data(kind):
            slots = [getattr(value, name, None) for name in getattr(kind, "__slots__", ())]
            return kind.__name__, [getattr(value, "__dict__", None), *slots]
        return kind.__name__, [] if issubclass(kind, _KEPT) else [_held(value)]
