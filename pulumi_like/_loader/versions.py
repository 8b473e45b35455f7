"""Spares an SDK the look-up of its own version, whose imports cost more than the rest of it.

Its `_utilities.py` asks `importlib.metadata`, parses the answer with one library and prints it with
another. For a plain release, such as 7.5.1, that gives the same text back. The object is needed
only to resolve a reference to a resource, and is made then.
"""

from __future__ import annotations

import json
import os
import re
from importlib.machinery import SourceFileLoader
from types import CodeType

_IMPORTS = (
    rb"(?m)^(?:import importlib\.metadata"
    rb"|from [\w.]+ import \w+ as (?:PEP440Version|SemverVersion))\n"
)
_FUNCTION = rb"\ndef _get_semver_version\(\):\n(?:(?:    .*)?\n)+"
_LOOK_UP = b"\n_version = _get_semver_version()\n_version_str = str(_version)\n"
_USES = rb"\b(?:_version|_get_semver_version|PEP440Version|SemverVersion|importlib\.metadata)\b"
_RETURN = b" return _version\n"
_LATER = b"""
def __getattr__(name):
    if name not in ("_version", "PEP440Version", "SemverVersion"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    if "_version" not in globals():
        exec(%a, globals())
    return globals()[name]
"""


class UtilitiesLoader(SourceFileLoader):
    """Imports a `_utilities.py` from a text whose lines keep their numbers."""

    def __init__(self, name: str, path: str, source: bytes) -> None:
        super().__init__(name, path)
        self._source = source

    def get_code(self, fullname: str) -> CodeType:
        return compile(self._source, self.path, "exec", dont_inherit=True)


def utilities_loader(usual: SourceFileLoader, release: bytes) -> UtilitiesLoader | None:
    """None unless the file is the generator's, and the installer agrees with `release`.

    `release` is the text of the package's `pulumi-plugin.json`.
    """
    try:
        version = json.loads(release)["version"]
    except (ValueError, KeyError, TypeError):
        return None
    is_plain = re.fullmatch(r"(0|[1-9]\d*)(\.(0|[1-9]\d*)){2}", str(version))
    if not (is_plain and os.path.isdir(f"{os.path.dirname(usual.path)}-{version}.dist-info")):
        return None
    source = usual.get_data(usual.path)
    if b"\nimport importlib.util\n" not in source:  # which binds `importlib` in its place
        return None
    imports, source = re.findall(_IMPORTS, source), re.sub(_IMPORTS, b"\n", source)
    rest = re.sub(_FUNCTION, b"\n", source).replace(_LOOK_UP, b"\n").replace(_RETURN, b"\n")
    if source.count(_LOOK_UP) != 1 or b"__getattr__(name" in rest or re.search(_USES, rest):
        return None
    source = source.replace(_LOOK_UP, b"\n\n_version_str = %a\n" % version)
    source = source.replace(_RETURN, b' return __getattr__("_version")\n')
    later = _LATER % b"".join([*imports, b"_version = _get_semver_version()"]).decode()
    return UtilitiesLoader(usual.name, usual.path, source + later)
