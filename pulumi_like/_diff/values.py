"""Inputs in the form in which they are compared, and the differences between two of them.

Beside JSON data and `Secret`, a value may be one of the classes here, or `UNKNOWN`. That means, as
in a preview, that it comes from a resource which is yet to be made, and so counts as changed.
"""

from __future__ import annotations

import hashlib
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from pulumi_like._monitor.clouds.files import OWN_DIGEST
from pulumi_like._protocol.paths import ANY, Path
from pulumi_like._protocol.values import Secret, Unknown

#: Stands in the new inputs where `ignore_changes` applies.
IGNORED: Any = object()


@dataclass(frozen=True)
class Opaque:
    """A value that cannot be known here, and so is neither the same nor changed."""

    #: Continues a sentence that starts with the value's path.
    reason: str
    #: Whether there may turn out to be no value at all.
    optional: bool = False


@dataclass(frozen=True)
class Default:
    """An input in a state that the provider added, so that the program need not repeat it."""

    value: Any
    #: False if the state does not say whether the program gave it.
    certain: bool = True


@dataclass(frozen=True)
class Blob:
    """An asset or an archive. The engine compares their contents, and not where those are."""

    is_archive: bool
    #: A text, the members by name, `Opaque`, or None for a file.
    content: Any = None
    #: A file's or folder's, or else the address of what is remote.
    digest: str = ""


@dataclass(frozen=True)
class Reference:
    urn: str


@dataclass(frozen=True, repr=False)
class Respelt:
    """A text with placeholders in it that were spelt otherwise before."""

    text: str
    #: A regular expression for what the text would have been.
    former: str


@dataclass(frozen=True, repr=False)
class SavedProvider:
    """A dynamic provider. Its pickle also changes when its code merely moves."""

    pickle: bytes
    #: A digest of its code and data alone, where a run could take one.
    outline: str = ""


class Difference(NamedTuple):
    path: Path
    #: Why it is not known whether the values differ. Empty if they do.
    doubt: str = ""


def rewrite(value: Any, function: Callable[[Any], Any]) -> Any:
    """A copy of a value with a function applied to everything that holds nothing else."""
    if type(value) is dict:
        return dict(zip(value, [rewrite(item, function) for item in value.values()], strict=True))
    if type(value) is list:
        return [rewrite(item, function) for item in value]
    if type(value) is Secret:
        return Secret(rewrite(value.value, function))
    if type(value) is Blob and value.content is not None:
        return replace(value, content=rewrite(value.content, function))
    return function(value)


def leaves(value: Any, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    """Everything in a value that holds nothing else. Secrets add no step to a path."""
    if type(value) is Secret:
        yield from leaves(value.value, path)
    elif type(value) is dict or type(value) is list:
        for key, item in value.items() if type(value) is dict else enumerate(value):
            yield from leaves(item, (*path, key))
    else:
        yield path, value


def part(value: Any, path: Path) -> Any:
    """What a path leads to, or None."""
    for step in path:
        value = bare(value)
        if type(value) is dict:
            value = value.get(step)
        elif type(value) is list and type(step) is int and step < len(value):
            value = value[step]
        else:
            return None
    return value


def bare(value: Any) -> Any:
    """A value without the marks that say it is secret, or a default."""
    while type(value) is Secret or type(value) is Default:
        value = value.value
    return value


def holds_secret(value: Any) -> bool:
    """Whether a value is secret as a whole."""
    return type(value.value if type(value) is Default else value) is Secret


def secret_paths(value: Any, path: Path = ()) -> Iterator[Path]:
    if holds_secret(value):
        yield path
    elif type(value := bare(value)) in (dict, list):
        for key, item in value.items() if type(value) is dict else enumerate(value):
            yield from secret_paths(item, (*path, key))


def opened(value: Any) -> Any:
    """A copy of a value in which nothing is marked as secret."""
    if type(value) is Secret:
        return opened(value.value)
    if type(value) is Default:
        return replace(value, value=opened(value.value))
    if type(value) is dict:
        return dict(zip(value, map(opened, value.values()), strict=True))
    return list(map(opened, value)) if type(value) is list else value


def ignoring(pattern: Path, old: Any, new: Any) -> Any:
    """`new` with `IGNORED` where a pattern of `ignore_changes` leads.

    As in the engine, a pattern has no effect where only one side has the map or list that it goes
    through, and cannot hide that a list has grown or shrunk.
    """
    if not pattern:
        return IGNORED
    if type(new) is Secret:
        return Secret(ignoring(pattern, old, new.value))
    old, step, rest = bare(old), pattern[0], pattern[1:]
    if type(old) is dict and type(new) is dict and isinstance(step, str):
        keys = old | new if step == ANY else [step]
        return new | {key: ignoring(rest, old.get(key), new.get(key)) for key in keys}
    if type(old) is list and type(new) is list and (step != ANY or len(old) == len(new)):
        return [
            ignoring(rest, old[n], item) if step in (ANY, n) and n < len(old) else item
            for n, item in enumerate(new)
        ]
    return new


class Comparer:
    """Finds where two values differ, or might."""

    def __init__(self, unsure: str = "", checked: bool = False) -> None:
        """`unsure` is why two plain values that differ may yet be the same.

        `checked` says that the old values have been through a provider, as those in a state have.
        """
        self._unsure, self._checked = unsure, checked

    def differences(self, old: Any, new: Any, path: Path = ()) -> Iterator[Difference]:
        """A path never goes into a secret, whose keys are secret too."""
        if new is IGNORED or (type(old) is Default and new is None and old.certain):
            return
        if type(old) is Default and new is None:
            yield Difference(path, "is in the state, where the provider may have added it")
        elif type(old) is Default:
            yield from self.differences(old.value, new, path)
        elif type(old) is dict and type(new) is dict:
            for key in sorted(old.keys() | new.keys()):
                yield from self.differences(old.get(key), new.get(key), (*path, key))
        elif type(old) is list and type(new) is list:
            for n, pair in enumerate(zip(old, new, strict=False)):
                yield from self.differences(*pair, (*path, n))
            shorter, longer = sorted((len(old), len(new)))
            yield from (Difference((*path, n)) for n in range(shorter, longer))
        elif (doubt := self._verdict(old, new)) is not None:
            yield Difference(path, doubt)

    def whole(self, old: Any, new: Any) -> str | None:
        """None if two values are the same, an empty text if not, and otherwise the doubt."""
        return min((each.doubt for each in self.differences(old, new)), default=None)

    def _verdict(self, old: Any, new: Any) -> str | None:
        """None for the same, an empty text for changed, and otherwise the doubt."""
        if type(bare(new)) is Unknown:
            return ""
        for one, other in ((bare(new), old), (bare(old), new)):
            if type(one) is Opaque:
                return one.reason if other is not None or one.optional else ""
        if type(old) is Secret or type(new) is Secret:
            return self.whole(bare(old), bare(new))
        if type(old) is Blob and type(new) is Blob and old.is_archive == new.is_archive:
            return self._contents(old, new)
        if type(old) is SavedProvider and type(new) is SavedProvider:
            if old.pickle == new.pickle or (old.outline and old.outline == new.outline):
                return None
            return "" if old.outline and new.outline else "is saved otherwise, perhaps only moved"
        old, new = (each.urn if type(each) is Reference else each for each in (old, new))
        if type(new) is Respelt:
            new = old if type(old) is str and re.fullmatch(new.former, old) else new.text
        same = old == new or (old != old and new != new)
        return None if same and (type(old) is bool) == (type(new) is bool) else self._unsure

    def _contents(self, old: Blob, new: Blob) -> str | None:
        if Opaque in (type(old.content), type(new.content)) or type(new.content) is Unknown:
            return self._verdict(old.content or "", new.content or "")
        if old.content is not None and new.content is not None:
            return self.whole(old.content, new.content)
        before, after = _digest(old), _digest(new)
        if before == after:
            return None
        if self._checked and after.startswith(OWN_DIGEST):
            return "has a file with a long or non-ASCII name, so the state's hash does not compare"
        return ""


def _digest(blob: Blob) -> str:
    if type(blob.content) is str:
        return hashlib.sha256(blob.content.encode(errors="backslashreplace")).hexdigest()
    return blob.digest
