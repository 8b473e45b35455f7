"""What OpenTofu calls the things that a plugin serves, and how a plugin learns which is wanted."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import TypeVar

from pulumi_like._protocol.spelling import snake
from pulumi_like.provider._model import DefinitionError

#: Set by an installed launcher to its own file name. Such a launcher has moved standard output to
#: `LAUNCHER_FD`, so that nothing that the script prints can spoil the handshake.
LAUNCHER_VARIABLE = "PULUMI_LIKE_PLUGIN_LAUNCHER"
LAUNCHER_FD = 3
#: Set by the installer to a file, into which `serve` then writes what it would serve.
DESCRIBE_VARIABLE = "PULUMI_LIKE_PLUGIN_DESCRIBE"

PROVISIONER_PREFIX = "terraform-provisioner-"
PROVIDER_PREFIX = "terraform-provider-"

# OpenTofu lowers the case of file names, and reads `_v` in one as the start of a version.
_PROVISIONER_NAME = re.compile(r"[a-z](?:(?!_v)[-a-z0-9_])*")
_T = TypeVar("_T")


def provider_name(package: str) -> str:
    """An underscore would end the provider's part of a type name."""
    return re.sub(r"[-_]+", "-", package).strip("-").lower()


def type_name(package: str, module: str, name: str) -> str:
    """`site_file` for the class `File` of the package `site`."""
    words = [] if module == "index" else [snake(module)]
    return "_".join([provider_name(package), *words, snake(name)])


def provisioner_name(python_name: str) -> str:
    """`wait-for-port` for `wait_for_port` or `WaitForPort`."""
    return snake(python_name).replace("_", "-")


def check_provisioner_name(name: str) -> None:
    if not (isinstance(name, str) and _PROVISIONER_NAME.fullmatch(name)):
        raise DefinitionError(
            f"{name!r} cannot name a provisioner: use lower-case letters, digits and hyphens"
        )


def provisioner_in(file_name: str) -> str | None:
    """The provisioner that OpenTofu expects of an executable with this name, if any."""
    match = re.fullmatch(rf"{PROVISIONER_PREFIX}(.+?)(_v.*)?(\.exe)?", file_name.lower())
    return match[1] if match else None


def by_name(pairs: Iterable[tuple[str, _T]]) -> dict[str, _T]:
    named: dict[str, _T] = {}
    for name, thing in pairs:
        if name in named:
            raise DefinitionError(f"two things would be called {name!r} in OpenTofu")
        named[name] = thing
    return named
