"""The secret values that a run knows, and their removal from text."""

from __future__ import annotations

import base64
import bisect
import contextlib
import dataclasses
import itertools
import json
import os
import re
import threading
from collections.abc import Iterable, Iterator, Mapping
from urllib.parse import quote, quote_plus

from pulumi_like._protocol.values import OutputValue, Secret, StringAsset

MASK = "[secret]"

# A shorter secret is masked only as a whole word; inside words it would garble every message.
_SHORT = 4
# This much of a secret's start, or a line of it this long, is masked too: messages cut values.
_TELLING = 16
# Larger values are not searched for in their encoded forms.
_LARGE = 100_000


class Secrets:
    """Any thread may use it."""

    def __init__(self) -> None:
        # Taken apart only when something is printed, which in most runs is never.
        self._values: list[object] = []
        #: Every form in which a secret may appear, by how it begins. Each list is sorted.
        self._forms: dict[str, list[str]] = {}
        #: The lengths of those beginnings.
        self._lengths: set[int] = set()
        self._lock = threading.RLock()

    def __bool__(self) -> bool:
        return bool(self._values or self._forms)

    def add(self, value: object) -> None:
        """A secret. Of a collection, each text and number in it is one."""
        self._values.append(value)

    def add_config(self, text: str) -> None:
        """A secret setting, which may be the JSON text of a structure."""
        self.add(text)
        self.add(_structure_in(text))

    def add_with_json(self, value: object) -> None:
        """A secret that a check has in its hands, and whose JSON texts it may take apart.

        Their short parts are left out, since a `1` there would garble every message.
        """
        self.add(value)
        for leaf in leaves_of(value):
            if isinstance(leaf, str):
                parts = leaves_of(_structure_in(leaf))
                self.add([part for part in parts if len(str(part)) >= _SHORT])

    def known(self) -> list[str]:
        """Each secret as text, in every form that is masked."""
        with self._lock:
            self._collect()
            return [form for forms in self._forms.values() for form in forms]

    def occur_in(self, text: str) -> bool:
        """Whether `mask` would find a secret in a text."""
        return self.mask(text) != text

    def mask(self, text: str, short_ones: bool = True) -> str:
        """`text` with `MASK` for each secret. `short_ones` are those of under 4 characters."""
        with self._lock:
            self._collect()
            starts = self._starts_in(text)
            spans = [span for start in starts for span in self._spans(start, text, short_ones)]
        # Secrets may overlap, so all are found before any is replaced.
        parts, done = [], 0
        for begin, end in sorted(spans):
            if begin >= done:
                parts += [text[done:begin], MASK]
            done = max(done, end)
        return "".join(parts) + text[done:]

    def _starts_in(self, text: str) -> list[str]:
        """Takes time in proportion to the text or to the number of secrets, whichever is less."""
        if len(self._forms) <= len(text) * len(self._lengths):
            return [start for start in self._forms if start in text]
        pieces = {text[i : i + length] for length in self._lengths for i in range(len(text))}
        return [piece for piece in pieces if piece in self._forms]

    def _spans(self, start: str, text: str, short_ones: bool) -> Iterator[tuple[int, int]]:
        if len(start) < _SHORT:
            found = re.finditer(rf"(?<!\w){re.escape(start)}(?!\w)", text) if short_ones else ()
            yield from (match.span() for match in found)
            return
        forms, begin = self._forms[start], text.find(start)
        while begin >= 0:
            # The form that shares most with the text sorts next to it.
            place = _place_among(forms, text, begin)
            nearest = forms[max(0, place - 1) : place + 1]
            length = max(_shared_length(form, text, begin) for form in nearest)
            yield begin, begin + length
            begin = text.find(start, begin + max(1, length - len(start)))

    def _collect(self) -> None:
        values = [self._values.pop() for _ in range(len(self._values))]
        for form in {form for leaf in leaves_of(values) for form in _forms_of(leaf) if form}:
            forms = self._forms.setdefault(form[:_TELLING], [])
            place = bisect.bisect_left(forms, form)
            if forms[place : place + 1] != [form]:
                forms.insert(place, form)
            self._lengths.add(min(len(form), _TELLING))


def _structure_in(text: str) -> object:
    """The list or the map that a JSON text holds, or None."""
    with contextlib.suppress(ValueError, RecursionError):
        return json.loads(text) if text.startswith(("{", "[")) else None
    return None


def leaves_of(value: object) -> Iterator[str | bytes | float]:
    """The texts and numbers in a value, at any depth."""
    waiting = [value]
    seen: dict[int, object] = {}
    while waiting:
        value = waiting.pop()
        if value is None or isinstance(value, bool) or id(value) in seen:
            continue
        seen[id(value)] = value
        if isinstance(value, str | bytes | int | float):
            yield value
        else:
            waiting.extend(_parts_of(value))


def _place_among(forms: list[str], text: str, begin: int) -> int:
    """Where `text[begin:]` would go in a sorted list, without copying all of it."""
    return bisect.bisect_left(forms, True, key=lambda form: form > text[begin : begin + len(form)])


def _shared_length(form: str, text: str, begin: int) -> int:
    if text.startswith(form, begin):
        return len(form)
    pairs = zip(form, text[begin : begin + len(form)], strict=False)
    return sum(1 for _ in itertools.takewhile(lambda pair: pair[0] == pair[1], pairs))


def _parts_of(value: object) -> Iterable[object]:
    if isinstance(value, dict):
        return tuple(dict.values(value))
    if isinstance(value, Mapping):
        return tuple(value.values())
    if isinstance(value, list | tuple | set | frozenset):
        return value
    if isinstance(value, Secret | OutputValue):
        return [value.value]
    if isinstance(value, StringAsset):
        return [value.text]
    if isinstance(value, os.PathLike):
        return [os.fspath(value)]
    if dataclasses.is_dataclass(value):
        return [getattr(value, field.name, None) for field in dataclasses.fields(value)]
    # The classes of provider SDKs that are not dictionaries.
    typed = any(hasattr(type(value), f"_pulumi_{side}_type") for side in ("input", "output"))
    return tuple(vars(value).values()) if typed else ()


def _forms_of(value: str | bytes | float) -> Iterator[str]:
    """A value as it is, as messages and URLs quote it, in base64, and each of its longer lines."""
    if isinstance(value, int | float):
        with contextlib.suppress(ValueError):  # an integer too long to print
            yield str(value)
        return
    raw = value if isinstance(value, bytes) else value.encode(errors="backslashreplace")
    text = value.decode(errors="replace") if isinstance(value, bytes) else str.__str__(value)
    yield text.strip()
    yield from (line for line in map(str.strip, text.splitlines()) if len(line) >= _TELLING)
    if text.strip() and len(raw) <= _LARGE:
        yield from (repr(text)[1:-1], ascii(text)[1:-1], json.dumps(text)[1:-1], repr(raw)[2:-1])
        if len(text) >= _SHORT:
            yield from (quote(raw), quote(raw, safe=""), quote_plus(raw))
            yield base64.b64encode(raw).decode().rstrip("=")
