"""Plain values: everything that can travel in a property, with nothing left to wait for.

A plain value is None, a bool, int, float or str, a list or a string-keyed dict of plain values,
or an instance of a class in this module. Bytes that are not UTF-8 are held in a `str` the way
`surrogateescape` holds them.
"""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Final


class Unknown:
    """A value that only a real deployment will produce. `UNKNOWN` is the instance to use."""

    __slots__ = ()

    def __repr__(self) -> str:
        return "[unknown]"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Unknown)

    def __hash__(self) -> int:
        return hash(Unknown)


UNKNOWN: Final = Unknown()
"""Stands for a value that a preview cannot know yet, such as the ID of a new resource."""

#: What an encrypted setting reads as where there is no CLI to decrypt it.
ENCRYPTED: Final = "encrypted-value-placeholder"


@dataclass(frozen=True, slots=True, repr=False)
class Secret:
    """A value that the engine encrypts in its state."""

    value: Any

    def __repr__(self) -> str:
        return "[secret]"


@dataclass(frozen=True, slots=True, repr=False)
class OutputValue:
    """A value, possibly `UNKNOWN`, together with its secrecy and the URNs it depends on."""

    value: Any
    secret: bool = False
    dependencies: tuple[str, ...] = ()

    def __repr__(self) -> str:
        shown = "[secret]" if self.secret else repr(self.value)
        return f"OutputValue({shown}, dependencies={self.dependencies!r})"


@dataclass(frozen=True, slots=True)
class ResourceRef:
    """A reference to a resource. `id` is None for a component and empty while unknown."""

    urn: str
    id: str | None = None
    package_version: str = ""


class _Blob:
    """Assets and archives compare by content. `_hash` is the engine's digest, when it sent one."""

    _hash = ""

    def _content(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if key != "_hash"}

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._content() == other._content()

    def __hash__(self) -> int:
        return hash(type(self))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(repr, self._content().values()))})"


def _text(owner: object, name: str, value: object) -> str:
    if isinstance(value, os.PathLike):
        value = os.fspath(value)
    if not isinstance(value, str):
        raise TypeError(
            f"the {name} of a {type(owner).__name__} must be a string, not {type(value).__name__}"
        )
    return value


class Asset(_Blob):
    """The base class of assets: the contents of one file, as an input of a resource."""


class FileAsset(Asset):
    """An asset with the contents of a local file.

    Args:
        path: The file. A relative path starts at the program's directory.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = _text(self, "path", path)


class StringAsset(Asset):
    """An asset whose contents are the string `text`."""

    def __init__(self, text: str) -> None:
        self.text = _text(self, "text", text)


class RemoteAsset(Asset):
    """An asset that the engine downloads.

    Args:
        uri: An `http://`, `https://` or `file://` address.
    """

    def __init__(self, uri: str) -> None:
        self.uri = _text(self, "uri", uri)


class Archive(_Blob):
    """The base class of archives: a set of named files, as an input of a resource."""


class AssetArchive(Archive):
    """An archive that is built from assets and other archives.

    Args:
        assets: The entries, by their file names in the archive.

    Raises:
        TypeError: A name is not a string, or an entry is neither an `Asset` nor an `Archive`.
    """

    def __init__(self, assets: Mapping[str, Asset | Archive]) -> None:
        for name, entry in assets.items():
            if not isinstance(name, str):
                raise TypeError(f"names in an AssetArchive must be strings, not {name!r}")
            if not isinstance(entry, Asset | Archive):
                raise TypeError(
                    f"{name!r} in an AssetArchive must be an Asset or an Archive, "
                    f"not {type(entry).__name__}"
                )
        self.assets = assets


class FileArchive(Archive):
    """An archive with the contents of a local folder or archive file.

    Args:
        path: A folder, or a `.tar`, `.tar.gz`, `.zip` or `.jar` file.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = _text(self, "path", path)


class RemoteArchive(Archive):
    """An archive that the engine downloads.

    Args:
        uri: An `http://`, `https://` or `file://` address.
    """

    def __init__(self, uri: str) -> None:
        self.uri = _text(self, "uri", uri)


def contains_unknown(value: Any) -> bool:
    """Whether any part of a plain value is unknown."""
    kind = type(value)
    if kind is dict:
        value = value.values()
    elif kind is Secret or kind is OutputValue:
        value = (value.value,)
    elif kind is not list:
        return kind is Unknown
    for item in value:  # noqa: SIM110  (a generator would double the stack depth)
        if contains_unknown(item):
            return True
    return False


def contains_secret(value: Any) -> bool:
    """Whether any part of a plain value is secret."""
    kind = type(value)
    if kind is dict:
        value = value.values()
    elif kind is OutputValue:
        return bool(value.secret) or contains_secret(value.value)
    elif kind is not list:
        return kind is Secret
    for item in value:  # noqa: SIM110
        if contains_secret(item):
            return True
    return False


def dependencies_in(value: object) -> Iterator[str]:
    """The URNs that the parts of a plain value depend on, as often as they are named."""
    waiting = [value]
    while waiting:
        value = waiting.pop()
        if type(value) is dict:
            waiting += value.values()
        elif type(value) is list:
            waiting += value
        elif type(value) is Secret:
            waiting.append(value.value)
        elif type(value) is OutputValue:
            yield from value.dependencies
            waiting.append(value.value)


def unwrap(value: object) -> Any:
    """A copy of a plain value without its `Secret` and `OutputValue` wrappers."""
    while type(value) is Secret or type(value) is OutputValue:
        value = value.value
    if type(value) is dict:
        return dict(zip(value, map(unwrap, value.values()), strict=True))
    if type(value) is list:
        return list(map(unwrap, value))
    return value
