"""The digests of the files behind assets and archives, taken when a resource is registered.

They are the engine's own, so that they can be compared with those in a state: SHA-256 of a file's
bytes, and for a folder, of a tar stream of its files. A tar stream has several ways to write a long
or non-ASCII name, so the digest of such a folder is ours alone, and starts with `OWN_DIGEST`.
"""

from __future__ import annotations

import hashlib
import os
from collections.abc import Callable, Iterator
from functools import partial

from pulumi_like._monitor.engine.cloud import Registration
from pulumi_like._protocol.codec import SIGNATURE_KEY
from pulumi_like._protocol.values import AssetArchive, FileArchive, FileAsset, OutputValue, Secret

OWN_DIGEST = "~"

_TAGGED = SIGNATURE_KEY.encode()
_BLOCK, _LONGEST_NAME = 512, 100


class Files:
    """Relative paths start at the folder that is current when the run begins: the program's."""

    def __init__(self) -> None:
        self._directory = os.getcwd()
        #: Gives what stands for the digest of a path that cannot be read, if anything does.
        self.stand_in: Callable[[str], str] | None = None

    def digest_of(self, path: str) -> str:
        """Empty if there is no such file or folder."""
        try:
            return path and _digest(os.path.join(self._directory, path))
        except (OSError, ValueError):
            return ""

    def read(self, resource: Registration) -> Iterator[str]:
        """Fill in a resource's `digests`, and give a warning for each path that cannot be read."""
        if _TAGGED not in resource.request.object.SerializeToString():
            return
        for path in _paths_in(resource.inputs):
            try:
                resource.digests[path] = _digest(os.path.join(self._directory, path))
            except (OSError, ValueError) as error:
                if self.stand_in:
                    resource.digests[path] = self.stand_in(os.path.join(self._directory, path))
                cause = getattr(error, "strerror", None) or error
                subject = f"{resource.type} {resource.name!r}"
                yield f"{subject}: a deployment would fail to read {path}: {cause}"


def _paths_in(inputs: dict[str, object]) -> list[str]:
    paths: set[str] = set()
    waiting: list[object] = [inputs]
    while waiting:
        value = waiting.pop()
        if isinstance(value, FileAsset | FileArchive):
            paths.add(value.path)
        elif isinstance(value, AssetArchive):
            waiting += value.assets.values()
        elif isinstance(value, Secret | OutputValue):
            waiting.append(value.value)
        elif isinstance(value, dict | list):
            waiting += value.values() if isinstance(value, dict) else value
    return sorted(paths)


def _digest(path: str) -> str:
    digest, prefix = hashlib.sha256(), ""
    if not os.path.isdir(path):
        for chunk in _chunks(path):
            digest.update(chunk)
        return digest.hexdigest()
    for name, file in _files_below(path, ""):
        size = os.path.getsize(file)
        if len(name) > _LONGEST_NAME or not name.isascii():
            prefix = OWN_DIGEST
        digest.update(_tar_header(name, size))
        for chunk in _chunks(file):
            digest.update(chunk)
        digest.update(bytes(-size % _BLOCK))
    digest.update(bytes(2 * _BLOCK))
    return prefix + digest.hexdigest()


def _chunks(path: str) -> Iterator[bytes]:
    if os.path.exists(path) and not os.path.isfile(path):  # a pipe or a device may never end
        raise ValueError("it is not a regular file")
    with open(path, "rb") as file:
        yield from iter(partial(file.read, 1 << 20), b"")


def _files_below(folder: str, prefix: str) -> Iterator[tuple[str, str]]:
    """Names and paths in the engine's order. It leaves out `.pulumi` and links to folders."""
    for entry in sorted(os.scandir(folder), key=lambda each: os.fsencode(each.name)):
        if entry.name == ".pulumi":
            continue
        if not entry.is_dir():
            yield prefix + entry.name, entry.path
        elif not entry.is_symlink():
            yield from _files_below(entry.path, f"{prefix}{entry.name}/")


def _tar_header(name: str, size: int) -> bytes:
    """A POSIX header with mode 600, and no owner or time. `tarfile` leaves other fields blank."""
    start = os.fsencode(name).ljust(_LONGEST_NAME, b"\0")
    start += b"%07o\0%07o\0%07o\0%011o\0%011o\0" % (0o600, 0, 0, size, 0)
    end = b"0" + bytes(100) + b"ustar\x0000" + bytes(64) + b"%07o\0" % 0 * 2 + bytes(167)
    return start + b"%06o\0 " % sum(start + b" " * 8 + end) + end
