"""The forms in which a secret may appear in a text, and the search for them."""

from __future__ import annotations

import base64
import bisect
import contextlib
import dataclasses
import itertools
import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from urllib.parse import quote, quote_plus, unquote

from pulumi_like._protocol.values import OutputValue, Secret, StringAsset

Leaf = str | bytes | float

#: A shorter secret counts only as a whole word; inside words it would be found everywhere.
SHORT = 4
#: This much of a secret's start, or a line of it this long, counts too: messages cut values.
TELLING = 16
# Larger values are not searched for in their encoded forms.
_LARGE = 100_000
_XML = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
# As a shell, YAML or SQL, Python, and three escapers of markup write it.
_ESCAPES = [
    str.maketrans(escapes)
    for escapes in (
        *({"'": quoted} for quoted in ("'\"'\"'", "'\\''", "''")),
        {"'": "\\'", "\\": "\\\\"},
        _XML,
        _XML | {"'": "&#x27;", '"': "&quot;"},
        _XML | {"'": "&#39;", '"': "&#34;"},
    )
]
_JSON_FOR_HTML = {ord(each): f"\\u{ord(each):04x}" for each in "&<>'"}
_URL_PASSWORD = re.compile(r"://[^\s/:]*:([^\s/]+)@")


def leaves_of(value: object) -> Iterator[Leaf]:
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
            waiting.extend(_contents_of(value))


def _contents_of(value: object) -> Iterable[object]:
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


def structure_in(text: str) -> object:
    """The list or the map that a JSON text holds, or None."""
    with contextlib.suppress(ValueError, RecursionError):
        return json.loads(text) if text.lstrip().startswith(("{", "[")) else None
    return None


def parts_of(leaf: Leaf) -> Iterator[Leaf]:
    """What code takes out of a secret text: the fields of its JSON, and the passwords of URLs."""
    if not isinstance(leaf, str):
        return
    if (structure := structure_in(leaf)) is None:
        for password in _URL_PASSWORD.findall(leaf):
            yield from (password, unquote(password))
    for field in leaves_of(structure):
        yield from (field, *parts_of(field))


def _bytes_of(value: str | bytes) -> bytes:
    return value if isinstance(value, bytes) else value.encode(errors="backslashreplace")


def forms_of(value: Leaf) -> Iterator[str]:
    """A value as it is, as messages and URLs quote it, in base64, and each of its longer lines."""
    if isinstance(value, int | float):
        with contextlib.suppress(ValueError):  # an integer too long to print
            yield str(value)
        return
    raw = _bytes_of(value)
    text = value.decode(errors="replace") if isinstance(value, bytes) else str.__str__(value)
    yield text.strip()
    yield from (line for line in map(str.strip, text.splitlines()) if len(line) >= TELLING)
    if text.strip() and len(raw) <= _LARGE:
        yield from (repr(text)[1:-1], ascii(text)[1:-1], json.dumps(text)[1:-1], repr(raw)[2:-1])
        if len(text) >= SHORT:
            yield from (text.translate(escapes) for escapes in _ESCAPES)
            yield json.dumps(text)[1:-1].translate(_JSON_FOR_HTML)
            yield from (quote(raw), quote(raw, safe=""), quote_plus(raw))
            yield base64.b64encode(raw).decode().rstrip("=")


def forms_inside_base64(value: Leaf) -> Iterator[str]:
    """What the base64 of a longer text shows of a value, wherever in that text the value starts."""
    raw = _bytes_of(value if isinstance(value, str | bytes) else "")
    for shift in range(3 if len(raw) <= _LARGE else 0):
        # Each character holds six bits. Those at the two ends also hold a neighbour's.
        first, end = -(-shift * 8 // 6), (shift + len(raw)) * 8 // 6
        if end - first >= 2 * SHORT:
            for encode in (base64.b64encode, base64.urlsafe_b64encode):
                yield encode(bytes(shift) + raw)[first:end].decode()


def as_word(text: str) -> str:
    """The pattern of a text that is no part of a longer word."""
    return rf"(?<!\w){re.escape(text)}(?!\w)"


class Forms:
    """Texts, to be found in others even where they are cut short."""

    def __init__(self) -> None:
        #: By how they begin. Each list is sorted.
        self._forms: dict[str, list[str]] = {}
        #: The lengths of those beginnings.
        self._lengths: set[int] = set()
        self._sorted_starts: list[str] = []

    def __iter__(self) -> Iterator[str]:
        return itertools.chain.from_iterable(self._forms.values())

    def update(self, texts: Iterable[str]) -> None:
        for form in set(filter(None, texts)):
            forms = self._forms.setdefault(form[:TELLING], [])
            place = bisect.bisect_left(forms, form)
            if forms[place : place + 1] != [form]:
                forms.insert(place, form)
            self._lengths.add(min(len(form), TELLING))

    def spans(self, text: str, short_ones: bool) -> list[tuple[int, int]]:
        """Where each one begins and ends in a text."""
        starts = self._starts_in(text)
        return [span for start in starts for span in self._spans(start, text, short_ones)]

    def open_end(self, text: str) -> int:
        """From where on the end of a text is too short to tell whether one of them starts there."""
        starts = self._sorted_starts
        if len(starts) < len(self._forms):
            starts += itertools.islice(reversed(self._forms), len(self._forms) - len(starts))
            starts.sort()
        for begin in range(max(0, len(text) - TELLING), len(text)):
            place = bisect.bisect_left(starts, text[begin:])
            if place < len(starts) and starts[place].startswith(text[begin:]):
                return begin
        return len(text)

    def _starts_in(self, text: str) -> list[str]:
        """Takes time in proportion to the text or to the number of secrets, whichever is less."""
        if len(self._forms) <= len(text) * len(self._lengths):
            return [start for start in self._forms if start in text]
        pieces = {text[i : i + length] for length in self._lengths for i in range(len(text))}
        return [piece for piece in pieces if piece in self._forms]

    def _spans(self, start: str, text: str, short_ones: bool) -> Iterator[tuple[int, int]]:
        if len(start) < SHORT:
            found = re.finditer(as_word(start), text) if short_ones else ()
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


def _place_among(forms: list[str], text: str, begin: int) -> int:
    """Where `text[begin:]` would go in a sorted list, without copying all of it."""
    return bisect.bisect_left(forms, True, key=lambda form: form > text[begin : begin + len(form)])


def _shared_length(form: str, text: str, begin: int) -> int:
    if text.startswith(form, begin):
        return len(form)
    pairs = zip(form, text[begin : begin + len(form)], strict=False)
    return sum(1 for _ in itertools.takewhile(lambda pair: pair[0] == pair[1], pairs))
