"""Keeps a value secret after a transform has taken it out of its Output.

Normally secrecy travels with the Output: every step in `output_steps` copies the secret flag from
its sources to its result, and the serializer wraps a flagged value in `Secret` for the engine.
Separately, `_protocol/masking.py` masks known secrets in messages.

A transform can break that chain. `await secret.future()` returns an ordinary Python value, which
has no flag, and the transform may write it into another input. The engine would then store the
secret as plain text. This module closes the gap in two steps:

1. While a transform runs, `Output.future` records each secret value that it returns in `READS`.
2. When the transform's edits are written back, `ReadSecrets.must_hide` checks each one. A written
   value is made secret if it contains any text or number from a secret that was read, or if it
   replaces a secret.

The second condition covers derived values, such as an encoded password written over the original. A
derived value that is written to some other property cannot be recognised, and stays plain. That
condition also holds for a rule that has only tested a secret, since its choice tells of the value.

`Output.unsecret` is recorded as a deliberate read, so exactly that value may be written as plain
text. A transform that reads no secret is not checked at all.
"""

from __future__ import annotations

from contextvars import ContextVar

from pulumi_like._protocol.masking import Secrets, leaves_of
from pulumi_like._protocol.values import OutputValue, Secret, contains_secret

#: The secret values that the running transform has read, each with whether `Output.unsecret` was
#: used. None outside a transform.
READS: ContextVar[list[tuple[object, bool]] | None] = ContextVar("pulumi_like_reads", default=None)


def note_read(value: object, on_purpose: bool = False) -> None:
    """Record that the calling transform, if there is one, has a secret's bare value."""
    reads = READS.get()
    if reads is not None:
        reads.append((value, on_purpose))


def hide_replacements() -> None:
    """Keep secret whatever the calling transform writes over a secret."""
    note_read(None)


class ReadSecrets:
    """Decides which writes of one call of a transform must be secret."""

    def __init__(self, reads: list[tuple[object, bool]]) -> None:
        self._secrets = Secrets()
        self._public = [value for value, on_purpose in reads if on_purpose]
        for leaf in leaves_of([value for value, on_purpose in reads if not on_purpose]):
            if isinstance(leaf, str):
                self._secrets.add_config(leaf)
            else:
                self._secrets.add(leaf)

    @classmethod
    def of_caller(cls) -> ReadSecrets | None:
        """Return the calling transform's reads, or None if it has read no secret."""
        reads = READS.get()
        return cls(reads) if reads and not all(on_purpose for _, on_purpose in reads) else None

    def must_hide(self, before: object, after: object) -> bool:
        """Whether the plain value `after`, written over `before`, holds or replaces a secret."""
        bare = after.value if type(after) is OutputValue else after
        if _is_secret(after) or bare in self._public:
            return False
        replaces = _is_secret(before) or (contains_secret(before) and not contains_secret(after))
        return replaces or self.occur_in(after)

    def occur_in(self, plain: object) -> bool:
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


def as_secret(plain: object) -> Secret | OutputValue:
    """Mark a plain value as secret, keeping its dependencies."""
    if type(plain) is OutputValue:
        return OutputValue(plain.value, True, plain.dependencies)
    return plain if type(plain) is Secret else Secret(plain)


def _is_secret(plain: object) -> bool:
    return type(plain) is Secret or (type(plain) is OutputValue and plain.secret)
