"""Noticing that a test misspelt a setting or a stack, and so tested something else."""

from __future__ import annotations

import difflib
from collections.abc import Collection, Iterable, Iterator, Mapping

_ALIKE = 0.8


class WatchedConfig(dict[str, str]):
    """A run's configuration, which remembers the keys that the program asked for."""

    def __init__(self, values: Mapping[str, str]) -> None:
        super().__init__(values)
        self.asked: set[str] = set()

    def __contains__(self, key: object) -> bool:
        self.asked.add(str(key))
        return super().__contains__(key)

    def slips(self, given: Iterable[str]) -> Iterator[str]:
        """A note for each given key that nobody read, if one like it was asked for in vain."""
        missed = {_bare(key).lower(): key for key in self.asked - self.keys()}
        for key in given:
            if key not in self.asked and (nearest := _nearest(_bare(key).lower(), missed)):
                yield f"config[{key!r}] is never read. Did you mean {missed[nearest]!r}?"


def stack_slips(stack: str, with_files: Collection[str]) -> Iterator[str]:
    if stack not in with_files and (nearest := _nearest(stack, with_files)):
        yield f"the stack {stack!r} has no configuration file. Did you mean {nearest!r}?"


def _bare(key: str) -> str:
    return key.rpartition(":")[2]


def _nearest(word: str, known: Iterable[str]) -> str | None:
    return next(iter(difflib.get_close_matches(word, known, 1, _ALIKE)), None)
