"""The secret values that a run knows, and their removal from text."""

from __future__ import annotations

import contextlib
import json
import re
from typing import Any

from pulumi_like._protocol.values import OutputValue, Secret, StringAsset

MASK = "[secret]"

# A shorter secret is masked only as a whole word; inside words it would garble every message.
_SHORT = 4


class Secrets:
    def __init__(self) -> None:
        # Taken apart only when something is printed, which in most runs is never.
        self._values: list[Any] = []
        self._texts: set[str] = set()
        self._longest_first: list[str] = []

    def add(self, value: Any) -> None:
        self._values.append(value)

    def mask(self, text: str, short_ones: bool = True) -> str:
        if self._values:
            self._collect()
        for secret in self._longest_first:
            if secret not in text:
                continue
            if len(secret) >= _SHORT:
                text = text.replace(secret, "\0")
            elif short_ones:
                text = re.sub(rf"(?<!\w){re.escape(secret)}(?!\w)", "\0", text)
        return text.replace("\0", MASK)

    def _collect(self) -> None:
        seen: dict[int, Any] = {}
        while self._values:
            value = self._values.pop()
            if value is None or isinstance(value, bool) or id(value) in seen:
                continue
            seen[id(value)] = value
            if isinstance(value, str):
                self._add_text(value)
            elif isinstance(value, bytes):
                self._add_text(value.decode(errors="replace"))
            elif isinstance(value, int | float):
                self._texts.add(str(value))
            elif isinstance(value, dict):
                self._values.extend(dict.values(value))
            elif isinstance(value, list | tuple | set | frozenset):
                self._values.extend(value)
            elif isinstance(value, Secret | OutputValue):
                self._values.append(value.value)
            elif isinstance(value, StringAsset):
                self._values.append(value.text)
        self._longest_first = sorted(self._texts - {""}, key=len, reverse=True)

    def _add_text(self, text: str) -> None:
        """The text, as it is and as messages quote it, and each of its longer lines."""
        self._texts.update((text.strip(), repr(text)[1:-1], json.dumps(text)[1:-1]))
        self._texts.update(line.strip() for line in text.splitlines() if len(line.strip()) >= 16)

    def add_config(self, text: str) -> None:
        """A secret setting, which may be the JSON text of a structure."""
        self.add(text)
        if text.startswith(("{", "[")):
            with contextlib.suppress(ValueError, RecursionError):
                self.add(json.loads(text))
