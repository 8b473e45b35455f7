"""Keeping a value secret after a transform has taken it out of its Output.

`await secret.future()` gives an ordinary Python value, which cannot carry secrecy. So each call of
a transform records the secrets that it reads, and what it writes is compared with them.
"""

from __future__ import annotations

from contextvars import ContextVar
from typing import Any

from pulumi_like._protocol.values import OutputValue, Secret, contains_secret
from pulumi_like._runtime.secrets import Secrets, leaves_of

#: Inside a transform: each secret value that it has taken out, and whether with `Output.unsecret`.
READS: ContextVar[list[tuple[Any, bool]] | None] = ContextVar("pulumi_like_reads", default=None)


def note_read(value: Any, on_purpose: bool = False) -> None:
    """Record that the calling transform, if there is one, has a secret's bare value."""
    reads = READS.get()
    if reads is not None:
        reads.append((value, on_purpose))


class ReadSecrets:
    """Decides which writes of one call of a transform must be secret."""

    def __init__(self, reads: list[tuple[Any, bool]]) -> None:
        self._secrets = Secrets()
        self._public = [value for value, on_purpose in reads if on_purpose]
        for leaf in leaves_of([value for value, on_purpose in reads if not on_purpose]):
            if isinstance(leaf, str):
                self._secrets.add_config(leaf)
            else:
                self._secrets.add(leaf)

    @classmethod
    def of_caller(cls) -> ReadSecrets | None:
        """None unless the calling transform has read a secret."""
        reads = READS.get()
        return cls(reads) if reads and not all(on_purpose for _, on_purpose in reads) else None

    def must_hide(self, before: Any, after: Any) -> bool:
        """Whether the plain value `after`, written over `before`, holds or replaces a secret."""
        bare = after.value if type(after) is OutputValue else after
        if _is_secret(after) or bare in self._public:
            return False
        replaces = _is_secret(before) or (contains_secret(before) and not contains_secret(after))
        return replaces or self.occur_in(after)

    def occur_in(self, plain: Any) -> bool:
        """Whether a secret that was read is in a part of a plain value that is not secret."""
        waiting = [plain]
        while waiting:
            value = waiting.pop()
            if _is_secret(value) or value in self._public:
                continue
            if type(value) is OutputValue:
                waiting.append(value.value)
            elif type(value) is dict:
                waiting += (*value, *value.values())
            elif type(value) is list:
                waiting += value
            elif any(self._secrets.occur_in(str(leaf)) for leaf in leaves_of(value)):
                return True
        return False


def as_secret(plain: Any) -> Any:
    """A plain value as a secret, with the dependencies that it has."""
    if type(plain) is OutputValue:
        return OutputValue(plain.value, True, plain.dependencies)
    return plain if type(plain) is Secret else Secret(plain)


def _is_secret(plain: Any) -> bool:
    return type(plain) is Secret or (type(plain) is OutputValue and plain.secret)
