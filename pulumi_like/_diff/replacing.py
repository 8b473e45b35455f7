"""What a change of inputs does to a resource, by a node in the form that `_tables` describes."""

from __future__ import annotations

import ipaddress
import json
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from pulumi_like._diff.values import Comparer, bare, holds_secret
from pulumi_like._protocol.paths import Path, overlaps
from pulumi_like._tables import Node, has_members, letters_in, member

Inputs = dict[str, Any]

_CHANGED, _ADDED, _REMOVED = range(3)
_PLAIN = (str, int, float, bool)


class Effect(NamedTuple):
    #: It never goes into a secret.
    path: Path
    #: One of a node's letters.
    letter: str


class Effects:
    """The effects of the differences between a resource's old and new inputs."""

    def __init__(
        self,
        comparer: Comparer,
        old: Inputs,
        new: Inputs,
        settings: Inputs,
        made_up: Collection[Path],
    ) -> None:
        """`settings` are those of its provider. No test trusts the values at `made_up`."""
        self._made_up = made_up
        self._comparer, self._old, self._new, self._settings = comparer, old, new, settings

    def of(self, key: str, tables: Sequence[Node]) -> list[Effect]:
        """Of one input. Any table may say that it replaces; else the first that knows decides."""
        old, new = self._old.get(key), self._new.get(key)
        found = [list(self._walk(member(table, key), old, new, (key,))) for table in tables]
        replacing = [each for effects in found for each in effects if each.letter == "r"]
        known = (effects for effects in found if all(each.letter != "?" for each in effects))
        return replacing or next(known, found[0] if found else [Effect((key,), "?")])

    def _walk(self, node: Node, old: Any, new: Any, path: Path) -> Iterator[Effect]:
        doubt = self._comparer.whole(old, new)
        if doubt is None:
            return
        for effect in self._changed(node, bare(old), bare(new), path):
            letter = "d" if doubt and effect.letter == "r" else effect.letter
            yield Effect(path if holds_secret(old) or holds_secret(new) else effect.path, letter)

    def _changed(self, node: Node, old: Any, new: Any, path: Path) -> Iterator[Effect]:
        kinds = {type(old), type(new)} - {type(None)}
        if kinds == {list} and "#" in node:
            old, new = self._without(old, new), self._without(new, old)
            if not (old or new):
                return
        if not has_members(node):
            yield Effect(path, self._letter(node, old, new, path))
        elif kinds == {list}:
            for n, pair in enumerate(zip_longest(old or (), new or ())):
                yield from self._walk(node, *pair, (*path, n))
        elif kinds == {dict}:
            if old is None or new is None:
                yield Effect(path, node[""][_ADDED if old is None else _REMOVED])
            old, new = old or {}, new or {}
            for key in old | new:
                yield from self._walk(member(node, key), old.get(key), new.get(key), (*path, key))
        else:  # as when one side is not known
            yield Effect(path, _common(letters_in(node)))

    def _without(self, items: list[Any] | None, others: list[Any] | None) -> list[Any]:
        same = self._comparer.whole
        return [a for a in items or () if not any(same(a, b) is None for b in others or ())]

    def _is_real(self, path: Path) -> bool:
        return not any(overlaps(each, path) for each in self._made_up)

    def _letter(self, node: Node, old: Any, new: Any, path: Path) -> str:
        old, new = (node.get("=") if each is None else each for each in (old, new))
        if type(old) in _PLAIN and old == new:
            return "u"
        if "?" in node and not self._is_real(path):
            return "d"
        if "?" in node and (letter := self._tested(old, new, node["?"])):
            return letter
        letters: str = node[""]
        if old is None or new is None:
            # Most providers take an empty value, zero or false for none.
            letter = letters[_ADDED if old is None else _REMOVED]
            return "d" if letter == "r" and not (old or new) else letter
        if type(old) is list and type(new) is list and len(old) != len(new):
            return _common({letters[_CHANGED], *(set(letters) & {"r"})})
        return letters[_CHANGED]

    def _tested(self, old: Any, new: Any, test: str | list[Any]) -> str:
        """A test is its name, an argument, and a letter or a further test for yes and for no.

        It gives no letter if the values that it needs are not known.
        """
        if isinstance(test, str):
            return test
        name, argument, yes, no = test
        if name in ("beside", "setting"):
            sides = (self._old, self._new) if name == "beside" else (self._settings,)
            values = [bare(side.get(argument[0])) for side in sides]
            is_plain = all(each is None or type(each) in _PLAIN for each in values)
            if not is_plain or not self._is_real((argument[0],)):
                return ""
            return self._tested(old, new, yes if set(values) & set(argument[1]) else no)
        if type(old) not in _PLAIN or type(new) not in _PLAIN:
            return ""
        try:
            return self._tested(old, new, yes if _TESTS[name](old, new, argument) else no)
        except (ValueError, TypeError):
            return ""


def _common(letters: set[str]) -> str:
    return "?" if "?" in letters else "d" if len(letters) > 1 else next(iter(letters))


def _grows(old: Any, new: Any, order: list[str] | None) -> bool:
    """In a given order, or else as numbers or versions."""

    def rank(value: Any) -> list[float]:
        if order or type(value) is not str:
            return [order.index(value) if order else value]
        return [int(piece) for piece in re.split(r"[._]", re.sub(r"^[A-Z]+_", "", value))]

    return rank(old) <= rank(new)


def _keeps(old: str, new: str, pattern: str) -> bool:
    return re.findall(pattern, old) == re.findall(pattern, new)


def _widens(old: str, new: str, _: None) -> bool:
    return ipaddress.IPv4Network(old).subnet_of(ipaddress.IPv4Network(new))


def _appends(old: str, new: str, unless: list[str]) -> bool:
    """A JSON list only gains items, of which none has this key and value."""
    before, after = json.loads(old), json.loads(new)
    added = (dict(item).get(unless[0]) for item in after if item not in before)
    return all(item in after for item in before) and unless[1] not in added


_TESTS: dict[str, Callable[[Any, Any, Any], bool]] = {
    "appends": _appends,
    "grows": _grows,
    "keeps": _keeps,
    "widens": _widens,
    "becomes": lambda _, new, values: new in values,
}
