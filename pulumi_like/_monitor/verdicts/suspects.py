"""Made-up values that notice when the program tests them, and can give the other answer.

Two stand-ins both fail `account == "123"`, so two runs alone would not show what depends on it.
"""

from __future__ import annotations

import contextlib
import os
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pulumi_like._monitor.verdicts.trials import BlindSpot, Sighting
from pulumi_like._rules.transform.reach import is_programs
from pulumi_like._runtime.site import Site, describe

_COMPARISONS = ("__eq__", "__ne__", "__lt__", "__le__", "__gt__", "__ge__")
_HERE = os.path.dirname(__file__)
#: After so many times a test has its own answer again, which ends a `while`.
_MOST_FLIPS = 1000
#: One test for all the lists that are only looped over, since each would double the runs.
ALL_EMPTY = "every list is empty"


@dataclass
class Probe:
    """What one run knows of its suspects."""

    #: The tests that are to have the other answer.
    flips: frozenset[str]
    seen: Sighting
    #: The source of each text, of each number or list by its `repr`, and of any other by its `id`.
    texts: dict[str, Source] = field(default_factory=dict)
    printed: dict[str, Source] = field(default_factory=dict)
    objects: dict[int, tuple[object, Source]] = field(default_factory=dict)
    #: The fields of lookups that are made-up truth values, which no subclass can stand for.
    flags: dict[str, Source] = field(default_factory=dict)
    #: Whether a suspect has become a dictionary's key.
    has_keys: bool = False
    #: How many tests suspects have answered for the program.
    heard: int = 0
    flipped: Counter[str] = field(default_factory=Counter)


#: The last is that of the current run. A suspect may come from an earlier one, through a cache.
PROBES = [Probe(frozenset(), Sighting())]


class Source(NamedTuple):
    """Where a value comes from."""

    #: The mock that would give the real value.
    mock: str

    @property
    def emptiness(self) -> str:
        """The test of whether its lists have any items."""
        return f"{self.mock} is empty"

    def is_flipped(self, test: str) -> bool:
        probe = PROBES[-1]
        probe.seen.tests.setdefault(test, self.mock)
        probe.flipped[test] += 1
        return test in probe.flips and probe.flipped[test] <= _MOST_FLIPS

    def spots(self, what: str) -> list[BlindSpot]:
        """One, if the program is at work. `what` has a place for its line."""
        return [BlindSpot(what.format(describe(site)), self.mock)] if (site := tester()) else []

    def blind(self, what: str) -> None:
        PROBES[-1].seen.blind_spots += self.spots(what)


def tester() -> Site | None:
    """The line that is using a suspect, unless an SDK, a library or Python itself is."""
    frame: Any = sys._getframe(1)
    while frame.f_back and frame.f_code.co_filename.startswith(_HERE):
        frame = frame.f_back
    name = frame.f_code.co_filename
    return (name, frame.f_lineno) if is_programs(name) else None


class Suspect:
    source: Source

    def plain(self) -> Any:
        raise NotImplementedError

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        return type(self.plain()), (self.plain(),)


def suspect(value: Any, source: Source) -> Any:
    """The same value, as a `Suspect` at any depth."""
    if type(value) is tuple:
        return tuple(suspect(item, source) for item in value)
    if type(value) is list:
        value = [suspect(item, source) for item in value]
    elif type(value) is dict:
        value = {key: suspect(item, source) for key, item in value.items()}
    elif type(value) not in (*_CLASSES, bool, type(None), type(NotImplemented)):
        PROBES[-1].objects[id(value)] = value, source
    return suspect_itself(value, source)


def suspect_itself(value: Any, source: Source, name: str = "") -> Any:
    """`name` is that of the field that holds it."""
    if type(value) is bool and name:
        PROBES[-1].flags[folded(name)] = source
    if type(value) is str:
        PROBES[-1].texts[value] = source
    if type(value) in _CLASSES:
        value = _CLASSES[type(value)](value)
        value.source = source
    return value


def folded(name: str) -> str:
    """What the Python name and the wire name of a field have in common."""
    return name.replace("_", "").lower()


def _method(base: type, name: str) -> Callable[..., Any]:
    """What a method gives is as doubtful as its receiver."""
    real = getattr(base, name, None) or _LACKED[name]

    def method(self: Suspect, *args: object, **kwargs: object) -> Any:
        result = real(self, *args, **kwargs)
        if type(result) is not bool:
            return suspect(result, self.source)
        if not (site := tester()):
            return result
        is_pair = any(isinstance(each, Suspect) for each in args)
        if is_pair and name in _COMPARISONS[2:]:  # as in a sort. The observer hears an operator.
            return result
        PROBES[-1].heard += 1
        if is_pair and base is str and result != (name == "__ne__"):  # none differs from itself
            return result
        which = args if base is str and not is_pair else ()  # a loop's count is not many tests
        return result != self.source.is_flipped(f"{site}{name}{which!r}")

    return method


def _hash(self: Suspect) -> int:
    """What a set or a dictionary would have found under the real value cannot be tried."""
    self.source.blind("{} uses a made-up value as a key")
    return hash(self.plain())


def _scalar_class(base: type, plain: Callable[[Any], object], names: list[str]) -> type:
    methods = {name: _method(base, name) for name in (*_COMPARISONS, *names)}
    if base is str:
        methods["__iter__"] = lambda self: map(self.__getitem__, range(len(self)))
    return type(base.__name__, (Suspect, base), {**methods, "__hash__": _hash, "plain": plain})


class _List(Suspect, list[Any]):
    def plain(self) -> Any:
        return list.copy(self)

    def _is_emptied(self, test: str) -> bool:
        return bool(tester()) and (ALL_EMPTY in PROBES[-1].flips or self.source.is_flipped(test))

    def __len__(self) -> int:
        return 0 if self._is_emptied(self.source.emptiness) else list.__len__(self)

    def __iter__(self) -> Iterator[Any]:
        is_empty = self.source.emptiness in PROBES[-1].flips
        test = self.source.emptiness if is_empty else ALL_EMPTY
        return iter(()) if self._is_emptied(test) else list.__iter__(self)


class _Map(Suspect, dict[str, Any]):
    def plain(self) -> Any:
        return dict.copy(self)

    def _is_added(self, key: object) -> bool:
        if not dict.__contains__(self, key) and self.source.is_flipped(f"has {key!r}"):
            self[str(key)] = suspect("x", self.source)
        return dict.__contains__(self, key)

    def __contains__(self, key: object) -> bool:
        return self._is_added(key) if tester() else dict.__contains__(self, key)

    def get(self, key: str, default: Any = None) -> Any:
        return self[key] if tester() and self._is_added(key) else dict.get(self, key, default)


_LACKED: dict[str, Any] = {
    "__bool__": lambda text: str.__len__(text) > 0,
    "__radd__": lambda text, left: str.__add__(left, text) if type(left) is str else NotImplemented,
}
_OF_TEXT = [name for name in dir(str) if name[0] != "_" and name != "maketrans"] + [*_LACKED]
_OF_TEXT += ["__add__", "__contains__", "__format__", "__getitem__"]
_OPERATORS = ("add", "sub", "mul", "mod", "floordiv", "truediv")
_OF_NUMBERS = ["__bool__", "__neg__", *(f"__{r}{name}__" for name in _OPERATORS for r in ("", "r"))]
_CLASSES: dict[type, type] = {
    str: _scalar_class(str, str.__str__, _OF_TEXT),
    int: _scalar_class(int, int.__int__, _OF_NUMBERS),
    float: _scalar_class(float, float.__float__, _OF_NUMBERS),
    list: _List,
    dict: _Map,
}

with contextlib.suppress(ImportError):  # a project's own Python may lack it
    from yaml.representer import Representer, SafeRepresenter

    for _kind in (SafeRepresenter, Representer):  # which go by a value's exact class
        _kind.add_multi_representer(Suspect, lambda it, value: it.represent_data(value.plain()))
