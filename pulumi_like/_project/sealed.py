"""A record that workers get, which should not need a YAML parser."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, repr=False)
class Sealed:
    """The settings whose values are not at hand, in a form that tells them apart."""

    #: As in `StackConfig.values`, but each placeholder ends in `-` and its origin.
    texts: Mapping[str, str] = field(default_factory=dict)
    #: The digests of a setting's ciphertexts, or of its key if ESC may supply it.
    origins: Mapping[str, list[str]] = field(default_factory=dict)
    #: A digest of the stack's ESC environments, if it has any.
    environment: str = ""
