"""The `runtime.options` of Pulumi.yaml: their names, types and allowed values."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from pulumi_like._host.errors import HostError
from pulumi_like._project.rules import located, named_by_environment, rule_names
from pulumi_like._protocol.spelling import nearest

RUNTIME = "pylike"

_CHOICES = {"toolchain": ("auto", "pip", "uv", "poetry"), "typechecker": ("mypy", "pyright")}


class RuntimeOptions(NamedTuple):
    """The stock Python runtime's three options, then our own."""

    virtualenv: str = ""
    toolchain: str = "auto"
    typechecker: str = ""
    strict: bool = False
    explain: bool = False
    debug: bool = False
    #: The module to run as `python -m` would, instead of a file.
    module: str = ""
    #: Functions to run before the program, as `module:function` or `file.py:function`.
    rules: tuple[str, ...] = ()

    @classmethod
    def parse(cls, options: Mapping[str, Any]) -> RuntimeOptions:
        """Check `options`. A misspelt one is an error, or `stirct: true` would pass unnoticed."""
        defaults = cls._field_defaults
        given = {}
        for name, value in options.items():
            if name not in defaults:
                raise HostError(_unknown(name, list(defaults)))
            if value is not None and value != "":
                if name == "rules":
                    value = _names(value)
                else:
                    _check(name, value, defaults[name])
                given[name] = value
        return cls(**given)

    def outside_rules(self, root: Path) -> list[str]:
        """The rules that the environment names, then these. Files are found from `root`."""
        return [located(name, root) for name in (*named_by_environment(), *self.rules)]


def _names(value: object) -> tuple[str, ...]:
    try:
        return rule_names(value)
    except ValueError as error:
        raise HostError(str(error)) from None


def _check(name: str, value: object, default: object) -> None:
    if name in _CHOICES:
        valid, expected = value in _CHOICES[name], "one of " + ", ".join(_CHOICES[name])
    elif isinstance(default, bool):
        valid, expected = isinstance(value, bool), "true or false"
    else:
        valid, expected = isinstance(value, str), "a string"
    if not valid:
        raise HostError(f"the runtime option {name!r} must be {expected}, not {value!r}")


def _unknown(name: str, known: list[str]) -> str:
    meant = nearest(name.lower(), known)
    hint = f" Did you mean {meant!r}?" if meant else ""
    return f"unknown runtime option {name!r}.{hint} The options are {', '.join(known)}."
