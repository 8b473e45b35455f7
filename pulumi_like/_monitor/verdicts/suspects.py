"""Made-up values that notice when the program tests them, and can give the other answer.

Two stand-ins both fail `account == "123"`, so two runs alone would not show what depends on it.
"""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import Any, NamedTuple

from yaml.representer import Representer, SafeRepresenter

from pulumi_like._monitor.verdicts.trials import BlindSpot, Sighting
from pulumi_like._runtime.site import LIBRARY, USERS, Site, describe, owner_of
from pulumi_like._sdk.model.generated import is_generated

_COMPARISONS = ("__eq__", "__ne__", "__lt__", "__le__", "__gt__", "__ge__")


class Source(NamedTuple):
    """Where a value comes from, and where its tests are recorded."""

    #: The mock that would give the real value.
    mock: str
    #: The tests that are to have the other answer.
    flips: frozenset[str]
    seen: Sighting

    def is_flipped(self, test: str) -> bool:
        self.seen.tests.setdefault(test, self.mock)
        return test in self.flips


def _tester() -> Site | None:
    """The line that called a suspect's method, unless an SDK or Python itself is handling it."""
    frame = sys._getframe(2)
    name = frame.f_code.co_filename
    is_programs = owner_of(name) in (USERS, LIBRARY) and not is_generated(name)
    return (name, frame.f_lineno) if is_programs else None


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
    return suspect_itself(value, source)


def suspect_itself(value: Any, source: Source) -> Any:
    if type(value) in _CLASSES:
        value = _CLASSES[type(value)](value)
        value.source = source
    return value


def _method(base: type, name: str) -> Callable[..., Any]:
    """What a method gives is as doubtful as its receiver."""
    real = getattr(base, name)

    def method(self: Suspect, *args: object, **kwargs: object) -> Any:
        result = real(self, *args, **kwargs)
        if type(result) is not bool:
            return suspect(result, self.source)
        # Nothing turns on the order of two stand-ins, and none is empty or differs from itself.
        is_pair = any(isinstance(each, Suspect) for each in args)
        is_settled = args == ("",) or (is_pair and result != (name == "__ne__"))
        if is_settled or (is_pair and name in _COMPARISONS[2:]) or not (site := _tester()):
            return result
        return result != self.source.is_flipped(f"{site}{name}{'' if is_pair else args!r}")

    return method


def _hash(self: Suspect) -> int:
    """What a set or a dictionary would have found under the real value cannot be tried."""
    if site := _tester():
        what = f"{describe(site)} uses a made-up value as a key"
        self.source.seen.blind_spots.append(BlindSpot(what, self.source.mock))
    return hash(self.plain())


def _scalar_class(base: type, plain: Callable[[Any], object], names: list[str]) -> type:
    methods = {name: _method(base, name) for name in (*_COMPARISONS, *names)}
    return type(base.__name__, (Suspect, base), {**methods, "__hash__": _hash, "plain": plain})


class _List(Suspect, list[Any]):
    def plain(self) -> Any:
        return list.copy(self)

    def __len__(self) -> int:
        is_empty = _tester() and self.source.is_flipped(f"{self.source.mock} is empty")
        return 0 if is_empty else list.__len__(self)


class _Map(Suspect, dict[str, Any]):
    def plain(self) -> Any:
        return dict.copy(self)

    def _is_added(self, key: object) -> bool:
        if not dict.__contains__(self, key) and self.source.is_flipped(f"has {key!r}"):
            self[str(key)] = suspect("x", self.source)
        return dict.__contains__(self, key)

    def __contains__(self, key: object) -> bool:
        return self._is_added(key) if _tester() else dict.__contains__(self, key)

    def get(self, key: str, default: Any = None) -> Any:
        return self[key] if _tester() and self._is_added(key) else dict.get(self, key, default)


_OF_TEXT = [name for name in dir(str) if name[0] != "_" and name != "maketrans"]
_OF_TEXT += ["__add__", "__contains__", "__format__", "__getitem__", "__str__"]
_OPERATORS = ("add", "sub", "mul", "mod", "floordiv", "truediv")
_OF_NUMBERS = ["__bool__", *(f"__{side}{name}__" for name in _OPERATORS for side in ("", "r"))]
_CLASSES: dict[type, type] = {
    str: _scalar_class(str, str.__str__, _OF_TEXT),
    int: _scalar_class(int, int.__int__, _OF_NUMBERS),
    float: _scalar_class(float, float.__float__, _OF_NUMBERS),
    list: _List,
    dict: _Map,
}

for _kind in (SafeRepresenter, Representer):  # which go by a value's exact class
    _kind.add_multi_representer(Suspect, lambda dumper, value: dumper.represent_data(value.plain()))
