"""Noticing that a test misspelt a setting or a stack, and so tested something else."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping

from pulumi_like._protocol.spelling import nearest

_ALIKE = 0.8


class WatchedConfig(dict[str, str]):
    """A run's configuration, which remembers the keys that the program asked for."""

    def __init__(self, values: Mapping[str, str], origins: Mapping[str, list[str]]) -> None:
        super().__init__(values)
        self._origins = origins
        self.asked: set[str] = set()

    def __contains__(self, key: object) -> bool:
        self.asked.add(str(key))
        return super().__contains__(key)

    def ciphertexts(self, project: str) -> dict[str, list[str]]:
        """The origins of the encrypted settings that the program or a provider may have read."""
        read = (
            key for key in self._origins if key in self.asked or not key.startswith(f"{project}:")
        )
        return {key: self._origins[key] for key in read}

    def mistakes(self, given: Iterable[str]) -> Iterator[str]:
        """A note for each given key that nobody read, if one like it was asked for in vain."""
        missed = {_bare(key).lower(): key for key in self.asked - self.keys()}
        for key in given:
            if key not in self.asked and (meant := nearest(_bare(key).lower(), missed, _ALIKE)):
                yield f"config[{key!r}] is never read. Did you mean {missed[meant]!r}?"


def stack_slips(stack: str, with_files: Collection[str]) -> Iterator[str]:
    if with_files and stack not in with_files and (meant := nearest(stack, with_files, _ALIKE)):
        yield f"the stack {stack!r} has no configuration file. Did you mean {meant!r}?"


def _bare(key: str) -> str:
    return key.rpartition(":")[2]
