"""The search for a marker inside base64, compressed data, files and archives."""

from __future__ import annotations

import binascii
import contextlib
import functools
import gzip
import hashlib
import io
import os
import re
import string
import zipfile
import zlib
from collections.abc import Iterator
from typing import IO

from pulumi_like._protocol.marker import has_trace

_GZIP = b"\x1f\x8b\x08"
_ZIP = b"PK\x03\x04"
_URL_SAFE = bytes.maketrans(b"-_", b"+/")
_NOT_BASE64 = bytes(set(range(256)) - set(f"{string.ascii_letters}{string.digits}+/-_".encode()))
# A marker has its word twice, so one of them is whole in some chunk.
_CHUNK = 2**24
_UNREADABLE = (OSError, EOFError, ValueError, RuntimeError, zlib.error, zipfile.BadZipFile)
#: The digests of files that hold none. Many resources may share one large archive.
_clean: set[bytes] = set()


def in_text(text: str) -> bool:
    """Whether a text holds a trace of a marker, under up to two layers of base64."""
    return has_trace(text) or _in_bytes(text.encode(errors="ignore"), 2)


def in_files(path: str) -> bool:
    """Whether a file does, or one below a folder. What cannot be read is left to the engine."""
    below = (os.path.join(top, name) for top, _, names in os.walk(path) for name in names)
    for name in filter(os.path.isfile, (path, *below)):
        with contextlib.suppress(*_UNREADABLE), open(name, "rb") as file:
            digest = hashlib.sha256()
            for chunk in iter(functools.partial(file.read, _CHUNK), b""):
                digest.update(chunk)
            file.seek(0)
            if digest.digest() not in _clean and _in_stream(file, 1):
                return True
            _clean.add(digest.digest())
    return False


def _in_stream(stream: IO[bytes], layers: int) -> bool:
    start = stream.read(len(_ZIP))
    stream.seek(0)
    if start == _ZIP:
        with zipfile.ZipFile(stream) as archive:
            return any(_in_stream(archive.open(entry), layers) for entry in archive.infolist())
    read = gzip.GzipFile(fileobj=stream).read if start.startswith(_GZIP) else stream.read
    return any(_in_bytes(chunk, layers) for chunk in iter(lambda: read(_CHUNK), b""))


def _in_bytes(data: bytes, layers: int) -> bool:
    if has_trace(data.decode("latin-1")):
        return True
    for found in re.finditer(_GZIP, data):
        with contextlib.suppress(zlib.error):
            inflated = zlib.decompressobj(wbits=31).decompress(data[found.start() :], _CHUNK)
            if layers >= 0 and _in_bytes(inflated, layers - 1):
                return True
    if data.startswith(_ZIP) and layers >= 0:
        with contextlib.suppress(*_UNREADABLE):
            return _in_stream(io.BytesIO(data), layers - 1)
    return layers > 0 and any(_in_bytes(each, layers - 1) for each in _as_base64(data))


def _as_base64(data: bytes) -> Iterator[bytes]:
    """Wherever base64 starts in `data`, one of these four holds what it stands for."""
    digits = data.translate(_URL_SAFE, _NOT_BASE64)
    for shift in range(4):
        yield binascii.a2b_base64(b"A" * shift + digits + b"A" * (-(shift + len(digits)) % 4))
