"""Starts one of our modules on a project's Python: `python bootstrap.py PACKAGES MODULE ARGS...`.

That interpreter may lack pulumi_like or its dependencies. PACKAGES is a JSON object that says where
the host's copies are. They are used only if the interpreter has none of its own. This file is run
by its path, possibly on a Python that is too old for the rest, so it uses no recent syntax.
"""

from __future__ import annotations

import gc
import importlib.util
import json
import sys
from importlib.machinery import EXTENSION_SUFFIXES, ModuleSpec, PathFinder

MINIMUM_VERSION = (3, 10)


class HostPackageFinder:
    """An import finder that supplies the host's copies of the listed packages."""

    def __init__(self, folders: dict[str, str]) -> None:
        self.folders = folders

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        folder = self.folders.get(name)
        return PathFinder.find_spec(name, [folder]) if folder else None


def main() -> None:
    packages, module = json.loads(sys.argv[1]), sys.argv[2]
    del sys.argv[1:3]
    if sys.path[0] == packages["bootstrap"]:
        del sys.path[0]
    if sys.version_info < MINIMUM_VERSION:
        sys.exit(
            f"error: pulumi_like needs Python 3.10 or later, and {sys.executable} is "
            f"{sys.version.split()[0]}. Recreate the project's virtual environment on a newer one."
        )
    folders = dict(packages["pure"])
    if packages["abi"] == EXTENSION_SUFFIXES[0]:
        folders.update(packages["compiled"])
    sys.meta_path.append(HostPackageFinder(folders))
    if packages.get("imposed"):
        sys.meta_path.insert(0, HostPackageFinder(packages["imposed"]))
    gc.disable()  # Our imports make no garbage, and what they load stays to the end.
    try:
        for needed in ("greenlet", "uuid_utils"):
            # They load late, and by then their absence would look like the program's fault.
            if not importlib.util.find_spec(needed):
                raise ImportError(f"No module named {needed!r}")
        entry = importlib.import_module(module).main
    except KeyboardInterrupt:
        sys.exit(1)
    except Exception as error:  # An outdated protobuf or grpcio raises more than ImportError.
        sys.exit(
            f"error: pulumi_like cannot start on the project's Python, {sys.executable}: {error}\n"
            "Install pulumi-like there as you installed the language host, and add it to the "
            "project's dependencies. Or install just what it needs:\n"
            f"    {sys.executable} -m pip install --upgrade {' '.join(packages['requirements'])}"
        )
    if system := sys.modules.get("pulumi_like._system"):  # The project's release may be older.
        system.accept_interrupts()
    for stream in (sys.stdout, sys.stderr):  # The engine reads UTF-8, whatever the console has.
        stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")  # type: ignore[union-attr]
    gc.freeze()
    gc.enable()
    sys.exit(entry())


if __name__ == "__main__":
    main()
