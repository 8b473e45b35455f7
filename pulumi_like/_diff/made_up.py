"""Stand-ins that differ wherever their origins do, so that comparing them compares origins."""

from __future__ import annotations

import json
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from typing import Any

from pulumi_like._diff.values import rewrite
from pulumi_like._monitor.clouds.lifelike import ARN_PLACES, number_for
from pulumi_like._monitor.clouds.placeholders import SCALARS_IN_A_LIST, Placeholders
from pulumi_like._monitor.results.forms import ANY, Form

#: More than a region has zones.
_LONG = 8

#: Takes a key of a map, and gives its value.
Lookup = Callable[[str], Any]


@dataclass
class Traced(Placeholders):
    is_lifelike: bool = True
    #: A name that holds the origin. Empty for the stack's own resources, whose names are theirs.
    stem: str = ""
    #: Whether these are a probe's values, which differ from the usual ones in every way.
    is_other: bool = False
    is_long: bool = False
    #: Sets apart the lengths of questions of one kind. None for one that only the new side asks.
    rank: int | None = 0
    #: The keys of a mock that answers other questions too, and so is varied.
    varied: Collection[str] = ()
    #: Takes the only key of each made-up map, and what gives the values of its other keys.
    maps: dict[str, Lookup] = field(default_factory=dict)

    def complete(
        self, given: dict[str, object], form: Form, name: str, settable: Form = ANY
    ) -> dict[str, object]:
        given = given | {key: self.vary(given[key], key) for key in self.varied}
        return super().complete(given, form, self.stem or name, settable)

    def length(self, usual: int) -> int:
        if not self.is_long:
            return usual
        return usual + 1 if self.rank is None else _LONG + self.rank % _LONG

    @property
    def truth(self) -> bool:
        return self.is_other and self.rank is not None

    def number(self, name: str) -> int:
        """Small, since programs count up to it."""
        return 2 + number_for(name) % 97 + 100 * self.is_other

    def text(self, name: str, key: str) -> str:
        plain = name if key == "name" else f"{name}-{key}"
        if self.is_other:  # at both ends, since programs cut
            end = f"{number_for(plain) % 16**6:06x}"
            plain = f"{end}-{plain}-{end}" + "x" * (self.rank is None)
        if key.lower().endswith("json"):
            return json.dumps({"madeUp": plain})
        shaped = self._shaped(plain, key)
        return shaped.replace(*ARN_PLACES) if self.is_other else shaped

    def make(self, form: Form, name: str, key: str, inside: tuple[Form, ...] = ()) -> object:
        kind, item, path = form.kind, form.child(), f"{name}-{key}"
        if kind == "object":
            return self._object(form, path, inside)
        if kind in ("int", "float"):
            return self.number(path)
        if kind == "bool":
            return self.truth
        if kind == "map" and len(inside) < 2:
            if item.kind in ("str", "any"):
                self.maps[only := self.text(path, "key")] = lambda each: self.text(path, each)
                return {only: self.text(path, "value")}
            return {self.text(path, "key"): self.make(item, path, "value", inside)}
        usual = super().make(form, name, key, inside)
        if type(usual) is list and usual and not (inside and item.kind == "object"):
            more = range(len(usual), self.length(len(usual)))
            return usual + [self.make(item, name, f"{key}-{n}", inside) for n in more]
        return usual

    def vary(self, mocked: object, key: str) -> Any:
        """A mock's value with its form kept, and its origin in all its parts."""
        step = 1 + (self.rank or 0)

        def varied(leaf: object) -> object:
            if type(leaf) is str:
                return self.text(f"{self.stem}-{number_for(leaf) % 16**4:x}", key)
            if type(leaf) is bool:
                return leaf ^ self.truth
            return leaf + step if isinstance(leaf, int | float) else leaf

        if type(mocked) is dict:
            return {each: self.vary(item, each) for each, item in mocked.items()}
        if type(mocked) is list:
            items = mocked + mocked[-1:] * (self.is_long * step)
            return [self.vary(item, f"{key}-{n}") for n, item in enumerate(items)]
        return rewrite(mocked, varied)


class OpenMap(dict[str, Any]):
    """A map whose keys are not known here, and which therefore has them all."""

    def __init__(self, entries: dict[str, Any], lookup: Lookup) -> None:
        super().__init__(entries)
        self._lookup = lookup

    def __missing__(self, key: str) -> Any:
        if (value := self._lookup(key)) is None:
            raise KeyError(key)
        return value

    def __contains__(self, key: object) -> bool:
        return super().__contains__(key) or self._lookup(str(key)) is not None

    def get(self, key: str, default: Any = None) -> Any:
        return self[key] if self.__contains__(key) else default

    def __reduce__(self) -> Any:
        return dict, (dict(self),)


class Anything(str):
    """Stands for a value of no declared type: text that also serves as a list, map or number."""

    _maker: Traced
    _items: list[str] | None = None

    @classmethod
    def of(cls, maker: Traced, name: str, key: str) -> Anything:
        made = cls(maker.text(name, key))
        made._maker = maker
        return made

    def _part(self, key: object) -> Anything:
        return self.of(self._maker, str(self), str(key))

    def __iter__(self) -> Iterator[str]:
        every = map(self._part, range(self._maker.length(SCALARS_IN_A_LIST)))
        return every if self._items is None else iter(self._items)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __getitem__(self, key: Any) -> Anything:
        if isinstance(key, slice):
            part = self._part(f"{key.start or 0}-to-{key.stop}-{key.step or 1}")
            part._items = list(self)[key]
            return part
        return self._part(key)

    def get(self, key: object, default: object = None) -> Anything:
        return self._part(key)

    def keys(self) -> list[str]:
        return list(self)

    def values(self) -> list[Anything]:
        return list(map(self._part, self))

    def items(self) -> list[tuple[str, Anything]]:
        return list(zip(self, self.values(), strict=True))

    def split(self, sep: str | None = None, maxsplit: Any = -1) -> Any:
        parts = super().split(sep, maxsplit)
        return parts if len(parts) > 1 else self._part(f"split-{number_for(str(sep)) % 256:x}")

    def __add__(self, other: Any) -> Any:
        return [*self, *other] if isinstance(other, list) else super().__add__(other)

    def __radd__(self, other: Any) -> Any:
        return [*other, *self] if isinstance(other, list) else NotImplemented

    def __int__(self) -> int:
        return self._maker.number(self)

    def __float__(self) -> float:
        return float(int(self))

    def __reduce__(self) -> Any:
        return str, (str(self),)
