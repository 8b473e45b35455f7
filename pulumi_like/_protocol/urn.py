"""URNs: `urn:pulumi:<stack>::<project>::<ancestor types and own type>::<name>`."""

from __future__ import annotations

from typing import NamedTuple

STACK_TYPE = "pulumi:pulumi:Stack"
STACK_REFERENCE = "pulumi:pulumi:StackReference"
PROVIDER_PREFIX = "pulumi:providers:"
_PREFIX = "urn:pulumi:"


class UrnError(ValueError):
    """A text is not a URN."""


class Urn(NamedTuple):
    """The parts of a URN."""

    stack: str
    project: str
    qualified_type: str
    name: str

    @property
    def type(self) -> str:
        """The resource's own type, without its ancestors'."""
        return self.qualified_type.rpartition("$")[2]


def parse(urn: str) -> Urn:
    """Split a URN. The name may itself contain `::`."""
    parts = urn.split("::", 3)
    if len(parts) != 4 or not urn.startswith(_PREFIX):
        raise UrnError(f"{urn!r} is not a URN")
    return Urn(parts[0][len(_PREFIX) :], parts[1], parts[2], parts[3])


def build(stack: str, project: str, parent: str, type_: str, name: str) -> str:
    """The URN that the engine gives a resource whose parent has the URN `parent`, if any."""
    if parent:
        ancestry = parent.split("::", 3)[2]
        if ancestry != STACK_TYPE:
            type_ = f"{ancestry}${type_}"
    return f"{_PREFIX}{stack}::{project}::{type_}::{name}"


def package_of(token: str) -> str:
    """The package that a type or function token belongs to; for a provider, the one it serves."""
    if token.startswith(PROVIDER_PREFIX):
        return token[len(PROVIDER_PREFIX) :]
    return token.partition(":")[0]
