"""Adding local packages to a requirements.txt, and leaving the rest of it as it was saved."""

from __future__ import annotations

import codecs
import os
import re
from collections.abc import Collection
from pathlib import Path

from pulumi_like._host.environments.packages import canonical
from pulumi_like._host.errors import HostError

REQUIREMENTS = "requirements.txt"

# pip reads UTF-16 too, which is what `pip freeze >` writes in PowerShell.
UTF_16 = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
# A backslash continues a line, as before each `--hash`, but not a comment.
_LINE = re.compile(r"(?:[^#\r\n]*\\(?:\r\n?|\n))*[^\r\n]*(?:\r\n?|\n)?")
_NAME = re.compile(r"([\w.-]+)\s*(?:$|[\[(<>=!~;@\\])")


def add(file: Path, paths: list[str], replaced: Collection[str]) -> None:
    """Append the paths that the file lacks, and remove its lines for the `replaced` distributions.

    Raises `HostError` if the file is not text.
    """
    data = file.read_bytes() if file.exists() else b""
    encoding = UTF_16.get(data[:2], "utf-8")
    try:
        text = data.decode(encoding, "surrogateescape")
    except ValueError as error:
        raise HostError(f"{file} cannot be read: {error}") from None
    mark = "\ufeff" if text.startswith("\ufeff") else ""
    newline = "\r\n" if "\r\n" in text else "\n"
    names = set(map(canonical, replaced))
    kept = [line for line in _LINE.findall(text[len(mark) :]) if _name_in(line) not in names]
    present = {os.path.normpath(_requirement(line).removeprefix("-e ")) for line in kept}
    added = [path + newline for path in paths if os.path.normpath(path) not in present]
    text = "".join(kept)
    if added and text and not text.endswith("\n"):
        text += newline
    file.write_bytes((mark + text + "".join(added)).encode(encoding, "surrogateescape"))


def _requirement(line: str) -> str:
    """A line without its comment."""
    return re.split(r"(?:^|\s)#", line)[0].strip()


def _name_in(line: str) -> str:
    """The distribution that a line asks for by name, or nothing."""
    match = _NAME.match(_requirement(line))
    return canonical(match[1]) if match else ""
