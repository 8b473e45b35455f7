"""Spares an SDK the look-up of its own version, whose imports cost more than the rest of it.

Its `_utilities.py` asks `importlib.metadata`, parses the answer with one library and prints it with
another. For a plain release, such as 7.5.1, that gives the same text back. The object is needed
only to resolve a reference to a resource, and is made then.
"""

from __future__ import annotations

import builtins
import importlib
import json
import os
import re
from importlib.machinery import SourceFileLoader
from types import ModuleType, SimpleNamespace
from typing import Any

from pulumi_like._loader.definitions import Bindings

_IMPORTS = (
    rb"(?m)^(?:import importlib\.metadata"
    rb"|from [\w.]+ import \w+ as (?:PEP440Version|SemverVersion))\n"
)
_FUNCTION = rb"\ndef _get_semver_version\(\):\n(?:(?:    .*)?\n)+"
_LOOK_UP = b"\n_version = _get_semver_version()\n_version_str = str(_version)\n"
_USES = rb"\b(?:_version|_get_semver_version|PEP440Version|SemverVersion|importlib\.metadata)\b"
_RETURN = b" return _version\n"
_PUT_OFF = ("_version", "PEP440Version", "SemverVersion")


class _Builtins(dict[str, Any]):
    """A function turns to these for a name that its module lacks."""

    def __init__(self, namespace: dict[str, Any], statements: bytes) -> None:
        self["__import__"] = self._import
        self._namespace, self._statements = namespace, statements

    def _import(self, name: str, globals: Any = None, locals: Any = None, *rest: Any) -> object:
        if type(locals) is Bindings and name == "importlib.metadata":
            return importlib
        if type(locals) is Bindings and f"from {name} ".encode() in self._statements:
            return SimpleNamespace(**dict.fromkeys(rest[0]))
        return builtins.__import__(name, globals, locals, *rest)

    def __missing__(self, name: str) -> Any:
        return self.put_off(name) if name in _PUT_OFF else vars(builtins)[name]

    def put_off(self, name: str) -> Any:
        if name not in _PUT_OFF:
            raise AttributeError(
                f"module {self._namespace['__name__']!r} has no attribute {name!r}"
            )
        self.names()
        return self._namespace[name]

    def names(self) -> list[str]:
        """Complete the module, and list what it has."""
        exec(self._statements, self._namespace)
        for hook in ("__getattr__", "__dir__"):
            self._namespace.pop(hook, None)
        return list(self._namespace)


class UtilitiesLoader(SourceFileLoader):
    """Imports a `_utilities.py` without some statements, which run when a name needs them."""

    def __init__(self, name: str, path: str, version: str, statements: bytes) -> None:
        super().__init__(name, path)
        self._version, self._statements = version, statements

    def exec_module(self, module: ModuleType) -> None:
        namespace, code = vars(module), self.get_code(self.name)
        assert code is not None
        later = _Builtins(namespace, self._statements)
        namespace.update(__builtins__=later, __getattr__=later.put_off, __dir__=later.names)
        top = Bindings(lambda name, value: name in _PUT_OFF or namespace.update({name: value}))
        dict.update(top, _get_semver_version=lambda: None, _version=self._version)
        exec(code, namespace, top)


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
    imports = re.findall(_IMPORTS, source)
    rest = re.sub(_FUNCTION, b"\n", source).replace(_LOOK_UP, b"\n").replace(_RETURN, b"\n")
    for statement in imports:
        rest = rest.replace(statement, b"", 1)
    # Any other import from the same libraries would be left out too.
    others = (b"__getattr__(name", *(each.partition(b" import ")[0] for each in imports))
    if (
        source.count(_LOOK_UP) != 1
        or any(each in rest for each in others)
        or re.search(_USES, rest)
    ):
        return None
    statements = b"".join([*imports, b"_version = _get_semver_version()"])
    return UtilitiesLoader(usual.name, usual.path, version, statements)
