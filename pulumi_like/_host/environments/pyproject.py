"""Reading pyproject.toml and the other TOML files of a project."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Any

from pulumi_like._host.errors import HostError

PYPROJECT = "pyproject.toml"
#: Set for a plugin that has no `__main__.py`, to the name of its distribution.
PACKAGE_VARIABLE = "PULUMI_LIKE_PLUGIN_PACKAGE"


def read_toml(file: Path) -> dict[str, Any]:
    """The file's tables, or none if there is no such file. Raises `HostError`."""
    if sys.version_info >= (3, 11):
        import tomllib
    else:
        import tomli as tomllib

    try:
        return tomllib.loads(file.read_text(encoding="utf-8-sig"))
    except FileNotFoundError:
        return {}
    except (OSError, ValueError) as error:
        raise HostError(f"{file} cannot be read: {error}") from None


def setting(folder: Path, *keys: str) -> object:
    """The value at `keys` in the folder's pyproject.toml, or None. Raises `HostError`."""
    value: object = read_toml(folder / PYPROJECT)
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def distribution_name(folder: Path) -> str:
    """The name of the distribution that a folder builds, or nothing if it declares none."""
    return str(
        setting(folder, "project", "name") or setting(folder, "tool", "poetry", "name") or ""
    )
