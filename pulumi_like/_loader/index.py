"""Remembers the forms of a package's files, which saves reading tens of megabytes in each run.

A package's index is one file in the user's cache folder. It is only ever a short cut:

- An entry counts while its source has the same inode, size and times, so an upgrade outdates it.
- The file is replaced whole, so concurrent runs never see half of one.
- It has a checksum, which also covers the rules that made it. If that is wrong, it is ignored.
- If it cannot be written, it is not.
"""

from __future__ import annotations

import contextlib
import functools
import io
import marshal
import os
import time
import zlib

from pulumi_like._loader import forms
from pulumi_like._loader.forms import ModuleForm

#: Environments share this many files for each package, which bounds the size of the folder.
_SLOTS = 16
#: A younger file could be edited again within one tick of a file system's clock.
SETTLED_AFTER_SECONDS = 2.0

_Stamp = tuple[int, int, int, int]
_Fields = tuple[bytes, tuple[str, ...], dict[str, "forms.Place | None"], int]


class PackageIndex:
    """The forms of the files in one package's folder."""

    def __init__(self, package: str, folder: str) -> None:
        cache = os.environ.get("XDG_CACHE_HOME", "")
        if not os.path.isabs(cache):
            cache = os.path.expanduser("~/.cache")
        slot = zlib.crc32(os.fsencode(folder)) % _SLOTS
        self._path = os.path.join(cache, "pulumi-like", "sdk-index", f"{package}.{slot}")
        self._entries: dict[str, tuple[_Stamp, _Fields | None]] = {}
        self._changed = False
        with contextlib.suppress(OSError, ValueError, EOFError), open(self._path, "rb") as file:
            checksum, data = file.read(4), file.read()
            if checksum == _checksum(data):
                self._entries = marshal.loads(data)

    def form_of(self, path: str) -> ModuleForm | None:
        """The form of a file, or None if it is not the generator's. Raises `OSError`."""
        status, name = os.stat(path), path.rpartition(os.sep)[2]
        stamp = status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
        known, fields = self._entries.get(name, (None, None))
        if known == stamp:
            return fields and ModuleForm(*fields)
        settled = time.time() - max(status.st_ctime, status.st_mtime) >= SETTLED_AFTER_SECONDS
        with io.open_code(path) as file:
            form = forms.form_of(file.read())
        if settled:
            self._entries[name], self._changed = (stamp, form and form[:]), True
        return form

    def save(self) -> None:
        """Write what has been learnt, if there is a place for it."""
        if not self._changed or not os.path.isabs(self._path):
            return
        draft = f"{self._path}.{os.urandom(8).hex()}"
        try:
            data = marshal.dumps(self._entries)
            os.makedirs(os.path.dirname(self._path), mode=0o700, exist_ok=True)
            with open(draft, "wb") as file:
                file.write(_checksum(data) + data)
            os.replace(draft, self._path)
        except OSError:
            with contextlib.suppress(OSError):
                os.unlink(draft)


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data, _checksum_of_rules()).to_bytes(4, "big")


@functools.cache
def _checksum_of_rules() -> int:
    with open(forms.__file__, "rb") as rules, open(__file__, "rb") as layout:
        return zlib.crc32(rules.read() + layout.read())
