"""What can be wrong with a class, and with a value."""

from __future__ import annotations

from typing import NamedTuple

from pulumi_like._protocol.paths import format_path

#: Field names, map keys and list indexes, from the outside in.
Path = tuple[str | int, ...]


class DefinitionError(TypeError):
    """A provider's class or function is declared in a way that cannot be served.

    The message names the declaration, for example a field of an unsupported type.
    """


class Issue(NamedTuple):
    """Something wrong with a value. The message never shows the value, which may be secret."""

    path: Path
    message: str

    def __str__(self) -> str:
        return f"{format_path(self.path)}: {self.message}" if self.path else self.message
