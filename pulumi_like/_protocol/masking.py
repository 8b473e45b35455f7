"""The secrets that a run knows: masking them in text, and marking the values that hold them."""

from __future__ import annotations

import contextlib
import dataclasses
import re
import struct
import threading
from collections.abc import Iterator
from typing import Any

from pulumi_like._protocol.marker import readable
from pulumi_like._protocol.secret_forms import (
    SHORT,
    TELLING,
    Forms,
    Leaf,
    as_word,
    forms_inside_base64,
    forms_of,
    parts_of,
    structure_in,
)
from pulumi_like._protocol.secret_forms import leaves_of as leaves_of
from pulumi_like._protocol.values import Archive, Asset, OutputValue, Secret

MASK = "[secret]"

_WORD = struct.Struct("I")
_LONGEST_STRIDE = 3
_MOST_CLEARED = 2000
_NUMBERS = frozenset({int, float, bool})
_BLOBS = (Asset, Archive)


class Secrets:
    """Any thread may use it."""

    def __init__(self) -> None:
        #: Those that user code has had in the clear.
        self.exposed = Exposed()
        # Taken apart only when that is needed, which in most runs is never.
        self._values: list[object] = []
        self._new_leaves: list[Leaf] = []
        #: Each text and number, and whether it is a secret by itself rather than in a collection.
        self._leaves: dict[Leaf, bool] = {}
        self._forms = Forms()
        #: The forms of what code may take out of them, and of them inside base64.
        self._parts = Forms()
        self._undivided: list[Leaf] = []
        self._lock = threading.RLock()

    def __bool__(self) -> bool:
        return bool(self._values or self._leaves)

    def add(self, value: object) -> None:
        """A secret. Of a collection, each text and number in it is one."""
        self._values.append(value)

    def add_config(self, text: str) -> None:
        """A secret setting, which may be the JSON text of a structure."""
        self.add(text)
        self.add(structure_in(text))

    def discard(self, leaf: Leaf) -> None:
        """A part of a structured setting has turned out to be stored in the clear."""
        with self._lock:
            self._take_apart()
            if self._leaves.get(leaf) is False:
                del self._leaves[leaf]
                self._forms, self._parts = Forms(), Forms()
                self._new_leaves, self._undivided = list(self._leaves), []

    def among(self, value: object, by_themselves: bool = False) -> list[Leaf]:
        """Those texts and numbers of a collection that are secrets."""
        with self._lock:
            self._take_apart()
            is_wanted = self._leaves.get if by_themselves else self._leaves.__contains__
            return list(filter(is_wanted, leaves_of(value)))

    def inside(self, value: object) -> list[str]:
        """The secrets that the texts of a value were put together from."""
        texts = [leaf for leaf in leaves_of(value) if isinstance(leaf, str)]
        with self._lock:
            self._take_apart()
            known = [leaf for leaf in self._leaves if type(leaf) is str and len(leaf) >= SHORT]
        return [secret for text in texts for secret in known if secret in text]

    def known(self) -> list[str]:
        """Each secret as text, in every form that is masked."""
        with self._lock:
            return list(self._searched(False)[0])

    def for_data(self) -> Secrets:
        """Only the whole secrets. A field of their JSON, such as a region, is in other data too."""
        whole = Secrets()
        with self._lock:
            whole._forms = self._searched(False)[0]
        return whole

    def mask(self, text: str, short_ones: bool = True) -> str:
        """`text` made readable, and with `MASK` for each secret.

        `short_ones` are those of under 4 characters, and the parts of secrets. Leave them out for
        names and paths, which they would garble.
        """
        text = readable(text)
        # Secrets may overlap, so all are found before any is replaced.
        parts, done = [], 0
        for begin, end in sorted(self._spans(text, short_ones)):
            if text.find(MASK, max(0, end - len(MASK)), begin + len(MASK)) < 0:
                if begin >= done:
                    parts += [text[done:begin], MASK]
                done = max(done, end)
        return "".join(parts) + text[done:]

    def settled_length(self, text: str) -> int:
        """How much of a text can be masked without knowing what follows it."""
        with self._lock:
            length = min(forms.open_end(text) for forms in self._searched(True))
        for begin, end in sorted(self._spans(text, True), reverse=True):
            if end > length or end == len(text):
                length = min(length, begin)
        return length

    def _spans(self, text: str, short_ones: bool) -> list[tuple[int, int]]:
        with self._lock:
            return [
                at for each in self._searched(short_ones) for at in each.spans(text, short_ones)
            ]

    def _take_apart(self) -> None:
        values = [self._values.pop() for _ in range(len(self._values))]
        new = dict.fromkeys((leaf for leaf in leaves_of(values) if leaf not in self._leaves), False)
        self._new_leaves += new
        self._leaves |= new | {value: True for value in values if type(value) is str}

    def _searched(self, with_parts: bool) -> list[Forms]:
        if self._values or self._new_leaves:
            self._take_apart()
            leaves, self._new_leaves = self._new_leaves, []
            self._forms.update(form for leaf in leaves for form in forms_of(leaf))
            self._undivided += leaves
        while with_parts and self._undivided:
            leaf = self._undivided.pop()
            self._parts.update(forms_inside_base64(leaf))
            for part in parts_of(leaf):
                if len(str(part)) >= SHORT:
                    self._parts.update((*forms_of(part), *forms_inside_base64(part)))
        return [self._forms, self._parts] if with_parts else [self._forms]


class Exposed:
    """Secrets that code has had in the clear, and so may have put into any plain value."""

    def __init__(self) -> None:
        self._seen: set[Leaf] = set()
        #: Byte strings to look for, each under the words that it may cover in a buffer.
        self._by_word: dict[int, list[bytes]] = {}
        #: One in so many words of a buffer is enough to find each of them.
        self._stride = _LONGEST_STRIDE
        #: Those that are too short for that.
        self._small: tuple[bytes, ...] = ()
        #: Short secrets, which count as whole words.
        self._words: tuple[str, ...] = ()
        #: Numbers, and the short texts of a collection, which count as whole values.
        self._equal: set[Leaf] = set()
        #: No shorter text holds one.
        self._shortest = TELLING
        #: Texts that are known to hold none. Most keys and values recur in many resources.
        self._cleared: set[str] = set()
        #: What `Output.unsecret` gave, by `id`: an equal value from elsewhere is still secret.
        self._public: dict[int, object] = {}
        self._lock = threading.RLock()

    def __bool__(self) -> bool:
        return bool(self._seen or self._by_word)

    def add(self, value: object) -> None:
        """A secret, with its parts and in all its forms."""
        with self._lock:
            for leaf in leaves_of(value):
                if leaf not in self._seen:
                    self._seen.add(leaf)
                    for each in (leaf, *parts_of(leaf)):
                        self._add_leaf(each, is_whole=each is value)

    def add_verbatim(self, text: str) -> None:
        """A secret that counts only whole and as it is, and only if chance would not repeat it."""
        if len(text) >= 2 * SHORT:
            with self._lock:
                self._look_for(text)

    def add_public(self, copy: object, original: object) -> None:
        """The very objects of a copy are to stay plain, but for texts that it still shares."""
        shared = {id(each) for each in _keys_and_leaves(original) if isinstance(each, str | bytes)}
        parts = (copy, *_keys_and_leaves(copy))
        self._public.update((id(each), each) for each in parts if id(each) not in shared)

    def _add_leaf(self, leaf: Leaf, is_whole: bool) -> None:
        with contextlib.suppress(ValueError, OverflowError):
            self._equal.add(float(leaf))
        leaf = int(leaf) if isinstance(leaf, float) and leaf.is_integer() else leaf
        for form in {*forms_of(leaf), *forms_inside_base64(leaf)} - {""}:
            if len(form) >= SHORT:
                self._look_for(form[:TELLING])
            else:
                self._words += (as_word(form),) if is_whole else ()
                self._equal.add(form)
                self._shortest, self._cleared = 1, set()

    def _look_for(self, text: str) -> None:
        needle = _utf8(text)
        self._shortest, self._cleared = min(self._shortest, len(text)), set()
        # Wherever 4n + 3 bytes are in a buffer, they cover n of its four-byte words in a row.
        stride = min((len(needle) - 3) // 4, _LONGEST_STRIDE)
        if stride < 1:
            self._small += () if needle in self._small else (needle,)
            return
        for start in range(len(needle) - 4 * stride - 2):  # prefer a place that no other one shares
            others = self._by_word.get(_WORD.unpack_from(needle, start)[0])
            if others is None:
                break
            if others[0] == needle:
                return
        for offset in range(start, start + 4 * stride):
            self._by_word.setdefault(_WORD.unpack_from(needle, offset)[0], []).append(needle)
        self._stride = min(self._stride, stride)

    def _occur_in(self, text: str) -> bool:
        """Takes about as long for a hundred secrets as for one."""
        if "\n" in text:  # as base64 may be wrapped
            text += "\0" + text.replace("\r", "").replace("\n", "")
        data = text.encode(errors="backslashreplace")
        words = memoryview(data)[: len(data) & ~3].cast("I")[:: self._stride].tolist()
        if self._by_word.keys().isdisjoint(words) and not (self._small or self._words):
            return False
        found = [needle for each in filter(None, map(self._by_word.get, words)) for needle in each]
        return any(map(data.__contains__, (*found, *self._small))) or any(
            re.search(word, text) for word in self._words
        )

    def may_be_in(self, values: dict[str, Any]) -> bool:
        """A quick test, made for every resource. If it is false, `sealed` would change nothing."""
        if not (self._seen or self._by_word):
            return False
        shortest, equal, cleared = self._shortest, self._equal, self._cleared
        texts: list[str] = []
        waiting: list[Any] = [values]
        for items in waiting:
            if type(items) is dict:
                if not cleared.issuperset(items):
                    texts += items
                items = items.values()
            for item in items:
                if type(item) is str:
                    if len(item) >= shortest and item not in cleared:
                        texts.append(item)
                elif (kind := type(item)) in _NUMBERS:
                    if item in equal:
                        return True
                elif kind is dict or kind is list:
                    waiting.append(item)
                elif kind is OutputValue or isinstance(item, _BLOBS):
                    return True
        if texts:
            joined = "\0".join(texts)
            if not equal.isdisjoint(texts) or self._occur_in(joined):
                return True
            if len(cleared) < _MOST_CLEARED and len(joined) < _MOST_CLEARED:
                cleared.update(texts)
        return False

    def is_public(self, plain: object) -> bool:
        """Whether all of a value came from `Output.unsecret`."""
        parts = [] if isinstance(plain, bool) else list(_keys_and_leaves(plain))
        return bool(parts) and all(id(part) in self._public for part in parts)

    def are_in(self, leaf: Leaf) -> bool:
        """Whether a text or a number holds one of them."""
        if id(leaf) in self._public:
            return False
        return leaf in self._equal or (isinstance(leaf, str) and self._occur_in(leaf))

    def sealed(self, values: dict[str, Any]) -> dict[str, Any]:
        """A copy of plain values, in which the least that holds one of them is marked secret."""
        return dict(zip(values, map(self.seal, values.values()), strict=True))

    def seal(self, plain: Any) -> Any:
        """`sealed`, for one value. Uses one stack frame for each level of nesting."""
        kind = type(plain)
        if kind is dict:
            if any(map(self.are_in, plain)):
                return Secret(plain)
            return dict(zip(plain, map(self.seal, plain.values()), strict=True))
        if kind is list:
            return list(map(self.seal, plain))
        if kind is OutputValue and not plain.secret:
            inside = self.seal(plain.value)
            if type(inside) is Secret:
                return dataclasses.replace(plain, value=inside.value, secret=True)
            return dataclasses.replace(plain, value=inside)
        if kind in (str, int, float):
            return Secret(plain) if self.are_in(plain) else plain
        if isinstance(plain, _BLOBS) and any(map(self.are_in, _keys_and_leaves(plain))):
            return Secret(plain)
        return plain


def _utf8(text: str) -> bytes:
    return text.encode(errors="backslashreplace")


def _keys_and_leaves(value: object) -> Iterator[Leaf]:
    """Like `leaves_of`, but with the keys of maps, and with all the texts of an asset."""
    waiting, seen = [value], set()
    while waiting:
        value = waiting.pop()
        if isinstance(value, Asset | Archive):
            waiting += value._content().values()
        elif not isinstance(value, dict | list):
            yield from leaves_of(value)
        elif id(value) not in seen:
            seen.add(id(value))
            waiting += (
                (*dict.keys(value), *dict.values(value)) if isinstance(value, dict) else value
            )
